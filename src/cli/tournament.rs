//! `randori tournament`

use std::path::{Path, PathBuf};

use super::{Console, Error, OutputArgs, Progress, ScenarioArgs, Status, pieces};
use crate::questions::tournament::{self, Options, Played, Tournament};
use crate::report::folder;
use crate::sim::Monitor;
use crate::study::shard::{Part, Shards};

const EXAMPLES: &str = "\
Examples:
  randori tournament scenarios/casts/four-styles.toml
  randori tournament scenarios/casts/street.csv --system red --duels 100k
  randori tournament scenarios/casts/four-styles.toml --duels 1e9 --shard 3/16

--duels is the count for each pair.";

const COMMAND: &str = "tournament";

/// Play every fighter or side of a cast against every other
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("versus", |flag| flag.hide(true)))]
pub struct Args {
    /// A scenario file, a roster (CSV or .xlsx), a report's summary.json, or - for standard input
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// Exit with 1 if a balance test is undecided, too
    #[arg(long)]
    strict: bool,
    /// Coach both sides of each pair first, which takes seconds a pair, and say how far that moved the scores
    #[arg(long)]
    coach: bool,
    /// Play only one part of the duels, such as 3/16, and write it for `randori merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Part>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    if args.scenario.cast.versus.is_some() {
        return Err(Error::input(
            "a tournament plays every side. For one pair, give --versus to `randori run`.",
        ));
    }
    let options = Options { strict: args.strict, coach: args.coach };
    let tournament = Tournament::new(args.scenario.load_cast(&args.path, console)?, options)?;
    let (dir, output) = (args.output.folder(&tournament.cast().everyone.stem, COMMAND), &args.output);
    match args.shard {
        Some(part) => folder::check(&dir, &[&part.file_name()])?,
        None => output.check(&dir, tournament::DATA, tournament::CHARTS)?,
    }

    let part = args.shard.unwrap_or(Part { number: 1, of: 1 });
    let progress = Progress::new(console, Some(tournament.duels(part)));
    let played = tournament.play(part, &progress);
    let was_interrupted = progress.should_stop();
    drop(progress);

    match args.shard {
        None if was_interrupted => {
            let report = tournament.partial_report(&played).ok_or(Error::Interrupted)?;
            Ok(output.deliver_partial(&dir, report, console))
        }
        None => deliver(&tournament, &played, &dir, output, console),
        Some(_) if was_interrupted => Err(Error::Interrupted),
        Some(part) => {
            output.deliver_shard(&dir, part, tournament.shard(part, &played), console).map(|()| Status::Done)
        }
    }
}

/// Writes the report of a tournament that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs, console: &Console) -> Result<Status, Error> {
    let (tournament, played) = Tournament::merged(shards)?;
    deliver(&tournament, &played, &output.folder(&shards.job.stem, COMMAND), output, console)
}

fn deliver(
    tournament: &Tournament,
    played: &Played,
    dir: &Path,
    output: &OutputArgs,
    console: &Console,
) -> Result<Status, Error> {
    let judgement = tournament.judge(played);
    output.deliver(dir, tournament.report(played, &judgement), console)?;
    pieces::clear_partial(dir)?;
    if output.json || console.quiet {
        judgement.complaints().for_each(|complaint| console.warn(&complaint));
    }
    Ok(if judgement.is_unmet(tournament.options.strict) { Status::Unmet } else { Status::Done })
}
