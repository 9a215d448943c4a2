//! Combinations of one case from each of several axes, and weighted means over them.
//!
//! Where there are too many, a sample stands for them: no combination twice, and the cases of each axis equally
//! often. A mean is then weighted so that each case has its due share (raking). What the axes explain one at a time
//! cannot move it, so its sampling error comes from what an additive fit leaves over.

use std::collections::BTreeSet;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Figure;

/// With fewer rows than this for each case, a fit would follow the noise, and none is made.
const ROWS_TO_A_TERM: usize = 3;
/// Of a row's miss, however heavy the row.
const LEAST_SHOWN: f64 = 0.2;
const RAKING_PASSES: usize = 200;
const FITTING_PASSES: usize = 12;
const TRIES_TO_A_ROW: usize = 1_000;

/// A case for each axis.
pub type Row = Vec<usize>;

#[derive(Clone, Debug)]
pub struct Design {
    /// By axis and case. Those of an axis add up to 1.
    shares: Vec<Vec<f64>>,
    /// In order, the last axis turning fastest.
    pub rows: Vec<Row>,
}

/// One case of one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub axis: usize,
    pub case: usize,
}

/// How much each row counts in a mean over all combinations, or over a slice of them.
pub struct Weighing<'a> {
    design: &'a Design,
    /// Places in the design's rows.
    pub rows: Vec<usize>,
    weights: Vec<f64>,
    /// The axes whose cases have exactly their shares.
    raked: Vec<usize>,
    /// The part of the combinations that is not among the rows.
    unseen: f64,
}

impl Design {
    /// Each axis has a case at least, and each weight is above 0.
    pub fn new(weights: &[Vec<f64>], most: usize, seed: u64) -> Design {
        let share = |axis: &Vec<f64>| axis.iter().map(|weight| weight / axis.iter().sum::<f64>()).collect();
        let mut design = Design { shares: weights.iter().map(share).collect(), rows: Vec::new() };
        let sizes: Vec<usize> = weights.iter().map(Vec::len).collect();
        let (all, mut dice) = (design.combinations(), Xoshiro256PlusPlus::seed_from_u64(seed));
        design.rows = if all > 2.0 * most as f64 {
            balanced(&sizes, most, &mut dice).into_iter().collect()
        } else {
            // Most are taken, and it is easier to find the few that are not.
            let spare = balanced(&sizes, (all as usize).saturating_sub(most), &mut dice);
            every_row(&sizes).into_iter().filter(|row| !spare.contains(row)).take(most).collect()
        };
        design
    }

    pub fn combinations(&self) -> f64 {
        self.shares.iter().map(|axis| axis.len() as f64).product()
    }

    pub fn is_sample(&self) -> bool {
        (self.rows.len() as f64) < self.combinations()
    }

    /// As [`Weighing::mean`], for a share. Where a slice has too few rows for a fit of its own, what the other axes do
    /// is learnt from all rows and taken out. Its parts need not add up, so make no ratio of these.
    pub fn share_in(&self, slice: Option<Slice>, figure_of: impl Fn(usize) -> Option<Figure>) -> Figure {
        let own = self.weighing(slice);
        let plain = own.mean(&figure_of);
        let Some(slice) = slice.filter(|_| own.unseen > 0.0 && own.raked.is_empty()) else { return plain };
        let whole = self.weighing(None);
        let Some(centre) = plain.value().filter(|_| !whole.raked.is_empty()) else { return plain };
        let pull =
            |row: usize| figure_of(row).and_then(|figure| figure.value()).map_or(0.0, |value| value - centre);
        let effects = whole.effects(&mut whole.rows.iter().map(|&row| pull(row)).collect::<Vec<_>>());
        let foreseen = |&row: &usize| -> f64 {
            let others = effects.iter().enumerate().filter(|(axis, _)| *axis != slice.axis);
            let usual = |axis: usize| -> f64 {
                effects[axis].iter().zip(&self.shares[axis]).map(|(a, b)| a * b).sum()
            };
            others.map(|(axis, effects)| effects[self.rows[row][axis]] - usual(axis)).sum()
        };
        let adjusted =
            own.mean_given(&figure_of, &own.rows.iter().map(foreseen).collect::<Vec<_>>(), whole.kept());
        let margin = |figure: &Figure| {
            figure.estimate().map_or(f64::INFINITY, |estimate| estimate.high - estimate.low)
        };
        let is_share = adjusted.value().is_some_and(|value| (0.0..=1.0).contains(&value));
        if is_share && margin(&adjusted) < margin(&plain) { adjusted } else { plain }
    }

