//! `randori tournament`, on casts whose answers are known.

use serde_json::json;

use crate::support::{Scratch, project};

const OUT: &str = "reports/cast/tournament";

/// Strikers with written tactics, each given by its id and its own keys.
pub fn cast(fighters: &[(&str, &str)]) -> String {
    let table = |(id, keys): &(&str, &str)| {
        format!(
            "[fighters.{id}]\nbody = 7\nwill = 5\nskills.karate = 5\ntactics = ['strike + strike']\n{keys}\n"
        )
    };
    format!("system = 'red'\nduels = 4000\n{}", fighters.iter().map(table).collect::<String>())
}

fn ladder() -> String {
    cast(&[("middling", "dex = 6"), ("champion", "dex = 9"), ("weakling", "dex = 3"), ("decent", "dex = 7")])
}

/// Nobody misses, and the first to act is fixed. The tank's armor stops the knife but not the gun; the gun is too
/// slow for the knife; the tank outlasts the gun's first shot, and needs only one blow.
const CYCLE: &str = r#"
system = "red"
duels = 1000
rules = { exploding_d10 = false, critical_injuries = false }

[fighters.knife]
ref = 40
dex = 1
body = 1
will = 1
hp = 1
skills = { melee = 50 }
weapon = { dice = 1 }
tactics = ["weapon"]

[fighters.maul]
like = "knife"
ref = 20
weapon = { dice = 30 }

[fighters.tank]
like = "knife"
ref = 1
armor = 20
"#;

#[test]
fn a_planted_champion_dominates_and_a_planted_weakling_is_never_picked() {
    let scratch = Scratch::with("cast.toml", &ladder());
    (scratch.run("tournament cast.toml --no-charts").succeeds())
        .says("champion dominates")
        .says("Nobody should pick weakling: it loses to every other build")
        .says("Nobody should pick middling: decent beats it")
        .says("against weakling");
    let standings = scratch.csv(&format!("{OUT}/standings.csv"));
    assert_eq!(standings.header, "fighter,score,low,high,equilibrium_share");
    let rows: Vec<_> =
        standings.rows.iter().map(|row| (row.text("fighter"), row.number("equilibrium_share"))).collect();
    assert_eq!(rows, [("champion", 1.0), ("decent", 0.0), ("middling", 0.0), ("weakling", 0.0)]);
    let results = &scratch.json(&format!("{OUT}/summary.json"))["results"];
    assert_eq!((&results["dominant"], &results["cycles"]), (&json!("champion"), &json!([])));
    assert_eq!(results["warnings"], json!([]));
}

#[test]
fn a_planted_cycle_is_found_and_shared_in_thirds() {
    let scratch = Scratch::with("cast.toml", CYCLE);
    scratch
        .run("tournament cast.toml --no-charts")
        .succeeds()
        .says("No build dominates")
        .says("knife beats maul");
    let results = &scratch.json(&format!("{OUT}/summary.json"))["results"];
    assert_eq!(results["cycles"], json!([["knife", "maul", "tank"]]));
    assert_eq!((&results["dominant"], &results["outclassed"]), (&json!(null), &json!([])));
    for row in scratch.csv(&format!("{OUT}/standings.csv")).rows {
        assert_eq!(row.number("score"), 0.5);
        assert!((row.number("equilibrium_share") - 1.0 / 3.0).abs() < 1e-9);
    }
}

#[test]
fn an_even_cast_yields_no_findings_and_says_that_noise_decides_its_equilibrium() {
    // Nobody has a pistol, so these differ on paper alone.
    let keys = [1, 2, 3, 4, 5].map(|level| format!("dex = 6\nskills.handgun = {level}"));
    let fighters: Vec<_> =
        ["a", "b", "c", "d", "e"].into_iter().zip(keys.iter().map(String::as_str)).collect();
    let scratch = Scratch::with("cast.toml", &cast(&fighters));
    for seed in 1..=10 {
        (scratch.run(&format!("tournament cast.toml --no-charts --seed {seed}")).succeeds())
            .says("No build is shown to be better than another")
            .says("noise could change the equilibrium");
        let results = &scratch.json(&format!("{OUT}/summary.json"))["results"];
        assert_eq!((&results["findings"], &results["spread"]["low"]), (&json!([]), &json!(0.0)));
    }
}

