//! Fighters stand on a line.

use std::cmp::Ordering;

use super::Duel;
use crate::rules::status::Status;
use crate::rules::{Became, Chance, Event, Gait, Hurt, Injury, Observer, REACH};

/// Going further than this on foot in a turn aggravates some injuries.
const CAREFUL_METRES: i16 = 4;

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    #[inline(always)]
    pub(super) fn distance(&self, who: usize, other: usize) -> i32 {
        (self[who].position - self[other].position).abs()
    }

    /// The metres of a walk: 2 x MOVE.
    fn walk(&self, who: usize) -> i32 {
        2 * self[who].movement(self.kit(who))
    }

    /// Whether it is within reach, or can walk there. A charge adds to the walk.
    pub(super) fn can_reach(&self, who: usize, target: usize, charge: i32) -> bool {
        let gap = self.distance(who, target) - REACH;
        gap <= 0 || (self[who].is(Status::CAN_TRAVEL) && gap <= self.walk(who) + charge)
    }

    /// Just far enough, once `can_reach` has allowed it.
    pub(super) fn walk_to(&mut self, who: usize, target: usize) {
        self.close_in(who, target, i32::MAX, Gait::Walks);
    }

    pub(super) fn run(&mut self, who: usize, target: usize) {
        self.close_in(who, target, 2 * self.walk(who), Gait::Runs);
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

    /// Straight away from its target, by what is left of a walk, and no further than the end of the line.
    pub(super) fn retreat(&mut self, who: usize) {
        if self[who].is(Status::HOLDING | Status::HANGING_ON) {
            return;
        }
        let (target, position, start) = (self.target(), self[who].position, &self.matchup.setup().start);
        let toward_first_side = match position.cmp(&self[target].position) {
            Ordering::Less => true,
            Ordering::Greater => false,
            Ordering::Equal => self.kit(who).sheet.side == 0,
        };
        let (direction, end) =
            if toward_first_side { (-1, -start.room) } else { (1, start.distance + start.room) };
        let walk_left = self.walk(who) - i32::from(self.state.turn.moved);
        self.travel(who, target, direction, walk_left.min((end - position).abs()), Gait::Retreats);
    }

    fn travel(&mut self, who: usize, other: usize, direction: i32, metres: i32, gait: Gait) {
        if metres > 0 && self[who].is(Status::CAN_TRAVEL) && self.both_stand(who, other) {
            self[who].position += direction * metres;
            self.note_travel(who, i32::from(self.state.turn.moved) + metres);
            self.tell(|duel| Event::Moved { who, other, metres, gait, distance: duel.distance(who, other) });
        }
    }

    /// Records that the fighter has gone at least this far this turn.
    pub(super) fn note_travel(&mut self, who: usize, metres: i32) {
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
