//! Whom each side of a large cast is searched against.
//!
//! Every two builds draw a lot by their names, and each meets those with whom it drew lowest. So places in the file
//! decide nothing, a changed sheet keeps its partners, and a new side leaves most of the others with theirs.

use std::collections::BTreeMap;

use crate::scenario::Scenario;
use crate::sim::mix;
use crate::study::pairings::{Brought, Pair, pair_of};
use crate::tactics::side_of;

/// A digest of a side's id. Twins, who bring the same to every duel, all have the least of theirs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Build(u64);

impl Build {
    /// By side. `None` where the cast that `duel` draws on has no such side.
    pub fn of_each(sides: usize, duel: impl Fn(Pair) -> Option<Scenario>) -> Vec<Option<Build>> {
        let entrant = |side: usize| {
            let (duel, seat) = (duel([0, side.max(1)])?, side.min(1));
            let start = &duel.setup.start;
            let brought =
                |who| (Brought::by(&duel, who), start.first == Some(who), start.prone.contains(&who));
            Some((
                Build::named(&duel.sides[seat].id),
                Vec::from_iter(side_of(&duel.setup, seat).map(brought)),
            ))
        };
        let entrants: Vec<_> = (0..sides).map(entrant).collect();
        let least_twin = |own: &_| {
            entrants.iter().flatten().filter(|(_, other)| other == own).map(|&(build, _)| build).min()
        };
        entrants.iter().map(|entrant| least_twin(&entrant.as_ref()?.1)).collect()
    }

    /// The usual hashers differ between machines, and shards must not.
    fn named(id: &str) -> Build {
        Build(id.bytes().fold(0, |digest, byte| mix(digest ^ u64::from(byte))))
    }
}

/// Pairs in which every build meets at least so many `partners`, if there are that many. Each `draw` gives others.
pub fn meetings(builds: &[Option<Build>], partners: usize, draw: u64) -> Vec<Pair> {
    let present = builds.iter().enumerate().filter_map(|(side, &build)| Some((side, build?)));
    let mut meetings = BTreeMap::new();
    for (side, Build(own)) in present.clone() {
        let lot = |(other, Build(theirs))| {
            (mix(mix(own.min(theirs) ^ draw) ^ own.max(theirs)), pair_of(side, other))
        };
        let lots: BTreeMap<u64, Pair> =
            present.clone().filter(|&(other, _)| other != side).map(lot).collect();
        meetings.extend(lots.into_iter().take(partners));
    }
    meetings.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn builds(count: u64) -> Vec<Option<Build>> {
        (0..count).map(|number| Some(Build::named(&format!("side{number}")))).collect()
    }

    #[test]
    fn everyone_has_its_partners_at_about_two_searches_a_side() {
        let meetings = meetings(&builds(100), 3, 0);
        assert!((0..100).all(|side| meetings.iter().filter(|pair| pair.contains(&side)).count() >= 3));
        assert!(meetings.len() < 220, "{}", meetings.len());
    }

    #[test]
    fn a_new_side_undoes_few_meetings_and_makes_none_between_others() {
        let [before, after] = [50, 51].map(|count| meetings(&builds(count), 3, 0));
        assert!(after.iter().all(|pair| pair.contains(&50) || before.contains(pair)));
        assert!(before.iter().filter(|pair| !after.contains(pair)).count() < 8);
    }

    #[test]
    fn a_cast_of_twins_has_one_meeting_and_an_absent_side_has_none() {
        let builds = [Some(Build(1)), Some(Build(1)), Some(Build(1)), None];
        let meetings = meetings(&builds, 3, 0);
        assert!(matches!(meetings[..], [[_, ..=2]]), "{meetings:?}");
    }
}
