//! The chances of the common rolls, worked out once.

use std::sync::OnceLock;

use crate::rules::{DamageRoll, Dice, Roll, Rules};

/// Pools larger than this are looked up as this large.
const MOST_DICE: usize = 12;

/// The chance that a roll reaches each total.
pub struct Tail {
    least: i32,
    chances: Vec<f64>,
}

impl Tail {
    fn of(roll: Roll) -> Self {
        let totals = roll.distribution();
        let (least, most) = (totals[0].0, totals[totals.len() - 1].0);
        let chance = |total| totals.iter().filter(|row| row.0 >= total).map(|row| row.1).sum();
        Tail { least, chances: (least..=most).map(chance).collect() }
    }

    pub fn at_least(&self, total: i32) -> f64 {
        usize::try_from(total - self.least).map_or(1.0, |at| self.chances.get(at).copied().unwrap_or(0.0))
    }
}

pub fn d10(rules: &Rules) -> &'static Tail {
    static TAILS: [OnceLock<Tail>; 2] = [const { OnceLock::new() }; 2];
    TAILS[usize::from(rules.exploding_d10)].get_or_init(|| Tail::of(rules.d10().into()))
}

pub fn opposed_d10(rules: &Rules) -> &'static Tail {
    static TAILS: [OnceLock<Tail>; 2] = [const { OnceLock::new() }; 2];
    TAILS[usize::from(rules.exploding_d10)].get_or_init(|| Tail::of(Roll::opposed(rules.d10())))
}

/// One pool of d6 less another.
pub fn pools(own: u8, against: u8) -> &'static Tail {
    static TAILS: [[OnceLock<Tail>; MOST_DICE + 1]; MOST_DICE + 1] =
        [const { [const { OnceLock::new() }; MOST_DICE + 1] }; MOST_DICE + 1];
    let [own, against] = [own, against].map(|dice| dice.min(MOST_DICE as u8));
    TAILS[usize::from(own)][usize::from(against)]
        .get_or_init(|| Tail::of(Roll { own: Dice::D6(own), against: Dice::D6(against) }))
}

/// A hit's damage rolls, with their chances. Dice beyond a dozen count as their average.
pub fn damage_rolls(dice: u8) -> impl Iterator<Item = (DamageRoll, f64)> {
    static ROLLS: [OnceLock<Vec<(DamageRoll, f64)>>; MOST_DICE + 1] =
        [const { OnceLock::new() }; MOST_DICE + 1];
    let rolled = dice.min(MOST_DICE as u8);
    let rest = i32::from(dice - rolled) * 7 / 2;
    let rolls = ROLLS[usize::from(rolled)].get_or_init(|| DamageRoll::distribution(rolled));
    rolls.iter().map(move |&(roll, chance)| (DamageRoll { total: roll.total + rest, ..roll }, chance))
}

pub fn mean_over_damage(dice: u8, value: impl Fn(DamageRoll) -> f64) -> f64 {
    damage_rolls(dice).map(|(roll, chance)| chance * value(roll)).sum()
}
