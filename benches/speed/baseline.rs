//! The yardstick that the aims are set against: `red-01-strikes.toml` with everything hard-coded. It reads no
//! scenario, weighs no tactics and counts only wins. Tuning it would change what every ratio means.

const ATTACK: [i32; 2] = [14, 13];
const EVASION: [i32; 2] = [14, 13];
const REF: [i32; 2] = [6, 7];
const HP: [i32; 2] = [45, 50];
const SP: [i32; 2] = [11, 7];

/// xoshiro256++, seeded through SplitMix64.
struct Rng([u64; 4]);

impl Rng {
    fn new(mut seed: u64) -> Self {
        Rng([(); 4].map(|()| {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let z = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ (z >> 31)
        }))
    }

    fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }
}

/// Takes one die off the top of a random word; the rest of the word serves the next die.
fn die(word: &mut u64, sides: u64) -> i32 {
    let wide = u128::from(*word) * u128::from(sides);
    *word = wide as u64;
    (wide >> 64) as i32 + 1
}

fn check(word: &mut u64) -> i32 {
    let (first, second) = (die(word, 10), die(word, 10));
    first + second * (i32::from(first == 10) - i32::from(first == 1))
}

/// The winner, or 2 for a draw.
fn duel(index: u64) -> usize {
    let mut rng = Rng::new(index);
    let (mut hp, mut sp) = (HP, SP);
    let word = &mut rng.next();
    let lead = 2 * (REF[0] + check(word) - REF[1] - check(word)) + 2 * die(word, 2) - 3;
    let mut me = usize::from(lead < 0);
    for _ in 0..100 {
        let foe = 1 - me;
        for _ in 0..2 {
            let word = &mut rng.next();
            let wound = |who: usize| -2 * i32::from(hp[who] < (HP[who] + 1) / 2);
            let margin = ATTACK[me] + wound(me) + check(word) - EVASION[foe] - wound(foe) - check(word);
            let damage = die(word, 6) + die(word, 6) + die(word, 6) - (sp[foe] + 1) / 2;
            let through = i32::from((margin > 0) & (damage > 0));
            hp[foe] -= damage * through;
            sp[foe] = (sp[foe] - through).max(0);
            if hp[foe] < 1 {
                return me;
            }
        }
        me = foe;
    }
    2
}

/// The first side's win rate.
pub fn play(duels: u64) -> f64 {
    (0..duels).filter(|&index| duel(index) == 0).count() as f64 / duels as f64
}
