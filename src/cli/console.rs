//! Standard output and standard error. Nothing else prints, since `println!` panics on a closed pipe.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};

use super::{Error, Status};
use crate::report::{Report, terminal};
use crate::scenario::Problem;

/// Longer lines of prose are hard to read.
const WIDEST: usize = 100;

pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Console { quiet }
    }

    /// Writes to standard output as it is, even with `--quiet`. A reader that has left, as `head` does, is no fault.
    pub fn print(&self, text: impl AsRef<[u8]>) -> Result<(), Error> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::Stdout(cause)),
            _ => Ok(()),
        }
    }

    /// A report's terminal form on standard output, even with `--quiet`.
    pub fn show(&self, report: &Report) -> Result<(), Error> {
        let width = terminal_size::terminal_size_of(io::stdout()).map_or(WIDEST, |(width, _)| width.0.into());
        self.print(terminal::render(report, width.min(WIDEST), takes_colour(&io::stdout())))
    }

    /// A line on standard error, unless `--quiet`.
    pub fn note(&self, text: &str) {
        if !self.quiet {
            complain(&format!("{}\n", terminal::harmless(text)));
        }
    }

    pub fn warn(&self, text: &str) {
        labelled("warning:", "33", text);
    }

    /// A scenario's warnings, each with its line of the file.
    pub fn problems(&self, problems: &[Problem]) {
        problems.iter().for_each(|problem| complain(&(problem.render(takes_colour(&io::stderr())) + "\n")));
    }

    /// Prints an error, and says what status it calls for.
    pub fn fail(&self, error: &Error) -> Status {
        match error {
            Error::Scenario(error) => complain(&error.render(takes_colour(&io::stderr()))),
            _ => labelled("error:", "31", &error.to_string()),
        }
        error.status()
    }

    /// Prints the help, the version or a mistake in the flags.
    pub fn usage(&self, usage: &clap::Error) -> Status {
        match usage.print() {
            _ if usage.use_stderr() => Status::BadInput,
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => self.fail(&Error::Stdout(cause)),
            _ => Status::Done,
        }
    }
}

/// Follows <https://no-color.org>.
pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
        // An older console on Windows shows escapes as text until it is told not to.
        && anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}

fn labelled(label: &str, colour: &str, text: &str) {
    let label =
        if takes_colour(&io::stderr()) { format!("\x1b[{colour}m{label}\x1b[0m") } else { label.into() };
    complain(&format!("{label} {}\n", terminal::harmless(text)));
}

fn complain(text: &str) {
    // There is nowhere left to report a failure of this.
    let _ = io::stderr().write_all(text.as_bytes());
}
