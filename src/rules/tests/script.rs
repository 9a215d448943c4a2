//! Dice that fall as a test says.

use std::collections::VecDeque;

use crate::rules::{Chance, DamageRoll, Place, Roll};

/// Faces in the order that a player would roll them: its own, the defender's, then damage if it hit.
#[derive(Clone, Default)]
pub struct Script(VecDeque<i32>);

impl Script {
    /// Only the numbers count, so `6v5 3+4` can stand for a 6 against a 5, then 7 damage.
    pub fn new(faces: &str) -> Self {
        Script(faces.split(|c: char| !c.is_ascii_digit()).filter_map(|face| face.parse().ok()).collect())
    }

    #[track_caller]
    pub fn assert_spent(&self) {
        assert!(self.0.is_empty(), "these dice were never rolled: {:?}", self.0);
    }

    fn die(&mut self, sides: u8) -> i32 {
        if sides == 1 {
            return 1;
        }
        let face = self.0.pop_front().unwrap_or_else(|| panic!("the script has no face for a d{sides}"));
        assert!((1..=sides.into()).contains(&face), "a d{sides} cannot show {face}");
        face
    }
}

impl Chance for Script {
    fn roll(&mut self, _: Place, roll: Roll, lead: i32, _: &[i32]) -> i32 {
        let die = &mut |sides| self.die(sides);
        lead + roll.own.read(die) - roll.against.read(die)
    }

    fn damage(&mut self, _: Place, dice: u8, lands: bool) -> DamageRoll {
        if lands { DamageRoll::read(dice, &mut |sides| self.die(sides)) } else { DamageRoll::default() }
    }
}
