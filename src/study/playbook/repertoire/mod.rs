//! The default tactics of a cast that is too large for a full search of each pair.
//!
//! Each side has the lists that were found for it against a few others. Those can all be of one kind, such as grabs,
//! and fail against the next enemy. So each pair also has a short search of its own, and then races them all.

mod partners;

use std::collections::BTreeMap;

use super::anchors::search_at;
use super::lineup::{self, Lineup};
use super::page::Page;
use super::{Adapting, Effort};
use crate::scenario::Scenario;
use crate::sim::Monitor;
use crate::study::pairings::{self, Pair};
use crate::study::{Contest, Stopped, try_each};
use crate::tactics::Depth;
use partners::Build;

/// Up to this many sides, every pair has a full search.
const MOST_SIDES_SEARCHED: usize = 8;

/// Beyond that, each pair's search is as deep as keeps them all to about the cost of those.
fn depth_for(sides: usize) -> Depth {
    match sides {
        ..=14 => Depth::Quick,
        15..=24 => Depth::Rough,
        _ => Depth::Glance,
    }
}

/// The least that a side is searched against in the cast as written, and in each other version.
const PARTNERS: usize = 3;
const LATER_PARTNERS: usize = 2;

/// A pair races as if it were one of this many users.
const LEAST_USERS: usize = 100;

type Lineups = [Vec<Lineup>; 2];

pub struct Repertoire {
    /// By side, as written.
    builds: Vec<Option<Build>>,
    /// What was found for each side, against anyone.
    by_side: Vec<Vec<Lineup>>,
    /// What was found for each pair alone, where that is needed more than once.
    by_pair: BTreeMap<Pair, Lineups>,
    /// Of the search for a pair alone.
    depth: Depth,
    pub(super) effort: Effort,
}

impl Repertoire {
    pub fn is_needed_for(sides: usize) -> bool {
        sides > MOST_SIDES_SEARCHED
    }

    /// `duel` gives a pair's duel in one of so many `versions` of the cast, the first being as written.
    pub fn new(
        sides: usize,
        versions: usize,
        duel: impl Fn(usize, Pair) -> Option<Scenario> + Sync,
        effort: Effort,
        monitor: &dyn Monitor,
    ) -> Result<Self, Stopped> {
        let builds: Vec<_> =
            (0..versions).map(|version| Build::of_each(sides, |pair| duel(version, pair))).collect();
        let meetings = builds.iter().enumerate().flat_map(|(version, builds)| {
            let partners = if version == 0 { PARTNERS } else { LATER_PARTNERS };
            partners::meetings(builds, partners, version as u64).into_iter().map(move |pair| (version, pair))
        });
        let found = try_each(meetings.collect(), monitor, |(version, pair)| {
            let search = |duel| search_at(duel, effort, 0, Depth::Rough, monitor);
            Ok(duel(version, pair).map(|duel| (version, pair, search(duel).lineups)))
        })?;
        let (depth, mut by_side, mut by_pair) = (depth_for(sides), vec![Vec::new(); sides], BTreeMap::new());
        for (version, pair, lineups) in found.into_iter().flatten() {
            for (side, lineups) in pair.into_iter().zip(&lineups) {
                for twin in (0..sides).filter(|&twin| builds[version][twin] == builds[version][side]) {
                    lineup::add_new(&mut by_side[twin], lineups.iter().cloned());
                }
            }
            // The pair's own search would be this one over again.
            if version == 0 && depth == Depth::Rough && effort.adapting != Adapting::Coached {
                by_pair.insert(pair, lineups);
            }
        }
        let effort = Effort { users: effort.users.max(LEAST_USERS), ..effort };
        Ok(Repertoire { builds: builds[0].clone(), by_side, by_pair, depth, effort })
    }

    /// For a pair that is played once. Nothing is kept of it.
    pub fn contest(&self, pair: Pair, duel: Scenario, monitor: &dyn Monitor) -> Contest {
        let page = self.page_with(pair, self.own_lineups(pair, duel.clone(), monitor));
        let picked = page.race(page.start.picks, &duel, self.effort.race(), self.effort.seed, monitor);
        page.field(picked.picks, duel).expect("each side has been searched").contest
    }

    /// For pairs that are played in several variants. `duel` gives each as it is written.
    pub(super) fn search_every_pair(
        &mut self,
        duel: impl Fn(Pair) -> Option<Scenario> + Sync,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        let found = try_each(pairings::pairs(self.by_side.len()).collect(), monitor, |pair| {
            Ok(duel(pair).map(|duel| (pair, self.own_lineups(pair, duel, monitor))))
        })?;
        self.by_pair = found.into_iter().flatten().collect();
        Ok(())
    }

    pub(super) fn page(&self, pair: Pair) -> Page {
        self.page_with(pair, self.by_pair.get(&pair).cloned().unwrap_or_default())
    }

    /// The coach's budget is never spent on each pair.
    fn own_lineups(&self, pair: Pair, duel: Scenario, monitor: &dyn Monitor) -> Lineups {
        if let Some(known) = self.by_pair.get(&pair) {
            return known.clone();
        }
        // Such a duel is searched exactly, which cannot be cut short and costs some ten glances.
        if self.depth == Depth::Glance && duel.setup.hp_only_ends_it() {
            return Lineups::default();
        }
        search_at(duel, Effort { adapting: Adapting::Adapt, ..self.effort }, 0, self.depth, monitor).lineups
    }

    fn page_with(&self, pair: Pair, own: Lineups) -> Page {
        let mut all = Lineups::default();
        for ((all, own), side) in all.iter_mut().zip(own).zip(pair) {
            let shared = self.by_side.get(side).into_iter().flatten().cloned();
            lineup::add_new(all, own.into_iter().chain(shared));
        }
        let [first, second] = pair.map(|side| self.builds.get(side));
        Page::of(all, usize::from(second < first))
    }
}

#[cfg(test)]
mod tests;
