//! `randori worth`

use super::range::{RANGE_FLAGS, RangeArgs};
use super::workbench::{SubjectArgs, TacticsArgs, watched};
use super::{Answer, Console, Error};
use crate::questions::coach;
use crate::questions::worth::{NAME, Worth};
use crate::report::words;
use crate::scenario::{Scenario, did_you_mean};
use crate::study::variants::Variant;
use crate::study::{Contest, Stopped};

const EXAMPLES: &str = "\
Examples:
  randori worth duel.toml
  randori worth duel.toml --fighter mei --duels 200k --coach";

/// What is +1 in each stat and skill worth, and each move?
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    tactics: TacticsArgs,
    /// Only this fighter; may be repeated [default: all]
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    fighter: Vec<String>,
    /// Coach both sides first, and measure each move against the best play without it
    #[arg(long, conflicts_with_all = RANGE_FLAGS)]
    coach: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    let scenario = args.subject.scenario.load(&args.subject.path, console)?;
    let (fighters, to) = (args.fighters(&scenario)?, args.subject.destination(&scenario.stem, NAME)?);
    let written = args.range.over(Variant::Duel(scenario.clone()), console)?;
    let flags = args.fighter.iter().flat_map(|id| ["--fighter", id]);
    let again =
        [NAME].into_iter().chain(flags).chain(args.coach.then_some("--coach")).map(String::from).collect();
    let report = watched(console, |progress| {
        let worth = if args.coach {
            let (contest, shift) =
                coach::first(Contest::watched(scenario, progress), progress).ok_or(Stopped)?;
            Worth::new(Variant::Duel(contest.scenario), &fighters, Some(shift))
        } else {
            Worth::new(written, &fighters, None)
        };
        worth.with(args.tactics.effort()).play(again, progress)
    })?;
    Ok(Answer::new(report, to))
}

impl Args {
    fn fighters(&self, scenario: &Scenario) -> Result<Vec<usize>, Error> {
        let find = |id: &String| {
            scenario.fighter(id).ok_or_else(|| {
                let help = did_you_mean(id, scenario.fighters.iter().map(|fighter| fighter.id.as_str()));
                Error::input(format!("--fighter: there is no fighter `{}`. {help}", words::short(id)))
            })
        };
        let named: Vec<usize> = self.fighter.iter().map(find).collect::<Result<_, _>>()?;
        Ok((0..scenario.fighters.len()).filter(|who| named.is_empty() || named.contains(who)).collect())
    }
}
