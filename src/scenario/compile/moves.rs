//! `[styles]` and `[moves]`.

use super::system::check_restraint;
use crate::rules::*;
use crate::scenario::params::{Kind, MOVE, ORDINARY_SKILLS, PRINTED_STYLES};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::spelling::{fold, title_case};
use crate::scenario::tree::Node;
use crate::scenario::view::View;
use crate::scenario::{Label, language, limits, printed_moves};

/// The other ordinary skills came later than homebrew styles of their names may have.
const TAKEN_SKILLS: [&str; 4] = ["brawling", "evasion", "melee", "handgun"];

/// Lays the scenario's `[moves]` over the printed ones.
pub fn add_printed(root: &mut View) {
    if root.system != System::Aif {
        let mut moves = printed_moves::TABLE.clone();
        root.given("moves").into_iter().for_each(|own| moves.merge(own, root.param("moves").kind));
        root.node.insert(moves);
    }
}

fn label(filed: &str, id: &str, table: Option<&Node>, is_homebrew: bool) -> Label {
    let name = table
        .and_then(|table| table.get("name"))
        .map(|name| name.text().trim())
        .filter(|name| !name.is_empty());
    Label {
        id: id.into(),
        name: name.map_or_else(|| title_case(id), String::from),
        is_homebrew,
        filed: filed.into(),
    }
}

pub fn skills(root: &View, errors: &mut Error) -> Vec<Label> {
    if root.system == System::Aif {
        return Vec::new();
    }
    let styles = root.table("styles").node;
    let printed = ORDINARY_SKILLS.iter().chain(&PRINTED_STYLES);
    let mut skills: Vec<Label> = printed.map(|id| label(id, id, styles.get(id), false)).collect();
    for (count, (id, node)) in
        styles.entries().filter(|(id, _)| !PRINTED_STYLES.contains(&&***id)).enumerate()
    {
        if count == limits::STYLES {
            errors.add(Problem::new(
                &node.key_origin,
                format!("there are more styles than the limit of {count}"),
            ));
            break;
        } else if &**id == "any" || TAKEN_SKILLS.contains(&&**id) {
            errors.add(Problem::new(
                &node.key_origin,
                format!("`{}` is taken, so it cannot be a style's id", node.key),
            ));
        }
        skills.push(label(id, &node.key, Some(node), true));
    }
    skills
}

/// A move with a fault is still listed, so that tactics which name it get no error of their own.
pub fn compile(root: &View, skills: &[Label], errors: &mut Error) -> (Vec<Label>, Vec<Move>) {
    if let Some((_, extra)) = root.node.entries_of("moves").nth(MAX_MOVES) {
        errors.add(Problem::new(
            &extra.key_origin,
            format!("there are more moves than the limit of {MAX_MOVES}"),
        ));
    }
    let each = root.node.entries_of("moves").take(MAX_MOVES).map(|(id, node)| {
        let is_homebrew = printed_moves::TABLE.get(id).is_none();
        if is_homebrew && language::is_taken(id) {
            errors.add(Problem::new(
                &node.key_origin,
                format!("`{}` is taken, so it cannot be a move's id", node.key),
            ));
        }
        let table = root.at(node, Kind::Table(MOVE));
        let special = special_move(&table, skills, errors);
        errors.keep(check_sense(&table, &special));
        (label(id, &node.key, Some(node), is_homebrew), special)
    });
    each.unzip()
}

fn special_move(table: &View, skills: &[Label], errors: &mut Error) -> Move {
    let path = format!("moves.{}.if", table.node.key);
    let condition = table.given("if").and_then(|node| errors.keep(language::condition(node, &path, table)));
    let mut skill = |key| {
        let name = table.text(key).unwrap_or("brawling");
        Skill(errors.keep(Label::look_up(skills, "style or skill", name, table.origin(key))).unwrap_or(0))
    };
    let when = table.choice("when");
    Move {
        enabled: table.is("enabled"),
        style: if table.text("style").map(fold).as_deref() == Some("any") {
            Style::Any
        } else {
            Style::Of(skill("style"))
        },
        when,
        order: table.int("order"),
        condition: condition.unwrap_or(Condition::ALWAYS),
        target: table.choice("target"),
        reach: table.given("reach").map_or(when != When::GetUp, |_| table.is("reach")),
        charge: table.int("charge"),
        check: match check_of(table) {
            "dv" => MoveCheck::Dv(table.int("dv")),
            "evasion" => MoveCheck::Evasion,
            "opposed" => MoveCheck::Opposed(skill("against")),
            _ => MoveCheck::None,
        },
        modifier: table.int("modifier"),
        luck: table.int("luck"),
        uses_per_turn: table.optional_int("uses_per_turn").map(|uses| uses as u8),
        uses_per_duel: table.optional_int("uses_per_duel").map(|uses| uses as u8),
        success: effects(&table.table("success")),
        failure: effects(&table.table("failure")),
        at_head: table.given_table("at_head").map(|head| AtHead { injury: head.optional_choice("injury") }),
    }
}

