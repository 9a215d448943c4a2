//! `randori init`

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::{Console, Error, Status};
use crate::report::folder;

const EXAMPLES: &str = "\
Examples:
  randori init
  randori init aikido-vs-karate
  randori init study";

macro_rules! bundled {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),+]
    };
}

/// Each one's name and text. The first line of a text is the question that it asks.
const TEMPLATES: &[(&str, &str)] = bundled![
    "starter",
    "aikido-vs-karate",
    "aikido-vs-blade",
    "judo-vs-wrestler",
    "karate-vs-armor",
    "taekwondo-vs-karate",
    "martial-arts-vs-brawling",
    "unarmed-vs-gunman",
    "crew-vs-gang",
    "hold-vs-lock",
    "three-hold-one",
    "aif-monk-vs-soldier",
];

const STUDY: &str = "study";

/// Write a commented scenario, or a study, in this folder, to start from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Which of the bundled scenarios to write, as TEMPLATE.toml
    #[arg(default_value = TEMPLATES[0].0, value_parser = template_names())]
    template: String,
}

fn template_names() -> PossibleValuesParser {
    let question = |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("# ");
    let scenarios = TEMPLATES.iter().map(|&(name, text)| PossibleValue::new(name).help(question(text)));
    let study = PossibleValue::new(STUDY).help("A study for `randori book`, as study.md, and its scenario");
    PossibleValuesParser::new(scenarios.chain([study]))
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    if args.template == STUDY {
        return study(console);
    }
    let (name, text) =
        TEMPLATES.iter().find(|(name, _)| *name == args.template).expect("clap has checked the name");
    let file = format!("{name}.toml");
    folder::create_file(Path::new(&file), text.as_bytes())?;
    if !console.quiet {
        console.print(format!("Wrote {file}. Play it with `randori run {file}`.\n"))?;
    }
    Ok(Status::Done)
}

fn study(console: &Console) -> Result<Status, Error> {
    let scenario = TEMPLATES[0]
        .1
        .replace(&format!("{}.toml", TEMPLATES[0].0), "study.toml")
        .replace("reports/starter/", "reports/study/");
    let files = [("study.md", include_str!("../../scenarios/study.md")), ("study.toml", &scenario)];
    if let Some((name, _)) = files.iter().find(|(name, _)| Path::new(name).exists()) {
        return Err(folder::WriteError::Exists(name.into()).into());
    }
    files.iter().try_for_each(|(name, text)| folder::create_file(Path::new(name), text.as_bytes()))?;
    if !console.quiet {
        console.print("Wrote study.md and study.toml. Build the book with `randori book study.md`.\n")?;
    }
    Ok(Status::Done)
}
