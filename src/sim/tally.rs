//! All that was counted in a run, and the figures that follow from it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Restraints;
use super::histogram::Histogram;
use super::lane::{Fared, Lane, duels_of_lane, winner_index};
use crate::rules::{Counted, Ending, Matchup, RestraintKind, Tried};
use crate::stats::{Counts, Figure, LANES};

/// Duel N is counted in lane N mod 64. A `winner` is a side, or `None` for a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    counted: Vec<(usize, Counted)>,
    pub(super) lanes: Vec<Lane>,
}

/// How a fighter fared, over all duels.
#[derive(Clone, Copy, Debug)]
pub struct FighterCounts {
    /// The duels that it ended out.
    pub out: Counts,
    /// Its HP at their ends, counting anything below 0 as 0.
    pub hp_left: Counts,
    /// The HP that its enemies lost to it.
    pub damage: Counts,
}

impl Tally {
    /// Of no duels.
    pub fn new(matchup: &Matchup) -> Self {
        Tally { counted: matchup.counted().to_vec(), lanes: vec![Lane::new(matchup); LANES] }
    }

    /// From stored lanes, unless they cannot be the counts of these duels of this matchup.
    pub fn from_lanes(matchup: &Matchup, duels: Range<u64>, lanes: Vec<Lane>) -> Option<Self> {
        let fits = |(index, lane): (usize, &Lane)| {
            lane.fits(matchup, duels_of_lane(index, duels.clone()).size_hint().0 as u64)
        };
        (lanes.len() == LANES && lanes.iter().enumerate().all(fits))
            .then(|| Tally { counted: matchup.counted().to_vec(), lanes })
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// Adds other duels of the same matchup.
    pub fn merge(&mut self, other: &Tally) {
        debug_assert_eq!(self.counted, other.counted);
        self.lanes.iter_mut().zip(&other.lanes).for_each(|(own, other)| own.merge(other));
    }

    pub fn duels(&self) -> Counts {
        self.counts(Lane::duels)
    }

    pub fn wins(&self, winner: Option<usize>) -> Counts {
        self.counts(|lane| lane.endings[winner_index(winner)].iter().sum())
    }

    pub fn win_rate(&self, winner: Option<usize>) -> Figure {
        self.rate_of(&self.wins(winner))
    }

    pub fn endings(&self, winner: Option<usize>, ending: Ending) -> Counts {
        self.counts(|lane| lane.endings[winner_index(winner)][ending as usize])
    }

    /// Some of the duels, as a share of all.
    pub fn rate_of(&self, duels: &Counts) -> Figure {
        Figure::rate(duels, &self.duels())
    }

    pub fn per_duel(&self, total: &Counts) -> Figure {
        Figure::mean(total, &self.duels())
    }

    /// Duels by the round in which they ended, for the rounds in which any did.
    pub fn rounds(&self) -> Vec<(i32, Counts)> {
        self.histogram(|lane| &lane.rounds)
    }

    pub fn mean_rounds(&self) -> Figure {
        self.per_duel(
            &self.counts(|lane| lane.rounds.iter().map(|(rounds, duels)| rounds as u64 * duels).sum()),
        )
    }

    /// None if these duels came from shards that did not count it.
    pub fn fighter(&self, who: usize) -> Option<FighterCounts> {
        let of = |count: fn(&Fared) -> u64| self.counts(|lane| count(&lane.fighters[who]));
        self.lanes.iter().all(|lane| who < lane.fighters.len()).then(|| FighterCounts {
            out: of(|fared| fared.out),
            hp_left: of(|fared| fared.hp_left),
            damage: of(|fared| fared.damage),
        })
    }

    /// All that a fighter might have tried, whether or not it did.
    pub fn tries(&self, fighter: usize) -> impl Iterator<Item = Tried> {
        self.counted.iter().filter_map(move |&(who, counted)| match counted {
            Counted::Tried(tried) if who == fighter => Some(tried),
            _ => None,
        })
    }

    pub fn attempts(&self, fighter: usize, tried: Tried) -> Counts {
        self.times(fighter, Counted::Tried(tried))
    }

    pub fn successes(&self, fighter: usize, tried: Tried) -> Counts {
        let counter = self.counter(fighter, Counted::Tried(tried));
        self.counts(|lane| counter.map_or(0, |counter| lane.counts[counter][1]))
    }

    pub fn success_rate(&self, fighter: usize, tried: Tried) -> Figure {
        Figure::share(&self.successes(fighter, tried), &self.attempts(fighter, tried))
    }

    /// How often a line was taken, or something was tried.
    pub fn times(&self, fighter: usize, counted: Counted) -> Counts {
        let counter = self.counter(fighter, counted);
        self.counts(|lane| counter.map_or(0, |counter| lane.counts[counter][0]))
    }

    /// A special move's checks against its DV, by their modified base.
    pub fn bases(&self, fighter: usize, tried: Tried) -> Vec<(i32, Counts)> {
        let counter = self.counter(fighter, Counted::Tried(tried));
        counter.map(|counter| self.histogram(|lane| &lane.bases[counter])).unwrap_or_default()
    }

    pub fn restraints(&self, kind: RestraintKind, victim: usize) -> Restraints {
        Restraints::new(|end| self.histogram(|lane| &lane.restraints[victim][kind as usize][end as usize]))
    }

    fn counter(&self, fighter: usize, counted: Counted) -> Option<usize> {
        self.counted.iter().position(|&other| other == (fighter, counted))
    }

    fn counts(&self, count: impl Fn(&Lane) -> u64) -> Counts {
        Counts::from_fn(|lane| count(&self.lanes[lane]))
    }

    fn histogram(&self, of: impl Fn(&Lane) -> &Histogram) -> Vec<(i32, Counts)> {
        let seen: BTreeSet<i32> =
            self.lanes.iter().flat_map(|lane| of(lane).iter().map(|(value, _)| value)).collect();
        seen.into_iter().map(|value| (value, self.counts(|lane| of(lane).get(value)))).collect()
    }
}
