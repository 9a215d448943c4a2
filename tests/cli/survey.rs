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
    survey("--across fighters.mei.body=4,6 --across fighters.*.body=5").exits(2).complains("undoes");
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
        ["survey.png", "situations.svg", "situations.png", "report.html"]
            .iter()
            .all(|name| scratch.files("out").contains_key(*name))
    );
}

/// Mei's win rate in each situation of `BODIES`, as plain runs on the survey's dice have it.
fn runs(scratch: &Scratch, flags: &str) -> Vec<f64> {
    let run = |(index, body): (usize, i32)| {
        let own = format!("--set fighters.guard.body={body} --seed {}", 1 + index * 1_000_000);
        scratch.run(&format!("run duel.toml {own} {flags} --no-charts --out run")).succeeds();
        scratch.csv("run/win_rates.csv").row(&[("side", "mei")]).number("rate")
    };
    [5, 12].into_iter().enumerate().map(run).collect()
}

const BODIES: &str = "[across]\n'fighters.guard.body' = [{ value = 5, weight = 3 }, 12]\n";

fn weighted(rates: &[f64]) -> f64 {
    0.75 * rates[0] + 0.25 * rates[1]
}

#[test]
fn over_a_range_a_metric_is_its_weighted_mean_or_an_extreme() {
    let scratch = Scratch::with("duel.toml", &format!("{DUEL}{BODIES}"));
    let run = |words: &str| scratch.run(&format!("{words} --survey --no-charts")).succeeds();
    let (before, after) = (runs(&scratch, ""), runs(&scratch, "--set fighters.mei.dex=5"));
    let metrics = "--metric win_rate.mei --metric worst.win_rate.mei --metric Best.win_rate.mei";
    let sweep = format!("sweep duel.toml --vary fighters.mei.dex=5,8 {metrics}");
    run(&format!("{sweep} --out sweep")).says("over 2 situations");
    run(&format!("compare duel.toml --set fighters.mei.dex=5 {metrics} --out compare"));
    for (metric, value, base) in [
        ("win_rate.mei", weighted(&after), weighted(&before)),
        ("worst.win_rate.mei", after[1], before[1]),
        ("best.win_rate.mei", after[0], before[0]),
    ] {
        let (swept, compared) = (scratch.csv("sweep/sweep.csv"), scratch.csv("compare/compare.csv"));
        let row = swept.row(&[("fighters.mei.dex", "5"), ("metric", metric)]);
        assert_near(row.number("value"), value);
        assert_near(row.number("delta"), value - base);
        assert_near(compared.row(&[("metric", metric)]).number("delta"), value - base);
        assert_eq!(swept.row(&[("fighters.mei.dex", "8"), ("metric", metric)]).text("delta_high"), "0");
    }
    (1..=2).for_each(|part| drop(run(&format!("{sweep} --shard {part}/2 --out shards"))));
    scratch
        .run("merge shards/shard-1-of-2.json shards/shard-2-of-2.json --no-charts --out merged")
        .succeeds();
    scratch.assert_same_files("sweep", "merged");

    run("rulings duel.toml --out rulings");
    let ruled = weighted(&runs(&scratch, "--set rules.penalties_on_defense=false")) - weighted(&before);
    assert_near(
        scratch.csv("rulings/rulings.csv").row(&[("rule", "penalties_on_defense")]).number("delta"),
        ruled,
    );
    scratch.run(&sweep).exits(2).complains("Add --survey");
}

#[test]
fn over_a_range_a_raise_is_from_each_situation_s_own_value() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch
        .run("worth duel.toml --fighter guard --across fighters.guard.body=6,10 --no-charts --out worth")
        .succeeds();
    let guard = |bodies: &str| {
        let scratch = surveyed(DUEL, &format!("--across fighters.guard.body={bodies}"));
        scratch.csv("out/survey.csv").row(&[("fighter", "guard"), WHOLE]).number("score")
    };
    let raise = scratch.csv("worth/worth.csv").row(&[("change", "fighters.guard.body")]).number("delta");
    assert!(raise > 0.0);
    assert_near(raise, guard("7,11") - guard("6,10"));
}

