//! How much a group's result hangs on who attacks whom, which a scenario often leaves to the order of its file.

use serde_json::{Value as Json, json};

use crate::report::{Block, Cell, Report, Table, words};
use crate::rules::{Matchup, Named, Targeting};
use crate::scenario::{Cast, Scenario};
use crate::sim::{self, Monitor};
use crate::stats::{Confidence, Estimate, Figure, Order};
use crate::study::replay::wins;
use crate::study::{Stopped, try_each};

/// A greater move in the win rate gets a warning.
const MUCH: f64 = 0.05;
/// All trials together play one duel for this many of the run's, within the bounds below.
const RUN_DUELS_FOR_ONE: u64 = 8;
const FEWEST_DUELS: u64 = 1_000;
const MOST_DUELS: u64 = 20_000;
/// For each side.
const MOST_ORDERS: usize = 4;

/// The same fight, with the same tactics, and other ways to pick a target.
#[derive(Default)]
pub struct Targets {
    trials: Vec<Trial>,
}

struct Trial {
    /// Whose targets differ.
    side: usize,
    way: Way,
    duels: u64,
    /// Of the first side.
    win_rate: Figure,
}

enum Way {
    Rule(Targeting),
    /// Of the enemies, as if the file had them so.
    Order(Vec<usize>),
}

impl Targets {
    /// The scenario has its tactics, and its `duels` are the run's.
    pub fn play(scenario: &Scenario, monitor: &dyn Monitor) -> Result<Targets, Stopped> {
        let ways: Vec<(usize, Way)> =
            (0..2).flat_map(|side| ways(scenario, side).into_iter().map(move |way| (side, way))).collect();
        let share = scenario.duels / RUN_DUELS_FOR_ONE / ways.len().max(1) as u64;
        let duels = share.clamp(FEWEST_DUELS, MOST_DUELS).min(scenario.duels);
        monitor.revise(0, duels * ways.len() as u64);
        let trials = try_each(ways, monitor, |(side, way)| {
            let tally = sim::run(&way.matchup(scenario, side), scenario.seed, 0..duels, monitor);
            Ok(Trial { side, way, duels, win_rate: tally.win_rate(Some(0)) })
        })?;
        Ok(Targets { trials })
    }

    /// `written` is the first side's win rate in the run.
    pub fn warning(&self, scenario: &Scenario, written: Estimate) -> Option<String> {
        let confidence = Confidence::corrected_for(self.trials.len().max(1));
        let has_moved = |rate: Estimate| {
            (rate.value - written.value).abs() > MUCH && (rate.low > written.high || rate.high < written.low)
        };
        let mut moved: Vec<&Trial> = self
            .trials
            .iter()
            .filter(|trial| trial.win_rate.estimate_at(confidence).is_some_and(has_moved))
            .collect();
        moved.least_first(|moved| moved.rate().value);
        let lowest = moved.first().filter(|trial| trial.rate().value < written.value);
        let highest = moved.last().filter(|trial| trial.rate().value > written.value);
        let ends = lowest.into_iter().chain(highest);
        let ends: Vec<String> = ends
            .map(|trial| format!("{} with {}", words::rate(trial.rate()), trial.label(scenario)))
            .collect();
        (!ends.is_empty()).then(|| {
            format!(
                "the result hangs on who attacks whom. {} {} as written, but {}. Settle it by giving each fighter a \
                 `target` ({}); `first` goes by the order of the file.",
                wins(scenario, 0),
                words::rate(written),
                ends.join(", and "),
                Targeting::ALL.iter().map(|rule| rule.id()).collect::<Vec<_>>().join(", "),
            )
        })
    }

