//! Every side of a cast against every other.
//!
//! Each pair plays the duels that `run --versus` would, the side that is first in the file going first; in a large
//! cast, with default tactics from a repertoire. So all pairs share their dice, and a side's score takes its interval
//! from lanes that run across its pairs.

mod coached;
mod equilibrium;
mod findings;
mod habits;
mod prose;
mod report;
mod schedule;
mod shard;
mod standings;

pub use report::{CHARTS, DATA};
pub use schedule::{Options, Played, Tournament};
