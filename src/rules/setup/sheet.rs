//! A fighter's character sheet.

use super::{Condition, MoveId, OpeningLine, Tactic, Weapon};
use crate::rules::named;

/// The stats of the other systems are 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// 0 or 1.
    pub side: usize,
    pub target: Targeting,
    pub tactics: Vec<Tactic>,
    pub openings: Vec<OpeningLine>,
    pub mass: f64,
    pub force: Option<f64>,
    /// The first begins in hand.
    pub weapons: Vec<Weapon>,

    pub reflexes: i32,
    pub dex: i32,
    pub body: i32,
    pub will: i32,
    pub movement: i32,
    pub luck: i32,
    pub modifier: i32,
    pub hp: Option<i32>,
    pub mount: Option<i32>,
    /// Levels by [`Skill`]: the ordinary skills, then every style of the scenario.
    pub skills: Vec<i32>,
    /// Those among the styles that are ordinary skills after all.
    pub not_martial: Vec<Skill>,
    pub armor: Armor,
    pub without: Vec<MoveId>,
    pub initiative: i32,
    pub attack_bonus: i32,
    pub ignores_wounds: bool,
    pub dodges_shots: bool,
    pub cyberarm: bool,

    pub hand_to_hand: i32,
    pub strength: i32,
    pub willpower: i32,
    pub stamina: i32,
    pub speed: i32,
    pub weapon_skill: i32,
    pub to_hit: i32,
    pub parry: i32,
}

named! {
    Targeting { First = "first", Weakest = "weakest", Nearest = "nearest" }
}

/// An index into [`Sheet::skills`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skill(pub usize);

impl Skill {
    pub const BRAWLING: Skill = Skill(0);
    pub const EVASION: Skill = Skill(1);
    pub const MELEE: Skill = Skill(2);
    pub const HANDGUN: Skill = Skill(3);
    pub const AUTOFIRE: Skill = Skill(6);
    /// The styles start here.
    pub const FIRST_STYLE: Skill = Skill(7);

    /// Whether it comes from the scenario's styles. `Sheet::is_style` knows which of those are martial.
    pub fn is_style(self) -> bool {
        self.0 >= Self::FIRST_STYLE.0
    }
}

/// The skill that a move needs and rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The fighter's best style.
    Any,
    Of(Skill),
}

impl Sheet {
    pub fn skill(&self, skill: Skill) -> i32 {
        self.skills.get(skill.0).copied().unwrap_or(0)
    }

    pub fn is_style(&self, skill: Skill) -> bool {
        skill.is_style() && !self.not_martial.contains(&skill)
    }

    /// Of its tactics and its openings.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.tactics
            .iter()
            .map(|line| &line.condition)
            .chain(self.openings.iter().map(|line| &line.condition))
    }

    pub fn level(&self, style: Style) -> i32 {
        match style {
            Style::Any => {
                let styles = (0..self.skills.len()).map(Skill).filter(|&skill| self.is_style(skill));
                styles.map(|style| self.skill(style)).max().unwrap_or(0)
            }
            Style::Of(skill) => self.skill(skill),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Armor {
    pub body: i32,
    pub head: i32,
    /// 0 or less.
    pub penalty: i32,
}
