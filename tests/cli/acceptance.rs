//! The scenarios of `tests/acceptance`, against the figures of an independent implementation of the rules.
//!
//! `NAME.expected.csv` has each figure's mean and standard deviation per duel, and how many duels that rests on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::{Csv, ENDS, Scratch, scenarios_in};

const DUELS: f64 = 100_000.0;
const MOST_STANDARD_ERRORS: f64 = 5.5;

#[test]
fn every_acceptance_scenario_agrees() {
    let scenarios = scenarios_in("tests/acceptance");
    assert!(scenarios.len() >= 27);
    let wrong: Vec<String> = scenarios.iter().flat_map(|path| disagreements(path, &[])).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_rule_that_is_off_by_one_does_not_agree() {
    let path = crate::support::project("tests/acceptance/red-01-strikes.toml");
    assert!(!disagreements(Path::new(&path), &["--set", "rules.wounded_penalty=-1"]).is_empty());
}

#[test]
fn without_ammunition_a_pistol_gives_the_figures_that_it_gave_before_rounds_were_counted() {
    let [scenario, expected] = ["red-09-range.toml", "endless-ammunition/red-09-range.expected.csv"]
        .map(|name| crate::support::project(&format!("tests/acceptance/{name}")));
    let wrong = |flags| disagreements_with(Path::new(&expected), Path::new(&scenario), flags);
    assert_eq!(wrong(&["--set", "rules.ammunition=false"]), [""; 0]);
    assert!(!wrong(&[]).is_empty());
}

fn disagreements(scenario: &Path, flags: &[&str]) -> Vec<String> {
    disagreements_with(&scenario.with_extension("expected.csv"), scenario, flags)
}

fn disagreements_with(expected: &Path, scenario: &Path, flags: &[&str]) -> Vec<String> {
    let (scratch, duels) = (Scratch::new(), DUELS.to_string());
    let run = ["run", scenario.to_str().unwrap(), "--duels", &duels, "--out", ".", "--no-charts"];
    scratch.run_args(&[&run, flags].concat()).succeeds();
    let mut totals = totals(&scratch);
    let expected = Csv::parse(&fs::read_to_string(expected).unwrap());
    if expected.rows.iter().any(|row| row.text("figure").starts_with("hp_left")) {
        for row in scratch.csv("fighters.csv").rows {
            for (figure, column) in [("out", "out_rate"), ("hp_left", "hp_left"), ("damage", "damage")] {
                totals.insert(format!("{figure}:{}", row.text("fighter")), row.number(column) * DUELS);
            }
        }
    }
    let their_duels = expected.row(&[("figure", "rounds")]).number("duels");
    let figures: BTreeSet<&str> =
        totals.keys().map(String::as_str).chain(expected.rows.iter().map(|row| row.text("figure"))).collect();
    let disagreement = |figure: &str| {
        let [mean, deviation] = ["mean", "sd"].map(|column| expected.sum(column, &[("figure", figure)]));
        let ours = totals.get(figure).unwrap_or(&0.0) / DUELS;
        let noise = deviation * (1.0 / DUELS + 1.0 / their_duels).sqrt();
        // What is rare is not normally distributed, and a single duel can hold many turns or tries.
        let comes_in_lumps = ["turns", "attempts", "successes", "hp_left", "damage"]
            .iter()
            .any(|kind| figure.starts_with(kind));
        let slack = if comes_in_lumps { 300.0 } else { 30.0 } / DUELS;
        ((ours - mean).abs() > MOST_STANDARD_ERRORS * noise + slack)
            .then(|| format!("{}: {figure} is {ours:.5} a duel, not {mean:.5}", scenario.display()))
    };
    figures.into_iter().filter_map(disagreement).collect()
}

/// Each figure, summed over all duels.
fn totals(report: &Scratch) -> BTreeMap<String, f64> {
    let mut totals = BTreeMap::new();
    let mut add = |figure: &[&str], amount: f64| *totals.entry(figure.join(":")).or_insert(0.0) += amount;
    for row in report.csv("win_rates.csv").rows {
        add(&["wins", row.text("side")], row.number("wins"));
    }
    for row in report.csv("endings.csv").rows {
        add(&["ending", row.text("winner"), row.text("ending")], row.number("duels"));
    }
    for row in report.csv("rounds.csv").rows {
        add(&["rounds"], row.number("rounds") * row.number("duels"));
    }
    for row in report.csv("moves.csv").rows {
        for count in ["attempts", "successes"] {
            add(&[count, row.text("fighter"), row.text("move")], row.number(count));
        }
    }
    for row in report.csv("holds.csv").rows {
        for end in ENDS {
            for (figure, each) in [(end, 1.0), ("restraints", 1.0), ("turns", row.number("turns"))] {
                add(&[figure, row.text("kind"), row.text("victim")], each * row.number(end));
            }
        }
    }
    totals
}
