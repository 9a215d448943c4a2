//! `randori odds`

use super::flags::Numbers;
use super::{Answer, Error, OutputArgs};
use crate::questions::odds::{Checks, Escapes, Margins};
use crate::questions::run::USUAL_DVS;
use crate::report::{Block, Report};
use crate::rules::RestraintKind;
use crate::scenario::{Change, Draft, Scenario};
use crate::study::summary;

const EXAMPLES: &str = "\
Examples:
  randori odds --base 10..16 --dv 13,15
  randori odds --base 14 --against 10..18 --set rules.exploding_d10=false
  randori odds --hold 4..12 --lock 4..10 --out reports/odds
  randori odds --margin=-4..4 --hold 6

A LIST is numbers and ranges with commas between. A range includes both ends, and may have a step: 0..20:5.";

/// Two fighters for the rules to work on. Each table gives them the stats that it asks about.
const STAND_INS: &str = "
system = 'hybrid'
fighters.one = { dex = 6, body = 6, will = 6 }
fighters.other = { dex = 6, body = 6, will = 6 }
";

const USUAL_BASES: [i32; 7] = [10, 11, 12, 13, 14, 15, 16];
const USUAL_VICTIMS: [i32; 3] = [4, 6, 8];

/// Work out the exact odds of single checks, holds and locks; no scenario is needed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("out", |out| out.help("Also write CSV files and charts, in this folder")))]
pub struct Args {
    /// Stat + skill + modifiers, before the d10 [default: 10..16]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    base: Option<Numbers>,
    /// The DVs to make [default: 13,15]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    dv: Option<Numbers>,
    /// The defender's bases, for opposed checks
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    against: Option<Numbers>,
    /// Escaping a hold, for each BODY of holder and victim
    #[arg(long, value_name = "LIST", value_parser = stats)]
    hold: Option<Numbers>,
    /// Escaping a joint lock, for each BODY of the holder and WILL of the victim
    #[arg(long, value_name = "LIST", value_parser = stats)]
    lock: Option<Numbers>,
    /// Escapes by the holder's stat less the victim's, as in --margin=-4..4; --hold and --lock then give the victim's [default: -5..5]
    #[arg(long, value_name = "LIST", num_args = 0..=1, default_missing_value = "-5..5")]
    margin: Option<Numbers>,
    /// Change a rule, such as rules.meet_dv=true; may be repeated
    #[arg(long, value_name = "rules.KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<Answer, Error> {
    let scenario = stand_ins(&args.set)?;
    let setup = &scenario.setup;
    let kinds = [(RestraintKind::Hold, &args.hold), (RestraintKind::Lock, &args.lock)];
    let usual =
        (args.margin.is_some() && args.hold.is_none() && args.lock.is_none()).then_some(&USUAL_VICTIMS[..]);
    let kinds: Vec<_> =
        kinds.into_iter().filter_map(|(kind, stats)| Some((kind, list(stats).or(usual)?))).collect();
    let wants_checks = kinds.is_empty() || args.base.is_some() || args.dv.is_some() || args.against.is_some();
    let checks = wants_checks.then(|| Checks {
        setup,
        bases: list(&args.base).unwrap_or(&USUAL_BASES),
        dvs: list(&args.dv).unwrap_or(if args.against.is_some() { &[] } else { &USUAL_DVS }),
        against: list(&args.against).unwrap_or_default(),
    });
    let mut escapes = (!kinds.is_empty()).then_some(Escapes { setup, kinds });
    let margins = list(&args.margin).and_then(|margins| Some(Margins { escapes: escapes.take()?, margins }));

    let verdicts: Vec<String> = checks
        .iter()
        .map(Checks::verdict)
        .chain(escapes.iter().map(Escapes::verdict))
        .chain(margins.iter().map(Margins::verdict))
        .collect();
    let mut report = Report::new("Exact odds", verdicts.join(" "));
    let changes: Vec<String> =
        scenario.changed_rules().iter().map(|rule| format!("{} = {}", rule.key, rule.value)).collect();
    if !changes.is_empty() {
        report.both(Block::note(format!("With {}.", changes.join(", "))));
    }
    checks.iter().for_each(|checks| checks.add_to(&mut report));
    escapes.iter().for_each(|escapes| escapes.add_to(&mut report));
    margins.iter().for_each(|margins| margins.add_to(&mut report));
    summary::attach_results(&mut report);
    Ok(match &args.output.out {
        Some(dir) => Answer::new(report, args.output.in_folder(dir)),
        None => Answer::unwritten(report, &args.output),
    })
}

fn list(numbers: &Option<Numbers>) -> Option<&[i32]> {
    numbers.as_ref().map(|numbers| &numbers.0[..])
}

fn stand_ins(assignments: &[String]) -> Result<Scenario, Error> {
    let mut draft = Draft::from_text("odds", STAND_INS)?;
    for assignment in assignments {
        let change = Change::parse("--set", assignment)?;
        if !change.path().to_lowercase().starts_with("rules.") {
            return Err(Error::input(format!(
                "--set {assignment}: `odds` has no fighters, so only rules can be set, as in `--set rules.meet_dv=true`."
            )));
        }
        draft.apply(&change)?;
    }
    Ok(draft.check()?)
}

fn stats(text: &str) -> Result<Numbers, String> {
    let stats: Numbers = text.parse()?;
    if stats.0.iter().all(|&stat| stat >= 1) { Ok(stats) } else { Err("BODY and WILL are 1 or more".into()) }
}
