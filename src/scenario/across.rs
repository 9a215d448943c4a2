//! `[across]`: the axes of the range of play, as they are written.

use super::conform::axes::{KEY, is_own_key};
use super::params::Kind;
use super::problem::{Error, Problem};
use super::spelling::{self, did_you_mean, quoted};
use super::tree::{Node, Value};
use super::{Change, Draft, Origin, conform, path, read};

const WEIGHT: Kind = Kind::Number(0.0, 1e6);

/// Its paths and values are the caller's to check.
#[derive(Clone, Debug)]
pub struct Axis {
    /// A path, or the name that it was given.
    pub key: String,
    pub origin: Origin,
    pub cases: Cases,
}

#[derive(Clone, Debug)]
pub enum Cases {
    /// Values for the path, as `--vary` takes them.
    Typed(String),
    /// A case for each value of the path.
    Listed(Vec<Case>),
    Named(Vec<Case>),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub weight: f64,
    pub changes: Vec<Change>,
    /// The changes to the fighters of the first side and of the second, if they take different cases.
    pub sides: Option<[Vec<Change>; 2]>,
}

impl Change {
    /// The value is TOML, or else plain text.
    pub fn written_at(origin: &Origin, path: &str, value: &str) -> Change {
        Change::written(Node::new(
            path,
            origin,
            read::toml::value(value, origin).unwrap_or_else(|| Value::text(value)),
        ))
    }
}

impl Draft {
    /// A change's path in its one spelling, whatever its value.
    pub fn path_of(&self, change: &Change) -> Result<String, Error> {
        Ok(path::spelled(&change.steps(&self.root)?))
    }

    pub fn take_axes_of(&mut self, other: &Draft) {
        other.root.get(KEY).into_iter().for_each(|axes| self.root.insert(axes.clone()));
    }

    pub fn has_axes(&self) -> bool {
        self.root.entries_of(KEY).next().is_some()
    }

    pub fn axes(&self) -> Result<Vec<Axis>, Error> {
        self.root.entries_of(KEY).map(|(_, node)| axis(node)).collect()
    }

    /// Adds an axis from `PATH=VALUES`, in place of any that has this path. `flag` is what an error blames.
    pub fn add_axis(&mut self, flag: &str, assignment: &str) -> Result<(), Error> {
        let (path, values) = assignment.split_once('=').unwrap_or((assignment, ""));
        let (path, origin) = (self.canonical(flag, path)?, Change::new(flag, path, values).origin().clone());
        let is_other = |node: &&Node| !self.canonical(flag, &node.key).is_ok_and(|known| known == path);
        let others = self.root.entries_of(KEY).map(|(_, node)| node).filter(is_other).cloned();
        let all = Value::table(others.chain([Node::new(&path, &origin, Value::text(values.trim()))]));
        self.root.insert(conform::part(&Node::new(KEY, &origin, all), Kind::Axes, None, KEY)?);
        Ok(())
    }

    pub fn without_axes(&self) -> Draft {
        let mut draft = self.clone();
        draft.root.remove(KEY);
        draft
    }
}

fn axis(node: &Node) -> Result<Axis, Error> {
    let cases = match &node.value {
        Value::Text(text) => Cases::Typed(text.to_string()),
        Value::List(items) => {
            Cases::Listed(items.iter().map(|item| value_case(node, item)).collect::<Result<_, _>>()?)
        }
        Value::Table(cases) => {
            Cases::Named(cases.values().map(|each| case(node, each)).collect::<Result<_, _>>()?)
        }
        _ => Cases::Listed(vec![value_case(node, node)?]),
    };
    Ok(Axis { key: node.key.to_string(), origin: node.key_origin.clone(), cases })
}

/// A value, or `{ value = 6, weight = 2 }`.
fn value_case(axis: &Node, item: &Node) -> Result<Case, Error> {
    let (value, weight) = match own(item, "value") {
        Some(value) => (value, weight(item)?),
        None => (item, 1.0),
    };
    let is_stray = |key: &str| !matches!(&*spelling::fold(key), "value" | "weight");
    if let Some((key, stray)) = item.entries().find(|(key, _)| own(item, "value").is_some() && is_stray(key))
    {
        let problem = Problem::new(&stray.key_origin, format!("a weighted value has no key {}", quoted(key)));
        return Err(problem.help(did_you_mean(key, ["value", "weight"])).into());
    }
    let change =
        Change::written(Node { key: axis.key.clone(), key_origin: axis.key_origin.clone(), ..value.clone() });
    Ok(Case { name: change.value_text(), weight, changes: vec![change], sides: None })
}

fn case(axis: &Node, node: &Node) -> Result<Case, Error> {
    let sides = own(node, "sides").map(|names| sides(axis, names)).transpose()?;
    Ok(Case { name: node.key.to_string(), weight: weight(node)?, changes: changes(node), sides })
}

fn own<'a>(table: &'a Node, key: &str) -> Option<&'a Node> {
    table.entries().find(|(written, _)| spelling::fold(written) == key).map(|(_, node)| node)
}

fn weight(case: &Node) -> Result<f64, Error> {
    let Some(node) = own(case, "weight") else { return Ok(1.0) };
    Ok(conform::part(node, WEIGHT, None, "weight")?.value.as_number().unwrap_or(1.0))
}

fn changes(case: &Node) -> Vec<Change> {
    case.entries()
        .filter(|(key, _)| !is_own_key(key))
        .map(|(_, node)| Change::written(node.clone()))
        .collect()
}

fn sides(axis: &Node, names: &Node) -> Result<[Vec<Change>; 2], Problem> {
    let [first, second] = names.items() else {
        return Err(Problem::new(&names.origin, "`sides` must name two other cases of its axis")
            .help("Write sides = [\"rookie\", \"veteran\"]."));
    };
    let find = |name: &Node| {
        let plain = || axis.entries().filter(|(_, case)| own(case, "sides").is_none());
        let found = plain().find(|(key, _)| spelling::slug(key) == spelling::slug(name.text()));
        found.map(|(_, case)| changes(case)).ok_or_else(|| {
            Problem::new(
                &name.origin,
                format!("{} has no case {} for a side to take", quoted(&axis.key), name.value.shown()),
            )
            .help(did_you_mean(name.text(), plain().map(|(key, _)| &**key)))
        })
    };
    Ok([find(first)?, find(second)?])
}
