//! Random scenarios as TOML text, for tests. The same seed and variety always give the same text.

mod homebrew;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::rules::{Flag, Injury, Named, Opening, Quantity, System};

/// What a random scenario may have in it.
#[derive(Clone, Copy)]
pub struct Variety {
    pub groups: bool,
    pub house_rules: bool,
    pub homebrew: bool,
    /// In half of those with homebrew: moves that set each other off, and so can branch without end.
    pub triggers: bool,
    /// In half of those that are not `aif`: guns of every kind, spare weapons, chrome, and lines that use them.
    pub armed: bool,
    /// Otherwise tactics and openings are left to the defaults.
    pub tactics: bool,
    /// Few HP and few rounds, so that it can be solved.
    pub small: bool,
    /// Both sides are alike, and the start favours neither.
    pub mirror: bool,
}

impl Variety {
    pub const ALL: Variety = Variety {
        groups: true,
        house_rules: true,
        homebrew: true,
        triggers: true,
        armed: true,
        tactics: true,
        small: false,
        mirror: false,
    };
}

pub fn scenario(seed: u64, variety: Variety) -> String {
    let mut writer =
        Writer { dice: SplitMix64::seed_from_u64(seed), variety, system: System::Red, named: Vec::new() };
    writer.system = writer.pick(&[System::Red, System::Hybrid, System::Hybrid, System::Aif]);
    writer.variety.armed &= writer.system != System::Aif && writer.one_in(2);
    writer.scenario()
}

/// The values to choose from, apart by `|`.
type Keys = &'static [(&'static str, &'static str)];

#[rustfmt::skip]
const RED_RULES: Keys = &[
    ("exploding_d10", "false"), ("meet_dv", "true"), ("grab_penalty", "0|-4"), ("penalties_on_defense", "false"),
    ("strike_armor_percent", "0|75|100"), ("aim_penalty", "-4|0"), ("ablation", "0|2"), ("critical_injuries", "false"),
    ("injury_damage", "0|8"), ("wounded_penalty", "0|-4"), ("mortal_penalty", "0|-6"), ("defeat", "'dead'"),
    ("choke_turns", "1|2|5"), ("dv_recovery", "9|17"), ("dv_special", "11|13|19"), ("run_up", "false"),
    ("grapple_escape_overpowering", "true"), ("grapple_escape_needs", "'hits'"), ("armor_break", "0|5"),
    ("iron_grip_penalty", "0|-5"), ("ammunition", "false"), ("swapped_weapon", "'dropped'"), ("autofire_margin", "'dv'"),
    ("jam_fires", "false"), ("unjam_reloads", "false"),
];
#[rustfmt::skip]
const HOLD_RULES: Keys = &[
    ("opening_margin", "1|3|6"), ("join_margin", "4|12"), ("overpower_ratio", "1.1|3.0"), ("futile_ratio", "0.2|1.1"),
    ("group_strength", "'strongest'"), ("lock_ties", "'victim'"), ("held_attack_margin", "1|8"),
    ("locked_attack", "0|-8"), ("holder_attacks", "false"), ("submission_turns", "1|2|4"),
];
const HYBRID_RULES: Keys = &[("force_per_body", "100|200"), ("lock_pain", "'skill'")];
const SHARED_RULES: Keys =
    &[("prone_defense", "0|-2|-5"), ("restrained_defense", "0|-5"), ("nearest_ties", "'first'")];

#[rustfmt::skip]
const RED_EXTRAS: Keys = &[
    ("ref", "3|8|9"), ("move", "2|4|8|9"), ("luck", "2|5"), ("modifier", "-1|1"),
    ("armor", "'leathers'|'kevlar'|'light_armorjack'|'medium_armorjack'|{ body = 7, head = 2 }"),
    ("weapon", "'light_melee'|'medium_melee'|'heavy_melee'|'very_heavy_melee'|'medium_pistol'|'heavy_pistol'|{ dice = 2, fixed = true }"),
];
#[rustfmt::skip]
const AIF_EXTRAS: Keys = &[
    ("speed", "0|4|6"), ("weapon_skill", "2|6"), ("to_hit", "-1|2"), ("parry", "-1|2"), ("mass", "50|120"),
    ("weapon", "{ dice = 1, bonus = 2 }|{ dice = 2, bonus = -1, durability = 3 }|{ dice = 1, fixed = true }"),
];

