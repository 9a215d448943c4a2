//! Lists as text, so that they carry over to a scenario with other moves, weapons or fighters.

use crate::rules::{Condition, Profile, Setup, Tactic, Technique, Whose};
use crate::scenario::{Label, Scenario};
use crate::tactics::{self, Plan};

/// What was found for one fighter. A list that was written is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lists {
    tactics: Option<Vec<String>>,
    openings: Option<Vec<String>>,
    /// The ids of moves.
    declined: Vec<String>,
    /// Where its numbers are to follow the sheets: what they were found with.
    found_with: Option<Supplies>,
}

/// What a fighter begins with, that its lists' numbers may be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Supplies {
    luck: i32,
    hp: i32,
    /// Of its first enemy.
    target_hp: i32,
}

/// The lists of one side's fighters.
#[derive(Clone, Debug)]
pub struct Lineup {
    ids: Vec<String>,
    lists: Vec<Lists>,
    /// By fighter, where its lists have numbers that could follow them.
    supplies: Vec<Option<Supplies>>,
}

impl Supplies {
    fn of(setup: &Setup, who: usize) -> Self {
        let hp = |who| Profile::new(setup, who).hp;
        Supplies {
            luck: setup.sheets[who].luck,
            hp: hp(who),
            target_hp: setup.enemies(who).next().map_or(0, hp),
        }
    }

    fn are_named_in(self, plan: &Plan) -> bool {
        let more = Supplies { luck: self.luck + 1, hp: self.hp + 1, target_hp: self.target_hp + 1 };
        self.carry_over(more, plan.clone()) != *plan
    }

    /// A line that spent all of this LUCK spends all of the `new`. A point that is left over can make a list take the
    /// line again, at poor odds.
    fn carry_over(self, new: Supplies, mut plan: Plan) -> Plan {
        for line in &mut plan.tactics {
            if line.luck > 0 && line.luck == self.luck {
                line.luck = line.luck.max(new.luck);
            }
            self.ask_after_the_same_damage(new, &mut line.condition);
        }
        plan.openings.iter_mut().for_each(|line| self.ask_after_the_same_damage(new, &mut line.condition));
        plan
    }

    /// `hp > 7` may mean "hit only once", which it does not with one more HP.
    fn ask_after_the_same_damage(self, new: Supplies, condition: &mut Condition) {
        condition.raise_hp(&|whose| match whose {
            Whose::Own => new.hp - self.hp,
            Whose::Target => new.target_hp - self.target_hp,
        });
    }
}

impl Lists {
    fn new(scenario: &Scenario, who: usize, plan: &Plan) -> Lists {
        let tactics = plan.tactics.iter().map(|line| scenario.tactic_text(line));
        let openings = plan.openings.iter().map(|line| scenario.opening_text(line));
        Lists {
            tactics: scenario.wants_tactics(who).then(|| tactics.collect()),
            openings: scenario.wants_openings(who).then(|| openings.collect()),
            declined: plan.declined.iter().map(|&id| scenario.moves[id].id.clone()).collect(),
            found_with: None,
        }
    }

    /// Written lists stand, and lines that mean nothing here are left out. `None` if it lacks a list that is wanted.
    fn plan(&self, scenario: &Scenario, who: usize) -> Option<Plan> {
        let (setup, mut plan) = (&scenario.setup, Plan::default());
        if scenario.wants_tactics(who) {
            let is_known = |line: &Tactic| {
                line.action.techniques().all(|it| !matches!(it, Technique::Move(id) if !setup.knows(who, id)))
            };
            let lines = self.tactics.as_ref()?.iter().filter_map(|line| scenario.parse_tactic(line).ok());
            plan.tactics = lines.filter(is_known).collect();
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
        if let Some(old) = self.found_with {
            plan = old.carry_over(Supplies::of(setup, who), plan);
        }
        let written = Plan::of(&setup.sheets[who]);
        if !scenario.wants_tactics(who) {
            plan.tactics = written.tactics;
        }
        if !scenario.wants_openings(who) {
            plan.openings = written.openings;
        }
        Some(plan)
    }
}

impl Lineup {
    /// `plans` are those of the side's fighters, in file order.
    pub fn new(scenario: &Scenario, side: usize, plans: &[Plan]) -> Lineup {
        let fighters = tactics::side_of(&scenario.setup, side);
        let named = |(who, plan)| Some(Supplies::of(&scenario.setup, who)).filter(|it| it.are_named_in(plan));
        Lineup {
            supplies: fighters.clone().zip(plans).map(named).collect(),
            ids: fighters.clone().map(|who| scenario.fighters[who].id.clone()).collect(),
            lists: fighters.zip(plans).map(|(who, plan)| Lists::new(scenario, who, plan)).collect(),
        }
    }

    /// The same, with numbers that [follow](Supplies::carry_over) the sheets.
    fn following_the_sheets(&self) -> Lineup {
        let mut lineup = self.clone();
        lineup.lists.iter_mut().zip(&self.supplies).for_each(|(lists, &own)| lists.found_with = own);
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

/// Adds those whose lists are not there yet, each also [following the sheets](Lineup::following_the_sheets).
pub fn add_new(lineups: &mut Vec<Lineup>, more: impl IntoIterator<Item = Lineup>) {
    for lineup in more.into_iter().flat_map(|lineup| [lineup.clone(), lineup.following_the_sheets()]) {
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

        let thrifty = Plan::of(&fight(5, "tactics = ['punch with 2 luck']").setup.sheets[0]);
        add_new(&mut lineups, [Lineup::new(&fight(5, ""), 0, &[thrifty])]);
        assert_eq!(lineups.len(), 3, "a list with no such number is tried once");
    }

    #[test]
    fn a_question_about_hp_is_also_tried_after_the_same_damage_but_not_in_a_written_list() {
        let fight = |[own, theirs]: [i32; 2], more: &str| {
            let sheet = "hand_to_hand = 4\nstrength = 3\nwillpower = 4";
            scenario(&format!(
                "system = 'aif'\n[fighters.a]\n{sheet}\nstamina = {own}\n{more}\n[fighters.b]\n{sheet}\nstamina = {theirs}"
            ))
        };
        let asking = |own: i32, theirs: i32| {
            let tactics = format!(
                "tactics = ['strike if hp > {own} and not target.hp <= {theirs}', 'escape if round > 2']"
            );
            [tactics, format!("openings = ['hold if hp <= {own}']")]
        };
        let plan = |lists: &[String]| Plan::of(&fight([11, 20], &lists.join("\n")).setup.sheets[0]);
        let ([tactics, openings], mut lineups) = (asking(7, 10), Vec::new());
        add_new(&mut lineups, [Lineup::new(&fight([11, 20], ""), 0, &[plan(&asking(7, 10))])]);
        let tried = |written: &str| -> Vec<Plan> {
            lineups.iter().flat_map(|lineup| lineup.plans(&fight([12, 17], written), 0).unwrap()).collect()
        };
        let [moved_tactics, moved_openings] = asking(8, 7);
        assert_eq!(tried(""), [plan(&asking(7, 10)), plan(&asking(8, 7))]);
        assert_eq!(tried(&tactics)[1], plan(&[tactics, moved_openings]));
        assert_eq!(tried(&openings)[1], plan(&[moved_tactics, openings]));
    }
}
