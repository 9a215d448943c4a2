//! A check's total, with the reason for each of its modifiers.

use super::{Named, named};

named! {
    /// The reasons for a modifier.
    Why {
        Own = "modifier",
        Wounded = "wounded",
        MortallyWounded = "mortally wounded",
        BrainInjury = "brain injury",
        Concussion = "concussion",
        Grab = "grab",
        Restrained = "restrained",
        Prone = "prone",
        TornMuscle = "torn muscle",
        CrushedFingers = "crushed fingers",
        LostEye = "lost eye",
        DamagedEye = "damaged eye",
        Locked = "locked",
        Grip = "tight grip",
        Lingering = "lingering",
        AttackBonus = "attack bonus",
        Excellent = "excellent weapon",
        Move = "by a move",
        Aim = "aim",
        Luck = "luck",
    }
}

/// A base and its modifiers. Where only the sum is wanted, the parts compile away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    pub base: i32,
    modifiers: [i32; Why::ALL.len()],
    sum: i32,
}

impl Total {
    #[inline(always)]
    pub fn of(base: i32) -> Self {
        Total { base, sum: base, ..Total::default() }
    }

    #[inline(always)]
    pub fn plus(mut self, why: Why, amount: i32) -> Self {
        self.modifiers[why as usize] += amount;
        self.sum += amount;
        self
    }

    #[inline(always)]
    pub(super) fn plus_if(self, so: bool, why: Why, amount: i32) -> Self {
        self.plus(why, i32::from(so) * amount)
    }

    #[inline(always)]
    pub fn sum(&self) -> i32 {
        self.sum
    }

    /// Those that are not 0.
    pub fn modifiers(&self) -> impl Iterator<Item = (Why, i32)> {
        Why::ALL.iter().copied().zip(self.modifiers).filter(|&(_, amount)| amount != 0)
    }
}
