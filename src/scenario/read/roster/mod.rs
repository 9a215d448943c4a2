//! Casts that are kept in spreadsheets: a row for each fighter, and a column for each key.

mod columns;
mod delimited;
mod grid;
mod workbook;

use std::path::Path;

use crate::scenario::conform;
use crate::scenario::origin::Origin;
use crate::scenario::params::{FIGHTER, Keys, Kind};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::spelling::{self, quoted};
use crate::scenario::step::Step;
use crate::scenario::tree::{Node, Value};
use crate::scenario::{limits, path, read};
use crate::text::words;
use grid::{Cell, Grid, Row};

const KIND: Kind = Kind::Table(FIGHTER);

/// The sheets of a file that have a roster's headings, each with the place of that row.
pub struct Roster {
    origin: Origin,
    sheets: Vec<(Grid, usize)>,
}

/// A known heading.
struct Column {
    index: usize,
    /// Such as `skills.karate`.
    path: String,
    steps: Vec<Step>,
}

impl Roster {
    /// The roster in a file whose name or first bytes say that it is one.
    pub fn open(name: &str, bytes: &[u8]) -> Option<Result<Roster, Problem>> {
        let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let origin = Origin::place(name);
        if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) || matches!(&*extension, "ods" | "numbers" | "xlsb") {
            let problem = Problem::new(&origin, "this kind of workbook cannot be read");
            Some(Err(problem.help("Save it as .xlsx with no password, or as CSV.")))
        } else if bytes.len() > limits::TOTAL_BYTES && bytes.starts_with(b"PK\x03\x04") {
            Some(Err(read::too_large(&origin, "the workbook", limits::TOTAL_BYTES)))
        } else if bytes.starts_with(b"PK\x03\x04") {
            Some(workbook::grids(name, bytes).and_then(|grids| Roster::new(name, grids)))
        } else if matches!(&*extension, "csv" | "tsv" | "xlsx") {
            Some(
                read::text(name, bytes, limits::FILE_BYTES)
                    .and_then(|(text, _)| Roster::from_text(name, &text)),
            )
        } else {
            None
        }
    }

    pub fn from_text(name: &str, text: &str) -> Result<Roster, Problem> {
        Roster::new(name, vec![delimited::grid(name, text)?])
    }

    fn new(name: &str, grids: Vec<Grid>) -> Result<Roster, Problem> {
        let origin = Origin::place(name);
        let with_headings = |grid: Grid| columns::find_headings(&grid.rows).map(|(row, _)| (grid, row));
        let sheets: Vec<_> = grids.into_iter().filter_map(with_headings).collect();
        if sheets.is_empty() {
            return Err(Problem::new(&origin, "no row has a roster's headings")
                .help("A roster has a row such as `id,name,dex,body,will,karate,evasion,armor`, and a row for each fighter below it."));
        }
        Ok(Roster { origin, sheets })
    }

    /// The roster as a scenario that has only fighters. `styles` are the homebrew ones that may have columns.
    pub fn values(&self, styles: &[&str], warnings: &mut Vec<Problem>) -> Result<Node, Error> {
        let mut reader = Rows {
            fighters: Node::new("fighters", &self.origin, Value::table([])),
            errors: Error::default(),
            warnings,
        };
        for (grid, headings) in &self.sheets {
            reader.sheet(grid, *headings, styles)?;
        }
        let Rows { fighters, mut errors, warnings } = reader;
        errors.stop()?;
        if fighters.entries().next().is_none() {
            return Err(Problem::new(&self.origin, "there are no fighters below its headings").into());
        }
        if self.sheets.len() > 1 {
            let message =
                format!("{} sheets have a roster's headings, and all of them were read", self.sheets.len());
            warnings.push(Problem::warning(&self.origin, message).help("Hide a sheet to leave it out."));
        }
        Ok(Node::new("", &self.origin, Value::table([fighters])))
    }
}

/// The fighters so far.
struct Rows<'a> {
    fighters: Node,
    errors: Error,
    warnings: &'a mut Vec<Problem>,
}

