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
