//! `randori book`

mod block;

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use block::Block;

use super::interrupt::Heed;
use super::{Console, Error, Status};
use crate::questions::book::{COPY, PAGE, Played, Study};
use crate::report::{folder, words};
use crate::scenario;

const EXAMPLES: &str = "\
Examples:
  randori init study
  randori book study.md --watch

A study is Markdown. A fenced block of kind `randori` holds one command, and is replaced by its findings.
{{NAME.METRIC}} in a sentence is a figure from the block that has name=NAME.";

/// The folder, within a book's, that has the whole report of each command.
const BLOCKS: &str = "blocks";

/// Play the commands in a Markdown study, and write it as one page with their findings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Markdown file. The paths in it are relative to its folder
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// The folder for the book [default: reports/<study>/book]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stay, and build it again whenever the study or a file that it uses is saved
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let study = Study::load(&args.path)?;
    let dir = args.out.unwrap_or_else(|| Path::new("reports").join(&study.stem).join("book"));
    folder::check(&dir, &[PAGE, COPY])?;
    if fs::canonicalize(dir.join(COPY))
        .is_ok_and(|copy| fs::canonicalize(&args.path).is_ok_and(|it| it == copy))
    {
        let path = args.path.display();
        return Err(Error::input(format!(
            "the book would replace its own study, {path}. Rename that, or give another --out."
        )));
    }
    let lost =
        |cause| Error::input(format!("cannot work in the folder of {}: {cause}.", args.path.display()));
    let home = path::absolute(&args.path).map_err(lost)?.with_file_name("");
    let store = path::absolute(dir.join(BLOCKS)).map_err(lost)?;

    let (mut blocks, mut problems) = (Vec::new(), Vec::new());
    for command in &study.commands {
        match Block::new(command, &home, &store) {
            Ok(block) => blocks.push(block),
            Err(problem) => problems.push(problem),
        }
    }
    scenario::Error::unless_empty(problems)?;

    let (back, mut fresh) = (env::current_dir().map_err(lost)?, 0);
    env::set_current_dir(&home).map_err(lost)?;
    let play = |block: &Block| {
        block.stored().map(Ok).unwrap_or_else(|| {
            fresh += 1;
            block.play(console)
        })
    };
    let played: Result<Vec<Played>, Status> = blocks.iter().map(play).collect();
    env::set_current_dir(back).map_err(lost)?;
    let played = match played {
        Ok(played) => played,
        Err(status) => return Ok(status),
    };

    let files = study.book(&played, |place, name| fs::read(blocks[place].dir.join(name)))?;
    let heed = Heed::new();
    folder::replace(&dir, &files)?.warning.inspect(|warning| console.warn(warning));
    drop(heed);
    block::remove_others(&store, &blocks)?;
    let mut status = Status::Done;
    for (command, played) in study.commands.iter().zip(&played) {
        let verdict = (played.is_unmet && played.complaints.is_empty()).then_some(&played.verdict);
        for complaint in played.complaints.iter().chain(verdict) {
            console.warn(&format!("{}: {complaint}", command.origin));
        }
        status = status.max(if played.is_unmet { Status::Unmet } else { Status::Done });
    }
    if !console.quiet {
        let (all, place) =
            (words::counted(blocks.len() as u64, "command"), crate::text::line(&dir.display().to_string()));
        console.print(format!("Played {fresh} of {all}. Wrote {PAGE} and {COPY} to {place}\n"))?;
    }
    Ok(status)
}
