//! `randori odds`

use crate::support::{Csv, Scratch};

fn table(flags: &str, file: &str) -> Csv {
    let scratch = Scratch::new();
    scratch.run(&format!("odds {flags} --out . --no-charts")).succeeds();
    scratch.csv(file)
}

#[test]
fn checks_are_exact() {
    let checks = table("--base 10..16 --dv 13,15 --against 14", "checks.csv");
    assert_eq!((checks.header.as_str(), checks.rows.len()), ("base,dv,against,exact", 21));
    let exact =
        |base, dv, against| checks.row(&[("base", base), ("dv", dv), ("against", against)]).number("exact");
    assert_eq!([exact("10", "13", ""), exact("10", "15", ""), exact("14", "15", "")], [0.7, 0.5, 0.9]);
    assert_eq!(exact("14", "", "14"), 0.459);
}

#[test]
fn checks_follow_house_rules() {
    let checks = table(
        "--base -2,10 --dv 13 --against 10 --set rules.meet_dv=true --set rules.exploding_d10=false",
        "checks.csv",
    );
    let exact: Vec<f64> = checks.rows.iter().map(|row| row.number("exact")).collect();
    assert_eq!(exact, [0.0, 0.0, 0.8, 0.45]);
}

#[test]
fn escapes_are_exact() {
    let escapes = table("--hold 4..12 --lock 4..10", "escapes.csv");
    assert_eq!(
        (escapes.header.as_str(), escapes.rows.len()),
        ("kind,holder,victim,escape,mean_turns", 81 + 49)
    );
    let cells = |kind, holder, victim| {
        let row = escapes.row(&[("kind", kind), ("holder", holder), ("victim", victim)]);
        [row.text("escape"), row.text("mean_turns")]
    };
    // 310 of the 1,296 rolls of 2d6 against 2d6 win by 3 or more.
    assert_eq!(cells("hold", "8", "6"), ["0.239197530864", "4.18064516129"]);
    assert_eq!(cells("hold", "9", "4"), ["0", ""], "overpowering");
    assert_eq!(cells("hold", "4", "9"), ["1", "0"], "futile");
    // 4 + 2d6 beats 3d6 half of the time, and half of the locks are shaken off before their first turn.
    assert_eq!(cells("lock", "4", "4"), ["0.5", "1"]);
}

#[test]
fn submission_cuts_a_hold_short() {
    let escapes = table("--hold 4,9 --lock 4 --set rules.submission_turns=2", "escapes.csv");
    assert_eq!(escapes.row(&[("holder", "9"), ("victim", "4")]).number("mean_turns"), 2.0);
    assert_eq!(escapes.row(&[("kind", "lock")]).number("mean_turns"), 0.75);
}

#[test]
fn odds_writes_files_only_when_asked() {
    let scratch = Scratch::new();
    scratch.run("odds").succeeds().says("10 70% 50%");
    assert!(scratch.files(".").is_empty() && !scratch.path("reports").exists());
    scratch.run("odds --base 12 --hold 5..7 --out out").succeeds();
    assert!(
        ["checks.png", "checks.svg", "escapes.png"]
            .iter()
            .all(|name| scratch.files("out").contains_key(*name))
    );
}

#[test]
fn odds_refuses_what_it_cannot_use() {
    let scratch = Scratch::new();
    scratch.run("odds --base 16..10").exits(2).complains("upward");
    scratch.run("odds --hold 0..4").exits(2).complains("1 or more");
    scratch.run("odds --set fighters.one.dex=3").exits(2).complains("only rules");
    scratch.run("odds --set rules.meet_dvs=true").exits(2).complains("meet_dv");
}

#[test]
fn escapes_by_margin_are_those_of_the_two_stats() {
    let (margins, escapes) =
        (table("--margin", "margins.csv"), table("--hold 1..13 --lock 1..13", "escapes.csv"));
    assert_eq!(margins.header, "kind,margin,holder,victim,escape,mean_turns");
    // Of the victims 4, 6 and 8, the first has no holder 4 or 5 below it.
    assert_eq!(margins.rows.len(), 2 * (3 * 11 - 2));
    for row in &margins.rows {
        let same = escapes.row(&["kind", "holder", "victim"].map(|column| (column, row.text(column))));
        assert_eq!(row.number("margin"), row.number("holder") - row.number("victim"));
        assert_eq!(
            [row.text("escape"), row.text("mean_turns")],
            [same.text("escape"), same.text("mean_turns")]
        );
    }
    let only = table("--margin 2 --hold 6", "margins.csv");
    assert_eq!(only.row(&[]).text("escape"), "0.239197530864");
}
