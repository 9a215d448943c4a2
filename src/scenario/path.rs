//! Dotted paths, and changes to the values at them.

use std::fmt;

use serde_json::Value as Json;

use super::conform;
use super::copies::{Written, copy_id};
use super::origin::Origin;
use super::params::{Keys, Kind, ROOT};
use super::problem::{Error, Problem};
use super::read::toml;
use super::spelling::{did_you_mean, quoted};
use super::step::Step;
use super::tree::{Node, Value};
use super::{bases, wildcard};
use crate::text;

/// A path and its new value, from a flag or an expectation's `when`. `Display` gives `path=value`.
#[derive(Clone, Debug)]
pub struct Change {
    /// Its key is the path.
    node: Node,
    /// Whether the value is text from a flag, which may turn out to be TOML.
    is_typed_in: bool,
}

impl Change {
    /// The value is TOML, or else plain text. `flag` is what an error blames, such as `--vary`.
    pub fn new(flag: &str, path: &str, value: &str) -> Change {
        let shown = format!("{flag} {}{}{value}", path.trim(), if value.is_empty() { "" } else { "=" });
        let origin = Origin::place(&text::elide(&shown, 100.0, text::columns));
        Change { node: Node::new(path.trim(), &origin, Value::text(value.trim())), is_typed_in: true }
    }

    /// Reads `path=value`.
    pub fn parse(flag: &str, assignment: &str) -> Result<Change, Error> {
        match assignment.split_once('=') {
            Some((path, value)) => Ok(Change::new(flag, path, value)),
            None => Err(Problem::new(&Change::new(flag, assignment, "").node.origin, "a value is missing")
                .help(format!("Write PATH=VALUE, as in `{flag} rules.dv_special=13`."))
                .into()),
        }
    }

    pub fn from_json(flag: &str, path: &str, value: &Json) -> Change {
        let origin = Change::new(flag, path, &value.to_string()).node.origin;
        Change::written(Node::from_json(path, &origin, value))
    }

    pub(super) fn written(node: Node) -> Change {
        Change { node, is_typed_in: false }
    }

    /// The path as it was written.
    pub fn path(&self) -> &str {
        &self.node.key
    }

    pub fn origin(&self) -> &Origin {
        &self.node.origin
    }

    /// The value as `--set` takes it.
    pub fn value_text(&self) -> String {
        match &self.node.value {
            Value::Text(text) => text.to_string(),
            other => super::tidy::inline(other),
        }
    }

    /// The same value for another path.
    pub fn at(&self, path: &str) -> Change {
        Change { node: Node { key: path.into(), ..self.node.clone() }, ..*self }
    }

    /// A change for each path that its wildcards stand for, or else itself.
    pub(super) fn each(&self, root: &Node) -> Result<Vec<Change>, Error> {
        let steps = self.steps(root)?;
        if !wildcard::is_among(&steps) {
            return Ok(vec![self.clone()]);
        }
        // A wrong value is wrong even if the path stands for nothing.
        self.resolve(root)?;
        Ok(wildcard::paths(root, &steps).iter().map(|path| self.at(path)).collect())
    }

