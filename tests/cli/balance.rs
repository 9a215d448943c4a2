//! `[[expect]]`, `--strict` and `--baseline`.

use crate::support::Scratch;
use crate::workbench::{PUNCH, VALUE, covers};

const RUN: &str = "run s.toml --no-charts --out out";

fn expecting(table: &str) -> Scratch {
    Scratch::with("s.toml", &format!("{PUNCH}\n[[expect]]\n{}\n", table.replace("; ", "\n")))
}

#[test]
fn a_test_passes_fails_or_is_undecided() {
    for (bounds, result, statuses) in [
        ("min = 0.4; max = 0.5", "pass", [0, 0]),
        ("min = 0.5", "fail", [1, 1]),
        ("max = 0.45", "undecided", [0, 1]),
    ] {
        let scratch = expecting(&format!("metric = 'win_rate.a'; {bounds}"));
        scratch.run(RUN).exits(statuses[0]).says(result);
        assert_eq!(scratch.csv("out/expectations.csv").rows[0].text("result"), result);
        let quiet = scratch.run(&format!("{RUN} --strict --quiet")).exits(statuses[1]);
        assert_eq!(quiet.stderr.contains(result), result != "pass");
    }
}

#[test]
fn with_when_a_test_is_of_the_change_and_shards_judge_it_alike() {
    let scratch = expecting("metric = 'win_rate.a'; max = 0.05; when = { 'fighters.a.skills.brawling' = 3 }");
    scratch.run(RUN).exits(1).says("change with fighters.a.skills.brawling=3");
    covers(&scratch.csv("out/expectations.csv").rows[0], VALUE, 0.1);
    for part in 1..=2 {
        scratch.run(&format!("run s.toml --shard {part}/2 --out parts")).succeeds();
    }
    scratch.run("merge parts/shard-1-of-2.json parts/shard-2-of-2.json --no-charts --out merged").exits(1);
    scratch.assert_same_files("out", "merged");
}

#[test]
fn an_unsound_test_is_refused_by_run_and_by_check() {
    for (table, reason) in [
        ("metric = 'win_rate.c'; min = 0", "no side"),
        ("metric = 'win_rate.a'; min = 45", "write 0.45"),
        ("metric = 'rounds'; min = 0; when = { 'rules.dv' = 3 }", "dv"),
    ] {
        let scratch = expecting(table);
        scratch.write("fine.toml", PUNCH);
        for command in ["run s.toml --duels 1e12", "run fine.toml s.toml --duels 1e12", "check s.toml"] {
            scratch.run(command).exits(2).complains(reason);
        }
    }
}

#[test]
fn one_duel_of_a_cast_leaves_the_other_tests_alone() {
    let scratch = expecting("metric = 'spread'; max = 0; [fighters.c]; like = 'b'");
    scratch.run(&format!("{RUN} --versus a,b")).succeeds().says("1 balance test");
}

#[test]
fn a_run_fails_only_when_a_win_rate_has_surely_drifted() {
    let scratch = Scratch::with("s.toml", PUNCH);
    scratch.run("run s.toml --no-charts --out old/s").succeeds();
    let against = |flags: &str| scratch.run(&format!("{RUN} --baseline old/s/summary.json {flags}"));
    against("--seed 2 --max-drift 0.02").succeeds();
    against("--set fighters.a.skills.brawling=3 --max-drift 0.1").succeeds().says("undecided");
    against("--set fighters.a.skills.brawling=3 --max-drift 0.02").exits(1).says("change since the baseline");
    covers(&scratch.csv("out/expectations.csv").rows[0], VALUE, 0.1);

    scratch.write("t.toml", PUNCH);
    scratch.run("run t.toml --no-charts --out old/t --set fighters.b.dex=1").succeeds();
    scratch.run("run s.toml t.toml --no-charts --baseline old").exits(1).says("t: fail: win_rate.a");
    scratch.run(&format!("{RUN} --baseline s.toml")).exits(2).complains("no win rates");
}

#[test]
fn a_failed_drift_leaves_its_baseline_as_it_was() {
    let scratch = Scratch::with("s.toml", PUNCH);
    scratch.write("t.toml", PUNCH);
    scratch.run("run s.toml t.toml --no-charts").succeeds();
    let (baseline, stronger) = (scratch.files("reports/s"), "--set fighters.a.skills.brawling=3");
    scratch.run(&format!("run s.toml {stronger} --baseline reports/s --shard 1/1 --out parts")).succeeds();
    for command in [
        &format!("run s.toml {stronger} --baseline ./reports/s/summary.json"),
        &format!("run s.toml {stronger} --baseline reports/s --max-drift 0.1 --strict"),
        &format!("run s.toml t.toml {stronger} --baseline reports"),
        "merge parts",
    ] {
        scratch.run(&format!("{command} --no-charts")).exits(1).says("the baseline is kept");
        assert!(scratch.files("reports/s") == baseline, "{command}");
        covers(&scratch.csv("reports/s/drifted/expectations.csv").rows[0], VALUE, 0.1);
    }
}
