//! What follows from a character sheet.

use super::{Attack, Dice, Move, Quantity, Rules, Setup, Sheet, Skill, Stat, Style, System, Weapon};

/// Forces this close, in newtons, count as equal.
const SAME_FORCE: f64 = 1e-6;

/// A fighter's derived values, unhurt and free.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub hp: i32,
    /// Wounded below this.
    pub half_hp: i32,
    /// REF and DEX, lowered by armor.
    pub reflexes: i32,
    pub dex: i32,
    /// MOVE with the armor's penalty.
    pub movement: i32,
    pub initiative: i32,
    /// What holds use: BODY and WILL, or their `aif` counterparts.
    pub strength: i32,
    pub willpower: i32,
    pub force: f64,
    /// What force adds to damage in `aif`: 1 per full 1,000 N.
    pub force_bonus: i32,
    /// Damage dice by BODY.
    pub unarmed_dice: u8,
    /// A cyberarm may make these more.
    pub punch_dice: u8,
    /// Unarmed damage in `aif`, and a lock's pain with `lock_pain = "skill"`.
    pub unarmed_by_skill: i32,
    /// The base of each [`Attack`]. For `shoot`, that is with a handgun.
    pub attack: [i32; Attack::COUNT],
    /// The base of its evasion; in `aif`, its parry and speed bonus.
    pub defense: i32,
}

impl Profile {
    pub fn new(setup: &Setup, fighter: usize) -> Self {
        let sheet = &setup.sheets[fighter];
        match setup.system {
            System::Red | System::Hybrid => Self::red(sheet, &setup.rules),
            System::Aif => Self::aif(sheet),
        }
    }

    fn red(sheet: &Sheet, rules: &Rules) -> Self {
        let hp = sheet.hp.unwrap_or(10 + 5 * half_up(sheet.body + sheet.will));
        let reflexes = (sheet.reflexes + sheet.armor.penalty).max(0);
        let dex = (sheet.dex + sheet.armor.penalty).max(0);
        let force = sheet.force.unwrap_or(f64::from(sheet.body) * rules.force_per_body);
        let best_style = sheet.level(Style::Any);
        let brawling = sheet.skill(Skill::BRAWLING);
        Profile {
            hp,
            half_hp: half_up(hp),
            reflexes,
            dex,
            movement: (sheet.movement + sheet.armor.penalty).max(0),
            initiative: reflexes + sheet.initiative,
            strength: sheet.body,
            willpower: sheet.will,
            force,
            force_bonus: force_bonus(force),
            unarmed_dice: dice_by_body(sheet.body),
            punch_dice: dice_by_body(sheet.body).max(if sheet.cyberarm { 2 } else { 1 }),
            unarmed_by_skill: best_style.max(brawling) + force_bonus(force),
            attack: [
                dex + best_style,
                dex + brawling,
                dex + sheet.skill(Skill::MELEE),
                reflexes + sheet.skill(Skill::HANDGUN),
                reflexes + sheet.skill(Skill::AUTOFIRE),
            ],
            defense: dex + sheet.skill(Skill::EVASION),
        }
    }

