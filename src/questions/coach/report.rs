//! What the coach found: the lists, and what they gain.

use serde_json::{Value as Json, json};

use super::shift::Gain;
use super::{Coaching, Ending, teams_among};
use crate::report::chart::{Axis, Bars, Chart, Colour};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::{Matchup, System};
use crate::scenario::{Scenario, toml_lines};
use crate::sim::{self, Monitor};
use crate::study::replay::wins;
use crate::study::{background, summary};

pub const DATA: &[&str] = &["coach"];
pub const CHARTS: &[&str] = &["coach"];

/// The win rates of the turns along the way are measured on no more duels than this.
const DUELS_FOR_A_TURN: u64 = 100_000;

impl Coaching {
    /// Plays the scenario's duels before and after. `None` if the monitor stopped it. `again` is the command
    /// with its flags.
    pub fn report(&self, again: &[&str], monitor: &dyn Monitor) -> Option<Report> {
        let (before, after) = (&self.before.scenario, &self.after.scenario);
        let gains = self.gains(before.duels, monitor)?;
        let mut report = background::new_report(before, self.verdict(gains));
        report.data = vec![self.data(gains)];
        self.doubt().into_iter().for_each(|doubt| _ = report.both(Block::warning(doubt)));
        report.page(self.chart(gains)).both(self.table(gains));
        report.page(Block::heading("The lists"));
        self.add_lists(&mut report);
        let (turns, turn_rows) = self.turns_taken(monitor)?;
        if self.turns.len() > 1 {
            report.page(Block::heading("The turns")).both(turns);
        }
        report.both(Block::note(format!(
            "Measured on {} that the search never saw. The lists suit this one opponent, and a search can miss better ones.",
            words::counted(before.duels, "duel")
        )));
        background::add_all(&mut report, &self.after, again);
        let more = [
            ("duels", before.duels.into()),
            ("ending", self.ending.id().into()),
            ("lists", self.pupils.iter().map(|&who| self.lists_json(who)).collect()),
            ("turns", turn_rows),
        ];
        // The scenario is stored as it was given, so that the same command makes the same report.
        let mut stored = after.clone();
        stored.draft = before.draft.clone();
        summary::attach(&mut report, &stored, more);
        Some(report)
    }

    fn side_of(&self, who: usize) -> usize {
        self.before.scenario.setup.sheets[who].side
    }

    fn names(&self, fighters: &[usize]) -> String {
        let scenario = &self.before.scenario;
        let side = &scenario.sides[self.side_of(fighters[0])];
        if side.fighters == fighters {
            return side.name.clone();
        }
        words::list(fighters.iter().map(|&who| &scenario.fighters[who].name))
    }

    fn verdict(&self, gains: [Gain; 2]) -> String {
        if self.ending != Ending::OneSide {
            let is_settled = self.ending == Ending::Settled && self.changed_anything();
            return self.movement(gains[0])
                + if is_settled { " Neither side can then gain any more." } else { "" };
        }
        let side = self.side_of(self.pupils[0]);
        let (Gain { before, after, gain }, names) = (gains[side], self.names(&self.pupils));
        let (wins, points) = (wins(&self.before.scenario, side), words::points(gain));
        if !self.changed_anything() {
            format!("The coach found no better tactics for {names}. {wins} {}.", words::rate(before))
        } else if gain.low > 0.0 {
            let (before, after) = (words::percent(before.value), words::percent(after.value));
            format!("Better tactics for {names} gain {points} points: {wins} {after}, up from {before}.")
        } else {
            format!(
                "The coach found other tactics for {names}, but these duels do not confirm a gain: {points} points. Raise --duels."
            )
        }
    }

    fn data(&self, gains: [Gain; 2]) -> Data {
        let mut data = Data::new("coach", "fighter,before,after,gain,low,high".split(','));
        for &who in &self.pupils {
            let Gain { before, after, gain } = gains[self.side_of(who)];
            data.row()
                .put(self.before.scenario.fighters[who].id.as_str())
                .put(before.value)
                .put(after.value)
                .put(gain);
        }
        data
    }

    /// The sides that have a pupil.
    fn sides(&self) -> impl Iterator<Item = usize> {
        (0..2).filter(|&side| self.pupils.iter().any(|&who| self.side_of(who) == side))
    }

