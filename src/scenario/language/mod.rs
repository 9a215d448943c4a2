//! The language of tactics, openings and conditions: from text, and back to it.

mod condition;
mod line;
mod print;
mod tokens;

pub use print::{condition_text, opening_text, operand_text, tactic_text};

use super::Label;
use super::problem::Problem;
use super::tree::Node;
use super::view::View;
use crate::rules::{Aim, Attack, Condition, Maneuver, Move, Named, Opening, OpeningLine, Tactic};
use tokens::Tokens;

/// What the words of a line can refer to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// For the system and the rules.
    pub root: &'a View,
    pub moves: &'a [Move],
    pub move_labels: &'a [Label],
}

impl Context<'_> {
    pub fn tactic(self, node: &Node, path: &str) -> Result<Tactic, Problem> {
        Tokens::parse(node, path, |tokens| line::tactic(tokens, self))
    }

    pub fn opening(self, node: &Node, path: &str) -> Result<OpeningLine, Problem> {
        Tokens::parse(node, path, |tokens| line::opening(tokens, self.root))
    }
}

pub fn condition(node: &Node, path: &str, root: &View) -> Result<Condition, Problem> {
    Tokens::parse(node, path, |tokens| condition::parse(tokens, root))
}

/// Whether a move with this id could not be told from something else in a line or a report.
pub fn is_taken(id: &str) -> bool {
    // These Actions came later than moves of their names may have. In a line, the move wins.
    if [Attack::Autofire.id(), Maneuver::Reload.id()].contains(&id) {
        return false;
    }
    tokens::KEYWORDS.contains(&id)
        || line::named::<Attack>(id).is_some()
        || line::named::<Maneuver>(id).is_some()
        || line::named::<Opening>(id).is_some()
        || id.rsplit_once("_at_").is_some_and(|(_, aim)| Aim::from_id(aim).is_some())
}
