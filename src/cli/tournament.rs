//! `randori tournament`

use std::path::PathBuf;

use super::idle_flags::ignored;
use super::output::Destination;
use super::range::{FOR_TESTS, RANGE_FLAGS, RangeArgs};
use super::workbench::{TacticsArgs, watched};
use super::{Answer, Console, Error, OutputArgs, Progress, ScenarioArgs, Status};
use crate::questions::tournament::{self, Options, Played, Tournament};
use crate::sim::Monitor;
use crate::study::expect::Judgement;
use crate::study::metric::Format;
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
#[command(mut_arg("survey", |flag| flag.help(FOR_TESTS)))]
pub struct Args {
    /// A scenario file, a roster (CSV or .xlsx), a report's summary.json, or - for standard input
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// Exit with 1 if a balance test is undecided, too
    #[arg(long)]
    strict: bool,
    /// Coach both sides of each pair first, which takes seconds a pair, and say how far that moved the scores
    #[arg(long, conflicts_with_all = RANGE_FLAGS)]
    coach: bool,
    /// Play only one part of the duels, such as 3/16, and write it for `randori merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = RANGE_FLAGS)]
    shard: Option<Part>,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    tactics: TacticsArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    if args.scenario.cast.versus.is_some() {
        return Err(Error::input(
            "a tournament plays every side. For one pair, give --versus to `randori run`.",
        ));
    }
    let TacticsArgs { adapting, searches } = args.tactics;
    let options = Options { strict: args.strict, coach: args.coach, tactics: Some(adapting), searches };
    let mut cast = args.scenario.load_cast(&args.path, console)?;
    let mut range_tests = args.range.take_tests(&mut cast.everyone, Format::Tournament, console)?;
    let tournament = Tournament::new(cast, options)?;
    match &mut range_tests {
        Some(tests) => tests.effort = options.effort(),
        None => args.tactics.warn_if_idle(&tournament.cast().everyone, args.coach, console),
    }
    if args.strict && tournament.cast().everyone.expectations.is_empty() {
        console.warn(&ignored("strict", "no [[expect]] table is about the tournament"));
    }
    let to = args.output.destination(&tournament.cast().everyone.stem, COMMAND);
    let to = to.for_part(args.shard, tournament::DATA, tournament::CHARTS)?;

    let over_range =
        range_tests.map(|tests| watched(console, |progress| tests.judge(progress))).transpose()?;
    let part = args.shard.unwrap_or(Part { number: 1, of: 1 });
    let progress = Progress::new(console, Some(tournament.duels(part))).keeping_partial();
    let played = tournament.play(part, &progress);
    let was_interrupted = progress.should_stop();
    drop(progress);

    Ok(match args.shard {
        None if was_interrupted => {
            Answer::partial(tournament.partial_report(&played).ok_or(Error::Interrupted)?, to)
        }
        None => answer(&tournament, &played, over_range, to),
        Some(_) if was_interrupted => return Err(Error::Interrupted),
        Some(part) => Answer::shard(part, tournament.shard(part, &played), to),
    })
}

/// The report of a tournament that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs) -> Result<Answer, Error> {
    let (tournament, played) = Tournament::merged(shards)?;
    Ok(answer(&tournament, &played, None, output.destination(&shards.job.stem, COMMAND)))
}

fn answer(
    tournament: &Tournament,
    played: &Played,
    over_range: Option<Judgement>,
    to: Destination,
) -> Answer {
    let judgement = over_range.unwrap_or_else(|| tournament.judge(played));
    let status = if judgement.is_unmet(tournament.options.strict) { Status::Unmet } else { Status::Done };
    let metrics = tournament.metrics(played);
    Answer::new(tournament.report(played, &judgement), to)
        .with_status(status)
        .with_complaints(judgement.complaints())
        .with_metrics(move || metrics.clone())
}
