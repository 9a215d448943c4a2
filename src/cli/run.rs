//! `randori run`

mod answer;
mod balance;
mod batch;

use std::path::PathBuf;

use balance::BalanceArgs;

use super::flags::Numbers;
use super::idle_flags::ignored;
use super::range::{FOR_TESTS, RANGE_FLAGS, RangeArgs};
use super::workbench::TacticsArgs;
use super::{Answer, Console, Error, OutputArgs, Progress, ScenarioArgs};
use crate::questions::run::{self, Extent, Options, Request, Run};
use crate::scenario::{Scenario, limits};
use crate::study::metric::Format;
use crate::study::shard::{Part, Shards};

const EXAMPLES: &str = "\
Examples:
  randori run scenarios/aikido-vs-karate.toml
  randori run scenarios/aikido-vs-karate.toml --duels 10M --set rules.dv_special=13
  randori run scenarios/*.toml --precision 0.001
  randori run scenarios/aikido-vs-karate.toml --duels 1e10 --shard 3/16";

/// Play a scenario's duels, print a summary and write a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("survey", |flag| flag.help(FOR_TESTS)))]
pub struct Args {
    /// Scenario files, a report's summary.json, or - for standard input
    #[arg(value_name = "SCENARIO", required = true)]
    paths: Vec<PathBuf>,
    /// The DVs at which to give each move's odds, beside its own [default: 13,15]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    dv: Option<Numbers>,
    /// Play until every win rate is known this closely: 0.001 is ± 0.1 points. --duels is then the most to play
    #[arg(long, value_name = "MARGIN", value_parser = margin, conflicts_with = "shard")]
    precision: Option<f64>,
    /// Play only one part of the duels, such as 3/16, and write it for `randori merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = RANGE_FLAGS)]
    shard: Option<Part>,
    /// Coach both sides first, as `randori coach --all` does, and say how far that moved the verdict
    #[arg(long, conflicts_with_all = RANGE_FLAGS)]
    coach: bool,
    /// Stay, and play it again whenever a file that it uses is saved
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    /// Play no more duels to find what else the verdict hangs on, such as who attacks whom
    #[arg(long)]
    no_checks: bool,
    #[command(flatten)]
    balance: BalanceArgs,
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
    let [path] = &args.paths[..] else {
        let scenarios = batch::load(&args.paths, &args.scenario, console)?;
        let requests = scenarios.into_iter().map(|scenario| args.request(scenario, console));
        return batch::play(requests.collect::<Result<_, _>>()?, &args.output, console);
    };
    let request = args.request(args.scenario.load(path, console)?, console)?;
    let to = args.output.destination(&request.scenario.stem, "run");
    let to = to.for_part(request.part(), &request.data(), run::CHARTS)?;
    let played = {
        let progress = Progress::new(console, Some(request.planned())).keeping_partial();
        request.play(&progress)?
    };
    answer::imprecision(&played).inspect(|warning| console.warn(warning));
    answer::of(played, to)
}

/// The report of a run that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs, console: &Console) -> Result<Answer, Error> {
    let run = Run::merged(shards, &Progress::new(console, Some(0)))?.ok_or(Error::Interrupted)?;
    answer::of(run::Played::Whole(run), output.destination(&shards.job.stem, "run"))
}

impl Args {
    fn request(&self, mut scenario: Scenario, console: &Console) -> Result<Request, Error> {
        let extent = match (self.shard, self.precision) {
            (Some(part), _) => Extent::Shard(part),
            (None, Some(margin)) => {
                Extent::Precise { margin, most_duels: self.scenario.duels.unwrap_or(limits::DUELS as u64) }
            }
            (None, None) => Extent::Whole,
        };
        let dvs = self.dv.clone().map_or(run::USUAL_DVS.into(), |dvs| dvs.0);
        let mut demands = self.balance.demands(&scenario, self.paths.len() > 1)?;
        (demands.tactics, demands.searches) = (self.tactics.adapting, self.tactics.searches);
        // Among several scenarios, the flag may be meant for the others.
        if self.paths.len() == 1 {
            if demands.strict && demands.baseline.is_none() && scenario.expectations.is_empty() {
                console.warn(&ignored("strict", "there is no [[expect]] table and no --baseline"));
            }
            if self.dv.is_some() && scenario.moves.is_empty() {
                console.warn(&ignored("dv", "the aif system has no special moves"));
            }
        }
        let range_tests = self.range.take_tests(&mut scenario, Format::Duel, console)?;
        if self.paths.len() == 1 && range_tests.is_none() {
            self.tactics.warn_if_idle(&scenario, self.coach, console);
        }
        let mut request = Request::new(
            scenario,
            Options { extent, dvs, coach: self.coach, no_checks: self.no_checks },
            demands,
        )?;
        request.range_tests = range_tests;
        Ok(request)
    }
}

fn margin(text: &str) -> Result<f64, String> {
    (text.trim().parse().ok().filter(|margin| (1e-6..=0.5).contains(margin)))
        .ok_or("write a fraction from 0.000001 to 0.5; 0.001 is a tenth of a percentage point".into())
}
