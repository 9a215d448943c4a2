//! What users stored with any released version still opens. The files in `tests/formats/` are never edited.

use serde_json::Value as Json;

use crate::support::{Scratch, project};

const FORMATS: [u32; 1] = [1];

fn stored(format: u32, name: &str) -> String {
    project(&format!("tests/formats/{format}/{name}"))
}

fn summary(format: u32, name: &str) -> Json {
    serde_json::from_str(&std::fs::read_to_string(stored(format, name)).unwrap()).unwrap()
}

/// A later version may add to what was stored, and may change nothing.
#[track_caller]
fn assert_keeps(now: &Json, then: &Json, path: &str) {
    match then {
        Json::Object(fields) => {
            fields.iter().for_each(|(key, value)| assert_keeps(&now[key], value, &format!("{path}.{key}")));
        }
        Json::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            (0..items.len()).for_each(|at| assert_keeps(&now[at], &items[at], &format!("{path}.{at}")));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

fn json_of(args: &[&str]) -> Json {
    let ran = Scratch::new().run_args(&[args, &["--json", "--no-charts"]].concat()).succeeds();
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn a_scenario_with_its_roster_and_a_summary_open_with_every_value() {
    for format in FORMATS {
        let then = summary(format, "summary.json");
        for name in ["scenario.toml", "summary.json"] {
            assert_keeps(&json_of(&["run", &stored(format, name)])["resolved"], &then["resolved"], name);
        }
    }
}

#[test]
fn a_summary_serves_as_a_baseline() {
    for format in FORMATS {
        let [scenario, baseline] = ["scenario.toml", "summary.json"].map(|name| stored(format, name));
        let run = |more: &[&str]| {
            Scratch::new()
                .run_args(&[&["run", &scenario, "--no-charts", "--baseline", &baseline], more].concat())
        };
        run(&[]).succeeds();
        run(&["--set", "fighters.mei.modifier=-9"]).exits(1);
    }
}

#[test]
fn shards_merge_to_the_counts_that_they_were_played_with() {
    for format in FORMATS {
        let merged = |folder: &str| {
            let [first, second] =
                [1, 2].map(|part| stored(format, &format!("{folder}/shard-{part}-of-2.json")));
            json_of(&["merge", &first, &second])["results"].take()
        };
        for (folder, name, tables) in [
            ("run", "summary.json", &["win_rates", "endings", "rounds", "moves", "holds"][..]),
            ("sweep", "sweep/summary.json", &["sweep"]),
            ("tournament", "tournament/summary.json", &["matchups"]),
            ("survey", "survey/summary.json", &["survey", "situations", "move_table", "holds"]),
        ] {
            let (now, then) = (merged(folder), summary(format, name));
            tables.iter().for_each(|table| assert_keeps(&now[table], &then["results"][table], table));
        }
    }
}
