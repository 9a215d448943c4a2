//! A figure within a sentence: `{{duel.win_rate.mei}}`, or a cell of a CSV file, `{{dv.delta rules.dv_special=13}}`.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexSet;
use serde_json::{Map, Value as Json};

use super::Played;
use crate::report::words;
use crate::scenario::{Origin, Problem, did_you_mean};
use crate::stats::Estimate;

const FORM: &str =
    "Write {{NAME.METRIC}}, as in {{duel.win_rate.mei}}. For the braces themselves, write \\{{.";

/// The columns, and the kinds of metric, that are shares or differences of shares. Others are shown as they are.
const SHARES: &str = "rate score success chosen exact exact_in_grab in_fight still_held survival escape before after \
                      equilibrium_share win_rate escape_rate finished spread";
const DIFFERENCES: &str = "delta delta_frozen gain worth";

pub struct Figure {
    pub range: Range<usize>,
    /// The place of its command.
    pub command: usize,
    origin: Origin,
    /// A metric, or a column.
    what: String,
    /// The column of a metric's row, if not the usual one.
    column: Option<String>,
    /// Each column that picks the row, and its value.
    filters: Vec<(String, String)>,
}

/// A row of a CSV file. Besides its own columns it has `file`, and `row` from 1.
struct Row<'a> {
    file: &'a str,
    number: usize,
    cells: &'a Map<String, Json>,
}

impl Figure {
    /// `range` runs from the opening braces to the closing ones, without those.
    pub fn parse(
        text: &str,
        range: Range<usize>,
        origin: Origin,
        names: &HashMap<String, usize>,
    ) -> Result<Figure, Problem> {
        let inside = text[range.start + 2..range.end].to_lowercase();
        let refuse = |why: &str| {
            Problem::new(&origin, format!("the figure `{{{{{}` {why}", words::short(&inside))).help(FORM)
        };
        let words = shell_words::split(&inside).ok().filter(|_| text[range.end..].starts_with("}}"));
        let words = words.ok_or_else(|| refuse("is never closed"))?;
        let (name, what) =
            words.first().and_then(|path| path.split_once('.')).ok_or_else(|| refuse("names no metric"))?;
        let &command = names.get(name).ok_or_else(|| {
            let mut known: Vec<&str> = names.keys().map(String::as_str).collect();
            known.sort_unstable();
            let help = if known.is_empty() {
                format!("Write name={name} after its `randori`.")
            } else {
                did_you_mean(name, known)
            };
            Problem::new(&origin, format!("no block is named `{}`", words::short(name))).help(help)
        })?;
        let (mut column, mut filters) = (None, Vec::new());
        for word in &words[1..] {
            match word.split_once('=') {
                Some((key, value)) => filters.push((key.into(), value.into())),
                None if column.is_none() => column = Some(word.clone()),
                None => return Err(refuse("names two columns")),
            }
        }
        Ok(Figure { range: range.start..range.end + 2, command, origin, what: what.into(), column, filters })
    }

    pub fn text(&self, played: &Played) -> Result<String, Problem> {
        if self.column.is_none() && self.filters.is_empty() {
            if self.what == "verdict" {
                return Ok(played.verdict.clone());
            }
            if let Some(text) = played.metrics.get(&self.what) {
                return Ok(text.clone());
            }
            if let Some(row) = rows(played).find(|row| row.score_metric().as_ref() == Some(&self.what)) {
                return Ok(row.text("score"));
            }
        }
        let refuse = |why: String, help: String| Err(Problem::new(&self.origin, why).help(help));
        let what = words::short(&self.what);
        let about: Vec<(Row, &str)> =
            rows(played).filter_map(|row| self.column_in(&row).map(|column| (row, column))).collect();
        let is_picked = |row: &Row| {
            self.filters.iter().all(|(key, value)| row.cell(key).is_some_and(|cell| is_same(&cell, value)))
        };
        let picked: Vec<&(Row, &str)> = about.iter().filter(|(row, _)| is_picked(row)).collect();
        match picked[..] {
            [(row, column)] => Ok(row.text(column)),
            [first, second, ..] => refuse(
                format!("`{what}` has a figure in {} rows", picked.len()),
                format!("Say which, as in `{what} {}`.", first.0.unlike(&second.0)),
            ),
            [] => match &about[..] {
                [] => {
                    let of_rows: IndexSet<&str> = rows(played)
                        .flat_map(|row| row.metric().into_iter().chain(row.cells.keys().map(String::as_str)))
                        .collect();
                    let known = played.metrics.keys().map(String::as_str).chain(of_rows).chain(["verdict"]);
                    let column = self
                        .column
                        .as_ref()
                        .map_or(String::new(), |it| format!(" with a column `{}`", words::short(it)));
                    refuse(
                        format!("that block has no figure `{what}`{column}"),
                        did_you_mean(&self.what, known),
                    )
                }
                [(row, _), ..] => refuse(
                    format!("no row of `{what}` has those values"),
                    format!(
                        "The first row has {}.",
                        row.keys().map(|key| row.filter(key)).collect::<Vec<_>>().join(" ")
                    ),
                ),
            },
        }
    }

