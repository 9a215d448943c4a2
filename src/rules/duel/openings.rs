//! What an unarmed hit with a wide margin can do in place of damage.

use super::Duel;
use crate::rules::chance::Next;
use crate::rules::status::Status;
use crate::rules::{Chance, Dice, Disarm, Event, Observer, Opening, Place, RestraintKind, Rolled, Tried};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Below this margin, no opening need be considered.
    #[inline(always)]
    pub(super) fn least_opening_margin(&self, who: usize, target: usize) -> i32 {
        self.upkeep(who).opening_margin[usize::from(self.has_holders_to_join(target))]
    }

    #[inline(always)]
    pub(super) fn full_opening_margin(&self, who: usize) -> i32 {
        self.upkeep(who).opening_margin[0]
    }

    #[inline(always)]
    pub(super) fn margin_to_hold(&self, target: usize) -> i32 {
        if self.has_holders_to_join(target) { self.rules.join_margin } else { self.rules.opening_margin }
    }

    #[inline(always)]
    fn has_holders_to_join(&self, target: usize) -> bool {
        N > 2 && self[target].is(Status::HELD | Status::HUNG_ON_TO)
    }

    /// Says whether an opening replaced the damage.
    #[inline(never)]
    pub(super) fn take_opening(
        &mut self,
        who: usize,
        target: usize,
        margin: i32,
        hits: bool,
        place: Place,
    ) -> bool {
        if !hits || self[who].is(Status::HELD_OR_LOCKED) {
            return false;
        }
        let Some(choice) = (self.lists[who % N].openings.iter()).find(|choice| {
            self.is_available(choice.opening, who, target, margin) && self.passes(&choice.test, who, target)
        }) else {
            return false;
        };
        self.observer.count(choice.line_counter, true);
        let (opening, place) = (choice.opening, place.then(Next::Opening));
        if opening == Opening::Damage {
            return false;
        }
        self.tell(|_| Event::Did { who, target, tried: Tried::Opening(opening) });
        let mut success = true;
        match opening {
            Opening::Damage => {}
            Opening::DisarmTake => self.disarm(who, target, Disarm::Take),
            Opening::DisarmDrop => self.disarm(who, target, Disarm::Drop),
            Opening::DisarmBreak => success = self.break_weapon(who, target, place),
            Opening::MakeProne => self.knock_prone(target),
            Opening::Hold => success = self.seize(who, target, RestraintKind::Hold, place),
            Opening::JointLock => success = self.seize(who, target, RestraintKind::Lock, place),
        }
        self.observer.count(choice.counter, success);
        true
    }

    /// The part that status does not show.
    fn is_available(&self, opening: Opening, who: usize, target: usize, margin: i32) -> bool {
        let rules = &self.rules;
        match opening {
            Opening::Damage => true,
            Opening::Hold => margin >= self.margin_to_hold(target) && !self.whole_side_is_futile(target),
            _ if margin < rules.opening_margin => false,
            Opening::MakeProne => {
                rules.can_floor(self.force(who), self.force(target), self.kit(target).sheet.mass)
            }
            _ => true,
        }
    }

    fn break_weapon(&mut self, who: usize, target: usize, place: Place) -> bool {
        let durability = self.matchup.weapon_in(self[target].in_hand).map_or(0, |weapon| weapon.durability);
        let (dice, unarmed) = self.kit(who).profile.unarmed_damage(self.is_aif);
        let roll = Dice::D6(dice).into();
        let damage = self.chance.roll(place, roll, unarmed, &[durability]);
        let (rolled, broken) = (Rolled { roll, value: damage - unarmed }, damage >= durability);
        self.tell(|_| Event::Break { who, unarmed, rolled, durability, broken });
        if broken {
            self.disarm(who, target, Disarm::Break);
        }
        broken
    }
}
