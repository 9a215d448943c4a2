//! Only who won and what was tried, for those who play very many small runs.

use std::ops::Range;

use super::arena::Arena;
use super::lane::{Lane, duels_of_lane, winner_index};
use super::runner::{self, Monitor};
use super::tally::Tally;
use crate::rules::{Counted, Matchup};
use crate::stats::{Counts, LANES};

/// A run that cannot have more turns than this is over too soon to be worth sharing out, or stopping.
const FEW_TURNS: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    /// Each side's, then the draws.
    wins: [Counts; 3],
    times: Vec<((usize, Counted), Counts)>,
}

impl Results {
    /// Of the duels that [`runner::run`] would play. A whole tally takes as long to set up as hundreds of them.
    pub fn play(matchup: &Matchup, seed: u64, duels: Range<u64>, monitor: &dyn Monitor) -> Results {
        let (count, most_turns) =
            (duels.end - duels.start, u64::from(matchup.setup().max_rounds) * matchup.fighters() as u64);
        if count > FEW_TURNS / most_turns {
            return Results::of(matchup, &runner::run(matchup, seed, duels, monitor));
        }
        // One lane takes them all, and hands over its counts after each lane's duels.
        let (mut arena, mut lane) = (Arena::new(matchup, seed), Lane::new(matchup));
        let (mut wins, mut times) = ([[0; LANES]; 3], vec![[0; LANES]; matchup.counted().len()]);
        for index in 0..LANES {
            let numbers = duels_of_lane(index, duels.clone());
            if numbers.clone().next().is_some() {
                arena.play(numbers, &mut lane);
                for (wins, endings) in wins.iter_mut().zip(&mut lane.endings) {
                    wins[index] = std::mem::take(endings).iter().sum();
                }
                for (times, [attempts, _]) in times.iter_mut().zip(&mut lane.counts) {
                    times[index] = std::mem::take(attempts);
                }
            }
        }
        monitor.played(count);
        let counts = |lanes: [u64; LANES]| Counts::from_fn(|lane| lanes[lane]);
        let times = matchup.counted().iter().copied().zip(times.into_iter().map(counts)).collect();
        Results { wins: wins.map(counts), times }
    }

    pub fn of(matchup: &Matchup, tally: &Tally) -> Results {
        let times =
            matchup.counted().iter().map(|&(who, counted)| ((who, counted), tally.times(who, counted)));
        Results { wins: [Some(0), Some(1), None].map(|winner| tally.wins(winner)), times: times.collect() }
    }

    pub fn wins(&self, winner: Option<usize>) -> Counts {
        self.wins[winner_index(winner)]
    }

    /// As [`Tally::times`].
    pub fn times(&self, fighter: usize, counted: Counted) -> Counts {
        self.times
            .iter()
            .find(|(what, _)| *what == (fighter, counted))
            .map_or(Counts::ZERO, |(_, times)| *times)
    }
}
