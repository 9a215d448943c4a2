//! Telling the weapons of a duel apart, whoever has them.

use super::{MAX_FIGHTERS, MAX_WEAPONS};

/// A weapon goes by the fighter who brought it, and its place in that fighter's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WeaponId(u8);

impl WeaponId {
    pub fn new(owner: usize, slot: usize) -> Self {
        WeaponId((owner * MAX_WEAPONS + slot) as u8)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn owner(self) -> usize {
        usize::from(self.0) / MAX_WEAPONS
    }

    pub fn slot(self) -> usize {
        usize::from(self.0) % MAX_WEAPONS
    }
}

/// A set of weapons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Carried(u64);

const _: () = assert!(MAX_FIGHTERS * MAX_WEAPONS <= u64::BITS as usize);

impl Carried {
    /// The first so many of a fighter's own.
    pub fn brought_by(owner: usize, weapons: usize) -> Self {
        Carried(((1 << weapons) - 1) << (owner * MAX_WEAPONS))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn among(self, others: Carried) -> Self {
        Carried(self.0 & others.0)
    }

    pub fn add(&mut self, weapon: WeaponId) {
        self.0 |= 1 << weapon.0;
    }

    pub fn remove(&mut self, weapon: WeaponId) {
        self.0 &= !(1 << weapon.0);
    }

    /// A fighter's own in listed order, and then any that it has taken, in file order.
    #[inline(always)]
    pub fn own_first(self, who: usize) -> impl Iterator<Item = WeaponId> {
        let (own, mut left) = (Carried::brought_by(who, MAX_WEAPONS).0, self);
        std::iter::from_fn(move || {
            let next = if left.0 & own == 0 { left } else { Carried(left.0 & own) }.next()?;
            left.remove(next);
            Some(next)
        })
    }
}

impl FromIterator<WeaponId> for Carried {
    fn from_iter<I: IntoIterator<Item = WeaponId>>(weapons: I) -> Self {
        Carried(weapons.into_iter().fold(0, |set, weapon| set | 1 << weapon.0))
    }
}

/// In file order.
impl Iterator for Carried {
    type Item = WeaponId;

    #[inline(always)]
    fn next(&mut self) -> Option<WeaponId> {
        let first = (self.0 != 0).then(|| WeaponId(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
