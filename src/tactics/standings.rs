//! How each of a side's lineups does against each of the other's, played only as far as it takes to tell the safest.

use std::collections::BTreeMap;

use super::plan::Plan;
use super::pool::{Picks, Pool, seated};
use super::race::{Bouts, LEAST_DUELS};
use crate::rules::Setup;
use crate::stats::Order;

/// A score may yet move by so many standard errors.
const DOUBT: f32 = 2.0;

/// A pair of lineups first plays one in so many of its duels.
const FIRST_LOOK: usize = 32;

/// Beside a lineup's worst score: what its mean counts for, and what each line and condition costs.
const MEAN_WEIGHT: f32 = 0.15;
const LENGTH_COST: f32 = 0.0005;

pub struct Standings<'a> {
    /// Without anyone's lists.
    pub setup: &'a Setup,
    /// It only ever grows.
    pub pool: Pool,
    pub seed: u64,
    /// No pair of lineups plays for much more than so many turns.
    turns: u64,
    cells: BTreeMap<Picks, Cell>,
}

struct Cell {
    bouts: Bouts,
    most: usize,
    /// By side.
    means: [f32; 2],
    /// How far they may yet move.
    doubt: f32,
}

impl Cell {
    fn play(&mut self, duels: usize) {
        let scores = self.bouts.first(duels.min(self.most));
        let count = scores.len() as f32;
        self.means = [0, 1].map(|side| scores.iter().map(|scores| scores[side]).sum::<f32>() / count);
        let variance = scores.iter().map(|scores| (scores[0] - self.means[0]).powi(2)).sum::<f32>() / count;
        self.doubt = DOUBT * ((variance + 1.0 / count) * (1.0 / count - 1.0 / self.most as f32)).sqrt();
    }
}

/// A side's lineup and the other's, in the order of the sides.
pub fn meeting(side: usize, own: usize, other: usize) -> Picks {
    if side == 0 { [own, other] } else { [other, own] }
}

impl<'a> Standings<'a> {
    pub fn new(setup: &'a Setup, pool: Pool, seed: u64, turns: u64) -> Self {
        Standings { setup, pool, seed, turns, cells: BTreeMap::new() }
    }

    pub fn setup_of(&self, picks: Picks) -> Setup {
        seated(self.setup, &self.pool, picks)
    }

    fn cell(&mut self, picks: Picks) -> &mut Cell {
        if !self.cells.contains_key(&picks) {
            let mut bouts = Bouts::new(self.setup_of(picks), self.seed);
            let mut cell = Cell { most: bouts.duels_in(self.turns), bouts, means: [0.0; 2], doubt: 0.0 };
            cell.play((cell.most / FIRST_LOOK).max(LEAST_DUELS));
            self.cells.insert(picks, cell);
        }
        self.cells.get_mut(&picks).expect("it was just put there")
    }

    pub fn score(&mut self, picks: Picks, side: usize) -> f32 {
        let cell = self.cell(picks);
        cell.play(cell.most);
        cell.means[side]
    }

    /// A lineup's score against each of the other side's, moved by so many doubts. The worst come first.
    fn against_each(&mut self, side: usize, own: usize, doubts: f32) -> Vec<(usize, f32)> {
        let mut scores = Vec::new();
        for other in 0..self.pool[1 - side].len() {
            let cell = self.cell(meeting(side, own, other));
            scores.push((other, cell.means[side] + doubts * cell.doubt));
        }
        scores.least_first(|&(_, score)| score);
        scores
    }

    /// Plays more against the lineup that might be the worst for this one. Says whether there was more to play.
    fn look_closer(&mut self, side: usize, own: usize) -> bool {
        let (other, _) = self.against_each(side, own, -1.0)[0];
        let cell = self.cell(meeting(side, own, other));
        let played = cell.bouts.played().len();
        cell.play(2 * played);
        played < cell.most
    }

    /// The other side's lineups, each with this one's score against it. Its best reply comes first.
    pub fn threats(&mut self, side: usize, own: usize) -> Vec<(usize, f32)> {
        while self.look_closer(side, own) {}
        self.against_each(side, own, 0.0)
    }

    /// Mostly its worst score. Of two with the same weakness, the stronger elsewhere and the shorter is the better.
    fn merit(&mut self, side: usize, own: usize, doubts: f32) -> f32 {
        let scores = self.against_each(side, own, 0.0);
        let mean = scores.iter().map(|(_, score)| score).sum::<f32>() / scores.len() as f32;
        let length: usize = self.pool[side][own].iter().map(Plan::length).sum();
        self.against_each(side, own, doubts)[0].1 + MEAN_WEIGHT * mean - LENGTH_COST * length as f32
    }

    /// The one of these lineups that loses least to the other side's best reply.
    pub fn safest(&mut self, side: usize, among: &[usize]) -> usize {
        loop {
            let hopes = among.iter().map(|&own| (own, self.merit(side, own, 1.0)));
            let (best, _) = hopes.max_by(|(_, one), (_, other)| one.total_cmp(other)).unwrap_or_default();
            if !self.look_closer(side, best) {
                return best;
            }
        }
    }

    /// A side's lineups, the safest first as far as is known.
    pub fn ranking(&mut self, side: usize) -> Vec<usize> {
        let mut all: Vec<_> =
            (0..self.pool[side].len()).map(|own| (own, self.merit(side, own, 0.0))).collect();
        all.greatest_first(|&(_, merit)| merit);
        all.into_iter().map(|(own, _)| own).collect()
    }
}