impl Rows<'_> {
    fn sheet(&mut self, grid: &Grid, headings: usize, styles: &[&str]) -> Result<(), Error> {
        let (headings, rows) = (&grid.rows[headings], &grid.rows[headings + 1..]);
        if rows.len() + self.fighters.entries().count() > limits::CAST {
            let message =
                format!("it has more rows than the limit of {} fighters", words::count(limits::CAST as u64));
            return Err(Problem::new(&Origin::place(&grid.name), message).into());
        }
        let columns = self.columns(grid, headings, styles)?;
        let repeats_headings =
            |row: &Row| row.cells.iter().map(Cell::text).eq(headings.cells.iter().map(Cell::text));
        let mut unheaded = std::collections::HashSet::new();
        for row in rows.iter().filter(|row| !repeats_headings(row)) {
            if is_note(row, &columns) {
                self.warnings.push(Problem::warning(
                    &grid.at_row(row),
                    "this row is passed over, since it is no fighter",
                ));
                continue;
            }
            let has_heading =
                |cell: &&Cell| headings.cells.binary_search_by_key(&cell.column, |each| each.column).is_ok();
            if let Some(stray) = row.cells.iter().find(|cell| !has_heading(cell)) {
                let (at, message) =
                    (grid.at_cell(row, stray.column, ""), "this cell has no heading above it");
                if row.cells[row.cells.len() - 1].column > headings.cells[headings.cells.len() - 1].column {
                    let help = "The row may have slipped: put quotes around any cell that has the separator in it. Or give the column a heading.";
                    self.errors.add(Problem::new(&at, message).help(help));
                    continue;
                } else if unheaded.insert(stray.column) {
                    self.warnings
                        .push(Problem::warning(&at, format!("{message}, so its column is passed over")));
                }
            }
            let added = self.fighter(grid, row, &columns);
            self.errors.keep(added);
        }
        Ok(())
    }

    fn columns(&mut self, grid: &Grid, headings: &Row, styles: &[&str]) -> Result<Vec<Column>, Problem> {
        if headings.cells.len() > limits::ROSTER_COLUMNS {
            let message = format!("there are more columns than the limit of {}", limits::ROSTER_COLUMNS);
            return Err(Problem::new(&grid.at_row(headings), message));
        }
        let mut columns: Vec<Column> = Vec::new();
        for cell in &headings.cells {
            let at = grid.at_cell(headings, cell.column, "");
            let Some(path) = columns::path(cell.text(), styles) else {
                let known = columns::known(styles);
                let guess = spelling::nearest(cell.text(), known.iter().map(String::as_str));
                let warning = Problem::warning(
                    &at,
                    format!("the column {} is no key, and is passed over", quoted(cell.text())),
                );
                self.warnings.push(
                    warning.help(guess.map(|key| format!("Did you mean `{key}`?")).unwrap_or_default()),
                );
                continue;
            };
            if let Some(first) = columns.iter().find(|column| column.path == path) {
                let help = format!("The other is at {}. Keep one.", grid.at_cell(headings, first.index, ""));
                return Err(Problem::new(&at, format!("`{path}` has two columns")).help(help));
            }
            let mut steps: Vec<Step> = Vec::new();
            for key in path.split('.').filter(|_| path != columns::ID) {
                steps.push(Step::new(
                    steps.last().map_or(KIND, |step| step.kind),
                    &Node::new(key, &at, Value::Unset),
                    "",
                )?);
            }
            columns.push(Column { index: cell.column, path, steps });
        }
        if !columns.iter().any(|column| column.path == columns::ID || column.path == "name") {
            return Err(Problem::new(
                &grid.at_row(headings),
                "the roster has neither an `id` column nor a `name` column",
            ));
        }
        // The columns' order then makes no difference, and a preset goes in before those that change a part of it.
        columns.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(columns)
    }

    fn fighter(&mut self, grid: &Grid, row: &Row, columns: &[Column]) -> Result<(), Problem> {
        let id = id(grid, row, columns)?;
        let filed = Keys::Fighters.filed(&id.key);
        if let Some(first) = self.fighters.get(&filed) {
            let help = format!("The other is at {}. Each fighter needs an id of its own.", first.key_origin);
            return Err(Problem::new(&id.origin, format!("the id `{}` is given twice", id.key)).help(help));
        }
        let mut fighter = Node::new(&id.key, &grid.at_row(row), Value::table([]));
        for column in columns {
            let (Some(cell), Some(step)) = (cell_in(row, column), column.steps.last()) else { continue };
            let node = node(cell, step, grid.at_cell(row, cell.column, &column.path))?;
            let path = format!("fighters.{}.{}", id.key, column.path);
            if let Some(node) = self.errors.keep_all(conform::part(&node, step.kind, step.param, &path)) {
                path::put(&mut fighter, KIND, &column.steps, node);
            }
        }
        self.fighters.table_mut().insert(filed.into(), fighter);
        Ok(())
    }
}

