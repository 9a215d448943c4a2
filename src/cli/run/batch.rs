//! Several scenarios in one run: a folder for each, and `index.csv`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Args, PARTIAL, Played};
use crate::cli::{Console, Error, Progress, Status};
use crate::questions::run;
use crate::report::{Block, Cell, Data, Report, Table, folder, words};
use crate::scenario::Scenario;
use crate::sim::{Monitor, in_turn};
use crate::study::summary;

const INDEX: &str = "index.csv";

/// All that is kept of a scenario once its files are written.
struct Entry {
    stem: String,
    verdict: String,
    warnings: Vec<String>,
    index: Data,
    status: Status,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, Error> {
    let Some(scenarios) = load_all(args, console) else { return Ok(Status::BadInput) };
    let dir = args.output.out.clone().unwrap_or("reports".into());
    check_stems(&scenarios, &args.paths)?;
    scenarios.iter().try_for_each(|scenario| args.check(scenario, &dir.join(&scenario.stem)))?;
    if args.shard.is_none() {
        folder::check(&dir, &[INDEX])?;
    }

    let count = scenarios.len();
    let progress =
        Progress::new(console, Some(scenarios.iter().map(|scenario| args.planned(scenario)).sum()));
    let outcomes = in_turn(scenarios, |scenario| play(args, scenario, &dir, &progress, console));
    drop(progress);

    let (mut entries, mut status) = (Vec::new(), Status::Done);
    for outcome in outcomes {
        status = status.max(match outcome {
            Ok(entry) => {
                entries.push(entry);
                entries[entries.len() - 1].status
            }
            Err(Error::Interrupted) => Status::Interrupted,
            Err(error) => console.fail(&error),
        });
    }
    let concluded = conclude(args, &entries, count, &dir, status, console);
    Ok(concluded.map_or_else(|error| console.fail(&error).max(status), |()| status))
}

/// Shows every file's warnings and errors. `None` if there was an error.
fn load_all(args: &Args, console: &Console) -> Option<Vec<Scenario>> {
    let load = |path: &PathBuf| Ok(args.scenario.draft(path)?.check()?);
    let loaded: Vec<Result<Scenario, Error>> = args.paths.par_iter().map(load).collect();
    for (path, scenario) in args.paths.iter().zip(&loaded) {
        match scenario {
            Ok(scenario) => console.problems(&scenario.warnings()),
            Err(error) => {
                console.fail(error);
                console.warn(&format!("{} has errors, so no scenario was run.", path.display()));
            }
        }
    }
    loaded.into_iter().map(Result::ok).collect()
}

/// Some file systems take no notice of case.
fn check_stems(scenarios: &[Scenario], paths: &[PathBuf]) -> Result<(), Error> {
    let mut taken = HashMap::from([(INDEX.to_owned(), Path::new("the index"))]);
    for (scenario, path) in scenarios.iter().zip(paths) {
        if let Some(other) = taken.insert(scenario.stem.to_lowercase(), path) {
            let (other, path, stem) = (other.display(), path.display(), &scenario.stem);
            return Err(Error::input(format!(
                "{other} and {path} would both be written to `{stem}`. Rename one, or run them apart."
            )));
        }
    }
    Ok(())
}

fn play(
    args: &Args,
    scenario: Scenario,
    dir: &Path,
    progress: &Progress,
    console: &Console,
) -> Result<Entry, Error> {
    if progress.should_stop() {
        return Err(Error::Interrupted);
    }
    let stem = scenario.stem.clone();
    progress.doing(&stem);
    let played = args.play(scenario, progress, console)?;
    let (report, status) = played.report();
    played.write(&report, &dir.join(&stem), &args.output)?;
    let index = match &played {
        Played::Whole(run) | Played::Partial(run) => run::index_rows(run),
        Played::Shard(..) => run::index(),
    };
    let warnings = played
        .complaints()
        .iter()
        .map(String::as_str)
        .chain(report.warnings())
        .map(|warning| format!("{stem}: {warning}"))
        .collect();
    Ok(Entry { stem, verdict: report.verdict, warnings, index, status })
}

/// Writes the index and prints the summary. An index that lacks a scenario does not replace a whole one.
fn conclude(
    args: &Args,
    entries: &[Entry],
    count: usize,
    dir: &Path,
    status: Status,
    console: &Console,
) -> Result<(), Error> {
    let scenarios = words::counted(count as u64, "scenario");
    let verdict = match status {
        Status::Done | Status::Unmet => format!("Played {scenarios}."),
        Status::Interrupted => format!("Interrupted, with results for {} of {scenarios}.", entries.len()),
        Status::BadInput | Status::CouldNotWrite => {
            format!("Wrote the results of {} of {scenarios}.", entries.len())
        }
    };
    let (mut report, mut table, mut index) =
        (Report::new("", verdict), Table::new(["Scenario", "Result"]), run::index());
    for entry in entries {
        table.row([&entry.stem, &entry.verdict].map(Cell::from));
        index.append(&entry.index);
    }
    report.terminal(table);
    for warning in entries.iter().flat_map(|entry| &entry.warnings) {
        report.terminal(Block::warning(warning));
    }
    let mut written = format!("Wrote a folder for each in {}", dir.display());
    if args.shard.is_none() && !entries.is_empty() {
        let dir = if status > Status::Unmet { dir.join(PARTIAL) } else { dir.into() };
        folder::add(&dir, &[index.csv()])?;
        written += &format!(", and {}", dir.join(INDEX).display());
    }
    report.terminal(Block::note(written)).data.push(index);
    summary::attach_results(&mut report);
    args.output.print(&report, console)
}
