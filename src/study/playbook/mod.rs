//! The default tactics of one experiment: searched for at a few anchors, and then only picked from.
//!
//! A search is noisy by a few points, so a fresh one for each variant would be measured along with the rule. Here
//! every variant picks from the same lists on the same dice, and keeps the base's unless others are surely better.

mod anchors;
mod effort;
mod lineup;
mod page;
mod repertoire;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use anchors::Anchors;
#[cfg(test)]
pub use effort::PLAYBOOK_STEP;
pub use effort::{Adapting, Effort, Searches};
pub use lineup::Lists;
pub use page::Picked;
pub use repertoire::Repertoire;

use super::Contest;
use super::pairings::Pair;
use crate::scenario::Scenario;
use crate::sim::{self, Monitor};
use crate::study::{Stopped, try_each};
use crate::tactics::Picks;
use page::Page;

/// The race for the base, whose picks all others begin from.
const FIRST_RACE: usize = 32_000;
/// The race at each anchor, that decides which lists stay.
const PRUNING_RACE: usize = 8_000;
/// It pays to prune a page that has this many users for each of its anchors.
const USERS_TO_PRUNE: usize = 6;

/// Whether a change is in play is told from so many duels. Most show in the first few.
const LIKENESS_DUELS: [u64; 2] = [128, 4_096];

pub struct Playbook {
    pages: BTreeMap<Pair, Page>,
    /// A large cast has this in place of pages.
    repertoire: Option<Repertoire>,
    effort: Effort,
}

/// A contest with lists from a playbook.
pub struct Fielded {
    pub contest: Contest,
    /// By fighter, as the playbook has them. They may have lines that this contest has no use for.
    pub lists: Vec<Lists>,
}

impl Playbook {
    /// With a page for each of these pairs.
    pub fn new(
        anchors: Vec<(Pair, Anchors)>,
        effort: Effort,
        monitor: &dyn Monitor,
    ) -> Result<Self, Stopped> {
        let (pairs, anchors): (Vec<Pair>, Vec<Anchors>) = anchors.into_iter().unzip();
        let first_race = effort.scaled(if pairs.len() > 1 { FIRST_RACE / 2 } else { FIRST_RACE });
        let pages = try_each(anchors::search(anchors, effort, monitor)?, monitor, |found| {
            let mut page = Page::new(&found);
            if found.len() > 1 || effort.adapting == Adapting::Coached {
                page.start = page.race(page.start.picks, &found[0].duel, first_race, effort.seed, monitor);
            }
            if effort.users >= USERS_TO_PRUNE * found.len() {
                let duels = effort.scaled(PRUNING_RACE);
                let picked = try_each(found[1..].iter().collect(), monitor, |anchor| {
                    Ok(page.race(page.start.picks, &anchor.duel, duels, effort.seed, monitor))
                })?;
                page.keep(&picked);
            }
            Ok(page)
        })?;
        Ok(Playbook { pages: pairs.into_iter().zip(pages).collect(), repertoire: None, effort })
    }

    /// For a large cast. `duel` gives a pair's duel as it is written.
    pub fn of(
        mut repertoire: Repertoire,
        duel: impl Fn(Pair) -> Option<Scenario> + Sync,
        monitor: &dyn Monitor,
    ) -> Result<Self, Stopped> {
        repertoire.search_every_pair(duel, monitor)?;
        Ok(Playbook { pages: BTreeMap::new(), effort: repertoire.effort, repertoire: Some(repertoire) })
    }

    fn page(&self, pair: Pair) -> Cow<'_, Page> {
        match (self.pages.get(&pair), &self.repertoire) {
            (Some(page), _) => Cow::Borrowed(page),
            (None, Some(repertoire)) => Cow::Owned(repertoire.page(pair)),
            (None, None) => Cow::Owned(Page::of(Default::default(), 0)),
        }
    }

    /// The picks for a duel of the base.
    pub fn pick(&self, pair: Pair, duel: &Scenario, monitor: &dyn Monitor) -> Picked {
        let page = self.page(pair);
        if page.is_first_anchor(duel) {
            return page.start;
        }
        page.race(page.start.picks, duel, self.effort.race(), self.effort.seed, monitor)
    }

    /// The picks for a variant of the duel that `base` makes, which has the picks `from`.
    pub fn adapt(
        &self,
        pair: Pair,
        (base, from): (impl FnOnce() -> Scenario, Picked),
        duel: &Scenario,
        monitor: &dyn Monitor,
    ) -> Picked {
        let page = self.page(pair);
        let picked = match self.effort.adapting {
            Adapting::Frozen => from,
            _ => page.race(from.picks, duel, self.effort.race(), self.effort.seed, monitor),
        };
        if picked.picks == from.picks {
            return picked;
        }
        // A change that neither the old lists nor the new bring into play is no reason to change them.
        let base = base();
        let is_idle = |picks: Picks| match [&base, duel].map(|duel| page.field(picks, duel.clone())) {
            [Some(one), Some(other)] => go_alike(&one.contest, &other.contest, self.effort.seed),
            _ => false,
        };
        if is_idle(from.picks) && is_idle(picked.picks) { from } else { picked }
    }

    /// If it has no lists that suit the duel, they are searched for.
    pub fn field(&self, pair: Pair, picks: Picks, duel: Scenario, monitor: &dyn Monitor) -> Fielded {
        self.page(pair).field(picks, duel.clone()).unwrap_or_else(|| {
            let contest = Contest::search(duel, self.effort.seed, monitor).0;
            Fielded { contest, lists: Vec::new() }
        })
    }

    /// Whether a pair's base has other lists than a search of it alone gives.
    pub fn has_improved(&self, pair: Pair) -> bool {
        self.pages.get(&pair).is_some_and(Page::has_improved)
    }
}

fn go_alike(one: &Contest, other: &Contest, seed: u64) -> bool {
    let results = |contest: &Contest, duels: u64| {
        let tally = sim::play(&contest.matchup, seed, 0..duels);
        (tally.wins(Some(0)), tally.wins(Some(1)), tally.rounds())
    };
    LIKENESS_DUELS.into_iter().all(|duels| {
        let turns = u64::from(one.scenario.setup.max_rounds) * one.matchup.fighters() as u64;
        let duels = duels.min(anchors::MOST_TRIAL_TURNS / turns).max(1);
        results(one, duels) == results(other, duels)
    })
}
