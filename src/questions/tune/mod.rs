//! Which values reach a target? A race among all points of a grid, then a check of the finalists on fresh duels.

mod report;
mod search;
mod target;

use std::cmp::Ordering;
use std::ops::Range;
use std::time::Duration;

pub use target::{Target, number};

use crate::rules::named;
use crate::scenario::Error;
use crate::sim::Monitor;
use crate::stats::{Confidence, End, Estimate, Figure, Order};
use crate::study::variants::frozen::Frozen;
use crate::study::variants::{Adaptation, Bench, Dial, Grid, Influence, Measured, Stance, frozen};
use crate::study::{Stopped, try_each};

/// The name of the command, its CSV file and its chart.
pub const NAME: &str = "tune";

/// Each heat has this many times the duels of the one before, and the final this many times the last heat's.
const GROWTH: u64 = 4;
/// The race's duels for each point add up to no more than this share of the scenario's.
pub const RACE_SHARE: f64 = 1.0 / (GROWTH - 1) as f64;
const FEWEST_DUELS: u64 = 1_000;
/// How many are confirmed at a time.
const FINALISTS: usize = 8;
/// A difference that no designer would change a rule for: of a share, or relative to a mean.
const SLIGHT: f64 = 0.002;
/// What has not happened yet may still happen.
const UNKNOWN: Estimate = Estimate { value: f64::INFINITY, low: f64::NEG_INFINITY, high: f64::INFINITY };

named! {
    /// `Sure`: every interval lies within its target. `Likely`: every figure does.
    Reach { Sure = "reached", Likely = "probably", Missed = "missed" }
}

pub struct Tune {
    pub bench: Bench,
    pub grid: Grid,
    pub targets: Vec<Target>,
    pub tolerance: f64,
    /// If the grid is searched, and not raced.
    budget: Option<Duration>,
    /// Where a search begins. It is a valid point.
    start: usize,
}

pub struct Tuned {
    /// Best first. The first is always confirmed.
    candidates: Vec<Candidate>,
    /// The scenario as written, by metric.
    written: Vec<Option<Estimate>>,
    /// By dial.
    influences: Vec<Influence>,
    /// Of a search.
    ending: Option<search::Ending>,
}

/// A point, as its latest duels showed it.
#[derive(Clone, Debug)]
struct Candidate {
    point: usize,
    /// By metric.
    values: Vec<Option<Estimate>>,
    /// Of a finalist: from the scenario as written, by metric.
    deltas: Vec<Option<Estimate>>,
    frozen: Frozen,
    /// From the target that it is farthest from, with bounds that allow for the number of candidates.
    miss: Estimate,
    /// The metric that is to be `min`, or minus the one that is to be `max`, with such bounds too. With neither, 0.
    cost: Estimate,
    /// That metric in a finalist's duels.
    aimed: Option<Box<Figure>>,
    duels: u64,
    is_confirmed: bool,
    /// How many steps it is from the scenario as written.
    change: f64,
    digest: u64,
    tactics: Adaptation,
}

impl Candidate {
    fn reach(&self) -> Reach {
        match self.miss {
            Estimate { high: ..=0.0, .. } => Reach::Sure,
            Estimate { value: ..=0.0, .. } => Reach::Likely,
            _ => Reach::Missed,
        }
    }

    fn may_reach(&self) -> bool {
        self.miss.low <= 0.0
    }

    /// Those that reach the target are equals, among which the least cost is best, and then the smallest change. Others go by their miss.
    fn promise(&self, other: &Candidate) -> Ordering {
        let key =
            |each: &Candidate| [each.miss.value.max(0.0), each.cost.value, each.change, each.miss.value];
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal).then(self.point.cmp(&other.point))
    }

    fn rank(&self, other: &Candidate) -> Ordering {
        let class = |each: &Candidate| (each.reach(), !each.is_confirmed);
        class(self).cmp(&class(other)).then_with(|| self.promise(other))
    }
}

impl Tuned {
    /// The best point, unless it misses the target.
    pub fn answer(&self) -> Option<usize> {
        self.candidates.first().filter(|best| best.reach() != Reach::Missed).map(|best| best.point)
    }
}

impl Tune {
    /// With no `budget`, every point of the grid is known to be valid. One target at most is `min` or `max`.
    pub fn new(
        bench: Bench,
        grid: Grid,
        targets: Vec<Target>,
        tolerance: f64,
        budget: Option<Duration>,
    ) -> Result<Tune, Error> {
        let start = Tune::nearest(&grid);
        bench.variant(&grid.changes(start))?;
        Ok(Tune { bench, grid, targets, tolerance, budget, start })
    }

