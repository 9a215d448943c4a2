//! Every combination of the values of several `--vary` flags.

use std::ops::Range;

use rayon::prelude::*;
use serde_json::Value as Json;

use super::range::Values;
use super::{Bench, Budget, Influence, Scope, Stance, Variant};
use crate::report::chart::{Lines, Mark};
use crate::report::{Cell, Data, Value, words};
use crate::scenario::{Change, Error, Heir, Origin, Problem, limits};
use crate::sim::Monitor;
use crate::stats::{Estimate, Order};
use crate::study::Stopped;
use crate::study::metric::Metric;
use crate::text;

const FLAG: &str = "--vary";
const EXAMPLE: &str =
    "Write PATH=VALUES, with a range such as 11..19 or 0..20:5, or a list such as none,kevlar.";

/// How many points are timed, from the first to the last.
const SAMPLES: usize = 5;
/// So that every point has a number.
const MOST_SEARCHED: f64 = if usize::BITS < 64 { 1e9 } else { 1e18 };

/// So many values of each dial are looked at for lines that the ends do not offer.
const MOST_CANDIDATES: usize = 12;

const NEAR_EVEN: f64 = 0.05;

/// One path and the values that it takes.
#[derive(Clone, Debug)]
pub struct Dial {
    pub path: String,
    /// As `--set` takes them.
    pub values: Vec<String>,
    /// Its value in the scenario as written.
    pub written: String,
    /// The least gap between two of its values, if they are numbers, and otherwise 1.
    pub step: f64,
    /// The flag's value, for making the report again.
    pub typed: String,
}

/// Its points are numbered from 0, the last dial turning fastest. Each is a valid variant, unless it is [`Grid::unchecked`].
#[derive(Clone, Debug)]
pub struct Grid {
    pub dials: Vec<Dial>,
}

