//! Numbers and lists as people read them. Rounding never turns "rarely" into "never".

use crate::text;

/// What stands for a figure that is undefined.
pub const UNDEFINED: &str = "n/a";
pub const MOST_DECIMALS: usize = 10;
/// A difference below this is the noise of floating point, not a chance.
pub const NOISE: f64 = 1e-13;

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
pub enum Form {
    Share,
    Signed,
    Plain,
}

impl Form {
    /// The number without its unit.
    pub fn show(self, value: f64, decimals: usize) -> String {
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

fn round(value: f64, decimals: usize) -> f64 {
    format!("{value:.decimals$}").parse().unwrap_or(value)
}

pub fn fixed(value: f64, decimals: usize) -> String {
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

    #[test]
    fn only_never_and_always_read_as_0_and_100_percent() {
        assert_eq!(percent(0.0), "0%");
        assert_eq!(percent(1.0), "100%");
        assert_eq!(percent(1e-9), "0.0000001%");
        assert_eq!(percent(0.99996), "99.996%");
        assert_eq!(percent_to(0.996, 0), "99.6%");
    }

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(counted(1, "duel"), "1 duel");
        assert_eq!(counted(1_000_000, "duel"), "1,000,000 duels");
        assert_eq!(list(["a", "b", "c"]), "a, b and c");
        assert_eq!(number(1200.0, 2), "1,200");
    }
}
