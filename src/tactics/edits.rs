//! The plans that are a small change away from another.

use super::plan::{Line, Plan, place_of};
use crate::rules::{Combo, Condition, OpeningLine, Operand, Setup, Tactic};

pub fn edited<L: Line>(plan: &Plan, edit: impl FnOnce(&mut Vec<L>)) -> Plan {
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

/// The plan with one thing less: a line, something that a line asks, or what it adds to its Action.
pub fn simpler(plan: &Plan) -> Vec<Plan> {
    [without_a_line(plan), plainer(plan)].concat()
}

/// The same with every line kept, since one that is idle now may be the answer to another enemy.
pub fn plainer(plan: &Plan) -> Vec<Plan> {
    let mut plans = each_part(plan, &plan.tactics, |_| vec![None]);
    plans.extend(each_part(plan, &plan.openings, |_| vec![None]));
    for (at, line) in plan.tactics.iter().enumerate() {
        plans.extend(line.trimmed().into_iter().map(|plainer| edited(plan, |list| list[at] = plainer)));
    }
    plans
}

/// Every change that is worth a race, among them a line from one of the `ideas`. The likeliest come first.
pub fn near(setup: &Setup, who: usize, plan: &Plan, ideas: &[Plan]) -> Vec<Plan> {
    let mut plans = [sweeping, with_a_line, tweaks].map(|edit| edit(setup, who, plan)).concat();
    for idea in ideas {
        plans.extend(borrowing(plan, &plan.tactics, &idea.tactics));
        plans.extend(borrowing(plan, &plan.openings, &idea.openings));
    }
    plans
}

/// Changes whose worth shows only over a whole duel, such as saving something for later.
fn tweaks(setup: &Setup, who: usize, plan: &Plan) -> Vec<Plan> {
    let mut plans = simpler(plan);
    for (at, line) in plan.tactics.iter().enumerate() {
        plans.extend(
            setup.variations(who, line).into_iter().map(|other| edited(plan, |list| list[at] = other)),
        );
    }
    plans.extend(each_part(plan, &plan.tactics, nudged));
    plans.extend(each_part(plan, &plan.openings, nudged));
    plans.extend(reordered(plan, &plan.tactics));
    plans.extend(reordered(plan, &plan.openings));
    let declinable = setup.declinable(who).into_iter().filter(|id| !plan.declined.contains(id));
    plans
        .extend(declinable.map(|id| Plan { declined: [&plan.declined[..], &[id]].concat(), ..plan.clone() }));
    plans
}

/// Changes to several lines at once, any one of which would be undone by the others.
fn sweeping(setup: &Setup, who: usize, plan: &Plan) -> Vec<Plan> {
    let with = |change: &dyn Fn(&Tactic) -> Tactic| Plan {
        tactics: plan.tactics.iter().map(change).collect(),
        ..plan.clone()
    };
    let mut plans: Vec<Plan> = setup.habits().iter().map(|habit| with(habit)).collect();
    // All that the other lines would spend is saved for one.
    let thrifty = with(&Tactic::spending_nothing);
    for (at, line) in thrifty.tactics.iter().enumerate() {
        plans.extend(setup.spending_all(who, line).map(|most| edited(&thrifty, |list| list[at] = most)));
    }
    for line in setup.last_chances(who) {
        let base = if line.luck > 0 { &thrifty } else { plan };
        plans.push(edited(base, |list| list.insert(0, line)));
    }
    let (routine, answers) = (setup.routine(who), setup.answers());
    for Combo { lead, payoff } in setup.combos(who) {
        // One answer may be more urgent than the chance, and another throw it away.
        for urgent in &answers {
            let top = [urgent, &payoff].into_iter().chain(&routine).chain([&lead]);
            let mut tactics = Vec::new();
            top.chain(&plan.tactics).for_each(|line| _ = place_of(&mut tactics, line.clone()));
            plans.push(Plan { tactics, ..plan.clone() });
        }
    }
    plans
}

/// The plan with one more plain line: first, and after the routine.
fn with_a_line(setup: &Setup, who: usize, plan: &Plan) -> Vec<Plan> {
    let routine = setup.routine(who);
    let is_routine = |line: &&Tactic| line.acts_as_any(&routine);
    let after = plan.tactics.iter().take_while(is_routine).count();
    let bold = setup.bold_lines(who);
    let with = |line: Tactic| {
        edited(plan, |list| {
            let (at, needs_routine) = (if is_routine(&&line) { 0 } else { after }, bold.contains(&line));
            list.insert(at, line);
            for other in routine.iter().filter(|_| needs_routine) {
                if !list[..at].contains(other) {
                    list.insert(0, other.clone());
                }
            }
        })
    };
    let mut plans: Vec<Plan> = setup.lines(who).into_iter().map(with).collect();
    plans.extend(
        setup
            .openings()
            .into_iter()
            .map(|opening| edited(plan, |list| list.insert(0, OpeningLine::from(opening)))),
    );
    plans
}

/// The plan with each line of another that it lacks, at each place.
fn borrowing<L: Line>(plan: &Plan, own: &[L], other: &[L]) -> Vec<Plan> {
    let new = other.iter().filter(|line| !own.contains(line));
    new.flat_map(|line| (0..=own.len()).map(|at| edited::<L>(plan, |list| list.insert(at, line.clone()))))
        .collect()
}

/// The plan with one part of one line's condition swapped for each of its `others`, or left out.
fn each_part<L: Line>(
    plan: &Plan,
    lines: &[L],
    others: fn(&Condition) -> Vec<Option<Condition>>,
) -> Vec<Plan> {
    let mut plans = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        for (index, part) in line.parts().iter().enumerate() {
            for other in others(part) {
                let mut parts = line.parts();
                parts.splice(index..=index, other);
                plans.push(edited(plan, |list| list[at] = line.asking(parts)));
            }
        }
    }
    plans
}

/// Nearby numbers for a comparison, and each choice of an `or` alone.
fn nudged(part: &Condition) -> Vec<Option<Condition>> {
    match part {
        Condition::Compare(fact, comparison, Operand::Number(number)) => {
            let step = (number.abs() / 4.0).round().max(2.0);
            let with = |by: f64| Some(Condition::Compare(*fact, *comparison, Operand::Number(number + by)));
            [-1.0, 1.0, -step, step].map(with).into()
        }
        Condition::Any(choices) => choices.iter().cloned().map(Some).collect(),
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
