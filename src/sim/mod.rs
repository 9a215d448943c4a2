//! Plays many duels on rayon and tallies them.
//!
//! Duel N draws from the seed and N alone, and tallies are whole numbers, so no result depends on the threads.

mod arena;
mod histogram;
mod lane;
mod replay;
mod restraints;
mod results;
mod runner;
mod sampler;
mod tables;
mod tally;
mod threads;

pub use lane::Lane;
pub use replay::{Faces, Told, fingerprint, replay};
pub use restraints::Restraints;
pub use results::Results;
pub use runner::{Monitor, Uncounted, lanes_of, play, run};
pub use sampler::{Sampler, mix};
pub use tally::Tally;
pub use threads::{at_once, in_turn};
