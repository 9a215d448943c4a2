//! The ids that a scenario's own moves bring to its conditions.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::rules::Tag;
use crate::scenario::spelling::fold;
use crate::scenario::tree::Node;

/// Each list is in the order of the engine's indices, and in the one spelling that ids are filed under.
#[derive(Debug, Default)]
pub struct Glossary {
    pub moves: Ids,
    pub marks: Ids,
    pub skills: Ids,
}

#[derive(Debug, Default)]
pub struct Ids {
    indices: IndexMap<Arc<str>, usize>,
}

impl Ids {
    pub fn find(&self, name: &str) -> Option<Tag> {
        let (id, &index) = self.indices.get_key_value(fold(name).as_str())?;
        Some(Tag { index, id: id.clone() })
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.indices.keys().map(|id| &**id)
    }
}

/// Of two with one id, the later is meant.
impl FromIterator<Arc<str>> for Ids {
    fn from_iter<I: IntoIterator<Item = Arc<str>>>(ids: I) -> Self {
        Ids { indices: ids.into_iter().zip(0..).collect() }
    }
}

impl Glossary {
    /// A mark comes into being where a move gives it.
    pub fn new(moves: &Node, skills: impl Iterator<Item = Arc<str>>) -> Self {
        fn gather(table: &Node, marks: &mut IndexSet<Arc<str>>) {
            for (key, entry) in table.entries() {
                match entry.get("name") {
                    Some(name) if &**key == "mark" => _ = marks.insert(fold(name.text()).into()),
                    _ => gather(entry, marks),
                }
            }
        }
        let mut marks = IndexSet::new();
        moves.entries().for_each(|(_, special)| gather(special, &mut marks));
        Glossary {
            moves: moves.entries().map(|(id, _)| id.clone()).collect(),
            marks: marks.into_iter().collect(),
            skills: skills.collect(),
        }
    }
}
