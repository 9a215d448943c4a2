//! A sweep over many machines: each shard plays some of the points, and the scenario as written to compare them with.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{NAME, Sweep, Swept};
use crate::report::File;
use crate::scenario::{Error, limits};
use crate::stats::Estimate;
use crate::study::metric::Format;
use crate::study::playbook::{Adapting, Effort, Searches};
use crate::study::shard::{Job, Part, Shards};
use crate::study::situations::Situations;
use crate::study::variants::frozen::Frozen;
use crate::study::variants::{Adaptation, Bench, Budget, Grid, Outcome, Ranged, Variant};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    vary: Vec<String>,
    metrics: Vec<String>,
    tournament: bool,
    /// Over a range of play, the most to play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    situations: Option<usize>,
    #[serde(default)]
    tactics: Adapting,
    #[serde(default, skip_serializing_if = "Searches::is_one")]
    searches: Searches,
}

/// By metric: the value, low and high. JSON has no infinity, so a missing bound is `null`.
type Figures = Vec<Option<(f64, Option<f64>, Option<f64>)>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    written: Figures,
    points: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Point {
    values: Figures,
    deltas: Figures,
    /// In hexadecimal, since not every reader of JSON keeps 64 bits.
    digest: String,
    /// These two are as in [`Adaptation`].
    new_tactics: Vec<String>,
    #[serde(default)]
    passed_up: f32,
    /// These three are as in [`Frozen`].
    #[serde(default)]
    frozen: Figures,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rest: Figures,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    why: String,
}

impl Sweep {
    pub fn share(&self, part: Part) -> Range<usize> {
        let share = part.share(self.grid.points().len() as u64);
        share.start as usize..share.end as usize
    }

    pub fn shard(&self, part: Part, swept: &Swept) -> File {
        let options = Options {
            vary: self.grid.dials.iter().map(|dial| dial.typed.clone()).collect(),
            metrics: self.bench.asked().iter().map(|metric| metric.id.clone()).collect(),
            tournament: self.bench.written.format() == Format::Tournament,
            situations: self.bench.written.situations().map(|range| range.most),
            tactics: self.bench.effort.adapting,
            searches: self.bench.effort.searches,
        };
        let point = |outcome: &Outcome| Point {
            values: stored(&outcome.values),
            deltas: stored(&outcome.deltas),
            digest: format!("{:x}", outcome.digest),
            new_tactics: outcome.tactics.changed.clone(),
            passed_up: outcome.tactics.passed_up,
            frozen: stored(&outcome.frozen.deltas),
            rest: stored(&outcome.frozen.rest),
            why: outcome.frozen.why.clone(),
        };
        let counts =
            Stored { written: stored(&swept.written), points: swept.outcomes.iter().map(point).collect() };
        let scenario =
            self.bench.written.situations().map_or_else(|| self.bench.scenario().clone(), Situations::stored);
        Job::new(NAME, &scenario, serde_json::json!(options)).shard(part, counts)
    }

    pub fn merged(shards: &Shards) -> Result<(Sweep, Swept), Error> {
        let options =
            Options::deserialize(&shards.job.options).ok().filter(|options| !options.vary.is_empty());
        let options = options.ok_or_else(|| shards.damaged())?;
        let format = if options.tournament { Format::Tournament } else { Format::Duel };
        let written = match options.situations {
            None => Variant::new(&shards.draft()?, format)?,
            Some(most @ 1..=limits::SITUATIONS) => {
                Variant::Range(Ranged::as_written(Situations::new(&shards.draft()?, format, most)?)?)
            }
            Some(_) => return Err(shards.damaged()),
        };
        let bench =
            Bench::named(written, &options.metrics)?.with(Effort::new(options.tactics, options.searches));
        let sweep = Sweep { grid: Grid::new(&bench, &options.vary, Budget::UNLIMITED)?, bench };
        let (metrics, mut swept) =
            (sweep.bench.metrics.len(), Swept { written: Vec::new(), outcomes: Vec::new() });
        shards.each(|part, Stored { written, points }| {
            let written =
                restored(written, metrics).filter(|written| part.number == 1 || *written == swept.written)?;
            swept.written = written;
            let if_any = |figures: Figures| {
                if figures.is_empty() { Some(Vec::new()) } else { restored(figures, metrics) }
            };
            for point in points {
                swept.outcomes.push(Outcome {
                    values: restored(point.values, metrics)?,
                    deltas: restored(point.deltas, metrics)?,
                    frozen: Frozen {
                        deltas: if_any(point.frozen)?,
                        rest: if_any(point.rest)?,
                        why: point.why,
                    },
                    digest: u64::from_str_radix(&point.digest, 16).ok()?,
                    tactics: Adaptation {
                        changed: point.new_tactics,
                        passed_up: Some(point.passed_up).filter(|gain| (0.0..=1.0).contains(gain))?,
                    },
                });
            }
            (swept.outcomes.len() == sweep.share(part).end).then_some(())
        })?;
        Ok((sweep, swept))
    }
}

fn stored(estimates: &[Option<Estimate>]) -> Figures {
    let bound = |bound: f64| bound.is_finite().then_some(bound);
    estimates.iter().map(|each| each.map(|each| (each.value, bound(each.low), bound(each.high)))).collect()
}

fn restored(figures: Figures, metrics: usize) -> Option<Vec<Option<Estimate>>> {
    let estimate = |(value, low, high): (f64, Option<f64>, Option<f64>)| Estimate {
        value,
        low: low.unwrap_or(f64::NEG_INFINITY),
        high: high.unwrap_or(f64::INFINITY),
    };
    let estimates: Vec<_> = figures.into_iter().map(|each| each.map(estimate)).collect();
    (estimates.len() == metrics && estimates.iter().flatten().all(|each| each.contains(each.value)))
        .then_some(estimates)
}
