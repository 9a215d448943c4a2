//! The range of an axis with its labels, and values as words.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use super::font::Font;
use super::{Mark, Unit};
use crate::report::words;
use crate::stats::Estimate;

/// The least space between labels side by side.
pub const GAP: f64 = 8.0;

/// Beyond this, whole numbers lose their last digit and labels outgrow the chart. plotters hangs on infinity.
pub fn usable(value: f64) -> bool {
    value.abs() <= 1e16
}

/// The least and greatest of the usable values, if there are any.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let widen = |(low, high): (f64, f64), (value, _): (f64, f64)| (low.min(value), high.max(value));
    values.into_iter().filter(|value| usable(*value)).map(|value| (value, value)).reduce(widen)
}

/// What an axis must span to show the estimate. Nothing, if its value is undefined.
pub fn reach(estimate: &Estimate) -> impl Iterator<Item = f64> + use<> {
    usable(estimate.value).then_some([estimate.value, estimate.low, estimate.high]).into_iter().flatten()
}

/// The ends of the interval. An undefined end is drawn at the value.
pub fn ends(estimate: &Estimate) -> [f64; 2] {
    [estimate.low, estimate.high].map(|end| if end.is_nan() { estimate.value } else { end })
}

pub fn mark_ends(marks: &[Mark]) -> impl Iterator<Item = f64> {
    marks.iter().flat_map(|mark| [mark.from, mark.to])
}

#[derive(Clone)]
pub struct Ruler {
    pub low: f64,
    pub high: f64,
    /// Where `low` and `high` lie on the sheet.
    pub pixels: (f64, f64),
    pub ticks: Vec<(f64, String)>,
    pub has_grid: bool,
}

impl Ruler {
    pub fn bare(low: f64, high: f64) -> Self {
        Self { low, high, pixels: (0.0, 1.0), ticks: Vec::new(), has_grid: false }
    }

    /// For the indexes of this many things, each in the middle of its slot.
    pub fn slots(count: usize) -> Self {
        Self::bare(-0.5, count as f64 - 0.5)
    }

    /// Spans the values, and ends on round ones.
    pub fn round((mut low, mut high): (f64, f64), unit: Unit, most_ticks: usize) -> Self {
        if high - low <= 1e-9 * high.abs().max(1.0) {
            let pad =
                if unit == Unit::Number { (high.abs() * 0.1).max(1.0) } else { high.abs().max(1.0) * 0.05 };
            (low, high) = match unit {
                Unit::Percent if (0.0..=1.0).contains(&low) => (0.0, 1.0),
                _ if low == 0.0 => (0.0, pad),
                _ => (low - pad, high + pad),
            };
        }
        // From zero, the second of plotters' round values is their step.
        let step = RangedCoordf64::from(0.0..high - low).key_points(most_ticks.max(5))[1];
        let steps = (low / step + 1e-6).floor() as i64..=(high / step - 1e-6).ceil() as i64;
        let decimals = (-unit.shown(step).log10() - 1e-6).ceil().max(0.0) as usize;
        let ticks: Vec<_> = steps.map(|n| (n as f64 * step, unit.plain(n as f64 * step, decimals))).collect();
        let (low, high) = (ticks[0].0, ticks[ticks.len() - 1].0);
        Self { ticks, has_grid: true, ..Self::bare(low, high) }
    }

    pub fn onto(self, from: f64, to: f64) -> Self {
        Self { pixels: (from, to), ..self }
    }

    /// Gives each slot its label.
    pub fn labelled(self, labels: impl IntoIterator<Item = String>) -> Self {
        Self { ticks: (0..).map(f64::from).zip(labels).collect(), ..self }
    }

    pub fn widest(&self) -> f64 {
        Font::SMALL.widest(self.ticks.iter().map(|tick| &tick.1))
    }

    /// Keeps every label, or every second, or fifth, and so on, as fits side by side.
    pub fn thinned(mut self) -> Self {
        let [first, second, ..] = &self.ticks[..] else { return self };
        let needed = (self.widest() + GAP) / (self.at(second.0) - self.at(first.0));
        let mut strides = (0..9).flat_map(|power| [1, 2, 5].map(|n| n * 10usize.pow(power)));
        let stride = strides.find(|&stride| stride as f64 >= needed).unwrap_or(usize::MAX);
        // 5, 10, 15 reads better than 1, 6, 11.
        let is_round = |tick: &(f64, String)| {
            tick.0 == 0.0 && self.has_grid || tick.1.parse().is_ok_and(|n: usize| n.is_multiple_of(stride))
        };
        let start = self.ticks.iter().position(is_round).unwrap_or(0) % stride;
        self.ticks = self.ticks.into_iter().skip(start).step_by(stride).collect();
        self
    }

    /// The value's place on the sheet.
    pub fn at(&self, value: f64) -> f64 {
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * self.share(value)
    }

    /// A value beyond the range goes to its end.
    fn share(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (f64::from(to - from) * self.share(*value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else {
            self.ticks.iter().map(|tick| tick.0).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map(|tick| tick.1.clone()).unwrap_or_default()
    }
}

impl Unit {
    pub(super) fn shown(self, value: f64) -> f64 {
        if self == Self::Number { value } else { value * 100.0 }
    }

    /// A round value, as on an axis.
    pub(super) fn plain(self, value: f64, decimals: usize) -> String {
        let number = words::number(self.shown(value), decimals);
        match self {
            Self::Percent => format!("{number}%"),
            Self::Points if value > 0.0 && number != "0" => format!("+{number}"),
            Self::Points | Self::Number => number,
        }
    }

    pub(super) fn figure(self, estimate: Estimate) -> String {
        match self {
            Self::Percent => words::rate(estimate),
            Self::Points => words::points(estimate),
            Self::Number => words::mean(estimate),
        }
    }

    /// With more digits than the chart has room for, and both ends of the interval.
    pub(super) fn exact(self, Estimate { value, low, high }: Estimate) -> String {
        let show =
            |value| if self == Self::Percent { words::percent_to(value, 3) } else { self.plain(value, 4) };
        let unit = if self == Self::Points { " points" } else { "" };
        let interval = if low < high { format!(" ({} to {})", show(low), show(high)) } else { String::new() };
        format!("{}{unit}{interval}", show(value))
    }
}