    pub fn weighing(&self, slice: Option<Slice>) -> Weighing<'_> {
        let is_within = |&row: &usize| slice.is_none_or(|slice| self.rows[row][slice.axis] == slice.case);
        let rows: Vec<usize> = (0..self.rows.len()).filter(is_within).collect();
        let free: Vec<usize> =
            (0..self.shares.len()).filter(|&axis| slice.is_none_or(|slice| slice.axis != axis)).collect();
        let weight =
            |&row: &usize| free.iter().map(|&axis| self.shares[axis][self.rows[row][axis]]).product();
        let all: f64 = free.iter().map(|&axis| self.shares[axis].len() as f64).product();
        let (weights, unseen) = (rows.iter().map(weight).collect(), 1.0 - rows.len() as f64 / all);
        let plain = Weighing { design: self, rows, weights, raked: Vec::new(), unseen };
        if unseen > 0.0 { plain.raked(free).unwrap_or(plain) } else { plain }
    }
}

fn every_row(sizes: &[usize]) -> Vec<Row> {
    sizes.iter().fold(vec![Vec::new()], |rows, &size| {
        rows.iter().flat_map(|row| (0..size).map(move |case| [&row[..], &[case]].concat())).collect()
    })
}

/// Up to `count` different rows, which must be no more than half of all.
fn balanced(sizes: &[usize], count: usize, dice: &mut impl Rng) -> BTreeSet<Row> {
    let mut below = |end: usize| (dice.next_u64() % end as u64) as usize;
    let mut rows = vec![Row::new(); count];
    for &size in sizes {
        let cases = shuffled((0..size).collect(), &mut below);
        let column = shuffled(cases.into_iter().cycle().take(count).collect(), &mut below);
        rows.iter_mut().zip(column).for_each(|(row, case)| row.push(case));
    }
    let mut taken = BTreeSet::new();
    let (mut kept, repeats): (Vec<Row>, Vec<Row>) =
        rows.into_iter().partition(|row| taken.insert(row.clone()));
    // Trading a case with another row keeps the balance.
    for mut row in repeats {
        for _ in 0..TRIES_TO_A_ROW {
            let (place, axis) = (below(kept.len()), below(sizes.len()));
            let mut other = kept[place].clone();
            std::mem::swap(&mut row[axis], &mut other[axis]);
            if taken.insert(other.clone()) {
                taken.remove(&std::mem::replace(&mut kept[place], other));
            } else {
                row[axis] = other[axis];
            }
            if taken.insert(row.clone()) {
                kept.push(row);
                break;
            }
        }
    }
    taken
}

fn shuffled(mut items: Vec<usize>, below: &mut impl FnMut(usize) -> usize) -> Vec<usize> {
    (1..items.len()).for_each(|last| items.swap(last, below(last + 1)));
    items
}

