//! How often a player who only wants to win would pick each build: the equilibrium of the symmetric matrix game.
//!
//! `edges[i][j]` is build i's score against build j, less a half. A mix is an equilibrium if no build has an edge
//! over it.

use std::ops::Range;

use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution, Variable};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::sim::at_once;
use crate::stats::{Estimate, Order};
use crate::study::pairings::pairs;

type Edges = Vec<Vec<f64>>;

/// Less than this is the solver's rounding.
const NOTHING: f64 = 1e-8;
/// How many ways of moving the scores within their intervals are tried.
const SHAKES: u64 = 64;
/// Solving takes time that grows with the cube of the builds in the mix, so past this many there are fewer shakes.
const MOST_PICKED: usize = 40;
const FEWEST_SHAKES: u64 = 8;

/// Each build's share, between the least and the most that it got when every score was moved to one end or the other
/// of its interval. `score` is asked only about an earlier build against a later one. `None` if the solver fails.
pub fn shares(builds: usize, score: impl Fn(usize, usize) -> Estimate) -> Option<Vec<Estimate>> {
    let scores: Vec<Estimate> = pairs(builds).map(|[first, second]| score(first, second)).collect();
    let mix = evenest(&edges(builds, scores.iter().map(|score| score.value)))?;
    let shake = |seed| {
        let mut coin = Xoshiro256PlusPlus::seed_from_u64(seed / 2);
        let end = |score: &Estimate| if (coin.next_u64() ^ seed) & 1 == 0 { score.low } else { score.high };
        any(&edges(builds, scores.iter().map(end)))
    };
    let solve = |seeds: Range<u64>| at_once(seeds, shake).into_iter().collect::<Option<Vec<Vec<f64>>>>();
    let mut shaken = solve(0..FEWEST_SHAKES)?;
    let picked = shaken.iter().map(|mix| mix.iter().filter(|&&share| share > 0.0).count()).max()?;
    let shakes = SHAKES * MOST_PICKED.pow(3) as u64 / picked.max(MOST_PICKED).pow(3) as u64;
    shaken.extend(solve(FEWEST_SHAKES..shakes)?);
    let share = |(build, &value): (usize, &f64)| {
        let end = |pick: fn(f64, f64) -> f64| shaken.iter().map(|mix| mix[build]).fold(value, pick);
        Estimate { value, low: end(f64::min), high: end(f64::max) }
    };
    Some(mix.iter().enumerate().map(share).collect())
}

/// Scaled so that the greatest is 1, since the solver's tolerances are absolute.
fn edges(builds: usize, scores: impl Iterator<Item = f64>) -> Edges {
    let mut edges = vec![vec![0.0; builds]; builds];
    for ([first, second], score) in pairs(builds).zip(scores) {
        (edges[first][second], edges[second][first]) = (score - 0.5, 0.5 - score);
    }
    let greatest = edges.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
    edges.iter_mut().flatten().for_each(|edge| *edge /= greatest);
    edges
}

fn edge_over(row: &[f64], mix: &[f64]) -> f64 {
    row.iter().zip(mix).map(|(edge, share)| edge * share).sum()
}

/// An equilibrium. Few builds have a part in most, so this starts with one and adds those that beat the mix so far.
fn any(edges: &Edges) -> Option<Vec<f64>> {
    let mut mix = vec![0.0; edges.len()];
    mix[0] = 1.0;
    let mut pool = vec![0];
    loop {
        let mut rivals: Vec<(usize, f64)> = (edges.iter().map(|row| edge_over(row, &mix)).enumerate())
            .filter(|(build, edge)| *edge > NOTHING && !pool.contains(build))
            .collect();
        if rivals.is_empty() {
            return Some(mix);
        }
        rivals.greatest_first(|&(_, edge)| edge);
        pool.extend(rivals.iter().take(pool.len()).map(|rival| rival.0));
        let mut game = Game::new(edges.len(), &pool, |_| 0.0);
        let worst_case = game.problem.add_var(1.0, (f64::NEG_INFINITY, 0.0));
        game.withstand(pool.iter().map(|&build| &edges[build]), Some(worst_case));
        mix = game.mix(&game.solve()?);
    }
}

/// Where exact ties allow several equilibria, the one that shares most evenly, so that file order decides nothing.
fn evenest(edges: &Edges) -> Option<Vec<f64>> {
    let mix = any(edges)?;
    // A build that loses to one equilibrium is in none.
    let pool: Vec<usize> =
        (0..edges.len()).filter(|&build| edge_over(&edges[build], &mix) > -NOTHING).collect();
    let furthest = |direction: f64| {
        let mut game = Game::new(edges.len(), &pool, |build| direction * (build as f64 + 2.0).sqrt());
        game.withstand(edges.iter(), None);
        Some(game.mix(&game.solve()?))
    };
    let differs = |other: Vec<f64>| other.iter().zip(&mix).any(|(one, other)| (one - other).abs() > 1e-5);
    let has_rivals = [1.0, -1.0].into_iter().filter_map(furthest).any(differs);
    Some(has_rivals.then(|| level(edges, &pool)).flatten().unwrap_or(mix))
}

