//! `sweep`, `tune`, `worth`, `rulings` and `compare`, each against a case with a known answer.

use crate::support::{DUEL, Row, Scratch, project};

/// `mei` holds `guard`, and tries Iron Grip with a base of 10 until it works. Nobody is hurt.
pub const GRIP: &str = r#"
system = "red"
duels = 10_000
max_rounds = 8
start.restraint = { kind = "grab", holders = ["mei"], victim = "guard" }
rules.grab_penalty = 0

[moves.iron_grip]
dv = 15  # as printed

[fighters]
mei = { dex = 6, body = 6, will = 6, skills = { aikido = 4 }, tactics = ["iron_grip", "wait"] }
guard = { dex = 6, body = 6, will = 6, tactics = ["wait"] }
"#;

/// One punch at most, by `a`. It hits with a chance of 0.45 (0.55 with +1), and any hit wins.
pub const PUNCH: &str = r#"
system = "red"
duels = 10_000
max_rounds = 1
rules.exploding_d10 = false

[fighters]
a = { dex = 6, body = 6, will = 6, hp = 1, skills = { brawling = 2, evasion = 2 }, tactics = ["punch"] }
b = { like = "a", tactics = ["wait"] }
"#;

/// The figure is within twice its interval of the exact value, and that interval is narrow.
#[track_caller]
pub fn covers(row: &Row, [value, low, high]: [&str; 3], exact: f64) {
    let width = row.number(high) - row.number(low);
    assert!((row.number(value) - exact).abs() <= width && width < 0.08, "not {exact}: {row:?}");
}

pub const VALUE: [&str; 3] = ["value", "low", "high"];
const DELTA: [&str; 3] = ["delta", "low", "high"];
const FROZEN: &str = "delta_frozen,delta_frozen_low,delta_frozen_high";
const BOTH_DELTAS: [&str; 3] = ["delta", "delta_low", "delta_high"];

fn ran(text: &str, args: &str) -> (Scratch, crate::support::Ran) {
    let scratch = Scratch::with("s.toml", text);
    let ran = scratch.run(&format!("{args} --no-charts --out out"));
    (scratch, ran)
}

#[test]
fn a_sweep_of_a_dv_follows_the_exact_odds() {
    let (scratch, ran) =
        ran(GRIP, "sweep s.toml --vary moves.iron_grip.dv=11..19:2 --metric success.mei.iron_grip");
    ran.succeeds().says("as written");
    let csv = scratch.csv("out/sweep.csv");
    assert_eq!(
        csv.header,
        format!("moves.iron_grip.dv,metric,value,low,high,delta,delta_low,delta_high,{FROZEN}")
    );
    for (row, exact) in csv.rows.iter().zip([0.9, 0.7, 0.5, 0.3, 0.1]) {
        covers(row, VALUE, exact);
        covers(row, BOTH_DELTAS, exact - 0.5);
    }
    assert_eq!((csv.rows.len(), csv.rows[2].number("delta_high")), (5, 0.0));
}

#[test]
fn shared_dice_take_most_of_the_noise_out_of_a_difference() {
    let scratch = Scratch::new();
    for (vary, most) in [("rules.dv_special=16", 0.03), ("fighters.combo.skills.evasion=7", 0.3)] {
        let karate = project("tests/acceptance/red-04-karate.toml");
        scratch
            .run_args(&["sweep", &karate, "--vary", vary, "--duels", "60k", "--no-charts", "--out", "out"])
            .succeeds();
        let row = &scratch.csv("out/sweep.csv").rows[0];
        let width = |low, high| (row.number(high) - row.number(low)).powi(2);
        let ratio = width("delta_low", "delta_high") / (2.0 * width("low", "high"));
        assert!(ratio <= most, "{vary}: {ratio}");
    }
}

#[test]
fn a_value_that_was_never_consulted_is_told_from_one_that_made_no_difference() {
    ran(DUEL, "sweep s.toml --vary rules.dv_special=11..13")
        .1
        .succeeds()
        .says("rules.dv_special never came into play");
    // Nobody fails a DV as low as these, but it is rolled against.
    ran(GRIP, "sweep s.toml --vary moves.iron_grip.dv=-9,-8").1.succeeds().says("came into play, but");
    let (scratch, ran) = ran(DUEL, "sweep s.toml --vary fighters.mei.dex=7,8 --vary rules.choke_turns=2,3");
    ran.succeeds().says("rules.choke_turns never came into play");
    assert_eq!(scratch.json("out/summary.json")["results"]["varied"][0]["influence"], "in_play");
}

