//! A few lines that come close to the best play. The list grows from its end, by the line that gains most.

use super::choices::{CHOICES, ESCAPE, WAIT};
use super::grid::Grid;
use super::habits::Habits;
use super::line::{Case, Line};
use super::model::{ATTACKS, DICE, Race};
use super::visits::{Decision, Decisions};
use crate::rules::Opening;

/// What a line must gain, in the chance to win, and what each thing that it asks must gain besides.
const LINE: f32 = 0.002;
const PART: f32 = 0.0005;

const MOST_LINES: usize = 10;

/// For each line, only so many pairs of a choice and a case are tried with every bound.
const MOST_TRIED: usize = 30;

fn price(line: &Line) -> f32 {
    LINE + PART * line.parts() as f32
}

/// Only if it `may_idle` can its list answer waiting with waiting.
pub fn habits(race: &Race, seat: usize, decisions: &Decisions, may_idle: bool) -> Habits {
    let turns = || race.turns.iter().filter(|turn| turn.situation.who == seat);
    let sits_tight = turns().any(|turn| turn.may_sit_tight);
    let is_allowed = |line: &Line| {
        may_idle
            || line.choice != WAIT
            || matches!(line.bounds[0], Some((true, _)))
            || (sits_tight && line.case == Case::Holding)
    };
    let mut actions = staples(&decisions.actions);
    actions.lines.splice(0..0, turns().any(|turn| turn.escape.is_some()).then_some(Line::always(ESCAPE)));
    let mut actions = Fitter::new(&decisions.actions, &is_allowed).fit(actions);
    let always_strikes = actions.lines.iter().position(|line| line.choice < DICE && line.parts() == 0);
    actions.lines.truncate(always_strikes.expect("a strike is among the staples") + 1);
    let openings = List { otherwise: Opening::Damage as usize, lines: Vec::new() };
    let openings = Fitter::new(&decisions.openings, &|_| true).fit(openings);
    Habits { actions: actions.lines, openings: openings.lines }
}

/// The best strike for all occasions, and before it the best use of a weapon, if that is better.
fn staples(decisions: &[Decision]) -> List {
    let mut list = List { otherwise: WAIT, lines: Vec::new() };
    for attack in 0..ATTACKS.len() {
        let before = list.gain(decisions);
        let lists = (0..DICE).map(|less_one| list.below(Line::always(attack * DICE + less_one)));
        let best =
            lists.map(|list| (list.gain(decisions), list)).max_by(|one, other| one.0.total_cmp(&other.0));
        list = best.filter(|best| attack == 0 || best.0 > before).map_or(list, |best| best.1);
    }
    list
}

struct List {
    /// The choice where no line is taken.
    otherwise: usize,
    lines: Vec<Line>,
}

impl List {
    fn gain_in(&self, decision: &Decision) -> f32 {
        decision.gains[self
            .lines
            .iter()
            .find(|line| line.is_taken(decision))
            .map_or(self.otherwise, |line| line.choice)]
    }

    fn gain(&self, decisions: &[Decision]) -> f32 {
        decisions.iter().map(|decision| self.gain_in(decision)).sum()
    }

    fn below(&self, top: Line) -> List {
        List { otherwise: self.otherwise, lines: [&[top], &self.lines[..]].concat() }
    }
}

struct Fitter<'a> {
    decisions: &'a [Decision],
    grid: Grid,
    is_allowed: &'a dyn Fn(&Line) -> bool,
}

impl<'a> Fitter<'a> {
    fn new(decisions: &'a [Decision], is_allowed: &'a dyn Fn(&Line) -> bool) -> Self {
        Fitter { decisions, grid: Grid::new(decisions), is_allowed }
    }

    /// The lines that the list has stay at its end.
    fn fit(&self, mut list: List) -> List {
        let given = list.lines.len();
        while list.lines.len() < given + MOST_LINES
            && let Some(line) = self.best_line(&list)
        {
            list = list.below(line);
        }
        // With the later lines above it, an earlier one may have no work left.
        for at in (0..list.lines.len() - given).rev() {
            let (with, line) = (list.gain(self.decisions), list.lines.remove(at));
            if with - list.gain(self.decisions) > price(&line) {
                list.lines.insert(at, line);
            }
        }
        list
    }

    /// For the top of the list, if any is worth its price.
    fn best_line(&self, list: &List) -> Option<Line> {
        let (grid, is_allowed) = (&self.grid, self.is_allowed);
        let now: Vec<f32> = self.decisions.iter().map(|decision| list.gain_in(decision)).collect();
        let mut hopes = [[0.0f32; CHOICES]; Case::ALL.len()];
        for ((decision, &now), cases) in self.decisions.iter().zip(&now).zip(&grid.cases) {
            let gains = decision.gains.map(|gain| (gain - now).max(0.0));
            for (hopes, _) in hopes.iter_mut().zip(cases).filter(|each| *each.1) {
                (0..CHOICES).for_each(|choice| hopes[choice] += gains[choice]);
            }
        }
        let mut hopeful: Vec<(usize, usize)> =
            (0..Case::ALL.len()).flat_map(|case| (0..CHOICES).map(move |choice| (case, choice))).collect();
        let hope = |&(case, choice): &(usize, usize)| hopes[case][choice] - LINE - PART * case.min(1) as f32;
        hopeful.retain(|&(case, _)| grid.tells[case]);
        hopeful.sort_by(|one, other| hope(other).total_cmp(&hope(one)));
        let (mut best, mut most) = (None, 0.0);
        for tried @ (case, choice) in hopeful.into_iter().take(MOST_TRIED) {
            if hope(&tried) <= most {
                break;
            }
            let gains = self.decisions.iter().zip(&now).zip(&grid.cases).map(|((decision, now), cases)| {
                let gain = decision.gains[choice];
                if cases[case] && (gain - now).is_finite() { gain - now } else { 0.0 }
            });
            grid.each_region(gains, most + LINE, |bounds, gain| {
                let line = Line { choice, case: Case::ALL[case], bounds };
                if gain - price(&line) > most && is_allowed(&line) {
                    (best, most) = (Some(line), gain - price(&line));
                }
                most + LINE
            });
        }
        best
    }
}
