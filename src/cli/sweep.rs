//! `randori sweep`

use super::workbench::{GridArgs, MetricArgs, SubjectArgs, watched};
use super::{Console, Error, OutputArgs, Status};
use crate::questions::sweep::{NAME, Sweep};
use crate::report::folder;
use crate::study::shard::{Part, Shards};
use crate::study::variants::Bench;

const EXAMPLES: &str = "\
Examples:
  randori sweep duel.toml --vary rules.dv_special=11..19
  randori sweep duel.toml --vary rules.dv_special=11..19 --vary fighters.guard.armor=none,kevlar
  randori sweep duel.toml --vary moves.iron_grip.dv=9..21:2 --metric duration.hold.guard
  randori sweep cast.toml --tournament --vary rules.dv_special=11..19";

/// What if? Play every combination of some values on the same dice
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    metrics: MetricArgs,
    /// Play only one part of the grid, such as 3/16, and write it for `randori merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Part>,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let bench = Bench::named(args.subject.load(args.grid.format(), console)?, &args.metrics.names)?;
    let grid = args.grid.grid(&bench, args.shard.map_or(1.0, |part| 1.0 / f64::from(part.of)))?;
    let (stem, output) = (bench.scenario().stem.clone(), &args.subject.output);
    let sweep = Sweep { bench, grid };
    if let Some(part) = args.shard {
        let dir = output.folder(&stem, NAME);
        folder::check(&dir, &[&part.file_name()])?;
        let swept = watched(console, |progress| sweep.play(sweep.share(part), progress))?;
        output.deliver_shard(&dir, part, sweep.shard(part, &swept), console)?;
    } else {
        let dir = args.subject.folder(&stem, NAME)?;
        let report =
            watched(console, |progress| sweep.report(&sweep.play(sweep.grid.points(), progress)?, progress))?;
        output.deliver(&dir, report, console)?;
    }
    Ok(Status::Done)
}

/// Writes the report of a sweep that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs, console: &Console) -> Result<Status, Error> {
    let (sweep, swept) = Sweep::merged(shards)?;
    let report = watched(console, |progress| sweep.report(&swept, progress))?;
    output.deliver(&output.folder(&shards.job.stem, NAME), report, console).map(|()| Status::Done)
}
