//! Ctrl-C, and the signals by which a scheduler or a closing terminal asks the program to end.
//!
//! Work that holds a [`Heed`] is asked to stop, so that it can keep what it has finished. At any other time, or if
//! the work does not look soon, the program just ends: reports are written so that this loses none.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

/// How long the work has to notice.
const GRACE: Duration = Duration::from_millis(800);
/// The same once there are results to lose. An overloaded machine may be slow to notice.
const GRACE_TO_KEEP: Duration = Duration::from_secs(5);
/// A signal often comes twice, once to the program and once to its group. That is no second Ctrl-C.
const ECHO: Duration = Duration::from_millis(100);

/// The first to arrive, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
static HEEDS: AtomicUsize = AtomicUsize::new(0);
static HAS_RESULTS: AtomicBool = AtomicBool::new(false);
static IS_NOTICED: AtomicBool = AtomicBool::new(false);

/// Until it is dropped, a signal does not end the program at once.
pub struct Heed(());

impl Heed {
    pub fn new() -> Heed {
        static LISTENING: Once = Once::new();
        HEEDS.fetch_add(1, SeqCst);
        LISTENING.call_once(system::listen);
        Heed(())
    }

    /// The work has finished something that it would keep.
    pub fn has_results(&self) {
        HAS_RESULTS.store(true, SeqCst);
    }

    /// Whoever is told `true` must wind up.
    pub fn should_stop(&self) -> bool {
        let is_asked = SIGNAL.load(SeqCst) != 0;
        if is_asked {
            IS_NOTICED.store(true, SeqCst);
        }
        is_asked
    }
}

impl Drop for Heed {
    fn drop(&mut self) {
        HEEDS.fetch_sub(1, SeqCst);
    }
}

/// Ends the program by the signal that it got, if any. A shell leaves its loop only for a command that ends so.
pub fn pass_on() {
    match SIGNAL.load(SeqCst) {
        0 => {}
        signal => system::end_by(signal),
    }
}

/// Returns only if the work is winding up.
fn ask_to_stop(signal: i32) {
    SIGNAL.store(signal, SeqCst);
    let (asked, grace) = (Instant::now(), if HAS_RESULTS.load(SeqCst) { GRACE_TO_KEEP } else { GRACE });
    while asked.elapsed() < grace && HEEDS.load(SeqCst) > 0 && !IS_NOTICED.load(SeqCst) {
        thread::sleep(Duration::from_millis(10));
    }
    if !IS_NOTICED.load(SeqCst) {
        system::end_by(signal);
    }
}

/// What to do about each signal, on a thread of its own. Only a person's second Ctrl-C cuts the winding up short.
fn handler() -> impl FnMut(i32) + Send {
    let mut first: Option<Instant> = None;
    move |signal| match first {
        None => {
            first = Some(Instant::now());
            ask_to_stop(signal);
        }
        Some(first) if signal == system::SIGINT && first.elapsed() > ECHO => system::end_by(signal),
        Some(_) => {}
    }
}

#[cfg(unix)]
mod system {
    pub use signal_hook::consts::SIGINT;
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;

    pub fn listen() {
        let wanted = [SIGINT, SIGTERM].into_iter().chain(may_hang_up().then_some(SIGHUP));
        // Without a handler a signal still ends the program.
        if let Ok(mut signals) = Signals::new(wanted) {
            let _ = std::thread::Builder::new().spawn(move || signals.forever().for_each(super::handler()));
        }
    }

    /// Under `nohup` SIGHUP is ignored, and a handler would undo that. Where there is no telling, it is left alone.
    fn may_hang_up() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status
            .lines()
            .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        ignored.is_some_and(|mask| mask & (1 << (SIGHUP - 1)) == 0)
    }

    pub fn end_by(signal: i32) -> ! {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal)
    }
}

#[cfg(windows)]
mod system {
    use crate::cli::error::Status;

    pub const SIGINT: i32 = 2;

    pub fn listen() {
        let mut handle = super::handler();
        // Without a handler Ctrl-C still ends the program.
        let _ = ctrlc::set_handler(move || handle(SIGINT));
    }

    pub fn end_by(_: i32) -> ! {
        std::process::exit(Status::Interrupted as i32)
    }
}
