//! How sure an interval is. The arithmetic is all `libm`'s, so that every machine gets the same last digit.

use distrs::{Normal, StudentsT};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    /// The chance that the interval misses.
    risk: f64,
}

impl Confidence {
    /// 95%.
    pub const USUAL: Confidence = Confidence { risk: 0.05 };

    /// So that this many intervals all hold at once, 95% of the time (Bonferroni).
    pub fn corrected_for(comparisons: usize) -> Self {
        Self::USUAL.shared_by(comparisons)
    }

    pub(super) fn shared_by(self, comparisons: usize) -> Self {
        Confidence { risk: self.risk / comparisons.max(1) as f64 }
    }

    pub(super) fn z(self) -> f64 {
        Normal::ppf(1.0 - self.risk / 2.0, 0.0, 1.0)
    }

    pub(super) fn t(self, degrees_of_freedom: u32) -> f64 {
        StudentsT::ppf(1.0 - self.risk / 2.0, degrees_of_freedom)
    }

    /// How seldom something might be expected that was seen up to three times, by Poisson's tail. Of more it says
    /// only that they were seen.
    pub(super) fn least_expected(self, seen: f64) -> f64 {
        if (0.5..3.5).contains(&seen) {
            libm::pow(self.risk / 2.0 * libm::tgamma(seen + 1.0), 1.0 / seen)
        } else {
            seen
        }
    }

    /// How often something that was never seen might still be expected: 3.7 times, at 95%.
    pub(super) fn unseen(self) -> f64 {
        -libm::log(self.risk / 2.0)
    }
}
