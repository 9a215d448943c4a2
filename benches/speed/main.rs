//! `cargo bench`: the engine beside a hard-coded baseline.
//!
//! Each case takes turns with the baseline, and the best time of each counts, so that a busy moment or a slow
//! machine moves both alike.

mod baseline;

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use randori::Scenario;

const DUELS: u64 = 200_000;
const REPEATS: usize = 15;

/// Nothing gets through this armor, so a duel is 200 turns of one check each.
const CHECKS: &str = r#"
    system = "red"
    max_rounds = 100
    rules.critical_injuries = false
    fighters.a = { dex = 8, body = 4, will = 7, armor = 99, tactics = ["punch"] }
    fighters.b = { like = "a" }
"#;
const CHECKS_PER_DUEL: f64 = 200.0;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Seconds per duel.
struct Timing {
    engine: f64,
    baseline: f64,
    mean_rounds: f64,
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64(), result)
}

fn time(mut scenario: Scenario, duels: u64, threads: usize) -> Outcome<Timing> {
    scenario.set("duels", duels)?;
    let mut best = Timing { engine: f64::INFINITY, baseline: f64::INFINITY, mean_rounds: 0.0 };
    for _ in 0..REPEATS {
        let (engine, results) = seconds(|| scenario.run_on_threads(threads));
        best.mean_rounds = results?.mean_rounds.value;
        best.engine = best.engine.min(engine / duels as f64);
        best.baseline = best.baseline.min(seconds(|| baseline::play(DUELS)).0 / DUELS as f64);
    }
    Ok(best)
}

fn main() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/acceptance");
    let strikes = || Scenario::load(folder.join("red-01-strikes.toml"));
    let reference = strikes()?.run()?;
    let (ours, theirs) = (reference.side("a").ok_or("no side a")?.win_rate.value, baseline::play(1_000_000));
    if (ours - theirs).abs() > 0.003 {
        return Err(format!("the baseline plays another duel: it wins {theirs}, the engine {ours}").into());
    }

    let check = time(Scenario::from_toml(CHECKS)?, DUELS / 10, 1)?;
    println!("One check, with its turn: {:.1} ns\n", check.engine / CHECKS_PER_DUEL * 1e9);

    let mut files: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Outcome<_>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "toml"));
    files.sort();
    println!(
        "{:<22} {:>10} {:>10} {:>7} {:>14}",
        "One thread", "duels/s", "baseline", "ratio", "cost per round"
    );
    for file in files {
        let Timing { engine, baseline, mean_rounds } = time(Scenario::load(&file)?, DUELS, 1)?;
        let per_round = (engine / mean_rounds) / (baseline / reference.mean_rounds.value);
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        println!(
            "{name:<22} {:>10.0} {:>10.0} {:>6.2}x {per_round:>13.2}x",
            1.0 / engine,
            1.0 / baseline,
            baseline / engine
        );
    }

    println!("\n{:<22} {:>10} {:>10}", "red-01-strikes", "duels/s", "speed-up");
    let cores = std::thread::available_parallelism()?.get();
    let mut alone = None;
    for threads in (1..=cores).filter(|&threads| threads.is_power_of_two() || threads == cores) {
        let engine = time(strikes()?, 10 * DUELS * threads as u64, threads)?.engine;
        let speed_up = *alone.get_or_insert(engine) / engine;
        println!("{:<22} {:>10.0} {speed_up:>9.2}x", format!("threads: {threads}"), 1.0 / engine);
    }
    Ok(())
}
