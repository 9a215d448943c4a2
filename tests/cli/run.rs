//! `randori run` on one scenario.

use crate::support::{DUEL, ENDS, HEADLINE, Row, Scratch};

const GROUP: &str = "tests/acceptance/hybrid-06-group-lock.toml";

/// Runs a scenario of the project, with its report in `out`.
fn report_of(path: &str, flags: &str) -> Scratch {
    let scratch = Scratch::with_copy_of(path);
    scratch.run(&format!("run duel.toml --out out {flags}")).succeeds();
    scratch
}

#[track_caller]
fn assert_near(row: &Row, column: &str, value: f64) {
    assert!((row.number(column) - value).abs() < 1e-9, "{column} should be {value} in {row:?}");
}

#[test]
fn the_headline_scenario_fills_every_file_and_one_screen() {
    let scratch = Scratch::with_copy_of(HEADLINE);
    let ran = scratch.run("run duel.toml --duels 20k").succeeds().says("Mei wins").says("DV 13 DV 15");
    assert!(ran.stdout.lines().count() <= 36 && !ran.stdout.contains('\u{1b}'), "{}", ran.stdout);
    assert_eq!(ran.says("Holds on Kenji").says("reports/duel").stderr, "");
    let files = scratch.files("reports/duel");
    for chart in ["win_rates", "moves", "odds", "holds", "rounds"] {
        assert!(files[&format!("{chart}.png")].starts_with(b"\x89PNG"));
        assert!(!scratch.read(&format!("reports/duel/{chart}.svg")).contains("Nothing to show"));
    }
    let moves = scratch.csv("reports/duel/moves.csv");
    assert!(
        moves.sum("attempts", &[("dv", "13")]) > 1000.0 && moves.sum("attempts", &[("dv", "15")]) > 1000.0
    );
    for page in ["report.html", "report.md"].map(|name| scratch.read(&format!("reports/duel/{name}"))) {
        assert!(
            ["How Mei fights", "A typical duel", "randori run summary.json"]
                .iter()
                .all(|part| page.contains(part))
        );
    }
}

#[test]
fn the_files_have_the_columns_that_were_promised() {
    let scratch = report_of(HEADLINE, "--duels 100 --no-charts");
    let holds = "kind,victim,turns,escaped,released,finished,cut_off,at_risk,rate,low,high,\
                 still_held,still_held_low,still_held_high,survival,survival_low,survival_high";
    let summary = scratch.json("out/summary.json");
    for (name, header) in [
        ("win_rates", "side,wins,duels,rate,low,high"),
        ("endings", "winner,ending,duels,rate,low,high"),
        ("rounds", "rounds,duels,rate,low,high"),
        ("moves", "fighter,move,dv,attempts,successes,rate,low,high,per_duel,per_duel_low,per_duel_high"),
        ("odds", "fighter,move,base,dv,against,exact,exact_in_grab,in_fight,low,high,checks"),
        ("holds", holds),
    ] {
        let csv = scratch.csv(&format!("out/{name}.csv"));
        assert_eq!(csv.header, header);
        assert_eq!(summary["results"][name].as_array().unwrap().len(), csv.rows.len());
    }
    assert_eq!(
        (&summary["format"], &summary["results"]["fighters"][0]["tactics"]),
        (&1.into(), &"written".into())
    );
    assert_eq!(scratch.files("out").len(), 8);
}

#[test]
fn counts_add_up_across_the_files() {
    for path in [HEADLINE, GROUP, "tests/acceptance/aif-02-holds.toml"] {
        let scratch = report_of(path, "--duels 5003 --no-charts");
        let [wins, endings, rounds, moves, odds] = ["win_rates", "endings", "rounds", "moves", "odds"]
            .map(|name| scratch.csv(&format!("out/{name}.csv")));
        assert_eq!([wins.sum("wins", &[]), endings.sum("duels", &[]), rounds.sum("duels", &[])], [5003.0; 3]);
        for row in &wins.rows {
            assert_eq!(endings.sum("duels", &[("winner", row.text("side"))]), row.number("wins"));
            assert_near(row, "rate", row.number("wins") / 5003.0);
        }
        for row in &moves.rows {
            assert_near(row, "rate", row.number("successes") / row.number("attempts"));
            assert_near(row, "per_duel", row.number("attempts") / 5003.0);
            assert!(row.number("low") <= row.number("rate") && row.number("rate") <= row.number("high"));
        }
        for row in odds.matching(&[("against", "")]) {
            let same = [("fighter", row.text("fighter")), ("move", row.text("move"))];
            assert_eq!(row.number("checks"), moves.sum("attempts", &same));
        }
    }
}

#[test]
fn the_curves_of_holds_follow_from_their_counts() {
    let scratch = report_of(HEADLINE, "--duels 5k --no-charts");
    let holds = scratch.csv("out/holds.csv");
    let all = scratch.csv("out/moves.csv").row(&[("move", "hold")]).number("successes");
    let (mut left, mut survival) = (all, 1.0);
    for row in &holds.rows {
        let ended: f64 = ENDS.iter().map(|end| row.number(end)).sum();
        assert_near(row, "at_risk", left);
        survival *= 1.0 - row.number("escaped") / left;
        left -= ended;
        assert_near(row, "rate", ended / all);
        assert_near(row, "still_held", left / all);
        assert_near(row, "survival", survival);
    }
    assert_eq!(left, 0.0);
}

