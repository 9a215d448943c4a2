//! A scenario that is ready to be played.

use super::default_tactics::{self, Written};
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
        let fighters = 0..scenario.fighters.len();
        if fighters.clone().any(|who| scenario.wants_tactics(who) || scenario.wants_openings(who)) {
            let written = fighters.map(|who| {
                let sheet = &scenario.setup.sheets[who];
                Written {
                    tactics: (!scenario.wants_tactics(who)).then(|| sheet.tactics.clone()),
                    openings: (!scenario.wants_openings(who)).then(|| sheet.openings.clone()),
                }
            });
            let plans = default_tactics::choose(&scenario.setup, &written.collect::<Vec<_>>());
            for (who, plan) in plans.into_iter().enumerate() {
                if scenario.wants_tactics(who) {
                    scenario.set_tactics(who, plan.tactics, Authorship::Default);
                }
                if scenario.wants_openings(who) {
                    scenario.set_openings(who, plan.openings, Authorship::Default);
                }
            }
        }
        Contest { matchup: Matchup::new(scenario.setup.clone()), scenario }
    }
}
