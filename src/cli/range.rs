//! The flags that describe a range of play.

use super::Error;
use crate::scenario::{Draft, limits};
use crate::study::situations::USUAL_MOST;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct AcrossArgs {
    /// Add an axis to the range of play, such as "fighters.*.body=4..8:2"; may be repeated
    #[arg(long, value_name = "PATH=VALUES", display_order = 500)]
    across: Vec<String>,
    /// Play at most this many situations: past that, a balanced sample [default: 200]
    #[arg(long, value_name = "N", display_order = 500)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=limits::SITUATIONS as i64))]
    situations: Option<u16>,
}

impl AcrossArgs {
    pub fn added_to(&self, mut draft: Draft) -> Result<Draft, Error> {
        self.across.iter().try_for_each(|axis| draft.add_axis("--across", axis))?;
        Ok(draft)
    }

    pub fn most(&self) -> usize {
        self.situations.map_or(USUAL_MOST, usize::from)
    }
}
