//! Is it fair at the tables that will use it? The duel, or the cast's tournament, in every situation of a range.

mod charts;
mod findings;
mod holds;
mod moves;
mod play;
mod pooled;
mod prose;
mod rated;
mod report;
mod shard;

pub use play::Surveyed;

use crate::scenario::{Draft, Error, Scenario};
use crate::study::metric::Format;
use crate::study::situations::Situations;
use moves::Trial;

/// The name of the command, its main CSV file and its main chart.
pub const NAME: &str = "survey";
/// Its CSV files, each of which has a chart.
pub const DATA: &[&str] = &[NAME, "situations", "move_table", "holds"];

/// What the flags ask for, and the scenario does not hold. Shards store it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// The most to play.
    pub situations: usize,
    /// The DVs at which each move is tried, beside its own.
    pub dvs: Vec<i32>,
    pub strict: bool,
}

pub struct Survey {
    pub situations: Situations,
    pub options: Options,
    /// The rows of `move_table.csv`.
    trials: Vec<Trial>,
}

impl Survey {
    /// A cast of more than two sides, with no `versus`, plays its tournament.
    pub fn new(draft: &Draft, options: Options) -> Result<Survey, Error> {
        let format = if draft.cast()?.is_open() { Format::Tournament } else { Format::Duel };
        let situations = Situations::new(draft, format, options.situations)?;
        Ok(Survey { trials: moves::trials(&situations, &options.dvs), situations, options })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.situations.written
    }

    fn is_duel(&self) -> bool {
        self.situations.format == Format::Duel
    }
}
