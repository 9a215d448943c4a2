//! `randori run`

mod balance;
mod batch;

use std::path::{Path, PathBuf};

use balance::BalanceArgs;

use super::flags::Numbers;
use super::pieces::{self, INTERRUPTED, PARTIAL};
use super::{Console, Error, OutputArgs, Progress, ScenarioArgs, Status};
use crate::questions::coach;
use crate::questions::run::{self, Run, precision};
use crate::report::{Block, File, Report, folder, words};
use crate::scenario::{Scenario, limits};
use crate::sim::{self, Monitor};
use crate::study::Contest;
use crate::study::expect::Judgement;
use crate::study::shard::{Part, Shards};

const EXAMPLES: &str = "\
Examples:
  randori run scenarios/aikido-vs-karate.toml
  randori run scenarios/aikido-vs-karate.toml --duels 10M --set rules.dv_special=13
  randori run scenarios/*.toml --precision 0.001
  randori run scenarios/aikido-vs-karate.toml --duels 1e10 --shard 3/16";

/// Play a scenario's duels, print a summary and write a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
    #[arg(long, value_name = "I/N")]
    shard: Option<Part>,
    /// Coach both sides first, as `randori coach --all` does, and say how far that moved the verdict
    #[arg(long)]
    coach: bool,
    #[command(flatten)]
    balance: BalanceArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// What came of playing one scenario.
enum Played {
    Whole(Run),
    /// It was interrupted.
    Partial(Run),
    Shard(Part, File),
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let [path] = &args.paths[..] else { return batch::run(&args, console) };
    let scenario = args.scenario.load(path, console)?;
    let dir = args.output.folder(&scenario.stem, "run");
    args.check(&scenario, &dir)?;
    let progress = Progress::new(console, Some(args.planned(&scenario)));
    let played = args.play(scenario, &progress, console);
    drop(progress);
    deliver(&played?, &dir, &args.output, console)
}

/// Writes the report of a run that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs, console: &Console) -> Result<Status, Error> {
    deliver(&Played::Whole(Run::merged(shards)?), &output.folder(&shards.job.stem, "run"), output, console)
}

impl Args {
    /// Fails now, not after a long run, on unsound balance tests or a folder that cannot take the report.
    fn check(&self, scenario: &Scenario, dir: &Path) -> Result<(), Error> {
        let has_tests = self.balance.balance(scenario, self.paths.len() > 1)?.has_tests();
        let data: Vec<&str> = run::DATA.iter().copied().chain(has_tests.then_some(Judgement::DATA)).collect();
        match self.shard {
            Some(part) => Ok(folder::check(dir, &[&part.file_name()])?),
            None => self.output.check(dir, &data, run::CHARTS),
        }
    }

    /// How many duels are sure to be played. With `--precision` that is only known as they are.
    fn planned(&self, scenario: &Scenario) -> u64 {
        let duels = self.duels(scenario);
        if self.precision.is_some() { 0 } else { duels.end - duels.start }
    }

    fn duels(&self, scenario: &Scenario) -> std::ops::Range<u64> {
        match (self.shard, self.precision) {
            (Some(part), _) => part.share(scenario.duels),
            (None, Some(_)) => 0..self.scenario.duels.unwrap_or(limits::DUELS as u64),
            (None, None) => 0..scenario.duels,
        }
    }

    fn play(&self, scenario: Scenario, progress: &Progress, console: &Console) -> Result<Played, Error> {
        let (duels, contest) = (self.duels(&scenario), Contest::new(scenario));
        let (contest, shift) = match self.coach {
            true => coach::first(contest, progress)
                .map(|(contest, shift)| (contest, Some(shift)))
                .ok_or(Error::Interrupted)?,
            false => (contest, None),
        };
        let balance = self.balance.balance(&contest.scenario, self.paths.len() > 1)?;
        let dvs = self.dv.as_ref().map_or(&run::USUAL_DVS[..], |dvs| &dvs.0);
        let tally = match self.precision {
            Some(margin) => precision::play(&contest, margin, duels.end, progress),
            None => sim::run(&contest.matchup, contest.scenario.seed, duels.clone(), progress),
        };
        let played = tally.duels().total();
        let is_precise = self.precision.map(|margin| precision::is_reached(&tally, margin));
        if played < duels.end - duels.start && (is_precise != Some(true) || progress.should_stop()) {
            let is_worth_keeping = played > 0 && self.shard.is_none();
            return is_worth_keeping
                .then(|| Played::Partial(Run { shift, ..Run::new(contest, tally, dvs) }))
                .ok_or(Error::Interrupted);
        }
        if is_precise == Some(false) {
            let (stem, duels) = (&contest.scenario.stem, words::counted(played, "duel"));
            progress.aside(|| {
                console.warn(&format!("{stem} did not reach that --precision in {duels}. Raise --duels."))
            });
        }
        Ok(match (self.shard, balance.play(duels.start..duels.start + played, progress).ok()) {
            (Some(part), Some(balance)) => {
                Played::Shard(part, Run::shard(&contest, dvs, shift, &balance, part, &tally))
            }
            (Some(_), None) => return Err(Error::Interrupted),
            (None, None) => Played::Partial(Run { shift, ..Run::new(contest, tally, dvs) }),
            (None, balance) => Played::Whole(Run { shift, balance, ..Run::new(contest, tally, dvs) }),
        })
    }
}

impl Played {
    /// What there is to say, and the status that it calls for.
    fn report(&self) -> (Report, Status) {
        match self {
            Played::Whole(run) => (run.report(), if run.is_unmet() { Status::Unmet } else { Status::Done }),
            Played::Partial(run) => {
                let duels = words::counted(run.contest.scenario.duels, "duel");
                let mut report = run.report();
                report.title += " (interrupted)";
                report.both(Block::warning(format!(
                    "interrupted after {duels}. These figures are of those alone."
                )));
                report
                    .extras
                    .push(File::new(INTERRUPTED, format!("This run was interrupted after {duels}.\n")));
                (report, Status::Interrupted)
            }
            Played::Shard(part, _) => (
                Report::new("", format!("Played {part}. `randori merge` makes the report from all of them.")),
                Status::Done,
            ),
        }
    }

    /// A line for each balance test that did not pass.
    fn complaints(&self) -> Vec<String> {
        if let Played::Whole(run) = self { run.judgement().complaints().collect() } else { Vec::new() }
    }

    /// Says where the files went.
    fn write(&self, report: &Report, dir: &Path, output: &OutputArgs) -> Result<String, Error> {
        match self {
            Played::Whole(_) => {
                let written = output.write(dir, report)?;
                pieces::clear_partial(dir)?;
                Ok(written)
            }
            Played::Partial(_) => output.write(&dir.join(PARTIAL), report),
            Played::Shard(_, file) => {
                folder::add(dir, std::slice::from_ref(file))?;
                Ok(format!("Wrote {}", dir.join(&file.name).display()))
            }
        }
    }
}

fn deliver(played: &Played, dir: &Path, output: &OutputArgs, console: &Console) -> Result<Status, Error> {
    let (mut report, status) = played.report();
    let written = played.write(&report, dir, output).map(|place| {
        report.terminal(Block::note(place));
    });
    let printed = match played {
        Played::Shard(_, file) if output.json => console.print(&file.bytes),
        _ => output.print(&report, console),
    };
    if output.json || console.quiet {
        played.complaints().iter().for_each(|complaint| console.warn(complaint));
    }
    Ok(written.and(printed).map_or_else(|error| console.fail(&error).max(status), |()| status))
}

fn margin(text: &str) -> Result<f64, String> {
    (text.trim().parse().ok().filter(|margin| (1e-6..=0.5).contains(margin)))
        .ok_or("write a fraction from 0.000001 to 0.5; 0.001 is a tenth of a percentage point".into())
}
