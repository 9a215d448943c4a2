//! Every key of a scenario, declared once. Checking, paths, the schema and the manual's tables come from here.

mod fighter;
mod moves;
mod rules;
mod top;

pub use fighter::{ARMOR, FIGHTER, ORDINARY_SKILLS, PRINTED_STYLES, WEAPON};
pub use moves::{CHANGE, EFFECTS, MARK, MOVE, STYLE};
#[cfg(test)]
pub use moves::{DAMAGE, GRIP, HEAD, LIFE, LINGERING};
pub use rules::RULES;
#[cfg(test)]
pub use top::RESTRAINT;
pub use top::{EXPECT, ROOT, START, TOP};

use super::tree::{Node, Value};
use super::{limits, presets, spelling};
use crate::rules::{Named, System};
use crate::text::words;

const RED_AND_HYBRID: &[System] = &[System::Red, System::Hybrid];
const WITH_HOLDS: &[System] = &[System::Hybrid, System::Aif];
const HYBRID: &[System] = &[System::Hybrid];
const AIF: &[System] = &[System::Aif];

const STAT: Kind = Kind::Int(0, limits::STAT);
const MODIFIER: Kind = Kind::Int(-limits::STAT, limits::STAT);
const AMOUNT: Kind = Kind::Int(0, limits::AMOUNT);
const TURNS: Kind = Kind::Int(1, limits::TURNS);
const DICE: Kind = Kind::Int(0, limits::DICE);

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub default: Fallback,
    /// A system in which the default is another number.
    pub exception: Option<(System, i64)>,
    pub systems: &'static [System],
    pub help: &'static str,
    /// For a ruling, every plausible reading, as `--set` takes it. Otherwise empty.
    pub readings: &'static [&'static str],
    /// A whole number that may also be a formula of facts.
    pub is_amount: bool,
}

