//! Fighters stand on a line.

use std::cmp::Ordering;

use super::Duel;
use super::acts::Act;
use crate::rules::status::Status;
use crate::rules::{Became, Chance, Event, Gait, Happening, Hurt, Injury, Observer, Place, REACH};

/// Going further than this on foot in a turn aggravates some injuries.
const CAREFUL_METRES: i16 = 4;

/// Some metres toward another fighter, or away.
#[derive(Clone, Copy)]
struct Step {
    who: usize,
    other: usize,
    to: i32,
    metres: i32,
    gait: Gait,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    #[inline(always)]
    pub(super) fn distance(&self, who: usize, other: usize) -> i32 {
        (self[who].position - self[other].position).abs()
    }

    #[inline(always)]
    pub(super) fn is_within_reach(&self, who: usize, other: usize) -> bool {
        (-REACH..=REACH).contains(&(self[who].position - self[other].position))
    }

    /// The metres of a walk: 2 x MOVE.
    fn walk(&self, who: usize) -> i32 {
        2 * self[who].derived.movement
    }

    /// Whether it is within reach, or can walk there. A charge adds to the walk.
    #[inline(always)]
    pub(super) fn can_reach(&self, who: usize, target: usize, charge: i32) -> bool {
        let gap = self.distance(who, target) - REACH;
        gap <= 0 || (self[who].is(Status::CAN_TRAVEL) && gap <= self.walk(who) + charge)
    }

    /// Just far enough, once `can_reach` has allowed it.
    pub(super) fn walk_to(&mut self, who: usize, target: usize) {
        self.close_in(who, target, i32::MAX, Gait::Walks);
    }

    pub(super) fn run(&mut self, who: usize, target: usize) {
        if !self.is_within_reach(who, target) {
            self.close_in(who, target, 2 * self.walk(who), Gait::Runs);
        }
    }

    pub(super) fn walk_without_action(&mut self, who: usize) {
        self.close_in(who, self.target(), self.walk(who), Gait::Walks);
    }

    /// How far a line that shoots `from` so many metres first walks.
    pub(super) fn metres_to_range(&self, who: usize, target: usize, from: i32) -> i32 {
        let gap = self.distance(who, target) - from;
        if gap > 0 && self[who].is(Status::CAN_TRAVEL) { gap.min(self.walk(who)) } else { 0 }
    }

    pub(super) fn walk_to_range(&mut self, who: usize, target: usize, from: i32) {
        self.close_in(who, target, self.metres_to_range(who, target, from), Gait::Walks);
    }

    /// It stops at reach.
    fn close_in(&mut self, who: usize, target: usize, most: i32, gait: Gait) {
        let direction = (self[target].position - self[who].position).signum();
        self.travel(who, target, direction, most.min(self.distance(who, target) - REACH), gait);
    }

    pub(super) fn advance(&mut self, who: usize, target: usize, metres: i32) {
        self.close_in(who, target, metres, Gait::Goes);
        self.let_go_if_parted();
    }

    /// By what is left of a walk.
    pub(super) fn retreat(&mut self, who: usize) {
        self.withdraw(who, self.target(), self.walk(who) - i32::from(self.state.turn.moved));
    }

    /// Straight away from the other, and no further than the end of the line.
    pub(super) fn withdraw(&mut self, who: usize, other: usize, metres: i32) {
        if !self[who].is(Status::HOLDING | Status::HANGING_ON) {
            let direction = self.away_from(other, who);
            self.travel(who, other, direction, metres.min(self.room(who, direction)), Gait::Retreats);
            if self[who].is(Status::HUNG_ON_TO) {
                self.let_go_if_parted();
            }
        }
    }

    /// The way that takes a fighter away from another. From the same spot, that is toward its own side's end.
    fn away_from(&self, other: usize, who: usize) -> i32 {
        match self[who].position.cmp(&self[other].position) {
            Ordering::Less => -1,
            Ordering::Equal if self.kit(who).sheet.side == 0 => -1,
            _ => 1,
        }
    }

    /// The metres to the end of the line.
    fn room(&self, who: usize, direction: i32) -> i32 {
        let start = &self.matchup.setup().start;
        let end = if direction < 0 { -start.room } else { start.distance + start.room };
        (end - self[who].position).abs()
    }

