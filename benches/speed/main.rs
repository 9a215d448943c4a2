//! `cargo bench`: the engine beside a hard-coded baseline. `cargo bench -- NAME` times only the acceptance scenarios
//! whose names have NAME in them.
//!
//! Every figure is the median of ratios between runs made one after the other, so that a busy moment or a slow
//! machine moves both alike.

mod baseline;
mod tuned;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use randori::Scenario;

const DUELS: u64 = 200_000;
const THREADED_DUELS: u64 = 5_000_000;
const REPEATS: usize = 9;

const HEADLINE: &str = "scenarios/aikido-vs-karate.toml";
const HEADLINE_DUELS: u64 = 2_000_000;

const STRIKES: &str = "tests/acceptance/red-01-strikes.toml";

type Outcome<T> = Result<T, Box<dyn Error>>;

/// What an acceptance scenario costs.
struct Cost {
    name: String,
    fighters: usize,
    has_guns: bool,
    duels_a_second: f64,
    /// Its duels a second, over the baseline's.
    ratio: f64,
    /// In the baseline's rounds.
    round: f64,
}

impl Cost {
    /// In the baseline's turns. A fighter who is out counts as taking its turn, which flatters a group.
    fn turn(&self) -> f64 {
        self.round * 2.0 / self.fighters as f64
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn load(path: &str, duels: u64) -> Outcome<Scenario> {
    let mut scenario = Scenario::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))?;
    scenario.set("duels", duels)?;
    Ok(scenario)
}

fn baseline_duel() -> f64 {
    seconds(|| baseline::play(black_box(DUELS))) / DUELS as f64
}

/// The mean rounds of the baseline's duel, once it is known to be the engine's.
fn baseline_rounds() -> Outcome<f64> {
    let results = load(STRIKES, 1_000_000)?.run()?;
    let ours = results.side("a").ok_or("no side a")?.win_rate.value;
    for theirs in [baseline::play(1_000_000), tuned::play(1_000_000)] {
        if (ours - theirs).abs() > 0.003 {
            return Err(format!("a loop plays another duel: it wins {theirs}, the engine {ours}").into());
        }
    }
    Ok(results.mean_rounds.value)
}

fn cost(name: &str, baseline_rounds: f64) -> Outcome<Cost> {
    let path = format!("tests/acceptance/{name}.toml");
    let scenario = load(&path, DUELS)?;
    let rounds = scenario.run()?.mean_rounds.value;
    let (duel, ratio): (Vec<f64>, Vec<f64>) = (0..REPEATS)
        .map(|_| seconds(|| scenario.run_on_threads(1)) / DUELS as f64)
        .map(|duel| (duel, baseline_duel() / duel))
        .unzip();
    let ratio = median(ratio);
    // The expected figures name every fighter who ever tries anything, and every shot.
    let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join(path).with_extension("expected.csv");
    let expected = std::fs::read_to_string(expected)?;
    let tries = || expected.lines().filter_map(|line| line.strip_prefix("attempts:")?.split_once(':'));
    let fighters: std::collections::BTreeSet<&str> = tries().map(|(fighter, _)| fighter).collect();
    Ok(Cost {
        name: name.into(),
        fighters: fighters.len().max(2),
        has_guns: tries().any(|(_, tried)| tried.starts_with("shoot") || tried.starts_with("autofire")),
        duels_a_second: 1.0 / median(duel),
        ratio,
        round: baseline_rounds / rounds / ratio,
    })
}

/// With the written lists taken back, a run of one duel is all choosing.
fn headline(baseline_rounds: f64) -> Outcome<()> {
    let (mut one, many) = (load(HEADLINE, 1)?, load(HEADLINE, HEADLINE_DUELS)?);
    one.set("fighters.*.tactics", "default")?.set("fighters.*.openings", "default")?;
    let rounds = many.run()?.mean_rounds.value;
    let (mut round, mut choosing) = (Vec::new(), Vec::new());
    for _ in 0..REPEATS {
        let choice = seconds(|| one.run_on_threads(1));
        let duel = seconds(|| many.run_on_threads(1)) / HEADLINE_DUELS as f64;
        round.push(duel / rounds / (baseline_duel() / baseline_rounds));
        choosing.push(choice / duel);
    }
    println!("A round of aikido-vs-karate: {:.2} baseline rounds", median(round));
    println!("Choosing both sides' tactics there: {:.0} of its duels", median(choosing));
    Ok(())
}

fn tuned_loop() {
    let ratio = || baseline_duel() * DUELS as f64 / seconds(|| tuned::play(DUELS));
    println!("The baseline: {:.0} duels/s", 1.0 / median((0..REPEATS).map(|_| baseline_duel()).collect()));
    println!("Its duel tuned by hand: {:.2}x", median((0..REPEATS).map(|_| ratio()).collect()));
}

/// Beside the baseline on as many threads, which shows what the machine allows.
fn threads() -> Outcome<()> {
    let (scenario, cores) = (load(STRIKES, THREADED_DUELS)?, std::thread::available_parallelism()?.get());
    let engine = |threads| seconds(|| scenario.run_on_threads(threads));
    let baseline = |threads| {
        let share = || black_box(baseline::play(black_box(THREADED_DUELS / threads as u64)));
        seconds(|| std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(share))))
    };
    for threads in (2..=cores).filter(|&threads| threads.is_power_of_two() || threads == cores) {
        let gains = |_| (engine(1) / engine(threads), baseline(1) / baseline(threads));
        let (ours, theirs) = (0..REPEATS).map(gains).unzip();
        println!("{threads} threads over one: {:.2}x (the baseline: {:.2}x)", median(ours), median(theirs));
    }
    Ok(())
}

fn dearest<'a>(what: &str, costs: impl Iterator<Item = &'a Cost>, of: fn(&Cost) -> f64, unit: &str) {
    if let Some(cost) = costs.max_by(|one, other| of(one).total_cmp(&of(other))) {
        println!("The dearest {what}: {:.2} baseline {unit} ({})", of(cost), cost.name);
    }
}

fn main() -> Outcome<()> {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let mut names = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/acceptance").read_dir()? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".toml").map(String::from));
    }
    names.retain(|name| wanted.as_ref().is_none_or(|wanted| name.contains(wanted)));
    names.sort();

    let (baseline_rounds, mut costs) = (baseline_rounds()?, Vec::new());
    println!(
        "{:<24} {:>10} {:>14} {:>8} {:>8}",
        "One thread", "duels/s", "over baseline", "a round", "a turn"
    );
    for name in names {
        let cost = cost(&name, baseline_rounds)?;
        let Cost { duels_a_second, ratio, round, .. } = cost;
        println!("{name:<24} {duels_a_second:>10.0} {ratio:>13.2}x {round:>8.2} {:>8.2}", cost.turn());
        costs.push(cost);
    }
    if wanted.is_some() {
        return Ok(());
    }
    println!();
    let one_on_one = || costs.iter().filter(|cost| cost.fighters == 2);
    dearest("one-on-one round", one_on_one(), |cost| cost.round, "rounds");
    dearest(
        "one-on-one round with no guns",
        one_on_one().filter(|cost| !cost.has_guns),
        |cost| cost.round,
        "rounds",
    );
    dearest("one-on-one turn with guns", one_on_one().filter(|cost| cost.has_guns), Cost::turn, "turns");
    dearest("turn in a group", costs.iter().filter(|cost| cost.fighters > 2), Cost::turn, "turns");
    headline(baseline_rounds)?;
    tuned_loop();
    threads()
}
