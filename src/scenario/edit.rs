//! Changing values in a scenario's own file, with its comments, layout, line endings and encoding kept.

use std::fs::File;
use std::path::Path;

use toml_edit::{DocumentMut, Item, TableLike};

use super::origin::Origin;
use super::params::{Kind, ROOT};
use super::problem::{Error, Problem};
use super::read::encoding::Encoding;
use super::step::Step;
use super::tree::{Node, Value};
use super::{Change, Draft, limits, read, tidy};

/// A scenario's file, open for `--write`. Open it before long work too, to refuse early what cannot be edited.
pub struct Editor<'a> {
    path: &'a Path,
    draft: Draft,
    text: String,
    encoding: Encoding,
    document: DocumentMut,
}

impl<'a> Editor<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let not_toml = || {
            Problem::new(&Origin::place(&name), "only a scenario in a TOML file can be edited").help(
                "Leave out --write, or make a scenario that has this file in its `include` and edit that.",
            )
        };
        if path == Path::new("-") || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(not_toml().into());
        }
        let bytes = read::bytes(&name, File::open(path), &Origin::BuiltIn)?;
        let draft = Draft::from_file(path, &bytes)?;
        let (text, encoding) = read::text(&name, &bytes, limits::FILE_BYTES).map_err(|_| not_toml())?;
        let document =
            text.parse().or_else(|_| read::toml::straighten(&text).parse()).map_err(|_| not_toml())?;
        Ok(Editor { path, draft, text, encoding, document })
    }

    /// The file's new contents. A value that came from an include, a `like` or a preset is overridden in this
    /// file; no other file changes. Nothing is written: see `report::folder::replace_file`.
    pub fn edited(&self, changes: &[Change]) -> Result<Vec<u8>, Error> {
        let (mut draft, mut document) = (self.draft.clone(), self.document.clone());
        for change in changes {
            let (steps, node) = change.resolve(&draft.root)?;
            put(document.as_item_mut(), ROOT, &steps, &node.value, 0);
            draft.apply(change)?;
        }
        let refuse = |why: &str, help: &str| {
            Error::from(Problem::new(&Origin::place(&self.path.display().to_string()), why).help(help))
        };
        let bytes =
            self.encoding.encode(&self.with_own_line_endings(&document.to_string())).ok_or_else(|| {
                refuse(
                    "its encoding lacks a character of the new value",
                    "Save the file as UTF-8 and try again.",
                )
            })?;
        let wanted = draft.cast()?.everyone.resolved();
        match Draft::from_file(self.path, &bytes).and_then(|edited| edited.cast()) {
            Ok(edited) if edited.everyone.resolved() == wanted => Ok(bytes),
            _ => Err(refuse(
                "this change cannot be written into the file",
                "The file is as it was. Edit it by hand.",
            )),
        }
    }

    fn with_own_line_endings(&self, edited: &str) -> String {
        let count = |ending| self.text.matches(ending).count();
        let ending = match (count("\r\n"), count("\n")) {
            (_, 0) if self.text.contains('\r') => "\r",
            (crlf, all) if crlf * 2 > all => "\r\n",
            _ => "\n",
        };
        let edited = edited.replace("\r\n", "\n");
        let edited = if self.text.ends_with(['\n', '\r']) { &edited } else { edited.trim_end_matches('\n') };
        edited.replace('\n', ending)
    }
}

/// The key under which the file has a step, however it is spelled there.
fn written_key(table: &dyn TableLike, kind: Kind, step: &Step) -> Option<String> {
    let is_it = |key: &&str| {
        Step::new(kind, &Node::new(key, &Origin::BuiltIn, Value::Unset), "")
            .is_ok_and(|each| each.filed == step.filed)
    };
    table.iter().map(|(key, _)| key).find(is_it).map(String::from)
}

