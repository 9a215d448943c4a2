//! Fighters stand on a line, and only ever close in.

use super::Duel;
use crate::rules::status::Status;
use crate::rules::{Became, Chance, Event, Hurt, Injury, Observer, REACH};

/// Going further than this on foot in a turn aggravates some injuries.
const CAREFUL_METRES: i16 = 4;

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    #[inline(always)]
    pub(super) fn distance(&self, who: usize, other: usize) -> i32 {
        (self[who].position - self[other].position).abs()
    }

    /// Whether it is within reach, or can walk there. A charge adds to the walk.
    pub(super) fn can_reach(&self, who: usize, target: usize, charge: i32) -> bool {
        let gap = self.distance(who, target) - REACH;
        gap <= 0
            || (self[who].is(Status::CAN_TRAVEL) && gap <= 2 * self[who].movement(self.kit(who)) + charge)
    }

    /// Just far enough, once `can_reach` has allowed it.
    pub(super) fn walk_to(&mut self, who: usize, target: usize) {
        self.travel(who, target, i32::MAX, false);
    }

    pub(super) fn run(&mut self, who: usize, target: usize) {
        self.travel(who, target, 4 * self[who].movement(self.kit(who)), true);
    }

    pub(super) fn walk_without_action(&mut self, who: usize) {
        self.travel(who, self.target(), 2 * self[who].movement(self.kit(who)), false);
    }

    fn travel(&mut self, who: usize, toward: usize, most: i32, running: bool) {
        let metres = most.min(self.distance(who, toward) - REACH);
        if metres > 0 && self[who].is(Status::CAN_TRAVEL) && self.both_stand(who, toward) {
            let direction = (self[toward].position - self[who].position).signum();
            self[who].position += direction * metres;
            self.note_travel(who, i32::from(self.state.turn.moved) + metres);
            self.tell(|duel| Event::Moved {
                who,
                toward,
                metres,
                running,
                distance: duel.distance(who, toward),
            });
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
