//! Stable sorts that share one compiled copy. The standard ones are compiled again at every use, which would be a
//! tenth of the release build, so they are kept for hot loops.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);
    fn least_first<F: Into<f64>>(&mut self, figure: impl Fn(&T) -> F);
    fn greatest_first<F: Into<f64>>(&mut self, figure: impl Fn(&T) -> F);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|one, other| compare(&self[one], &self[other]));
        swaps.into_iter().enumerate().for_each(|(place, from)| self.swap(place, from));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    fn least_first<F: Into<f64>>(&mut self, figure: impl Fn(&T) -> F) {
        self.order_by(|one, other| figure(one).into().total_cmp(&figure(other).into()));
    }

    fn greatest_first<F: Into<f64>>(&mut self, figure: impl Fn(&T) -> F) {
        self.order_by(|one, other| figure(other).into().total_cmp(&figure(one).into()));
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // An item at an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_order_is_that_of_the_standard_stable_sort() {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        for count in 0..200 {
            let items: Vec<(u32, usize)> = (0..count).map(|place| (dice.next_u32() % 20, place)).collect();
            let sorted = |sort: fn(&mut [(u32, usize)])| {
                let mut items = items.clone();
                sort(&mut items);
                items
            };
            let rising = sorted(|items| items.sort_by_key(|&(key, _)| key));
            let falling = sorted(|items| items.sort_by_key(|&(key, _)| std::cmp::Reverse(key)));
            assert_eq!(sorted(|items| items.order_by_key(|&(key, _)| key)), rising);
            assert_eq!(sorted(|items| items.least_first(|&(key, _)| key)), rising);
            assert_eq!(sorted(|items| items.greatest_first(|&(key, _)| key)), falling);
        }
    }
}