fn cell_in<'a>(row: &'a Row, column: &Column) -> Option<&'a Cell> {
    row.cells.binary_search_by_key(&column.index, |cell| cell.column).ok().map(|at| &row.cells[at])
}

/// A comment, a subheading, a footer or a row of totals.
fn is_note(row: &Row, columns: &[Column]) -> bool {
    let first = &row.cells[0];
    let is_total = ["total", "totals", "sum", "average"].contains(&&*spelling::slug(first.text()));
    let is_comment = first.text().starts_with("# ") || first.text().starts_with("//");
    let has_keys =
        columns.iter().any(|column| column.index != first.column && cell_in(row, column).is_some());
    let is_an_id = columns.iter().any(|column| column.index == first.column && column.steps.is_empty())
        && spelling::id_fault(first.text()).is_none();
    is_total || is_comment || !(has_keys || is_an_id)
}

/// A node whose key is the row's id, which is made from its name if it has none.
fn id(grid: &Grid, row: &Row, columns: &[Column]) -> Result<Node, Problem> {
    let named = |path| {
        columns
            .iter()
            .find(|column| column.path == path)
            .and_then(|column| Some((cell_in(row, column)?, path)))
    };
    let Some((cell, heading)) = named(columns::ID).or_else(|| named("name")) else {
        return Err(Problem::new(&grid.at_row(row), "this row has no id and no name"));
    };
    let origin = grid.at_cell(row, cell.column, heading);
    let id = if heading == columns::ID { as_id(cell.text()) } else { spelling::id_from_name(cell.text()) };
    match spelling::id_fault(&id) {
        None => Ok(Node::new(&id, &origin, Value::Unset)),
        Some(fault) => {
            let shown = cell.content.as_ref().map_or_else(String::clone, Value::shown);
            let hint = if heading == columns::ID { "" } else { "Give it one in an `id` column. " };
            Err(Problem::new(&origin, format!("{shown} cannot be a fighter's id"))
                .help(format!("{hint}{fault}")))
        }
    }
}

/// People put spaces in the ids of a spreadsheet.
fn as_id(text: &str) -> String {
    if spelling::id_fault(text).is_none() { text.into() } else { spelling::slug(text) }
}

fn node(cell: &Cell, step: &Step, origin: Origin) -> Result<Node, Problem> {
    let content = cell.content.clone().map_err(|what| {
        Problem::new(&origin, format!("this cell holds {what}"))
            .help("Open the file in a spreadsheet, put it right, and save it.")
    })?;
    let is_toml = cell.text().starts_with(['{', '[']) && !matches!(step.kind, Kind::Text);
    let value = match step.kind {
        Kind::Id if !cell.text().is_empty() => Value::text(&as_id(cell.text())),
        _ if is_toml => read::toml::value(cell.text(), &origin).unwrap_or(content),
        _ => content,
    };
    Ok(Node::new(&step.spelled, &origin, value))
}
