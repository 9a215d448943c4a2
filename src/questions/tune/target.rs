//! What a designer wants a metric to be.

use crate::report::words;
use crate::scenario::{Origin, Problem};
use crate::stats::{End, Estimate};
use crate::study::metric::Metric;
use crate::study::variants::Variant;

const HELP: &str = "Write METRIC=VALUE, a band, min or max, as in win_rate.mei=0.5, win_rate.mei=0.45..0.55, rounds=..6 or spread=min.";

#[derive(Clone, Debug)]
pub struct Target {
    pub metric: Metric,
    /// Whatever lies between these meets it. One of them may be infinite.
    pub least: f64,
    pub most: f64,
    /// For `min` and `max`, which any value meets.
    pub aim: Option<End>,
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
        let (metric, wanted) = (written.metric(name, &at)?, wanted.trim().to_lowercase());
        let typed = format!("{}={wanted}", metric.id);
        if let Some(aim) = [End::Least, End::Greatest].into_iter().find(|&aim| word(aim) == wanted) {
            let (least, most) = (f64::NEG_INFINITY, f64::INFINITY);
            return Ok(Target { typed, metric, least, most, aim: Some(aim), single: None });
        }
        let read = |text: &str| {
            let number = number(text).ok_or_else(|| refuse("its value is not a number"))?;
            if number < 0.0 {
                return Err(refuse("no metric is below 0"));
            }
            metric.check_bound(number, &at).map(|()| number)
        };
        let end = |text: &str, open: f64| if text.trim().is_empty() { Ok(open) } else { read(text) };
        let (least, most, single) = match wanted.split_once("..") {
            None => read(&wanted).map(|value| (value - tolerance, value + tolerance, Some(value)))?,
            Some((from, to)) => (end(from, f64::NEG_INFINITY)?, end(to, f64::INFINITY)?, None),
        };
        if least >= most || least.is_infinite() && most.is_infinite() {
            return Err(refuse("a band goes from a lower number to a higher one"));
        }
        Ok(Target { typed, metric, least, most, aim: None, single })
    }

    /// Only a single value has a tolerance.
    pub fn is_single(&self) -> bool {
        self.single.is_some()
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

    /// `Mei's win rate of 45% to 55%`, `the mean number of rounds as low as can be`
    pub fn described(&self) -> String {
        match self.aim {
            Some(aim) => format!(
                "{} as {} as can be",
                self.metric.label,
                if aim == End::Least { "low" } else { "high" }
            ),
            None => format!("{} of {}", self.metric.label, self.wanted()),
        }
    }

    /// `50% (48% to 52%)`, `45% to 55%` or `at most 6`
    fn wanted(&self) -> String {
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

pub fn word(aim: End) -> &'static str {
    if aim == End::Least { "min" } else { "max" }
}

/// `0.45` or `45%`
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let text = text.strip_suffix('%').map_or(text.into(), |percent| format!("{}e-2", percent.trim()));
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
