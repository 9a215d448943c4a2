//! Turns the coach on the default tactics. docs/tactics.md gives the command and the figures.

use std::path::Path;

use rayon::prelude::*;

use crate::rules::{Named, Setup, System};
use crate::scenario::{Authorship, Draft, Scenario};
use crate::study::Contest;
use crate::study::samples::{Sample, scenario};

/// The duels that each gain is measured on.
const DUELS: u64 = 100_000;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().expect("a whole number"))
}

/// Each bundled scenario with its written lists taken out.
fn bundled() -> Vec<Scenario> {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    paths.sort();
    let unwritten = |path: &Path| {
        let mut scenario = Draft::load(path).and_then(|draft| draft.check()).unwrap();
        for who in 0..scenario.fighters.len() {
            scenario.set_tactics(who, Vec::new(), Authorship::Default);
            scenario.set_openings(who, Vec::new(), Authorship::Default);
        }
        scenario
    };
    paths.iter().map(|path| unwritten(path)).collect()
}

/// The side's win rate with default tactics, and what the coach gains on that.
fn audit(name: &str, contest: &Contest, side: usize) -> (f64, f64) {
    let fighters = &contest.scenario.sides[side].fighters;
    let coaching = super::fighters(contest.clone(), fighters, &());
    let gain = coaching.gains(DUELS, &()).unwrap()[side];
    let lists =
        |contest: &Contest, who| (contest.scenario.tactic_lines(who), contest.scenario.opening_lines(who));
    let mut line =
        format!("{name} {side}: {:.1}% {:+.1}", 100.0 * gain.before.value, 100.0 * gain.gain.value);
    if gain.gain.value > 0.025 {
        let (who, foe) = (fighters[0], contest.scenario.sides[1 - side].fighters[0]);
        let (default, coached) = (lists(contest, who), lists(&coaching.after, who));
        line +=
            &format!("\n  default {default:?}\n  coached {coached:?}\n  against {:?}", lists(contest, foe));
    }
    println!("{line}");
    (gain.before.value, gain.gain.value)
}

#[test]
#[ignore = "takes several minutes"]
fn the_coach_gains_under_3_points_on_average_and_under_8_at_worst() {
    let (seed, count) = (setting("AUDIT_SEED", 1), setting("AUDIT_COUNT", 100));
    let random = (0..count).map(|number| (format!("#{number}"), scenario(&Sample::new(seed, number).text())));
    let bundled = bundled().into_iter().map(|scenario| (scenario.stem.clone(), scenario));
    // Such as `aif`, or `#12,#40`, to look into a few.
    let only = std::env::var("AUDIT_ONLY").ok();
    let is_wanted = |(name, scenario): &(String, Scenario)| {
        let names = [name, scenario.setup.system.id()];
        only.as_ref().is_none_or(|only| only.split(',').any(|word| names.contains(&word)))
    };
    let wanted = bundled.chain(random).filter(is_wanted);
    let contests: Vec<_> = wanted.map(|(name, scenario)| (name, Contest::new(scenario))).collect();
    let sides: Vec<_> =
        contests.iter().flat_map(|(name, contest)| [0, 1].map(|side| (name, contest, side))).collect();
    let found: Vec<_> = sides.par_iter().map(|&(name, contest, side)| audit(name, contest, side)).collect();

    let sum_up = |what: &str, is_counted: &dyn Fn(&Setup, f64) -> bool| {
        let counted =
            sides.iter().zip(&found).filter(|(side, found)| is_counted(&side.1.scenario.setup, found.0));
        let gains: Vec<f64> = counted.map(|(_, found)| 100.0 * found.1).collect();
        let (mean, worst) =
            (gains.iter().sum::<f64>() / gains.len() as f64, gains.iter().copied().fold(0.0, f64::max));
        let over = gains.iter().filter(|&&gain| gain >= 8.0).count();
        println!("{what}: {} sides, mean {mean:.2}, worst {worst:.2}, {over} at 8 or more", gains.len());
        (mean, worst)
    };
    for &system in System::ALL {
        sum_up(system.id(), &|setup, _| setup.system == system);
    }
    sum_up("winning 20% to 80%", &|_, rate| (0.2..=0.8).contains(&rate));
    let (mean, worst) = sum_up("all", &|_, _| true);
    assert!(mean < 3.0 && worst < 8.0);
}
