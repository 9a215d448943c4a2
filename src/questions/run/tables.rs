//! The tables of the terminal summary and the pages.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::moves::Odds;
use super::{Run, WINNERS};
use crate::report::{Block, Cell, Report, Table, words};
use crate::rules::{Ending, Maneuver, Named, Tried};
use crate::stats::{Counts, Estimate, Figure, Order};
use crate::study::tried;
use crate::text;

/// What fits on one screen.
const MOVES_ON_SCREEN: usize = 8;
const DVS_ON_SCREEN: usize = 4;
const NAME_ON_SCREEN: f64 = 18.0;

const EXACT_AND_NOT: &str = "The odds at a DV are exact, for a fighter who is unhurt and free. In the fight, wounds and grips count too.";

/// A row of the table of moves. It has odds if it has a DV.
type MoveRow<'a> = (usize, Tried, Option<&'a Odds>);

impl Run {
    pub(super) fn wins_table(&self) -> Table {
        let mut endings: BTreeSet<Ending> =
            self.seen_endings().into_iter().map(|(_, ending, _)| ending).collect();
        endings.remove(&Ending::Timeout);
        let columns = endings.iter().map(|ending| format!("By {}", ending.id()));
        let mut table = Table::new(["Side", "Wins"].map(String::from).into_iter().chain(columns));
        for winner in
            WINNERS.into_iter().filter(|&winner| winner.is_some() || self.win_rate(None).value > 0.0)
        {
            let share = |&ending: &Ending| {
                let duels = self.tally.endings(winner, ending);
                if duels.total() > 0 { rate(self.tally.rate_of(&duels)) } else { Cell::default() }
            };
            let wins = [self.winner_name(winner).into(), Cell::rate(self.win_rate(winner))];
            table.row(wins.into_iter().chain(endings.iter().map(share)));
        }
        table
    }

    /// All of it on the page, and what fits in the terminal.
    pub(super) fn add_moves_table(&self, report: &mut Report, odds: &[Odds]) {
        let with_dv =
            odds.iter().filter(|odds| odds.against.is_none()).map(|odds| (odds.who, odds.tried, Some(odds)));
        let others = (self.attempted().into_iter())
            .filter(|&(_, tried)| tried::dv(self.scenario(), tried).is_none())
            .map(|(who, tried)| (who, tried, None));
        let mut rows: Vec<MoveRow> = with_dv.chain(others).collect();
        rows.order_by_key(|row| (row.0, row.2.is_none(), Reverse(self.attempts(row))));
        report.page(self.moves_table(&rows, &self.dvs, true)).page(Block::note(EXACT_AND_NOT));

        let shown = self.weightiest(&rows);
        report.terminal(self.moves_table(&shown, &self.dvs[..self.dvs.len().min(DVS_ON_SCREEN)], false));
        if let more @ 1.. = rows.len() - shown.len() {
            report.terminal(Block::note(format!("{more} more in moves.csv and odds.csv.")));
        }
    }

    /// One on one, the DV moves and then whatever was tried most. A group has too many DV moves for that.
    fn weightiest<'a>(&self, rows: &[MoveRow<'a>]) -> Vec<MoveRow<'a>> {
        let is_one_on_one = self.scenario().fighters.len() == 2;
        let weight = |row: &MoveRow| {
            (row.2.is_some() && is_one_on_one, self.attempts(row) * if row.2.is_some() { 10 } else { 1 })
        };
        let mut places: Vec<usize> = (0..rows.len()).collect();
        places.order_by_key(|&place| Reverse(weight(&rows[place])));
        places.truncate(MOVES_ON_SCREEN);
        places.sort_unstable();
        places.into_iter().map(|place| rows[place]).collect()
    }

    fn attempts(&self, &(who, tried, _): &MoveRow) -> u64 {
        self.tally.attempts(who, tried).total()
    }

    fn moves_table(&self, rows: &[MoveRow], dvs: &[i32], is_for_page: bool) -> Table {
        let dvs = if rows.iter().any(|row| row.2.is_some()) { dvs } else { &[] };
        let columns = (["Fighter", "Move"].map(String::from).into_iter())
            .chain(dvs.iter().map(|dv| format!("DV {dv}")))
            .chain(["In the fight", "Per duel"].map(String::from));
        let mut table = Table::new(columns);
        for &(who, tried, odds) in rows {
            let exact = dvs.iter().map(|&dv| {
                let chance = odds.map(|odds| self.to_make(odds.free.base, dv));
                chance.map(|chance| Cell::number(words::percent_to(chance, 0), chance)).into()
            });
            let attempts = self.tally.attempts(who, tried);
            let per_duel =
                if is_for_page { self.per_duel(&attempts) } else { brief(self.tally.per_duel(&attempts)) };
            let name = text::elide(
                self.name(who),
                if is_for_page { f64::INFINITY } else { NAME_ON_SCREEN },
                text::columns,
            );
            let in_fight = [self.in_the_fight(who, tried), (attempts.total() > 0).then_some(per_duel).into()];
            table.row([name.into(), self.move_label(tried).into()].into_iter().chain(exact).chain(in_fight));
        }
        table
    }

    /// `Iron Grip (DV 15)`
    pub(super) fn move_label(&self, tried: Tried) -> String {
        let dv = tried::dv(self.scenario(), tried).map(|dv| format!(" (DV {dv})"));
        tried::name(self.scenario(), tried) + &dv.unwrap_or_default()
    }

    fn per_duel(&self, times: &Counts) -> Cell {
        self.tally.per_duel(times).estimate().map(Cell::mean).into()
    }

    fn in_the_fight(&self, who: usize, tried: Tried) -> Cell {
        let rate = self.tally.success_rate(who, tried).estimate();
        let is_rolled = matches!(
            tried,
            Tried::Technique(..) | Tried::Maneuver(Maneuver::Grab | Maneuver::Snatch | Maneuver::Escape)
        );
        match rate {
            None => "never tried".into(),
            Some(rate) if rate.value == 1.0 && !is_rolled => Cell::number("every time", 1.0),
            Some(rate) => Cell::rate(rate),
        }
    }

    pub(super) fn opposed_table(&self, all: &[Odds]) -> Table {
        let mut table = Table::new(["Fighter", "Check", "Base", "Against", "Unhurt and free", "In a grab"]);
        for odds in all {
            let Some(enemy) = odds.against else { continue };
            table.row([
                self.name(odds.who).into(),
                tried::name(self.scenario(), odds.tried).into(),
                Cell::integer(odds.free.base),
                self.name(enemy).into(),
                Cell::percent(odds.free.chance),
                odds.in_grab.map(|check| Cell::percent(check.chance)).into(),
            ]);
        }
        table
    }
}

fn rate(figure: Figure) -> Cell {
    figure.estimate().map(Cell::rate).into()
}

/// A mean for a narrow column. Its interval is left out only where it is within a hundredth.
fn brief(mean: Figure) -> Cell {
    let cell = |mean: Estimate| match mean {
        _ if mean.high < 0.01 => Cell::number("<0.01", mean.value),
        _ if mean.margin() > 0.01 || mean.value < 0.01 => Cell::mean(mean),
        _ => Cell::number(format!("{:.2}", mean.value), mean.value),
    };
    mean.estimate().map(cell).into()
}
