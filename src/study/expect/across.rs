//! A scenario's `[[expect]]` tables, judged over a range of play.

use super::{About, Judged, Judgement};
use crate::scenario::{Error, Expectation, Problem};
use crate::sim::Monitor;
use crate::study::Stopped;
use crate::study::metric::{Format, Metric};
use crate::study::playbook::Effort;
use crate::study::situations::Situations;
use crate::study::variants::{Ranged, Scope, Stance, Tactics, Variant};

/// Known to be sound, and not yet played.
pub struct RangeTests {
    pub effort: Effort,
    written: Variant,
    tests: Vec<Test>,
    /// How many are about a tournament and this is a duel, or the reverse.
    left_out: usize,
}

struct Test {
    expectation: Expectation,
    metric: Metric,
    /// What its `when` describes.
    changed: Option<Variant>,
}

impl RangeTests {
    pub fn new(situations: Situations) -> Result<RangeTests, Error> {
        let written = Variant::Range(Ranged::as_written(situations)?);
        let (scenario, mut tests) = (written.scenario(), Vec::new());
        let everyone = scenario.draft.without_tests().cast()?.everyone;
        for expectation @ Expectation { metric: name, min, max, when, origin } in scenario.expectations.iter()
        {
            let fits = |format| Metric::parse_over_range(name, origin, &everyone, format).is_ok();
            let metric = match written.metric(name, origin) {
                Err(_) if fits(Format::Duel) || fits(Format::Tournament) => continue,
                parsed => parsed?,
            };
            min.iter().chain(max).try_for_each(|&bound| metric.check_bound(bound, origin))?;
            let changed = (!when.is_empty()).then(|| written.with(when)).transpose()?;
            if let Some(changed) = &changed {
                changed.metric(name, origin)?;
                if changed.duels() != written.duels() {
                    let problem = Problem::new(origin, "this test's `when` changes `duels`");
                    return Err(problem
                        .help("A change is measured on the same duels. Leave that path out.")
                        .into());
                }
            }
            tests.push(Test { expectation: expectation.clone(), metric, changed });
        }
        Ok(RangeTests {
            left_out: scenario.expectations.len() - tests.len(),
            written,
            tests,
            effort: Effort::default(),
        })
    }

    pub fn judge(&self, monitor: &dyn Monitor) -> Result<Judgement, Stopped> {
        let over = self.written.situations().map(Situations::extent);
        let mut judgement = Judgement { left_out: self.left_out, over, ..Judgement::default() };
        if self.tests.is_empty() {
            return Ok(judgement);
        }
        let scope = Scope::of(self.tests.iter().filter_map(|test| test.changed.clone()).collect());
        let tactics = Tactics::search(&self.written, scope, self.effort, monitor)?;
        judgement.has_searches = tactics.len() > 1;
        let (frozen, adapted) = (Stance::Frozen(&tactics), Stance::Adapted(&tactics));
        let measure = |variant: &Variant, metrics: &[Metric], stance| {
            let contests = variant.pairings() * tactics.len() as u64;
            monitor.revise(0, contests.saturating_mul(variant.scenario().duels));
            variant.measure(metrics, variant.duels(), stance, monitor)
        };
        let metrics: Vec<Metric> = self.tests.iter().map(|test| test.metric.clone()).collect();
        for (Test { expectation, metric, changed }, base) in
            self.tests.iter().zip(measure(&self.written, &metrics, frozen)?.figures)
        {
            let Expectation { min, max, when, .. } = expectation;
            let (about, figure, unadapted) = match changed {
                None => (About::Value, base, None),
                Some(changed) => {
                    let when: Vec<String> =
                        changed.scenario().draft.standing(when).map(ToString::to_string).collect();
                    let only = std::slice::from_ref(metric);
                    let own = measure(changed, only, adapted)?;
                    let kept = if own.is_adapted { measure(changed, only, frozen)? } else { own.clone() };
                    let [own, kept] = [own, kept].map(|measured| measured.figures[0].minus(&base));
                    (About::Change(when.join(" ")), own, kept.estimate())
                }
            };
            judgement.judged.push(Judged {
                metric: metric.clone(),
                about,
                min: *min,
                max: *max,
                estimate: figure.estimate(),
                frozen: unadapted,
            });
        }
        Ok(judgement)
    }
}
