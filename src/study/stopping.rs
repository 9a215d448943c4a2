//! Work that Ctrl-C may cut short.

use crate::sim::{self, Monitor};

/// The monitor asked to stop before the work was done.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// Does the work for each item, keeping every thread busy, unless the monitor stops it.
pub fn try_each<T: Send, U: Send>(
    items: Vec<T>,
    monitor: &dyn Monitor,
    work: impl Fn(T) -> Result<U, Stopped> + Sync,
) -> Result<Vec<U>, Stopped> {
    let done = sim::in_turn(items, |item| if monitor.should_stop() { Err(Stopped) } else { work(item) });
    if monitor.should_stop() { Err(Stopped) } else { done.into_iter().collect() }
}