/// What a key may hold. Ranges include both ends.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Bool,
    Int(i64, i64),
    Number(f64, f64),
    Choice(fn() -> Vec<&'static str>),
    /// One of them, or a list of several.
    Choices(fn() -> Vec<&'static str>),
    Text,
    /// An id that this key brings into being.
    Id,
    /// The id of something that is defined elsewhere.
    Name(&'static str),
    /// Items of a kind, and the most that there may be.
    List(&'static Kind, usize),
    Table(&'static [Param]),
    /// A table whose keys are ids.
    Map(Keys, &'static Kind),
    Armor,
    Weapon,
    /// Paths with their values.
    Changes,
    /// Paths with lists of values, and tables of named cases.
    Axes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    Fighters,
    Moves,
    Styles,
    Skills,
}

/// What holds when a key is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fallback {
    Required,
    /// Nothing, or something that follows from other keys, as the manual puts it.
    Absent(&'static str),
    /// A list or table with nothing written in it.
    Empty,
    Bool(bool),
    Int(i64),
    Number(f64),
    Text(&'static str),
}

const fn key(name: &'static str, kind: Kind, default: Fallback, help: &'static str) -> Param {
    Param {
        name,
        kind,
        default,
        exception: None,
        systems: System::ALL,
        help,
        readings: &[],
        is_amount: false,
    }
}

const fn switch(name: &'static str, default: bool, help: &'static str) -> Param {
    key(name, Kind::Bool, Fallback::Bool(default), help)
}

const fn whole(name: &'static str, kind: Kind, default: i64, help: &'static str) -> Param {
    key(name, kind, Fallback::Int(default), help)
}

const fn choice<T: Named>(name: &'static str, default: Fallback, help: &'static str) -> Param {
    key(name, Kind::Choice(|| T::ALL.iter().map(|value| value.id()).collect()), default, help)
}

impl Param {
    const fn only(self, systems: &'static [System]) -> Self {
        Param { systems, ..self }
    }

    const fn except(self, system: System, default: i64) -> Self {
        Param { exception: Some((system, default)), ..self }
    }

    const fn ruling(self, readings: &'static [&'static str]) -> Self {
        Param { readings, ..self }
    }

    pub fn is_used_by(&self, system: System) -> bool {
        self.systems.contains(&system)
    }

    pub(super) fn default_in(&self, system: System) -> Value {
        match (self.exception, self.default) {
            (Some((other, number)), _) if other == system => Value::Int(number),
            (_, Fallback::Required | Fallback::Absent(_)) => Value::Unset,
            (_, Fallback::Empty) if matches!(self.kind, Kind::List(..)) => Value::List([].into()),
            (_, Fallback::Empty) => Value::table([]),
            (_, Fallback::Bool(value)) => Value::Bool(value),
            (_, Fallback::Int(number)) => Value::Int(number),
            (_, Fallback::Number(number)) => Value::Float(number),
            (_, Fallback::Text(text)) => Value::text(text),
        }
    }

    /// Whether `"none"` takes the value back.
    pub(super) fn may_be_unset(&self) -> bool {
        matches!(self.default, Fallback::Absent(_))
            && !matches!(self.kind, Kind::Text | Kind::Id | Kind::Name(_) | Kind::List(..) | Kind::Bool)
    }
}

/// The parameter that a person means by a name.
pub fn find(params: &'static [Param], name: &str) -> Option<&'static Param> {
    let exact = params.iter().find(|param| param.name == name);
    exact.or_else(|| spelling::find(name, params, |param| param.name))
}

/// The rule that a text such as `rules.dv_special` names, or else the part that names none.
pub fn rule_named(text: &str) -> Option<Result<&'static Param, &str>> {
    let (table, name) = text.split_once('.')?;
    table.trim().eq_ignore_ascii_case("rules").then(|| find(RULES, name).ok_or(name))
}

impl Keys {
    pub fn noun(self) -> &'static str {
        match self {
            Keys::Fighters => "fighter",
            Keys::Moves => "move",
            Keys::Styles => "style",
            Keys::Skills => "skill",
        }
    }

    /// The one spelling under which an id is filed.
    pub(super) fn filed(self, id: &str) -> String {
        if self == Keys::Fighters { spelling::slug(id) } else { spelling::fold(id) }
    }
}

impl Kind {
    /// The fixed keys of a table of this kind.
    pub fn params(self) -> &'static [Param] {
        match self {
            Kind::Table(params) => params,
            Kind::Armor => ARMOR,
            Kind::Weapon => WEAPON,
            _ => &[],
        }
    }

    pub(super) fn child(self, key: &str) -> Option<Kind> {
        match self {
            Kind::Map(_, kind) => Some(*kind),
            _ => self.params().iter().find(|param| param.name == key).map(|param| param.kind),
        }
    }

    /// The node, with a preset turned into its table.
    pub(super) fn spelled_out(self, node: &Node) -> Node {
        let table = match self {
            Kind::Armor => presets::armor(node),
            Kind::Weapon => presets::weapon(node),
            _ => None,
        };
        table.unwrap_or_else(|| node.clone())
    }

    /// The node as a table in which a key can be changed. A weapon stays tied to its preset.
    pub(super) fn opened(self, node: &Node) -> Node {
        match self {
            Kind::Weapon => presets::weapon_table(node).unwrap_or_else(|| node.clone()),
            _ => self.spelled_out(node),
        }
    }

    /// The key of a table of this kind that says the same as `key` in another way, and so gives way to it.
    pub(super) fn rival_of(self, key: &str) -> Option<&'static str> {
        let rival = match key {
            "weapon" => "weapons",
            "weapons" => "weapon",
            _ => return None,
        };
        matches!(self, Kind::Table(_)).then_some(rival)
    }

    pub fn presets(self) -> Vec<&'static str> {
        match self {
            Kind::Armor => presets::ARMORS.iter().map(|armor| armor.id).collect(),
            Kind::Weapon => presets::weapon_ids(),
            _ => Vec::new(),
        }
    }

    pub fn admits(self, number: f64) -> bool {
        match self {
            Kind::Int(least, most) => number.fract() == 0.0 && (least as f64..=most as f64).contains(&number),
            Kind::Number(least, most) => (least..=most).contains(&number),
            Kind::Armor => AMOUNT.admits(number),
            _ => false,
        }
    }

    /// The range in words: `0 to 1,000`.
    pub fn range(self) -> Option<String> {
        let (least, most) = match self {
            Kind::Int(least, most) => (least as f64, most as f64),
            Kind::Number(least, most) => (least, most),
            _ => return None,
        };
        Some(format!("{} to {}", words::number(least, 3), words::number(most, 3)))
    }

    /// What is allowed, to follow "must be".
    pub fn described(self) -> String {
        let range = self.range().unwrap_or_default();
        match self {
            Kind::Bool => "true or false".into(),
            Kind::Int(..) => format!("a whole number from {range}"),
            Kind::Number(..) => format!("a number from {range}"),
            Kind::Choice(_) => "one of its choices".into(),
            Kind::Choices(_) => "one of its choices, or a list of them".into(),
            Kind::Text => "text".into(),
            Kind::Id => "an id".into(),
            Kind::Name(noun) => format!("a {noun}'s id"),
            Kind::List(..) => "a list".into(),
            Kind::Table(_) | Kind::Map(..) => "a table".into(),
            Kind::Armor => format!("a preset, an SP from {}, or a table", AMOUNT.range().unwrap_or_default()),
            Kind::Weapon => "a preset or a table".into(),
            Kind::Changes => "a table of paths and their values".into(),
            Kind::Axes => "a table of axes".into(),
        }
    }
}
