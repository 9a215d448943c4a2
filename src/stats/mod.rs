//! Intervals, paired differences and survival curves. Knows nothing of fighting.

/// A figure with the bounds of its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}
