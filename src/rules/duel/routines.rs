//! Stretches of a one-on-one in which both fighters only trade plain blows.
//!
//! Until either's status changes, each takes the same line with the same totals and has no chores, so all of that is
//! looked up once. Whatever is more than the loss of HP and armor goes back to the ordinary turn.

use super::harm::Hit;
use super::{CHORES_AFTER, CHORES_BEFORE, Duel};
use crate::rules::matchup::{Blow, Deed};
use crate::rules::{Attack, Chance, Injury, Location, Observer, Place, REACH, Status};

const NO_ROUTINE: Status = CHORES_BEFORE.union(CHORES_AFTER);

/// What a fighter does on each of its turns.
struct Routine<'a> {
    line_counter: u16,
    notes_attacks: bool,
    first: Drill<'a>,
    second: Option<Drill<'a>>,
}

/// A plain attack, with all that it needs but the dice.
struct Drill<'a> {
    blow: &'a Blow,
    attack: Attack,
    /// Its total, less the target's evasion.
    lead: i32,
    opening_margin: i32,
    dice: u8,
    armor_percent: i32,
}

impl<'a, const N: usize, C: Chance, O: Observer> Duel<'a, N, C, O> {
    /// Plays turns from the start of one, for as long as both fighters have a routine.
    #[inline(always)]
    pub(super) fn trade_blows(&mut self) {
        while N == 2
            && !O::NARRATED
            && self.may_have_routines
            && !(self[0].status | self[1].status).intersects(NO_ROUTINE)
            && self.without_routine != [self[0].status, self[1].status]
            && self.distance(0, 1) <= REACH
            && !self.is_over()
        {
            self.follow_routines();
        }
    }

    #[inline(never)]
    fn follow_routines(&mut self) {
        let (Some(first), Some(second)) = (self.routine(0), self.routine(1)) else {
            self.without_routine = [self[0].status, self[1].status];
            return;
        };
        if first.notes_attacks || second.notes_attacks {
            self.take_turns::<true>(&first, &second);
        } else {
            self.take_turns::<false>(&first, &second);
        }
    }

    /// Without `NOTES`, all that leads to a free move is compiled out.
    #[inline(always)]
    fn take_turns<const NOTES: bool>(&mut self, first: &Routine, second: &Routine) {
        if self.acting() == 1 && !self.routine_turn::<NOTES>(1, second) {
            return;
        }
        while self.routine_turn::<NOTES>(0, first) && self.routine_turn::<NOTES>(1, second) {}
    }

    /// None unless status alone picks its line.
    #[inline(always)]
    fn routine(&self, who: usize) -> Option<Routine<'a>> {
        let (own, theirs) = (&self[who], &self[who ^ 1]);
        if theirs.has(Injury::DismemberedLeg) {
            return None;
        }
        let lines = &self.lists[who].lines;
        let line = lines
            .iter()
            .find(|line| line.test.own.fits(own.status) & line.test.target.fits(theirs.status))?;
        let (Deed::Blows(first, second), true) = (&line.deed, line.is_plain && !line.retreats) else {
            return None;
        };
        let drill = |blow: &'a Blow| {
            blow.plain.map(|attack| Drill {
                blow,
                attack,
                lead: own.derived.attack[attack as usize] - theirs.derived.evasion,
                opening_margin: self.full_opening_margin(who),
                dice: own.derived.dice[attack as usize],
                armor_percent: self.matchup.armor_percent(attack),
            })
        };
        let second = if let Some(second) = second { Some(drill(second)?) } else { None };
        let notes_attacks = self.kit(who).upkeep.notes_attacks;
        Some(Routine { line_counter: line.counter, notes_attacks, first: drill(first)?, second })
    }

    /// Says whether the routines still hold.
    #[inline(always)]
    fn routine_turn<const NOTES: bool>(&mut self, who: usize, routine: &Routine) -> bool {
        self.chance.begin_turn(who);
        self.observer.count(routine.line_counter, true);
        if !self.is_uneventful::<NOTES>(who, &routine.first, Place::FIRST) {
            self.leave_routine(who, routine.second.as_ref().map(|drill| drill.blow));
            return false;
        }
        if let Some(second) = &routine.second
            && !self.is_uneventful::<NOTES>(who, second, Place::SECOND)
        {
            self.leave_routine(who, None);
            return false;
        }
        if NOTES && routine.notes_attacks {
            if self.may_have_free_move(who, who ^ 1) {
                self.leave_routine(who, None);
                return false;
            }
            self[who].status -= Status::HITS;
        }
        self.pass_turn();
        !self.is_over()
    }

    /// Makes the attack, and says whether it cost the target no more than HP and armor.
    #[inline(always)]
    fn is_uneventful<const NOTES: bool>(&mut self, who: usize, drill: &Drill, place: Place) -> bool {
        let Drill { blow, attack, lead, opening_margin, dice, armor_percent } = *drill;
        let target = who ^ 1;
        let margin = self.chance.opposed_d10(place, self.rules.exploding_d10, lead, &[1, opening_margin]);
        if margin >= opening_margin {
            self.resolve_plain_attack(who, target, attack, blow.counter, margin, place);
            return false;
        }
        let (hits, hp) = (margin >= 1, self[target].hp);
        self.observer.count(blow.counter, hits);
        if NOTES {
            self.note_attack(who, Some(attack), hits);
        }
        let hit = Hit { dice, times: 1, bonus: 0, armor_percent, armor_shift: 0, location: Location::Body };
        let wound = self.roll_damage(target, hit, hits, false, place);
        let is_eventful = wound.two_sixes | (self[target].hp < self[target].derived.alarm);
        if is_eventful {
            self.finish_hit(target, wound, place);
        }
        self.observer.dealt(who, hp - self[target].hp);
        !is_eventful
    }

    #[inline(never)]
    fn leave_routine(&mut self, who: usize, second: Option<&Blow>) {
        self.state.turn.target = (who ^ 1) as u8;
        self.second_half(who, second);
    }
}
