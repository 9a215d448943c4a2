//! Special moves as data. The printed ones and homebrew ones are alike to the engine.

use super::{Condition, Injury, RestraintKind, Skill, Style};
use crate::rules::named;

/// An index into `Setup::moves`.
pub type MoveId = usize;

/// The most special moves in a scenario.
pub const MAX_MOVES: usize = 200;

/// The most moves with `uses_per_turn` or `uses_per_duel` that one fighter may know.
pub const MAX_RATIONED_MOVES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub enabled: bool,
    pub style: Style,
    pub when: When,
    /// Moves that trigger together are tried from the lowest `order` up, then in file order.
    pub order: i32,
    pub condition: Condition,
    pub target: MoveTarget,
    /// Whether the target must be within reach. An Action or attack walks there first.
    pub reach: bool,
    /// Metres that the move adds to how far its user can walk. With any, it has gone more than that on foot.
    pub charge: i32,
    pub check: MoveCheck,
    pub modifier: i32,
    /// LUCK that each try costs. Without that much the move cannot be tried.
    pub luck: i32,
    /// Counted from the start of its user's turn to the start of the next.
    pub uses_per_turn: Option<u8>,
    pub uses_per_duel: Option<u8>,
    pub success: Effects,
    pub failure: Effects,
    /// Present if the move may be aimed at the head.
    pub at_head: Option<AtHead>,
}

impl Move {
    pub fn is_rationed(&self) -> bool {
        self.uses_per_turn.is_some() || self.uses_per_duel.is_some()
    }

    /// Such a move takes a tightened grip's penalty, and may be the Action of one who is held or locked.
    pub fn escapes(&self) -> bool {
        self.success.escape
    }

    /// Such a move stays legal for holders who may not attack.
    pub fn tightens(&self) -> bool {
        self.success.tighten.is_some()
    }
}

named! {
    When {
        /// A whole Action, named in `tactics`.
        Action = "action",
        /// One attack, alone or in a pair, named in `tactics`.
        Attack = "attack",
        /// By itself, once, after an Action in which its user attacked.
        Free = "free",
        GetUp = "get_up",
        /// A reaction to being hit by an attack. Nothing that happens in a reaction triggers another.
        Hit = "hit",
        Missed = "missed",
        /// A reaction to being put in a grab, hold or lock.
        Grabbed = "grabbed",
    }
}

named! {
    MoveTarget {
        /// The turn's target, or for a reaction whoever caused it.
        Target = "target",
        /// Someone whose melee attack its user dodged since its last turn ended.
        Dodged = "dodged_attacker",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveCheck {
    None,
    Dv(i32),
    /// This makes the move a melee attack.
    Evasion,
    /// Against the target's DEX + this skill + defense modifier.
    Opposed(Skill),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtHead {
    /// Replaces the injury of `success`.
    pub injury: Option<Injury>,
}

/// What a move does, applied in the order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Its user is free of the whole restraint that it is in.
    pub escape: bool,
    /// Its user lets go.
    pub release: bool,
    pub target: Harm,
    /// The target is thrown as by `throw`.
    pub throw: bool,
    /// Starts or joins a restraint, where `grab`, `hold` or `joint_lock` could.
    pub restrain: Option<RestraintKind>,
    /// Tightens the restraint that its user has on the target.
    pub tighten: Option<Grip>,
    /// What befalls its user.
    pub own: Harm,
    /// Getting up costs no Action.
    pub keep_action: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Harm {
    pub damage: Option<Damage>,
    pub injury: Option<Injury>,
    pub prone: bool,
    pub disarm: Option<Disarm>,
    /// Off both head and body SP.
    pub armor_loss: i32,
    /// No Action on its next turn.
    pub lose_action: bool,
    pub modifier: Option<Lingering>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    /// `None` is the user's dice by BODY. 0 leaves the bonus alone.
    pub dice: Option<u8>,
    pub bonus: i32,
    /// The share of armor that counts, rounded up.
    pub armor_percent: i32,
}

named! {
    /// `Take` drops the weapon when the taker has no hand free. `Break` destroys it outright.
    Disarm { Take = "take", Drop = "drop", Break = "break" }
}

/// What tightening does to the victim until the restraint ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grip {
    /// On its tries to get free.
    pub penalty: i32,
    pub stops_shooting: bool,
}

/// A modifier that lasts until the end of the fighter's `turns`th turn after this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lingering {
    pub amount: i32,
    pub turns: u8,
    pub on: Applies,
}

named! {
    /// `Checks` joins the general modifier.
    Applies { Checks = "checks", Attacks = "attacks", Defense = "defense" }
}
