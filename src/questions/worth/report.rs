//! What each change is worth, in words, tables, CSV and a tornado chart.

use serde_json::{Value as Json, json};

use super::{NAME, Priced, Worth, foregone};
use crate::questions::coach::Shift;
use crate::report::chart::{Axis, Bars, Chart, Colour};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::{Named, System, Technique};
use crate::scenario::Authorship;
use crate::stats::{Estimate, Order};
use crate::study::background;
use crate::study::replay::wins;
use crate::study::variants::{Influence, frozen, remarks};

const FIGHTERS_ON_SCREEN: usize = 4;
const MOST_BARS: usize = 48;
/// The gain is shown for this many improvement points, since for one it is a matter of hundredths.
const POINTS_SHOWN: f64 = 100.0;

impl Worth {
    pub(super) fn report(
        &self,
        written: &[Option<Estimate>],
        priced: &[Priced],
        again: Vec<String>,
    ) -> Report {
        let (scenario, fighters) = (self.bench.scenario(), by_fighter(priced));
        let finding = self.finding(&fighters);
        let mut report = background::new_report(scenario, finding.clone());
        let first = &self.bench.metrics[0];
        report.both(format!(
            "As written, {} is {}. Changes are in points of the fighter's own side's win rate.",
            first.label,
            remarks::value(first, written[0])
        ));
        self.shift.iter().for_each(|shift| shift.add_to(&mut report));
        self.foregone(written).map(|warning| report.both(Block::warning(warning)));
        report.both(Block::bullets(self.verdicts(priced)));
        for why in &self.skipped {
            report.both(Block::warning(why));
        }
        report.page(self.chart(&fighters, &finding));
        for (index, own) in fighters.iter().enumerate() {
            let add = if index < FIGHTERS_ON_SCREEN { Report::both } else { Report::page };
            for block in self.section(own) {
                add(&mut report, block);
            }
        }
        if fighters.len() > FIGHTERS_ON_SCREEN {
            report.terminal(Block::note(format!(
                "The other fighters are in {NAME}.csv. --fighter picks some."
            )));
        }
        let told = |each: &Priced| {
            let (label, side) =
                (format!("{} for {}", each.item.label, self.name(each)), each.item.sheet.side);
            each.frozen.told(&label, (side, &self.bench.metrics[side]), Some(each.delta))
        };
        frozen::tell(&mut report, priced.iter().filter_map(told));
        self.caveat(priced).map(|caveat| report.both(Block::note(caveat)));

        let each =
            priced.iter().map(|each| (format!("{} for {}", each.item.label, self.name(each)), &each.tactics));
        let [changed, unsettled] = remarks::tactics(&mut report, &self.bench, each);
        let mut more = vec![
            remarks::written_json(&self.bench, written),
            ("verdicts", priced.iter().map(|each| self.json(each)).collect()),
            ("foregone", foregone(written).is_some().into()),
            ("left_out", self.skipped.clone().into()),
            changed,
            unsettled,
        ];
        more.extend(self.shift.iter().map(Shift::figures));
        report.data.push(self.data(priced));
        remarks::close(&mut report, &self.bench, again, more);
        report
    }

    fn name(&self, priced: &Priced) -> &str {
        &self.bench.scenario().fighters[priced.item.fighter].name
    }

