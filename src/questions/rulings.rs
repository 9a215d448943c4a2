//! How much does the answer hang on our reading of the games?

use serde_json::json;

use crate::report::chart::{Bars, Chart};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::Named;
use crate::scenario::{Change, Ruling};
use crate::sim::Monitor;
use crate::stats::{Estimate, Order};
use crate::study::variants::{Bench, Influence, Outcome, Scope, Variant, frozen, remarks};
use crate::study::{Stopped, background, try_each};

/// The name of the command, its CSV file and its chart.
pub const NAME: &str = "rulings";

/// The swings are set beside that of lowering this DV by as much as the printed DVs differ.
const YARDSTICK: (&str, i64) = ("rules.dv_special", 2);

/// One ruling read another way.
struct Flip<'a> {
    ruling: &'a Ruling,
    alternative: &'static str,
    variant: Variant,
}

struct Swing<'a> {
    flip: &'a Flip<'a>,
    outcome: Outcome,
    influence: Influence,
}

struct Findings<'a> {
    bench: &'a Bench,
    written: Vec<Option<Estimate>>,
    /// The greatest in the first metric first.
    swings: Vec<Swing<'a>>,
    yardstick: Option<String>,
    /// Readings under which the scenario is invalid, each with the reason.
    skipped: Vec<String>,
}

pub fn play(bench: &Bench, monitor: &dyn Monitor) -> Result<Report, Stopped> {
    let (rulings, mut flips, mut skipped) = (bench.scenario().rulings(), Vec::new(), Vec::new());
    for (ruling, &alternative) in
        rulings.iter().flat_map(|ruling| ruling.alternatives.iter().map(move |other| (ruling, other)))
    {
        let change = Change::new(NAME, &ruling.path, alternative);
        match bench.variant(std::slice::from_ref(&change)) {
            Ok(variant) => flips.push(Flip { ruling, alternative, variant }),
            Err(error) => skipped.push(remarks::left_out(&change.to_string(), &error)),
        }
    }
    let lower_dv = lower_dv(bench);
    monitor.revise(0, bench.duels_for(1 + flips.len() + lower_dv.iter().len()));
    let variants = flips.iter().map(|flip| &flip.variant).chain(lower_dv.iter().map(|(_, variant)| variant));
    let base = bench.play(|| Scope::of(variants.cloned().collect()), monitor)?;
    let outcomes = try_each(flips.iter().collect(), monitor, |flip| base.outcome(&flip.variant, monitor))?;
    let yardstick = lower_dv
        .map(|(words, variant)| base.outcome(&variant, monitor).map(|outcome| (words, outcome)))
        .transpose()?;
    let yardstick = yardstick.filter(|(_, outcome)| outcome.digest != base.measured.digest).and_then(
        |(words, outcome)| {
            Some(format!(
                " For scale, {words} moves it by {}.",
                bench.metrics[0].delta_text(outcome.deltas[0]?)
            ))
        },
    );
    let variants = flips
        .iter()
        .zip(&outcomes)
        .map(|(flip, outcome)| (outcome.digest, || flip.variant.clone()))
        .collect();
    let influences = base.influences(variants, monitor)?;
    let each = flips.iter().zip(outcomes).zip(influences);
    let mut swings: Vec<Swing> =
        each.map(|((flip, outcome), influence)| Swing { flip, outcome, influence }).collect();
    swings.greatest_first(|swing| swing.size());
    Ok(Findings { bench, written: base.values(), swings, yardstick, skipped }.report())
}

/// The yardstick in words, and its variant, in a system that has DVs.
fn lower_dv(bench: &Bench) -> Option<(String, Variant)> {
    let (path, by) = YARDSTICK;
    let dv = bench.scenario().draft.get(path).ok()?.as_i64()?;
    let variant = bench.variant(&[Change::new(NAME, path, &(dv - by).to_string())]).ok()?;
    Some((format!("lowering the special moves' DV from {dv} to {}", dv - by), variant))
}

impl Swing<'_> {
    fn size(&self) -> f64 {
        self.outcome.deltas[0].map_or(0.0, |delta| delta.value.abs())
    }

    fn label(&self) -> String {
        format!("{} = {}", self.flip.ruling.key, self.flip.alternative)
    }
}