impl Dial {
    /// Its values, if all are numbers.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| number(value)).collect()
    }

    pub fn written_number(&self) -> Option<f64> {
        number(&self.written)
    }

    pub fn is_written(&self, value: &str) -> bool {
        number(value).zip(self.written_number()).map_or_else(
            || value.trim_matches(['"', '\'']).eq_ignore_ascii_case(&self.written),
            |(value, written)| value == written,
        )
    }

    /// The places of its values, from the least.
    fn in_order(&self) -> Vec<usize> {
        let mut steps: Vec<usize> = (0..self.values.len()).collect();
        match self.numbers() {
            Some(numbers) => steps.least_first(|&step| numbers[step]),
            None => steps.order_by_key(|&step| &self.values[step]),
        }
        steps
    }

    /// A metric at each of its values.
    pub fn line(&self, metric: &Metric, values: impl Iterator<Item = Option<Estimate>>) -> Lines {
        let mut lines = Lines::new(&self.path, metric.axis());
        // Seeds are numbers, but have no order.
        let (places, written) = match self.numbers().filter(|_| self.path != "seed") {
            Some(numbers) => (numbers, self.written_number()),
            None => {
                lines.categories = self.values.clone();
                let written = self.values.iter().position(|value| self.is_written(value));
                (
                    (0..self.values.len()).map(|index| index as f64).collect(),
                    written.map(|index| index as f64),
                )
            }
        };
        let is_within =
            |at: &f64| places.iter().any(|place| place <= at) && places.iter().any(|place| place >= at);
        lines.x_marks.extend(written.filter(is_within).map(|at| Mark::at(at, "as written")));
        let mut points: Vec<(f64, Estimate)> =
            places.into_iter().zip(values).filter_map(|(at, value)| Some((at, value?))).collect();
        points.least_first(|point| point.0);
        // Far from even, the mark would flatten the line.
        let is_near = |even: &f64| {
            points.iter().any(|(_, at)| at.low < even + NEAR_EVEN)
                && points.iter().any(|(_, at)| at.high > even - NEAR_EVEN)
        };
        lines.y_marks.extend(metric.even().filter(is_near).map(|even| Mark::at(even, "even")));
        lines.line("", metric.colour, points);
        lines
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn least_gap(values: &[String]) -> f64 {
    let mut numbers: Vec<f64> = values.iter().filter_map(|value| number(value)).collect();
    numbers.least_first(|&number| number);
    numbers.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(1.0)
}

impl Grid {
    pub fn new(bench: &Bench, flags: &[String], budget: Budget) -> Result<Grid, Error> {
        let (at, only) = (Origin::place(FLAG), std::slice::from_ref(&bench.written));
        let grid = Grid::read(bench, flags, |counts| match counts.iter().product() {
            points if points > limits::GRID as f64 => budget.check(points, only, &at),
            _ => Ok(()),
        })?;
        let (last, samples) = (grid.points().len() - 1, SAMPLES.min(grid.points().len()));
        let sample = |number: usize| bench.variant(&grid.changes(number * last / (samples - 1).max(1)));
        budget.check(
            grid.points().len() as f64,
            &(0..samples).map(sample).collect::<Result<Vec<_>, _>>()?,
            &at,
        )?;
        let fault =
            grid.points().into_par_iter().find_map_first(|point| bench.variant(&grid.changes(point)).err());
        fault.map_or(Ok(grid), Err)
    }

    /// For a search: each value is known to suit its path, but no point is known to be valid.
    pub fn unchecked(bench: &Bench, flags: &[String]) -> Result<Grid, Error> {
        let grid = Grid::read(bench, flags, |counts| {
            let is_within = counts.iter().all(|&count| count <= limits::GRID as f64)
                && counts.iter().product::<f64>() <= MOST_SEARCHED;
            let help = format!(
                "The limits are {} values of one path, and {MOST_SEARCHED:e} combinations. Vary less, or take steps, as in 0..20:5.",
                words::count(limits::GRID as u64)
            );
            is_within
                .then_some(())
                .ok_or(Problem::new(&Origin::place(FLAG), "the grid is too large to search").help(help))
        })?;
        for dial in &grid.dials {
            let set = |value: &String| {
                bench.scenario().draft.with([&Change::new(FLAG, &dial.path, value)]).map(drop)
            };
            dial.values.iter().try_for_each(set)?;
        }
        Ok(grid)
    }

    /// `check` is given how many values each dial has, before they are spelled out.
    fn read(
        bench: &Bench,
        flags: &[String],
        check: impl Fn(&[f64]) -> Result<(), Problem>,
    ) -> Result<Grid, Error> {
        let draft = &bench.scenario().draft;
        let mut parsed: Vec<(String, &str, Values)> = Vec::new();
        for flag in flags {
            let at = Origin::place(&text::elide(&format!("{FLAG} {flag}"), 100.0, text::columns));
            let (path, typed) = flag.split_once('=').unwrap_or((flag, ""));
            let path = draft.canonical(FLAG, path)?;
            if parsed.iter().any(|(known, ..)| *known == path) {
                let problem = Problem::new(&at, format!("`{path}` is varied twice"));
                return Err(problem.help("Give all of its values in one list, as in 9,11..19.").into());
            }
            parsed.push((
                path,
                typed,
                Values::parse(typed).map_err(|why| Problem::new(&at, why).help(EXAMPLE))?,
            ));
        }
        check(&parsed.iter().map(|(.., values)| values.count()).collect::<Vec<_>>())?;
        let dial = |(path, typed, values): (String, &str, Values)| {
            // A path may belong to a system that another dial turns to.
            let written = draft.get(&path).map_or(String::new(), |value| plain(&value));
            let is_an_axis = bench.written.situations().is_some_and(|range| range.touches(&path));
            let written = if is_an_axis { String::new() } else { written };
            let (typed, values) = (format!("{path}={}", typed.trim()), values.spelled_out());
            Dial { path, step: least_gap(&values), values, written, typed }
        };
        Ok(Grid { dials: parsed.into_iter().map(dial).collect() })
    }

    /// Fails if a row would be labelled with, or follow from, a value that was not played. `set` made the scenario.
    pub fn check_overlaps(&self, bench: &Bench, set: &[Change]) -> Result<(), Problem> {
        let (draft, dials) = (&bench.scenario().draft, self.changes(0));
        for (index, wide) in dials.iter().enumerate() {
            let refuse = |narrow: &Change, help: &str| {
                let message = format!("`{}` covers `{}`, so both cannot hold", wide.path(), narrow.path());
                Err(Problem::new(&Origin::place(FLAG), message).help(help))
            };
            let mut others = dials.iter().enumerate().filter(|(other, _)| *other != index);
            if let Some((_, narrow)) = others.find(|(_, narrow)| draft.covers(wide, narrow)) {
                return refuse(narrow, "Vary one of them, or only parts that do not overlap.");
            }
            // To set the very path that is varied only says what to measure the changes against.
            if let Some(narrow) = set.iter().find(|it| draft.covers(wide, it) && !draft.covers(it, wide)) {
                return refuse(narrow, "Leave out that --set, or vary only the other parts.");
            }
        }
        Ok(())
    }

    /// Those whom it changes only because they are `like` another.
    pub fn heirs(&self, bench: &Bench) -> Vec<Heir> {
        let (written, mut heirs) = (&bench.scenario().draft, Vec::new());
        // One of a dial's ends differs from what is written, unless it has no other value.
        for point in [0, self.points().len() - 1] {
            let Ok(changed) = written.with(&self.changes(point)) else { continue };
            let changed = changed.heirs_changed_since(written);
            let new: Vec<Heir> = changed.into_iter().filter(|heir| !heirs.contains(heir)).collect();
            heirs.extend(new);
        }
        heirs
    }

    pub fn points(&self) -> Range<usize> {
        0..self.dials.iter().map(|dial| dial.values.len()).product()
    }

    /// Its corners, and some values of each dial. It does not depend on the order in which values were typed.
    pub fn scope(&self, bench: &Bench) -> Scope {
        let orders: Vec<Vec<usize>> = self.dials.iter().map(Dial::in_order).collect();
        let turning: Vec<usize> = (0..orders.len()).filter(|&dial| orders[dial].len() > 1).collect();
        // How far a dial is turned, from 0 to 1, moves a point by so much.
        let turned = |dial: usize, part: f64| {
            orders[dial][((orders[dial].len() - 1) as f64 * part).round() as usize] * self.stride(dial)
        };
        let along = |dial: usize, most: usize| {
            let rest: usize = turning.iter().filter(|&&other| other != dial).map(|&it| turned(it, 0.5)).sum();
            let last = orders[dial].len().min(most) - 1;
            (0..=last).map(|step| rest + turned(dial, step as f64 / last as f64)).collect::<Vec<_>>()
        };
        let corner = |highs: [f64; 2]| {
            turning.iter().zip(highs.into_iter().cycle()).map(|(&dial, part)| turned(dial, part)).sum()
        };
        let ends: Vec<usize> = match turning[..] {
            [] => vec![0],
            [dial] if self.dials[dial].numbers().is_some() => along(dial, 4),
            [dial] => along(dial, MOST_CANDIDATES),
            _ => [[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]].map(corner).into(),
        };
        let others =
            turning.iter().flat_map(|&dial| along(dial, MOST_CANDIDATES)).filter(|it| !ends.contains(it));
        let variant = |point: usize| bench.variant(&self.changes(point)).ok();
        Scope {
            candidates: others.filter_map(variant).collect(),
            ends: ends.into_iter().filter_map(variant).collect(),
            variants: self.points().len(),
        }
    }

    /// How far apart two points are that differ by one step of this dial.
    pub fn stride(&self, dial: usize) -> usize {
        self.dials[dial + 1..].iter().map(|dial| dial.values.len()).product()
    }

    /// Which of a dial's values it has at a point.
    pub fn step(&self, point: usize, dial: usize) -> usize {
        point / self.stride(dial) % self.dials[dial].values.len()
    }

    /// Each dial with its value at a point.
    pub fn at(&self, point: usize) -> impl Iterator<Item = (&Dial, &str)> {
        self.dials
            .iter()
            .enumerate()
            .map(move |(index, dial)| (dial, dial.values[self.step(point, index)].as_str()))
    }

    pub fn is_written(&self, point: usize) -> bool {
        self.at(point).all(|(dial, value)| dial.is_written(value))
    }

    pub fn changes(&self, point: usize) -> Vec<Change> {
        self.at(point).map(|(dial, value)| Change::new(FLAG, &dial.path, value)).collect()
    }

    pub fn variant(&self, bench: &Bench, point: usize) -> Variant {
        bench.written.with(&self.changes(point)).expect("every point was checked")
    }

    /// `rules.dv_special = 13 and start.distance = 8`
    pub fn label(&self, point: usize) -> String {
        words::list(self.at(point).map(|(dial, value)| format!("{} = {}", dial.path, words::short(value))))
    }

    /// A CSV file with a column for each path, and then these.
    pub fn data(&self, name: &str, columns: &str) -> Data {
        Data::new(name, self.dials.iter().map(|dial| dial.path.as_str()).chain(columns.split(',')))
    }

    /// A point's cells in those columns.
    pub fn cells(&self, point: usize) -> impl Iterator<Item = Value> {
        self.at(point).map(|(_, value)| match (value.parse(), number(value)) {
            (Ok(whole), _) => Value::Integer(whole),
            (_, Some(number)) => Value::Float(number),
            _ => Value::Text(value.into()),
        })
    }

    /// The same, for people.
    pub fn table_cells(&self, point: usize) -> impl Iterator<Item = Cell> {
        self.at(point).map(|(_, value)| Cell::number(words::short(value), number(value).unwrap_or(f64::NAN)))
    }

    pub fn flags(&self) -> Vec<String> {
        self.dials.iter().flat_map(|dial| [FLAG.into(), dial.typed.clone()]).collect()
    }

    /// What turning each dial did, given each point's digest. Where it changed no count anywhere, the duels at its
    /// two ends are compared roll for roll. That is slow, so it is done only with the other dials at their first
    /// values. A dial with one value is not judged.
    pub fn influences(
        &self,
        bench: &Bench,
        digests: &[u64],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Influence>, Stopped> {
        let influence = |dial: usize| {
            let (stride, last) = (self.stride(dial), self.dials[dial].values.len() - 1);
            let is_as_first =
                |point: usize| digests[point] == digests[point - self.step(point, dial) * stride];
            if last == 0 || !self.points().all(is_as_first) {
                return Ok(Influence::Felt);
            }
            let (first, last) = (self.variant(bench, 0), self.variant(bench, last * stride));
            if first.pairings() != last.pairings() {
                return Ok(Influence::Felt);
            }
            Ok(first.influences(&[last], Stance::Adapted(bench.tactics()), monitor)?[0])
        };
        (0..self.dials.len()).map(influence).collect()
    }
}

/// A value as `--set` would take it.
pub fn plain(value: &Json) -> String {
    match value {
        Json::Null => "none".into(),
        Json::String(text) => text.clone(),
        Json::Number(number) => number.as_f64().map_or(number.to_string(), |number| number.to_string()),
        other => other.to_string(),
    }
}
