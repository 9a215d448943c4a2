//! What to call a fighter's weapons.

use crate::rules::{Named, Quality, WeaponId};
use crate::scenario::Scenario;

/// `poor heavy pistol`, or with no preset `3d6 gun`.
pub fn weapon_name(scenario: &Scenario, id: WeaponId) -> String {
    let weapon = scenario.setup.sheets[id.owner()].weapons[id.slot()];
    let name = match scenario.fighters[id.owner()].weapon_preset(id.slot()) {
        Some("smg") => "SMG".into(),
        Some(preset) => preset.replace("_smg", " SMG").replace("_melee", " melee weapon").replace('_', " "),
        None => {
            let bonus = if weapon.bonus == 0 { String::new() } else { format!("{:+}", weapon.bonus) };
            format!("{}d6{bonus} {}", weapon.dice, if weapon.gun.is_some() { "gun" } else { "weapon" })
        }
    };
    if weapon.quality == Quality::Standard { name } else { format!("{} {name}", weapon.quality.id()) }
}

/// Those that a fighter brings.
pub fn weapon_names(scenario: &Scenario, who: usize) -> impl Iterator<Item = String> {
    (0..scenario.setup.sheets[who].weapons.len())
        .map(move |slot| weapon_name(scenario, WeaponId::new(who, slot)))
}
