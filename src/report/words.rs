//! Figures as people read them. Rounding never turns "rarely" into "never", nor hides an interval.

use super::text;
use crate::stats::Estimate;

/// What stands for a figure that is undefined.
const UNDEFINED: &str = "n/a";
const MOST_DECIMALS: usize = 10;
/// A difference below this is the noise of floating point, not a chance.
const NOISE: f64 = 1e-13;

/// A share with its interval: `57.2% ± 0.1`, or `0% (0 to 3.7)` where the interval is lopsided.
pub fn rate(rate: Estimate) -> String {
    with_interval(rate, Form::Share)
}

/// A difference of two shares, in percentage points: `+3.2 ± 0.1`.
pub fn points(delta: Estimate) -> String {
    with_interval(scaled(delta), Form::Signed)
}

/// A plain number with its interval: `4.31 ± 0.02`.
pub fn mean(mean: Estimate) -> String {
    with_interval(mean, Form::Plain)
}

/// A difference of two plain numbers: `-0.31 ± 0.02`.
pub fn change(delta: Estimate) -> String {
    with_interval(delta, Form::Signed)
}

/// A share to one decimal, or to as many as keep it from reading as 0% or 100%: `57.2%`, `0.003%`.
pub fn percent(share: f64) -> String {
    percent_to(share, 1)
}

/// A share to at least this many decimals.
pub fn percent_to(share: f64, decimals: usize) -> String {
    if share.is_finite() { format!("{}%", Form::Share.show(share, decimals)) } else { UNDEFINED.into() }
}

/// A plain number to at most this many decimals: `4.3`, `12`, `1,250.5`.
pub fn number(value: f64, decimals: usize) -> String {
    if value.is_finite() { trim_zeros(&Form::Plain.show(value, decimals)).into() } else { UNDEFINED.into() }
}

/// `1,000,000`
pub fn count(count: u64) -> String {
    grouped(&count.to_string())
}

/// `1 duel`, `2,000 duels`. For nouns whose plural adds an s.
pub fn counted(n: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(n), if n == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`
pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A name on one line and of a length that suits a sentence.
pub fn short(name: &str) -> String {
    text::elide(&text::line(name), 40.0, text::columns)
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Share,
    Signed,
    Plain,
}

impl Form {
    /// The number without its unit.
    fn show(self, value: f64, decimals: usize) -> String {
        match self {
            Self::Share if value.abs() < NOISE => "0".into(),
            Self::Share if (value - 1.0).abs() < NOISE => "100".into(),
            Self::Share => {
                let is_clear = |decimals: &usize| ![0.0, 100.0].contains(&round(value * 100.0, *decimals));
                fixed(
                    value * 100.0,
                    (decimals..=MOST_DECIMALS + 1).find(is_clear).unwrap_or(MOST_DECIMALS + 2),
                )
            }
            Self::Signed if round(value, decimals) > 0.0 => format!("+{}", fixed(value, decimals)),
            Self::Signed | Self::Plain => fixed(value, decimals),
        }
    }
}

fn scaled(estimate: Estimate) -> Estimate {
    Estimate { value: estimate.value * 100.0, low: estimate.low * 100.0, high: estimate.high * 100.0 }
}

fn with_interval(estimate: Estimate, form: Form) -> String {
    let Estimate { value, low, high } = estimate;
    if !value.is_finite() {
        return UNDEFINED.into();
    }
    let (unit, scale) = if form == Form::Share { ("%", 100.0) } else { ("", 1.0) };
    let (below, above) = ((value - low) * scale, (high - value) * scale);
    if !(below + above).is_finite() {
        return format!("{}{unit} ± ?", form.show(value, 1));
    }
    let margin = below.max(above);
    if margin < NOISE {
        return format!("{}{unit}", form.show(value, if form == Form::Share { 1 } else { 2 }));
    }
    // The margin's first digit decides; 0.096 counts as 0.1.
    let fewest = usize::from(margin < 9.5);
    let decimals =
        (fewest..MOST_DECIMALS).find(|&d| margin * 10f64.powi(d as i32) >= 0.95).unwrap_or(MOST_DECIMALS);
    let shown = form.show(value, decimals);
    let leaves_range = form == Form::Share && margin > value.min(1.0 - value) * scale;
    if leaves_range || below.min(above) < margin / 2.0 {
        format!("{shown}{unit} ({} to {})", form.show(low, decimals), form.show(high, decimals))
    } else {
        format!("{shown}{unit} ± {}", fixed(margin.max(10f64.powi(-(decimals as i32))), decimals))
    }
}

fn round(value: f64, decimals: usize) -> f64 {
    format!("{value:.decimals$}").parse().unwrap_or(value)
}

fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    format!("{}{}{fraction}", if round(value, decimals) < 0.0 { "-" } else { "" }, grouped(whole))
}

fn trim_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

fn grouped(digits: &str) -> String {
    let mut out = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    fn about(value: f64, margin: f64) -> Estimate {
        Estimate { value, low: value - margin, high: value + margin }
    }

    #[test]
    fn digits_suit_the_interval() {
        assert_eq!(rate(about(0.57213, 0.00097)), "57.2% ± 0.1");
        assert_eq!(rate(about(0.57213, 0.00031)), "57.21% ± 0.03");
        assert_eq!(rate(about(0.57213, 0.031)), "57.2% ± 3.1");
        assert_eq!(rate(about(0.57213, 0.2)), "57% ± 20");
        assert_eq!(mean(about(1234.312, 0.02)), "1,234.31 ± 0.02");
        assert_eq!(rate(about(0.7, 0.0)), "70.0%");
    }

    #[test]
    fn only_never_and_always_read_as_0_and_100_percent() {
        assert_eq!(percent(0.0), "0%");
        assert_eq!(percent(1.0), "100%");
        assert_eq!(percent(1e-9), "0.0000001%");
        assert_eq!(percent(0.99996), "99.996%");
        assert_eq!(percent_to(0.996, 0), "99.6%");
    }

    #[test]
    fn a_lopsided_interval_is_spelled_out() {
        assert_eq!(rate(Estimate { value: 0.0, low: 0.0, high: 0.037 }), "0% (0 to 3.7)");
        assert_eq!(rate(Estimate { value: 1.0, low: 0.9999962, high: 1.0 }), "100% (99.9996 to 100)");
    }

    #[test]
    fn differences_carry_their_sign_unless_they_round_to_nothing() {
        assert_eq!(points(about(0.032, 0.001)), "+3.2 ± 0.1");
        assert_eq!(points(about(-0.032, 0.001)), "-3.2 ± 0.1");
        assert_eq!(points(about(-0.0001, 0.002)), "0.0 ± 0.2");
    }

    #[test]
    fn what_is_undefined_says_so() {
        assert_eq!(rate(about(f64::NAN, 0.1)), "n/a");
        assert_eq!(mean(about(2.0, f64::INFINITY)), "2.0 ± ?");
    }

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(counted(1, "duel"), "1 duel");
        assert_eq!(counted(1_000_000, "duel"), "1,000,000 duels");
        assert_eq!(list(["a", "b", "c"]), "a, b and c");
        assert_eq!(number(1200.0, 2), "1,200");
    }
}
