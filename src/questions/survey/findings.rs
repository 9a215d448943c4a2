//! Each side's score over the range, in each case and in each situation, and which axes move it.

use super::play::Played;
use super::{DATA, Survey, Surveyed};
use crate::report::{Data, Value};
use crate::scenario::Scenario;
use crate::stats::{Confidence, End, Estimate, Figure, Order, Slice};
use crate::study::pairings;
use crate::study::situations::Situations;

/// Stands for the axis and the case in the rows about the whole range.
const ALL: &str = "all";

pub struct Findings<'a> {
    pub survey: &'a Survey,
    /// By situation. `None` if it was left out.
    pub played: Vec<Option<&'a Played>>,
    /// By side.
    pub overall: Vec<Figure>,
    /// By axis, case and side: the mean over the other axes.
    pub by_case: Vec<Vec<Vec<Figure>>>,
}

/// The most that one axis moves any side's score, from its worst case to its best.
pub struct Swing {
    pub axis: usize,
    pub side: usize,
    /// Its interval allows for the number of axes and sides that it was picked from.
    pub size: Estimate,
}

/// A side's worst or best situation.
pub struct Extreme {
    pub situation: usize,
    /// Corrected for picking it.
    pub score: Estimate,
}

impl<'a> Findings<'a> {
    /// Every valid situation has been played.
    pub fn new(survey: &'a Survey, surveyed: &'a Surveyed) -> Self {
        let situations = &survey.situations;
        let mut played = vec![None; situations.design.rows.len()];
        situations
            .valid
            .iter()
            .zip(&surveyed.0)
            .for_each(|(&situation, each)| played[situation] = Some(each));
        let found = Findings { survey, played, overall: Vec::new(), by_case: Vec::new() };
        let means = |slice| -> Vec<Figure> {
            found
                .sides()
                .map(|side| situations.design.share_in(slice, |situation| found.score(situation, side)))
                .collect()
        };
        let by_case =
            (0..situations.axes.len()).map(|axis| situations.slices(axis).map(Some).map(means).collect());
        let (overall, by_case) = (means(None), by_case.collect());
        Findings { overall, by_case, ..found }
    }

    pub fn scenario(&self) -> &Scenario {
        self.survey.scenario()
    }

    pub fn situations(&self) -> &Situations {
        &self.survey.situations
    }

    pub fn sides(&self) -> std::ops::Range<usize> {
        0..self.scenario().sides.len()
    }

    pub fn name(&self, side: usize) -> &str {
        &self.scenario().sides[side].name
    }

    /// Those worth showing, the best first. In a duel the second side's figures only mirror the first's.
    pub fn ranked(&self) -> Vec<usize> {
        let mut sides: Vec<usize> = if self.survey.is_duel() { vec![0] } else { self.sides().collect() };
        let value = |side: usize| self.overall[side].value().unwrap_or(0.0);
        sides.greatest_first(|&side| value(side));
        sides
    }

    pub fn score(&self, situation: usize, side: usize) -> Option<Figure> {
        let Played { points, fought, .. } = self.played[situation]?;
        Some(pairings::score(points[side], *fought, (fought.total() / self.scenario().duels) as usize))
    }

    /// The whole range, and then each case of each axis.
    pub fn slices(&self) -> impl Iterator<Item = Option<Slice>> {
        let cases = (0..self.by_case.len()).flat_map(|axis| self.situations().slices(axis));
        [None].into_iter().chain(cases.map(Some))
    }

    /// Its axis and case, for CSV files.
    pub fn slice_ids(&self, slice: Option<Slice>) -> [&str; 2] {
        slice.map_or([ALL; 2], |Slice { axis, case }| {
            let axis = &self.situations().axes[axis];
            [&axis.id, &axis.cases[case].name]
        })
    }

    pub fn scores_in(&self, slice: Option<Slice>) -> &[Figure] {
        slice.map_or(&self.overall, |slice| &self.by_case[slice.axis][slice.case])
    }

    /// A side's score in each case of an axis that was played.
    pub fn along(&self, axis: usize, side: usize) -> impl Iterator<Item = (usize, &Figure)> {
        let all = self.by_case[axis].iter().map(move |scores| &scores[side]).enumerate();
        all.filter(|(_, score)| score.value().is_some())
    }

    /// From the lowest of those to the highest.
    pub fn span(&self, axis: usize, side: usize) -> f64 {
        let values = || self.along(axis, side).filter_map(|(_, score)| score.value());
        values().fold(0.0, f64::max) - values().fold(1.0, f64::min)
    }

    /// For each axis that has two cases or more, the greatest first.
    pub fn swings(&self) -> Vec<Swing> {
        let sides = self.ranked();
        let confidence = Confidence::corrected_for(self.by_case.len() * sides.len());
        let swing = |axis: usize| {
            let side = sides[End::Greatest.pick(sides.iter().map(|&side| self.span(axis, side)))?];
            let scores: Vec<Figure> = self.along(axis, side).map(|(_, score)| score.clone()).collect();
            (scores.len() > 1).then_some(())?;
            Some(Swing { axis, side, size: Figure::spread(&scores).estimate_at(confidence)? })
        };
        let mut swings: Vec<Swing> = (0..self.by_case.len()).filter_map(swing).collect();
        swings.greatest_first(|swing| swing.size.value);
        swings
    }

    pub fn extreme(&self, side: usize, end: End) -> Option<Extreme> {
        let valid = &self.situations().valid;
        let scores: Vec<Figure> = valid.iter().filter_map(|&situation| self.score(situation, side)).collect();
        let place = end.pick(scores.iter().map(|score| score.value().unwrap_or(f64::NAN)))?;
        Some(Extreme { situation: valid[place], score: Figure::extreme(scores, end).estimate()? })
    }

    pub fn survey_data(&self) -> Data {
        let mut data = Data::new(DATA[0], "fighter,axis,case,score,low,high".split(','));
        for (index, side) in self.scenario().sides.iter().enumerate() {
            for slice in self.slices() {
                let [axis, case] = self.slice_ids(slice);
                data.row().put(&side.id).put(axis).put(case).put(self.scores_in(slice)[index].estimate());
            }
        }
        data
    }

    pub fn situations_data(&self) -> Data {
        let axes = self.situations().axes.iter().map(|axis| axis.id.as_str());
        let mut data = Data::new(DATA[1], axes.chain("fighter,score,low,high".split(',')));
        for &situation in &self.situations().valid {
            for (index, side) in self.scenario().sides.iter().enumerate() {
                let cases = self.situations().cases(situation).map(|case| Value::Text(case.name.clone()));
                let score = self.score(situation, index).and_then(|score| score.estimate());
                cases.fold(data.row(), |row, case| row.put(case)).put(&side.id).put(score);
            }
        }
        data
    }
}
