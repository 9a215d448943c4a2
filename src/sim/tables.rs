//! Every way that the common rolls can fall, so that one draw stands for several dice.
//!
//! The tables are sorted. A high draw is then a high roll in every variant of a scenario, which keeps them in step.

use std::sync::LazyLock;

use crate::rules::{DamageRoll, Dice};

/// The most d6 that one draw stands for.
pub const MOST_D6: u8 = 4;

pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

pub struct Tables {
    /// Plain, then exploding.
    pub d10: [Table<i8, 100, 128>; 2],
    pub opposed: [Table<i8, 10_000, 16_384>; 2],
    /// By the number of dice.
    pub d6: [Table<(u8, bool), 1296, 2048>; MOST_D6 as usize + 1],
}

/// `LEN` equally likely outcomes. `ROOM` is a power of two, which spares a bounds check.
pub struct Table<T, const LEN: usize, const ROOM: usize>([T; ROOM]);

impl<T: Copy + Default + Ord, const LEN: usize, const ROOM: usize> Table<T, LEN, ROOM> {
    fn new(outcome: impl Fn(usize) -> T) -> Self {
        let mut outcomes = [T::default(); ROOM];
        outcomes[..LEN].iter_mut().enumerate().for_each(|(index, slot)| *slot = outcome(index));
        outcomes[..LEN].sort_unstable();
        Table(outcomes)
    }

    #[inline(always)]
    pub fn draw(&self, word: &mut u64) -> T {
        self.0[take(word, LEN as u64) as usize % ROOM]
    }
}

/// Takes a number below `range` off the top of a random word. The rest of the word serves the next draw: any
/// sequence of draws is off by less than the product of their ranges in 2^64.
#[inline(always)]
pub fn take(word: &mut u64, range: u64) -> u64 {
    let wide = u128::from(*word) * u128::from(range);
    *word = wide as u64;
    (wide >> 64) as u64
}

/// A die whose faces are the digits of `number`.
fn digits(mut number: usize) -> impl FnMut(u8) -> i32 {
    move |sides| {
        let face = number % usize::from(sides);
        number /= usize::from(sides);
        face as i32 + 1
    }
}

impl Tables {
    fn new() -> Self {
        let d10 = |exploding, index| Dice::D10 { exploding }.read(&mut digits(index)) as i8;
        Tables {
            d10: [false, true].map(|exploding| Table::new(|index| d10(exploding, index))),
            opposed: [false, true].map(|exploding| {
                Table::new(|index| d10(exploding, index % 100) - d10(exploding, index / 100))
            }),
            d6: std::array::from_fn(|dice| {
                Table::new(|index| {
                    let roll = DamageRoll::read(dice as u8, &mut digits(index));
                    (roll.total as u8, roll.two_sixes)
                })
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::fmt::Debug;

    use super::*;
    use crate::rules::Roll;

    /// Finds by bisection how many of the 2^64 words give each outcome of a draw that never falls as the word rises.
    fn assert_fair<T: Copy + Ord + Debug>(draw: impl Fn(u64) -> T, exact: Vec<(T, f64)>) {
        let (mut shares, mut start) = (BTreeMap::new(), 0u128);
        while start < 1 << 64 {
            let (outcome, mut low, mut high) = (draw(start as u64), start, 1u128 << 64);
            while high - low > 1 {
                let middle = (low + high) / 2;
                *(if draw(middle as u64) == outcome { &mut low } else { &mut high }) = middle;
            }
            assert!(shares.insert(outcome, (high - start) as f64 / 2f64.powi(64)).is_none(), "not sorted");
            start = high;
        }
        assert_eq!(shares.len(), exact.len());
        for (outcome, chance) in exact {
            assert!(
                (shares[&outcome] - chance).abs() < 1e-14,
                "{outcome:?}: {} for {chance}",
                shares[&outcome]
            );
        }
    }

    #[test]
    fn each_table_gives_the_enumerated_distribution() {
        for exploding in [false, true] {
            let (dice, index) = (Dice::D10 { exploding }, usize::from(exploding));
            assert_fair(|mut word| TABLES.d10[index].draw(&mut word).into(), dice.distribution());
            assert_fair(
                |mut word| TABLES.opposed[index].draw(&mut word).into(),
                Roll::opposed(dice).distribution(),
            );
        }
        for dice in 0..=MOST_D6 {
            let draw = |mut word| {
                let (total, two_sixes) = TABLES.d6[usize::from(dice)].draw(&mut word);
                DamageRoll { total: total.into(), two_sixes }
            };
            assert_fair(draw, DamageRoll::distribution(dice));
        }
    }

    #[test]
    fn two_draws_from_one_word_are_one_draw_from_the_product_of_their_ranges() {
        for word in (0..10_000u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15)).chain([u64::MAX]) {
            let rest = &mut { word };
            assert_eq!(take(rest, 10_000) * 1296 + take(rest, 1296), take(&mut { word }, 10_000 * 1296));
        }
    }
}
