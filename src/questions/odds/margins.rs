//! Escapes by how far the holder's stat is above the victim's.
//!
//! The difference alone does not settle it: a hold is futile or overpowering by the ratio of the two, and pain comes
//! in whole dice. So each difference is tried on several victims.

use super::Escapes;
use super::escapes::Escape;
use crate::report::chart::{Axis, Chart, Colour, Lines};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::{Named, RestraintKind};
use crate::stats::{Estimate, Order};

pub struct Margins<'a> {
    /// Its stats are the victim's.
    pub escapes: Escapes<'a>,
    pub margins: &'a [i32],
}

impl Margins<'_> {
    pub fn verdict(&self) -> String {
        let sentence = |&(kind, victims): &(RestraintKind, &[i32])| {
            let (victim, (holder_stat, victim_stat)) =
                (victims[victims.len() / 2], self.escapes.stats_of(kind));
            let known = || {
                self.margins.iter().filter_map(|&margin| Some((margin, self.escape(kind, victim, margin)?)))
            };
            let mut ends =
                vec![known().min_by_key(|(margin, _)| *margin)?, known().max_by_key(|(margin, _)| *margin)?];
            ends.dedup_by_key(|(margin, _)| *margin);
            let ends = ends
                .iter()
                .map(|(margin, escape)| format!("{} at {margin:+}", words::percent(escape.chance)));
            Some(format!(
                "{victim_stat} {victim} escapes a {}, by the holder's lead in {holder_stat}, with a chance of {}.",
                kind.id(),
                words::list(ends)
            ))
        };
        self.escapes.kinds.iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
    }

    /// Adds a table for each kind, `margins.csv` and its chart.
    pub fn add_to(&self, report: &mut Report) {
        let mut data = Data::new("margins", "kind,margin,holder,victim,escape,mean_turns".split(','));
        let mut chart = Chart::new("margins", self.verdict().trim_end_matches('.')).subtitle("Exact odds");
        for &(kind, victims) in &self.escapes.kinds {
            let (holder_stat, victim_stat) = self.escapes.stats_of(kind);
            let difference = format!("the holder's {holder_stat} less the victim's {victim_stat}");
            let headings =
                victims.iter().flat_map(|victim| [format!("{victim_stat} {victim} escapes"), "Turns".into()]);
            let mut table = Table::new(["Margin".into()].into_iter().chain(headings));
            for &margin in self.margins {
                let mut cells = vec![Cell::number(format!("{margin:+}"), margin.into())];
                for &victim in victims {
                    let escape = self.escape(kind, victim, margin);
                    cells.extend(escape.map_or(Default::default(), |it| [it.chance_cell(), it.turns_cell()]));
                    if let Some(Escape { chance, mean_turns, .. }) = escape {
                        data.row()
                            .put(kind.id())
                            .put(margin)
                            .put(victim + margin)
                            .put(victim)
                            .put(chance)
                            .put(mean_turns);
                    }
                }
                table.row(cells);
            }
            report.both(Block::heading(format!(
                "Each try to escape a {}, and its mean turns, by {difference}",
                kind.id()
            )));
            report.both(table);
            let mut lines = Lines::new(format!("Margin: {difference}"), Axis::percent("Chance to escape"));
            for (index, &victim) in victims.iter().enumerate() {
                let point = |&margin: &i32| {
                    Some((f64::from(margin), Estimate::exact(self.escape(kind, victim, margin)?.chance)))
                };
                let mut points: Vec<(f64, Estimate)> = self.margins.iter().filter_map(point).collect();
                points.least_first(|point| point.0);
                lines.line(format!("Victim's {victim_stat} {victim}"), Colour::Category(index), points);
            }
            chart = chart.panel(format!("Escaping a {}", kind.id()), lines);
        }
        report.data.push(data);
        report.page(chart);
    }

    /// `None` if the holder's stat would be below 1.
    fn escape(&self, kind: RestraintKind, victim: i32, margin: i32) -> Option<Escape> {
        (victim + margin >= 1).then(|| self.escapes.escape(kind, victim + margin, victim))
    }
}
