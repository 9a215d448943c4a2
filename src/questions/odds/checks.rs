//! A table of the chances that some bases make some DVs, or beat other bases.

use super::rehearsal::{first_check, pair};
use crate::report::chart::{Axis, Chart, Colour, Lines, Mark};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::{Action, Maneuver, Setup, Skill};
use crate::stats::Estimate;

/// A chart has no more lines than can be told apart.
const MOST_LINES: usize = 8;

pub struct Checks<'a> {
    /// Gives the rules, and two fighters to stand in.
    pub setup: &'a Setup,
    pub bases: &'a [i32],
    pub dvs: &'a [i32],
    pub against: &'a [i32],
}

impl Checks<'_> {
    pub fn verdict(&self) -> String {
        let base = self.bases[self.bases.len() / 2];
        let made =
            self.dvs.iter().take(2).map(|&dv| format!("{} at DV {dv}", percent(self.to_make(base, dv))));
        let won = (self.against.iter().take(1))
            .map(|&other| format!("{} against base {other}", percent(self.to_beat(base, other))));
        format!("Base {base} has odds of {}.", words::list(made.chain(won)))
    }

    /// Adds the table, `checks.csv` and its chart.
    pub fn add_to(&self, report: &mut Report) {
        let mut data = Data::new("checks", "base,dv,against,exact".split(','));
        let columns = (self.dvs.iter().map(|dv| format!("DV {dv}")))
            .chain(self.against.iter().map(|other| format!("Against {other}")));
        let mut table = Table::new(["Base".into()].into_iter().chain(columns));
        for &base in self.bases {
            let made = self.dvs.iter().map(|&dv| (Some(dv), None, self.to_make(base, dv)));
            let won = self.against.iter().map(|&other| (None, Some(other), self.to_beat(base, other)));
            let mut cells = vec![Cell::integer(base)];
            for (dv, other, chance) in made.chain(won) {
                data.row().put(base).put(dv).put(other).put(chance);
                cells.push(Cell::number(percent(chance), chance));
            }
            table.row(cells);
        }
        report.data.push(data);
        report.both(Block::heading("Chance of success")).page(self.chart()).both(table);
    }

    fn to_make(&self, base: i32, dv: i32) -> f64 {
        super::to_make(&self.setup.rules, base, dv)
    }

    /// A grab is the plainest opposed check.
    fn to_beat(&self, base: i32, other: i32) -> f64 {
        let mut stage = pair(self.setup, 0, 1);
        for (sheet, base) in stage.sheets.iter_mut().zip([base, other]) {
            (sheet.dex, sheet.skills[Skill::BRAWLING.0]) = (0, base);
        }
        first_check(stage, Action::Other(Maneuver::Grab)).expect("a stand-in can always grab").chance
    }

    fn chart(&self) -> Chart {
        let mut chart = Chart::new("checks", self.verdict().trim_end_matches('.')).subtitle("Exact odds");
        if !self.dvs.is_empty() {
            chart = chart.plot(self.lines("Difficulty value (DV)", self.dvs, "DV ", Self::to_make));
        }
        if !self.against.is_empty() {
            chart = chart.plot(self.lines("The defender's base", self.against, "", Self::to_beat));
        }
        chart
    }

    fn lines(&self, label: &str, asked: &[i32], prefix: &str, chance: fn(&Self, i32, i32) -> f64) -> Lines {
        let mut lines = Lines::new(label, Axis::percent("Chance of success"));
        let (least, most) =
            asked.iter().fold((i32::MAX, i32::MIN), |(low, high), &x| (low.min(x), high.max(x)));
        let every = self.bases.len().div_ceil(MOST_LINES);
        for (index, &base) in self.bases.iter().step_by(every).enumerate() {
            let points = (least - 4..=most + 9).map(|x| (x.into(), Estimate::exact(chance(self, base, x))));
            lines.line(format!("Base {base}"), Colour::Category(index), points);
        }
        if asked.len() <= 4 {
            lines.x_marks.extend(asked.iter().map(|&x| Mark::at(x.into(), format!("{prefix}{x}"))));
        }
        lines
    }
}

/// Two d10 that explode have chances in steps of a hundredth of a point.
fn percent(chance: f64) -> String {
    let text = words::percent_to(chance, 2);
    text.strip_suffix(".00%").map_or(text.clone(), |whole| format!("{whole}%"))
}
