//! Changing values in a scenario's own file, with its comments, layout, line endings and encoding kept.

mod comments;
mod order;

use std::fs::File;
use std::path::Path;

use toml_edit::{DocumentMut, Item, TableLike};

use crate::scenario::origin::Origin;
use crate::scenario::params::{Kind, ROOT};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::read::encoding::Encoding;
use crate::scenario::step::Step;
use crate::scenario::tree::{Node, Value};
use crate::scenario::{Change, Draft, bases, limits, read};
use comments::replace;

/// A scenario's file, open for `--write`. Open it before long work too, to refuse early what cannot be edited.
pub struct Editor<'a> {
    path: &'a Path,
    draft: Draft,
    text: String,
    encoding: Encoding,
    /// The text that was parsed, which has none of a word processor's marks.
    straight: String,
    document: DocumentMut,
}

impl Draft {
    /// The changes, after those that keep them from reaching anyone through `like`.
    pub fn each_alone(&self, changes: &[Change]) -> Result<Vec<Change>, Error> {
        let pins = changes.iter().map(|change| self.pins_against(change)).collect::<Result<Vec<_>, _>>()?;
        Ok([&pins.concat(), changes].concat())
    }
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
        let bytes = read::bounded::bytes(&name, File::open(path), &Origin::BuiltIn)?;
        let draft = Draft::from_file(path, &bytes)?;
        let (text, encoding) =
            read::bounded::text(&name, &bytes, limits::FILE_BYTES).map_err(|_| not_toml())?;
        let parsed = |text: String| text.parse().map(|document| (text, document));
        let (straight, document) = parsed(text.clone())
            .or_else(|_| parsed(read::toml::straighten(&text)))
            .map_err(|_| not_toml())?;
        Ok(Editor { path, draft, text, encoding, straight, document })
    }

    /// The file's new contents. A value that came from an include, a `like` or a preset is overridden in this
    /// file; no other file changes. Nothing is written: see `report::folder::replace_file`.
    pub fn edited(&self, changes: &[Change]) -> Result<Vec<u8>, Error> {
        let (mut draft, mut document) = (self.draft.clone(), self.document.clone());
        for change in changes {
            for change in draft.spell_out(change)? {
                let (steps, node) = change.resolve(&draft.root)?;
                put(document.as_item_mut(), ROOT, &steps, &node, 0);
                draft.apply(&change)?;
            }
        }
        let refuse = |why: &str, help: &str| {
            Error::from(Problem::new(&Origin::place(&self.path.display().to_string()), why).help(help))
        };
        let text = order::as_before(&self.straight, document.to_string());
        let bytes = self.encoding.encode(&self.with_own_line_endings(&text)).ok_or_else(|| {
            refuse("its encoding lacks a character of the new value", "Save the file as UTF-8 and try again.")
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

/// The key under which the file has a key, however it is spelled there.
fn written_key(table: &dyn TableLike, kind: Kind, filed: &str) -> Option<String> {
    let is_it = |key: &&str| {
        Step::new(kind, &Node::new(key, &Origin::BuiltIn, Value::Unset), "")
            .is_ok_and(|each| &*each.filed == filed)
    };
    table.iter().map(|(key, _)| key).find(is_it).map(String::from)
}

/// Takes out what says the same as the new value in another way: `weapons` for `weapon`, or a base for a level.
fn make_way(table: &mut dyn TableLike, kind: Kind, steps: &[Step], value: &Node) {
    let [step, rest @ ..] = steps else { return };
    let written = |table: &dyn TableLike, rival: Option<&str>| written_key(table, kind, rival?);
    if let Some(key) = written(table, kind.rival_of(&step.filed)).filter(|_| rest.is_empty()) {
        table.remove(&key);
    }
    let rival = written(table, bases::rival_of(&step.filed).filter(|_| kind.child("bases").is_some()));
    if let Some(others) = rival.and_then(|key| table.get_mut(&key)?.as_table_like_mut()) {
        for skill in bases::named_by(rest, value) {
            written_key(others, step.kind, &skill).and_then(|key| others.remove(&key));
        }
    }
}

fn put(item: &mut Item, kind: Kind, steps: &[Step], value: &Node, depth: usize) {
    let Some((step, rest)) = steps.split_first() else { return replace(item, &value.value) };
    if !item.is_table_like() {
        replace(item, &table_for(item, kind));
    }
    let is_section = item.as_table().is_some_and(|table| !table.is_dotted());
    let Some(table) = item.as_table_like_mut() else { return };
    make_way(table, kind, steps, value);
    if let Some(key) = written_key(table, kind, &step.filed) {
        let was_value = table.get(&key).is_some_and(Item::is_value);
        let lost =
            table.get(&key).filter(|_| rest.is_empty()).map(comments::within_table).unwrap_or_default();
        table.get_mut(&key).into_iter().for_each(|inner| put(inner, step.kind, rest, value, depth + 1));
        if !was_value && rest.is_empty() {
            // What stood in a `[heading]` needs spaces around it now.
            table.key_mut(&key).into_iter().for_each(|mut key| key.fmt());
        }
        table.key_mut(&key).into_iter().for_each(|key| comments::put_above(key, &lost));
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
        crate::scenario::conform::part(&Node::new("", &Origin::BuiltIn, value), kind, None, "").ok()
    });
    let table = written.map(|node| kind.opened(&node)).filter(|node| node.as_table().is_some());
    table.map_or(Value::table([]), |node| node.value)
}
