//! A better plan for one team against some known lists, on a budget far below the coach's.

use super::edits;
use super::plan::Plan;
use super::track::{Rival, Track};

/// The cost of a round of learning, in duels. Many short rounds find more than a few long ones.
const ROUND: u32 = 800;

/// The shares of a race's turns that tell the best of what was learned, and whether a condition is needed.
const LEARNED_SHARE: f32 = 0.5;
const PRUNING_SHARE: f32 = 0.3;

/// A change must gain this much, and by so many standard errors.
const LEAST_GAIN: f32 = 0.005;
const SURELY: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Budget {
    /// Learning starts from so many plans. Sketches make up the number.
    starts: usize,
    rounds: usize,
    /// What was learned then gets up to so many small changes.
    edits: usize,
    /// Races are so many times as long as usual.
    pub races: u64,
}

impl Budget {
    pub const USUAL: Budget = Budget { starts: 2, rounds: 8, edits: 2, races: 1 };
    /// At range duels are longer and there are more lines, so the usual races cannot tell a small gain.
    pub const AT_RANGE: Budget = Budget { starts: 2, rounds: 10, edits: 4, races: 3 };
    pub const LAST_TEST: Budget = Budget { starts: 2, rounds: 16, edits: 4, races: 8 };

    /// For the same cost, twice the starts and half the rounds. That finds more ways to beat a list, and mends less well.
    pub fn broad(self) -> Budget {
        Budget { starts: 2 * self.starts, rounds: self.rounds / 2, ..self }
    }
}

/// The best of what is learned from `given`, from `other` and from sketches, with the small changes that surely gain.
pub fn than(given: &Plan, other: Option<&Plan>, track: &mut Track, budget: Budget) -> Plan {
    let known: Vec<Plan> = other.into_iter().chain([given]).cloned().collect();
    let sketches = track.best_sketches(given, budget.starts - known.len());
    let mut learned = track.learn([sketches.clone(), known].concat(), &vec![ROUND; budget.rounds]);
    learned.reverse();
    let ideas: Vec<Plan> = learned.iter().step_by(budget.rounds).chain([given]).cloned().collect();
    learned.extend(sketches);
    let best =
        with_share(track, LEARNED_SHARE, |track| track.best(given, learned, gains)).unwrap_or(given.clone());
    let best = track.tweak(best, &ideas, budget.edits, gains);
    if best == *given {
        best
    } else {
        with_share(track, PRUNING_SHARE, |track| track.prune(best, edits::plainer))
    }
}

fn gains(rival: &Rival) -> bool {
    rival.is_better(SURELY) && rival.lead.sum > LEAST_GAIN
}

/// On a share of the track's usual turns.
fn with_share<T>(track: &mut Track, share: f32, race: impl FnOnce(&mut Track) -> T) -> T {
    let turns = track.turns;
    track.turns = (turns as f32 * share) as u64;
    let result = race(track);
    track.turns = turns;
    result
}
