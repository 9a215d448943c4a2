//! Gives each value its one spelling and type, and refuses those that no system takes.

pub mod axes;

use std::sync::Arc;

use super::cookbook;
use super::params::{self, Kind, Param, ROOT, RULES};
use super::problem::{Error, Problem};
use super::read::typed::armor::plain_sp;
use super::spelling::{self, did_you_mean, quoted};
use super::step::{Step, join};
use super::tree::{Node, Table, Value};
use super::{limits, number};
use crate::text::words;

/// A whole file's values.
pub fn file(root: &Node) -> Result<Node, Error> {
    let format = root.entries().find(|(key, _)| spelling::fold(key) == "format");
    format.map_or(Ok(()), |(_, format)| refuse_later_format(format))?;
    part(root, ROOT, None, "")
}

/// The value of one path.
pub fn part(node: &Node, kind: Kind, param: Option<&Param>, path: &str) -> Result<Node, Error> {
    let mut errors = Error::default();
    let value = value(node, kind, param, path, &mut errors);
    errors.stop().map(|()| node.holding(value))
}

pub fn refuse_later_format(format: &Node) -> Result<(), Problem> {
    match format.value.as_number().or(format.text().trim().parse().ok()) {
        Some(number) if number > limits::FORMAT as f64 => {
            let message = format!("this file is in format {number}, which is later than this randori reads");
            let help = format!("This version reads up to format {}. Install a newer one.", limits::FORMAT);
            Err(Problem::new(&format.origin, message).help(help))
        }
        _ => Ok(()),
    }
}

fn value(node: &Node, kind: Kind, param: Option<&Param>, path: &str, errors: &mut Error) -> Value {
    let may_be_unset = param.is_some_and(Param::may_be_unset);
    let result = match (kind, &node.value) {
        _ if errors.is_full() => Ok(Value::Unset),
        _ if may_be_unset && means_none(node, kind) => Ok(Value::Unset),
        (Kind::Table(_), Value::Bool(on)) if may_be_unset => {
            Ok(if *on { Value::table([]) } else { Value::Unset })
        }
        (Kind::Table(_) | Kind::Map(..) | Kind::Armor | Kind::Weapon, Value::Table(_)) => {
            Ok(table(node, kind, path, errors))
        }
        // `mark = "dazed"` is short for its table.
        (Kind::Table([name @ Param { kind: Kind::Id, .. }, ..]), Value::Text(_)) if may_be_unset => {
            Ok(table(
                &node.holding(Value::table([Node { key: name.name.into(), ..node.clone() }])),
                kind,
                path,
                errors,
            ))
        }
        (Kind::Int(..), Value::Text(text))
            if param.is_some_and(|param| param.is_amount) && is_formula(node, text) =>
        {
            scalar(node, Kind::Text, path)
        }
        (Kind::Choices(choices), _) => one_or_more(node, choices, path, errors),
        (Kind::List(item, most), _) => list(node, *item, most, path, errors),
        (Kind::Changes, Value::Table(_)) => changes(node, path),
        (Kind::Axes, Value::Table(_)) => axes::conformed(node),
        _ => scalar(node, kind, path),
    };
    errors.keep(result).unwrap_or_default()
}

fn is_formula(node: &Node, text: &str) -> bool {
    number::readings_for(&node.key, text).is_empty() && !matches!(params::rule_named(text), Some(Ok(_)))
}

/// A list of one is that one.
fn one_or_more(
    node: &Node,
    choices: fn() -> Vec<&'static str>,
    path: &str,
    errors: &mut Error,
) -> Result<Value, Problem> {
    let spread = node.holding(match &node.value {
        Value::Text(text) => Value::text(&text.replace(" or ", ",")),
        other => other.clone(),
    });
    match list(&spread, Kind::Choice(choices), choices().len(), path, errors) {
        Ok(Value::List(items)) if items.len() == 1 => Ok(items[0].value.clone()),
        Ok(Value::List(items)) if items.len() > 1 => Ok(Value::List(items)),
        _ => scalar(node, Kind::Choice(choices), path),
    }
}

