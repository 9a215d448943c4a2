//! A spreadsheet's cells, whatever file they came from.

use crate::scenario::origin::Origin;
use crate::scenario::tree::Value;

pub struct Grid {
    /// The file, and the sheet if it has sheets.
    pub name: String,
    /// Only those with something in them.
    pub rows: Vec<Row>,
    /// The numbers of the rows that a spreadsheet does not show, in order.
    pub hidden_rows: Vec<usize>,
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
    /// Whether it is here only because the cell on its left is merged with it.
    pub is_spread: bool,
}

impl Row {
    /// With a cell that is merged across counted once.
    pub fn own_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_spread)
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|at| &self.cells[at])
    }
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
        (!matches!(text, "" | "-" | "–" | "—")).then_some(Cell { column, content, is_spread: false })
    }

    /// Whether it says "as above".
    pub fn is_ditto(&self) -> bool {
        matches!(self.text(), "\"" | "''" | "”" | "“" | "„" | "″" | "〃")
            || self.text().eq_ignore_ascii_case("ditto")
    }

    /// Its text, or nothing if it is not text.
    pub fn text(&self) -> &str {
        if let Ok(Value::Text(text)) = &self.content { text } else { "" }
    }
}

impl Grid {
    pub fn new(name: &str, rows: Vec<Row>) -> Grid {
        Grid { name: name.into(), rows, hidden_rows: Vec::new() }
    }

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
