//! `randori survey`

use super::flags::Numbers;
use super::output::Destination;
use super::range::AcrossArgs;
use super::workbench::{SubjectArgs, watched};
use super::{Answer, Console, Error, OutputArgs, Status};
use crate::questions::run::USUAL_DVS;
use crate::questions::survey::{DATA, NAME, Options, Survey, Surveyed};
use crate::study::expect::Judgement;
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

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    let SubjectArgs { path, scenario, output, .. } = &args.subject;
    let dvs = args.dv.map_or(USUAL_DVS.into(), |dvs| dvs.0);
    let options = Options { situations: args.across.most(), dvs, strict: args.strict };
    let survey = Survey::new(&args.across.added_to(scenario.draft(path)?)?, options)?;
    console.problems(&survey.scenario().warnings());
    let to = output.destination(&survey.scenario().stem, NAME).for_part(args.shard, DATA, DATA)?;
    let part = args.shard.unwrap_or(Part { number: 1, of: 1 });
    let surveyed = watched(console, |progress| survey.play(survey.share(part), progress))?;
    match args.shard {
        Some(part) => Ok(Answer::shard(part, survey.shard(part, &surveyed), to)),
        None => answer(&survey, &surveyed, to),
    }
}

/// The report of a survey that was split into these shards.
pub fn merge(shards: &Shards, output: &OutputArgs) -> Result<Answer, Error> {
    let (survey, surveyed) = Survey::merged(shards)?;
    answer(&survey, &surveyed, output.destination(&shards.job.stem, NAME))
}

fn answer(survey: &Survey, surveyed: &Surveyed, to: Destination) -> Result<Answer, Error> {
    let judgement = Judgement::default();
    let status = if judgement.is_unmet(survey.options.strict) { Status::Unmet } else { Status::Done };
    Ok(Answer::new(survey.report(surveyed, &judgement), to)
        .with_status(status)
        .with_complaints(judgement.complaints()))
}
