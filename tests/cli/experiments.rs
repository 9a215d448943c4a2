//! Experiments with default tactics measure the rule that changed, and not the search.

use crate::support::Scratch;

/// Nobody knows Aikido, so nothing about Iron Grip can matter.
const FIGHT: &str = r#"
system = "red"
duels = 4_000

[fighters]
a = { dex = 7, body = 7, will = 6, skills = { brawling = 4, evasion = 5 } }
b = { like = "a", dex = 6, weapon = "heavy_melee", skills = { melee = 5 } }
"#;

#[test]
fn a_sweep_is_the_same_in_any_order_and_in_shards() {
    let scratch = Scratch::with("s.toml", FIGHT);
    let sweep = |values: &str, flags: &str| {
        scratch
            .run(&format!("sweep s.toml --vary fighters.a.skills.karate={values} --no-charts {flags}"))
            .succeeds()
    };
    sweep("8,0", "--out whole --threads 1");
    (1..=2).for_each(|part| drop(sweep("0,8", &format!("--shard {part}/2 --out parts"))));
    scratch.run("merge parts/shard-1-of-2.json parts/shard-2-of-2.json --no-charts --out merged").succeeds();
    let [mut whole, merged] = ["whole", "merged"].map(|dir| {
        scratch.read(&format!("{dir}/sweep.csv")).lines().skip(1).map(String::from).collect::<Vec<_>>()
    });
    whole.reverse();
    assert_eq!(whole, merged);
}

#[test]
fn frozen_tactics_are_those_of_run_and_cannot_use_a_new_style() {
    let scratch = Scratch::with("s.toml", FIGHT);
    scratch.run("run s.toml --no-charts --no-checks --out run").succeeds();
    scratch
        .run("compare s.toml --set fighters.a.skills.karate=8 --tactics frozen --no-charts --out out")
        .succeeds();
    let (ran, compared) = (scratch.csv("run/win_rates.csv"), scratch.csv("out/compare.csv"));
    assert_eq!(compared.rows[0].number("a"), ran.rows[0].number("rate"));
    assert_eq!((compared.rows[0].number("delta"), compared.rows[0].number("delta_frozen")), (0.0, 0.0));
}

#[test]
fn a_test_with_when_sees_only_what_its_values_do() {
    let test = |when: &str| format!("[[expect]]\nmetric = 'win_rate.a'\nmin = -0.01\nwhen = {{ {when} }}\n");
    let tests = test("'rules.iron_grip_penalty' = -6") + &test("'fighters.a.skills.karate' = 8");
    let scratch = Scratch::with("s.toml", &format!("{FIGHT}{tests}"));
    scratch.run("run s.toml --no-charts --out out").succeeds().says("with the old tactics");
    let judged = scratch.csv("out/expectations.csv");
    assert_eq!(judged.rows[0].number("value"), 0.0);
    assert!(judged.rows[1].number("low") > 0.0 && judged.rows[1].number("delta_frozen") == 0.0);

    scratch.run("run s.toml --shard 1/1 --out parts").succeeds();
    scratch.run("merge parts/shard-1-of-1.json --no-charts --out merged").succeeds();
    scratch.assert_same_files("out", "merged");
}

/// Its searches are quick, and do not all find the same lists.
const WRESTLERS: &str = r#"
system = "aif"
duels = 2_000

[fighters]
a = { hand_to_hand = 4, strength = 4, willpower = 4, stamina = 14 }
b = { hand_to_hand = 5, strength = 3, willpower = 4, stamina = 14 }
"#;

fn stronger(metric: &str) -> String {
    format!("[[expect]]\nmetric = '{metric}'\nmin = -1\nwhen = {{ 'fighters.a.strength' = 6 }}\n")
}

