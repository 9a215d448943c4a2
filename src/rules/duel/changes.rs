//! What the changes and guards that two fighters bear make of an attack between them.

use super::Duel;
use super::acts::Act;
use super::checks::Effort;
use super::facts::Viewpoint;
use super::harm::Hit;
use crate::rules::notes::{Borne, Burden, MAX_BORNE};
use crate::rules::{
    Aim, Amount, AttackChange, Chance, Event, Happening, MAX_DICE, MoveId, Observer, Role, Sort, When,
};

/// A change that applies to the act.
#[derive(Clone, Copy)]
struct Applying<'a> {
    change: &'a AttackChange,
    from_move: MoveId,
    bearer: usize,
    other: usize,
    /// None for one that is always there.
    borne: Option<Borne>,
}

impl Applying<'_> {
    fn view<'v>(&self, at_hand: &'v Act) -> Viewpoint<'v> {
        Viewpoint { who: self.bearer, target: self.other, at_hand }
    }
}

impl<'a, const N: usize, C: Chance, O: Observer> Duel<'a, N, C, O> {
    /// The doer's changes and then the other's guards, each in file order with those that are always there first.
    fn each_change(&self, act: &Act, mut visit: impl FnMut(Applying<'a>)) {
        if !self.watch.changes {
            return;
        }
        for role in [Role::Doer, Role::Sufferer] {
            let (bearer, other) = act.parties(role);
            let mut offer = |change: &'a AttackChange, from_move, borne| {
                let each = Applying { change, from_move, bearer, other, borne };
                let is_attack = act.is(Sort::Melee) || act.is(Sort::Shot);
                let is_its_sort = if change.to.is_anything() { is_attack } else { act.is_any_of(&change.to) };
                if is_its_sort && self.holds_from(&change.only_if, each.view(act)) {
                    visit(each);
                }
            };
            for (known, _) in self.kit(bearer).moves_for(When::Always) {
                let own = &known.special.success.own;
                if let Some(change) = if role == Role::Doer { &own.change } else { &own.guard }
                    && self.passes(&known.test, bearer, other)
                {
                    offer(change, known.id, None);
                }
            }
            for borne in self.state.notes[bearer].borne() {
                if let (Burden::Change { other: only }, Role::Doer)
                | (Burden::Guard { other: only }, Role::Sufferer) = (borne.burden, role)
                    && let Some(change) = self.change_of(borne)
                    && (!change.only_target || usize::from(only) == other)
                    && self.is_in_force(borne)
                {
                    offer(change, borne.source.from_move.into(), Some(borne));
                }
            }
        }
    }

    /// The ROF that the last change to name one gives.
    pub(super) fn changed_rof(&self, act: &Act) -> Option<u8> {
        let mut rof = None;
        self.each_change(act, |each| rof = each.change.rof.or(rof));
        rof
    }

    /// Where the attack that is going on is aimed, if not where its line says.
    pub(super) fn changed_aim(&mut self, mut aim: Option<Aim>) -> Option<Aim> {
        if let Some(act) = self.scene.act {
            self.each_change(&act, |each| aim = aim.or(each.change.aim));
            self.scene.act = Some(act.aimed(aim));
        }
        aim
    }

    /// The check of the act that is going on. `line_aim` is the aim that its total already allows for.
    #[inline(always)]
    pub(super) fn changed_effort(&mut self, mut effort: Effort, line_aim: Option<Aim>) -> Effort {
        if self.watch.acts {
            let (to_hit, aim_shift) = self.changes_to_check(effort.luck, line_aim);
            effort.aim_shift = aim_shift;
            effort.by_moves += to_hit;
            effort.total += to_hit + aim_shift;
        }
        effort
    }