#[test]
fn balance_tests_are_judged_over_the_range_only_when_that_is_asked() {
    let tests = "[[expect]]\nmetric = 'worst.win_rate.mei'\nmin = 0.99\n\
                 [[expect]]\nmetric = 'win_rate.mei'\nmax = 0\nwhen = { 'fighters.mei.dex' = 5 }\n";
    let scratch = Scratch::with("duel.toml", &format!("{DUEL}{BODIES}{tests}"));
    let run = |words: &str| scratch.run(&format!("{words} duel.toml --no-charts --out out"));
    run("run").succeeds().complains("[across] is ignored").says("Not judged: 1 balance test about the range");
    let (worst, change) = {
        let (before, after) = (runs(&scratch, ""), runs(&scratch, "--set fighters.mei.dex=5"));
        (before[1], weighted(&after) - weighted(&before))
    };
    for command in ["run --survey", "survey"] {
        run(command).exits(1).says("Balance tests over 2 situations: 1 passed and 1 failed");
        let judged = scratch.csv("out/expectations.csv");
        assert_near(judged.row(&[("result", "fail")]).number("value"), worst);
        assert_near(judged.row(&[("result", "pass")]).number("value"), change);
    }
}

#[test]
fn tuning_finds_the_least_and_the_greatest() {
    let scratch =
        Scratch::with("cast.toml", &format!("{CAST}[fighters.twin]\nlike = 'karate'\nmodifier = 2\n"));
    let best = |flags: &str| {
        scratch.run(&format!("tune cast.toml {flags} --no-charts --out out")).succeeds();
        scratch.json("out/summary.json")["results"]["best"].to_string()
    };
    let twins = "--versus karate,twin --vary fighters.twin.modifier=-3..3";
    assert_eq!(best(&format!("{twins} --target win_rate.twin=max")), r#"{"fighters.twin.modifier":3}"#);
    assert_eq!(best(&format!("{twins} --target win_rate.twin=MIN")), r#"{"fighters.twin.modifier":-3}"#);
    let bounded = format!("{twins} --target win_rate.twin=max --target win_rate.karate=0.42..");
    assert_eq!(best(&bounded), r#"{"fighters.twin.modifier":0}"#);
    scratch
        .run(&format!("tune cast.toml {twins} --target rounds=max --target win_rate.twin=max"))
        .exits(2)
        .complains("only one");
}

#[test]
fn a_search_evens_out_a_cast_without_trying_every_combination() {
    let mut cast = "system = 'red'\nduels = 2000\n[fighters.a]\ndex = 6\nbody = 7\nwill = 6\n\
                    skills = { karate = 4, evasion = 4 }\ntactics = ['strike + strike']\n"
        .to_owned();
    cast += "[fighters.b]\nlike = 'a'\nmodifier = 3\n[fighters.c]\nlike = 'a'\nmodifier = -2\n";
    let scratch = Scratch::with("cast.toml", &cast);
    let dials =
        "--vary fighters.b.modifier=-6..6 --vary fighters.c.modifier=-6..6 --vary moves.iron_grip.dv=9..21";
    scratch
        .run(&format!("tune cast.toml --tournament {dials} --across fighters.*.armor=0,4 --target spread=min --budget 600 --no-charts --out out"))
        .succeeds()
        .says("of 2,197 combinations, until it found nothing better");
    let results = &scratch.json("out/summary.json")["results"];
    let wanted = r#"{"fighters.b.modifier":0,"fighters.c.modifier":0,"moves.iron_grip.dv":15}"#;
    assert_eq!(results["best"].to_string(), wanted);
    assert!(results["tune"].as_array().unwrap().len() < 600);
    let vast: String = ["ref", "dex", "body", "will", "move"]
        .map(|stat| format!(" --vary fighters.b.{stat}=1..99"))
        .concat();
    scratch
        .run(&format!("tune cast.toml --versus a,b{vast} --target rounds=max --budget 0.001 --no-charts"))
        .succeeds()
        .says("its time was up");
}

#[test]
fn it_warns_of_a_style_that_is_not_played() {
    let armed =
        DUEL.replace("tactics = [\"strike + strike\"]", "weapon = 'heavy_melee'\ntactics = ['weapon']");
    let scratch = Scratch::with("duel.toml", &armed);
    let flags = "--across start.distance=0,4 --duels 200 --no-charts";
    let survey = scratch.run(&format!("survey duel.toml {flags}"));
    survey.succeeds().says("hardly played: mei spent 0%").says("take away the fighter's weapon");
    let unarmed = Scratch::with("duel.toml", &DUEL.replace("strike + strike", "punch + punch"));
    unarmed.run(&format!("survey duel.toml {flags}")).succeeds().says("To test the style, write tactics");
}
