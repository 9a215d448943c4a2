//! Timing on a machine whose speed comes and goes.

use std::hint::black_box;
use std::time::Instant;

const PASSES: usize = 15;

/// Runs something beside its yardstick, and gives two figures of it.
pub type Trial = Box<dyn Fn() -> [f64; 2]>;

/// A figure's median, and the middle half of its values.
#[derive(Clone, Copy)]
pub struct Figure {
    pub median: f64,
    quartiles: [f64; 2],
}

impl Figure {
    fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let quarter = |quarters: usize| values[values.len() * quarters / 4];
        Figure { median: quarter(2), quartiles: [quarter(1), quarter(3)] }
    }

    /// `convert` must keep the order of values, or reverse it.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        let [one, other] = self.quartiles.map(&convert);
        Figure { median: convert(self.median), quartiles: [one.min(other), one.max(other)] }
    }
}

impl std::fmt::Display for Figure {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let ([low, high], places) = (self.quartiles, out.precision().unwrap_or(2));
        write!(out, "{:.places$} ({low:.places$} to {high:.places$})", self.median)
    }
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

/// Each pass runs every trial once. A busy spell lasts for seconds, and would cover all of a trial's runs in a row.
pub fn interleaved(trials: &[Trial]) -> Vec<[Figure; 2]> {
    let passes: Vec<Vec<[f64; 2]>> =
        (0..PASSES).map(|_| trials.iter().map(|trial| trial()).collect()).collect();
    let figure =
        |trial: usize, which: usize| Figure::of(passes.iter().map(|pass| pass[trial][which]).collect());
    (0..trials.len()).map(|trial| [figure(trial, 0), figure(trial, 1)]).collect()
}
