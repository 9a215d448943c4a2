//! The armor and weapons that have names.

use super::tree::{Node, Value};
use crate::rules::{Named, WeaponKind};

/// Id, SP and penalty.
pub const ARMORS: [(&str, i64, i64); 8] = [
    ("none", 0, 0),
    ("leathers", 4, 0),
    ("kevlar", 7, 0),
    ("light_armorjack", 11, 0),
    ("medium_armorjack", 12, -2),
    ("heavy_armorjack", 13, -2),
    ("flak", 15, -4),
    ("metalgear", 18, -4),
];

/// Id, kind, dice, ROF, and whether it takes two hands.
pub const WEAPONS: [(&str, WeaponKind, i64, i64, bool); 7] = [
    ("light_melee", WeaponKind::Melee, 1, 2, false),
    ("medium_melee", WeaponKind::Melee, 2, 2, false),
    ("heavy_melee", WeaponKind::Melee, 3, 2, false),
    ("very_heavy_melee", WeaponKind::Melee, 4, 1, true),
    ("medium_pistol", WeaponKind::Pistol, 2, 2, false),
    ("heavy_pistol", WeaponKind::Pistol, 3, 2, false),
    ("very_heavy_pistol", WeaponKind::Pistol, 4, 1, false),
];

pub const DURABILITY: i64 = 10;

/// The table that an armor's name or SP stands for.
pub fn armor(node: &Node) -> Option<Node> {
    let (sp, penalty) = match node.value {
        Value::Int(sp) => (sp, 0),
        _ => ARMORS.iter().find(|armor| armor.0 == node.text()).map(|&(_, sp, penalty)| (sp, penalty))?,
    };
    Some(table(node, [("body", Value::Int(sp)), ("head", Value::Int(sp)), ("penalty", Value::Int(penalty))]))
}

/// The table that a weapon's name stands for. It has every key, so it inherits none.
pub fn weapon(node: &Node) -> Option<Node> {
    let &(_, kind, dice, rof, two_handed) = WEAPONS.iter().find(|weapon| weapon.0 == node.text())?;
    let entries = [
        ("dice", Value::Int(dice)),
        ("kind", Value::text(kind.id())),
        ("rof", Value::Int(rof)),
        ("two_handed", Value::Bool(two_handed)),
        ("fixed", Value::Bool(false)),
        ("durability", Value::Int(DURABILITY)),
    ];
    Some(table(node, entries))
}

fn table<const N: usize>(node: &Node, entries: [(&str, Value); N]) -> Node {
    node.holding(Value::table(entries.map(|(key, value)| Node::new(key, &node.origin, value))))
}
