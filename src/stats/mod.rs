//! Intervals, paired differences and survival curves. Knows nothing of fighting.
//!
//! Whatever is counted is counted in [`LANES`] independent lanes. Working a figure out again with each lane left
//! out in turn (the jackknife) shows how far chance moves it, however it was derived.

mod confidence;
mod counts;
mod design;
mod figure;
mod order;
mod record;
mod survival;
#[cfg(test)]
mod tests;

pub use confidence::Confidence;
pub use counts::{Counts, LANES};
pub use design::{Design, Slice, Weighing};
pub use figure::{End, Figure};
pub use order::Order;
pub use record::Record;
pub use survival::survival;

/// A figure with the bounds of its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A figure that was worked out, not sampled.
    pub fn exact(value: f64) -> Self {
        Estimate { value, low: value, high: value }
    }

    /// The longer of the interval's two arms.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
