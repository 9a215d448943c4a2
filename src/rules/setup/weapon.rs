//! Weapons, and the DVs of their ranges.

use super::{Attack, Skill};
use crate::rules::{Named, named};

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
    pub const fn dvs(self, attack: Attack) -> &'static [i32] {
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

    #[inline(always)]
    pub fn dv(self, attack: Attack, distance: i32) -> Option<i32> {
        let by_metre = &DV_BY_METRE[self as usize][usize::from(attack == Attack::Autofire)];
        by_metre.get(distance as usize).filter(|&&dv| dv > 0).map(|&dv| dv.into())
    }
}

const METRES: usize = Ranges::BANDS[Ranges::BANDS.len() - 1] as usize + 1;

/// `Ranges::dvs` spread out, for `shoot` and then `autofire`. Where the gun does not carry it has 0.
static DV_BY_METRE: [[[u8; METRES]; 2]; Ranges::ALL.len()] = {
    let (mut tables, mut nth) = ([[[0; METRES]; 2]; Ranges::ALL.len()], 0);
    while nth < tables.len() {
        let ranges = Ranges::ALL[nth];
        tables[nth] = [by_metre(ranges.dvs(Attack::Shoot)), by_metre(ranges.dvs(Attack::Autofire))];
        nth += 1;
    }
    tables
};

const fn by_metre(dvs: &[i32]) -> [u8; METRES] {
    let (mut table, mut metre, mut band) = ([0; METRES], 0, 0);
    while band < dvs.len() {
        table[metre] = dvs[band] as u8;
        band += (metre as i32 == Ranges::BANDS[band]) as usize;
        metre += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_metre_has_the_dv_of_its_band() {
        for (&ranges, attack) in
            Ranges::ALL.iter().flat_map(|ranges| [(ranges, Attack::Shoot), (ranges, Attack::Autofire)])
        {
            for distance in 0..900 {
                let band = Ranges::BANDS.iter().position(|&far_end| distance <= far_end);
                assert_eq!(
                    ranges.dv(attack, distance),
                    band.and_then(|band| ranges.dvs(attack).get(band).copied())
                );
            }
        }
    }
}
