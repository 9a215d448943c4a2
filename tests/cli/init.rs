//! `randori init`, and the bundled scenarios.

use std::fs;

use crate::support::{Scratch, scenarios_in};

#[test]
fn init_and_then_run_work_in_an_empty_folder() {
    let scratch = Scratch::new();
    scratch.run("init").succeeds().says("randori run starter.toml");
    scratch.run("run starter.toml --duels 1k --no-charts").succeeds().says("Tactics: default");
}

#[test]
fn init_never_writes_over_a_file() {
    let scratch = Scratch::with("starter.toml", "mine");
    scratch.run("init").exits(3).complains("starter.toml");
    assert_eq!(scratch.read("starter.toml"), "mine");
}

#[test]
fn an_unknown_template_is_answered_with_the_list() {
    Scratch::new().run("init judo").exits(2).complains("hold-vs-lock");
}

#[test]
fn every_bundled_scenario_is_a_template_and_runs_without_a_warning() {
    let scratch = Scratch::new();
    for path in scenarios_in("scenarios") {
        let (stem, text) = (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        scratch.run(&format!("init {stem}")).succeeds();
        assert_eq!(scratch.read(&format!("{stem}.toml")), text);
        assert_eq!(
            scratch.run(&format!("run {stem}.toml --duels 5k --no-charts --quiet")).succeeds().stderr,
            ""
        );
        for suggested in text.lines().filter_map(|line| line.strip_prefix("#   randori run ")) {
            if suggested.contains("--set") {
                scratch.run(&format!("run {suggested} --duels 100 --no-charts")).succeeds();
            }
        }
    }
}
