//! An earlier report's win rates, and how far a run has drifted from them.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::scenario::{Origin, Problem, Scenario, limits};
use crate::sim::Tally;
use crate::stats::Estimate;
use crate::study::expect::{About, Judged};
use crate::study::metric::{Format, Metric};

/// Shards store it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Baseline {
    rates: Vec<Rate>,
    max_drift: f64,
    /// With no links in it. Shards may be played on other machines, so they leave it out.
    #[serde(skip)]
    path: Option<PathBuf>,
}

/// A row of `win_rates.csv`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rate {
    side: String,
    rate: f64,
    low: f64,
    high: f64,
}

#[derive(Deserialize)]
struct Summary {
    results: Results,
}

#[derive(Deserialize)]
struct Results {
    win_rates: Vec<Rate>,
}

impl Baseline {
    /// The report must have both of this scenario's sides.
    pub fn load(path: &Path, max_drift: f64, scenario: &Scenario) -> Result<Baseline, Problem> {
        let refuse = |why: String| {
            Problem::new(&Origin::place(&format!("--baseline {}", path.display())), why)
                .help("Name the summary.json that an earlier `randori run` of this scenario wrote.")
        };
        let rates = rates_in(path).map_err(refuse)?;
        if !rates.iter().all(|row| [0.0, row.low, row.rate, row.high, 1.0].is_sorted()) {
            return Err(refuse("its win rates are damaged".into()));
        }
        match scenario
            .sides
            .iter()
            .find(|side| !rates.iter().any(|row| row.side.eq_ignore_ascii_case(&side.id)))
        {
            Some(side) => Err(refuse(format!("it has no side `{}`", side.id))),
            None => Ok(Baseline { rates, max_drift, path: path.canonicalize().ok() }),
        }
    }

    /// Whether it was read from this file or, if that is no longer known, may have been.
    pub fn is_from(&self, file: &Path) -> bool {
        match &self.path {
            Some(path) => file.canonicalize().is_ok_and(|file| file == *path),
            None => rates_in(file).is_ok_and(|rates| rates == self.rates),
        }
    }

    /// A test for each side, and one for draws.
    pub fn judge(&self, scenario: &Scenario, tally: &Tally) -> Vec<Judged> {
        let judged = |old: &Rate| {
            let metric =
                Metric::parse(&format!("win_rate.{}", old.side), &Origin::BuiltIn, scenario, Format::Duel)
                    .ok()?;
            let estimate = metric.of_duels(scenario, tally).estimate().map(|new| drift(old, new));
            Some(Judged {
                metric,
                about: About::Drift,
                min: Some(-self.max_drift),
                max: Some(self.max_drift),
                estimate,
                frozen: None,
            })
        };
        self.rates.iter().filter_map(judged).collect()
    }
}

fn rates_in(path: &Path) -> Result<Vec<Rate>, String> {
    let file = crate::scenario::inputs::open(path).map_err(|cause| format!("cannot read it: {cause}"))?;
    let summary: Summary = serde_json::from_reader(BufReader::new(file.take(limits::SUMMARY_BYTES as u64)))
        .map_err(|cause| format!("it has no win rates to read: {cause}"))?;
    Ok(summary.results.win_rates)
}

/// Newcombe's interval for independent runs. Where the two shared their dice, it errs on the wide side.
fn drift(old: &Rate, new: Estimate) -> Estimate {
    let (value, both) = (new.value - old.rate, |one: f64, other: f64| (one * one + other * other).sqrt());
    Estimate {
        value,
        low: value - both(new.value - new.low, old.high - old.rate),
        high: value + both(new.high - new.value, old.rate - old.low),
    }
}
