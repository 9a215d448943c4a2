//! What the cells of a row say about its fighter.

use std::collections::BTreeMap;

use super::columns::{self, Column, GEAR, ID, LIST_OF_WEAPONS, Qualifier};
use super::grid::{Cell, Grid, Row};
use crate::rules::System;
use crate::scenario::origin::Origin;
use crate::scenario::params::{self, FIGHTER, Kind};
use crate::scenario::problem::Problem;
use crate::scenario::read::typed::tokens::{self, Figure};
use crate::scenario::read::typed::{Entry, Scale, armor, as_id, skills, weapons};
use crate::scenario::read::{self, Context};
use crate::scenario::tree::{Node, Value};
use crate::scenario::{bases, number, spelling};

/// The cells about one weapon.
#[derive(Default)]
struct Slot {
    whole: Option<Node>,
    parts: Vec<Node>,
}

pub fn content(cell: &Cell, at: &Origin) -> Result<Value, Problem> {
    cell.content.clone().map_err(|what| {
        Problem::new(at, format!("this cell holds {what}"))
            .help("Open the file in a spreadsheet, put it right, and save it.")
    })
}

/// A cell that is only a whole number, or one with another in brackets.
pub fn figure(value: &Value) -> Option<Figure> {
    match value {
        &Value::Int(first) => Some(Figure { first, second: None }),
        Value::Text(text) => match number::readings(text)[..] {
            [number] if number.fract() == 0.0 => Some(Figure { first: number as i64, second: None }),
            _ => {
                let tokens = tokens::split(&spelling::narrow(text));
                tokens::figure(&tokens)
                    .filter(|&(_, length)| length == tokens.len())
                    .map(|(figure, _)| figure)
            }
        },
        _ => None,
    }
}

pub fn fill(entry: &mut Entry, grid: &Grid, row: &Row, columns: &[Column], context: Context) {
    let mut slots: BTreeMap<usize, Slot> = BTreeMap::new();
    let (mut gear, mut worn) = (None, None::<String>);
    for Column { index, heading } in columns.iter().filter(|column| column.heading.path != ID) {
        let Some(cell) = row.cell(*index) else { continue };
        let at = grid.at_cell(row, *index, &heading.path);
        let Ok(mut value) = content(cell, &at).map_err(|problem| entry.refuse(problem)) else { continue };
        if cell.text().starts_with(['{', '[']) && heading.path != "name" {
            value = read::toml::value(cell.text(), &at).unwrap_or(value);
        }
        let node = Node::new(&heading.path, &at, value);
        match heading.path.split('.').next() {
            Some(GEAR) => gear = Some(node),
            Some("weapon") if heading.path == "weapon" => {
                slots.entry(heading.slot).or_default().whole = Some(node)
            }
            Some("weapon") => slots.entry(heading.slot).or_default().parts.push(node),
            Some("armor") if heading.path == "armor" => {
                // `Armor` and `SP` say it together.
                let text = node.value.as_number().map_or(node.text().into(), |sp| sp.to_string());
                let both = worn.replace(text.clone()).map(|worn| Value::text(&format!("{worn}, {text}")));
                set(entry, both.map_or(node.clone(), |both| node.holding(both)), &heading.qualifier);
            }
            _ => set(entry, node, &heading.qualifier),
        }
    }
    for (number, slot) in slots {
        match slot.whole.as_ref().filter(|list| number == LIST_OF_WEAPONS && !list.text().is_empty()) {
            Some(list) if context.system == Some(System::Aif) => entry.leave_out(list.text()),
            Some(list) => entry.carry_all(list.text(), &list.origin),
            None => arm(entry, slot, context),
        }
    }
    gear.into_iter()
        .filter(|_| context.system != Some(System::Aif))
        .for_each(|gear| entry.equip(gear.text(), &gear.origin));
}

