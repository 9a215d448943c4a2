//! `randori solve`

use std::path::PathBuf;

use super::{Answer, CastArgs, Console, Error, OutputArgs, Progress, ScenarioArgs};
use crate::exact::{self, Limits};
use crate::questions::solve;
use crate::report::words;
use crate::scenario::number;
use crate::study::Contest;

const EXAMPLES: &str = "\
Examples:
  randori solve duel.toml
  randori solve duel.toml --set rules.critical_injuries=false --tolerance 1e-6 --max-memory 500MB";

/// CSV files keep twelve digits.
const LEAST_TOLERANCE: f64 = 1e-11;

/// Work out a one-on-one duel with no dice, to bounds that always hold
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario file, a report's summary.json, or - for standard input
    #[arg(value_name = "SCENARIO")]
    path: PathBuf,
    /// Stop once the bounds on each side's chance are this close
    #[arg(long, value_name = "WIDTH", default_value = "1e-9", value_parser = tolerance)]
    tolerance: f64,
    /// Stop short of this much memory, such as 500MB or 8GB
    #[arg(long, value_name = "SIZE", default_value = "2GB", value_parser = bytes)]
    max_memory: u64,
    #[command(flatten)]
    cast: CastArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Answer, Error> {
    let scenario = ScenarioArgs { cast: args.cast, ..ScenarioArgs::default() }.load(&args.path, console)?;
    if scenario.fighters.len() > 2 {
        return Err(Error::input(format!(
            "solve takes only one-on-one duels, and this is a group fight of {} fighters. Each fighter multiplies the \
             states to keep, far beyond any memory. Use `randori run` for it.",
            scenario.fighters.len()
        )));
    }
    let to = args.output.destination(&scenario.stem, "solve").for_report(solve::DATA, solve::CHARTS)?;
    let Contest { scenario, matchup } = Contest::new(scenario);

    let limits = Limits { tolerance: args.tolerance, bytes: args.max_memory };
    let progress = Progress::of(console, None, "states");
    let (solution, stop) = exact::solve(&matchup, limits, &progress, |so_far| {
        progress.doing(&format!("bounds {:.1e} apart", so_far.width()));
    });
    progress
        .finish()
        .inspect_err(|_| console.note(&format!("So far: {}", solve::verdict(&scenario, &solution))))?;
    let answer = Answer::new(solve::report(&scenario, &solution, stop, limits), to);
    Ok(answer.with_metrics(move || solve::metrics(&scenario, &solution)))
}

fn tolerance(text: &str) -> Result<f64, String> {
    (number::readings(text).into_iter().find(|width| (LEAST_TOLERANCE..1.0).contains(width)))
        .ok_or_else(|| format!("write a number from {LEAST_TOLERANCE:e} to below 1, such as 1e-6 or 0.001"))
}

/// Reads `500MB`, `1.5 GB`, `2G`, `512MiB`, or a number of bytes.
fn bytes(text: &str) -> Result<u64, String> {
    let amount = text.trim_end_matches(|c: char| c.is_alphabetic() || c == ' ');
    let unit = text[amount.len()..].trim().to_lowercase();
    let unit = unit.strip_suffix('b').unwrap_or(&unit);
    let (prefix, step) = unit.strip_suffix('i').map_or((unit, 1000f64), |prefix| (prefix, 1024.0));
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix);
    match (&number::readings(amount)[..], power) {
        (&[amount], Some(power)) => Some((amount * step.powi(power as i32)).round() as u64),
        _ => None,
    }
    .filter(|&bytes| bytes >= Limits::LEAST_BYTES)
    .ok_or_else(|| {
        format!(
            "write a size of {}MB or more, such as 500MB or 8GB",
            words::count(Limits::LEAST_BYTES / 1_000_000)
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_takes_the_usual_units() {
        let sizes = [("2GB", 2e9), ("1.5 gb", 1.5e9), ("500M", 5e8), ("64MiB", 67_108_864.0), ("1e8", 1e8)];
        sizes.into_iter().for_each(|(text, size)| assert_eq!(bytes(text), Ok(size as u64)));
        for text in ["", "GB", "2", "10MB", "-1GB", "2 parsecs", "nan", "inf", "1,500GB"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }
}
