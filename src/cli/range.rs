//! The flags that describe a range of play.

use super::idle_flags::ignored;
use super::{Console, Error};
use crate::scenario::{Draft, Scenario, limits};
use crate::study::expect::RangeTests;
use crate::study::metric::Format;
use crate::study::situations::{Situations, USUAL_MOST};
use crate::study::variants::{Ranged, Variant};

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

#[derive(clap::Args, Clone, Debug, Default)]
pub struct RangeArgs {
    /// Work over the range of play: the scenario's [across], or else a stock range. --across implies it
    #[arg(long, display_order = 500)]
    survey: bool,
    #[command(flatten)]
    axes: AcrossArgs,
}

/// The help of `--survey`, where it is for nothing else.
pub const FOR_TESTS: &str = "Judge the [[expect]] tables over the range of play. --across implies it";
/// The ids of its flags, for `conflicts_with_all`.
pub const RANGE_FLAGS: [&str; 3] = ["survey", "across", "situations"];

impl RangeArgs {
    /// The range, if one is asked for. If not, it says that the scenario's own is ignored.
    pub fn situations(
        &self,
        draft: &Draft,
        format: Format,
        console: &Console,
    ) -> Result<Option<Situations>, Error> {
        if self.survey || !self.axes.across.is_empty() || self.axes.situations.is_some() {
            return Ok(Some(Situations::new(&self.axes.added_to(draft.clone())?, format, self.axes.most())?));
        }
        if draft.has_axes() {
            console.note(
                "[across] is ignored: this is the scenario as written. `randori survey` and --survey use it.",
            );
        }
        Ok(None)
    }

    /// The scenario as written, over the range if one is asked for.
    pub fn over(&self, written: Variant, console: &Console) -> Result<Variant, Error> {
        match self.situations(&written.scenario().draft, written.format(), console)? {
            Some(situations) => Ok(Variant::Range(Ranged::as_written(situations)?)),
            None => Ok(written),
        }
    }

    /// If a range is asked for, takes the scenario's balance tests away to be judged over it.
    pub fn take_tests(
        &self,
        scenario: &mut Scenario,
        format: Format,
        console: &Console,
    ) -> Result<Option<RangeTests>, Error> {
        let Some(situations) = self.situations(&scenario.draft, format, console)? else { return Ok(None) };
        if scenario.expectations.is_empty() {
            console.warn(&ignored(
                "survey",
                "here it is for [[expect]] tables, and there are none. Use `randori survey`",
            ));
        }
        scenario.draft = self.axes.added_to(scenario.draft.clone())?;
        scenario.expectations = [].into();
        Ok(Some(RangeTests::new(situations)?))
    }
}
