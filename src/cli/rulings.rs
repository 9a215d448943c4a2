//! `randori rulings`

use super::range::RangeArgs;
use super::workbench::{MetricArgs, SubjectArgs, TacticsArgs, watched};
use super::{Answer, Console, Error};
use crate::questions::rulings::{self, NAME};
use crate::study::variants::Bench;

const EXAMPLES: &str = "\
Examples:
  randori rulings duel.toml
  randori rulings duel.toml --metric duration.hold.guard";

/// How much does the answer hang on our reading of the games' unclear rules?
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
    metrics: MetricArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    let bench = Bench::named(args.range.over(args.subject.load(console)?, console)?, &args.metrics.names)?
        .with(args.tactics.effort());
    let to = args.subject.destination(&bench.scenario().stem, NAME)?;
    let report = watched(console, |progress| rulings::play(&bench, progress))?;
    Ok(Answer::new(report, to))
}
