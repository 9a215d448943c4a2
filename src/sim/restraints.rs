//! How long the restraints of one kind on one victim lasted.

use crate::rules::{Named, RestraintEnd};
use crate::stats::{self, Counts, Figure};

#[derive(Clone, Debug)]
pub struct Restraints {
    /// By duration, from 0 turns to the longest. Empty if there were none.
    pub lasted: Vec<Lasted>,
}

/// Those that lasted some number of turns.
#[derive(Clone, Debug)]
pub struct Lasted {
    /// By [`RestraintEnd`].
    pub ended: [Counts; RestraintEnd::ALL.len()],
    /// Those that lasted this long or longer.
    pub at_risk: Counts,
}

impl Lasted {
    pub fn exactly(&self) -> Counts {
        self.ended.into_iter().sum()
    }
}

impl Restraints {
    pub(super) fn new(durations: impl Fn(RestraintEnd) -> Vec<(i32, Counts)>) -> Self {
        let mut lasted = Vec::new();
        for &end in RestraintEnd::ALL {
            for (turns, counts) in durations(end) {
                let none = Lasted { ended: [Counts::ZERO; _], at_risk: Counts::ZERO };
                lasted.resize(lasted.len().max(turns as usize + 1), none);
                lasted[turns as usize].ended[end as usize] = counts;
            }
        }
        let mut longer = Counts::ZERO;
        for row in lasted.iter_mut().rev() {
            longer = longer + row.exactly();
            row.at_risk = longer;
        }
        Restraints { lasted }
    }

    pub fn all(&self) -> Counts {
        self.lasted.first().map_or(Counts::ZERO, |row| row.at_risk)
    }

    /// Some of them, as a share of all.
    pub fn share_of(&self, some: &Counts) -> Figure {
        Figure::share(some, &self.all())
    }

    pub fn share_that_ended(&self, end: RestraintEnd) -> Figure {
        self.share_of(&self.lasted.iter().map(|row| row.ended[end as usize]).sum())
    }

    /// The share that lasted longer than this.
    pub fn still_held(&self, turns: usize) -> Figure {
        self.share_of(&self.lasted.get(turns + 1).map_or(Counts::ZERO, |row| row.at_risk))
    }

    pub fn mean_turns(&self) -> Figure {
        Figure::mean(&self.lasted.iter().skip(1).map(|row| row.at_risk).sum(), &self.all())
    }

    /// For each duration, the chance of not yet having escaped, if nothing else could end a restraint.
    pub fn survival(&self) -> Vec<Figure> {
        let step = |row: &Lasted| (row.ended[RestraintEnd::Escaped as usize], row.at_risk);
        stats::survival(&self.lasted.iter().map(step).collect::<Vec<_>>())
    }
}
