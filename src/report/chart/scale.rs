//! From values to pixels, and values as words.

use super::{Mark, Unit};
use crate::report::words;
use crate::stats::Estimate;

/// Beyond this, whole numbers lose their last digit and labels outgrow the chart.
const LARGEST: f64 = 1e16;

pub fn usable(value: f64) -> bool {
    value.abs() <= LARGEST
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

pub fn mark_ends(marks: &[Mark]) -> impl Iterator<Item = f64> {
    marks.iter().flat_map(|mark| [mark.from, mark.to])
}

#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    step: f64,
    unit: Unit,
    pixels: (f64, f64),
}

impl Scale {
    /// Spans the values with about this many steps of 1, 2 or 5 times a power of ten, and ends on steps.
    pub fn round((low, high): (f64, f64), unit: Unit, steps: f64) -> Self {
        let scale = Self::tight((low, high), unit, steps, 0.0);
        let (low, high) = ((scale.low / scale.step + 1e-9).floor(), (scale.high / scale.step - 1e-9).ceil());
        Self { low: low * scale.step, high: high * scale.step, ..scale }
    }

    /// Ends where the values do.
    pub fn tight((mut low, mut high): (f64, f64), unit: Unit, steps: f64, least_step: f64) -> Self {
        if high - low <= 1e-12 * high.abs().max(1.0) {
            let pad =
                if unit == Unit::Number { (high.abs() * 0.1).max(1.0) } else { high.abs().max(1.0) * 0.05 };
            (low, high) = match unit {
                Unit::Percent if (0.0..=1.0).contains(&low) => (0.0, 1.0),
                _ if low == 0.0 => (0.0, pad),
                _ => (low - pad, high + pad),
            };
        }
        let rough = ((high - low) / steps.max(1.0)).max(least_step);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= rough * 0.999).unwrap_or(10.0) * power;
        Self { low, high, step, unit, pixels: (0.0, 1.0) }
    }

    pub fn onto(self, from: f64, to: f64) -> Self {
        Self { pixels: (from, to), ..self }
    }

    /// The value's pixel. One beyond the scale goes to its end.
    pub fn at(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        self.pixels.0
            + (self.pixels.1 - self.pixels.0) * if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    /// The pixels of the interval's ends. An undefined end is drawn at the value.
    pub fn interval(&self, estimate: &Estimate) -> (f64, f64) {
        let end = |end: f64| self.at(if end.is_nan() { estimate.value } else { end });
        (end(estimate.low), end(estimate.high))
    }

    /// Each round value's pixel and label.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let first = (self.low / self.step - 1e-6).ceil();
        let decimals = (-self.unit.shown(self.step).log10() - 1e-9).ceil().max(0.0) as usize;
        (0..100)
            .map(|index| (first + f64::from(index)) * self.step)
            .take_while(|value| *value <= self.high + self.step * 1e-6)
            .map(|value| (self.at(value), self.unit.plain(value, decimals)))
            .collect()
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
