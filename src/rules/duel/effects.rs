//! What special moves do.

use super::Duel;
use super::harm::Hit;
use crate::rules::chance::Next;
use crate::rules::state::Lingers;
use crate::rules::status::Status;
use crate::rules::{
    Aim, Became, Chance, Disarm, Effects, Event, Harm, Injury, Lingering, Location, MoveId, Observer, Place,
    RestraintEnd,
};

/// One use of a move.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub who: usize,
    pub target: usize,
    pub id: MoveId,
    pub aim: Option<Aim>,
    /// The target's injury, which aiming may have changed.
    pub injury: Option<Injury>,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    pub(super) fn apply(&mut self, effects: &Effects, cause: Cause, place: Place) {
        let Cause { who, target, .. } = cause;
        if effects.escape {
            self.end_restraint(who, RestraintEnd::Escaped);
        }
        if effects.release {
            self.let_go(who);
        }
        self.inflict(&effects.target, cause, place);
        if effects.throw && self.both_stand(who, target) {
            self.throw(who, target);
        }
        if let Some(kind) = effects.restrain
            && self.both_stand(who, target)
            && self.can_seize(who, target, kind)
        {
            self.seize(who, target, kind, place);
        }
        if let Some(grip) = effects.tighten
            && self.is_holding(who, target)
        {
            self.tighten(target, grip);
        }
        if effects.own != Harm::default() && !self.is_over() && !self.is_out(who) {
            let on_itself = Cause { target: who, aim: None, injury: effects.own.injury, ..cause };
            self.inflict(&effects.own, on_itself, place.then(Next::OwnHarm));
        }
    }

    /// The steps of a hit, with all but the damage as the second.
    fn inflict(&mut self, harm: &Harm, cause: Cause, place: Place) {
        let Cause { who, target, id, aim, injury } = cause;
        let hp = self[target].hp;
        let wound = harm.damage.map(|damage| {
            let dice = damage.dice.unwrap_or(self.kit(who).profile.unarmed_dice);
            let hit = Hit {
                dice,
                times: 1,
                bonus: damage.bonus,
                armor_percent: damage.armor_percent,
                location: Location::aimed_at(aim),
            };
            self.roll_damage(target, hit, true, place)
        });
        if let Some(injury) = injury {
            self.injure(target, injury);
        }
        if harm.prone {
            self.knock_prone(target);
        }
        match harm.disarm {
            Some(Disarm::Take) => self.take_weapon(who, target),
            Some(Disarm::Drop) => self.drop_weapon(target),
            Some(Disarm::Break) => self.destroy_weapon(target),
            None => {}
        }
        if harm.armor_loss > 0 {
            let [body, head] = self[target].sp.map(|sp| (sp - harm.armor_loss).max(0));
            self[target].sp = [body, head];
            self.tell(|_| Event::ArmorLost { who: target, body, head });
        }
        if harm.lose_action {
            self[target].status |= Status::LOSES_ACTION;
            self.tell(|_| Event::Became { who: target, now: Became::Stunned });
        }
        if let Some(modifier) = harm.modifier {
            self.linger(target, modifier, id);
        }
        match wound {
            Some(wound) => self.finish_hit(target, wound, place),
            None => self.take_stock(target),
        }
        if target != who {
            self.observer.dealt(who, hp - self[target].hp);
        }
    }

    /// The same move renews its modifier and does not stack.
    fn linger(&mut self, who: usize, modifier: Lingering, id: MoveId) {
        // The end of this very turn will take one off.
        let turns = modifier.turns + u8::from(who == self.acting());
        let new =
            Lingers { amount: modifier.amount as i16, turns, on: Some(modifier.on), from_move: id as u8 };
        let is_other = |old: &Lingers| (old.from_move, old.on) != (new.from_move, new.on);
        if let Some(slot) = self[who].lingering.iter_mut().min_by_key(|old| (is_other(old), old.turns)) {
            *slot = new;
        }
        self[who].status |= Status::LINGERING;
        self.tell(|_| Event::Lingers { who, modifier });
        self.refresh(who);
    }

    pub(super) fn age_lingering(&mut self, who: usize) {
        if self[who].is(Status::LINGERING) {
            for slot in &mut self[who].lingering {
                *slot = if slot.turns > 1 {
                    Lingers { turns: slot.turns - 1, ..*slot }
                } else {
                    Lingers::default()
                };
            }
            self.refresh(who);
        }
    }
}
