use crate::support::Scratch;

/// Short duels, in which `mei` does nothing.
const IDLE: &str = r#"system = "red"
duels = 5000
rules.critical_injuries = false

[fighters.mei]  # the pupil
dex = 6
body = 7
will = 5
hp = 12
skills = { brawling = 5, evasion = 5 }
tactics = ["wait"]

[fighters.guard]
dex = 6
body = 7
will = 5
hp = 12
skills = { brawling = 6, evasion = 4 }
"#;

fn win_rate(scratch: &Scratch, file: &str) -> f64 {
    scratch.run(&format!("run {file} --no-charts --out run")).succeeds();
    scratch.csv("run/win_rates.csv").row(&[("side", "mei")]).number("rate")
}

#[test]
fn before_and_after_are_what_run_gives_before_and_after_write() {
    let scratch = Scratch::with("s.toml", IDLE);
    let before = win_rate(&scratch, "s.toml");
    scratch
        .run("coach s.toml --fighter mei --write")
        .succeeds()
        .says("Better tactics for mei")
        .says("punch + punch");
    let csv = scratch.csv("reports/s/coach/coach.csv");
    assert_eq!(csv.header, "fighter,before,after,gain,low,high");
    let row = csv.row(&[("fighter", "mei")]);
    assert_eq!([row.number("before"), row.number("after")], [before, win_rate(&scratch, "s.toml")]);
    assert!(row.number("low") > 0.3);
    assert!(scratch.read("s.toml").contains("# the pupil"));
    let files = scratch.files("reports/s/coach");
    assert!(
        ["coach.png", "coach.svg", "report.html", "report.md"].iter().all(|name| files.contains_key(*name))
    );

    let written = scratch.read("s.toml");
    scratch.run("coach s.toml --fighter mei --write --no-charts").succeeds().says("no better tactics");
    assert_eq!(scratch.read("s.toml"), written);
    assert_eq!(scratch.csv("reports/s/coach/coach.csv").rows[0].number("gain"), 0.0);
}

#[test]
fn write_leaves_a_fighter_that_is_like_the_pupil_as_it_was() {
    let (mei, _) = IDLE.split_once("[fighters.guard]").unwrap();
    let scratch = Scratch::with("s.toml", &format!("max_rounds = 5\n{mei}[fighters.twin]\nlike = 'mei'\n"));
    scratch.run("coach s.toml --fighter mei --write --no-charts --out c").succeeds();
    assert_eq!(win_rate(&scratch, "s.toml"), scratch.csv("c/coach.csv").rows[0].number("after"));
}

#[test]
fn the_findings_do_not_depend_on_the_threads() {
    let scratch = Scratch::with("s.toml", IDLE);
    let json = |threads| {
        scratch
            .run(&format!("coach s.toml --fighter mei --json --no-charts --threads {threads}"))
            .succeeds()
            .stdout
    };
    assert_eq!(json(1), json(3));
}

#[test]
fn a_coached_run_says_how_far_it_moved_and_can_be_run_again() {
    let scratch = Scratch::with("s.toml", IDLE);
    scratch
        .run("run s.toml --coach --no-charts --out a")
        .succeeds()
        .says("Tactics: coached")
        .says("moved the win rate of mei");
    let results = &scratch.json("a/summary.json")["results"];
    assert_eq!(results["coaching"]["before"], 0.0);
    assert_eq!(results["coaching"]["after"], results["win_rates"][0]["rate"]);

    scratch.run("run a/summary.json --no-charts --out b").succeeds().says("Tactics: coached");
    assert_eq!(scratch.read("a/win_rates.csv"), scratch.read("b/win_rates.csv"));
    assert_eq!(scratch.read("a/moves.csv"), scratch.read("b/moves.csv"));

    scratch.run("run s.toml --coach --shard 1/1 --out parts").succeeds();
    scratch.run("merge parts/shard-1-of-1.json --no-charts --out c").succeeds();
    assert_eq!(scratch.files("a"), scratch.files("c"));
}

#[test]
fn a_coached_tournament_says_how_far_the_scores_moved() {
    let scratch = Scratch::with("s.toml", IDLE);
    scratch
        .run("tournament s.toml --coach --no-charts --out t")
        .succeeds()
        .says("Coaching moved the score of")
        .says("coached tactics");
    let scores = &scratch.json("t/summary.json")["results"]["coaching"]["scores"];
    let mei = scores.as_array().unwrap().iter().find(|score| score["fighter"] == "mei").unwrap();
    assert_eq!(mei["before"], 0.0);
    assert!(mei["low"].as_f64().unwrap() > 0.3);
}

#[test]
fn it_must_be_told_whom_to_coach_and_can_only_write_to_toml() {
    let scratch = Scratch::with("s.toml", IDLE);
    scratch.run("coach s.toml").exits(2).complains("--fighter");
    scratch.run("coach s.toml --fighter mei --all").exits(2);
    scratch.run("coach s.toml --fighter meii").exits(2).complains("`mei`");
    scratch.run("coach - --fighter mei --write").exits(2).complains("only a scenario in a TOML file");
    assert!(!scratch.path("reports").exists());
}
