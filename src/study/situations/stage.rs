//! A scenario as it is in one situation, and its duels.

use super::axes::for_fighter;
use crate::scenario::{Cast, Change, Draft, Error, Scenario};
use crate::study::metric::Format;
use crate::study::pairings::{self, Pair};

/// Every one of its duels is known to be valid.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Of a duel, only its two sides. Where the sides take different cases, they have taken neither yet.
    pub cast: Cast,
    format: Format,
    /// With the changes that are the same for both sides.
    common: Draft,
    halves: [Vec<Change>; 2],
    /// What an experiment changes. It comes last, so that no axis undoes it.
    later: Vec<Change>,
}

/// Two sides that fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeting {
    pub pair: Pair,
    /// Whether the second of them takes the first of two different cases.
    pub is_turned: bool,
}

impl Stage {
    pub fn new(
        common: Draft,
        halves: [Vec<Change>; 2],
        later: &[Change],
        format: Format,
    ) -> Result<Stage, Error> {
        let cast = checked(&common.with(later)?, format)?;
        let stage = Stage { cast, format, common, halves, later: later.into() };
        if stage.is_uneven() {
            stage.meetings().try_for_each(|meeting| stage.try_duel(meeting).map(drop))?;
        }
        Ok(stage)
    }

    pub fn with(&self, change: Change) -> Result<Stage, Error> {
        let later = [&self.later[..], &[change]].concat();
        Stage::new(self.common.clone(), self.halves.clone(), &later, self.format)
    }

    pub fn everyone(&self) -> &Scenario {
        &self.cast.everyone
    }

    pub fn is_uneven(&self) -> bool {
        !self.halves[0].is_empty()
    }

    /// A cast has no first side, so each pair plays different cases both ways round.
    pub fn ways(&self) -> usize {
        if self.is_uneven() && self.format == Format::Tournament { 2 } else { 1 }
    }

    pub fn meetings(&self) -> impl Iterator<Item = Meeting> + use<> {
        let ways = self.ways();
        let pairs = pairings::pairs(self.everyone().sides.len());
        pairs.flat_map(move |pair| (0..ways).map(move |way| Meeting { pair, is_turned: way > 0 }))
    }

    /// With its default tactics still to be chosen.
    pub fn duel(&self, meeting: Meeting) -> Scenario {
        self.try_duel(meeting).expect("every duel was checked")
    }

    /// The changes that give each side of a meeting its own case.
    pub fn changes_for(&self, Meeting { pair, is_turned }: Meeting) -> Vec<Change> {
        let (everyone, mut changes) = (self.everyone(), Vec::new());
        for (half, side) in self.halves.iter().zip(if is_turned { [pair[1], pair[0]] } else { pair }) {
            for &who in &everyone.sides[side].fighters {
                changes.extend(half.iter().map(|change| for_fighter(change, &everyone.fighters[who].id)));
            }
        }
        changes
    }

    fn try_duel(&self, meeting: Meeting) -> Result<Scenario, Error> {
        let pick = |cast: &Cast| match self.format {
            Format::Duel => Ok(cast.everyone.clone()),
            Format::Tournament => cast.duel(meeting.pair[0], meeting.pair[1]),
        };
        if !self.is_uneven() {
            return pick(&self.cast);
        }
        let cast =
            checked(&self.common.with(self.changes_for(meeting).iter().chain(&self.later))?, self.format)?;
        super::check_sides(&cast.everyone, self.everyone())?;
        pick(&cast)
    }
}

pub fn checked(draft: &Draft, format: Format) -> Result<Cast, Error> {
    let cast = draft.cast()?;
    match format {
        Format::Duel => Ok(Cast { everyone: cast.scenario()?, versus: None }),
        Format::Tournament => pairings::check(&cast).map(|()| cast),
    }
}
