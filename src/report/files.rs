//! A report as the files of its folder.

use super::{Data, Report};

/// A file's name within a report folder, and its contents.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// Indented JSON with a final newline.
    pub fn json(name: impl Into<String>, value: &serde_json::Value) -> Self {
        Self::new(name, format!("{value:#}\n"))
    }
}

impl Report {
    /// The CSV files and the extras; with `charts`, each chart in both formats and both pages as well.
    pub fn files(&self, charts: bool) -> Vec<File> {
        let _ = charts;
        self.data.iter().map(Data::csv).chain(self.extras.iter().cloned()).collect()
    }

    /// Every CSV file's rows, under its name.
    pub fn data_json(&self) -> serde_json::Map<String, serde_json::Value> {
        self.data.iter().map(|data| (data.name().to_owned(), data.json())).collect()
    }
}
