//! What can be measured, under the one name that `--metric`, `--target` and `[[expect]]` share.

mod every;
mod extreme;
mod parse;
#[cfg(test)]
mod tests;

use super::pairings::{Scores, pair_of};
use super::tried;
use crate::report::chart::{Axis, Colour};
use crate::report::{Cell, words};
use crate::rules::{RestraintEnd, RestraintKind};
use crate::scenario::Scenario;
use crate::sim::{Restraints, Tally};
use crate::stats::{End, Estimate, Figure};

/// What a scenario is played as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Duel,
    Tournament,
}

/// It holds ids, not places, since a variant may have other fighters before the one that it names.
#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    /// In its one spelling: `win_rate.mei`.
    pub id: String,
    /// For the middle of a sentence: `Mei's win rate`.
    pub label: String,
    pub colour: Colour,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    /// Of a side, or of draws.
    WinRate(Option<String>),
    Rounds,
    OutRate(String),
    HpLeft(String),
    Damage(String),
    Success(Try),
    Uses(Try),
    Restraint(RestraintKind, String, Lasting),
    Score(String),
    /// Of a side against some others.
    ScoreAgainst(String, Vec<String>),
    Spread,
    /// Over a range of play.
    Extreme(End, Box<Metric>),
}

#[derive(Clone, Debug, PartialEq)]
struct Try {
    fighter: String,
    what: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lasting {
    Duration,
    Ended(RestraintEnd),
    Survival(usize),
}

impl Metric {
    /// Its figure in these duels. It has none if what it is about never happened.
    pub fn of_duels(&self, scenario: &Scenario, tally: &Tally) -> Figure {
        self.figure(scenario, tally).unwrap_or_else(Figure::undefined)
    }

    /// The scores of no duels, which will keep all that these metrics need.
    pub fn blank_scores<'a>(metrics: impl IntoIterator<Item = &'a Metric>, everyone: &Scenario) -> Scores {
        let named = metrics.into_iter().filter_map(|metric| metric.side_and_opponents(everyone));
        let pairs =
            named.flat_map(|(side, others)| others.into_iter().map(move |other| pair_of(side, other)));
        Scores::new(everyone.sides.len(), pairs)
    }

    /// Its figure in a tournament whose scores began as its [`Metric::blank_scores`].
    pub fn of_scores(&self, everyone: &Scenario, scores: &Scores) -> Figure {
        match &self.kind {
            Kind::Score(side) => everyone.side(side).map(|side| scores.score(side)),
            Kind::Spread => Some(scores.spread()),
            _ => self.side_and_opponents(everyone).and_then(|(side, others)| scores.against(side, &others)),
        }
        .unwrap_or_else(Figure::undefined)
    }

    fn side_and_opponents(&self, everyone: &Scenario) -> Option<(usize, Vec<usize>)> {
        let Kind::ScoreAgainst(side, opponents) = &self.kind else { return None };
        everyone.side(side).zip(opponents.iter().map(|id| everyone.side(id)).collect())
    }

    fn figure(&self, scenario: &Scenario, tally: &Tally) -> Option<Figure> {
        let find =
            |Try { fighter, what }: &Try| scenario.fighter(fighter).zip(tried::from_id(scenario, what));
        let fared = |id: &str| tally.fighter(scenario.fighter(id)?);
        Some(match &self.kind {
            Kind::WinRate(None) => tally.win_rate(None),
            Kind::WinRate(Some(side)) => tally.win_rate(Some(scenario.side(side)?)),
            Kind::Rounds => tally.mean_rounds(),
            Kind::OutRate(id) => tally.rate_of(&fared(id)?.out),
            Kind::HpLeft(id) => tally.per_duel(&fared(id)?.hp_left),
            Kind::Damage(id) => tally.per_duel(&fared(id)?.damage),
            Kind::Success(each) => find(each).map(|(who, tried)| tally.success_rate(who, tried))?,
            Kind::Uses(each) => find(each).map(|(who, tried)| tally.per_duel(&tally.attempts(who, tried)))?,
            Kind::Restraint(kind, victim, lasting) => {
                lasting.of(&tally.restraints(*kind, scenario.fighter(victim)?))?
            }
            Kind::Score(_) | Kind::ScoreAgainst(..) | Kind::Spread | Kind::Extreme(..) => return None,
        })
    }

    /// Holds may be short because they win fights, so a duration is shown with the share that ended that way.
    pub fn companion(&self, scenario: &Scenario) -> Option<Metric> {
        let rest = self.id.strip_prefix("duration.")?;
        Metric::read(&format!("finished.{rest}"), scenario, Format::Duel).ok()
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(&self) -> bool {
        !matches!(
            self.plain().kind,
            Kind::Rounds
                | Kind::HpLeft(_)
                | Kind::Damage(_)
                | Kind::Uses(_)
                | Kind::Restraint(.., Lasting::Duration)
        )
    }

    /// The value at which a contest is even, if there is one.
    pub fn even(&self) -> Option<f64> {
        matches!(self.plain().kind, Kind::WinRate(Some(_)) | Kind::Score(_) | Kind::ScoreAgainst(..))
            .then_some(0.5)
    }

    /// Its label at the start of a sentence or over a column.
    pub fn heading(&self) -> String {
        self.label.strip_prefix("the ").map_or(self.label.clone(), |rest| {
            rest.chars().take(1).flat_map(char::to_uppercase).chain(rest.chars().skip(1)).collect()
        })
    }

    /// `57.2% ± 0.1` or `4.31 ± 0.02`
    pub fn value_text(&self, value: Estimate) -> String {
        if self.is_share() { words::rate(value) } else { words::mean(value) }
    }

    /// `+3.2 ± 0.1 points` or `-0.31 ± 0.02`
    pub fn delta_text(&self, delta: Estimate) -> String {
        if self.is_share() { words::points(delta) + " points" } else { words::change(delta) }
    }

    /// A value that someone asked for: `45%` or `4.5`.
    pub fn bound_text(&self, bound: f64) -> String {
        if self.is_share() { words::number(bound * 100.0, 7) + "%" } else { words::number(bound, 7) }
    }

    pub fn value_cell(&self, value: Option<Estimate>) -> Cell {
        value.map_or("n/a".into(), |value| Cell::number(self.value_text(value), value.value))
    }

    pub fn delta_cell(&self, delta: Option<Estimate>) -> Cell {
        delta.map_or("n/a".into(), |delta| Cell::number(self.delta_text(delta), delta.value))
    }

    pub fn axis(&self) -> Axis {
        if self.is_share() { Axis::percent(self.heading()) } else { Axis::number(self.heading()) }
    }

    pub fn delta_axis(&self) -> Axis {
        let label = format!("Change in {}", self.label);
        if self.is_share() { Axis::points(label + ", in percentage points") } else { Axis::number(label) }
    }
}

impl Lasting {
    fn of(self, restraints: &Restraints) -> Option<Figure> {
        match self {
            Lasting::Duration => Some(restraints.mean_turns()),
            Lasting::Ended(end) => Some(restraints.share_that_ended(end)),
            Lasting::Survival(turn) => {
                let curve = restraints.survival();
                // Past the longest restraint nothing is known, unless all who were left had escaped.
                curve.get(turn).or(curve.last().filter(|last| last.value() == Some(0.0))).cloned()
            }
        }
    }
}
