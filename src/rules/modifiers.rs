//! What is added to each roll, and why.

use super::matchup::{Kit, Matchup};
use super::state::Fighter;
use super::status::Status;
use super::total::{Total, Why};
use super::{Aim, Applies, Attack, Injury, Move, Skill, System, Weapon};

impl Fighter {
    /// `base` with the general modifier.
    #[inline(always)]
    pub fn general(&self, base: i32, kit: &Kit, matchup: &Matchup) -> Total {
        let rules = &matchup.setup().rules;
        if matchup.setup().system == System::Aif {
            return Total::of(base);
        }
        let mortal = self.is(Status::MORTALLY_WOUNDED);
        let feels_wounds = self.is(Status::WOUNDED) && !kit.sheet.ignores_wounds;
        Total::of(base)
            .plus(Why::Own, kit.sheet.modifier)
            .plus_if(feels_wounds && !mortal, Why::Wounded, rules.wounded_penalty)
            .plus_if(mortal, Why::MortallyWounded, rules.mortal_penalty)
            .plus_if(self.has(Injury::BrainInjury), Why::BrainInjury, -2)
            .plus_if(self.has(Injury::Concussion), Why::Concussion, -2)
            .plus_if(self.is(Status::GRABBED | Status::GRABBING), Why::Grab, rules.grab_penalty)
            .plus(Why::Lingering, self.lingering_on(Applies::Checks))
    }

    /// `base` with the defense modifier.
    #[inline(always)]
    pub fn defense(&self, base: i32, kit: &Kit, matchup: &Matchup) -> Total {
        let rules = &matchup.setup().rules;
        let total =
            if rules.penalties_on_defense { self.general(base, kit, matchup) } else { Total::of(base) };
        total
            .plus_if(self.is(Status::HELD_OR_LOCKED), Why::Restrained, rules.restrained_defense)
            .plus_if(self.is(Status::PRONE), Why::Prone, rules.prone_defense)
            .plus(Why::Lingering, self.lingering_on(Applies::Defense))
    }

    #[inline(always)]
    pub fn evasion_total(&self, kit: &Kit, matchup: &Matchup) -> Total {
        if self.has(Injury::DismemberedLeg) {
            return Total::of(0);
        }
        // Only `aif` fighters have these two skills.
        let weapon_skill = if self.is(Status::ARMED) { kit.sheet.weapon_skill } else { i32::MIN };
        self.defense(kit.profile.defense + kit.sheet.hand_to_hand.max(weapon_skill), kit, matchup)
    }

    #[inline(always)]
    pub fn attack_total(&self, attack: Attack, kit: &Kit, matchup: &Matchup) -> Total {
        let base = kit.profile.attack_base(&kit.sheet, attack, matchup.weapon_in(self.in_hand));
        self.with_attack_modifiers(self.general(base, kit, matchup), attack, kit, matchup)
    }

    /// `total` has the general modifier already.
    #[inline(always)]
    pub fn with_attack_modifiers(&self, total: Total, attack: Attack, kit: &Kit, matchup: &Matchup) -> Total {
        let weapon = if attack.is_unarmed() { None } else { matchup.weapon_in(self.in_hand) };
        let shot = attack.is_shot();
        self.attacking(total, kit, matchup)
            .plus(Why::Excellent, weapon.map_or(0, Weapon::attack_bonus))
            .plus_if(!shot && self.has(Injury::TornMuscle), Why::TornMuscle, -2)
            .plus_if(!attack.is_unarmed() && self.has(Injury::CrushedFingers), Why::CrushedFingers, -4)
            .plus_if(shot && self.has(Injury::LostEye), Why::LostEye, -4)
            .plus_if(shot && self.has(Injury::DamagedEye), Why::DamagedEye, -2)
    }

    #[inline(always)]
    pub fn with_move_modifiers(
        &self,
        mut total: Total,
        special: &Move,
        kit: &Kit,
        matchup: &Matchup,
    ) -> Total {
        if special.is_attack() {
            total = self.attacking(total, kit, matchup).plus_if(
                self.has(Injury::TornMuscle),
                Why::TornMuscle,
                -2,
            );
        }
        if special.escapes() { self.getting_free(total) } else { total }
    }

    /// DEX + Brawling, for either side of a grab.
    pub fn brawling(kit: &Kit) -> i32 {
        kit.profile.dex + kit.sheet.skill(Skill::BRAWLING)
    }

    #[inline(always)]
    pub fn getting_free(&self, total: Total) -> Total {
        total.plus(Why::Grip, self.grip_penalty.into())
    }

    #[inline(always)]
    fn attacking(&self, total: Total, kit: &Kit, matchup: &Matchup) -> Total {
        total
            .plus(Why::AttackBonus, kit.sheet.attack_bonus)
            .plus_if(self.is(Status::LOCKED), Why::Locked, matchup.setup().rules.locked_attack)
            .plus(Why::Lingering, self.lingering_on(Applies::Attacks))
    }

    #[inline(always)]
    fn lingering_on(&self, on: Applies) -> i32 {
        self.lingering_sums[on as usize].into()
    }
}

impl Matchup {
    pub(super) fn aim_penalty(&self, aim: Option<Aim>) -> i32 {
        if aim.is_some() { self.setup().rules.aim_penalty } else { 0 }
    }
}