    fn aif(sheet: &Sheet) -> Self {
        const BY_STRENGTH: [f64; 8] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0];
        let force =
            sheet.force.unwrap_or(10.0 * sheet.mass * BY_STRENGTH[sheet.strength.clamp(0, 7) as usize]);
        let speed_bonus = match sheet.speed {
            ..=0 => -1,
            1..=3 => 0,
            4..=5 => 1,
            6.. => 2,
        };
        Profile {
            hp: sheet.stamina,
            half_hp: half_up(sheet.stamina),
            reflexes: 0,
            dex: 0,
            movement: 0,
            initiative: sheet.speed,
            strength: sheet.strength,
            willpower: sheet.willpower,
            force,
            force_bonus: force_bonus(force),
            unarmed_dice: 0,
            punch_dice: 0,
            unarmed_by_skill: sheet.hand_to_hand + force_bonus(force),
            attack: [sheet.hand_to_hand + sheet.to_hit, 0, sheet.weapon_skill + sheet.to_hit, 0, 0],
            defense: sheet.parry + speed_bonus,
        }
    }

    /// The stat and the skill of an attack with this weapon.
    #[inline(always)]
    pub fn attack_base(&self, sheet: &Sheet, attack: Attack, weapon: Option<&Weapon>) -> i32 {
        match (attack, weapon.and_then(|weapon| weapon.gun)) {
            (Attack::Shoot, Some(gun)) => self.reflexes + sheet.skill(gun.skill),
            _ => self.attack[attack as usize],
        }
    }

    /// With what the fighter's gear adds to it, as a stat block would give it.
    pub fn attack_with_bonuses(&self, sheet: &Sheet, attack: Attack, weapon: Option<&Weapon>) -> i32 {
        self.attack_base(sheet, attack, weapon) + sheet.attack_bonus + weapon.map_or(0, Weapon::attack_bonus)
    }

    #[inline(always)]
    pub fn damage_dice(&self, attack: Attack, weapon: Option<&Weapon>) -> u8 {
        match attack {
            Attack::Strike => self.unarmed_dice,
            Attack::Punch => self.punch_dice,
            Attack::Weapon | Attack::Shoot => weapon.map_or(0, |weapon| weapon.dice),
            Attack::Autofire => 2,
        }
    }

    /// So many d6 and a fixed amount: by skill, as in `aif`, or else by BODY.
    pub fn unarmed_damage(&self, by_skill: bool) -> (u8, i32) {
        if by_skill { (0, self.unarmed_by_skill) } else { (self.unarmed_dice, 0) }
    }

    /// The facts that no duel changes.
    pub fn fixed(&self, quantity: Quantity) -> Option<f64> {
        match quantity {
            Quantity::Dex => Some(self.dex.into()),
            Quantity::Ref => Some(self.reflexes.into()),
            Quantity::Body => Some(self.strength.into()),
            Quantity::Will => Some(self.willpower.into()),
            Quantity::Force => Some(self.force),
            _ => None,
        }
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        match stat {
            Stat::Dex => self.dex,
            Stat::Ref => self.reflexes,
            Stat::Body => self.strength,
            Stat::Will => self.willpower,
        }
    }

    /// The move's stat + its style + its own modifier, if that is fixed.
    pub fn move_base(&self, sheet: &Sheet, special: &Move) -> i32 {
        self.stat(special.stat) + sheet.level(special.style) + special.modifier.fixed().unwrap_or(0)
    }
}

fn half_up(value: i32) -> i32 {
    (value + 1) / 2
}

fn dice_by_body(body: i32) -> u8 {
    match body {
        ..=4 => 1,
        5..=6 => 2,
        7..=10 => 3,
        11.. => 4,
    }
}

fn force_bonus(force: f64) -> i32 {
    ((force + SAME_FORCE) / 1000.0) as i32
}

/// Whether one force is greater than another by more than rounding.
pub(super) fn exceeds(force: f64, other: f64) -> bool {
    force > other + SAME_FORCE
}

impl Rules {
    pub fn is_futile(&self, holders: f64, victim: f64) -> bool {
        exceeds(self.futile_ratio * victim, holders)
    }

    pub fn is_overpowering(&self, holders: f64, victim: f64) -> bool {
        exceeds(holders, self.overpower_ratio * victim)
    }

    /// Whether one has the force for `make_prone`: enough to move the other, and to lift it.
    pub fn can_floor(&self, force: f64, other_force: f64, other_mass: f64) -> bool {
        !self.is_futile(force, other_force) && !exceeds(10.0 * other_mass, force)
    }

    /// The share of armor that counts against an attack.
    pub fn armor_percent(&self, attack: Attack) -> i32 {
        match attack {
            Attack::Strike => self.strike_armor_percent,
            Attack::Weapon => 50,
            Attack::Punch | Attack::Shoot | Attack::Autofire => 100,
        }
    }

    /// The die of a check.
    pub fn d10(&self) -> Dice {
        Dice::D10 { exploding: self.exploding_d10 }
    }

    /// The least total that makes a DV.
    pub fn total_to_make(&self, dv: i32) -> i32 {
        dv + i32::from(!self.meet_dv)
    }
}
