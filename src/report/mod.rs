//! Results become tables and chart descriptions once; one module per format renders those.
//!
//! A command fills in a [`Report`], prints [`terminal::render`] of it, and hands [`Report::files`] to
//! [`folder::replace`].

pub mod chart;
mod data;
pub mod excerpt;
mod file;
pub mod folder;
pub mod markdown;
mod model;
mod name;
pub mod page;
mod render;
#[cfg(test)]
mod samples;
pub mod terminal;
pub mod words;

pub use data::{Data, Value};
pub use file::File;
pub use model::{Block, Cell, Histogram, Report, Table};
