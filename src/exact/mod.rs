//! Works out a one-on-one duel with no dice, by carrying probability through the states that it can reach.
//!
//! A pass ignores whatever carries less than its cut-off. Passes grow finer until the bounds are tight enough or the
//! memory is spent. Whatever a pass did not carry to an end, rounding included, is the width of its bounds.

mod blocks;
mod forks;
mod graph;
mod mass;
mod pass;
mod rounds;
mod solution;
mod states;
#[cfg(test)]
mod tests;

pub use forks::Forks;
use graph::Graph;
pub use mass::Mass;
pub use solution::{Restraints, Solution};

use crate::rules::Matchup;
use crate::sim::Monitor;

/// The bytes that the rest of the program needs.
const RESERVE: u64 = 24_000_000;
/// The part of the memory that may be counted on, since the allocator wastes some.
const USABLE: f64 = 0.85;

const FIRST_CUT_OFF: f64 = 1e-5;
/// About the least mass that there is.
const LAST_CUT_OFF: f64 = 2e-19;
/// How many times as much memory each pass aims to use as the one before.
const GROWTH: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How far apart the bounds on a chance to win may be.
    pub tolerance: f64,
    pub bytes: u64,
}

impl Limits {
    pub const LEAST_BYTES: u64 = 50_000_000;
}

/// Why the bounds are no tighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Tolerance,
    Memory,
    /// Too many ways lead to the same few states.
    Branches,
    Rounding,
    Interrupted,
}

/// `matchup` must have two fighters. `monitor` is told of states as they are explored, and `passed` of each pass.
pub fn solve(
    matchup: &Matchup,
    limits: Limits,
    monitor: &dyn Monitor,
    mut passed: impl FnMut(&Solution),
) -> (Solution, Stop) {
    let budget = limits.bytes.saturating_sub(RESERVE) as f64 * USABLE;
    let mut graph = Graph::new(matchup, budget as usize, monitor);
    let (mut cut_off, mut best, mut before) = (FIRST_CUT_OFF, None::<Solution>, None);
    loop {
        let latest = pass::carry(&mut graph, Mass::at_most(cut_off));
        let solution = best.take().filter(|best| best.width() < latest.width()).unwrap_or(latest);
        passed(&solution);
        let (used, excess) = (graph.bytes() as f64, solution.width() / limits.tolerance);
        let stops = [
            (monitor.should_stop(), Stop::Interrupted),
            (excess <= 1.0, Stop::Tolerance),
            (used > 0.8 * budget, Stop::Memory),
            (graph.is_swamped(), Stop::Branches),
            (cut_off <= LAST_CUT_OFF, Stop::Rounding),
        ];
        if let Some((_, stop)) = stops.into_iter().find(|&(is_so, _)| is_so) {
            return (solution, stop);
        }
        let finer = refinement(before, used, budget).min(4.0 * excess * excess).max(1.5);
        (cut_off, best, before) = ((cut_off / finer).max(LAST_CUT_OFF), Some(solution), Some((finer, used)));
    }
}

/// How many times finer to make the cut-off, so that memory grows by [`GROWTH`] or just fills its budget.
/// `before` is the last refinement and the bytes that were used until then.
fn refinement(before: Option<(f64, f64)>, used: f64, budget: f64) -> f64 {
    let Some((finer, used_before)) = before else { return GROWTH };
    let room = 0.97 * budget / used;
    // Sharing out the last two passes spares one that would add little.
    let growth = if room > GROWTH { GROWTH.min(room.sqrt()) } else { room };
    // libm gives every machine the same last digit, and so the same bounds.
    let exponent = libm::log(growth) / libm::log((used / used_before).max(1.01));
    libm::pow(finer, exponent).min(finer * finer).min(1e4)
}
