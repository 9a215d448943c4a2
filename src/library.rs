//! What other programs may call. All of it is a promise, so it wraps the types that are free to change.

use std::path::Path;

use crate::scenario::{self, Draft};
use crate::sim;
use crate::stats::{self, Figure};
use crate::study::Contest;

/// A scenario file's values. Each has the right type and range; whether they make sense together is checked when
/// it is run.
#[derive(Clone, Debug)]
pub struct Scenario(Draft);

impl Scenario {
    /// Reads a scenario file, or a report's `summary.json`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Draft::load(path.as_ref()).map(Scenario).map_err(Error::scenario)
    }

    /// Reads a scenario from its text. Any includes are relative to the current folder.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Draft::from_text("scenario", text).map(Scenario).map_err(Error::scenario)
    }

    /// Changes a value as `--set` does: `set("rules.dv_special", 13)`, `set("duels", "10M")`.
    /// After an error the scenario is as it was.
    pub fn set(&mut self, path: &str, value: impl ToString) -> Result<&mut Self, Error> {
        self.0.set(path, &value.to_string()).map_err(Error::scenario)?;
        Ok(self)
    }

    /// Plays its duels on every core.
    pub fn run(&self) -> Result<Results, Error> {
        let Contest { scenario, matchup } = Contest::new(self.0.check().map_err(Error::scenario)?);
        let tally = sim::run(&matchup, scenario.seed, 0..scenario.duels, &());
        let side = |(index, side): (usize, &scenario::Side)| Side {
            id: side.id.clone(),
            wins: tally.wins(Some(index)).total(),
            win_rate: Estimate::of(tally.win_rate(Some(index))),
        };
        Ok(Results {
            duels: scenario.duels,
            sides: scenario.sides.iter().enumerate().map(side).collect(),
            draw_rate: Estimate::of(tally.win_rate(None)),
            mean_rounds: Estimate::of(tally.mean_rounds()),
        })
    }

    /// As [`run`](Self::run), on this many threads. The results are the same.
    pub fn run_on_threads(&self, threads: usize) -> Result<Results, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
        pool.map_err(|cause| Error(format!("cannot start {threads} threads: {cause}")))?
            .install(|| self.run())
    }
}

/// What came of a scenario's duels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// How many were played.
    pub duels: u64,
    /// Both sides, in the scenario's order.
    pub sides: Vec<Side>,
    /// The share of duels that reached the round limit.
    pub draw_rate: Estimate,
    /// The mean of the round in which a duel ended.
    pub mean_rounds: Estimate,
}

impl Results {
    /// The side with this id.
    pub fn side(&self, id: &str) -> Option<&Side> {
        self.sides.iter().find(|side| side.id.eq_ignore_ascii_case(id))
    }
}

/// How one side did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Side {
    /// A fighter with no `side` is a side under its own id.
    pub id: String,
    /// How many duels it won.
    pub wins: u64,
    /// The share of duels that it won, from 0 to 1.
    pub win_rate: Estimate,
}

/// A measured figure, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The interval's lower bound.
    pub low: f64,
    /// The interval's upper bound.
    pub high: f64,
}

impl Estimate {
    fn of(figure: Figure) -> Self {
        let stats::Estimate { value, low, high } = figure.estimate().expect("a scenario has a duel at least");
        Estimate { value, low, high }
    }
}

/// Why a scenario could not be read, changed or run. Its text says where, why and what to do.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn scenario(error: scenario::Error) -> Self {
        Error(error.to_string())
    }
}
