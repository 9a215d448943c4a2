//! Real faults under the real program. The report folder's own tests fail each step of a write in turn.
//!
//! A limit on the size of files stands in for a full disk. Going past it kills a program in the middle of its write
//! or, if the signal is ignored, fails that write half way.

use std::process::Stdio;

use crate::support::{DUEL, Ran, Scratch};

const KILLED_PAST_THE_LIMIT: &str = "ulimit -c 0; ulimit -f 2;";
const FAILS_PAST_THE_LIMIT: &str = "trap '' XFSZ; ulimit -f 2;";

/// With a whole report in `out`, and a copy of it in `good`.
fn with_a_good_report() -> Scratch {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch.run("run duel.toml --no-charts --out out").succeeds();
    scratch.run("run duel.toml --no-charts --out good").succeeds();
    scratch
}

#[test]
fn a_disk_that_fills_leaves_the_last_report_whole_and_still_gives_the_verdict() {
    let scratch = with_a_good_report();
    let ran = scratch.shell(&format!("{FAILS_PAST_THE_LIMIT} randori run duel.toml --seed 2 --out out"));
    ran.exits(3).complains("run again").says("wins");
    scratch.assert_same_files("out", "good");
}

#[test]
fn a_kill_in_the_middle_of_writing_leaves_the_last_report_whole_and_the_next_run_unhindered() {
    let scratch = with_a_good_report();
    let ran =
        scratch.shell(&format!("{KILLED_PAST_THE_LIMIT} exec randori run duel.toml --seed 2 --out out"));
    assert_eq!(ran.status, None, "it was not killed");
    scratch.assert_same_files("out", "good");
    scratch.run("run duel.toml --seed 3 --no-charts --out out").succeeds();
    scratch.run("run duel.toml --seed 3 --no-charts --out fresh").succeeds();
    scratch.assert_same_files("out", "fresh");
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_before_any_duel() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch.run("run duel.toml --duels 1e12 --out duel.toml/out").exits(3).complains("--out");
    assert_eq!(scratch.read("duel.toml"), DUEL);
}

#[test]
fn runs_into_one_folder_leave_the_whole_report_of_one_of_them() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let start = |seed| {
        let mut command =
            scratch.command(&["run", "duel.toml", "--no-charts", "--out", "out", "--seed", seed]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for run in ["2", "3", "4", "5"].map(start) {
        Ran::from(run.wait_with_output().unwrap()).succeeds();
    }
    scratch.run("run out/summary.json --no-charts --out again").succeeds();
    scratch.assert_same_files("out", "again");
}

#[test]
fn a_write_to_the_scenario_that_fails_half_way_leaves_it_as_it_was() {
    // So long that the limit lets the report through, and stops this.
    let text = DUEL.replace(r#"["punch + punch"]"#, r#"["wait"]"#) + &"# A note.\n".repeat(40_000);
    let scratch = Scratch::with("duel.toml", &text);
    for command in [
        "tune duel.toml --vary fighters.mei.hp=20..22 --vary max_rounds=2 --target rounds=1..2",
        "coach duel.toml --fighter guard",
    ] {
        let limited = format!("trap '' XFSZ; ulimit -f 200; randori {command} --write --no-charts");
        scratch.shell(&limited).exits(3).complains("The file is as it was");
        assert_eq!(scratch.read("duel.toml"), text);
    }
}
