//! Random outcomes for one duel.
//!
//! Each round takes two words a fighter from the duel's stream, used or not: one for each attack with its damage.
//! Every other roll has a side generator of its own, seeded from the duel, the turn and its place there.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::tables::{MOST_D6, TABLES, Tables, take};
use crate::rules::{Chance, DamageRoll, Dice, Place, Roll};

pub struct Sampler<const N: usize> {
    tables: &'static Tables,
    seed: u64,
    fighters: usize,
    stream: Xoshiro256PlusPlus,
    side_key: u64,
    side_word: u64,
    /// By attack and then fighter. Side by side, they would be read as one before both were written, which stalls.
    round_words: [[u64; N]; 2],
    words: [u64; 2],
    round: u16,
    fighter: usize,
}

/// What a SplitMix64 adds to its state for each word.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The first word of a SplitMix64 with this seed. The crate's seeding is a call that cannot be inlined.
#[inline(always)]
pub fn mix(seed: u64) -> u64 {
    let word = seed.wrapping_add(GAMMA);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Rolls one die at a time.
pub(super) fn dice_from(mut generator: SplitMix64) -> impl FnMut(u8) -> i32 {
    move |sides| take(&mut generator.next_u64(), sides.into()) as i32 + 1
}

impl<const N: usize> Sampler<N> {
    pub fn new(seed: u64, fighters: usize) -> Self {
        // Unmixed, seeds 1 and 2 would share all but one of their duels.
        let (seed, stream) = (mix(seed), Xoshiro256PlusPlus::seed_from_u64(0));
        Sampler {
            tables: &TABLES,
            seed,
            fighters,
            stream,
            side_key: 0,
            side_word: 0,
            round_words: [[0; N]; 2],
            words: [0; 2],
            round: 0,
            fighter: 0,
        }
    }

    #[inline(always)]
    pub fn begin_duel(&mut self, number: u64) {
        // What `seed_from_u64` does, in a form that can be inlined.
        let (first, mut seed) = (self.seed.wrapping_add(number), [0; 32]);
        for (nth, bytes) in (0..).zip(seed.chunks_exact_mut(8)) {
            bytes.copy_from_slice(&mix(first.wrapping_add(GAMMA.wrapping_mul(nth))).to_le_bytes());
        }
        self.stream = Xoshiro256PlusPlus::from_seed(seed);
        self.side_key = self.stream.next_u64();
    }

    /// Takes up the dice of a duel in the middle of a turn. They are not those that it had there.
    #[inline(always)]
    pub fn resume(&mut self, number: u64, round: u16, fighter: usize) {
        self.begin_duel(number);
        self.begin_round(round);
        self.begin_turn(fighter);
    }

    #[inline(always)]
    fn side_seed(&self, place: u64) -> u64 {
        mix(self.side_key ^ self.turn()) ^ place
    }

    #[inline(always)]
    fn turn(&self) -> u64 {
        u64::from(self.round) << 8 | self.fighter as u64
    }

    fn side(&self, place: u64) -> SplitMix64 {
        SplitMix64::seed_from_u64(self.side_seed(place))
    }

    /// The place's word of the stream if it has one, and otherwise a word from the side generator for `key`.
    #[inline(always)]
    fn word(&mut self, place: Place, key: u64) -> &mut u64 {
        if place == Place::FIRST || place == Place::SECOND {
            return &mut self.words[usize::from(place == Place::SECOND)];
        }
        self.side_word = mix(self.side_seed(key));
        &mut self.side_word
    }

    #[inline(never)]
    fn roll_die_by_die(&self, place: Place, roll: Roll) -> i32 {
        let die = &mut dice_from(self.side(place.0));
        roll.own.read(die) - roll.against.read(die)
    }
}

/// It takes no sampler, so that the callers' common case can keep theirs in registers.
#[cold]
#[inline(never)]
fn damage_die_by_die(dice: u8, turn_key: u64, place: u64) -> DamageRoll {
    DamageRoll::read(dice, &mut dice_from(SplitMix64::seed_from_u64(mix(turn_key) ^ place)))
}

#[inline(always)]
fn is_tabled(dice: Dice) -> bool {
    matches!(dice, Dice::D10 { .. } | Dice::D6(..=MOST_D6) | Dice::Die(_))
}

#[inline(always)]
fn total(tables: &Tables, dice: Dice, word: &mut u64) -> i32 {
    match dice {
        Dice::D10 { exploding } => tables.d10[usize::from(exploding)].draw(word).into(),
        Dice::D6(count) => tables.d6[usize::from(count)].draw(word).0.into(),
        Dice::Die(sides) => take(word, sides.into()) as i32 + 1,
        Dice::Injury { .. } => unreachable!("injuries are rolled die by die"),
    }
}

impl<const N: usize> Chance for Sampler<N> {
    #[inline(always)]
    fn begin_round(&mut self, round: u16) {
        self.round = round;
        for fighter in 0..if N == 2 { N } else { self.fighters } {
            self.round_words[0][fighter % N] = self.stream.next_u64();
            self.round_words[1][fighter % N] = self.stream.next_u64();
        }
    }

    #[inline(always)]
    fn begin_turn(&mut self, fighter: usize) {
        (self.fighter, self.words) =
            (fighter, [self.round_words[0][fighter % N], self.round_words[1][fighter % N]]);
    }

    #[inline(always)]
    fn roll(&mut self, place: Place, roll: Roll, lead: i32, _cuts: &[i32]) -> i32 {
        if !(is_tabled(roll.own) && is_tabled(roll.against)) {
            return lead + self.roll_die_by_die(place, roll);
        }
        let (tables, word) = (self.tables, self.word(place, place.0));
        lead + match (roll.own, roll.against) {
            (Dice::D10 { exploding }, against) if against == roll.own => {
                tables.opposed[usize::from(exploding)].draw(word).into()
            }
            (own, Dice::NONE) => total(tables, own, word),
            (own, against) => total(tables, own, word) - total(tables, against, word),
        }
    }

    #[inline(always)]
    fn d10(&mut self, place: Place, exploding: bool, lead: i32, _cuts: &[i32]) -> i32 {
        lead + i32::from(self.tables.d10[usize::from(exploding)].draw(self.word(place, place.0)))
    }

    #[inline(always)]
    fn opposed_d10(&mut self, place: Place, exploding: bool, lead: i32, _cuts: &[i32]) -> i32 {
        lead + i32::from(self.tables.opposed[usize::from(exploding)].draw(self.word(place, place.0)))
    }

    #[inline(always)]
    fn damage(&mut self, place: Place, dice: u8, _lands: bool) -> DamageRoll {
        // The place's own side generator belongs to its check.
        let key = !place.0;
        if dice > MOST_D6 {
            return damage_die_by_die(dice, self.side_key ^ self.turn(), key);
        }
        let (total, two_sixes) = self.tables.d6[usize::from(dice)].draw(self.word(place, key));
        DamageRoll { total: total.into(), two_sixes }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    const DUELS: u64 = 100_000;

    /// Pearson's chi-squared, with the rare outcomes pooled, must be within five standard deviations.
    fn assert_fits<T: Ord>(exact: Vec<(T, f64)>, mut draw: impl FnMut(&mut Sampler<2>) -> T) {
        let (mut sampler, mut seen) = (Sampler::new(1, 2), BTreeMap::new());
        for duel in 0..DUELS {
            sampler.begin_duel(duel);
            sampler.begin_round(1);
            sampler.begin_turn(0);
            *seen.entry(draw(&mut sampler)).or_insert(0.0) += 1.0;
        }
        let mut cells = vec![(0.0, 1e-9)];
        for (outcome, chance) in exact {
            let cell = (seen.remove(&outcome).unwrap_or(0.0), chance * DUELS as f64);
            if cell.1 < 10.0 {
                cells[0] = (cells[0].0 + cell.0, cells[0].1 + cell.1)
            } else {
                cells.push(cell)
            }
        }
        assert!(seen.is_empty(), "an impossible outcome came up");
        let chi_squared: f64 = cells.iter().map(|(seen, due)| (seen - due) * (seen - due) / due).sum();
        let freedom = cells.len() as f64;
        assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(), "{chi_squared} for {freedom} cells");
    }

    fn pairs<A: Copy, B: Copy>(first: &[(A, f64)], second: &[(B, f64)]) -> Vec<((A, B), f64)> {
        first.iter().flat_map(|&(a, p)| second.iter().map(move |&(b, q)| ((a, b), p * q))).collect()
    }

    #[test]
    fn every_kind_of_roll_is_fair_at_any_place() {
        let d10 = Dice::D10 { exploding: true };
        let pools = |own, against| Roll { own: Dice::D6(own), against: Dice::D6(against) };
        let injury = Dice::Injury { except: 1 << 7 | 1 << 2 };
        for roll in [
            d10.into(),
            Roll::opposed(d10),
            pools(4, 4),
            pools(2, 9),
            pools(0, 3),
            Dice::Die(6).into(),
            injury.into(),
        ] {
            for place in [Place::FIRST, Place::DEATH_SAVE] {
                assert_fits(roll.distribution(), |sampler| sampler.roll(place, roll, 0, &[]));
            }
        }
    }

    #[test]
    fn damage_is_independent_of_the_check_at_its_place() {
        let roll = Roll::opposed(Dice::D10 { exploding: true });
        for (place, dice) in [(Place::FIRST, 3), (Place::SECOND, 6), (Place::FREE_MOVES, 3)] {
            let exact = pairs(&roll.distribution(), &DamageRoll::distribution(dice));
            assert_fits(exact, |sampler| {
                (sampler.roll(place, roll, 0, &[]), sampler.damage(place, dice, true))
            });
        }
    }

    #[test]
    fn side_rolls_are_independent_between_places_and_turns() {
        let die = Roll::from(Dice::Die(10));
        for (place, fighter) in [(Place::GETTING_UP, 0), (Place::DEATH_SAVE, 1)] {
            assert_fits(pairs(&die.distribution(), &die.distribution()), |sampler| {
                sampler.begin_turn(0);
                let first = sampler.roll(Place::DEATH_SAVE, die, 0, &[]);
                sampler.begin_turn(fighter);
                (first, sampler.roll(place, die, 0, &[]))
            });
        }
    }

    #[test]
    fn mixing_is_the_first_word_of_a_splitmix() {
        for seed in [0, 1, 0x1234_5678_9abc_def0, u64::MAX] {
            assert_eq!(mix(seed), SplitMix64::seed_from_u64(seed).next_u64());
        }
    }

    #[test]
    fn a_duel_is_seeded_as_the_generator_would_seed_itself() {
        let mut sampler = Sampler::<2>::new(7, 2);
        for number in [0, 1, u64::MAX] {
            sampler.begin_duel(number);
            let mut stream = Xoshiro256PlusPlus::seed_from_u64(mix(7).wrapping_add(number));
            assert_eq!((sampler.side_key, &sampler.stream), (stream.next_u64(), &stream));
        }
    }

    #[test]
    fn neighbouring_seeds_share_no_duels() {
        let keys = (1..=3).flat_map(|seed| {
            let mut sampler = Sampler::<2>::new(seed, 2);
            (0..1000).map(move |duel| {
                sampler.begin_duel(duel);
                sampler.side_key
            })
        });
        assert_eq!(keys.collect::<BTreeSet<_>>().len(), 3000);
    }
}
