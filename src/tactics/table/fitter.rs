//! One fighter's lists, each judged by what it is worth against the best reply to it.

use super::model::Model;
use super::sample::{Play, Sample};
use super::values::Values;
use crate::rules::Setup;
use crate::stats::Order;
use crate::tactics::dice::Dice;
use crate::tactics::menu::{Menu, Rules};
use crate::tactics::plan::{Open, Plan, Team};

/// How often lists are fitted to the best play.
const FITS: usize = 5;

/// How often the best of those is mended, and how many changes are tried each time.
const MENDINGS: usize = 5;
const CHANGES: usize = 3;

/// Lists that are this near to the best play need no mending.
const NEAR_ENOUGH: f32 = 0.005;

/// A smaller gain may be only from values that have not quite settled.
const LEAST_GAIN: f32 = 0.001;

/// Of two lists that are nearly as good, each line or condition counts this much against the longer.
const LENGTH_COST: f32 = 0.0005;

pub struct Fitter<'a> {
    setup: &'a Setup,
    menu: Menu,
    barred: Vec<usize>,
    /// Of the best play, and what the start is then worth.
    best: Values<'a>,
    most_worth: f32,
    dice: Dice,
}

/// Lists, against the best reply to them.
#[derive(Clone)]
struct Judged<'a> {
    rules: Rules,
    values: Values<'a>,
    worth: f32,
}

impl Judged<'_> {
    fn merit(&self) -> f32 {
        self.worth - cost(&self.rules)
    }
}

fn cost(rules: &Rules) -> f32 {
    let lengths = rules.tactics.iter().chain(&rules.openings).map(|rule| 1 + rule.asks.len());
    LENGTH_COST * lengths.sum::<usize>() as f32
}

pub fn menu(setup: &Setup, who: usize) -> Menu {
    Menu::new(setup, &Team { fighters: vec![who], plan: Plan::usual(setup, who), open: Open::BOTH })
}

impl<'a> Fitter<'a> {
    pub fn new(setup: &'a Setup, model: &'a Model, who: usize, discount: f32, seed: u64) -> Self {
        let (menu, mut best) = (menu(setup, who), Values::new(model, who, discount));
        let barred = menu.stalling_columns();
        let most_worth = best.solve(None, &barred, 0.0);
        Fitter { setup, menu, barred, best, most_worth, dice: Dice::new(seed) }
    }

    /// The plan that loses least comes first.
    pub fn plans(mut self) -> Vec<Plan> {
        let (fitted, plans): (Vec<_>, Vec<_>) = self.fitted().into_iter().unzip();
        let mended = self.mended(&fitted[0]).map(|mended| self.follow(&mended).0);
        mended.into_iter().chain(plans).collect()
    }

    /// Lists that are worth less than the `least` are not worked out in full.
    fn judge(&self, rules: Rules, least: f32) -> Judged<'a> {
        // From other lists' values it would stop too soon.
        let mut values = self.best.clone();
        let worth = values.solve(Some(&rules), &self.barred, least);
        Judged { rules, values, worth }
    }

    /// Their plan, without the lines that stay idle, and what the best play would gain on them.
    fn follow(&mut self, Judged { rules, values, .. }: &Judged) -> (Plan, Sample) {
        let play = Play { rules: Some(rules), worths: &self.best, enemy: values };
        let sample = Sample::new(&self.menu, &play, &mut self.dice);
        self.menu.adopt(rules.clone());
        (self.menu.plan(self.setup, &sample.used_tactics, &sample.used_openings), sample)
    }

    /// Each is fitted to the best play, where the reply to the one before takes it. The best comes first.
    fn fitted(&mut self) -> Vec<(Judged<'a>, Plan)> {
        let play = Play { rules: None, worths: &self.best, enemy: &self.best };
        let (mut sample, mut found) = (Sample::new(&self.menu, &play, &mut self.dice), Vec::new());
        for _ in 0..FITS {
            self.menu.learn(sample.tactics, sample.openings, &self.barred);
            let judged = self.judge(self.menu.rules(), 0.0);
            let (plan, next) = self.follow(&judged);
            found.push((judged, plan));
            sample = next;
        }
        found.greatest_first(|(judged, plan)| judged.worth - LENGTH_COST * plan.length() as f32);
        found
    }

    /// A short list cannot follow up as the best play would. So here a line is worth what these lists make of it, and
    /// a change stays only if it gains against the new reply. `None` if none does.
    fn mended(&mut self, fitted: &Judged<'a>) -> Option<Judged<'a>> {
        let (mut own, mut tried) = (fitted.clone(), vec![fitted.rules.clone()]);
        for _ in 0..MENDINGS {
            if self.most_worth - own.worth < NEAR_ENOUGH {
                break;
            }
            let (mut changes, bar) = (self.changes(&own), own.merit() + LEAST_GAIN);
            changes.retain(|rules| !tried.contains(rules));
            let mut judged = changes.into_iter().take(CHANGES).map(|rules| {
                tried.push(rules.clone());
                let least = bar + cost(&rules);
                self.judge(rules, least)
            });
            own = judged.find(|new| new.merit() > bar).unwrap_or(own);
        }
        (own.rules != fitted.rules).then_some(own)
    }

    /// All the changes that a sample calls for at once, and then the likeliest one by one.
    fn changes(&mut self, Judged { rules, values, .. }: &Judged) -> Vec<Rules> {
        let play = Play { rules: Some(rules), worths: values, enemy: values };
        let sample = Sample::new(&self.menu, &play, &mut self.dice);
        self.menu.adopt(rules.clone());
        self.menu.forget_trials();
        self.menu.learn(sample.tactics, sample.openings, &self.barred);
        let refitted = self.menu.adopt(rules.clone());
        [refitted].into_iter().chain(self.menu.hunches(&self.barred)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::samples::{Sample, scenario};
    use crate::tactics::bare;

    #[test]
    fn mending_alone_wins_back_most_of_what_the_usual_lists_lose_to_their_best_reply() {
        let (mut before, mut after) = (0.0, 0.0);
        for number in (2..24).step_by(3) {
            let setup = bare(&scenario(&Sample::new(5, number).text()).setup);
            let model = Model::new(&setup, &[0, 1].map(|who| menu(&setup, who))).unwrap();
            for who in 0..2 {
                let mut fitter = Fitter::new(&setup, &model, who, 0.999, 1);
                let usual = fitter.judge(fitter.menu.rules(), 0.0);
                let mended = fitter.mended(&usual).unwrap_or(usual.clone());
                assert!(mended.merit() >= usual.merit(), "sample {number}");
                // Where values have not settled, a list can seem to beat the best play. That is no gain.
                before += (fitter.most_worth - usual.worth).max(0.0);
                after += (fitter.most_worth - mended.worth).max(0.0);
            }
        }
        assert!(after < before / 2.0, "{after} of {before}");
    }
}
