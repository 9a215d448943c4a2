//! Dice that fall every way in turn. A step of the duel is played again for each path through its rolls.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::mass::Mass;
use crate::rules::{Chance, DamageRoll, Place, Roll};

/// The outcomes of a roll that the rules can tell apart, the likeliest first. Only damage has two sixes.
type Branches = Rc<[(DamageRoll, Mass)]>;

#[derive(Default)]
pub struct Forks {
    path: Vec<Fork>,
    /// How many rolls of the path have been made in this playing.
    depth: usize,
    /// Paths that are less likely than this are left out.
    floor: Mass,
    likeliest_left_out: Mass,
    /// By the cuts, less the lead.
    checks: FxHashMap<Roll, FxHashMap<Vec<i32>, Branches>>,
    damage: FxHashMap<u8, Branches>,
    cuts: Vec<i32>,
}

struct Fork {
    branches: Branches,
    taken: usize,
    /// The chance of coming to this roll.
    reached: Mass,
}

impl Forks {
    pub fn begin(&mut self, floor: Mass) {
        self.path.clear();
        (self.depth, self.floor, self.likeliest_left_out) = (0, floor, Mass::ZERO);
    }

    /// Of the path that was just played.
    pub fn chance(&self) -> Mass {
        self.path.last().map_or(Mass::ONE, |fork| fork.reached * fork.branches[fork.taken].1)
    }

    /// Moves on to the next path, if there is one.
    pub fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.path.last_mut() {
            fork.taken += 1;
            let chance = fork.branches.get(fork.taken).map_or(Mass::ZERO, |branch| fork.reached * branch.1);
            if chance > self.floor {
                return true;
            }
            self.likeliest_left_out = self.likeliest_left_out.max(chance);
            self.path.pop();
        }
        false
    }

    pub fn likeliest_left_out(&self) -> Mass {
        self.likeliest_left_out
    }

    fn take(&mut self, branches: impl FnOnce(&mut Self) -> Branches) -> DamageRoll {
        if self.depth == self.path.len() {
            let fork = Fork { reached: self.chance(), branches: branches(self), taken: 0 };
            self.path.push(fork);
        }
        let fork = &self.path[self.depth];
        self.depth += 1;
        fork.branches[fork.taken].0
    }

    fn branches_of(&mut self, roll: Roll, lead: i32, cuts: &[i32]) -> Branches {
        self.cuts.clear();
        self.cuts.extend(cuts.iter().map(|cut| cut.saturating_sub(lead)));
        let known = self.checks.entry(roll).or_default();
        if let Some(branches) = known.get(&self.cuts) {
            return branches.clone();
        }
        known.entry(self.cuts.clone()).or_insert(bands(roll, &self.cuts)).clone()
    }
}

impl Chance for Forks {
    fn roll(&mut self, _: Place, roll: Roll, lead: i32, cuts: &[i32]) -> i32 {
        lead + self.take(|forks| forks.branches_of(roll, lead, cuts)).total
    }

    fn damage(&mut self, _: Place, dice: u8, lands: bool) -> DamageRoll {
        let all = || {
            let outcomes = DamageRoll::distribution(dice);
            branches(outcomes.len(), outcomes)
        };
        if lands {
            self.take(|forks| forks.damage.entry(dice).or_insert_with(all).clone())
        } else {
            DamageRoll::default()
        }
    }
}

/// One total stands for all those between the same cuts.
fn bands(roll: Roll, cuts: &[i32]) -> Branches {
    let (totals, mut bands) = (roll.distribution(), BTreeMap::new());
    for &(total, chance) in &totals {
        let band =
            if cuts.is_empty() { total } else { cuts.iter().filter(|&&cut| total >= cut).count() as i32 };
        bands.entry(band).or_insert((DamageRoll { total, two_sixes: false }, 0.0)).1 += chance;
    }
    branches(totals.len(), bands.into_values().collect())
}

/// Each chance is lowered by the most that floating point can have raised it. Working out a distribution of so many
/// `totals` and adding them up takes each chance through fewer than 4 x (`totals` + 16) roundings.
fn branches(totals: usize, outcomes: Vec<(DamageRoll, f64)>) -> Branches {
    if let [(only, _)] = outcomes[..] {
        return Rc::new([(only, Mass::ONE)]);
    }
    let surely = 1.0 - 4.0 * (totals + 16) as f64 * f64::EPSILON / 2.0;
    let mut all: Vec<_> =
        outcomes.iter().map(|&(outcome, chance)| (outcome, Mass::at_most(chance * surely))).collect();
    all.sort_by_key(|&(_, chance)| Reverse(chance));
    all.into()
}
