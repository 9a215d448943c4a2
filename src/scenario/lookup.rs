//! The value that holds at a path.

use serde_json::Value as Json;

use super::copies::Written;
use super::params::{FIGHTER, Kind};
use super::resolved::spelled_out;
use super::step::Step;
use super::tree::{Node, Value};
use super::{Cast, Change, Draft, Error, Origin, Problem, bases, compile, path, wildcard};

impl Draft {
    /// The value that holds at a path, written or not: `null` for none, and for tactics yet to be chosen.
    /// This checks the whole draft; to read many paths, use [`Cast::get`].
    pub fn get(&self, path: &str) -> Result<Json, Error> {
        self.cast()?.get(path)
    }
}

impl Cast {
    /// As [`Draft::get`].
    pub fn get(&self, path: &str) -> Result<Json, Error> {
        let all = &self.everyone;
        let change = Change::new("the path", path, "");
        let steps = change.steps(&all.draft.root)?;
        if wildcard::is_among(&steps) {
            return self.common_value(&steps);
        }
        for (depth, step) in steps.iter().enumerate() {
            if let Some(param) = step.param.filter(|param| !param.is_used_by(all.setup.system)) {
                let table = path::spelled(&steps[..depth]);
                return Err(compile::unused(&Origin::BuiltIn, param, &table, all.setup.system).into());
            }
        }
        let descend = |json: Json, steps: &[Step]| {
            steps.iter().try_fold(&json, |json, step| json.get(&*step.spelled)).cloned().unwrap_or(Json::Null)
        };
        Ok(match &steps[..] {
            [top, id, rest @ ..] if &*top.filed == "fighters" && !rest.is_empty() => {
                descend(self.fighter_keys(id, rest)?, rest)
            }
            [top, rest @ ..] if &*top.filed == "rules" => {
                descend(spelled_out(&all.root.table("rules")).into(), rest)
            }
            _ => descend(all.resolved(), &steps),
        })
    }

    /// Of a path with wildcards, if it has the same value everywhere.
    fn common_value(&self, steps: &[Step]) -> Result<Json, Error> {
        let paths = wildcard::paths(&self.everyone.draft.root, steps);
        let mut values = paths.iter().map(|path| self.get(path)).collect::<Result<Vec<_>, _>>()?;
        values.dedup();
        let differs =
            || Problem::new(&Origin::BuiltIn, format!("`{}` has no one value", path::spelled(steps)));
        values.pop().filter(|_| values.is_empty()).ok_or_else(|| differs().into())
    }

    /// A fighter's resolved keys, with what was written in place of a key whose written form says more.
    fn fighter_keys(&self, id: &Step, rest: &[Step]) -> Result<Json, Error> {
        let all = &self.everyone;
        let (mut keys, node) = match all.fighter(&id.filed) {
            Some(index) => (all.resolved_fighter(index), all.fighters[index].node.clone()),
            None => {
                // A fighter with a `count` is not among its copies, so it is checked as one on its own.
                let fighters = all.root.table("fighters").node;
                let node = Written(&fighters).inherited(fighters.get(&id.filed).unwrap_or(&fighters))?;
                let mut keys = all.draft.mirror_match(&node)?.resolved_fighter(0);
                for key in ["name", "side"] {
                    keys[key] = node.get(key).map_or(&*node.key, Node::text).into();
                }
                (keys, node)
            }
        };
        keys["count"] = 1.into();
        if &*rest[0].filed == "bases" {
            let base = |(skill, level): (&String, &Json)| {
                (
                    skill.clone(),
                    level
                        .as_i64()
                        .zip(keys[bases::stat_of(skill)].as_i64())
                        .map(|(level, stat)| level + stat),
                )
            };
            keys["bases"] = keys["skills"].as_object().into_iter().flatten().map(base).collect();
        }
        if let [key] = rest
            && matches!(&*key.filed, "armor" | "weapon" | "like" | "count")
        {
            let written = all.root.at(&node, Kind::Table(FIGHTER)).value(&key.filed);
            if !matches!(written, Value::Unset | Value::Table(_)) {
                keys[&*key.filed] = written.to_json();
            }
        }
        Ok(keys)
    }
}