    /// The target that is `min` or `max`, and which.
    fn aim(&self) -> Option<(&Target, End)> {
        self.targets.iter().find_map(|target| Some((target, target.aim?)))
    }

    pub fn play(&self, monitor: &dyn Monitor) -> Result<Tuned, Stopped> {
        self.bench.learn(|| self.grid.scope(&self.bench), monitor)?;
        if let Some(budget) = self.budget {
            return self.search(budget, monitor);
        }
        let duels = self.bench.scenario().duels;
        // The race plays only duels below this number, so its luck cannot carry over.
        let fresh = duels..2 * duels;
        monitor.revise(0, self.bench.duels_for(1));
        let base = self.bench.measure(fresh.clone(), monitor)?;
        let (mut candidates, digests) = self.race(&base, monitor)?;
        let mut finalists = first_finalists(&candidates);
        while !finalists.is_empty() {
            for finalist in self.heat(finalists, fresh.clone(), FINALISTS, &base, monitor)? {
                let point = finalist.point;
                candidates[point] = finalist;
            }
            finalists = next_finalists(&candidates);
        }
        candidates.order_by(Candidate::rank);
        prefer_smaller_change(&mut candidates);
        let written = base.figures.iter().map(|figure| figure.estimate()).collect();
        let influences = self.grid.influences(&self.bench, &digests, monitor)?;
        Ok(Tuned { candidates, written, influences, ending: None })
    }

    /// Every point, in order, played until it is clear where it stands; and each one's digest in the first heat.
    fn race(&self, base: &Measured, monitor: &dyn Monitor) -> Result<(Vec<Candidate>, Vec<u64>), Stopped> {
        let sizes = heat_sizes(self.bench.scenario().duels);
        let looks = self.grid.points().len() * sizes.len();
        let mut all = self.heat(self.grid.points().collect(), 0..sizes[0], looks, base, monitor)?;
        let digests = all.iter().map(|candidate| candidate.digest).collect();
        for &size in &sizes[1..] {
            let is_open = |each: &&Candidate| self.aim().is_some() || each.reach() != Reach::Sure;
            let open = hopeful(&all).filter(is_open).map(|each| each.point).collect();
            for candidate in self.heat(open, 0..size, looks, base, monitor)? {
                let point = candidate.point;
                all[point] = candidate;
            }
        }
        Ok((all, digests))
    }

