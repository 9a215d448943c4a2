//! `toml_edit` gathers dotted keys by their table when it writes. This puts them back where they were.

use std::collections::HashMap;

use crate::stats::Order;
use toml_edit::{Document, Item, Table};

/// What tells one statement from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Name {
    path: Vec<String>,
    is_heading: bool,
}

/// A heading, or a key with its value.
struct Statement {
    name: Name,
    /// Just past its last line.
    end: usize,
}

/// The edited text with its statements in the order of the original. A new one follows the one that it followed.
pub fn as_before(original: &str, edited: String) -> String {
    let places: HashMap<Name, usize> =
        statements(original).into_iter().enumerate().map(|(place, each)| (each.name, place + 1)).collect();
    let (mut start, mut place, mut furthest) = (0, 0, 0);
    let mut parts = Vec::new();
    for Statement { name, end } in statements(&edited) {
        // A new heading must not come between the keys of the table above it.
        place = places.get(&name).copied().unwrap_or(if name.is_heading { furthest } else { place });
        furthest = furthest.max(place);
        parts.push((place, &edited[start..end]));
        start = end;
    }
    parts.order_by_key(|&(place, _)| place);
    parts.into_iter().map(|(_, text)| text).chain([&edited[start..]]).collect()
}

fn statements(text: &str) -> Vec<Statement> {
    let mut found = Vec::new();
    if let Ok(document) = Document::parse(text) {
        gather(document.as_table(), &[], &mut found);
    }
    for each in &mut found {
        each.end = text[each.end..].find('\n').map_or(text.len(), |ending| each.end + ending + 1);
    }
    found.order_by_key(|each| each.end);
    found
}

/// Each statement's `end` is left somewhere on its last line.
fn gather(table: &Table, path: &[String], found: &mut Vec<Statement>) {
    let has_heading = !path.is_empty() && !table.is_implicit() && !table.is_dotted();
    if has_heading && let Some(span) = table.span() {
        found.push(Statement { name: Name { path: path.into(), is_heading: true }, end: span.start });
    }
    for (key, item) in table {
        let path = [path, &[key.to_owned()]].concat();
        match item {
            Item::None => {}
            Item::Value(value) => found.extend(
                value.span().map(|span| Statement { name: Name { path, is_heading: false }, end: span.end }),
            ),
            Item::Table(inner) => gather(inner, &path, found),
            Item::ArrayOfTables(tables) => {
                for (index, inner) in tables.iter().enumerate() {
                    gather(inner, &[&path[..], &[index.to_string()]].concat(), found);
                }
            }
        }
    }
}
