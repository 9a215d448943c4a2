//! What a tournament keeps of its duels: three counts a pair, and lanes only for each side and for the pairs that a
//! metric names.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Pair, pair_count, pair_of};
use crate::sim::{Results, Tally};
use crate::stats::{Counts, Figure, LANES, Record};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores {
    /// In the order of [`super::pairs`], as the earlier side has them.
    records: Vec<Record>,
    /// By side: two for a win and one for a draw.
    points: Vec<Counts>,
    /// By side: its duels against all opponents.
    fought: Vec<Counts>,
    /// The earlier side's points and the duels of each pair that a metric names.
    followed: BTreeMap<Pair, [Counts; 2]>,
}

impl Scores {
    /// Of no duels. [`Scores::against`] can be asked only about the `followed` pairs.
    pub fn new(sides: usize, followed: impl IntoIterator<Item = Pair>) -> Self {
        Scores {
            records: vec![Record::default(); pair_count(sides)],
            points: vec![Counts::ZERO; sides],
            fought: vec![Counts::ZERO; sides],
            followed: followed.into_iter().map(|pair| (pair, [Counts::ZERO; 2])).collect(),
        }
    }

    pub fn sides(&self) -> usize {
        self.points.len()
    }

    /// Adds duels of one pair.
    pub fn add(&mut self, pair: Pair, tally: &Tally) {
        self.add_wins(pair, |winner| tally.wins(winner));
    }

    pub fn add_results(&mut self, pair: Pair, results: &Results) {
        self.add_wins(pair, |winner| results.wins(winner));
    }

    fn add_wins(&mut self, pair: Pair, wins_of: impl Fn(Option<usize>) -> Counts) {
        let (wins, draws) = ([0, 1].map(|side| wins_of(Some(side))), wins_of(None));
        self.records[place(pair)] +=
            Record { wins: wins[0].total(), losses: wins[1].total(), draws: draws.total() };
        for (side, won) in pair.into_iter().zip(wins) {
            self.points[side] = self.points[side] + won * 2 + draws;
            self.fought[side] = self.fought[side] + wins[0] + wins[1] + draws;
        }
        if let Some([points, fought]) = self.followed.get_mut(&pair) {
            (*points, *fought) = (*points + wins[0] * 2 + draws, *fought + wins[0] + wins[1] + draws);
        }
    }

    /// Adds other duels of the same cast.
    pub fn merge(&mut self, other: &Scores) {
        self.records.iter_mut().zip(&other.records).for_each(|(own, other)| *own += *other);
        let own = self.points.iter_mut().chain(&mut self.fought).chain(self.followed.values_mut().flatten());
        let others = other.points.iter().chain(&other.fought).chain(other.followed.values().flatten());
        own.zip(others).for_each(|(own, other)| *own = *own + *other);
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
        score(self.points[side], self.fought[side], self.sides() - 1)
    }

    /// The same, against only these opponents.
    pub fn against(&self, side: usize, opponents: &[usize]) -> Option<Figure> {
        let (mut points, mut fought) = (Counts::ZERO, Counts::ZERO);
        for &opponent in opponents {
            let [earlier, duels] = *self.followed.get(&pair_of(side, opponent))?;
            points = points + if side < opponent { earlier } else { duels * 2 - earlier };
            fought = fought + duels;
        }
        Some(score(points, fought, opponents.len()))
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

/// Of two points for a win and one for a draw.
pub fn score(points: Counts, fought: Counts, opponents: usize) -> Figure {
    // Duels against different opponents share their dice, and so count as one.
    let independent = fought.total() as f64 / opponents as f64;
    Figure::derive(&[&Figure::mean(&points, &fought)], (0.0, 1.0), |points| points[0] / 2.0)
        .resting_on(independent)
}

/// The scores of some duels of some pairs, as a shard has them.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    /// Wins, losses and draws, for each of those pairs.
    records: Vec<[u64; 3]>,
    /// By side and lane.
    points: Vec<Vec<u64>>,
    /// By followed pair and lane.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    followed: Vec<Vec<u64>>,
}

impl Scores {
    pub fn stored(&self, played: &[(Pair, Range<u64>)]) -> Stored {
        let records = played.iter().map(|&(pair, _)| self.records[place(pair)]);
        Stored {
            records: records.map(|record| [record.wins, record.losses, record.draws]).collect(),
            points: self.points.iter().map(|points| points.lanes().to_vec()).collect(),
            followed: self.followed.values().map(|[points, _]| points.lanes().to_vec()).collect(),
        }
    }

    /// Adds other duels of the same cast, unless these cannot be the scores of those duels.
    pub fn merge_stored(&mut self, played: &[(Pair, Range<u64>)], stored: Stored) -> Option<()> {
        let sides = self.sides();
        let lengths = [stored.records.len(), stored.points.len(), stored.followed.len()];
        (lengths == [played.len(), sides, self.followed.len()]).then_some(())?;
        let (mut scores, mut due) = (Scores::new(sides, self.followed.keys().copied()), vec![0; sides]);
        for ((pair, duels), [wins, losses, draws]) in played.iter().zip(stored.records) {
            (wins.checked_add(losses)?.checked_add(draws)? == duels.end - duels.start).then_some(())?;
            scores.records[place(*pair)] = Record { wins, losses, draws };
            let fought = crate::sim::lanes_of(duels.clone());
            scores.followed.entry(*pair).and_modify(|[_, duels]| *duels = fought);
            for (&side, won) in pair.iter().zip([wins, losses]) {
                due[side] += 2 * won + draws;
                scores.fought[side] = scores.fought[side] + fought;
            }
        }
        for (side, lanes) in stored.points.iter().enumerate() {
            scores.points[side] = stored_points(lanes, &scores.fought[side], due[side])?;
        }
        for ((&pair, [points, fought]), lanes) in scores.followed.iter_mut().zip(&stored.followed) {
            let Record { wins, draws, .. } = scores.records[place(pair)];
            *points = stored_points(lanes, fought, 2 * wins + draws)?;
        }
        self.merge(&scores);
        Some(())
    }
}

/// `None` unless they fit those duels and come to what is due.
fn stored_points(lanes: &[u64], fought: &Counts, due: u64) -> Option<Counts> {
    let fit =
        lanes.len() == LANES && lanes.iter().zip(fought.lanes()).all(|(points, duels)| *points <= 2 * duels);
    (fit && lanes.iter().sum::<u64>() == due).then(|| Counts::from_fn(|lane| lanes[lane]))
}

fn place([first, second]: Pair) -> usize {
    pair_count(second) + first
}
