//! What is kept of a variant's duels.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::tactics::Ready;
use crate::scenario::Scenario;
use crate::sim::Tally;
use crate::stats::Figure;
use crate::study::pairings::Pair;
use crate::study::tried;

#[derive(Clone, Debug, Default)]
pub struct Measured {
    /// By metric.
    pub figures: Vec<Figure>,
    /// Of its counts. Variants whose duels went alike have the same.
    pub digest: u64,
    /// Of the default tactics and openings of each fighter who has any, by its id.
    pub(super) plans: BTreeMap<String, u64>,
    /// Whether any of its duels has other lists than the base's.
    pub is_adapted: bool,
    /// These two are only of a single duel.
    pub(super) uses: Uses,
    pub(super) passed_up: f32,
}

/// What a variant did to the default tactics.
#[derive(Clone, Debug)]
pub struct Adaptation {
    /// The ids of the fighters who have other lists than in the base.
    pub changed: Vec<String>,
    /// The win rate that a side would surely gain by yet other lists.
    pub passed_up: f32,
}

/// Tries in a duel, by the fighter's id and by what is tried.
type Uses = BTreeMap<(String, String), f64>;

pub(super) fn uses(scenario: &Scenario, tally: &Tally) -> Uses {
    let duels = tally.duels().total().max(1) as f64;
    let each = (0..scenario.fighters.len()).flat_map(|who| tally.tries(who).map(move |it| (who, it)));
    each.map(|(who, it)| {
        let key = (scenario.fighters[who].id.clone(), tried::name(scenario, it));
        (key, tally.attempts(who, it).total() as f64 / duels)
    })
    .collect()
}

impl Measured {
    /// Pairs finish in any order, so their digests are summed.
    pub(super) fn add(&mut self, pair: Pair, ready: &Ready, tally: &Tally) {
        let (played, lists) = (&ready.fielded.contest.scenario, &ready.fielded.lists);
        self.is_adapted |= ready.is_adapted;
        let tried = (0..played.fighters.len())
            .flat_map(|who| tally.tries(who).map(move |tried| (who, tried)))
            .filter(|&(who, tried)| tally.attempts(who, tried).total() > 0)
            .map(|(who, tried)| {
                digest((who, tried, tally.attempts(who, tried), tally.successes(who, tried)))
            });
        let results = digest((pair, tally.wins(Some(0)), tally.wins(Some(1)), tally.rounds()));
        self.digest = tried.fold(self.digest.wrapping_add(results), u64::wrapping_add);
        for (who, fighter) in played.fighters.iter().enumerate() {
            if played.wants_tactics(who) || played.wants_openings(who) {
                let searched = || digest((pair, played.tactic_lines(who), played.opening_lines(who)));
                let plan = self.plans.entry(fighter.id.clone()).or_default();
                *plan =
                    plan.wrapping_add(lists.get(who).map_or_else(searched, |lists| digest((pair, lists))));
            }
        }
    }

    /// All that some parts have but their figures. Lists count as changed where those of any part are.
    pub(super) fn joined(parts: &[Measured]) -> Measured {
        let mut all = Measured::default();
        for part in parts {
            all.digest = digest((all.digest, part.digest));
            all.is_adapted |= part.is_adapted;
            all.passed_up = all.passed_up.max(part.passed_up);
            for (id, plan) in &part.plans {
                let so_far = all.plans.entry(id.clone()).or_default();
                *so_far = digest((*so_far, plan));
            }
            for (what, uses) in &part.uses {
                *all.uses.entry(what.clone()).or_default() += uses / parts.len() as f64;
            }
        }
        all
    }

    /// From the same duels with the lists of each search.
    pub(super) fn over_searches(each: &[Measured]) -> Measured {
        // Shards store digests, and those of one search must match from version to version.
        if let [only] = each {
            return only.clone();
        }
        let mean =
            |metric: usize| Figure::over_repeats(each.iter().map(|it| it.figures[metric].clone()).collect());
        Measured { figures: (0..each[0].figures.len()).map(mean).collect(), ..Measured::joined(each) }
    }

    pub fn tactics_beside(&self, base: &Measured) -> Adaptation {
        let changed =
            self.plans.iter().filter(|(id, plan)| base.plans.get(*id).is_some_and(|old| old != *plan));
        Adaptation { changed: changed.map(|(id, _)| id.clone()).collect(), passed_up: self.passed_up }
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
