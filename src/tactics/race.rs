//! Whole lists against each other, on shared dice.

use super::lead::Lead;
use super::sparring::Notes;
use super::value::{self, WIN};
use crate::rules::{Counted, Duel, MAX_FIGHTERS, Matchup, Setup};
use crate::sim::Sampler;

pub const LEAST_DUELS: usize = 16;

/// The duels that have been played so far.
pub struct Bouts {
    /// They take turns, and differ only in their lists.
    matchups: Vec<Matchup>,
    seed: u64,
    /// For each duel, each side's score.
    scores: Vec<[f32; 2]>,
    /// A measure of cost that is the same on every machine.
    turns: u64,
}

impl Bouts {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Bouts::in_turn([setup], seed)
    }

    pub fn in_turn(setups: impl IntoIterator<Item = Setup>, seed: u64) -> Self {
        Bouts { matchups: setups.into_iter().map(Matchup::new).collect(), seed, scores: Vec::new(), turns: 0 }
    }

    /// The first so many duels, played on this thread if they have not been.
    pub fn first(&mut self, duels: usize) -> &[[f32; 2]] {
        if self.scores.len() < duels {
            if self.matchups[0].fighters() == 2 {
                self.play::<2>(duels)
            } else {
                self.play::<MAX_FIGHTERS>(duels)
            }
        }
        &self.scores[..duels]
    }

    fn play<const N: usize>(&mut self, duels: usize) {
        let (played, count) = (self.scores.len(), self.matchups.len());
        self.scores.resize(duels, [0.0; 2]);
        for first in played..duels.min(played + count) {
            let matchup = &self.matchups[first % count];
            let dice = Sampler::<N>::new(self.seed, matchup.fighters());
            let mut duel = Duel::<N, _, _>::new(matchup, dice, Notes::default());
            let start = duel.state;
            for number in (first..duels).step_by(count) {
                duel.restart(&start);
                duel.chance.begin_duel(number as u64);
                duel.play();
                self.scores[number] = [0, 1].map(|side| value::score(&duel, side));
                self.turns += u64::from(duel.state.round) * matchup.fighters() as u64;
            }
        }
    }

    /// Each fighter's lines that were taken in so many turns.
    pub fn lines_taken(mut self, turns: u64) -> Vec<(usize, Counted)> {
        let (duels, matchup) = (self.duels_in(turns), &self.matchups[0]);
        let dice = Sampler::<MAX_FIGHTERS>::new(self.seed, matchup.fighters());
        let mut duel = Duel::<MAX_FIGHTERS, _, _>::new(matchup, dice, Notes::new(matchup));
        let start = duel.state;
        duel.observer.now = 1;
        for number in 0..duels {
            duel.restart(&start);
            duel.chance.begin_duel(number as u64);
            duel.play();
        }
        let counted = matchup.counted().iter().enumerate();
        counted.filter(|&(counter, _)| duel.observer.counted_since(counter, 0)).map(|(_, &it)| it).collect()
    }

    /// Their share of the first so many duels.
    pub fn draws(&mut self, duels: usize) -> f32 {
        self.first(duels).iter().filter(|scores| scores.iter().all(|&score| score < WIN)).count() as f32
            / duels as f32
    }

    pub fn played(&self) -> &[[f32; 2]] {
        &self.scores
    }

    /// How many duels like these take so many turns. Short ones count as longer, since each costs something to start.
    pub fn duels_in(&mut self, turns: u64) -> usize {
        self.first(LEAST_DUELS);
        let duels = self.scores.len() as u64;
        ((turns * duels / self.turns.max(10 * duels)) as usize).max(LEAST_DUELS)
    }
}

/// A side's mean lead in score. Its error is never 0, since a difference may be yet to come.
pub fn lead(own: &[[f32; 2]], other: &[[f32; 2]], side: usize) -> Lead {
    lead_in(own, other, |scores| scores[side])
}

/// The same in wins alone.
pub fn lead_in_wins(own: &[[f32; 2]], other: &[[f32; 2]], side: usize) -> Lead {
    lead_in(own, other, |scores| f32::from(scores[side] >= WIN))
}

fn lead_in(own: &[[f32; 2]], other: &[[f32; 2]], measure: impl Fn(&[f32; 2]) -> f32) -> Lead {
    let lead: Lead = own.iter().zip(other).map(|(own, other)| measure(own) - measure(other)).collect();
    lead.doubting(1.0).per(own.len().min(other.len()) as f32)
}
