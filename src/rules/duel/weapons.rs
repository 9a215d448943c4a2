//! Which weapon an attack uses, and weapons changing hands.

use super::Duel;
use crate::rules::matchup::Blow;
use crate::rules::status::Status;
use crate::rules::{
    Attack, Became, Chance, Disarm, Event, Happening, Observer, Place, SwappedWeapon, WeaponId,
};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// The first carried weapon that can make this attack from this far away, given that status allows the attack.
    #[inline(always)]
    pub(super) fn weapon_for(
        &self,
        who: usize,
        attack: Attack,
        blow: &Blow,
        distance: i32,
    ) -> Option<WeaponId> {
        for id in self[who].derived.wieldable.among(self.matchup.weapons_for(attack)).own_first(who) {
            let weapon = self.matchup.weapon(id);
            if (weapon.is_quick()
                || !blow.in_pair
                || (self.watch.quickens && self.is_quickened(who, attack, id)))
                && !self.is_jammed(id)
                && weapon.gun.is_none_or(|gun| self.can_fire(id, gun, attack, distance))
            {
                return Some(id);
            }
        }
        None
    }

    /// Whether a change gives the weapon ROF 2 against whomever the fighter faces.
    #[inline(never)]
    fn is_quickened(&self, who: usize, attack: Attack, weapon: WeaponId) -> bool {
        let other = if who == self.acting() { self.target() } else { self.acting() };
        self.changed_rof(&self.attack_as_act(who, other, attack, Some(weapon), Place::FIRST)) == Some(2)
    }

    /// A carried weapon comes to hand, for free.
    #[inline(always)]
    pub(super) fn draw(&mut self, who: usize, weapon: WeaponId) {
        if self[who].in_hand != Some(weapon) {
            if self.rules.swapped_weapon == SwappedWeapon::Dropped {
                self.drop_weapon(who);
            }
            self.tell(|_| Event::Drew { who, weapon });
            self.take_in_hand(who, weapon);
        }
    }

    #[inline(always)]
    pub(super) fn is_jammed(&self, weapon: WeaponId) -> bool {
        self[weapon.owner()].jammed[weapon.slot()]
    }

    pub(super) fn jam(&mut self, who: usize, weapon: WeaponId) {
        self[weapon.owner()].jammed[weapon.slot()] = true;
        self.tell(|_| Event::Became { who, now: Became::WeaponJammed });
    }

    /// Unless a move stops it. A weapon that is lost with a hand is no disarm.
    pub(super) fn disarm(&mut self, by: usize, who: usize, how: Disarm) {
        let needs = if how == Disarm::Break { Status::ARMED } else { Status::DISARMABLE };
        if !self[who].is(needs) || !self.befalls(who, Happening::Disarm) {
            return;
        }
        let can_take = match how {
            Disarm::Break => return self.destroy_weapon(who),
            Disarm::Drop => false,
            Disarm::Take => !self[by].is(Status::ARMED) && self[by].is(Status::HAS_HAND),
            Disarm::Seize => self[by].is(Status::FREE_HAND),
        };
        if can_take { self.take_weapon(by, who) } else { self.drop_weapon(who) }
    }

    /// A `fixed` weapon stays. A newer drop replaces an older one.
    pub(super) fn drop_weapon(&mut self, who: usize) {
        if self[who].is(Status::DISARMABLE) {
            self[who].on_floor = self.empty_hand(who);
            self.tell(|_| Event::Became { who, now: Became::WeaponDropped });
            self.refresh(who);
        }
    }

    /// A taker who is armed keeps its own weapon in hand.
    fn take_weapon(&mut self, by: usize, who: usize) {
        if self[who].is(Status::DISARMABLE)
            && let Some(weapon) = self.empty_hand(who)
        {
            self.tell(|_| Event::WeaponTaken { who, by });
            self.refresh(who);
            self[by].carried.add(weapon);
            self.take_in_hand(by, self[by].in_hand.unwrap_or(weapon));
        }
    }

    fn destroy_weapon(&mut self, who: usize) {
        if self.empty_hand(who).is_some() {
            self.tell(|_| Event::Became { who, now: Became::WeaponBroken });
            self.refresh(who);
        }
    }

    pub(super) fn pick_up_weapon(&mut self, who: usize) {
        if let Some(weapon) = self[who].on_floor.take() {
            self.take_in_hand(who, weapon);
        }
    }

    fn take_in_hand(&mut self, who: usize, weapon: WeaponId) {
        self[who].carried.add(weapon);
        self[who].in_hand = Some(weapon);
        self.refresh(who);
    }

    /// The weapon in hand is no longer carried. `refresh` must follow.
    fn empty_hand(&mut self, who: usize) -> Option<WeaponId> {
        let weapon = self[who].in_hand.take()?;
        self[who].carried.remove(weapon);
        Some(weapon)
    }
}
