//! Balance tests: a scenario's `[[expect]]` tables, checked before any duel and judged after them.

mod across;

use std::cell::LazyCell;

use indexmap::IndexMap;

pub use across::RangeTests;

use super::metric::{Format, Metric};
use super::variants::{Variant, frozen, remarks};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::{Named, named};
use crate::scenario::{Cast, Draft, Error, Expectation, Problem, Scenario};
use crate::stats::{Estimate, Figure};

named! {
    /// `Undecided`: the interval straddles a bound, or there was nothing to measure.
    Verdict { Pass = "pass", Undecided = "undecided", Fail = "fail" }
}

impl Verdict {
    pub fn of(estimate: Option<Estimate>, min: Option<f64>, max: Option<f64>) -> Verdict {
        let (min, max) = (min.unwrap_or(f64::NEG_INFINITY), max.unwrap_or(f64::INFINITY));
        match estimate {
            Some(Estimate { low, high, .. }) if low >= min && high <= max => Verdict::Pass,
            Some(Estimate { low, high, .. }) if high < min || low > max => Verdict::Fail,
            _ => Verdict::Undecided,
        }
    }
}

/// Expectations whose metrics and paths are known to be sound.
pub struct Tests {
    tests: Vec<Test>,
    /// One for each different `when`, under its text.
    variants: IndexMap<String, Draft>,
    /// How many are about a larger cast than this duel's.
    left_out: usize,
    /// How many are about the extremes of a range.
    for_range: usize,
}

/// What a `when` does to a metric.
pub struct Moved {
    pub delta: Figure,
    /// With the lists of the scenario as written, if that was played.
    pub frozen: Option<Figure>,
}

struct Test {
    metric: Metric,
    min: Option<f64>,
    max: Option<f64>,
    variant: Option<usize>,
}

impl Tests {
    /// For a tournament, `scenario` is the whole cast.
    pub fn new(scenario: &Scenario, format: Format) -> Result<Tests, Error> {
        let mut all = Tests { tests: Vec::new(), variants: IndexMap::new(), left_out: 0, for_range: 0 };
        let cast = LazyCell::new(|| scenario.draft.without_tests().cast().ok());
        for expectation in scenario.expectations.iter() {
            let Expectation { metric: name, min, max, origin, .. } = expectation;
            let metric = match Metric::parse_over_range(name, origin, scenario, format) {
                Ok(metric) if *metric.plain() != metric => {
                    all.for_range += 1;
                    continue;
                }
                Err(_)
                    if format == Format::Duel
                        && cast.iter().any(|cast| is_for_wider_cast(expectation, cast)) =>
                {
                    all.left_out += 1;
                    continue;
                }
                parsed => parsed?,
            };
            min.iter().chain(max).try_for_each(|&bound| metric.check_bound(bound, origin))?;
            let variant = all.variant_for(expectation, &metric, scenario, format)?;
            all.tests.push(Test { metric, min: *min, max: *max, variant });
        }
        Ok(all)
    }

    /// The place of the variant that its `when` describes, if it has one.
    fn variant_for(
        &mut self,
        expectation: &Expectation,
        metric: &Metric,
        scenario: &Scenario,
        format: Format,
    ) -> Result<Option<usize>, Error> {
        let Expectation { when, origin, .. } = expectation;
        if when.is_empty() {
            return Ok(None);
        }
        let draft = scenario.draft.without_tests().with(when)?;
        let changed = Variant::new(&draft, format)?;
        Metric::parse(&metric.id, origin, changed.scenario(), format)?;
        if changed.scenario().duels != scenario.duels {
            let problem = Problem::new(origin, "this test's `when` changes `duels`");
            return Err(problem.help("A change is measured on the same duels. Leave that path out.").into());
        }
        let text = draft.standing(when).map(ToString::to_string).collect::<Vec<_>>().join(" ");
        Ok(Some(self.variants.insert_full(text, draft).0))
    }

    pub fn is_empty(&self) -> bool {
        self.tests.is_empty()
    }

    pub fn metrics(&self) -> impl Iterator<Item = &Metric> {
        self.tests.iter().map(|test| &test.metric)
    }

