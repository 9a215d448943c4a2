//! The marks and changes that fighters bear: how they come, and how they end.

use super::Duel;
use super::effects::Cause;
use crate::rules::notes::{Borne, Burden, Source};
use crate::rules::{AttackChange, Chance, Event, Harm, Lasts, Life, Mark, Observer, When, Whose};

impl<'a, const N: usize, C: Chance, O: Observer> Duel<'a, N, C, O> {
    /// The part of a move's harm that stays with `bearer`.
    pub(super) fn burden(&mut self, bearer: usize, harm: &Harm, source: Source, cause: Cause) {
        if harm.lives().next().is_some() {
            // What the move gives is for later acts.
            self.spend_changes();
        }
        if let Some(old) = harm.clear.as_ref().and_then(|mark| self.state.notes[bearer].mark(mark.index)) {
            self.end_borne(bearer, old);
        }
        if let Some(mark) = &harm.mark {
            self.give_mark(bearer, mark, source, cause);
        }
        let other = |change: &AttackChange| match change.only_target {
            true if bearer == cause.who => cause.target as u8,
            true => cause.who as u8,
            false => 0,
        };
        if let Some(change) = &harm.change {
            self.give_change(bearer, change, source, Burden::Change { other: other(change) }, cause);
        }
        if let Some(guard) = &harm.guard {
            self.give_change(bearer, guard, source, Burden::Guard { other: other(guard) }, cause);
        }
    }

    fn give_mark(&mut self, who: usize, mark: &Mark, source: Source, cause: Cause) {
        let old = self.state.notes[who].mark(mark.name.index);
        let (had, more) = (old.map_or(0, |old| old.count.into()), self.amount_for(&mark.add, cause));
        let count = (had + more).min(self.amount_for(&mark.max, cause).max(had)).max(0) as i16;
        let burden = Burden::Mark(mark.name.index as u8);
        match old {
            None if count == 0 => return,
            Some(old) if count == 0 => return self.end_borne(who, old),
            Some(old) if more < 0 => self.bear(who, Some(old), Borne { count, ..old }),
            _ => self.bear(who, old, Borne { count, ..self.fresh(source, burden, mark.life, old, cause) }),
        }
        self.tell(|_| Event::Marked { who, source, count: count.into() });
    }

    /// The same change is renewed, and does not stack.
    fn give_change(
        &mut self,
        who: usize,
        change: &AttackChange,
        source: Source,
        burden: Burden,
        cause: Cause,
    ) {
        let old = self.state.notes[who].borne().find(|old| (old.source, old.burden) == (source, burden));
        let count = change.times.unwrap_or(0).into();
        self.bear(who, old, Borne { count, ..self.fresh(source, burden, change.life, old, cause) });
        self.tell(|_| Event::Bears { who, source, burden });
    }

    fn fresh(&self, source: Source, burden: Burden, life: Life, old: Option<Borne>, cause: Cause) -> Borne {
        let clock = if life.turns_of == Whose::Own { cause.who } else { cause.target };
        let (turns, clock) = match life.lasts {
            Lasts::ThisTurn | Lasts::Duel => (0, 0),
            Lasts::UntilNextTurn => (life.turns, clock),
            // The end of this very turn will take one off.
            Lasts::ThroughNextTurn | Lasts::NextTurn => {
                (life.turns + u8::from(clock == self.acting()), clock)
            }
        };
        let waits = life.lasts == Lasts::NextTurn && old.is_none_or(|old| old.waits);
        Borne { source, burden, count: 0, turns, clock: clock as u8, waits }
    }

    fn bear(&mut self, who: usize, old: Option<Borne>, new: Borne) {
        let notes = &self.state.notes[who];
        let nearness = |each: &Borne| (self.life_of(*each).lasts == Lasts::Duel, each.turns);
        if old.is_none()
            && notes.is_full()
            && let Some(nearest_its_end) = notes.borne().min_by_key(nearness)
        {
            self.end_borne(who, nearest_its_end);
        }
        self.state.notes[who].replace(old, Some(new));
    }

    pub(super) fn end_borne(&mut self, who: usize, borne: Borne) {
        self.state.notes[who].replace(Some(borne), None);
        self.tell(|_| Event::Sheds { who, source: borne.source, burden: borne.burden });
    }

    pub(super) fn change_of(&self, borne: Borne) -> Option<&'a AttackChange> {
        self.matchup.setup().change(borne.source, borne.burden)
    }

    fn life_of(&self, borne: Borne) -> Life {
        let mark = || self.matchup.setup().harm(borne.source).mark.as_ref().map(|mark| mark.life);
        self.change_of(borne).map(|change| change.life).or_else(mark).expect("what is borne has a source")
    }

    /// What lasts only for someone's next turn counts for nothing outside it.
    pub(super) fn is_in_force(&self, borne: Borne) -> bool {
        !borne.waits
            && (usize::from(borne.clock) == self.acting() || self.life_of(borne).lasts != Lasts::NextTurn)
    }

    /// `next` says what becomes of each, if it goes on.
    fn revise(&mut self, who: usize, next: impl Fn(&Self, Borne, Life) -> Option<Borne>) {
        if self.state.notes[who].borne().next().is_none() {
            return;
        }
        let before = self.state.notes[who];
        for old in before.borne() {
            match next(self, old, self.life_of(old)) {
                Some(new) if new == old => {}
                Some(new) => self.state.notes[who].replace(Some(old), Some(new)),
                None => self.end_borne(who, old),
            }
        }
    }

    pub(super) fn end_borne_at(&mut self, who: usize, when: When) {
        self.revise(who, |_, borne, life| (!life.ends_on.has(when)).then_some(borne));
    }

    pub(super) fn age_at_turn_start(&mut self, acting: usize) {
        for who in self.state.standing {
            self.revise(who, |_, borne, life| match life.lasts {
                _ if usize::from(borne.clock) != acting => Some(borne),
                Lasts::UntilNextTurn => one_turn_less(borne),
                _ => Some(Borne { waits: false, ..borne }),
            });
        }
    }

    /// What goes by the turns of someone who is out ends too.
    pub(super) fn age_at_turn_end(&mut self, acting: usize) {
        for who in self.state.standing {
            self.revise(who, |duel, borne, life| match life.lasts {
                Lasts::ThisTurn => None,
                Lasts::Duel => Some(borne),
                _ if duel.is_out(borne.clock.into()) => None,
                Lasts::ThroughNextTurn | Lasts::NextTurn if usize::from(borne.clock) == acting => {
                    one_turn_less(borne)
                }
                _ => Some(borne),
            });
        }
    }
}

fn one_turn_less(borne: Borne) -> Option<Borne> {
    (borne.turns > 1).then(|| Borne { turns: borne.turns - 1, ..borne })
}
