//! Which keys a system needs, and which it does not use.

use crate::rules::{Named, RestraintKind, System};
use crate::scenario::params::{self, Fallback, Keys, Kind, MOVE, Param, ROOT};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::spelling::{nearest, quoted};
use crate::scenario::step::join;
use crate::scenario::tree::{Node, Value};
use crate::scenario::view::View;
use crate::scenario::{Origin, printed_moves};
use crate::text::words;

/// Everything but the fighters, who may inherit what they need.
pub fn audit_root(root: &View, errors: &mut Error) {
    audit(root, &root.node, ROOT, "", errors);
}

pub fn audit(root: &View, node: &Node, kind: Kind, path: &str, errors: &mut Error) {
    match kind {
        Kind::Map(Keys::Fighters, _) => {}
        Kind::Map(Keys::Moves, _) => node.entries().for_each(|(id, each)| audit_move(root, id, each, errors)),
        Kind::List(&each @ (Kind::Table(_) | Kind::Weapon), _) => {
            node.items().iter().for_each(|item| audit(root, item, each, path, errors))
        }
        Kind::Weapon
            if root.system == System::Aif && (!node.text().is_empty() || node.get("preset").is_some()) =>
        {
            errors.add(
                Problem::new(&node.origin, format!("`{path}` is a preset, and the `aif` system has none"))
                    .help("Write a table, such as { dice = 1, bonus = 4 }."),
            )
        }
        _ if node.as_table().is_some() && !kind.params().is_empty() => {
            audit_table(root, &kind.spelled_out(node), kind, path, errors)
        }
        _ => {}
    }
}

fn audit_move(root: &View, id: &str, node: &Node, errors: &mut Error) {
    let kind = Kind::Table(MOVE);
    let mut whole = printed_moves::TABLE.get(id).unwrap_or(node).clone();
    whole.merge(node, kind);
    if whole.get("style").is_none() && whole.get("success").is_none() {
        let guess = nearest(id, printed_moves::TABLE.entries().map(|(id, _)| &**id));
        let guess = guess.map(|id| format!("Did you mean `{id}`? ")).unwrap_or_default();
        let problem = Problem::new(&node.key_origin, format!("there is no move `{}`", node.key));
        errors.add(problem.help(guess + "A new move needs at least `style` and `success`."));
    } else {
        audit(root, &whole, kind, &join("moves", &node.key), errors);
    }
}

fn audit_table(root: &View, node: &Node, kind: Kind, path: &str, errors: &mut Error) {
    let system = root.system;
    let mut missing = Vec::new();
    for param in kind.params() {
        match node.get(param.name) {
            None if param.default == Fallback::Required && param.is_used_by(system) => {
                missing.push(quoted(param.name))
            }
            None => {}
            Some(entry) if !param.is_used_by(system) => {
                errors.add(unused(&entry.key_origin, param, path, system))
            }
            Some(entry) => match (&entry.value, param.kind) {
                (Value::Text(rule), Kind::Int(..)) => {
                    let value = params::rule_named(rule).and_then(Result::ok).map(|rule| root.rule(rule));
                    if let Some(number) =
                        value.and_then(|value| value.as_number()).filter(|&n| !param.kind.admits(n))
                    {
                        let (path, allowed) = (join(path, param.name), param.kind.described());
                        errors.add(Problem::new(
                            &entry.origin,
                            format!("`{path}` must be {allowed}, but `{rule}` is {number}"),
                        ));
                    }
                }
                (Value::Table(_) | Value::List(_), _) | (_, Kind::Weapon) => {
                    audit(root, entry, param.kind, &join(path, param.name), errors)
                }
                _ => {}
            },
        }
    }
    if !missing.is_empty() {
        errors.add(Problem::new(&node.key_origin, format!("`{path}` needs {}", words::list(missing))));
    }
}

pub fn unused(at: &Origin, param: &Param, path: &str, system: System) -> Problem {
    let users = words::list(param.systems.iter().map(|system| quoted(system.id())));
    Problem::new(at, format!("the `{}` system does not use `{}`", system.id(), join(path, param.name)))
        .help(format!("It is for {users}. Take it out, or change `system`."))
}

/// Whether a system has this kind of restraint.
pub fn check_restraint(table: &View, key: &str) -> Result<(), Problem> {
    match (table.system, table.optional_choice(key)) {
        (System::Red, Some(kind @ (RestraintKind::Hold | RestraintKind::Lock)))
        | (System::Aif, Some(kind @ RestraintKind::Grab)) => {
            let message = format!("the `{}` system has no `{}`", table.system.id(), kind.id());
            Err(Problem::new(table.origin(key), message).help("`hybrid` has grabs, holds and locks."))
        }
        _ => Ok(()),
    }
}