fn set(entry: &mut Entry, node: Node, qualifier: &Qualifier) {
    let (path, text, at) = (&*node.key, node.text(), &node.origin);
    let scale = if let Qualifier::Scale(scale) = *qualifier { Some(scale) } else { None };
    let is_a_number =
        |key| params::find(FIGHTER, key).is_some_and(|param| matches!(param.kind, Kind::Int(..)));
    match (path.split_once('.').unwrap_or((path, "")), figure(&node.value)) {
        (("skills", id), Some(figure)) if !id.is_empty() => set_skill(entry, id, figure, scale, at),
        (("skills" | "bases", ""), _) if !skills::read(text).skills.is_empty() => {
            let scale = if path == "bases" { Some(Scale::Bases) } else { scale };
            let list = skills::read(text);
            if list.has_high_number && scale.is_none() {
                entry.guess("levels above 10, which may be bases (`--skills bases`)".into());
            }
            list.left_out.iter().for_each(|skill| entry.leave_out(skill));
            list.skills
                .iter()
                .for_each(|skill| set_skill(entry, &skill.id, skill.figure, skill.scale.or(scale), at));
        }
        (("skills", ""), _) if scale == Some(Scale::Bases) => entry.set("bases", node.value.clone(), at),
        (("initiative", _), None) => entry.leave_out(&format!("initiative {text}")),
        (("initiative", _), Some(figure)) => {
            let meaning = if let Qualifier::Initiative(meaning) = *qualifier { Some(meaning) } else { None };
            entry.set_initiative(Value::Int(figure.first), meaning, at);
        }
        (("combat_number", _), Some(figure)) => entry.set(path, Value::Int(figure.first), at),
        (("mass" | "force", _), _) => entry.set(path, measured(&node, qualifier), at),
        (("side", _), figure) if !text.is_empty() || figure.is_some() => {
            let name = figure.map_or(text.into(), |figure| format!("side {}", figure.first));
            entry.set(path, Value::text(&as_id(&name)), at);
        }
        (("like", _), Some(figure)) => entry.set(path, Value::text(&figure.first.to_string()), at),
        (("armor", ""), _) if !text.is_empty() && number::readings(text).is_empty() => {
            let first = if let Qualifier::First(location) = *qualifier { Some(location) } else { None };
            if !entry.wear(text, first, at) {
                entry.set(path, node.value.clone(), at);
            }
        }
        (("armor", "head" | "body"), None) => {
            let Some(worn) = armor::read(text, None) else { return entry.set(path, node.value.clone(), at) };
            entry.set(path, Value::Int(worn.body.max(worn.head)), at);
            if let Some(penalty) =
                worn.penalty.filter(|&penalty| penalty < entry.number("armor.penalty").unwrap_or(0))
            {
                entry.set("armor.penalty", Value::Int(penalty), at);
            }
        }
        ((key, ""), Some(figure)) if figure.second.is_some() && is_a_number(key) => {
            entry.set_stat(key, figure, at)
        }
        _ => entry.set(path, node.value.clone(), at),
    }
}

/// With a column for each, the level goes in before the base, and holds.
fn set_skill(entry: &mut Entry, id: &str, figure: Figure, scale: Option<Scale>, at: &Origin) {
    let level = entry.number(&format!("skills.{id}"));
    let base = level.zip(entry.stat(bases::stat_of(id))).map(|(level, stat)| level + stat);
    match level.zip(base) {
        None => entry.set_skill(id, figure, scale.unwrap_or(Scale::Levels), at),
        Some((level, base)) if figure.first != base && figure.first != 0 => {
            entry.guess(format!(
                "`{id}` at level {level}, though that makes a base of {base} and not {}",
                figure.first
            ));
        }
        Some(_) => {}
    }
}

/// A `mass` or a `force` in its key's own unit. A unit in the cell goes before that of the heading.
fn measured(node: &Node, qualifier: &Qualifier) -> Value {
    let text = node.text();
    let amount = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '.');
    let (readings, size) = match (columns::unit(&node.key, &text[amount.len()..]), qualifier) {
        (Some(size), _) => (number::readings(amount), size),
        (None, &Qualifier::Unit(size)) => {
            (node.value.as_number().map_or(number::readings(text), |n| vec![n]), size)
        }
        (None, _) => (Vec::new(), 1.0),
    };
    match readings[..] {
        [number] => Value::Float((number * size * 1e6).round() / 1e6),
        // As it stands it would be read in the wrong unit.
        [_, _, ..] if size != 1.0 => Value::text(&format!("{text} (which has two readings)")),
        _ => node.value.clone(),
    }
}

fn arm(entry: &mut Entry, Slot { whole, parts }: Slot, context: Context) {
    let Some(at) = whole.as_ref().or(parts.first()).map(|node| node.origin.clone()) else { return };
    let is_free_text = |text: &str| {
        let is_a_preset = spelling::find(text, Kind::Weapon.presets(), |id| id).is_some();
        let is_a_weapon = |item: &String| !matches!(weapons::read(item), weapons::Item::Unknown);
        !is_a_preset
            && !text.eq_ignore_ascii_case("none")
            && context.system != Some(System::Aif)
            && weapons::list(text).iter().any(is_a_weapon)
    };
    let mut values = match whole {
        Some(Node { value: Value::List(items), .. }) => items.iter().map(|item| item.value.clone()).collect(),
        // What is unknown goes on as text, to be refused with the nearest preset.
        Some(node) if is_free_text(node.text()) => (entry.weapons_in(node.text(), &at).into_iter())
            .map(|weapon| weapon.unwrap_or_else(|text| Value::text(&text)))
            .collect(),
        whole => Vec::from_iter(whole.map(|node| node.value)),
    }
    .into_iter();
    entry.carry(values.next(), &parts, &at);
    values.for_each(|weapon| entry.carry(Some(weapon), &[], &at));
}
