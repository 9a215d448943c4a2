//! What every report over a range of play says about that range.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{Axis, Situations, USUAL_MOST};
use crate::report::{Block, Cell, Report, Table, words};
use crate::study::variants::remarks::some_of;

impl Situations {
    /// `BODY 4, armor kevlar, rank rookie`
    pub fn label(&self, situation: usize) -> String {
        let cases = self.axes.iter().zip(&self.design.rows[situation]);
        cases.map(|(axis, &case)| axis.case_label(case)).collect::<Vec<_>>().join(", ")
    }

    /// `36 situations`, or `200 of 1,296 situations`.
    pub fn extent(&self) -> String {
        let (played, all) = (self.valid.len() as u64, self.design.combinations());
        match all {
            _ if played as f64 == all => words::counted(played, "situation"),
            ..1e15 => format!("{} of {} situations", words::count(played), words::count(all as u64)),
            _ => format!("{} of {all:.1e} situations", words::count(played)),
        }
    }

    /// For making the report again, from a scenario that has the axes.
    pub fn flags(&self) -> Vec<String> {
        if self.most == USUAL_MOST { Vec::new() } else { vec!["--situations".into(), self.most.to_string()] }
    }

    /// Names the situations that were left out, and those that were only sampled.
    pub fn add_caveats(&self, report: &mut Report) {
        let mut by_reason: IndexMap<&str, Vec<usize>> = IndexMap::new();
        self.left_out.iter().for_each(|(situation, why)| by_reason.entry(why).or_default().push(*situation));
        for (why, situations) in by_reason {
            let count = words::counted(situations.len() as u64, "situation");
            report.both(Block::warning(format!("{count} left out ({}): {why}", self.names(&situations))));
        }
        if self.design.is_sample() {
            report.both(Block::note(format!(
                "A balanced sample: {}. The intervals of means allow for it. Lowest and highest are among those played.",
                self.extent()
            )));
        }
    }

    /// By the one case that is only theirs, if there is one.
    fn names(&self, situations: &[usize]) -> String {
        let rows = &self.design.rows;
        let is_theirs = |&axis: &usize| {
            let having = (0..rows.len()).filter(|&each| rows[each][axis] == rows[situations[0]][axis]);
            situations.len() > 1 && having.eq(situations.iter().copied())
        };
        match (0..self.axes.len()).find(is_theirs) {
            Some(axis) => format!("all with {}", self.axes[axis].case_label(rows[situations[0]][axis])),
            None => some_of(&situations.iter().map(|&each| self.label(each)).collect::<Vec<_>>()),
        }
    }

    /// Adds a section on the axes, and gives its part of `summary.json`.
    pub fn add_range(&self, report: &mut Report) -> (&'static str, Json) {
        let mut table = Table::new(["Axis", "Case", "Share", "What it sets"]);
        for axis in &self.axes {
            for (case, share) in axis.cases.iter().zip(shares(axis)) {
                let halves =
                    case.sides.iter().flat_map(|both| ["one side", "the other"].into_iter().zip(both));
                let halves = halves
                    .flat_map(|(who, half)| half.iter().map(move |change| format!("{change} for {who}")));
                let sets: Vec<String> = case.changes.iter().map(ToString::to_string).chain(halves).collect();
                table.row([
                    (&axis.label).into(),
                    (&case.name).into(),
                    Cell::percent(share),
                    sets.join(", ").into(),
                ]);
            }
        }
        report.page(Block::heading("The range of play")).page(table);
        if let Some(text) = &self.stock {
            report.both(Block::code(
                "The scenario has no [across], so this stock range was played. Paste it in to change it",
                text,
            ));
        }
        let axis = |axis: &Axis| {
            let cases = axis
                .cases
                .iter()
                .zip(shares(axis))
                .map(|(case, share)| json!({ "case": case.name, "share": share }));
            json!({ "axis": axis.id, "cases": cases.collect::<Json>() })
        };
        let left_out = self.left_out.iter().map(|(situation, why)| {
            let cases =
                self.axes.iter().zip(self.cases(*situation)).map(|(axis, case)| (&axis.id, &*case.name));
            json!({ "situation": cases.collect::<Json>(), "reason": why })
        });
        let range = json!({
            "axes": self.axes.iter().map(axis).collect::<Json>(),
            "situations": self.design.combinations(),
            "played": self.valid.len(),
            "is_sample": self.design.is_sample(),
            "left_out": left_out.collect::<Json>(),
        });
        ("range", range)
    }
}

fn shares(axis: &Axis) -> impl Iterator<Item = f64> {
    let total: f64 = axis.cases.iter().map(|case| case.weight).sum();
    axis.cases.iter().map(move |case| case.weight / total)
}
