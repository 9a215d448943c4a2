//! One file of a report's folder.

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