const WEAPONS: &str = "'heavy_pistol'|'very_heavy_pistol'|'smg'|'heavy_smg'|'shotgun'|'assault_rifle'|'sniper_rifle'|'bow'|\
    'wolvers'|'medium_melee'|'very_heavy_melee'|{ preset = 'heavy_pistol', quality = 'poor', magazine = 3 }|\
    { preset = 'smg', quality = 'poor', magazine = 12 }|{ preset = 'heavy_melee', quality = 'poor' }|\
    { preset = 'shotgun', quality = 'excellent', magazine = 1 }";
#[rustfmt::skip]
const CHROME: Keys = &[
    ("initiative", "-2|3"), ("attack_bonus", "1|2"), ("ignores_wounds", "true"), ("dodges_shots", "true"), ("cyberarm", "true"),
];
const ARMED_ACTIONS: &str =
    "shoot|shoot|shoot + shoot|autofire|autofire|shoot at leg|shoot + weapon|weapon + weapon|reload";

const RED_ACTIONS: &str = "grab|grab|snatch|escape|choke|throw|release|get_up|pick_up|weapon|weapon + strike|\
    weapon + weapon|shoot + shoot|shoot + punch|punch + strike|strike at head|punch at leg|weapon at weapon|\
    shoot at head|iron_grip|counter_throw|bone_breaking_strike|bone_breaking_strike at head|pressure_point_strike|\
    pressure_point_strike at head|flying_kick";
const AIF_ACTIONS: &str = "escape|escape|get_up|pick_up|release|weapon|weapon with 3 dice|strike with 1 dice|\
    strike with 4 dice";

#[rustfmt::skip]
const HARMS: Keys = &[
    ("damage", "true|{ dice = 1, bonus = 2, armor_percent = 0 }|{ dice = 5 }"), ("prone", "true"),
    ("injury", "'broken_arm'|'spinal_injury'|'broken_ribs'|'lost_ear'|'dismembered_leg'|'dismembered_hand'"),
    ("disarm", "'drop'|'break'"), ("armor_loss", "2"), ("lose_action", "true"),
    ("modifier", "{ amount = -2 }|{ amount = 3, turns = 2, on = 'attacks' }|{ amount = -3, on = 'defense' }"),
];

struct Writer {
    dice: SplitMix64,
    variety: Variety,
    system: System,
    /// Actions that use homebrew moves.
    named: Vec<String>,
}

impl Writer {
    fn between(&mut self, least: u64, most: u64) -> u64 {
        least + self.dice.next_u64() % (most - least + 1)
    }