#[test]
fn copies_of_a_build_split_its_share_equally() {
    let scratch =
        Scratch::with("cast.toml", &cast(&[("one", "dex = 8"), ("weak", "dex = 5"), ("two", "dex = 8")]));
    scratch.run("tournament cast.toml --no-charts").succeeds().says("One build under several names");
    let standings = scratch.csv(&format!("{OUT}/standings.csv"));
    let share = |id| standings.row(&[("fighter", id)]).number("equilibrium_share");
    assert_eq!(["one", "two", "weak"].map(share), [0.5, 0.5, 0.0]);
}

#[test]
fn each_pair_is_listed_both_ways_round_with_the_duels_of_its_own_run() {
    let scratch = Scratch::with("cast.toml", &ladder());
    scratch.run("tournament cast.toml --no-charts --set max_rounds=2").succeeds().says("ran out of rounds");
    scratch.run("run cast.toml --no-charts --set max_rounds=2 --versus middling,decent").succeeds();
    let (matchups, alone) =
        (scratch.csv(&format!("{OUT}/matchups.csv")), scratch.csv("reports/cast/win_rates.csv"));
    assert_eq!(matchups.header, "fighter,opponent,wins,losses,draws,duels,score,low,high");
    assert_eq!(matchups.rows.len(), 12);
    for (fighter, opponent) in [("middling", "decent"), ("decent", "middling")] {
        let row = matchups.row(&[("fighter", fighter), ("opponent", opponent)]);
        let [wins, losses, draws] =
            [fighter, opponent, "draw"].map(|side| alone.row(&[("side", side)]).number("wins"));
        assert_eq!(["wins", "losses", "draws"].map(|column| row.number(column)), [wins, losses, draws]);
        assert!(draws > 0.0 && (row.number("score") - (wins + draws / 2.0) / 4000.0).abs() < 1e-12);
    }
}

#[test]
fn sides_of_several_fighters_enter_as_one() {
    let text =
        cast(&[("hero", "dex = 7"), ("thug", "dex = 6\ncount = 3\nside = 'gang'"), ("rival", "dex = 6")]);
    let scratch = Scratch::with("cast.toml", &text);
    scratch.run("tournament cast.toml --no-charts").succeeds();
    let standings = scratch.csv(&format!("{OUT}/standings.csv"));
    assert_eq!(
        standings.rows.iter().map(|row| row.text("fighter")).collect::<Vec<_>>(),
        ["gang", "hero", "rival"]
    );
}

const TESTS: &str = "
[[expect]]
metric = 'score.champion'
min = 0.7

[[expect]]
metric = 'spread'
when = { 'fighters.champion.dex' = 7 }
max = -0.01
";

#[test]
fn balance_tests_set_the_exit_status() {
    let scratch = Scratch::with("cast.toml", &(ladder() + TESTS));
    scratch.run("tournament cast.toml --no-charts --strict").succeeds().says("2 passed");
    scratch.run("tournament cast.toml --no-charts --duels 3").succeeds().says("undecided");
    scratch.run("tournament cast.toml --no-charts --duels 3 --strict").exits(1);
    scratch.write("cast.toml", ladder() + "[[expect]]\nmetric = 'spread'\nmax = 0.1");
    scratch.run("tournament cast.toml --no-charts --quiet").exits(1).complains("fail: spread");
    scratch.write("cast.toml", ladder() + "[[expect]]\nmetric = 'score.champoin'\nmax = 0.1");
    scratch.run("tournament cast.toml").exits(2).complains("champion");
}

#[test]
fn threads_shards_and_a_second_run_from_the_summary_give_the_same_bytes() {
    let scratch =
        Scratch::with("cast.toml", &(ladder().replacen("tactics = ['strike + strike']", "", 2) + TESTS));
    let printed =
        scratch.run("tournament cast.toml --duels 1001 --threads 3 --out whole --json").succeeds().stdout;
    assert_eq!(printed, scratch.read("whole/summary.json"));
    scratch.run("tournament whole/summary.json --threads 1 --out again").succeeds();
    for part in 1..=4 {
        scratch.run(&format!("tournament cast.toml --duels 1001 --shard {part}/4 --out parts")).succeeds();
    }
    let merge = "merge parts/shard-4-of-4.json parts/shard-1-of-4.json parts/shard-2-of-4.json parts/shard-3-of-4.json";
    scratch.run(&format!("{merge} --out merged")).succeeds();
    assert!(
        scratch.files("again") == scratch.files("whole") && scratch.files("merged") == scratch.files("whole")
    );

    let mut shard = scratch.json("parts/shard-2-of-4.json");
    shard["counts"]["heats"][0]["records"][0][0] = u64::MAX.into();
    scratch.write("parts/shard-2-of-4.json", shard.to_string());
    scratch.run(merge).exits(2).complains("shard-2-of-4.json").complains("damaged");
}

