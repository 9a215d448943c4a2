//! Seeded random fights between the kinds of fighters that people play, for tests.

use std::fmt::{self, Write};

use super::Contest;
use crate::scenario::{Draft, Scenario};
use crate::stats::Order;
use crate::tactics::Dice;

pub fn scenario(text: &str) -> Scenario {
    let checked = Draft::from_text("test.toml", text).and_then(|draft| draft.check());
    checked.unwrap_or_else(|error| panic!("{}\n{text}", error.render(false)))
}

pub fn contest(text: &str) -> Contest {
    Contest::new(scenario(text))
}

/// How large some figures of an audit are.
pub struct Spread {
    count: usize,
    pub mean: f64,
    pub ninetieth: f64,
    worst: f64,
}

impl Spread {
    pub fn of(mut figures: Vec<f64>) -> Self {
        figures.least_first(|&figure| figure);
        let count = figures.len();
        let mean = figures.iter().sum::<f64>() / count as f64;
        Spread { count, mean, ninetieth: figures[count * 9 / 10], worst: figures[count - 1] }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let Spread { count, mean, ninetieth, worst } = self;
        write!(to, "of {count}, mean {mean:.2}, 90th percentile {ninetieth:.1}, worst {worst:.1}")
    }
}

/// A scenario's parts, as TOML.
pub struct Sample {
    pub head: String,
    pub fighters: [String; 2],
}

impl Sample {
    /// The systems take turns, and those with an odd `number` have house rules.
    pub fn new(seed: u64, number: u64) -> Self {
        let dice = &mut Dice::new(seed << 32 | number);
        let system = ["red", "hybrid", "aif"][number as usize % 3];
        let mut head = format!("system = \"{system}\"\n");
        if system != "aif" {
            _ = writeln!(head, "start.distance = {}", dice.one_of(&[0, 0, 0, 8, 20]));
        }
        if number % 2 == 1 {
            head += &house_rules(system, dice);
        }
        Sample { head, fighters: [(); 2].map(|()| if system == "aif" { aif(dice) } else { red(dice) }) }
    }

    pub fn text(&self) -> String {
        format!("{}[fighters.a]\n{}[fighters.b]\n{}", self.head, self.fighters[0], self.fighters[1])
    }
}

/// The kinds of fight that default tactics are audited on.
pub const KINDS: [&str; 4] = ["duel", "homebrew", "group", "armed"];

/// A whole scenario of one of the [`KINDS`].
pub fn of_kind(kind: &str, seed: u64, number: u64) -> String {
    let dice = &mut Dice::new(!(seed << 32 | number));
    // One of the two systems that have moves and guns.
    let mut sample = Sample::new(
        seed,
        if matches!(kind, "duel" | "group") { number } else { 3 * number + number / 2 % 2 },
    );
    match kind {
        "homebrew" => {
            for (style, fighter) in ["crane", "tiger"].iter().zip(&mut sample.fighters) {
                _ = writeln!(fighter, "skills.{style} = {}", dice.within(4, 8));
                sample.head += &format!("[styles.{style}]\n");
                (0..2).for_each(|nth| {
                    sample.head += &format!("[moves.{style}_{nth}]\nstyle = '{style}'\n{}", homebrew(dice))
                });
            }
        }
        "armed" => {
            let distance = format!("start.distance = {}", dice.one_of(&[0, 6, 12, 25, 40, 60]));
            let lines = sample
                .head
                .lines()
                .map(|line| if line.starts_with("start.distance") { &distance } else { line });
            sample.head = lines.map(|line| format!("{line}\n")).collect();
            for (nth, fighter) in sample.fighters.iter_mut().enumerate() {
                if nth == 0 || dice.within(1, 3) > 1 {
                    fighter.truncate(fighter.find("weapon =").unwrap_or(fighter.len()));
                    *fighter += &guns(dice);
                }
            }
        }
        "group" => {
            let mut text = sample.head.clone();
            for (side, nth) in [("a", 1), ("a", 2), ("b", 1), ("b", 2)] {
                let sheet = if text.contains("\"aif\"") { aif(dice) } else { red(dice) };
                text += &format!(
                    "[fighters.{side}{nth}]\nside = '{side}'\ncount = {}\n{sheet}",
                    dice.one_of(&[1, 1, 1, 2])
                );
            }
            return text;
        }
        _ => {}
    }
    sample.text()
}

fn guns(dice: &mut Dice) -> String {
    let gun = dice.one_of(&[
        "heavy_pistol",
        "very_heavy_pistol",
        "smg",
        "heavy_smg",
        "shotgun",
        "assault_rifle",
        "bow",
    ]);
    let quality = dice.one_of(&["poor", "standard", "standard"]);
    let spare = dice.one_of(&["", ", 'medium_pistol'", ", 'heavy_melee'", ", 'wolvers'"]);
    let skills =
        dice.lines(&[("skills.shoulder_arms", 2, 7), ("skills.autofire", 2, 7), ("skills.archery", 2, 7)]);
    format!("{skills}weapons = [{{ preset = '{gun}', quality = '{quality}' }}{spare}]\n")
}

