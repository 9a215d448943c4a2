//! `randori run`

use std::path::PathBuf;

use super::{Console, Error, OutputArgs, Progress, ScenarioArgs, Status};
use crate::analysis::{Contest, summary};
use crate::report::{Data, Report, words};

use crate::sim;

const EXAMPLES: &str = "\
Examples:
  randori run scenarios/aikido-vs-karate.toml
  randori run scenarios/aikido-vs-karate.toml --duels 10M --set rules.dv_special=13";

/// Play a scenario's duels, print a summary and write a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario file, a report's summary.json, or - for standard input
    #[arg(value_name = "SCENARIO")]
    path: PathBuf,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let Contest { scenario, matchup } = Contest::new(args.scenario.load(&args.path, console)?);
    let dir = args.output.folder(&scenario.stem, "run");
    args.output.check(&dir, &["win_rates"], &[])?;

    let progress = Progress::new(console, Some(scenario.duels));
    let tally = sim::run(&matchup, scenario.seed, 0..scenario.duels, &progress);
    progress.finish()?;

    let mut data = Data::new("win_rates", "side,wins,duels,rate,low,high".split(','));
    let mut rates = Vec::new();
    for winner in [Some(0), Some(1), None] {
        let id = winner.map_or("draw", |side| &scenario.sides[side].id);
        let rate = tally.win_rate(winner).estimate();
        data.row().put(id).put(tally.wins(winner).total()).put(scenario.duels).put(rate);
        rates.extend(rate.map(|rate| format!("{id} {}", words::rate(rate))));
    }
    let mut report = Report::new(&scenario.title, rates.join(", "));
    report.data.push(data);
    summary::attach(&mut report, &scenario, []);
    args.output.deliver(&dir, report, console)?;
    Ok(Status::Done)
}
