//! Two scenarios on the same dice: what differs in them, and in their results.

mod inputs;

use crate::report::chart::{Axis, Bars, Chart, Colour, Mark};
use crate::report::{Block, Cell, Data, File, Report, Table, words};
use crate::rules::Named;
use crate::scenario::{Error, Origin, Scenario};
use crate::sim::Monitor;
use crate::stats::Estimate;
use crate::study::metric::Metric;
use crate::study::variants::{Bench, Influence, Outcome, Stopped, Variant, remarks};
use crate::study::{Contest, background};
use inputs::Difference;

/// The name of the command, its main CSV file and its chart.
pub const NAME: &str = "compare";
pub const DATA: &[&str] = &[NAME, "differences"];
/// B, so that the report can be made again. A is in `summary.json`.
pub const OTHER: &str = "b.json";

const DIFFERENCES_ON_SCREEN: usize = 20;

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
}

impl Comparison {
    /// With no metric named, each one's first side is measured, unless B has A's first side.
    pub fn new(a: Scenario, b: Scenario, names: [String; 2], wanted: &[String]) -> Result<Comparison, Error> {
        let (bench, at) =
            (Bench::named(Variant::Duel(a), wanted)?, Origin::place(&format!("--metric, in {}", names[1])));
        let in_b = |metric: &Metric| {
            let found = Metric::parse(&metric.id, &at, &b, bench.written.format());
            found
                .or_else(|problem| if wanted.is_empty() { Ok(Metric::win_rate(&b, 0)) } else { Err(problem) })
        };
        let metrics = bench.metrics.iter().map(in_b).collect::<Result<_, _>>()?;
        let again = [NAME.into(), OTHER.into()]
            .into_iter()
            .chain(bench.flags().into_iter().filter(|_| !wanted.is_empty()))
            .collect();
        Ok(Comparison { bench, other: Variant::Duel(b), metrics, names, again })
    }

    pub fn play(&self, monitor: &dyn Monitor) -> Result<Report, Stopped> {
        monitor.revise(0, self.bench.duels_for(1) + self.other.scenario().duels);
        let base = self.bench.play(monitor)?;
        let outcome =
            Outcome::new(&self.other.measure(&self.metrics, self.other.duels(), monitor)?, &base.measured);
        let influence = base.influences(vec![(outcome.digest, || self.other.clone())], monitor)?[0];
        let differences = inputs::differences(self.bench.scenario(), self.other.scenario());
        Ok(Findings { of: self, written: base.values(), outcome, influence, differences }.report())
    }
}

impl Findings<'_> {
    fn report(&self) -> Report {
        let (Comparison { bench, other, names: [a, b], again, .. }, finding) = (self.of, self.finding());
        let mut report = background::new_report(bench.scenario(), finding.clone());
        for fighter in &other.scenario().fighters {
            report.name(&fighter.name, &fighter.id);
        }
        report.both(format!("A is {a}. B is {b}.")).page(self.chart(&finding)).both(self.results());
        if !self.differences.is_empty() {
            report
                .both(Block::heading("What differs"))
                .terminal(self.inputs(DIFFERENCES_ON_SCREEN))
                .page(self.inputs(usize::MAX));
        }
        if let more @ 1.. = self.differences.len().saturating_sub(DIFFERENCES_ON_SCREEN) {
            report.terminal(Block::note(format!("{more} more in {}.csv.", DATA[1])));
        }
        let changed = remarks::new_tactics(
            &mut report,
            bench.scenario(),
            [("B".into(), &self.outcome.new_tactics[..])],
        );
        let played = Contest::new(other.scenario().clone()).scenario;
        self.add_new_tactics(&mut report, &played);
        report.data = self.data().into();
        report.extras.push(File::json(OTHER, &played.draft.to_json()));
        let more =
            vec![("influence", self.influence.id().into()), changed, ("b_resolved", played.resolved())];
        remarks::close(&mut report, &bench.written, again.clone(), more);
        report
    }

    /// Each metric as A has it, its label, and its value in A, its value in B and the change.
    fn figures(&self) -> impl Iterator<Item = (&Metric, String, [Option<Estimate>; 3])> {
        self.of.bench.metrics.iter().zip(&self.of.metrics).enumerate().map(|(index, (in_a, in_b))| {
            let label = if in_a.id == in_b.id { in_a.heading() } else { "The first side's win rate".into() };
            (in_a, label, [self.written[index], self.outcome.values[index], self.outcome.deltas[index]])
        })
    }

    fn finding(&self) -> String {
        let (metric, label, [a, b, delta]) = self.figures().next().expect("a bench has a metric");
        let (a, b) = (remarks::value(metric, a), remarks::value(metric, b));
        match (self.influence, delta) {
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

    fn results(&self) -> Table {
        let mut table = Table::new(["Metric", "A", "B", "Change"]);
        for (metric, label, [a, b, delta]) in self.figures() {
            table.row([label.into(), metric.value_cell(a), metric.value_cell(b), metric.delta_cell(delta)]);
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
        for who in self.outcome.new_tactics.iter().filter_map(|id| b.fighter(id)) {
            let lines = [b.tactic_lines(who), b.opening_lines(who)].concat().join("\n");
            report.page(Block::code(format!("How {} fights in B", b.fighters[who].name), lines));
        }
    }

    fn chart(&self, finding: &str) -> Chart {
        let mut chart =
            Chart::new(NAME, finding.trim_end_matches('.')).subtitle(remarks::subtitle(&self.of.bench));
        for (metric, label, [a, b, _]) in self.figures() {
            let mut bars = Bars::new(Axis { label, ..metric.axis() });
            bars.marks.extend(metric.even().map(|even| Mark::at(even, "even")));
            for (letter, name, colour, value) in
                [("A", &self.of.names[0], Colour::Neutral, a), ("B", &self.of.names[1], metric.colour, b)]
            {
                value
                    .into_iter()
                    .for_each(|value| bars.bar(format!("{letter}: {}", words::short(name)), colour, value));
            }
            chart = chart.plot(bars);
        }
        chart
    }

    fn data(&self) -> [Data; 2] {
        let mut results =
            Data::new(DATA[0], "metric,a,a_low,a_high,b,b_low,b_high,delta,delta_low,delta_high".split(','));
        for (metric, _, [a, b, delta]) in self.figures().take(self.of.bench.asked) {
            results.row().put(&metric.id).put(a).put(b).put(delta);
        }
        let mut inputs = Data::new(DATA[1], ["path", "a", "b"]);
        for Difference { path, values: [a, b] } in &self.differences {
            inputs.row().put(path).put(a.as_ref()).put(b.as_ref());
        }
        [results, inputs]
    }
}
