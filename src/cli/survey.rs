//! `randori survey`

use super::flags::Numbers;
use super::output::Destination;
use super::range::AcrossArgs;
use super::workbench::{SubjectArgs, watched};
use super::{Answer, Console, Error, OutputArgs, Status};
use crate::questions::run::USUAL_DVS;
use crate::questions::survey::{DATA, NAME, Options, Survey, Surveyed};
use crate::study::expect::RangeTests;
use crate::study::shard::{Part, Shards};

const EXAMPLES: &str = "\
Examples:
  randori survey scenarios/casts/four-styles-survey.toml
  randori survey duel.toml --across \"fighters.*.body=4..10:2\" --across \"fighters.*.armor=none,kevlar\"
  randori survey cast.toml --situations 1000 --shard 3/16

With no [across] and no --across, it plays a stock range and prints it. --duels is the count for each pair in each \
situation.";

/// Is it fair across the range of play? Play a duel or a cast in many situations
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    across: AcrossArgs,
    /// The DVs at which to try each special move, beside its own [default: 13,15]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    dv: Option<Numbers>,
    /// Exit with 1 if a balance test is undecided, too
    #[arg(long)]
    strict: bool,
    /// Play only one part of the situations, such as 3/16, and write it for `randori merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Part>,
}

pub fn run(mut args: Args, console: &Console) -> Result<Answer, Error> {
    args.subject.scenario.cast.takes_opposition = true;
    let SubjectArgs { path, scenario, output, .. } = &args.subject;
    let dvs = args.dv.map_or(USUAL_DVS.into(), |dvs| dvs.0);
    let options = Options { situations: args.across.most(), dvs, strict: args.strict };
    let mut draft = scenario.draft(path)?;
    if let Some(opposition) = scenario.cast.opposition()?.filter(|opposition| opposition.is_several()) {
        draft.add_axis("--against", &opposition.as_dial())?;
    }
    let survey = Survey::new(&args.across.added_to(draft)?, options)?;
    console.problems(&survey.scenario().warnings());
    for set in scenario.cast.sets()?.iter().filter(|set| survey.situations.touches(set.path())) {
        console.warn(&format!(
            "an axis sets its own values over `--set {set}`. To change that axis, give --across."
        ));
    }
    let to = output.destination(&survey.scenario().stem, NAME).for_part(args.shard, DATA, DATA)?;
    let tests = RangeTests::new(survey.situations.clone())?;
    let part = args.shard.unwrap_or(Part { number: 1, of: 1 });
    let surveyed = watched(console, |progress| survey.play(survey.share(part), progress))?;
    match args.shard {
        Some(part) => Ok(Answer::shard(part, survey.shard(part, &surveyed), to)),
        None => answer(&survey, &surveyed, &tests, to, console),
    }
}

/// The report of a survey that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs, console: &Console) -> Result<Answer, Error> {
    let (survey, surveyed) = Survey::merged(shards)?;
    let tests = RangeTests::new(survey.situations.clone())?;
    answer(&survey, &surveyed, &tests, output.destination(&shards.job.stem, NAME), console)
}

fn answer(
    survey: &Survey,
    surveyed: &Surveyed,
    tests: &RangeTests,
    to: Destination,
    console: &Console,
) -> Result<Answer, Error> {
    let judgement = watched(console, |progress| tests.judge(progress))?;
    let status = if judgement.is_unmet(survey.options.strict) { Status::Unmet } else { Status::Done };
    Ok(Answer::new(survey.report(surveyed, &judgement), to)
        .with_status(status)
        .with_complaints(judgement.complaints()))
}
