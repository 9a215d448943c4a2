//! Lines and conditions as the text that reads back to them.

use crate::rules::{Action, Condition, Named, OpeningLine, Operand, Tactic, Technique, Whose};
use crate::scenario::Label;

fn action_text(action: Action, moves: &[Label]) -> String {
    let id = |technique| match technique {
        Technique::Attack(attack) => attack.id(),
        Technique::Move(id) => moves[id].id.as_str(),
    };
    match action {
        Action::Single(technique, None) => id(technique).into(),
        Action::Single(technique, Some(aim)) => format!("{} at {}", id(technique), aim.id()),
        Action::Pair(first, second) => format!("{} + {}", id(first), id(second)),
        Action::Other(maneuver) => maneuver.id().into(),
    }
}

pub fn tactic_text(tactic: &Tactic, moves: &[Label]) -> String {
    let spending = match (tactic.luck, tactic.dice) {
        (_, Some(dice)) => format!(" with {dice} dice"),
        (0, None) => String::new(),
        (luck, None) => format!(" with {luck} luck"),
    };
    let from = tactic.from.map(|metres| format!(" from {metres}")).unwrap_or_default();
    let retreat = if tactic.retreats { " then retreat" } else { "" };
    action_text(tactic.action, moves) + &spending + &from + retreat + &ending(&tactic.condition)
}

pub fn opening_text(line: &OpeningLine) -> String {
    line.opening.id().to_owned() + &ending(&line.condition)
}

fn ending(condition: &Condition) -> String {
    if *condition == Condition::ALWAYS { String::new() } else { format!(" if {}", condition_text(condition)) }
}

pub fn condition_text(condition: &Condition) -> String {
    let within = |part: &Condition| match (condition, part) {
        (Condition::Any(_), Condition::All(_)) => condition_text(part),
        (_, Condition::All(_) | Condition::Any(_)) => format!("({})", condition_text(part)),
        _ => condition_text(part),
    };
    let joined = |parts: &[Condition], joint| parts.iter().map(within).collect::<Vec<_>>().join(joint);
    match condition {
        Condition::Fixed(value) => value.to_string(),
        Condition::Is(whose, flag) => fact(*whose, flag.id()),
        Condition::Has(whose, injury) => fact(*whose, injury.id()),
        Condition::Compare(left, comparison, right) => {
            format!("{} {} {}", operand_text(*left), comparison.id(), operand_text(*right))
        }
        Condition::Not(inner) => format!("not {}", within(inner)),
        Condition::All(parts) if parts.is_empty() => "true".into(),
        Condition::Any(parts) if parts.is_empty() => "false".into(),
        Condition::All(parts) => joined(parts, " and "),
        Condition::Any(parts) => joined(parts, " or "),
    }
}

pub fn operand_text(operand: Operand) -> String {
    match operand {
        Operand::Number(number) => number.to_string(),
        Operand::Fact(whose, quantity) => fact(whose, quantity.id()),
    }
}

fn fact(whose: Whose, id: &str) -> String {
    if whose == Whose::Target { format!("target.{id}") } else { id.into() }
}
