//! Plays one duel. No I/O, no threads, no text.
//!
//! A [`Setup`] is compiled to a [`Matchup`]. A [`Duel`] of it asks a [`Chance`] for outcomes and tells an
//! [`Observer`] what happened, so sampling, replaying and solving all run the same rules.

mod carried;
mod chains;
mod chance;
mod dice;
mod duel;
mod event;
mod footings;
mod group;
mod ids;
mod matchup;
mod modifiers;
mod notes;
mod options;
mod profile;
mod setup;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod total;

pub use carried::WeaponId;
pub use chance::{Chance, Place};
pub use dice::{DamageRoll, Dice, Roll};
pub use duel::{DICE_PER_ROUND, Duel, GAUGES, Gauges, USUAL_DICE};
pub use event::*;
pub use ids::Named;
pub(crate) use ids::named;
pub use matchup::{Counted, Lists, Matchup};
#[cfg(test)]
pub use notes::MAX_BORNE;
pub use notes::{Burden, MAX_COUNTS, MAX_COUNTS_BY_ENEMY, Notes, Source};
pub use options::{Combo, Fact};
pub use profile::Profile;
pub use setup::*;
pub use state::{Fighter as FighterState, State, Turn as TurnState};
pub use status::Status;
pub use total::{Total, Why};
