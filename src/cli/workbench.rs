//! What the commands of the workbench have in common.

use std::path::PathBuf;

use super::output::Destination;
use super::{Console, Error, OutputArgs, Progress, ScenarioArgs};
use crate::study::metric::Format;
use crate::study::variants::{Bench, Grid, Stopped, Variant};

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A scenario file, a report's summary.json, or - for standard input
    #[arg(value_name = "SCENARIO")]
    pub path: PathBuf,
    #[command(flatten)]
    pub scenario: ScenarioArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(clap::Args)]
pub struct MetricArgs {
    /// What to measure, such as win_rate.mei, rounds, success.mei.iron_grip or duration.hold.guard; may be repeated
    /// [default: the first side's win rate]
    #[arg(long = "metric", value_name = "METRIC")]
    pub names: Vec<String>,
}

#[derive(clap::Args)]
pub struct GridArgs {
    /// A path and its values: 11..19, 0..20:5 or none,kevlar. Repeat it for every combination
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,
    /// Play every side of a cast against every other; the metrics are then spread and score.<fighter>
    #[arg(long, conflicts_with = "versus")]
    tournament: bool,
    /// Refuse a grid that would take longer than this
    #[arg(long, value_name = "HOURS", default_value_t = 1.0, value_parser = hours, display_order = 600)]
    max_hours: f64,
}

impl SubjectArgs {
    /// The scenario as written, with its warnings shown.
    pub fn load(&self, format: Format, console: &Console) -> Result<Variant, Error> {
        let written = Variant::new(&self.scenario.draft(&self.path)?, format)?;
        console.problems(&written.scenario().warnings());
        Ok(written)
    }

    /// For a command whose CSV file and chart have its name, once the folder is known to take them.
    pub fn destination(&self, stem: &str, command: &str) -> Result<Destination, Error> {
        self.output.destination(stem, command).for_report(&[command], &[command])
    }
}

impl GridArgs {
    pub fn format(&self) -> Format {
        if self.tournament { Format::Tournament } else { Format::Duel }
    }

    /// `share` is the part of the grid's duels that will be played.
    pub fn grid(&self, bench: &Bench, share: f64) -> Result<Grid, Error> {
        Ok(Grid::new(bench, &self.vary, share, self.max_hours)?)
    }
}

/// Does work that tells the progress bar how much of it there is.
pub fn watched<T>(console: &Console, work: impl FnOnce(&Progress) -> Result<T, Stopped>) -> Result<T, Error> {
    work(&Progress::new(console, Some(0))).map_err(|Stopped| Error::Interrupted)
}

fn hours(text: &str) -> Result<f64, String> {
    text.trim().parse().ok().filter(|&hours| hours > 0.0).ok_or("write a number above 0, such as 8".into())
}
