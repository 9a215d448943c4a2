//! The pairs of a cast, and playing them.

mod scores;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Mutex;

pub use scores::{Scores, Stored, score};

use super::Contest;
use crate::rules::Sheet;
use crate::scenario::{Cast, Error, Problem, Scenario, limits};
use crate::sim::{Monitor, Results, at_once};

/// Two places in the cast's sides, the earlier first.
pub type Pair = [usize; 2];

/// Every pair of this many sides, once.
pub fn pairs(sides: usize) -> impl Iterator<Item = Pair> + Clone {
    (0..sides).flat_map(|second| (0..second).map(move |first| [first, second]))
}

pub fn pair_of(one: usize, other: usize) -> Pair {
    [one.min(other), one.max(other)]
}

pub fn pair_count(sides: usize) -> usize {
    sides * sides.saturating_sub(1) / 2
}

/// What a fighter brings to any duel, whichever its side. Twins bring the same.
#[derive(PartialEq)]
pub struct Brought {
    sheet: Sheet,
    wants_tactics: bool,
    wants_openings: bool,
}

impl Brought {
    pub fn by(scenario: &Scenario, who: usize) -> Self {
        Brought {
            sheet: Sheet { side: 0, ..scenario.setup.sheets[who].clone() },
            wants_tactics: scenario.wants_tactics(who),
            wants_openings: scenario.wants_openings(who),
        }
    }
}

/// Whether a tournament can play this cast.
pub fn check(cast: &Cast) -> Result<(), Error> {
    if let Some(extra) = cast.everyone.sides.get(limits::TOURNAMENT) {
        let message = format!(
            "this cast has {} sides, and the limit in a tournament is {}",
            cast.everyone.sides.len(),
            limits::TOURNAMENT
        );
        let origin = cast.everyone.fighters[extra.fighters[0]].origin();
        return Err(Problem::new(origin, message)
            .help("Split the cast, and let the best of each part meet.")
            .into());
    }
    cast.check_every_duel()
}

/// With its default tactics still to be chosen. The cast must have passed [`check`].
pub fn duel(cast: &Cast, [first, second]: Pair) -> Scenario {
    cast.duel(first, second).expect("the cast was checked")
}

/// A pair's results are dropped as soon as they are scored and noted. Threads take whole pairs while there are any, and then help
/// with those that are left.
pub fn play_pairs(
    cast: &Cast,
    pairs: Vec<(Pair, Range<u64>)>,
    blank: Scores,
    monitor: &dyn Monitor,
    prepare: impl Fn(Pair) -> Contest + Sync,
    note: impl Fn(Pair, &Contest, &Results) + Sync,
) -> Scores {
    let scores = Mutex::new(blank);
    at_once(pairs, |(pair, duels)| {
        if !monitor.should_stop() {
            let contest = prepare(pair);
            let results = Results::play(&contest.matchup, cast.everyone.seed, duels, monitor);
            note(pair, &contest, &results);
            scores.lock().expect("adding does not panic").add_results(pair, &results);
        }
    });
    scores.into_inner().expect("adding does not panic")
}
