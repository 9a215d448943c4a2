//! Paths that stand for several: `*` for every id, and `own_style` for a fighter's own skill.

use super::copies::Written;
use super::params::{Keys, Kind, MOVE, ORDINARY_SKILLS, PRINTED_STYLES};
use super::step::Step;
use super::tree::Node;
use super::view::{View, check_of};
use super::{bases, printed_moves};
use crate::rules::System;

pub const EVERY: &str = "*";
pub const OWN_STYLE: &str = "own_style";

/// The step for a key of a table of ids, if the key is a wildcard. A homebrew style keeps its id, whatever that is.
pub fn step(root: &Node, table: Kind, key: &str) -> Option<Step> {
    let Kind::Map(keys, &kind) = table else { return None };
    let is_own_style = keys == Keys::Skills && keys.filed(key) == OWN_STYLE && !is_style(root, OWN_STYLE);
    let word = if is_own_style { OWN_STYLE } else { EVERY };
    (is_own_style || key == EVERY).then(|| Step {
        filed: EVERY.into(),
        spelled: word.into(),
        kind,
        param: None,
    })
}

pub fn is_among(steps: &[Step]) -> bool {
    steps.iter().any(|step| &*step.filed == EVERY)
}

/// Every plain path that these steps stand for.
pub fn paths(root: &Node, steps: &[Step]) -> Vec<String> {
    let mut paths: Vec<Vec<String>> = vec![Vec::new()];
    for (depth, step) in steps.iter().enumerate() {
        let keys = |before: &[String]| match before {
            _ if &*step.filed != EVERY => vec![step.spelled.to_string()],
            [_, fighter, _] => skills(root, fighter, step),
            _ => ids(root, &steps[0], &steps[depth + 1..]),
        };
        let longer = |before: &Vec<String>| {
            keys(before).into_iter().map(|key| [&before[..], &[key]].concat()).collect::<Vec<_>>()
        };
        paths = paths.iter().flat_map(longer).collect();
    }
    paths.iter().map(|keys| keys.join(".")).collect()
}

/// Every id of one kind that a scenario has.
pub fn every_id(root: &Node, keys: Keys) -> Vec<String> {
    let own = |table| root.entries_of(table).map(|(_, node)| node.key.to_string());
    let styles = PRINTED_STYLES.map(String::from).into_iter().chain(own("styles"));
    match keys {
        Keys::Fighters => root.get("fighters").into_iter().flat_map(|all| Written(all).ids()).collect(),
        Keys::Moves => {
            printed_moves::TABLE.entries().map(|(id, _)| id.to_string()).chain(own("moves")).collect()
        }
        Keys::Styles => styles.collect(),
        Keys::Skills => ORDINARY_SKILLS.map(String::from).into_iter().chain(styles).collect(),
    }
}

fn ids(root: &Node, table: &Step, rest: &[Step]) -> Vec<String> {
    match table.kind {
        // The copies that a `count` makes follow their table.
        Kind::Map(Keys::Fighters, _) => {
            root.entries_of("fighters").map(|(_, node)| node.key.to_string()).collect()
        }
        Kind::Map(keys, _) => {
            let mut ids = every_id(root, keys);
            if matches!(rest, [only] if &*only.filed == "dv") {
                ids.retain(|id| has_dv(root, &keys.filed(id)));
            }
            ids
        }
        _ => Vec::new(),
    }
}

fn has_dv(root: &Node, id: &str) -> bool {
    let mut whole = printed_moves::TABLE.get(id).cloned().unwrap_or_default();
    root.get("moves")
        .and_then(|moves| moves.get(id))
        .into_iter()
        .for_each(|own| whole.merge(own, Kind::Table(MOVE)));
    check_of(&View::root(root, System::Hybrid).at(&whole, Kind::Table(MOVE))) == "dv"
}

/// `*` is each skill that the fighter has. Its own style is its best, or brawling if it has none.
fn skills(root: &Node, fighter: &str, wildcard: &Step) -> Vec<String> {
    let whole = root.get("fighters").and_then(|all| Written(all).whole(&Keys::Fighters.filed(fighter)));
    let levels = whole.and_then(|whole| bases::levels(&whole).ok()).unwrap_or_default();
    let level = |node: &Node| node.value.as_number().unwrap_or(0.0);
    let mut known: Vec<_> = levels.entries().filter(|(_, node)| level(node) >= 1.0).collect();
    if &*wildcard.spelled == OWN_STYLE {
        let styles = known.iter().filter(|(id, _)| is_style(root, id));
        match styles.map(|(_, node)| level(node)).reduce(f64::max) {
            Some(best) => known.retain(|(id, node)| is_style(root, id) && level(node) == best),
            None => known.retain(|(id, _)| &***id == ORDINARY_SKILLS[0]),
        }
    }
    known.iter().map(|(_, node)| node.key.to_string()).collect()
}

fn is_style(root: &Node, id: &str) -> bool {
    match root.get("styles").and_then(|styles| styles.get(id)) {
        Some(style) => !style.get("martial").is_some_and(|node| node.value.to_json() == false),
        None => PRINTED_STYLES.contains(&id),
    }
}