    /// How many variants [`Tests::judge`] will ask for, beyond the scenario as written.
    pub fn variants(&self) -> usize {
        self.variants.len()
    }

    /// Those variants, in the order that they will be asked for.
    pub fn drafts(&self) -> impl Iterator<Item = &Draft> {
        self.variants.values()
    }

    /// `read` gives a metric of the scenario as written. `measure` plays a variant on the same duels, and gives its
    /// change in each of the metrics.
    pub fn judge<E>(
        &self,
        read: impl Fn(&Metric) -> Figure,
        mut measure: impl FnMut(&Draft, &[Metric]) -> Result<Vec<Moved>, E>,
    ) -> Result<Judgement, E> {
        let mut estimates: Vec<_> = self.tests.iter().map(|test| read(&test.metric).estimate()).collect();
        let (mut frozen, mut has_searches) = (vec![None; self.tests.len()], false);
        let mut by_variant = vec![Vec::new(); self.variants.len()];
        for (place, test) in self.tests.iter().enumerate() {
            test.variant.into_iter().for_each(|index| by_variant[index].push(place));
        }
        for (draft, places) in self.drafts().zip(by_variant) {
            let metrics: Vec<Metric> = places.iter().map(|&place| self.tests[place].metric.clone()).collect();
            for (place, moved) in places.into_iter().zip(measure(draft, &metrics)?) {
                has_searches |= moved.delta.is_over_repeats();
                (estimates[place], frozen[place]) =
                    (moved.delta.estimate(), moved.frozen.and_then(|it| it.estimate()));
            }
        }
        let judged = self.tests.iter().zip(estimates).zip(frozen).map(|((test, estimate), frozen)| Judged {
            metric: test.metric.clone(),
            about: test
                .variant
                .map_or(About::Value, |index| About::Change(self.variants.keys()[index].clone())),
            min: test.min,
            max: test.max,
            estimate,
            frozen,
        });
        Ok(Judgement {
            judged: judged.collect(),
            left_out: self.left_out,
            for_range: self.for_range,
            over: None,
            has_searches,
        })
    }
}

/// Whether a duel was picked from a cast, and this test is for its tournament or for another of its duels.
fn is_for_wider_cast(Expectation { metric, origin, .. }: &Expectation, cast: &Cast) -> bool {
    let fits = |format| Metric::parse_over_range(metric, origin, &cast.everyone, format).is_ok();
    cast.everyone.sides.len() > 2 && (fits(Format::Duel) || fits(Format::Tournament))
}

/// How each test came out.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub judged: Vec<Judged>,
    left_out: usize,
    for_range: usize,
    /// The range that they were judged over, if any: `36 situations`.
    pub over: Option<String>,
    /// Whether any is judged by the mean of several searches for default tactics.
    has_searches: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum About {
    Value,
    /// The change that these paths and values bring.
    Change(String),
    /// The change since the baseline.
    Drift,
}

#[derive(Clone, Debug)]
pub struct Judged {
    pub metric: Metric,
    pub about: About,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub estimate: Option<Estimate>,
    /// A change, if everyone keeps the lists of the scenario as written.
    pub frozen: Option<Estimate>,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.estimate, self.min, self.max)
    }

    pub fn is_unmet(&self, strict: bool) -> bool {
        self.verdict() == Verdict::Fail || strict && self.verdict() == Verdict::Undecided
    }

    fn subject(&self) -> String {
        match &self.about {
            About::Value => self.metric.id.clone(),
            About::Change(when) => format!("{}, change with {when}", self.metric.id),
            About::Drift => format!("{}, change since the baseline", self.metric.id),
        }
    }

    fn when(&self) -> Option<&str> {
        match &self.about {
            About::Value => None,
            About::Change(when) => Some(when),
            About::Drift => Some("baseline"),
        }
    }

    fn wanted(&self) -> String {
        let is_in_points = self.about != About::Value && self.metric.is_share();
        let bound =
            |bound: f64| self.metric.bound_text(bound).replace('%', if is_in_points { "" } else { "%" });
        let unit = if is_in_points { " points" } else { "" };
        match (self.min.map(bound), self.max.map(bound)) {
            (Some(min), Some(max)) => format!("{min} to {max}{unit}"),
            (Some(min), None) => format!("at least {min}{unit}"),
            (None, max) => format!("at most {}{unit}", max.unwrap_or_default()),
        }
    }

    fn found(&self) -> String {
        match (self.estimate, &self.about) {
            (None, _) => "never happened".into(),
            (Some(value), About::Value) => self.metric.value_text(value),
            (Some(delta), _) => match self.frozen.filter(|it| it.low > delta.high || it.high < delta.low) {
                Some(frozen) => format!(
                    "{}; {} with the old tactics",
                    self.metric.delta_text(delta),
                    self.metric.delta_text(frozen)
                ),
                None => self.metric.delta_text(delta),
            },
        }
    }
}

