//! Plays one duel. No I/O, no threads, no text.
//!
//! A [`Setup`] is compiled to a [`Matchup`]. A [`Duel`] of it asks a [`Chance`] for outcomes and tells an
//! [`Observer`] what happened, so sampling, replaying and solving all run the same rules.

mod carried;
mod chance;
mod dice;
mod duel;
mod event;
mod ids;
mod matchup;
mod modifiers;
#[allow(dead_code)]
mod options;
mod profile;
mod setup;
mod state;
mod status;
#[cfg(test)]
mod tests;

pub use carried::WeaponId;
pub use chance::{Chance, Place};
pub use dice::{DamageRoll, Dice, Roll};
#[allow(unused_imports)]
pub use duel::{
    DEAD_AT, DICE_PER_ROUND, Duel, GAUGES, Gauges, USUAL_DICE, armor_that_counts, dodges_shot,
    margin_to_break_hold,
};
pub use event::*;
pub use ids::Named;
pub(crate) use ids::named;
pub use matchup::{Counted, Lists, Matchup};
pub use modifiers::{Total, Why};
#[allow(unused_imports)]
pub use options::Fact;
pub use profile::Profile;
pub use setup::*;
pub use state::{Fighter as FighterState, State, Turn as TurnState};
pub use status::Status;
