//! What each Action and opening needs of the two fighters, as far as their status shows it.

use crate::rules::status::{Pattern, Status};
use crate::rules::{Aim, Attack, Maneuver, Move, Opening, RestraintKind};

/// What is needed of a fighter, and of its target.
pub type Needs = (Pattern, Pattern);

const ANY: Pattern = Pattern::ANY;

/// Neither held or locked, nor a holder who may do little else.
const UNHINDERED: Pattern = ANY.without(Status::HELD_OR_LOCKED).without(Status::ONLY_HOLDS);

/// A usable hand, and no part in any restraint.
const AT_LIBERTY: Pattern = ANY.with(Status::HAS_HAND).without(Status::ENTANGLED);

const GRAB: Needs = (AT_LIBERTY.with(Status::FREE_HAND), ANY.without(Status::RESTRAINED));

pub fn attack(attack: Attack, aim: Option<Aim>, in_pair: bool) -> Needs {
    let own = ANY.with(Status::can(attack) | Status::QUICK_WEAPON.when(in_pair && !attack.is_unarmed()));
    let target = ANY.with(Status::DISARMABLE.when(aim == Some(Aim::Weapon)));
    (if aim.is_some() { own.and(UNHINDERED) } else { own }, target)
}

pub fn maneuver(maneuver: Maneuver) -> Needs {
    let own = match maneuver {
        Maneuver::Grab => return GRAB,
        Maneuver::Snatch => return (UNHINDERED.with(Status::FREE_HAND), ANY.with(Status::DISARMABLE)),
        Maneuver::Escape => ANY.with(Status::RESTRAINED).without(Status::OVERPOWERED),
        Maneuver::Choke | Maneuver::Throw => UNHINDERED.with(Status::HOLDING),
        Maneuver::Release => ANY.with(Status::HOLDING),
        Maneuver::GetUp => ANY.with(Status::PRONE).without(Status::HELD_OR_LOCKED),
        Maneuver::PickUp => AT_LIBERTY.with(Status::WEAPON_ON_FLOOR).without(Status::ARMED),
        Maneuver::Reload => UNHINDERED,
        Maneuver::Wait => ANY,
    };
    (own, ANY)
}

/// For a special move that takes an Action, or one attack of it.
pub fn action_move(special: &Move) -> Pattern {
    ANY.without(
        Status::HELD_OR_LOCKED.when(!special.escapes()) | Status::ONLY_HOLDS.when(!special.tightens()),
    )
}

/// To start a restraint of this kind, or to join one.
pub fn restraining(kind: RestraintKind) -> Needs {
    match kind {
        RestraintKind::Grab => GRAB,
        RestraintKind::Hold => {
            (AT_LIBERTY.without(Status::HANGING_ON), ANY.without(Status::GRABBED | Status::LOCKED))
        }
        RestraintKind::Lock => (AT_LIBERTY, ANY.without(Status::GRABBED | Status::HELD)),
    }
}

pub fn opening(opening: Opening) -> Needs {
    match opening {
        Opening::Damage => (ANY, ANY),
        Opening::DisarmTake => {
            (ANY.with(Status::HAS_HAND).without(Status::ARMED), ANY.with(Status::DISARMABLE))
        }
        Opening::DisarmDrop => (ANY, ANY.with(Status::DISARMABLE)),
        Opening::DisarmBreak => (ANY, ANY.with(Status::ARMED)),
        Opening::MakeProne => (ANY, ANY.without(Status::PRONE)),
        Opening::Hold => restraining(RestraintKind::Hold),
        Opening::JointLock => restraining(RestraintKind::Lock),
    }
}
