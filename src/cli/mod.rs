//! The command line: flags in, call, print. The only place that knows the terminal and exit statuses.
//!
//! A command is a file with its `Args` and a `run`, and a line in each of the two lists below. One that makes a
//! report returns it as an [`Answer`], and neither writes nor prints it.

mod answer;
mod console;
mod error;
mod flags;
mod idle_flags;
mod interrupt;
mod output;
mod progress;
mod range;
mod watch;
mod workbench;

mod book;
mod check;
mod coach;
mod compare;
mod completions;
mod import;
mod init;
mod man;
mod merge;
mod moves;
mod odds;
mod replay;
mod rulings;
mod run;
mod schema;
mod solve;
mod survey;
mod sweep;
mod tournament;
mod tune;
mod worth;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use answer::Answer;
use console::Console;
use error::{Error, Status};
use flags::{CastArgs, ScenarioArgs};
use output::OutputArgs;
use progress::Progress;

const AFTER_HELP: &str = "\
Examples:
  randori init
  randori run starter.toml

Exit status: 0 done; 1 an expectation failed or a target cannot be reached; 2 bad input or usage; \
3 could not write; 130 interrupted.";

/// Plays millions of tabletop duels from a scenario file, and says who wins, how often and why
#[derive(Parser)]
#[command(name = "randori", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use; no result depends on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Show no progress and no summary, only warnings and errors
    #[arg(long, short, global = true, display_order = 900)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Run(run::Args),
    Odds(odds::Args),
    Replay(replay::Args),
    Sweep(sweep::Args),
    Tune(tune::Args),
    Worth(worth::Args),
    Rulings(rulings::Args),
    Compare(compare::Args),
    Tournament(tournament::Args),
    Survey(survey::Args),
    Book(book::Args),
    Merge(merge::Args),
    Coach(coach::Args),
    Check(check::Args),
    Moves(moves::Args),
    Import(import::Args),
    Solve(solve::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// How a command ended, if it did not fail.
#[allow(clippy::large_enum_variant, reason = "there is one to a command")]
enum Outcome {
    Answered(Answer),
    /// It makes no report, and has said all that it had to.
    Printed(Status),
}

impl Command {
    fn carry_out(self, console: &Console) -> Status {
        match self.run(console) {
            Ok(Outcome::Answered(answer)) => answer.deliver(console),
            Ok(Outcome::Printed(status)) => status,
            Err(error) => console.fail(&error),
        }
    }

    fn run(self, console: &Console) -> Result<Outcome, Error> {
        use Outcome::{Answered, Printed};
        Ok(match self {
            Command::Init(args) => Printed(init::run(args, console)?),
            Command::Run(args) => Answered(run::run(args, console)?),
            Command::Odds(args) => Answered(odds::run(args)?),
            Command::Replay(args) => Printed(replay::run(args, console)?),
            Command::Sweep(args) => Answered(sweep::run(args, console)?),
            Command::Tune(args) => Answered(tune::run(args, console)?),
            Command::Worth(args) => Answered(worth::run(args, console)?),
            Command::Rulings(args) => Answered(rulings::run(args, console)?),
            Command::Compare(args) => Answered(compare::run(args, console)?),
            Command::Tournament(args) => Answered(tournament::run(args, console)?),
            Command::Survey(args) => Answered(survey::run(args, console)?),
            Command::Book(args) => Printed(book::run(args, console)?),
            Command::Merge(args) => Answered(merge::run(args, console)?),
            Command::Coach(args) => Answered(coach::run(args, console)?),
            Command::Check(args) => Printed(check::run(args, console)?),
            Command::Moves(args) => Printed(moves::run(args, console)?),
            Command::Import(args) => Printed(import::run(args, console)?),
            Command::Solve(args) => Answered(solve::run(args, console)?),
            Command::Schema(args) => Printed(schema::run(args, console)?),
            Command::Completions(args) => Printed(completions::run(args, console)?),
            Command::Man(args) => Printed(man::run(args, console)?),
        })
    }
}

pub fn main() -> ExitCode {
    // The shells of Windows leave `*.toml` for the program to expand.
    let parsed = Cli::command().try_get_matches_from(wild::args_os());
    let (cli, flags) = match parsed.and_then(|flags| Ok((Cli::from_arg_matches(&flags)?, flags))) {
        Ok(parsed) => parsed,
        Err(usage) => return Console::new(false).usage(&usage).into(),
    };
    let console = Console::new(cli.quiet);
    idle_flags::warnings(&flags).iter().for_each(|warning| console.warn(warning));
    let is_watching =
        flags.subcommand().is_some_and(|(_, own)| matches!(own.try_get_one("watch"), Ok(Some(true))));
    let status = match start_threads(cli.threads) {
        Ok(()) if is_watching => watch::repeat(&console, || match Cli::from_arg_matches(&flags) {
            Ok(cli) => cli.command.carry_out(&console),
            Err(usage) => console.usage(&usage),
        }),
        Ok(()) => Ok(cli.command.carry_out(&console)),
        Err(error) => Err(error),
    };
    let status = status.unwrap_or_else(|error| console.fail(&error));
    interrupt::pass_on();
    status.into()
}

/// This thread is one of the pool, so with `--threads 1` it does all the work.
fn start_threads(threads: Option<u16>) -> Result<(), Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    (pool.use_current_thread().build_global()).map_err(|cause| {
        Error::input(format!("cannot start the threads: {cause}. Ask for fewer with --threads."))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_sound_flags_and_an_example_in_its_help() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("randori {}", command.get_name())), "{}", command.get_name());
        }
    }
}
