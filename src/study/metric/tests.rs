use super::*;
use crate::scenario::{Draft, Origin};
use crate::sim;
use crate::stats::Confidence;
use crate::study::Contest;

/// A hold that `guard` leaves with a chance of 0.2391975 a turn, and in which nothing else happens.
const HELD: &str = r#"
system = "hybrid"
start.restraint = { kind = "hold", holders = ["mei"], victim = "Guard" }
fighters.mei = { dex = 8, body = 8, will = 7, tactics = ["wait"], openings = [] }
fighters.Guard = { dex = 6, body = 6, will = 5, tactics = ["escape"], openings = [] }
"#;

fn parse(name: &str, format: Format) -> Result<Metric, String> {
    let scenario = Draft::from_text("held", HELD).unwrap().check().unwrap();
    Metric::parse(name, &Origin::BuiltIn, &scenario, format).map_err(|problem| problem.to_string())
}

#[test]
fn each_metric_of_a_plain_hold_covers_its_closed_form() {
    let Contest { scenario, matchup } =
        Contest::new(Draft::from_text("held", HELD).unwrap().check().unwrap());
    let (tally, escape) = (sim::play(&matchup, 1, 0..20_000), 0.2391975_f64);
    let read = |name| {
        parse(name, Format::Duel)
            .unwrap()
            .of_duels(&scenario, &tally)
            .estimate_at(Confidence::corrected_for(10))
    };
    for (name, exact) in [
        ("win_rate.mei", 0.0),
        ("win_rate.draw", 1.0),
        ("rounds", 50.0),
        ("success.guard.escape", escape),
        ("uses.guard.escape", 1.0 / escape),
        ("uses.mei.iron_grip", 0.0),
        ("duration.hold.guard", 1.0 / escape),
        ("escape_rate.hold.guard", 1.0 - (1.0 - escape).powi(50)),
        ("finished.hold.guard", 0.0),
        ("survival.hold.guard.3", (1.0 - escape).powi(3)),
    ] {
        let estimate = read(name).unwrap();
        assert!(estimate.contains(exact) && estimate.margin() < 0.1, "{name}: {estimate:?}");
    }
    for never in ["success.mei.strike_at_head", "duration.lock.guard", "survival.hold.mei.1"] {
        assert_eq!(read(never), None, "{never}");
    }
}

#[test]
fn the_metrics_of_a_fighter_cover_their_closed_forms() {
    // One shot that hits half the time, for 1d6, at someone with 3 HP.
    let text = "system = 'red'\nmax_rounds = 1\n\
        fighters.a = { ref = 8, dex = 1, body = 1, will = 1, weapon = { kind = 'gun', dice = 1 }, tactics = ['shoot'] }\n\
        fighters.b = { dex = 1, body = 1, will = 1, hp = 3, tactics = ['wait'] }";
    let Contest { scenario, matchup } =
        Contest::new(Draft::from_text("shot", text).unwrap().check().unwrap());
    let tally = sim::play(&matchup, 1, 0..200_000);
    for (name, exact) in
        [("damage.a", 1.75), ("out_rate.b", 1.0 / 3.0), ("hp_left.b", 1.75), ("hp_left.a", 15.0)]
    {
        let metric = Metric::parse(name, &Origin::BuiltIn, &scenario, Format::Duel).unwrap();
        let estimate = metric.of_duels(&scenario, &tally).estimate_at(Confidence::corrected_for(10)).unwrap();
        assert!(estimate.contains(exact) && estimate.margin() < 0.1, "{name}: {estimate:?}");
    }
}

#[test]
fn a_metric_has_one_spelling() {
    assert_eq!(parse(" Success. GUARD.Iron Grip", Format::Duel).unwrap().id, "success.Guard.iron_grip");
    assert_eq!(parse("survival.hold.guard.03", Format::Duel).unwrap().id, "survival.hold.Guard.3");
    assert_eq!(parse("score.guard", Format::Tournament).unwrap().id, "score.Guard");
    assert_eq!(parse("score.mei.guard + GUARD", Format::Tournament).unwrap().id, "score.mei.Guard");
}

#[test]
fn a_wrong_metric_is_refused_with_the_nearest_right_one() {
    for (name, format, help) in [
        ("winrate.mei", Format::Duel, "Did you mean `win_rate.<side>`?"),
        ("win_rate", Format::Duel, "Did you mean `win_rate.<side>`?"),
        ("win_rate.mie", Format::Duel, "Did you mean `mei`?"),
        ("uses.mei.iron_grp", Format::Duel, "Did you mean `iron_grip`?"),
        ("duration.hug.mei", Format::Duel, "grab, hold, lock"),
        ("survival.hold.mei.-1", Format::Duel, "no number of turns"),
        ("spread", Format::Duel, "--tournament"),
        ("rounds", Format::Tournament, "score.<fighter>"),
        ("score.mei.guard+mei", Format::Tournament, "against itself"),
        ("score.mei.gaurd", Format::Tournament, "Did you mean `Guard`?"),
        ("", Format::Duel, "Choose from"),
    ] {
        let error = parse(name, format).unwrap_err();
        assert!(error.contains(help), "{name}: {error}");
    }
}