#[test]
fn a_large_cast_says_that_its_searches_are_short_and_its_shards_give_the_same_bytes() {
    let rows = |sides: usize| (0..sides).map(|nth| format!("f{nth},{},6,5\n", 3 + nth)).collect::<String>();
    let scratch = Scratch::with("cast.csv", &format!("id,dex,body,will\n{}", rows(9)));
    let tournament = "tournament cast.csv --system red --duels 100 --no-charts";
    scratch.run(&format!("{tournament} --threads 1 --out whole")).succeeds().says("short searches");
    for part in 1..=2 {
        scratch.run(&format!("{tournament} --shard {part}/2 --out parts")).succeeds();
    }
    scratch.run("merge parts/shard-1-of-2.json parts/shard-2-of-2.json --no-charts --out merged").succeeds();
    scratch.assert_same_files("whole", "merged");

    scratch.write("cast.csv", format!("id,dex,body,will\n{}", rows(2)));
    assert!(!scratch.run(tournament).succeeds().stdout.contains("searches"));
}

#[test]
fn the_summary_says_whose_tactics_were_played() {
    let idle = cast(&[("idler", "dex = 9"), ("rival", "dex = 5")]).replacen("strike + strike", "wait", 1);
    let scratch = Scratch::with("cast.toml", &idle);
    for (flag, by, best) in [("", "written", "rival"), ("--coach", "coached", "idler")] {
        scratch
            .run(&format!("tournament cast.toml --no-charts {flag}"))
            .succeeds()
            .says(&format!("{by} tactics"));
        let results = &scratch.json(&format!("{OUT}/summary.json"))["results"];
        assert_eq!((&results["fighters"][0]["tactics"], &results["dominant"]), (&json!(by), &json!(best)));
    }
}

#[test]
fn the_four_styles_differ_in_style_alone_and_their_own_command_evens_them_out() {
    let path = project("scenarios/casts/four-styles.toml");
    let (scratch, text) = (Scratch::new(), std::fs::read_to_string(&path).unwrap());
    scratch.write("scenarios/casts/four-styles.toml", &text);
    scratch.run_args(&["tournament", &path, "--duels", "4000", "--no-charts", "--out", "out"]).succeeds();
    let summary = scratch.json("out/summary.json");
    assert!(summary["results"]["spread"]["low"].as_f64().unwrap() > 0.1);
    let points = |(style, fighter): (&String, &serde_json::Value)| {
        let level = &fighter["skills"][style];
        let levels: u64 =
            fighter["skills"].as_object().unwrap().values().filter_map(|level| level.as_u64()).sum();
        json!([
            level,
            levels,
            (["ref", "dex", "body", "will", "move", "armor", "weapon"].map(|key| &fighter[key]))
        ])
    };
    let points: Vec<_> = summary["resolved"]["fighters"].as_object().unwrap().iter().map(points).collect();
    assert_eq!(points, vec![points[0].clone(); 4]);
    let tune = text.lines().find_map(|line| line.split_once("randori tune ")).unwrap().1;
    scratch.run(&format!("tune {tune} --duels 4000 --no-charts")).succeeds();
}

#[test]
fn a_roster_needs_only_a_system() {
    let (scratch, roster) = (Scratch::new(), project("scenarios/casts/street.csv"));
    scratch.run_args(&["tournament", &roster]).exits(2).complains("--system");
    scratch.run_args(&["tournament", &roster, "--system", "red", "--duels", "1", "--no-charts"]).succeeds();
    assert_eq!(scratch.csv("reports/street/tournament/matchups.csv").rows.len(), 8 * 7);
}

#[test]
fn a_cast_that_is_too_large_is_refused_before_any_duel() {
    let fighters: String = (0..301).map(|number| format!("f{number},5,5,5\n")).collect();
    let scratch = Scratch::with("cast.csv", &format!("id,dex,body,will\n{fighters}"));
    scratch.run("tournament cast.csv --system red").exits(2).complains("301 sides");
}
