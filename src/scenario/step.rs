//! Recognising one key of a table, however it is spelled.

use std::sync::Arc;

use super::params::{self, Keys, Kind, Param, RULES};
use super::problem::Problem;
use super::spelling::{self, did_you_mean, quoted};
use super::tree::Node;
use super::{cookbook, printed_moves};

pub fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.into() } else { format!("{path}.{key}") }
}

/// One key of a table, recognised.
#[derive(Clone, Debug)]
pub struct Step {
    pub filed: Arc<str>,
    pub spelled: Arc<str>,
    pub kind: Kind,
    pub param: Option<&'static Param>,
}

impl Step {
    /// Recognises `entry`'s key in the table of this kind at `path`.
    pub fn new(table: Kind, entry: &Node, path: &str) -> Result<Step, Problem> {
        let Kind::Map(keys, &kind) = table else {
            let param =
                params::find(table.params(), &entry.key).ok_or_else(|| unknown_key(table, entry, path))?;
            let name: Arc<str> = param.name.into();
            return Ok(Step { filed: name.clone(), spelled: name, kind: param.kind, param: Some(param) });
        };
        let filed = keys.filed(&entry.key);
        let is_printed = || is_printed_skill(&filed) || printed_moves::TABLE.get(&filed).is_some();
        let as_written = keys == Keys::Fighters || spelling::id_fault(&entry.key).is_none() && !is_printed();
        let spelled = if as_written { entry.key.clone() } else { filed.as_str().into() };
        match spelling::id_fault(&spelled) {
            None => Ok(Step { filed: filed.into(), spelled, kind, param: None }),
            Some(fault) => {
                let message = format!("{} cannot be a {}'s id", quoted(&entry.key), keys.noun());
                Err(Problem::new(&entry.key_origin, message).help(fault))
            }
        }
    }
}

fn is_printed_skill(id: &str) -> bool {
    params::ORDINARY_SKILLS.contains(&id) || params::PRINTED_STYLES.contains(&id)
}

fn unknown_key(table: Kind, entry: &Node, path: &str) -> Problem {
    let problem =
        Problem::new(&entry.key_origin, format!("there is no key {}", quoted(&join(path, &entry.key))));
    let key = spelling::fold(&entry.key);
    let homes = [
        (params::TOP, "at the top of the file, above the first table"),
        (RULES, "under `[rules]`"),
        (params::START, "under `[start]`"),
    ];
    if is_printed_skill(&key) && table.child("skills").is_some() {
        problem.help(format!("It is a skill: `{path}.skills.{key}`."))
    } else if table.child("success").is_some() && params::find(params::EFFECTS, &key).is_some() {
        problem.help(format!("It is an effect: `{path}.success.{key}`."))
    } else if path.starts_with("moves.") && !table.params().is_empty() {
        let homes = [
            (params::CHANGE, "a `change` or a `guard`"),
            (params::MARK, "a `mark`"),
            (params::EFFECTS, "`success` itself"),
            (params::MOVE, "the move itself"),
        ];
        let help = match homes.iter().find(|(params, _)| params::find(params, &key).is_some()) {
            Some((_, home)) => format!("`{key}` is a key of {home}."),
            None => did_you_mean(&entry.key, table.params().iter().map(|param| param.name)),
        };
        problem.help(cookbook::with_example(&help, &format!("{} {}", entry.key, entry.text())))
    } else if let Some((_, home)) = homes.iter().find(|(params, _)| params::find(params, &key).is_some()) {
        problem.help(format!("`{key}` belongs {home}."))
    } else if table.params().is_empty() {
        problem.help(format!("{} is {}, with no keys of its own.", quoted(path), table.described()))
    } else {
        problem.help(did_you_mean(&entry.key, table.params().iter().map(|param| param.name)))
    }
}
