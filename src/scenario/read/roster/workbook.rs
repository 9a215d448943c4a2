//! A roster saved as an `.xlsx` workbook.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxFormulaMetadata};

use super::grid::{Cell, Grid, Row};
use super::package::Package;
use crate::scenario::limits::{ROSTER_COLUMNS, UNPACKED_BYTES};
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;
use crate::scenario::read::bounded::too_large;
use crate::scenario::tree::Value;
use crate::stats::Order;

/// What a cell costs against the limit, besides its text.
const CELL_BYTES: usize = 16;

/// Every sheet that is not hidden.
pub fn grids(name: &str, bytes: &[u8]) -> Result<Vec<Grid>, Problem> {
    let mut book = Book { origin: Origin::place(name), room: UNPACKED_BYTES };
    book.weigh(bytes)?;
    let mut package = Package::open(bytes).map_err(|cause| book.broken(cause))?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|cause| book.broken(cause))?;
    let shown = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let sheets: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    if sheets.len() > crate::scenario::limits::SHEETS {
        let message = format!("it has more sheets than the limit of {}", crate::scenario::limits::SHEETS);
        return Err(Problem::new(&book.origin, message));
    }
    book.room = UNPACKED_BYTES;
    let grid = |sheet: &String| {
        let mut rows = book.rows(&mut workbook, sheet, package.is_uncalculated)?;
        for merged in workbook.merge_cells_by_sheet_name(sheet).map_err(|cause| book.broken(cause))? {
            book.fill(&mut rows, merged)?;
        }
        let hidden_rows = package.hidden_rows(sheet);
        Ok(Grid { name: format!("{name}, sheet {sheet}"), rows, hidden_rows })
    };
    sheets.iter().map(grid).collect()
}

struct Book {
    origin: Origin,
    /// Bytes that may still be unpacked.
    room: usize,
}

impl Book {
    fn broken(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(&self.origin, format!("cannot read it as a workbook: {cause}"))
            .help("Save it again as .xlsx or as CSV.")
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        let left = self.room.checked_sub(bytes);
        self.room = left.ok_or_else(|| too_large(&self.origin, "the workbook, unpacked,", UNPACKED_BYTES))?;
        Ok(())
    }

    /// Unpacks everything once and keeps nothing, since the sizes that an archive states may be lies.
    fn weigh(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| self.broken(cause))?;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(|cause| self.broken(cause))?;
            let size = io::copy(&mut part.take(self.room as u64 + 1), &mut io::sink());
            self.spend(size.map_err(|cause| self.broken(cause))? as usize)?;
        }
        Ok(())
    }

    /// Cell by cell, so that one stray cell far away costs no more than any other.
    fn rows(
        &mut self,
        workbook: &mut Xlsx<Cursor<&[u8]>>,
        sheet: &str,
        is_uncalculated: bool,
    ) -> Result<Vec<Row>, Problem> {
        let mut reader = workbook.worksheet_cells_reader(sheet).map_err(|cause| self.broken(cause))?;
        let mut cells = Vec::new();
        while let Some(record) =
            reader.next_cell_with_formula_metadata().map_err(|cause| self.broken(cause))?
        {
            // Programs that write a workbook without working it out leave 0 or no text for each result.
            let is_a_stand_in =
                is_uncalculated && record.formula.is_some() && is_blank_or_zero(&record.value);
            let value = if is_a_stand_in { &DataRef::Empty } else { &record.value };
            let cell = cell(record.pos.1 as usize, value, record.formula.as_ref());
            self.spend(CELL_BYTES + cell.as_ref().map_or(0, |cell| cell.text().len()))?;
            cells.extend(cell.map(|cell| (record.pos.0 as usize + 1, cell)));
        }
        cells.order_by_key(|(number, cell)| (*number, cell.column));
        let row = |cells: &[(usize, Cell)]| Row {
            number: cells[0].0,
            cells: cells.iter().map(|(_, cell)| cell.clone()).collect(),
        };
        Ok(cells.chunk_by(|one, next| one.0 == next.0).map(row).collect())
    }

    /// A merged cell holds in all that it covers: one side for three fighters, or one SP for head and body.
    fn fill(&mut self, rows: &mut [Row], merged: Dimensions) -> Result<(), Problem> {
        let (top, bottom, column) =
            (merged.start.0 as usize + 1, merged.end.0 as usize + 1, merged.start.1 as usize);
        let last = (merged.end.1 as usize).min(column + ROSTER_COLUMNS);
        let Ok(first) = rows.binary_search_by_key(&top, |row| row.number) else { return Ok(()) };
        let Some(cell) = rows[first].cell(column).cloned() else { return Ok(()) };
        for row in rows[first..].iter_mut().take_while(|row| row.number <= bottom) {
            for each in column..=last {
                self.spend(CELL_BYTES + cell.text().len())?;
                if let Err(at) = row.cells.binary_search_by_key(&each, |cell| cell.column) {
                    row.cells.insert(at, Cell { column: each, is_spread: each > column, ..cell.clone() });
                }
            }
        }
        Ok(())
    }
}

fn is_blank_or_zero(data: &DataRef) -> bool {
    match data {
        DataRef::Int(number) => *number == 0,
        DataRef::Float(number) => *number == 0.0,
        DataRef::String(text) => matches!(text.as_str(), "" | "0"),
        _ => false,
    }
}

fn cell(column: usize, data: &DataRef, formula: Option<&XlsxFormulaMetadata>) -> Option<Cell> {
    let content = match data {
        DataRef::String(text) => return Cell::from_text(column, text),
        DataRef::SharedString(text) => return Cell::from_text(column, text),
        DataRef::Empty => Err(formula.map(|_| "a formula that was saved without its result".to_owned())?),
        DataRef::Int(number) => Ok(Value::Int(*number)),
        // A formula's result may be off a whole number by less than any spreadsheet shows.
        DataRef::Float(number) if (number - number.round()).abs() < 1e-9 && number.abs() < 1e15 => {
            Ok(Value::Int(number.round() as i64))
        }
        DataRef::Float(number) => Ok(Value::Float(*number)),
        DataRef::Bool(value) => Ok(Value::Bool(*value)),
        DataRef::Error(error) => Err(format!("the error {error}")),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            Err("a date or a time".into())
        }
    };
    Some(Cell { column, content, is_spread: false })
}
