//! Bounds for the gap between the greatest and the least of several shares.
//!
//! The jackknife fails here: which share is the greatest is itself a matter of chance. But the true gap is the
//! greatest of the true differences, and each of those has a sound interval.

use super::Figure;
use crate::stats::{Confidence, Estimate};

/// NaN if any of them is.
pub(super) fn span(values: &[f64]) -> f64 {
    let end = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap_or(f64::NAN);
    if values.iter().any(|value| value.is_nan()) { f64::NAN } else { end(f64::max) - end(f64::min) }
}

/// Any difference may be high by luck, so the lower bound is corrected for their number. The upper bound needs only
/// the interval of the truly greatest one to hold.
pub(super) fn bounds(shares: &[Figure], confidence: Confidence) -> (f64, f64) {
    let all_at_once = confidence.shared_by(shares.len() * (shares.len() - 1));
    let (mut low, mut high) = (0f64, 0f64);
    for (index, share) in shares.iter().enumerate() {
        for other in &shares[..index] {
            let gap = share.minus(other);
            let (sure, usual) = (interval(&gap, all_at_once), interval(&gap, confidence));
            low = low.max(sure.low).max(-sure.high);
            high = high.max(usual.high).max(-usual.low);
        }
    }
    (low, high)
}

/// The two spreads' own bounds are the tighter where the ends are in doubt, and paired ones where they are not.
pub(super) fn change_bounds(own: &[Figure], others: &[Figure], confidence: Confidence) -> (f64, f64) {
    let each = confidence.shared_by(4);
    let ((own_low, own_high), (other_low, other_high)) = (bounds(own, each), bounds(others, each));
    let (low, high) = (own_low - other_high, own_high - other_low);
    if own.len() != others.len() {
        return (low, high);
    }
    (low.max(-most_growth(others, own, each)), high.min(most_growth(own, others, each)))
}

/// A spread grows by no more than the gap between its own two ends does, whichever they truly are.
fn most_growth(after: &[Figure], before: &[Figure], confidence: Confidence) -> f64 {
    let changes: Vec<Figure> = after.iter().zip(before).map(|(after, before)| after.minus(before)).collect();
    let screen = confidence.shared_by(2 * (after.len() - 1));
    let may_be_end = |is_ruled_out: fn(Estimate) -> bool| -> Vec<usize> {
        let stands = |&one: &usize| {
            !after.iter().any(|other| is_ruled_out(interval(&after[one].minus(other), screen)))
        };
        (0..after.len()).filter(stands).collect()
    };
    let (tops, bottoms) = (may_be_end(|lead| lead.high < 0.0), may_be_end(|lead| lead.low > 0.0));
    let ends = tops.iter().flat_map(|&top| bottoms.iter().map(move |&bottom| (top, bottom)));
    (ends.filter(|(top, bottom)| top != bottom))
        .map(|(top, bottom)| interval(&changes[top].minus(&changes[bottom]), confidence).high)
        .fold(-1.0, f64::max)
}

fn interval(figure: &Figure, confidence: Confidence) -> Estimate {
    let (low, high) = figure.range();
    figure.estimate_at(confidence).unwrap_or(Estimate { value: 0.0, low, high })
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::stats::Counts;

    const TRIALS: u64 = 200;

    /// The same seed gives the same dice.
    fn sampled_spread(chances: &[f64], seed: u64) -> Figure {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let share = |&chance: &f64| {
            let hits =
                |_| (0..20).filter(|_| (dice.next_u64() as f64) < chance * u64::MAX as f64).count() as u64;
            Figure::rate(&Counts::from_fn(hits), &Counts::from_fn(|_| 20))
        };
        Figure::spread(&chances.iter().map(share).collect::<Vec<_>>())
    }

    fn misses(truth: f64, figure: impl Fn(u64) -> Figure) -> usize {
        (0..TRIALS).filter(|&seed| !figure(seed).estimate().unwrap().contains(truth)).count()
    }

    #[test]
    fn a_spread_s_interval_covers_the_truth_with_ties_and_without() {
        for chances in
            [&[0.5; 8][..], &[0.4, 0.4, 0.4, 0.6, 0.6, 0.6], &[0.3, 0.5, 0.7], &[0.49, 0.5, 0.51, 0.52]]
        {
            let missed = misses(span(chances), |seed| sampled_spread(chances, seed));
            assert!(missed <= 10, "{missed} of {TRIALS} for {chances:?}");
        }
    }

    #[test]
    fn a_plain_interval_would_not_cover_an_even_spread() {
        let plain =
            |seed| Figure::derive(&[&sampled_spread(&[0.5; 8], seed)], (0.0, 1.0), |spread| spread[0]);
        assert!(misses(0.0, plain) > 30);
    }

    #[test]
    fn a_change_of_spread_is_covered_and_gains_from_shared_dice() {
        let (even, tilted, steep) = ([0.5; 4], [0.45, 0.5, 0.5, 0.55], [0.44, 0.5, 0.5, 0.55]);
        for (after, before) in
            [(&tilted[..], &even[..]), (&even, &tilted), (&steep, &tilted), (&steep, &even[1..])]
        {
            let change = |seed| sampled_spread(after, seed).minus(&sampled_spread(before, seed));
            assert!(misses(span(after) - span(before), change) <= 10, "{before:?} to {after:?}");
        }
        let (after, before) = (sampled_spread(&steep, 1), sampled_spread(&tilted, 1));
        assert!(after.minus(&before).estimate().unwrap().margin() < after.estimate().unwrap().margin() / 2.0);
    }
}
