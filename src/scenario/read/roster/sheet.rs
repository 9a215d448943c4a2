//! One table of a roster: its columns, and a fighter from each row.

use std::collections::{BTreeMap, HashSet};

use super::columns::{self, Column, Heading, ID, Qualifier};
use super::grid::{Cell, Grid, Row};
use super::values;
use crate::rules::System;
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;
use crate::scenario::read::Context;
use crate::scenario::read::typed::{Fighters, Naming, Scale};
use crate::scenario::spelling::{self, quoted};
use crate::scenario::tree::Value;
use crate::scenario::{bases, limits};
use crate::stats::Order;
use crate::text::words;

/// The stats that only `aif` has, `willpower` aside.
const AIF_STATS: [&str; 3] = ["hand_to_hand", "strength", "stamina"];

pub struct Sheet {
    grid: Grid,
    /// The place of the row that has the headings.
    headings: usize,
    /// The known ones among them, homebrew aside.
    paths: Vec<String>,
}

impl Sheet {
    pub fn new(grid: Grid) -> Option<Sheet> {
        let (headings, _) = columns::find_headings(&grid.rows)?;
        let cells = grid.rows[headings].own_cells().take(limits::ROSTER_COLUMNS);
        let paths = cells.filter_map(|cell| Some(columns::heading(cell.text(), &[])?.path)).collect();
        Some(Sheet { grid, headings, paths })
    }

    fn has(&self, path: &str) -> bool {
        self.paths.iter().any(|each| each == path)
    }

    pub fn has_names(&self) -> bool {
        self.has(ID) || self.has("name")
    }

    /// Whether its rows could be whole fighters.
    pub fn has_stats(&self) -> bool {
        let stats = ["dex", "body", "will", "willpower"].into_iter().chain(AIF_STATS);
        self.has_names()
            && (self.has("like")
                || self.has("combat_number")
                || stats.filter(|stat| self.has(stat)).count() >= 2)
    }

    /// Whether it is about fighters, and no list of armor or weapons.
    pub fn is_a_cast(&self) -> bool {
        let is_training =
            |path: &String| path.starts_with("skills") || matches!(&**path, "bases" | "tactics");
        self.has_stats() || self.has_names() && self.paths.iter().any(is_training)
    }

    pub fn headings(&self) -> &Row {
        &self.grid.rows[self.headings]
    }

    pub fn at_headings(&self) -> Origin {
        self.grid.at_row(self.headings())
    }

    pub fn rows(&self) -> &[Row] {
        &self.grid.rows[self.headings + 1..]
    }

    /// Whether it only lists fighters who are described elsewhere.
    pub fn is_an_index_of(&self, fighters: &Fighters) -> bool {
        self.rows().iter().all(|row| row.cells.iter().any(|cell| fighters.has(cell.text())))
    }

    pub fn read(&self, context: Context, fighters: &mut Fighters) -> Result<(), Problem> {
        let (grid, headings) = (&self.grid, self.headings());
        fighters.check_room_for(self.rows().len(), &Origin::place(&grid.name))?;
        let columns = self.columns(context, fighters.warnings)?;
        let repeats_headings =
            |row: &Row| row.cells.iter().map(Cell::text).eq(headings.cells.iter().map(Cell::text));
        let (mut unheaded, mut hidden, mut high_skill) = (HashSet::new(), Vec::new(), None);
        let mut above = BTreeMap::new();
        for row in self.rows().iter().filter(|row| !repeats_headings(row)) {
            if is_note(row, &columns) {
                let message = "this row is passed over, since it is no fighter";
                fighters.warnings.push(Problem::warning(&grid.at_row(row), message));
                continue;
            }
            let last_heading = headings.cells[headings.cells.len() - 1].column;
            let is_stray = |cell: &&Cell| headings.cell(cell.column).is_none_or(|heading| heading.is_spread);
            if let Some(stray) = row.own_cells().find(is_stray) {
                let (at, message) =
                    (grid.at_cell(row, stray.column, ""), "this cell has no heading above it");
                if row.own_cells().any(|cell| cell.column > last_heading) {
                    let help = "The row may have slipped: put quotes around any cell that has the separator in it. Or give the column a heading.";
                    fighters.errors.add(Problem::new(&at, message).help(help));
                    continue;
                } else if unheaded.insert(stray.column) {
                    let message = format!("{message}, so its column is passed over");
                    fighters.warnings.push(Problem::warning(&at, message));
                }
            }
            let row = with_dittos_filled(row, &columns, &mut above);
            hidden.extend(grid.hidden_rows.binary_search(&row.number).map(|_| row.number));
            high_skill = high_skill.or_else(|| self.high_skill(&row, &columns));
            let added = self.fighter(&row, &columns, context, fighters);
            fighters.errors.keep(added);
        }
        fighters.warnings.extend(high_skill);
        fighters.warnings.extend(self.hidden_warning(&hidden));
        Ok(())
    }

