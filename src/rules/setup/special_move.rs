//! Special moves as data. The printed ones and homebrew ones are alike to the engine.

use super::{
    Amount, Attack, AttackChange, Condition, Effects, Harm, Injury, Moments, Part, Skill, Style, Tactic, When,
};
use crate::rules::named;

/// An index into `Setup::moves`.
pub type MoveId = usize;

/// The most special moves in a scenario.
pub const MAX_MOVES: usize = 200;

/// The most moves with `uses_per_turn` or `uses_per_duel` that one fighter may know.
pub const MAX_RATIONED_MOVES: usize = 8;

/// The most names of marks in a scenario.
pub const MAX_MARKS: usize = 200;

/// How many moves may lie within each other, each set off by the one before.
pub const MAX_CHAIN_DEPTH: u8 = 8;

/// How many moves one move may set off in all.
pub const MAX_CHAIN_MOVES: u8 = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub enabled: bool,
    pub style: Style,
    pub when: When,
    /// Other moments at which it is tried.
    pub also: Moments,
    /// Moves that trigger together are tried from the lowest `order` up, then in file order.
    pub order: i32,
    pub condition: Condition,
    pub target: MoveTarget,
    /// Whether the target must be within reach. An Action or attack walks there first.
    pub reach: bool,
    /// Metres that the move adds to how far its user can walk. With any, it has gone more than that on foot.
    pub charge: i32,
    pub check: MoveCheck,
    pub stat: Stat,
    /// The target's, in an opposed check.
    pub against_stat: Stat,
    pub modifier: Amount,
    /// What facts, changes and reactions take it for.
    pub counts_as: Option<Attack>,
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
    pub fn moments(&self) -> Moments {
        self.also.or([self.when].into_iter().collect())
    }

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

    /// Such a move is a melee attack.
    pub fn is_attack(&self) -> bool {
        matches!(self.check, MoveCheck::Evasion)
    }

    /// Those of its success, and then those of its failure.
    pub fn steps(&self) -> impl Iterator<Item = &Effects> + Clone {
        self.success.steps().chain(self.failure.steps())
    }

    /// For each step, what befalls the target and what befalls its user.
    pub fn harms(&self) -> impl Iterator<Item = &Harm> + Clone {
        self.steps().flat_map(Effects::harms)
    }

    /// The lines that it may take for free.
    pub fn lines(&self) -> impl Iterator<Item = &Tactic> + Clone {
        self.steps().flat_map(|step| &step.lines)
    }

    pub fn changes(&self) -> impl Iterator<Item = &AttackChange> + Clone {
        self.harms().flat_map(Harm::changes)
    }

    /// All that its own conditions and amounts are made of. Those of its changes are read by their bearers.
    pub fn each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.condition.each_part(visit);
        self.each_part_of_check(visit);
        self.steps().for_each(|step| step.each_part(visit));
    }

    pub fn each_part_of_check<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.modifier.each_part(visit);
        if let MoveCheck::Dv(dv) = &self.check {
            dv.each_part(visit);
        }
    }
}

named! {
    MoveTarget {
        /// The turn's target, or for a reaction the other fighter in it.
        Target = "target",
        /// Someone whose melee attack its user dodged since its last turn ended.
        Dodged = "dodged_attacker",
        /// That target if the move can be used on it, and otherwise the first enemy on whom it can.
        AnyEnemy = "any_enemy",
        /// Each enemy on whom it can be used, with a check for each.
        EveryEnemy = "every_enemy",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum MoveCheck {
    None,
    Dv(Amount),
    /// This makes the move a melee attack.
    Evasion,
    /// Against the target's stat + this skill + defense modifier.
    Opposed(Skill),
}

named! {
    Stat { Dex = "dex", Ref = "ref", Body = "body", Will = "will" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtHead {
    /// Replaces the injury of `success`.
    pub injury: Option<Injury>,
}
