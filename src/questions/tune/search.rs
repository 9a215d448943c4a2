//! Tuning a grid that is too large to race: a local search on shared dice, within a time limit.
//!
//! It turns one dial at a time while that helps. Where nothing does, it turns two at random and goes on from there.
//! The order of points depends on the seed alone; the clock only says when to stop.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Candidate, FEWEST_DUELS, Tune, Tuned, prefer_smaller_change, steps_away};
use crate::sim::Monitor;
use crate::stats::Order;
use crate::study::Stopped;
use crate::study::variants::{Dial, Grid, Influence, Measured};

/// A point plays this share of the scenario's duels.
const SEARCH_SHARE: u64 = 16;
const FINALISTS: usize = 4;
/// The most of the time that is kept for the finalists.
const FINAL_SHARE: f64 = 0.35;
/// It gives up after this many fresh starts in a row have found nothing better.
const PATIENCE: usize = 20;
/// Each value of a dial is tried if it has no more than this. Otherwise the steps double.
const FEW_VALUES: usize = 6;

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Settled,
    OutOfTime,
}

/// Stops the work at a time, too.
struct Deadline<'a> {
    monitor: &'a dyn Monitor,
    began: Instant,
    allowed: Duration,
}

impl Monitor for Deadline<'_> {
    fn played(&self, duels: u64) {
        self.monitor.played(duels);
    }

    fn revise(&self, old: u64, new: u64) {
        self.monitor.revise(old, new);
    }

    fn should_stop(&self) -> bool {
        self.monitor.should_stop() || self.began.elapsed() > self.allowed
    }
}

struct Search<'a> {
    tune: &'a Tune,
    base: &'a Measured,
    duels: u64,
    /// By point. `None` where the values make no valid scenario together.
    seen: BTreeMap<usize, Option<Candidate>>,
}

impl Tune {
    pub(super) fn search(&self, budget: Duration, monitor: &dyn Monitor) -> Result<Tuned, Stopped> {
        let (Tune { bench, grid, .. }, began) = (self, Instant::now());
        let all = bench.scenario().duels;
        // Situations have dice of their own, so a few duels in each add up.
        let situations = bench.written.situations().map_or(1, |range| range.valid.len() as u64);
        let duels = (all / SEARCH_SHARE).max(FEWEST_DUELS.div_ceil(situations)).min(all);
        let written = |numbers: std::ops::Range<u64>| {
            monitor.revise(0, bench.duels_of(&bench.written, numbers.end - numbers.start));
            bench.measure(numbers, monitor)
        };
        let mut search = Search { tune: self, base: &written(0..duels)?, duels, seen: BTreeMap::new() };
        let timed = Instant::now();
        search.visit([self.start], monitor)?;
        let pace = timed.elapsed();

        let final_time = |count: u64| pace.mul_f64((FINALISTS + 1) as f64 * count as f64 / duels as f64);
        let mut halves =
            std::iter::successors(Some(all), |count| Some(count / 2).filter(|&half| half >= duels));
        let count = halves.find(|&count| final_time(count) <= budget.mul_f64(FINAL_SHARE)).unwrap_or(duels);
        let deadline = Deadline { monitor, began, allowed: budget.saturating_sub(final_time(count)) };
        let ending = search.roam(&deadline).map_or(Ending::OutOfTime, |()| Ending::Settled);

        let mut candidates: Vec<Candidate> = search.seen.into_values().flatten().collect();
        candidates.order_by(Candidate::promise);
        let finalists: Vec<usize> = candidates.iter().take(FINALISTS).map(|each| each.point).collect();
        let base = written(all..all + count)?;
        let confirmed = self.heat(finalists, all..all + count, FINALISTS, &base, monitor)?;
        candidates.splice(..confirmed.len(), confirmed);
        // What only looked good in the search cannot be the answer.
        candidates.order_by(|a, b| b.is_confirmed.cmp(&a.is_confirmed).then_with(|| a.rank(b)));
        prefer_smaller_change(&mut candidates);
        let written = base.figures.iter().map(|figure| figure.estimate()).collect();
        Ok(Tuned {
            candidates,
            written,
            influences: vec![Influence::Felt; grid.dials.len()],
            ending: Some(ending),
        })
    }

    /// The point that is nearest to the scenario as written.
    pub(super) fn nearest(grid: &Grid) -> usize {
        let nearest = |(index, dial): (usize, &Dial)| {
            let away = |&step: &usize| steps_away(dial, &dial.values[step]);
            let step = (0..dial.values.len()).min_by(|a, b| away(a).total_cmp(&away(b)));
            step.unwrap_or(0) * grid.stride(index)
        };
        grid.dials.iter().enumerate().map(nearest).sum()
    }
}

impl Search<'_> {
    fn roam(&mut self, monitor: &dyn Monitor) -> Result<(), Stopped> {
        let (grid, mut in_vain) = (&self.tune.grid, 0);
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(self.tune.bench.scenario().seed);
        let mut below = |end: usize| (dice.next_u64() % end as u64) as usize;
        let mut best = self.descend(self.tune.start, monitor)?;
        while in_vain < PATIENCE && self.seen.len() < grid.points().len() {
            let mut start = best;
            for _ in 0..2 {
                let dial = below(grid.dials.len());
                start = self.turned(start, dial, below(grid.dials[dial].values.len()));
            }
            let found = self.descend(start, monitor)?;
            let better = self.visit([best, found], monitor)?.unwrap_or(best);
            (in_vain, best) = (if better == best { in_vain + 1 } else { 0 }, better);
        }
        Ok(())
    }

    /// Where it comes to rest.
    fn descend(&mut self, mut point: usize, monitor: &dyn Monitor) -> Result<usize, Stopped> {
        let (grid, mut in_vain) = (&self.tune.grid, 0);
        for dial in (0..grid.dials.len()).cycle() {
            let (values, own) = (grid.dials[dial].values.len(), grid.step(point, dial));
            let is_tried = |&step: &usize| {
                let is_landmark =
                    [0, own, values - 1].contains(&step) || step.abs_diff(own).is_power_of_two();
                is_landmark || values <= FEW_VALUES || grid.dials[dial].values[step].parse::<f64>().is_err()
            };
            let line: Vec<usize> =
                (0..values).filter(is_tried).map(|step| self.turned(point, dial, step)).collect();
            let best = self.visit(line, monitor)?.unwrap_or(point);
            (in_vain, point) = (if best == point { in_vain + 1 } else { 0 }, best);
            if in_vain == grid.dials.len() {
                break;
            }
        }
        Ok(point)
    }

    fn turned(&self, point: usize, dial: usize, step: usize) -> usize {
        let grid = &self.tune.grid;
        point - grid.step(point, dial) * grid.stride(dial) + step * grid.stride(dial)
    }

    /// Plays those that are new, and gives the best of them all.
    fn visit(
        &mut self,
        points: impl IntoIterator<Item = usize> + Clone,
        monitor: &dyn Monitor,
    ) -> Result<Option<usize>, Stopped> {
        let tune = self.tune;
        for point in points.clone() {
            if !self.seen.contains_key(&point) {
                let is_valid = tune.bench.variant(&tune.grid.changes(point)).is_ok();
                let played = tune.heat(
                    Vec::from_iter(is_valid.then_some(point)),
                    0..self.duels,
                    1,
                    self.base,
                    monitor,
                )?;
                self.seen.insert(point, played.into_iter().next());
            }
        }
        let valid = points.into_iter().filter_map(|point| self.seen[&point].as_ref());
        Ok(valid.min_by(|a, b| a.promise(b)).map(|best| best.point))
    }
}
