//! `run --shard` and `merge`.

use crate::support::{DUEL, HEADLINE, Scratch, project};

const ALL: &str = "s/shard-1-of-3.json s/shard-2-of-3.json s/shard-3-of-3.json";

fn shard(scratch: &Scratch, number: u32, flags: &str) {
    scratch.run(&format!("run duel.toml --shard {number}/3 --out s {flags}")).succeeds();
}

fn three_shards() -> Scratch {
    let scratch = Scratch::with("duel.toml", DUEL);
    (1..=3).for_each(|number| shard(&scratch, number, ""));
    scratch
}

#[track_caller]
fn assert_refused(scratch: &Scratch, files: &str, name: &str, why: &str) {
    scratch.run(&format!("merge {files} --out merged")).exits(2).complains(name).complains(why);
    assert!(!scratch.path("merged").exists());
}

#[test]
fn merged_shards_are_the_same_bytes_as_one_whole_run() {
    let flags = "--duels 10007 --seed 3 --dv 12,14 --set max_rounds=9";
    for path in [HEADLINE, "scenarios/three-hold-one.toml", "scenarios/aif-monk-vs-soldier.toml"] {
        let scratch = Scratch::with_copy_of(path);
        (1..=3).for_each(|number| shard(&scratch, number, &format!("{flags} --threads {number}")));
        scratch.run("merge s/shard-3-of-3.json s/shard-1-of-3.json s/shard-2-of-3.json").succeeds();
        scratch.run(&format!("run duel.toml --out whole {flags}")).succeeds();
        scratch.assert_same_files("reports/duel", "whole");
    }
}

#[test]
fn there_may_be_more_shards_than_duels() {
    let scratch = Scratch::with("duel.toml", DUEL);
    (1..=3).for_each(|number| shard(&scratch, number, "--duels 1"));
    scratch.run(&format!("merge {ALL} --no-charts --out s")).succeeds().says("1 duel");
    assert!(scratch.path("s/shard-1-of-3.json").exists());
}

#[test]
fn a_missing_or_repeated_shard_is_refused_by_name() {
    let scratch = three_shards();
    assert_refused(&scratch, "s/shard-1-of-3.json s/shard-3-of-3.json", "shard-2-of-3.json", "missing");
    scratch.write("copy.json", scratch.read("s/shard-2-of-3.json"));
    assert_refused(&scratch, &format!("{ALL} copy.json"), "copy.json", "repeated");
}

#[test]
fn a_shard_of_another_job_is_refused_by_name() {
    let scratch = three_shards();
    for (flags, why) in [
        ("--seed 2", "another seed"),
        ("--duels 5k", "another count of duels"),
        ("--set rules.dv_special=13", "another scenario"),
        ("--dv 11", "other flags"),
    ] {
        shard(&scratch, 2, flags);
        assert_refused(&scratch, ALL, "shard-2-of-3.json", why);
    }
    scratch.run("run duel.toml --shard 2/4 --out s").succeeds();
    assert_refused(
        &scratch,
        "s/shard-1-of-3.json s/shard-2-of-4.json",
        "shard-2-of-4.json",
        "a split into 4",
    );
}

#[test]
fn a_shard_that_is_damaged_or_of_another_version_is_refused_by_name() {
    const NAME: &str = "s/shard-2-of-3.json";
    let scratch = three_shards();
    let good = scratch.read(NAME);
    for (text, why) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (String::new(), "cut short"),
        (DUEL.to_owned(), "not a shard"),
        (good.replace(env!("CARGO_PKG_VERSION"), "0.0.1"), "another version"),
        (good.replacen(r#""format":1"#, r#""format":2"#, 1), "later format"),
        (good.replacen(r#""endings":[["#, r#""endings":[[1"#, 1), "damaged"),
        (good.replace(r#""number":2"#, r#""number":0"#), "damaged"),
    ] {
        scratch.write(NAME, text);
        assert_refused(&scratch, ALL, NAME, why);
    }
}

#[test]
fn precision_cannot_be_sharded() {
    let ran = Scratch::with("duel.toml", DUEL).run("run duel.toml --shard 1/2 --precision 0.01");
    ran.exits(2).complains("--precision").complains("--shard");
}

#[test]
#[ignore = "needs GNU Parallel"]
fn the_recipe_for_gnu_parallel_gives_the_whole_runs_report() {
    let scratch = Scratch::with("a duel.toml", DUEL);
    let flags = ["--duels", "50k", "--set", "title=It's {a} test; $HOME"];
    let mut recipe = std::process::Command::new(project("recipes/parallel.sh"));
    recipe.args(["a duel.toml", "5", "split up"]).args(flags);
    let output = recipe.env("RANDORI", env!("CARGO_BIN_EXE_randori")).current_dir(scratch.path("")).output();
    crate::support::Ran::from(output.unwrap()).succeeds();
    scratch.run_args(&[&["run", "a duel.toml", "--out", "whole"], &flags[..]].concat()).succeeds();
    scratch.assert_same_files("split up", "whole");
}
