//! What is the exact answer?

mod charts;
mod report;
mod wording;

pub use report::{CHARTS, DATA, metrics, report, verdict};
