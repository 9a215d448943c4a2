//! The sides from best to worst, as data, tables and charts.

use super::findings::Builds;
use crate::report::chart::{Axis, Bars, Chart, Heat, Mark};
use crate::report::{Cell, Data, Table, words};
use crate::scenario::Scenario;
use crate::stats::{Confidence, Estimate, Order};
use crate::study::labels;
use crate::study::pairings::Scores;
use crate::study::style_share::StyleShares;

/// A larger heat map could not be read.
const MOST_ON_MAP: usize = 60;

pub struct Standings<'a> {
    pub everyone: &'a Scenario,
    pub scores: &'a Scores,
    pub builds: Builds,
    /// Best first, and in file order among equals.
    pub rows: Vec<Standing>,
    pub spread: Estimate,
}

pub struct Standing {
    pub side: usize,
    pub score: Estimate,
    /// Of the equilibrium, between the least and the most that noise made of it.
    pub share: Option<Estimate>,
}

/// Every pair that played, both ways round.
pub fn matchups(everyone: &Scenario, scores: &Scores) -> Data {
    let mut data =
        Data::new("matchups", "fighter,opponent,wins,losses,draws,duels,score,low,high".split(','));
    let sides = || everyone.sides.iter().enumerate();
    for (side, own) in sides() {
        for (opponent, other) in sides().filter(|(opponent, _)| *opponent != side) {
            let record = scores.record(side, opponent);
            if let Some(score) = record.score_at(Confidence::USUAL) {
                let row = data.row().put(&own.id).put(&other.id).put(record.wins).put(record.losses);
                row.put(record.draws).put(record.total()).put(score);
            }
        }
    }
    data
}

impl<'a> Standings<'a> {
    /// Every pair must have played.
    pub fn new(everyone: &'a Scenario, scores: &'a Scores) -> Self {
        const PLAYED: &str = "every side has played";
        let builds = Builds::new(everyone, scores);
        let shares = builds.equilibrium();
        let row = |side| Standing {
            side,
            score: scores.score(side).estimate().expect(PLAYED),
            share: shares.as_ref().map(|shares| shares[side]),
        };
        let mut rows: Vec<Standing> = (0..scores.sides()).map(row).collect();
        rows.greatest_first(|row| row.score.value);
        Standings { everyone, scores, builds, rows, spread: scores.spread().estimate().expect(PLAYED) }
    }

    pub fn name(&self, side: usize) -> &'a str {
        &self.everyone.sides[side].name
    }

    pub fn row(&self, side: usize) -> &Standing {
        self.rows.iter().find(|row| row.side == side).expect("every side has a row")
    }

    fn against(&self, side: usize, opponent: usize) -> Option<Estimate> {
        (side != opponent).then(|| self.scores.record(side, opponent).score_at(Confidence::USUAL))?
    }

    pub fn data(&self) -> Data {
        let mut data = Data::new("standings", "fighter,score,low,high,equilibrium_share".split(','));
        for row in &self.rows {
            data.row()
                .put(&self.everyone.sides[row.side].id)
                .put(row.score)
                .put(row.share.map(|share| share.value));
        }
        data
    }

    pub fn table(&self, styles: &StyleShares) -> Table {
        let has_styles = styles.each().next().is_some();
        let columns = ["Build", "Score", "Picked", "Hardest opponent", "Score against it"].into_iter();
        let mut table = Table::new(columns.chain(has_styles.then_some("In style")));
        for row in &self.rows {
            let picked = row.share.map(|share| {
                let range =
                    if share.low < share.high { format!(" ({})", share_range(share)) } else { String::new() };
                Cell::number(words::percent_to(share.value, 0) + &range.replace('%', ""), share.value)
            });
            let others =
                self.rows.iter().filter_map(|other| Some((other.side, self.against(row.side, other.side)?)));
            let hardest = others.min_by(|one, other| one.1.value.total_cmp(&other.1.value));
            let (opponent, there) = hardest.map(|(side, score)| (self.name(side), Cell::rate(score))).unzip();
            table.row(
                [
                    self.name(row.side).into(),
                    Cell::rate(row.score),
                    picked.into(),
                    opponent.into(),
                    there.into(),
                ]
                .into_iter()
                .chain(has_styles.then(|| self.in_style(row.side, styles))),
            );
        }
        table
    }

    /// For a side of several, that of each who has a style.
    fn in_style(&self, side: usize, styles: &StyleShares) -> Cell {
        let shares: Vec<Estimate> =
            self.everyone.sides[side].fighters.iter().filter_map(|&who| styles.of(who)).collect();
        let text = shares.iter().map(|&share| words::rate(share)).collect::<Vec<_>>().join(", ");
        Cell::number(text, shares.first().map_or(f64::NAN, |share| share.value))
    }

    /// Each pair once, the better placed first.
    pub fn pairs_table(&self) -> Table {
        let mut table = Table::new(["Build", "Opponent", "Score", "Draws"]);
        for (place, row) in self.rows.iter().enumerate() {
            for other in &self.rows[place + 1..] {
                let record = self.scores.record(row.side, other.side);
                let score = self.against(row.side, other.side).map(Cell::rate);
                let draws = Cell::count(record.draws);
                table.row([self.name(row.side).into(), self.name(other.side).into(), score.into(), draws]);
            }
        }
        table
    }

    pub fn chart(&self) -> Chart {
        let mut bars = Bars::new(Axis::percent("Score: duels won, a draw counting a half"));
        for row in &self.rows {
            bars.bar(self.name(row.side), labels::winner_colour(self.everyone, Some(row.side)), row.score);
        }
        bars.marks.push(Mark::at(0.5, "even"));
        let subtitle = format!("Against all opponents, {} each, with 95% intervals", self.duels());
        Chart::new("standings", self.leader()).subtitle(subtitle).plot(bars)
    }

    pub fn heat_map(&self) -> Chart {
        let shown = &self.rows[..self.rows.len().min(MOST_ON_MAP)];
        let names = shown.iter().map(|row| self.name(row.side));
        let mut map = Heat::new("Opponent", "", Axis::percent("The row's score against the column"), names);
        (map.centre, map.contour) = (Some(0.5), false);
        for row in shown {
            map.row(self.name(row.side), shown.iter().map(|other| self.against(row.side, other.side)));
        }
        let which = if shown.len() < self.rows.len() {
            format!("The {MOST_ON_MAP} best")
        } else {
            "Best first".into()
        };
        let subtitle =
            format!("{which}; {} a pair. Blue: the row wins. Orange: the column wins.", self.duels());
        let title = match (self.builds.dominant(), self.builds.cycles().len()) {
            (Some((best, _)), _) => {
                format!("{} beats every other build", self.name(self.builds.twins[best][0]))
            }
            (None, 0) => "Who beats whom".into(),
            (None, cycles) => {
                format!("Who beats whom: {}", words::counted(cycles as u64, "rock-paper-scissors cycle"))
            }
        };
        Chart::new("matchups", title).subtitle(subtitle).plot(map)
    }

    pub fn duels(&self) -> String {
        words::counted(self.everyone.duels, "duel")
    }
}

/// `31% to 37%`
pub fn share_range(share: Estimate) -> String {
    format!("{}% to {}%", (share.low * 100.0).floor(), (share.high * 100.0).ceil().min(100.0))
}
