//! The plans that are a small change away from another.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::vocabulary::Vocabulary;
use crate::rules::{Action, Condition, Maneuver, Opening, OpeningLine, Operand, Tactic};
use crate::study::default_tactics::Menu;
use crate::study::plan::{Plan, all, both, has_luck, parts, uses_weapon};

/// No line gets more things to ask than this.
const MOST_PARTS: usize = 3;

/// A line of either list.
trait Line: Clone + PartialEq {
    fn list(plan: &mut Plan) -> &mut Vec<Self>;
    fn condition(&mut self) -> &mut Condition;
}

impl Line for Tactic {
    fn list(plan: &mut Plan) -> &mut Vec<Self> {
        &mut plan.tactics
    }

    fn condition(&mut self) -> &mut Condition {
        &mut self.condition
    }
}

impl Line for OpeningLine {
    fn list(plan: &mut Plan) -> &mut Vec<Self> {
        &mut plan.openings
    }

    fn condition(&mut self) -> &mut Condition {
        &mut self.condition
    }
}

fn edited<L: Line>(plan: &Plan, edit: impl FnOnce(&mut Vec<L>)) -> Plan {
    let mut plan = plan.clone();
    edit(L::list(&mut plan));
    plan
}

/// The plan without each line, the last first.
pub fn without_a_line(plan: &Plan) -> Vec<Plan> {
    let tactics = (0..plan.tactics.len()).rev().map(|at| edited::<Tactic>(plan, |list| _ = list.remove(at)));
    let openings =
        (0..plan.openings.len()).rev().map(|at| edited::<OpeningLine>(plan, |list| _ = list.remove(at)));
    tactics.chain(openings).collect()
}

/// The plan with one thing less in a line: something that it asks, or its LUCK.
pub fn with_a_plainer_line(plan: &Plan) -> Vec<Plan> {
    let mut plans = each_part(plan, &plan.tactics, |_| vec![Condition::ALWAYS]);
    plans.extend(each_part(plan, &plan.openings, |_| vec![Condition::ALWAYS]));
    let lucky = (0..plan.tactics.len()).filter(|&at| plan.tactics[at].luck > 0);
    plans.extend(lucky.map(|at| edited::<Tactic>(plan, |list| list[at].luck = 0)));
    plans
}

/// The plan with one part of one line's condition swapped for each of its `others`.
fn each_part<L: Line>(plan: &Plan, lines: &[L], others: impl Fn(&Condition) -> Vec<Condition>) -> Vec<Plan> {
    let mut plans = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let asked = parts(line.clone().condition().clone());
        for (index, part) in asked.iter().enumerate() {
            for other in others(part) {
                let mut asked = asked.clone();
                asked.splice(index..=index, parts(other));
                plans.push(edited::<L>(plan, |list| *list[at].condition() = all(asked)));
            }
        }
    }
    plans
}

/// Nearby numbers for a comparison, and each choice of an `or` alone.
fn nudged(part: &Condition) -> Vec<Condition> {
    match *part {
        Condition::Compare(fact, comparison, Operand::Number(number)) => {
            let step = (number.abs() / 4.0).round().max(2.0);
            let with = |by: f64| Condition::Compare(fact, comparison, Operand::Number(number + by));
            [-1.0, 1.0, -step, step].map(with).into()
        }
        Condition::Any(ref choices) => choices.clone(),
        _ => Vec::new(),
    }
}

fn reordered<L: Line>(plan: &Plan, lines: &[L]) -> Vec<Plan> {
    let moves = (0..lines.len()).flat_map(|from| (0..lines.len()).map(move |to| (from, to)));
    let moved = |(from, to): (usize, usize)| {
        edited::<L>(plan, |list| {
            let line = list.remove(from);
            list.insert(to, line);
        })
    };
    moves.filter(|&(from, to)| from != to && from + 1 != to && from.abs_diff(to) <= 8).map(moved).collect()
}

/// Changes plans with the words that a fighter has.
pub struct Editor<'a> {
    words: Vocabulary,
    menu: Menu<'a>,
    dice: SplitMix64,
}

