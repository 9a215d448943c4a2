//! The contests of force and pain in holds and joint locks.

use super::Duel;
use crate::rules::group::Group;
use crate::rules::profile::exceeds;
use crate::rules::status::Status;
use crate::rules::{
    Against, Chance, Dice, Event, GroupStrength, LockPain, LockTies, Maneuver, Observer, Place, Roll, Rolled,
    Total, Tried,
};

/// The margin that breaks a hold. A tie goes to the greater force, and to the holders when that is equal too.
pub fn margin_to_break_hold(victim_force: f64, holders_force: f64) -> i32 {
    if exceeds(victim_force, holders_force) { 0 } else { 1 }
}

impl LockTies {
    /// The victim's margin that ends a lock.
    pub fn margin_to_end_lock(self) -> i32 {
        i32::from(self == LockTies::Holder)
    }
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    pub(super) fn force(&self, who: usize) -> f64 {
        self.kit(who).profile.force
    }

    fn force_of(&self, group: Group) -> f64 {
        group.map(|who| self.force(who)).sum()
    }

    pub(super) fn is_futile(&self, victim: usize) -> bool {
        self.rules.is_futile(self.force_of(self[victim].holders), self.force(victim))
    }

    pub(super) fn whole_side_is_futile(&self, victim: usize) -> bool {
        let side = self.kit(victim).enemies.among(self.state.standing);
        self.rules.is_futile(self.force_of(side), self.force(victim))
    }

    /// After the holders have changed.
    pub(super) fn weigh_hold(&mut self, victim: usize) {
        let overpowered = self[victim].is(Status::HELD)
            && self.rules.is_overpowering(self.force_of(self[victim].holders), self.force(victim));
        self[victim].status.set(Status::OVERPOWERED, overpowered);
    }

    /// 2d6 + strength on each side.
    pub(super) fn breaks_hold(&mut self, who: usize, target: usize, place: Place) -> bool {
        let holders = self[who].holders;
        let strengths = holders.map(|holder| self.kit(holder).profile.strength);
        let against = match self.rules.group_strength {
            GroupStrength::Sum => strengths.sum(),
            GroupStrength::Strongest => strengths.max().unwrap_or(0),
        };
        let own = self[who].getting_free(Total::of(self.kit(who).profile.strength));
        let needs = margin_to_break_hold(self.force(who), self.force_of(holders));
        let (roll, lead) = (Roll::opposed(Dice::D6(2)), own.sum() - against);
        let margin = self.chance.roll(place, roll, lead, &[needs]);
        let (rolled, success) = (Rolled { roll, value: margin - lead }, margin >= needs);
        let (tried, against) = (Tried::Maneuver(Maneuver::Escape), Against::Opposed(Total::of(against)));
        self.tell(|_| Event::Check {
            who,
            target,
            tried,
            own,
            against,
            rolled,
            own_roll: None,
            needs,
            success,
        });
        success
    }

    /// The pain test: willpower + 2d6, against the holders' unarmed damage + 2d6.
    pub(super) fn withstands_pain(&mut self, victim: usize, place: Place) -> bool {
        let by_skill = self.is_aif || self.rules.lock_pain == LockPain::Skill;
        let (dice, pain) = self[victim].holders.fold((0, 0), |(dice, pain), holder| {
            let (more_dice, more_pain) = self.kit(holder).profile.unarmed_damage(by_skill);
            (dice + more_dice, pain + more_pain)
        });
        let own = self[victim].getting_free(Total::of(self.kit(victim).profile.willpower));
        let (roll, lead) = (Roll { own: Dice::D6(2), against: Dice::D6(2 + dice) }, own.sum() - pain);
        let needs = self.rules.lock_ties.margin_to_end_lock();
        let margin = self.chance.roll(place, roll, lead, &[needs]);
        let (rolled, shaken_off) = (Rolled { roll, value: margin - lead }, margin >= needs);
        self.tell(|_| Event::PainTest { victim, own, pain, rolled, shaken_off });
        shaken_off
    }
}
