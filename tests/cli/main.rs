//! Tests of the `randori` program, as its users run it. They are one test program, since linking is slow.

mod support;

mod acceptance;
mod armed;
mod balance;
mod batch;
mod book;
#[cfg(unix)]
mod browser;
mod changes;
mod coach;
#[cfg(unix)]
mod docs;
mod experiments;
#[cfg(unix)]
mod faults;
mod formats;
mod homebrew;
mod init;
mod layers;
mod odds;
mod pages;
mod replay;
mod rosters;
mod run;
mod scenario_files;
mod shards;
mod solve;
mod survey;
mod tournament;
mod usage;
mod verdicts;
mod workbench;
