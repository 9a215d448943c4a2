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
        Status::from_bits_retain(1 << injury as u32)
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
    set: Status,
    clear: Status,
}

impl Pattern {
    pub const ANY: Pattern = Pattern { set: Status::empty(), clear: Status::empty() };

    pub const NONE: Pattern = Pattern { set: Status::all(), clear: Status::all() };

    pub const fn with(self, bits: Status) -> Self {
        Pattern { set: self.set.union(bits), ..self }
    }

    pub const fn without(self, bits: Status) -> Self {
        Pattern { clear: self.clear.union(bits), ..self }
    }

    pub fn and(self, other: Pattern) -> Self {
        self.with(other.set).without(other.clear)
    }

    /// What both ask. Whatever fits either fits this.
    pub fn in_common(self, other: Pattern) -> Self {
        Pattern { set: self.set & other.set, clear: self.clear & other.clear }
    }

    pub fn needs_any_of(self, bits: Status) -> bool {
        self.set.intersects(bits)
    }

    pub fn fits(self, status: Status) -> bool {
        (self.set.bits() & !status.bits()) | (self.clear.bits() & status.bits()) == 0
    }
}
