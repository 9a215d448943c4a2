//! Conditions compiled to mask tests.

use crate::rules::status::{Pattern, Status};
use crate::rules::{Comparison, Condition, Detail, Operand, Part, Profile, Quantity, Whose};

/// Holds if both patterns fit and `rest` holds.
#[derive(Clone, Debug, Default)]
pub struct Test {
    pub own: Pattern,
    pub target: Pattern,
    pub rest: Option<Box<Rest>>,
}

/// What status does not show. All of it must hold.
#[derive(Clone, Debug, Default)]
pub struct Rest {
    pub bounds: Vec<Bound>,
    pub others: Vec<Condition>,
}

/// A comparison of a whole-numbered fact with a number, which most conditions are made of.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub whose: Whose,
    pub quantity: Quantity,
    least: i32,
    most: i32,
    is_inside: bool,
}

impl Bound {
    fn new(leaf: &Condition, wanted: bool) -> Option<Bound> {
        let Condition::Compare(Operand::Fact(whose, quantity), comparison, Operand::Number(number)) = *leaf
        else {
            return None;
        };
        let (least, most) = match comparison {
            Comparison::Less => (f64::MIN, number.ceil() - 1.0),
            Comparison::AtMost => (f64::MIN, number.floor()),
            Comparison::Equal | Comparison::Unequal => (number.ceil(), number.floor()),
            Comparison::AtLeast => (number.ceil(), f64::MAX),
            Comparison::More => (number.floor() + 1.0, f64::MAX),
        };
        let is_inside = wanted != (comparison == Comparison::Unequal);
        (quantity != Quantity::Force).then_some(Bound {
            whose,
            quantity,
            least: least as i32,
            most: most as i32,
            is_inside,
        })
    }

    #[inline(always)]
    pub fn admits(&self, value: i32) -> bool {
        ((self.least <= value) & (value <= self.most)) == self.is_inside
    }
}

impl Test {
    /// `None` if the condition can never hold for a fighter with this profile.
    pub fn new(condition: &Condition, profile: &Profile) -> Option<Test> {
        let mut test = Test::default();
        test.require(simplify(condition, true, &|leaf, _| fixed_fact(leaf, profile)))?;
        Some(test)
    }

    /// As far as status shows.
    #[inline(always)]
    pub fn fits(&self, own: Status, target: Status) -> bool {
        self.own.fits(own) & self.target.fits(target)
    }

    #[inline(always)]
    pub fn is_all_status(&self) -> bool {
        self.rest.is_none()
    }

    /// As `new`, but for a moment later in the turn: whatever the turn may yet bring is taken to go its way.
    pub fn hopeful(condition: &Condition, profile: &Profile) -> Option<Test> {
        Test::new(
            &simplify(condition, true, &|leaf, wanted| may_change_this_turn(leaf).then_some(wanted)),
            profile,
        )
    }

    fn require(&mut self, condition: Condition) -> Option<()> {
        let (leaf, wanted) = match &condition {
            Condition::Not(inner) => (&**inner, false),
            other => (other, true),
        };
        match *leaf {
            Condition::Fixed(value) => return value.then_some(()),
            Condition::Is(whose, flag) => self.require_status(whose, flag.into(), wanted),
            Condition::Has(whose, injury) => self.require_status(whose, injury.into(), wanted),
            Condition::All(ref parts) => {
                return parts.iter().try_for_each(|part| self.require(part.clone()));
            }
            _ => {
                let rest = self.rest.get_or_insert_default();
                match Bound::new(leaf, wanted) {
                    Some(bound) => rest.bounds.push(bound),
                    None => rest.others.push(condition),
                }
            }
        }
        Some(())
    }

    fn require_status(&mut self, whose: Whose, bit: Status, wanted: bool) {
        let pattern = if whose == Whose::Own { &mut self.own } else { &mut self.target };
        *pattern = if wanted { pattern.with(bit) } else { pattern.without(bit) };
    }
}

/// The condition, or unless `wanted` its opposite, with `not` only on leaves. `known` may settle a leaf, and is
/// told which value would help the whole to hold.
fn simplify(
    condition: &Condition,
    wanted: bool,
    known: &dyn Fn(&Condition, bool) -> Option<bool>,
) -> Condition {
    match condition {
        Condition::Fixed(value) => Condition::Fixed(*value == wanted),
        Condition::Not(inner) => simplify(inner, !wanted, known),
        Condition::All(parts) | Condition::Any(parts) => {
            let all = matches!(condition, Condition::All(_)) == wanted;
            let mut parts: Vec<_> = parts.iter().map(|part| simplify(part, wanted, known)).collect();
            parts.retain(|part| *part != Condition::Fixed(all));
            match parts.len() {
                _ if parts.contains(&Condition::Fixed(!all)) => Condition::Fixed(!all),
                0 => Condition::Fixed(all),
                1 => parts.remove(0),
                _ if all => Condition::All(parts),
                _ => Condition::Any(parts),
            }
        }
        leaf => match known(leaf, wanted) {
            Some(value) => Condition::Fixed(value == wanted),
            None if wanted => leaf.clone(),
            None => Condition::Not(Box::new(leaf.clone())),
        },
    }
}

fn fixed_fact(leaf: &Condition, profile: &Profile) -> Option<bool> {
    let Condition::Compare(left, comparison, right) = *leaf else { return None };
    let value = |operand| match operand {
        Operand::Number(number) => Some(number),
        Operand::Fact(Whose::Own, quantity) => profile.fixed(quantity),
        Operand::Fact(Whose::Target, _) => None,
    };
    Some(comparison.holds(value(left)?, value(right)?))
}

fn may_change_this_turn(leaf: &Condition) -> bool {
    let mut found = false;
    leaf.each_part(&mut |part| {
        found |= is_about_this_turn(part) == Some(Whose::Own)
            || matches!(part, Part::Detail(Detail::Memory(..) | Detail::Mark(..) | Detail::Under(..)));
    });
    found
}

/// Whose turn so far it asks about, if anyone's.
pub fn is_about_this_turn(part: Part) -> Option<Whose> {
    use Quantity::{Attacks, Hits, MeleeHits, Moved};
    match part {
        Part::Leaf(&Condition::Is(whose, flag)) if Status::HITS.contains(Status::from(flag)) => Some(whose),
        Part::Operand(Operand::Fact(whose, Attacks | Hits | MeleeHits | Moved)) => Some(whose),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Named;

    #[test]
    fn a_bound_admits_what_its_comparison_does() {
        for &comparison in Comparison::ALL {
            for number in [-1e30, -2.5, -2.0, 0.0, 0.5, 3.0, 1e30] {
                let leaf = Condition::Compare(
                    Operand::Fact(Whose::Own, Quantity::Hp),
                    comparison,
                    Operand::Number(number),
                );
                for (wanted, hp) in
                    [true, false].into_iter().flat_map(|wanted| (-4..=4).map(move |hp| (wanted, hp)))
                {
                    let is_admitted = Bound::new(&leaf, wanted).unwrap().admits(hp);
                    assert_eq!(is_admitted, comparison.holds(hp.into(), number) == wanted, "{hp} {leaf:?}");
                }
            }
        }
    }
}
