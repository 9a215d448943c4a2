//! Swapping a value without losing what was written about it.

use toml_edit::{Array, Decor, Item, KeyMut, RawString, TableLike};

use crate::scenario::tidy;
use crate::scenario::tree::Value;

/// Swaps a value and keeps the comment beside it. A list keeps the comments within it too.
pub fn replace(item: &mut Item, value: &Value) {
    let Ok(mut new) = tidy::spread(value).parse::<toml_edit::Value>() else { return };
    if let Some(old) = item.as_value() {
        let spread = old.as_array().filter(|list| list.to_string().trim().contains('\n'));
        if let Some(list) = spread.and_then(|list| relisted(list, value)) {
            new = list;
        }
        *new.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(new);
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or_default().replace('\r', "")
}

/// A list with a line for each item, indented as the old one is. An item that stays keeps its comments. One that
/// goes and has comments is turned into a comment, so that they still make sense.
fn relisted(old: &Array, value: &Value) -> Option<toml_edit::Value> {
    let Value::List(items) = value else { return None };
    // TOML keeps the comment beside an item with whatever comes next, so gap N lies between items N - 1 and N.
    let mut gaps: Vec<String> =
        old.iter().map(|item| raw(item.decor().prefix())).chain([raw(Some(old.trailing()))]).collect();
    old.iter().zip(&mut gaps[1..]).for_each(|(item, gap)| gap.insert_str(0, &raw(item.decor().suffix())));
    let beside = |gap: usize| gaps[gap].split_once('\n').map_or("", |(beside, _)| beside);
    let below = |gap: usize| gaps[gap].split_once('\n').map(|(_, below)| below);
    let indent =
        below(0).filter(|_| !old.is_empty()).and_then(|below| below.rsplit('\n').next()).unwrap_or("  ");
    let above = |at: usize| below(at).unwrap_or(indent);

    // For each new item, its place in the old list.
    let mut kept: Vec<Option<usize>> = Vec::new();
    for item in items.iter() {
        let is_it = |&at: &usize| old.get(at).and_then(|old| old.as_str()) == Some(item.text());
        kept.push((0..old.len()).filter(is_it).find(|&at| !kept.contains(&Some(at))));
    }
    // The run of old items that go, from this one on.
    let gone_from = |first: usize| -> String {
        let gone = (first..old.len()).take_while(|&at| !kept.contains(&Some(at)));
        let commented_out = |at: usize| {
            let item = old.get(at)?.clone().decorated("", "").to_string().replace('\n', "\n# ");
            Some(format!("{}# {item},{}\n", above(at), beside(at + 1)))
        };
        gone.filter(|&at| above(at).contains('#') || beside(at + 1).contains('#'))
            .filter_map(commented_out)
            .collect()
    };
    let mut text = format!("[{}\n{}", beside(0), gone_from(0));
    for (item, kept) in items.iter().zip(&kept) {
        let item = tidy::inline(&item.value);
        text += &match *kept {
            Some(at) => format!("{}{item},{}\n{}", above(at), beside(at + 1), gone_from(at + 1)),
            None => format!("{indent}{item},\n"),
        };
    }
    (text + below(old.len()).unwrap_or("") + "]").parse().ok()
}

/// The comments on a table's heading and among its keys, a line each. They would go with the table.
pub fn within_table(item: &Item) -> String {
    let mut gaps = String::new();
    if let Some(table) = item.as_table() {
        add_gaps(table.decor(), &mut gaps);
    }
    if let Some(table) = item.as_table_like() {
        add_gaps_within(table, &mut gaps);
    }
    if let Some(table) = item.as_inline_table() {
        gaps += &raw(Some(table.trailing()));
    }
    gaps.lines().map(str::trim).filter(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}

fn add_gaps(decor: &Decor, gaps: &mut String) {
    *gaps += &format!("{}\n{}\n", raw(decor.prefix()), raw(decor.suffix()));
}

fn add_gaps_within(table: &dyn TableLike, gaps: &mut String) {
    for (key, item) in table.iter() {
        table.key(key).into_iter().for_each(|key| add_gaps(key.leaf_decor(), gaps));
        *gaps += &within_table(item);
        item.as_value().into_iter().for_each(|value| add_gaps(value.decor(), gaps));
    }
}

pub fn put_above(mut key: KeyMut, comments: &str) {
    if !comments.is_empty() {
        let prefix = raw(key.leaf_decor().prefix());
        key.leaf_decor_mut().set_prefix(prefix + comments);
    }
}
