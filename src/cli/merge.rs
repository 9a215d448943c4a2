//! `randori merge`

use std::path::PathBuf;

use super::{Answer, Console, Error, OutputArgs};
use crate::study::shard::Shards;
use crate::study::summary::VERSION;

const EXAMPLES: &str = "\
Example:
  randori run duel.toml --shard 1/2 --out shards
  randori run duel.toml --shard 2/2 --out shards
  randori merge shards --out reports/duel";

/// Join the shards of a job into the report that it would have written in one piece
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Every shard of the job, in any order, or a folder that holds them
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    let shards = Shards::open(&args.paths)?;
    if shards.job.version != VERSION {
        let version = &shards.job.version;
        console.warn(&format!(
            "randori {version} played these shards. This is {VERSION}, which may draw other dice."
        ));
    }
    match shards.job.command.as_str() {
        "run" => super::run::merge(&shards, &args.output, console),
        "survey" => super::survey::merge(&shards, &args.output, console),
        "sweep" => super::sweep::merge(&shards, &args.output, console),
        "tournament" => super::tournament::merge(&shards, &args.output),
        other => Err(Error::input(format!(
            "these shards are from `{other}`, which this version cannot merge. Use the randori that wrote them."
        ))),
    }
}
