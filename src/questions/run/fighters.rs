//! Who did the damage, and who went down.

use super::Run;
use crate::report::chart::{Axis, Bars, Chart, Colour};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::System;
use crate::stats::{Confidence, Figure, Order};

const NAME: &str = "fighters";

/// One fighter's figures.
struct Fared {
    who: usize,
    out_rate: Figure,
    hp_left: Figure,
    damage: Figure,
}

impl Run {
    /// None for shards that did not count it.
    fn fared(&self) -> Option<Vec<Fared>> {
        let each = (0..self.scenario().fighters.len()).map(|who| {
            let counts = self.tally.fighter(who)?;
            Some(Fared {
                who,
                out_rate: self.tally.rate_of(&counts.out),
                hp_left: self.tally.per_duel(&counts.hp_left),
                damage: self.tally.per_duel(&counts.damage),
            })
        });
        each.collect()
    }

    pub(super) fn fighters_data(&self) -> Option<Data> {
        const COLUMNS: &str = "fighter,side,out_rate,out_low,out_high,hp_left,hp_left_low,hp_left_high,\
                               damage,damage_low,damage_high";
        let (scenario, mut data) = (self.scenario(), Data::new(NAME, COLUMNS.split(',')));
        for Fared { who, out_rate, hp_left, damage } in self.fared()? {
            let row = data.row().put(&scenario.fighters[who].id).put(self.winner_id(Some(self.side_of(who))));
            row.put(out_rate.estimate()).put(hp_left.estimate()).put(damage.estimate());
        }
        Some(data)
    }

    /// One on one the win rates say most of this, so only the page has it, and with no chart.
    pub(super) fn add_fighters(&self, report: &mut Report) {
        let Some(mut all) = self.fared() else {
            report.both(Block::note("These shards are from a version that did not count who did the damage, so there is no fighters.csv."));
            return;
        };
        all.order_by_key(|fared| self.side_of(fared.who));
        report.page(Block::heading("Who did what"));
        if all.len() == 2 {
            report.page(self.fighters_table(&all));
        } else {
            report.page(self.fighters_chart(&all)).both(self.fighters_table(&all));
        }
    }

    fn side_of(&self, who: usize) -> usize {
        self.scenario().setup.sheets[who].side
    }

    fn health(&self) -> &'static str {
        if self.scenario().setup.system == System::Aif { "Stamina" } else { "HP" }
    }

    fn fighters_table(&self, all: &[Fared]) -> Table {
        let left = format!("{} left", self.health());
        let mut table = Table::new(["Fighter", "Side", "Damage dealt", "Goes out", &left]);
        for Fared { who, out_rate, hp_left, damage } in all {
            table.row([
                words::short(self.name(*who)).into(),
                words::short(self.winner_name(Some(self.side_of(*who)))).into(),
                damage.estimate().map(Cell::mean).into(),
                out_rate.estimate().map(Cell::rate).into(),
                hp_left.estimate().map(Cell::mean).into(),
            ]);
        }
        table
    }

    fn fighters_chart(&self, all: &[Fared]) -> Chart {
        let bars = |axis: Axis, figure: fn(&Fared) -> &Figure| {
            let mut bars = Bars::new(axis);
            for fared in all {
                let (side, who) = (self.winner_name(Some(self.side_of(fared.who))), fared.who);
                if let Some(estimate) = figure(fared).estimate() {
                    bars.bar_in(side, self.name(who), Colour::Fighter(who), estimate);
                }
            }
            bars
        };
        let title = match surely_most_damage(all).and_then(|top| Some((top.who, top.damage.estimate()?))) {
            Some((who, damage)) => {
                format!("{} deals the most damage: {} a duel", self.name(who), words::mean(damage))
            }
            None => "No one fighter surely deals the most damage".into(),
        };
        let damage = Axis::number(format!("{} that its enemies lost to it, per duel", self.health()));
        (self.chart(NAME, title).plot(bars(damage, |fared| &fared.damage)))
            .panel("Who goes out", bars(Axis::percent("Share of duels"), |fared| &fared.out_rate))
    }
}

/// The one whose lead over each of the others is more than chance.
fn surely_most_damage(all: &[Fared]) -> Option<&Fared> {
    let confidence = Confidence::corrected_for(all.len());
    all.iter().find(|top| {
        let leads = |other: &Fared| {
            top.damage.minus(&other.damage).estimate_at(confidence).is_some_and(|lead| lead.low > 0.0)
        };
        all.iter().all(|other| other.who == top.who || leads(other))
    })
}
