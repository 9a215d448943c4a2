//! Variants of a scenario on shared dice: the one way in which the workbench and the balance tests measure them.

mod bench;
mod cost;
mod grid;
mod likeness;
mod range;
pub mod remarks;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Mutex;

use rustc_hash::FxHasher;

pub use bench::{Base, Bench, Outcome};
pub use cost::Budget;
pub use grid::{Dial, Grid};
pub use likeness::Influence;
pub use range::Values;

use super::Contest;
use super::metric::{Format, Metric};
use super::pairings::{self, Pair};
use crate::scenario::{Cast, Change, Draft, Error, Scenario};
use crate::sim::{self, Monitor, Tally};
use crate::stats::Figure;

/// The monitor asked to stop before the work was done.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// A checked scenario whose default tactics are still to be chosen.
#[derive(Clone, Debug)]
pub enum Variant {
    Duel(Scenario),
    Tournament(Cast),
}

/// All that is kept of a variant's duels.
#[derive(Clone, Debug)]
pub struct Measured {
    /// By metric.
    pub figures: Vec<Figure>,
    /// Of its counts. Variants whose duels went alike have the same.
    pub digest: u64,
    /// Of the default tactics and openings of each fighter who has any, by its id.
    plans: BTreeMap<String, u64>,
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
        Variant::new(&self.scenario().draft.without_tests().with(changes)?, self.format())
    }

    pub fn format(&self) -> Format {
        if let Variant::Duel(_) = self { Format::Duel } else { Format::Tournament }
    }

    /// Of a tournament, the whole cast.
    pub fn scenario(&self) -> &Scenario {
        match self {
            Variant::Duel(scenario) => scenario,
            Variant::Tournament(cast) => &cast.everyone,
        }
    }

    /// The numbers of its own duels.
    pub fn duels(&self) -> Range<u64> {
        0..self.scenario().duels
    }

    /// How many duels it plays for each number.
    pub fn pairings(&self) -> u64 {
        pairings::pair_count(self.scenario().sides.len()) as u64
    }

    /// Plays these duels on the current rayon pool.
    pub fn measure(
        &self,
        metrics: &[Metric],
        duels: Range<u64>,
        monitor: &dyn Monitor,
    ) -> Result<Measured, Stopped> {
        let scenario = self.scenario();
        let measured = Measured { figures: Vec::new(), digest: 0, plans: BTreeMap::new() };
        let so_far = Mutex::new((measured, Metric::blank_scores(metrics, scenario)));
        try_each(self.pairs().collect(), monitor, |pair| {
            let contest = self.contest(pair);
            let tally = sim::run(&contest.matchup, scenario.seed, duels.clone(), monitor);
            let (measured, scores) = &mut *so_far.lock().expect("adding does not panic");
            measured.add(pair, &contest.scenario, &tally);
            match self {
                Variant::Duel(_) => {
                    measured.figures.extend(metrics.iter().map(|metric| metric.of_duels(scenario, &tally)))
                }
                Variant::Tournament(_) => scores.add(pair, &tally),
            }
            Ok(())
        })?;
        let (mut measured, scores) = so_far.into_inner().expect("adding does not panic");
        if let Variant::Tournament(_) = self {
            measured.figures.extend(metrics.iter().map(|metric| metric.of_scores(scenario, &scores)));
        }
        Ok(measured)
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> + use<> {
        pairings::pairs(self.scenario().sides.len())
    }

    fn contest(&self, pair: Pair) -> Contest {
        match self {
            Variant::Duel(scenario) => Contest::new(scenario.clone()),
            Variant::Tournament(cast) => pairings::contest(cast, pair),
        }
    }

    /// Whether both come to the very same duels, which is known without playing any.
    fn is_same_as(&self, other: &Variant) -> bool {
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
    fn add(&mut self, pair: Pair, played: &Scenario, tally: &Tally) {
        let tried = (0..played.fighters.len())
            .flat_map(|who| tally.tries(who).map(move |tried| (who, tried)))
            .filter(|&(who, tried)| tally.attempts(who, tried).total() > 0)
            .map(|(who, tried)| {
                digest((who, tried, tally.attempts(who, tried), tally.successes(who, tried)))
            });
        let results = digest((pair, tally.wins(Some(0)), tally.wins(Some(1)), tally.rounds()));
        self.digest = tried.fold(self.digest.wrapping_add(results), u64::wrapping_add);
        for (who, fighter) in played.fighters.iter().enumerate() {
            let tactics = played.wants_tactics(who).then(|| played.tactic_lines(who));
            let openings = played.wants_openings(who).then(|| played.opening_lines(who));
            if tactics.is_some() || openings.is_some() {
                let plan = self.plans.entry(fighter.id.clone()).or_default();
                *plan = plan.wrapping_add(digest((pair, tactics, openings)));
            }
        }
    }

    /// The ids of the fighters whose default tactics are not those that they have in `base`.
    pub fn new_tactics(&self, base: &Measured) -> Vec<String> {
        let changed =
            self.plans.iter().filter(|(id, plan)| base.plans.get(*id).is_some_and(|old| old != *plan));
        changed.map(|(id, _)| id.clone()).collect()
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Does the work for each item, keeping every thread busy, unless the monitor stops it.
pub fn try_each<T: Send, U: Send>(
    items: Vec<T>,
    monitor: &dyn Monitor,
    work: impl Fn(T) -> Result<U, Stopped> + Sync,
) -> Result<Vec<U>, Stopped> {
    let done = sim::in_turn(items, |item| if monitor.should_stop() { Err(Stopped) } else { work(item) });
    if monitor.should_stop() { Err(Stopped) } else { done.into_iter().collect() }
}
