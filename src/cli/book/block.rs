//! One command of a study: checked, then played in this process, unless its last report still holds.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use serde::{Deserialize, Serialize};

use crate::cli::{Cli, Console, Error, Outcome, Status, idle_flags};
use crate::questions::book::{Command, Played};
use crate::report::excerpt::Kind;
use crate::report::{File, folder, words};
use crate::scenario::inputs::{self, Input};
use crate::scenario::{Problem, did_you_mean};
use crate::study::summary::VERSION;

const STORED: &str = "block.json";

/// The flags that a block may not have, and why.
const BARRED: [(&str, &str); 7] = [
    ("write", "A book changes no scenario. Run that command by itself."),
    ("out", "A book writes only in its own folder. Give --out to `randori book`."),
    ("shard", "A block needs the whole report."),
    ("watch", "Give it to `randori book`."),
    ("threads", "Give it to `randori book`."),
    ("json", "Choose what the block shows with show=PARTS."),
    ("no_charts", "Choose what the block shows with show=PARTS."),
];

pub struct Block<'a> {
    /// Where its whole report is. The same command always has the same folder.
    pub dir: PathBuf,
    command: &'a Command,
    flags: ArgMatches,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    program: String,
    inputs: Vec<Input>,
    played: Played,
}

impl<'a> Block<'a> {
    /// `home` is the study's folder, and `store` has a folder for each block.
    pub fn new(command: &'a Command, home: &Path, store: &Path) -> Result<Self, Problem> {
        let refuse = |why: String, help: &str| Problem::new(&command.origin, why).help(help);
        let (program, name) = (Cli::command(), &command.words[0]);
        // Whatever makes a report has that flag, so a new command needs nothing here.
        let reporting = program
            .get_subcommands()
            .filter(|each| each.get_arguments().any(|flag| flag.get_id() == "no_charts"));
        let reporting: Vec<&str> = reporting.map(clap::Command::get_name).collect();
        if !reporting.contains(&name.as_str()) {
            return Err(refuse(
                format!("`{}` is no command that makes a report", words::short(name)),
                &did_you_mean(name, reporting),
            ));
        }
        let parse = |out: &[OsString]| {
            let start = ["randori", name].map(OsString::from).into_iter().chain(out.iter().cloned());
            let all = start.chain(command.words[1..].iter().map(OsString::from));
            Cli::command().try_get_matches_from(all).map_err(|usage| {
                let (text, help) = (usage.to_string(), format!("See `randori {name} --help`."));
                let said = text.strip_prefix("error: ").unwrap_or("a block cannot show help");
                let lines = said
                    .lines()
                    .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
                refuse(lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "), &help)
            })
        };
        let typed = parse(&[])?;
        let own = typed.subcommand().map_or(&typed, |(_, own)| own);
        let is_given = |flag: &str| {
            own.ids().any(|id| id == flag) && own.value_source(flag) == Some(ValueSource::CommandLine)
        };
        if let Some((flag, help)) = BARRED.iter().find(|(flag, _)| is_given(flag)) {
            return Err(refuse(format!("a block cannot have --{}", flag.replace('_', "-")), help));
        }
        if command.words.iter().any(|word| word == "-") {
            return Err(refuse("a block cannot read standard input".into(), "Name a file."));
        }
        if name == "run" && own.get_raw("paths").is_some_and(|paths| paths.len() > 1) {
            return Err(refuse("a block runs one scenario".into(), "Give each its own block."));
        }
        let mut hasher = DefaultHasher::new();
        (home, &command.words).hash(&mut hasher);
        let dir = store.join(format!("{name}-{:016x}", hasher.finish()));
        Ok(Block { flags: parse(&["--out".into(), dir.clone().into()])?, dir, command })
    }

    /// What it gave last time, if this program made that from these inputs, and nothing of it is missing.
    pub fn stored(&self) -> Option<Played> {
        let stored: Stored = serde_json::from_slice(&fs::read(self.dir.join(STORED)).ok()?).ok()?;
        let has_picture = |kind: &Kind| !matches!(kind, Kind::Chart(name) if !self.dir.join(format!("{name}.png")).is_file());
        let is_whole = stored.played.pieces.iter().all(|piece| has_picture(&piece.kind));
        if !is_whole || stored.program != program() || stored.inputs.iter().any(Input::has_changed) {
            return None;
        }
        stored.inputs.iter().for_each(Input::note);
        Some(stored.played)
    }

    /// A failure is shown, and then the line of the study that it belongs to.
    pub fn play(&self, console: &Console) -> Result<Played, Status> {
        console.note(&format!("{}: {}", self.command.origin, self.command.typed()));
        self.try_to_play(console).map_err(|error| {
            let status = console.fail(&error);
            if status != Status::Interrupted {
                let problem = Problem::new(&self.command.origin, "this block failed, so no book was written");
                console.fail(&problem.help("Any earlier book is as it was.").into());
            }
            status
        })
    }

    fn try_to_play(&self, console: &Console) -> Result<Played, Error> {
        idle_flags::warnings(&self.flags).iter().for_each(|warning| console.warn(warning));
        let cli = Cli::from_arg_matches(&self.flags).map_err(|usage| Error::input(usage.to_string()))?;
        let (outcome, inputs) = inputs::record(|| cli.command.run(console));
        let mut answer = match outcome? {
            Outcome::Answered(answer) if answer.status <= Status::Unmet => answer,
            Outcome::Answered(answer) if answer.status == Status::Interrupted => {
                return Err(Error::Interrupted);
            }
            _ => return Err(Error::input("the command gave no whole report.")),
        };
        let played = Played::new(
            &answer.report,
            (answer.metrics)(),
            answer.status == Status::Unmet,
            answer.complaints.clone(),
        );
        let stored = Stored { program: program(), inputs, played };
        // It is written with the report, so the two always agree. A path that JSON cannot hold is played each time.
        answer.report.extras.extend(serde_json::to_vec(&stored).map(|bytes| File::new(STORED, bytes)));
        answer.write(console)?;
        Ok(stored.played)
    }
}

/// Tells one build from another, since two of one version may draw other dice.
fn program() -> String {
    let file = env::current_exe().and_then(fs::metadata).ok();
    format!("{VERSION} {:?}", file.map(|file| (file.len(), file.modified().ok())))
}

/// Removes the reports of commands that the study no longer has.
pub fn remove_others(store: &Path, blocks: &[Block]) -> Result<(), Error> {
    let folders = fs::read_dir(store)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir()));
    let is_stale = |dir: &PathBuf| dir.join(STORED).is_file() && blocks.iter().all(|block| block.dir != *dir);
    Ok(folders.map(|entry| entry.path()).filter(is_stale).try_for_each(|dir| folder::remove(&dir))?)
}
