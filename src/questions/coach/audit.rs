//! Turns the coach on the default tactics. docs/tactics.md gives the command and the figures.

use std::collections::BTreeMap;

use crate::rules::{Named, System};
use crate::study::Contest;
use crate::study::samples::{self, KINDS, Spread};

/// The duels that each gain is measured on.
const DUELS: u64 = 100_000;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().expect("a whole number"))
}

/// What the coach gains for a side, in points.
fn audit(name: &str, contest: &Contest, side: usize) -> f64 {
    let fighters = &contest.scenario.sides[side].fighters;
    let coaching = super::fighters(contest.clone(), fighters, &());
    let gain = coaching.gains(DUELS, &()).unwrap()[side];
    println!("{name} {side}: {:.1}% {:+.1}", 100.0 * gain.before.value, 100.0 * gain.gain.value);
    if gain.gain.value > 0.05 {
        let lists = |contest: &Contest, who| {
            (contest.scenario.tactic_lines(who), contest.scenario.opening_lines(who))
        };
        let (who, foe) = (fighters[0], contest.scenario.sides[1 - side].fighters[0]);
        let (default, coached) = (lists(contest, who), lists(&coaching.after, who));
        println!("  default {default:?}\n  coached {coached:?}\n  against {:?}", lists(contest, foe));
    }
    100.0 * gain.gain.value
}

#[test]
#[ignore = "takes several minutes"]
fn the_coach_gains_little_on_the_defaults_of_every_kind_of_fight() {
    let (seed, count) = (setting("AUDIT_SEED", 1), setting("AUDIT_COUNT", 30));
    let only = std::env::var("AUDIT_ONLY").unwrap_or(KINDS.join(","));
    let mut gains: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for (kind, number) in only.split(',').flat_map(|kind| (0..count).map(move |number| (kind, number))) {
        let contest = samples::contest(&samples::of_kind(kind, seed, number));
        let system = contest.scenario.setup.system;
        let class = match (kind, system) {
            ("duel", System::Aif) => "aif",
            ("duel", _) => "red and hybrid",
            _ => kind,
        };
        let name = format!("{kind} #{number} {}", system.id());
        gains.entry(class).or_default().extend([0, 1].map(|side| audit(&name, &contest, side)));
    }
    let mut misses = Vec::new();
    for (class, gains) in gains {
        let gains = Spread::of(gains);
        println!("{class}: {gains}");
        let (most_mean, most_ninetieth) = match class {
            "red and hybrid" => (1.5, 5.0),
            "aif" => (2.0, 6.0),
            _ => (2.5, 100.0),
        };
        misses.extend((gains.mean > most_mean || gains.ninetieth > most_ninetieth).then_some(class));
    }
    assert!(misses.is_empty(), "{misses:?} miss their aims");
}
