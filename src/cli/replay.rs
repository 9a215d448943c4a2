//! `randori replay`

use std::path::PathBuf;

use super::{CastArgs, Console, Error, ScenarioArgs, Status, flags};
use crate::report::{Block, Report};
use crate::rules::Named;
use crate::scenario::limits;
use crate::study::Contest;
use crate::study::replay::Replay;

const EXAMPLES: &str = "\
Examples:
  randori replay scenarios/aikido-vs-karate.toml --duel 7
  randori replay reports/aikido-vs-karate/summary.json --duel 123456";

/// Show one duel of a run blow by blow, with each roll and modifier
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario file, a report's summary.json, or - for standard input
    #[arg(value_name = "SCENARIO")]
    path: PathBuf,
    /// Which duel, counting from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..limits::DUELS as u64))]
    duel: u64,
    /// The seed of the run [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = flags::seed)]
    seed: Option<u64>,
    /// Print the duel's result and its lines as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cast: CastArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let flags = ScenarioArgs { duels: None, seed: args.seed, cast: args.cast };
    let contest = Contest::new(flags.load(&args.path, console)?);
    let (scenario, replay) = (&contest.scenario, Replay::new(&contest, args.duel));
    if args.json {
        let winner = replay.outcome.and_then(|outcome| outcome.winner);
        let json = serde_json::json!({
            "duel": args.duel,
            "seed": scenario.seed,
            "winner": winner.map_or("draw", |side| &scenario.sides[usize::from(side)].id),
            "ending": replay.outcome.map(|outcome| outcome.ending.id()),
            "rounds": replay.rounds,
            "lines": replay.lines,
        });
        console.print(format!("{json:#}\n"))?;
    } else {
        let mut report =
            Report::new(&scenario.title, format!("Duel {} of seed {}", args.duel, scenario.seed));
        console.show(report.terminal(Block::code("", replay.lines.join("\n"))))?;
    }
    Ok(Status::Done)
}
