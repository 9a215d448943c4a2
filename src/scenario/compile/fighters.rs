//! `[fighters]`, and the sides that they form.

use indexmap::IndexMap;

use super::weapons;
use crate::rules::{Armor, MAX_RATIONED_MOVES, Sheet, System};
use crate::scenario::copies::Whole;
use crate::scenario::language::Context;
use crate::scenario::params::{FIGHTER, Kind};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::tree::{Node, Value};
use crate::scenario::{Authorship, Fighter, Label, Scenario, Side};

/// The greatest `aif` strength that the table of force has.
const STRONGEST: i32 = 7;

/// The sides in order of first appearance, and each fighter's side.
pub fn sides(fighters: &[Whole]) -> (Vec<Side>, Vec<usize>) {
    let mut sides: IndexMap<String, Side> = IndexMap::new();
    let mut side_of = Vec::new();
    for (index, Whole { node, .. }) in fighters.iter().enumerate() {
        let id = node.get("side").map_or(&*node.key, Node::text);
        let entry = sides.entry(id.to_lowercase());
        side_of.push(entry.index());
        entry
            .or_insert_with(|| Side { id: id.into(), name: id.into(), fighters: Vec::new() })
            .fighters
            .push(index);
    }
    for side in sides.values_mut() {
        let first = &fighters[side.fighters[0]];
        let are_copies = side.fighters.iter().all(|&each| fighters[each].one_of == first.one_of);
        if let Some(original) = first.one_of.as_ref().filter(|_| are_copies) {
            side.name = format!("{original} ×{}", side.fighters.len());
        }
    }
    (sides.into_values().collect(), side_of)
}

/// As written, or else its id.
pub fn name(node: &Node) -> String {
    node.get("name")
        .map(|name| name.text().trim())
        .filter(|name| !name.is_empty())
        .unwrap_or(&node.key)
        .into()
}

pub fn fighter(node: Node, system: System) -> Fighter {
    let is_coached = node.get("coached").is_some_and(|flag| matches!(flag.value, Value::Bool(true)));
    let given = if is_coached { Authorship::Coached } else { Authorship::Written };
    let by = |key| if node.get(key).is_some() { given } else { Authorship::Default };
    let openings = by(if system == System::Red { "tactics" } else { "openings" });
    Fighter {
        place_in_cast: 0,
        id: node.key.to_string(),
        name: name(&node),
        tactics: by("tactics"),
        openings,
        declined: Vec::new(),
        node,
    }
}

pub fn sheet(node: &Node, side: usize, context: Context, skills: &[Label], errors: &mut Error) -> Sheet {
    let table = context.root.at(node, Kind::Table(FIGHTER));
    let path = |key: &str| format!("fighters.{}.{key}", node.key);
    let stat = |key| if table.param(key).is_used_by(table.system) { table.int(key) } else { 0 };
    if stat("strength") > STRONGEST && table.given("force").is_none() {
        let message = format!("`{}` is above {STRONGEST}, where the table of force ends", path("strength"));
        errors.add(
            Problem::new(table.origin("strength"), message)
                .help("Give this fighter a `force` in newtons too."),
        );
    }
    let armor = table.table("armor");
    let (tactics, openings) = (path("tactics"), path("openings"));
    let unwanted = |node: &Node| Label::look_up(context.move_labels, "move", node.text(), &node.origin);
    Sheet {
        not_martial: super::moves::not_martial(context.root, skills),
        side,
        target: table.choice("target"),
        tactics: errors.keep_each(table.items("tactics"), |line| context.tactic(line, &tactics)),
        openings: errors.keep_each(table.items("openings"), |line| context.opening(line, &openings)),
        mass: table.float("mass"),
        force: table.number("force"),
        weapons: weapons::carried(&table, errors),
        reflexes: stat("ref"),
        dex: stat("dex"),
        body: stat("body"),
        will: stat("will"),
        movement: stat("move"),
        luck: stat("luck"),
        modifier: stat("modifier"),
        hp: table.optional_int("hp"),
        mount: table.optional_int("mount"),
        skills: levels(node, skills, errors),
        armor: Armor { body: armor.int("body"), head: armor.int("head"), penalty: armor.int("penalty") },
        without: errors.keep_each(table.items("without"), unwanted),
        initiative: stat("initiative"),
        attack_bonus: stat("attack_bonus"),
        ignores_wounds: table.is("ignores_wounds"),
        dodges_shots: table.is("dodges_shots"),
        cyberarm: table.is("cyberarm"),
        hand_to_hand: stat("hand_to_hand"),
        strength: stat("strength"),
        willpower: stat("willpower"),
        stamina: stat("stamina"),
        speed: stat("speed"),
        weapon_skill: stat("weapon_skill"),
        to_hit: stat("to_hit"),
        parry: stat("parry"),
    }
}

fn levels(fighter: &Node, skills: &[Label], errors: &mut Error) -> Vec<i32> {
    let mut levels = vec![0; skills.len()];
    for (_, node) in fighter.entries_of("skills") {
        if errors.is_full() {
            break;
        }
        let skill = Label::look_up(skills, "skill", &node.key, &node.key_origin).map_err(|problem| {
            let help = format!(
                "{} A new style needs a `[styles.{}]` table.",
                problem.help.as_deref().unwrap_or(""),
                node.key
            );
            problem.help(help)
        });
        if let Some(skill) = errors.keep(skill) {
            // A homebrew style may share its id with a gun's skill, and then one level serves both.
            for (level, label) in levels.iter_mut().zip(skills) {
                if label.filed == skills[skill].filed {
                    *level = node.value.as_number().unwrap_or(0.0) as i32;
                }
            }
        }
    }
    levels
}

pub fn check_rationed_moves(scenario: &Scenario, errors: &mut Error) {
    let setup = &scenario.setup;
    for (index, fighter) in scenario.fighters.iter().enumerate() {
        let count = (0..setup.moves.len())
            .filter(|&id| setup.moves[id].is_rationed() && setup.knows(index, id))
            .count();
        if count > MAX_RATIONED_MOVES {
            let message = format!(
                "`{}` knows {count} moves with `uses_per_turn` or `uses_per_duel`, and the limit is {MAX_RATIONED_MOVES}",
                fighter.id
            );
            errors.add(
                Problem::new(&fighter.node.key_origin, message).help("List some of them in its `without`."),
            );
        }
    }
}
