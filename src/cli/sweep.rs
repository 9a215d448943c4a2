//! `randori sweep`

use super::range::RangeArgs;
use super::workbench::{GridArgs, MetricArgs, SubjectArgs, TacticsArgs, watched};
use super::{Answer, Console, Error, OutputArgs};
use crate::questions::sweep::{NAME, Sweep};
use crate::study::shard::{Part, Shards};
use crate::study::variants::Bench;

const EXAMPLES: &str = "\
Examples:
  randori sweep duel.toml --vary rules.dv_special=11..19
  randori sweep duel.toml --vary rules.dv_special=11..19 --vary fighters.guard.armor=none,kevlar
  randori sweep duel.toml --vary moves.iron_grip.dv=9..21:2 --metric duration.hold.guard
  randori sweep my-build.toml --against stock
  randori sweep cast.toml --tournament --vary rules.dv_special=11..19";

/// What if? Play every combination of some values on the same dice
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("vary", |vary| vary.required(false).required_unless_present("against")))]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    tactics: TacticsArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    metrics: MetricArgs,
    /// Play only one part of the grid, such as 3/16, and write it for `randori merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Part>,
}

pub fn run(mut args: Args, console: &Console) -> Result<Answer, Error> {
    args.subject.scenario.cast.takes_opposition = true;
    let opposition = args.subject.scenario.cast.opposition()?;
    if let Some(opposition) =
        opposition.filter(|opposition| opposition.is_several() || args.grid.vary.is_empty())
    {
        args.grid.vary.push(opposition.as_dial());
    }
    let written = args.range.over(args.grid.load(&args.subject, console)?, console)?;
    let bench = Bench::named(written, &args.metrics.names)?.with(args.tactics.effort());
    let grid =
        args.grid.grid(&args.subject, &bench, args.shard.map_or(1.0, |part| 1.0 / f64::from(part.of)))?;
    let to = args.subject.output.destination(&bench.scenario().stem, NAME);
    let (to, sweep) = (to.for_part(args.shard, &[NAME], &[NAME])?, Sweep { bench, grid });
    watched(console, |progress| {
        Ok(match args.shard {
            Some(part) => {
                Answer::shard(part, sweep.shard(part, &sweep.play(sweep.share(part), progress)?), to)
            }
            None => Answer::new(sweep.report(&sweep.play(sweep.grid.points(), progress)?, progress)?, to),
        })
    })
}

/// The report of a sweep that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs, console: &Console) -> Result<Answer, Error> {
    let (sweep, swept) = Sweep::merged(shards)?;
    let report = watched(console, |progress| sweep.report(&swept, progress))?;
    Ok(Answer::new(report, output.destination(&shards.job.stem, NAME)))
}
