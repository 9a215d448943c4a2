//! Two scenarios on the same dice: what differs in them, and in their results.

mod inputs;

use crate::report::chart::{Axis, Bars, Chart, Colour, Mark};
use crate::report::{Block, Cell, Data, File, Report, Table, words};
use crate::rules::Named;
use crate::scenario::{Error, Origin, Scenario};
use crate::sim::Monitor;
use crate::stats::Estimate;
use crate::study::metric::Metric;
use crate::study::playbook::Effort;
use crate::study::variants::{
    Adaptation, Bench, Influence, Outcome, Scope, Stance, Variant, frozen, remarks,
};
use crate::study::{Stopped, background};
use inputs::Difference;

/// The name of the command, its main CSV file and its chart.
pub const NAME: &str = "compare";
pub const DATA: &[&str] = &[NAME, "differences"];
/// B, so that the report can be made again. A is in `summary.json`.
pub const OTHER: &str = "b.json";

const DIFFERENCES_ON_SCREEN: usize = 20;
const KEEP_HEIRS: &str =
    "To change one fighter only, give --set and --alone, or give the others their own values in B.";

pub struct Comparison {
    /// With A as the scenario as written.
    bench: Bench,
    other: Variant,
    /// As the bench's, for B.
    metrics: Vec<Metric>,
    /// What to call each.
    names: [String; 2],
    again: Vec<String>,
}

struct Findings<'a> {
    of: &'a Comparison,
    written: Vec<Option<Estimate>>,
    outcome: Outcome,
    influence: Influence,
    differences: Vec<Difference>,
    /// B, with its default tactics unless they differ from one situation to the next.
    played: Scenario,
}

/// One metric in both.
struct Row<'a> {
    in_a: &'a Metric,
    in_b: &'a Metric,
    a: Option<Estimate>,
    b: Option<Estimate>,
    delta: Option<Estimate>,
    frozen: Option<Estimate>,
}

impl Row<'_> {
    /// An id may be one fighter's in A and another's in B. The two figures are then no change in either.
    fn is_of_one_thing(&self) -> bool {
        self.in_a.label == self.in_b.label
    }

    fn label(&self) -> String {
        match self.is_of_one_thing() {
            true => self.in_a.heading(),
            false => format!("{} in A, {} in B", self.in_a.heading(), self.in_b.label),
        }
    }
}

impl Comparison {
    /// With no metric named, each one's first side is measured, unless B has A's first side.
    pub fn new(a: Variant, b: Variant, names: [String; 2], wanted: &[String]) -> Result<Comparison, Error> {
        let (bench, at) = (Bench::named(a, wanted)?, Origin::place(&format!("--metric, in {}", names[1])));
        let in_b = |metric: &Metric| {
            let found = b.metric(&metric.id, &at);
            found.or_else(|problem| {
                if wanted.is_empty() { Ok(Metric::win_rate(b.scenario(), 0)) } else { Err(problem) }
            })
        };
        let metrics = bench.metrics.iter().map(in_b).collect::<Result<_, _>>()?;
        let again = [NAME.into(), OTHER.into()]
            .into_iter()
            .chain(bench.flags().into_iter().filter(|_| !wanted.is_empty()))
            .collect();
        Ok(Comparison { bench, other: b, metrics, names, again })
    }

    pub fn with(self, effort: Effort) -> Comparison {
        Comparison { bench: self.bench.with(effort), ..self }
    }

