//! Tests of the `randori` program, as its users run it. They are one test program, since linking is slow.

mod support;

#[cfg(unix)]
mod browser;
mod pages;
mod scenario_files;
mod tournament;
mod usage;
