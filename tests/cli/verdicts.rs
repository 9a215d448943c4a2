//! What a verdict hangs on, beside luck: targets, a style that is not played, a foregone fight, and how holds end.

use serde_json::Value as Json;

use crate::support::Scratch;
use crate::workbench::PUNCH;

/// The hero goes first and fells whom it attacks. So does the killer; the dummy does nothing. The hero wins if it
/// begins with the killer.
const GROUP: &str = r#"
system = "red"
duels = 4000
start.first = "hero"
rules.exploding_d10 = false

[fighters]
hero = { dex = 20, body = 6, will = 6, hp = 1, skills = { brawling = 9 }, tactics = ["punch"] }
killer = { like = "hero", dex = 1, side = "gang", modifier = 0, skills = { brawling = 40 } }
dummy = { like = "killer", tactics = ["wait"] }
"#;

fn results(scratch: &Scratch, args: &str) -> Json {
    let ran = scratch.run(&format!("{args} --no-charts --json")).succeeds();
    serde_json::from_str::<Json>(&ran.stdout).unwrap()["results"].take()
}

#[test]
fn a_result_that_hangs_on_the_order_of_the_enemies_gets_a_warning_until_target_settles_it() {
    let scratch = Scratch::with("s.toml", GROUP);
    let ran = scratch.run("run s.toml --no-charts --out out").succeeds();
    ran.says("hangs on who attacks whom").says("with hero attacking dummy first").says("`target`");
    let summary = scratch.json("out/summary.json");
    let trials = summary["results"]["targets"].as_array().unwrap();
    assert_eq!(summary["results"]["win_rates"][0]["rate"], 1.0);
    // `weakest`; `nearest`, which draws lots; and the dummy first.
    let rates: Vec<f64> = trials.iter().map(|trial| trial["rate"].as_f64().unwrap()).collect();
    assert!(matches!(rates[..], [1.0, 0.44..0.56, 0.0]), "{trials:?}");

    for flags in ["--set fighters.hero.target=first", "--no-checks"] {
        let results = results(&scratch, &format!("run s.toml {flags}"));
        assert!(
            results["targets"] == serde_json::json!([]) && !results["warnings"].to_string().contains("hangs")
        );
    }
    let alike = results(&scratch, "run s.toml --set fighters.killer.tactics=['wait']");
    assert!(alike["targets"][0].is_object() && !alike["warnings"].to_string().contains("hangs"));
}

#[test]
fn merged_shards_make_the_checks_that_the_whole_run_would() {
    let scratch = Scratch::with("s.toml", GROUP);
    for flags in ["", "--no-checks"] {
        scratch.run(&format!("run s.toml --no-charts --out whole {flags}")).succeeds();
        (1..=2).for_each(|part| {
            drop(scratch.run(&format!("run s.toml --shard {part}/2 --out parts {flags}")).succeeds())
        });
        scratch.run("merge parts --no-charts --out merged").succeeds();
        scratch.assert_same_files("whole", "merged");
    }
}

/// Nobody is hurt in four rounds. `fencer` strikes in one of them, `purist` in all, and `brawler` has no style.
const STYLES: &str = r#"
system = "red"
duels = 500
max_rounds = 4
rules.critical_injuries = false

[fighters.brawler]
dex = 6
body = 6
will = 6
armor = 100
tactics = ["punch"]

[fighters.purist]
like = "brawler"
skills = { karate = 4 }
tactics = ["strike + strike"]

[fighters.fencer]
like = "purist"
weapon = "heavy_melee"
tactics = ["strike if round == 2", "weapon + weapon"]
"#;

#[test]
fn a_style_that_is_hardly_played_gets_a_warning() {
    let scratch = Scratch::with("s.toml", STYLES);
    for command in ["run s.toml --versus purist,fencer", "tournament s.toml"] {
        let results = results(&scratch, command);
        let shares = results["style_shares"].as_array().unwrap().iter();
        let shares: Vec<_> =
            shares.map(|row| (row["fighter"].as_str().unwrap(), row["share"].as_f64().unwrap())).collect();
        assert_eq!(shares, [("purist", 1.0), ("fencer", 0.25)]);
        let warnings = results["warnings"].to_string();
        assert!(warnings.contains("fencer spent 25") && !warnings.contains("purist spent"), "{warnings}");
    }
    assert!(
        !results(&scratch, "run s.toml --versus purist,brawler")["warnings"].to_string().contains("style")
    );
}

#[test]
fn no_move_is_called_dead_weight_in_a_foregone_fight() {
    let scratch = Scratch::with("s.toml", PUNCH);
    let worth = |flags: &str| {
        let both = "--set fighters.a.skills.karate=1 --duels 4000 --no-charts";
        scratch.run(&format!("worth s.toml {both} {flags}")).succeeds()
    };
    worth("").says("Dead weight for a").says("Dead weight for b");
    let ran = worth("--set fighters.a.skills.brawling=30").says("foregone: a wins").says("even opponent");
    assert!(!ran.stdout.contains("Dead weight"));
    worth("--set fighters.b.dex=30").says("nearly every duel is a draw");
}

#[test]
fn how_long_holds_lasted_is_told_apart_from_how_long_they_would_hold() {
    // The victim never tries to escape, and the holder lets go in the third round.
    let text = PUNCH
        .replace(r#"["punch"]"#, r#"["release if round == 3", "wait"]"#)
        .replace("max_rounds = 1", "max_rounds = 5");
    let start = "start = { first = 'a', restraint = { kind = 'grab', holders = ['a'], victim = 'b' } }";
    let scratch = Scratch::with("s.toml", &format!("{start}{text}"));
    let ran = scratch.run("run s.toml --out out").succeeds();
    let ran = ran.says("How long grabs on b lasted, in turns 2 100");
    ran.says("How long they would hold, if only escapes ended them: 100");
    for file in ["holds.svg", "report.html", "report.md"] {
        let text = scratch.read(&format!("out/{file}"));
        assert!(text.contains("How long they lasted") && text.contains("How long they would hold"), "{file}");
    }
    let page = scratch.read("out/report.md");
    let past_two = |name: &str| {
        let row = page.lines().find(|line| line.starts_with('|') && line.contains(name)).unwrap();
        row.split('|').nth(4).unwrap().trim().to_owned()
    };
    assert!(
        past_two("they lasted").starts_with('0') && past_two("they would hold").starts_with("100"),
        "{page}"
    );
}
