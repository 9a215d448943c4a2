//! The progress bar, and Ctrl-C.

use std::io;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::{Console, Error, Status, console};
use crate::report::words;
use crate::sim::Monitor;
use crate::text;

/// Work that is done sooner than this needs no bar.
const PATIENCE: Duration = Duration::from_millis(200);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// How many [`Progress`] there are. With none, nobody would heed a request to stop.
static LISTENERS: AtomicUsize = AtomicUsize::new(0);

/// A bar on standard error, if that is a terminal, until this is dropped. Meanwhile Ctrl-C asks the work to stop;
/// a second Ctrl-C, or one at any other time, ends the program at once.
pub struct Progress {
    bar: ProgressBar,
    /// Whether the bar is still to appear.
    is_due: AtomicBool,
}

impl Progress {
    /// Counts duels, toward a total if that is known.
    pub fn new(console: &Console, duels: Option<u64>) -> Self {
        Progress::of(console, duels, "duels")
    }

    /// Counts anything else, such as `states`.
    pub fn of(console: &Console, total: Option<u64>, unit: &str) -> Self {
        LISTENERS.fetch_add(1, Relaxed);
        listen_for_ctrl_c();
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Progress { bar: bar.with_style(style(total.is_some(), unit)), is_due: (!console.quiet).into() }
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
    }

    fn revise(&self, old: u64, new: u64) {
        self.bar.inc_length(new);
        self.bar.dec_length(old);
    }

    fn should_stop(&self) -> bool {
        INTERRUPTED.load(Relaxed)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        LISTENERS.fetch_sub(1, Relaxed);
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

fn listen_for_ctrl_c() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        // Without a handler Ctrl-C still ends the program, and reports are written so that this loses none.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) || LISTENERS.load(Relaxed) == 0 {
                std::process::exit(Status::Interrupted as i32);
            }
        });
    });
}
