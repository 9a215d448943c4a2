//! A scenario that is ready to be played.

use super::default_tactics;
use crate::rules::Matchup;
use crate::scenario::{Authorship, Scenario};

/// A scenario in which every fighter has its tactics and openings, and the matchup compiled from it.
#[derive(Clone, Debug)]
pub struct Contest {
    pub scenario: Scenario,
    pub matchup: Matchup,
}

impl Contest {
    /// Chooses default tactics and openings for whoever has none, on this thread. They depend on the setup alone.
    pub fn new(mut scenario: Scenario) -> Self {
        let wanted: Vec<_> = (0..scenario.fighters.len())
            .map(|who| default_tactics::Wanted {
                tactics: scenario.wants_tactics(who),
                openings: scenario.wants_openings(who),
            })
            .collect();
        for (who, plan) in default_tactics::choose(&scenario.setup, &wanted).into_iter().enumerate() {
            if wanted[who].tactics {
                scenario.set_tactics(who, plan.tactics, Authorship::Default);
            }
            if wanted[who].openings {
                scenario.set_openings(who, plan.openings, Authorship::Default);
            }
        }
        Contest { matchup: Matchup::new(scenario.setup.clone()), scenario }
    }
}
