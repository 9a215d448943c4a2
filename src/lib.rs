//! A balance tool for tabletop close combat.

mod analysis;
mod cli;
mod report;
mod rules;
mod scenario;
mod sim;
mod stats;

/// The `randori` program. It is no part of the library's interface.
#[doc(hidden)]
pub fn command_line() -> std::process::ExitCode {
    cli::main()
}
