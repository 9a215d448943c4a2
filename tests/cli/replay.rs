//! `randori replay`

use serde_json::Value as Json;

use crate::support::{HEADLINE, Scratch, scenarios_in};

fn lines(duel: &Json) -> impl Iterator<Item = &str> {
    duel["lines"].as_array().unwrap().iter().map(|line| line.as_str().unwrap().trim())
}

fn replay(scratch: &Scratch, path: &str, duel: usize) -> Json {
    let ran = scratch.run_args(&["replay", path, "--duel", &duel.to_string(), "--seed", "5", "--json"]);
    serde_json::from_str(&ran.succeeds().stdout).unwrap()
}

#[test]
fn the_duels_that_replay_shows_are_those_that_run_counted() {
    let scratch = Scratch::with_copy_of(HEADLINE);
    scratch.run("run duel.toml --duels 20 --seed 5 --no-charts --out .").succeeds();
    let duels: Vec<Json> = (0..20).map(|duel| replay(&scratch, "duel.toml", duel)).collect();
    let count = |so: &dyn Fn(&Json) -> bool| duels.iter().filter(|duel| so(duel)).count() as f64;
    for row in scratch.csv("endings.csv").rows {
        let same = |duel: &Json| duel["winner"] == row.text("winner") && duel["ending"] == row.text("ending");
        assert_eq!(count(&same), row.number("duels"));
    }
    for row in scratch.csv("rounds.csv").rows {
        assert_eq!(count(&|duel| duel["rounds"] == row.number("rounds")), row.number("duels"));
    }
    let hits =
        duels.iter().flat_map(lines).filter(|line| line.starts_with("strike ") && line.contains(": hit"));
    assert_eq!(hits.count() as f64, scratch.csv("moves.csv").sum("successes", &[("move", "strike")]));
}

/// The sum of a text such as `strike 14 - 2 wounded + 1-3`.
fn add_up(text: &str) -> i32 {
    let spaced = text.replace('+', " + ").replace('-', " - ");
    let (mut total, mut sign) = (0, 1);
    for word in spaced.split_whitespace() {
        match word {
            "+" | "-" => sign = if word == "+" { 1 } else { -1 },
            _ => total += word.parse().map_or(0, |number: i32| number * std::mem::replace(&mut sign, 1)),
        }
    }
    total
}

#[test]
fn the_parts_of_every_check_add_up_to_its_result() {
    let (scratch, mut checked) = (Scratch::new(), 0);
    for path in scenarios_in("tests/acceptance") {
        let duel = replay(&scratch, path.to_str().unwrap(), 0);
        for line in lines(&duel).filter(|line| line.contains(" vs evasion ") || line.contains(" vs defense "))
        {
            let (own, rest) = line.split_once(" vs ").unwrap();
            let (other, rest) = rest.split_once(':').unwrap();
            let (parts, total) = own.split_once(" = ").unwrap_or((own, own));
            assert_eq!(add_up(parts), add_up(total), "{line}");
            if let Some((_, parts)) = rest.trim_end_matches(']').split_once(" = ") {
                assert_eq!(add_up(parts), add_up(other), "{line}");
            }
            let is_plain = !rest.contains(',');
            assert!(!is_plain || rest.starts_with(" hit") == (add_up(total) > add_up(other)), "{line}");
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_replay_runs_from_initiative_to_the_result() {
    let ran = Scratch::with_copy_of(HEADLINE).run("replay duel.toml --duel 999999999999").succeeds();
    let ran = ran.says("Initiative Mei 7 +").says("Round 1");
    assert!(ran.stdout.lines().last().unwrap().contains(" wins by "), "{}", ran.stdout);
}
