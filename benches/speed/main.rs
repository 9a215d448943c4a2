//! `cargo bench`: the engine beside a hard-coded baseline. `cargo bench -- NAME` times only the acceptance scenarios
//! whose names have NAME in them.

mod baseline;
mod timing;
mod tuned;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;

use randori::Scenario;
use timing::{Figure, Trial, interleaved, seconds};

const DUELS: u64 = 200_000;
const THREADED_DUELS: u64 = 5_000_000;

const HEADLINE: &str = "scenarios/aikido-vs-karate.toml";
const HEADLINE_DUELS: u64 = 2_000_000;

const STRIKES: &str = "tests/acceptance/red-01-strikes.toml";

type Outcome<T> = Result<T, Box<dyn Error>>;

/// An acceptance scenario.
struct Fight {
    name: String,
    fighters: usize,
    has_guns: bool,
    /// Its mean rounds, over the baseline's.
    length: f64,
}

impl Fight {
    /// In the baseline's rounds, from its duels a second over the baseline's.
    fn round(&self, speed: Figure) -> Figure {
        speed.map(|speed| 1.0 / speed / self.length)
    }

    /// In the baseline's turns. A fighter who is out counts as taking its turn, which flatters a group.
    fn turn(&self, speed: Figure) -> Figure {
        self.round(speed).map(|round| round * 2.0 / self.fighters as f64)
    }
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

/// The trial gives its duels a second, and those over the baseline's.
fn fight(name: &str, baseline_rounds: f64) -> Outcome<(Fight, Trial)> {
    let path = format!("tests/acceptance/{name}.toml");
    let scenario = load(&path, DUELS)?;
    // The expected figures name every fighter who ever tries anything, and every shot.
    let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join(path).with_extension("expected.csv");
    let expected = std::fs::read_to_string(expected)?;
    let tries = || expected.lines().filter_map(|line| line.strip_prefix("attempts:")?.split_once(':'));
    let fighters: std::collections::BTreeSet<&str> = tries().map(|(fighter, _)| fighter).collect();
    let fight = Fight {
        name: name.into(),
        fighters: fighters.len().max(2),
        has_guns: tries().any(|(_, tried)| tried.starts_with("shoot") || tried.starts_with("autofire")),
        length: scenario.run()?.mean_rounds.value / baseline_rounds,
    };
    let trial = move || {
        let duel = seconds(|| scenario.run_on_threads(1)) / DUELS as f64;
        [1.0 / duel, baseline_duel() / duel]
    };
    Ok((fight, Box::new(trial)))
}

/// A round in the baseline's rounds, and choosing tactics in duels. With the written lists taken back, a run of one
/// duel is all choosing.
fn headline(baseline_rounds: f64) -> Outcome<Trial> {
    let (mut one, many) = (load(HEADLINE, 1)?, load(HEADLINE, HEADLINE_DUELS)?);
    one.set("fighters.*.tactics", "default")?.set("fighters.*.openings", "default")?;
    let rounds = many.run()?.mean_rounds.value;
    Ok(Box::new(move || {
        let choice = seconds(|| one.run_on_threads(1));
        let duel = seconds(|| many.run_on_threads(1)) / HEADLINE_DUELS as f64;
        [duel / rounds / (baseline_duel() / baseline_rounds), choice / duel]
    }))
}

/// The baseline's duels a second, and the tuned loop's over those.
fn loops() -> [f64; 2] {
    let duel = baseline_duel();
    [1.0 / duel, duel * DUELS as f64 / seconds(|| tuned::play(black_box(DUELS)))]
}

/// The engine's gain over one thread, and the baseline's, which shows what the machine allows.
fn threaded(threads: usize) -> Outcome<Trial> {
    let scenario = load(STRIKES, THREADED_DUELS)?;
    Ok(Box::new(move || {
        let engine = |threads| seconds(|| scenario.run_on_threads(threads));
        let baseline = |threads| {
            let share = || black_box(baseline::play(black_box(THREADED_DUELS / threads as u64)));
            seconds(|| std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(share))))
        };
        [engine(1) / engine(threads), baseline(1) / baseline(threads)]
    }))
}

fn print_fights(fights: &[Fight], figures: &[[Figure; 2]]) {
    println!(
        "{:<24} {:>10} {:>22} {:>8} {:>8}",
        "One thread", "duels/s", "over baseline", "a round", "a turn"
    );
    for (fight, &[duels, speed]) in fights.iter().zip(figures) {
        let (round, turn) = (fight.round(speed).median, fight.turn(speed).median);
        let (name, duels, speed) = (&fight.name, duels.median, speed.to_string());
        println!("{name:<24} {duels:>10.0} {speed:>22} {round:>8.2} {turn:>8.2}");
    }
}

/// One on one, a turn in the baseline's turns is a round in its rounds.
fn print_dearest(fights: &[Fight], figures: &[[Figure; 2]]) {
    let dearest = |what: &str, among: fn(&Fight) -> bool| {
        let turns = fights.iter().zip(figures).map(|(fight, &[_, speed])| (fight, fight.turn(speed)));
        let turns = turns.filter(|(fight, _)| among(fight));
        if let Some((fight, turn)) = turns.max_by(|one, other| one.1.median.total_cmp(&other.1.median)) {
            println!("The dearest {what}, in the baseline's: {turn}, {}", fight.name);
        }
    };
    dearest("one-on-one round with no guns", |fight| fight.fighters == 2 && !fight.has_guns);
    dearest("one-on-one turn with guns", |fight| fight.fighters == 2 && fight.has_guns);
    dearest("turn in a group", |fight| fight.fighters > 2);
}

fn main() -> Outcome<()> {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let mut names = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/acceptance").read_dir()? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".toml").map(String::from));
    }
    names.retain(|name| wanted.as_ref().is_none_or(|wanted| name.contains(wanted)));
    names.sort();

    let baseline_rounds = baseline_rounds()?;
    let (fights, mut trials): (Vec<Fight>, Vec<Trial>) =
        names.iter().map(|name| fight(name, baseline_rounds)).collect::<Outcome<_>>()?;
    println!("Medians, with the middle half of the runs in brackets. They come at the end, in some minutes.");
    if wanted.is_some() {
        print_fights(&fights, &interleaved(&trials));
        return Ok(());
    }

    let cores = std::thread::available_parallelism()?.get();
    let counts: Vec<usize> =
        (2..=cores).filter(|&threads| threads.is_power_of_two() || threads == cores).collect();
    trials.extend([headline(baseline_rounds)?, Box::new(loops)]);
    for &threads in &counts {
        trials.push(threaded(threads)?);
    }
    let figures = interleaved(&trials);
    let (of_fights, [[round, choosing], [baseline, tuned], gains @ ..]) = figures.split_at(fights.len())
    else {
        return Err("a trial gave no figures".into());
    };
    print_fights(&fights, of_fights);
    println!();
    print_dearest(&fights, of_fights);
    println!("A round of aikido-vs-karate, in the baseline's: {round}");
    println!("Choosing both sides' tactics there, in its duels: {choosing:.0}");
    println!("The baseline's duels a second: {baseline:.0}");
    println!("Its duel tuned by hand, over that: {tuned}");
    for (threads, [engine, baseline]) in counts.iter().zip(gains) {
        println!("{threads} threads over one: {engine}; the baseline's: {baseline}");
    }
    Ok(())
}
