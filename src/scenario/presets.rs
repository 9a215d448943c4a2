//! The armor and weapons that have names.

use super::origin::Origin;
use super::tree::{Node, Value};

pub struct ArmorPreset {
    pub id: &'static str,
    pub sp: i64,
    pub penalty: i64,
}

const fn worn(id: &'static str, sp: i64, penalty: i64) -> ArmorPreset {
    ArmorPreset { id, sp, penalty }
}

pub const ARMORS: &[ArmorPreset] = &[
    worn("none", 0, 0),
    worn("leathers", 4, 0),
    worn("kevlar", 7, 0),
    worn("light_armorjack", 11, 0),
    worn("medium_armorjack", 12, -2),
    worn("heavy_armorjack", 13, -2),
    worn("flak", 15, -4),
    worn("metalgear", 18, -4),
    worn("skin_weave", 7, 0),
    worn("subdermal_armor", 11, 0),
    worn("bodyweight_suit", 11, 0),
];

pub struct WeaponPreset {
    pub id: &'static str,
    pub dice: i64,
    pub rof: i64,
    pub two_handed: bool,
    pub fixed: bool,
    pub gun: Option<GunPreset>,
}

#[derive(Clone, Copy)]
pub struct GunPreset {
    pub magazine: Option<i64>,
    pub skill: &'static str,
    pub ranges: &'static str,
    pub autofire: i64,
}

const fn weapon_of(id: &'static str, dice: i64, rof: i64) -> WeaponPreset {
    WeaponPreset { id, dice, rof, two_handed: false, fixed: false, gun: None }
}

impl WeaponPreset {
    const fn two_handed(self) -> Self {
        WeaponPreset { two_handed: true, ..self }
    }

    const fn implanted(self) -> Self {
        WeaponPreset { fixed: true, ..self }
    }

    const fn shooting(self, gun: GunPreset) -> Self {
        WeaponPreset { gun: Some(gun), ..self }
    }
}

impl GunPreset {
    const fn magazine(self, rounds: i64) -> Self {
        GunPreset { magazine: Some(rounds), ..self }
    }
}

const PISTOL: GunPreset = GunPreset { magazine: None, skill: "handgun", ranges: "pistol", autofire: 0 };
const SMG: GunPreset = GunPreset { ranges: "smg", autofire: 3, ..PISTOL };
const SHOTGUN: GunPreset = GunPreset { skill: "shoulder_arms", ranges: "shotgun", ..PISTOL };
const RIFLE: GunPreset = GunPreset { ranges: "rifle", autofire: 4, ..SHOTGUN };
const SNIPER: GunPreset = GunPreset { ranges: "sniper", ..SHOTGUN };
const BOW: GunPreset = GunPreset { skill: "archery", ranges: "bow", ..PISTOL };

pub const WEAPONS: &[WeaponPreset] = &[
    weapon_of("light_melee", 1, 2),
    weapon_of("medium_melee", 2, 2),
    weapon_of("heavy_melee", 3, 2),
    weapon_of("very_heavy_melee", 4, 1).two_handed(),
    weapon_of("scratchers", 1, 2).implanted(),
    weapon_of("big_knucks", 2, 2).implanted(),
    weapon_of("rippers", 2, 2).implanted(),
    weapon_of("slice_n_dice", 2, 2).implanted(),
    weapon_of("wolvers", 3, 2).implanted(),
    weapon_of("medium_pistol", 2, 2).shooting(PISTOL.magazine(12)),
    weapon_of("heavy_pistol", 3, 2).shooting(PISTOL.magazine(8)),
    weapon_of("very_heavy_pistol", 4, 1).shooting(PISTOL.magazine(8)),
    weapon_of("smg", 2, 1).shooting(SMG.magazine(30)),
    weapon_of("heavy_smg", 3, 1).shooting(SMG.magazine(40)),
    weapon_of("shotgun", 5, 1).two_handed().shooting(SHOTGUN.magazine(4)),
    weapon_of("assault_rifle", 5, 1).two_handed().shooting(RIFLE.magazine(25)),
    weapon_of("sniper_rifle", 5, 1).two_handed().shooting(SNIPER.magazine(4)),
    weapon_of("bow", 4, 1).two_handed().shooting(BOW),
];

pub const DURABILITY: i64 = 10;

pub fn weapon_ids() -> Vec<&'static str> {
    WEAPONS.iter().map(|weapon| weapon.id).collect()
}

/// The table that an armor's name or SP stands for.
pub fn armor(node: &Node) -> Option<Node> {
    let (sp, penalty) = match node.value {
        Value::Int(sp) => (sp, 0),
        _ => ARMORS.iter().find(|armor| armor.id == node.text()).map(|armor| (armor.sp, armor.penalty))?,
    };
    let entries = [("body", sp), ("head", sp), ("penalty", penalty)];
    Some(
        node.holding(Value::table(
            entries.map(|(key, value)| Node::new(key, &node.origin, Value::Int(value))),
        )),
    )
}

/// A weapon's name as a table that starts from it, so that keys can be added.
pub fn weapon_table(node: &Node) -> Option<Node> {
    let Value::Text(_) = node.value else { return None };
    Some(node.holding(Value::table([Node::new("preset", &node.origin, node.value.clone())])))
}

/// The whole table that a weapon's name, or a table with a `preset`, stands for.
pub fn weapon(node: &Node) -> Option<Node> {
    let mut table = weapon_table(node).unwrap_or_else(|| node.clone());
    let name = table.get("preset")?.clone();
    let preset = WEAPONS.iter().find(|weapon| weapon.id == name.text())?;
    let kind = match preset.gun {
        None => "melee",
        Some(gun) if gun.ranges == "pistol" => "pistol",
        Some(_) => "gun",
    };
    let mut entries = vec![
        ("dice", Value::Int(preset.dice)),
        ("kind", Value::text(kind)),
        ("rof", Value::Int(preset.rof)),
        ("two_handed", Value::Bool(preset.two_handed)),
        ("fixed", Value::Bool(preset.fixed)),
    ];
    if let Some(gun) = preset.gun {
        entries.extend([
            ("magazine", gun.magazine.map_or(Value::Unset, Value::Int)),
            ("skill", Value::text(gun.skill)),
            ("ranges", Value::text(gun.ranges)),
            ("autofire", Value::Int(gun.autofire)),
        ]);
    }
    for (key, value) in entries {
        if table.get(key).is_none() {
            // Nobody wrote the key, but a fault in its value lies with the name.
            table.insert(Node { key_origin: Origin::BuiltIn, ..Node::new(key, &name.origin, value) });
        }
    }
    Some(table)
}