#[test]
fn several_searches_give_one_change_in_a_comparison_a_sweep_and_a_test_whole_or_in_shards() {
    let scratch = Scratch::with("s.toml", &format!("{WRESTLERS}{}", stronger("win_rate.a")));
    let compare = "compare s.toml --set fighters.a.strength=6";
    scratch.run(&format!("{compare} --no-charts --out one")).succeeds().says("With --searches 5");
    scratch.run(&format!("{compare} --searches 3 --out three")).succeeds().says("the mean of 3 searches");
    assert!(scratch.read("three/report.md").contains("--searches 3"));
    let searches = |dir: &str| scratch.json(&format!("{dir}/summary.json"))["results"]["searches"].clone();
    assert_eq!([searches("one"), searches("three")], [1, 3]);

    for (command, dir) in [("sweep s.toml --vary fighters.a.strength=6", "swept"), ("run s.toml", "tested")] {
        scratch.run(&format!("{command} --searches 3 --shard 1/1 --out {dir}-parts")).succeeds();
        scratch.run(&format!("merge {dir}-parts/shard-1-of-1.json --no-charts --out {dir}")).succeeds();
    }
    let change = |file: &str, columns: [&str; 3]| {
        let csv = scratch.csv(file);
        [&columns[..], &["delta_frozen"]].concat().iter().map(|it| csv.rows[0].number(it)).collect::<Vec<_>>()
    };
    let deltas = ["delta", "delta_low", "delta_high"];
    let compared = change("three/compare.csv", deltas);
    assert_ne!(compared, change("one/compare.csv", deltas));
    assert_eq!(compared, change("swept/sweep.csv", deltas));
    assert_eq!(compared, change("tested/expectations.csv", ["value", "low", "high"]));
}

#[test]
fn a_tournament_s_test_takes_the_mean_of_several_searches_as_a_sweep_does() {
    let cast = format!("{WRESTLERS}c = {{ like = 'b', stamina = 12 }}\n{}", stronger("score.a"));
    let scratch = Scratch::with("s.toml", &cast);
    scratch.run("tournament s.toml --searches 2 --shard 1/1 --out parts").succeeds();
    scratch.run("merge parts/shard-1-of-1.json --no-charts --out tested").succeeds();
    let sweep = "sweep s.toml --tournament --vary fighters.a.strength=6 --metric score.a";
    scratch.run(&format!("{sweep} --searches 2 --no-charts --out swept")).succeeds();
    let (tested, swept) = (scratch.csv("tested/expectations.csv"), scratch.csv("swept/sweep.csv"));
    assert_eq!(
        ["value", "low", "high"].map(|column| tested.rows[0].number(column)),
        ["delta", "delta_low", "delta_high"].map(|column| swept.rows[0].number(column))
    );
}

#[test]
fn a_test_that_the_searches_leave_undecided_asks_for_more_of_them() {
    let test = stronger("win_rate.a").replace("min = -1", "min = 0.03");
    let scratch = Scratch::with("s.toml", &format!("{WRESTLERS}{test}"));
    scratch.run("run s.toml --searches 2 --strict --no-charts").exits(1).says("More --duels or --searches");
}

#[test]
fn searches_that_cannot_matter_are_named_and_change_no_figure() {
    let written = WRESTLERS.replace("14 }", "14, tactics = ['strike'], openings = [] }");
    let scratch = Scratch::with("s.toml", &written);
    let compare = "compare s.toml --set fighters.a.strength=6 --no-charts";
    scratch.run(&format!("{compare} --out one")).succeeds();
    scratch.run(&format!("{compare} --searches 4 --out four")).succeeds().says("nobody has default tactics");
    assert_eq!(scratch.read("one/compare.csv"), scratch.read("four/compare.csv"));
    scratch
        .run("run s.toml --searches 4 --no-charts")
        .succeeds()
        .complains("no [[expect]] table has a `when`");
    for count in ["0", "21", "many"] {
        scratch.run(&format!("{compare} --searches {count}")).exits(2).complains("from 1 to 20");
    }
}