impl Findings<'_> {
    fn report(&self) -> Report {
        let (scenario, metric, finding) = (self.bench.scenario(), &self.bench.metrics[0], self.finding());
        let mut report = background::new_report(scenario, finding.clone());
        let (written, scale) =
            (remarks::value(metric, self.written[0]), self.yardstick.as_deref().unwrap_or_default());
        report.both(format!("As written, {} is {written}.{scale}", metric.label));
        for warning in self.upset().iter().chain(&self.skipped) {
            report.both(Block::warning(warning));
        }
        report.page(self.chart(&finding)).terminal(self.table(false)).page(self.table(true));
        frozen::tell(
            &mut report,
            self.swings.iter().filter_map(|it| it.outcome.told(&it.label(), self.bench)),
        );
        for sentence in
            remarks::without_influence(self.swings.iter().map(|swing| (swing.label(), swing.influence)))
        {
            report.both(sentence);
        }
        let influence = |Swing { flip, influence, .. }: &Swing| json!({ "rule": flip.ruling.key, "alternative": flip.alternative, "influence": influence.id() });
        let each = self.swings.iter().map(|swing| (swing.label(), &swing.outcome.tactics));
        let [changed, unsettled] = remarks::tactics(&mut report, self.bench, each);
        let more = vec![
            remarks::written_json(self.bench, &self.written),
            ("influences", self.swings.iter().map(influence).collect()),
            ("left_out", self.skipped.clone().into()),
            changed,
            unsettled,
        ];
        report.data.push(self.data());
        remarks::close(&mut report, self.bench, [vec![NAME.into()], self.bench.flags()].concat(), more);
        report
    }

    fn felt(&self) -> impl Iterator<Item = &Swing<'_>> {
        self.swings.iter().filter(|swing| swing.influence == Influence::Felt)
    }

    fn finding(&self) -> String {
        let metric = &self.bench.metrics[0];
        let top = self.felt().find_map(|swing| Some((swing, swing.outcome.deltas[0]?)));
        match top {
            None if self.felt().next().is_some() => {
                format!("{} is {}.", metric.heading(), remarks::value(metric, None))
            }
            None => "No ruling changed the result of any duel.".into(),
            Some((swing, delta)) => format!(
                "The largest swing{}: {} = {}, in place of {}, moves {} by {}.",
                if delta.contains(0.0) { " may be chance alone" } else { "" },
                swing.flip.ruling.path,
                swing.flip.alternative,
                swing.flip.ruling.current,
                metric.label,
                metric.delta_text(delta),
            ),
        }
    }

    /// The readings under which the first metric is surely on the other side of even.
    fn upset(&self) -> Option<String> {
        let even = self.bench.metrics[0].even()?;
        let is_ahead = |value: Option<Estimate>| {
            value.filter(|value| !value.contains(even)).map(|value| value.low > even)
        };
        let was_ahead = is_ahead(self.written[0])?;
        let upsets: Vec<String> = self
            .felt()
            .filter(|swing| is_ahead(swing.outcome.values[0]) == Some(!was_ahead))
            .map(Swing::label)
            .collect();
        let (label, way) = (&self.bench.metrics[0].label, if was_ahead { "below" } else { "above" });
        (!upsets.is_empty()).then(|| {
            format!("the answer hangs on a ruling: {label} goes {way} 50% with {}.", words::list(upsets))
        })
    }

    fn table(&self, explains: bool) -> Table {
        let metrics = self.bench.metrics.iter().flat_map(|metric| [metric.heading(), "Change".into()]);
        let help = explains.then(|| "What it decides".into());
        let mut table =
            Table::new(["Ruling", "Now", "If"].map(String::from).into_iter().chain(metrics).chain(help));
        for Swing { flip, outcome, .. } in self.felt() {
            let names = [&*flip.ruling.key, &flip.ruling.current, flip.alternative].map(Cell::from);
            let figures = self.bench.metrics.iter().enumerate();
            let figures = figures.flat_map(|(index, metric)| {
                [metric.value_cell(outcome.values[index]), metric.delta_cell(outcome.deltas[index])]
            });
            table.row(names.into_iter().chain(figures).chain(explains.then(|| flip.ruling.help.into())));
        }
        table
    }

    fn chart(&self, finding: &str) -> Chart {
        let mut chart =
            Chart::new(NAME, finding.trim_end_matches('.')).subtitle(remarks::subtitle(self.bench));
        for (index, metric) in self.bench.asked().iter().enumerate() {
            let mut bars = Bars::new(metric.delta_axis());
            for swing in self.felt() {
                swing.outcome.deltas[index]
                    .into_iter()
                    .for_each(|delta| bars.bar(swing.label(), metric.colour, delta));
            }
            chart = chart.plot(bars);
        }
        chart
    }

    fn data(&self) -> Data {
        let columns = format!("rule,current,alternative,metric,delta,low,high,{}", frozen::COLUMNS);
        let mut data = Data::new(NAME, columns.split(','));
        for Swing { flip, outcome, .. } in &self.swings {
            for (index, metric) in self.bench.asked().iter().enumerate() {
                data.row()
                    .put(&flip.ruling.key)
                    .put(&flip.ruling.current)
                    .put(flip.alternative)
                    .put(&metric.id)
                    .put(outcome.deltas[index])
                    .put(outcome.frozen.delta(index));
            }
        }
        data
    }
}
