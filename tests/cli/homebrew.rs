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
