//! A roster saved as text, with commas, semicolons or tabs between its cells.

use super::columns;
use super::grid::{Cell, Grid, Row};
use crate::scenario::limits;
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A last row of our own, which goes missing if a quote is left open.
const END: &str = "\0";

pub fn grid(name: &str, text: &str) -> Result<Grid, Problem> {
    let (declared, text) = declared_separator(text);
    let text = format!("{}\n{END}", text.replace("\r\n", "\n").replace('\r', "\n"));
    let headings = |separator: &u8| {
        let top: Vec<Row> = rows(&text, *separator).take(limits::ROWS_TO_HEADINGS).collect();
        columns::find_headings(&top).map_or(0, |(_, known)| known)
    };
    let separator = declared.or_else(|| SEPARATORS.into_iter().rev().max_by_key(headings)).unwrap_or(b',');
    let mut grid = Grid { name: name.into(), rows: rows(&text, separator).collect() };
    match grid.rows.pop() {
        Some(last) if last.cells[0].text() != END => {
            Err(Problem::new(&grid.at_row(&last), "a quote is never closed")
                .help("Close it, or double it (\"\") if it is part of the text."))
        }
        Some(_) => Ok(grid),
        None => Err(Problem::new(&Origin::place(name), "the file is empty")),
    }
}

/// Excel's `sep=;` line, and the text without it.
fn declared_separator(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once(['\r', '\n']).unwrap_or((text, ""));
    match first.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] if separator.is_ascii() => {
            (Some(*separator), if text[first.len()..].starts_with("\r\n") { &rest[1..] } else { rest })
        }
        _ => (None, text),
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut number = 0;
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        let cells: Vec<Cell> = record
            .iter()
            .enumerate()
            .filter_map(|(column, text)| Cell::from_text(column, unquoted(text)))
            .collect();
        (!cells.is_empty()).then_some(Row { number, cells })
    })
}

/// After a space, a cell's quotes reach us as part of its text.
fn unquoted(text: &str) -> &str {
    let inner = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inner.filter(|inner| text.starts_with(' ') && !inner.contains('"')).unwrap_or(text)
}
