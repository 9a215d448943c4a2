//! When a special move is tried, on whom, and its check. No move is known by name here.

use super::Duel;
use super::acts::Act;
use super::effects::Cause;
use crate::rules::chance::Next;
use crate::rules::group::Group;
use crate::rules::matchup::{Blow, Known, Test};
use crate::rules::status::{Pattern, Status};
use crate::rules::{
    Chance, Event, Happening, MAX_CHAIN_DEPTH, MAX_CHAIN_MOVES, MoveCheck, MoveTarget, Observer, Place,
    Technique, Tried, When,
};

/// How a move comes to be tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Call {
    /// A line of tactics names it. Only then may its user walk.
    Chosen,
    Triggered,
    /// Another move names it in `do`.
    Called,
}

impl Blow {
    pub(super) fn call(&self) -> Call {
        if self.is_free { Call::Called } else { Call::Chosen }
    }
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Whom the move would be used on, if it can be used.
    #[inline(always)]
    pub(super) fn pick_target(
        &self,
        who: usize,
        target: usize,
        known: &Known,
        test: &Test,
        call: Call,
    ) -> Option<usize> {
        if !test.own.fits(self[who].status) {
            None
        } else if known.needs_only_reach && test.is_all_status() && self.is_within_reach(who, target) {
            (test.target.fits(self[target].status) && self.both_stand(who, target)).then_some(target)
        } else {
            self.look_for_target(who, target, known, test, call)
        }
    }

    #[inline(never)]
    fn look_for_target(
        &self,
        who: usize,
        target: usize,
        known: &Known,
        test: &Test,
        call: Call,
    ) -> Option<usize> {
        if !self.can_afford(who, known) {
            return None;
        }
        let (fighter, is_open) = (&self[who], |&other: &usize| self.is_open(who, other, known, test, call));
        let others = match known.special.target {
            MoveTarget::Target => return Some(target).filter(is_open),
            MoveTarget::Dodged => fighter.dodged,
            MoveTarget::AnyEnemy | MoveTarget::EveryEnemy => self.kit(who).enemies,
        };
        if others.has(target) && is_open(&target) {
            Some(target)
        } else if fighter.is(Status::ENTANGLED) {
            None
        } else {
            others.without(target).find(is_open)
        }
    }

