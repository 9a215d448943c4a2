//! A report says whom and what a change reached, and nothing that was not played.

use crate::support::{DUEL, Scratch};
use crate::workbench::{PUNCH, VALUE, covers};

/// In `PUNCH`, `b` is like `a`: +1 DEX for both leaves the punch's 0.45 as it is, and for `a` alone makes it 0.55.
const DEX: &str = "fighters.a.dex=7";

#[test]
fn those_who_are_like_a_changed_fighter_are_named_unless_it_changes_alone() {
    let scratch = Scratch::with("s.toml", PUNCH);
    for (command, flag, columns) in
        [("sweep", "--vary", VALUE), ("compare", "--set", ["b", "b_low", "b_high"])]
    {
        let args = format!("{command} s.toml {flag} {DEX} --no-charts --out out");
        scratch.run(&args).succeeds().says("also reaches `b`, who is like `a`").says("--alone");
        covers(&scratch.csv(&format!("out/{command}.csv")).rows[0], columns, 0.45);
        scratch.run(&format!("{args} --alone")).succeeds();
        assert_eq!(scratch.json("out/summary.json")["results"]["also_changed"], serde_json::json!([]));
        covers(&scratch.csv(&format!("out/{command}.csv")).rows[0], columns, 0.55);
    }
    let own_value = scratch.run("sweep s.toml --set fighters.b.dex=6 --vary fighters.a.dex=6,7 --no-charts");
    assert!(!own_value.succeeds().stdout.contains("also reaches"));
}

#[test]
fn tuning_one_fighter_alone_writes_what_it_played() {
    let scratch = Scratch::with("s.toml", PUNCH);
    let tune = "tune s.toml --vary fighters.a.dex=6..7 --vary fighters.a.luck=3 --vary fighters.a.skills.karate=2 \
                --target win_rate.a=0.55 --no-charts";
    let b = || {
        let json: serde_json::Value =
            serde_json::from_str(&scratch.run("check s.toml --json").succeeds().stdout).unwrap();
        json["fighters"]["b"].clone()
    };
    let before = b();
    scratch.run(tune).exits(1).says("also reaches `b`");
    scratch.run(&format!("{tune} --alone --write")).succeeds();
    scratch.run("run s.toml --no-charts --out out").succeeds();
    covers(&scratch.csv("out/win_rates.csv").rows[0], ["rate", "low", "high"], 0.55);
    assert_eq!(b(), before);
}

#[test]
fn a_value_that_another_path_would_replace_labels_nothing() {
    let scratch = Scratch::with("s.toml", DUEL);
    let (whole, part) = ("fighters.mei.armor=kevlar", "Fighters.Mei.armor.body=3");
    for args in [
        format!("sweep s.toml --vary {whole} --vary {part}"),
        format!("tune s.toml --vary {part} --vary {whole} --target rounds=3"),
        format!("sweep s.toml --set {part} --vary {whole}"),
        "sweep s.toml --vary fighters.mei.dex=5,6 --vary fighters.*.dex=7,8".into(),
    ] {
        scratch.run(&args).exits(2).complains("so both cannot hold");
    }
    scratch.run(&format!("compare s.toml --set {part} --set {whole}")).exits(2).complains("wider path first");
    scratch.run(&format!("sweep s.toml --set {whole} --vary {part} --no-charts")).succeeds();
    let twice = "compare s.toml --set fighters.mei.dex=3 --set fighters.mei.dex=4 --no-charts";
    scratch.run(twice).succeeds().says("B is with fighters.mei.dex=4.").complains("no effect");
}

#[test]
fn with_the_ids_exchanged_each_figure_goes_by_its_own_fighters_name() {
    let named = DUEL.replace("dex = 8", "name = 'Ann'\ndex = 8").replace("dex = 6", "name = 'Bob'\ndex = 6");
    let scratch = Scratch::with("a.toml", &named);
    scratch
        .write("b.toml", named.replace(".mei", ".was").replace(".guard", ".mei").replace(".was", ".guard"));
    let ran = scratch.run("compare a.toml b.toml --out out").succeeds();
    ran.says("Ann's win rate in A is")
        .says("; Bob's win rate in B is")
        .says("Ann is `mei` in A but `guard` in B");
    assert!(scratch.read("out/compare.svg").contains("B: Bob"));
}

#[test]
fn fighters_who_share_a_name_are_told_apart_by_their_ids() {
    let scratch = Scratch::with("s.toml", &DUEL.replace("dex = ", "name = 'Sam'\ndex = "));
    scratch.run("run s.toml --out out").succeeds().says("Sam (mei) wins").says("for Sam (guard).");
    assert!(scratch.read("out/win_rates.svg").contains("Sam (guard)"));
    assert_eq!(scratch.json("out/summary.json")["resolved"]["fighters"]["mei"]["name"], "Sam");
}

#[test]
fn a_grid_of_long_duels_is_refused_though_as_many_short_ones_would_do() {
    let stalemate = DUEL.replace("dex = ", "armor = 100\ndex = ");
    let scratch = Scratch::with("s.toml", &stalemate);
    // Ten billion turns a variant at the last value, and only a million at the first.
    let sweep = "sweep s.toml --duels 500k --vary max_rounds=1,10000 --vary rules.critical_injuries=false --threads 1";
    scratch.run(&format!("{sweep} --max-hours 0.001")).exits(2).complains("the grid is too large");
}
