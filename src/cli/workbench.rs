//! What the commands of the workbench have in common.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::idle_flags::ignored;
use super::output::Destination;
use super::{Console, Error, OutputArgs, Progress, ScenarioArgs};
use crate::rules::Named;
use crate::scenario::Scenario;
use crate::study::Stopped;
use crate::study::metric::Format;
use crate::study::playbook::{Adapting, Effort, Searches};
use crate::study::variants::{Bench, Budget, Grid, Variant};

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

#[derive(clap::Args, Clone, Copy)]
pub struct TacticsArgs {
    /// How default tactics follow a change: frozen keeps the lists of the scenario as written, adapt takes others where
    /// they are surely better, and coached does so after a far longer search
    #[arg(long = "tactics", value_name = "HOW", default_value = "adapt", value_parser = adapting(), ignore_case = true)]
    pub adapting: Adapting,
    /// Measure each change with the default tactics of so many separate searches, such as 5, and give the mean. Its
    /// interval then covers the luck of the search too. It takes that many times as long
    #[arg(long, value_name = "N", default_value = "1", value_parser = searches)]
    pub searches: Searches,
}

#[derive(clap::Args)]
pub struct GridArgs {
    /// A path and its values: 11..19, 0..20:5 or none,kevlar. Repeat it for every combination
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    pub vary: Vec<String>,
    /// Play every side of a cast against every other; the metrics are then spread and score.<fighter>
    #[arg(long, conflicts_with_all = ["versus", "against"])]
    tournament: bool,
    /// Change only the fighter that a --vary names, and not those who are `like` it
    #[arg(long)]
    pub alone: bool,
    /// Refuse a grid that would take longer than this
    #[arg(long, value_name = "HOURS", default_value_t = 1.0, value_parser = hours, display_order = 600)]
    max_hours: f64,
}

impl SubjectArgs {
    /// The scenario as written, with its warnings shown.
    pub fn load(&self, console: &Console) -> Result<Variant, Error> {
        Ok(shown(Variant::new(&self.scenario.draft(&self.path)?, Format::Duel)?, console))
    }

    /// For a command whose CSV file and chart have its name, once the folder is known to take them.
    pub fn destination(&self, stem: &str, command: &str) -> Result<Destination, Error> {
        self.output.destination(stem, command).for_report(&[command], &[command])
    }
}

impl TacticsArgs {
    pub fn effort(self) -> Effort {
        Effort::new(self.adapting, self.searches)
    }

    /// For a command whose only changes are those of its balance tests.
    pub fn warn_if_idle(self, scenario: &Scenario, is_coached: bool, console: &Console) {
        if self.searches.is_one() {
            return;
        }
        if is_coached {
            console.warn(&ignored("searches", "--coach leaves nobody with default tactics"));
        } else if scenario.expectations.iter().all(|test| test.when.is_empty()) {
            console.warn(&ignored("searches", "no [[expect]] table has a `when`"));
        }
    }
}

impl GridArgs {
    /// The scenario that the grid varies, with its warnings shown.
    pub fn load(&self, subject: &SubjectArgs, console: &Console) -> Result<Variant, Error> {
        let draft = subject.scenario.draft(&subject.path)?;
        let format = if self.tournament { Format::Tournament } else { Format::Duel };
        Ok(shown(Variant::new(&if self.alone { draft.without_likes() } else { draft }, format)?, console))
    }

    /// `share` is the part of the grid's duels that will be played.
    pub fn grid(&self, subject: &SubjectArgs, bench: &Bench, share: f64) -> Result<Grid, Error> {
        let share = share * bench.effort.searches.count() as f64;
        let grid = Grid::new(bench, &self.vary, Budget { share, hours: self.max_hours })?;
        grid.check_overlaps(bench, &subject.scenario.cast.sets()?)?;
        Ok(grid)
    }
}

fn shown(written: Variant, console: &Console) -> Variant {
    console.problems(&written.scenario().warnings());
    written
}

/// Does work that tells the progress bar how much of it there is.
pub fn watched<T>(console: &Console, work: impl FnOnce(&Progress) -> Result<T, Stopped>) -> Result<T, Error> {
    work(&Progress::new(console, Some(0))).map_err(|Stopped| Error::Interrupted)
}

fn hours(text: &str) -> Result<f64, String> {
    text.trim().parse().ok().filter(|&hours| hours > 0.0).ok_or("write a number above 0, such as 8".into())
}

fn searches(text: &str) -> Result<Searches, String> {
    text.trim().parse::<usize>().unwrap_or(0).try_into()
}

fn adapting() -> impl TypedValueParser<Value = Adapting> {
    PossibleValuesParser::new(Adapting::ALL.iter().map(|each| each.id()))
        .map(|id| Adapting::from_id(&id.to_lowercase()).unwrap_or_default())
}