impl<'a> Editor<'a> {
    pub fn new(words: Vocabulary, menu: Menu<'a>) -> Self {
        Editor { words, menu, dice: SplitMix64::seed_from_u64(0) }
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.dice.next_u64() % bound.max(1) as u64) as usize
    }

    /// Changes to the lines that it has, and the `ideas` of other plans at each place.
    pub fn tweaks(&self, plan: &Plan, ideas: &[Plan]) -> Vec<Plan> {
        let mut plans = without_a_line(plan);
        plans.extend(with_a_plainer_line(plan));
        for (at, line) in plan.tactics.iter().enumerate() {
            let others = self.words.spendings(line).into_iter().filter(|other| other != line);
            plans.extend(others.map(|other| edited(plan, |list| list[at] = other)));
        }
        plans.extend(each_part(plan, &plan.tactics, nudged));
        plans.extend(each_part(plan, &plan.openings, nudged));
        plans.extend(reordered(plan, &plan.tactics));
        plans.extend(reordered(plan, &plan.openings));
        for idea in ideas {
            for line in idea.tactics.iter().filter(|line| !plan.tactics.contains(line)) {
                plans.extend((0..=plan.tactics.len()).map(|at| self.inserted(plan, at, line.clone())));
            }
            plans.extend(
                (idea.openings != plan.openings).then(|| edited(plan, |list| *list = idea.openings.clone())),
            );
        }
        plans
    }

    /// Whole other ways to fight: the fighter's menu of default tactics, with a few answers changed at random.
    pub fn strategies(&mut self, count: usize) -> Vec<Plan> {
        let sizes: Vec<usize> = self.menu.questions.iter().map(|question| question.answers.len()).collect();
        let mut plans = Vec::new();
        for number in 0..count {
            let picks: Vec<_> = sizes
                .iter()
                .map(|&size| if number > 0 && self.below(2) == 0 { self.below(size) } else { 0 })
                .collect();
            plans.push(self.menu.plan(&picks));
        }
        plans
    }

    /// Each Action and opening, with no condition, where it is likeliest to matter.
    pub fn new_lines(&self, plan: &Plan) -> Vec<Plan> {
        let is_routine =
            |line: &Tactic| matches!(line.action, Action::Other(maneuver) if maneuver != Maneuver::Grab);
        let after_routine = plan.tactics.iter().take_while(|line| is_routine(line)).count();
        let mut plans = Vec::new();
        for &action in &self.words.actions {
            let spendings = self.words.spendings(&action.into());
            let all_in =
                spendings.last().filter(|line| line.luck > 0).map(|line| line.clone().only_if(has_luck(1)));
            let with_dice = spendings.iter().filter(|line| line.luck == 0).cloned();
            for line in with_dice.chain(all_in) {
                plans.extend([after_routine, 0].map(|at| self.inserted(plan, at, line.clone())));
            }
        }
        for &opening in &self.words.openings {
            plans.push(self.opened(plan, 0, opening.into()));
            plans.push(self.opened(plan, plan.openings.len(), opening.into()));
        }
        plans
    }

    /// One change with a condition, at random.
    pub fn any_change(&mut self, plan: &Plan) -> Plan {
        let which = self.below(self.words.conditions.len());
        let condition = self.words.conditions[which].clone();
        let at = self.below(plan.tactics.len());
        match (self.below(10), plan.tactics.get(at)) {
            (0, _) if !self.words.openings.is_empty() => {
                let (which, at) = (self.below(self.words.openings.len()), self.below(plan.openings.len()));
                self.opened(plan, at, OpeningLine { opening: self.words.openings[which], condition })
            }
            (1, _) if !plan.openings.is_empty() => {
                let at = self.below(plan.openings.len());
                edited::<OpeningLine>(plan, |list| ask_too(&mut list[at], condition))
            }
            (2 | 3, Some(_)) => edited::<Tactic>(plan, |list| ask_too(&mut list[at], condition)),
            // One of its own lines again, for a special case, or another Action in that case.
            (4..=6, Some(line)) => {
                let (other, action) = (self.below(plan.tactics.len()), self.any_action());
                let action = [line.action, plan.tactics[other].action, action][self.below(3)];
                let mut line = self.any_spending(Tactic { action, ..line.clone() });
                ask_too(&mut line, condition);
                self.inserted(plan, at, line)
            }
            (7, Some(line)) => {
                let action = self.any_action();
                let line = self.any_spending(Tactic { action, ..line.clone() });
                self.inserted(&edited::<Tactic>(plan, |list| _ = list.remove(at)), at, line)
            }
            _ => {
                let action = self.any_action();
                let line = self.any_spending(Tactic::from(action).only_if(condition));
                self.inserted(plan, at, line)
            }
        }
    }

    fn any_action(&mut self) -> Action {
        let which = self.below(self.words.actions.len());
        self.words.actions[which]
    }

    fn any_spending(&mut self, line: Tactic) -> Tactic {
        let mut spendings = self.words.spendings(&line);
        spendings.swap_remove(self.below(spendings.len()))
    }

    /// With the line that makes something of it, where the plan lacks one: neither would be found alone.
    fn inserted(&self, plan: &Plan, at: usize, line: Tactic) -> Plan {
        let (grabs, snatches) =
            (line.action == Action::Other(Maneuver::Grab), line.action == Action::Other(Maneuver::Snatch));
        self.followed_up(edited(plan, |list| list.insert(at, line)), grabs, snatches)
    }

    fn opened(&self, plan: &Plan, at: usize, line: OpeningLine) -> Plan {
        let (holds, takes) =
            (matches!(line.opening, Opening::Hold | Opening::JointLock), line.opening == Opening::DisarmTake);
        self.followed_up(edited(plan, |list| list.insert(at, line)), holds, takes)
    }

    fn followed_up(&self, mut plan: Plan, holds: bool, takes_weapon: bool) -> Plan {
        if holds && !plan.has(Maneuver::Choke) && self.words.actions.contains(&Action::Other(Maneuver::Choke))
        {
            plan.tactics.insert(0, Maneuver::Choke.into());
        }
        if takes_weapon && !plan.tactics.iter().any(|line| uses_weapon(line.action)) {
            plan.tactics.splice(0..0, self.menu.with_taken_weapon());
        }
        plan
    }
}

fn ask_too(line: &mut impl Line, condition: Condition) {
    let asked = line.condition();
    if parts(asked.clone()).len() < MOST_PARTS {
        *asked = both(asked.clone(), condition);
    }
}
