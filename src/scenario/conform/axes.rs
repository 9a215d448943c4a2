//! The one shape of `[across]`, which can be written in several.

use crate::scenario::limits;
use crate::scenario::params::{self, TOP};
use crate::scenario::problem::Problem;
use crate::scenario::spelling::{self, quoted};
use crate::scenario::step::join;
use crate::scenario::tree::{Node, Value};

pub const KEY: &str = "across";

/// Each axis under its path or its name, with each named case's paths flattened.
pub fn conformed(table: &Node) -> Result<Value, Problem> {
    let mut axes = Vec::new();
    for (key, node) in table.entries() {
        if is_named(key, node) {
            let cases = node.entries().map(|(name, case)| named_case(case, &join(key, name)));
            axes.push(node.holding(Value::table(cases.collect::<Result<Vec<_>, _>>()?)));
        } else {
            super::flatten(&table.holding(Value::table([node.clone()])), "", &mut axes);
        }
    }
    if let Some(extra) = axes.get(limits::AXES) {
        return Err(Problem::new(
            &extra.key_origin,
            format!("`{KEY}` has more than the limit of {} axes", limits::AXES),
        ));
    }
    for (index, axis) in axes.iter().enumerate() {
        if axes[..index].iter().any(|other| other.key == axis.key) {
            return Err(Problem::new(&axis.key_origin, format!("{} is an axis twice", quoted(&axis.key))));
        }
        if axis.as_table().is_some() && axis.key.contains('.') {
            return Err(Problem::new(
                &axis.origin,
                format!("the axis {} needs a list of values", quoted(&axis.key)),
            )
            .help("Write one such as [4, 6, 8]. An axis with named cases has a name with no dot in it."));
        }
    }
    Ok(Value::table(axes))
}

/// TOML reads an unquoted path as tables too, and `start` or `rules` may be either. A case holds whole paths.
fn is_named(key: &str, node: &Node) -> bool {
    let is_top = |key: &str| params::find(TOP, key.split('.').next().unwrap_or(key)).is_some();
    let is_case = |case: &Node| {
        case.as_table().is_some() && case.entries().all(|(key, _)| is_top(key) || is_own_key(key))
    };
    node.as_table().is_some()
        && !key.contains('.')
        && (!is_top(key) || node.entries().all(|(_, case)| is_case(case)))
}

pub fn is_own_key(key: &str) -> bool {
    matches!(&*spelling::fold(key), "weight" | "sides")
}

fn named_case(case: &Node, path: &str) -> Result<Node, Problem> {
    match case.as_table() {
        Some(table) if table.is_empty() => Ok(case.clone()),
        Some(_) => super::changes(case, &join(KEY, path)).map(|value| case.holding(value)),
        None => Err(Problem::new(&case.origin, format!("{} must be a table of paths", quoted(&join(KEY, path))))
            .help("A named axis has cases, such as rookie = { \"fighters.*.dex\" = 6 }. An axis of one path goes right under `[across]`.")),
    }
}
