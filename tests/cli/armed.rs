//! Guns and groups, through each command.

use crate::support::{Scratch, project};

/// One burst at DV 17 with a base of 14, and nothing else.
const BURST: &str = r#"
system = "red"
max_rounds = 1
duels = 40_000
start.distance = 12
rules.critical_injuries = false
fighters.b = { dex = 6, body = 6, will = 6, hp = 24, tactics = ["wait"] }

[fighters.a]
ref = 8
dex = 6
body = 6
will = 6
skills.autofire = 6
weapons = ["rippers", { preset = "smg", quality = "poor" }]
tactics = ["autofire then retreat"]
"#;

#[test]
fn solve_and_run_both_give_the_enumerated_chance_that_a_burst_drops_its_target() {
    // A 5 doubles the dice, which needs 12. From 6 up triples them, which needs 8.
    let exact = 0.1 / 36.0 + 0.5 * 15.0 / 36.0;
    let scratch = Scratch::with("duel.toml", BURST);
    scratch.run("solve duel.toml --no-charts --out exact").succeeds();
    let solved = scratch.csv("exact/exact.csv");
    assert!(
        ["low", "high"].iter().all(|end| (solved.row(&[("side", "a")]).number(end) - exact).abs() < 1e-8)
    );
    scratch.run("run duel.toml --no-charts --out run").succeeds();
    assert!(
        (scratch.csv("run/fighters.csv").row(&[("fighter", "b")]).number("out_rate") - exact).abs() < 0.01
    );
}

#[test]
fn exact_odds_leave_out_an_attack_that_is_lost_to_a_jam() {
    let scratch = Scratch::with("duel.toml", BURST);
    for (fires, exact) in [(true, 1.0), (false, 0.9)] {
        let flags = format!("--set fighters.a.modifier=20 --set rules.jam_fires={fires}");
        scratch.run(&format!("run duel.toml --no-charts --out run {flags}")).succeeds();
        assert!(
            (scratch.csv("run/odds.csv").row(&[("move", "autofire")]).number("exact") - exact).abs() < 1e-9
        );
    }
}

#[test]
fn a_replay_tells_of_the_draw_the_rounds_and_the_retreat() {
    let ran = Scratch::with("duel.toml", BURST)
        .run("replay duel.toml --set fighters.a.modifier=20 --set fighters.b.hp=99");
    ran.succeeds().says("draws the poor SMG").says("20 rounds left").says(") x 3").says("retreats 12 m");
}

#[test]
fn rulings_tries_each_reading_that_guns_brought() {
    let scratch = Scratch::with("duel.toml", BURST);
    scratch.run("rulings duel.toml --duels 2k --no-charts --out r --set fighters.a.modifier=20 --metric win_rate.a").succeeds();
    let tried = scratch.csv("r/rulings.csv");
    for rule in ["swapped_weapon", "autofire_margin", "unjam_reloads", "nearest_ties", "start.room"] {
        assert!(tried.rows.iter().any(|row| row.text("rule") == rule), "{rule}");
    }
    assert!(tried.row(&[("rule", "jam_fires")]).number("high") < 0.0);
}

#[test]
fn a_groups_report_shows_who_did_the_damage_and_who_went_down() {
    let scratch = Scratch::with_copy_of("scenarios/crew-vs-gang.toml");
    scratch.run("run duel.toml --duels 2k --out r").succeeds().says("Damage dealt").says("Goes out");
    assert_eq!(scratch.csv("r/fighters.csv").rows.len(), 7);
    assert!(scratch.read("r/fighters.svg").contains("deals the most damage"));
}

#[test]
fn old_shards_merge_as_they_were_played_with_no_figures_that_they_did_not_count() {
    let scratch = Scratch::new();
    scratch
        .run_args(&["merge", &project("tests/formats/1-pistol"), "--out", "r"])
        .succeeds()
        .says("no fighters.csv");
    assert!(!scratch.path("r/fighters.csv").exists());
    let summary: serde_json::Value = serde_json::from_str(&scratch.read("r/summary.json")).unwrap();
    assert_eq!(summary["scenario"]["rules"]["ammunition"], false);
    assert!(summary["results"]["fighters"][0].get("damage").is_none());
    scratch.run("run r/summary.json --no-charts --out again").succeeds();
    assert_eq!(scratch.read("again/moves.csv"), scratch.read("r/moves.csv"));
}
