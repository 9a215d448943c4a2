//! The lines that may be fitted to a race: a choice, a case, and bounds on a few numbers.

use super::choices::ILLEGAL;
use super::model::Situation;
use super::visits::Decision;
use crate::rules::{Comparison, Condition, Flag, Quantity, RestraintKind, Whose};
use crate::study::default_tactics::menu::flag_of;
use crate::study::plan::{all, compare, not, own, target};

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Any,
    Holding,
    Caught(RestraintKind),
    Free,
    Armed(Whose, bool),
}

impl Case {
    pub const ALL: [Case; 9] = [
        Case::Any,
        Case::Holding,
        Case::Caught(RestraintKind::Hold),
        Case::Caught(RestraintKind::Lock),
        Case::Free,
        Case::Armed(Whose::Own, true),
        Case::Armed(Whose::Own, false),
        Case::Armed(Whose::Target, true),
        Case::Armed(Whose::Target, false),
    ];

    pub fn holds(self, Situation { who, weapons, restraint }: Situation) -> bool {
        let caught = restraint.filter(|each| each.victim == who).map(|each| each.kind);
        match self {
            Case::Any => true,
            Case::Holding => restraint.is_some() && caught.is_none(),
            Case::Caught(kind) => caught == Some(kind),
            Case::Free => caught.is_none(),
            Case::Armed(whose, is) => weapons[who ^ usize::from(whose == Whose::Target)].is_some() == is,
        }
    }

    fn condition(self) -> Option<Condition> {
        Some(match self {
            Case::Any => return None,
            Case::Holding => own(Flag::Holding),
            Case::Caught(kind) => own(flag_of(kind)),
            Case::Free => not(own(Flag::Restrained)),
            Case::Armed(whose, is) => {
                let armed = if whose == Whose::Own { own(Flag::Armed) } else { target(Flag::Armed) };
                if is { armed } else { not(armed) }
            }
        })
    }
}

/// The enemy's dice, the fighter's stamina and the enemy's: what a line may set bounds on.
const FACTS: [(Whose, Quantity); 3] =
    [(Whose::Target, Quantity::DefenseDice), (Whose::Own, Quantity::Hp), (Whose::Target, Quantity::Hp)];

pub fn facts(decision: &Decision) -> [i32; 3] {
    [decision.dice as i32, decision.stamina[0], decision.stamina[1]]
}

/// At most this, or else above it.
pub type Bound = Option<(bool, i32)>;

#[derive(Clone, Copy)]
pub struct Line {
    pub choice: usize,
    pub case: Case,
    pub bounds: [Bound; 3],
}

impl Line {
    pub fn always(choice: usize) -> Self {
        Line { choice, case: Case::Any, bounds: [None; 3] }
    }

    pub fn is_taken(&self, decision: &Decision) -> bool {
        decision.gains[self.choice] != ILLEGAL && self.holds(decision.situation, facts(decision))
    }

    pub fn holds(&self, situation: Situation, facts: [i32; 3]) -> bool {
        let fits = |(bound, fact): (&Bound, i32)| bound.is_none_or(|(at_most, at)| (fact <= at) == at_most);
        self.case.holds(situation) && self.bounds.iter().zip(facts).all(fits)
    }

    /// How many things it asks.
    pub fn parts(&self) -> usize {
        self.bounds.iter().flatten().count() + usize::from(self.case != Case::Any)
    }

    pub fn condition(&self) -> Condition {
        let bounds = self.bounds.into_iter().zip(FACTS).filter_map(|(bound, (whose, quantity))| {
            let (at_most, at) = bound?;
            Some(compare(whose, quantity, if at_most { Comparison::AtMost } else { Comparison::More }, at))
        });
        all(self.case.condition().into_iter().chain(bounds).collect())
    }
}