/// A move's `check`, as written or as its `against` implies.
pub fn check_of(table: &View) -> &str {
    table.text("check").unwrap_or_else(|| match table.text("against").map(fold).as_deref() {
        None => "dv",
        Some("evasion") => "evasion",
        Some(_) => "opposed",
    })
}

fn effects(table: &View) -> Effects {
    if table.node.entries().next().is_none() {
        return Effects::default();
    }
    let grip = |grip: View| Grip { penalty: grip.int("penalty"), stops_shooting: grip.is("stops_shooting") };
    Effects {
        escape: table.is("escape"),
        release: table.is("release"),
        target: harm(table),
        throw: table.is("throw"),
        restrain: table.optional_choice("restrain"),
        tighten: table.given_table("tighten").map(grip),
        own: table.given_table("self").map(|own| harm(&own)).unwrap_or_default(),
        keep_action: table.is("keep_action"),
    }
}

fn harm(table: &View) -> Harm {
    Harm {
        damage: table.given_table("damage").map(|damage| Damage {
            dice: damage.optional_int("dice").map(|dice| dice as u8),
            bonus: damage.int("bonus"),
            armor_percent: damage.int("armor_percent"),
        }),
        injury: table.optional_choice("injury"),
        prone: table.is("prone"),
        disarm: table.optional_choice("disarm"),
        armor_loss: table.int("armor_loss"),
        lose_action: table.is("lose_action"),
        modifier: table.given_table("modifier").map(|modifier| Lingering {
            amount: modifier.int("amount"),
            turns: modifier.int("turns") as u8,
            on: modifier.choice("on"),
        }),
    }
}

/// Refuses keys that contradict each other.
fn check_sense(table: &View, special: &Move) -> Result<(), Problem> {
    let id = &table.node.key;
    // A printed move's own keys may be left over when a scenario changes its check.
    let is_written = |key| table.given(key).is_some_and(|node| !node.origin.is_built_in());
    let is_chosen = matches!(special.when, When::Action | When::Attack);
    let check = check_of(table);
    let against_fits = check == "opposed"
        || check == "evasion" && table.text("against").map(fold).as_deref() == Some("evasion");
    let faults = [
        (check != "dv" && is_written("dv"), "dv", "goes only with check = \"dv\""),
        (!against_fits && is_written("against"), "against", "goes only with check = \"opposed\""),
        (
            check == "opposed" && table.text("against").is_none(),
            "check",
            "is \"opposed\", so `against` must name the target's skill",
        ),
        (table.text("style").is_none(), "style", "must name a style, a skill or \"any\""),
        (
            check == "none" && special.failure != Effects::default(),
            "failure",
            "can never happen, since the move has no check",
        ),
        (check == "none" && special.modifier != 0, "modifier", "has no check to be added to"),
        (
            check == "evasion" && !special.reach,
            "check",
            "is \"evasion\", which makes a melee attack, so the move needs reach = true",
        ),
        (
            special.charge > 0 && !(is_chosen && special.reach),
            "charge",
            "goes only with an Action or attack that needs reach",
        ),
        (
            special.at_head.is_some() && !(is_chosen && check == "evasion"),
            "at_head",
            "goes only with an Action or attack whose check is \"evasion\"",
        ),
        (
            special.target == MoveTarget::Dodged && special.when != When::Action,
            "target",
            "can be \"dodged_attacker\" only with when = \"action\"",
        ),
        (
            ["success", "failure"].iter().all(|key| table.node.entries_of(key).next().is_none()),
            "success",
            "has no effect in it, so the move would do nothing",
        ),
    ];
    let first =
        |table: &View, prefix: &str, faults: &[(bool, &str, &str)]| match faults.iter().find(|fault| fault.0)
        {
            Some((_, key, why)) => {
                Err(Problem::new(table.origin(key), format!("`moves.{id}.{prefix}{key}` {why}")))
            }
            None => Ok(()),
        };
    first(table, "", &faults)?;
    for (prefix, effects) in [("success.", special.success), ("failure.", special.failure)] {
        let table = table.table(prefix.trim_end_matches('.'));
        let ends_restraint = (effects.release || effects.throw) && effects.restrain.is_none();
        let faults = [
            (
                effects.keep_action && special.when != When::GetUp,
                "keep_action",
                "goes only with when = \"get_up\"",
            ),
            (
                effects.tighten.is_some() && ends_restraint,
                "tighten",
                "has nothing to tighten after `release` or `throw`",
            ),
            (
                effects.own.disarm == Some(Disarm::Take),
                "self",
                "cannot take its own weapon: its `disarm` is \"drop\" or \"break\"",
            ),
        ];
        first(&table, prefix, &faults)?;
        check_restraint(&table, "restrain")?;
    }
    Ok(())
}
