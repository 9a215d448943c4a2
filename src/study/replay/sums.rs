//! Sums written out, so that they can be held against the rulebook.

use std::fmt;

use crate::rules::{Dice, Named, Total};

/// `14 - 2 wounded + 10+3`, which comes to 25. `Display` adds the `= 25` if there is more than one part.
#[derive(Default)]
pub struct Sum {
    pub parts: String,
    pub total: i32,
    is_compound: bool,
}

impl Sum {
    pub fn of(base: i32) -> Self {
        Sum { parts: base.to_string(), total: base, is_compound: false }
    }

    pub fn of_total(total: Total) -> Self {
        total.modifiers().fold(Sum::of(total.base), |sum, (why, amount)| sum.plus(amount, why.id()))
    }

    /// Nothing is written for 0.
    pub fn plus(self, amount: i32, why: &str) -> Self {
        let text = format!("{} {why}", amount.abs());
        if amount == 0 {
            self
        } else {
            self.part(if amount < 0 { "-" } else { "+" }, text.trim_end(), amount)
        }
    }

    /// Adds dice that showed these faces: `3+5`, or for a d10 that exploded, `10+3` or `1-2`.
    pub fn rolled(mut self, dice: Dice, faces: &[i32]) -> Self {
        let mut next = faces.iter().copied();
        let value = dice.read(&mut |_| next.next().unwrap_or(0));
        let joint = if matches!(dice, Dice::D10 { .. }) && faces.first() == Some(&1) { "-" } else { "+" };
        self.is_compound |= faces.len() > 1;
        let text = faces.iter().map(i32::to_string).collect::<Vec<_>>().join(joint);
        if faces.is_empty() { self } else { self.part("+", &text, value) }
    }

    /// Nothing is written for 1.
    pub fn times(self, factor: i32) -> Self {
        if factor == 1 {
            return self;
        }
        Sum { parts: format!("({}) x {factor}", self.parts), total: self.total * factor, is_compound: true }
    }

    fn part(self, sign: &str, text: &str, amount: i32) -> Self {
        let parts = match (self.parts.as_str(), sign) {
            ("", "+") => text.into(),
            ("", _) => format!("-{text}"),
            (before, _) => format!("{before} {sign} {text}"),
        };
        Sum { parts, total: self.total + amount, is_compound: self.is_compound || !self.parts.is_empty() }
    }

    /// `  [19 = 12 + 7]`, to follow a line that gave only the total.
    pub fn aside(&self) -> String {
        if self.is_compound { format!("  [{} = {}]", self.total, self.parts) } else { String::new() }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_compound {
            write!(f, "{} = {}", self.parts, self.total)
        } else {
            write!(f, "{}", self.total)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Why;

    const D10: Dice = Dice::D10 { exploding: true };

    #[test]
    fn a_check_shows_its_base_modifiers_and_faces() {
        let wounded = Total::of(14).plus(Why::Wounded, -2);
        assert_eq!(Sum::of_total(wounded).rolled(D10, &[10, 3]).to_string(), "14 - 2 wounded + 10+3 = 25");
        assert_eq!(Sum::of(7).rolled(D10, &[1, 2]).to_string(), "7 + 1-2 = 6");
    }

    #[test]
    fn a_lone_number_needs_no_total() {
        assert_eq!(Sum::default().rolled(Dice::D6(1), &[4]).plus(0, "bonus").to_string(), "4");
        assert_eq!(Sum::default().rolled(Dice::D6(2), &[1, 4]).to_string(), "1+4 = 5");
    }
}
