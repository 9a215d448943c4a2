//! A run's balance tests: its scenario's `[[expect]]` tables, and its drift from a baseline.

use std::convert::Infallible;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Run;
use super::baseline::Baseline;
use crate::scenario::{Draft, Error, Scenario};
use crate::sim::{self, Monitor, Tally};
use crate::stats::Figure;
use crate::study::expect::{Judgement, Moved, Tests};
use crate::study::metric::{Format, Metric};
use crate::study::playbook::{Adapting, Effort, Searches};
use crate::study::variants::{Scope, Stance, Tactics, Variant};
use crate::study::{Contest, Stopped, has_open_lists, try_each};

/// What the flags ask of a run. Shards store it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Demands {
    pub strict: bool,
    pub baseline: Option<Baseline>,
    #[serde(default)]
    pub tactics: Adapting,
    #[serde(default, skip_serializing_if = "Searches::is_one")]
    pub searches: Searches,
}

impl Demands {
    pub fn effort(&self) -> Effort {
        Effort::new(self.tactics, self.searches)
    }
}

pub struct Balance {
    pub(super) demands: Demands,
    tests: Tests,
    written: Draft,
    /// Each variant that a `when` describes, and its duels. If any has default tactics, there follow the scenario as
    /// written with the lists that they begin from, and then each variant again with those; all that for
    /// each search.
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
            written: scenario.draft.clone(),
            variants: Vec::new(),
            over_range: None,
        })
    }

    pub fn has_tests(&self) -> bool {
        !self.tests.is_empty() || self.demands.baseline.is_some()
    }

    /// How many of `variants` one search has.
    fn of_a_search(&self) -> usize {
        2 * self.tests.variants() + 1
    }

    /// Those of `variants` for one search.
    fn scenarios_of_a_search(&self) -> Vec<Scenario> {
        let all = self.tests.drafts().chain([&self.written]).chain(self.tests.drafts());
        all.map(|draft| draft.check().expect("the tests were checked")).collect()
    }

    /// Those of `variants`, given how many a shard has.
    pub(super) fn scenarios(&self, count: usize) -> Vec<Scenario> {
        let whole = self.of_a_search() * self.demands.searches.count();
        let count = if count > self.tests.variants() { whole } else { self.tests.variants() };
        self.scenarios_of_a_search().into_iter().cycle().take(count).collect()
    }

    fn contests(&self, monitor: &dyn Monitor) -> Result<Vec<Contest>, Stopped> {
        let (count, all) = (self.tests.variants(), self.scenarios_of_a_search());
        if !all.iter().any(has_open_lists) {
            return Ok(all.into_iter().take(count).map(Contest::as_it_stands).collect());
        }
        let all: Vec<Variant> = all.into_iter().map(Variant::Duel).collect();
        let tactics =
            Tactics::search(&all[count], Scope::of(all[..count].into()), self.demands.effort(), monitor)?;
        let each = tactics.chunks(1).flat_map(|search| all.iter().enumerate().map(move |it| (search, it)));
        try_each(each.collect(), monitor, |(search, (place, variant))| {
            let stance = if place < count { Stance::Adapted(search) } else { Stance::Frozen(search) };
            Ok(stance.contest(variant, monitor))
        })
    }

    /// Plays each variant on the run's duels, unless those of `run` or of another are the very same.
    pub fn play(
        mut self,
        run: (&Contest, &Tally),
        duels: Range<u64>,
        monitor: &dyn Monitor,
    ) -> Result<Balance, Stopped> {
        if self.tests.variants() == 0 {
            return Ok(self);
        }
        for contest in self.contests(monitor)? {
            let own = &contest.scenario;
            let is_same =
                |other: &Contest| (other.scenario.seed, &other.scenario.setup) == (own.seed, &own.setup);
            let earlier = self.variants.iter().find(|(other, _)| is_same(other)).map(|(_, tally)| tally);
            let tally = earlier.or(is_same(run.0).then_some(run.1)).cloned().unwrap_or_else(|| {
                monitor.revise(0, duels.end - duels.start);
                sim::run(&contest.matchup, own.seed, duels.clone(), monitor)
            });
            self.variants.push((contest, tally));
        }
        if monitor.should_stop() { Err(Stopped) } else { Ok(self) }
    }
}

impl Run {
    /// An interrupted run has no tests.
    pub fn judgement(&self) -> Judgement {
        let Some(balance @ Balance { demands, tests, variants, over_range, .. }) = &self.balance else {
            return Judgement::default();
        };
        let of_run = |metric: &Metric| metric.of_duels(self.scenario(), &self.tally);
        let read = |metric: &Metric, place: usize| {
            let each = variants.iter().skip(place).step_by(balance.of_a_search());
            let each: Vec<_> =
                each.map(|(contest, tally)| metric.of_duels(&contest.scenario, tally)).collect();
            (!each.is_empty()).then(|| Figure::over_repeats(each))
        };
        let moved = |metric: &Metric, place: usize| {
            let base = read(metric, tests.variants()).unwrap_or_else(|| of_run(metric));
            let delta = read(metric, place).expect("every variant was played").minus(&base);
            let frozen = read(metric, tests.variants() + 1 + place).map(|frozen| frozen.minus(&base));
            let is_written = !has_open_lists(&variants[place].0.scenario);
            Moved { frozen: frozen.or_else(|| is_written.then(|| delta.clone())), delta }
        };
        let mut next = 0;
        let Ok(own) = tests.judge::<Infallible>(of_run, |_, metrics| {
            next += 1;
            Ok(metrics.iter().map(|metric| moved(metric, next - 1)).collect())
        });
        let mut judgement = over_range.clone().unwrap_or(own);
        judgement
            .judged
            .extend(demands.baseline.iter().flat_map(|old| old.judge(self.scenario(), &self.tally)));
        judgement
    }

    /// The baseline, if the run has drifted from it so far as to fail.
    pub fn failed_baseline(&self) -> Option<&Baseline> {
        let Demands { strict, baseline, .. } = &self.balance.as_ref()?.demands;
        baseline
            .as_ref()
            .filter(|old| old.judge(self.scenario(), &self.tally).iter().any(|it| it.is_unmet(*strict)))
    }

    /// Whether the command should exit with 1.
    pub fn is_unmet(&self) -> bool {
        self.balance.as_ref().is_some_and(|balance| self.judgement().is_unmet(balance.demands.strict))
    }
}
