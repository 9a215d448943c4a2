//! What all commands share: flags, streams and exit statuses.

use std::fs::File;

use crate::support::{DUEL, Ran, Scratch};

#[test]
fn bad_usage_and_bad_input_exit_2_and_write_nothing() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch.run("rum duel.toml").exits(2).complains("run");
    scratch.run("run missing.toml").exits(2).complains("missing.toml");
    scratch.run("run duel.toml --duels 0").exits(2).complains("250k");
    scratch.run("run duel.toml --threads 0").exits(2).complains("--threads");
    scratch.run("run duel.toml --seed 9007199254740992").exits(2).complains("--seed");
    scratch.run("run duel.toml --set rules.dv_specail=3").exits(2).complains("dv_special");
    scratch.run("run duel.toml --versus mei,gaurd").exits(2).complains("guard");
    assert!(!scratch.path("reports").exists());
}

#[test]
fn json_is_the_summary_file_and_nothing_else_with_the_flags_applied() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let ran =
        scratch.run("run duel.toml --json --no-charts --duels 1k --seed 7 --versus guard,mei").succeeds();
    assert_eq!(ran.stdout, scratch.read("reports/duel/summary.json"));
    assert_eq!(scratch.json("reports/duel/summary.json")["scenario"]["seed"], 7);
    let first = &scratch.csv("reports/duel/win_rates.csv").rows[0];
    assert_eq!((first.text("side"), first.number("duels")), ("guard", 1000.0));
}

#[test]
fn quiet_prints_nothing() {
    let ran = Scratch::with("duel.toml", DUEL).run("run duel.toml --quiet --no-charts").succeeds();
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("", ""));
}

#[test]
fn a_scenario_may_come_from_standard_input() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let mut command = scratch.command(&["run", "-", "--no-charts"]);
    let ran = Ran::from(command.stdin(File::open(scratch.path("duel.toml")).unwrap()).output().unwrap());
    ran.succeeds().says("reports/stdin");
}

#[test]
fn a_closed_pipe_is_no_fault_and_the_report_is_written() {
    let scratch = Scratch::with("duel.toml", DUEL);
    for args in [&["run", "duel.toml", "--no-charts"][..], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::from(scratch.command(args).stdout(writer).output().unwrap()).succeeds().stderr, "");
    }
    assert!(scratch.path("reports/duel/win_rates.csv").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn standard_output_on_a_full_disk_exits_3() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = scratch.command(&["run", "duel.toml", "--no-charts"]).stdout(full).output().unwrap();
    Ran::from(output).exits(3).complains("standard output");
}

#[test]
fn a_strangers_file_in_the_way_is_refused_before_any_duel() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch.write("out/win_rates.csv", "mine");
    scratch.run("run duel.toml --out out --duels 1e12").exits(3).complains("win_rates.csv");
    assert_eq!(scratch.read("out/win_rates.csv"), "mine");
}

#[test]
fn completions_and_the_man_page_know_the_commands_and_their_flags() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        scratch.run(&format!("completions {shell}")).succeeds().says("tournament").says("max-drift");
    }
    scratch.run("man").succeeds().says(".TH randori 1").says("RANDORI SWEEP").says(r"\-\-vary");
}

#[test]
fn a_flag_that_is_ignored_gets_a_warning() {
    let scratch = Scratch::with("duel.toml", DUEL);
    for (args, warning) in [
        ("odds --no-charts", "--no-charts is ignored"),
        ("--threads 2 moves", "--threads is ignored"),
        ("replay duel.toml -q", "--quiet is ignored"),
        ("run duel.toml --shard 1/2 --no-charts", "Give it to `merge`"),
        ("run duel.toml --no-charts --strict", "--strict is ignored"),
        ("tournament duel.toml --no-charts --strict", "--strict is ignored"),
        (
            "tune duel.toml --no-charts --vary rules.dv_special=13,15 --target rounds=..100 --tolerance 0.1",
            "--tolerance is ignored",
        ),
        ("run duel.toml --no-charts --set duels=50 --duels 60", "no effect: `duels=60` replaces it"),
        ("run duel.toml --no-charts --out -", "Give --json for standard output"),
    ] {
        scratch.run(args).succeeds().complains(warning);
    }
    assert_eq!(scratch.run("run duel.toml --no-charts --threads 2 -q").succeeds().stderr, "");
}
