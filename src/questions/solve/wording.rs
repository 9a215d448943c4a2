//! What the tables and the charts say alike. Bounds are rounded outward, so that what is printed is true too.

use crate::exact::{Restraints, Solution};
use crate::report::words;
use crate::scenario::Scenario;
use crate::stats::Estimate;
use crate::study::labels;

pub fn ahead(solution: &Solution) -> usize {
    usize::from(solution.wins(Some(1)).low > solution.wins(Some(0)).low + 1e-11)
}

pub fn label(scenario: &Scenario, restraints: &Restraints) -> String {
    labels::restraints(scenario, restraints.kind, restraints.victim)
}

/// `55.947%`, or `51.2% to 58.3%` where the bounds do not agree that far.
pub fn percent(bounds: Estimate) -> String {
    in_brief(bounds, 100.0, "%")
}

pub fn number(bounds: Estimate) -> String {
    in_brief(bounds, 1.0, "")
}

fn in_brief(bounds: Estimate, scale: f64, unit: &str) -> String {
    let [low, high] = [bounds.low, bounds.high].map(|bound| format!("{:.3}", bound * scale));
    // Rounding must not turn "rarely" into "never".
    if low == high && bounds.low * scale >= 0.001 && (unit.is_empty() || bounds.high * scale <= 99.999) {
        return low + unit;
    }
    let [low, high] = outward(bounds, scale);
    format!("{low}{unit} to {high}{unit}")
}

/// Both bounds, to as many decimals as give their gap two digits.
pub fn outward(bounds: Estimate, scale: f64) -> [String; 2] {
    let decimals = decimals_for((bounds.high - bounds.low) * scale);
    let unit = 10u64.pow(decimals as u32) as f64;
    // The bounds are decimals already, which floating point must not push a digit further out.
    let [low, high] = [bounds.low, bounds.high].map(|bound| (bound * scale * unit * 1e3).round() / 1e3);
    [low.floor(), high.ceil()].map(|bound| format!("{:.decimals$}", bound / unit))
}

fn decimals_for(gap: f64) -> usize {
    (1..10).find(|&decimals| gap * 10u64.pow(decimals as u32) as f64 >= 10.0).unwrap_or(10)
}

pub fn points(width: f64) -> String {
    words::number(width * 100.0, decimals_for(width * 100.0))
}
