//! The lines of a fighter's `tactics` and `openings`.

use super::{Condition, MoveId};
use crate::rules::{Named, named};

#[derive(Clone, Debug, PartialEq)]
pub struct Tactic {
    pub action: Action,
    /// `with N luck`, or 0.
    pub luck: i32,
    /// `with N dice`, from 1 to 4.
    pub dice: Option<u8>,
    /// `from N`: it first closes to this many metres. Only for a line of shots.
    pub from: Option<i32>,
    /// `then retreat`.
    pub retreats: bool,
    pub condition: Condition,
}

impl From<Action> for Tactic {
    fn from(action: Action) -> Self {
        Tactic { action, luck: 0, dice: None, from: None, retreats: false, condition: Condition::ALWAYS }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// One attack, or a special move that is an Action. A move is aimed only at the head, if it has `at_head`.
    Single(Technique, Option<Aim>),
    /// Two attacks. A special move here has `when = "attack"`.
    Pair(Technique, Technique),
    Other(Maneuver),
}

impl Action {
    pub fn techniques(self) -> impl Iterator<Item = Technique> {
        let (first, second) = match self {
            Action::Single(only, _) => (Some(only), None),
            Action::Pair(first, second) => (Some(first), Some(second)),
            Action::Other(_) => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// Whether it is made of shots and nothing else, so that it may go with `from`.
    pub fn only_shoots(self) -> bool {
        let is_shot = |technique| matches!(technique, Technique::Attack(attack) if attack.is_shot());
        !matches!(self, Action::Other(_)) && self.techniques().all(is_shot)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Technique {
    Attack(Attack),
    Move(MoveId),
}

named! {
    Attack { Strike = "strike", Punch = "punch", Weapon = "weapon", Shoot = "shoot", Autofire = "autofire" }
}

impl Attack {
    pub const COUNT: usize = Self::ALL.len();

    pub fn is_unarmed(self) -> bool {
        matches!(self, Attack::Strike | Attack::Punch)
    }

    pub fn is_shot(self) -> bool {
        matches!(self, Attack::Shoot | Attack::Autofire)
    }

    /// Such an attack is never one of a pair, and cannot be aimed.
    pub fn takes_whole_action(self) -> bool {
        self == Attack::Autofire
    }
}

named! {
    Aim { Head = "head", Leg = "leg", Weapon = "weapon" }
}

named! {
    /// The Actions that are neither attacks nor special moves.
    Maneuver {
        Grab = "grab",
        Snatch = "snatch",
        Escape = "escape",
        Choke = "choke",
        Throw = "throw",
        Release = "release",
        GetUp = "get_up",
        PickUp = "pick_up",
        Reload = "reload",
        Wait = "wait",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpeningLine {
    pub opening: Opening,
    pub condition: Condition,
}

impl From<Opening> for OpeningLine {
    fn from(opening: Opening) -> Self {
        OpeningLine { opening, condition: Condition::ALWAYS }
    }
}

named! {
    Opening {
        Damage = "damage",
        DisarmTake = "disarm_take",
        DisarmDrop = "disarm_drop",
        DisarmBreak = "disarm_break",
        MakeProne = "make_prone",
        Hold = "hold",
        JointLock = "joint_lock",
    }
}
