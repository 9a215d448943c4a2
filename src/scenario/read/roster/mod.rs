//! Casts as people keep them: a spreadsheet or a table with a row for each fighter, or a page of stat blocks.

mod columns;
mod delimited;
mod grid;
mod package;
mod sheet;
mod values;
mod workbook;

use std::path::Path;

use super::Context;
use super::blocks::{self, Block};
use super::markdown::{self, Line, Shape};
use super::typed::Fighters;
use crate::scenario::origin::Origin;
use crate::scenario::problem::{Error, Problem};
use crate::scenario::tree::Node;
use crate::scenario::{limits, read};
use grid::{Cell, Grid, Row};
use sheet::Sheet;

pub struct Roster {
    name: String,
    /// The tables that have a roster's headings.
    sheets: Vec<Sheet>,
    blocks: Vec<Block>,
    is_a_workbook: bool,
}

impl Roster {
    /// The roster in a file whose first bytes say that it is a workbook.
    pub fn from_workbook(name: &str, bytes: &[u8]) -> Option<Result<Roster, Problem>> {
        let origin = Origin::place(name);
        if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])
            || matches!(&*extension(name), "ods" | "numbers" | "xlsb")
        {
            let problem = Problem::new(&origin, "this kind of workbook cannot be read");
            Some(Err(problem.help("Save it as .xlsx with no password, or as CSV.")))
        } else if !bytes.starts_with(b"PK\x03\x04") {
            None
        } else if bytes.len() > limits::TOTAL_BYTES {
            Some(Err(read::bounded::too_large(&origin, "the workbook", limits::TOTAL_BYTES)))
        } else {
            let roster =
                workbook::grids(name, bytes).and_then(|grids| Roster::new(name, sheets(grids), Vec::new()));
            Some(roster.map(|roster| Roster { is_a_workbook: true, ..roster }))
        }
    }

    /// Stat blocks, Markdown tables, or cells with a separator between them.
    pub fn from_text(name: &str, text: &str) -> Result<Roster, Problem> {
        let delimited = || Roster::new(name, sheets(vec![delimited::grid(name, text)?]), Vec::new());
        let has_table = markdown::has_table(text);
        if is_a_spreadsheet(name) && !has_table {
            return delimited();
        }
        let (lines, delimited) = (markdown::lines(text), delimited());
        // Tabs part the cells of a roster, and also the stats of a stat block.
        let is_a_roster = |roster: &Roster| {
            let mut below = lines.iter().filter(|line| line.number > roster.sheets[0].headings().number);
            !has_table && roster.sheets[0].has_names() && !below.any(blocks::starts_a_list)
        };
        if delimited.as_ref().is_ok_and(is_a_roster) {
            return delimited;
        }
        let (tables, prose) = tables_and_prose(name, &lines);
        let blocks = blocks::find(name, &prose)?;
        if blocks.is_empty() && tables.is_empty() { delimited } else { Roster::new(name, tables, blocks) }
    }

    fn new(name: &str, sheets: Vec<Sheet>, blocks: Vec<Block>) -> Result<Roster, Problem> {
        if sheets.is_empty() && blocks.is_empty() {
            let message = "no row has a roster's headings, and there is no stat block";
            return Err(Problem::new(&Origin::place(name), message).help(
                "A roster has a row such as `id,name,dex,body,will,karate,evasion,armor`, and a row for each fighter \
                 below it. A stat block has a line such as `REF 6 DEX 5 BODY 6 WILL 4`, or a combat number.",
            ));
        }
        Ok(Roster { name: name.into(), sheets, blocks, is_a_workbook: false })
    }

    /// The roster as a scenario that has only fighters, and any styles that its stat blocks bring.
    pub fn values(&self, context: Context, warnings: &mut Vec<Problem>) -> Result<Node, Error> {
        let origin = Origin::place(&self.name);
        let mut fighters = Fighters::new(&origin, warnings);
        fighters.check_room_for(self.blocks.len(), &origin)?;
        self.blocks.iter().for_each(|block| block.read(context, &mut fighters));
        let has_a_cast = self.sheets.iter().any(Sheet::is_a_cast);
        let mut read = 0;
        for sheet in &self.sheets {
            if !self.blocks.is_empty() && sheet.is_an_index_of(&fighters) {
                continue;
            }
            let is_wanted =
                if self.blocks.is_empty() { sheet.is_a_cast() || !has_a_cast } else { sheet.has_stats() };
            if is_wanted {
                sheet.read(context, &mut fighters)?;
                read += 1;
            } else {
                let message = "this table is passed over, since it has no columns for a fighter's stats";
                fighters.warnings.push(Problem::warning(&sheet.at_headings(), message));
            }
        }
        if read > 1 && self.is_a_workbook {
            let message = format!("{read} sheets have a roster's headings, and all of them were read");
            fighters.warnings.push(Problem::warning(&origin, message).help("Hide a sheet to leave it out."));
        }
        fighters.finish()
    }
}

pub fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// By its name. Some programs save CSV as `.xlsx`.
pub fn is_a_spreadsheet(name: &str) -> bool {
    matches!(&*extension(name), "csv" | "tsv" | "xlsx")
}

fn sheets(grids: Vec<Grid>) -> Vec<Sheet> {
    grids.into_iter().filter_map(Sheet::new).collect()
}

/// The tables that have a row for each fighter, and all other lines.
fn tables_and_prose<'a>(name: &str, lines: &'a [Line]) -> (Vec<Sheet>, Vec<&'a Line>) {
    let has_lists = lines.iter().any(blocks::starts_a_list);
    let (mut tables, mut prose) = (Vec::new(), Vec::new());
    for run in lines.chunk_by(|line, next| line.is_row() && next.is_row() && !next.starts_paragraph) {
        let row = |line: &Line| Row {
            number: line.number,
            cells: line.cells.iter().enumerate().filter_map(|(at, text)| Cell::from_text(at, text)).collect(),
        };
        let table = run.iter().any(|line| line.shape == Shape::Headings).then(|| {
            Sheet::new(Grid::new(name, run.iter().map(row).filter(|row| !row.cells.is_empty()).collect()))
        });
        // A table with one row may be the top of a stat block.
        match table
            .flatten()
            .filter(|table| table.has_names() && (!has_lists || table.is_a_cast() && table.rows().len() > 1))
        {
            Some(table) => tables.push(table),
            None => prose.extend(run),
        }
    }
    (tables, prose)
}
