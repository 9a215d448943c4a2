//! `randori completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Console, Error, Status};

const EXAMPLES: &str = "\
Examples:
  randori completions bash > ~/.local/share/bash-completion/completions/randori
  randori completions zsh > ~/.zfunc/_randori
  randori completions fish > ~/.config/fish/completions/randori.fish";

/// Print a script that makes a shell complete randori's commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "randori", &mut script);
    console.print(script).map(|()| Status::Done)
}
