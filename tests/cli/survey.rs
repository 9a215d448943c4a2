//! `randori survey`

use crate::support::{Csv, DUEL, Row, Scratch};

/// Three sides with written tactics, each with a move in play.
const CAST: &str = r#"
system = "red"
duels = 1500
max_rounds = 1000

[fighters.aikido]
dex = 6
body = 6
will = 8
skills = { aikido = 5, evasion = 5, brawling = 5 }
tactics = ["iron_grip if not target.iron_gripped", "choke", "grab", "strike + strike"]

[fighters.karate]
like = "aikido"
skills = { aikido = 0, karate = 5 }
tactics = ["get_up", "escape", "strike + strike"]

[fighters.judo]
like = "karate"
skills = { karate = 0, judo = 5 }
tactics = ["get_up", "counter_throw", "strike + strike"]
"#;

const AXES: &str = r#"
[across]
"fighters.*.body" = [4, { value = 8, weight = 3 }]

[across.rank]
rookie = { "fighters.*.dex" = 4, "fighters.*.skills.own_style" = 3 }
veteran = { "fighters.*.dex" = 8, "fighters.*.skills.own_style" = 6 }
upset = { sides = ["rookie", "veteran"] }
"#;

const WHOLE: (&str, &str) = ("axis", "all");

fn surveyed(text: &str, flags: &str) -> Scratch {
    let scratch = Scratch::with("cast.toml", text);
    scratch.run(&format!("survey cast.toml --no-charts --out out {flags}")).succeeds();
    scratch
}

fn covers(row: &Row, truth: f64) -> bool {
    (row.number("low")..=row.number("high")).contains(&truth)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
}

#[test]
fn a_survey_of_one_situation_is_its_tournament() {
    let scratch = surveyed(CAST, "--across fighters.*.body=7");
    scratch.run("tournament cast.toml --set fighters.*.body=7 --no-charts --out all").succeeds();
    let (survey, standings) = (scratch.csv("out/survey.csv"), scratch.csv("all/standings.csv"));
    assert_eq!(survey.header, "fighter,axis,case,score,low,high");
    for id in ["aikido", "karate", "judo"] {
        let (own, other) = (survey.row(&[("fighter", id), WHOLE]), standings.row(&[("fighter", id)]));
        ["score", "low", "high"].iter().for_each(|column| assert_eq!(own.text(column), other.text(column)));
    }
}

#[test]
fn a_duel_in_one_situation_has_the_holds_and_moves_of_its_run_and_its_worth() {
    let scratch = surveyed(CAST, "--versus aikido,karate --across start.distance=0 --dv 11");
    let run = |command: &str| {
        scratch.run(&format!("{command} cast.toml --versus aikido,karate --no-charts")).succeeds()
    };
    run("run --out run");
    let (holds, theirs) = (scratch.csv("out/holds.csv"), scratch.csv("run/holds.csv"));
    assert_eq!(holds.header, format!("axis,case,{}", theirs.header));
    assert!(theirs.rows.len() > 2 && holds.matching(&[WHOLE]).len() == theirs.rows.len());
    for (own, other) in holds.rows.iter().zip(&theirs.rows) {
        for column in ["turns", "escaped", "finished", "at_risk", "rate", "still_held", "survival"] {
            assert_near(own.number(column), other.number(column));
        }
    }
    let table = scratch.csv("out/move_table.csv");
    assert_eq!(table.header, "move,dv,success,uses,worth,worth_low,worth_high,chosen");
    for dv in ["11", "15"] {
        run(&format!("run --set moves.iron_grip.dv={dv} --out run"));
        run(&format!("worth --set moves.iron_grip.dv={dv} --out worth"));
        let (moves, worth) = (scratch.csv("run/moves.csv"), scratch.csv("worth/worth.csv"));
        let (own, other) =
            (table.row(&[("move", "iron_grip"), ("dv", dv)]), moves.row(&[("move", "iron_grip")]));
        assert_near(own.number("success"), other.number("rate"));
        assert_near(own.number("uses"), other.number("per_duel"));
        assert_near(own.number("worth"), -worth.row(&[("change", "without.iron_grip")]).number("delta"));
        assert_eq!(own.text("chosen"), "1");
    }
    let unused = table.row(&[("move", "bone_breaking_strike")]);
    assert_eq!(
        ["dv", "success", "uses", "worth", "chosen"].map(|column| unused.text(column)),
        ["", "", "0", "0", "0"]
    );
}

