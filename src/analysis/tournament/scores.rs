//! What a tournament keeps of its duels: three counts a pair, and lanes only for each side.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Pair, pair_count};
use crate::sim::Tally;
use crate::stats::{Counts, Figure, LANES, Record};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores {
    /// In the order of [`super::pairs`], as the earlier side has them.
    records: Vec<Record>,
    /// By side: two for a win and one for a draw.
    points: Vec<Counts>,
    /// By side: its duels against all opponents.
    fought: Vec<Counts>,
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
        Figure::spread(&self.all())
    }

    /// Each side's score.
    pub fn all(&self) -> Vec<Figure> {
        (0..self.sides()).map(|side| self.score(side)).collect()
    }
}

/// The scores of some duels of some pairs, as a shard has them.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    /// Wins, losses and draws, for each of those pairs.
    records: Vec<[u64; 3]>,
    /// By side and lane.
    points: Vec<Vec<u64>>,
}

impl Scores {
    pub(super) fn stored(&self, played: &[(Pair, Range<u64>)]) -> Stored {
        let records = played.iter().map(|&(pair, _)| self.records[place(pair)]);
        Stored {
            records: records.map(|record| [record.wins, record.losses, record.draws]).collect(),
            points: self.points.iter().map(|points| points.lanes().to_vec()).collect(),
        }
    }

    /// `None` if these cannot be the scores of those duels.
    pub(super) fn from_stored(sides: usize, played: &[(Pair, Range<u64>)], stored: Stored) -> Option<Scores> {
        (stored.records.len() == played.len() && stored.points.len() == sides).then_some(())?;
        let (mut scores, mut due) = (Scores::new(sides), vec![0; sides]);
        for ((pair, duels), [wins, losses, draws]) in played.iter().zip(stored.records) {
            (wins.checked_add(losses)?.checked_add(draws)? == duels.end - duels.start).then_some(())?;
            scores.records[place(*pair)] = Record { wins, losses, draws };
            for (&side, won) in pair.iter().zip([wins, losses]) {
                due[side] += 2 * won + draws;
                scores.fought[side] = scores.fought[side] + crate::sim::lanes_of(duels.clone());
            }
        }
        for (side, lanes) in stored.points.iter().enumerate() {
            let fit =
                lanes.iter().zip(scores.fought[side].lanes()).all(|(points, duels)| *points <= 2 * duels);
            (fit && lanes.len() == LANES && lanes.iter().sum::<u64>() == due[side]).then_some(())?;
            scores.points[side] = Counts::from_fn(|lane| lanes[lane]);
        }
        Some(scores)
    }
}

fn place([first, second]: Pair) -> usize {
    pair_count(second) + first
}