    pub fn play(&self, monitor: &dyn Monitor) -> Result<Report, Stopped> {
        monitor.revise(
            0,
            self.bench.duels_for(1) + self.bench.duels_of(&self.other, self.other.scenario().duels),
        );
        let base = self.bench.play(|| Scope::of(vec![self.other.clone()]), monitor)?;
        let stance = Stance::Adapted(self.bench.tactics());
        let measured = self.other.measure(&self.metrics, self.other.duels(), stance, monitor)?;
        let frozen = base.frozen(&self.other, &self.metrics, &measured, monitor)?;
        let outcome = Outcome::new(&measured, &base.measured, frozen);
        let played = match &self.other {
            Variant::Duel(_) => stance.contest(&self.other, monitor).scenario,
            other => other.scenario().clone(),
        };
        let influence = base.influences(vec![(outcome.digest, || self.other.clone())], monitor)?[0];
        let differences = inputs::differences(self.bench.scenario(), self.other.scenario());
        if monitor.should_stop() {
            return Err(Stopped);
        }
        Ok(Findings { of: self, written: base.values(), outcome, influence, differences, played }.report())
    }
}

impl Findings<'_> {
    fn report(&self) -> Report {
        let (Comparison { bench, other, names: [a, b], again, .. }, finding) = (self.of, self.finding());
        let mut report = background::new_report(bench.scenario(), finding.clone());
        for fighter in &other.scenario().fighters {
            report.name(&fighter.name, &fighter.id);
        }
        report.both(format!("A is {a}. B is {b}."));
        self.other_ids().map(|warning| report.both(Block::warning(warning)));
        let heirs = other.scenario().draft.heirs_changed_since(&bench.scenario().draft);
        let heirs = remarks::heirs(&mut report, &heirs, KEEP_HEIRS);
        report.page(self.chart(&finding)).both(self.results());
        frozen::tell(&mut report, self.outcome.told("B", bench));
        if !self.differences.is_empty() {
            report
                .both(Block::heading("What differs"))
                .terminal(self.inputs(DIFFERENCES_ON_SCREEN))
                .page(self.inputs(usize::MAX));
        }
        if let more @ 1.. = self.differences.len().saturating_sub(DIFFERENCES_ON_SCREEN) {
            report.terminal(Block::note(format!("{more} more in {}.csv.", DATA[1])));
        }
        let [changed, unsettled] = remarks::tactics(&mut report, bench, [("B".into(), &self.tactics())]);
        let played = &self.played;
        if other.situations().is_none() {
            self.add_new_tactics(&mut report, played);
        }
        report.data = self.data().into();
        report.extras.push(File::json(OTHER, &played.draft.to_json()));
        let more = vec![
            ("influence", self.influence.id().into()),
            changed,
            unsettled,
            ("b_resolved", played.resolved()),
            heirs,
        ];
        remarks::close(&mut report, bench, again.clone(), more);
        report
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.of.bench.metrics.iter().zip(&self.of.metrics).enumerate().map(|(index, (in_a, in_b))| Row {
            in_a,
            in_b,
            a: self.written[index],
            b: self.outcome.values[index],
            delta: self.outcome.deltas[index],
            frozen: self.outcome.frozen.delta(index),
        })
    }

    fn finding(&self) -> String {
        let row = self.rows().next().expect("a bench has a metric");
        let (metric, label) = (row.in_a, row.in_a.heading());
        let (a, b) = (remarks::value(metric, row.a), remarks::value(metric, row.b));
        match (self.influence, row.delta) {
            (_, delta) if !row.is_of_one_thing() => {
                let apart = delta.map(|delta| format!(" B less A is {}.", metric.delta_text(delta)));
                format!("{label} in A is {a}; {} in B is {b}.{}", row.in_b.label, apart.unwrap_or_default())
            }
            _ if self.differences.is_empty() => format!("A and B are the same. {label} is {a} in both."),
            (Influence::Idle, _) => format!(
                "What differs never came into play: every duel went the same, roll for roll. {label} is {a} in both."
            ),
            (_, None) => format!("{label} in A is {a}; in B it is {b}."),
            (_, Some(delta)) => {
                let way = match delta {
                    _ if delta.contains(0.0) => "shows no sure change",
                    _ if delta.value > 0.0 => "rises",
                    _ => "falls",
                };
                format!("{label} {way} from {a} in A to {b} in B: {}.", metric.delta_text(delta))
            }
        }
    }

    /// Of the fighters of A whose id is another's in B, and who have another id there.
    fn other_ids(&self) -> Option<String> {
        let (a, b) = (self.of.bench.scenario(), self.of.other.scenario());
        let moved = a.fighters.iter().filter_map(|own| {
            let there = b.fighters.iter().find(|other| other.name == own.name && other.id != own.id)?;
            b.fighter(&own.id).map(|_| format!("{} is `{}` in A but `{}` in B", own.name, own.id, there.id))
        });
        let moved: Vec<String> = moved.collect();
        (!moved.is_empty()).then(|| {
            format!(
                "{}. Figures are matched by id, so give a fighter the same id in both.",
                remarks::some_of(&moved)
            )
        })
    }

    /// Only a fighter who is in both counts as changed.
    fn tactics(&self) -> Adaptation {
        let is_in_both = |id: &&String| {
            let [a, b] = [self.of.bench.scenario(), self.of.other.scenario()]
                .map(|scenario| scenario.fighter(id).map(|who| &scenario.fighters[who].name));
            a == b
        };
        let changed = self.outcome.tactics.changed.iter().filter(is_in_both).cloned().collect();
        Adaptation { changed, ..self.outcome.tactics }
    }

    fn results(&self) -> Table {
        let mut table = Table::new(["Metric", "A", "B", "Change"]);
        for row in self.rows() {
            let metric = row.in_a;
            table.row([
                row.label().into(),
                metric.value_cell(row.a),
                metric.value_cell(row.b),
                metric.delta_cell(row.delta),
            ]);
        }
        table
    }

    fn inputs(&self, rows: usize) -> Table {
        let mut table = Table::new(["Path", "A", "B"]);
        for Difference { path, values } in self.differences.iter().take(rows) {
            table.row(
                [path.into()]
                    .into_iter()
                    .chain(values.iter().map(|value| Cell::from(value.as_deref().unwrap_or("(absent)")))),
            );
        }
        table
    }

    fn add_new_tactics(&self, report: &mut Report, b: &Scenario) {
        for who in self.outcome.tactics.changed.iter().filter_map(|id| b.fighter(id)) {
            let lines = [b.tactic_lines(who), b.opening_lines(who)].concat().join("\n");
            report.page(Block::code(format!("How {} fights in B", b.fighters[who].name), lines));
        }
    }

    fn chart(&self, finding: &str) -> Chart {
        let mut chart =
            Chart::new(NAME, finding.trim_end_matches('.')).subtitle(remarks::subtitle(&self.of.bench));
        for row in self.rows() {
            let mut bars = Bars::new(Axis { label: row.label(), ..row.in_a.axis() });
            bars.marks.extend(row.in_a.even().map(|even| Mark::at(even, "even")));
            for (letter, name, metric, colour, value) in [
                ("A", &self.of.names[0], row.in_a, Colour::Neutral, row.a),
                ("B", &self.of.names[1], row.in_b, row.in_b.colour, row.b),
            ] {
                let name = if row.is_of_one_thing() { words::short(name) } else { metric.heading() };
                value.into_iter().for_each(|value| bars.bar(format!("{letter}: {name}"), colour, value));
            }
            chart = chart.plot(bars);
        }
        chart
    }

    fn data(&self) -> [Data; 2] {
        let columns =
            format!("metric,a,a_low,a_high,b,b_low,b_high,delta,delta_low,delta_high,{}", frozen::COLUMNS);
        let mut results = Data::new(DATA[0], columns.split(','));
        for row in self.rows().take(self.of.bench.asked) {
            results.row().put(&row.in_a.id).put(row.a).put(row.b).put(row.delta).put(row.frozen);
        }
        let mut inputs = Data::new(DATA[1], ["path", "a", "b"]);
        for Difference { path, values: [a, b] } in &self.differences {
            inputs.row().put(path).put(a.as_ref()).put(b.as_ref());
        }
        [results, inputs]
    }
}
