//! Fighters as people type them on a character sheet, which rosters and stat blocks both come down to.

pub mod armor;
mod entry;
mod fighters;
pub mod gear;
pub mod skills;
pub mod tokens;
pub mod weapons;

pub use entry::Entry;
pub use fighters::{Fighters, Naming, as_id};

/// What a number beside a skill is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Levels,
    /// Stat + level.
    Bases,
}

/// What a number beside `Initiative` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initiative {
    Bonus,
    /// REF + bonus.
    Total,
}
