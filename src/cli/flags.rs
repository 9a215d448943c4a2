//! The flags that change a scenario, and loading one with them applied.

use std::path::Path;
use std::str::FromStr;

use indexmap::IndexSet;

use super::{Console, Error};
use crate::rules::{Named, System};
use crate::scenario::Opposition;
use crate::scenario::{Cast, Change, Draft, Hints, Scale, Scenario, limits, number};

// For a command that plays no duels. The doc comments of flattened structs would end up in `--help`.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct CastArgs {
    /// Change a value of the scenario, such as rules.dv_special=13; may be repeated
    #[arg(long, value_name = "PATH=VALUE", display_order = 800)]
    pub set: Vec<String>,
    /// Pick two sides out of a larger cast
    #[arg(long, value_name = "SIDE,SIDE", display_order = 800)]
    pub versus: Option<String>,
    /// The rules to play: red, hybrid or aif. A roster needs this
    #[arg(long, value_name = "SYSTEM", display_order = 800)]
    pub system: Option<String>,
    /// What a roster's unmarked skills are: levels, or bases (stat + level) as stat blocks print them
    #[arg(long, value_name = "levels|bases", value_parser = scale, display_order = 800)]
    pub skills: Option<Scale>,
    /// Set the first side against a stock opponent, such as guard. `sweep` and `survey` take several, or `stock` for all
    #[arg(long, value_name = "STOCK", display_order = 800)]
    pub against: Option<String>,
    /// Whether the command plays each of several opponents.
    #[arg(skip)]
    pub takes_opposition: bool,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct ScenarioArgs {
    /// How many duels to play, such as 50000, 250k, 10M or 1e6 [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = duel_count, display_order = 700)]
    pub duels: Option<u64>,
    /// The same seed gives the same duels [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = seed, display_order = 700)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub cast: CastArgs,
}

impl CastArgs {
    /// A file with these flags applied, not yet checked.
    pub fn draft(&self, path: &Path) -> Result<Draft, Error> {
        self.draft_with(path, Vec::new())
    }

    fn draft_with(&self, path: &Path, more: Vec<Change>) -> Result<Draft, Error> {
        let system = self.system.as_ref().and_then(|system| System::from_id(&system.trim().to_lowercase()));
        let mut draft = Draft::load_with(path, Hints { system, skills: self.skills })?;
        let mut versus: Option<Vec<&str>> =
            self.versus.as_ref().map(|sides| sides.split(',').map(str::trim).collect());
        if let Some(opposition) = self.opposition()? {
            if opposition.is_several() && !self.takes_opposition {
                return Err(Error::input(
                    "--against: this command plays one opponent. `randori sweep` takes several.",
                ));
            }
            // The file's tests are about its own duel.
            draft = draft
                .without_tests()
                .with(&opposition.changes(&draft, versus.take().map(|sides| sides[0]))?)?;
        }
        let system = self.system.iter().map(|system| Change::new("--system", "system", system));
        let versus = versus.map(|sides| Change::from_json("--versus", "versus", &sides.into()));
        Ok(draft.with_flags(&system.chain(self.sets()?).chain(versus).chain(more).collect::<Vec<_>>())?)
    }

    pub fn opposition(&self) -> Result<Option<Opposition>, Error> {
        Ok(self.against.as_deref().map(Opposition::parse).transpose()?)
    }

    pub fn sets(&self) -> Result<Vec<Change>, Error> {
        self.set.iter().map(|assignment| Ok(Change::parse("--set", assignment)?)).collect()
    }
}

impl ScenarioArgs {
    /// A file with these flags applied, not yet checked.
    pub fn draft(&self, path: &Path) -> Result<Draft, Error> {
        let mut changes = Vec::new();
        for (key, value) in [("duels", self.duels), ("seed", self.seed)] {
            changes.extend(value.map(|value| Change::from_json(&format!("--{key}"), key, &value.into())));
        }
        self.cast.draft_with(path, changes)
    }

