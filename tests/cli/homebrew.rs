//! A homebrew move works wherever a printed one does.

use crate::support::{Scratch, project};
use crate::workbench::{VALUE, covers};

/// `a` has one try at a move with a base of 10, which wins if it makes DV 13. Its punches cannot.
const PALM: &str = r#"
system = "red"
duels = 10_000
max_rounds = 1
rules.critical_injuries = false

[styles.wushu]

[moves.iron_palm]
style = "wushu"
dv = 13
success.damage = { dice = 1, armor_percent = 0 }

[fighters]
a = { dex = 6, body = 4, will = 6, skills = { wushu = 4 } }
b = { dex = 6, body = 4, will = 6, hp = 1, armor = 99, tactics = ["wait"] }
"#;

#[test]
fn default_tactics_use_a_homebrew_move_and_every_command_counts_it() {
    let scratch = Scratch::with("s.toml", PALM);
    let csv = |command: &str, name: &str| {
        scratch.run(&format!("{command} s.toml --no-charts --out {name}")).succeeds();
        scratch.csv(&format!("{name}/{name}.csv"))
    };
    assert_eq!(csv("run", "odds").row(&[("move", "iron_palm"), ("dv", "15")]).number("exact"), 0.5);
    assert!((csv("solve", "exact").row(&[("side", "a")]).number("low") - 0.7).abs() < 1e-9);
    covers(&csv("sweep --vary moves.iron_palm.dv=15", "sweep").rows[0], VALUE, 0.5);
    let tuned = csv("tune --vary moves.iron_palm.modifier=-5..5 --target win_rate.a=0.4", "tune");
    assert_eq!(tuned.rows[0].text("moves.iron_palm.modifier"), "-3");
    let worth = csv("worth --fighter a", "worth");
    covers(worth.row(&[("change", "without.iron_palm")]), ["delta", "low", "high"], -0.7);
    assert_eq!(worth.row(&[("change", "fighters.a.skills.wushu")]).text("ip_cost"), "200");
    scratch.run("replay s.toml --duel 0").succeeds().says("Iron Palm 10 +").says("vs DV 13");
}

#[test]
fn the_bundled_homebrew_styles_pass_their_balance_tests() {
    let cast = project("scenarios/casts/homebrew.toml");
    let ran = Scratch::new().run_args(&["tournament", &cast, "--strict", "--no-charts"]).succeeds();
    assert_eq!(ran.says("Balance tests: 3 passed").stderr, "");
}

#[test]
fn the_solver_tells_apart_what_a_reaction_reads_of_a_roll() {
    // Plain d10s and equal bases: the shot hits unless the cut is higher, which 45 of 100 pairs of faces are.
    let duel = r#"
        system = "red"
        max_rounds = 1
        rules.exploding_d10 = false
        styles.kendo = {}
        fighters.a = { ref = 8, dex = 6, body = 4, will = 6, skills.handgun = 2, weapon = "smg", tactics = ["shoot"] }
        fighters.b = { dex = 8, body = 4, will = 8, hp = 1, skills.kendo = 2, weapon = "light_melee", tactics = ["wait"] }
    "#;
    let recipe = Scratch::new().run("moves bullet_cutter").succeeds().stdout;
    let scratch = Scratch::with("s.toml", &format!("{duel}\n{recipe}"));
    scratch.run("solve s.toml --no-charts --out out").succeeds();
    assert!((scratch.csv("out/exact.csv").row(&[("side", "a")]).number("low") - 0.55).abs() < 1e-9);
    scratch.run("check s.toml").succeeds().says("against a DV of the attacker's total");
    scratch.run("replay s.toml --duel 0").succeeds().says("b's Bullet Cutter is triggered (before_being_");
}

#[test]
fn every_recipe_loads_without_a_warning() {
    let folder = std::fs::read_dir(project("scenarios/cookbook")).unwrap();
    let files: Vec<String> = folder.map(|entry| entry.unwrap().path().display().to_string()).collect();
    let args: Vec<&str> = ["check", "--quiet"].into_iter().chain(files.iter().map(String::as_str)).collect();
    assert_eq!(Scratch::new().run_args(&args).succeeds().stderr, "");
}
