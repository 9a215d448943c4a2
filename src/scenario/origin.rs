//! Where a value was written.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::text;

/// A file's text, under the name that messages give it.
pub struct Source {
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Arc<Self> {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Arc::new(Source { name: text::line(name), text, line_starts })
    }

    /// The number, from 1, of the line that holds a byte, and that line's extent without its ending.
    pub fn line_at(&self, at: usize) -> (usize, Range<usize>) {
        let number = self.line_starts.partition_point(|&start| start <= at);
        let start = self.line_starts[number - 1];
        let end = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        (number, start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// A default, or part of a printed move.
    #[default]
    BuiltIn,
    Span(Arc<Source>, Range<usize>),
    /// Somewhere with no text to show: a roster's cell, a flag, a whole file.
    Place(Arc<str>),
}

impl Origin {
    pub fn place(description: &str) -> Self {
        Origin::Place(text::line(description).into())
    }

    /// The part of a quoted string that holds `part` of its content, if escapes do not hide it.
    pub(super) fn within(&self, content: &str, part: Range<usize>) -> Origin {
        let Origin::Span(source, span) = self else { return self.clone() };
        match source.text.get(span.clone()).and_then(|quoted| quoted.find(content)) {
            Some(at) => {
                Origin::Span(source.clone(), span.start + at + part.start..span.start + at + part.end)
            }
            None => self.clone(),
        }
    }

    pub(super) fn is_built_in(&self) -> bool {
        matches!(self, Origin::BuiltIn)
    }

    /// Whether both are one and the same piece of a file.
    pub(super) fn is_same_span(&self, other: &Origin) -> bool {
        matches!((self, other), (Origin::Span(a, at), Origin::Span(b, bt)) if Arc::ptr_eq(a, b) && at == bt)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::BuiltIn => f.write_str("the defaults"),
            Origin::Span(source, span) => write!(f, "{}:{}", source.name, source.line_at(span.start).0),
            Origin::Place(description) => f.write_str(description),
        }
    }
}
