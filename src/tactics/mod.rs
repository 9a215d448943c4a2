//! Finds good lists by playing. It knows no rule: only the lines and facts that the engine offers, and duels that
//! can be played on from any choice.
//!
//! A round of learning spars to learn what a state is worth, tries other lines at sampled choices, and
//! fits the lists to the results. Whole lists are then raced. [`defaults()`] does this for everyone at once on a small
//! budget, and [`Reply`] for one team on a large one.
//!
//! The search has dice of its own, and counts its cost in turns. So what it finds depends on the setup alone.

mod better;
mod class;
mod defaults;
mod depth;
mod dice;
mod edits;
mod fit;
mod lead;
mod learn;
mod menu;
mod plan;
mod polish;
mod pool;
mod race;
mod reply;
mod rollouts;
mod seats;
mod sketches;
mod sparring;
mod standings;
mod strata;
mod table;
mod track;
mod trials;
mod value;

pub use defaults::{Defaults, defaults};
pub use depth::Depth;
#[cfg(test)]
pub use dice::Dice;
pub use plan::{Lineup, Open, Plan};
pub use pool::{Against, Matrix, Picks, Pool};
pub use reply::Reply;
pub use seats::{Seats, is_mirror, leading_side, side_of, teams};
pub use track::WORTHWHILE;

use crate::rules::Setup;

/// No scenario can have a seed this large, so every run's duels are fresh to the lists that were found on it.
pub const SEED: u64 = 1 << 61;

/// While lists are chosen, a duel is a draw after this many rounds.
const MOST_ROUNDS: u16 = 60;

/// A budget in duels buys this many turns for each. Short duels get some more, and endless ones no more than long ones.
fn usual_turns(setup: &Setup, measured: f32) -> f32 {
    let fighters = setup.sheets.len() as f32;
    measured.clamp(4.0 * fighters, 10.0 * fighters).min(50.0)
}

/// The setup without anyone's lists, and with a round limit that makes it quick to play.
pub fn bare(setup: &Setup) -> Setup {
    let mut bare = setup.clone();
    bare.max_rounds = setup.max_rounds.min(MOST_ROUNDS);
    bare.sheets.iter_mut().for_each(|sheet| Plan::default().give_to(sheet));
    bare
}
