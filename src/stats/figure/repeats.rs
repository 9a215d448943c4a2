//! The mean of one figure over repeats that share their dice, and differ in something else that was left to chance.

use super::{Figure, Sampling, Shape};

impl Figure {
    /// Each repeat counts by its observations, and the interval allows for how they differ. [`Figure::minus`] pairs
    /// two such means repeat by repeat, so what moves both alike does not widen their difference.
    pub fn over_repeats(mut repeats: Vec<Figure>) -> Figure {
        let first = repeats.iter().find(|figure| figure.value().is_some());
        let Some(first) = first.filter(|_| repeats.len() > 1) else {
            return repeats.pop().unwrap_or_else(Figure::undefined);
        };
        let part_by_part = |parts: &[Figure]| -> Vec<Figure> {
            let at = |place| repeats.iter().filter_map(|it| it.parts().get(place)).cloned().collect();
            (0..parts.len()).map(at).map(Figure::over_repeats).collect()
        };
        match &first.shape {
            Shape::Spread(shares) => Figure::spread(&part_by_part(shares)),
            Shape::Extreme(end, all) => Figure::extreme(part_by_part(all), *end),
            _ => mean(&repeats, first.range()),
        }
    }

    /// Whether it comes of such means, so that more duels alone may not narrow its interval.
    pub fn is_over_repeats(&self) -> bool {
        self.repeats.is_some()
    }

    /// Those that it is the spread or an extreme of.
    fn parts(&self) -> &[Figure] {
        match &self.shape {
            Shape::Spread(parts) | Shape::Extreme(_, parts) => parts,
            _ => &[],
        }
    }
}

/// One repeat at least has a value.
fn mean(repeats: &[Figure], range: (f64, f64)) -> Figure {
    let weight = |figure: &Figure| if figure.value().is_some() { figure.observations } else { 0.0 };
    let weights: Vec<f64> = repeats.iter().map(weight).collect();
    // All that one repeat saw of a rare thing may have been in the lane that is left out.
    let weighted = |values: &[f64]| {
        let known = || values.iter().zip(&weights).filter(|(value, _)| value.is_finite());
        known().map(|(value, weight)| value * weight).sum::<f64>() / known().map(|(_, it)| it).sum::<f64>()
    };
    let mean = Figure::derive(&Vec::from_iter(repeats), range, weighted);
    let (total, known) = (weights.iter().sum::<f64>(), weights.iter().filter(|&&it| it > 0.0).count() as u32);
    let degrees_of_freedom = known.saturating_sub(1);
    let scale = (f64::from(known) / f64::from(degrees_of_freedom.max(1))).sqrt() / total;
    let shift = |figure: &Figure| figure.value().map_or(0.0, |it| (it - mean.value) * weight(figure) * scale);
    Figure {
        repeats: Some(Sampling { shifts: repeats.iter().map(shift).collect(), degrees_of_freedom }),
        // They share their dice, so they have seen no more than one of them has.
        observations: weights.iter().copied().fold(0.0, f64::max),
        doubt: mean.doubt / repeats.len() as f64,
        ..mean
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::stats::{Counts, End, Estimate};

    /// With next to no luck in it.
    fn known(share: f64, trials: f64) -> Figure {
        let lanes = |count: f64| Counts::from_fn(|_| count.round() as u64);
        Figure::rate(&lanes(share * trials), &lanes(trials))
    }

    fn over(figures: impl IntoIterator<Item = Figure>) -> Figure {
        Figure::over_repeats(Vec::from_iter(figures))
    }

    fn over_shares<const N: usize>(shares: [f64; N]) -> Figure {
        over(shares.map(|share| known(share, 1e9)))
    }

    #[track_caller]
    fn assert_is(figure: &Figure, value: f64, margin: f64) {
        let found = figure.estimate().unwrap();
        assert!((found.value - value).abs() < 1e-6 && (found.margin() - margin).abs() < 1e-4, "{found:?}");
    }

    #[test]
    fn a_mean_has_student_s_interval() {
        // Their deviation is 0.01581, and t is 2.776 on four degrees of freedom.
        assert_is(&over_shares([0.48, 0.49, 0.5, 0.51, 0.52]), 0.5, 0.01963);
        assert_is(&over_shares([0.3; 5]), 0.3, 0.0);
    }

    #[test]
    fn one_repeat_is_the_figure_itself() {
        assert_eq!(over([known(0.01, 100.0)]).estimate(), known(0.01, 100.0).estimate());
    }

    #[test]
    fn what_moves_two_means_alike_does_not_widen_their_difference() {
        let before = over_shares([0.3, 0.5, 0.7]);
        assert_is(&over_shares([0.35, 0.55, 0.75]).minus(&before), 0.05, 0.0);
        // The changes deviate by 0.01, and t is 4.303.
        assert_is(&over_shares([0.34, 0.55, 0.76]).minus(&before), 0.05, 0.02484);
    }

    #[test]
    fn a_repeat_counts_by_what_it_saw_and_one_alone_bounds_nothing() {
        let value = over([known(0.2, 3e6), Figure::undefined(), known(0.6, 1e6)]).value().unwrap();
        assert!((value - 0.3).abs() < 1e-9, "{value}");
        let alone = over([Figure::undefined(), known(0.5, 1e6)]).estimate();
        assert_eq!(alone, Some(Estimate { value: 0.5, low: 0.0, high: 1.0 }));
        assert_eq!(over([Figure::undefined(), Figure::undefined()]).estimate(), None);
    }

    #[test]
    fn a_spread_and_an_extreme_are_those_of_the_means() {
        let repeats = [[0.4, 0.6], [0.6, 0.4], [0.5, 0.5]].map(|shares| shares.map(|it| known(it, 1e9)));
        let spread = over(repeats.iter().map(|shares| Figure::spread(shares))).estimate().unwrap();
        assert!(spread.value < 1e-6 && spread.high > 0.2, "{spread:?}");
        // Both shares have a mean of 0.5 and deviate by 0.1.
        let least = over(repeats.map(|all| Figure::extreme(all.into(), End::Least))).estimate().unwrap();
        assert!((least.value - 0.5).abs() < 1e-6 && (least.low - 0.2516).abs() < 1e-4, "{least:?}");
    }

    #[test]
    fn the_interval_covers_the_mean_of_all_repeats_through_luck_too() {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut share = || dice.next_u64() as f64 / u64::MAX as f64;
        let mut misses = [0; 2];
        for _ in 0..400 {
            let rolls: Vec<[f64; 50]> = (0..64).map(|_| std::array::from_fn(|_| share())).collect();
            let repeats: [Figure; 5] = std::array::from_fn(|_| {
                let chance = 0.44 + 0.06 * (share() + share());
                let hits = |lane: usize| rolls[lane].iter().filter(|&&roll| roll < chance).count() as u64;
                Figure::rate(&Counts::from_fn(hits), &Counts::from_fn(|_| 50))
            });
            for (misses, figure) in misses.iter_mut().zip([repeats[0].clone(), over(repeats)]) {
                *misses += usize::from(!figure.estimate().unwrap().contains(0.5));
            }
        }
        assert!(misses[0] > 150 && misses[1] <= 28, "{misses:?} of 400");
    }
}
