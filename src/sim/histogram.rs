//! Counts by a whole number, taking room only for the span that was seen.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(i16, Vec<u64>)", into = "(i16, Vec<u64>)")]
pub struct Histogram {
    first: i32,
    counts: Vec<u64>,
}

impl From<(i16, Vec<u64>)> for Histogram {
    fn from((first, counts): (i16, Vec<u64>)) -> Self {
        Histogram { first: first.into(), counts }
    }
}

impl From<Histogram> for (i16, Vec<u64>) {
    fn from(histogram: Histogram) -> Self {
        (histogram.first as i16, histogram.counts)
    }
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, value: i32, times: u64) {
        match self.counts.get_mut((value - self.first) as usize) {
            Some(count) => *count += times,
            None => self.widen_to(value, times),
        }
    }

    #[cold]
    fn widen_to(&mut self, value: i32, times: u64) {
        let old = if self.counts.is_empty() { value..value } else { self.span() };
        self.first = old.start.min(value);
        self.counts.splice(..0, (self.first..old.start).map(|_| 0));
        self.counts.resize((old.end.max(value + 1) - self.first) as usize, 0);
        self.counts[(value - self.first) as usize] += times;
    }

    pub fn get(&self, value: i32) -> u64 {
        self.counts.get((value - self.first) as usize).copied().unwrap_or(0)
    }

    /// Each value that was seen, and how often.
    pub fn iter(&self) -> impl Iterator<Item = (i32, u64)> {
        self.span().zip(self.counts.iter().copied()).filter(|&(_, times)| times > 0)
    }

    pub fn merge(&mut self, other: &Histogram) {
        other.iter().for_each(|(value, times)| self.add(value, times));
    }

    fn span(&self) -> Range<i32> {
        self.first..self.first + self.counts.len() as i32
    }
}
