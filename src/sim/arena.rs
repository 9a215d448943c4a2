//! Where one thread plays a matchup's duels, lane after lane.

use super::Lane;
use super::lane::{Counter, Numbers};
use super::sampler::Sampler;
use crate::rules::{Duel, MAX_FIGHTERS, Matchup, State};

/// Worth keeping between lanes, since a duel remembers what it has worked out. One on one does not pay for the room
/// that a group needs.
pub(super) enum Arena<'a> {
    OneOnOne(Box<Room<'a, 2>>),
    Group(Box<Room<'a, MAX_FIGHTERS>>),
}

pub(super) struct Room<'a, const N: usize> {
    duel: Duel<'a, N, Sampler<N>, Counter<N>>,
    start: State<N>,
}

impl<'a> Arena<'a> {
    pub fn new(matchup: &'a Matchup, seed: u64) -> Self {
        match matchup.fighters() {
            2 => Arena::OneOnOne(Room::new(matchup, seed)),
            _ => Arena::Group(Room::new(matchup, seed)),
        }
    }

    pub fn play(&mut self, numbers: Numbers, lane: &mut Lane) {
        match self {
            Arena::OneOnOne(room) => room.play_lane(numbers, lane),
            Arena::Group(room) => room.play_lane(numbers, lane),
        }
    }
}

impl<'a, const N: usize> Room<'a, N> {
    fn new(matchup: &'a Matchup, seed: u64) -> Box<Self> {
        let duel = Duel::new(matchup, Sampler::new(seed, matchup.fighters()), Counter::new());
        Box::new(Room { start: duel.state, duel })
    }

    #[inline(never)]
    fn play_lane(&mut self, numbers: Numbers, lane: &mut Lane) {
        let Room { duel, start } = self;
        duel.observer.take_up(std::mem::take(lane));
        for number in numbers {
            duel.restart(start);
            duel.chance.begin_duel(number);
            let outcome = duel.play();
            duel.observer.add_duel(outcome, &duel.state);
        }
        *lane = duel.observer.hand_back();
    }
}