    pub(super) fn steps(&self, root: &Node) -> Result<Vec<Step>, Problem> {
        let keys: Vec<&str> =
            self.path().split('.').map(|key| key.trim().trim_matches(['"', '\''])).collect();
        let mut steps: Vec<Step> = Vec::new();
        for (depth, key) in keys.iter().enumerate() {
            let table = steps.last().map_or(ROOT, |step| step.kind);
            let entry = Node::new(key, &self.node.key_origin, Value::Unset);
            if let Some(step) = wildcard::step(root, table, key) {
                steps.push(step);
                continue;
            }
            if *key == wildcard::EVERY {
                return Err(Problem::new(
                    &entry.key_origin,
                    "`*` stands only for the id of a fighter, move, style or skill",
                )
                .help("Write a path such as `fighters.*.body` or `moves.*.dv`."));
            }
            let mut step = match table {
                Kind::Map(Keys::Fighters, _) => {
                    Step::new(table, &Node { key: Keys::Fighters.filed(key).into(), ..entry.clone() }, "")
                }
                _ => Step::new(table, &entry, &spelled(&steps)),
            }?;
            if let Kind::Map(ids, _) = table {
                // Only a whole table, or a `like`, brings a new id into being.
                let rest = &keys[depth + 1..];
                let may_be_new =
                    ids != Keys::Skills && (rest == ["like"] || rest.is_empty() && self.is_table());
                step.spelled = match known_id(root, ids, &step.filed) {
                    Some(id) => id.into(),
                    None if may_be_new => Step::new(table, &entry, "")?.spelled,
                    None => return Err(unknown_id(root, ids, &entry)),
                };
            }
            steps.push(step);
        }
        Ok(steps)
    }

    fn is_table(&self) -> bool {
        self.node.as_table().is_some() || self.node.text().starts_with('{')
    }

    /// Where the value goes, and the value in its proper type.
    pub(super) fn resolve(&self, root: &Node) -> Result<(Vec<Step>, Node), Error> {
        let steps = self.steps(root)?;
        let last = &steps[steps.len() - 1];
        if &*steps[0].filed == "include" {
            let problem = Problem::new(&self.node.key_origin, "`include` can be given only in a file");
            return Err(problem.into());
        }
        let mut node = Node { key: last.spelled.clone(), ..self.node.clone() };
        if self.is_typed_in
            && let Some(value) = toml::value(node.text(), &node.origin)
            && (matches!(value, Value::Text(_))
                || !matches!(last.kind, Kind::Text | Kind::Id | Kind::Name(_)))
        {
            node.value = value;
        }
        let node = conform::part(&node, last.kind, last.param, &spelled(&steps))?;
        Ok((steps, node))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::line(&format!("{}={}", self.path(), self.value_text())))
    }
}

pub fn spelled(steps: &[Step]) -> String {
    steps.iter().map(|step| &*step.spelled).collect::<Vec<_>>().join(".")
}

fn known_id(root: &Node, keys: Keys, filed: &str) -> Option<String> {
    if keys != Keys::Fighters {
        return wildcard::every_id(root, keys).into_iter().find(|id| keys.filed(id) == filed);
    }
    let fighters = root.get("fighters")?;
    let copy = Written(fighters).original_of(filed).map(|(original, number)| copy_id(original, number));
    copy.or_else(|| fighters.get(filed).map(|node| node.key.to_string()))
}

fn unknown_id(root: &Node, keys: Keys, entry: &Node) -> Problem {
    Problem::new(&entry.key_origin, format!("there is no {} {}", keys.noun(), quoted(&entry.key)))
        .help(did_you_mean(&entry.key, wildcard::every_id(root, keys).iter().map(String::as_str)))
}

/// Puts a value at a path, making the tables and spelling out the presets on the way.
pub fn put(table: &mut Node, kind: Kind, steps: &[Step], value: Node) {
    let Some((step, rest)) = steps.split_first() else {
        *table = value;
        return;
    };
    if table.as_table().is_none() {
        *table = kind.opened(table);
    }
    if let Some(rival) = kind.rival_of(&step.filed) {
        // A key of `weapon`, where there is a list of `weapons`, is of the one in hand.
        match table.table_mut().get_mut(rival).and_then(Node::first_mut) {
            Some(in_hand) if !rest.is_empty() => return put(in_hand, step.kind, rest, value),
            _ => drop(table.remove(rival)),
        }
    }
    if kind.child("bases").is_some() {
        bases::make_way(table, &step.filed, bases::named_by(rest, &value).iter().map(|skill| &**skill));
    }
    let absent = || Node::new(&step.spelled, &value.key_origin, Value::Unset);
    let entry = table.table_mut().entry(step.filed.clone()).or_insert_with(absent);
    put(entry, step.kind, rest, value);
}
