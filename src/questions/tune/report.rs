//! What tuning found, in words, a table, CSV and a chart.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::search::Ending;
use super::{Candidate, NAME, Reach, Target, Tune, Tuned, target};
use crate::report::chart::{Bars, Chart, Colour, Mark, Plot};
use crate::report::{Block, Cell, Data, Report, Table, Value, words};
use crate::rules::Named;
use crate::stats::{Confidence, End, Estimate};
use crate::study::background;
use crate::study::variants::{frozen, remarks};

const ROWS_ON_SCREEN: usize = 12;
const ROWS_ON_PAGE: usize = 200;

impl Tune {
    pub fn report(&self, tuned: &Tuned) -> Report {
        let (scenario, finding) = (self.bench.scenario(), self.finding(tuned));
        let mut report = background::new_report(scenario, finding.clone());
        let wanted = self.targets.iter().map(Target::described);
        report.both(format!(
            "The target: {}. As written, {}.",
            words::list(wanted),
            self.figures(&tuned.written)
        ));
        let heirs = remarks::heirs(&mut report, &self.grid.heirs(&self.bench), remarks::USE_ALONE);
        report.both(Block::bullets(
            self.also(tuned)
                .into_iter()
                .chain(self.as_good(tuned))
                .chain(remarks::idle_dials(&self.grid, &tuned.influences)),
        ));
        report.page(self.chart(tuned, &finding));
        report.terminal(self.table(tuned, ROWS_ON_SCREEN)).page(self.table(tuned, ROWS_ON_PAGE));
        let (best, metric) = (&tuned.candidates[0], (0, &self.bench.metrics[0]));
        let delta = best.deltas.first().copied().flatten();
        frozen::tell(&mut report, best.frozen.told(&self.grid.label(best.point), metric, delta));
        report.both(Block::note(self.method(tuned)));

        let each = tuned.candidates.iter().map(|each| (self.grid.label(each.point), &each.tactics));
        let [changed, unsettled] = remarks::tactics(&mut report, &self.bench, each);
        let more = vec![
            ("result", tuned.candidates[0].reach().id().into()),
            ("best", self.point_json(tuned.candidates[0].point)),
            ("targets", self.targets.iter().map(target_json).collect()),
            remarks::written_json(&self.bench, &tuned.written),
            remarks::dials_json(&self.grid, &tuned.influences),
            changed,
            unsettled,
            heirs,
            ("method", if tuned.ending.is_some() { "search" } else { "race" }.into()),
        ];
        report.data.push(self.data(tuned));
        let targets =
            self.targets.iter().flat_map(|target| ["--target".into(), target.typed.clone()]).collect();
        let mut limits = Vec::new();
        if self.targets.iter().any(|target| target.is_single()) {
            limits.extend(["--tolerance".into(), self.tolerance.to_string()]);
        }
        limits.extend(self.budget.map(|budget| format!("--budget={}", budget.as_secs_f64())));
        remarks::close(
            &mut report,
            &self.bench,
            [vec![NAME.into()], self.grid.flags(), targets, limits].concat(),
            more,
        );
        report
    }

    fn method(&self, tuned: &Tuned) -> String {
        let (all, finalists) =
            (tuned.candidates.len() as u64, words::counted(finalists(tuned).count() as u64, "finalist"));
        let first = match self.aim() {
            Some(_) => "The first one's interval allows for its being picked.",
            None => "Among those that reach the target, the smallest change is first.",
        };
        let Some(ending) = tuned.ending else {
            return format!(
                "{} raced, and {finalists} then played fresh duels. {first}",
                words::counted(all, "candidate")
            );
        };
        let why = match ending {
            Ending::Settled => "until it found nothing better",
            Ending::OutOfTime => "until its time was up, so a larger --budget may do better",
        };
        let (all, points) =
            (words::count(all), words::counted(self.grid.points().len() as u64, "combination"));
        format!("A search tried {all} of {points}, {why}. Then {finalists} played fresh duels. {first}")
    }

