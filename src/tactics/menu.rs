//! What a team is learning from: the lines on offer, the lists that it follows, and the trials so far.

use std::ops::Range;

use super::fit::{self, Rule, Trim};
use super::plan::{Line, Plan, Team, place_of};
use super::trials::{Ask, Bands, Trials};
use crate::rules::{Fact, MoveId, OpeningLine, Setup, Sheet, Tactic};

pub struct Menu {
    pub fighters: Vec<usize>,
    pub tactics: Course<Tactic>,
    pub openings: Course<OpeningLine>,
    declined: Vec<MoveId>,
    /// Other lists that it sometimes spars with, so that the enemy keeps its answers to them.
    pub partners: Vec<Rules>,
    /// Where it does not learn: plans that it follows as often as its own.
    pub others: Vec<Plan>,
}

/// Both lists, in the terms of a menu.
#[derive(Clone, PartialEq)]
pub struct Rules {
    pub tactics: Vec<Rule>,
    pub openings: Vec<Rule>,
}

/// One of the two lists. On a sheet the columns come first, and then the list.
pub struct Course<L> {
    /// Lines with no condition. A list that may change has its last resort as the first.
    pub columns: Vec<L>,
    /// How many columns it began with. Variations join them later.
    pub first_columns: usize,
    /// For each column, the one that is like it but spends nothing.
    pub plainer: Vec<usize>,
    trims: Vec<Trim>,
    pub is_open: bool,
    rules: Vec<Rule>,
    /// Those that the engine offers, and then each thing that the first list asked.
    pub facts: Vec<Fact>,
    offered_facts: usize,
    trials: Trials,
}

impl Menu {
    pub fn new(setup: &Setup, Team { fighters, plan, open }: &Team) -> Self {
        let who = fighters[0];
        let (mut tactics, mut openings) = (Vec::new(), Vec::new());
        if open.tactics {
            tactics.push(setup.last_resort(who));
            setup.lines(who).into_iter().for_each(|line| _ = place_of(&mut tactics, line));
        }
        if open.openings {
            openings.extend(setup.openings().into_iter().map(OpeningLine::from));
        }
        let facts = setup.facts(who);
        let (tactics, openings) =
            (Course::new(tactics, &plan.tactics, &facts), Course::new(openings, &plan.openings, &facts));
        Menu {
            fighters: fighters.clone(),
            tactics,
            openings,
            declined: plan.declined.clone(),
            partners: Vec::new(),
            others: Vec::new(),
        }
    }

    /// Offers the variations of each line that is on the list. Until they are tried they count as that line did.
    pub fn vary(&mut self, setup: &Setup) {
        let (who, course) = (self.fighters[0], &mut self.tactics);
        let listed: Vec<usize> = course.listed_columns().filter(|_| course.is_open).collect();
        for column in listed {
            for line in setup.variations(who, &course.columns[column]) {
                if place_of(&mut course.columns, line) == course.trials.gains.len() {
                    course.trials.gains.push(course.trials.gains[column].clone());
                }
            }
        }
        let plainer = |(column, line): (usize, &Tactic)| {
            let plain = line.spending_nothing();
            course.columns.iter().position(|other| *other == plain).unwrap_or(column)
        };
        course.plainer = course.columns.iter().enumerate().map(plainer).collect();
        let column_of = |line: &Tactic| course.columns.iter().position(|other| other == line);
        let trim = |line: &Tactic| Trim {
            count: line.trimmings(),
            plainer: line.trimmed().iter().filter_map(column_of).collect(),
        };
        course.trims = course.columns.iter().map(trim).collect();
    }

    pub fn is_open(&self) -> bool {
        self.tactics.is_open || self.openings.is_open
    }

    pub fn rules(&self) -> Rules {
        Rules { tactics: self.tactics.rules.clone(), openings: self.openings.rules.clone() }
    }

    /// Fits the lists to these trials and those before them, without the `barred` columns of tactics.
    pub fn learn(&mut self, tactics: Trials, openings: Trials, barred: &[usize]) {
        self.tactics.learn(tactics, barred);
        self.openings.learn(openings, &[]);
    }

