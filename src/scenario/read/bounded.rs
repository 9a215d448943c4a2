//! Bytes and text, refused as soon as they are past a limit.

use std::io::{self, Read};

use super::encoding;
use crate::scenario::limits;
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;
use crate::text::words;

/// All of a file, unless it is too large to be of any kind. `wanted_at` is the `include` that names it.
pub fn bytes(name: &str, file: io::Result<impl Read>, wanted_at: &Origin) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = file.and_then(|file| file.take(limits::SUMMARY_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| {
        let help = match cause.kind() {
            io::ErrorKind::NotFound if wanted_at.is_built_in() => {
                "Check the path. `randori init` writes a scenario to start from."
            }
            io::ErrorKind::NotFound => "An include is relative to the file that names it.",
            io::ErrorKind::IsADirectory => "Name a scenario file, or a report's summary.json.",
            _ => "",
        };
        Problem::new(wanted_at, format!("cannot read {name}: {cause}")).help(help)
    })
}

pub fn too_large(origin: &Origin, what: &str, limit: usize) -> Problem {
    Problem::new(origin, format!("{what} is larger than the limit of {} MiB", limit / limits::MIB))
}

/// Before any parsing, so it goes by the `marks` of which each key and value needs one.
pub fn check_value_count(name: &str, text: &str, marks: &[u8], limit: usize) -> Result<(), Problem> {
    if text.bytes().filter(|byte| marks.contains(byte)).count() <= limit {
        return Ok(());
    }
    let message = format!("it has more keys and values than the limit of {}", words::count(limit as u64));
    Err(Problem::new(&Origin::place(name), message))
}

/// A file's text, unless it has more than `limit` bytes.
pub fn text(name: &str, bytes: &[u8], limit: usize) -> Result<(String, encoding::Encoding), Problem> {
    let origin = Origin::place(name);
    if bytes.len() > limit {
        return Err(too_large(&origin, "the file", limit));
    }
    encoding::decode(bytes).map_err(|why| {
        Problem::new(&origin, format!("cannot read it: {why}"))
            .help("Open it in an editor, and save it as plain text in UTF-8.")
    })
}
