//! Tests of the `randori` program, as its users run it. They are one test program, since linking is slow.

mod support;

mod scenario_files;
mod usage;
