//! Counts of what has happened. Each is kept by the fighter whose conditions ask for it.

use super::Duel;
use super::facts::Viewpoint;
use crate::rules::matchup::Recall;
use crate::rules::{Chance, Memory, Observer, Span, Whose};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    pub(super) fn recall(&self, who: usize, target: usize, whose: Whose, memory: &Memory) -> i32 {
        let recalls = &self.kit(who).recalls;
        let Some(recall) = recalls.iter().find(|each| each.whose == whose && each.memory == *memory) else {
            return 0;
        };
        let notes = &self.state.notes[who];
        let row = if recall.is_by_enemy() { &notes.by_enemy[target][..] } else { &notes.counts[..] };
        let cell = |nth: usize| i32::from(row[recall.cell + nth]);
        match memory.span {
            Span::SinceLastTurnBegan => cell(0) + cell(1),
            Span::LastTurn => cell(1),
            _ => cell(0),
        }
    }

    /// The first is the stretch that is being counted, and the second, if there is one, the stretch before.
    fn cells(&mut self, asker: usize, enemy: usize, recall: &Recall) -> &mut [i16] {
        let notes = &mut self.state.notes[asker];
        let row = if recall.is_by_enemy() { &mut notes.by_enemy[enemy][..] } else { &mut notes.counts[..] };
        &mut row[recall.cell..][..recall.cells()]
    }

    /// Adds what has come of the act so far to every count that it belongs in.
    pub(super) fn remember(&mut self) {
        let Some(going_on) = self.scene.act.as_mut().filter(|_| self.watch.notes) else { return };
        let news = std::mem::take(&mut going_on.news);
        let act = *going_on;
        for asker in 0..self.fighters() {
            for recall in &self.kit(asker).recalls {
                let Memory { tally, sorts, span, only_if, .. } = &recall.memory;
                let (happening, role) = tally.counts();
                let (amount, (subject, other)) = (news[happening as usize], act.parties(role));
                let (is_about_it, enemy) = match recall.whose {
                    Whose::Own => (subject == asker, other),
                    Whose::Target => (self.kit(asker).enemies.has(subject), subject),
                };
                let view = Viewpoint { who: subject, target: other, at_hand: &act };
                if amount > 0
                    && is_about_it
                    && (*span != Span::LastTurn || subject == self.acting())
                    && (sorts.is_anything() || act.is_any_of(sorts))
                    && only_if.as_ref().is_none_or(|condition| self.holds_from(condition, view))
                {
                    let count = &mut self.cells(asker, enemy, recall)[0];
                    *count = (i32::from(*count) + amount).min(recall.cap.into()) as i16;
                }
            }
        }
    }

    pub(super) fn count_from_turn_start(&mut self, who: usize) {
        self.each_count(|span, subject, cells| {
            if span == Span::SinceLastTurnBegan && subject == who {
                cells[1] = std::mem::take(&mut cells[0]);
            }
        });
    }

    pub(super) fn count_from_turn_end(&mut self, who: usize) {
        self.each_count(|span, subject, cells| match span {
            Span::ThisTurn => cells[0] = 0,
            _ if subject != who => {}
            Span::SinceLastTurn => cells[0] = 0,
            Span::SinceLastTurnBegan => cells[1] = 0,
            Span::LastTurn => cells[1] = std::mem::take(&mut cells[0]),
            Span::ThisDuel => {}
        });
    }

    /// `visit` is given the span, whom the count is about, and its cells.
    fn each_count(&mut self, visit: impl Fn(Span, usize, &mut [i16])) {
        for asker in 0..self.fighters() {
            let kit = self.kit(asker);
            for recall in &kit.recalls {
                for enemy in kit.enemies.take(if recall.is_by_enemy() { N } else { 1 }) {
                    let subject = if recall.whose == Whose::Own { asker } else { enemy };
                    visit(recall.memory.span, subject, self.cells(asker, enemy, recall));
                }
            }
        }
    }
}
