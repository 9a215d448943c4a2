//! The progress bar.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::interrupt::Heed;
use super::{Console, Error, console};
use crate::report::words;
use crate::sim::Monitor;
use crate::text;

/// Work that is done sooner than this needs no bar.
const PATIENCE: Duration = Duration::from_millis(200);

/// A bar on standard error, if that is a terminal, until this is dropped. Meanwhile Ctrl-C asks the work to stop.
pub struct Progress {
    bar: ProgressBar,
    /// Whether the bar is still to appear.
    is_due: AtomicBool,
    heed: Heed,
    keeps_partial: bool,
}

impl Progress {
    /// Counts duels, toward a total if that is known.
    pub fn new(console: &Console, duels: Option<u64>) -> Self {
        Progress::of(console, duels, "duels")
    }

    /// Counts anything else, such as `states`.
    pub fn of(console: &Console, total: Option<u64>, unit: &str) -> Self {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Progress {
            bar: bar.with_style(style(total.is_some(), unit)),
            is_due: (!console.quiet).into(),
            heed: Heed::new(),
            keeps_partial: false,
        }
    }

    /// For work that reports what it had finished when it is interrupted.
    pub fn keeping_partial(mut self) -> Self {
        self.keeps_partial = true;
        self
    }

    /// Says beside the bar what is going on.
    pub fn doing(&self, what: &str) {
        self.bar.set_message(text::line(what));
    }

    /// Takes the bar away, and fails if the work was interrupted.
    pub fn finish(self) -> Result<(), Error> {
        if self.should_stop() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

impl Monitor for Progress {
    fn played(&self, duels: u64) {
        if self.is_due.load(Relaxed) && self.bar.elapsed() > PATIENCE && self.is_due.swap(false, Relaxed) {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(duels);
        if self.keeps_partial {
            self.heed.has_results();
        }
    }

    fn revise(&self, old: u64, new: u64) {
        self.bar.inc_length(new);
        self.bar.dec_length(old);
    }

    fn should_stop(&self) -> bool {
        self.heed.should_stop()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn style(has_total: bool, unit: &str) -> ProgressStyle {
    let colour = if console::takes_colour(&io::stderr()) { ".cyan" } else { "" };
    let template = if has_total {
        format!("{{bar:24{colour}}} {{percent:>3}}%  {{rate}} {unit}/s  {{eta}} left  {{wide_msg}}")
    } else {
        format!("{{human_pos}} {unit}  {{rate}} {unit}/s  {{elapsed}}  {{wide_msg}}")
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&match state.per_sec() {
            rate if rate >= 1e6 => format!("{:.1}M", rate / 1e6),
            rate => words::count(rate as u64),
        });
    };
    ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar()).with_key("rate", rate)
}
