//! `randori man`

use std::io;

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::{Cli, Console, Error, Status};

const EXAMPLES: &str = "\
Examples:
  randori man | man -l -
  randori man > ~/.local/share/man/man1/randori.1";

/// Print the man page, which covers every command
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_: Args, console: &Console) -> Result<Status, Error> {
    console.print(page().map_err(Error::Stdout)?).map(|()| Status::Done)
}

fn page() -> io::Result<Vec<u8>> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    examples(&program).to_writer(&mut page)?;
    for command in program.get_subcommands() {
        page.extend(section(command)?.bytes());
    }
    Ok(page)
}

/// A command's own page, as one section with its headings a level down.
fn section(command: &Command) -> io::Result<String> {
    let own_flags = command.clone().mut_args(|flag| {
        let is_shared = flag.is_global_set() || flag.get_id() == "help";
        flag.hide(is_shared)
    });
    let (man, mut body) = (Man::new(own_flags), Vec::new());
    man.render_synopsis_section(&mut body)?;
    man.render_options_section(&mut body)?;
    examples(command).to_writer(&mut body)?;
    let mut head = Roff::new();
    head.control("SH", [format!("RANDORI {}", command.get_name().to_uppercase()).as_str()]);
    head.text([roman(command.get_about().map(ToString::to_string).unwrap_or_default())]);
    Ok(head.render() + &String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS "))
}

fn examples(command: &Command) -> Roff {
    let mut roff = Roff::new();
    for paragraph in command.get_after_help().map(ToString::to_string).unwrap_or_default().split("\n\n") {
        // Commands keep their lines; prose is filled.
        let fill = if paragraph.contains("\n  ") { "nf" } else { "fi" };
        roff.control("PP", []).control(fill, []).text([roman(paragraph)]).control("fi", []);
    }
    roff
}
