//! Coached lists as values of a scenario.

use serde_json::Value as Json;

use super::{Coaching, Ending};
use crate::rules::{Setup, System};
use crate::scenario::{Authorship, Change, Error, Scenario};
use crate::study::Contest;

/// The contest with the pupils' lists from `setup`, which its draft then spells out too.
pub fn coached(before: &Contest, setup: &Setup, pupils: &[usize]) -> Contest {
    let mut scenario = before.scenario.clone();
    for &who in pupils {
        scenario.set_tactics(who, setup.sheets[who].tactics.clone(), Authorship::Coached);
        scenario.decline(who, &setup.sheets[who].without);
        scenario.set_openings(who, setup.sheets[who].openings.clone(), Authorship::Coached);
    }
    let marked = |&who: &usize| lists(&scenario, who).chain([change(&scenario, who, "coached", true.into())]);
    let changes: Vec<Change> = pupils.iter().flat_map(marked).collect();
    scenario.draft = scenario.draft.with(&changes).expect("every fighter may have lists, and these fit");
    Contest::as_it_stands(scenario)
}

fn change(scenario: &Scenario, who: usize, key: &str, value: Json) -> Change {
    Change::from_json("--write", &format!("fighters.{}.{key}", scenario.fighters[who].id), &value)
}

fn lists(scenario: &Scenario, who: usize) -> impl Iterator<Item = Change> + use<> {
    let openings = (scenario.setup.system != System::Red)
        .then(|| change(scenario, who, "openings", scenario.opening_lines(who).into()));
    let without =
        scenario.without_after_declining(who).map(|ids| change(scenario, who, "without", ids.into()));
    [change(scenario, who, "tactics", scenario.tactic_lines(who).into())]
        .into_iter()
        .chain(openings)
        .chain(without)
}

impl Coaching {
    /// What makes the scenario's file play as coached. Whoever is `like` a pupil keeps what it had, and
    /// a fighter of the duel whose default lists would now be others is given those that it played.
    pub fn changes(&self) -> Result<Vec<Change>, Error> {
        let after = &self.after.scenario;
        let is_due = |&&who: &&usize| self.has_changed(who) || self.ending != Ending::OneSide;
        let draft = &self.before.scenario.draft;
        let mut changes: Vec<Change> =
            self.pupils.iter().filter(is_due).flat_map(|&who| lists(after, who)).collect();
        let written = Contest::new(draft.with(&draft.each_alone(&changes)?)?.check()?).scenario;
        let strays =
            (0..after.fighters.len()).filter(|&who| written.setup.sheets[who] != after.setup.sheets[who]);
        changes.extend(strays.flat_map(|who| lists(after, who)));
        draft.each_alone(&changes)
    }
}
