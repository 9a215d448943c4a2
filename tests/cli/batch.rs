//! `--precision`, several scenarios at once, and Ctrl-C.

use crate::support::{DUEL, Scratch};

const BLOCK: f64 = 16_384.0;

/// The duels played, and the longest arm of any win rate's interval.
fn duels_and_margin(scratch: &Scratch, flags: &str) -> (f64, f64) {
    scratch.run(&format!("run duel.toml --no-charts --out out {flags}")).succeeds();
    let rows = scratch.csv("out/win_rates.csv").rows;
    let arms =
        rows.iter().flat_map(|row| ["low", "high"].map(|end| (row.number(end) - row.number("rate")).abs()));
    (rows[0].number("duels"), arms.fold(0.0, f64::max))
}

#[test]
fn precision_stops_at_the_first_block_that_is_enough_whatever_the_threads() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let (duels, margin) = duels_and_margin(&scratch, "--precision 0.002 --threads 1");
    assert!(margin <= 0.002 && duels % BLOCK == 0.0 && duels > BLOCK, "{duels} {margin}");
    scratch.run("run duel.toml --no-charts --out seven --precision 0.002 --threads 7").succeeds();
    scratch.run("run out/summary.json --no-charts --out again").succeeds();
    scratch.assert_same_files("out", "seven");
    scratch.assert_same_files("out", "again");
    assert!(duels_and_margin(&scratch, &format!("--duels {}", duels - BLOCK)).1 > 0.002);
}

#[test]
fn duels_caps_a_run_to_a_precision() {
    let scratch = Scratch::with("duel.toml", DUEL);
    scratch
        .run("run duel.toml --no-charts --precision 0.0001 --duels 20k")
        .succeeds()
        .complains("did not reach")
        .says("20,000");
    scratch.run("run duel.toml --precision 0").exits(2);
}

fn two_scenarios() -> Scratch {
    let scratch = Scratch::with("a.toml", DUEL);
    scratch.write("b.toml", format!("max_rounds = 3\n{DUEL}"));
    scratch
}

#[test]
fn several_scenarios_get_a_folder_each_and_an_index() {
    let scratch = two_scenarios();
    scratch.run("run b.toml a.toml --no-charts").succeeds().says("index.csv").says("b: the limit");
    scratch.run("run b.toml --no-charts --out alone").succeeds();
    scratch.assert_same_files("reports/b", "alone");
    let index = scratch.csv("reports/index.csv");
    assert_eq!(index.header, "scenario,side,rate,low,high,duels,mean_rounds,timeout_rate");
    assert_eq!(index.rows.iter().map(|row| row.text("scenario")).collect::<Vec<_>>(), ["b", "b", "a", "a"]);
    let (row, wins) = (&index.rows[0], scratch.csv("alone/win_rates.csv"));
    assert_eq!(
        [row.text("high"), row.text("timeout_rate")],
        [wins.rows[0].text("high"), wins.rows[2].text("rate")]
    );
    let rounds: f64 = scratch
        .csv("alone/rounds.csv")
        .rows
        .iter()
        .map(|row| row.number("rounds") * row.number("rate"))
        .sum();
    assert!((row.number("mean_rounds") - rounds).abs() < 1e-9);
}

#[test]
fn json_of_several_scenarios_is_their_index() {
    let ran = two_scenarios().run("run a.toml b.toml --no-charts --json").succeeds();
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(json["results"]["index"][3]["scenario"], "b");
}

#[test]
fn every_file_is_checked_before_any_is_run() {
    let scratch = two_scenarios();
    scratch.write("c.toml", DUEL.replace("dex = 8", "dexx = 8"));
    scratch.write("other/A.toml", DUEL);
    scratch.run("run a.toml c.toml missing.toml").exits(2).complains("dexx").complains("missing.toml");
    scratch.run("run a.toml other/A.toml").exits(2).complains("a.toml and other/A.toml");
    assert!(!scratch.path("reports").exists());
    scratch.write("reports/b/moves.csv", "mine");
    scratch.run("run a.toml b.toml").exits(3).complains("moves.csv");
    assert!(!scratch.path("reports/a").exists());
}

#[cfg(target_os = "linux")]
mod ctrl_c {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use super::*;
    use crate::support::Ran;

    const SIGHUP: i32 = 1;
    const SIGINT: i32 = 2;
    const SIGTERM: i32 = 15;

    fn start(mut command: Command) -> Child {
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Sends it once the program has used this many hundredths of a second, however busy the machine is.
    fn send(child: &mut Child, signal: i32, after: u64) {
        let id = child.id().to_string();
        let ticks = || -> u64 {
            let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
            stat.rsplit(") ").next().unwrap().split(' ').nth(11).unwrap().parse().unwrap()
        };
        while child.try_wait().unwrap().is_none() && ticks() < after {
            thread::sleep(Duration::from_millis(20));
        }
        Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).status().unwrap();
    }

