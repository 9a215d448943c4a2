//! Guns: range, dodging, autofire, ammunition and reloading.

use super::Duel;
use super::checks::Effort;
use crate::rules::matchup::needs_of_maneuver;
use crate::rules::{
    Attack, AutofireMargin, BURST, Chance, Event, Gun, Injury, MAX_AUTOFIRE, Maneuver, Observer, Place,
    WeaponId,
};

const REF_TO_DODGE: i32 = 8;

/// Otherwise a target leaves the shot to the range. `evasion` is before the d10.
fn is_worth_dodging(evasion: i32, dv: i32) -> bool {
    evasion + 5 >= dv
}

fn rounds_for(attack: Attack) -> u16 {
    if attack == Attack::Autofire { BURST } else { 1 }
}

/// The margins that autofire tells apart.
const MARGINS: [i32; MAX_AUTOFIRE] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/// How a shot went.
pub(super) struct Shot {
    /// 1 or more is a hit.
    pub margin: i32,
    /// What its damage dice are multiplied by.
    pub times: i32,
    /// What it was rolled against, unless that was evasion.
    pub dv: Option<i32>,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// It has rounds enough, and its table has a DV at this distance.
    #[inline(always)]
    pub(super) fn can_fire(&self, weapon: WeaponId, gun: Gun, attack: Attack, distance: i32) -> bool {
        gun.magazine.is_none_or(|full| self.rounds_spent(weapon) + rounds_for(attack) <= full)
            && gun.ranges.dv(attack, distance).is_some()
    }

    #[inline(always)]
    pub(super) fn fire(
        &mut self,
        effort: Effort,
        attack: Attack,
        weapon: WeaponId,
        gun: Gun,
        place: Place,
    ) -> Shot {
        let Effort { who, target, .. } = effort;
        let dv =
            gun.ranges.dv(attack, self.distance(who, target)).expect("a shot is legal only within range");
        let is_autofire = attack == Attack::Autofire;
        let most_times = if is_autofire { gun.autofire } else { 1 };
        let dodges = self.dodges(target, dv);
        let margin = if dodges {
            self.margin_over_evasion(effort, &MARGINS[..most_times.into()], place)
        } else {
            self.beats_dv(effort, dv, place).into()
        };
        let mut times = 1;
        if is_autofire && let Some(d10) = effort.own_roll {
            let is_over_evasion = dodges && self.rules.autofire_margin == AutofireMargin::Evasion;
            times = if is_over_evasion { margin } else { effort.total + d10.value - dv }
                .clamp(1, most_times.into());
        }
        if let Some(full) = gun.magazine {
            self[weapon.owner()].rounds_spent[weapon.slot()] += rounds_for(attack);
            self.tell(|duel| Event::Fired { who, rounds_left: full - duel.rounds_spent(weapon) });
        }
        Shot { margin, times, dv: (!dodges).then_some(dv) }
    }

    #[inline(always)]
    fn dodges(&self, who: usize, dv: i32) -> bool {
        let kit = self.kit(who);
        (kit.profile.reflexes >= REF_TO_DODGE || kit.sheet.dodges_shots)
            && !self[who].has(Injury::DismemberedLeg)
            && is_worth_dodging(self[who].derived.evasion, dv)
    }

    #[inline(always)]
    fn rounds_spent(&self, weapon: WeaponId) -> u16 {
        self[weapon.owner()].rounds_spent[weapon.slot()]
    }

    /// None if its rounds are not counted.
    pub(super) fn rounds_in(&self, weapon: WeaponId) -> Option<u16> {
        self.matchup.weapon(weapon).magazine().map(|full| full - self.rounds_spent(weapon))
    }

    /// The first carried weapon that is jammed or empty, or else the first that is not full. None if `reload` is
    /// not legal.
    pub(super) fn weapon_to_reload(&self, who: usize) -> Option<WeaponId> {
        let (fighter, (needs, _)) = (&self[who], needs_of_maneuver(Maneuver::Reload));
        if !needs.fits(fighter.status) || fighter.spare_hands() < 1 {
            return None;
        }
        let carried = || fighter.carried.own_first(who);
        (carried().find(|&weapon| self.is_jammed(weapon) || self.rounds_in(weapon) == Some(0)))
            .or_else(|| carried().find(|&weapon| self.rounds_spent(weapon) > 0))
    }

    pub(super) fn reload(&mut self, who: usize) {
        let Some(weapon) = self.weapon_to_reload(who) else { return };
        self.draw(who, weapon);
        let was_jammed = std::mem::take(&mut self[weapon.owner()].jammed[weapon.slot()]);
        let mut rounds = None;
        if self.rules.unjam_reloads || !was_jammed {
            self[weapon.owner()].rounds_spent[weapon.slot()] = 0;
            rounds = self.rounds_in(weapon);
        }
        self.tell(|_| Event::Reloaded { who, weapon, was_jammed, rounds });
    }
}