/// For a wrong word in a move, with the example that is nearest to it.
fn help_at(path: &str, wrong: &str, help: String) -> String {
    if path.starts_with("moves.") { cookbook::with_example(&help, wrong) } else { help }
}

fn means_none(node: &Node, kind: Kind) -> bool {
    let is_a_choice = matches!(kind, Kind::Choice(choices) if choices().contains(&"none"));
    matches!(node.value, Value::Unset) || (!is_a_choice && node.text().trim().eq_ignore_ascii_case("none"))
}

fn table(node: &Node, kind: Kind, path: &str, errors: &mut Error) -> Value {
    let mut table = Table::new();
    for (_, entry) in node.entries() {
        if errors.is_full() {
            break;
        }
        let Some(step) = errors.keep(Step::new(kind, entry, path)) else { continue };
        let path = join(path, &step.spelled);
        if let Some(first) = table.get(&step.filed) {
            let message = format!("{} is given twice, in two spellings", quoted(&path));
            let help = format!("The other is at {}. Keep one.", first.key_origin);
            errors.add(Problem::new(&entry.key_origin, message).help(help));
        }
        let entry = Node { key: step.spelled, ..entry.clone() };
        table.insert(step.filed, entry.holding(value(&entry, step.kind, step.param, &path, errors)));
    }
    Value::Table(Arc::new(table))
}

fn list(node: &Node, kind: Kind, most: usize, path: &str, errors: &mut Error) -> Result<Value, Problem> {
    let mut depth = 0;
    let items: Vec<Node> = match &node.value {
        Value::List(items) => items.to_vec(),
        Value::Table(_) if matches!(kind, Kind::Table(_) | Kind::Weapon) => vec![node.clone()],
        Value::Text(_) if matches!(kind, Kind::Weapon) && means_none(node, kind) => Vec::new(),
        Value::Text(_) if path == "include" => vec![node.clone()],
        // A flag or a roster's cell has a whole list in one text.
        Value::Text(text) => (text.trim().trim_start_matches('[').trim_end_matches(']'))
            .split(|c| {
                // A condition has commas of its own, in parentheses.
                depth = (depth + i32::from(c == '(') - i32::from(c == ')')).max(0);
                ";|\n".contains(c) || (c == ',' && depth == 0)
            })
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .take(most + 1)
            .map(|item| node.holding(Value::text(item)))
            .collect(),
        _ => return Err(wrong(node, Kind::List(&Kind::Text, most), path)),
    };
    if let Some(extra) = items.get(most) {
        let message =
            format!("{} has more than the limit of {} entries", quoted(path), words::count(most as u64));
        return Err(Problem::new(&extra.origin, message));
    }
    Ok(Value::List(items.iter().map(|item| item.holding(value(item, kind, None, path, errors))).collect()))
}

/// TOML reads an unquoted path as tables within tables; this makes each a path again.
pub fn flatten(node: &Node, prefix: &str, found: &mut Vec<Node>) {
    for (key, entry) in node.entries() {
        match entry.as_table() {
            Some(_) if !key.contains('.') => flatten(entry, &join(prefix, key), found),
            _ => found.push(Node { key: join(prefix, key).into(), ..entry.clone() }),
        }
    }
}

pub fn changes(node: &Node, path: &str) -> Result<Value, Problem> {
    let mut found = Vec::new();
    flatten(node, "", &mut found);
    let (count, table) = (found.len(), node.holding(Value::table(found)));
    if table.entries().count() < count {
        Err(Problem::new(&node.origin, format!("{} names a path twice", quoted(path))))
    } else if !(1..=limits::CHANGES).contains(&count) {
        Err(Problem::new(
            &node.origin,
            format!("{} must name from 1 to {} paths", quoted(path), limits::CHANGES),
        ))
    } else {
        Ok(table.value)
    }
}

fn wrong(node: &Node, kind: Kind, path: &str) -> Problem {
    let subject = if path.is_empty() { "a scenario".into() } else { quoted(path) };
    Problem::new(&node.origin, format!("{subject} must be {}, not {}", kind.described(), node.value.shown()))
}

