//! A metric's figure in one variant, and its paired difference from another's.

use crate::stats::{Confidence, Estimate, Figure};

#[derive(Clone, Debug)]
pub enum Reading {
    Smooth(Box<Figure>),
    /// The greatest of these scores less the least. The jackknife is not to be trusted with a maximum, so its
    /// intervals follow from bounds on every score that all hold at once.
    Spread(Vec<Figure>),
}

impl From<Figure> for Reading {
    fn from(figure: Figure) -> Self {
        Reading::Smooth(Box::new(figure))
    }
}

impl Reading {
    /// With its 95% interval. `None` if there was nothing to measure.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate_among(1)
    }

    /// With an interval such that this many of them all hold, 95% of the time.
    pub fn estimate_among(&self, comparisons: usize) -> Option<Estimate> {
        match self {
            Reading::Smooth(figure) => figure.estimate_at(Confidence::corrected_for(comparisons)),
            Reading::Spread(scores) => spread(&all_at(scores, comparisons * scores.len())?),
        }
    }

    /// How far it lies above `base`, which was played on the same dice.
    pub fn minus(&self, base: &Reading) -> Option<Estimate> {
        self.minus_among(base, 1)
    }

    pub fn minus_among(&self, base: &Reading, comparisons: usize) -> Option<Estimate> {
        match (self, base) {
            (Reading::Smooth(own), Reading::Smooth(base)) => {
                own.minus(base).estimate_at(Confidence::corrected_for(comparisons))
            }
            (Reading::Spread(own), Reading::Spread(base)) => change_in_spread(own, base, comparisons),
            _ => None,
        }
    }
}

fn all_at(figures: &[Figure], comparisons: usize) -> Option<Vec<Estimate>> {
    figures.iter().map(|figure| figure.estimate_at(Confidence::corrected_for(comparisons))).collect()
}

fn negated(estimates: &[Estimate]) -> Vec<Estimate> {
    estimates.iter().map(|each| Estimate { value: -each.value, low: -each.high, high: -each.low }).collect()
}

fn greatest(estimates: &[Estimate]) -> Option<Estimate> {
    estimates.iter().copied().reduce(|a, b| Estimate {
        value: a.value.max(b.value),
        low: a.low.max(b.low),
        high: a.high.max(b.high),
    })
}

fn spread(scores: &[Estimate]) -> Option<Estimate> {
    let (top, bottom) = (greatest(scores)?, greatest(&negated(scores))?);
    Some(Estimate {
        value: top.value + bottom.value,
        low: (top.low + bottom.low).max(0.0),
        high: top.high + bottom.high,
    })
}

fn change_in_spread(own: &[Figure], base: &[Figure], comparisons: usize) -> Option<Estimate> {
    let bounds = comparisons * (own.len() + base.len() + own.len().min(base.len()));
    let (after, before) = (all_at(own, bounds)?, all_at(base, bounds)?);
    let (new, old) = (spread(&after)?, spread(&before)?);
    let (value, mut low, mut high) = (new.value - old.value, new.low - old.high, new.high - old.low);
    if own.len() == base.len() {
        let changes: Vec<Figure> = own.iter().zip(base).map(|(own, base)| own.minus(base)).collect();
        let changes = all_at(&changes, bounds)?;
        let top = rise_of_greatest(&before, &after, &changes)?;
        let bottom = rise_of_greatest(&negated(&before), &negated(&after), &negated(&changes))?;
        (low, high) = (low.max(top.0 + bottom.0), high.min(top.1 + bottom.1));
    }
    Some(Estimate { value, low: low.min(value), high: high.max(value) })
}

/// The greatest rose by at least as much as whoever led before, and at most as much as whoever leads after.
fn rise_of_greatest(before: &[Estimate], after: &[Estimate], changes: &[Estimate]) -> Option<(f64, f64)> {
    let of_leaders = |scores: &[Estimate]| {
        let floor = greatest(scores)?.low;
        let leaders = scores.iter().zip(changes).filter(|(score, _)| score.high >= floor);
        Some(leaders.map(|(_, &change)| change).collect::<Vec<_>>())
    };
    Some((-greatest(&negated(&of_leaders(before)?))?.high, greatest(&of_leaders(after)?)?.high))
}
