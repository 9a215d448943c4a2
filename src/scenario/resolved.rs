//! The values that hold, whether or not the file spells them out.

use serde_json::{Map, Value as Json};

use super::compile::name;
use super::params::{FIGHTER, Kind, MOVE, Param, RULES, START};
use super::step::join;
use super::tree::{Node, Value};
use super::view::View;
use super::view::check_of;
use super::{Authorship, Label, Scenario, printed_moves, tidy};
use crate::rules::{MoveId, Profile, Skill, System};

/// A `[rules]` key that is not at its default.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleChange {
    pub key: &'static str,
    pub value: Json,
    pub default: Json,
    pub help: &'static str,
}

/// A point on which the games are unclear. Values are written as `--set` takes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub path: String,
    /// Its path, without `rules.`.
    pub key: String,
    pub current: String,
    /// The plausible readings other than the current one.
    pub alternatives: Vec<&'static str>,
    pub help: &'static str,
}

impl Scenario {
    /// The scenario with every default spelled out, and each fighter's tactics as they stand.
    pub fn resolved(&self) -> Json {
        let mut top = spelled_out(&self.root);
        let id = |fighter: usize| Json::from(self.fighters[fighter].id.as_str());
        let start = &self.setup.start;
        top.shift_remove("include");
        top.shift_remove("across");
        top["title"] = self.title.as_str().into();
        top["versus"] =
            self.sides.iter().map(|side| side.id.as_str()).filter(|_| self.sides.len() == 2).collect();
        top["start"]["first"] = start.first.map(id).into();
        top["start"]["prone"] = start.prone.iter().copied().map(id).collect();
        top["start"]["restraint"] = start.restraint.as_ref().map_or(Json::Null, |restraint| {
            let holders: Json = restraint.holders.iter().copied().map(id).collect();
            serde_json::json!({ "kind": top["start"]["restraint"]["kind"], "holders": holders, "victim": id(restraint.victim) })
        });
        if self.setup.system != System::Aif {
            let styles = self.skills.iter().enumerate().skip(Skill::FIRST_STYLE.0);
            let keys = |(index, style): (usize, &Label)| {
                let martial = self.setup.sheets[0].is_style(Skill(index));
                (style.id.clone(), serde_json::json!({ "name": style.name, "martial": martial }))
            };
            top["styles"] = styles.map(keys).collect();
            top["moves"] = self
                .moves
                .iter()
                .enumerate()
                .map(|(id, label)| (&label.id, self.resolved_move(id)))
                .collect();
        }
        let fighters = self.fighters.iter().enumerate();
        top["fighters"] =
            fighters.map(|(index, fighter)| (&fighter.id, self.resolved_fighter(index))).collect();
        top.into()
    }

    /// Whether a fighter's key is spelled out, for it or for one that it is `like`.
    pub fn is_given(&self, fighter: usize, key: &str) -> bool {
        self.fighters[fighter].node.get(key).is_some()
    }

    fn move_table(&self, id: MoveId) -> View {
        let moves = self.root.table("moves").node;
        self.root.at(moves.get(&self.moves[id].filed).unwrap_or(&moves), Kind::Table(MOVE))
    }

    /// The keys of a move's `success` that do something, or for an injury or a restraint, which.
    pub fn effect_keys(&self, id: MoveId) -> Vec<String> {
        let success = self.move_table(id).table("success");
        let does_something = |node: &&Node| {
            !matches!(node.value, Value::Bool(false) | Value::Int(0))
                && node.value.to_json() != Json::Object(Map::new())
        };
        let given =
            success.kind.params().iter().filter_map(|param| success.given(param.name)).filter(does_something);
        given
            .map(|node| {
                if matches!(&*node.key, "injury" | "restrain") { node.text() } else { &node.key }.into()
            })
            .collect()
    }

    fn resolved_move(&self, id: MoveId) -> Json {
        let table = self.move_table(id);
        let mut keys = spelled_out(&table);
        keys["name"] = self.moves[id].name.as_str().into();
        keys["reach"] = self.setup.moves[id].reach.into();
        keys["check"] = check_of(&table).into();
        if check_of(&table) != "dv" {
            keys["dv"] = Json::Null;
        }
        keys.into()
    }

