//! The counts of one lane's duels.

use std::mem::take;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;
use crate::rules::{
    EndedRestraint, Ending, Matchup, Named, Observer, Outcome, RestraintEnd, RestraintKind, State, Status,
};
use crate::stats::LANES;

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
    /// Empty in shards of format 1, which did not count this.
    #[serde(default)]
    pub(super) fighters: Vec<Fared>,
}

/// How one fighter fared, added up over duels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fared {
    pub out: u64,
    pub hp_left: u64,
    pub damage: u64,
}

/// Counts duels into a lane. It has room for a fixed number of fighters, which spares each hit a bounds check.
pub(super) struct Counter<const N: usize> {
    lane: Lane,
    fared: [Fared; N],
}

/// No fighter deals this much in a duel, on average, and the longest run of it still fits in a count.
const MOST_DAMAGE: u128 = 1 << 24;

pub(super) type Numbers = std::iter::StepBy<Range<u64>>;

pub(super) fn duels_of_lane(lane: usize, duels: Range<u64>) -> Numbers {
    (duels.start + (lane as u64).wrapping_sub(duels.start) % LANES as u64..duels.end).step_by(LANES)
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
            fighters: vec![Fared::default(); matchup.fighters()],
            ..Lane::default()
        }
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
        // A sum over only some of the duels would be a wrong figure.
        self.fighters.truncate(other.fighters.len());
        self.fighters.iter_mut().zip(&other.fighters).for_each(|(own, other)| own.add(other));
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
        let fared_so = |(who, fared): (usize, &Fared)| {
            fared.out <= duels
                && u128::from(fared.hp_left) <= u128::from(duels) * matchup.profile(who).hp as u128
                && u128::from(fared.damage) <= u128::from(duels) * MOST_DAMAGE
        };
        (self.counts.len(), self.bases.len(), self.restraints.len())
            == (counters, counters, matchup.fighters())
            && sum(&mut self.endings.as_flattened().iter().copied()) == u128::from(duels)
            && weight(&self.rounds, |_| 1) == u128::from(duels)
            && within_duel(&self.rounds)
            && [0, matchup.fighters()].contains(&self.fighters.len())
            && self.fighters.iter().enumerate().all(fared_so)
            && self
                .counts
                .iter()
                .all(|&[attempts, successes]| successes <= attempts && u128::from(attempts) <= most)
            && self.bases.iter().all(|bases| weight(bases, |_| 1) <= most)
            && restraints.iter().all(|turns| within_duel(turns) && weight(turns, |turns| turns) <= most)
    }
}

impl Fared {
    fn add(&mut self, other: &Fared) {
        self.out += other.out;
        self.hp_left += other.hp_left;
        self.damage += other.damage;
    }
}

impl<const N: usize> Counter<N> {
    pub fn new() -> Self {
        Counter { lane: Lane::default(), fared: [Fared::default(); N] }
    }

    pub fn take_up(&mut self, lane: Lane) {
        self.lane = lane;
    }

    #[inline(always)]
    pub fn add_duel(&mut self, outcome: Outcome, end: &State<N>) {
        let lane = &mut self.lane;
        lane.endings[winner_index(outcome.winner.map(usize::from))][outcome.ending as usize] += 1;
        lane.rounds.add(end.round.into(), 1);
        let fighters = if N == 2 { N } else { lane.fighters.len() };
        for (fared, fighter) in self.fared.iter_mut().zip(&end.fighters).take(fighters) {
            fared.out += u64::from(fighter.is(Status::OUT));
            fared.hp_left += fighter.hp.max(0) as u64;
        }
    }

    /// The lane, with all that was counted since it was taken up.
    pub fn hand_back(&mut self) -> Lane {
        let mut lane = take(&mut self.lane);
        lane.fighters.iter_mut().zip(&mut self.fared).for_each(|(own, more)| own.add(&take(more)));
        lane
    }
}

impl<const N: usize> Observer for Counter<N> {
    #[inline(always)]
    fn dealt(&mut self, who: usize, hp: i32) {
        self.fared[who % N].damage += hp as u64;
    }

    #[inline(always)]
    fn count(&mut self, counter: u16, success: bool) {
        self.count_many(counter, 1, success.into());
    }

    #[inline(always)]
    fn count_many(&mut self, counter: u16, tries: u32, succeeded: u32) {
        let [attempts, successes] = &mut self.lane.counts[usize::from(counter)];
        *attempts += u64::from(tries);
        *successes += u64::from(succeeded);
    }

    #[inline(always)]
    fn checked(&mut self, counter: u16, base: i32) {
        self.lane.bases[usize::from(counter)].add(base, 1);
    }

    fn restraint_ended(&mut self, EndedRestraint { kind, victim, turns, end }: EndedRestraint) {
        self.lane.restraints[victim][kind as usize][end as usize].add(turns.into(), 1);
    }
}
