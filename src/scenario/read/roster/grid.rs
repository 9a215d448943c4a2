//! A spreadsheet's cells, whatever file they came from.

use crate::scenario::origin::Origin;
use crate::scenario::tree::Value;

pub struct Grid {
    /// The file, and the sheet if it has sheets.
    pub name: String,
    /// Only those with something in them.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// From 1, as a spreadsheet counts.
    pub number: usize,
    /// Only those with something in them, from left to right.
    pub cells: Vec<Cell>,
}

#[derive(Clone)]
pub struct Cell {
    /// From 0.
    pub column: usize,
    /// Its value, or what it holds in place of one.
    pub content: Result<Value, String>,
}

impl Cell {
    /// A cell of text, unless it is blank or only a dash.
    pub fn from_text(column: usize, text: &str) -> Option<Cell> {
        const ERRORS: [&str; 7] = ["#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#NULL!"];
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        // Some exports write ="8" to stop a spreadsheet from changing the value.
        let text = text.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(text);
        let content =
            if ERRORS.contains(&text) { Err(format!("the error {text}")) } else { Ok(Value::text(text)) };
        (!matches!(text, "" | "-" | "–" | "—")).then_some(Cell { column, content })
    }

    /// Its text, or nothing if it is not text.
    pub fn text(&self) -> &str {
        if let Ok(Value::Text(text)) = &self.content { text } else { "" }
    }
}

impl Grid {
    pub fn at_row(&self, row: &Row) -> Origin {
        Origin::place(&format!("{}, row {}", self.name, row.number))
    }

    pub fn at_cell(&self, row: &Row, column: usize, heading: &str) -> Origin {
        let heading = if heading.is_empty() { String::new() } else { format!(" ({heading})") };
        Origin::place(&format!("{}, row {}, column {}{heading}", self.name, row.number, letters(column)))
    }
}

/// Column 0 is A, and 26 is AA.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
