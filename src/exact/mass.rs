//! Probability in fixed point. Sums are exact and products round down, so a result is never more than the truth.

use std::iter::Sum;
use std::ops::{AddAssign, Mul, Sub};

use crate::stats::Estimate;

const BITS: u32 = 63;

/// Bounds are given to as many digits as a CSV file keeps.
const DIGITS: i32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mass(u64);

impl Mass {
    pub const ZERO: Mass = Mass(0);
    pub const ONE: Mass = Mass(1 << BITS);

    pub fn at_most(chance: f64) -> Self {
        Mass((chance.min(1.0) * Mass::ONE.0 as f64) as u64)
    }

    pub fn to_f64(self) -> f64 {
        Total::from(self).to_f64()
    }
}

impl AddAssign for Mass {
    fn add_assign(&mut self, other: Mass) {
        self.0 += other.0;
    }
}

impl Mul for Mass {
    type Output = Mass;

    fn mul(self, other: Mass) -> Mass {
        Mass(((u128::from(self.0) * u128::from(other.0)) >> BITS) as u64)
    }
}

/// A sum of masses that may pass 1, such as how many restraints to expect of a duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total(u128);

impl Total {
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Mass::ONE.0 as f64
    }

    pub fn times(self, factor: usize) -> Total {
        Total(self.0 * factor as u128)
    }
}

impl From<Mass> for Total {
    fn from(mass: Mass) -> Self {
        Total(mass.0.into())
    }
}

impl AddAssign for Total {
    fn add_assign(&mut self, other: Total) {
        self.0 += other.0;
    }
}

impl Sub for Total {
    type Output = Total;

    fn sub(self, other: Total) -> Total {
        Total(self.0 - other.0)
    }
}

impl Sum for Total {
    fn sum<I: Iterator<Item = Total>>(all: I) -> Total {
        Total(all.map(|total| total.0).sum())
    }
}

/// Bounds rounded outward, with their middle as the value. Nothing can be more than `most`.
pub fn bounds(low: f64, high: f64, most: f64) -> Estimate {
    // More than the few operations in floating point that led here can have been off by.
    const SLACK: f64 = 16.0 * f64::EPSILON;
    let high = high.min(most);
    let whole_digits = (0..DIGITS).find(|&digits| high <= 10u64.pow(digits as u32) as f64).unwrap_or(DIGITS);
    let scale = 10u64.pow((DIGITS - whole_digits) as u32) as f64;
    let low = (low * (1.0 - SLACK) * scale).floor() / scale;
    let high = ((high * (1.0 + SLACK) * scale).ceil() / scale).min(most);
    Estimate { value: (low + high) / 2.0, low, high }
}
