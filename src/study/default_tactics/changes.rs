//! The changes of picks that a pilot tries.
//!
//! Most are one other answer. But some gains need several answers to change at once: LUCK for an escape must not have
//! been spent, and one who gives up a bad gambit may only fall back on the next.

use super::attacks::is_mixed;
use super::menu::{Menu, Picks, Topic};
use crate::rules::{Action, Maneuver, Opening, OpeningLine, RestraintKind, Tactic, Technique};
use crate::study::plan::Plan;

#[derive(Clone, Copy)]
pub struct Change {
    /// A question, and its new answer.
    pub answer: Option<(usize, usize)>,
    /// What becomes of the other answers.
    pub bent: Option<Bent>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bent {
    /// Nothing but plain attacks while it is free.
    Plain,
    /// No LUCK while it is free, nor a special move that the new answer uses.
    Saving,
    /// Plain, with no mixed pair to earn a combo, and no opening that disarms.
    Blunt,
    NoOpenings,
}

impl Menu<'_> {
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (question, asked) in self.questions.iter().enumerate() {
            for (answer, plan) in asked.answers.iter().enumerate() {
                let needs_saving = |line: &Tactic| line.luck > 0 || special_move(line).is_some();
                let bent = match asked.topic {
                    Topic::Restrained(RestraintKind::Grab) if plan.tactics.iter().any(needs_saving) => {
                        Some(Bent::Saving)
                    }
                    Topic::AnyTurn if !plan.tactics.iter().all(is_plain) => Some(Bent::Plain),
                    _ => None,
                };
                let bents = [None].into_iter().chain(bent.map(Some));
                changes.extend(bents.map(|bent| Change { answer: Some((question, answer)), bent }));
            }
        }
        changes.extend(
            [Bent::Plain, Bent::Blunt, Bent::NoOpenings]
                .map(|bent| Change { answer: None, bent: Some(bent) }),
        );
        changes
    }

    /// `None` where it changes nothing, or has a bent and changes no more than one answer.
    pub fn changed(&self, picks: &Picks, change: Change) -> Option<Picks> {
        let mut changed = picks.clone();
        if let Some(bent) = change.bent {
            let kept = change.answer.map(|(question, answer)| &self.questions[question].answers[answer]);
            let when_free = |topic| matches!(topic, Topic::AnyTurn | Topic::Disarmed | Topic::WeaponTaken);
            for (asked, pick) in
                self.questions.iter().zip(&mut changed).filter(|each| when_free(each.0.topic))
            {
                *pick = bent.nearest(&asked.answers, *pick, kept);
            }
        }
        change.answer.into_iter().for_each(|(question, answer)| changed[question] = answer);
        let differences = changed.iter().zip(picks).filter(|(new, old)| new != old).count();
        (differences > usize::from(change.bent.is_some())).then_some(changed)
    }
}

impl Bent {
    /// Of the answers that suit it: the one picked, else one with the same Actions, else the first.
    fn nearest(self, answers: &[Plan], pick: usize, kept: Option<&Plan>) -> usize {
        let saved: Vec<_> = kept.iter().flat_map(|kept| &kept.tactics).filter_map(special_move).collect();
        let is_thrifty =
            |line: &Tactic| line.luck == 0 && special_move(line).is_none_or(|id| !saved.contains(&id));
        let suits = |&place: &usize| match self {
            Bent::Plain => answers[place].tactics.iter().all(is_plain),
            Bent::Blunt => {
                answers[place].tactics.iter().all(|line| is_plain(line) && !is_mixed(line.action))
                    && !answers[place].openings.iter().any(disarms)
            }
            Bent::Saving => answers[place].tactics.iter().all(is_thrifty),
            Bent::NoOpenings => answers[place].openings.is_empty(),
        };
        let actions = |place: usize| answers[place].tactics.iter().map(|line| line.action);
        let alike = (0..answers.len()).filter(|&place| actions(place).eq(actions(pick)));
        [pick].into_iter().chain(alike).chain(0..answers.len()).find(suits).unwrap_or(pick)
    }
}

fn special_move(line: &Tactic) -> Option<Technique> {
    line.action.techniques().find(|technique| matches!(technique, Technique::Move(_)))
}

fn disarms(line: &OpeningLine) -> bool {
    matches!(line.opening, Opening::DisarmTake | Opening::DisarmDrop | Opening::DisarmBreak)
}

fn is_plain(line: &Tactic) -> bool {
    let is_tricky =
        matches!(line.action, Action::Single(_, Some(_)) | Action::Other(Maneuver::Grab | Maneuver::Snatch));
    !is_tricky && special_move(line).is_none()
}
