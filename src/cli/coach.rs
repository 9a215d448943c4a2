//! `randori coach`

use std::path::{Path, PathBuf};

use super::{Answer, Console, Error, OutputArgs, Progress, ScenarioArgs, Status};
use crate::questions::coach::{self, Coaching};
use crate::report::{Block, folder};
use crate::scenario::{Editor, Scenario, did_you_mean};
use crate::study::Contest;

const EXAMPLES: &str = "\
Examples:
  randori coach scenarios/aikido-vs-karate.toml --fighter mei
  randori coach scenarios/aikido-vs-karate.toml --fighter mei --write
  randori coach scenarios/judo-vs-wrestler.toml --all";

const COMMAND: &str = "coach";

/// Search for better tactics and openings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("who").required(true))]
pub struct Args {
    /// A scenario file, a report's summary.json, or - for standard input
    #[arg(value_name = "SCENARIO")]
    path: PathBuf,
    /// The fighter or side to coach, while the rest fight as they do
    #[arg(long, value_name = "ID", group = "who")]
    fighter: Option<String>,
    /// Coach the sides in turn until neither gains
    #[arg(long, group = "who")]
    all: bool,
    /// Save the lists into the scenario file, keeping its comments and layout
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    if args.write {
        Editor::open(&args.path)?;
    }
    let scenario = args.scenario.load(&args.path, console)?;
    let pupils = args.fighter.as_deref().map(|id| pupils(&scenario, id)).transpose()?;
    let to = args.output.destination(&scenario.stem, COMMAND).for_report(coach::DATA, coach::CHARTS)?;

    let progress = Progress::new(console, None);
    progress.doing("searching");
    let contest = Contest::new(scenario);
    let (coaching, again) = match pupils.zip(args.fighter.as_deref()) {
        Some((pupils, id)) => (coach::fighters(contest, &pupils, &progress), vec![COMMAND, "--fighter", id]),
        None => (coach::all(contest, &progress), vec![COMMAND, "--all"]),
    };
    progress.doing("confirming");
    let mut report = coaching.report(&again, &progress).ok_or(Error::Interrupted)?;
    progress.finish()?;

    let mut status = Status::Done;
    if args.write {
        match save(&coaching, &args.path) {
            Ok(note) => drop(report.terminal(Block::note(note))),
            Err(error) => status = console.fail(&error),
        }
    }
    Ok(Answer::new(report, to).with_status(status))
}

/// A fighter, or else all of a side.
fn pupils(scenario: &Scenario, id: &str) -> Result<Vec<usize>, Error> {
    let side = || scenario.side(id).map(|side| scenario.sides[side].fighters.clone());
    scenario.fighter(id).map(|who| vec![who]).or_else(side).ok_or_else(|| {
        let known = scenario.fighters.iter().map(|fighter| fighter.id.as_str());
        Error::input(format!(
            "--fighter: there is no fighter or side `{id}` in this duel. {}",
            did_you_mean(id, known)
        ))
    })
}

/// Says what became of the file. It is read again, since it may have been edited during the search.
fn save(coaching: &Coaching, path: &Path) -> Result<String, Error> {
    if !coaching.changed_anything() {
        return Ok(format!("{} is as it was.", path.display()));
    }
    folder::replace_file(path, &Editor::open(path)?.edited(&coaching.changes()?)?)?;
    Ok(format!("Saved the lists in {}.", path.display()))
}
