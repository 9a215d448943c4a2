//! `.randori-files`: the files in a folder that randori wrote, and so may replace.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

pub const NAME: &str = ".randori-files";
/// Names above this line belong to the report, and names below it were added beside the report.
const ADDED: &str = "# kept when the report is replaced";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Report,
    Added,
}

#[derive(Debug, Clone, Default)]
pub struct Ledger(pub BTreeMap<String, Role>);

impl Ledger {
    /// Anyone may have edited the file, so a line that is not a plain name within the folder is ignored.
    pub fn read(path: &Path) -> io::Result<Self> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        let mut ledger = Self::default();
        let mut role = Role::Report;
        for line in String::from_utf8_lossy(&bytes).lines() {
            if line == ADDED {
                role = Role::Added;
            } else if is_plain_name(line) {
                ledger.0.insert(line.into(), role);
            }
        }
        Ok(ledger)
    }

    pub fn text(&self) -> String {
        let names = |role: Role| -> String {
            self.0.iter().filter(|entry| *entry.1 == role).map(|(name, _)| format!("{name}\n")).collect()
        };
        match names(Role::Added) {
            added if added.is_empty() => names(Role::Report),
            added => format!("{}{ADDED}\n{added}", names(Role::Report)),
        }
    }
}

pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && name.len() <= 255
        && !name.starts_with(['.', '#'])
        && !name.contains(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':'))
}