    /// A file's one duel, checked, with its warnings shown.
    pub fn load(&self, path: &Path, console: &Console) -> Result<Scenario, Error> {
        let scenario = self.draft(path)?.check()?;
        console.problems(&scenario.warnings());
        Ok(scenario)
    }

    /// As [`Self::load`], with any number of sides.
    pub fn load_cast(&self, path: &Path, console: &Console) -> Result<Cast, Error> {
        let cast = self.draft(path)?.cast()?;
        console.problems(&cast.everyone.warnings());
        Ok(cast)
    }
}

/// Reads `50000`, `50,000`, `250k`, `1.5M` or `1e6`.
pub fn duel_count(text: &str) -> Result<u64, String> {
    let is_count = |count: &f64| count.fract() == 0.0 && (1.0..=limits::DUELS as f64).contains(count);
    let counts: Vec<f64> = number::readings_for("duels", text).into_iter().filter(is_count).collect();
    match counts[..] {
        [count] => Ok(count as u64),
        [] => Err("write a whole number from 1 to 1e12, such as 50000, 250k, 10M or 1e6".into()),
        _ => Err(format!("it could be {} or {}; write it without a comma or a point", counts[0], counts[1])),
    }
}

fn scale(text: &str) -> Result<Scale, String> {
    match text.trim().to_lowercase().trim_end_matches('s') {
        "level" => Ok(Scale::Levels),
        "base" => Ok(Scale::Bases),
        _ => Err("write levels or bases".into()),
    }
}

pub fn seed(text: &str) -> Result<u64, String> {
    (text.trim().parse().ok().filter(|&seed| seed <= limits::SEED as u64))
        .ok_or_else(|| format!("write a whole number from 0 to {}", limits::SEED))
}

/// Whole numbers, each once, from a list such as `13,15`, `10..16` or `0..20:5,99`.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbers(pub Vec<i32>);

impl FromStr for Numbers {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const MOST: usize = 101;
        let number = |text: &str| {
            (text.trim().parse::<i32>().ok().filter(|&number| i64::from(number).abs() <= limits::STAT))
                .ok_or_else(|| {
                    format!("write whole numbers from -{0} to {0}, as in 13,15 or 10..16", limits::STAT)
                })
        };
        let mut numbers = IndexSet::new();
        for item in text.split(',') {
            let (range, step) = item.split_once(':').unwrap_or((item, "1"));
            let (from, to) = range.split_once("..").unwrap_or((range, range));
            let (from, to, step) = (number(from)?, number(to)?, number(step)?);
            if from > to || step < 1 {
                return Err("a range goes upward, by a step of 1 or more, as in 10..16 or 0..20:5".into());
            }
            numbers.extend((from..=to).step_by(step as usize));
        }
        match numbers.len() {
            ..=MOST => Ok(Numbers(numbers.into_iter().collect())),
            many => {
                Err(format!("that is {many} numbers, and the limit is {MOST}. Take a step, as in 0..200:10"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_numbers_includes_both_ends() {
        assert_eq!("13,-1..1,0..20:10".parse(), Ok(Numbers(vec![13, -1, 0, 1, 10, 20])));
        for text in ["", "16..10", "1..5:0", "1.5", "1..", "0..200", "1001", "-2147483648"] {
            assert!(text.parse::<Numbers>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_duel_count_may_be_written_short() {
        for (text, count) in [("1e6", 1_000_000), ("10M", 10_000_000), ("250k", 250_000), ("4.1m", 4_100_000)]
        {
            assert_eq!(duel_count(text), Ok(count));
        }
        assert_eq!(duel_count("1,000,000"), Ok(1_000_000));
    }

    #[test]
    fn a_duel_count_is_whole_positive_and_unambiguous() {
        for text in ["0", "-5", "1.5", "1e13", "nan", "inf", "", "many", "1.500k"] {
            assert!(duel_count(text).is_err(), "{text}");
        }
    }
}