impl Judgement {
    /// The CSV file that [`Judgement::add_to`] adds.
    pub const DATA: &str = "expectations";

    /// Whether the command should exit with 1.
    pub fn is_unmet(&self, strict: bool) -> bool {
        self.judged.iter().any(|judged| judged.is_unmet(strict))
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.judged.iter().filter(|judged| judged.verdict() == verdict).count()
    }

    /// A line for each test that did not pass, for when the summary is not shown.
    pub fn complaints(&self) -> impl Iterator<Item = String> {
        self.judged.iter().filter(|judged| judged.verdict() != Verdict::Pass).map(|judged| {
            let (verdict, subject) = (judged.verdict().id(), judged.subject());
            format!("{verdict}: {subject}: wanted {}, found {}", judged.wanted(), judged.found())
        })
    }

    /// Adds a table and `expectations.csv`, unless there were no tests.
    pub fn add_to(&self, report: &mut Report) {
        if self.left_out > 0 {
            let tests = words::counted(self.left_out as u64, "balance test");
            report.both(Block::note(format!("Not judged: {tests} about the wider cast.")));
        }
        if self.for_range > 0 {
            let tests = words::counted(self.for_range as u64, "balance test");
            report.both(Block::note(format!("Not judged: {tests} about the range of play. Add --survey.")));
        }
        if self.judged.is_empty() {
            return;
        }
        let mut table = Table::new(["Result", "Test", "Wanted", "Found"]);
        let columns = format!("metric,when,min,max,value,low,high,result,{}", frozen::COLUMNS);
        let mut data = Data::new(Self::DATA, columns.split(','));
        for judged in &self.judged {
            let verdict = judged.verdict().id();
            table.row([verdict.into(), judged.subject(), judged.wanted(), judged.found()].map(Cell::from));
            let row = data.row().put(&judged.metric.id).put(judged.when());
            row.put(judged.min).put(judged.max).put(judged.estimate).put(verdict).put(judged.frozen);
        }
        let counts =
            [(Verdict::Pass, "passed"), (Verdict::Fail, "failed"), (Verdict::Undecided, "undecided")]
                .map(|(verdict, word)| (self.count(verdict), word));
        let counts =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
        let over = self.over.as_ref().map(|range| format!(" over {range}")).unwrap_or_default();
        report.both(Block::heading(format!("Balance tests{over}: {}", words::list(counts)))).both(table);
        if self
            .judged
            .iter()
            .any(|judged| judged.verdict() == Verdict::Undecided && judged.estimate.is_some())
        {
            let more = remarks::what_narrows(self.has_searches);
            report.both(Block::note(format!(
                "Undecided: the interval straddles a bound. More {more} may settle it."
            )));
        }
        report.data.push(data);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_decided_only_by_its_whole_interval() {
        let estimate = Some(Estimate { value: 0.5, low: 0.48, high: 0.52 });
        for (min, max, verdict) in [
            (Some(0.48), Some(0.52), Verdict::Pass),
            (None, Some(0.6), Verdict::Pass),
            (Some(0.49), None, Verdict::Undecided),
            (Some(0.1), Some(0.49), Verdict::Undecided),
            (Some(0.53), None, Verdict::Fail),
            (None, Some(0.47), Verdict::Fail),
        ] {
            assert_eq!(Verdict::of(estimate, min, max), verdict, "{min:?} to {max:?}");
        }
        assert_eq!(Verdict::of(None, Some(0.0), None), Verdict::Undecided);
    }
}
