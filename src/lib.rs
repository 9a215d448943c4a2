//! A balance tool for tabletop close combat.
//!
//! Load a [`Scenario`], change any value by its path, run it, and read the [`Results`]. Reports, charts and the
//! other analyses belong to the `randori` program.
//!
//! ```
//! let mut scenario = randori::Scenario::from_toml(
//!     r#"
//!     system = "red"
//!     duels = 20_000
//!     fighters.mei = { dex = 8, body = 6, will = 7, skills = { aikido = 6, evasion = 6 } }
//!     fighters.guard = { dex = 7, body = 8, will = 6, skills = { brawling = 6, evasion = 6 } }
//!     "#,
//! )?;
//! let unarmored = scenario.run()?;
//! let armored = scenario.set("fighters.guard.armor", "kevlar")?.run()?;
//!
//! let mei = |results: &randori::Results| results.side("mei").unwrap().win_rate;
//! assert!(mei(&armored).high < mei(&unarmored).low);
//! assert_eq!(scenario.run_on_threads(1)?, armored);
//! assert!(scenario.set("fighters.guard.armor", "kevlra").unwrap_err().to_string().contains("kevlar"));
//! # Ok::<(), randori::Error>(())
//! ```

mod cli;
mod exact;
mod library;
mod questions;
mod report;
mod rules;
mod scenario;
mod sim;
mod stats;
mod study;
mod tactics;
mod text;

pub use library::{Error, Estimate, Results, Scenario, Side};

/// The `randori` program. It is no part of the library's interface.
#[doc(hidden)]
pub fn command_line() -> std::process::ExitCode {
    cli::main()
}
