//! A count, kept lane by lane.

use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

pub const LANES: usize = 64;
/// More than any job counts in a lane, and little enough that sums do not overflow.
const MOST_STORED: u64 = 1 << 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<u64>", into = "Vec<u64>")]
pub struct Counts {
    lanes: [u64; LANES],
    total: u64,
}

impl Counts {
    pub const ZERO: Counts = Counts { lanes: [0; LANES], total: 0 };

    pub fn from_fn(count: impl FnMut(usize) -> u64) -> Self {
        let lanes: [u64; LANES] = std::array::from_fn(count);
        Counts { lanes, total: lanes.iter().sum() }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn lanes(&self) -> &[u64; LANES] {
        &self.lanes
    }

    /// The total, leaving out a lane if one is given.
    pub(super) fn without(&self, lane: Option<usize>) -> f64 {
        (self.total - lane.map_or(0, |lane| self.lanes[lane])) as f64
    }

    /// A bit for each lane that counted anything.
    pub(super) fn lanes_in_use(&self) -> u64 {
        (0..LANES).fold(0, |bits, lane| bits | u64::from(self.lanes[lane] > 0) << lane)
    }
}

impl TryFrom<Vec<u64>> for Counts {
    type Error = &'static str;

    fn try_from(lanes: Vec<u64>) -> Result<Counts, Self::Error> {
        let is_sound = lanes.len() == LANES && lanes.iter().all(|&count| count <= MOST_STORED);
        is_sound.then(|| Counts::from_fn(|lane| lanes[lane])).ok_or("these are not the counts of the lanes")
    }
}

impl From<Counts> for Vec<u64> {
    fn from(counts: Counts) -> Self {
        counts.lanes.into()
    }
}

impl Add for Counts {
    type Output = Counts;

    fn add(self, other: Counts) -> Counts {
        Counts::from_fn(|lane| self.lanes[lane] + other.lanes[lane])
    }
}

/// `other` must count a part of what `self` counts.
impl Sub for Counts {
    type Output = Counts;

    fn sub(self, other: Counts) -> Counts {
        Counts::from_fn(|lane| self.lanes[lane] - other.lanes[lane])
    }
}

impl Mul<u64> for Counts {
    type Output = Counts;

    fn mul(self, factor: u64) -> Counts {
        Counts::from_fn(|lane| self.lanes[lane] * factor)
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Counts>>(all: I) -> Counts {
        all.fold(Counts::ZERO, Add::add)
    }
}
