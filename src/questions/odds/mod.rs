//! Exact odds of single checks.
//!
//! No rule is written out here. The engine plays one staged turn, and the odds follow from the totals and the
//! dice that it reports.

mod checks;
mod escapes;
mod margins;
mod rehearsal;

pub use checks::Checks;
pub use escapes::Escapes;
pub use margins::Margins;
pub use rehearsal::{Check, rehearse};

use crate::rules::{Roll, Rules};

/// The chance that a modified base and a d10 make a DV.
pub fn to_make(rules: &Rules, base: i32, dv: i32) -> f64 {
    Roll::from(rules.d10()).chance_of_at_least(rules.total_to_make(dv) - base)
}
