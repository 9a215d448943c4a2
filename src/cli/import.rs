//! `randori import`

use std::path::PathBuf;

use super::{CastArgs, Console, Error, Status};
use crate::report::folder;

const EXAMPLES: &str = "\
Examples:
  randori import roster.xlsx --system red --out cast.toml
  randori import roster.csv --skills bases > fighters.toml
  randori import stat-blocks.md

With --system the result is a whole scenario, and is checked as one. Without, it is a list of fighters for a \
scenario to include.";

/// Turn a roster (CSV, .xlsx, a Markdown table or pasted stat blocks) into tidy TOML
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A roster, or - for standard input. Given a scenario or a summary.json, it writes that with its includes
    #[arg(value_name = "ROSTER")]
    path: PathBuf,
    #[command(flatten)]
    cast: CastArgs,
    /// A new file to write [default: standard output]
    #[arg(long, value_name = "FILE", display_order = 850)]
    out: Option<PathBuf>,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let draft = args.cast.draft(&args.path)?;
    match draft.system() {
        Some(_) => console.problems(&draft.cast()?.everyone.warnings()),
        None => console.problems(draft.warnings()),
    }
    match &args.out {
        None => console.print(draft.to_toml())?,
        Some(file) => {
            folder::create_file(file, draft.to_toml().as_bytes())?;
            console.note(&format!("Wrote {}", file.display()));
        }
    }
    Ok(Status::Done)
}
