//! Lines and conditions as the text that reads back to them.

use crate::rules::{
    Action, Amount, Condition, Detail, Named, OpeningLine, Operand, Operator, Role, Sorts, Tactic, Technique,
    Whose,
};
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
        Condition::Weigh(left, comparison, right) => {
            format!("{} {} {}", written(left, Binding::Sum), comparison.id(), written(right, Binding::Sum))
        }
        Condition::So(detail) => detail_text(detail),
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

fn amount_text(amount: &Amount) -> String {
    written(amount, Binding::Either)
}

/// How tightly the parts of an amount hold together, from the loosest up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Either,
    Sum,
    Product,
    Factor,
}

/// In parentheses, if it binds less tightly than its place needs.
fn written(amount: &Amount, needs: Binding) -> String {
    let (text, binding) = match amount {
        Amount::Plain(operand) => return operand_text(*operand),
        Amount::Detail(detail) => return detail_text(detail),
        Amount::Within(inner, ..) => return written(inner, needs),
        Amount::Rounded(rounding, inner) => return format!("{}({})", rounding.id(), amount_text(inner)),
        Amount::Combined(left, operator, right) => {
            let (own, tighter) = match operator {
                Operator::Plus | Operator::Minus => (Binding::Sum, Binding::Product),
                Operator::Times | Operator::Over => (Binding::Product, Binding::Factor),
                Operator::Min | Operator::Max => {
                    return format!("{}({}, {})", operator.id(), amount_text(left), amount_text(right));
                }
            };
            (format!("{} {} {}", written(left, own), operator.id(), written(right, tighter)), own)
        }
        Amount::Either(first, condition, second) => {
            let (first, second) = (written(first, Binding::Sum), amount_text(second));
            (format!("{first} if {} else {second}", condition_text(condition)), Binding::Either)
        }
    };
    if binding < needs { format!("({text})") } else { text }
}

fn detail_text(detail: &Detail) -> String {
    match detail {
        Detail::Trait(whose, which) => fact(*whose, which.id()),
        Detail::Skill(whose, skill) => fact(*whose, &format!("skills.{}", skill.id)),
        Detail::Mark(whose, mark) => fact(*whose, &format!("marks.{}", mark.id)),
        Detail::Under(whose, special) => fact(*whose, &format!("under.{}", special.id)),
        Detail::AttackIs(sorts) => format!("attack.{}", sorts_text(sorts)),
        Detail::Attack(which) => format!("attack.{}", which.id()),
        Detail::Result(which) => format!("result.{}", which.id()),
        Detail::Memory(whose, memory) => {
            let other = if memory.tally.counts().1 == Role::Doer { "on target" } else { "by target" };
            let parts = [
                (!memory.sorts.is_anything()).then(|| sorts_text(&memory.sorts)),
                memory.with_target.then(|| other.into()),
                Some(memory.span.id().into()),
                memory.only_if.as_ref().map(|condition| format!("if {}", condition_text(condition))),
            ];
            let parts: Vec<String> = parts.into_iter().flatten().collect();
            format!("{}({})", fact(*whose, memory.tally.id()), parts.join(", "))
        }
    }
}

fn sorts_text(Sorts { sorts, moves }: &Sorts) -> String {
    let ids = sorts.iter().map(|sort| sort.id()).chain(moves.iter().map(|special| &*special.id));
    ids.collect::<Vec<_>>().join(" or ")
}
