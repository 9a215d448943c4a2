//! `randori tune`

use std::time::Duration;

use super::idle_flags::ignored;
use super::range::RangeArgs;
use super::workbench::{GridArgs, SubjectArgs, TacticsArgs, watched};
use super::{Answer, CastArgs, Console, Error, Status};
use crate::questions::tune::{self, NAME, Target, Tune};
use crate::report::{Block, folder, words};
use crate::scenario::{Change, Editor};
use crate::study::variants::{Bench, Dial, Grid};

const EXAMPLES: &str = "\
Examples:
  randori tune duel.toml --vary rules.dv_special=9..21 --target win_rate.mei=0.5
  randori tune duel.toml --vary fighters.guard.hp=20..60:5 --target win_rate.mei=0.45..0.55 --target rounds=..6 --write
  randori tune cast.toml --tournament --vary rules.dv_special=9..21 --target spread=..0.1
  randori tune cast.toml --tournament --survey --vary moves.iron_grip.dv=9..21 --vary moves.counter_throw.dv=9..21 --target spread=min --budget 120";

/// With this many dials, a grid of more points than this is searched even if no budget is given.
const MANY_DIALS: usize = 3;
const MOST_RACED: usize = 1_000;
const USUAL_BUDGET: Duration = Duration::from_secs(60);
const USUAL_TOLERANCE: f64 = 0.02;

/// Find the values that bring a metric to a target
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    tactics: TacticsArgs,
    #[command(flatten)]
    grid: GridArgs,
    /// A metric and the value or band that it should have, such as win_rate.mei=0.5, rounds=4..6 or spread=min; may be repeated
    #[arg(long, value_name = "METRIC=VALUE", required = true)]
    target: Vec<String>,
    /// How near to a single value is near enough [default: 0.02]
    #[arg(long, value_name = "MARGIN", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Search for at most about this long, and do not try every combination [default: 60, where three or more --vary
    /// flags make over 1,000]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// Put the best values into the scenario's file, keeping its comments and layout
    #[arg(long)]
    write: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    if args.write {
        Editor::open(&args.subject.path)?;
    }
    let tune = args.tune(console)?;
    let to = args.subject.destination(&tune.bench.scenario().stem, NAME)?;
    let tuned = watched(console, |progress| tune.play(progress))?;
    let (mut report, mut status) =
        (tune.report(&tuned), tuned.answer().map_or(Status::Unmet, |_| Status::Done));
    if args.write {
        match args.write(&tune.grid, tuned.answer(), console) {
            Ok(note) => drop(report.terminal(Block::note(note))),
            Err(error) => status = console.fail(&error),
        }
    }
    Ok(Answer::new(report, to).with_status(status))
}

impl Args {
    fn tune(&self, console: &Console) -> Result<Tune, Error> {
        let written = self.range.over(self.grid.load(&self.subject, console)?, console)?;
        let tolerance = self.tolerance.unwrap_or(USUAL_TOLERANCE);
        let targets = self.target.iter().map(|text| Target::parse(text, tolerance, &written));
        let targets: Vec<Target> = targets.collect::<Result<_, _>>()?;
        if self.tolerance.is_some() && !targets.iter().any(Target::is_single) {
            console.warn(&ignored("tolerance", "no --target is a single value"));
        }
        let bench = Bench::new(written, targets.iter().map(|target| target.metric.clone()).collect())
            .with(self.tactics.effort());
        if targets.iter().filter(|target| target.aim.is_some()).count() > 1 {
            return Err(Error::input(
                "only one --target can be min or max. Give the others a band, as in rounds=..6.",
            ));
        }
        let has_many = self.grid.vary.len() >= MANY_DIALS;
        let unchecked = (self.budget.is_some() || has_many)
            .then(|| Grid::unchecked(&bench, &self.grid.vary))
            .transpose()?;
        let (grid, budget) =
            match unchecked.filter(|grid| self.budget.is_some() || grid.points().len() > MOST_RACED) {
                Some(grid) => {
                    grid.check_overlaps(&bench, &self.subject.scenario.cast.sets()?)?;
                    (grid, Some(self.budget.unwrap_or(USUAL_BUDGET)))
                }
                None => (self.grid.grid(&self.subject, &bench, tune::RACE_SHARE)?, None),
            };
        if let Some(dial) = grid.dials.iter().find(|dial| ["duels", "seed"].contains(&dial.path.as_str())) {
            return Err(Error::input(format!(
                "`{0}` is no part of the game, so it cannot be tuned. Give --{0}.",
                dial.path
            )));
        }
        Ok(Tune::new(bench, grid, targets, tolerance, budget)?)
    }

    /// Edits the scenario's file as it is now, and says what was done.
    fn write(&self, grid: &Grid, answer: Option<usize>, console: &Console) -> Result<String, Error> {
        let (path, has_set) = (&self.subject.path, !self.subject.scenario.cast.set.is_empty());
        // After --set, a value that seems to be as written may not be the file's.
        let is_new = |&(_, (dial, value)): &(Change, (&Dial, &str))| has_set || !dial.is_written(value);
        let all = answer.into_iter().flat_map(|point| grid.changes(point).into_iter().zip(grid.at(point)));
        let mut changes: Vec<Change> = all.filter(is_new).map(|(change, _)| change).collect();
        if changes.is_empty() {
            return Ok(format!("{} is unchanged.", path.display()));
        }
        if self.grid.alone {
            // --system may be all that makes the file whole.
            let flags = CastArgs { set: Vec::new(), ..self.subject.scenario.cast.clone() };
            let draft = flags.draft(path)?;
            let pins =
                changes.iter().map(|change| draft.pins_against(change)).collect::<Result<Vec<_>, _>>()?;
            changes.splice(..0, pins.concat());
        }
        folder::replace_file(path, &Editor::open(path)?.edited(&changes)?)?;
        if has_set {
            console.warn("the values of --set were not written, and the target may depend on them.");
        }
        Ok(format!("Set {} in {}.", words::list(changes.iter().map(Change::to_string)), path.display()))
    }
}

fn tolerance(text: &str) -> Result<f64, String> {
    tune::number(text)
        .filter(|&margin| margin > 0.0)
        .ok_or("write a number above 0; 0.02 is two percentage points".into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds =
        text.trim().trim_end_matches('s').parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds above 0, such as 60".into())
}
