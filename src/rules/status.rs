//! Everything about a fighter that is true or false, in one word, so that most conditions are one mask test.

use super::{Attack, Flag, Injury, RestraintKind};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Status: u64 {
        /// A bit for each [`Injury`].
        const INJURIES = (1 << 22) - 1;
        const OUT = 1 << 22;
        const PRONE = 1 << 23;
        const MOUNTED = 1 << 24;
        const GRABBED = 1 << 25;
        const HELD = 1 << 26;
        const LOCKED = 1 << 27;
        const OVERPOWERED = 1 << 28;
        const TIGHTENED = 1 << 29;
        const KEPT_FROM_SHOOTING = 1 << 30;
        const HOLDING = 1 << 31;
        /// Holding in a grab, as against a hold or lock.
        const GRABBING = 1 << 32;
        const HANGING_ON = 1 << 33;
        const HUNG_ON_TO = 1 << 34;
        const CHOKING = 1 << 35;
        const LOSES_ACTION = 1 << 36;
        const OFF_BALANCE = 1 << 37;
        const DODGED_ALL = 1 << 38;
        /// Hit in melee since its last turn ended.
        const STRUCK = 1 << 39;
        /// It has used a move that has `uses_per_turn`.
        const USED_RATION = 1 << 40;
        const HIT_WITH_STRIKE = 1 << 41;
        const HIT_WITH_PUNCH = 1 << 42;
        const HIT_WITH_WEAPON = 1 << 43;
        const HIT_WITH_SHOT = 1 << 44;
        const LINGERING = 1 << 45;

        // The rest follow from the fighter's state, and `Fighter::refresh` keeps them so.
        const CAN_STRIKE = 1 << 46;
        const CAN_PUNCH = 1 << 47;
        /// It has the hands for a carried weapon of that kind. Jams, rounds and range are not part of status.
        const CAN_WIELD = 1 << 48;
        const CAN_SHOOT = 1 << 49;
        const CAN_TRAVEL = 1 << 50;
        const WOUNDED = 1 << 51;
        const MORTALLY_WOUNDED = 1 << 52;
        const RESTRAINED = 1 << 53;
        const HAS_HAND = 1 << 54;
        const ARMED = 1 << 55;
        const DISARMABLE = 1 << 56;
        /// It has the hands for a carried weapon of ROF 2.
        const QUICK_WEAPON = 1 << 57;
        const WEAPON_ON_FLOOR = 1 << 58;
        /// Holding where `holder_attacks = false` leaves it few Actions.
        const ONLY_HOLDS = 1 << 59;
        /// A usable hand is neither holding nor taken by a weapon.
        const FREE_HAND = 1 << 60;
    }
}

impl Status {
    pub const DERIVED: Status = Status::from_bits_retain(!(Status::CAN_STRIKE.bits() - 1));
    pub const HELD_OR_LOCKED: Status = Status::HELD.union(Status::LOCKED);
    /// At either end of a restraint.
    pub const ENTANGLED: Status = Status::RESTRAINED.union(Status::HOLDING);
    pub const HITS: Status = Status::from_bits_retain(Status::HIT_WITH_STRIKE.bits() * 0b1111);

    pub const fn of(injury: Injury) -> Status {
        Status::from_bits_retain(1 << injury as u32)
    }

    /// `self` if `so`, and otherwise nothing.
    pub fn when(self, so: bool) -> Status {
        std::hint::select_unpredictable(so, self, Status::empty())
    }

    pub fn can(attack: Attack) -> Status {
        match attack {
            Attack::Strike => Status::CAN_STRIKE,
            Attack::Punch => Status::CAN_PUNCH,
            Attack::Weapon => Status::CAN_WIELD,
            Attack::Shoot | Attack::Autofire => Status::CAN_SHOOT,
        }
    }

    pub fn hit_with(attack: Attack) -> Status {
        match attack {
            Attack::Strike => Status::HIT_WITH_STRIKE,
            Attack::Punch => Status::HIT_WITH_PUNCH,
            Attack::Weapon => Status::HIT_WITH_WEAPON,
            Attack::Shoot | Attack::Autofire => Status::HIT_WITH_SHOT,
        }
    }
}

impl From<Injury> for Status {
    fn from(injury: Injury) -> Self {
        Status::of(injury)
    }
}