    fn columns(&self, context: Context, warnings: &mut Vec<Problem>) -> Result<Vec<Column>, Problem> {
        let (grid, headings) = (&self.grid, self.headings());
        if headings.own_cells().count() > limits::ROSTER_COLUMNS {
            let message = format!("there are more columns than the limit of {}", limits::ROSTER_COLUMNS);
            return Err(Problem::new(&grid.at_row(headings), message));
        }
        if !self.has_names() {
            let message = "the roster has neither an `id` column nor a `name` column";
            return Err(Problem::new(&grid.at_row(headings), message));
        }
        let all: Vec<_> =
            headings.own_cells().map(|cell| (cell, self.heading(cell.text(), context))).collect();
        let mut columns: Vec<Column> = Vec::new();
        for (cell, heading) in &all {
            let (at, shown) = (grid.at_cell(headings, cell.column, ""), quoted(cell.text()));
            let Some(heading) = heading.clone() else {
                let known = columns::known(context.styles);
                let guess = spelling::nearest(cell.text(), known.iter().map(String::as_str));
                let warning =
                    Problem::warning(&at, format!("the column {shown} is no key, and is passed over"));
                warnings.push(
                    warning.help(guess.map(|key| format!("Did you mean `{key}`?")).unwrap_or_default()),
                );
                continue;
            };
            let path = &heading.path;
            let is_proper = |other: &Heading| other.path == *path && other.qualifier != Qualifier::Spare;
            let mut others =
                all.iter().filter_map(|(other, heading)| heading.as_ref().zip(Some(other.column)));
            if heading.qualifier == Qualifier::Spare
                && others
                    .any(|(other, column)| is_proper(other) || other.path == *path && column < cell.column)
            {
                warnings.push(has_another(&at, &shown, path));
                continue;
            }
            if let Qualifier::Unknown(note) | Qualifier::Misleading(note) = &heading.qualifier {
                let is_clear = |other: &Heading| {
                    other.path == *path
                        && !matches!(other.qualifier, Qualifier::Unknown(_) | Qualifier::Misleading(_))
                };
                let message = format!("{} in the heading {shown} cannot be taken into account", quoted(note));
                if all.iter().filter_map(|(_, other)| other.as_ref()).any(is_clear) {
                    warnings.push(has_another(&at, &shown, path));
                    continue;
                } else if matches!(heading.qualifier, Qualifier::Misleading(_)) {
                    return Err(Problem::new(&at, message).help(advice(path)));
                }
                warnings.push(Problem::warning(
                    &at,
                    format!("{message}, so the column is read as plain `{path}`"),
                ));
            }
            if let Some(first) = columns.iter().find(|column| is_the_same(&column.heading, &heading)) {
                let help = format!("The other is at {}. Keep one.", grid.at_cell(headings, first.index, ""));
                return Err(Problem::new(&at, format!("`{path}` has two columns")).help(help));
            }
            columns.push(Column { index: cell.column, heading });
        }
        // The columns' order then makes no difference, and a preset goes in before those that change a part of it.
        columns
            .order_by_key(|Column { heading, .. }| (heading.path.clone(), heading.slot, is_bases(heading)));
        Ok(columns)
    }

    /// With what only the whole sheet or the command can tell.
    fn heading(&self, text: &str, context: Context) -> Option<Heading> {
        let mut heading = columns::heading(text, context.styles)?;
        let looks_like_aif =
            || AIF_STATS.iter().any(|stat| self.has(stat)) || !self.has("dex") && !self.has("body");
        if heading.path == "willpower"
            && !context.system.map_or_else(looks_like_aif, |system| system == System::Aif)
        {
            heading.path = "will".into();
        }
        if heading.path.starts_with("skills") && heading.qualifier == Qualifier::None {
            heading.qualifier = context.skills.map_or(Qualifier::None, Qualifier::Scale);
        }
        Some(heading)
    }

