//! The language of tactics, openings and conditions: from text, and back to it.

mod condition;
mod facts;
mod glossary;
mod line;
mod print;
mod tokens;

pub use glossary::Glossary;
pub use print::{condition_text, opening_text, operand_text, tactic_text};

use super::problem::Problem;
use super::tree::Node;
use super::view::View;
use super::{Label, cookbook};
use crate::rules::{
    Aim, Amount, Attack, Condition, Happening, Maneuver, Moments, Move, Named, Opening, OpeningLine, Sorts,
    Tactic, Tag, When,
};
use tokens::Tokens;

/// What the words of a line can refer to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// For the system and the rules.
    pub root: &'a View,
    pub moves: &'a [Move],
    pub move_labels: &'a [Label],
}

/// What a condition or an amount can know, beyond the two fighters.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub is_in_move: bool,
    pub attack: Stage,
    pub has_result: bool,
    pub is_in_memory: bool,
}

/// How far the attack at hand has come.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    #[default]
    None,
    Declared,
    Rolled,
    Damaging,
}

impl Scope {
    /// Of a move that is tried at these moments.
    pub fn at(moments: Moments) -> Self {
        let stage = |when: When| match when.occasion().map(|occasion| occasion.happening) {
            None if when == When::FollowUp => Stage::Damaging,
            None | Some(Happening::Approach | Happening::Leave) => Stage::None,
            Some(Happening::Attack) if when.is_before() => Stage::Declared,
            Some(Happening::Hit | Happening::Miss | Happening::Dodge) if when.is_before() => Stage::Rolled,
            Some(_) => Stage::Damaging,
        };
        Scope {
            is_in_move: true,
            attack: moments.iter().map(stage).max().unwrap_or_default(),
            ..Scope::default()
        }
    }
}

impl Context<'_> {
    /// A line of a move's `do`.
    pub fn free_line(self, node: &Node, path: &str, scope: Scope) -> Result<Tactic, Problem> {
        Tokens::parse(node, path, |tokens| line::free_line(tokens, self, scope))
    }

    pub fn tactic(self, node: &Node, path: &str) -> Result<Tactic, Problem> {
        Tokens::parse(node, path, |tokens| line::tactic(tokens, self))
    }

    pub fn opening(self, node: &Node, path: &str) -> Result<OpeningLine, Problem> {
        Tokens::parse(node, path, |tokens| line::opening(tokens, self.root))
    }
}

pub fn condition(node: &Node, path: &str, root: &View, scope: Scope) -> Result<Condition, Problem> {
    Tokens::parse(node, path, |tokens| condition::parse(tokens, root, scope))
}

pub fn amount(node: &Node, path: &str, root: &View, scope: Scope) -> Result<Amount, Problem> {
    let has_dice = ["d6", "d10"].iter().any(|die| node.text().to_lowercase().contains(die));
    Tokens::parse(node, path, |tokens| condition::amount(tokens, root, scope)).map_err(|problem| match problem.help {
        _ if has_dice => problem.help(
            "An amount rolls no dice. Give `dice` and `bonus` apart, or `roll = 1` and then `result.roll` in the amount.",
        ),
        Some(_) => problem,
        None => problem.help(cookbook::with_example("It is a whole number, or a formula of facts.", "formula")),
    })
}

pub fn sorts(node: &Node, path: &str, root: &View) -> Result<Sorts, Problem> {
    Tokens::parse(node, path, |tokens| facts::sorts(tokens, root))
}

pub fn mark(node: &Node, root: &View) -> Result<Tag, Problem> {
    let found = facts::look_up(&root.glossary.marks, "mark", node.text());
    found.map_err(|(why, help)| Problem::new(&node.origin, why).help(help))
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
