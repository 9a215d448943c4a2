//! Lists as text, so that they carry over to a scenario with other moves, weapons or fighters.

use crate::rules::{Tactic, Technique};
use crate::scenario::{Label, Scenario};
use crate::tactics::{self, Plan};

/// What was found for one fighter. A list that was written is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lists {
    tactics: Option<Vec<String>>,
    openings: Option<Vec<String>>,
    /// The ids of moves.
    declined: Vec<String>,
    /// An amount of LUCK that stands for all that the fighter has, if it has more.
    all_luck: Option<i32>,
}

/// The lists of one side's fighters.
#[derive(Clone, Debug)]
pub struct Lineup {
    ids: Vec<String>,
    lists: Vec<Lists>,
    /// By fighter, all its LUCK, if a line spends that at once.
    all_luck: Vec<Option<i32>>,
}

impl Lists {
    fn new(scenario: &Scenario, who: usize, plan: &Plan) -> Lists {
        let tactics = plan.tactics.iter().map(|line| scenario.tactic_text(line));
        let openings = plan.openings.iter().map(|line| scenario.opening_text(line));
        Lists {
            tactics: scenario.wants_tactics(who).then(|| tactics.collect()),
            openings: scenario.wants_openings(who).then(|| openings.collect()),
            declined: plan.declined.iter().map(|&id| scenario.moves[id].id.clone()).collect(),
            all_luck: None,
        }
    }

    /// Written lists stand, and lines that mean nothing here are left out. `None` if it lacks a list that is wanted.
    fn plan(&self, scenario: &Scenario, who: usize) -> Option<Plan> {
        let (setup, mut plan) = (&scenario.setup, Plan::of(&scenario.setup.sheets[who]));
        if scenario.wants_tactics(who) {
            let is_known = |line: &Tactic| {
                line.action.techniques().all(|it| !matches!(it, Technique::Move(id) if !setup.knows(who, id)))
            };
            let lines = self.tactics.as_ref()?.iter().filter_map(|line| scenario.parse_tactic(line).ok());
            plan.tactics = lines.filter(is_known).collect();
            for line in plan.tactics.iter_mut().filter(|line| Some(line.luck) == self.all_luck) {
                line.luck = line.luck.max(setup.sheets[who].luck);
            }
            if Some(plan.tactics.len()) != self.tactics.as_ref().map(Vec::len) {
                setup.add_last_resort(who, &mut plan.tactics);
            }
            let declined = self.declined.iter().filter_map(|id| Label::find(&scenario.moves, id));
            plan.declined = declined.filter(|&id| setup.knows(who, id)).collect();
        }
        if scenario.wants_openings(who) {
            let lines = self.openings.as_ref()?.iter();
            plan.openings = lines.filter_map(|line| scenario.parse_opening(line).ok()).collect();
        }
        Some(plan)
    }
}

impl Lineup {
    /// `plans` are those of the side's fighters, in file order.
    pub fn new(scenario: &Scenario, side: usize, plans: &[Plan]) -> Lineup {
        let fighters = tactics::side_of(&scenario.setup, side);
        let all_luck = |(who, plan): (usize, &Plan)| {
            let all = scenario.setup.sheets[who].luck;
            (all > 0 && plan.tactics.iter().any(|line| line.luck == all)).then_some(all)
        };
        Lineup {
            all_luck: fighters.clone().zip(plans).map(all_luck).collect(),
            ids: fighters.clone().map(|who| scenario.fighters[who].id.clone()).collect(),
            lists: fighters.zip(plans).map(|(who, plan)| Lists::new(scenario, who, plan)).collect(),
        }
    }

    /// The same, but a line that spent all of a fighter's LUCK still does where it has more. A point that is left
    /// over can make a list take the line again, at poor odds.
    fn sparing_no_luck(&self) -> Lineup {
        let mut lineup = self.clone();
        lineup.lists.iter_mut().zip(&self.all_luck).for_each(|(lists, &all)| lists.all_luck = all);
        lineup
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.iter().any(|own| own == id)
    }

    /// For each fighter of a side. One whose id is not here takes the lists of its place, or else the last.
    pub fn lists<'a>(
        &'a self,
        scenario: &'a Scenario,
        side: usize,
    ) -> impl Iterator<Item = (usize, &'a Lists)> {
        tactics::side_of(&scenario.setup, side).enumerate().map(move |(place, who)| {
            let own = self.ids.iter().position(|id| *id == scenario.fighters[who].id);
            (who, &self.lists[own.unwrap_or(place.min(self.lists.len() - 1))])
        })
    }

    pub fn plans(&self, scenario: &Scenario, side: usize) -> Option<Vec<Plan>> {
        self.lists(scenario, side).map(|(who, lists)| lists.plan(scenario, who)).collect()
    }
}

/// Adds those whose lists are not there yet, each also [sparing no LUCK](Lineup::sparing_no_luck).
pub fn add_new(lineups: &mut Vec<Lineup>, more: impl IntoIterator<Item = Lineup>) {
    for lineup in more.into_iter().flat_map(|lineup| [lineup.clone(), lineup.sparing_no_luck()]) {
        if !lineups.iter().any(|known| known.lists == lineup.lists) {
            lineups.push(lineup);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::samples::scenario;

    #[test]
    fn a_line_that_spends_all_its_luck_is_also_tried_with_all_of_a_greater_amount() {
        let fight = |luck: i32, more: &str| {
            scenario(&format!(
                "system = 'red'\n[fighters.a]\ndex = 6\nbody = 6\nwill = 6\nluck = {luck}\n{more}\n\
                [fighters.b]\ndex = 6\nbody = 6\nwill = 6"
            ))
        };
        let written = fight(5, "tactics = ['escape with 5 luck', 'punch with 2 luck']");
        let mut lineups = Vec::new();
        add_new(&mut lineups, [Lineup::new(&fight(5, ""), 0, &[Plan::of(&written.setup.sheets[0])])]);
        let spent = |luck| -> Vec<Vec<i32>> {
            let plans = lineups.iter().map(|lineup| lineup.plans(&fight(luck, ""), 0).unwrap());
            plans.map(|plans| plans[0].tactics.iter().map(|line| line.luck).collect()).collect()
        };
        assert_eq!(spent(8), [[5, 2], [8, 2]]);
        assert_eq!(spent(3), [[5, 2], [5, 2]]);
    }
}
