//! Where less than a whole report goes: a shard, or what was finished before Ctrl-C.

use std::path::Path;

use super::{Console, Error, OutputArgs, Status};
use crate::report::{Block, File, Report, folder};
use crate::study::shard::Part;

/// The folder, within a report's, for what an interrupted command had finished.
pub const PARTIAL: &str = "partial";
/// The file that marks such a report.
pub const INTERRUPTED: &str = "interrupted.txt";

/// Removes what an interrupted command left beside the whole report that is now in `dir`.
pub fn clear_partial(dir: &Path) -> Result<(), Error> {
    let partial = dir.join(PARTIAL);
    if partial.join(INTERRUPTED).is_file() { Ok(folder::remove(&partial)?) } else { Ok(()) }
}

impl OutputArgs {
    /// Leaves the last whole report in `dir` alone.
    pub fn deliver_partial(&self, dir: &Path, mut report: Report, console: &Console) -> Status {
        report.extras.push(File::new(INTERRUPTED, format!("{}\n", report.verdict)));
        if let Err(error) = self.deliver(&dir.join(PARTIAL), report, console) {
            console.fail(&error);
        }
        Status::Interrupted
    }

    pub fn deliver_shard(&self, dir: &Path, part: Part, file: File, console: &Console) -> Result<(), Error> {
        folder::add(dir, std::slice::from_ref(&file))?;
        let mut report =
            Report::new("", format!("Played {part}. `randori merge` makes the report from all of them."));
        report.terminal(Block::note(format!("Wrote {}", dir.join(&file.name).display())));
        if self.json { console.print(&file.bytes) } else { self.print(&report, console) }
    }
}
