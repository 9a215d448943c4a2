//! Stretches of a one-on-one in which both fighters only trade plain blows, and nothing can come of a blow but a wound.
//!
//! Until either's status changes, every round is the same two to four attacks. Those are looked up once and counted
//! once. Whatever is more than the loss of HP and armor goes back to the ordinary turn.

use super::harm::{Wound, armor_that_counts, through_armor, worn};
use super::{CHORES_AFTER, CHORES_BEFORE, Duel};
use crate::rules::matchup::{Blow, Deed, Line};
use crate::rules::{Chance, Injury, Location, Observer, Place, Rules, Status};

const NO_ROUTINE: Status =
    CHORES_BEFORE.union(CHORES_AFTER).union(Status::OUT).union(Status::of(Injury::DismemberedLeg));

/// A fighter in its routine. As a local value, this need not be read and written at each blow.
struct Boxer<'a> {
    who: usize,
    line: &'a Line,
    first: Drill,
    second: Option<Drill>,
    turns: u32,
    hp: i32,
    sp: i32,
    alarm: i32,
}

/// A plain attack, with all that it needs but the dice.
struct Drill {
    counter: u16,
    /// Its total, less the target's evasion.
    lead: i32,
    dice: u8,
    armor_percent: i32,
    hits: u32,
}

/// A blow that did more than cost HP and armor.
#[derive(Clone, Copy)]
struct Upset {
    by: usize,
    place: Place,
    two_sixes: bool,
}

impl<'a, const N: usize, C: Chance, O: Observer> Duel<'a, N, C, O> {
    /// From the start of a round to the start of a turn, for as long as both fighters have a routine.
    #[inline(always)]
    pub(super) fn trade_blows(&mut self) {
        while N == 2
            && !O::NARRATED
            && self.may_have_routines
            && self.state.up == 0
            && !(self[0].status | self[1].status).intersects(NO_ROUTINE)
            && !self.is_last_round()
            && self.is_within_reach(0, 1)
            && let Some(leader) = self.routine(self.acting())
            && let Some(follower) = self.routine(self.acting() ^ 1)
        {
            self.follow_routines(leader, follower);
        }
    }

    /// Its line, if status alone picks that and it has only plain blows.
    #[inline(always)]
    fn routine(&self, who: usize) -> Option<&'a Line> {
        let mut lines = self.lists[who % N].lines.iter();
        lines
            .find(|line| line.test.fits(self[who].status, self[who ^ 1].status))
            .filter(|line| line.is_routine)
    }

    #[inline(never)]
    fn follow_routines(&mut self, leader: &'a Line, follower: &'a Line) {
        let (mut leader, mut follower) =
            (self.boxer(self.acting(), leader), self.boxer(self.acting() ^ 1, follower));
        let rules = self.rules;
        let upset = loop {
            if let Some(upset) = self.box_turn(&mut leader, &mut follower, &rules) {
                break Some(upset);
            }
            if let Some(upset) = self.box_turn(&mut follower, &mut leader, &rules) {
                break Some(upset);
            }
            self.begin_round();
            if self.is_last_round() {
                break None;
            }
        };
        self.write_back(&leader, upset);
        self.write_back(&follower, upset);
        if let Some(Upset { by, place, two_sixes }) = upset {
            let (target, is_leader) = (by ^ 1, by == leader.who);
            (self.state.up, self.state.turn.who, self.state.turn.target) =
                ((!is_leader).into(), by as u8, target as u8);
            let (line, hp) = (if is_leader { leader.line } else { follower.line }, self[target].hp);
            // Only a mortal wound asks whether the blow got through.
            let wound =
                Wound { location: Location::Body, got_through: true, two_sixes, was_mortally_wounded: false };
            self.finish_hit(target, wound, place);
            self.observer.dealt(by, hp - self[target].hp);
            if !self.is_over() {
                self.second_half(by, if place == Place::FIRST { line.deed.second() } else { None });
            }
        }
    }

    #[inline(always)]
    fn boxer(&self, who: usize, line: &'a Line) -> Boxer<'a> {
        let (own, evasion) = (&self[who], self[who ^ 1].derived.evasion);
        let drill = |blow: &Blow| {
            let attack = blow.plain.expect("a routine has only plain blows") as usize;
            let (lead, dice) = (own.derived.attack[attack] - evasion, own.derived.dice[attack]);
            Drill { counter: blow.counter, lead, dice, armor_percent: self.armor_percent[attack], hits: 0 }
        };
        let Deed::Blows(first, second) = &line.deed else { unreachable!("a routine has only plain blows") };
        let (hp, sp, alarm) = (own.hp, own.sp[Location::Body as usize], own.derived.alarm);
        Boxer { who, line, first: drill(first), second: second.as_ref().map(drill), turns: 0, hp, sp, alarm }
    }

    #[inline(always)]
    fn box_turn(&mut self, own: &mut Boxer, target: &mut Boxer, rules: &Rules) -> Option<Upset> {
        self.chance.begin_turn(own.who);
        own.turns += 1;
        let upset = self.drill(own.who, &mut own.first, target, rules, Place::FIRST);
        if upset.is_some() {
            return upset;
        }
        self.drill(own.who, own.second.as_mut()?, target, rules, Place::SECOND)
    }

    #[inline(always)]
    fn drill(
        &mut self,
        by: usize,
        drill: &mut Drill,
        target: &mut Boxer,
        rules: &Rules,
        place: Place,
    ) -> Option<Upset> {
        let hits = self.chance.opposed_d10(place, rules.exploding_d10, drill.lead, &[1]) >= 1;
        drill.hits += u32::from(hits);
        let roll = self.chance.damage(place, drill.dice, hits);
        let (got_through, lost) =
            through_armor(roll.total, armor_that_counts(target.sp, drill.armor_percent), hits);
        (target.hp, target.sp) = (target.hp - lost, worn(target.sp, rules.ablation, got_through));
        let two_sixes = hits & roll.two_sixes & rules.critical_injuries;
        (two_sixes | (target.hp < target.alarm)).then_some(Upset { by, place, two_sixes })
    }

    #[inline(always)]
    fn write_back(&mut self, boxer: &Boxer, upset: Option<Upset>) {
        let Boxer { who, turns, .. } = *boxer;
        self.observer.dealt(who ^ 1, self[who].hp - boxer.hp);
        (self[who].hp, self[who].sp[Location::Body as usize]) = (boxer.hp, boxer.sp);
        self.observer.count_many(boxer.line.counter, turns, turns);
        self.observer.count_many(boxer.first.counter, turns, boxer.first.hits);
        if let Some(second) = &boxer.second {
            let is_to_come = upset.is_some_and(|upset| (upset.by == who) & (upset.place == Place::FIRST));
            self.observer.count_many(second.counter, turns - u32::from(is_to_come), second.hits);
        }
    }
}
