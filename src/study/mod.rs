//! What the questions share: contests, variants, pairings, metrics, expectations and shards.

mod chosen;
mod contest;
#[cfg(test)]
pub mod samples;
mod stopping;

pub use chosen::Chosen;
pub use contest::{Contest, has_open_lists};
pub use stopping::{Stopped, try_each};

pub mod background;
pub mod expect;
pub mod gear;
pub mod labels;
pub mod metric;
pub mod pairings;
pub mod playbook;
pub mod replay;
pub mod shard;
pub mod situations;
pub mod style_share;
pub mod summary;
pub mod tried;
pub mod variants;
