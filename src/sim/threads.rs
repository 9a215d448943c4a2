//! Ways to spread work over the current rayon pool.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::stats::Order;

/// What is left for a worker to do.
pub type Queue<'q, T> = &'q mut dyn Iterator<Item = T>;

/// Maps in parallel, and keeps the order. Rayon's own iterators are compiled again at every use, and this is not.
pub fn at_once<T: Send, U: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    const ONCE: &str = "each job is done once, by one thread";
    let jobs: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_below(jobs.len(), &|index| {
        let (item, outcome) = &mut *jobs[index].lock().expect(ONCE);
        *outcome = item.take().map(&work);
    });
    jobs.into_iter().map(|job| job.into_inner().ok().and_then(|(_, outcome)| outcome).expect(ONCE)).collect()
}

#[inline(never)]
fn for_each_below(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// Starts a worker for each thread. They all take their items from one queue.
pub fn share_out<T, U: Send>(
    items: impl ExactSizeIterator<Item = T> + Send,
    worker: impl Fn(Queue<T>) -> U + Sync,
) -> Vec<U> {
    let workers = 0..rayon::current_num_threads().min(items.len());
    let queue = Mutex::new(items);
    at_once(workers, |_| worker(&mut std::iter::from_fn(|| queue.lock().ok()?.next())))
}

/// As [`at_once`], with no more items under way than there are threads. That starts new items whenever one waits for
/// its own parallel work, and then memory grows with their number.
pub fn in_turn<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    let worker =
        |queue: Queue<(usize, T)>| queue.map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut done: Vec<_> = share_out(items.into_iter().enumerate(), worker).into_iter().flatten().collect();
    done.order_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, outcome)| outcome).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outcomes_keep_the_order_of_their_items_however_the_work_is_nested() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let sum_below = |count: u64| at_once(0..count, |each| each).into_iter().sum::<u64>();
        let expected: Vec<u64> = (0..200u64).map(|count| count * count.saturating_sub(1) / 2).collect();
        assert_eq!(pool.install(|| at_once(0..200, sum_below)), expected);
        assert_eq!(pool.install(|| in_turn((0..200).collect(), sum_below)), expected);
    }
}
