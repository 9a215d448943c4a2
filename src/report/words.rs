//! Estimates as people read them, beside the plain wording of `text::words`. Rounding never hides an interval.

use crate::stats::Estimate;
use crate::text::words::{Form, MOST_DECIMALS, NOISE, UNDEFINED, fixed};
pub use crate::text::words::{count, counted, list, number, percent, percent_to, short};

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
}
