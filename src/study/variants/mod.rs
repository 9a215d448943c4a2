//! Variants of a scenario on shared dice: the one way in which the workbench and the balance tests measure them.

mod across;
mod bench;
mod cost;
pub mod frozen;
mod grid;
mod likeness;
mod measured;
mod range;
pub mod remarks;
mod tactics;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Mutex;

pub use across::Ranged;
pub use bench::{Base, Bench, Outcome};
pub use cost::Budget;
pub use grid::{Dial, Grid};
pub use likeness::Influence;
pub use measured::{Adaptation, Measured};
pub use range::Values;
pub use tactics::{Scope, Stance, Tactics};

use super::metric::{Format, Metric};
use super::pairings;
use super::situations::{Meeting, Situations};
use crate::scenario::{Cast, Change, Draft, Error, Origin, Problem, Scenario};
use crate::sim::{self, Monitor};
use crate::study::{Stopped, try_each};

/// A checked scenario whose default tactics are still to be chosen.
#[derive(Clone, Debug)]
pub enum Variant {
    Duel(Scenario),
    Tournament(Cast),
    /// Either of those, in every situation of a range.
    Range(Ranged),
}

/// One of the duels that a variant comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bout {
    /// Where there is no range, 0.
    pub situation: usize,
    pub meeting: Meeting,
}

impl Variant {
    pub fn new(draft: &Draft, format: Format) -> Result<Variant, Error> {
        let cast = draft.cast()?;
        match format {
            Format::Duel => cast.scenario().map(Variant::Duel),
            Format::Tournament => pairings::check(&cast).map(|()| Variant::Tournament(cast)),
        }
    }

    pub fn with(&self, changes: &[Change]) -> Result<Variant, Error> {
        match self {
            Variant::Range(ranged) => ranged.with(changes).map(Variant::Range),
            _ => Variant::new(&self.scenario().draft.without_tests().with(changes)?, self.format()),
        }
    }

    pub fn format(&self) -> Format {
        match self {
            Variant::Duel(_) => Format::Duel,
            Variant::Tournament(_) => Format::Tournament,
            Variant::Range(ranged) => ranged.situations.format,
        }
    }

    pub fn situations(&self) -> Option<&Situations> {
        if let Variant::Range(ranged) = self { Some(&ranged.situations) } else { None }
    }

    /// A metric that it can be measured by. `at` is where the name was written.
    pub fn metric(&self, name: &str, at: &Origin) -> Result<Metric, Problem> {
        let metric = Metric::parse_over_range(name, at, self.scenario(), self.format())?;
        if self.situations().is_none() && *metric.plain() != metric {
            let problem = Problem::new(
                at,
                format!("`{}` is an extreme over a range of play, and there is none", metric.id),
            );
            return Err(problem.help("Add --survey or --across."));
        }
        Ok(metric)
    }

    /// Of a tournament, the whole cast.
    pub fn scenario(&self) -> &Scenario {
        match self {
            Variant::Duel(scenario) => scenario,
            Variant::Tournament(cast) => &cast.everyone,
            Variant::Range(ranged) => &ranged.scenario,
        }
    }

    /// The numbers of its own duels.
    pub fn duels(&self) -> Range<u64> {
        0..self.scenario().duels
    }

    /// How many duels it plays for each number.
    pub fn pairings(&self) -> u64 {
        match self {
            Variant::Range(ranged) => ranged.bouts.len() as u64,
            _ => pairings::pair_count(self.scenario().sides.len()) as u64,
        }
    }

    /// Plays these duels on the current rayon pool, with the lists of each search.
    pub fn measure(
        &self,
        metrics: &[Metric],
        duels: Range<u64>,
        stance: Stance,
        monitor: &dyn Monitor,
    ) -> Result<Measured, Stopped> {
        let each =
            stance.each_search().map(|stance| self.measure_once(metrics, duels.clone(), stance, monitor));
        Ok(Measured::over_searches(&each.collect::<Result<Vec<_>, _>>()?))
    }

    fn measure_once(
        &self,
        metrics: &[Metric],
        duels: Range<u64>,
        stance: Stance,
        monitor: &dyn Monitor,
    ) -> Result<Measured, Stopped> {
        if let Variant::Range(ranged) = self {
            return ranged.measure(metrics, duels, stance, monitor);
        }
        let scenario = self.scenario();
        let so_far = Mutex::new((Measured::default(), Metric::blank_scores(metrics, scenario)));
        try_each(self.bouts(), monitor, |bout| {
            let (ready, pair) = (stance.field(bout, self.duel(bout), monitor), bout.meeting.pair);
            let tally = sim::run(&ready.fielded.contest.matchup, scenario.seed, duels.clone(), monitor);
            let (measured, scores) = &mut *so_far.lock().expect("adding does not panic");
            measured.add(pair, &ready, &tally);
            match self {
                Variant::Duel(_) => {
                    (measured.uses, measured.passed_up) = (measured::uses(scenario, &tally), ready.passed_up);
                    measured.figures.extend(metrics.iter().map(|metric| metric.of_duels(scenario, &tally)))
                }
                _ => scores.add(pair, &tally),
            }
            Ok(())
        })?;
        let (mut measured, scores) = so_far.into_inner().expect("adding does not panic");
        if let Variant::Tournament(_) = self {
            measured.figures.extend(metrics.iter().map(|metric| metric.of_scores(scenario, &scores)));
        }
        Ok(measured)
    }

    fn bouts(&self) -> Vec<Bout> {
        let plain = |pair| Bout { situation: 0, meeting: Meeting { pair, is_turned: false } };
        match self {
            Variant::Range(ranged) => ranged.bouts.to_vec(),
            _ => pairings::pairs(self.scenario().sides.len()).map(plain).collect(),
        }
    }

    /// With its default tactics still to be chosen.
    fn duel(&self, bout: Bout) -> Scenario {
        let [first, second] = bout.meeting.pair;
        match self {
            Variant::Duel(scenario) => scenario.clone(),
            Variant::Tournament(cast) => cast.duel(first, second).expect("the cast was checked"),
            Variant::Range(ranged) => ranged.duel(bout),
        }
    }

    /// All of one situation. That is quicker than making each by itself.
    fn duels_in(&self, situation: usize) -> Vec<(Bout, Scenario)> {
        match self {
            Variant::Range(ranged) => ranged.duels(situation).collect(),
            _ => self.bouts().into_iter().map(|bout| (bout, self.duel(bout))).collect(),
        }
    }

    /// Whether both come to the very same duels, which is known without playing any.
    fn is_same_as(&self, other: &Variant) -> bool {
        let is_same = |bout| Variant::Duel(self.duel(bout)).is_same_as(&Variant::Duel(other.duel(bout)));
        if let Variant::Range(_) = self {
            return self.pairings() == other.pairings() && self.bouts().into_iter().all(is_same);
        }
        let (own, other) = (self.scenario(), other.scenario());
        let who = |scenario: &Scenario| -> Vec<_> {
            let side = |who: usize| scenario.sides[scenario.setup.sheets[who].side].id.clone();
            let fighters = scenario.fighters.iter().enumerate();
            fighters.map(|(who, each)| (each.id.clone(), side(who), each.tactics, each.openings)).collect()
        };
        (own.seed, own.duels, &own.setup, &own.moves) == (other.seed, other.duels, &other.setup, &other.moves)
            && who(own) == who(other)
    }
}