#[test]
fn a_sweep_says_where_default_tactics_changed() {
    let text = DUEL.replace(r#"tactics = ["punch + punch"]"#, "");
    let (scratch, ran) = ran(&text, "sweep s.toml --vary fighters.guard.skills.karate=0,10");
    ran.succeeds()
        .says("guard's default tactics changed with fighters.guard.skills.karate = 10.")
        .says("because guard");
    // A list without a strike has no use for Karate.
    let row = &scratch.csv("out/sweep.csv").rows[1];
    assert_eq!(row.number("delta_frozen"), 0.0);
    assert!(row.number("delta_high") < 0.0);
}

#[test]
fn a_duration_is_shown_with_the_share_that_ended_in_defeat() {
    let (_, ran) = ran(GRIP, "sweep s.toml --vary max_rounds=2,3 --metric duration.grab.guard --duels 100");
    ran.succeeds().says("Mean length").says("victim");
}

#[test]
fn a_sweep_is_the_same_on_any_threads_and_in_any_shards() {
    let scratch = Scratch::with("s.toml", DUEL);
    let sweep =
        "sweep s.toml --vary fighters.mei.dex=6..8 --vary fighters.guard.armor=none,kevlar --metric rounds";
    scratch.run(&format!("{sweep} --threads 1 --out one")).succeeds();
    for part in 1..=7 {
        scratch.run(&format!("{sweep} --threads 3 --shard {part}/7 --out parts")).succeeds();
    }
    let shards: Vec<String> =
        scratch.files("parts").into_keys().map(|name| format!("parts/{name}")).collect();
    scratch.run(&format!("merge {} --out merged", shards.join(" "))).succeeds();
    scratch.assert_same_files("one", "merged");
    assert!(
        ["sweep.svg", "sweep.png", "report.html", "report.md"]
            .iter()
            .all(|name| scratch.files("one").contains_key(*name))
    );
    scratch
        .run(&format!("merge {} --out merged", shards[1..].join(" ")))
        .exits(2)
        .complains("shard-1-of-7.json");
}

#[test]
fn a_tournament_is_swept_and_tuned_by_its_spread() {
    let twins = format!("{DUEL}\n[fighters.twin]\nlike = 'mei'\n")
        .replace("[fighters.guard]", "[fighters.guard]\nside = 'guard'");
    let (scratch, ran_it) = ran(
        &twins,
        "sweep s.toml --tournament --vary fighters.guard.modifier=-99,99 --metric spread --metric score.guard",
    );
    ran_it.succeeds();
    // The twins score a half against each other, and all or nothing against the guard.
    let csv = scratch.csv("out/sweep.csv");
    for (modifier, score) in [("-99", 0.0), ("99", 1.0)] {
        covers(csv.row(&[("fighters.guard.modifier", modifier), ("metric", "spread")]), VALUE, 0.75);
        covers(csv.row(&[("fighters.guard.modifier", modifier), ("metric", "score.guard")]), VALUE, score);
    }
    let (_, ran_it) =
        ran(&twins, "tune s.toml --tournament --vary fighters.guard.modifier=-99,2,99 --target spread=..0.5");
    ran_it.succeeds().says("With fighters.guard.modifier = 2 the target is reached");
}

#[test]
fn what_cannot_be_played_is_refused_before_any_duel() {
    let scratch = Scratch::with("s.toml", DUEL);
    for (args, reason) in [
        ("sweep s.toml --vary rules.dv_specail=1..3", "dv_special"),
        ("sweep s.toml --vary rules.dv_special=19..11", "the range is empty"),
        ("sweep s.toml --vary rules.dv_special", "a value is missing"),
        ("sweep s.toml --vary rules.dv_special=1 --vary rules.dv_special=2", "varied twice"),
        ("sweep s.toml --vary rules.dv_special=1 --metric wins", "no metric"),
        (
            "sweep s.toml --vary rules.dv_special=1..3",
            "3 variants and 3,000,000,000,000 duels, which would take about",
        ),
        (
            "sweep s.toml --vary seed=0..999999999999999 --vary fighters.mei.dex=1..9",
            "The limit is 100,000 variants",
        ),
        ("sweep s.toml --vary fighters.mei.armor=none,kevlra --max-hours 1e9", "kevlar"),
        ("tune s.toml --vary rules.dv_special=1 --target win_rate.mei=50", "write 0.5"),
        ("tune s.toml --vary rules.dv_special=1 --target win_rate.mei=0.6..0.4", "lower number"),
        ("tune s.toml --vary seed=1 --target rounds=3 --max-hours 1e9", "cannot be tuned"),
        ("worth s.toml --fighter mie", "Did you mean `mei`"),
        ("rulings s.toml --metric uses.mei", "uses.<fighter>.<move>"),
        ("compare s.toml", "nothing to compare"),
    ] {
        scratch.run(&format!("{args} --duels 1e12")).exits(2).complains(reason);
    }
    assert!(!scratch.path("reports").exists());
}

#[test]
fn tuning_finds_the_dv_with_the_wanted_odds_and_writes_only_that() {
    let (scratch, ran) =
        ran(GRIP, "tune s.toml --vary moves.iron_grip.dv=5..25 --target success.mei.iron_grip=0.7 --write");
    ran.succeeds().says("With moves.iron_grip.dv = 13 the target is reached");
    let csv = scratch.csv("out/tune.csv");
    assert_eq!(
        csv.header,
        format!("moves.iron_grip.dv,metric,value,low,high,duels,delta,delta_low,delta_high,{FROZEN}")
    );
    assert_eq!(csv.rows.len(), 21);
    covers(&csv.rows[0], VALUE, 0.7);
    assert!(csv.rows[0].number("duels") == 10_000.0 && csv.rows[20].number("duels") < 5_000.0);
    assert_eq!(scratch.read("s.toml"), GRIP.replace("dv = 15", "dv = 13"));
}

#[test]
fn tuning_confirms_on_duels_that_follow_all_those_of_its_race() {
    let (scratch, ran) =
        ran(PUNCH, "tune s.toml --vary fighters.a.skills.brawling=2 --target win_rate.a=0.45");
    ran.succeeds();
    let wins = |duels: u32| {
        scratch.run(&format!("run s.toml --duels {duels} --no-charts --out run")).succeeds();
        scratch.csv("run/win_rates.csv").rows[0].number("wins")
    };
    assert_eq!(
        (scratch.csv("out/tune.csv").rows[0].number("value") * 1e4).round(),
        wins(20_000) - wins(10_000)
    );
}

#[test]
fn among_values_that_reach_every_target_the_smallest_change_is_best() {
    let targets = "--target success.mei.iron_grip=0.65..0.95 --target rounds=8..";
    let (scratch, ran) = ran(
        GRIP,
        &format!("tune s.toml --vary moves.iron_grip.dv=11,19,13,12 --vary max_rounds=10,6,9 {targets}"),
    );
    ran.succeeds();
    let best = &scratch.json("out/summary.json")["results"]["best"];
    assert_eq!(*best, serde_json::json!({ "moves.iron_grip.dv": 13, "max_rounds": 9 }));
}

#[test]
fn a_target_out_of_reach_shows_the_nearest_and_writes_nothing_to_the_scenario() {
    let (scratch, ran) =
        ran(GRIP, "tune s.toml --vary moves.iron_grip.dv=14..17 --target success.mei.iron_grip=0.9 --write");
    ran.exits(1).says("Nothing reaches the target. The nearest is moves.iron_grip.dv = 14");
    assert_eq!(scratch.read("s.toml"), GRIP);
}

#[test]
fn tune_gives_up_only_when_every_candidate_that_might_reach_the_target_has_been_confirmed() {
    // These twelve all play the same duels.
    let tune = |least: f64| {
        let (scratch, ran) =
            ran(PUNCH, &format!("tune s.toml --vary fighters.b.move=1..12 --target win_rate.a={least}.."));
        (scratch.csv("out/tune.csv").rows, ran)
    };
    let (rows, far_off) = tune(0.9);
    far_off.exits(1).says("Nothing reaches the target");
    assert!(rows[11].number("duels") < 10_000.0);
    let (rows, near) = tune(rows[0].number("value").max(rows[11].number("value")) + 1e-4);
    near.exits(1);
    assert!(rows.iter().all(|row| row.number("duels") == 10_000.0));
}

#[test]
fn a_point_of_skill_is_worth_its_exact_odds_to_its_owner_alone() {
    let (scratch, ran) = ran(PUNCH, "worth s.toml");
    ran.succeeds().says("Never came into play").says("Per 100 IP");
    let csv = scratch.csv("out/worth.csv");
    assert_eq!(csv.header, format!("fighter,change,delta,low,high,ip_cost,{FROZEN}"));
    // `b` is like `a`, and would gain the DEX too if the path were simply set.
    for (change, exact, cost) in
        [("dex", 0.1, ""), ("skills.brawling", 0.1, "60"), ("skills.judo", 0.0, "40")]
    {
        let row = csv.row(&[("change", &format!("fighters.a.{change}"))]);
        covers(row, DELTA, exact);
        assert_eq!(row.text("ip_cost"), cost);
    }
    covers(csv.row(&[("change", "fighters.b.dex")]), DELTA, 0.0);
}

#[test]
fn a_move_that_wastes_the_turn_is_a_trap_and_an_unused_one_is_dead_weight() {
    let text = PUNCH.replace(
        r#"evasion = 2 }, tactics = ["punch"]"#,
        r#"evasion = 2, judo = 1 }, tactics = ["bow", "punch"]"#,
    ) + "[moves.bow]\nstyle = 'judo'\nwhen = 'action'\ndv = 10\nsuccess = { prone = true }\n";
    let (scratch, ran) = ran(&text, "worth s.toml --fighter a");
    ran.succeeds().says("Bow is a trap");
    covers(scratch.csv("out/worth.csv").row(&[("change", "without.bow")]), DELTA, 0.45);

    // Good play never bows, so nothing is then gained by forgetting how.
    scratch
        .run("worth s.toml --fighter a --coach --no-charts --out out")
        .succeeds()
        .says("Coaching both sides")
        .says("Dead weight for a: ")
        .says("Recovery");
    assert_eq!(scratch.csv("out/worth.csv").row(&[("change", "without.bow")]).number("delta"), 0.0);
}

#[test]
fn worth_prices_the_stats_of_aif_and_leaves_out_what_cannot_be_raised() {
    let text = "system = 'aif'\nduels = 2000\nfighters.a = { hand_to_hand = 3, strength = 7, willpower = 6, stamina = 20 }\nfighters.b.like = 'a'";
    let (scratch, ran) = ran(text, "worth s.toml --fighter a");
    ran.succeeds().says("fighters.a.strength = 8 is left out");
    assert!(scratch.csv("out/worth.csv").row(&[("change", "fighters.a.hand_to_hand")]).number("low") > 0.0);
}

#[test]
fn the_ruling_that_decides_a_duel_comes_first() {
    // A prone `b` is hit with a chance of 0.45; at -2 with 0.64; at -10 always. Dying takes longer than a round.
    let (scratch, ran) = ran(&format!("start.prone = ['b']\n{PUNCH}"), "rulings s.toml");
    ran.succeeds()
        .says("rules.prone_defense = -10, in place of 0")
        .says("hangs on a ruling")
        .says("Never came into play");
    let csv = scratch.csv("out/rulings.csv");
    assert_eq!(csv.header, format!("rule,current,alternative,metric,delta,low,high,{FROZEN}"));
    covers(&csv.rows[0], DELTA, 0.55);
    covers(csv.row(&[("rule", "prone_defense"), ("alternative", "-2")]), DELTA, 0.19);
    assert!(csv.rows.is_sorted_by(|one, next| one.number("delta").abs() >= next.number("delta").abs()));
}

#[test]
fn a_comparison_shows_what_differs_and_its_exact_effect() {
    let (scratch, ran) = ran(PUNCH, "compare s.toml --set fighters.b.skills.evasion=1");
    ran.succeeds().says("a's win rate rises");
    covers(&scratch.csv("out/compare.csv").rows[0], BOTH_DELTAS, 0.1);
    assert_eq!(scratch.read("out/differences.csv"), "path,a,b\r\nfighters.b.skills.evasion,2,1\r\n");

    scratch.run("compare out/summary.json out/b.json --no-charts --out again").succeeds();
    scratch.assert_same_files("out", "again");
    scratch.write("other.toml", format!("seed = 7\n{PUNCH}"));
    scratch.run("compare s.toml other.toml --no-charts").succeeds().says("A and B are the same");
}
