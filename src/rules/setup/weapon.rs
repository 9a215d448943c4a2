//! Weapons, and the DVs of their ranges.

use super::{Attack, Skill};
use crate::rules::named;

/// The most weapons that a fighter brings.
pub const MAX_WEAPONS: usize = 4;

/// The greatest `autofire` of a gun.
pub const MAX_AUTOFIRE: usize = 10;

/// The rounds that `autofire` spends.
pub const BURST: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weapon {
    pub dice: u8,
    /// `aif` only.
    pub bonus: i32,
    pub rof: u8,
    pub two_handed: bool,
    pub fixed: bool,
    pub durability: i32,
    pub quality: Quality,
    /// None for a melee weapon.
    pub gun: Option<Gun>,
}

/// A bow is a gun too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gun {
    /// None if its rounds are not counted.
    pub magazine: Option<u16>,
    pub skill: Skill,
    pub ranges: Ranges,
    /// The most that autofire multiplies its damage by. With 0 it has no autofire.
    pub autofire: u8,
}

named! {
    Quality { Poor = "poor", Standard = "standard", Excellent = "excellent" }
}

named! {
    Ranges { Pistol = "pistol", Smg = "smg", Shotgun = "shotgun", Rifle = "rifle", Sniper = "sniper", Bow = "bow" }
}

impl Weapon {
    /// Whether it is of the kind that this attack needs.
    pub fn is_for(&self, attack: Attack) -> bool {
        match attack {
            Attack::Strike | Attack::Punch => false,
            Attack::Weapon => self.gun.is_none(),
            Attack::Shoot => self.gun.is_some(),
            Attack::Autofire => self.gun.is_some_and(|gun| gun.autofire > 0),
        }
    }

    /// Whether it can make one attack of a pair.
    pub fn is_quick(&self) -> bool {
        self.rof >= 2
    }

    pub fn attack_bonus(&self) -> i32 {
        if self.quality == Quality::Excellent { 1 } else { 0 }
    }

    pub fn magazine(&self) -> Option<u16> {
        self.gun?.magazine
    }

    /// Whether it can ever be jammed, or less than full.
    pub fn needs_reloading(&self) -> bool {
        self.quality == Quality::Poor || self.magazine().is_some()
    }
}

impl Ranges {
    /// The far end of each column of the tables, in metres.
    pub const BANDS: [i32; 8] = [6, 12, 25, 50, 100, 200, 400, 800];

    /// The DVs of `shoot` or `autofire` by band, as far as the gun carries.
    pub fn dvs(self, attack: Attack) -> &'static [i32] {
        match (attack, self) {
            (Attack::Autofire, Ranges::Smg) => &[20, 17, 20, 25, 30],
            (Attack::Autofire, Ranges::Rifle) => &[22, 20, 17, 20, 25],
            (Attack::Autofire, _) => &[],
            (_, Ranges::Pistol) => &[13, 15, 20, 25, 30, 30],
            (_, Ranges::Smg) => &[15, 13, 15, 20, 25, 25, 30],
            (_, Ranges::Shotgun) => &[13, 15, 20, 25, 30, 35],
            (_, Ranges::Rifle) => &[17, 16, 15, 13, 15, 20, 25, 30],
            (_, Ranges::Sniper) => &[30, 25, 25, 20, 15, 16, 17, 20],
            (_, Ranges::Bow) => &[15, 13, 15, 17, 20, 22],
        }
    }

    pub fn dv(self, attack: Attack, distance: i32) -> Option<i32> {
        let band = Ranges::BANDS.iter().position(|&far_end| distance <= far_end)?;
        self.dvs(attack).get(band).copied()
    }
}
