//! Fits a list to its trials, one change at a time, for as long as a change is surely worth its length.

use super::lead::Lead;
use super::trials::{Ask, Bands, Totals, Trials};
use crate::stats::Order;

const MOST_CHANGES: usize = 12;
const MOST_ASKS: usize = 3;
const MOST_LINES: usize = 16;

/// In score per duel: what a line must gain, each thing that it asks, and each trimming. A plain line is nearly free, since
/// it may be the answer to something that has not happened yet.
const LINE_COST: f32 = 0.0001;
const ASK_COST: f32 = 0.0005;
const TRIM_COST: f32 = 0.002;

/// By how many standard errors a change must gain. The best of many conditions is often just lucky.
const TO_SHORTEN: f32 = 0.5;
const TO_ADD: f32 = 1.5;
const TO_ASK: f32 = 2.5;

/// A hunch needs only this share of those, but a gain that a race could confirm.
const HUNCH: f32 = 0.3;
const LEAST_HUNCH: f32 = 0.003;
const MOST_HUNCHES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub column: usize,
    pub asks: Vec<Ask>,
}

impl Rule {
    pub fn plain(column: usize) -> Self {
        Rule { column, asks: Vec::new() }
    }
}

/// What makes a column longer to read than its bare Action.
#[derive(Clone, Default)]
pub struct Trim {
    pub count: usize,
    /// The columns that are like it, but for one thing less.
    pub plainer: Vec<usize>,
}

/// It may add lines from these `columns`.
pub fn fit(
    trials: &Trials,
    bands: &Bands,
    trims: &[Trim],
    mut columns: Vec<usize>,
    list: Vec<Rule>,
) -> Vec<Rule> {
    let mut fit = Fit::new(trials, bands, trims, list);
    for _ in 0..MOST_CHANGES {
        let changes = fit.cuts().into_iter().chain(fit.additions(&mut columns));
        let Some(best) =
            changes.filter(|change| change.merit > 0.0).max_by(|a, b| a.merit.total_cmp(&b.merit))
        else {
            break;
        };
        fit = Fit::new(trials, bands, trims, best.list).without_shadowed();
    }
    fit.list
}

/// The likeliest changes that the trials hint at but cannot prove, the best first.
pub fn hunches(
    trials: &Trials,
    bands: &Bands,
    trims: &[Trim],
    mut columns: Vec<usize>,
    list: Vec<Rule>,
) -> Vec<Vec<Rule>> {
    let fit = Fit { doubt: HUNCH, ..Fit::new(trials, bands, trims, list) };
    let mut changes: Vec<Change> = fit.cuts().into_iter().chain(fit.additions(&mut columns)).collect();
    changes.retain(|change| change.merit > LEAST_HUNCH);
    changes.greatest_first(|change| change.merit);
    changes.into_iter().take(MOST_HUNCHES).map(|change| change.list).collect()
}

struct Change {
    list: Vec<Rule>,
    merit: f32,
}

/// A list, and what it does at each choice.
struct Fit<'a> {
    trials: &'a Trials,
    bands: &'a Bands,
    trims: &'a [Trim],
    list: Vec<Rule>,
    /// The choices at which each line is taken, and then those at which none is.
    taken: Vec<Vec<usize>>,
    gains: Vec<f32>,
    /// The share of the usual standard errors that it asks for.
    doubt: f32,
}

impl<'a> Fit<'a> {
    fn new(trials: &'a Trials, bands: &'a Bands, trims: &'a [Trim], list: Vec<Rule>) -> Self {
        let mut fit = Fit {
            doubt: 1.0,
            trials,
            bands,
            trims,
            taken: vec![Vec::new(); list.len() + 1],
            gains: Vec::new(),
            list,
        };
        for choice in 0..trials.choices() {
            let (place, gain) = fit.read(0, choice);
            fit.taken[place].push(choice);
            fit.gains.push(gain);
        }
        fit
    }

    fn applies(&self, rule: &Rule, choice: usize) -> bool {
        !self.trials.gains[rule.column][choice].is_nan()
            && rule.asks.iter().all(|&ask| self.trials.holds(ask, choice))
    }

    /// Which line is taken, reading on from this place, and its gain.
    fn read(&self, from: usize, choice: usize) -> (usize, f32) {
        let place = (from..self.list.len()).find(|&place| self.applies(&self.list[place], choice));
        let gain = self.trials.gains[place.map_or(0, |place| self.list[place].column)][choice];
        (place.unwrap_or(self.list.len()), if gain.is_nan() { self.trials.idle[choice] } else { gain })
    }

    /// A line that no trial could have taken stays, since nothing is known against it.
    fn without_shadowed(mut self) -> Self {
        for place in (0..self.list.len()).rev() {
            let rule = &self.list[place];
            if self.taken[place].is_empty() && (0..self.gains.len()).any(|choice| self.applies(rule, choice))
            {
                self.list.remove(place);
                self.taken.remove(place);
            }
        }
        self
    }

    fn change(&self, merit: f32, edit: impl FnOnce(&mut Vec<Rule>)) -> Change {
        let mut list = self.list.clone();
        edit(&mut list);
        Change { list, merit }
    }