fn scalar(node: &Node, kind: Kind, path: &str) -> Result<Value, Problem> {
    let one_of = |choices: Vec<&str>| match spelling::find(node.text(), &choices, |choice| choice) {
        Some(choice) => Ok(Value::text(choice)),
        None => Err(Problem::new(&node.origin, format!("{} cannot be {}", quoted(path), node.value.shown()))
            .help(help_at(path, node.text(), did_you_mean(node.text(), choices.iter().copied())))),
    };
    match (kind, &node.value) {
        (Kind::Bool, _) => truth(node).map(Value::Bool).ok_or_else(|| wrong(node, kind, path)),
        (Kind::Choice(choices), _) => one_of(choices()),
        (Kind::Armor | Kind::Weapon, Value::Text(text)) if number::readings(text).is_empty() => {
            match plain_sp(text).filter(|_| matches!(kind, Kind::Armor)) {
                Some(sp) => numeric(&node.holding(Value::Int(sp)), kind, path),
                None => one_of(kind.presets()),
            }
        }
        (Kind::Int(..), Value::Text(text))
            if path.starts_with("moves.") && params::rule_named(text).is_some() =>
        {
            rule_reference(node)
        }
        (Kind::Int(..) | Kind::Number(..) | Kind::Armor, _) => numeric(node, kind, path),
        (Kind::Text | Kind::Name(_) | Kind::Id, Value::Text(text)) if text.chars().count() > limits::TEXT => {
            let limit = words::count(limits::TEXT as u64);
            Err(Problem::new(
                &node.origin,
                format!("{} is longer than the limit of {limit} characters", quoted(path)),
            ))
        }
        (Kind::Text, Value::Text(_)) => Ok(node.value.clone()),
        (Kind::Text, Value::Int(_) | Value::Float(_) | Value::Bool(_)) => {
            Ok(Value::text(&node.value.shown()))
        }
        (Kind::Name(_), Value::Text(text)) => Ok(Value::text(text.trim())),
        (Kind::Id, Value::Text(text)) => match spelling::id_fault(text.trim()) {
            Some(fault) => Err(wrong(node, kind, path).help(fault)),
            None => Ok(Value::text(text.trim())),
        },
        _ => Err(wrong(node, kind, path)),
    }
}

fn truth(node: &Node) -> Option<bool> {
    match (&node.value, node.text().trim().to_lowercase().as_str()) {
        (Value::Bool(value), _) => Some(*value),
        (Value::Int(1), _) | (_, "true" | "yes" | "on" | "y" | "1") => Some(true),
        (Value::Int(0), _) | (_, "false" | "no" | "off" | "n" | "0") => Some(false),
        _ => None,
    }
}

fn rule_reference(node: &Node) -> Result<Value, Problem> {
    let is_whole = |rule: &&Param| matches!(rule.kind, Kind::Int(..));
    match params::rule_named(node.text()).and_then(Result::ok).filter(is_whole) {
        Some(rule) => Ok(Value::text(&join("rules", rule.name))),
        None => {
            let name = node.text().split_once('.').unwrap_or_default().1;
            let message = format!("{} is not a rule that holds a whole number", node.value.shown());
            let rules = RULES.iter().filter(is_whole).map(|rule| rule.name);
            Err(Problem::new(&node.origin, message).help(did_you_mean(name, rules)))
        }
    }
}

fn numeric(node: &Node, kind: Kind, path: &str) -> Result<Value, Problem> {
    let mut readings = match &node.value {
        Value::Text(text) => number::readings_for(&node.key, text),
        other => other.as_number().into_iter().collect(),
    };
    readings.retain(|&number| kind.admits(number));
    match readings[..] {
        // Adding 0 turns -0 into 0.
        [number] if matches!(kind, Kind::Number(..)) => Ok(Value::Float(number + 0.0)),
        [number] => Ok(Value::Int(number as i64)),
        [one, other, ..] => {
            let message =
                format!("{} is {}, which could mean {one} or {other}", quoted(path), node.value.shown());
            Err(Problem::new(&node.origin, message).help(format!("Write {one} or {other}.")))
        }
        [] => Err(wrong(node, kind, path)),
    }
}