    /// For the first fighter of each side, the raise that gained most.
    fn finding(&self, fighters: &[Vec<&Priced>]) -> String {
        let leaders = (0..2).filter_map(|side| fighters.iter().find(|own| own[0].item.sheet.side == side));
        let sentence = |own: &Vec<&Priced>| {
            let gains: Vec<_> =
                own.iter().filter(|each| each.item.lost_move.is_none() && each.strict.low > 0.0).collect();
            let (name, Some(best)) = (self.name(own[0]), gains.first()) else {
                return format!("No +1 surely helps {}.", self.name(own[0]));
            };
            let is_clear = gains.get(1).is_none_or(|second| second.delta.high < best.delta.low);
            let (label, gain) = (&best.item.label, words::points(best.delta));
            if is_clear {
                format!("{name} gains most from {label}: {gain} points.")
            } else {
                format!("{name} gains {gain} points from {label}, and about as much from the next best.")
            }
        };
        leaders.map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn foregone(&self, written: &[Option<Estimate>]) -> Option<String> {
        const SO: &str = "so even a good move can hardly shift the win rate, and none is called dead weight";
        let scenario = self.bench.scenario();
        let Some(winner) = foregone(written)? else {
            return Some(format!(
                "nearly every duel is a draw, {SO}. Raise max_rounds, or pick another opponent."
            ));
        };
        let (key, values) = match scenario.setup.system {
            System::Aif => ("stamina", "5..100:5"),
            System::Red | System::Hybrid => ("modifier", "0..15"),
        };
        let (weaker, side) =
            (&scenario.fighters[scenario.sides[1 - winner].fighters[0]], &scenario.sides[winner]);
        Some(format!(
            "the fight is foregone: {} {}, {SO}. Measure against an even opponent: a copy made with `like`, or one \
             that `randori tune` finds with --vary fighters.{}.{key}={values} --target win_rate.{}=0.4..0.6.",
            wins(scenario, winner),
            words::rate(written[winner]?),
            weaker.id,
            side.id
        ))
    }

    fn verdicts(&self, priced: &[Priced]) -> Vec<String> {
        let move_name = |each: &Priced| {
            each.item.lost_move.map(|id| self.bench.scenario().moves[id].name.clone()).unwrap_or_default()
        };
        let trap = |each: &Priced| {
            let (name, gain) = (self.name(each), words::points(each.delta));
            format!("{} is a trap: {name} does better without it, by {gain} points.", move_name(each))
        };
        let dead_weight = by_fighter(priced).into_iter().filter_map(|own| {
            let moves: Vec<String> =
                own.iter().filter(|each| each.is_dead_weight()).map(|each| move_name(each)).collect();
            (!moves.is_empty())
                .then(|| format!("Dead weight for {}: {}.", self.name(own[0]), words::list(moves)))
        });
        priced.iter().filter(|each| each.is_trap()).map(trap).chain(dead_weight).collect()
    }

    /// One fighter's heading and table, and a line for the changes that did nothing.
    fn section(&self, own: &[&Priced]) -> Vec<Block> {
        let has_costs = own.iter().any(|each| each.item.cost.is_some());
        let costs = ["Cost in IP", "Per 100 IP"].into_iter().filter(|_| has_costs);
        let mut table = Table::new(["Change", "Win rate"].into_iter().chain(costs).chain([""]));
        for each in own.iter().filter(|each| each.influence == Influence::Felt) {
            let scaled = |gain: Estimate| Estimate {
                value: gain.value * POINTS_SHOWN,
                low: gain.low * POINTS_SHOWN,
                high: gain.high * POINTS_SHOWN,
            };
            let costs = [
                each.item.cost.map(Cell::integer).into(),
                each.per_point().map(scaled).map(Cell::points).into(),
            ];
            let cells = [Cell::from(&each.item.label), Cell::points(each.delta)].into_iter();
            table.row(
                cells.chain(costs.into_iter().filter(|_| has_costs)).chain([verdict(each).join(", ").into()]),
            );
        }
        let labels = own.iter().map(|each| (each.item.label.clone(), each.influence));
        let idle = remarks::without_influence(labels).into_iter().map(Block::from);
        [Block::heading(self.name(own[0])), table.into()].into_iter().chain(idle).collect()
    }

    /// A written list may have nothing good to fall back on.
    fn caveat(&self, priced: &[Priced]) -> Option<&'static str> {
        let leaves_gap = |each: &Priced| {
            let names_it = |id| {
                each.item
                    .sheet
                    .tactics
                    .iter()
                    .any(|line| line.action.techniques().any(|used| used == Technique::Move(id)))
            };
            self.bench.scenario().fighters[each.item.fighter].tactics == Authorship::Written
                && each.item.lost_move.is_some_and(names_it)
        };
        priced.iter().any(leaves_gap).then_some(
            "Without a move, written tactics fall back on their other lines. --coach measures it against the best play without it.",
        )
    }

    fn chart(&self, fighters: &[Vec<&Priced>], finding: &str) -> Chart {
        let mut bars = Bars::new(Axis::points("Change in its side's win rate, in percentage points"));
        for own in fighters {
            let mut felt: Vec<&Priced> =
                own.iter().copied().filter(|each| each.influence == Influence::Felt).collect();
            felt.greatest_first(|row| row.delta.value.abs());
            for each in felt.into_iter().take(MOST_BARS / fighters.len()) {
                let label = if each.is_trap() {
                    format!("{} (a trap)", each.item.label)
                } else {
                    each.item.label.clone()
                };
                bars.bar_in(self.name(each), label, Colour::Fighter(each.item.fighter), each.delta);
            }
        }
        Chart::new(NAME, finding.trim_end_matches('.')).subtitle(remarks::subtitle(&self.bench)).plot(bars)
    }

    fn data(&self, priced: &[Priced]) -> Data {
        let columns = format!("fighter,change,delta,low,high,ip_cost,{}", frozen::COLUMNS);
        let mut data = Data::new(NAME, columns.split(','));
        for Priced { item, delta, frozen, .. } in priced {
            data.row()
                .put(&self.bench.scenario().fighters[item.fighter].id)
                .put(&item.change)
                .put(*delta)
                .put(item.cost)
                .put(frozen.delta(item.sheet.side));
        }
        data
    }

    fn json(&self, each: &Priced) -> Json {
        json!({
            "fighter": self.bench.scenario().fighters[each.item.fighter].id,
            "change": each.item.change,
            "gain_per_ip": each.per_point().map(|gain| json!({ "value": gain.value, "low": gain.low, "high": gain.high })),
            "corrected_low": each.strict.low,
            "corrected_high": each.strict.high,
            "verdicts": verdict(each),
            "influence": each.influence.id(),
        })
    }
}

fn verdict(priced: &Priced) -> Vec<&'static str> {
    [priced.is_trap().then_some("trap"), priced.is_dead_weight().then_some("dead weight")]
        .into_iter()
        .flatten()
        .collect()
}

/// Each fighter's items, the greatest gain first.
fn by_fighter<'a>(priced: &'a [Priced<'a>]) -> Vec<Vec<&'a Priced<'a>>> {
    let sorted = |own: &'a [Priced<'a>]| {
        let mut own: Vec<&Priced> = own.iter().collect();
        own.greatest_first(|row| row.delta.value);
        own
    };
    priced.chunk_by(|a, b| a.item.fighter == b.item.fighter).map(sorted).collect()
}
