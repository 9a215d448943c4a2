//! A sample that is kept by circumstance, so that rare ones are not lost among the usual.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Of n items, a stratum keeps this many times the square root of n.
const KEPT: usize = 8;

/// The engine's word for the circumstances, and whether anyone strayed from its list to get there.
pub type Key = (u64, bool);

pub struct Strata<T>(IndexMap<Key, Stratum<T>, FxBuildHasher>);

pub struct Stratum<T> {
    pub kept: Vec<T>,
    /// Of all that it was given.
    pub weight: f32,
    given: usize,
}

impl<T> Default for Strata<T> {
    fn default() -> Self {
        Strata(IndexMap::default())
    }
}

impl<T> Strata<T> {
    #[inline(always)]
    pub fn add(&mut self, key: Key, weight: f32, item: impl FnOnce() -> T) {
        let stratum =
            self.0.entry(key).or_insert_with(|| Stratum { kept: Vec::new(), weight: 0.0, given: 0 });
        stratum.weight += weight;
        stratum.given += 1;
        if stratum.kept.len().pow(2) < KEPT * KEPT * stratum.given {
            stratum.kept.push(item());
        }
    }

    pub fn per(&mut self, duels: f32) {
        self.0.values_mut().for_each(|stratum| stratum.weight /= duels);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn weight(&self) -> f32 {
        self.0.values().map(|stratum| stratum.weight).sum()
    }

    pub fn stratum(&self, index: usize) -> &Stratum<T> {
        &self.0[index]
    }

    /// Items without end, each with the index of its stratum. The strata come in proportion to their `share`, and
    /// evenly from the first draw on.
    pub fn draws(&self, share: impl Fn(&Stratum<T>) -> f32) -> impl Iterator<Item = (usize, &T)> {
        let mut total = 0.0;
        let add = |stratum| {
            total += f64::from(share(stratum));
            total
        };
        let ends: Vec<f64> = self.0.values().map(add).collect();
        let (mut drawn, mut place) = (vec![0; ends.len()], 0.0);
        std::iter::from_fn(move || {
            place = (place + GOLDEN) % 1.0;
            let index = ends.partition_point(|&end| end <= place * total);
            let kept = &self.0.get_index(index)?.1.kept;
            drawn[index] += 1;
            // The earliest items are the likeliest to be kept, and they come from few duels.
            Some((index, &kept[(drawn[index] as f64 * GOLDEN % 1.0 * kept.len() as f64) as usize]))
        })
    }
}

/// Steps of this size never bunch up.
const GOLDEN: f64 = 0.618_033_988_749_895;