impl<'a> Weighing<'a> {
    /// `None` if the rows are too few, or cannot give every case its share.
    fn raked(&self, axes: Vec<usize>) -> Option<Weighing<'a>> {
        let (rows, weights) = (self.rows.clone(), self.weights.clone());
        let mut raked = Weighing { rows, weights, raked: axes, ..*self };
        (raked.rows.len() >= ROWS_TO_A_TERM * raked.terms()).then_some(())?;
        for _ in 0..RAKING_PASSES {
            let mut worst: f64 = 0.0;
            for &axis in &raked.raked {
                let (due, held) =
                    (&self.design.shares[axis], self.by_case(axis, raked.weights.iter().copied()));
                worst =
                    due.iter().zip(&held).map(|(due, held)| (held / due - 1.0).abs()).fold(worst, f64::max);
                for (weight, case) in raked.weights.iter_mut().zip(self.cases(axis)) {
                    *weight *= due[case] / held[case];
                }
            }
            if worst < 1e-9 {
                return Some(raked);
            }
        }
        None
    }

    fn terms(&self) -> usize {
        1 + self.raked.iter().map(|&axis| self.design.shares[axis].len() - 1).sum::<usize>()
    }

    /// Each row's case of an axis.
    fn cases(&self, axis: usize) -> impl Iterator<Item = usize> {
        self.rows.iter().map(move |&row| self.design.rows[row][axis])
    }

    fn by_case(&self, axis: usize, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![0.0; self.design.shares[axis].len()];
        self.cases(axis).zip(values).for_each(|(case, value)| sums[case] += value);
        sums
    }

    /// The mean over the rows whose figure has a value. Its interval allows for the rows being a sample.
    pub fn mean(&self, figure_of: impl Fn(usize) -> Option<Figure>) -> Figure {
        self.mean_given(figure_of, &vec![0.0; self.rows.len()], 1.0)
    }

    /// `foreseen` is how far above the mean another fit puts each row; that fit left this share of its rows free.
    fn mean_given(&self, figure_of: impl Fn(usize) -> Option<Figure>, foreseen: &[f64], free: f64) -> Figure {
        let figures: Vec<Option<Figure>> =
            self.rows.iter().map(|&row| figure_of(row).filter(|figure| figure.value().is_some())).collect();
        let known =
            || self.weights.iter().zip(&figures).filter_map(|(weight, each)| Some((*weight, each.as_ref()?)));
        let total: f64 = known().map(|(weight, _)| weight).sum();
        let parts: Vec<(f64, &Figure)> = known().map(|(weight, figure)| (weight / total, figure)).collect();
        if let ([(_, only)], true) = (&parts[..], self.unseen <= 0.0) {
            return (*only).clone();
        }
        let mean = Figure::weighted(&parts);
        if mean.value().is_none() || self.unseen <= 0.0 {
            return mean;
        }
        let tilt = self.weights.iter().zip(foreseen).map(|(weight, part)| weight * part).sum::<f64>() / total;
        let mean = Figure::derive(&[&mean], mean.range(), |mean| mean[0] - tilt);
        let centre = mean.value().unwrap_or(0.0);
        let pull = |(each, foreseen): (&Option<Figure>, &f64)| {
            each.as_ref().and_then(Figure::value).map_or(0.0, |value| value - centre) - foreseen
        };
        let mut left: Vec<f64> = figures.iter().zip(foreseen).map(pull).collect();
        self.effects(&mut left);
        let (kept, scale) = (self.kept() * free, self.unseen.sqrt() / total / free);
        let mut shifts = vec![0.0; self.design.rows.len()];
        for ((&row, weight), left) in self.rows.iter().zip(&self.weights).zip(left) {
            // A row draws the fit toward itself, and so hides a part of its own miss.
            shifts[row] = weight * left * scale / (1.0 - self.leverage(row, *weight)).max(LEAST_SHOWN);
        }
        // Where a few rows carry the weight, the spread is known only from those; and misses have long tails, which
        // makes it about as unsure as half as many would.
        let squares = || parts.iter().map(|(weight, _)| weight * weight);
        let sum: f64 = squares().sum();
        let telling = sum * sum / squares().map(|square| square * square).sum::<f64>();
        mean.sampled(shifts, ((telling * kept / 2.0).ceil() as usize).min(parts.len() - 1) as u32)
    }

    /// The share of its rows that a fit leaves free.
    fn kept(&self) -> f64 {
        1.0 - self.terms() as f64 / self.rows.len() as f64
    }

    /// The share of its own value that the fit follows, were the axes independent of each other.
    fn leverage(&self, row: usize, weight: f64) -> f64 {
        let rarity = |&axis: &usize| 1.0 / self.design.shares[axis][self.design.rows[row][axis]] - 1.0;
        weight / self.weights.iter().sum::<f64>() * (1.0 + self.raked.iter().map(rarity).sum::<f64>())
    }

    /// Takes out of each row's value what the cases of the raked axes explain, and gives that by axis and case.
    fn effects(&self, values: &mut [f64]) -> Vec<Vec<f64>> {
        let mut effects: Vec<Vec<f64>> =
            self.design.shares.iter().map(|axis| vec![0.0; axis.len()]).collect();
        for &axis in self.raked.iter().cycle().take(FITTING_PASSES * self.raked.len()) {
            let sums =
                self.by_case(axis, values.iter().zip(&self.weights).map(|(value, weight)| value * weight));
            let means: Vec<f64> =
                sums.iter().zip(&self.design.shares[axis]).map(|(sum, share)| sum / share).collect();
            values.iter_mut().zip(self.cases(axis)).for_each(|(value, case)| *value -= means[case]);
            effects[axis].iter_mut().zip(means).for_each(|(effect, mean)| *effect += mean);
        }
        effects
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Counts;

    fn even(sizes: &[usize]) -> Vec<Vec<f64>> {
        sizes.iter().map(|&size| vec![1.0; size]).collect()
    }

    /// With next to no luck in it.
    fn known(share: f64) -> Option<Figure> {
        let lanes = |count: f64| Counts::from_fn(|_| count as u64);
        Some(Figure::rate(&lanes(share * 1e9), &lanes(1e9)))
    }

    /// The axes act together, as a fighter's stats do.
    fn score(row: &Row) -> f64 {
        let at = |axis: usize| row[axis] as f64;
        1.0 / (1.0 + (0.5 * at(0) - 0.4 * at(1) + 0.25 * at(2) * (at(3) - 1.5) - 0.1 * at(0) * at(4)).exp())
    }

    #[test]
    fn a_sample_has_no_row_twice_and_each_case_as_often_as_another() {
        for (sizes, most) in
            [(&[3, 3, 4, 6][..], 200), (&[3, 3, 4, 6], 108), (&[2; 9], 200), (&[2, 50, 7], 30), (&[90], 20)]
        {
            for seed in 0..20 {
                let rows = Design::new(&even(sizes), most, seed).rows;
                assert_eq!(rows.iter().collect::<BTreeSet<_>>().len(), most, "{sizes:?}");
                for (axis, &size) in sizes.iter().enumerate() {
                    let times = |case| rows.iter().filter(|row| row[axis] == case).count();
                    assert!((0..size).all(|case| (most / size..=most.div_ceil(size)).contains(&times(case))));
                }
            }
        }
    }

    #[test]
    fn a_mean_over_every_row_has_the_product_of_the_weights() {
        let design = Design::new(&[vec![1.0, 3.0], vec![1.0, 1.0]], 4, 1);
        let mean =
            |slice| design.weighing(slice).mean(|row| known([0.1, 0.3, 0.5, 0.9][row])).estimate().unwrap();
        assert!((mean(None).value - 0.575).abs() < 1e-8 && mean(None).margin() < 1e-8);
        assert!((mean(Some(Slice { axis: 1, case: 1 })).value - 0.75).abs() < 1e-8);
    }

    #[test]
    fn a_sample_s_interval_covers_the_mean_of_all_rows() {
        const TRIALS: u64 = 400;
        let level = even(&[4, 3, 3, 4, 5]);
        let tilted =
            [vec![1.0, 4.0, 2.0, 1.0], vec![3.0, 1.0, 1.0]].into_iter().chain(even(&[3, 4, 5])).collect();
        for (weights, most) in
            [(&level, 200), (&level, 60), (&level, 16), (&level, 650), (&tilted, 200), (&tilted, 60)]
        {
            for (slice, has_gaps) in [
                (None, false),
                (None, true),
                (Some(Slice { axis: 2, case: 2 }), false),
                (Some(Slice { axis: 4, case: 1 }), true),
            ] {
                let mean = |design: &Design| {
                    let is_valid = |row: &&Row| !has_gaps || row[0] + row[1] != 2;
                    let figure = |row: usize| {
                        Some(&design.rows[row]).filter(is_valid).and_then(|row| known(score(row)))
                    };
                    design.share_in(slice, figure).estimate()
                };
                let truth = mean(&Design::new(weights, 720, 0)).unwrap().value;
                let missed = (0..TRIALS).filter(|&seed| {
                    mean(&Design::new(weights, most, seed)).is_some_and(|it| !it.contains(truth))
                });
                let missed = missed.count();
                assert!(
                    missed <= 32,
                    "{missed} of {TRIALS} with {most} rows, {slice:?}, {has_gaps}, {weights:?}"
                );
            }
        }
    }

    #[test]
    fn what_the_axes_do_one_at_a_time_adds_no_error() {
        let design = Design::new(&even(&[5, 5, 5, 5]), 100, 1);
        let sum = |row: usize| known(design.rows[row].iter().sum::<usize>() as f64 / 16.0);
        let mean = design.weighing(None).mean(sum).estimate().unwrap();
        assert!((mean.value - 0.5).abs() < 1e-8 && mean.margin() < 1e-6, "{mean:?}");
        // These 20 rows are too few for a fit of their own.
        let part = design.share_in(Some(Slice { axis: 0, case: 4 }), sum).estimate().unwrap();
        assert!((part.value - 0.625).abs() < 1e-6 && part.margin() < 1e-5, "{part:?}");
    }
}