#[test]
fn a_score_is_the_weighted_mean_of_its_situations() {
    let scratch = surveyed(&format!("{CAST}{AXES}"), "");
    let (survey, situations) = (scratch.csv("out/survey.csv"), scratch.csv("out/situations.csv"));
    assert_eq!(
        (&*situations.header, situations.rows.len()),
        ("fighters.*.body,rank,fighter,score,low,high", 18)
    );
    let at = |body| situations.sum("score", &[("fighter", "judo"), ("fighters.*.body", body)]) / 3.0;
    assert_near(survey.row(&[("fighter", "judo"), WHOLE]).number("score"), 0.25 * at("4") + 0.75 * at("8"));
    assert_near(survey.row(&[("fighter", "judo"), ("case", "4")]).number("score"), at("4"));
    assert_near(survey.sum("score", &[("case", "upset")]), 1.5);
}

#[test]
fn in_a_duel_the_first_side_takes_the_first_case_and_each_command_replays_its_situation() {
    let mirror = format!("{CAST}[fighters.twin]\nlike = 'karate'\n{AXES}");
    let scratch = surveyed(&mirror, "--versus karate,twin");
    let survey = scratch.csv("out/survey.csv");
    assert!(survey.row(&[("fighter", "karate"), ("case", "upset")]).number("high") < 0.1);
    assert!(covers(survey.row(&[("fighter", "karate"), ("case", "veteran")]), 0.5));

    let worst = &scratch.json("out/summary.json")["results"]["extremes"][1];
    assert_eq!([&worst["end"], &worst["situation"]["rank"]], ["worst", "upset"]);
    let command = worst["commands"][0].as_str().unwrap().replace('\'', "").replace("summary", "out/summary");
    scratch.run(&format!("{} --no-charts", command.strip_prefix("randori").unwrap())).succeeds();
    let (rates, body) =
        (scratch.csv("situation/win_rates.csv"), worst["situation"]["fighters.*.body"].as_str().unwrap());
    let cells = [("fighter", "karate"), ("rank", "upset"), ("fighters.*.body", body)];
    let score = rates.sum("rate", &[("side", "karate")]) + rates.sum("rate", &[("side", "draw")]) / 2.0;
    assert_near(scratch.csv("out/situations.csv").row(&cells).number("score"), score);
}

#[test]
fn the_intervals_of_a_sample_cover_the_scores_of_the_whole_range() {
    const AXES: &str = "--across fighters.mei.dex=4..8 --across fighters.guard.body=4..10:2 \
                        --across fighters.*.armor=0,4,7 --across fighters.guard.will=3,8";
    let scores = |flags: &str| -> Csv { surveyed(DUEL, &format!("{AXES} {flags}")).csv("out/survey.csv") };
    let (truth, mut missed, mut all) = (scores("--duels 3000 --seed 99"), 0, 0);
    for seed in 1..=15 {
        for row in
            scores(&format!("--duels 200 --situations 48 --seed {seed}")).matching(&[("fighter", "mei")])
        {
            let same = truth.row(&["fighter", "axis", "case"].map(|column| (column, row.text(column))));
            (missed, all) = (missed + usize::from(!covers(row, same.number("score"))), all + 1);
            assert!(row.text("axis") != "all" || row.number("high") - row.number("low") < 0.08);
        }
    }
    assert!(all == 15 * 15 && missed <= 16, "{missed} of {all}");
}

