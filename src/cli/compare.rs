//! `randori compare`

use std::path::{Path, PathBuf};

use super::range::RangeArgs;
use super::workbench::{MetricArgs, SubjectArgs, TacticsArgs, watched};
use super::{Answer, Console, Error};
use crate::questions::compare::{self, Comparison, NAME};
use crate::report::words;
use crate::scenario::{Change, Scenario};
use crate::study::variants::Variant;

const EXAMPLES: &str = "\
Examples:
  randori compare before.toml after.toml
  randori compare duel.toml --set rules.dv_special=13 --metric win_rate.mei --metric rounds

With one scenario, --set makes B from it. With two, --set changes both.";

/// Play two scenarios on the same dice, and show what differs in them and in their results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    tactics: TacticsArgs,
    /// The scenario to compare it with, B [default: the first, A, with the changes of --set]
    #[arg(value_name = "OTHER")]
    other: Option<PathBuf>,
    /// Change only the fighter that a --set names, and not those who are `like` it
    #[arg(long, conflicts_with = "other")]
    alone: bool,
    #[command(flatten)]
    metrics: MetricArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    let (a, b, names) = match &args.other {
        Some(other) => args.two_files(other, console)?,
        None => args.one_file(console)?,
    };
    let to = args.subject.output.destination(&a.stem, NAME);
    let a = args.range.over(Variant::Duel(a), console)?;
    let b = match &a {
        Variant::Range(a) if args.other.is_some() => Variant::Range(a.for_other(&b.draft)?),
        Variant::Range(_) => a.with(&args.subject.scenario.cast.sets()?)?,
        _ => Variant::Duel(b),
    };
    let comparison = Comparison::new(a, b, names, &args.metrics.names)?.with(args.tactics.effort());
    let to = to.for_report(compare::DATA, &[NAME])?.for_files(&[compare::OTHER])?;
    Ok(Answer::new(watched(console, |progress| comparison.play(progress))?, to))
}

impl Args {
    /// B takes A's seed and number of duels, without which they would not share their dice.
    fn two_files(&self, other: &Path, console: &Console) -> Result<(Scenario, Scenario, [String; 2]), Error> {
        let SubjectArgs { path, scenario: flags, .. } = &self.subject;
        if path.as_os_str() == "-" && other == path {
            return Err(Error::input(
                "only one of the two scenarios can come from standard input. Save the other in a file.",
            ));
        }
        let (a, mut b) = (flags.load(path, console)?, flags.load(other, console)?);
        if (a.seed, a.duels) != (b.seed, b.duels) {
            console.note(&format!(
                "B plays A's {} with A's seed, so that they share their dice.",
                words::counted(a.duels, "duel")
            ));
            let dice = [("seed", a.seed), ("duels", a.duels)]
                .map(|(key, value)| Change::from_json(NAME, key, &value.into()));
            b = b.draft.with(&dice)?.check()?;
        }
        let names = if a.stem == b.stem {
            [path.as_path(), other].map(|path| path.display().to_string())
        } else {
            [a.stem.clone(), b.stem.clone()]
        };
        Ok((a, b, names))
    }

    fn one_file(&self, console: &Console) -> Result<(Scenario, Scenario, [String; 2]), Error> {
        let mut flags = self.subject.scenario.clone();
        let changes = flags.cast.sets()?;
        flags.cast.set.clear();
        if changes.is_empty() {
            return Err(Error::input(
                "there is nothing to compare it with. Name a second scenario, or give --set PATH=VALUE.",
            ));
        }
        let draft = flags.draft(&self.subject.path)?;
        let a = if self.alone { draft.without_likes() } else { draft }.check()?;
        let b = a.draft.with_flags(&changes)?.check()?;
        console.problems(&b.warnings());
        let names = [
            format!("{} as written", a.stem),
            format!("with {}", words::list(b.draft.standing(&changes).map(Change::to_string))),
        ];
        Ok((a, b, names))
    }
}
