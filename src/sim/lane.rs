//! The counts of one lane's duels.

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;
use crate::rules::{EndedRestraint, Ending, Matchup, Named, Observer, Outcome, RestraintEnd, RestraintKind};

/// Shards store this, so a change to it is a change of their format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    /// By winner (each side, then none) and ending.
    pub(super) endings: [[u64; Ending::ALL.len()]; 3],
    pub(super) rounds: Histogram,
    /// Attempts and successes, by counter.
    pub(super) counts: Vec<[u64; 2]>,
    /// The modified bases of checks against a DV, by counter.
    pub(super) bases: Vec<Histogram>,
    /// Durations by victim, kind and end.
    pub(super) restraints: Vec<[[Histogram; RestraintEnd::ALL.len()]; RestraintKind::ALL.len()]>,
}

pub(super) fn winner_index(winner: Option<usize>) -> usize {
    winner.unwrap_or(2)
}

impl Lane {
    pub(super) fn new(matchup: &Matchup) -> Self {
        let counters = matchup.counted().len();
        Lane {
            counts: vec![[0; 2]; counters],
            bases: vec![Histogram::default(); counters],
            restraints: vec![Default::default(); matchup.fighters()],
            ..Lane::default()
        }
    }

    #[inline(always)]
    pub(super) fn add_duel(&mut self, outcome: Outcome, rounds: u16) {
        self.endings[winner_index(outcome.winner.map(usize::from))][outcome.ending as usize] += 1;
        self.rounds.add(rounds.into(), 1);
    }

    pub(super) fn duels(&self) -> u64 {
        self.endings.as_flattened().iter().sum()
    }

    pub(super) fn merge(&mut self, other: &Lane) {
        let add =
            |own: &mut [u64], other: &[u64]| own.iter_mut().zip(other).for_each(|(own, other)| *own += other);
        add(self.endings.as_flattened_mut(), other.endings.as_flattened());
        add(self.counts.as_flattened_mut(), other.counts.as_flattened());
        let own = (std::iter::once(&mut self.rounds).chain(&mut self.bases))
            .chain(self.restraints.as_flattened_mut().as_flattened_mut());
        own.zip(other.histograms()).for_each(|(own, other)| own.merge(other));
    }

    fn histograms(&self) -> impl Iterator<Item = &Histogram> {
        std::iter::once(&self.rounds).chain(&self.bases).chain(self.restraints.as_flattened().as_flattened())
    }

    /// Whether `duels` duels of the matchup could have left these counts. If so, no sum of them overflows.
    pub(super) fn fits(&self, matchup: &Matchup, duels: u64) -> bool {
        let (counters, max_rounds) = (matchup.counted().len(), i32::from(matchup.setup().max_rounds));
        let sum = |counts: &mut dyn Iterator<Item = u64>| counts.map(u128::from).sum::<u128>();
        let within_duel =
            |histogram: &Histogram| histogram.iter().all(|(turns, _)| (0..=max_rounds).contains(&turns));
        let weight = |histogram: &Histogram, by: fn(i32) -> i32| -> u128 {
            histogram.iter().map(|(value, times)| by(value).max(1) as u128 * u128::from(times)).sum()
        };
        // No one thing happens more than this often in a round.
        let most = weight(&self.rounds, |rounds| rounds) * 64 * matchup.fighters() as u128;
        let restraints = self.restraints.as_flattened().as_flattened();
        (self.counts.len(), self.bases.len(), self.restraints.len())
            == (counters, counters, matchup.fighters())
            && sum(&mut self.endings.as_flattened().iter().copied()) == u128::from(duels)
            && weight(&self.rounds, |_| 1) == u128::from(duels)
            && within_duel(&self.rounds)
            && self
                .counts
                .iter()
                .all(|&[attempts, successes]| successes <= attempts && u128::from(attempts) <= most)
            && self.bases.iter().all(|bases| weight(bases, |_| 1) <= most)
            && restraints.iter().all(|turns| within_duel(turns) && weight(turns, |turns| turns) <= most)
    }
}

impl Observer for Lane {
    #[inline(always)]
    fn count(&mut self, counter: u16, success: bool) {
        let [attempts, successes] = &mut self.counts[usize::from(counter)];
        *attempts += 1;
        *successes += u64::from(success);
    }

    #[inline(always)]
    fn checked(&mut self, counter: u16, base: i32) {
        self.bases[usize::from(counter)].add(base, 1);
    }

    fn restraint_ended(&mut self, EndedRestraint { kind, victim, turns, end }: EndedRestraint) {
        self.restraints[victim][kind as usize][end as usize].add(turns.into(), 1);
    }
}
