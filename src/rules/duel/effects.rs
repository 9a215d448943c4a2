//! What special moves do.

use super::Duel;
use super::harm::Hit;
use crate::rules::chance::Next;
use crate::rules::matchup::Known;
use crate::rules::notes::Source;
use crate::rules::state::Lingers;
use crate::rules::status::Status;
use crate::rules::{
    Aim, Amount, Became, Chance, Damage, Dice, Effects, Event, Harm, Hurt, Injury, Lingering, Location,
    MoveId, Observer, Place, Rolled,
};

/// One use of a move.
#[derive(Clone, Copy)]
pub(super) struct Cause<'k> {
    pub who: usize,
    pub target: usize,
    pub known: &'k Known,
    pub aim: Option<Aim>,
}

/// One step's harm to one fighter.
#[derive(Clone, Copy)]
struct Infliction<'k> {
    harm: &'k Harm,
    on: usize,
    aim: Option<Aim>,
    /// Aiming may have changed it.
    injury: Option<Injury>,
    source: Source,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Each step of the move's success or failure. Says whether one kept the Action.
    pub(super) fn apply(&mut self, success: bool, cause: Cause, place: Place) -> bool {
        let special = &cause.known.special;
        let (effects, first) =
            if success { (&special.success, 0) } else { (&special.failure, special.success.steps().count()) };
        let mut keeps_action = false;
        for (index, step) in (first..).zip(effects.steps()) {
            let place = if index == first { place } else { place.then(Next::Step).nth(index as u32) };
            if !self.is_over()
                && !self.is_out(cause.who)
                && step
                    .only_if
                    .as_ref()
                    .is_none_or(|condition| self.holds(condition, cause.who, cause.target))
            {
                self.apply_step(step, index, cause, place);
                keeps_action |= step.keep_action;
            }
        }
        keeps_action
    }

    /// `index` is its place among `Move::steps`.
    fn apply_step(&mut self, step: &Effects, index: usize, cause: Cause, place: Place) {
        let Cause { who, target, known, aim } = cause;
        let source = |nth: usize| Source { from_move: known.id as u8, harm: (2 * index + nth) as u8 };
        self.steer(step, cause, place);
        if step.escape {
            self.escape(who);
        }
        if step.release {
            self.let_go(who);
        }
        if let Some(metres) = &step.advance {
            self.advance(who, target, self.amount_for(metres, cause));
        }
        let [befalls_target, befalls_user] = known.befalls[index];
        if (befalls_target || aim.is_some()) && self.both_stand(who, target) {
            let injury = match known.special.at_head {
                Some(at_head) if index == 0 && aim.is_some() => at_head.injury,
                _ => step.target.injury,
            };
            self.inflict(
                Infliction { harm: &step.target, on: target, aim, injury, source: source(0) },
                cause,
                place,
            );
        }
        self.handle(step, cause, place);
        if befalls_user && !self.is_over() && !self.is_out(who) {
            let own = Infliction {
                harm: &step.own,
                on: who,
                aim: None,
                injury: step.own.injury,
                source: source(1),
            };
            self.inflict(own, cause, place.then(Next::OwnHarm));
        }
        if !step.lines.is_empty() {
            self.take_free_line(who, target, &known.lines[index], place.then(Next::Line));
        }
        if let Some(metres) = &step.retreat {
            self.withdraw(who, target, self.amount_for(metres, cause));
        }
    }

    /// The step's own roll, and what it makes of the thing that it comes before.
    fn steer(&mut self, step: &Effects, cause: Cause, place: Place) {
        if step.roll > 0 {
            let roll = Dice::D6(step.roll).into();
            let value = self.chance.roll(place.then(Next::Roll), roll, 0, &[]);
            self.scene.result.roll = value;
            self.tell(|_| Event::MoveRoll { who: cause.who, rolled: Rolled { roll, value } });
        }
        if let Some(verdict) = step.verdict {
            self.pass_verdict(verdict);
        }
        if let Some(by) = &step.adjust_damage {
            self.scene.at_hand.damage = (self.scene.at_hand.damage + self.amount_for(by, cause)).max(0);
        }
    }

    /// Throwing, restraining and pushing.
    fn handle(&mut self, step: &Effects, cause: Cause, place: Place) {
        let Cause { who, target, .. } = cause;
        if step.throw && self.both_stand(who, target) {
            let body = self.kit(who).sheet.body;
            self.throw(who, target, step.throw_damage.as_ref().map_or(body, |hp| self.amount_for(hp, cause)));
        }
        if let Some(kind) = step.restrain
            && self.both_stand(who, target)
            && self.can_seize(who, target, kind)
        {
            self.seize(who, target, kind, place);
        }
        if let Some(grip) = &step.tighten
            && self.is_holding(who, target)
        {
            self.tighten(target, self.amount_for(&grip.penalty, cause), grip.stops_shooting);
        }
        if let Some(metres) = &step.push
            && self.both_stand(who, target)
        {
            self.push(who, target, self.amount_for(metres, cause), step.follow);
        }
    }

    pub(super) fn dice_of(&self, damage: &Damage, cause: Cause) -> u8 {
        let by_body = self.kit(cause.who).profile.unarmed_dice;
        damage.dice.as_ref().map_or(by_body, |dice| self.amount_for(dice, cause) as u8)
    }

    /// The steps of a hit, with all that hurts but the damage as the second.
    fn inflict(&mut self, infliction: Infliction, cause: Cause, place: Place) {
        let Infliction { harm, on, aim, injury, source } = infliction;
        let amount = |duel: &Self, amount: &Amount| duel.amount_for(amount, cause);
        let hp = self.hp_apart_from_reactions(on);
        let wound = harm.damage.as_ref().map(|damage| {
            let hit = Hit {
                dice: self.dice_of(damage, cause),
                times: 1,
                bonus: amount(self, &damage.bonus),
                armor_percent: amount(self, &damage.armor_percent),
                armor_shift: 0,
                location: damage.location.unwrap_or(Location::aimed_at(aim)),
            };
            let hit = self.changed_hit(on, hit);
            self.roll_damage(on, hit, true, self.watch.attacks, place)
        });
        if let Some(lost) = &harm.lose_hp {
            self.hurt_by_act(on, amount(self, lost), Hurt::Move);
        }
        let injury_damage =
            harm.injury_damage.as_ref().map_or(self.rules.injury_damage, |hp| amount(self, hp));
        if let Some(injury) = injury {
            self.injure(on, injury, injury_damage);
        }
        if let Some(location) = harm.roll_injury {
            self.roll_injury(on, location, injury_damage, place.then(Next::RolledInjury));
        }
        self.hamper(harm, on, cause);
        match wound {
            Some(wound) => self.finish_hit(on, wound, place),
            None => self.take_stock(on),
        }
        if on != cause.who {
            self.observer.dealt(cause.who, hp - self.hp_apart_from_reactions(on));
        }
        if !self.is_out(on) {
            self.replenish(harm, on, cause);
            if self.watch.notes {
                self.burden(on, harm, source, cause);
            }
        }
    }

    fn hamper(&mut self, harm: &Harm, who: usize, cause: Cause) {
        if harm.prone {
            self.knock_prone(who);
        }
        if let Some(how) = harm.disarm {
            self.disarm(cause.who, who, how);
        }
        if let loss @ 1.. = self.amount_for(&harm.armor_loss, cause) {
            let [body, head] = self[who].sp.map(|sp| (sp - loss).max(0));
            self[who].sp = [body, head];
            self.tell(|_| Event::ArmorLost { who, body, head });
        }
        if harm.lose_action {
            self[who].status |= Status::LOSES_ACTION;
            self.tell(|_| Event::Became { who, now: Became::Stunned });
        }
        if let Some(modifier) = &harm.modifier {
            let amount = self.amount_for(&modifier.amount, cause);
            self.linger(who, Lingering { amount, turns: modifier.turns, on: modifier.on }, cause.known.id);
        }
    }

    /// HP and LUCK, neither beyond what it began with.
    fn replenish(&mut self, harm: &Harm, who: usize, cause: Cause) {
        let kit = self.kit(who);
        if let Some(hp) = &harm.heal {
            let gained = self.amount_for(hp, cause).min(kit.profile.hp - self[who].hp);
            self[who].hp += gained;
            self.tell(|duel| Event::Healed { who, gained, hp: duel[who].hp });
            self.refresh(who);
        }
        if let Some(points) = &harm.luck {
            let before = i32::from(self[who].luck);
            let luck = (before + self.amount_for(points, cause)).clamp(0, kit.sheet.luck);
            self[who].luck = luck as i16;
            self.tell(|_| Event::LuckChanged { who, before, luck });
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

    #[inline(never)]
    pub(super) fn age_lingering(&mut self, who: usize) {
        for slot in &mut self[who].lingering {
            *slot =
                if slot.turns > 1 { Lingers { turns: slot.turns - 1, ..*slot } } else { Lingers::default() };
        }
        self.refresh(who);
    }
}