    /// The program must end by that very signal, or a shell's loop around it would go on.
    fn ended_by(child: Child, signal: i32) -> Ran {
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal), "{output:?}");
        output.into()
    }

    fn signalled(scratch: &Scratch, args: &str, signal: i32) -> Ran {
        let mut child = start(scratch.command(&args.split(' ').collect::<Vec<_>>()));
        send(&mut child, signal, 50);
        ended_by(child, signal)
    }

    fn interrupt(scratch: &Scratch, args: &str) -> Ran {
        signalled(scratch, args, SIGINT)
    }

    #[test]
    fn a_schedulers_signals_act_alike_unless_nohup_has_turned_one_off() {
        let (scratch, run) = (Scratch::with("duel.toml", DUEL), "run duel.toml --no-charts --duels 1e12");
        // `env` undoes a `nohup` that the tests themselves may be under.
        let under = |wrapper: &str| {
            let mut command = Command::new("env");
            command.args(wrapper.split(' ')).arg(env!("CARGO_BIN_EXE_randori")).args(run.split(' '));
            command.current_dir(scratch.path("")).stdin(Stdio::null());
            start(command)
        };
        for signal in [SIGTERM, SIGHUP] {
            let mut child = under("--default-signal=HUP");
            send(&mut child, signal, 50);
            ended_by(child, signal).says("interrupted after");
        }
        let mut child = under("nohup");
        send(&mut child, SIGHUP, 50);
        send(&mut child, SIGTERM, 100);
        ended_by(child, SIGTERM);
    }

    #[test]
    fn it_ends_a_wait_for_another_writer() {
        let scratch = two_scenarios();
        scratch.write("reports/a/.randori-lock", "");
        let lock = fs::File::open(scratch.path("reports/a/.randori-lock")).unwrap();
        lock.lock().unwrap();
        let child = start(scratch.command(&["run", "b.toml", "a.toml", "--no-charts", "--threads", "1"]));
        let is_waiting = |line: &str| line.contains("->") && line.contains(&format!(" {} ", child.id()));
        while !fs::read_to_string("/proc/locks").unwrap().lines().any(is_waiting) {
            assert!(
                fs::read_to_string(format!("/proc/{}/stat", child.id()))
                    .is_ok_and(|stat| !stat.contains(") Z"))
            );
            thread::sleep(Duration::from_millis(20));
        }
        let mut child = child;
        send(&mut child, SIGINT, 0);
        ended_by(child, SIGINT);
    }

    #[test]
    fn it_keeps_what_was_finished_apart_from_the_last_whole_report() {
        let scratch = Scratch::with("duel.toml", DUEL);
        scratch.run("run duel.toml --no-charts --out out").succeeds();
        let whole = scratch.files("out");
        interrupt(&scratch, "run duel.toml --no-charts --out out --duels 1e12").says("interrupted after");
        assert!(scratch.files("out") == whole);

        scratch.run("run out/partial/summary.json --no-charts --out again").succeeds();
        assert_eq!(scratch.read("again/moves.csv"), scratch.read("out/partial/moves.csv"));
        scratch.run("run duel.toml --no-charts --out out").succeeds();
        assert!(!scratch.path("out/partial").exists());
    }

    #[test]
    fn a_tournament_keeps_the_pairs_that_it_began_and_gives_no_standings() {
        let scratch = Scratch::with("cast.toml", &format!("{DUEL}\n[fighters.twin]\nlike = 'mei'"));
        scratch.run("tournament cast.toml --no-charts --out out").succeeds();
        let whole = scratch.files("out");
        interrupt(&scratch, "tournament cast.toml --out out --duels 1e12 --threads 1").says("1 of 3 pairs");
        assert!(scratch.files("out") == whole && !scratch.path("out/partial/standings.csv").exists());
        let begun = scratch.csv("out/partial/matchups.csv");
        assert!(begun.rows.len() == 2 && (1.0..1e12).contains(&begun.rows[0].number("duels")));
        scratch.run("tournament cast.toml --no-charts --out out").succeeds();
        assert!(!scratch.path("out/partial").exists());
    }

    #[test]
    fn it_leaves_the_last_whole_index_alone() {
        let scratch = two_scenarios();
        scratch.run("run a.toml b.toml --no-charts").succeeds();
        let index = scratch.read("reports/index.csv");
        scratch.write("b.toml", DUEL.replace("2000", "1e12"));
        interrupt(&scratch, "run a.toml b.toml --no-charts --threads 1");
        assert_eq!(scratch.read("reports/index.csv"), index);
        assert_eq!(scratch.csv("reports/partial/index.csv").rows.len(), 4);
        assert!(scratch.path("reports/b/partial/win_rates.csv").exists());
    }

    #[test]
    fn it_writes_no_half_shard() {
        let scratch = Scratch::with("duel.toml", DUEL);
        interrupt(&scratch, "run duel.toml --duels 1e12 --shard 1/2");
        assert!(!scratch.path("reports").exists());
    }
}
