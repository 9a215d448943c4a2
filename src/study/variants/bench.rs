//! A scenario as written, what is measured of it, and how its variants differ from it.

use super::{Measured, Stopped, Variant};
use crate::scenario::{Change, Error, Origin, Scenario};
use crate::sim::Monitor;
use crate::stats::{Estimate, Figure};
use crate::study::metric::Metric;

pub struct Bench {
    pub written: Variant,
    /// Those that were asked for, and then those that are only shown beside them.
    pub metrics: Vec<Metric>,
    /// How many were asked for: one at least.
    pub asked: usize,
}

/// The scenario as written, played.
pub struct Base<'a> {
    pub bench: &'a Bench,
    pub measured: Measured,
}

/// A variant against the scenario as written.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// By metric.
    pub values: Vec<Option<Estimate>>,
    pub deltas: Vec<Option<Estimate>>,
    pub digest: u64,
    /// The ids of the fighters whose default tactics changed.
    pub new_tactics: Vec<String>,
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
        Bench { written, metrics, asked }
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
        (variants as u64).saturating_mul(self.written.pairings()).saturating_mul(self.scenario().duels)
    }

    pub fn play(&self, monitor: &dyn Monitor) -> Result<Base<'_>, Stopped> {
        Ok(Base {
            bench: self,
            measured: self.written.measure(&self.metrics, self.written.duels(), monitor)?,
        })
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
        variant.measure(&self.bench.metrics, variant.duels(), monitor)
    }

    pub fn outcome(&self, variant: &Variant, monitor: &dyn Monitor) -> Result<Outcome, Stopped> {
        let mut outcome = Outcome::new(&self.measure(variant, monitor)?, &self.measured);
        if variant.is_same_as(&self.bench.written) {
            outcome.deltas.iter_mut().flatten().for_each(|delta| *delta = Estimate::exact(0.0));
        }
        Ok(outcome)
    }
}

impl Outcome {
    pub fn new(measured: &Measured, base: &Measured) -> Outcome {
        let pairs = measured.figures.iter().zip(&base.figures);
        Outcome {
            values: measured.figures.iter().map(Figure::estimate).collect(),
            deltas: pairs.map(|(own, base)| own.minus(base).estimate()).collect(),
            digest: measured.digest,
            new_tactics: measured.new_tactics(base),
        }
    }
}
