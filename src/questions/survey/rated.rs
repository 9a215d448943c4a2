//! Each special move at each DV, over the whole range: how often it works and is used, and what it is worth.

use super::DATA;
use super::findings::Findings;
use super::moves::{Trial, Usage};
use crate::report::Data;
use crate::stats::{Estimate, Figure};

/// A trial over the whole range.
pub struct Rated<'a> {
    pub trial: &'a Trial,
    pub success: Option<Estimate>,
    /// In a duel of a side that knows it.
    pub uses: Option<Estimate>,
    pub worth: Figure,
    pub chosen: Option<Estimate>,
}

impl Findings<'_> {
    pub fn rated(&self) -> Vec<Rated<'_>> {
        let whole = self.situations().design.weighing(None);
        let rate = |(index, trial)| {
            let usage = |situation: usize| -> Option<&Usage> {
                self.played[situation]?.moves.get(index).and_then(Option::as_ref)
            };
            let mean = |figure: fn(&Usage) -> Figure| whole.mean(|situation| usage(situation).map(figure));
            let uses = mean(|usage| Figure::mean(&usage.attempts, &usage.duels));
            let successes = mean(|usage| Figure::mean(&usage.successes, &usage.duels));
            let attempts: f64 = whole
                .rows
                .iter()
                .filter_map(|&each| usage(each))
                .map(|each| each.attempts.total() as f64)
                .sum();
            let success = Figure::derive(&[&successes, &uses], (0.0, 1.0), |both| both[0] / both[1]);
            Rated {
                trial,
                success: success.resting_on(attempts).estimate(),
                uses: uses.estimate(),
                worth: mean(Usage::worth),
                chosen: mean(Usage::chosen).resting_on(f64::INFINITY).estimate(),
            }
        };
        self.survey.trials.iter().enumerate().map(rate).collect()
    }
}

pub fn data(rated: &[Rated]) -> Data {
    let mut data = Data::new(DATA[2], "move,dv,success,uses,worth,worth_low,worth_high,chosen".split(','));
    let value = |estimate: Option<Estimate>| estimate.map(|estimate| estimate.value);
    for Rated { trial, success, uses, worth, chosen } in rated {
        let row = data.row().put(&trial.label.id).put(trial.dv).put(value(*success)).put(value(*uses));
        row.put(worth.estimate()).put(value(*chosen));
    }
    data
}