impl From<RestraintKind> for Status {
    fn from(kind: RestraintKind) -> Self {
        match kind {
            RestraintKind::Grab => Status::GRABBED,
            RestraintKind::Hold => Status::HELD,
            RestraintKind::Lock => Status::LOCKED,
        }
    }
}

impl From<Flag> for Status {
    fn from(flag: Flag) -> Self {
        match flag {
            Flag::Prone => Status::PRONE,
            Flag::Grabbed => Status::GRABBED,
            Flag::Held => Status::HELD,
            Flag::Locked => Status::LOCKED,
            Flag::Restrained => Status::RESTRAINED,
            Flag::Overpowered => Status::OVERPOWERED,
            Flag::Holding => Status::HOLDING,
            Flag::IronGripped => Status::TIGHTENED,
            Flag::Armed => Status::ARMED,
            Flag::Mounted => Status::MOUNTED,
            Flag::Wounded => Status::WOUNDED,
            Flag::Disarmable => Status::DISARMABLE,
            Flag::CanTravel => Status::CAN_TRAVEL,
            Flag::DodgedAll => Status::DODGED_ALL,
            Flag::HitWithStrike => Status::HIT_WITH_STRIKE,
            Flag::HitWithPunch => Status::HIT_WITH_PUNCH,
            Flag::HitWithWeapon => Status::HIT_WITH_WEAPON,
            Flag::HitWithShot => Status::HIT_WITH_SHOT,
        }
    }
}

/// Some bits that must be set, and some that must not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Those of either kind.
    asked: Status,
    set: Status,
}

impl Pattern {
    pub const ANY: Pattern = Pattern { asked: Status::empty(), set: Status::empty() };

    pub const NONE: Pattern = Pattern { asked: Status::empty(), set: Status::all() };

    pub const fn with(self, bits: Status) -> Self {
        self.and(Pattern { asked: bits, set: bits })
    }

    pub const fn without(self, bits: Status) -> Self {
        self.and(Pattern { asked: bits, set: Status::empty() })
    }

    pub const fn and(self, other: Pattern) -> Self {
        if self.is_none() || other.is_none() || !self.at_odds_with(other).is_empty() {
            return Pattern::NONE;
        }
        Pattern { asked: self.asked.union(other.asked), set: self.set.union(other.set) }
    }

    /// What both ask. Whatever fits either fits this.
    pub fn in_common(self, other: Pattern) -> Self {
        if self.is_none() || other.is_none() {
            return if self.is_none() { other } else { self };
        }
        let asked = (self.asked & other.asked) - self.at_odds_with(other);
        Pattern { asked, set: self.set & asked }
    }

    const fn is_none(self) -> bool {
        !self.asked.contains(self.set)
    }

    /// The bits that one wants set and the other clear.
    const fn at_odds_with(self, other: Pattern) -> Status {
        self.asked.intersection(other.asked).intersection(self.set.symmetric_difference(other.set))
    }

    pub fn needs_any_of(self, bits: Status) -> bool {
        self.set.intersects(bits)
    }

    #[inline(always)]
    pub fn fits(self, status: Status) -> bool {
        status & self.asked == self.set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every way to ask for some of two bits and against some, with the statuses that should fit.
    fn patterns() -> impl Iterator<Item = (Pattern, [bool; 4])> + Clone {
        (0..4).flat_map(|set| (0..4).map(move |clear| (set, clear))).map(|(set, clear)| {
            let pattern =
                Pattern::ANY.with(Status::from_bits_retain(set)).without(Status::from_bits_retain(clear));
            (pattern, [0, 1, 2, 3].map(|status| status & set == set && status & clear == 0))
        })
    }

    #[test]
    fn patterns_fit_as_they_are_combined_even_where_they_contradict_themselves() {
        for ((one, fits_one), (other, fits_other)) in
            patterns().flat_map(|one| patterns().map(move |other| (one, other)))
        {
            for (bits, (fits_one, fits_other)) in (0..).zip(fits_one.into_iter().zip(fits_other)) {
                let status = Status::from_bits_retain(bits);
                assert_eq!(one.fits(status), fits_one);
                assert_eq!(one.and(other).fits(status), fits_one && fits_other);
                assert!(one.in_common(other).fits(status) || !(fits_one || fits_other));
            }
        }
    }
}
