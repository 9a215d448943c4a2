//! When a special move is tried, on whom, and its check. No move is known by name here.

use super::Duel;
use crate::rules::chance::Next;
use crate::rules::matchup::{Blow, Known, Test};
use crate::rules::status::Status;
use crate::rules::{
    Aim, Chance, Event, MoveCheck, MoveTarget, Observer, Place, REACH, Technique, Tried, When,
};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Whom the move would be used on, if it can be used. Only an Action `may_walk`.
    pub(super) fn pick_target(
        &self,
        who: usize,
        target: usize,
        known: &Known,
        test: &Test,
        may_walk: bool,
    ) -> Option<usize> {
        let (fighter, special) = (&self[who], &known.special);
        let is_open = |&other: &usize| {
            let in_reach = || {
                if may_walk {
                    self.can_reach(who, other, special.charge)
                } else {
                    self.distance(who, other) <= REACH
                }
            };
            // A move that first frees its user's hands can start a restraint from within another.
            let frees_hands = special.success.escape || special.success.release;
            self.passes(test, who, other)
                && self.both_stand(who, other)
                && (!special.reach || in_reach())
                && (frees_hands
                    || special.success.restrain.is_none_or(|kind| self.can_seize(who, other, kind)))
        };
        if !self.can_afford(who, known) {
            return None;
        }
        match special.target {
            MoveTarget::Target => Some(target).filter(is_open),
            MoveTarget::Dodged if fighter.dodged.has(target) && is_open(&target) => Some(target),
            MoveTarget::Dodged if fighter.is(Status::ENTANGLED) => None,
            MoveTarget::Dodged => fighter.dodged.without(target).find(is_open),
        }
    }

    fn can_afford(&self, who: usize, known: &Known) -> bool {
        let (fighter, special) = (&self[who], &known.special);
        i32::from(fighter.luck) >= special.luck
            && known.ration.is_none_or(|ration| {
                special.uses_per_turn.is_none_or(|most| fighter.uses_this_turn[ration] < most)
                    && special.uses_per_duel.is_none_or(|most| fighter.uses_this_duel[ration] < most)
            })
    }

    fn pay_for(&mut self, who: usize, known: &Known) {
        let (fighter, special) = (&mut self[who], &known.special);
        fighter.luck -= special.luck as i16;
        if let Some(ration) = known.ration {
            fighter.uses_this_turn[ration] += u8::from(special.uses_per_turn.is_some());
            fighter.uses_this_duel[ration] += u8::from(special.uses_per_duel.is_some());
            fighter.status |= Status::USED_RATION.when(special.uses_per_turn.is_some());
        }
    }

    /// A move that a line of tactics names.
    pub(super) fn act_with_move(
        &mut self,
        who: usize,
        target: usize,
        known: &Known,
        blow: Blow,
        place: Place,
    ) {
        let special = &known.special;
        let target = match special.target {
            MoveTarget::Target => target,
            MoveTarget::Dodged => self.pick_target(who, target, known, &known.test, true).unwrap_or(target),
        };
        if special.reach {
            self.walk_to(who, target);
        }
        if special.charge > 0 {
            self.note_travel(who, special.charge + 1);
            self.state.turn.retreats = false;
        }
        self.use_move(who, target, known, blow.aim, blow.counter, place);
    }

    #[inline(never)]
    pub(super) fn try_free_moves(&mut self, who: usize, target: usize) {
        // The line's LUCK is for its own checks.
        self.state.turn.luck = 0;
        if self.state.turn.attacks > 0 {
            self.try_moves(who, target, When::Free, Place::FREE_MOVES);
        }
    }

    /// Whoever reacts is not the one whose turn it is. So a reaction, which is aimed at that one, provokes none.
    pub(super) fn react(&mut self, who: usize, to: usize, when: When, place: Place) {
        if to == self.acting() {
            self.try_moves(who, to, when, place.then(Next::Reactions));
        }
    }

    /// Each move of this kind whose condition is met, in order. Says whether one kept the Action.
    pub(super) fn try_moves(&mut self, who: usize, target: usize, when: When, place: Place) -> bool {
        let mut keeps_action = false;
        for known in self.kit(who).moves_for(when) {
            if let Some(picked) = self.pick_target(who, target, known, &known.test, false)
                && self.both_stand(who, target)
            {
                keeps_action |= self.use_move(who, picked, known, None, known.counter, place.nth(known.slot));
            }
        }
        keeps_action
    }

    /// Says whether it kept the Action.
    fn use_move(
        &mut self,
        who: usize,
        target: usize,
        known: &Known,
        aim: Option<Aim>,
        counter: u16,
        place: Place,
    ) -> bool {
        let special = &known.special;
        self.pay_for(who, known);
        let success = self.move_succeeds(who, target, known, aim, counter, place);
        self.observer.count(counter, success);
        let is_attack = special.check == MoveCheck::Evasion;
        if is_attack && who == self.acting() {
            self.note_attack(who, None, success);
        }
        let effects = if success { &special.success } else { &special.failure };
        let injury = match special.at_head {
            Some(at_head) if success && aim.is_some() => at_head.injury,
            _ => effects.target.injury,
        };
        if success || known.can_backfire {
            self.apply(effects, super::effects::Cause { who, target, id: known.id, aim, injury }, place);
        }
        if is_attack && self.kit(target).upkeep.heeds_attacks {
            self.heed_attack(who, target, true, success, place);
        }
        effects.keep_action
    }

    fn move_succeeds(
        &mut self,
        who: usize,
        target: usize,
        known: &Known,
        aim: Option<Aim>,
        counter: u16,
        place: Place,
    ) -> bool {
        let (special, tried) = (&known.special, Tried::Technique(Technique::Move(known.id), aim));
        if special.check == MoveCheck::None {
            self.tell(|_| Event::Did { who, target, tried });
            return true;
        }
        let total = self[who].move_total(special, known.base, self.kit(who), self.matchup).sum();
        let effort = self.effort(who, target, tried, total + self.matchup.aim_penalty(aim));
        match special.check {
            MoveCheck::Dv(dv) => {
                self.observer.checked(counter, effort.total);
                self.beats_dv(effort, dv, place)
            }
            MoveCheck::Opposed(skill) => {
                let kit = self.kit(target);
                self.wins_opposed(effort, kit.profile.dex + kit.sheet.skill(skill), place)
            }
            _ => {
                let least = self[who].least_margin;
                self.margin_over_evasion(effort, &[least], place) >= least
            }
        }
    }
}
