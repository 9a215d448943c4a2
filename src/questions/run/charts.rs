//! The charts. Each title states what the chart shows at a glance.

use indexmap::{IndexMap, IndexSet};

use super::moves::Odds;
use super::{Run, WINNERS, labels};
use crate::report::chart::{Axis, Bars, Chart, Colour, Columns, Lines, Mark};
use crate::report::words;
use crate::rules::{Named, Technique, Tried};
use crate::stats::{Counts, Estimate};
use crate::study::replay::wins;
use crate::study::tried;

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 8;
const MOST_COLUMNS: i32 = 40;
/// A long tail is cut where less than this is left.
const TAIL: f64 = 0.005;

impl Run {
    pub(super) fn win_rates_chart(&self) -> Chart {
        let rate = |side| self.headline_rate(side);
        let title = match self.leader() {
            Some(side) => format!("{} {} of duels", wins(self.scenario(), side), rate(side)),
            None if self.win_rate(None).value == 1.0 => "Nobody wins before the round limit".into(),
            None => format!("{}: {} against {}", self.why_no_leader(), rate(0), rate(1)),
        };
        let mut sides = Bars::new(Axis::percent("Share of duels"));
        sides.marks.push(Mark::at(0.5, "even"));
        for winner in
            WINNERS.into_iter().filter(|&winner| winner.is_some() || self.win_rate(None).value > 0.0)
        {
            sides.bar(self.winner_name(winner), self.colour(winner), self.win_rate(winner));
        }
        let chart = self.chart("win_rates", title).plot(sides);
        let seen = self.seen_endings();
        if seen.windows(2).all(|pair| pair[0].1 == pair[1].1) {
            return chart;
        }
        let mut endings = Bars::new(Axis::percent("Share of duels"));
        for (winner, ending, duels) in seen {
            let Some(rate) = self.tally.rate_of(&duels).estimate() else { continue };
            endings.bar_in(
                self.winner_name(winner),
                format!("by {}", ending.id()),
                self.colour(winner),
                rate,
            );
        }
        chart.panel("How duels ended", endings)
    }

    pub(super) fn moves_chart(&self) -> Chart {
        let mut bars = Bars::new(Axis::percent("Share of tries that succeeded"));
        let mut shown = Vec::new();
        for (who, tried) in self.attempted() {
            let Some(rate) = self.tally.success_rate(who, tried).estimate() else { continue };
            let is_technique = matches!(tried, Tried::Technique(..));
            // Choking or getting up cannot fail, and a full bar for each would crowd out the rest.
            if rate.value < 1.0 || is_technique {
                bars.bar_in(self.name(who), self.move_label(tried), Colour::Fighter(who), rate);
                let attempts = self.tally.attempts(who, tried).total();
                let is_special = matches!(tried, Tried::Technique(Technique::Move(_), _));
                let weight = (is_special && attempts >= self.scenario().duels / 10, attempts);
                shown.push((weight, who, tried, rate));
            }
        }
        let headline = shown.into_iter().max_by_key(|(weight, ..)| *weight);
        let title =
            headline.map_or("Nobody tried anything that could fail".into(), |(_, who, tried, rate)| {
                let name = tried::name(self.scenario(), tried);
                format!("{}'s {name} succeeds on {} of tries", self.name(who), words::rate(rate))
            });
        self.chart("moves", title).plot(bars)
    }

