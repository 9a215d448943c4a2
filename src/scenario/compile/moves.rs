//! `[styles]` and `[moves]`.

use std::sync::Arc;

use super::effects::Keys;
use super::sense;
use crate::rules::*;
use crate::scenario::language::{Context, Glossary, Scope};
use crate::scenario::params::{Kind, MOVE, ORDINARY_SKILLS, PRINTED_STYLES, STYLE};
use crate::scenario::problem::{Error, Problem};
use crate::scenario::spelling::{fold, title_case};
use crate::scenario::tree::Node;
use crate::scenario::view::{View, check_of};
use crate::scenario::{Label, Scenario, cookbook, language, limits, printed_moves};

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

/// The styles of the scenario that are ordinary skills after all.
pub fn not_martial(root: &View, skills: &[Label]) -> Vec<Skill> {
    let is_ordinary = |(_, style): &(_, &Node)| !root.at(style, Kind::Table(STYLE)).is("martial");
    let ordinary = root.node.entries_of("styles").filter(is_ordinary);
    ordinary.filter_map(|(id, _)| skills.iter().rposition(|skill| skill.filed == *id).map(Skill)).collect()
}

/// A move with a fault is still listed, so that tactics which name it get no error of their own. From here on,
/// conditions can name the scenario's moves, marks and skills.
pub fn compile(root: &mut View, skills: &[Label], errors: &mut Error) -> (Vec<Label>, Vec<Move>) {
    let table = root.node.get("moves").cloned().unwrap_or_default();
    if let Some((_, extra)) = table.entries().nth(MAX_MOVES) {
        errors.add(Problem::new(
            &extra.key_origin,
            format!("there are more moves than the limit of {MAX_MOVES}"),
        ));
        return Default::default();
    }
    root.glossary = Glossary::new(&table, skills.iter().map(|skill| skill.filed.clone())).into();
    if root.glossary.marks.all().count() > MAX_MARKS {
        errors.add(Problem::new(
            &table.key_origin,
            format!("there are more marks than the limit of {MAX_MARKS}"),
        ));
    }
    let label = |(id, node): (&Arc<str>, &Node)| {
        let is_homebrew = printed_moves::TABLE.get(id).is_none();
        if is_homebrew && language::is_taken(id) {
            errors.add(Problem::new(
                &node.key_origin,
                format!("`{}` is taken, so it cannot be a move's id", node.key),
            ));
        }
        label(id, &node.key, Some(node), is_homebrew)
    };
    let labels: Vec<Label> = table.entries().map(label).collect();
    let mut read = |lines: Option<Context>| {
        let each = table.entries().enumerate().map(|(index, (id, node))| {
            let special = &Tag { index, id: id.clone() };
            let (table, path) = (root.at(node, Kind::Table(MOVE)), format!("moves.{}", node.key));
            special_move(Keys { table, path, special, scope: Scope::default(), lines }, skills, errors)
        });
        each.collect::<Vec<Move>>()
    };
    // A line of `do` may name any move, so those are read once all are known.
    let mut moves = read(None);
    if moves.iter().any(|special| special.lines().next().is_some()) {
        moves = read(Some(Context { root, moves: &moves, move_labels: &labels }));
    }
    (labels, moves)
}

fn special_move(mut keys: Keys, skills: &[Label], errors: &mut Error) -> Move {
    let moments = keys.moments("when");
    let when = moments.first().copied().unwrap_or(When::Action);
    keys.scope = Scope::at(moments.iter().copied().collect());
    let table = &keys.table;
    let skill = |key, errors: &mut Error| {
        let name = table.text(key).unwrap_or("brawling");
        let found = Label::look_up(skills, "style or skill", name, table.origin(key)).map_err(|problem| {
            let help = format!("{} `[styles.<id>]` adds one.", problem.help.as_deref().unwrap_or_default());
            problem.help(if key == "against" { cookbook::with_example(&help, "skill") } else { help })
        });
        Skill(errors.keep(found).unwrap_or(0))
    };
    let effects =
        |key, errors: &mut Error| keys.within(key).map(|step| step.effects(errors)).unwrap_or_default();
    let mut special = Move {
        enabled: table.is("enabled"),
        condition: keys.condition(errors).unwrap_or(Condition::ALWAYS),
        style: if table.text("style").map(fold).as_deref() == Some("any") {
            Style::Any
        } else {
            Style::Of(skill("style", errors))
        },
        when,
        also: moments.into_iter().filter(|&other| other != when).collect(),
        order: table.int("order"),
        target: table.choice("target"),
        reach: table.is("reach"),
        charge: table.int("charge"),
        check: match check_of(table) {
            "dv" => MoveCheck::Dv(keys.amount("dv", errors)),
            "evasion" => MoveCheck::Evasion,
            "opposed" => MoveCheck::Opposed(skill("against", errors)),
            _ => MoveCheck::None,
        },
        stat: table.choice("stat"),
        against_stat: table.choice("against_stat"),
        modifier: keys.amount("modifier", errors),
        counts_as: table.optional_choice("counts_as"),
        luck: table.int("luck"),
        uses_per_turn: table.optional_int("uses_per_turn").map(|uses| uses as u8),
        uses_per_duel: table.optional_int("uses_per_duel").map(|uses| uses as u8),
        success: effects("success", errors),
        failure: effects("failure", errors),
        at_head: table.given_table("at_head").map(|head| AtHead { injury: head.optional_choice("injury") }),
    };
    if table.given("reach").is_none() {
        special.reach = usually_needs_reach(&special);
    }
    errors.keep(sense::check(&keys, &special));
    special
}

fn usually_needs_reach(special: &Move) -> bool {
    let always_does = |when: When| when.is_chosen() || when == When::Free || when.is_plain_reaction();
    // One that first goes toward its target may well begin out of reach.
    let closes_in = special.success.advance.is_some();
    let is_physical = special.is_attack() || (special.steps().any(Effects::touches) && !closes_in);
    special.when != When::GetUp && (is_physical || special.moments().iter().any(always_does))
}

/// Whoever its enemies turn out to be, each fighter must have room for the counts that it is asked for.
pub fn check_counts(scenario: &Scenario, errors: &mut Error) {
    let setup = &scenario.setup;
    let changes_target =
        |&id: &MoveId| setup.moves[id].steps().any(|step| step.target.changes().next().is_some());
    let enemy_moves: Vec<MoveId> = (0..setup.moves.len()).filter(changes_target).collect();
    for (who, fighter) in scenario.fighters.iter().enumerate() {
        if setup.recalls(who, enemy_moves.iter().copied()).last().is_some_and(|last| !last.has_room()) {
            let message = format!(
                "`{}` needs more different counts than the limit of {MAX_COUNTS}, and {MAX_COUNTS_BY_ENEMY} more that are about its target",
                fighter.id
            );
            let help = "Each such as `hits(strike)` takes one place, or two with `last turn` or `since last turn began`. List some of its moves in its `without`.";
            errors.add(Problem::new(fighter.origin(), message).help(help));
        }
    }
}
