//! A balance tool for tabletop close combat.

mod analysis;
mod cli;
mod report;
mod rules;
mod scenario;
mod sim;
mod stats;
