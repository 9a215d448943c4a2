//! Playing until the win rates are known well enough.

use super::WINNERS;
use crate::sim::{self, Monitor, Tally};
use crate::study::Contest;

/// The intervals are looked at only after a multiple of this many duels, so threads cannot change where a run ends.
const BLOCK: u64 = 16_384;

/// Plays until no win rate's interval reaches further than `precision` either way, or `most` duels are played.
pub fn play(contest: &Contest, precision: f64, most: u64, monitor: &dyn Monitor) -> Tally {
    let mut tally = Tally::new(&contest.matchup);
    let (mut played, mut next, mut expected) = (0, BLOCK, 0);
    let mut expect = |duels: u64| monitor.revise(std::mem::replace(&mut expected, duels), duels);
    loop {
        tally.merge(&sim::run(&contest.matchup, contest.scenario.seed, played..next.min(most), monitor));
        played = tally.duels().total();
        if is_reached(&tally, precision) || played >= most || monitor.should_stop() {
            expect(played);
            return tally;
        }
        // A margin shrinks no faster than the duels grow, so this leap does not pass the point that would do.
        let excess = widest_margin(&tally) / precision;
        next = ((played as f64 * excess) as u64 / BLOCK * BLOCK).max(played + BLOCK);
        expect(((played as f64 * excess * excess) as u64).max(next).min(most));
    }
}

pub fn is_reached(tally: &Tally, precision: f64) -> bool {
    widest_margin(tally) <= precision
}

fn widest_margin(tally: &Tally) -> f64 {
    let margin = |winner| tally.win_rate(winner).estimate().map_or(1.0, |rate| rate.margin());
    WINNERS.into_iter().map(margin).fold(0.0, f64::max)
}
