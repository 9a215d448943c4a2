//! What is the exact answer?

mod charts;
mod report;

pub use report::{CHARTS, DATA, metrics, report, verdict};
