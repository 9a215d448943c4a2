//! Writing files so that nothing is lost.
//!
//! A report is written whole into a staging folder, under a lock. One rename commits it; the old files are set
//! aside, and the new move into place. The next writer throws away a stage that was never committed, and completes one that was.

mod error;
mod ledger;
mod lock;
mod single;
mod stage;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::{fs, io};

pub use error::WriteError;
use ledger::Role;
pub use single::{create_file, replace_file};
use stage::Folder;

use super::File;

#[derive(Debug)]
pub struct Written {
    pub warning: Option<String>,
}

/// Makes `files` the report in `dir`, and removes the parts of the old report that are not among them.
/// Subfolders, files put there by [`add`] and files that randori did not write all stay.
pub fn replace(dir: &Path, files: &[File]) -> Result<Written, WriteError> {
    write(dir, files, Role::Report)
}

/// Writes files that stand beside any report in `dir`, such as a shard or `index.csv`, and removes nothing.
pub fn add(dir: &Path, files: &[File]) -> Result<Written, WriteError> {
    write(dir, files, Role::Added)
}

fn write(dir: &Path, files: &[File], role: Role) -> Result<Written, WriteError> {
    let mut step = || Ok(());
    let mut folder = Folder::open(dir, &mut step)?;
    folder.write(files, role)?;
    let warning = folder.lock.failure().map(|cause| {
        format!(
            "{} cannot be locked: {cause}. The files are written, but runs that write there at once are less surely kept apart.",
            dir.display()
        )
    });
    Ok(Written { warning })
}

/// Removes the report in `dir`, and the folder too if nothing else is in it.
pub fn remove(dir: &Path) -> Result<(), WriteError> {
    replace(dir, &[])?;
    let own = [ledger::NAME, lock::NAME];
    let is_own = |entry: io::Result<fs::DirEntry>| {
        entry.is_ok_and(|entry| own.iter().any(|name| entry.file_name() == *name))
    };
    if fs::read_dir(dir).is_ok_and(|mut entries| entries.all(is_own)) {
        // An empty folder that stays does no harm.
        let _ = own
            .iter()
            .try_for_each(|name| fs::remove_file(dir.join(name)))
            .and_then(|()| fs::remove_dir(dir));
    }
    Ok(())
}

/// Fails now, before a long run, if `dir` cannot be written or someone else's file has one of these `names`.
/// It completes an interrupted report there, and otherwise leaves nothing behind.
pub fn check(dir: &Path, names: &[&str]) -> Result<(), WriteError> {
    if dir.join(ledger::NAME).exists() {
        Folder::open(dir, &mut || Ok(()))?.refuse_strangers(names.iter().copied())?;
    } else if let Some(path) = names.iter().map(|name| dir.join(name)).find(|path| stage::exists(path)) {
        // Unless another run has put its ledger, and then this file, there in the meantime.
        if !dir.join(ledger::NAME).exists() {
            return Err(WriteError::InTheWay(path));
        }
    }
    let nearest = dir.ancestors().find(|path| stage::exists(path)).unwrap_or(Path::new("."));
    tempfile::tempfile_in(nearest).map(drop).map_err(|cause| WriteError::Folder { path: dir.into(), cause })
}