    /// The column that has this figure, if the row has one.
    fn column_in<'a>(&self, row: &Row<'a>) -> Option<&'a str> {
        let own =
            |wanted: &str| row.cells.keys().find(|key| key.to_lowercase() == wanted).map(String::as_str);
        match &self.column {
            Some(column) => own(column).filter(|_| row.metric() == Some(&self.what)),
            None if row.metric() == Some(&self.what) => own("value").or_else(|| own("delta")),
            None => own(&self.what),
        }
    }
}

fn rows(played: &Played) -> impl Iterator<Item = Row<'_>> {
    played.files.iter().flat_map(|(file, rows)| {
        let rows = rows.as_array().into_iter().flatten().filter_map(Json::as_object);
        (1..).zip(rows).map(move |(number, cells)| Row { file, number, cells })
    })
}

fn is_same(cell: &str, value: &str) -> bool {
    cell.to_lowercase() == value || cell.parse::<f64>().is_ok_and(|number| value.parse() == Ok(number))
}

impl<'a> Row<'a> {
    fn metric(&self) -> Option<&'a str> {
        self.cells.get("metric")?.as_str()
    }

    /// The name of the metric that its `score` is, if there is one.
    fn score_metric(&self) -> Option<String> {
        match self.file {
            "matchups" => Some(format!("score.{}.{}", self.cell("fighter")?, self.cell("opponent")?)),
            "survey" if self.cell("axis")? == "all" => Some(format!("score.{}", self.cell("fighter")?)),
            _ => None,
        }
    }

    fn cell(&self, column: &str) -> Option<String> {
        match (self.cells.iter().find(|(key, _)| key.to_lowercase() == column.to_lowercase()), column) {
            (Some((_, Json::Null)), _) => Some(String::new()),
            (Some((_, Json::String(text))), _) => Some(text.clone()),
            (Some((_, number)), _) => Some(number.to_string()),
            (None, "file") => Some(self.file.into()),
            (None, "row") => Some(self.number.to_string()),
            (None, _) => None,
        }
    }

    /// The columns that say which row it is: those before the first figure.
    fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.cells.iter().take_while(|(_, cell)| !cell.is_f64()).map(|(key, _)| key.as_str())
    }

    fn filter(&self, key: &str) -> String {
        format!("{key}={}", shell_words::quote(&self.cell(key).unwrap_or_default()))
    }

    /// A filter that picks this row and not the other.
    fn unlike(&self, other: &Row) -> String {
        let mut keys = ["file"].into_iter().chain(self.keys());
        self.filter(keys.find(|key| self.cell(key) != other.cell(key)).unwrap_or("row"))
    }

    /// A cell in words, with its interval if it has one.
    fn text(&self, column: &str) -> String {
        let Some(value) = self.cells[column].as_f64() else {
            return self.cell(column).filter(|text| !text.is_empty()).unwrap_or(words::percent(f64::NAN));
        };
        let next = self.cells.keys().skip_while(|key| *key != column).nth(1);
        let prefix =
            if next.is_some_and(|next| next == "low") { String::new() } else { format!("{column}_") };
        let end =
            |end: &str| self.cells.get(&format!("{prefix}{end}")).map(|it| it.as_f64().unwrap_or(f64::NAN));
        let interval = end("low").zip(end("high")).map(|(low, high)| Estimate { value, low, high });

        let is_among = |list: &str, word: &str| list.split(' ').any(|each| each == word);
        let kind =
            self.metric().map(|metric| metric.trim_start_matches("worst.").trim_start_matches("best."));
        let of_shares = kind.is_none_or(|kind| is_among(SHARES, kind.split('.').next().unwrap_or_default()));
        let is_share =
            is_among(SHARES, column) || kind.is_some() && of_shares && is_among("value a b", column);
        let estimate = interval.unwrap_or(Estimate::exact(value));
        match interval {
            _ if is_share => words::rate(estimate),
            _ if is_among(DIFFERENCES, column) && of_shares => words::points(estimate) + " points",
            _ if is_among(DIFFERENCES, column) => words::change(estimate),
            Some(_) => words::mean(estimate),
            None => words::number(value, 4),
        }
    }
}
