//! Which files a command read, and whether they have changed since.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::read::bounded;
use super::{Origin, Problem, limits};

/// A file as it was when it was opened.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Input {
    pub path: PathBuf,
    /// `None` if it could not be read.
    digest: Option<u64>,
}

/// A list for each [`record`] that is under way. Files are opened on any thread.
static RECORDS: Mutex<Vec<Vec<Input>>> = Mutex::new(Vec::new());

fn records() -> MutexGuard<'static, Vec<Vec<Input>>> {
    RECORDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does the work, and gives every file that it tried to [`open`].
pub fn record<T>(work: impl FnOnce() -> T) -> (T, Vec<Input>) {
    records().push(Vec::new());
    let outcome = work();
    let mut inputs = records().pop().unwrap_or_default();
    inputs.sort();
    inputs.dedup();
    (outcome, inputs)
}

/// Whatever a result depends on is opened with this, or `--watch` and a book's cache would miss it.
pub fn open(path: &Path) -> io::Result<File> {
    if !records().is_empty() {
        Input { path: path::absolute(path).unwrap_or(path.into()), digest: digest(path) }.note();
    }
    File::open(path)
}

/// All of a file. `wanted_at` is where it was named.
pub fn bytes(path: &Path, wanted_at: &Origin) -> Result<Vec<u8>, Problem> {
    let name = path.display().to_string();
    let bytes = bounded::bytes(&name, open(path), wanted_at).map_err(|problem| problem.help(""))?;
    if bytes.len() > limits::SUMMARY_BYTES {
        let limit = limits::SUMMARY_BYTES / limits::MIB;
        return Err(Problem::new(wanted_at, format!("{name} is larger than the limit of {limit} MiB")));
    }
    Ok(bytes)
}

/// A file of text that is no scenario.
pub fn text(path: &Path) -> Result<String, Problem> {
    let bytes = bytes(path, &Origin::BuiltIn)?;
    bounded::text(&path.display().to_string(), &bytes, limits::FILE_BYTES).map(|(text, _)| text)
}

impl Input {
    pub fn has_changed(&self) -> bool {
        digest(&self.path) != self.digest
    }

    /// Counts it among the inputs of whatever is being recorded.
    pub fn note(&self) {
        records().iter_mut().for_each(|inputs| inputs.push(self.clone()));
    }
}

/// Of the contents, since editors and checkouts change times at will. A pipe can be read only once, and has none.
fn digest(path: &Path) -> Option<u64> {
    let (metadata, mut hasher) =
        (fs::metadata(path).ok().filter(fs::Metadata::is_file)?, DefaultHasher::new());
    if metadata.len() > limits::SUMMARY_BYTES as u64 {
        (metadata.len(), metadata.modified().ok()).hash(&mut hasher);
    } else {
        fs::read(path).ok()?.hash(&mut hasher);
    }
    Some(hasher.finish())
}
