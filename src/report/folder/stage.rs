//! The steps by which files reach a locked folder. A kill between any two of them loses nothing.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::error::WriteError;
use super::ledger::{self, Ledger, Role};
use super::lock::{self, Lock};
use crate::report::File;

/// Files that are still being written.
const STAGING: &str = ".randori-staging";
/// The same folder once it is whole, with the ledger that will hold when its files have moved.
const COMMITTED: &str = ".randori-committed";
/// The old files, from when they make way until the new ones are in place.
const REPLACED: &str = ".randori-replaced";
const NEXT_LEDGER: &str = ".next";

/// A folder that this process has to itself.
pub struct Folder<'a> {
    dir: &'a Path,
    /// Called before each change on disk. Tests fail there, as a full disk or a kill would.
    step: &'a mut dyn FnMut() -> io::Result<()>,
    pub lock: Lock,
}

impl<'a> Folder<'a> {
    /// Creates the folder, waits for its lock, and clears up after any writer that was killed.
    pub fn open(dir: &'a Path, step: &'a mut dyn FnMut() -> io::Result<()>) -> Result<Self, WriteError> {
        let failed = |cause| WriteError::Folder { path: dir.into(), cause };
        fs::create_dir_all(dir).map_err(failed)?;
        // A link under one of our own names would lead the writing out of the folder.
        for (name, is_dir) in
            [(lock::NAME, false), (ledger::NAME, false), (STAGING, true), (COMMITTED, true), (REPLACED, true)]
        {
            let path = dir.join(name);
            if path.symlink_metadata().is_ok_and(|it| if is_dir { !it.is_dir() } else { !it.is_file() }) {
                return Err(WriteError::InTheWay(path));
            }
        }
        let mut folder = Self { dir, step, lock: Lock::new(dir).map_err(failed)? };
        absent_is_fine(fs::remove_dir_all(dir.join(STAGING))).map_err(failed)?;
        folder.complete()?;
        Ok(folder)
    }

    pub fn write(&mut self, files: &[File], role: Role) -> Result<(), WriteError> {
        let mut ledger = self.refuse_strangers(files.iter().map(|file| file.name.as_str()))?;
        ledger
            .0
            .retain(|name, old| (role == Role::Added || *old == Role::Added) && exists(&self.dir.join(name)));
        ledger.0.extend(files.iter().map(|file| (file.name.clone(), role)));
        if let Err(cause) = self.stage(files, &ledger) {
            // Gives the space back at once. If this fails too, the next writer does it.
            let _ = fs::remove_dir_all(self.dir.join(STAGING));
            return Err(self.failed(cause));
        }
        self.complete()
    }

