//! The intervals of real runs, against values that are known.

use super::*;
use crate::rules::{Attack, Matchup, RestraintKind, Technique, Tried};
use crate::sim::{self, Tally};
use crate::stats::Figure;

/// BODY 6 gets out of a hold by BODY 8 with 310 of the 1,296 ways that four d6 fall.
const ESCAPE: f64 = 310.0 / 1296.0;

const RUNS: u64 = 600;

type Known<'a> = (&'a str, f64, &'a dyn Fn(&Tally) -> Figure);

fn assert_covered(matchup: &Matchup, known: &[Known]) {
    let tallies: Vec<_> = (0..RUNS).map(|seed| sim::play(matchup, seed, 0..640)).collect();
    for (name, value, figure) in known {
        let covered =
            tallies.iter().filter(|tally| figure(tally).estimate().unwrap().contains(*value)).count();
        // Three standard deviations either side of 95%.
        assert!((554..=586).contains(&covered), "{name}: {covered} of {RUNS}");
    }
}

#[test]
fn intervals_cover_the_geometric_duration_of_a_hold_95_times_in_100() {
    let settings = format!("a.body = 8; b.tactics = ['escape']; max_rounds = 60; {}", b_in("hold", "a"));
    let holds = |tally: &Tally| tally.restraints(RestraintKind::Hold, B);
    assert_covered(
        &Matchup::new(scenario("hybrid", &settings).setup),
        &[
            ("mean turns", 1.0 / ESCAPE, &|tally| holds(tally).mean_turns()),
            ("still held", (1.0 - ESCAPE).powi(3), &|tally| holds(tally).still_held(3)),
            ("survival", (1.0 - ESCAPE).powi(5), &|tally| holds(tally).survival().swap_remove(5)),
        ],
    );
}

#[test]
fn intervals_cover_the_figures_of_a_duel_to_the_first_hit_95_times_in_100() {
    // With plain dice, equal bases hit 45 times in 100.
    let (hit, miss) = (0.45, 0.55);
    let settings =
        "a.hp = 1; b.hp = 1; a.tactics = ['punch']; b.tactics = ['punch']; rules.exploding_d10 = false";
    let punch = Tried::Technique(Technique::Attack(Attack::Punch), None);
    assert_covered(
        &Matchup::new(scenario("red", settings).setup),
        &[
            ("win rate", hit / (1.0 - miss * miss), &|tally| tally.win_rate(Some(0))),
            ("rounds", 1.0 / (1.0 - miss * miss), &|tally| tally.mean_rounds()),
            ("hit rate", hit, &|tally| tally.success_rate(B, punch)),
        ],
    );
}

#[test]
fn variants_on_shared_dice_differ_far_less_by_chance_than_separate_runs() {
    let karate = "start.first = 'none'; a.body = 7; a.will = 7; a.armor = 11; a.weapon = 'medium_melee'; \
        a.skills.karate = 4; a.skills.melee = 6; a.skills.evasion = 6; a.tactics = ['weapon + strike', 'pick_up']; \
        b.body = 7; b.will = 8; b.armor = 11; b.skills.karate = 6; b.skills.evasion = 5; \
        b.tactics = ['bone_breaking_strike if not target.broken_ribs', \
        'bone_breaking_strike at head if not target.cracked_skull and target.wounded', 'strike + strike']";
    let win_rate = |change| {
        let matchup = Matchup::new(scenario("red", &format!("{karate}; {change}")).setup);
        sim::play(&matchup, 1, 0..100_000).win_rate(Some(0))
    };
    let before = win_rate("");
    for (change, most) in [("rules.dv_special = 16", 0.03), ("a.skills.evasion = 7", 0.3)] {
        let after = win_rate(change);
        let ratio = after.minus(&before).variance().unwrap()
            / (after.variance().unwrap() + before.variance().unwrap());
        assert!(ratio <= most, "{change}: {ratio}");
    }
}
