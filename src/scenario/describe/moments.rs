//! Moments, and how long things last, in words.

use crate::rules::{Happening, Lasts, Life, Moments, Occasion, Role, Timing, When, Whose};

/// `who` is the fighter whose moments they are.
pub fn any_of(moments: Moments, who: &str) -> String {
    moments.iter().map(|when| moment(when, who)).collect::<Vec<_>>().join(" or ")
}

fn moment(when: When, who: &str) -> String {
    let whose = if who == "it" { "its".into() } else { format!("{who}'s") };
    if let Some(Occasion { happening, role, timing }) = when.occasion() {
        let timing = if timing == Timing::Before { "just before" } else { "after" };
        let only = if when.is_plain_reaction() { " on the attacker's turn" } else { "" };
        return format!("{timing} {who} {}{only}", deed(happening, role));
    }
    match when {
        When::Action => "as its whole Action".into(),
        When::Attack => "as one attack, alone or in a pair".into(),
        When::Free => "for free after an Action in which it attacked".into(),
        When::GetUp => "as it gets up".into(),
        When::TurnStart => format!("as {whose} turn begins"),
        When::BeforeAction => format!("before {whose} Action"),
        When::AfterAction => format!("after {whose} Action"),
        When::FollowUp => "only when another move calls for it".into(),
        _ => "at all times".into(),
    }
}

fn deed(happening: Happening, role: Role) -> &'static str {
    let (does, suffers) = match happening {
        Happening::Attack => ("attacks", "is attacked"),
        Happening::Hit => ("hits", "is hit"),
        Happening::Miss => ("misses", "is missed"),
        Happening::Dodge => ("has an attack dodged", "dodges"),
        Happening::Damage => ("deals damage", "takes damage"),
        Happening::Injury => ("injures someone", "is injured"),
        Happening::Disarm => ("disarms someone", "is disarmed"),
        Happening::Grab => ("grabs, holds or locks someone", "is grabbed, held or locked"),
        Happening::Choke => ("chokes someone", "is choked"),
        Happening::Throw => ("throws someone", "is thrown"),
        Happening::Knockdown => ("knocks someone down", "is knocked down"),
        Happening::Escape => ("escapes", "has its victim escape"),
        Happening::Approach => ("comes within reach of someone", "has someone come within reach"),
        Happening::Leave => ("goes out of someone's reach", "has someone go out of reach"),
        Happening::Luck | Happening::Use | Happening::Success => ("acts", "is acted on"),
    };
    if role == Role::Doer { does } else { suffers }
}

/// To follow what it is the life of. `bearer` is "it" or "the target".
pub fn life(Life { lasts, turns, turns_of, ends_on }: Life, bearer: &str) -> String {
    let whose = if turns_of == Whose::Own { "its" } else { "the target's" };
    let span = match (lasts, turns) {
        (Lasts::Duel, _) if !ends_on.is_empty() => return format!("until {}", any_of(ends_on, bearer)),
        (Lasts::Duel, _) => "for the rest of the duel".into(),
        (Lasts::ThisTurn, _) => "for this turn".into(),
        (Lasts::UntilNextTurn, 1) => format!("until {whose} next turn begins"),
        (Lasts::UntilNextTurn, _) => format!("until the last of {whose} next {turns} turns begins"),
        (Lasts::ThroughNextTurn, 1) => format!("until {whose} next turn ends"),
        (Lasts::ThroughNextTurn, _) => format!("until the last of {whose} next {turns} turns ends"),
        (Lasts::NextTurn, 1) => format!("only during {whose} next turn"),
        (Lasts::NextTurn, _) => format!("only during {whose} next {turns} turns"),
    };
    if ends_on.is_empty() { span } else { format!("{span} or until {}", any_of(ends_on, bearer)) }
}
