//! The baseline's duel with its fighters kept in registers, to show what is left to gain.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const MAX_ROUNDS: u32 = 50;

struct Striker {
    /// Its strike and its evasion are equal.
    skill: i32,
    hp: i32,
    wounded_below: i32,
    sp: i32,
}

/// Several dice come off one random word.
struct Cup(u64);

impl Cup {
    fn roll(&mut self, sides: u8) -> i32 {
        let product = u128::from(self.0) * u128::from(sides);
        self.0 = product as u64;
        1 + (product >> 64) as i32
    }

    fn d10(&mut self) -> i32 {
        let (face, extra) = (self.roll(10), self.roll(10));
        face + extra * i32::from(face == 10) - extra * i32::from(face == 1)
    }
}

impl Striker {
    fn base(&self) -> i32 {
        self.skill - 2 * i32::from(self.hp < self.wounded_below)
    }

    /// Two strikes. Says whether they knocked the other out.
    #[inline(always)]
    fn beats(&self, other: &mut Striker, stream: &mut Xoshiro256PlusPlus) -> bool {
        (0..2).any(|_| {
            let mut cup = Cup(stream.next_u64());
            let hits = self.base() + cup.d10() > other.base() + cup.d10();
            let beyond_armor = cup.roll(6) + cup.roll(6) + cup.roll(6) - ((other.sp + 1) >> 1);
            let lost = std::hint::select_unpredictable(hits, beyond_armor.max(0), 0);
            other.hp -= lost;
            other.sp = (other.sp - i32::from(lost > 0)).max(0);
            other.hp < 1
        })
    }
}

fn first_side_wins(number: u64) -> bool {
    let stream = &mut Xoshiro256PlusPlus::seed_from_u64(number);
    let a = Striker { skill: 14, hp: 45, wounded_below: 23, sp: 11 };
    let b = Striker { skill: 13, hp: 50, wounded_below: 25, sp: 7 };
    let mut cup = Cup(stream.next_u64());
    let a_leads = (6 + cup.d10(), cup.roll(2)) > (7 + cup.d10(), 1);
    let (mut leader, mut follower) = if a_leads { (a, b) } else { (b, a) };
    for _ in 0..MAX_ROUNDS {
        if leader.beats(&mut follower, stream) {
            return a_leads;
        }
        if follower.beats(&mut leader, stream) {
            return !a_leads;
        }
    }
    false
}

/// The first side's win rate.
pub fn play(duels: u64) -> f64 {
    (0..duels).filter(|&number| first_side_wins(std::hint::black_box(number))).count() as f64 / duels as f64
}
