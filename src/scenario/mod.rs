//! Turns text into a checked, compiled matchup.
//!
//! A [`Draft`] is a file's values with where each came from. Change it by path, then [`Draft::check`] it for
//! a [`Scenario`], or [`Draft::cast`] it for any two of many sides.

pub mod across;
mod bases;
mod cast;
mod checked;
mod compile;
mod conform;
pub mod cookbook;
mod copies;
mod describe;
mod draft;
mod edit;
mod heirs;
pub mod inputs;
mod label;
mod language;
pub mod limits;
mod lines;
mod lookup;
mod merge;
pub mod number;
mod opposition;
mod origin;
mod overlap;
pub mod params;
mod path;
mod possible;
mod presets;
mod printed_moves;
mod problem;
#[cfg(test)]
pub mod random;
mod read;
mod resolved;
mod schema;
mod spelling;
mod step;
pub mod stock;
#[cfg(test)]
mod tests;
mod tidy;
mod to_red;
mod tree;
mod view;
mod warnings;
mod wildcard;

pub use cast::Cast;
pub use checked::{Authorship, Expectation, Fighter, Scenario, Side};
pub use draft::Draft;
pub use edit::Editor;
pub use heirs::Heir;
pub use label::Label;
pub use opposition::Opposition;
pub use origin::Origin;
pub use path::Change;
pub use problem::{Error, Problem};
pub use read::{Hints, Scale};
pub use resolved::Ruling;
pub use schema::schema;
pub use spelling::{did_you_mean, nearest};
pub use tidy::toml_lines;
