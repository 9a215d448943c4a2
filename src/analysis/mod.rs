//! One module per question that a designer asks.

mod chosen;
mod contest;
mod default_tactics;
mod lead;
mod plan;
#[cfg(test)]
mod samples;

pub use chosen::Chosen;
pub use contest::Contest;

pub mod background;
pub mod coach;
pub mod compare;
pub mod expect;
pub mod labels;
pub mod metric;
pub mod odds;
pub mod replay;
pub mod rulings;
pub mod run;
pub mod shard;
pub mod solve;
pub mod summary;
pub mod sweep;
pub mod tournament;
pub mod tried;
pub mod tune;
pub mod variants;
pub mod worth;
