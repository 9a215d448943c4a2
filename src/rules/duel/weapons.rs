//! Weapons changing hands.

use super::Duel;
use crate::rules::status::Status;
use crate::rules::{Became, Chance, Event, Observer};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// A `fixed` weapon stays. A newer drop replaces an older one.
    pub(super) fn drop_weapon(&mut self, who: usize) {
        if self[who].is(Status::DISARMABLE) {
            self[who].on_floor = self[who].in_hand.take();
            self.tell(|_| Event::Became { who, now: Became::WeaponDropped });
            self.refresh(who);
        }
    }

    /// It falls to the floor unless the taker is unarmed, with a usable hand.
    pub(super) fn take_weapon(&mut self, by: usize, who: usize) {
        if self[by].is(Status::ARMED) || !self[by].is(Status::HAS_HAND) {
            self.drop_weapon(who);
        } else if self[who].is(Status::DISARMABLE) {
            self[by].in_hand = self[who].in_hand.take();
            self.tell(|_| Event::WeaponTaken { who, by });
            self.refresh(who);
            self.refresh(by);
        }
    }

    pub(super) fn destroy_weapon(&mut self, who: usize) {
        if self[who].in_hand.take().is_some() {
            self.tell(|_| Event::Became { who, now: Became::WeaponBroken });
            self.refresh(who);
        }
    }

    pub(super) fn pick_up_weapon(&mut self, who: usize) {
        self[who].in_hand = self[who].on_floor.take();
        self.refresh(who);
    }
}
