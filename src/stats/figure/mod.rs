//! A figure from a sample, with all that is needed for its interval and for paired differences.

mod extreme;
mod repeats;
mod spread;

use std::sync::Arc;

pub use extreme::End;

use super::{Confidence, Counts, Estimate, LANES};

/// With fewer successes or failures than this, the lanes say too little about a share's spread to be trusted alone.
const FEW: f64 = 100.0;

#[derive(Clone, Debug)]
pub struct Figure {
    /// NaN if there was nothing to measure.
    value: f64,
    /// The value with each lane left out.
    without: [f64; LANES],
    /// A bit for each lane that bears on it.
    lanes: u64,
    /// How many observations it rests on.
    observations: f64,
    shape: Shape,
    sampling: Option<Sampling>,
    /// As `sampling`, where the rows are [repeats](Figure::over_repeats).
    repeats: Option<Sampling>,
    /// How far it may lean either way for reasons that the lanes do not show.
    doubt: f64,
}

/// Of a mean over rows that are only a sample of all.
#[derive(Clone, Debug)]
struct Sampling {
    /// By row. Their squares add up to the variance that the sampling brings.
    shifts: Arc<[f64]>,
    degrees_of_freedom: u32,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Rate,
    Share,
    Mean,
    Within(f64, f64),
    /// The greatest of these shares less the least.
    Spread(Arc<[Figure]>),
    /// One such spread less another.
    SpreadChange(Arc<[Figure]>, Arc<[Figure]>),
    Extreme(End, Arc<[Figure]>),
    ExtremeChange(End, Arc<[Figure]>, Arc<[Figure]>),
}

impl Figure {
    /// A share of independent trials, such as duels won. It takes Wilson's interval.
    pub fn rate(part: &Counts, trials: &Counts) -> Self {
        Self::new(trials, Shape::Rate, |lane| part.without(lane) / trials.without(lane))
    }

    /// A share of things that may come in clusters, such as the attacks of one duel.
    pub fn share(part: &Counts, whole: &Counts) -> Self {
        Self::new(whole, Shape::Share, |lane| part.without(lane) / whole.without(lane))
    }

    /// The mean of a whole number that is never negative.
    pub fn mean(total: &Counts, observations: &Counts) -> Self {
        Self::new(observations, Shape::Mean, |lane| total.without(lane) / observations.without(lane))
    }

    /// The mean of values from 0 to 1, each given with how often it was seen.
    pub fn mean_of_shares(seen: &[(f64, Counts)]) -> Self {
        let whole: Counts = seen.iter().map(|(_, times)| *times).sum();
        Self::new(&whole, Shape::Within(0.0, 1.0), |lane| {
            seen.iter().map(|(value, times)| value * times.without(lane)).sum::<f64>() / whole.without(lane)
        })
    }

    pub(super) fn new(observations: &Counts, shape: Shape, value: impl Fn(Option<usize>) -> f64) -> Self {
        Figure {
            value: value(None),
            without: std::array::from_fn(|lane| value(Some(lane))),
            lanes: observations.lanes_in_use(),
            observations: observations.total() as f64,
            shape,
            sampling: None,
            repeats: None,
            doubt: 0.0,
        }
    }

    /// Of something that never happened.
    pub fn undefined() -> Self {
        Self::mean(&Counts::ZERO, &Counts::ZERO)
    }

    /// A mean of figures that all have values, with weights that add up to 1.
    pub(super) fn weighted(parts: &[(f64, &Figure)]) -> Self {
        let Some((_, first)) = parts.first() else { return Self::undefined() };
        let (least, most) = first.range();
        let mut mean = Figure {
            value: 0.0,
            without: [0.0; LANES],
            shape: Shape::Within(least, most),
            ..Self::undefined()
        };
        let (mut scarcity, mut widened) = (0.0, 0.0);
        for &(weight, part) in parts {
            let gap = part.as_gap();
            let smooth = gap.as_ref().map_or(part, |(gap, _)| gap);
            mean.value += weight * smooth.value;
            for (sum, &without) in mean.without.iter_mut().zip(&smooth.without) {
                // All of a rare thing may have been in one lane.
                *sum += weight * if without.is_finite() { without } else { smooth.value };
            }
            mean.lanes |= part.lanes;
            scarcity += weight * weight / part.observations;
            widened += weight * gap.as_ref().map_or(0.0, |(_, luck)| *luck);
        }
        // Luck widens every spread, which no number of them evens out. The truth lies between the two readings.
        mean.without.iter_mut().chain([&mut mean.value]).for_each(|value| *value -= widened / 2.0);
        Figure { observations: 1.0 / scarcity, doubt: widened.abs(), ..mean }
    }

