//! The tables within a stat block, turned into lines of text.

use super::labels::{self, Section};
use crate::scenario::read::markdown::{Line, Shape};
use crate::scenario::read::typed::{skills, tokens};

/// The headings of a table that has a row for each weapon, skill or piece of armor.
const COLUMNS: &str = "rof|rate of fire|damage|dmg|quality|type|mag|magazine|base|level|lvl|total|value|stat|sp|\
    head|body|penalty|skill|weapon|armor|note|effect|description";

pub struct Text {
    /// The line's number in its file.
    pub number: usize,
    pub text: String,
    pub shape: Shape,
    pub starts_paragraph: bool,
}

pub fn flatten(lines: &[&Line]) -> Vec<Text> {
    let mut texts = Vec::new();
    let mut rest = lines;
    while let [line, below @ ..] = rest {
        let is_in_the_table = |row: &&&Line| row.is_row() && !row.starts_paragraph;
        let next = below.first().filter(|_| line.is_row()).filter(is_in_the_table);
        let mut add = |line: &Line, text: String| {
            texts.push(Text {
                number: line.number,
                text,
                shape: line.shape,
                starts_paragraph: line.starts_paragraph,
            });
        };
        rest = below;
        if let Some(values) = next.filter(|values| has_labels_above(line, values)) {
            for (label, value) in line.cells.iter().zip(&values.cells).filter(|(_, value)| !is_blank(value)) {
                add(values, format!("{label}: {value}"));
            }
            rest = &below[1..];
        } else if next.is_some() && heads_a_list(line) {
            let rows = below
                .iter()
                .take_while(is_in_the_table)
                .take_while(|row| !heads_a_list(row) && !is_about_stats(row));
            let rows: Vec<&Line> = rows.copied().collect();
            for columns in side_by_side(line) {
                let first = &line.cells[columns.start];
                let section = match labels::section(&tokens::split(first)) {
                    Some(_) => first.as_str(),
                    None => section_of(&line.cells[columns.clone()]),
                };
                add(line, format!("{section}:"));
                for row in &rows {
                    add(row, item(line, row, columns.clone()));
                }
            }
            rest = &below[rows.len()..];
        } else {
            add(line, joined(line));
        }
    }
    texts.retain(|text| !text.text.trim_matches([' ', ':']).is_empty());
    texts
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—") || cell.eq_ignore_ascii_case("n/a")
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}

/// Cells that are alone in their row may be a label and what it labels.
fn joined(line: &Line) -> String {
    let cells: Vec<&str> = line.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    match cells[..] {
        [label, value] if !has_digit(label) && !label.ends_with(':') && !is_blank(value) => {
            format!("{label}: {value}")
        }
        _ => cells.join(" | "),
    }
}

fn is_about_stats(row: &Line) -> bool {
    let is_a_stat = |cell: &&String| {
        labels::number(&tokens::split(cell)).is_some_and(|(key, _)| key != "body" && key != "armor")
    };
    row.cells.first().filter(is_a_stat).is_some()
}

/// `| REF | DEX |` over `| 6 | 5 |`. In `| REF | 6 |` the labels are beside their values.
fn has_labels_above(labels: &Line, values: &Line) -> bool {
    let is_a_label = |cell: &&String| {
        let tokens = tokens::split(cell);
        labels::number(&tokens).is_some_and(|(key, _)| key != "armor" && key != "body")
            || skills::named(&tokens).is_some()
    };
    let is_a_list = labels.cells.first().is_some_and(|first| {
        labels::section(&tokens::split(first)).is_some_and(|(section, _)| section != Section::Name)
    }) && heads_a_list(labels);
    labels.cells.iter().any(|cell| is_a_label(&cell))
        && !is_a_list
        && !labels.cells.iter().any(|cell| has_digit(cell))
        && labels.cells.len() == values.cells.len()
}

fn heads_a_list(line: &Line) -> bool {
    let is_a_column = |cell: &String| tokens::longest(&tokens::split(cell), [(COLUMNS, ())]).is_some();
    let others = line.cells.get(1..).unwrap_or_default();
    !line.cells.iter().any(|cell| has_digit(cell))
        && others.iter().any(|cell| is_a_column(cell) && cell.len() < 16)
}

/// Weapons and armor may share their rows.
fn side_by_side(headings: &Line) -> Vec<std::ops::Range<usize>> {
    let section =
        |at: usize| labels::section(&tokens::split(&headings.cells[at])).map(|(section, _)| section);
    // A weapon's skill is no list of skills.
    let starts_one = |&at: &usize| match section(at) {
        Some(Section::Skills(_)) => matches!(section(0), Some(Section::Skills(_))),
        other => matches!(other, Some(Section::Weapons | Section::Armor)),
    };
    let starts: Vec<usize> =
        [0].into_iter().chain((1..headings.cells.len()).filter(starts_one).take(3)).collect();
    let ends = starts.iter().copied().skip(1).chain([headings.cells.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// What a table lists whose first heading is only `Name` or the like. With none, the heading above it tells.
fn section_of(headings: &[String]) -> &'static str {
    let has = |words| tokens::mention(&tokens::split(&headings.join(" ")), words);
    if has("rof|damage|dmg") {
        "Weapons"
    } else if has("sp") {
        "Armor"
    } else {
        ""
    }
}

/// A row as it would be written in a list: `Heavy Pistol ROF 2 Damage 3d6`.
fn item(headings: &Line, row: &Line, columns: std::ops::Range<usize>) -> String {
    let mut parts = Vec::new();
    for at in columns.clone().take(16) {
        let Some(cell) = row.cells.get(at).filter(|cell| !is_blank(cell)) else { continue };
        let heading = headings.cells[at].as_str();
        if at > columns.start && (has_digit(cell) || tokens::mention(&tokens::split(heading), "head|body")) {
            parts.push(heading);
        } else if at > columns.start
            && !tokens::mention(&tokens::split(heading), "quality|type|class|location|skill")
        {
            continue;
        }
        parts.push(cell);
    }
    parts.join(" ").replace([',', ';', '\n'], " ")
}
