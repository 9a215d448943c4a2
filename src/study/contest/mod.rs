//! A scenario that is ready to be played.

#[cfg(test)]
mod tests;

use crate::rules::Matchup;
use crate::scenario::{Authorship, Scenario};
use crate::sim::{Monitor, Uncounted};
use crate::tactics::{self, Defaults, Depth, Open, Plan, Pool};

/// A scenario in which every fighter has its tactics and openings, and the matchup compiled from it.
#[derive(Clone, Debug)]
pub struct Contest {
    pub scenario: Scenario,
    pub matchup: Matchup,
}

impl Contest {
    /// Chooses default tactics and openings for whoever has none, on this thread. They depend on the setup alone.
    pub fn new(scenario: Scenario) -> Self {
        Contest::watched(scenario, &())
    }

    /// If the monitor stops it, its lists are poor.
    pub fn watched(scenario: Scenario, monitor: &dyn Monitor) -> Self {
        Contest::search(scenario, tactics::SEED, monitor).0
    }

    /// The same, with each side's good lineups: the chosen one first. There are none if every list is written.
    pub fn search(scenario: Scenario, seed: u64, monitor: &dyn Monitor) -> (Self, Pool) {
        Contest::search_to(Depth::Full, scenario, seed, monitor)
    }

    pub fn search_to(depth: Depth, scenario: Scenario, seed: u64, monitor: &dyn Monitor) -> (Self, Pool) {
        let open = open_lists(&scenario);
        if open.iter().all(|&open| open == Open::NEITHER) {
            return (Contest::as_it_stands(scenario), Pool::default());
        }
        let Defaults { plans, pool } =
            tactics::defaults(&scenario.setup, &open, seed, depth, &Uncounted(monitor));
        (Contest::following(scenario, &plans, Authorship::Default), pool)
    }

    pub fn as_it_stands(scenario: Scenario) -> Self {
        Contest { matchup: Matchup::new(scenario.setup.clone()), scenario }
    }

    /// With the lists of these plans wherever none is written.
    pub fn following(mut scenario: Scenario, plans: &[Plan], by: Authorship) -> Self {
        for (who, (plan, open)) in plans.iter().zip(open_lists(&scenario)).enumerate() {
            if open.tactics {
                scenario.set_tactics(who, plan.tactics.clone(), by);
                scenario.decline(who, &plan.declined);
            }
            if open.openings {
                scenario.set_openings(who, plan.openings.clone(), by);
            }
        }
        Contest::as_it_stands(scenario)
    }
}

/// For each fighter, the lists that it lacks.
pub fn open_lists(scenario: &Scenario) -> Vec<Open> {
    let open = |who| Open { tactics: scenario.wants_tactics(who), openings: scenario.wants_openings(who) };
    (0..scenario.fighters.len()).map(open).collect()
}

pub fn has_open_lists(scenario: &Scenario) -> bool {
    open_lists(scenario).iter().any(|&open| open != Open::NEITHER)
}
