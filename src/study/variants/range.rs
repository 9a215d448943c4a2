//! The values of a `--vary`: `11..19`, `0..20:5`, `0.5..2:0.25`, `none,kevlar`, `stock.*`, `[],["iron_grip"]`.

use indexmap::IndexSet;

use crate::scenario::stock;

/// The most digits on each side of a point. With these, no sum or product below leaves an `i128`.
const WHOLE_DIGITS: usize = 18;
const DECIMALS: usize = 9;

/// Values that are counted but not yet spelled out, since there may be far too many.
#[derive(Clone, Debug)]
pub struct Values(Vec<Item>);

#[derive(Clone, Debug)]
enum Item {
    One(String),
    /// In billionths, so that steps of 0.1 add up exactly.
    Range {
        from: i128,
        step: i128,
        count: i128,
    },
}

impl Values {
    pub fn parse(text: &str) -> Result<Values, String> {
        let spelled =
            |item: &str| if stock::means_all(item) { stock::names() } else { vec![item.to_owned()] };
        let all = items(text).into_iter().flat_map(spelled);
        all.map(|item| Item::parse(item.trim())).collect::<Result<_, _>>().map(Values)
    }

    /// With any repeats.
    pub fn count(&self) -> f64 {
        self.0.iter().map(|item| if let Item::Range { count, .. } = item { *count as f64 } else { 1.0 }).sum()
    }

    /// Each value once, as `--set` takes it. Look at [`Values::count`] first.
    pub fn spelled_out(&self) -> Vec<String> {
        let mut all = IndexSet::new();
        for item in &self.0 {
            match *item {
                Item::One(ref value) => all.extend([value.clone()]),
                Item::Range { from, step, count } => {
                    all.extend((0..count).map(|index| shown(from + index * step)))
                }
            }
        }
        all.into_iter().collect()
    }
}

/// Splits at the commas that are outside of lists, tables and quotes.
fn items(text: &str) -> Vec<&str> {
    let (mut depth, mut quote, mut previous) = (0usize, None, ',');
    let splits = |c: char| {
        match (quote, c) {
            (Some(open), _) if c == open && (previous != '\\' || open == '\'') => quote = None,
            (Some(_), _) => {}
            // An apostrophe within a word opens nothing.
            (None, '"' | '\'') if !previous.is_alphanumeric() => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = c;
        c == ',' && depth == 0 && quote.is_none()
    };
    text.split(splits).collect()
}

impl Item {
    fn parse(text: &str) -> Result<Item, String> {
        if text.is_empty() {
            return Err("a value is missing".into());
        }
        let Some((from, rest)) = text.split_once("..").filter(|_| !text.starts_with(['[', '{', '"', '\'']))
        else {
            return Ok(Item::One(billionths(text).map_or(text.into(), shown)));
        };
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        match [from, to.trim_start_matches('='), step].map(billionths) {
            [Some(_), Some(_), Some(..=0)] => Err("a range's step must be more than 0".into()),
            [Some(from), Some(to), Some(_)] if from > to => {
                Err(format!("the range is empty: it must go upward, as {}..{} does", shown(to), shown(from)))
            }
            [Some(from), Some(to), Some(step)] => {
                Ok(Item::Range { from, step, count: (to - from) / step + 1 })
            }
            _ => Err(format!(
                "a range needs a plain number at each end, with at most {WHOLE_DIGITS} digits and {DECIMALS} decimals"
            )),
        }
    }
}

fn billionths(text: &str) -> Option<i128> {
    let text = text.trim().replace('−', "-");
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    let is_digits =
        |part: &str, most| (1..=most).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let sign = if text.starts_with('-') { "-" } else { "" };
    (is_digits(whole, WHOLE_DIGITS) && is_digits(fraction, DECIMALS))
        .then(|| format!("{sign}{whole}{fraction:0<DECIMALS$}").parse().ok())?
}

fn shown(billionths: i128) -> String {
    let digits = format!("{:01$}", billionths.abs(), DECIMALS + 1);
    let (whole, fraction) = digits.split_at(digits.len() - DECIMALS);
    let number = format!("{}{whole}.{fraction}", if billionths < 0 { "-" } else { "" });
    number.trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn values(text: &str) -> Vec<String> {
        Values::parse(text).unwrap().spelled_out()
    }

    #[test]
    fn a_range_includes_both_ends_and_takes_a_step() {
        assert_eq!(values("11..13"), ["11", "12", "13"]);
        assert_eq!(values("0..20:10, 7, 10.0"), ["0", "10", "20", "7"]);
        assert_eq!(values("-0.1..0.2:0.1"), ["-0.1", "0", "0.1", "0.2"]);
        assert_eq!(values("-10..=-3:5"), ["-10", "-5"]);
    }

    #[test]
    fn commas_within_a_value_do_not_split_it() {
        let all = ["none", "{ body = 11, head = 7 }", r#"["a, b", "c]"]"#, "'x..y,z'", "O'Neil", "[]"];
        assert_eq!(values(&all.join(",")), all);
    }

    #[test]
    fn an_empty_or_broken_range_is_refused() {
        for text in
            ["", "1,,2", "19..11", "1..5:0", "1..5:-1", "1..", "..5", "a..b", "1...5", "1..1e9", "1..2:"]
        {
            assert!(Values::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_largest_range_is_counted_without_overflow() {
        let end = "9".repeat(WHOLE_DIGITS);
        let count = Values::parse(&format!("-{end}..{end}:0.000000001")).unwrap().count();
        assert!((count / 2e27 - 1.0).abs() < 1e-9);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_refused_or_has_values(text in r#"([-+−]?[0-9]{1,20}|\.\.|[.:,= \[\]{}"'\\é]|none){0,9}"#) {
            if let Some(parsed) = Values::parse(&text).ok().filter(|parsed| parsed.count() < 1e3) {
                prop_assert!((1..=parsed.count() as usize).contains(&parsed.spelled_out().len()));
            }
        }

        #[test]
        fn a_range_of_hundredths_has_exactly_its_steps(from in -999..999, length in 0..400, step in 1..150usize) {
            let text = |hundredths: i32| (f64::from(hundredths) / 100.0).to_string();
            let wanted: Vec<String> = (from..=from + length).step_by(step).map(text).collect();
            prop_assert_eq!(values(&format!("{}..{}:{}", text(from), text(from + length), text(step as i32))), wanted);
        }
    }
}
