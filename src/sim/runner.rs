//! Spreads a run's duels over the threads.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::arena::Arena;
use super::lane::duels_of_lane;
use super::threads::{Queue, share_out};
use super::{Lane, Tally};
use crate::rules::Matchup;
use crate::stats::{Counts, LANES};

/// How long to play between two looks at the monitor.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// The first batch cannot have more turns than this, however long its duels are.
const FIRST_BATCH_TURNS: u64 = 1 << 20;

/// Follows a run, and may stop it. `()` does neither.
pub trait Monitor: Sync {
    fn played(&self, _duels: u64) {}

    /// Work that was thought to take `old` duels is now thought to take `new`.
    fn revise(&self, _old: u64, _new: u64) {}

    fn should_stop(&self) -> bool {
        false
    }
}

impl Monitor for () {}

/// Lets work be stopped without counting toward a bar that knows nothing of it.
pub struct Uncounted<'a>(pub &'a dyn Monitor);

impl Monitor for Uncounted<'_> {
    fn played(&self, _duels: u64) {
        self.0.played(0);
    }

    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }
}

/// Plays these duels on the current rayon pool. If it is stopped, the tally is of the first so many.
pub fn run(matchup: &Matchup, seed: u64, duels: Range<u64>, monitor: &dyn Monitor) -> Tally {
    let mut tally = Tally::new(matchup);
    let most_turns = u64::from(matchup.setup().max_rounds) * matchup.fighters() as u64;
    let (mut next, mut size) = (duels.start, FIRST_BATCH_TURNS / most_turns);
    while next < duels.end && !monitor.should_stop() {
        let batch = next..duels.end.min(next + size.max(1).next_multiple_of(LANES as u64));
        let began = Instant::now();
        share_out(tally.lanes.iter_mut().enumerate(), |lanes| play_lanes(matchup, seed, &batch, lanes));
        let (played, pace) = (batch.end - next, BATCH_TIME.div_duration_f64(began.elapsed()));
        monitor.played(played);
        (next, size) = (batch.end, (played as f64 * pace.min(16.0)) as u64);
    }
    tally
}

/// As [`run`], on this thread alone: for small runs, or where the caller is already spreading its work.
pub fn play(matchup: &Matchup, seed: u64, duels: Range<u64>) -> Tally {
    let mut tally = Tally::new(matchup);
    play_lanes(matchup, seed, &duels, &mut tally.lanes.iter_mut().enumerate());
    tally
}

fn play_lanes(matchup: &Matchup, seed: u64, duels: &Range<u64>, lanes: Queue<(usize, &mut Lane)>) {
    // A worker that comes late may find no lane left.
    let mut arena = None;
    for (index, lane) in lanes {
        let arena = arena.get_or_insert_with(|| Arena::new(matchup, seed));
        arena.play(duels_of_lane(index, duels.clone()), lane);
    }
}

/// How many of these duels go to each lane.
pub fn lanes_of(duels: Range<u64>) -> Counts {
    Counts::from_fn(|lane| duels_of_lane(lane, duels.clone()).size_hint().0 as u64)
}
