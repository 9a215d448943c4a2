//! What if? Every point of a grid against the scenario as written.

mod chart;
mod report;
mod shard;

use std::ops::Range;

use crate::report::Report;
use crate::sim::Monitor;
use crate::stats::Estimate;
use crate::study::variants::{Bench, Grid, Influence, Outcome};
use crate::study::{Stopped, try_each};

/// The name of the command, its CSV file and its chart.
pub const NAME: &str = "sweep";

pub struct Sweep {
    pub bench: Bench,
    pub grid: Grid,
}

/// What came of some points, in order.
pub struct Swept {
    /// The scenario as written, by metric.
    written: Vec<Option<Estimate>>,
    outcomes: Vec<Outcome>,
}

/// A sweep with all of its points played.
struct Findings<'a> {
    bench: &'a Bench,
    grid: &'a Grid,
    written: &'a [Option<Estimate>],
    outcomes: &'a [Outcome],
    /// By dial.
    influences: Vec<Influence>,
}

impl Sweep {
    pub fn play(&self, points: Range<usize>, monitor: &dyn Monitor) -> Result<Swept, Stopped> {
        monitor.revise(0, self.bench.duels_for(points.len() + 1));
        let base = self.bench.play(|| self.grid.scope(&self.bench), monitor)?;
        let outcomes = try_each(points.collect(), monitor, |point| {
            base.outcome(&self.grid.variant(&self.bench, point), monitor)
        })?;
        Ok(Swept { written: base.values(), outcomes })
    }

    /// `swept` has every point.
    pub fn report(&self, swept: &Swept, monitor: &dyn Monitor) -> Result<Report, Stopped> {
        let (Sweep { bench, grid }, Swept { written, outcomes }) = (self, swept);
        bench.learn(|| grid.scope(bench), monitor)?;
        let digests: Vec<u64> = outcomes.iter().map(|outcome| outcome.digest).collect();
        let influences = grid.influences(bench, &digests, monitor)?;
        Ok(Findings { bench, grid, written, outcomes, influences }.report())
    }
}

impl Findings<'_> {
    /// The dials that have more than one value, or else the first.
    fn turning(&self) -> Vec<usize> {
        let dials: Vec<usize> =
            (0..self.grid.dials.len()).filter(|&dial| self.grid.dials[dial].values.len() > 1).collect();
        if dials.is_empty() { vec![0] } else { dials }
    }

    /// A metric at each value of a dial, from a point at which that dial has its first.
    fn along(&self, dial: usize, from: usize, metric: usize) -> impl Iterator<Item = Option<Estimate>> {
        let steps = 0..self.grid.dials[dial].values.len();
        steps.map(move |step| self.outcomes[from + step * self.grid.stride(dial)].values[metric])
    }
}
