//! The fighters of one file, and their ids.

use std::collections::HashMap;

use super::Entry;
use crate::scenario::limits;
use crate::scenario::origin::Origin;
use crate::scenario::params::Keys;
use crate::scenario::problem::{Error, Problem};
use crate::scenario::spelling::{self, id_fault, slug};
use crate::scenario::tree::{Node, Value};
use crate::text::words;

pub struct Fighters<'a> {
    table: Node,
    /// The id that was made from each name, by the name's slug.
    ids: HashMap<String, String>,
    /// How many names have come to each id, which keeps the search for a free one short.
    namesakes: HashMap<String, usize>,
    /// Those that stat blocks name and the game does not print.
    styles: Node,
    pub errors: Error,
    pub warnings: &'a mut Vec<Problem>,
}

/// What a fighter is called by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Id,
    Name,
}

impl<'a> Fighters<'a> {
    pub fn new(origin: &Origin, warnings: &'a mut Vec<Problem>) -> Self {
        Fighters {
            table: Node::new("fighters", origin, Value::table([])),
            ids: HashMap::new(),
            namesakes: HashMap::new(),
            styles: Node::new("styles", origin, Value::table([])),
            errors: Error::default(),
            warnings,
        }
    }

    pub fn check_room_for(&self, more: usize, at: &Origin) -> Result<(), Problem> {
        if self.ids.len() + more <= limits::CAST {
            return Ok(());
        }
        Err(Problem::new(
            at,
            format!("it has more than the limit of {} fighters", words::count(limits::CAST as u64)),
        ))
    }

    pub fn has(&self, name: &str) -> bool {
        self.ids.contains_key(&slug(name))
    }

    /// Two stat blocks may have one name, or none, and have no column for an id to tell them apart.
    pub fn unused_name(&mut self, name: &str) -> String {
        let mut unused = name.to_owned();
        while self.has(&unused) {
            let count = self.namesakes.entry(name.into()).or_insert(1);
            *count += 1;
            unused = format!("{name} (no. {count})");
        }
        unused
    }

    /// A new fighter, whose id is made from `text`. It is defined at `at`.
    pub fn entry(&mut self, text: &str, naming: Naming, at: &Origin) -> Result<Entry, Problem> {
        let mut id = if naming == Naming::Id { as_id(text) } else { spelling::id_from_name(text) };
        let is_taken = |id: &str| self.table.get(&Keys::Fighters.filed(id));
        let same = self.ids.get(&slug(text)).and_then(|id| is_taken(id));
        if let Some(first) = same.or(is_taken(&id).filter(|_| naming == Naming::Id)) {
            let help = format!("The other is at {}. Each fighter needs an id of its own.", first.key_origin);
            return Err(Problem::new(at, format!("the id `{id}` is given twice")).help(help));
        }
        // Two names may be spelled alike in Latin letters.
        let stem: String = id.chars().take(limits::ID - 8).collect();
        while is_taken(&id).is_some() {
            let count = self.namesakes.entry(stem.clone()).or_insert(1);
            *count += 1;
            id = format!("{stem}{count}");
        }
        self.ids.insert(slug(text), id.clone());
        let mut entry = Entry::new(&id, at);
        if naming == Naming::Name || !id.eq_ignore_ascii_case(&slug(text)) {
            entry.set("name", Value::text(text), at);
        }
        Ok(entry)
    }

    pub fn add(&mut self, entry: Entry) {
        if let Some(node) = self.errors.keep_all(entry.finish(self.warnings)) {
            self.table.table_mut().insert(Keys::Fighters.filed(&node.key).into(), node);
        }
    }

    /// A style with no special moves.
    pub fn add_style(&mut self, id: &str, at: &Origin) {
        self.styles.insert(Node::new(id, at, Value::table([])));
    }

    /// A scenario that has only them.
    pub fn finish(mut self) -> Result<Node, Error> {
        self.errors.stop()?;
        if self.table.entries().next().is_none() {
            return Err(Problem::new(&self.table.origin, "there are no fighters below its headings").into());
        }
        let ids: Vec<_> = self.table.entries().map(|(id, _)| id.clone()).collect();
        for id in ids {
            // `like` may give a name in place of an id.
            let like = self.table.get(&id).and_then(|fighter| fighter.get("like"));
            let like = like.filter(|like| self.table.get(&slug(like.text())).is_none());
            if let Some(like) =
                like.and_then(|like| Some(like.holding(Value::text(self.ids.get(&slug(like.text()))?))))
            {
                self.table.table_mut()[&id].insert(like);
            }
        }
        let origin = self.table.origin.clone();
        let styles = Some(self.styles).filter(|styles| styles.entries().next().is_some());
        Ok(Node::new("", &origin, Value::table(styles.into_iter().chain([self.table]))))
    }
}

/// People put spaces in the ids of a spreadsheet, or number its rows.
pub fn as_id(text: &str) -> String {
    let spellings = [text.into(), slug(text)];
    spellings.into_iter().find(|id| id_fault(id).is_none()).unwrap_or_else(|| spelling::id_from_name(text))
}
