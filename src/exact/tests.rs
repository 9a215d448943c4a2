//! The solver against closed forms, and as the sampler's judge.

use super::*;
use crate::rules::RestraintKind;
use crate::scenario::Draft;
use crate::scenario::random::{self, Variety};
use crate::sim;
use crate::stats::{Confidence, Estimate};

const SMALL: Variety = Variety { groups: false, small: true, triggers: false, ..Variety::ALL };

/// With plain dice, each hits 45 times in 100 and is out at the first hit.
const FIRST_BLOOD: &str = "system = 'red'\nrules.exploding_d10 = false\n\
    fighters.a = { dex = 8, body = 4, will = 5, hp = 1, tactics = ['punch'] }\nfighters.b.like = 'a'";
const HIT: f64 = 0.45;
const MISS: f64 = 0.55;

fn matchup(text: &str, changes: &[(&str, &str)]) -> Matchup {
    let mut draft = Draft::from_text("test.toml", text).unwrap();
    changes.iter().for_each(|(path, value)| draft.set(path, value).unwrap());
    Matchup::new(draft.check().unwrap().setup)
}

fn solved(matchup: &Matchup, tolerance: f64) -> Solution {
    let (solution, stop) = solve(matchup, Limits { tolerance, bytes: 500_000_000 }, &(), |_| {});
    assert_eq!(stop, Stop::Tolerance);
    assert!(solution.width() <= tolerance);
    solution
}

/// A few random scenarios have far more states than a quick test can explore.
fn solved_if_small(matchup: &Matchup) -> Option<Solution> {
    let (solution, _) = solve(matchup, Limits { tolerance: 1e-6, bytes: RESERVE + 2_000_000 }, &(), |_| {});
    (solution.width() < 1e-3).then_some(solution)
}

#[track_caller]
fn assert_pins(bounds: Estimate, truth: f64) {
    assert!(bounds.contains(truth) && bounds.high - bounds.low < 1e-6, "{bounds:?} for {truth}");
}

fn overlap(one: Estimate, other: Estimate) -> bool {
    one.low <= other.high && other.low <= one.high
}

#[test]
fn a_duel_to_the_first_hit_is_geometric_and_its_limit_is_a_draw() {
    let solution = solved(&matchup(FIRST_BLOOD, &[("start.first", "b"), ("max_rounds", "3")]), 1e-9);
    let goes_on = MISS * MISS;
    let rounds = 1.0 + goes_on + goes_on * goes_on;
    assert_pins(solution.wins(Some(1)), HIT * rounds);
    assert_pins(solution.wins(Some(0)), MISS * HIT * rounds);
    assert_pins(solution.wins(None), goes_on.powi(3));
    assert_pins(solution.ends_in(2, 2), goes_on * (1.0 - goes_on));
    assert_pins(solution.ends_in(3, 3), goes_on * goes_on);
    assert_pins(solution.mean_rounds(), rounds);
}

#[test]
fn initiative_weighs_both_orders_with_ties_split() {
    let solution = solved(&matchup(FIRST_BLOOD, &[("fighters.a.ref", "8"), ("fighters.b.ref", "6")]), 1e-9);
    // Two ahead on a d10: higher 64 times in 100, and tied 8.
    let first = 0.68;
    assert_pins(solution.wins(Some(0)), HIT * (first + (1.0 - first) * MISS) / (1.0 - MISS * MISS));
}

#[test]
fn moves_that_branch_without_end_stop_the_search_and_its_bounds_still_hold() {
    let riposte = "moves.x = { style = 'brawling', when = 'after_dodging', check = 'none', success.do = 'punch + punch' }";
    let changes = [
        ("fighters.a.skills.brawling", "1"),
        ("fighters.a.hp", "2"),
        ("fighters.a.armor", "20"),
        ("max_rounds", "2"),
    ];
    let matchup = matchup(&format!("rules.critical_injuries = false\n{riposte}\n{FIRST_BLOOD}"), &changes);
    let (solution, stop) = solve(&matchup, Limits { tolerance: 1e-6, bytes: RESERVE + 500_000 }, &(), |_| {});
    assert_eq!(stop, Stop::Branches);
    assert!(solution.wins(None).contains(1.0), "no punch gets through that armor");
}

#[test]
fn conditions_on_the_round_are_heeded() {
    for (condition, tries) in [
        ("round == 3", 1),
        ("round > 2 and 6 > round", 3),
        ("round != 2", 7),
        ("round > will", 3),
        ("round * 2 > 10", 3),
    ] {
        let tactics = format!("['punch if {condition}']");
        let changes =
            [("fighters.a.tactics", &*tactics), ("fighters.b.tactics", "['wait']"), ("max_rounds", "8")];
        assert_pins(solved(&matchup(FIRST_BLOOD, &changes), 1e-9).wins(None), MISS.powi(tries));
    }
}

#[test]
fn a_hold_lasts_a_geometric_time_until_the_limit_cuts_it_off() {
    let text = "system = 'hybrid'\nmax_rounds = 12\nstart.restraint = { kind = 'hold', holders = ['a'], victim = 'b' }\n\
        fighters.a = { dex = 8, body = 8, will = 5, tactics = ['wait'] }\n\
        fighters.b = { dex = 8, body = 6, will = 5, tactics = ['escape'] }";
    let (solution, stays) = (solved(&matchup(text, &[]), 1e-9), 1.0 - 310.0 / 1296f64);
    let holds = solution.restraints().next().unwrap();
    assert_eq!((holds.kind, holds.victim, holds.longest()), (RestraintKind::Hold, 1, 12));
    assert_pins(holds.per_duel(), 1.0);
    assert_pins(holds.exactly(3), stays * stays * (1.0 - stays));
    assert_pins(holds.exactly(12), stays.powi(11));
    assert_pins(holds.still_held(4), stays.powi(4));
    assert_pins(holds.mean_turns(), (1.0 - stays.powi(12)) / (1.0 - stays));
}

