//! A sweep in words, tables and CSV.

use std::ops::Range;

use super::{Findings, NAME};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::stats::{Estimate, Order};
use crate::study::background;
use crate::study::variants::{Influence, frozen, remarks};

const ROWS_ON_SCREEN: usize = 30;
const COLUMNS_ON_SCREEN: usize = 11;
const ROWS_ON_PAGE: usize = 1_000;

impl Findings<'_> {
    pub(super) fn report(&self) -> Report {
        let (scenario, idle) = (self.bench.scenario(), remarks::idle_dials(self.grid, &self.influences));
        let is_all_idle = self.turning().iter().all(|&dial| self.influences[dial] != Influence::Felt);
        let finding = if is_all_idle { idle.join(" ") } else { self.finding(true) };
        let mut report = background::new_report(scenario, finding.clone());
        report.both(self.as_written());
        let heirs = remarks::heirs(&mut report, &self.grid.heirs(self.bench), remarks::USE_ALONE);
        report.both(Block::bullets(if is_all_idle { Vec::new() } else { idle }));
        report.page(self.chart(&if is_all_idle || self.grid.dials.len() == 1 {
            finding
        } else {
            self.finding(false)
        }));
        self.add_tables(&mut report);
        let points = self.outcomes.iter().enumerate();
        frozen::tell(
            &mut report,
            points.filter_map(|(point, it)| it.told(&self.grid.label(point), self.bench)),
        );

        let each = self
            .outcomes
            .iter()
            .enumerate()
            .map(|(point, outcome)| (self.grid.label(point), &outcome.tactics));
        let [changed, unsettled] = remarks::tactics(&mut report, self.bench, each);
        let more = vec![
            remarks::written_json(self.bench, self.written),
            ("beside", self.data(self.bench.asked..self.bench.metrics.len()).json()),
            remarks::dials_json(self.grid, &self.influences),
            changed,
            unsettled,
            heirs,
        ];
        report.data.push(self.data(0..self.bench.asked));
        let again = [vec![NAME.into()], self.grid.flags(), self.bench.flags()].concat();
        remarks::close(&mut report, self.bench, again, more);
        report
    }

    /// The range of the first metric, and perhaps where its ends lie.
    fn finding(&self, says_where: bool) -> String {
        let metric = &self.bench.metrics[0];
        let known = || {
            self.outcomes.iter().enumerate().filter_map(|(point, outcome)| Some((point, outcome.values[0]?)))
        };
        let by_value = |a: &(usize, Estimate), b: &(usize, Estimate)| a.1.value.total_cmp(&b.1.value);
        let (Some(least), Some(most)) = (known().min_by(by_value), known().max_by(by_value)) else {
            return format!("{} is {}.", metric.heading(), remarks::value(metric, None));
        };
        let shown = |(point, value)| {
            let place = if says_where { format!(" with {}", self.grid.label(point)) } else { String::new() };
            metric.value_text(value) + &place
        };
        let deltas: Option<Vec<Estimate>> = self.outcomes.iter().map(|outcome| outcome.deltas[0]).collect();
        match deltas {
            _ if known().count() == 1 => format!("{} is {}.", metric.heading(), shown(least)),
            Some(deltas) if deltas.iter().all(|delta| delta.contains(0.0)) => {
                let widest =
                    deltas.into_iter().max_by(|a, b| a.high.max(-a.low).total_cmp(&b.high.max(-b.low)));
                let widest = widest.map(|delta| metric.delta_text(delta)).unwrap_or_default();
                format!("No value surely moves {}: the largest change is {widest}.", metric.label)
            }
            _ if least.1.value == most.1.value => {
                format!("{} is {} at all of these values.", metric.heading(), metric.value_text(least.1))
            }
            _ => format!("{} runs from {} to {}.", metric.heading(), shown(least), shown(most)),
        }
    }

    fn as_written(&self) -> String {
        let metric = &self.bench.metrics[0];
        let known = self.grid.dials.iter().filter(|dial| !dial.written.is_empty());
        let dials = words::list(known.map(|dial| format!("{} = {}", dial.path, words::short(&dial.written))));
        let value = remarks::value(metric, self.written[0]);
        let with = if dials.is_empty() { dials } else { format!("with {dials}, ") };
        format!("As written, {with}{} is {value}.{}", metric.label, self.crossing().unwrap_or_default())
    }

    /// Between which two numbers the first metric surely passes through even, if it does so just once.
    fn crossing(&self) -> Option<String> {
        let (&[dial], even) = (&self.turning()[..], self.bench.metrics[0].even()?) else { return None };
        let numbers = self.grid.dials[dial].numbers()?.into_iter().zip(self.along(dial, 0, 0));
        let mut sure: Vec<(f64, bool)> = numbers
            .filter_map(|(at, value)| {
                value.filter(|value| !value.contains(even)).map(|value| (at, value.low > even))
            })
            .collect();
        sure.least_first(|point| point.0);
        let crossings: Vec<_> = sure.windows(2).filter(|pair| pair[0].1 != pair[1].1).collect();
        let [pair] = crossings[..] else { return None };
        Some(format!(
            " It passes {} between {} and {}.",
            self.bench.metrics[0].bound_text(even),
            pair[0].0,
            pair[1].0
        ))
    }

    fn add_tables(&self, report: &mut Report) {
        let rest = |shown: usize| {
            let more = self.outcomes.len().checked_sub(shown).filter(|&more| more > 0)?;
            Some(Block::note(format!("{} more in {NAME}.csv.", words::count(more as u64))))
        };
        let values = |dial: usize| self.grid.dials[dial].values.len();
        match self.turning()[..] {
            [down, across] if values(down) <= ROWS_ON_SCREEN && values(across) <= COLUMNS_ON_SCREEN => {
                (0..self.bench.metrics.len())
                    .for_each(|metric| self.add_matrix(report, [down, across], metric));
            }
            _ => {
                report.terminal(self.table(ROWS_ON_SCREEN));
                rest(ROWS_ON_SCREEN).map(|note| report.terminal(note));
            }
        }
        report.page(self.table(ROWS_ON_PAGE));
        rest(ROWS_ON_PAGE).map(|note| report.page(note));
    }

    fn table(&self, rows: usize) -> Table {
        let paths = self.grid.dials.iter().map(|dial| dial.path.clone());
        let metrics = self.bench.metrics.iter().flat_map(|metric| [metric.heading(), "Change".into()]);
        let mut table = Table::new(paths.chain(metrics));
        for (point, outcome) in self.outcomes.iter().enumerate().take(rows) {
            let figures = self.bench.metrics.iter().enumerate().flat_map(|(index, metric)| {
                let is_written = self.grid.is_written(point);
                let change = if is_written {
                    Cell::number("as written", 0.0)
                } else {
                    metric.delta_cell(outcome.deltas[index])
                };
                [metric.value_cell(outcome.values[index]), change]
            });
            table.row(self.grid.table_cells(point).chain(figures));
        }
        table
    }

    /// One metric by two dials, with the widest margin said once.
    fn add_matrix(&self, report: &mut Report, [down, across]: [usize; 2], index: usize) {
        let (metric, dials) = (&self.bench.metrics[index], &self.grid.dials);
        let brief =
            |value: f64| if metric.is_share() { words::percent(value) } else { words::number(value, 2) };
        let mut table = Table::new(
            [&dials[down].path].into_iter().chain(&dials[across].values).map(|text| words::short(text)),
        );
        for (step, value) in dials[down].values.iter().enumerate() {
            let cells = self.along(across, step * self.grid.stride(down), index);
            let cells = cells
                .map(|cell| cell.map_or("n/a".into(), |cell| Cell::number(brief(cell.value), cell.value)));
            table.row([words::short(value).into()].into_iter().chain(cells));
        }
        let margins = self.outcomes.iter().filter_map(|outcome| outcome.values[index]).map(Estimate::margin);
        let margin = margins.fold(0.0, f64::max) * if metric.is_share() { 100.0 } else { 1.0 };
        let margin = words::number((margin * 100.0).ceil() / 100.0, 2);
        let heading =
            format!("{} (each within ± {margin}), with {} across", metric.heading(), dials[across].path);
        report.terminal(Block::heading(heading)).terminal(table);
    }

    fn data(&self, metrics: Range<usize>) -> Data {
        let mut data = self
            .grid
            .data(NAME, &format!("metric,value,low,high,delta,delta_low,delta_high,{}", frozen::COLUMNS));
        for (point, outcome) in self.outcomes.iter().enumerate() {
            for index in metrics.clone() {
                let row = self.grid.cells(point).fold(data.row(), |row, cell| row.put(cell));
                row.put(&self.bench.metrics[index].id)
                    .put(outcome.values[index])
                    .put(outcome.deltas[index])
                    .put(outcome.frozen.delta(index));
            }
        }
        data
    }
}
