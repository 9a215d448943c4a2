//! What one fighter's plain attacks can be expected to do to one enemy.

use super::actions::best_first;
use super::odds;
use crate::rules::{
    Aim, Attack, Damage, Defeat, Location, Profile, Ranges, Rules, Setup, Sheet, Skill, Style, System,
    USUAL_DICE, Weapon, armor_that_counts, dodges_shot,
};

/// An injury's lasting effects, beyond its damage, in HP.
const INJURY: f64 = 2.0;

/// The circumstances of an attack.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub weapon: Option<Weapon>,
    /// Whether the target is held or locked.
    pub pinned: bool,
    /// In `aif`, the target's dice.
    pub defense_dice: u8,
}

impl Scene {
    pub fn with(weapon: Option<Weapon>) -> Self {
        Scene { weapon, pinned: false, defense_dice: USUAL_DICE }
    }
}

pub struct Attacker<'a> {
    pub setup: &'a Setup,
    pub rules: &'a Rules,
    pub sheet: &'a Sheet,
    pub profile: Profile,
    pub foe: &'a Sheet,
    pub foe_profile: Profile,
    /// The damage that puts the enemy out.
    pub to_win: f64,
}

impl<'a> Attacker<'a> {
    pub fn new(setup: &'a Setup, who: usize, foe: usize) -> Self {
        let foe_profile = Profile::new(setup, foe);
        let lingers = setup.system == System::Aif || setup.rules.defeat == Defeat::Dead;
        Attacker {
            setup,
            rules: &setup.rules,
            sheet: &setup.sheets[who],
            profile: Profile::new(setup, who),
            foe: &setup.sheets[foe],
            to_win: f64::from(foe_profile.hp) * if lingers { 1.25 } else { 1.0 },
            foe_profile,
        }
    }

    pub fn is_aif(&self) -> bool {
        self.setup.system == System::Aif
    }

    /// The attacks open to it, the weapon's first.
    pub fn attacks(&self, weapon: Option<Weapon>) -> impl Iterator<Item = Attack> + use<> {
        let armed = weapon.map(|weapon| if weapon.gun.is_some() { Attack::Shoot } else { Attack::Weapon });
        let strikes = self.is_aif() || self.sheet.level(Style::Any) >= 1;
        [armed, strikes.then_some(Attack::Strike), (!self.is_aif()).then_some(Attack::Punch)]
            .into_iter()
            .flatten()
    }

    /// What the enemy defends with, before its dice.
    pub fn defense(&self, scene: Scene) -> i32 {
        let armed_skill = if self.foe.weapon().is_some() { self.foe.weapon_skill } else { 0 };
        let skill = if self.is_aif() { self.foe.hand_to_hand.max(armed_skill) } else { 0 };
        self.foe_profile.defense + skill + self.defense_modifier(scene)
    }

    fn defense_modifier(&self, scene: Scene) -> i32 {
        self.foe.modifier * i32::from(self.rules.penalties_on_defense)
            + self.rules.restrained_defense * i32::from(scene.pinned)
    }

    /// The chance that a check with this base makes a DV.
    pub fn makes(&self, base: i32, dv: i32) -> f64 {
        odds::d10(self.rules).at_least(self.rules.total_to_make(dv) - base - self.sheet.modifier)
    }

    /// The chance that a check with this base beats the enemy's evasion by the margin.
    pub fn lands(&self, base: i32, margin: i32, scene: Scene) -> f64 {
        odds::opposed_d10(self.rules).at_least(margin + self.defense(scene) - base - self.sheet.modifier)
    }

    /// The chance that it beats the enemy's DEX and skill.
    pub fn outdoes(&self, base: i32, skill: Skill, scene: Scene) -> f64 {
        let against = self.foe_profile.dex + self.foe.skill(skill) + self.defense_modifier(scene);
        odds::opposed_d10(self.rules).at_least(1 + against - base - self.sheet.modifier)
    }

    /// The chance of a grab, a snatch, or an escape from a grab.
    pub fn outwrestles(&self, bonus: i32) -> f64 {
        self.outdoes(self.profile.attack[Attack::Punch as usize] + bonus, Skill::BRAWLING, Scene::with(None))
    }

    /// The chance of a hit by this margin. The `boost` is LUCK, or in `aif` the dice.
    pub fn hits(&self, attack: Attack, aim: Option<Aim>, boost: i32, margin: i32, scene: Scene) -> f64 {
        let base = self.profile.attack[attack as usize];
        if self.is_aif() {
            return odds::pools(boost as u8, scene.defense_dice)
                .at_least(margin + self.defense(scene) - base);
        }
        let base = base + boost + aim.map_or(0, |_| self.rules.aim_penalty);
        let dv = Ranges::Pistol.dv(Attack::Shoot, 0).filter(|_| attack == Attack::Shoot);
        match dv.filter(|&dv| !dodges_shot(self.foe_profile.reflexes, self.defense(scene), dv)) {
            Some(dv) => self.makes(base, dv),
            None => self.lands(base, margin, scene),
        }
    }