#[test]
fn a_moves_odds_are_exact_at_the_usual_dvs_and_its_own() {
    let flags = "--duels 20k --no-charts --set moves.iron_grip.dv=17 --set fighters.mei.modifier=-2";
    let scratch = report_of(HEADLINE, flags);
    let odds = scratch.csv("out/odds.csv");
    assert_eq!(odds.matching(&[("move", "iron_grip")]).len(), 3);
    for (dv, exact, in_grab) in [("13", 0.7, 0.5), ("15", 0.5, 0.3), ("17", 0.3, 0.1)] {
        let row = odds.row(&[("move", "iron_grip"), ("dv", dv), ("base", "10")]);
        assert_near(row, "exact", exact);
        assert_near(row, "exact_in_grab", in_grab);
        assert!(row.number("high") < exact, "wounds lower it: {row:?}");
    }
    let moves = scratch.csv("out/moves.csv");
    let (rolled, worked_out) =
        (moves.row(&[("move", "iron_grip")]), odds.row(&[("dv", "17")]).number("in_fight"));
    assert!((rolled.number("rate") - worked_out).abs() < rolled.number("high") - rolled.number("low"));
    assert!(odds.matching(&[("move", "bone_breaking_strike")]).is_empty(), "Kenji lacks the WILL");
}

#[test]
fn an_attacks_exact_odds_are_what_unhurt_fighters_roll() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let unhurt = "--set max_rounds=1 --set fighters.mei.hp=1000 --set fighters.guard.hp=1000 --set rules.critical_injuries=false";
    let gunman = r#"--set fighters.guard.weapon=heavy_pistol --set fighters.guard.tactics=["shoot"] --set start.distance=10 --set start.first=guard"#;
    for (flags, attack) in [("", "punch"), (gunman, "shoot")] {
        scratch.run(&format!("run duel.toml --out . --no-charts --duels 100k {unhurt} {flags}")).succeeds();
        let key = [("fighter", "guard"), ("move", attack)];
        let exact = scratch.csv("odds.csv").row(&key).number("exact");
        assert!((scratch.csv("moves.csv").row(&key).number("rate") - exact).abs() < 0.005, "{attack}");
    }
    assert_eq!(scratch.csv("odds.csv").row(&[("move", "shoot")]).text("dv"), "15");
}

#[test]
fn dv_picks_other_dvs() {
    let odds = report_of(HEADLINE, "--duels 100 --no-charts --dv 9..11").csv("out/odds.csv");
    let dvs: Vec<&str> = odds.matching(&[("move", "iron_grip")]).iter().map(|row| row.text("dv")).collect();
    assert_eq!(dvs, ["9", "10", "11", "15"]);
}

#[test]
fn every_file_is_the_same_at_1_2_and_7_threads() {
    for (path, flags) in [(HEADLINE, ""), (GROUP, "--no-charts"), ("scenarios/starter.toml", "--no-charts")] {
        let scratch = report_of(path, &format!("--duels 30011 --threads 1 {flags}"));
        for threads in ["2", "7"] {
            scratch
                .run(&format!("run duel.toml --duels 30011 --threads {threads} --out {threads} {flags}"))
                .succeeds();
            scratch.assert_same_files("out", threads);
        }
    }
}

#[test]
fn a_summary_runs_again_to_the_same_report() {
    let scratch = report_of("scenarios/starter.toml", "--duels 3k --seed 9 --set rules.dv_special=12");
    scratch.run("run out/summary.json").succeeds();
    scratch.assert_same_files("out", "reports/out");
}

#[test]
fn a_mirror_match_is_too_close_to_call() {
    let mirror = format!("{DUEL}\n[fighters.twin]\nlike = 'mei'");
    Scratch::with("duel.toml", &mirror)
        .run("run duel.toml --versus mei,twin --no-charts")
        .says("Too close to call");
}

#[test]
fn idle_lines_and_the_round_limit_are_warned_of() {
    let scratch =
        Scratch::with("duel.toml", &DUEL.replace(r#"["punch + punch"]"#, r#"["punch + punch", "grab"]"#));
    let run = |flags: &str| scratch.run(&format!("run duel.toml --no-charts {flags}")).succeeds();
    assert!(!run("").says("never fired: tactics `grab`").stdout.contains("limit"));
    run("--set max_rounds=3").says("the limit of 3 rounds ended");
    run("--quiet").complains("never fired");
}

#[test]
fn the_models_limits_are_named_only_where_they_bear() {
    let scratch = Scratch::with("duel.toml", DUEL);
    assert!(!scratch.run("run duel.toml --no-charts").succeeds().stdout.contains("no cover"));
    scratch
        .run("run duel.toml --no-charts --set fighters.guard.weapon=heavy_pistol")
        .says("there is no cover");
}

#[test]
fn one_duel_in_which_nothing_happens_makes_a_whole_report() {
    let scratch =
        Scratch::with("duel.toml", &DUEL.replace("strike + strike", "wait").replace("punch + punch", "wait"));
    scratch.run("run duel.toml --duels 1 --out out --set max_rounds=10000").succeeds().says("Nobody wins");
    assert_eq!(scratch.files("out").len(), 20);
    assert!(scratch.read("out/report.md").lines().count() < 300);
}