    /// Of a spread: the gap between the two shares that look to be its ends, and what it gains by their being picked.
    fn as_gap(&self) -> Option<(Figure, f64)> {
        let Shape::Spread(shares) = &self.shape else { return None };
        let at = |end: End| end.pick(shares.iter().map(|share| share.value));
        let fair = extreme::fairly_picked(shares, End::Greatest) - extreme::fairly_picked(shares, End::Least);
        Some((shares[at(End::Greatest)?].minus(&shares[at(End::Least)?]), self.value - fair))
    }

    pub(super) fn sampled(self, shifts: Vec<f64>, degrees_of_freedom: u32) -> Self {
        Figure { sampling: Some(Sampling { shifts: shifts.into(), degrees_of_freedom }), ..self }
    }

    /// The least or the greatest of figures, corrected for picking it. Derive nothing from it but
    /// [`minus`](Self::minus) the same end of as many others.
    pub fn extreme(figures: Vec<Figure>, end: End) -> Self {
        let Some(place) = end.pick(figures.iter().map(|figure| figure.value)) else {
            return Self::undefined();
        };
        let (picked, (low, high)) =
            (figures[place].clone(), extreme::bounds(&figures, end, Confidence::USUAL));
        let value = extreme::fairly_picked(&figures, end).max(low).min(high);
        Figure { value, shape: Shape::Extreme(end, figures.into()), ..picked }
    }

    /// Its value as the even lanes alone have it, and as the odd ones do.
    pub(super) fn halves(&self) -> [f64; 2] {
        let shift = |half: usize| {
            let lanes = || (half..LANES).step_by(2).filter(|lane| self.lanes >> lane & 1 == 1);
            lanes().map(|lane| self.value - self.without[lane]).sum::<f64>() / lanes().count() as f64
        };
        let lean = (shift(0) - shift(1)) / 2.0 * (f64::from(self.lanes.count_ones()) - 1.0);
        if lean.is_finite() { [self.value + lean, self.value - lean] } else { [self.value; 2] }
    }

    /// For when fewer independent observations lie behind it than were counted.
    pub fn resting_on(self, observations: f64) -> Self {
        Figure { observations, ..self }
    }

    /// A smooth function of figures, which lies between `least` and `most`. Where they come from the same dice, its
    /// interval takes that into account.
    pub fn derive(figures: &[&Figure], (least, most): (f64, f64), function: impl Fn(&[f64]) -> f64) -> Self {
        let of = |pick: &dyn Fn(&Figure) -> f64| {
            function(&figures.iter().map(|&figure| pick(figure)).collect::<Vec<_>>())
        };
        let value = of(&|figure| figure.value);
        let carried = |kind: fn(&Figure) -> Option<&Sampling>| {
            let least =
                figures.iter().filter_map(|figure| kind(figure)).min_by_key(|it| it.degrees_of_freedom)?;
            let shift = |figure: &Figure, row: usize| kind(figure)?.shifts.get(row).copied();
            let shifted = |row| of(&|figure| figure.value + shift(figure, row).unwrap_or(0.0)) - value;
            Some(Sampling { shifts: (0..least.shifts.len()).map(shifted).collect(), ..*least })
        };
        Figure {
            value,
            sampling: carried(|figure| figure.sampling.as_ref()),
            repeats: carried(|figure| figure.repeats.as_ref()),
            doubt: figures.iter().map(|figure| figure.doubt).sum(),
            without: std::array::from_fn(|lane| of(&|figure| figure.without[lane])),
            lanes: figures.iter().fold(0, |lanes, figure| lanes | figure.lanes),
            observations: figures.iter().map(|figure| figure.observations).fold(f64::INFINITY, f64::min),
            shape: Shape::Within(least, most),
        }
    }

    /// The greatest of two or more shares less the least. Noise alone makes that more than 0, and its interval allows
    /// for this, as does that of one spread [`minus`](Self::minus) another. Derive nothing else from it.
    pub fn spread(shares: &[Figure]) -> Self {
        let span = Self::derive(&shares.iter().collect::<Vec<_>>(), (0.0, 1.0), spread::span);
        Figure { shape: Shape::Spread(shares.into()), ..span }
    }

    /// The paired difference.
    pub fn minus(&self, other: &Figure) -> Self {
        let ((least, most), (other_least, other_most)) = (self.range(), other.range());
        let change =
            Self::derive(&[self, other], (least - other_most, most - other_least), |both| both[0] - both[1]);
        match (&self.shape, &other.shape) {
            (Shape::Spread(own), Shape::Spread(others)) => {
                Figure { shape: Shape::SpreadChange(own.clone(), others.clone()), ..change }
            }
            (Shape::Extreme(end, own), Shape::Extreme(_, others)) => {
                Figure { shape: Shape::ExtremeChange(*end, own.clone(), others.clone()), ..change }
            }
            _ => change,
        }
    }

