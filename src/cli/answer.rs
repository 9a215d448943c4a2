//! What a command that makes a report hands back, and the one place where that is written and printed.

use super::interrupt::Heed;
use super::output::{Destination, OutputArgs};
use super::{Console, Error, Status};
use crate::report::{Block, File, Report, folder, words};
use crate::study::shard::Part;
use crate::study::summary;

/// The folder, within a report's, for what an interrupted command had finished.
pub const PARTIAL: &str = "partial";
/// The file that marks such a report.
const INTERRUPTED: &str = "interrupted.txt";

/// Nothing of it is written or printed until [`Answer::deliver`].
pub struct Answer {
    pub report: Report,
    pub status: Status,
    /// A line for each balance test that did not pass, for when the summary is not shown.
    pub complaints: Vec<String>,
    /// Each metric's name and figure, beyond those of the CSV files. Only a book asks for them.
    pub metrics: Box<dyn Fn() -> Vec<(String, String)>>,
    files: Files,
    to: Destination,
}

/// What goes to disk.
enum Files {
    None,
    Whole,
    /// The last whole report stays.
    Partial,
    Shard(File),
    /// The report's one CSV file, beside whatever else the folder holds.
    Index,
}

impl Answer {
    pub fn new(report: Report, to: Destination) -> Self {
        let (complaints, metrics) = (Vec::new(), Box::new(Vec::new));
        Answer { report, status: Status::Done, complaints, metrics, files: Files::Whole, to }
    }

    /// Only for the terminal.
    pub fn unwritten(report: Report, output: &OutputArgs) -> Self {
        Answer { files: Files::None, ..Answer::new(report, output.in_folder("")) }
    }

    /// What was finished before Ctrl-C.
    pub fn partial(mut report: Report, to: Destination) -> Self {
        report.extras.push(File::new(INTERRUPTED, format!("Interrupted. {}\n", report.verdict)));
        Answer { files: Files::Partial, status: Status::Interrupted, ..Answer::new(report, to) }
    }

    pub fn shard(part: Part, file: File, to: Destination) -> Self {
        let verdict = format!("Played {part}. `randori merge` makes the report from all of them.");
        Answer { files: Files::Shard(file), ..Answer::new(Report::new("", verdict), to) }
    }

    /// A report on several others, which are written already.
    pub fn index(report: Report, to: Destination) -> Self {
        Answer { files: Files::Index, ..Answer::new(report, to) }
    }

    /// Makes the status at least this grave.
    pub fn with_status(self, status: Status) -> Self {
        Answer { status: self.status.max(status), ..self }
    }

    pub fn with_complaints(self, complaints: impl Iterator<Item = String>) -> Self {
        Answer { complaints: complaints.collect(), ..self }
    }

    pub fn with_metrics(self, metrics: impl Fn() -> Vec<(String, String)> + 'static) -> Self {
        Answer { metrics: Box::new(metrics), ..self }
    }

    /// Writes the files, then prints the report and where they went. If they cannot be written it is still printed.
    pub fn deliver(mut self, console: &Console) -> Status {
        let written = self.write(console).map(|place| {
            place.map(|place| self.report.terminal(Block::note(place)));
        });
        let failures = [written, self.print(console)].into_iter().filter_map(Result::err);
        failures.map(|error| console.fail(&error)).fold(self.status, Status::max)
    }

    /// Says where the files went, if there are any.
    pub fn write(&self, console: &Console) -> Result<Option<String>, Error> {
        let has_page = !self.to.output.no_charts;
        let (dir, files) = match &self.files {
            Files::None => return Ok(None),
            Files::Whole => (self.to.dir.clone(), self.report.files(has_page)),
            Files::Partial => (self.to.dir.join(PARTIAL), self.report.files(has_page)),
            Files::Shard(file) => (self.to.dir.clone(), vec![file.clone()]),
            Files::Index => (self.to.dir.clone(), vec![self.report.data[0].csv()]),
        };
        // So that Ctrl-C does not leave the folder for the next run to put in order.
        let _heed = Heed::new();
        let (written, place) = if let Files::Shard(_) | Files::Index = self.files {
            (folder::add(&dir, &files)?, format!("Wrote {}", dir.join(&files[0].name).display()))
        } else {
            let (count, page) = (
                words::counted(files.len() as u64, "file"),
                if has_page { "; open report.html" } else { "" },
            );
            (folder::replace(&dir, &files)?, format!("Wrote {count} to {}{page}", dir.display()))
        };
        written.warning.inspect(|warning| console.warn(warning));
        let partial = dir.join(PARTIAL);
        if matches!(self.files, Files::Whole) && partial.join(INTERRUPTED).is_file() {
            folder::remove(&partial)?;
        }
        Ok(Some(place))
    }

    /// Where the summary is not shown, its warnings go to standard error.
    fn print(&self, console: &Console) -> Result<(), Error> {
        let wants_json = self.to.output.json;
        if !wants_json && !console.quiet {
            return console.show(&self.report);
        }
        let complaints = self.complaints.iter().map(String::as_str);
        self.report.warnings().chain(complaints).for_each(|warning| console.warn(warning));
        let json = match &self.files {
            Files::Shard(file) => Some(file),
            _ => self.report.extras.iter().find(|file| file.name == summary::FILE),
        };
        match json {
            Some(file) if wants_json => console.print(&file.bytes),
            _ => Ok(()),
        }
    }
}