    /// With `min` or `max`: the finalists that the best does not surely beat.
    fn as_good(&self, tuned: &Tuned) -> Option<String> {
        let (best, confidence) = (&tuned.candidates[0], Confidence::corrected_for(finalists(tuned).count()));
        let gap =
            |other: &Candidate| other.aimed.as_ref()?.minus(best.aimed.as_ref()?).estimate_at(confidence);
        let is_rival = |other: &&Candidate| {
            other.reach() == best.reach() && gap(other).is_some_and(|gap| gap.contains(0.0))
        };
        let rivals: Vec<String> =
            finalists(tuned).skip(1).filter(is_rival).map(|each| self.grid.label(each.point)).collect();
        (tuned.answer().is_some() && !rivals.is_empty())
            .then(|| format!("Not surely worse: {}.", remarks::some_of(&rivals)))
    }

    /// The answer to `min` or `max`.
    fn extreme(&self, tuned: &Tuned, label: &str) -> Option<String> {
        let (best, (target, aim)) = (&tuned.candidates[0], self.aim()?);
        let value = best.aimed.as_ref()?.estimate_at(Confidence::corrected_for(finalists(tuned).count()));
        let within = match best.reach() {
            Reach::Missed => return None,
            _ if self.targets.len() == 1 => "",
            Reach::Sure => " within the other targets",
            Reach::Likely => " that is probably within the other targets",
        };
        let (end, value) =
            (if aim == End::Least { "low" } else { "high" }, remarks::value(&target.metric, value));
        Some(format!("With {label} {} is {value}, as {end} as any found{within}.", target.metric.label))
    }

    fn finding(&self, tuned: &Tuned) -> String {
        let best = &tuned.candidates[0];
        let (label, figures) = (self.grid.label(best.point), self.figures(&best.values));
        let label = if self.grid.is_written(best.point) { format!("{label}, as written,") } else { label };
        if let Some(finding) = self.extreme(tuned, &label) {
            return finding;
        }
        let more = remarks::what_narrows(self.bench.tactics().len() > 1);
        match best.reach() {
            Reach::Missed if tuned.ending.is_some() => {
                format!(
                    "The search found nothing that reaches the target. The nearest is {label} where {figures}."
                )
            }
            Reach::Sure => format!("With {label} the target is reached: {figures}."),
            Reach::Likely => {
                format!("With {label} the target is probably reached: {figures}. More {more} would tell.")
            }
            Reach::Missed if tuned.candidates.iter().any(Candidate::may_reach) => {
                format!(
                    "Nothing was seen to reach the target, though more {more} might show it. The nearest is {label} where {figures}."
                )
            }
            Reach::Missed => format!("Nothing reaches the target. The nearest is {label} where {figures}."),
        }
    }

    /// `Mei's win rate is 57.2% ± 0.1`, for each target.
    fn figures(&self, values: &[Option<Estimate>]) -> String {
        let each = self.bench.asked().iter().zip(values);
        words::list(
            each.map(|(metric, value)| format!("{} is {}", metric.label, remarks::value(metric, *value))),
        )
    }

    /// A finalist that takes a larger change, but lies closer to the middle of the target.
    fn also(&self, tuned: &Tuned) -> Option<String> {
        let closest = finalists(tuned).min_by(|a, b| a.miss.value.total_cmp(&b.miss.value))?;
        (self.aim().is_none() && tuned.answer().is_some() && closest.miss.high < tuned.candidates[0].miss.low)
            .then(|| {
                format!(
                    "Closer, but a larger change: {}, where {}.",
                    self.grid.label(closest.point),
                    self.figures(&closest.values)
                )
            })
    }

