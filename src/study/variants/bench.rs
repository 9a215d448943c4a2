//! A scenario as written, what is measured of it, and how its variants differ from it.

use std::ops::Range;
use std::sync::OnceLock;

use super::frozen::{self, Frozen, Told};
use super::{Adaptation, Measured, Scope, Stance, Tactics, Variant};
use crate::scenario::{Change, Error, Origin, Scenario};
use crate::sim::Monitor;
use crate::stats::{Estimate, Figure};
use crate::study::Stopped;
use crate::study::metric::Metric;
use crate::study::playbook::{Adapting, Effort};

/// With more contests than this, a variant that has other lists replays only a share of its duels with the base's,
const MOST_REPLAYED_WHOLE: u64 = 50;
const REPLAYED_SHARE: u64 = 10;
/// but no fewer than this.
const FEWEST_REPLAYED: u64 = 2_000;

pub struct Bench {
    pub written: Variant,
    /// Those that were asked for, and then those that are only shown beside them.
    pub metrics: Vec<Metric>,
    /// How many were asked for: one at least.
    pub asked: usize,
    pub effort: Effort,
    tactics: OnceLock<Vec<Tactics>>,
}

/// The scenario as written, played.
pub struct Base<'a> {
    pub bench: &'a Bench,
    pub measured: Measured,
    /// The duels that variants replay with its lists, and what came of them here. `None` if they replay all.
    replayed: Option<(Range<u64>, Measured)>,
}

/// A variant against the scenario as written.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// By metric.
    pub values: Vec<Option<Estimate>>,
    pub deltas: Vec<Option<Estimate>>,
    pub frozen: Frozen,
    pub digest: u64,
    pub tactics: Adaptation,
}

impl Bench {
    /// With the metrics that `--metric` names, or else the usual one.
    pub fn named(written: Variant, names: &[String]) -> Result<Bench, Error> {
        let parse = |name: &String| written.metric(name, &Origin::place("--metric"));
        let metrics = names.iter().map(parse).collect::<Result<_, _>>()?;
        Ok(Bench::new(written, metrics))
    }

    pub fn new(written: Variant, wanted: Vec<Metric>) -> Bench {
        let usual = wanted.is_empty().then(|| Metric::usual(written.scenario(), written.format()));
        let companions: Vec<Metric> =
            wanted.iter().filter_map(|metric| metric.companion(written.scenario())).collect();
        let mut metrics: Vec<Metric> = Vec::new();
        let mut add = |more: Vec<Metric>| {
            for metric in more {
                metrics.extend((!metrics.contains(&metric)).then_some(metric));
            }
            metrics.len()
        };
        let asked = add(wanted.into_iter().chain(usual).collect());
        add(companions);
        Bench { written, metrics, asked, effort: Effort::default(), tactics: OnceLock::new() }
    }

    pub fn with(self, effort: Effort) -> Bench {
        Bench { effort, ..self }
    }

    /// Searches for the default tactics, unless it has already. This comes before any duel.
    pub fn learn(&self, scope: impl FnOnce() -> Scope, monitor: &dyn Monitor) -> Result<(), Stopped> {
        if self.tactics.get().is_none() {
            _ = self.tactics.set(Tactics::search(&self.written, scope(), self.effort, monitor)?);
        }
        Ok(())
    }

    /// By search.
    pub fn tactics(&self) -> &[Tactics] {
        self.tactics.get().expect("a bench learns before it plays")
    }

    /// The scenario as written, on these duels.
    pub fn measure(&self, duels: Range<u64>, monitor: &dyn Monitor) -> Result<Measured, Stopped> {
        self.written.measure(&self.metrics, duels, Stance::Frozen(self.tactics()), monitor)
    }

    pub fn scenario(&self) -> &Scenario {
        self.written.scenario()
    }

    pub fn asked(&self) -> &[Metric] {
        &self.metrics[..self.asked]
    }

    /// The scenario with these changes, if it is valid and still has all that the metrics name.
    pub fn variant(&self, changes: &[Change]) -> Result<Variant, Error> {
        let variant = self.written.with(changes)?;
        for metric in self.asked() {
            variant.metric(&metric.id, &Origin::place(&metric.id))?;
        }
        Ok(variant)
    }