    /// Duels that do not begin at 0 are fresh ones, and confirm those who play them.
    fn heat(
        &self,
        points: Vec<usize>,
        duels: Range<u64>,
        looks: usize,
        base: &Measured,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Candidate>, Stopped> {
        let (count, confidence) =
            (duels.end - duels.start, Confidence::corrected_for(looks * self.targets.len()));
        monitor
            .revise(0, self.bench.duels_of(&self.bench.written, count).saturating_mul(points.len() as u64));
        try_each(points, monitor, |point| {
            let (variant, tactics) = (self.grid.variant(&self.bench, point), self.bench.tactics());
            let measure = |stance| variant.measure(&self.bench.metrics, duels.clone(), stance, monitor);
            let measured = measure(Stance::Adapted(tactics))?;
            let aimed = self.aim().map(|(target, aim)| (&measured.figures[self.place_of(target)], aim));
            let cost = |(figure, aim): (&Figure, End)| match (figure.estimate_at(confidence), aim) {
                (None, _) => UNKNOWN,
                (Some(estimate), End::Least) => estimate,
                (Some(Estimate { value, low, high }), End::Greatest) => {
                    Estimate { value: -value, low: -high, high: -low }
                }
            };
            let is_confirmed = duels.start > 0;
            let frozen = match (is_confirmed, measured.is_adapted) {
                (false, _) => Frozen::default(),
                (true, false) => Frozen::unchanged(&measured, base),
                (true, true) => {
                    monitor.revise(0, self.bench.duels_of(&variant, count));
                    Frozen::new(
                        variant.scenario(),
                        [&measured, base],
                        [&measure(Stance::Frozen(tactics))?, base],
                    )
                }
            };
            let deltas = if is_confirmed { frozen::changes(&measured, base) } else { Default::default() };
            Ok(Candidate {
                cost: aimed.map_or(Estimate::exact(0.0), cost),
                aimed: aimed.filter(|_| is_confirmed).map(|(figure, _)| Box::new(figure.clone())),
                point,
                deltas: deltas.iter().map(Figure::estimate).collect(),
                frozen,
                values: measured.figures.iter().map(|figure| figure.estimate()).collect(),
                miss: self.miss(&measured, confidence),
                duels: count,
                is_confirmed,
                change: self.grid.at(point).map(|(dial, value)| steps_away(dial, value)).sum(),
                digest: measured.digest,
                tactics: measured.tactics_beside(base),
            })
        })
    }

    fn miss(&self, measured: &Measured, confidence: Confidence) -> Estimate {
        let misses = self.targets.iter().map(|target| {
            let figure = &measured.figures[self.place_of(target)];
            let miss = |estimate| {
                if target.aim.is_some() { Estimate::exact(f64::MIN) } else { target.miss_of(estimate) }
            };
            figure.estimate_at(confidence).map_or(UNKNOWN, miss)
        });
        let worst = |a: Estimate, b: Estimate| Estimate {
            value: a.value.max(b.value),
            low: a.low.max(b.low),
            high: a.high.max(b.high),
        };
        misses.reduce(worst).unwrap_or(UNKNOWN)
    }

    /// Among the bench's metrics.
    fn place_of(&self, target: &Target) -> usize {
        self.bench
            .metrics
            .iter()
            .position(|metric| *metric == target.metric)
            .expect("the bench has every target's metric")
    }
}

/// With `min` or `max`, luck alone would have some dial turned for nothing. So a finalist that is all but as good as
/// the best, and takes a smaller change, goes first.
fn prefer_smaller_change(ranked: &mut [Candidate]) {
    let best = &ranked[0];
    let is_as_good = |other: &Candidate| {
        let gap = other
            .aimed
            .as_ref()
            .zip(best.aimed.as_ref())
            .and_then(|(other, best)| other.minus(best).estimate());
        let slight = SLIGHT * best.cost.value.abs().max(1.0);
        other.reach() == best.reach() && gap.is_some_and(|gap| gap.contains(0.0) && gap.value.abs() <= slight)
    };
    let equals = ranked.iter().enumerate().filter(|(_, each)| is_as_good(each));
    if let Some((place, _)) = equals.min_by(|(_, a), (_, b)| a.change.total_cmp(&b.change)) {
        ranked[..=place].rotate_right(1);
    }
}

/// Smallest first.
fn heat_sizes(duels: u64) -> Vec<u64> {
    let smaller = |size: &u64| Some(size / GROWTH).filter(|&size| size >= FEWEST_DUELS);
    let mut sizes: Vec<u64> = std::iter::successors(Some(duels.div_ceil(GROWTH)), smaller).collect();
    sizes.reverse();
    sizes
}

/// Those that may reach the target or, failing that, may come nearest; and that may cost least.
fn hopeful(all: &[Candidate]) -> impl Iterator<Item = &Candidate> {
    let to_beat = all.iter().map(|each| each.miss.high).fold(f64::INFINITY, f64::min).max(0.0);
    let sure = all.iter().filter(|each| each.reach() == Reach::Sure);
    let cheapest = sure.map(|each| each.cost.high).fold(f64::INFINITY, f64::min);
    all.iter().filter(move |each| each.miss.low <= to_beat && each.cost.low <= cheapest)
}

/// The most promising, and the one that lies closest to the middle of the target.
fn first_finalists(all: &[Candidate]) -> Vec<usize> {
    let closest = hopeful(all).min_by(|a, b| a.miss.value.total_cmp(&b.miss.value).then(a.promise(b)));
    let mut others: Vec<&Candidate> =
        hopeful(all).filter(|each| Some(each.point) != closest.map(|it| it.point)).collect();
    others.order_by(|a, b| a.promise(b));
    closest.into_iter().chain(others).take(FINALISTS).map(|each| each.point).collect()
}

/// Those that looked better in the race than any finalist has proved to be. If all finalists missed, those that may
/// yet reach the target.
fn next_finalists(all: &[Candidate]) -> Vec<usize> {
    let proved = all.iter().filter(|each| each.is_confirmed).map(Candidate::reach).min();
    let is_open = |each: &Candidate| proved == Some(Reach::Missed) && !each.is_confirmed && each.may_reach();
    let mut better: Vec<&Candidate> =
        all.iter().filter(|each| Some(each.reach()) < proved || is_open(each)).collect();
    better.order_by(|a, b| a.rank(b));
    better.into_iter().take(FINALISTS).map(|each| each.point).collect()
}

/// In the dial's own smallest step, so that 5 HP and 1 DEX can be weighed. Another word is one step.
fn steps_away(dial: &Dial, value: &str) -> f64 {
    match (value.parse::<f64>(), dial.written_number()) {
        (Ok(value), Some(written)) if value.is_finite() => (value - written).abs() / dial.step,
        _ => f64::from(!dial.is_written(value)),
    }
}
