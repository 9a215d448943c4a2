//! `randori solve`

use crate::support::{DUEL, Scratch, project};

const WRESTLERS: &str = r#"
system = "aif"
rules = { opening_margin = 3, submission_turns = 3 }
fighters.a = { hand_to_hand = 5, strength = 4, willpower = 4, stamina = 8, tactics = ["strike"], openings = ["hold"] }
fighters.b = { hand_to_hand = 4, strength = 3, willpower = 4, stamina = 8, tactics = ["escape", "strike"], openings = [] }
"#;

#[test]
fn the_slugfest_comes_to_the_value_that_a_dice_library_gives() {
    let scratch = Scratch::new();
    scratch
        .run_args(&["solve", &project("tests/exact/slugfest.toml"), "--no-charts"])
        .succeeds()
        .says("55.947%");
    let exact = scratch.csv("reports/slugfest/solve/exact.csv");
    assert_eq!(exact.header, "side,low,high");
    assert_eq!(exact.rows.iter().map(|row| row.text("side")).collect::<Vec<_>>(), ["a", "b", "draw"]);
    let [low, high] = ["low", "high"].map(|bound| exact.row(&[("side", "a")]).number(bound));
    assert!((low..=high).contains(&0.559469673879) && high - low <= 1e-9, "{low} to {high}");
}

#[test]
fn each_distribution_s_bounds_enclose_a_whole() {
    let scratch = Scratch::with("duel.toml", WRESTLERS);
    scratch.run("solve duel.toml --out out").succeeds().says("Holds on b");
    for name in ["exact", "exact_endings", "exact_rounds", "exact_holds"] {
        let rows = scratch.csv(&format!("out/{name}.csv")).rows;
        let [low, high] = ["low", "high"].map(|bound| rows.iter().map(|row| row.number(bound)).sum::<f64>());
        assert!(low <= 1.0 && 1.0 <= high && high - low < 1e-5, "{name}: {low} to {high}");
    }
    let files = scratch.files("out");
    assert!(
        ["exact.png", "exact_rounds.svg", "exact_holds.svg", "report.html"]
            .iter()
            .all(|&name| files.contains_key(name))
    );
}

#[test]
fn a_summary_solves_to_the_same_bytes_on_any_threads() {
    let scratch = Scratch::with("duel.toml", WRESTLERS);
    let printed = scratch.run("solve duel.toml --out one --no-charts --json --threads 1").succeeds().stdout;
    assert_eq!(printed, scratch.read("one/summary.json"));
    scratch.run("solve one/summary.json --out two --no-charts --threads 3").succeeds();
    assert_eq!(scratch.read("one/exact_holds.csv"), scratch.read("two/exact_holds.csv"));
}

#[test]
fn short_of_memory_the_bounds_are_wide_but_true_and_sampling_is_advised() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let ran =
        scratch.run("solve duel.toml --max-memory 50MB --set duels=1e6 --out exact --no-charts").succeeds();
    ran.says("more states than fit in 50 MB").says("sampling is tighter");
    assert_eq!(scratch.json("exact/summary.json")["results"]["within_tolerance"], false);
    scratch.run("run duel.toml --duels 200k --out sampled --no-charts").succeeds();
    let (exact, sampled) = (scratch.csv("exact/exact.csv"), scratch.csv("sampled/win_rates.csv"));
    let (exact, sampled) = (exact.row(&[("side", "mei")]), sampled.row(&[("side", "mei")]));
    assert!(exact.number("low") < sampled.number("low") && sampled.number("high") < exact.number("high"));
}

#[test]
fn a_group_fight_is_refused_with_the_reason() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch
        .run("solve duel.toml --set fighters.guard.count=2")
        .exits(2)
        .complains("group fight of 3 fighters");
    assert!(!scratch.path("reports").exists());
}

#[test]
fn limits_that_cannot_be_kept_are_refused() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch.run("solve duel.toml --tolerance 0").exits(2).complains("from 1e-11");
    scratch.run("solve duel.toml --max-memory 1MB").exits(2).complains("50MB or more");
}
