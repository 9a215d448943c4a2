//! Variants of a scenario on shared dice: the one way in which the workbench and the balance tests measure them.

mod across;
mod bench;
mod cost;
pub mod frozen;
mod grid;
mod likeness;
mod range;
pub mod remarks;
mod tactics;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Mutex;

use rustc_hash::FxHasher;

pub use across::Ranged;
pub use bench::{Base, Bench, Outcome};
pub use cost::Budget;
pub use grid::{Dial, Grid};
pub use likeness::Influence;
pub use range::Values;
use tactics::Ready;
pub use tactics::{Scope, Stance, Tactics};

use super::metric::{Format, Metric};
use super::pairings::{self, Pair};
use super::situations::{Meeting, Situations};
use crate::scenario::{Cast, Change, Draft, Error, Origin, Problem, Scenario};
use crate::sim::{self, Monitor, Tally};
use crate::stats::Figure;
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

/// All that is kept of a variant's duels.
#[derive(Clone, Debug, Default)]
pub struct Measured {
    /// By metric.
    pub figures: Vec<Figure>,
    /// Of its counts. Variants whose duels went alike have the same.
    pub digest: u64,
    /// Of the default tactics and openings of each fighter who has any, by its id.
    plans: BTreeMap<String, u64>,
    /// Whether any of its duels has other lists than the base's.
    pub is_adapted: bool,
    /// These two are only of a single duel.
    uses: frozen::Uses,
    passed_up: f32,
}

/// What a variant did to the default tactics.
#[derive(Clone, Debug)]
pub struct Adaptation {
    /// The ids of the fighters who have other lists than in the base.
    pub changed: Vec<String>,
    /// The win rate that a side would surely gain by yet other lists.
    pub passed_up: f32,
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

    /// Plays these duels on the current rayon pool.
    pub fn measure(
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
                    (measured.uses, measured.passed_up) = (frozen::uses(scenario, &tally), ready.passed_up);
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

impl Measured {
    /// Pairs finish in any order, so their digests are summed.
    fn add(&mut self, pair: Pair, ready: &Ready, tally: &Tally) {
        let (played, lists) = (&ready.fielded.contest.scenario, &ready.fielded.lists);
        self.is_adapted |= ready.is_adapted;
        let tried = (0..played.fighters.len())
            .flat_map(|who| tally.tries(who).map(move |tried| (who, tried)))
            .filter(|&(who, tried)| tally.attempts(who, tried).total() > 0)
            .map(|(who, tried)| {
                digest((who, tried, tally.attempts(who, tried), tally.successes(who, tried)))
            });
        let results = digest((pair, tally.wins(Some(0)), tally.wins(Some(1)), tally.rounds()));
        self.digest = tried.fold(self.digest.wrapping_add(results), u64::wrapping_add);
        for (who, fighter) in played.fighters.iter().enumerate() {
            if played.wants_tactics(who) || played.wants_openings(who) {
                let searched = || digest((pair, played.tactic_lines(who), played.opening_lines(who)));
                let plan = self.plans.entry(fighter.id.clone()).or_default();
                *plan =
                    plan.wrapping_add(lists.get(who).map_or_else(searched, |lists| digest((pair, lists))));
            }
        }
    }

    pub fn tactics_beside(&self, base: &Measured) -> Adaptation {
        let changed =
            self.plans.iter().filter(|(id, plan)| base.plans.get(*id).is_some_and(|old| old != *plan));
        Adaptation { changed: changed.map(|(id, _)| id.clone()).collect(), passed_up: self.passed_up }
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
