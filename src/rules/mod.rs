//! Plays one duel. No I/O, no threads, no text.

mod ids;
mod profile;
mod setup;

pub use ids::Named;
pub(crate) use ids::named;
pub use profile::Profile;
pub use setup::*;