    /// For when the lists are so new that what was tried with the old ones would mislead.
    pub fn forget_trials(&mut self) {
        self.tactics.trials.forget();
        self.openings.trials.forget();
    }

    /// Changes that the trials hint at but cannot prove.
    pub fn hunches(&self, barred: &[usize]) -> Vec<Rules> {
        let tactics =
            self.tactics.hunches(barred).into_iter().map(|tactics| Rules { tactics, ..self.rules() });
        tactics
            .chain(self.openings.hunches(&[]).into_iter().map(|openings| Rules { openings, ..self.rules() }))
            .collect()
    }

    /// A list that stalls preys on one habit and is helpless against another, so it is of use only against an enemy
    /// whose lists are known.
    pub fn stalling_columns(&self) -> Vec<usize> {
        (0..self.tactics.columns.len()).filter(|&column| self.tactics.columns[column].stalls()).collect()
    }

    /// Gives back the old lists.
    pub fn adopt(&mut self, rules: Rules) -> Rules {
        let old = self.rules();
        (self.tactics.rules, self.openings.rules) = (rules.tactics, rules.openings);
        old
    }

    /// The lists with one bold change on top, and the routine that it may need. Such a change can take several turns
    /// to pay, each of which would lose by itself.
    pub fn gambits(&self, setup: &Setup) -> Vec<Rules> {
        let (who, course) = (self.fighters[0], &self.tactics);
        let rules = |lines: Vec<Tactic>| -> Vec<Rule> {
            let columns =
                lines.into_iter().filter_map(|line| course.columns.iter().position(|other| *other == line));
            columns.filter(|_| course.is_open).map(Rule::plain).collect()
        };
        let on_top = |tactics: &[Rule], openings: &[Rule]| {
            let joined = |top: &[Rule], old: &[Rule]| {
                top.iter().chain(old.iter().filter(|rule| !top.contains(rule))).cloned().collect()
            };
            Rules {
                tactics: joined(tactics, &course.rules),
                openings: joined(openings, &self.openings.rules),
            }
        };
        let (routine, mut gambits) = (rules(setup.routine(who)), Vec::new());
        for rule in &routine {
            gambits.push(on_top(std::slice::from_ref(rule), &[]));
            // All that the other lines would spend is saved for this one.
            if let Some(most) = (0..course.columns.len())
                .find(|&other| other != rule.column && course.plainer[other] == rule.column)
            {
                let mut thrifty = on_top(&[Rule::plain(most)], &[]);
                thrifty.tactics[1..].iter_mut().for_each(|rule| rule.column = course.plainer[rule.column]);
                gambits.push(thrifty);
            }
        }
        gambits.extend(
            rules(setup.bold_lines(who))
                .into_iter()
                .map(|rule| on_top(&[&routine[..], &[rule]].concat(), &[])),
        );
        // An opening comes only of the kind of attack that the last resort is.
        let opener = [routine.clone(), rules(vec![setup.last_resort(who)])].concat();
        for column in (0..self.openings.columns.len()).filter(|_| self.openings.is_open) {
            gambits.extend([&routine, &opener].map(|tactics| on_top(tactics, &[Rule::plain(column)])));
        }
        gambits
    }

    /// With every line, and the last resorts.
    pub fn whole(&self, rules: &Rules) -> Plan {
        Plan {
            tactics: self.tactics.whole(&rules.tactics),
            openings: self.openings.whole(&rules.openings),
            declined: self.declined.clone(),
        }
    }

    /// Puts the columns on a sheet, then the lists, then the partners' and others. Gives the places of each pair of lists.
    pub fn give_to(&self, sheet: &mut Sheet) -> Vec<[Range<usize>; 2]> {
        let (tactics, openings) = (self.tactics.columns.clone(), self.openings.columns.clone());
        Plan { tactics, openings, declined: self.declined.clone() }.give_to(sheet);
        let add = |plan: Plan| {
            let before = [sheet.tactics.len(), sheet.openings.len()];
            sheet.tactics.extend(plan.tactics);
            sheet.openings.extend(plan.openings);
            [before[0]..sheet.tactics.len(), before[1]..sheet.openings.len()]
        };
        let own = [self.rules()];
        let plans = own.iter().chain(&self.partners).map(|rules| self.whole(rules));
        plans.chain(self.others.iter().cloned()).map(add).collect()
    }

