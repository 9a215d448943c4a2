//! A roster saved as text, with commas, semicolons or tabs between its cells.

use super::columns;
use super::grid::{Cell, Grid, Row};
use crate::scenario::limits;
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A last row of our own, which goes missing if a quote is left open.
const END: &str = "\0";

const RUNS_ON: &str = "a quote that runs on into the cells after it";

pub fn grid(name: &str, text: &str) -> Result<Grid, Problem> {
    let (declared, text) = declared_separator(text);
    let text = format!("{}\n{END}", text.replace("\r\n", "\n").replace('\r', "\n"));
    let headings = |separator: &u8| {
        let top: Vec<Row> = rows(&text, *separator).take(limits::ROWS_TO_HEADINGS).collect();
        columns::find_headings(&top).map_or(0, |(_, known)| known)
    };
    let separator = declared.or_else(|| SEPARATORS.into_iter().rev().max_by_key(headings)).unwrap_or(b',');
    let mut grid = Grid::new(name, rows(&text, separator).collect());
    let is_swallowing = |cell: &&Cell| cell.content.as_ref().is_err_and(|what| what == RUNS_ON);
    let swallowing = |row: &Row| Some(grid.at_cell(row, row.cells.iter().find(is_swallowing)?.column, ""));
    if let Some(at) = grid.rows.iter().find_map(swallowing) {
        return Err(Problem::new(&at, format!("this cell has {RUNS_ON}"))
            .help("If it is a ditto mark, write \"\"\"\" or the value itself. Otherwise close the quote."));
    }
    match grid.rows.pop() {
        Some(last) if last.cells[0].text() != END => {
            Err(Problem::new(&grid.at_row(&last), "a quote is never closed")
                .help("Close it, or double it (\"\") if it is part of the text."))
        }
        Some(_) => Ok(grid),
        None => Err(Problem::new(&Origin::place(name), "the file is empty")),
    }
}

/// A lone `"` opens a quote that the next one closes, and what lies between is lost in one cell.
fn has_swallowed(text: &str, separator: u8) -> bool {
    let separator = char::from(separator);
    let is_a_number = |text: &&str| text.trim().parse::<i32>().is_ok();
    let is_a_row = |line: &str| line.split(separator).filter(is_a_number).count() >= 2;
    let is_toml = text.starts_with(['[', '{']);
    let has_rows = text.contains('\n') && text.lines().any(is_a_row);
    let is_between_two_marks = text.starts_with([separator, '\n']) && text.ends_with([separator, '\n']);
    !is_toml && !text.ends_with(END) && (has_rows || is_between_two_marks && text.contains(separator))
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
            .filter_map(|(column, text)| match has_swallowed(text, separator) {
                true => Some(Cell { column, content: Err(RUNS_ON.into()), is_spread: false }),
                false => Cell::from_text(column, unquoted(text)),
            })
            .collect();
        (!cells.is_empty()).then_some(Row { number, cells })
    })
}

/// After a space, a cell's quotes reach us as part of its text.
fn unquoted(text: &str) -> &str {
    let inner = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inner.filter(|inner| text.starts_with(' ') && !inner.contains('"')).unwrap_or(text)
}
