//! The three charts of a solution.

use super::wording::{ahead, label, number, percent};
use crate::exact::Solution;
use crate::report::chart::{Axis, Bars, Chart, Colour, Columns, Lines, Mark};
use crate::scenario::Scenario;
use crate::study::labels::{WINNERS, winner_colour, winner_name};
use crate::study::replay;

const SUBTITLE: &str = "Worked out with no dice: the truth is always within the bounds shown";
const MOST_COLUMNS: usize = 40;
const MOST_TURNS: usize = 60;
/// A long tail is cut where less than this is sure to be left.
const TAIL: f64 = 0.005;

pub fn wins(scenario: &Scenario, solution: &Solution) -> Chart {
    let mut bars = Bars::new(Axis::percent("Share of duels"));
    bars.marks.push(Mark::at(0.5, "even"));
    for winner in WINNERS.into_iter().filter(|&winner| winner.is_some() || solution.wins(None).low > 0.0) {
        bars.bar(winner_name(scenario, winner), winner_colour(scenario, winner), solution.wins(winner));
    }
    let side = ahead(solution);
    let title = format!("{} {} of duels", replay::wins(scenario, side), percent(solution.wins(Some(side))));
    Chart::new("exact", title).subtitle(SUBTITLE).plot(bars)
}

pub fn rounds(scenario: &Scenario, solution: &Solution) -> Chart {
    let limit = usize::from(scenario.setup.max_rounds);
    let all: Vec<usize> = (1..=limit).collect();
    let last = all.partition_point(|&round| solution.ends_in(round, limit).low >= TAIL).max(1);
    let width = last.div_ceil(MOST_COLUMNS);
    let column = |from: usize| {
        let to = (from + width - 1).min(limit);
        (if to == from { from.to_string() } else { format!("{from}-{to}") }, solution.ends_in(from, to))
    };
    let columns = (1..=last).step_by(width).map(column);
    let title = format!("A duel lasts {} rounds on average", number(solution.mean_rounds()));
    let plot = Columns::new("Round in which it ends", Axis::percent("Share of duels"), columns);
    Chart::new("exact_rounds", title).subtitle(SUBTITLE).plot(plot)
}

/// `None` if nobody is ever restrained.
pub fn holds(scenario: &Scenario, solution: &Solution) -> Option<Chart> {
    let commonest = solution.restraints().max_by(|a, b| a.per_duel().low.total_cmp(&b.per_duel().low))?;
    let title =
        format!("{} last {} turns on average", label(scenario, &commonest), number(commonest.mean_turns()));
    let is_tail =
        |&turns: &usize| solution.restraints().all(|restraints| restraints.still_held(turns).low < TAIL);
    let last = (1..MOST_TURNS).find(is_tail).unwrap_or(MOST_TURNS);
    let mut lines = Lines::new("The victim's turns", Axis::percent("Share that last longer"));
    lines.steps = true;
    for restraints in solution.restraints() {
        let points = (0..=last).map(|turns| (turns as f64, restraints.still_held(turns)));
        lines.line(label(scenario, &restraints), Colour::Fighter(restraints.victim), points);
    }
    Some(Chart::new("exact_holds", title).subtitle(SUBTITLE).plot(lines))
}