    pub(super) fn odds_chart(&self, all: &[Odds]) -> Chart {
        let checks = |odds: &Odds| odds.bases.iter().map(|(_, times)| times.total()).sum::<u64>();
        let with_dv: Vec<&Odds> = all.iter().filter(|odds| odds.against.is_none()).collect();
        let Some(&first) = with_dv.iter().rev().max_by_key(|odds| checks(odds)) else {
            return self.opposed_chart(all);
        };
        let marked = &self.dvs[..self.dvs.len().min(4)];
        let made = marked
            .iter()
            .take(2)
            .map(|&dv| format!("{} at DV {dv}", words::percent_to(self.to_make(first.free.base, dv), 0)));
        let name = tried::name(self.scenario(), first.tried);
        let title = format!("{}'s {name} has odds of {}", self.name(first.who), words::list(made));

        let span = self.dvs.iter().copied().chain(with_dv.iter().filter_map(|odds| odds.free.dv));
        let dvs = span.clone().min().unwrap_or(0) - 4..=span.max().unwrap_or(0) + 9;
        let mut lines = Lines::new("Difficulty value (DV)", Axis::percent("Chance of success"));
        lines.x_marks.extend(marked.iter().map(|&dv| Mark::at(dv.into(), format!("DV {dv}"))));
        for (base, fighters) in by_base(first, &with_dv).into_iter().take(MOST_LINES - 1) {
            let who = match fighters.len() {
                ..=2 => words::list(fighters.iter().map(|&who| self.name(who))),
                many => format!("{many} fighters"),
            };
            let points = dvs.clone().map(|dv| (dv.into(), Estimate::exact(self.to_make(base, dv))));
            lines.line(format!("{who}, unhurt and free (base {base})"), Colour::Fighter(fighters[0]), points);
        }
        if checks(first) > 0 {
            let points = dvs.filter_map(|dv| Some((dv.into(), self.in_fight(first, dv).estimate()?)));
            lines.line(
                format!("{}'s {name}, in the fight", self.name(first.who)),
                Colour::Fighter(first.who),
                points,
            );
        }
        let subtitle = "Exact odds, and what wounds and grips made of them, with a 95% interval";
        Chart::new("odds", title).subtitle(subtitle).plot(lines)
    }

    /// In place of the odds by DV, where nobody has a move with one.
    fn opposed_chart(&self, all: &[Odds]) -> Chart {
        let mut bars = Bars::new(Axis::percent("Chance of success"));
        let first_enemy = |odds: &&Odds| odds.against == self.scenario().setup.enemies(odds.who).next();
        for odds @ Odds { who, tried, free, .. } in all.iter().filter(first_enemy) {
            let group = format!("{} against {}", self.name(*who), self.name(odds.against.unwrap_or(0)));
            bars.bar_in(
                group,
                tried::name(self.scenario(), *tried),
                Colour::Fighter(*who),
                Estimate::exact(free.chance),
            );
        }
        let best =
            all.iter().filter(first_enemy).rev().max_by(|a, b| a.free.chance.total_cmp(&b.free.chance));
        let title = best.map_or("Nobody has a check to make".into(), |Odds { who, tried, free, .. }| {
            let name = tried::name(self.scenario(), *tried);
            format!("{}'s {name} has the best odds, at {}", self.name(*who), words::percent(free.chance))
        });
        Chart::new("odds", title)
            .subtitle("Exact odds, unhurt and free. Nobody has a move with a DV")
            .plot(bars)
    }

    pub(super) fn rounds_chart(&self) -> Chart {
        let seen = self.tally.rounds();
        let longest = seen.last().map_or(1, |(round, _)| *round);
        let mut left = self.scenario().duels;
        let in_tail = |(_, duels): &&(i32, Counts)| {
            left -= duels.total();
            (left as f64) < TAIL * self.scenario().duels as f64
        };
        let last = seen.iter().find(in_tail).map_or(longest, |(round, _)| longest.min(round + 1));
        let width = (last + MOST_COLUMNS - 1) / MOST_COLUMNS;
        let columns = (1..=last).step_by(width as usize).filter_map(|from| {
            let to = if from + width > last { longest } else { from + width - 1 };
            let label = match to - from {
                0 => from.to_string(),
                span if span >= width => format!("{from}+"),
                _ => format!("{from}-{to}"),
            };
            let duels =
                seen.iter().filter(|(round, _)| (from..=to).contains(round)).map(|(_, duels)| *duels).sum();
            Some((label, self.tally.rate_of(&duels).estimate()?))
        });
        let title = format!("A duel lasts {} rounds on average", words::mean(self.mean_rounds()));
        self.chart("rounds", title).plot(Columns::new(
            "Round in which it ended",
            Axis::percent("Share of duels"),
            columns,
        ))
    }

    pub(super) fn chart(&self, name: &str, title: String) -> Chart {
        let duels = words::counted(self.scenario().duels, "duel");
        Chart::new(name, title).subtitle(format!("{duels}, with 95% intervals"))
    }

    fn colour(&self, winner: Option<usize>) -> Colour {
        labels::winner_colour(self.scenario(), winner)
    }
}

/// Moves with one base share a line. Each base comes with the fighters who have it, those of `first` first.
fn by_base(first: &Odds, all: &[&Odds]) -> IndexMap<i32, IndexSet<usize>> {
    let mut lines: IndexMap<i32, IndexSet<usize>> = IndexMap::new();
    for odds in [first].iter().chain(all) {
        lines.entry(odds.free.base).or_default().insert(odds.who);
    }
    lines
}