    pub fn damage_of(&self, attack: Attack, weapon: Option<Weapon>) -> Damage {
        let armor_percent = self.rules.armor_percent(attack);
        Damage {
            dice: weapon.filter(|_| !attack.is_unarmed()).map(|weapon| weapon.dice),
            bonus: 0,
            armor_percent,
        }
    }

    /// The HP that a hit takes, on average over a fight in which it wears the armor down.
    pub fn harm(&self, damage: Damage, location: Location) -> f64 {
        let (sp, times, wear) = match location {
            Location::Body => (self.foe.armor.body, 1, 2),
            Location::Head => (self.foe.armor.head, 2, 1),
        };
        let [fresh, worn] = [sp, (sp - wear * self.rules.ablation).max(0)]
            .map(|sp| armor_that_counts(sp, damage.armor_percent));
        let critical = f64::from(self.rules.injury_damage) + INJURY;
        odds::mean_over_damage(damage.dice.unwrap_or(self.profile.unarmed_dice), |roll| {
            let total = roll.total + damage.bonus;
            let through = if total > fresh { times * (total - worn) } else { 0 };
            let injury = if roll.two_sixes && self.rules.critical_injuries { critical } else { 0.0 };
            (f64::from(through) + injury).min(self.to_win)
        })
    }

    /// The chance that a hit on the body gets through the armor.
    pub fn pierces(&self, damage: Damage) -> f64 {
        let armor = armor_that_counts(self.foe.armor.body, damage.armor_percent);
        let dice = damage.dice.unwrap_or(self.profile.unarmed_dice);
        odds::mean_over_damage(dice, |roll| f64::from(roll.total + damage.bonus > armor))
    }

    /// In `aif`: what a hit takes, and what one to the vitals takes.
    pub fn aif_harm(&self, attack: Attack, weapon: Option<Weapon>) -> (f64, f64) {
        let plain = match weapon.filter(|_| attack == Attack::Weapon) {
            Some(weapon) => 3.5 * f64::from(weapon.dice) + f64::from(weapon.bonus + self.profile.force_bonus),
            None => self.profile.unarmed_by_skill.into(),
        };
        let [plain, vitals] = [plain, 2.0 * plain].map(|harm| harm.clamp(0.0, self.to_win));
        ((2.0 * plain + vitals) / 3.0, vitals)
    }

    /// In `aif`: its attack that takes most with a hit to the vitals, and how much.
    pub fn heaviest_blow(&self) -> (Attack, f64) {
        let weapon = self.sheet.weapon();
        best_first(self.attacks(weapon).map(|attack| (attack, self.aif_harm(attack, weapon).1)))[0]
    }

    /// The HP that one attack takes on average, with no opening taken.
    pub fn expected(&self, attack: Attack, aim: Option<Aim>, boost: i32, scene: Scene) -> f64 {
        let hits = |margin| self.hits(attack, aim, boost, margin, scene);
        if self.is_aif() {
            let (usual, vitals) = self.aif_harm(attack, scene.weapon);
            return (hits(0) + hits(1)) / 2.0 * usual + hits(self.rules.opening_margin) * (vitals - usual);
        }
        hits(1) * self.harm(self.damage_of(attack, scene.weapon), Location::aimed_at(aim))
    }

    /// The HP that it takes in a turn of its best plain attacks.
    pub fn pace(&self, scene: Scene) -> f64 {
        if self.is_aif() {
            return self.pace_with_dice(USUAL_DICE, scene);
        }
        let of = |attack| {
            let times = if pairs(attack, scene.weapon) { 2.0 } else { 1.0 };
            (times * self.expected(attack, None, 0, scene)).max(self.expected(
                attack,
                Some(Aim::Head),
                0,
                scene,
            ))
        };
        self.attacks(scene.weapon).map(of).fold(0.0, f64::max)
    }

    pub fn pace_with_dice(&self, dice: u8, scene: Scene) -> f64 {
        self.attacks(scene.weapon)
            .map(|attack| self.expected(attack, None, dice.into(), scene))
            .fold(0.0, f64::max)
    }
}

/// Whether an attack can be one of two.
pub fn pairs(attack: Attack, weapon: Option<Weapon>) -> bool {
    attack.is_unarmed() || weapon.is_some_and(|weapon| weapon.rof >= 2)
}
