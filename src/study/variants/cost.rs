//! How long a grid would take, so that one which could never finish is refused before it begins.

use std::time::{Duration, Instant};

use super::Variant;
use crate::report::words;
use crate::scenario::{Origin, Problem, limits};
use crate::sim;
use crate::study::Contest;

/// No turn of one fighter takes as long. It serves only to tell what needs no measuring.
const SLOWEST_TURN_SECONDS: f64 = 2e-7;
/// Of checking a variant and picking its default tactics.
const SECONDS_TO_PREPARE: f64 = 0.01;
/// How long the duels of one sample are played for.
const TRIAL: Duration = Duration::from_millis(20);

/// What is allowed of a grid.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The part of its duels that will be played here.
    pub share: f64,
    pub hours: f64,
}

impl Budget {
    pub const UNLIMITED: Budget = Budget { share: 1.0, hours: f64::INFINITY };

    /// `samples` stand for the grid's `points`. Some of their duels are played and timed, if that could matter.
    pub fn check(self, points: f64, samples: &[Variant], at: &Origin) -> Result<(), Problem> {
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        let threads = rayon::current_num_threads().min(cores);
        let total = |each: &dyn Fn(&Variant) -> f64| {
            let sum: f64 = samples.iter().map(|sample| sample.pairings() as f64 * each(sample)).sum();
            points * sum / samples.len() as f64
        };
        let seconds = |of_a_duel: fn(&Variant) -> f64| {
            let of_a_pair = |it: &Variant| SECONDS_TO_PREPARE + it.scenario().duels as f64 * of_a_duel(it);
            total(&of_a_pair) * self.share / threads as f64
        };
        let (is_too_many, allowed) = (points > limits::GRID as f64, self.hours * 3600.0);
        if !is_too_many && seconds(longest_duel) <= allowed {
            return Ok(());
        }
        let seconds = seconds(timed_duel);
        let help = if is_too_many {
            let most = words::count(limits::GRID as u64);
            format!("The limit is {most} variants. Vary less, or take steps, as in 0..20:5.")
        } else if seconds > allowed {
            // The next estimate will not be quite the same.
            let hours = (1.5 * seconds / 3600.0).ceil();
            format!(
                "Vary less, lower --duels, split a sweep with --shard, or allow it with --max-hours {hours}."
            )
        } else {
            return Ok(());
        };
        let duels = total(&|sample| sample.scenario().duels as f64);
        let size = format!("{} variants and {} duels", huge(points), huge(duels));
        let time = format!("about {} on {}", duration(seconds), words::counted(threads as u64, "thread"));
        Err(Problem::new(at, format!("the grid is too large: {size}, which would take {time}")).help(help))
    }
}

/// In seconds.
fn longest_duel(variant: &Variant) -> f64 {
    let scenario = variant.scenario();
    let largest_side = scenario.sides.iter().map(|side| side.fighters.len()).max().unwrap_or(1);
    f64::from(scenario.setup.max_rounds) * 2.0 * largest_side as f64 * SLOWEST_TURN_SECONDS
}

/// In seconds, on one thread.
fn timed_duel(variant: &Variant) -> f64 {
    let contest = Contest::new(variant.duel(variant.bouts()[variant.pairings() as usize / 2]));
    let mut duels = 16;
    loop {
        let began = Instant::now();
        sim::play(&contest.matchup, contest.scenario.seed, 0..duels);
        match began.elapsed() {
            taken if taken >= TRIAL => return taken.as_secs_f64() / duels as f64,
            _ => duels *= 2,
        }
    }
}

fn huge(count: f64) -> String {
    if count < 1e15 { words::count(count.round() as u64) } else { format!("{:.1e}", count.min(f64::MAX)) }
}

fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (size, unit) = UNITS.into_iter().find(|(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "seconds"));
    format!("{} {unit}", huge(seconds / size))
}