    /// Where a list may change, without the lines that were idle.
    pub fn plan(&self, setup: &Setup, used_tactics: &[bool], used_openings: &[bool]) -> Plan {
        let (tactics, openings) = (self.tactics.lines(), self.openings.lines());
        let mut plan = Plan { tactics, openings, declined: self.declined.clone() };
        if self.tactics.is_open {
            plan.drop_idle_tactics(setup, self.fighters[0], |place| used_tactics[place]);
        }
        if self.openings.is_open {
            plan.drop_idle_openings(|place| used_openings[place]);
        }
        plan
    }
}

impl<L: Line> Course<L> {
    /// The list may change if any `columns` are offered.
    fn new(mut columns: Vec<L>, list: &[L], offered: &[Fact]) -> Self {
        let (mut facts, is_open) = (offered.to_vec(), !columns.is_empty());
        let rule = |line: &L| Rule {
            column: place_of(&mut columns, line.bare()),
            asks: (line.parts().into_iter())
                .map(|part| Ask { fact: place_of(&mut facts, Fact::Whether(part)), cut: 0, above: true })
                .collect(),
        };
        let rules = list.iter().map(rule).collect();
        let trials = Trials::new(columns.len(), facts.len());
        Course {
            trims: vec![Trim::default(); columns.len()],
            first_columns: columns.len(),
            plainer: (0..columns.len()).collect(),
            columns,
            is_open,
            rules,
            facts,
            offered_facts: offered.len(),
            trials,
        }
    }

    fn line(&self, rule: &Rule) -> L {
        self.columns[rule.column]
            .asking(rule.asks.iter().map(|ask| self.facts[ask.fact].asked(ask.cut, ask.above)).collect())
    }

    fn lines(&self) -> Vec<L> {
        self.rules.iter().map(|rule| self.line(rule)).collect()
    }

    fn whole(&self, rules: &[Rule]) -> Vec<L> {
        let last_resort = self.columns.first().filter(|_| self.is_open).cloned();
        rules.iter().map(|rule| self.line(rule)).chain(last_resort).collect()
    }

    fn listed_columns(&self) -> impl Iterator<Item = usize> {
        self.places().map(|place| self.column_at(place))
    }

    /// Where the lines of the list stand on the sheet.
    pub fn places(&self) -> Range<usize> {
        self.columns.len()..self.columns.len() + self.rules.len() + usize::from(self.is_open)
    }

    pub fn column_at(&self, place: usize) -> usize {
        self.rules.get(place - self.columns.len()).map_or(0, |rule| rule.column)
    }

    /// For each column, the places of the lines to read with it on top.
    pub fn orders(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let columns = if self.is_open { self.columns.len() } else { 0 };
        (0..columns).map(|column| [column].into_iter().chain(self.places()))
    }

    pub fn blank_trials(&self) -> Trials {
        Trials::new(self.columns.len(), self.facts.len())
    }

    fn hunches(&self, barred: &[usize]) -> Vec<Vec<Rule>> {
        if !self.is_open || self.trials.choices() == 0 {
            return Vec::new();
        }
        let bands = Bands::new(&self.trials, self.offered_facts);
        let columns = (0..self.columns.len()).filter(|column| !barred.contains(column)).collect();
        fit::hunches(&self.trials, &bands, &self.trims, columns, self.rules.clone())
    }

    fn learn(&mut self, trials: Trials, barred: &[usize]) {
        if self.is_open {
            self.trials.extend(trials);
            let bands = Bands::new(&self.trials, self.offered_facts);
            let columns = (0..self.columns.len()).filter(|column| !barred.contains(column)).collect();
            self.rules =
                fit::fit(&self.trials, &bands, &self.trims, columns, std::mem::take(&mut self.rules));
        }
    }
}