    /// What is added to hit, and to the aim penalty. Handing over the whole effort would cost every check a copy.
    #[inline(never)]
    fn changes_to_check(&mut self, luck: i32, line_aim: Option<Aim>) -> (i32, i32) {
        let Some(act) = self.scene.act.as_mut() else { return (0, 0) };
        act.luck += luck;
        let act = *act;
        self.note(act.on, Happening::Luck, luck);
        let (mut to_hit, mut aim_penalty) = (0, self.rules.aim_penalty);
        self.each_change(&act, |each| {
            let amount = |amount: &Amount| self.amount(amount, each.view(&act));
            to_hit += amount(&each.change.to_hit);
            aim_penalty = each.change.aim_penalty.as_ref().map_or(aim_penalty, amount);
        });
        self.tell_of_changes(&act, |change| change.changes_check(act.is(Sort::Aimed)));
        let aim_penalty = if act.is(Sort::Aimed) { aim_penalty } else { 0 };
        (to_hit, aim_penalty - self.matchup.aim_penalty(line_aim))
    }

    /// The damage of the act that is going on. Dice that are given outright come before those that are added.
    #[inline(always)]
    pub(super) fn changed_hit(&mut self, target: usize, hit: Hit) -> Hit {
        if self.watch.acts { self.change_hit(target, hit) } else { hit }
    }

    #[inline(never)]
    fn change_hit(&mut self, target: usize, mut hit: Hit) -> Hit {
        let Some(mut act) = self.act_on(target) else { return hit };
        act.dice = hit.dice.into();
        let (mut so_far, mut extra_dice) = (act, 0);
        self.each_change(&act, |each| {
            let change = each.change;
            let amount = |amount: &Amount| self.amount(amount, each.view(&so_far));
            extra_dice += amount(&change.extra_dice);
            hit.bonus += amount(&change.bonus);
            hit.armor_shift += amount(&change.armor);
            hit.armor_percent = change.armor_percent.as_ref().map_or(hit.armor_percent, amount);
            so_far.dice = change.dice.as_ref().map_or(so_far.dice, amount);
        });
        self.tell_of_changes(&act, AttackChange::changes_damage);
        hit.dice = (so_far.dice + extra_dice).clamp(0, MAX_DICE.into()) as u8;
        act.dice = hit.dice.into();
        self.scene.act = Some(act);
        hit
    }

    /// What is added to a throw or a choke. Where that is part of an attack, the attack's damage has had it.
    pub(super) fn changed_bonus(&mut self, target: usize) -> i32 {
        let mut bonus = 0;
        if let Some(act) = self.act_on(target).filter(|act| !act.is(Sort::Melee)) {
            self.each_change(&act, |each| bonus += self.amount(&each.change.bonus, each.view(&act)));
            self.tell_of_changes(&act, |change| !change.bonus.is_zero());
        }
        bonus
    }

    /// The act that is going on counts once against each change that applies to it and is good for only so many.
    pub(super) fn spend_changes(&mut self) {
        let Some(act) = self.scene.act.as_mut().filter(|act| self.watch.changes && !act.has_spent) else {
            return;
        };
        act.has_spent = true;
        let (act, mut spent, mut count) = (*act, [None; 2 * MAX_BORNE], 0);
        self.each_change(&act, |each| {
            if let (Some(borne), Some(_)) = (each.borne, each.change.times) {
                spent[count] = Some((each.bearer, borne));
                count += 1;
            }
        });
        for &(who, borne) in spent[..count].iter().flatten() {
            if borne.count > 1 {
                self.state.notes[who].replace(Some(borne), Some(Borne { count: borne.count - 1, ..borne }));
            } else {
                self.end_borne(who, borne);
            }
        }
    }

    fn tell_of_changes(&mut self, act: &Act, matters: impl Fn(&AttackChange) -> bool) {
        if O::NARRATED {
            let mut events = Vec::new();
            self.each_change(act, |Applying { change, bearer, from_move, .. }| {
                events.extend(matters(change).then_some(Event::Applies { who: bearer, from_move }));
            });
            events.into_iter().for_each(|event| self.tell(|_| event));
        }
    }
}