    fn table(&self, tuned: &Tuned, rows: usize) -> Table {
        let paths = self.grid.dials.iter().map(|dial| dial.path.clone());
        let metrics = self.bench.metrics.iter().map(|metric| metric.heading());
        let mut table = Table::new(paths.chain(metrics).chain(["Duels".into(), "Target".into()]));
        for each in tuned.candidates.iter().take(rows) {
            let values =
                self.bench.metrics.iter().zip(&each.values).map(|(metric, value)| metric.value_cell(*value));
            let is_unsure = each.reach() == Reach::Missed && each.may_reach();
            let reach = if is_unsure { "probably not" } else { each.reach().id() };
            let result = match (each.is_confirmed, self.targets.len() == 1 && self.aim().is_some()) {
                (true, true) => "finalist".into(),
                (false, true) => String::new(),
                (true, false) => reach.into(),
                (false, false) => format!("{reach} in the race"),
            };
            table.row(
                self.grid
                    .table_cells(each.point)
                    .chain(values)
                    .chain([Cell::count(each.duels), result.into()]),
            );
        }
        table
    }

    fn data(&self, tuned: &Tuned) -> Data {
        let mut data = self.grid.data(
            NAME,
            &format!("metric,value,low,high,duels,delta,delta_low,delta_high,{}", frozen::COLUMNS),
        );
        for each in &tuned.candidates {
            for (index, (metric, value)) in self.bench.asked().iter().zip(&each.values).enumerate() {
                let row = self.grid.cells(each.point).fold(data.row(), |row, cell| row.put(cell));
                row.put(&metric.id)
                    .put(*value)
                    .put(each.duels)
                    .put(each.deltas.get(index).copied().flatten())
                    .put(each.frozen.delta(index));
            }
        }
        data
    }

    fn point_json(&self, point: usize) -> Json {
        self.grid
            .dials
            .iter()
            .map(|dial| &dial.path)
            .zip(self.grid.cells(point).map(|cell| Value::json(&cell)))
            .collect()
    }

    fn chart(&self, tuned: &Tuned, finding: &str) -> Chart {
        let subtitle = format!(
            "{}. With 95% intervals; those that left the race early have wider ones.",
            self.bench.scenario().title
        );
        self.targets.iter().fold(
            Chart::new(NAME, finding.trim_end_matches('.')).subtitle(subtitle),
            |chart, target| {
                let heading = if self.targets.len() > 1 { target.metric.heading() } else { String::new() };
                chart.panel(heading, self.plot(tuned, target))
            },
        )
    }

    /// A line over one dial; with more, a bar for each of the best.
    fn plot(&self, tuned: &Tuned, target: &Target) -> Plot {
        let place = self.place_of(target);
        let marks = match (target.least.max(0.0), target.most) {
            _ if target.aim.is_some() => Vec::new(),
            (least, f64::INFINITY) => vec![Mark::at(least, "target: at least")],
            (least, most) => vec![Mark::band(least, most, "target")],
        };
        if let [dial] = &self.grid.dials[..] {
            let values: BTreeMap<usize, _> =
                tuned.candidates.iter().map(|each| (each.point, each.values[place])).collect();
            let mut lines = dial.line(&target.metric, self.grid.points().map(|point| *values.get(&point)?));
            lines.y_marks = marks;
            return lines.into();
        }
        let mut bars = Bars { marks, ..Bars::new(target.metric.axis()) };
        let paths = self.grid.dials.iter().map(|dial| dial.path.as_str()).collect::<Vec<_>>().join(", ");
        for each in tuned.candidates.iter().take(ROWS_ON_SCREEN) {
            let label = self.grid.at(each.point).map(|(_, value)| value).collect::<Vec<_>>().join(", ");
            let colour = if each.reach() == Reach::Missed { Colour::Neutral } else { target.metric.colour };
            each.values[place].into_iter().for_each(|value| bars.bar_in(&paths, &label, colour, value));
        }
        bars.into()
    }
}

fn finalists(tuned: &Tuned) -> impl Iterator<Item = &Candidate> {
    tuned.candidates.iter().filter(|each| each.is_confirmed)
}

fn target_json(target: &Target) -> Json {
    json!({ "metric": target.metric.id, "min": target.least, "max": target.most, "aim": target.aim.map(target::word) })
}
