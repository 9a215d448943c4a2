//! What the flags ask of a run, and its scenario does not hold.

use crate::study::shard::Part;

#[derive(Clone)]
pub struct Options {
    pub extent: Extent,
    /// The DVs at which each DV move's odds are given, beside its own.
    pub dvs: Vec<i32>,
    pub coach: bool,
    pub no_checks: bool,
}

/// Which duels to play.
#[derive(Clone, Copy)]
pub enum Extent {
    Whole,
    Shard(Part),
    /// Until no win rate's interval reaches further than `margin` either way.
    Precise {
        margin: f64,
        most_duels: u64,
    },
}
