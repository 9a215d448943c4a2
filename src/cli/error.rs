//! How a command can end.

use std::io;
use std::process::ExitCode;

use crate::report::folder::WriteError;
use crate::scenario;

/// The exit status. Where several apply, take the `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A balance expectation failed, or a target cannot be reached.
    Unmet = 1,
    BadInput = 2,
    CouldNotWrite = 3,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        ExitCode::from(status as u8)
    }
}

/// Why a command gave up. [`super::Console::fail`] prints it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Scenario(#[from] scenario::Error),
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("cannot write to standard output: {0}. Check the file or disk that it goes to.")]
    Stdout(io::Error),
    #[error("interrupted. Nothing was written.")]
    Interrupted,
}

impl Error {
    /// Bad input that is not in a scenario. The message says what is wrong, and what to do.
    pub fn input(message: impl Into<String>) -> Self {
        Error::Input(message.into())
    }

    pub fn status(&self) -> Status {
        match self {
            Error::Scenario(_) | Error::Input(_) => Status::BadInput,
            Error::Write(_) | Error::Stdout(_) => Status::CouldNotWrite,
            Error::Interrupted => Status::Interrupted,
        }
    }
}

impl From<scenario::Problem> for Error {
    fn from(problem: scenario::Problem) -> Self {
        Error::Scenario(problem.into())
    }
}