    fn table(&self, gains: [Gain; 2]) -> Table {
        let mut table = Table::new(["Side", "Wins before", "Wins after", "Gain in points"]);
        for side in self.sides().filter(|_| self.changed_anything()) {
            let (Gain { before, after, gain }, name) = (gains[side], &self.before.scenario.sides[side].name);
            table.row([name.into(), Cell::rate(before), Cell::rate(after), Cell::points(gain)]);
        }
        table
    }

    fn chart(&self, gains: [Gain; 2]) -> Chart {
        let scenario = &self.before.scenario;
        let mut bars = Bars::new(Axis::percent("Duels won"));
        for side in self.sides() {
            let (name, colour) =
                (&scenario.sides[side].name, Colour::Fighter(scenario.sides[side].fighters[0]));
            bars.bar_in(name, "Before", Colour::Neutral, gains[side].before);
            bars.bar_in(name, "Coached", colour, gains[side].after);
        }
        let side = self.side_of(self.pupils[0]);
        let title = match self.changed_anything() {
            true => format!(
                "Coaching moves {} by {} points",
                scenario.sides[side].name,
                words::points(gains[side].gain)
            ),
            false => "The coach found nothing better".into(),
        };
        let subtitle =
            format!("Win rate on the same {}, with 95% intervals", words::counted(scenario.duels, "duel"));
        Chart::new("coach", title).subtitle(subtitle).plot(bars)
    }

    fn add_lists(&self, report: &mut Report) {
        let (before, after) = (&self.before.scenario, &self.after.scenario);
        for team in teams_among(&after.setup, &self.pupils) {
            let (who, names) = (team[0], self.names(&team));
            if self.has_changed(who) {
                report.both(Block::code(format!("{names}, coached"), as_toml(after, who)));
                report.page(Block::code(format!("{names}, before"), as_toml(before, who)));
            } else {
                report.both(Block::code(format!("{names}, as before"), as_toml(after, who)));
            }
        }
        let Some(pruned) = &self.pruned else { return };
        let sheet = &before.setup.sheets[self.pupils[0]];
        let tactics = sheet
            .tactics
            .iter()
            .filter(|line| !pruned.tactics.contains(line))
            .map(|line| before.tactic_text(line));
        let openings = sheet
            .openings
            .iter()
            .filter(|line| !pruned.openings.contains(line))
            .map(|line| before.opening_text(line));
        let idle: Vec<String> = tactics.chain(openings).map(|line| format!("`{line}`")).collect();
        if !idle.is_empty() {
            report.both(format!(
                "Against this opponent it does measurably no worse without {}.",
                words::list(idle)
            ));
        }
    }

    fn lists_json(&self, who: usize) -> Json {
        let of = |scenario: &Scenario| json!({ "tactics": scenario.tactic_lines(who), "openings": scenario.opening_lines(who) });
        json!({
            "fighter": self.before.scenario.fighters[who].id,
            "changed": self.has_changed(who),
            "before": of(&self.before.scenario),
            "after": of(&self.after.scenario),
        })
    }

    /// Where each side's turn left the first side, as a table and as JSON.
    fn turns_taken(&self, monitor: &dyn Monitor) -> Option<(Table, Json)> {
        let scenario = &self.before.scenario;
        let mut table = Table::new(["Turn", "Coached", &format!("Then {}", wins(scenario, 0)), ""]);
        let mut rows = Vec::new();
        for (index, turn) in self.turns.iter().enumerate() {
            let duels = 0..scenario.duels.min(DUELS_FOR_A_TURN);
            let rate = sim::run(&Matchup::new(turn.setup.clone()), scenario.seed, duels, monitor)
                .win_rate(Some(0))
                .estimate()?;
            let remark = match self.ending {
                Ending::Cycle(length) if index + 1 == self.turns.len() => {
                    format!("as after turn {}", index + 1 - length)
                }
                _ if turn.setup == self.after.scenario.setup => "kept".into(),
                _ => String::new(),
            };
            let side = &scenario.sides[turn.side];
            table.row([Cell::count(index as u64 + 1), (&side.name).into(), Cell::rate(rate), remark.into()]);
            rows.push(json!({ "side": side.id, "rate": rate.value, "low": rate.low, "high": rate.high }));
        }
        (!monitor.should_stop()).then_some((table, rows.into()))
    }
}

fn as_toml(scenario: &Scenario, who: usize) -> String {
    let tactics = format!("tactics = {}", toml_lines(&scenario.tactic_lines(who)));
    match scenario.setup.system {
        System::Red => tactics,
        _ => format!("{tactics}\nopenings = {}", toml_lines(&scenario.opening_lines(who))),
    }
}
