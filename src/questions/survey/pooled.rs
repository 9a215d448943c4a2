//! How long grabs, holds and locks lasted, over the whole range and in each case.

use super::DATA;
use super::findings::Findings;
use super::holds::{Held, Subject};
use crate::report::Data;
use crate::rules::{Named, RestraintEnd, RestraintKind};
use crate::stats::{Counts, Estimate, Figure, Order, Slice, Weighing};

const COLUMNS: &str = "axis,case,kind,victim,turns,escaped,released,finished,cut_off,at_risk,rate,low,high,\
                       still_held,still_held_low,still_held_high,survival,survival_low,survival_high";

/// A subject within the whole range, or within one case. Shares are of all its restraints there, so a situation
/// counts for more the more often it has one.
pub struct Pooled<'a> {
    findings: &'a Findings<'a>,
    weighing: &'a Weighing<'a>,
    subject: &'a Subject,
}

impl Findings<'_> {
    /// By victim and kind. Fighters that only some situations have come last.
    pub fn subjects(&self) -> Vec<Subject> {
        let mut subjects: Vec<Subject> = Vec::new();
        for held in self.played.iter().flatten().flat_map(|played| &played.holds) {
            if !subjects.iter().any(|subject| held.is(subject)) {
                subjects.extend(
                    RestraintKind::from_id(&held.kind)
                        .map(|kind| Subject { kind, victim: held.victim.clone() }),
                );
            }
        }
        let place = |subject: &Subject| self.scenario().fighter(&subject.victim).unwrap_or(usize::MAX);
        subjects.order_by_key(|subject| (place(subject), subject.victim.clone(), subject.kind as usize));
        subjects
    }

    pub fn pooled<'a>(&'a self, weighing: &'a Weighing, subject: &'a Subject) -> Pooled<'a> {
        Pooled { findings: self, weighing, subject }
    }

    pub fn holds_data(&self, subjects: &[Subject]) -> Data {
        let mut data = Data::new(DATA[3], COLUMNS.split(','));
        for slice in self.slices() {
            let weighing = self.situations().design.weighing(slice);
            subjects.iter().for_each(|subject| self.pooled(&weighing, subject).add_rows(&mut data, slice));
        }
        data
    }
}

impl Pooled<'_> {
    fn held(&self, situation: usize) -> Option<&Held> {
        self.findings.played[situation]?.holds.iter().find(|held| held.is(self.subject))
    }

    fn all_held(&self) -> impl Iterator<Item = &Held> {
        self.weighing.rows.iter().filter_map(|&situation| self.held(situation))
    }

    /// As counted, with no weights.
    fn total(&self, count: impl Fn(&Held) -> Counts) -> u64 {
        self.all_held().map(|held| count(held).total()).fold(0, u64::saturating_add)
    }

    fn in_a_duel(&self, count: impl Fn(&Held) -> Counts) -> Figure {
        self.weighing.mean(|situation| {
            let fought = &self.findings.played[situation]?.fought;
            Some(Figure::mean(&self.held(situation).map_or(Counts::ZERO, &count), fought))
        })
    }

    /// How many begin in each of the victim's duels.
    pub fn begun(&self) -> Figure {
        self.in_a_duel(|held| held.at_risk(0))
    }

    fn for_each_one(&self, amount: &Figure, begun: &Figure, most: f64) -> Option<Estimate> {
        let ratio = Figure::derive(&[amount, begun], (0.0, most), |both| both[0] / both[1]);
        ratio.resting_on(self.total(|held| held.at_risk(0)) as f64).estimate()
    }

    pub fn mean_turns(&self) -> Option<Estimate> {
        self.for_each_one(&self.in_a_duel(Held::turns), &self.begun(), f64::INFINITY)
    }

    pub fn share_escaped(&self) -> Option<Estimate> {
        let escaped =
            |held: &Held| held.ended.keys().map(|&turns| held.that_ended(turns, RestraintEnd::Escaped)).sum();
        self.for_each_one(&self.in_a_duel(escaped), &self.begun(), 1.0)
    }

    fn add_rows(&self, data: &mut Data, slice: Option<Slice>) {
        let Some(longest) = self.all_held().filter_map(|held| held.ended.keys().copied().max()).max() else {
            return;
        };
        let (begun, [axis, case]) = (self.begun(), self.findings.slice_ids(slice));
        let (mut at_risk, mut survival) = (begun.clone(), Figure::derive(&[&begun], (0.0, 1.0), |_| 1.0));
        for turns in 0..=longest {
            let longer = self.in_a_duel(|held| held.at_risk(turns + 1));
            let escaped = self.in_a_duel(|held| held.that_ended(turns, RestraintEnd::Escaped));
            let (left, so_far) = (self.total(|held| held.at_risk(turns)), survival.value().unwrap_or(1.0));
            let step =
                |all: &[f64]| if all[2] > 0.0 { all[0] * (1.0 - all[1] / all[2]).max(0.0) } else { all[0] };
            // As for one scenario: Kaplan-Meier, resting on as many as would have had to start (Peto).
            survival = Figure::derive(&[&survival, &escaped, &at_risk], (0.0, 1.0), step)
                .resting_on(left as f64 / so_far);
            let row = data
                .row()
                .put(axis)
                .put(case)
                .put(self.subject.kind.id())
                .put(&self.subject.victim)
                .put(turns);
            (RestraintEnd::ALL
                .iter()
                .fold(row, |row, &end| row.put(self.total(|held| held.that_ended(turns, end)))))
            .put(left)
            .put(self.for_each_one(&at_risk.minus(&longer), &begun, 1.0))
            .put(self.for_each_one(&longer, &begun, 1.0))
            .put(survival.estimate());
            at_risk = longer;
        }
    }
}