fn put(item: &mut Item, kind: Kind, steps: &[Step], value: &Value, depth: usize) {
    let Some((step, rest)) = steps.split_first() else { return replace(item, value) };
    if !item.is_table_like() {
        replace(item, &table_for(item, kind));
    }
    let is_section = item.as_table().is_some_and(|table| !table.is_dotted());
    let Some(table) = item.as_table_like_mut() else { return };
    if let Some(key) = written_key(table, kind, step) {
        let was_value = table.get(&key).is_some_and(Item::is_value);
        table.get_mut(&key).into_iter().for_each(|inner| put(inner, step.kind, rest, value, depth + 1));
        if !was_value && rest.is_empty() {
            // What stood in a `[heading]` needs spaces around it now.
            table.key_mut(&key).into_iter().for_each(|mut key| key.fmt());
        }
        return;
    }
    let has_heading = is_section && !rest.is_empty() && (depth == 0 || matches!(kind, Kind::Map(..)));
    let mut inner = if has_heading { heading() } else { Item::None };
    put(&mut inner, step.kind, rest, value, depth + 1);
    table.insert(&step.spelled, inner);
    if let Some(inline) =
        item.as_inline_table_mut().filter(|inline| !inline.to_string().trim().contains('\n'))
    {
        inline.fmt();
    }
}

/// A table whose heading is shown only once it has a value of its own.
fn heading() -> Item {
    let mut table = toml_edit::Table::new();
    table.set_implicit(true);
    Item::Table(table)
}

/// The table that a preset stands for, or else an empty one.
fn table_for(item: &Item, kind: Kind) -> Value {
    let written = item.as_value().and_then(|value| {
        let value = read::toml::value(&value.clone().decorated("", "").to_string(), &Origin::BuiltIn)?;
        super::conform::part(&Node::new("", &Origin::BuiltIn, value), kind, None, "").ok()
    });
    let table = written.map(|node| kind.spelled_out(&node)).filter(|node| node.as_table().is_some());
    table.map_or(Value::table([]), |node| node.value)
}

/// Swaps a value and keeps the comment beside it. In a list, lines that stay keep their comments too.
fn replace(item: &mut Item, value: &Value) {
    let Ok(mut new) = tidy::spread(value).parse::<toml_edit::Value>() else { return };
    if let Some(old) = item.as_value() {
        if let Some(list) = old
            .as_array()
            .filter(|list| list.to_string().trim().contains('\n'))
            .and_then(|list| relisted(list, value))
        {
            new = list;
        }
        *new.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(new);
}

/// A list with a line for each item, with the old list's indentation and each surviving item's comments.
fn relisted(old: &toml_edit::Array, value: &Value) -> Option<toml_edit::Value> {
    let Value::List(items) = value else { return None };
    let raw = |text: Option<&toml_edit::RawString>| {
        text.and_then(|raw| raw.as_str()).unwrap_or_default().replace('\r', "")
    };
    // TOML keeps the comment beside an item with whatever comes next, so gap N lies between items N - 1 and N.
    let mut gaps: Vec<String> =
        old.iter().map(|item| raw(item.decor().prefix())).chain([raw(Some(old.trailing()))]).collect();
    old.iter().zip(&mut gaps[1..]).for_each(|(item, gap)| gap.insert_str(0, &raw(item.decor().suffix())));
    let beside = |gap: usize| gaps[gap].split_once('\n').map_or("", |(beside, _)| beside);
    let below = |gap: usize| gaps[gap].split_once('\n').map(|(_, below)| below);
    let indent =
        below(0).filter(|_| !old.is_empty()).and_then(|below| below.rsplit('\n').next()).unwrap_or("  ");
    let mut text = format!("[{}\n", beside(0));
    for item in items.iter() {
        let kept = old.iter().position(|each| each.as_str() == Some(item.text()));
        let (above, comment) = kept.map_or((indent, ""), |at| (below(at).unwrap_or(indent), beside(at + 1)));
        text += &format!("{above}{},{comment}\n", tidy::inline(&item.value));
    }
    (text + below(old.len()).unwrap_or("") + "]").parse().ok()
}
