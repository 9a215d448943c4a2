//! Turning a `hybrid` scenario into a `red` one.

use super::params::{Kind, ROOT};
use super::problem::Problem;
use super::step::join;
use super::tree::{Node, Value};
use crate::rules::System;

/// Takes out what only `hybrid` uses, with a warning for each.
pub fn drop_holds(root: &mut Node) -> Vec<Problem> {
    let mut warnings = Vec::new();
    drop_from(root, ROOT, "", &mut warnings);
    warnings
}

fn drop_from(node: &mut Node, kind: Kind, path: &str, warnings: &mut Vec<Problem>) {
    if node.as_table().is_none() {
        return;
    }
    let is_hold = |node: &Node| matches!(node.text(), "hold" | "lock");
    node.table_mut().retain(|key, entry| {
        let param = kind.params().iter().find(|param| param.name == &**key);
        let is_hybrid_only = param.is_some_and(|param| match param.name {
            "restraint" => entry.get("kind").is_some_and(is_hold),
            "restrain" => is_hold(entry),
            _ => param.is_used_by(System::Hybrid) && !param.is_used_by(System::Red),
        });
        let path = join(path, &entry.key);
        if is_hybrid_only {
            warnings.push(Problem::warning(
                &entry.key_origin,
                format!("`{path}` is dropped, since `red` does not use it"),
            ));
        } else if let Some(kind) = kind.child(key) {
            drop_from(entry, kind, &path, warnings);
        }
        // A move whose only effect was a hold is still a move.
        if is_hybrid_only && &**key == "restrain" {
            entry.value = Value::Unset;
            return true;
        }
        !is_hybrid_only
    });
}
