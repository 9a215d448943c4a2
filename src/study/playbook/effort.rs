//! What an experiment is asked to spend on its default tactics.

use serde::{Deserialize, Serialize};

use crate::rules::Named;
use crate::scenario::limits;
use crate::tactics;

/// The races of all who pick from one page share about so many duels for each list, within these bounds.
const RACE_DUELS: usize = 400_000;
const LEAST_RACE: usize = 1_500;
const MOST_RACE: usize = 24_000;

/// Between the seeds of two playbooks, each of which uses many.
pub const PLAYBOOK_STEP: u64 = 1 << 32;

/// How default tactics follow a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Adapting {
    Frozen,
    #[default]
    Adapt,
    Coached,
}

/// How many times an experiment is played, each time with a playbook of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Searches(usize);

#[derive(Clone, Copy)]
pub struct Effort {
    pub adapting: Adapting,
    pub searches: Searches,
    /// About how many contests of each pair will pick.
    pub users: usize,
    /// Of the searches and the races.
    pub seed: u64,
}

impl Named for Adapting {
    const ALL: &'static [Self] = &[Adapting::Frozen, Adapting::Adapt, Adapting::Coached];

    fn id(self) -> &'static str {
        match self {
            Adapting::Frozen => "frozen",
            Adapting::Adapt => "adapt",
            Adapting::Coached => "coached",
        }
    }
}

impl Searches {
    pub const ONE: Searches = Searches(1);

    pub fn count(self) -> usize {
        self.0
    }

    pub fn is_one(&self) -> bool {
        *self == Searches::ONE
    }
}

impl Default for Searches {
    fn default() -> Self {
        Searches::ONE
    }
}

impl TryFrom<usize> for Searches {
    type Error = String;

    fn try_from(count: usize) -> Result<Self, String> {
        match count {
            1..=limits::SEARCHES => Ok(Searches(count)),
            _ => Err(format!("write a whole number from 1 to {}, such as 5", limits::SEARCHES)),
        }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Effort::new(Adapting::default(), Searches::ONE)
    }
}

impl Effort {
    pub fn new(adapting: Adapting, searches: Searches) -> Self {
        Effort { adapting, searches, users: 1, seed: tactics::SEED }
    }

    /// The flags that ask for it.
    pub fn flags(self) -> Vec<String> {
        let mut flags = Vec::new();
        if self.adapting != Adapting::default() {
            flags.extend(["--tactics".into(), self.adapting.id().into()]);
        }
        if !self.searches.is_one() {
            flags.extend(["--searches".into(), self.searches.count().to_string()]);
        }
        flags
    }

    /// For each playbook. The first is the one that a single search makes.
    pub fn each_search(self) -> impl Iterator<Item = Effort> {
        (0..self.searches.count() as u64).map(move |nth| Effort {
            searches: Searches::ONE,
            seed: self.seed + nth * PLAYBOOK_STEP,
            ..self
        })
    }

    pub(super) fn scaled(self, duels: usize) -> usize {
        if self.adapting == Adapting::Coached { 4 * duels } else { duels }
    }

    pub(super) fn race(self) -> usize {
        self.scaled((RACE_DUELS / self.users.max(1)).clamp(LEAST_RACE, MOST_RACE))
    }
}
