//! A run's balance tests: its scenario's `[[expect]]` tables, and its drift from a baseline.

use std::convert::Infallible;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Run;
use super::baseline::Baseline;
use crate::scenario::{Error, Scenario};
use crate::sim::{self, Monitor, Tally};
use crate::study::Contest;
use crate::study::expect::{Judgement, Tests};
use crate::study::metric::Format;
use crate::study::variants::{Stopped, try_each};

/// What the flags ask of a run. Shards store it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Demands {
    pub strict: bool,
    pub baseline: Option<Baseline>,
}

pub struct Balance {
    pub(super) demands: Demands,
    tests: Tests,
    /// Each variant that a `when` describes, and its duels.
    pub(super) variants: Vec<(Contest, Tally)>,
    /// Tests that were judged over a range, in place of its own.
    pub(super) over_range: Option<Judgement>,
}

impl Balance {
    /// With no duels played yet.
    pub fn new(scenario: &Scenario, demands: Demands) -> Result<Balance, Error> {
        Ok(Balance {
            demands,
            tests: Tests::new(scenario, Format::Duel)?,
            variants: Vec::new(),
            over_range: None,
        })
    }

    pub fn has_tests(&self) -> bool {
        !self.tests.is_empty() || self.demands.baseline.is_some()
    }

    pub(super) fn scenarios(&self) -> impl Iterator<Item = Scenario> {
        self.tests.drafts().map(|draft| draft.check().expect("the tests were checked"))
    }

    /// Plays each variant on the run's duels.
    pub fn play(mut self, duels: Range<u64>, monitor: &dyn Monitor) -> Result<Balance, Stopped> {
        if self.tests.variants() > 0 {
            monitor.revise(0, self.tests.variants() as u64 * (duels.end - duels.start));
            self.variants = try_each(self.scenarios().collect(), monitor, |scenario| {
                let contest = Contest::new(scenario);
                let tally = sim::run(&contest.matchup, contest.scenario.seed, duels.clone(), monitor);
                Ok((contest, tally))
            })?;
        }
        Ok(self)
    }
}

impl Run {
    /// An interrupted run has no tests.
    pub fn judgement(&self) -> Judgement {
        let Some(Balance { demands, tests, variants, over_range }) = &self.balance else {
            return Judgement::default();
        };
        let mut variants = variants.iter();
        let Ok(own) = tests.judge::<Infallible>(
            |metric| metric.of_duels(self.scenario(), &self.tally),
            |_, metrics| {
                let (contest, tally) = variants.next().expect("every variant was played");
                Ok(metrics.iter().map(|metric| metric.of_duels(&contest.scenario, tally)).collect())
            },
        );
        let mut judgement = over_range.clone().unwrap_or(own);
        judgement
            .judged
            .extend(demands.baseline.iter().flat_map(|old| old.judge(self.scenario(), &self.tally)));
        judgement
    }

    /// The baseline, if the run has drifted from it so far as to fail.
    pub fn failed_baseline(&self) -> Option<&Baseline> {
        let Demands { strict, baseline } = &self.balance.as_ref()?.demands;
        baseline
            .as_ref()
            .filter(|old| old.judge(self.scenario(), &self.tally).iter().any(|it| it.is_unmet(*strict)))
    }

    /// Whether the command should exit with 1.
    pub fn is_unmet(&self) -> bool {
        self.balance.as_ref().is_some_and(|balance| self.judgement().is_unmet(balance.demands.strict))
    }
}