#[test]
fn shards_and_threads_give_the_same_files() {
    let scratch = surveyed(&format!("{CAST}{AXES}"), "--situations 5 --threads 1");
    for part in 1..=3 {
        scratch.run(&format!("survey cast.toml --situations 5 --shard {part}/3 --out shards")).succeeds();
    }
    let merge = "merge shards/shard-3-of-3.json shards/shard-1-of-3.json shards/shard-2-of-3.json --no-charts --out merged";
    scratch.run(merge).succeeds().says("5 of 6 situations");
    scratch.assert_same_files("out", "merged");
    scratch.write(
        "shards/shard-2-of-3.json",
        scratch.read("shards/shard-2-of-3.json").replacen("\"points\":[[", "\"points\":[[1", 1),
    );
    scratch.run(merge).exits(2).complains("damaged");
}

#[test]
fn with_no_axes_it_prints_a_stock_range_that_can_be_pasted() {
    let aif = "system = 'aif'\n[fighters.a]\nhand_to_hand = 6\nstrength = 3\nwillpower = 6\nstamina = 30\n\
               tactics = ['strike']\nopenings = []\n[fighters.b]\nlike = 'a'\n";
    for text in [DUEL, aif] {
        let scratch = Scratch::with("duel.toml", text);
        let said = scratch
            .run("survey duel.toml --duels 200 --no-charts --out stock")
            .succeeds()
            .says("36 situations")
            .stdout;
        let lines = said[said.rfind("[across]").unwrap()..].lines().filter(|line| line.contains(['[', '=']));
        scratch.write("duel.toml", format!("{text}\n{}", lines.collect::<Vec<_>>().join("\n")));
        scratch.run("survey duel.toml --duels 200 --no-charts --out pasted").succeeds();
        assert_eq!(scratch.read("stock/situations.csv"), scratch.read("pasted/situations.csv"));
    }
}

#[test]
fn an_invalid_situation_is_named_and_left_out_and_a_wrong_axis_is_refused() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let survey =
        |flags: &str| scratch.run(&format!("survey duel.toml --duels 100 --no-charts --out out {flags}"));
    survey("--across fighters.*.armor=none,kevlra --across start.distance=0,6")
        .succeeds()
        .says("2 situations left out (all with armor kevlra)")
        .says("Did you mean `kevlar`?");
    assert_eq!(scratch.csv("out/situations.csv").rows.len(), 4);
    assert_eq!(
        scratch.csv("out/survey.csv").row(&[("fighter", "mei"), ("case", "kevlra")]).text("score"),
        ""
    );
    survey("--across fighters.*.armor=kevlra").exits(2).complains("kevlar");
    survey("--across fighters.*.bdy=4,6").exits(2).complains("`body`");
    survey("--across fighters.*.body").exits(2).complains("a value is missing");
    survey("--across seed=1..3").exits(2).complains("no part of the game");
    survey("--across start.distance=0..1000000000000").exits(2).complains("limit of 200 cases");
    for (case, complaint) in [
        ("x = { sides = ['a', 'c'] }", "no case `c`"),
        ("x = { sides = ['a', 'b'] }", "not for the other"),
        ("x = { weight = -1 }", "`weight` must be"),
    ] {
        scratch.write(
            "duel.toml",
            format!("{DUEL}[across.rank]\na = {{ 'fighters.*.dex' = 3 }}\nb = {{}}\n{case}"),
        );
        survey("").exits(2).complains(complaint);
    }
}

#[test]
fn it_says_where_a_fighter_is_ahead_and_what_decides() {
    let twins = format!("{CAST}[fighters.twin]\nlike = 'karate'\nbody = 6\n");
    let scratch = Scratch::with("duel.toml", &twins);
    let flags =
        "--versus karate,twin --across fighters.karate.body=4,6,8,9 --across start.distance=0,2 --duels 5000";
    scratch
        .run(&format!("survey duel.toml {flags} --out out"))
        .succeeds()
        .says("What decides most is karate's BODY")
        .says("karate is behind at karate's BODY 4 (")
        .says("evenly matched at karate's BODY 6 (")
        .says("and ahead at karate's BODY 8 and 9 (");
    assert!(
        ["survey.png", "situations.svg", "move_table.png", "report.html"]
            .iter()
            .all(|name| scratch.files("out").contains_key(*name))
    );
}