    /// The least and the most that it could be.
    pub fn range(&self) -> (f64, f64) {
        match self.shape {
            Shape::Rate | Shape::Share | Shape::Spread(_) => (0.0, 1.0),
            Shape::SpreadChange(..) => (-1.0, 1.0),
            Shape::Mean => (0.0, f64::INFINITY),
            Shape::Within(least, most) => (least, most),
            Shape::Extreme(_, ref all) => {
                all.iter().find(|each| each.value.is_finite()).map_or((0.0, f64::INFINITY), Figure::range)
            }
            Shape::ExtremeChange(..) => (f64::NEG_INFINITY, f64::INFINITY),
        }
    }

    /// `None` if there was nothing to measure.
    pub fn value(&self) -> Option<f64> {
        self.value.is_finite().then_some(self.value)
    }

    /// With its 95% interval.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate_at(Confidence::USUAL)
    }

    /// Where the sample is too small to bound it, the interval is its whole range.
    pub fn estimate_at(&self, confidence: Confidence) -> Option<Estimate> {
        let (value, n) = (self.value()?, self.observations);
        let spread = self.variance().map(|variance| (variance, confidence.t(self.lanes.count_ones() - 1)));
        // Even where no lane differs from another, a rare case may not have come up yet.
        let around = |centre: f64, arm_squared: f64| {
            let unseen = confidence.unseen() / n;
            let arm = (arm_squared + unseen * unseen).sqrt();
            (centre - arm, centre + arm)
        };
        let (low, high) = match (&self.shape, spread) {
            (Shape::Spread(shares), _) => spread::bounds(shares, confidence),
            (Shape::SpreadChange(own, others), _) => spread::change_bounds(own, others, confidence),
            (Shape::Extreme(end, all), _) => extreme::bounds(all, *end, confidence),
            (Shape::ExtremeChange(end, own, others), _) => {
                extreme::change_bounds(own, others, *end, confidence)
            }
            (Shape::Share, Some((variance, t))) if variance > 0.0 && value > 0.0 && value < 1.0 => {
                // As many independent trials as would vary this much.
                let trials = value * (1.0 - value) / variance;
                let is_rare = value.min(1.0 - value) * n < FEW;
                if is_rare { wilson(value, trials.min(n), confidence.z()) } else { wilson(value, trials, t) }
            }
            (Shape::Rate | Shape::Share, _) => wilson(value, n, confidence.z()),
            (Shape::Mean, Some((variance, t))) => {
                // A small count's interval leans upward, as Wilson's does.
                let lean = if value > 0.0 { t * t * variance / value / 2.0 } else { 0.0 };
                around(value + lean, t * t * variance + lean * lean)
            }
            (Shape::Within(..), Some((variance, t))) => {
                let samplings = self.sampling.iter().chain(&self.repeats);
                let more: f64 = samplings.map(|each| each.arm_squared(confidence)).sum();
                let (low, high) = around(value, t * t * variance + more);
                (low - self.doubt, high + self.doubt)
            }
            (_, None) => self.range(),
        };
        let (low, high) = match self.shape {
            // Far out in the tail, Wilson's bound makes too much of a case or two.
            Shape::Rate | Shape::Share if confidence != Confidence::USUAL => (
                low.min(confidence.least_expected(value * n) / n),
                high.max(1.0 - confidence.least_expected((1.0 - value) * n) / n),
            ),
            _ => (low, high),
        };
        let (least, most) = self.range();
        Some(Estimate { value, low: low.max(least).min(value), high: high.min(most).max(value) })
    }

    /// The jackknife's. It needs two lanes at least.
    pub fn variance(&self) -> Option<f64> {
        let count = f64::from(self.lanes.count_ones());
        let shifts = || {
            (0..LANES).filter(|lane| self.lanes >> lane & 1 == 1).map(|lane| self.without[lane] - self.value)
        };
        let mean = shifts().sum::<f64>() / count;
        let variance =
            shifts().map(|shift| (shift - mean) * (shift - mean)).sum::<f64>() * (count - 1.0) / count;
        (count >= 2.0 && variance.is_finite()).then_some(variance)
    }
}

impl Sampling {
    fn arm_squared(&self, confidence: Confidence) -> f64 {
        let variance: f64 = self.shifts.iter().map(|shift| shift * shift).sum();
        if self.degrees_of_freedom == 0 || !variance.is_finite() {
            return f64::INFINITY;
        }
        let t = confidence.t(self.degrees_of_freedom);
        t * t * variance
    }
}

pub(super) fn wilson(rate: f64, trials: f64, z: f64) -> (f64, f64) {
    let pull = z * z / trials;
    let arm = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt();
    let bound = |arm: f64| (rate + pull / 2.0 + arm) / (1.0 + pull);
    (if rate > 0.0 { bound(-arm) } else { 0.0 }, if rate < 1.0 { bound(arm) } else { 1.0 })
}