    /// Below 0 it is a pull, which stops at reach unless the puller goes along.
    pub(super) fn push(&mut self, by: usize, who: usize, metres: i32, follow: bool) {
        let can_follow =
            self[by].is(Status::CAN_TRAVEL) || (!self[by].is(Status::PRONE) && self.is_holding(who, by));
        let follows = follow && can_follow;
        let direction = self.away_from(by, who) * metres.signum();
        let room = match (metres > 0, follows) {
            (true, _) => self.room(who, direction),
            (false, true) => self.room(by, direction),
            (false, false) => (self.distance(by, who) - REACH).max(0),
        };
        let gone = metres.abs().min(room);
        self[who].position += direction * gone;
        if follows {
            self[by].position += direction * gone;
            self.note_travel(by, i32::from(self.state.turn.moved) + gone);
        }
        self.tell(|duel| Event::Pushed {
            who,
            by,
            metres: gone * metres.signum(),
            distance: duel.distance(by, who),
        });
        self.let_go_if_parted();
    }

    #[inline(always)]
    fn travel(&mut self, who: usize, other: usize, direction: i32, metres: i32, gait: Gait) {
        if metres <= 0 || !self[who].is(Status::CAN_TRAVEL) || !self.both_stand(who, other) {
            return;
        }
        let to = self[who].position + direction * metres;
        let step = Step { who, other, to, metres, gait };
        if self.watch.crossings { self.take_watched_step(step) } else { self.take_step(step) }
    }

    #[inline(always)]
    fn take_step(&mut self, Step { who, other, to, metres, gait }: Step) {
        self[who].position = to;
        self.note_travel(who, i32::from(self.state.turn.moved) + metres);
        self.tell(|duel| Event::Moved { who, other, metres, gait, distance: duel.distance(who, other) });
    }

    /// Coming within reach or leaving it is an act.
    #[inline(never)]
    fn take_watched_step(&mut self, step @ Step { who, other, to, .. }: Step) {
        let (from, there) = (self[who].position, self[other].position);
        let [was_near, is_near] = [from, to].map(|position| (position - there).abs() <= REACH);
        if was_near == is_near {
            return self.take_step(step);
        }
        let happening = if is_near { Happening::Approach } else { Happening::Leave };
        self.state.turn.crossings = self.state.turn.crossings.wrapping_add(1);
        let act = Act::new(who, other, Place::CROSSINGS.nth(self.state.turn.crossings.into()));
        self.as_act(
            |_| act,
            |duel| {
                // A move that comes first may floor the fighter, or move either of them.
                if duel.is_allowed(other, happening)
                    && duel[who].is(Status::CAN_TRAVEL)
                    && (duel[who].position, duel[other].position) == (from, there)
                {
                    duel.take_step(step);
                    duel.note(other, happening, 1);
                }
            },
        );
    }

    /// Records that the fighter has gone at least this far, if the turn is its own.
    #[inline(always)]
    pub(super) fn note_travel(&mut self, who: usize, metres: i32) {
        if who != self.acting() {
            return;
        }
        let on_foot = !self[who].is(Status::MOUNTED);
        let turn = &mut self.state.turn;
        let further = (metres.min(i16::MAX.into()) as i16 - turn.moved).max(0);
        turn.moved += further;
        turn.moved_on_foot += if on_foot { further } else { 0 };
    }

    /// The injuries that punish movement, at the end of a turn.
    pub(super) fn pay_for_moving(&mut self, who: usize) {
        let went_far = self.state.turn.moved_on_foot > CAREFUL_METRES && !self.is_over() && !self.is_out(who);
        let off_balance = went_far && (self[who].has(Injury::DamagedEar) || self[who].has(Injury::LostEar));
        if off_balance != self[who].is(Status::OFF_BALANCE) {
            self[who].status.set(Status::OFF_BALANCE, off_balance);
            self.refresh(who);
        }
        if off_balance {
            self.tell(|_| Event::Became { who, now: Became::OffBalance });
        }
        if went_far {
            for injury in [Injury::BrokenRibs, Injury::ForeignObjectBody, Injury::ForeignObjectHead] {
                if self[who].has(injury) {
                    self.hurt(who, self.rules.injury_damage, Hurt::Moving);
                }
            }
            self.take_stock(who);
        }
    }
}
