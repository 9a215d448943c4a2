//! `randori init`

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::{Console, Error, Status};
use crate::report::folder;

const EXAMPLES: &str = "\
Examples:
  randori init
  randori init aikido-vs-karate";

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

/// Write a commented scenario in this folder, to start from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Which of the bundled scenarios to write, as TEMPLATE.toml
    #[arg(default_value = TEMPLATES[0].0, value_parser = template_names())]
    template: String,
}

fn template_names() -> PossibleValuesParser {
    let question = |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("# ");
    PossibleValuesParser::new(
        TEMPLATES.iter().map(|&(name, text)| PossibleValue::new(name).help(question(text))),
    )
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let (name, text) =
        TEMPLATES.iter().find(|(name, _)| *name == args.template).expect("clap has checked the name");
    let file = format!("{name}.toml");
    folder::create_file(Path::new(&file), text.as_bytes())?;
    if !console.quiet {
        console.print(format!("Wrote {file}. Play it with `randori run {file}`.\n"))?;
    }
    Ok(Status::Done)
}
