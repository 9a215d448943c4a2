//! Small sets of duels, each with its own result, for comparing tactics on shared dice.

use super::sampler::Sampler;
use crate::rules::{Duel, Flag, MAX_FIGHTERS, Matchup, Named, Observer, Status};

/// Some of the duels of a set, a bit for each.
pub type Duels = u32;

/// The duels in a set.
pub const SET: u64 = Duels::BITS as u64;

/// What happened to a team of fighters in one set of duels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bouts {
    pub won: Duels,
    pub lost: Duels,
    /// All turns played, by anyone. A measure of cost that is the same on every machine.
    pub turns: u64,
    /// By [`Flag`], up to `armed`: where one of them began a turn without it, and where with it.
    met: [[Duels; 2]; Flag::Armed as usize + 1],
}

impl Bouts {
    /// The duels in which one of the team may have begun a turn with the flag at this value.
    pub fn met(&self, flag: Flag, value: bool) -> Duels {
        self.met.get(flag as usize).map_or(Duels::MAX, |met| met[usize::from(value)])
    }
}

/// Plays `which` duels of a set, on this thread. The `team` are some fighters of one side.
pub fn bouts(matchup: &Matchup, team: &[usize], seed: u64, set: u64, which: Duels) -> Bouts {
    if matchup.fighters() == 2 {
        bouts_with_room::<2>(matchup, team, seed, set, which)
    } else {
        bouts_with_room::<MAX_FIGHTERS>(matchup, team, seed, set, which)
    }
}

fn bouts_with_room<const N: usize>(
    matchup: &Matchup,
    team: &[usize],
    seed: u64,
    set: u64,
    which: Duels,
) -> Bouts {
    let watcher = Watcher { turns: 0, seen: [[Status::empty(); 2]; N] };
    let mut duel = Duel::<N, _, _>::new(matchup, Sampler::<N>::new(seed, matchup.fighters()), watcher);
    let (start, side) = (duel.state, matchup.setup().sheets[team[0]].side);
    let mut bouts = Bouts::default();
    for bit in (0..SET).filter(|bit| which >> bit & 1 == 1) {
        duel.restart(&start);
        duel.chance.begin_duel(set * SET + bit);
        let winner = duel.play().winner;
        bouts.won |= Duels::from(winner == Some(side as u8)) << bit;
        bouts.lost |= Duels::from(winner == Some(1 - side as u8)) << bit;
        for &who in team {
            let seen = std::mem::take(&mut duel.observer.seen[who]);
            for (met, &flag) in bouts.met.iter_mut().zip(Flag::ALL) {
                met[0] |= Duels::from(seen[0].contains(flag.into())) << bit;
                met[1] |= Duels::from(seen[1].contains(flag.into())) << bit;
            }
        }
    }
    Bouts { turns: duel.observer.turns, ..bouts }
}

struct Watcher<const N: usize> {
    turns: u64,
    /// For each fighter, all that has been false as its turn began, and all that has been true.
    seen: [[Status; 2]; N],
}

impl<const N: usize> Observer for Watcher<N> {
    #[inline(always)]
    fn began_turn(&mut self, who: usize, status: Status) {
        let seen = &mut self.seen[who % N];
        *seen = [seen[0] | !status, seen[1] | status];
        self.turns += 1;
    }
}
