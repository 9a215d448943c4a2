//! Tables. One that is too wide for a phone becomes a card for each row there, so that no figure is out of sight.

use maud::{Markup, html};

use crate::report::{Cell, Table};
use crate::text::{columns, line};

/// How many characters fit across a phone, and how many a cell's padding takes.
const PHONE: f64 = 42.0;
const PADDING: f64 = 2.0;
/// A table with more rows scrolls under its headings.
const MOST_ROWS: usize = 40;

pub fn render(table: &Table) -> Markup {
    let is_numeric: Vec<bool> = (0..table.columns.len()).map(|column| table.is_numeric(column)).collect();
    let class = |column: usize| is_numeric[column].then_some("number");
    let width: f64 = (0..is_numeric.len()).map(|column| narrowest(table, column) + PADDING).sum();
    let as_cards = width > PHONE;
    // A fighter and a move, say, head a card together.
    let has_two_names = as_cards && is_numeric.starts_with(&[false, false, true]);
    html! {
        div.scroll.table.cards[as_cards].two-names[has_two_names].long[table.rows.len() > MOST_ROWS] tabindex="0" {
            table {
                thead { tr {
                    @for (column, name) in table.columns.iter().enumerate() {
                        th scope="col" class=[class(column)] { (line(name)) }
                    }
                } }
                tbody {
                    @for row in &table.rows {
                        tr { @for (column, cell) in row.iter().enumerate() {
                            @let label = as_cards.then(|| line(&table.columns[column]));
                            td class=[class(column)] data-sort=[cell.sort] data-label=[label] {
                                @for (index, part) in unbroken(cell).into_iter().enumerate() {
                                    @if index > 0 { " " }
                                    @if cell.sort.is_some() { span { (line(part)) } } @else { (super::prose(part)) }
                                }
                            }
                        } }
                    }
                }
            }
        }
    }
}

/// A figure breaks only before a bracket.
fn unbroken(cell: &Cell) -> Vec<&str> {
    match cell.text.find(" (").filter(|_| cell.sort.is_some()) {
        Some(at) => vec![&cell.text[..at], &cell.text[at + 1..]],
        None if cell.text.is_empty() => Vec::new(),
        None => vec![&cell.text],
    }
}

/// In characters, with words on three lines at most.
fn narrowest(table: &Table, column: usize) -> f64 {
    let of_words = |text: &str| text.split(' ').map(columns).fold(columns(text) / 3.0, f64::max);
    let of_cell = |cell: &Cell| match cell.sort {
        Some(_) => unbroken(cell).into_iter().map(columns).fold(0.0, f64::max),
        None => of_words(&cell.text),
    };
    table.rows.iter().map(|row| of_cell(&row[column])).fold(of_words(&table.columns[column]), f64::max)
}
