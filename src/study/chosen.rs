//! The tactics that were chosen for a contest, as text that can be stored and played again.

use serde::{Deserialize, Serialize};

use super::Contest;
use crate::rules::Named;
use crate::scenario::{Authorship, Label, Scenario};

/// A fighter's tactics and openings that the scenario does not spell out, each with where they came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Chosen {
    pub tactics: Option<(String, Vec<String>)>,
    pub openings: Option<(String, Vec<String>)>,
    /// Present if it declines any move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub without: Option<Vec<String>>,
}

impl Chosen {
    /// Whether both lists were written.
    pub fn is_nothing(&self) -> bool {
        self.tactics.is_none() && self.openings.is_none()
    }

    /// Of the tactics.
    pub fn authorship(&self) -> Authorship {
        self.tactics.as_ref().and_then(|(by, _)| Authorship::from_id(by)).unwrap_or(Authorship::Written)
    }
}

impl Contest {
    /// For each fighter.
    pub fn chosen(&self) -> Vec<Chosen> {
        let unwritten =
            |by: Authorship, lines| (by != Authorship::Written).then(|| (by.id().to_owned(), lines));
        let chosen = self.scenario.fighters.iter().enumerate().map(|(who, fighter)| Chosen {
            tactics: unwritten(fighter.tactics, self.scenario.tactic_lines(who)),
            openings: unwritten(fighter.openings, self.scenario.opening_lines(who)),
            without: self.scenario.without_after_declining(who),
        });
        chosen.collect()
    }

    /// `None` if these cannot be this scenario's.
    pub fn with_chosen(mut scenario: Scenario, chosen: &[Chosen]) -> Option<Contest> {
        for who in 0..scenario.fighters.len() {
            let Chosen { tactics, openings, without } = chosen.get(who)?;
            let without = without
                .iter()
                .flatten()
                .map(|id| Label::find(&scenario.moves, id))
                .collect::<Option<Vec<_>>>()?;
            scenario.decline(who, &without);
            if let Some((by, lines)) = tactics {
                let lines =
                    lines.iter().map(|line| scenario.parse_tactic(line).ok()).collect::<Option<_>>()?;
                scenario.set_tactics(who, lines, Authorship::from_id(by)?);
            }
            if let Some((by, lines)) = openings {
                let lines =
                    lines.iter().map(|line| scenario.parse_opening(line).ok()).collect::<Option<_>>()?;
                scenario.set_openings(who, lines, Authorship::from_id(by)?);
            }
        }
        Some(Contest::as_it_stands(scenario))
    }
}
