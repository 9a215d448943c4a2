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
        (good.replacen(r#""format":2"#, r#""format":3"#, 1), "later format"),
        (good.replacen(r#""format":2"#, r#""format":1"#, 1), "another version"),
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

#[cfg(unix)]
mod recipes {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use super::*;
    use crate::support::Ran;

    /// Runs each job at once. Like Slurm it accepts an array whose tasks fail, and then drops what depends on it.
    const SBATCH: &str = r#"#!/usr/bin/env bash
tasks=1
while [[ $1 == --* ]]; do
    case $1 in
    --array=1-*) tasks=${1#*=1-} && rm -f failed ;;
    --dependency=afterok:7) [ -e failed ] && exit 0 ;;
    esac
    shift
done
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task "$@" >&2 || touch failed; done
echo '7;cluster'
"#;

    /// The program, but that it is killed in the second shard once there is a file `fault`.
    const RANDORI: &str = concat!(
        "#!/bin/sh\ncase \"$*\" in *2/3*) [ -e fault ] && kill -9 $$ ;; esac\nexec '",
        env!("CARGO_BIN_EXE_randori"),
        "' \"$@\"\n"
    );

    fn gives_the_whole_runs_report_or_none(recipe: &str) {
        let scratch = Scratch::with("a duel.toml", DUEL);
        let script = std::fs::read_to_string(project(recipe)).unwrap();
        for (name, text) in
            [("my bin/sbatch", SBATCH), ("my bin/the randori", RANDORI), ("my bin/recipe", &script)]
        {
            scratch.write(name, text);
            std::fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        }
        let flags = ["--duels", "5k", "--no-charts", "--set", "title=It's {a} test; $HOME"];
        let split = || -> Ran {
            let path = format!("{}:{}", scratch.path("my bin").display(), std::env::var("PATH").unwrap());
            let mut command = Command::new("bash");
            command
                .args(["my bin/recipe", "a duel.toml", "3", "split up"])
                .args(flags)
                .current_dir(scratch.path(""));
            command
                .env("PATH", path)
                .env("RANDORI", scratch.path("my bin/the randori"))
                .output()
                .unwrap()
                .into()
        };
        split().succeeds();
        scratch.run_args(&[&["run", "a duel.toml", "--out", "whole"], &flags[..]].concat()).succeeds();
        scratch.assert_same_files("split up", "whole");

        // The first job's shards are still there, and would do for a merge.
        std::fs::remove_file(scratch.path("split up/summary.json")).unwrap();
        scratch.write("fault", "");
        split();
        assert!(!scratch.path("split up/summary.json").exists());
    }

    #[test]
    #[ignore = "needs GNU Parallel"]
    fn the_recipe_for_gnu_parallel_takes_spaces_and_stops_on_a_failed_shard() {
        gives_the_whole_runs_report_or_none("recipes/parallel.sh");
    }

    #[test]
    fn the_recipe_for_slurm_takes_spaces_and_stops_on_a_failed_shard() {
        gives_the_whole_runs_report_or_none("recipes/slurm.sh");
    }
}

#[test]
fn a_folder_stands_for_the_shards_in_it() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch.run("run duel.toml --no-charts --out whole").succeeds();
    scratch.run("merge whole").exits(2).complains("this folder has no shards");
    scratch.run("run duel.toml --shard 1/2 --out parts").succeeds();
    scratch.run("merge parts").exits(2).complains("shard-2-of-2.json is missing");
    scratch.run("run duel.toml --shard 2/2 --out parts").succeeds();
    for _ in 0..2 {
        scratch.run("merge parts --no-charts --out parts").succeeds();
        assert_eq!(scratch.read("parts/summary.json"), scratch.read("whole/summary.json"));
    }
}