    fn is_open(&self, who: usize, other: usize, known: &Known, test: &Test, call: Call) -> bool {
        let special = &known.special;
        let is_near = || self.is_within_reach(who, other);
        let in_reach = || is_near() || (call == Call::Chosen && self.can_reach(who, other, special.charge));
        // A move that first frees its user's hands can start a restraint from within another.
        let frees_hands = special.success.escape || special.success.release;
        self.passes(test, who, other)
            && self.both_stand(who, other)
            && (!special.reach || in_reach())
            && (frees_hands || special.success.restrain.is_none_or(|kind| self.can_seize(who, other, kind)))
            // Moves may call each other, so one that is called looks no further ahead.
            && (!known.only_acts
                || call == Call::Called
                || self.free_line(who, other, &known.lines[0], special.reach && !is_near()).is_some())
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

    /// A move that a line names. Says whether the Action is still to be taken.
    #[inline(never)]
    pub(super) fn act_with_move(
        &mut self,
        who: usize,
        target: usize,
        known: &Known,
        blow: &Blow,
        place: Place,
    ) -> bool {
        let (special, call) = (&known.special, blow.call());
        let target = match special.target {
            MoveTarget::Target => target,
            _ => self.pick_target(who, target, known, &known.test, call).unwrap_or(target),
        };
        if special.reach && call == Call::Chosen && !self.is_within_reach(who, target) {
            self.walk_to(who, target);
            if self.watch.crossings && !self.is_open(who, target, known, &known.test, Call::Triggered) {
                return false;
            }
        }
        if special.charge > 0 && call == Call::Chosen {
            self.note_travel(who, special.charge + 1);
            self.state.turn.retreats = false;
        }
        // Once a turn. The Action that may follow needs the usual place for its own dice.
        if known.may_keep_action
            && call == Call::Chosen
            && !std::mem::replace(&mut self.state.turn.kept_action, true)
        {
            return self.use_move(who, target, known, blow, call, Place::SPARE_ACTION);
        }
        self.use_move(who, target, known, blow, call, place);
        false
    }

    #[inline(always)]
    pub(super) fn may_have_free_move(&self, who: usize, target: usize) -> bool {
        let [own, theirs] = self.upkeep(who).for_free_moves;
        own.fits(self[who].status) & theirs.fits(self[target].status)
    }

    #[inline(never)]
    pub(super) fn try_free_moves(&mut self, who: usize, target: usize) {
        // The line's LUCK is for its own checks.
        self.state.turn.luck = 0;
        let fits = |needs: &Pattern| needs.fits(self[who].status);
        if self.state.turn.attacks > 0 && self.kit(who).free_moves.iter().any(fits) {
            self.try_moves(who, target, When::Free, Place::FREE_MOVES);
        }
    }

    /// `hit`, `missed` and `grabbed`. Whoever reacts is not the one whose turn it is, so a reaction, which is aimed at
    /// that one, provokes none of them.
    pub(super) fn react(&mut self, who: usize, to: usize, when: When, place: Place) {
        if to != self.acting() {
            return;
        }
        let place = place.then(Next::Reactions);
        match self.act_on(who) {
            Some(act) => {
                self.remember();
                self.with_at_hand(act, |duel| _ = duel.try_moves(who, to, when, place));
            }
            None => _ = self.try_moves(who, to, when, place),
        }
    }

    /// Each move of this moment whose condition is met, in order. Says whether one kept the Action.
    pub(super) fn try_moves(&mut self, who: usize, target: usize, when: When, place: Place) -> bool {
        let mut keeps_action = false;
        let is_before = when.is_before();
        for (known, slot) in self.kit(who).moves_for(when) {
            if !(is_before && self.scene.at_hand.verdict.is_some())
                && let Some(picked) = self.pick_target(who, target, known, &known.test, Call::Triggered)
                && self.both_stand(who, target)
                && self.may_chain(who, known)
            {
                self.tell(|_| Event::Triggered { who, id: known.id, when });
                keeps_action |=
                    self.use_move(who, picked, known, &known.blow, Call::Triggered, place.nth(slot));
                self.tell(|_| Event::Resolved);
            }
        }
        keeps_action
    }

    /// The limit that ends moves which set each other off. `hit`, `missed` and `grabbed` cannot, so any number of
    /// them may be tried.
    pub(super) fn may_chain(&mut self, who: usize, known: &Known) -> bool {
        let scene = &mut self.scene;
        if scene.depth == 0 {
            return true;
        }
        let is_counted = !known.special.moments().iter().all(When::is_plain_reaction);
        if scene.depth >= MAX_CHAIN_DEPTH || (is_counted && scene.chained >= MAX_CHAIN_MOVES) {
            self.tell(|_| Event::ChainCut { who, id: known.id });
            return false;
        }
        scene.chained += u8::from(is_counted);
        true
    }

    /// Says whether it kept the Action.
    fn use_move(
        &mut self,
        who: usize,
        target: usize,
        known: &Known,
        blow: &Blow,
        call: Call,
        place: Place,
    ) -> bool {
        let mut others = Group::default();
        if N > 2 && known.special.target == MoveTarget::EveryEnemy {
            let is_open = |&other: &usize| self.is_open(who, other, known, &known.test, Call::Called);
            others = self.kit(who).enemies.without(target).filter(is_open).collect();
        }
        self.pay_for(who, known);
        if self.scene.depth == 0 {
            self.scene.chained = 0;
        }
        self.scene.depth += 1;
        let outer = std::mem::take(&mut self.scene.result);
        let cause = Cause { who, target, known, aim: blow.aim };
        let mut keeps_action = self.try_on(cause, blow, true, place);
        for other in others {
            if self.both_stand(who, other) {
                let (cause, place) =
                    (Cause { target: other, ..cause }, place.then(Next::OtherTarget).nth(other as u32));
                keeps_action |= self.try_on(cause, blow, false, place);
            }
        }
        self.scene.result = if call == Call::Called { outer.and(self.scene.result) } else { outer };
        self.scene.depth -= 1;
        keeps_action
    }

    /// The check and the effects, on one target.
    fn try_on(&mut self, cause: Cause, blow: &Blow, is_first: bool, place: Place) -> bool {
        let Cause { who, target, known, aim } = cause;
        let special = &known.special;
        self.scene.result = Default::default();
        let act = |duel: &Self| {
            let mut act = Act::new(who, target, place).using(known.id, special).aimed(aim);
            act.dice =
                special.success.target.damage.as_ref().map_or(0, |damage| duel.dice_of(damage, cause).into());
            act
        };
        self.as_act(act, |duel| {
            if duel.watch.acts && is_first {
                duel.note(target, Happening::Use, 1);
                duel.note(target, Happening::Luck, special.luck);
            }
            if special.is_attack() && duel.watch.attacks && !duel.attack_goes_ahead(who, target, blow, true) {
                return false;
            }
            let outcome = duel.move_succeeds(cause, blow.counter, place);
            duel.observer.count(blow.counter, outcome == Some(true));
            if special.is_attack() {
                duel.note_attack(who, special.counts_as, outcome == Some(true));
            }
            let Some(success) = outcome else { return false };
            duel.note(target, Happening::Success, success.into());
            let keeps_action = (success || known.can_backfire) && duel.apply(success, cause, place);
            if special.is_attack() && duel.upkeep(target).heeds_attacks {
                duel.heed_attack(who, target, true, success, place);
            }
            keeps_action
        })
    }

    /// `None` for an attack that comes to nothing.
    fn move_succeeds(&mut self, cause: Cause, counter: u16, place: Place) -> Option<bool> {
        let Cause { who, target, known, aim } = cause;
        let (special, tried) = (&known.special, Tried::Technique(Technique::Move(known.id), aim));
        if matches!(special.check, MoveCheck::None) {
            self.tell(|_| Event::Did { who, target, tried });
            return Some(true);
        }
        // A fixed modifier is part of the base.
        let by_moves =
            if special.modifier.fixed().is_some() { 0 } else { self.amount_for(&special.modifier, cause) };
        let total = self[who]
            .with_move_modifiers(self.general(who, known.base), special, self.kit(who), self.matchup)
            .sum();
        let mut effort = self.effort(who, target, tried, total + self.matchup.aim_penalty(aim) + by_moves);
        (effort.by_moves, effort.is_exact) = (by_moves, known.reads_margin);
        effort = self.changed_effort(effort, aim);
        effort = self.open_to_view(effort, place);
        let (margin, success) = match &special.check {
            MoveCheck::Dv(dv) => {
                if dv.fixed().is_some() {
                    self.observer.checked(counter, effort.total);
                }
                let dv = self.amount_for(dv, cause);
                (
                    effort.own_roll.map_or(0, |d10| effort.total + d10.value - dv),
                    self.beats_dv(effort, dv, place),
                )
            }
            &MoveCheck::Opposed(skill) => {
                let kit = self.kit(target);
                let margin = self.opposed_margin(
                    effort,
                    kit.profile.stat(special.against_stat) + kit.sheet.skill(skill),
                    place,
                );
                (margin, margin >= 1)
            }
            _ => {
                let least = self[who].derived.least_margin;
                let margin = self.margin_over_evasion(effort, &[least], place);
                (margin, margin >= least)
            }
        };
        self.scene.result.margin = margin;
        if special.is_attack() {
            return self.judge(effort, margin, success, true);
        }
        self.note_check(effort, margin);
        Some(success)
    }
}
