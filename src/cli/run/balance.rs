//! The flags of `run` that make it a balance test.

use std::path::{Path, PathBuf};

use crate::cli::Error;
use crate::questions::run::{Baseline, Demands};
use crate::questions::tune;
use crate::scenario::Scenario;
use crate::study::summary;

#[derive(clap::Args)]
pub struct BalanceArgs {
    /// Exit with 1 if a balance test is undecided, too
    #[arg(long)]
    strict: bool,
    /// An earlier run's summary.json: fail if a win rate has surely moved from it. For several scenarios, the
    /// earlier run's folder
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How far a win rate may move from the baseline's; 0.02 is two percentage points
    #[arg(long, value_name = "MARGIN", default_value_t = 0.02, requires = "baseline", value_parser = drift)]
    max_drift: f64,
}

impl BalanceArgs {
    /// Fails if the baseline is not of this scenario.
    pub fn demands(&self, scenario: &Scenario, is_one_of_several: bool) -> Result<Demands, Error> {
        let load = |path: &PathBuf| -> Result<Baseline, Error> {
            Ok(Baseline::load(&summary_in(path, scenario, is_one_of_several)?, self.max_drift, scenario)?)
        };
        let baseline = self.baseline.as_ref().map(load).transpose()?;
        Ok(Demands { strict: self.strict, baseline, ..Demands::default() })
    }
}

fn summary_in(path: &Path, scenario: &Scenario, is_one_of_several: bool) -> Result<PathBuf, Error> {
    match (path.is_dir(), is_one_of_several) {
        (false, false) => Ok(path.into()),
        (true, false) => Ok(path.join(summary::FILE)),
        (true, true) => Ok(path.join(&scenario.stem).join(summary::FILE)),
        (false, true) => Err(Error::input(
            "with several scenarios, --baseline is the folder that has an earlier report of each, as --out made it.",
        )),
    }
}

fn drift(text: &str) -> Result<f64, String> {
    (tune::number(text).filter(|drift| (0.0..=1.0).contains(drift)))
        .ok_or("write a fraction from 0 to 1; 0.02 is two percentage points".into())
}