#[test]
fn two_restraints_that_end_in_one_step_both_count() {
    let text = "system = 'red'\nmax_rounds = 3\n\
        moves.again = { style = 'brawling', check = 'none', success = { release = true, restrain = 'grab' } }\n\
        moves.slip = { style = 'evasion', when = 'grabbed', check = 'none', success.escape = true }\n\
        fighters.a = { dex = 8, body = 8, will = 5, skills.brawling = 1, tactics = ['again'] }\n\
        fighters.b = { dex = 8, body = 6, will = 5, skills.evasion = 1, tactics = ['wait'] }\n\
        start = { first = 'a', restraint = { kind = 'grab', holders = ['a'], victim = 'b' } }";
    let solution = solved(&matchup(text, &[]), 1e-9);
    assert_pins(solution.restraints().next().unwrap().per_duel(), 4.0);
}

#[test]
fn rounding_never_lifts_the_chances_of_a_roll_above_1() {
    use crate::rules::{Chance, Dice, Place, Roll};
    let pools = |own, against| Roll { own: Dice::D6(own), against: Dice::D6(against) };
    let injury = Dice::Injury { except: 1 << 7 }.into();
    for roll in [Roll::opposed(Dice::D10 { exploding: true }), pools(2, 6), pools(100, 0), injury] {
        let (mut forks, mut sum) = (forks::Forks::default(), Mass::ZERO);
        forks.begin(Mass::ZERO);
        while {
            forks.roll(Place::FIRST, roll, 0, &[]);
            sum += forks.chance();
            forks.advance()
        } {}
        assert!(sum < Mass::ONE && sum > Mass::at_most(1.0 - 1e-12), "{roll:?}");
    }
}

#[test]
fn every_pass_gives_bounds_that_hold() {
    for seed in 0..40 {
        let matchup = matchup(&random::scenario(seed, SMALL), &[]);
        let Some(fine) = solved_if_small(&matchup) else { continue };
        for cut_off in [3e-2, 1e-3, 1e-5] {
            let coarse = pass::carry(&mut Graph::new(&matchup, usize::MAX, &()), Mass::at_most(cut_off));
            let mut pairs = vec![(coarse.mean_rounds(), fine.mean_rounds())];
            pairs.extend([Some(0), Some(1), None].map(|winner| (coarse.wins(winner), fine.wins(winner))));
            pairs.extend((1..=6).map(|round| (coarse.ends_in(round, round), fine.ends_in(round, round))));
            for some in coarse.restraints() {
                let all =
                    fine.restraints().find(|all| (all.kind, all.victim) == (some.kind, some.victim)).unwrap();
                pairs.extend([(some.per_duel(), all.per_duel()), (some.mean_turns(), all.mean_turns())]);
                pairs.extend((0..4).map(|turns| (some.exactly(turns), all.exactly(turns))));
                pairs.extend((0..4).map(|turns| (some.still_held(turns), all.still_held(turns))));
            }
            assert!(
                pairs.iter().all(|&(coarse, fine)| overlap(coarse, fine)),
                "{seed} at {cut_off}: {pairs:?}"
            );
        }
    }
}

#[test]
fn a_solve_that_is_stopped_still_gives_bounds_that_hold() {
    struct Impatient;
    impl Monitor for Impatient {
        fn should_stop(&self) -> bool {
            true
        }
    }
    let limits = Limits { tolerance: 1e-9, bytes: Limits::LEAST_BYTES };
    let (solution, stop) = solve(&matchup(FIRST_BLOOD, &[]), limits, &Impatient, |_| {});
    assert!(stop == Stop::Interrupted && solution.wins(Some(0)).contains(0.5));
}

#[test]
fn run_is_within_its_interval_of_solve_about_95_times_in_100() {
    let (mut judged, mut covered) = (0u32, 0u32);
    for seed in 0..400 {
        let matchup = matchup(&random::scenario(seed, SMALL), &[]);
        let Some(solution) = solved_if_small(&matchup) else { continue };
        let tally = sim::play(&matchup, seed, 0..4000);
        let mut pairs = vec![(tally.mean_rounds(), solution.mean_rounds())];
        pairs.extend([Some(0), Some(1), None].map(|winner| (tally.win_rate(winner), solution.wins(winner))));
        for exact in solution.restraints().filter(|exact| exact.per_duel().low > 0.05) {
            pairs.push((tally.restraints(exact.kind, exact.victim).still_held(1), exact.still_held(1)));
        }
        for (sampled, exact) in &pairs {
            let sure = sampled.estimate_at(Confidence::corrected_for(100_000)).unwrap();
            assert!(overlap(sure, *exact), "{seed}: {sure:?} for {exact:?}");
        }
        // One figure a scenario keeps the trials independent. A foregone conclusion is always covered.
        let (sampled, exact) = &pairs[1];
        if (0.01..0.99).contains(&exact.value) {
            judged += 1;
            covered += u32::from(sampled.estimate().unwrap().contains(exact.value));
        }
    }
    let (due, deviation) = (0.95 * f64::from(judged), (0.95 * 0.05 * f64::from(judged)).sqrt());
    assert!(judged > 200 && (f64::from(covered) - due).abs() < 2.6 * deviation, "{covered} of {judged}");
}