/// When, how and to what effect, each drawn by itself. Some such moves are useless, and some hurt.
fn homebrew(dice: &mut Dice) -> String {
    let when = dice.one_of(&["action", "action", "attack", "attack", "free", "missed"]);
    let check = dice.one_of(&["dv = 13", "dv = 17", "check = 'evasion'", "check = 'evasion'"]);
    let condition =
        dice.one_of(&["", "", "", "if = 'target.prone'", "if = 'wounded'", "if = 'not target.prone'"]);
    let success = dice.one_of(&[
        "damage.dice = 3",
        "damage.dice = 5\nsuccess.self.prone = true",
        "prone = true",
        "lose_action = true\nuses_per_duel = 1",
        "injury = 'torn_muscle'",
        "modifier = { amount = -4, turns = 2, on = 'defense' }",
        "restrain = 'grab'",
    ]);
    let failure = dice.one_of(&["", "", "failure.self.prone = true", "failure.self.lose_action = true"]);
    format!("when = '{when}'\n{check}\n{condition}\n{failure}\nsuccess.{success}\n")
}

impl Dice {
    fn within(&mut self, least: i64, most: i64) -> i64 {
        least + self.below((most - least + 1) as usize) as i64
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn lines(&mut self, ranges: &[(&str, i64, i64)]) -> String {
        ranges.iter().map(|&(key, least, most)| format!("{key} = {}\n", self.within(least, most))).collect()
    }
}

fn red(dice: &mut Dice) -> String {
    let stats = [("ref", 5, 8), ("dex", 5, 8), ("body", 4, 11), ("will", 5, 8), ("move", 5, 8)];
    let skills = [
        ("skills.brawling", 2, 7),
        ("skills.evasion", 3, 7),
        ("skills.melee", 2, 7),
        ("skills.handgun", 2, 7),
    ];
    let mut text = dice.lines(&stats) + &dice.lines(&skills);
    let luck = dice.one_of(&[0, 0, 3, 5, 8]);
    let armor =
        dice.one_of(&["none", "leathers", "kevlar", "light_armorjack", "light_armorjack", "heavy_armorjack"]);
    _ = writeln!(text, "luck = {luck}\narmor = \"{armor}\"");
    for style in ["aikido", "karate", "judo", "taekwondo"] {
        if dice.within(1, 3) == 1 {
            _ = writeln!(text, "skills.{style} = {}", dice.within(3, 8));
        }
    }
    if dice.within(1, 2) == 1 {
        let melee = ["light_melee", "medium_melee", "heavy_melee", "very_heavy_melee"];
        let weapons = [&melee[..], &["medium_pistol", "heavy_pistol", "very_heavy_pistol"]].concat();
        _ = writeln!(text, "weapon = \"{}\"", dice.one_of(&weapons));
    }
    text
}

fn aif(dice: &mut Dice) -> String {
    let stats = [("hand_to_hand", 2, 6), ("strength", 2, 6), ("willpower", 2, 6), ("stamina", 10, 25)];
    let more =
        [("speed", 1, 6), ("weapon_skill", 1, 5), ("to_hit", 0, 2), ("parry", 0, 2), ("mass", 55, 110)];
    let mut text = dice.lines(&stats) + &dice.lines(&more);
    if dice.within(1, 5) <= 2 {
        text += &dice.lines(&[("weapon.dice", 1, 2), ("weapon.bonus", 0, 2)]);
    }
    text
}

/// New DVs where there are any, and about a quarter of the other rules changed.
fn house_rules(system: &str, dice: &mut Dice) -> String {
    const RED: &[(&str, &[&str])] = &[
        ("exploding_d10", &["false"]),
        ("meet_dv", &["true"]),
        ("grab_penalty", &["0", "-4"]),
        ("penalties_on_defense", &["false"]),
        ("strike_armor_percent", &["0", "100"]),
        ("aim_penalty", &["-6", "-4", "-2"]),
        ("ablation", &["0", "2"]),
        ("critical_injuries", &["false"]),
        ("injury_damage", &["0", "10"]),
        ("wounded_penalty", &["0", "-4"]),
        ("defeat", &["'dead'"]),
        ("choke_turns", &["2", "5"]),
        ("grapple_escape_needs", &["'hits'"]),
        ("armor_break", &["4"]),
        ("iron_grip_penalty", &["-5"]),
        ("run_up", &["false"]),
    ];
    const HOLDS: &[(&str, &[&str])] = &[
        ("restrained_defense", &["-5", "0"]),
        ("opening_margin", &["3", "5", "7"]),
        ("overpower_ratio", &["1.2", "3"]),
        ("lock_ties", &["'victim'"]),
        ("held_attack_margin", &["1", "10"]),
        ("locked_attack", &["0", "-10"]),
        ("holder_attacks", &["false"]),
        ("submission_turns", &["2", "3", "5"]),
    ];
    let mut text = String::from("[rules]\n");
    let mut keys = vec![("prone_defense", &["-5", "-2"][..])];
    if system != "aif" {
        text += &dice.lines(&[("dv_special", 9, 19), ("dv_recovery", 9, 19)]);
        keys.extend(RED);
    }
    if system != "red" {
        keys.extend(HOLDS);
    }
    if system == "hybrid" {
        keys.push(("lock_pain", &["'skill'"]));
    }
    let surely = dice.one_of(&keys).0;
    for (key, values) in keys {
        if dice.within(1, 4) == 1 || key == surely {
            _ = writeln!(text, "{key} = {}", dice.one_of(values));
        }
    }
    text
}
