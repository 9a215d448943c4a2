//! What a designer wants a metric to be.

use crate::report::words;
use crate::scenario::{Origin, Problem};
use crate::stats::Estimate;
use crate::study::metric::Metric;
use crate::study::variants::Variant;

const HELP: &str =
    "Write METRIC=VALUE or a band, as in win_rate.mei=0.5, win_rate.mei=0.45..0.55 or rounds=..6.";

#[derive(Clone, Debug)]
pub struct Target {
    pub metric: Metric,
    /// Whatever lies between these meets it. One of them may be infinite.
    pub least: f64,
    pub most: f64,
    /// The value that was asked for, if it was not a band.
    single: Option<f64>,
    /// The flag's value, for making the report again.
    pub typed: String,
}

impl Target {
    pub fn parse(text: &str, tolerance: f64, written: &Variant) -> Result<Target, Problem> {
        let at = Origin::place(&format!("--target {}", words::short(text)));
        let refuse = |why: &str| Problem::new(&at, why).help(HELP);
        let (name, wanted) = text.split_once('=').ok_or_else(|| refuse("a value is missing"))?;
        let metric = Metric::parse(name, &at, written.scenario(), written.format())?;
        let read = |text: &str| {
            let number = number(text).ok_or_else(|| refuse("its value is not a number"))?;
            if number < 0.0 {
                return Err(refuse("no metric is below 0"));
            }
            metric.check_bound(number, &at).map(|()| number)
        };
        let end = |text: &str, open: f64| if text.trim().is_empty() { Ok(open) } else { read(text) };
        let (least, most, single) = match wanted.split_once("..") {
            None => read(wanted).map(|value| (value - tolerance, value + tolerance, Some(value)))?,
            Some((from, to)) => (end(from, f64::NEG_INFINITY)?, end(to, f64::INFINITY)?, None),
        };
        if least >= most || least.is_infinite() && most.is_infinite() {
            return Err(refuse("a band goes from a lower number to a higher one"));
        }
        Ok(Target { typed: format!("{}={}", metric.id, wanted.trim()), metric, least, most, single })
    }

    /// How far outside the target a value lies; within it, less than 0, and least at its middle. A mean's miss is
    /// relative, so that it can be weighed against a share's.
    pub fn miss(&self, value: f64) -> f64 {
        let size = [self.least, self.most].into_iter().filter(|end| end.is_finite()).fold(1.0, f64::max);
        (self.least - value).max(value - self.most) / if self.metric.is_share() { 1.0 } else { size }
    }

    /// The miss, and the least and the most that it could be.
    pub fn miss_of(&self, Estimate { value, low, high }: Estimate) -> Estimate {
        let (low, high) = (low.max(f64::MIN), high.min(f64::MAX));
        Estimate {
            value: self.miss(value),
            low: self.miss(self.least.midpoint(self.most).clamp(low, high)),
            high: self.miss(low).max(self.miss(high)),
        }
    }

    /// `50% (48% to 52%)`, `45% to 55%` or `at most 6`
    pub fn wanted(&self) -> String {
        let end = |end: f64| end.is_finite().then(|| self.metric.bound_text(end.max(0.0)));
        match (self.single, end(self.least), end(self.most)) {
            (Some(value), Some(least), Some(most)) => {
                format!("{} ({least} to {most})", self.metric.bound_text(value))
            }
            (_, Some(least), Some(most)) => format!("{least} to {most}"),
            (_, Some(least), None) => format!("at least {least}"),
            (_, None, most) => format!("at most {}", most.unwrap_or_default()),
        }
    }
}

/// `0.45` or `45%`
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let text = text.strip_suffix('%').map_or(text.into(), |percent| format!("{}e-2", percent.trim()));
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
