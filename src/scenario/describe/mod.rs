//! A special move said back in plain words, from what the engine will play.

mod effects;
mod facts;
mod moments;

use super::Scenario;
use crate::rules::{Condition, Move, MoveCheck, MoveId, MoveTarget, Named, Stat, Style, When};
use crate::text::words;
use facts::Voice;

impl Scenario {
    /// A few sentences, in which "it" is the move's user.
    pub fn move_in_words(&self, id: MoveId) -> String {
        let special = &self.setup.moves[id];
        let mut sentences = vec![occasion(special)];
        sentences.extend(limits(special));
        sentences.extend(self.check_in_words(special));
        let [success, failure] =
            [&special.success, &special.failure].map(|steps| self.steps_in_words(special, steps));
        if special.check == MoveCheck::None {
            sentences.push(format!("With no check: {success}"));
        } else {
            sentences.extend((!success.is_empty()).then(|| format!("On a success: {success}")));
            sentences.extend((!failure.is_empty()).then(|| format!("On a failure: {failure}")));
        }
        if let Some(at_head) = special.at_head {
            let injury = at_head.injury.map_or("no injury of its own".into(), facts::injury);
            sentences.push(format!("It may be aimed at the head, and then gives {injury}"));
        }
        sentences.extend((!special.enabled).then(|| "It is switched off".into()));
        sentences.join(". ") + "."
    }

    fn check_in_words(&self, special: &Move) -> Option<String> {
        let stat = |stat: Stat| stat.id().to_uppercase();
        let against = match &special.check {
            MoveCheck::None => return None,
            MoveCheck::Dv(dv) if dv.fixed().is_some() => format!("DV {}", Voice::USER.amount(dv)),
            MoveCheck::Dv(dv) => format!("a DV of {}", Voice::USER.amount(dv)),
            MoveCheck::Evasion => "the target's evasion, as a melee attack".into(),
            MoveCheck::Opposed(skill) => {
                format!("the target's {} + {} + d10", stat(special.against_stat), self.skills[skill.0].name)
            }
        };
        let skill = match special.style {
            Style::Any => "its best style",
            Style::Of(skill) => &self.skills[skill.0].name,
        };
        let modifier = match special.modifier.fixed() {
            Some(0) => String::new(),
            _ => format!(", at {},", Voice::USER.signed(&special.modifier)),
        };
        let counts_as = special.counts_as.map(|attack| format!(" that counts as {}", facts::attack(attack)));
        let (stat, counts_as) = (stat(special.stat), counts_as.unwrap_or_default());
        Some(format!("It rolls {stat} + {skill} + d10{modifier} against {against}{counts_as}"))
    }
}

/// When, on whom and on what condition.
fn occasion(special: &Move) -> String {
    let mut text = moments::any_of(special.moments(), "it");
    text[..1].make_ascii_uppercase();
    let near = if special.reach { " within reach" } else { "" };
    let is_reaction = special.moments().iter().any(|when| when.occasion().is_some());
    text += &match special.target {
        _ if special.when == When::Always => String::new(),
        MoveTarget::Target if is_reaction => format!(", with the other fighter as its target{near}"),
        MoveTarget::Target if special.reach => ", on its target within reach".into(),
        // A free line has its own needs.
        MoveTarget::Target if special.lines().next().is_some() => String::new(),
        MoveTarget::Target => ", at any distance".into(),
        MoveTarget::Dodged => {
            format!(", on someone{near} whose melee attack it has dodged since its last turn")
        }
        MoveTarget::AnyEnemy => format!(", with any one enemy{near} as its target"),
        MoveTarget::EveryEnemy => format!(", with each enemy{near} in turn as its target"),
    };
    if special.condition != Condition::ALWAYS {
        text += &format!(", if {}", Voice::USER.condition(&special.condition));
    }
    text
}

fn limits(special: &Move) -> Option<String> {
    let times = |uses: u8| match uses {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{uses} times"),
    };
    let each = [
        (special.luck > 0).then(|| format!("costs {} LUCK a try", special.luck)),
        special
            .uses_per_turn
            .map(|uses| format!("can be tried {} from one of its turns to the next", times(uses))),
        special.uses_per_duel.map(|uses| format!("can be tried {} in a duel", times(uses))),
        (special.charge > 0).then(|| format!("adds {} m to its walk", special.charge)),
    ];
    each.iter().any(Option::is_some).then(|| format!("The move {}", words::list(each.into_iter().flatten())))
}
