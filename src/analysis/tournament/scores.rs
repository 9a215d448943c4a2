//! What a tournament keeps of its duels: three counts a pair, and lanes only for each side.

use super::{Pair, pair_count};
use crate::sim::Tally;
use crate::stats::{Counts, Figure, Record};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores {
    /// In the order of [`super::pairs`], as the earlier side has them.
    pub(super) records: Vec<Record>,
    /// By side: two for a win and one for a draw.
    pub(super) points: Vec<Counts>,
    /// By side: its duels against all opponents.
    pub(super) fought: Vec<Counts>,
}

impl Scores {
    /// Of no duels.
    pub fn new(sides: usize) -> Self {
        Scores {
            records: vec![Record::default(); pair_count(sides)],
            points: vec![Counts::ZERO; sides],
            fought: vec![Counts::ZERO; sides],
        }
    }

    pub fn sides(&self) -> usize {
        self.points.len()
    }

    /// Adds duels of one pair.
    pub fn add(&mut self, pair: Pair, tally: &Tally) {
        let (wins, draws) = ([0, 1].map(|side| tally.wins(Some(side))), tally.wins(None));
        self.records[place(pair)] +=
            Record { wins: wins[0].total(), losses: wins[1].total(), draws: draws.total() };
        for (side, won) in pair.into_iter().zip(wins) {
            self.points[side] = self.points[side] + won * 2 + draws;
            self.fought[side] = self.fought[side] + wins[0] + wins[1] + draws;
        }
    }

    /// Adds other duels of the same cast.
    pub fn merge(&mut self, other: &Scores) {
        self.records.iter_mut().zip(&other.records).for_each(|(own, other)| *own += *other);
        let own = self.points.iter_mut().chain(&mut self.fought);
        own.zip(other.points.iter().chain(&other.fought)).for_each(|(own, other)| *own = *own + *other);
    }

    /// How a side fared against another.
    pub fn record(&self, side: usize, opponent: usize) -> Record {
        if side < opponent {
            self.records[place([side, opponent])]
        } else {
            self.records[place([opponent, side])].reversed()
        }
    }

    /// The metric `score.<side>`: the share of its duels that a side won, a draw counting a half.
    pub fn score(&self, side: usize) -> Figure {
        let points = Figure::mean(&self.points[side], &self.fought[side]);
        // Its duels against different opponents share their dice, and so count as one.
        let independent = self.fought[side].total() as f64 / (self.sides() - 1) as f64;
        Figure::derive(&[&points], (0.0, 1.0), |points| points[0] / 2.0).resting_on(independent)
    }

    /// The metric `spread`: the best score less the worst.
    pub fn spread(&self) -> Figure {
        Figure::spread(&(0..self.sides()).map(|side| self.score(side)).collect::<Vec<_>>())
    }
}

fn place([first, second]: Pair) -> usize {
    pair_count(second) + first
}
