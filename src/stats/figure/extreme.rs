//! The least or the greatest of many figures, corrected for picking it.
//!
//! The least of many looks smaller than it is, since bad luck helps a figure to be picked. So it is picked on half
//! of the lanes and read on the other half, both ways round.

use super::Figure;
use crate::stats::{Confidence, Estimate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Least,
    Greatest,
}

impl End {
    /// The place of the value at this end, among those that are numbers.
    pub fn pick(self, values: impl Iterator<Item = f64>) -> Option<usize> {
        let known =
            values.map(|value| value * self.sign()).enumerate().filter(|(_, value)| value.is_finite());
        known.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    fn sign(self) -> f64 {
        if self == End::Least { 1.0 } else { -1.0 }
    }

    /// Bounds as they are when this end is made the least, or back again.
    fn turned(self, (low, high): (f64, f64)) -> (f64, f64) {
        if self == End::Least { (low, high) } else { (-high, -low) }
    }
}

/// The value at an end, picked on one half of the lanes and read on the other.
pub(super) fn fairly_picked(figures: &[Figure], end: End) -> f64 {
    let halves: Vec<[f64; 2]> = figures.iter().map(Figure::halves).collect();
    let read =
        |on: usize| end.pick(halves.iter().map(|both| both[1 - on])).map_or(f64::NAN, |at| halves[at][on]);
    read(0).midpoint(read(1))
}

fn turned_bounds(figure: &Figure, end: End, confidence: Confidence) -> Option<(f64, f64)> {
    figure.estimate_at(confidence).map(|Estimate { low, high, .. }| end.turned((low, high)))
}

/// The outer bound needs only the interval of the truly extreme figure to hold. The inner one needs them all.
pub(super) fn bounds(figures: &[Figure], end: End, confidence: Confidence) -> (f64, f64) {
    let all = |confidence| figures.iter().filter_map(move |figure| turned_bounds(figure, end, confidence));
    let outer = all(confidence).map(|(low, _)| low).fold(f64::INFINITY, f64::min);
    let inner = all(confidence.shared_by(figures.len())).map(|(_, high)| high).fold(f64::INFINITY, f64::min);
    end.turned((outer, inner))
}

/// The least rises by no more than the figure that was the least, and by no less than the one that is.
pub(super) fn change_bounds(
    own: &[Figure],
    others: &[Figure],
    end: End,
    confidence: Confidence,
) -> (f64, f64) {
    const ANY: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
    let each = confidence.shared_by(4);
    let ((own_low, own_high), (other_low, other_high)) = (bounds(own, end, each), bounds(others, end, each));
    let change = |place: usize| {
        let both = own.get(place).zip(others.get(place));
        both.and_then(|(own, other)| turned_bounds(&own.minus(other), end, each)).unwrap_or(ANY)
    };
    let low = contenders(own, end, each).map(|place| change(place).0).fold(f64::INFINITY, f64::min);
    let high = contenders(others, end, each).map(|place| change(place).1).fold(f64::NEG_INFINITY, f64::max);
    let (low, high) = end.turned((low, high));
    (low.max(own_low - other_high), high.min(own_high - other_low))
}

/// The places of the figures that may truly be at the end.
fn contenders(figures: &[Figure], end: End, confidence: Confidence) -> impl Iterator<Item = usize> {
    let (_, inner) = end.turned(bounds(figures, end, confidence));
    let may_be = move |&place: &usize| {
        turned_bounds(&figures[place], end, confidence).is_some_and(|(low, _)| low <= inner)
    };
    (0..figures.len()).filter(may_be)
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::stats::Counts;

    const TRIALS: u64 = 200;

    /// The same seed gives the same dice.
    fn sampled(chances: &[f64], seed: u64) -> Vec<Figure> {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let share = |&chance: &f64| {
            let hits =
                |_| (0..10).filter(|_| (dice.next_u64() as f64) < chance * u64::MAX as f64).count() as u64;
            Figure::rate(&Counts::from_fn(hits), &Counts::from_fn(|_| 10))
        };
        chances.iter().map(share).collect()
    }

    #[track_caller]
    fn assert_covers(truth: f64, figure: impl Fn(u64) -> Figure) {
        let missed = (0..TRIALS).filter(|&seed| !figure(seed).estimate().unwrap().contains(truth)).count();
        assert!(missed <= 14, "{missed} of {TRIALS} missed {truth}");
    }

    #[test]
    fn the_least_of_equals_is_not_made_smaller_by_picking_it() {
        let mean = |of: &dyn Fn(Vec<Figure>) -> f64| {
            (0..TRIALS).map(|seed| of(sampled(&[0.5; 30], seed))).sum::<f64>() / TRIALS as f64
        };
        assert!(mean(&|all| all.iter().filter_map(Figure::value).fold(1.0, f64::min)) < 0.47);
        assert!((mean(&|all| Figure::extreme(all, End::Least).value().unwrap()) - 0.5).abs() < 0.007);
    }

    #[test]
    fn an_extreme_and_its_change_are_covered_with_ties_and_without() {
        let (tied, apart, moved) = ([0.5; 5], [0.3, 0.5, 0.52, 0.68, 0.7], [0.55, 0.45, 0.52, 0.75, 0.7]);
        for (end, truths) in [(End::Least, [0.5, 0.3, 0.45]), (End::Greatest, [0.5, 0.7, 0.75])] {
            let extreme = |chances: &[f64], seed| Figure::extreme(sampled(chances, seed), end);
            for (chances, truth) in [tied, apart, moved].iter().zip(truths) {
                assert_covers(truth, |seed| extreme(chances, seed));
                assert_covers(truth - truths[1], |seed| extreme(chances, seed).minus(&extreme(&apart, seed)));
            }
        }
        let clear = sampled(&apart, 1);
        let picked = Figure::extreme(clear.clone(), End::Least).value().unwrap();
        assert!((picked - clear[0].value().unwrap()).abs() < 1e-12);
    }

    #[test]
    fn a_mean_of_spreads_is_covered_though_luck_widens_each() {
        for (chances, truth, count) in
            [([0.5; 4], 0.0, 2), ([0.5; 4], 0.0, 30), ([0.48, 0.5, 0.5, 0.52], 0.04, 30)]
        {
            assert_covers(truth, |seed| {
                let spreads: Vec<Figure> =
                    (0..count).map(|each| Figure::spread(&sampled(&chances, seed * 100 + each))).collect();
                Figure::weighted(
                    &spreads.iter().map(|spread| (1.0 / count as f64, spread)).collect::<Vec<_>>(),
                )
            });
        }
    }
}
