//! A figure from a sample, with all that is needed for its interval and for paired differences.

use std::sync::Arc;

use super::{Confidence, Counts, Estimate, LANES, spread};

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
        }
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
        Figure {
            value: of(&|figure| figure.value),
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
            (Shape::Within(..), Some((variance, t))) => around(value, t * t * variance),
            (_, None) => self.range(),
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

pub(super) fn wilson(rate: f64, trials: f64, z: f64) -> (f64, f64) {
    let pull = z * z / trials;
    let arm = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt();
    let bound = |arm: f64| (rate + pull / 2.0 + arm) / (1.0 + pull);
    (if rate > 0.0 { bound(-arm) } else { 0.0 }, if rate < 1.0 { bound(arm) } else { 1.0 })
}
