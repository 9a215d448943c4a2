//! The plans that have been thought of for each side, and how each fares against each on shared dice.

use rustc_hash::FxHashMap;

use super::pilot::SEED;
use crate::rules::{Matchup, Setup};
use crate::sim::{self, Duels, SET};
use crate::study::plan::Plan;

/// A plan for each side, by their places in the table.
pub type Pair = [usize; 2];

/// Far from the sets that a pilot plays.
const FIRST_SET: u64 = 1 << 32;

pub struct Table<'a> {
    setup: &'a Setup,
    /// Then only a pair of equal plans will do.
    is_mirror: bool,
    /// The sets of duels that each pair plays.
    sets: u64,
    plans: [Vec<Plan>; 2],
    /// Those that may be chosen. The rest are there to show up their faults.
    choices: [Vec<usize>; 2],
    rates: FxHashMap<Pair, [f64; 2]>,
}

impl<'a> Table<'a> {
    pub fn new(setup: &'a Setup, is_mirror: bool, sets: u64) -> Self {
        let (plans, choices, rates) = Default::default();
        Table { setup, is_mirror, sets, plans, choices, rates }
    }

    /// Gives its place, which is an old one if the table has it already.
    pub fn add(&mut self, side: usize, plan: Plan, may_be_chosen: bool) -> usize {
        let plans = &mut self.plans[side];
        let place = plans.iter().position(|other| *other == plan).unwrap_or(plans.len());
        plans.extend((place == plans.len()).then_some(plan));
        if may_be_chosen && !self.choices[side].contains(&place) {
            self.choices[side].push(place);
        }
        place
    }

    pub fn plans(&self, pair: Pair) -> [Plan; 2] {
        [0, 1].map(|side| self.plans[side][pair[side]].clone())
    }

    /// How often each side wins.
    pub fn rates(&mut self, pair: Pair) -> [f64; 2] {
        *self.rates.entry(pair).or_insert_with(|| {
            let mut setup = self.setup.clone();
            setup.sheets.iter_mut().for_each(|sheet| self.plans[sheet.side][pair[sheet.side]].give_to(sheet));
            let (matchup, mut wins) = (Matchup::new(setup), [0; 2]);
            for set in (FIRST_SET..).take(self.sets as usize) {
                let bouts = sim::bouts(&matchup, &[0], SEED, set, Duels::MAX);
                wins = [wins[0] + bouts.won.count_ones(), wins[1] + bouts.lost.count_ones()];
            }
            wins.map(|wins| f64::from(wins) / (self.sets * SET) as f64)
        })
    }

    /// What the side would gain by changing to another plan, the latest first, with that plan's place.
    fn gains(&mut self, pair: Pair, side: usize) -> impl Iterator<Item = (f64, usize)> {
        let now = self.rates(pair)[side];
        (0..self.plans[side].len()).rev().map(move |place| {
            let mut changed = pair;
            changed[side] = place;
            (self.rates(changed)[side] - now, place)
        })
    }

    /// The most that the side could gain, with the place of the plan that does it.
    pub fn best_reply(&mut self, pair: Pair, side: usize) -> (f64, usize) {
        self.gains(pair, side).max_by(|one, other| one.0.total_cmp(&other.0)).expect("a pair has a plan")
    }

    /// The most that either side could gain.
    pub fn regret(&mut self, pair: Pair) -> f64 {
        self.best_reply(pair, 0).0.max(self.best_reply(pair, 1).0)
    }

    /// The pair that leaves least to gain. Another than the `present` one must be better by the `margin`.
    pub fn steadiest(&mut self, present: Pair, margin: f64) -> Pair {
        let [first, second] = &self.choices;
        let pairs = first.iter().rev().flat_map(|&one| second.iter().rev().map(move |&other| [one, other]));
        let is_fair = |pair: &Pair| !self.is_mirror || self.plans[0][pair[0]] == self.plans[1][pair[1]];
        let pairs: Vec<Pair> = pairs.filter(is_fair).collect();
        let (mut best, mut least) = (present, self.regret(present) - margin);
        for pair in pairs {
            if (0..2).all(|side| self.gains(pair, side).all(|(gain, _)| gain < least)) {
                (best, least) = (pair, self.regret(pair));
            }
        }
        best
    }
}