/// Raises the least share as far as it will go, then the next least, and so on.
fn level(edges: &Edges, pool: &[usize]) -> Option<Vec<f64>> {
    let mut settled: Vec<Option<f64>> = vec![None; pool.len()];
    loop {
        let mut game = Game::new(edges.len(), pool, |_| 0.0);
        game.withstand(edges.iter(), None);
        let floor = game.problem.add_var(1.0, (0.0, 1.0 + pool.len() as f64));
        let mut open = Vec::new();
        for (place, &(_, share)) in game.shares.iter().enumerate() {
            let above = [(share, 1.0), (floor, if settled[place].is_some() { 0.0 } else { -1.0 })];
            let bound = game.problem.add_constraint(above, ComparisonOp::Ge, settled[place].unwrap_or(0.0));
            open.extend(settled[place].is_none().then_some((place, bound)));
        }
        let solution = game.solve()?;
        // A share whose bound has a price is one that holds the floor down.
        let count = open.len();
        open.retain(|&(_, bound)| solution.dual(bound).is_some_and(|price| price.abs() > NOTHING));
        if open.is_empty() || open.len() == count {
            return Some(game.mix(&solution));
        }
        open.into_iter().for_each(|(place, _)| settled[place] = Some(solution.var_value(floor)));
    }
}

/// A linear program over the shares of some of the builds.
struct Game {
    problem: Problem,
    builds: usize,
    shares: Vec<(usize, Variable)>,
}

impl Game {
    fn new(builds: usize, pool: &[usize], worth: impl Fn(usize) -> f64) -> Self {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let shares: Vec<_> =
            pool.iter().map(|&build| (build, problem.add_var(worth(build), (0.0, 1.0)))).collect();
        problem.add_constraint(shares.iter().map(|&(_, share)| (share, 1.0)), ComparisonOp::Eq, 1.0);
        Game { problem, builds, shares }
    }

    /// The mix must lose to none of these builds, or by no more than `worst_case`.
    fn withstand<'a>(&mut self, rows: impl Iterator<Item = &'a Vec<f64>>, worst_case: Option<Variable>) {
        for row in rows {
            let edge =
                self.shares.iter().map(|&(build, share)| (share, row[build])).filter(|term| term.1 != 0.0);
            self.problem.add_constraint(edge.chain(worst_case.map(|it| (it, 1.0))), ComparisonOp::Le, 0.0);
        }
    }

    fn solve(&self) -> Option<Solution> {
        self.problem.solve().ok()?.into_solution().ok()
    }

    fn mix(&self, solution: &Solution) -> Vec<f64> {
        let mut mix = vec![0.0; self.builds];
        for &(build, share) in &self.shares {
            mix[build] = Some(solution.var_value(share)).filter(|&share| share > NOTHING).unwrap_or(0.0);
        }
        let total: f64 = mix.iter().sum();
        mix.into_iter().map(|share| share / total).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `scores` are in the order of `pairs`: 0-1, 0-2, 1-2, 0-3, ...
    fn solved(builds: usize, scores: &[f64], margin: f64) -> Vec<Estimate> {
        let score = |first, second| {
            let value = scores[crate::study::pairings::pair_count(second) + first];
            Estimate { value, low: value - margin, high: value + margin }
        };
        shares(builds, score).unwrap()
    }

    #[track_caller]
    fn assert_shares(scores: &[f64], expected: &[f64]) {
        let found = solved(expected.len(), scores, 0.0);
        assert!(found.iter().zip(expected).all(|(found, due)| (found.value - due).abs() < 1e-7), "{found:?}");
    }

    #[test]
    fn in_a_cycle_each_share_goes_by_the_edge_between_the_other_two() {
        assert_shares(&[0.6, 0.3, 0.8], &[3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]);
        assert_shares(&[0.6, 0.3, 0.8, 0.9, 0.4, 0.5], &[3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0, 0.0]);
    }

    #[test]
    fn a_build_that_beats_all_is_always_picked_however_narrowly() {
        assert_shares(&[0.1, 0.9, 0.500001], &[0.0, 1.0, 0.0]);
        assert_shares(&[], &[1.0]);
    }

    #[test]
    fn exact_ties_share_evenly() {
        assert_shares(&[0.5; 6], &[0.25; 4]);
        assert_shares(&[0.0, 0.0, 0.5], &[0.0, 0.5, 0.5]);
        // The last is a second rock.
        assert_shares(&[0.0, 1.0, 0.0, 0.5, 1.0, 0.0], &[1.0 / 6.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0]);
    }

    #[test]
    fn noise_can_move_the_whole_share_only_across_a_pair_that_is_too_close_to_call() {
        let best = |lead| solved(3, &[lead, 0.9, 0.9], 0.01)[0];
        assert_eq!(best(0.52), Estimate::exact(1.0));
        assert_eq!(best(0.505), Estimate { value: 1.0, low: 0.0, high: 1.0 });
    }

    #[test]
    fn no_build_beats_the_mix_in_random_games_with_ties_or_without() {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        for (builds, steps) in (2..=40).flat_map(|builds| [(builds, 3), (builds, 100_001)]) {
            let scores = pairs(builds).map(|_| (dice.next_u64() % steps) as f64 / (steps - 1) as f64);
            let edges = edges(builds, scores);
            let mix = evenest(&edges).unwrap();
            assert!(edges.iter().all(|row| edge_over(row, &mix) < 1e-6), "{builds}: {mix:?}");
        }
    }
}
