//! Several scenarios in one run: a folder for each, and `index.csv`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::answer;
use crate::cli::answer::PARTIAL;
use crate::cli::output::Destination;
use crate::cli::{Answer, Console, Error, OutputArgs, Progress, ScenarioArgs, Status};
use crate::questions::run::{self, Played, Request};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::scenario::Scenario;
use crate::sim::{Monitor, at_once, in_turn};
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

/// Shows every file's warnings and errors.
pub fn load(paths: &[PathBuf], flags: &ScenarioArgs, console: &Console) -> Result<Vec<Scenario>, Error> {
    let loaded: Vec<Result<Scenario, Error>> = at_once(paths, |path| Ok(flags.draft(path)?.check()?));
    let (mut scenarios, mut faulty) = (Vec::new(), Vec::new());
    for (path, scenario) in paths.iter().zip(loaded) {
        match scenario {
            Ok(scenario) => {
                console.problems(&scenario.warnings());
                scenarios.push(scenario);
            }
            Err(error) => {
                console.fail(&error);
                faulty.push(path.display().to_string());
            }
        }
    }
    if !faulty.is_empty() {
        return Err(Error::input(format!("no scenario was run, for the errors in {}.", words::list(faulty))));
    }
    check_stems(&scenarios, paths).map(|()| scenarios)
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

/// Each report is written as soon as it is made, so that memory does not grow with their number.
pub fn play(requests: Vec<Request>, output: &OutputArgs, console: &Console) -> Result<Answer, Error> {
    let (dir, count) = (output.out.clone().unwrap_or("reports".into()), requests.len());
    let has_index = requests.iter().all(|request| request.part().is_none());
    let destination = |request: &Request| {
        output.in_folder(dir.join(&request.scenario.stem)).for_part(
            request.part(),
            &request.data(),
            run::CHARTS,
        )
    };
    let destinations: Vec<Destination> = requests.iter().map(destination).collect::<Result<_, _>>()?;
    if has_index {
        output.in_folder(&dir).for_files(&[INDEX])?;
    }

    let progress =
        Progress::new(console, Some(requests.iter().map(Request::planned).sum())).keeping_partial();
    let jobs = requests.into_iter().zip(destinations).collect();
    let outcomes = in_turn(jobs, |(request, to)| entry(request, to, &progress, console));
    drop(progress);

    let (mut entries, mut status) = (Vec::new(), Status::Done);
    for outcome in outcomes {
        status = status.max(match &outcome {
            Ok(entry) => entry.status,
            Err(Error::Interrupted) => Status::Interrupted,
            Err(error) => console.fail(error),
        });
        entries.extend(outcome);
    }
    let report = overview(&entries, count, &dir, status);
    let answer = match status {
        _ if !has_index || entries.is_empty() => Answer::unwritten(report, output),
        Status::Done | Status::Unmet => Answer::index(report, output.in_folder(dir)),
        // An index that lacks a scenario does not replace a whole one.
        _ => Answer::index(report, output.in_folder(dir.join(PARTIAL))),
    };
    Ok(answer.with_status(status))
}

fn entry(request: Request, to: Destination, progress: &Progress, console: &Console) -> Result<Entry, Error> {
    if progress.should_stop() {
        return Err(Error::Interrupted);
    }
    let stem = request.scenario.stem.clone();
    progress.doing(&stem);
    let played = request.play(progress)?;
    let index = match &played {
        Played::Whole(run) | Played::Partial(run) => run::index_rows(run),
        Played::Shard(..) | Played::Nothing => run::index(),
    };
    let imprecision = answer::imprecision(&played);
    let answer = answer::of(played, to)?;
    answer.write(console)?;
    let warnings = answer.complaints.iter().map(String::as_str).chain(answer.report.warnings());
    let warnings = warnings.map(|warning| format!("{stem}: {warning}")).chain(imprecision).collect();
    Ok(Entry { stem, verdict: answer.report.verdict, warnings, index, status: answer.status })
}

fn overview(entries: &[Entry], count: usize, dir: &Path, status: Status) -> Report {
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
    report.terminal(Block::note(format!("Wrote a folder for each in {}", dir.display()))).data.push(index);
    summary::attach_results(&mut report);
    report
}