    pub fn add_to(&self, report: &mut Report, scenario: &Scenario) {
        let Some(first) = self.trials.first() else { return };
        let mut table = Table::new(["With".into(), format!("{}'s win rate", scenario.sides[0].name)]);
        for trial in &self.trials {
            table.row([trial.label(scenario).into(), Cell::rate(trial.rate())]);
        }
        let note = format!("{} each, with the same tactics.", words::counted(first.duels, "duel"));
        report.page(Block::heading("Other targets")).page(table).page(Block::note(note));
    }

    pub fn json(&self, scenario: &Scenario) -> (&'static str, Json) {
        let row = |trial: &Trial| {
            let (rule, order): (Json, Json) = match &trial.way {
                Way::Rule(rule) => (rule.id().into(), Json::Null),
                Way::Order(order) => {
                    (Json::Null, order.iter().map(|&who| scenario.fighters[who].id.as_str()).collect())
                }
            };
            let (side, Estimate { value, low, high }) = (&scenario.sides[trial.side].id, trial.rate());
            json!({ "side": side, "target": rule, "order": order, "duels": trial.duels, "rate": value, "low": low, "high": high })
        };
        ("targets", self.trials.iter().map(row).collect())
    }
}

impl Trial {
    fn rate(&self) -> Estimate {
        self.win_rate.estimate().expect("a trial has a duel at least")
    }

    fn label(&self, scenario: &Scenario) -> String {
        let side = &scenario.sides[self.side].name;
        match &self.way {
            Way::Rule(rule) => format!("target = \"{}\" for {side}", rule.id()),
            Way::Order(order) if order.len() > 2 && order.is_sorted_by(|one, other| one > other) => {
                format!("the enemies of {side} in reverse order")
            }
            Way::Order(order) => format!("{side} attacking {} first", scenario.fighters[order[0]].name),
        }
    }
}

impl Way {
    fn matchup(&self, scenario: &Scenario, side: usize) -> Matchup {
        let mut changed = scenario.clone();
        match self {
            Way::Rule(rule) => {
                unsettled(scenario, side).for_each(|who| changed.setup.sheets[who].target = *rule)
            }
            Way::Order(order) => {
                changed.sides[1 - side].fighters.clone_from(order);
                changed =
                    Cast { everyone: changed, versus: None }.duel(0, 1).expect("it is the same two sides");
            }
        }
        Matchup::new(changed.setup)
    }
}

/// A side's fighters whose `target` is not written.
fn unsettled(scenario: &Scenario, side: usize) -> impl Iterator<Item = usize> {
    scenario.sides[side].fighters.iter().copied().filter(|&who| !scenario.is_given(who, "target"))
}

/// The other rules; then each kind of enemy first, and the reverse order.
fn ways(scenario: &Scenario, side: usize) -> Vec<Way> {
    let (sheets, enemies) = (&scenario.setup.sheets, &scenario.sides[1 - side].fighters);
    let Some(chooser) = unsettled(scenario, side).next().filter(|_| enemies.len() > 1) else {
        return Vec::new();
    };
    let rules = Targeting::ALL.iter().copied().filter(|&rule| rule != sheets[chooser].target);

    let kind_first = |&first: &usize| {
        let mut order = enemies.clone();
        order.order_by_key(|&enemy| sheets[enemy] != sheets[first]);
        order
    };
    let is_alike =
        |one: &[usize], other: &[usize]| one.iter().zip(other).all(|(&a, &b)| sheets[a] == sheets[b]);
    let mut orders: Vec<Vec<usize>> = Vec::new();
    // From the last, who are furthest from being attacked first.
    let reversed: Vec<usize> = enemies.iter().rev().copied().collect();
    let mut candidates: Vec<Vec<usize>> = reversed.iter().map(kind_first).collect();
    candidates.insert(1, reversed);
    for order in candidates {
        if !is_alike(&order, enemies) && !orders.iter().any(|known| is_alike(known, &order)) {
            orders.push(order);
        }
    }
    rules.map(Way::Rule).chain(orders.into_iter().take(MOST_ORDERS).map(Way::Order)).collect()
}