    /// The lead from putting this rule ahead of the line at `place`.
    fn lead_of(&self, rule: &Rule, place: usize) -> Lead {
        let taken = self.taken[place..].iter().flatten().filter(|&&choice| self.applies(rule, choice));
        taken.map(|&choice| self.trials.gains[rule.column][choice] - self.gains[choice]).collect()
    }

    /// Taking a line out, taking it less often, and asking one thing less of it.
    fn cuts(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (place, rule) in self.list.iter().enumerate().filter(|&(place, _)| !self.taken[place].is_empty())
        {
            let mut skipping = self.bands.totals();
            for &choice in &self.taken[place] {
                skipping.add(choice, self.read(place + 1, choice).1 - self.gains[choice]);
            }
            let saved = LINE_COST + ASK_COST * rule.asks.len() as f32;
            changes.push(self.change(
                skipping.all.bound(if rule.asks.is_empty() {
                    -TO_ADD * self.doubt
                } else {
                    -TO_SHORTEN * self.doubt
                }) + saved,
                |list| _ = list.remove(place),
            ));
            if let Some((ask, bound)) =
                skipping.best(TO_ASK * self.doubt).filter(|_| rule.asks.len() < MOST_ASKS)
            {
                changes.push(self.change(bound - ASK_COST, |list| list[place].asks.push(ask.opposite())));
            }
            for &column in &self.trims[rule.column].plainer {
                let gains = &self.trials.gains[column];
                let gain = |&choice: &usize| if gains[choice].is_nan() { self.read(place + 1, choice).1 } else { gains[choice] } - self.gains[choice];
                let merit =
                    self.taken[place].iter().map(gain).collect::<Lead>().bound(-TO_SHORTEN * self.doubt)
                        + TRIM_COST;
                changes.push(self.change(merit, |list| list[place].column = column));
            }
            for dropped in 0..rule.asks.len() {
                let mut wider = rule.clone();
                wider.asks.remove(dropped);
                let merit = self.lead_of(&wider, place).bound(-TO_SHORTEN * self.doubt) + ASK_COST;
                changes.push(self.change(merit, |list| list[place] = wider));
            }
        }
        changes
    }

    /// The best new line for each column. Columns that show no promise are dropped, to save looking again.
    fn additions(&self, columns: &mut Vec<usize>) -> Vec<Change> {
        let mut changes = Vec::new();
        if self.list.len() >= MOST_LINES {
            return changes;
        }
        columns.retain(|&column| {
            let add = |totals: &mut Totals, place: usize| {
                let gains = &self.trials.gains[column];
                self.taken[place]
                    .iter()
                    .for_each(|&choice| totals.add(choice, gains[choice] - self.gains[choice]));
            };
            let mut best: Option<(f32, usize, Vec<Ask>)> = None;
            let mut offer = |bound: f32, place: usize, asks: Vec<Ask>| {
                let more = self.trims[column]
                    .count
                    .saturating_sub(self.list.get(place).map_or(0, |rule| self.trims[rule.column].count));
                let merit = bound - LINE_COST - TRIM_COST * more as f32 - ASK_COST * asks.len() as f32;
                if merit > best.as_ref().map_or(0.0, |best| best.0) {
                    best = Some((merit, place, asks));
                }
            };
            let (mut from_here, mut has_promise) = (self.bands.totals(), false);
            for place in (0..=self.list.len()).rev().filter(|&place| !self.taken[place].is_empty()) {
                let before = from_here.all;
                add(&mut from_here, place);
                if from_here.all == before {
                    continue;
                }
                offer(from_here.all.bound(-TO_ADD * self.doubt), place, Vec::new());
                has_promise =
                    has_promise || from_here.all.sum > 0.0 || from_here.best(TO_ADD * self.doubt).is_some();
                if let Some((ask, bound)) = from_here.best(TO_ASK * self.doubt) {
                    offer(bound, place, vec![ask]);
                }
                // In place of a line that has a condition, always or in part.
                let Some(Rule { asks, .. }) = self.list.get(place).filter(|rule| !rule.asks.is_empty())
                else {
                    continue;
                };
                let mut here = self.bands.totals();
                add(&mut here, place);
                if here.all.bound(-TO_ADD * self.doubt) > 0.0 {
                    has_promise = true;
                    let lead = self.lead_of(&Rule { column, asks: asks.clone() }, place);
                    offer(
                        lead.bound(-TO_ADD * self.doubt) + ASK_COST * asks.len() as f32,
                        place,
                        asks.clone(),
                    );
                }
                if let Some((ask, _)) = here.best(TO_ASK * self.doubt).filter(|_| asks.len() < MOST_ASKS) {
                    let rule = Rule { column, asks: [&asks[..], &[ask]].concat() };
                    offer(self.lead_of(&rule, place).bound(-TO_ASK * self.doubt), place, rule.asks);
                }
            }
            changes.extend(best.map(|(merit, place, asks)| {
                self.change(merit, |list| list.insert(place, Rule { column, asks }))
            }));
            has_promise
        });
        changes
    }
}
