//! The default tactics of a cast that is too large for a full search of each pair.
//!
//! Each side has the lists that were found for it against a few others. Those can all be of one kind, such as grabs,
//! and fail against the next enemy. So each pair also has a short search of its own, and then races them all.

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

/// A pair races as if it were one of this many users.
const LEAST_USERS: usize = 100;

type Lineups = [Vec<Lineup>; 2];

pub struct Repertoire {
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
        // Each gap gives every side two opponents. The cast as written has two gaps, and every other version one.
        let gaps = [(0, 1), (0, sides / 3)].into_iter();
        let gaps = gaps.chain((1..versions).map(|version| (version, 1 + version % (sides / 2))));
        let meetings = gaps.flat_map(|(version, gap)| {
            (0..sides).map(move |side| (version, pairings::pair_of(side, (side + gap) % sides)))
        });
        let found = try_each(meetings.collect(), monitor, |(version, pair)| {
            let search = |duel| search_at(duel, effort, 0, Depth::Rough, monitor);
            Ok(duel(version, pair).map(|duel| (pair, search(duel).lineups)))
        })?;
        let mut by_side = vec![Vec::new(); sides];
        for (pair, lineups) in found.into_iter().flatten() {
            for (side, lineups) in pair.into_iter().zip(lineups) {
                lineup::add_new(&mut by_side[side], lineups);
            }
        }
        let effort = Effort { users: effort.users.max(LEAST_USERS), ..effort };
        Ok(Repertoire { by_side, by_pair: BTreeMap::new(), depth: depth_for(sides), effort })
    }

    /// For a pair that is played once. Nothing is kept of it.
    pub fn contest(&self, pair: Pair, duel: Scenario, monitor: &dyn Monitor) -> Contest {
        let page = self.page_with(pair, self.own_lineups(duel.clone(), monitor));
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
            Ok(duel(pair).map(|duel| (pair, self.own_lineups(duel, monitor))))
        })?;
        self.by_pair = found.into_iter().flatten().collect();
        Ok(())
    }

    pub(super) fn page(&self, pair: Pair) -> Page {
        self.page_with(pair, self.by_pair.get(&pair).cloned().unwrap_or_default())
    }

    /// The coach's budget is never spent on each pair.
    fn own_lineups(&self, duel: Scenario, monitor: &dyn Monitor) -> Lineups {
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
        Page::of(all)
    }
}

#[cfg(test)]
mod tests;
