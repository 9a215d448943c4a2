//! Why files could not be written, and what to do about it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::text;

/// Each message names the path and ends with advice. All of them mean "could not write".
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(
        "{} is in the way, and randori did not write it. Move it, or choose another folder with --out.",
        shown(.0)
    )]
    InTheWay(PathBuf),
    #[error("cannot write the report in {}: {cause}. {}, or choose another folder with --out.", shown(.path), advice(.cause))]
    Folder { path: PathBuf, cause: io::Error },
    #[error(
        "cannot replace {}: {cause}. The old report is as it was. Close any program that has the file open and run \
         again, or choose another folder with --out.",
        shown(.path)
    )]
    InUse { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}. The file is as it was. {}.", shown(.path), advice(.cause))]
    File { path: PathBuf, cause: io::Error },
    #[error("{} already exists, and is as it was. Move it, or choose another name.", shown(.0))]
    Exists(PathBuf),
    #[error("cannot write {}: {cause}. {}.", shown(.path), advice(.cause))]
    New { path: PathBuf, cause: io::Error },
}

fn shown(path: &Path) -> String {
    text::line(&path.display().to_string())
}

fn advice(cause: &io::Error) -> &'static str {
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "Free some space on that disk and run again",
        ErrorKind::FileTooLarge => "Raise the limit on the size of files and run again",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "Make it writable and run again",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "Move the file that stands where a folder must go"
        }
        _ => "Check the path and run again",
    }
}
