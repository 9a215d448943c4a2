//! One module per question that a designer asks.

mod contest;
mod default_tactics;

pub use contest::Contest;

pub mod expect;
pub mod metric;
pub mod summary;
pub mod tournament;
