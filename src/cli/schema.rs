//! `randori schema`

use super::{Console, Error, Status};
use crate::scenario;

const EXAMPLES: &str = "\
Examples:
  randori schema > randori.schema.json

Then make this the first line of a scenario, for editors that use Taplo or Tombi:
  #:schema ./randori.schema.json";

/// Print a JSON Schema of scenario files, so that an editor can complete and check them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_: Args, console: &Console) -> Result<Status, Error> {
    console.print(format!("{:#}\n", scenario::schema())).map(|()| Status::Done)
}
