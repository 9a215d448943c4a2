//! `--watch`: doing a command again whenever a file that it read is saved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::{Console, Error, Status};
use crate::report::words;
use crate::scenario::inputs::{self, Input};

/// An editor saves in several steps, so a change is left this long to settle.
const SETTLING: Duration = Duration::from_millis(100);
/// Some network and shared file systems tell of no change.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Ends only if it is interrupted or cannot watch: any other failure has been shown, and waits for the next save.
pub fn repeat(console: &Console, command: impl Fn() -> Status) -> Result<Status, Error> {
    let mut hint = " Add ?watch to the page's address, and it reloads itself while you edit. Ctrl-C stops.";
    loop {
        let (status, inputs) = inputs::record(&command);
        if status == Status::Interrupted {
            return Ok(status);
        }
        if inputs.is_empty() {
            return Err(Error::input("--watch has no file to watch. Name one in place of standard input."));
        }
        console.note(&format!("Watching {}.{hint}", words::counted(inputs.len() as u64, "file")));
        hint = "";
        wait_for_a_change(&inputs)
            .map_err(|cause| Error::input(format!("cannot watch for changes: {cause}.")))?;
    }
}

fn wait_for_a_change(inputs: &[Input]) -> notify::Result<()> {
    let (sender, stirs) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // Looking at the files is an event too.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    })?;
    // Their folders, since editors put a new file in the place of the old.
    let files = inputs.iter().map(|input| fs::canonicalize(&input.path).unwrap_or(input.path.clone()));
    let folders: BTreeSet<PathBuf> = files.filter_map(|file| file.parent().map(Path::to_owned)).collect();
    for folder in folders.iter().filter(|folder| folder.is_dir()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    while !inputs.iter().any(Input::has_changed) {
        let _ = stirs.recv_timeout(LONGEST_WAIT);
        std::thread::sleep(SETTLING);
        stirs.try_iter().for_each(drop);
    }
    Ok(())
}