    /// The duels that this many variants take, if none changes their number.
    pub fn duels_for(&self, variants: usize) -> u64 {
        (variants as u64).saturating_mul(self.duels_of(&self.written, self.scenario().duels))
    }

    /// How many duels it takes to measure a variant on so many.
    pub fn duels_of(&self, variant: &Variant, duels: u64) -> u64 {
        duels.saturating_mul(variant.pairings() * self.effort.searches.count() as u64)
    }

    pub fn play(&self, scope: impl FnOnce() -> Scope, monitor: &dyn Monitor) -> Result<Base<'_>, Stopped> {
        self.learn(scope, monitor)?;
        let (measured, all) = (self.measure(self.written.duels(), monitor)?, self.scenario().duels);
        let contests = (self.tactics()[0].variants as u64).saturating_mul(self.written.pairings());
        let (share, mut replayed) = ((all / REPLAYED_SHARE).max(FEWEST_REPLAYED), None);
        let may_adapt = self.effort.adapting != Adapting::Frozen && !measured.plans.is_empty();
        if may_adapt && contests > MOST_REPLAYED_WHOLE && share < all {
            monitor.revise(0, self.duels_of(&self.written, share));
            replayed = Some((0..share, self.measure(0..share, monitor)?));
        }
        Ok(Base { bench: self, measured, replayed })
    }

    /// The flags that name its metrics.
    pub fn flags(&self) -> Vec<String> {
        self.asked().iter().flat_map(|metric| ["--metric".into(), metric.id.clone()]).collect()
    }
}

impl Base<'_> {
    pub fn values(&self) -> Vec<Option<Estimate>> {
        self.measured.figures.iter().map(Figure::estimate).collect()
    }

    pub fn measure(&self, variant: &Variant, monitor: &dyn Monitor) -> Result<Measured, Stopped> {
        if variant.is_same_as(&self.bench.written) {
            monitor.revise(self.bench.duels_for(1), 0);
            return Ok(self.measured.clone());
        }
        variant.measure(&self.bench.metrics, variant.duels(), Stance::Adapted(self.bench.tactics()), monitor)
    }

    /// `measured` is the variant's, by these metrics. It plays more duels only if it has other lists than the base.
    pub fn frozen(
        &self,
        variant: &Variant,
        metrics: &[Metric],
        measured: &Measured,
        monitor: &dyn Monitor,
    ) -> Result<Frozen, Stopped> {
        if !measured.is_adapted {
            return Ok(Frozen::unchanged(measured, &self.measured));
        }
        let (duels, base) = match &self.replayed {
            Some((duels, base)) => (duels.clone(), base),
            None => (variant.duels(), &self.measured),
        };
        monitor.revise(0, self.bench.duels_of(variant, duels.end));
        let frozen = variant.measure(metrics, duels, Stance::Frozen(self.bench.tactics()), monitor)?;
        Ok(Frozen::new(variant.scenario(), [measured, &self.measured], [&frozen, base]))
    }

    pub fn outcome(&self, variant: &Variant, monitor: &dyn Monitor) -> Result<Outcome, Stopped> {
        let measured = self.measure(variant, monitor)?;
        let frozen = self.frozen(variant, &self.bench.metrics, &measured, monitor)?;
        let mut outcome = Outcome::new(&measured, &self.measured, frozen);
        if variant.is_same_as(&self.bench.written) {
            let deltas = outcome.deltas.iter_mut().chain(&mut outcome.frozen.deltas);
            deltas.flatten().for_each(|delta| *delta = Estimate::exact(0.0));
        }
        Ok(outcome)
    }
}

impl Outcome {
    pub fn new(measured: &Measured, base: &Measured, frozen: Frozen) -> Outcome {
        Outcome {
            values: measured.figures.iter().map(Figure::estimate).collect(),
            deltas: frozen::changes(measured, base).iter().map(Figure::estimate).collect(),
            frozen,
            digest: measured.digest,
            tactics: measured.tactics_beside(base),
        }
    }

    /// What other tactics did to the first metric, if they surely did anything.
    pub fn told(&self, label: &str, bench: &Bench) -> Option<Told> {
        self.frozen.told(label, (0, &bench.metrics[0]), self.deltas[0])
    }
}
