//! Each side's good lists, and choosing among them as in a matrix game.

use std::collections::BTreeMap;

use super::lead::Lead;
use super::plan::{Lineup, following};
use super::race::{self, Bouts, LEAST_DUELS};
use super::seats::{is_mirror, side_of};
use crate::rules::Setup;
use crate::sim::Monitor;
use crate::stats::Order;

/// A lineup is given up only for one that gains this much, and by so many standard errors.
const LEAST_GAIN: f32 = 0.004;
const SURELY: f32 = 2.0;

/// A race goes on while so many standard errors of good luck would make it a gain.
const HOPE: f32 = 1.25;

/// The same where a lineup that is dropped by bad luck would show as a change in a result.
const CAREFUL_HOPE: f32 = 2.25;

/// A careful race counts its duels, unless they are longer than this.
const LONGEST_DUEL: u64 = 40;

/// The sides change their lineups no more often than this.
const MOST_CHANGES: usize = 3;

/// Only so many of the lineups that gain are put to the other side's replies.
const MOST_CHALLENGERS: usize = 2;

/// The sides do not both change if that makes this many more of so many duels draws.
const MOST_NEW_DRAWS: f32 = 0.05;
const DRAWN_DUELS: usize = 128;

/// For each side, the lineups that are worth trying.
pub type Pool = [Vec<Lineup>; 2];

/// For each side, a place in its pool.
pub type Picks = [usize; 2];

/// The setup with each side following the lineup that it has picked.
pub fn seated(setup: &Setup, pool: &Pool, picks: Picks) -> Setup {
    following(setup, (0..2).flat_map(|side| side_of(setup, side).zip(&pool[side][picks[side]])))
}

/// What a new lineup must do better against than the old.
#[derive(Clone, Copy, PartialEq)]
pub enum Against {
    /// What the other side has picked. Then every change shows in the result.
    Pick,
    /// The other side's best reply to the old one.
    BestReply,
}

pub struct Matrix<'a> {
    setup: &'a Setup,
    pool: &'a Pool,
    seed: u64,
    /// No pair of lineups plays for much more than so many turns.
    turns: u64,
    /// Nor for more duels than this.
    duels: usize,
    hope: f32,
    monitor: &'a dyn Monitor,
    cells: BTreeMap<Picks, Bouts>,
}

impl<'a> Matrix<'a> {
    /// `setup` has no lists of its own.
    pub fn new(setup: &'a Setup, pool: &'a Pool, seed: u64, turns: u64, monitor: &'a dyn Monitor) -> Self {
        Matrix { setup, pool, seed, turns, duels: usize::MAX, hope: HOPE, monitor, cells: BTreeMap::new() }
    }

    /// For picks that are compared with each other. No pair of lineups plays more than so many duels.
    pub fn careful(
        setup: &'a Setup,
        pool: &'a Pool,
        seed: u64,
        duels: usize,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let matrix = Matrix::new(setup, pool, seed, duels as u64 * LONGEST_DUEL, monitor);
        Matrix { duels, hope: CAREFUL_HOPE, ..matrix }
    }

    fn cell(&mut self, picks: Picks) -> &mut Bouts {
        self.cells.entry(picks).or_insert_with(|| Bouts::new(seated(self.setup, self.pool, picks), self.seed))
    }

    /// How much better a side does with the `new` picks. It plays until it is plain whether that is a gain.
    fn gain(&mut self, old: Picks, new: Picks, side: usize) -> Lead {
        let turns = if self.monitor.should_stop() { 0 } else { self.turns };
        let most = self.cell(old).duels_in(turns).min(self.cell(new).duels_in(turns)).min(self.duels);
        let mut duels = most.div_ceil(64).max(LEAST_DUELS);
        loop {
            self.cell(old).first(duels);
            self.cell(new).first(duels);
            let (own, other) = (&self.cells[&new].played()[..duels], &self.cells[&old].played()[..duels]);
            let lead = race::lead(own, other, side);
            let is_idle = duels >= most / 16 && own == other;
            if duels >= most
                || is_idle
                || lead.bound(self.hope) < LEAST_GAIN
                || lead.bound(-2.0 * SURELY) > 0.0
            {
                return lead;
            }
            duels = most.min(2 * duels);
        }
    }

    /// The side's other lineups that surely gain, the best first.
    fn better(&mut self, picks: Picks, side: usize) -> Vec<usize> {
        let rivals = (0..self.pool[side].len()).filter(|&rival| rival != picks[side]);
        let mut gains: Vec<_> =
            rivals.map(|rival| (rival, self.gain(picks, with(picks, side, rival), side))).collect();
        gains.retain(|(_, lead)| lead.sum > LEAST_GAIN && lead.bound(-SURELY) > 0.0);
        gains.greatest_first(|(_, lead)| lead.sum);
        gains.into_iter().map(|(rival, _)| rival).collect()
    }

    /// The picks after the other side has made its best reply to this one. A reply that breaks a stalemate helps
    /// both, and a side must not count on it.
    fn answered(&mut self, picks: Picks, side: usize) -> Picks {
        let mut replies = self.better(picks, 1 - side).into_iter().map(|reply| with(picks, 1 - side, reply));
        replies.find(|&after| self.lead_so_far(picks, after, side).sum < 0.0).unwrap_or(picks)
    }

    /// How much better a side does with the `new` picks, in the duels that both have played.
    fn lead_so_far(&self, old: Picks, new: Picks, side: usize) -> Lead {
        race::lead(self.cells[&new].played(), self.cells[&old].played(), side)
    }

    /// A lineup that gains, and loses no more than the old one does to the other side's best reply.
    fn improved(&mut self, picks: Picks, side: usize, against: Against) -> Option<usize> {
        let test = if against == Against::Pick { picks } else { self.answered(picks, side) };
        self.better(test, side).into_iter().take(MOST_CHALLENGERS).find(|&rival| {
            let [old, new] = [picks, with(picks, side, rival)].map(|picks| self.answered(picks, side));
            self.gain(old, new, side).sum > 0.0
        })
    }

    fn draws(&mut self, picks: Picks) -> f32 {
        self.cell(picks).draws(DRAWN_DUELS)
    }

    /// Both sides change at once, so that neither is favoured, and a mirror match stays one.
    pub fn settle(&mut self, mut picks: Picks, against: Against) -> Picks {
        let is_mirror = is_mirror(self.setup) && self.pool[0] == self.pool[1] && picks[0] == picks[1];
        for _ in 0..MOST_CHANGES {
            let first = self.improved(picks, 0, against);
            let second = if is_mirror { first } else { self.improved(picks, 1, against) };
            if (first, second) == (None, None) {
                break;
            }
            let new = [first.unwrap_or(picks[0]), second.unwrap_or(picks[1])];
            // Each may gain by waiting for the other, but not if both do.
            if first.is_some() && second.is_some() && self.draws(new) > self.draws(picks) + MOST_NEW_DRAWS {
                break;
            }
            picks = new;
        }
        picks
    }
}

fn with(mut picks: Picks, side: usize, pick: usize) -> Picks {
    picks[side] = pick;
    picks
}