    /// The ledger, if nothing but files that it lists has any of these names.
    pub fn refuse_strangers<'n>(&self, names: impl Iterator<Item = &'n str>) -> Result<Ledger, WriteError> {
        let ledger = Ledger::read(&self.dir.join(ledger::NAME)).map_err(|cause| self.failed(cause))?;
        for name in names {
            if !ledger::is_plain_name(name) {
                return Err(self.failed(io::Error::other(format!("{name:?} cannot be a file's name"))));
            }
            let path = self.dir.join(name);
            if exists(&path) && !(ledger.0.contains_key(name) && is_file(&path)) {
                return Err(WriteError::InTheWay(path));
            }
        }
        Ok(ledger)
    }

    /// Writes everything that takes space, so that a full disk strikes before the old report is touched.
    fn stage(&mut self, files: &[File], next: &Ledger) -> io::Result<()> {
        let staging = self.dir.join(STAGING);
        (self.step)()?;
        fs::create_dir(&staging)?;
        let mut both = Ledger::read(&self.dir.join(ledger::NAME))?;
        both.0.extend(next.0.clone());
        let ledgers = [File::new(ledger::NAME, both.text()), File::new(NEXT_LEDGER, next.text())];
        for file in files.iter().chain(&ledgers) {
            let mut staged = fs::File::create_new(staging.join(&file.name))?;
            (self.step)()?;
            staged.write_all(&file.bytes)?;
            staged.sync_data()?;
        }
        self.rename(&staging, &self.dir.join(COMMITTED))
    }

    /// Moves a committed stage into place. Every step can be repeated, so this is the recovery too.
    fn complete(&mut self) -> Result<(), WriteError> {
        let committed = self.dir.join(COMMITTED);
        if is_file(&committed.join(NEXT_LEDGER)) {
            let next = Ledger::read(&committed.join(NEXT_LEDGER)).map_err(|cause| self.failed(cause))?;
            let waiting: Vec<&str> =
                next.0.keys().map(String::as_str).filter(|name| is_file(&committed.join(name))).collect();
            // After a kill, someone may have put a file where one of these is to go.
            self.refuse_strangers(waiting.iter().copied())?;
            if is_file(&committed.join(ledger::NAME)) {
                self.make_way(&committed, &waiting, &next).inspect_err(|_| {
                    // If this fails too, the stage stays committed, and the next writer completes it.
                    let _ = self.take_back(&committed);
                })?;
            }
            self.move_in(&committed, &waiting, &next).map_err(|cause| self.failed(cause))?;
        }
        // A file that someone still has open may not go yet, and does no harm there.
        let _ = fs::remove_dir_all(self.dir.join(REPLACED));
        absent_is_fine(fs::remove_dir_all(committed)).map_err(|cause| self.failed(cause))
    }

    /// Sets aside every file that is to be replaced or removed. A file that cannot be replaced, as when a
    /// spreadsheet has it open on Windows, cannot be moved either, and so is found while there is a way back.
    fn make_way(&mut self, committed: &Path, waiting: &[&str], next: &Ledger) -> Result<(), WriteError> {
        let (ledger, aside) = (self.dir.join(ledger::NAME), self.dir.join(REPLACED));
        let old = Ledger::read(&ledger).map_err(|cause| self.failed(cause))?;
        fs::create_dir_all(&aside).map_err(|cause| self.failed(cause))?;
        for name in
            old.0.keys().filter(|name| waiting.contains(&name.as_str()) || !next.0.contains_key(*name))
        {
            let path = self.dir.join(name);
            if is_file(&path) {
                self.rename(&path, &aside.join(name)).map_err(|cause| WriteError::InUse { path, cause })?;
            }
        }
        // This one lists both the old files and the new. Once it is in place, the only way is forward.
        self.rename(&committed.join(ledger::NAME), &ledger)
            .map_err(|cause| WriteError::InUse { path: ledger, cause })
    }

    /// Undoes [`Self::make_way`], and gives up the stage.
    fn take_back(&mut self, committed: &Path) -> io::Result<()> {
        let aside = self.dir.join(REPLACED);
        for name in Ledger::read(&self.dir.join(ledger::NAME))?.0.keys() {
            if is_file(&aside.join(name)) && !exists(&self.dir.join(name)) {
                self.rename(&aside.join(name), &self.dir.join(name))?;
            }
        }
        fs::remove_file(committed.join(NEXT_LEDGER))?;
        fs::remove_dir_all(committed).and_then(|()| fs::remove_dir_all(aside))
    }

    fn move_in(&mut self, committed: &Path, waiting: &[&str], next: &Ledger) -> io::Result<()> {
        let ledger = self.dir.join(ledger::NAME);
        for name in waiting {
            self.rename(&committed.join(name), &self.dir.join(name))?;
        }
        // An earlier version set nothing aside, and may have left this stage.
        for name in Ledger::read(&ledger)?.0.keys().filter(|name| !next.0.contains_key(*name)) {
            if is_file(&self.dir.join(name)) {
                fs::remove_file(self.dir.join(name))?;
            }
        }
        self.rename(&committed.join(NEXT_LEDGER), &ledger)?;
        (self.step)()
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        (self.step)()?;
        fs::rename(from, to)
    }

    fn failed(&self, cause: io::Error) -> WriteError {
        WriteError::Folder { path: self.dir.into(), cause }
    }
}

/// True of a link to nothing, too.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// False of a link: randori writes none, so a link is someone else's.
fn is_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
}

fn absent_is_fine(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
