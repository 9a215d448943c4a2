//! Everything that is fixed before a duel, as plain data. Ids are already indices here.

mod amount;
mod condition;
mod effects;
mod house_rules;
mod injury;
mod moment;
mod sheet;
mod special_move;
mod tactic;
mod weapon;

use std::sync::Arc;

pub use amount::*;
pub use condition::*;
pub use effects::*;
pub use house_rules::*;
pub use injury::*;
pub use moment::*;
pub use sheet::*;
pub use special_move::*;
pub use tactic::*;
pub use weapon::*;

use super::named;
use super::notes::{Burden, Source};
use crate::stats::Order;

/// The most fighters in one duel.
pub const MAX_FIGHTERS: usize = 16;

/// The most dice in one roll of damage.
pub const MAX_DICE: u8 = 100;

/// How far a fighter reaches, in metres.
pub const REACH: i32 = 2;

named! {
    System { Red = "red", Hybrid = "hybrid", Aif = "aif" }
}

named! {
    RestraintKind { Grab = "grab", Hold = "hold", Lock = "lock" }
}

/// A duel's fighters, rules and start. Whoever builds one checks it: two sides, every index in bounds,
/// and every number within the ranges of the scenario reference.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub system: System,
    pub max_rounds: u16,
    pub rules: Rules,
    pub start: Start,
    /// Every special move, enabled or not. A [`MoveId`] indexes this. Shared, since a search copies a setup for every
    /// list that it tries.
    pub moves: Arc<[Move]>,
    /// In file order.
    pub sheets: Vec<Sheet>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub distance: i32,
    /// How far the line goes on behind each side.
    pub room: i32,
    pub first: Option<usize>,
    pub prone: Vec<usize>,
    pub restraint: Option<StartRestraint>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StartRestraint {
    pub kind: RestraintKind,
    pub holders: Vec<usize>,
    pub victim: usize,
}

impl Setup {
    /// Whether a fighter has the style for a move, and neither it nor the scenario has given the move up.
    pub fn knows(&self, fighter: usize, id: MoveId) -> bool {
        let (sheet, special) = (&self.sheets[fighter], &self.moves[id]);
        self.system != System::Aif
            && special.enabled
            && sheet.level(special.style) >= 1
            && !sheet.without.contains(&id)
    }

    /// The moves that a fighter knows, in the order that they are tried.
    pub fn known_moves(&self, fighter: usize) -> Vec<MoveId> {
        let mut known: Vec<_> = (0..self.moves.len()).filter(|&id| self.knows(fighter, id)).collect();
        known.order_by_key(|&id| self.moves[id].order);
        known
    }

    pub fn harm(&self, source: Source) -> &Harm {
        self.moves[usize::from(source.from_move)]
            .harms()
            .nth(source.harm.into())
            .expect("a part of this move")
    }

    /// None for a mark.
    pub fn change(&self, source: Source, burden: Burden) -> Option<&AttackChange> {
        match burden {
            Burden::Mark(_) => None,
            Burden::Change { .. } => self.harm(source).change.as_deref(),
            Burden::Guard { .. } => self.harm(source).guard.as_deref(),
        }
    }

    /// Every weapon that anyone brings.
    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> + Clone {
        self.sheets.iter().flat_map(|sheet| &sheet.weapons)
    }

    pub fn enemies(&self, fighter: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.sheets.len()).filter(move |&other| self.sheets[other].side != self.sheets[fighter].side)
    }
}
