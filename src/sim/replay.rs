//! Watching duels event by event.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;
use rayon::prelude::*;
use rustc_hash::FxHasher;

use super::sampler::{Sampler, dice_from, mix};
use crate::rules::{DamageRoll, Dice, Duel, Event, MAX_FIGHTERS, Matchup, Narrator, Rolled};

/// An event, with the faces of its dice if it has any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Told {
    pub event: Event,
    pub faces: Faces,
}

/// Each side's faces in the order rolled. A d10 that exploded has two; an injury has those of every try.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faces {
    pub own: Vec<i32>,
    pub against: Vec<i32>,
}

/// The very duel that a run with this seed counts under this number.
pub fn replay(matchup: &Matchup, seed: u64, number: u64) -> Vec<Told> {
    let die = &mut dice_from(SplitMix64::seed_from_u64(mix(mix(!seed) ^ number)));
    let mut told = Vec::new();
    watch(matchup, seed, number..number + 1, &mut |event| {
        told.push(Told { event, faces: faces_for(&event, die) })
    });
    told
}

/// A digest of everything that a replay of these duels would show. Two variants with the same fingerprint differ
/// only in what never came into play.
pub fn fingerprint(matchup: &Matchup, seed: u64, duels: Range<u64>) -> u64 {
    const CHUNK: u64 = 256;
    let digest = |chunk: u64| {
        let (mut hasher, first) = (FxHasher::default(), duels.start + chunk * CHUNK);
        watch(matchup, seed, first..duels.end.min(first + CHUNK), &mut |event| event.hash(&mut hasher));
        mix(hasher.finish())
    };
    (0..(duels.end - duels.start).div_ceil(CHUNK)).into_par_iter().map(digest).reduce(|| 0, u64::wrapping_add)
}

fn watch(matchup: &Matchup, seed: u64, duels: Range<u64>, narrate: &mut dyn FnMut(Event)) {
    let sampler = Sampler::<MAX_FIGHTERS>::new(seed, matchup.fighters());
    let mut duel = Duel::<MAX_FIGHTERS, _, _>::new(matchup, sampler, Narrator(narrate));
    let start = duel.state;
    for number in duels {
        duel.restart(&start);
        duel.chance.begin_duel(number);
        duel.play();
    }
}

/// The sampler draws only totals. Rolling until the total comes up again gives faces that are as likely as any.
fn faces_for(event: &Event, die: &mut impl FnMut(u8) -> i32) -> Faces {
    let mut roll_into = |faces: &mut Vec<i32>, sides| {
        faces.push(die(sides));
        faces[faces.len() - 1]
    };
    loop {
        let mut faces = Faces::default();
        let mut read = |dice: Dice, faces: &mut Vec<i32>| dice.read(&mut |sides| roll_into(faces, sides));
        let fits = match (*event, event.rolled()) {
            (_, Some(Rolled { roll, value })) => {
                let own = read(roll.own, &mut faces.own);
                let is_known_to_differ =
                    matches!(event, Event::Check { own_roll: Some(d10), .. } if d10.value != own);
                own - read(roll.against, &mut faces.against) == value && !is_known_to_differ
            }
            (Event::Damage { dice, roll, .. }, _) => {
                DamageRoll::read(dice, &mut |sides| roll_into(&mut faces.own, sides)) == roll
            }
            _ => true,
        };
        if fits {
            return faces;
        }
    }
}