    pub(super) fn resolved_fighter(&self, index: usize) -> Json {
        let (fighter, sheet) = (&self.fighters[index], &self.setup.sheets[index]);
        let profile = Profile::new(&self.setup, index);
        let mut keys = spelled_out(&self.root.at(&fighter.node, Kind::Table(FIGHTER)));
        let lines = |by, lines: Vec<String>| {
            if by == Authorship::Default && lines.is_empty() { Json::Null } else { lines.into() }
        };
        let derived = [
            ("name", name(&fighter.node).into()),
            ("side", self.sides[sheet.side].id.as_str().into()),
            ("hp", profile.hp.into()),
            ("force", profile.force.into()),
            (
                "skills",
                self.skills.iter().zip(&sheet.skills).map(|(skill, &level)| (&skill.id, level)).collect(),
            ),
            ("without", sheet.without.iter().map(|&id| self.moves[id].id.as_str()).collect()),
            ("coached", (fighter.tactics == Authorship::Coached).into()),
            ("tactics", lines(fighter.tactics, self.tactic_lines(index))),
            ("openings", lines(fighter.openings, self.opening_lines(index))),
        ];
        for (key, value) in derived {
            keys.get_mut(key).into_iter().for_each(|slot| *slot = Json::clone(&value));
        }
        keys.retain(|key, _| key != "like" && key != "count");
        keys.into()
    }

    fn rules(&self) -> impl Iterator<Item = (&'static Param, Json)> {
        let used = RULES.iter().filter(|rule| rule.is_used_by(self.setup.system));
        used.map(|rule| (rule, self.root.rule(rule).to_json()))
    }

    pub fn changed_rules(&self) -> Vec<RuleChange> {
        let each = self.rules().map(|(rule, value)| RuleChange {
            key: rule.name,
            value,
            default: rule.default_in(self.setup.system).to_json(),
            help: rule.help,
        });
        each.filter(|change| change.value != change.default).collect()
    }

    /// What the scenario changes in the printed moves: each path with its value, such as `moves.iron_grip.dv`.
    pub fn changed_moves(&self) -> Vec<(String, Json)> {
        fn differences(own: &Node, printed: Option<&Node>, path: &str, found: &mut Vec<(String, Json)>) {
            for (key, node) in own.entries() {
                let (printed, path) = (printed.and_then(|table| table.get(key)), join(path, key));
                if node.entries().next().is_some() {
                    differences(node, printed, &path, found);
                } else if printed.is_none_or(|printed| printed.value.to_json() != node.value.to_json()) {
                    found.push((path, node.value.to_json()));
                }
            }
        }
        let mut found = Vec::new();
        for (id, own) in self.draft.root.entries_of("moves") {
            if let Some(printed) = printed_moves::TABLE.get(id) {
                differences(own, Some(printed), &join("moves", id), &mut found);
            }
        }
        found
    }

    /// The rulings that this scenario's system has keys for.
    pub fn rulings(&self) -> Vec<Ruling> {
        let tables = [("rules", RULES), ("start", START)].into_iter();
        let keys = tables.flat_map(|(table, keys)| keys.iter().map(move |key| (table, key)));
        let rulings = keys.filter(|(_, key)| key.is_used_by(self.setup.system) && !key.readings.is_empty());
        let rulings = rulings.map(|(table, key)| {
            let current = tidy::inline(&self.root.table(table).value(key.name)).replace('"', "");
            let alternatives = key.readings.iter().copied().filter(|reading| *reading != current).collect();
            let path = join(table, key.name);
            Ruling {
                key: path.trim_start_matches("rules.").into(),
                path,
                current,
                alternatives,
                help: key.help,
            }
        });
        rulings.collect()
    }

    /// A move's definition, ready to paste into a scenario.
    pub fn move_toml(&self, id: MoveId) -> String {
        let label = &self.moves[id];
        let is_changed = self.draft.root.get("moves").is_some_and(|moves| moves.get(&label.filed).is_some());
        if let Some(text) = printed_moves::text(&label.id).filter(|_| !is_changed) {
            return text.into();
        }
        let mut table = self.move_table(id);
        if check_of(&table) != "dv" {
            table.node.remove("dv");
        }
        tidy::section(&format!("[moves.{}]", label.id), &table.node, table.kind)
    }
}

/// Every key that the system uses. Tables of ids are left for the caller.
pub fn spelled_out(table: &View) -> Map<String, Json> {
    let value = |param: &Param| match (param.kind, table.value(param.name)) {
        (_, Value::Unset) | (Kind::Map(..), _) => Json::Null,
        (Kind::List(&each @ (Kind::Table(_) | Kind::Weapon), _), Value::List(items)) => {
            items.iter().map(|item| spelled_out(&table.at(item, each))).collect()
        }
        (kind, _) if !kind.params().is_empty() => spelled_out(&table.table(param.name)).into(),
        (_, value) => value.to_json(),
    };
    let used = table.kind.params().iter().filter(|param| param.is_used_by(table.system));
    used.map(|param| (param.name.into(), value(param))).collect()
}