    fn one_in(&mut self, times: u64) -> bool {
        self.between(1, times) == 1
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.between(1, all.len() as u64) as usize - 1].clone()
    }

    fn one_of(&mut self, values: &'static str) -> &'static str {
        self.pick(&values.split('|').collect::<Vec<_>>())
    }

    /// One key in so many, as `key = value`.
    fn some_of(&mut self, keys: Keys, one_in: u64) -> Vec<String> {
        let pair = |&(key, values)| self.one_in(one_in).then(|| format!("{key} = {}", self.one_of(values)));
        keys.iter().filter_map(pair).collect()
    }

    fn scenario(&mut self) -> String {
        let rounds = self.one_of(if self.variety.small { "2|4|6" } else { "3|20|50|50" });
        let mut lines = vec![format!("system = '{}'", self.system.id()), format!("max_rounds = {rounds}")];
        if self.variety.house_rules {
            lines.extend(self.rules());
        }
        if self.variety.homebrew && self.system != System::Aif {
            (0..self.between(0, 3)).for_each(|number| lines.extend(self.special_move(number)));
            if self.variety.triggers && self.one_in(2) {
                (0..self.between(1, 4)).for_each(|number| lines.extend(self.general_move(number)));
                lines.push(self.follow_up());
            }
        }
        let most = if self.variety.groups && self.one_in(2) { 3 } else { 1 };
        let first: Vec<_> = (0..self.between(1, most)).map(|_| self.fighter()).collect();
        let second = match self.variety.mirror {
            true => first.clone(),
            false => (0..self.between(1, most)).map(|_| self.fighter()).collect(),
        };
        for (side, fighters) in [("a", first), ("b", second)] {
            for (number, fighter) in fighters.into_iter().enumerate() {
                lines.push(format!("[fighters.{side}{number}]\nside = '{side}'"));
                lines.extend(fighter);
            }
        }
        lines.extend(self.start());
        lines.join("\n") + "\n"
    }

    fn rules(&mut self) -> Vec<String> {
        let tables: &[Keys] = match self.system {
            System::Red => &[SHARED_RULES, RED_RULES],
            System::Hybrid => &[SHARED_RULES, RED_RULES, HOLD_RULES, HYBRID_RULES],
            System::Aif => &[SHARED_RULES, HOLD_RULES],
        };
        std::iter::once("[rules]".into())
            .chain(tables.iter().flat_map(|keys| self.some_of(keys, 4)))
            .collect()
    }

    fn start(&mut self) -> Vec<String> {
        let mut lines = vec!["[start]".to_string()];
        if self.system != System::Aif && (self.one_in(3) || self.variety.armed && self.one_in(2)) {
            lines.push(format!("distance = {}", self.one_of("5|8|14|30|60|220")));
            lines.extend(self.some_of(&[("room", "0|6|50")], 3));
        } else if !self.variety.mirror && self.one_in(3) {
            // No hold, which might be futile.
            let kind = self.one_of(match self.system {
                System::Red => "grab",
                System::Hybrid => "grab|lock",
                System::Aif => "lock",
            });
            lines.push(format!("restraint = {{ kind = '{kind}', holders = ['a0'], victim = 'b0' }}"));
        }
        if !self.variety.mirror {
            lines.extend(self.some_of(&[("first", "'a0'|'b0'"), ("prone", "['a0']|['b0']")], 4));
        }
        lines
    }

    fn fighter(&mut self) -> Vec<String> {
        let mut lines = if self.system == System::Aif { self.aif_sheet() } else { self.red_sheet() };
        lines.extend(self.some_of(&[("target", "'weakest'|'nearest'")], 2));
        if self.variety.tactics {
            let mut tactics: Vec<_> = (0..self.between(1, 7)).map(|_| self.tactic()).collect();
            let last = if self.system == System::Aif { "strike" } else { "punch + punch|strike + punch" };
            tactics.push(self.one_of(last).into());
            lines.push(format!("tactics = {tactics:?}"));
        }
        if self.variety.tactics && self.system != System::Red {
            let openings: Vec<_> = (0..self.between(0, 4)).map(|_| self.opening()).collect();
            lines.push(format!("openings = {openings:?}"));
        }
        lines
    }

    fn stats(&mut self, stats: &[(&str, u64, u64)]) -> Vec<String> {
        stats.iter().map(|&(key, least, most)| format!("{key} = {}", self.between(least, most))).collect()
    }

    fn red_sheet(&mut self) -> Vec<String> {
        let mut lines = self.stats(&[("dex", 4, 9), ("body", 3, 12), ("will", 4, 9)]);
        let mut skills =
            self.stats(&[("brawling", 1, 8), ("evasion", 0, 6), ("melee", 0, 7), ("handgun", 0, 7)]);
        let levels = "2|4|6|8";
        for style in ["aikido", "karate", "judo", "taekwondo"] {
            skills.extend(self.one_in(2).then(|| format!("{style} = {}", self.one_of(levels))));
        }
        lines.extend(self.some_of(RED_EXTRAS, 2));
        if self.variety.armed {
            skills.extend(self.stats(&[("shoulder_arms", 0, 7), ("archery", 0, 7), ("autofire", 0, 8)]));
            let weapons: Vec<_> = (0..self.between(0, 3)).map(|_| self.one_of(WEAPONS)).collect();
            lines.retain(|line| !line.starts_with("weapon"));
            lines.push(format!("weapons = [{}]", weapons.join(", ")));
            lines.extend(self.some_of(CHROME, 6));
        }
        lines.push(format!("skills = {{ {} }}", skills.join(", ")));
        lines.extend(self.some_of(&[("mount", "10"), ("without", "['recovery']")], 10));
        if self.variety.small {
            lines.extend(self.stats(&[("hp", 3, 10)]));
        }
        lines
    }

    fn aif_sheet(&mut self) -> Vec<String> {
        let stamina = if self.variety.small { ("stamina", 3, 10) } else { ("stamina", 10, 40) };
        let mut lines =
            self.stats(&[("hand_to_hand", 1, 9), ("strength", 0, 7), ("willpower", 2, 9), stamina]);
        lines.extend(self.some_of(AIF_EXTRAS, 2));
        lines
    }

    fn tactic(&mut self) -> String {
        let is_homebrew = !self.named.is_empty() && self.one_in(3);
        let is_armed = self.variety.armed && self.one_in(2);
        let action = match self.system {
            System::Aif => self.one_of(AIF_ACTIONS).into(),
            _ if is_homebrew => self.pick(&self.named.clone()),
            _ if is_armed => self.one_of(ARMED_ACTIONS).into(),
            _ => self.one_of(RED_ACTIONS).to_string(),
        };
        let luck = if self.system != System::Aif && self.one_in(8) { " with 2 luck" } else { "" };
        let only_shoots =
            action.split(" + ").all(|attack| attack.starts_with("shoot") || attack == "autofire");
        let from = if only_shoots { self.one_of("|| from 2| from 6| from 25") } else { "" };
        let retreat = if self.variety.armed && self.one_in(4) { " then retreat" } else { "" };
        self.perhaps_conditional(action + luck + from + retreat)
    }

    fn opening(&mut self) -> String {
        let opening =
            if self.one_in(2) { self.one_of("hold|hold|joint_lock") } else { self.pick(Opening::ALL).id() };
        self.perhaps_conditional(opening.into())
    }

    fn perhaps_conditional(&mut self, line: String) -> String {
        if self.one_in(3) { format!("{line} if {}", self.condition(2)) } else { line }
    }

    fn condition(&mut self, depth: u32) -> String {
        let whose = self.one_of("|target.");
        let is_aif = self.system == System::Aif;
        match self.between(if depth == 0 { 3 } else { 0 }, 7) {
            0 => format!("not {}", self.condition(depth - 1)),
            1 | 2 => {
                let (left, right) = (self.condition(depth - 1), self.condition(depth - 1));
                format!("({left} {} {right})", self.one_of("and|or"))
            }
            3 => self.one_of("round == 1|round > 2|round != 3|turns_restrained >= 2|hp < target.hp").into(),
            4 if !is_aif => format!("{whose}{}", self.pick(Injury::ALL).id()),
            5 if !is_aif => format!("{whose}{}", self.pick(Flag::ALL).id()),
            6 if !is_aif => {
                let fact = self.pick(&[
                    Quantity::ArmorBody,
                    Quantity::Chokes,
                    Quantity::Luck,
                    Quantity::Hands,
                    Quantity::Ammo,
                ]);
                format!("{whose}{} {} {}", fact.id(), self.one_of("<|>="), self.between(1, 3))
            }
            6 => format!("{whose}defense_dice < {}", self.between(1, 4)),
            _ => format!("{whose}{}", self.one_of("prone|restrained|holding|armed|wounded|hp_percent > 70")),
        }
    }

    fn special_move(&mut self, number: u64) -> Vec<String> {
        let id = format!("brew{number}");
        let when = self.one_of("action|attack|free|get_up|hit|missed|grabbed");
        let check =
            self.one_of("check = 'dv'|check = 'evasion'\nreach = true|against = 'brawling'|check = 'none'");
        let mut lines = vec![format!("[moves.{id}]\nstyle = 'brawling'\nwhen = '{when}'\n{check}")];
        lines.extend(self.some_of(&[("luck", "1"), ("uses_per_turn", "1|2"), ("uses_per_duel", "1|3")], 5));
        lines.extend(self.one_in(4).then(|| format!("if = '{}'", self.condition(1))));
        lines.push(format!("success = {}", self.effects(when)));
        if !check.contains("none") && self.one_in(3) {
            lines.push(format!("failure = {}", self.effects(when)));
        }
        match when {
            "action" => self.named.push(id),
            "attack" => {
                self.named.extend([format!("{id} + punch"), format!("weapon + {id}"), format!("{id} + {id}")])
            }
            _ => {}
        }
        lines
    }

    fn effects(&mut self, when: &str) -> String {
        let mut effects = self.some_of(HARMS, 5);
        let grapples = "escape = true|release = true|throw = true|tighten = { penalty = -2 }|restrain = 'grab'|\
            escape = true, restrain = 'grab'";
        let holds = "restrain = 'hold'|restrain = 'lock'|release = true, restrain = 'lock'";
        if effects.is_empty() || self.one_in(3) {
            let is_hold = self.system == System::Hybrid && self.one_in(3);
            effects.push(self.one_of(if is_hold { holds } else { grapples }).into());
        }
        if self.one_in(4) {
            effects.push(format!("self = {{ {} }}", self.some_of(HARMS, 4).join(", ")));
        }
        if when == "get_up" && self.one_in(2) {
            effects.push("keep_action = true".into());
        }
        format!("{{ {} }}", effects.join(", "))
    }
}
