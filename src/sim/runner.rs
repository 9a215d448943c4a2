//! Spreads a run's duels over the threads.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::lane::{Counter, Numbers, duels_of_lane};
use super::sampler::Sampler;
use super::{Lane, Tally};
use crate::rules::{Duel, MAX_FIGHTERS, Matchup};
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
        (tally.lanes.par_iter_mut().with_max_len(1).enumerate())
            .for_each(|(index, lane)| play_lane(matchup, seed, duels_of_lane(index, batch.clone()), lane));
        let (played, pace) = (batch.end - next, BATCH_TIME.div_duration_f64(began.elapsed()));
        monitor.played(played);
        (next, size) = (batch.end, (played as f64 * pace.min(16.0)) as u64);
    }
    tally
}

/// As [`run`], on this thread alone: for small runs, or where the caller is already spreading its work.
pub fn play(matchup: &Matchup, seed: u64, duels: Range<u64>) -> Tally {
    let mut tally = Tally::new(matchup);
    for (index, lane) in tally.lanes.iter_mut().enumerate() {
        play_lane(matchup, seed, duels_of_lane(index, duels.clone()), lane);
    }
    tally
}

/// Maps in parallel, with no more items under way than there are threads. A plain parallel iterator starts new
/// items whenever one waits for its own parallel work, and then memory grows with their number.
pub fn in_turn<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    let workers = (0..rayon::current_num_threads().min(items.len())).into_par_iter().with_max_len(1);
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let worker = |_| std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut done: Vec<(usize, U)> = workers.flat_map_iter(worker).collect();
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, outcome)| outcome).collect()
}

/// How many of these duels go to each lane.
pub fn lanes_of(duels: Range<u64>) -> Counts {
    Counts::from_fn(|lane| duels_of_lane(lane, duels.clone()).size_hint().0 as u64)
}

pub(super) fn play_lane(matchup: &Matchup, seed: u64, numbers: Numbers, lane: &mut Lane) {
    // One on one does not pay for the room that a group needs.
    if matchup.fighters() == 2 {
        play_with_room::<2>(matchup, seed, numbers, lane);
    } else {
        play_with_room::<MAX_FIGHTERS>(matchup, seed, numbers, lane);
    }
}

#[inline(never)]
fn play_with_room<const N: usize>(matchup: &Matchup, seed: u64, numbers: Numbers, lane: &mut Lane) {
    let counter = Counter::<N>::new(std::mem::take(lane));
    let mut duel = Duel::<N, _, _>::new(matchup, Sampler::<N>::new(seed, matchup.fighters()), counter);
    let start = duel.state;
    for number in numbers {
        duel.restart(&start);
        duel.chance.begin_duel(number);
        let outcome = duel.play();
        duel.observer.add_duel(outcome, &duel.state);
    }
    *lane = duel.observer.finish();
}