    fn fighter(
        &self,
        row: &Row,
        columns: &[Column],
        context: Context,
        fighters: &mut Fighters,
    ) -> Result<(), Problem> {
        let named = |path, naming| {
            let column = columns.iter().find(|column| column.heading.path == path)?;
            Some((row.cell(column.index)?, path, naming))
        };
        let Some((cell, path, naming)) = named(ID, Naming::Id).or_else(|| named("name", Naming::Name)) else {
            return Err(Problem::new(&self.grid.at_row(row), "this row has no id and no name"));
        };
        let name = match values::content(cell, &self.grid.at_cell(row, cell.column, path))? {
            Value::Text(text) => text.to_string(),
            other => other.shown(),
        };
        let mut entry = fighters.entry(&name, naming, &self.grid.at_row(row))?;
        values::fill(&mut entry, &self.grid, row, columns, context);
        fighters.add(entry);
        Ok(())
    }

    fn high_skill(&self, row: &Row, columns: &[Column]) -> Option<Problem> {
        let mut unmarked = columns.iter().filter(|column| {
            column.heading.path.starts_with("skills.")
                && !matches!(column.heading.qualifier, Qualifier::Scale(_))
        });
        unmarked.find_map(|Column { index, heading }| {
            let figure = values::figure(row.cell(*index)?.content.as_ref().ok()?)?;
            let at = self.grid.at_cell(row, *index, &heading.path);
            let help = "If the numbers are bases, give `--skills bases`, or head each column as in `Evasion (base)`. \
                        If they are levels, `--skills levels` says so.";
            let message = "this is read as a base, but a skill with no brackets is read as a level";
            let doubt = match figure.second {
                Some(second) => (second < figure.first).then(|| Problem::warning(&at, message)),
                None => bases::doubt(figure.first, &at),
            };
            doubt.map(|warning| warning.help(help))
        })
    }

    fn hidden_warning(&self, rows: &[usize]) -> Option<Problem> {
        let message = match rows {
            [] => return None,
            [only] => format!("row {only} is hidden, and its fighter is read all the same"),
            _ if rows.len() > 8 => {
                format!("{} rows are hidden, and their fighters are read all the same", rows.len())
            }
            _ => format!(
                "rows {} are hidden, and their fighters are read all the same",
                words::list(rows.iter().map(usize::to_string))
            ),
        };
        Some(Problem::warning(&Origin::place(&self.grid.name), message).help("Delete a row to leave it out."))
    }
}

fn has_another(at: &Origin, heading: &str, path: &str) -> Problem {
    Problem::warning(at, format!("the column {heading} is passed over, since `{path}` has another"))
}

fn advice(path: &str) -> String {
    match path {
        "mass" => "Give it in kg, lb, st, g or t.".into(),
        "force" => "Give it in N, kN, kgf or lbf.".into(),
        _ => format!(
            "Give `{path}` as a character sheet has it, before any penalty, and take that out of the heading."
        ),
    }
}

fn is_bases(heading: &Heading) -> bool {
    heading.qualifier == Qualifier::Scale(Scale::Bases)
}

/// A skill may have a column for its level and one for its base.
fn is_the_same(one: &Heading, other: &Heading) -> bool {
    one.path == other.path && one.slot == other.slot && is_bases(one) == is_bases(other)
}

/// `above` has the cells of the fighter before.
fn with_dittos_filled(row: &Row, columns: &[Column], above: &mut BTreeMap<usize, Cell>) -> Row {
    let filled = |column: &Column| {
        let cell = row.cell(column.index)?;
        let is_a_name =
            matches!(&*column.heading.path, ID | "name") && cell.text().eq_ignore_ascii_case("ditto");
        if cell.is_ditto() && !is_a_name { above.get(&column.index).cloned() } else { Some(cell.clone()) }
    };
    *above = columns.iter().filter_map(filled).map(|cell| (cell.column, cell)).collect();
    Row { number: row.number, cells: above.values().cloned().collect() }
}

/// A comment, a subheading, a footer or a row of totals.
fn is_note(row: &Row, columns: &[Column]) -> bool {
    let first = &row.cells[0];
    let is_total = ["total", "totals", "sum", "average"].contains(&&*spelling::slug(first.text()));
    let is_comment = first.text().starts_with("# ") || first.text().starts_with("//");
    let is_filled = |column: &Column| row.cell(column.index).is_some_and(|cell| !cell.is_spread);
    let has_keys = columns.iter().any(|column| column.index != first.column && is_filled(column));
    let is_an_id = columns.iter().any(|column| column.index == first.column && column.heading.path == ID)
        && spelling::id_fault(first.text()).is_none()
        && !row.cells.iter().any(|cell| cell.is_spread);
    is_total || is_comment || !(has_keys || is_an_id)
}
