//! What is +1 in each stat and skill worth to a fighter, and each of its moves?

mod report;

use std::collections::BTreeSet;

use super::coach::{self, Shift, Uncounted};
use crate::report::Report;
use crate::rules::{MoveId, Sheet, Skill, System};
use crate::scenario::{Change, Scenario};
use crate::sim::Monitor;
use crate::stats::{Confidence, Estimate};
use crate::study::labels::WINNERS;
use crate::study::metric::Metric;
use crate::study::playbook::Effort;
use crate::study::situations::Situations;
use crate::study::variants::frozen::Frozen;
use crate::study::variants::{Adaptation, Base, Bench, Influence, Measured, Scope, Variant, remarks};
use crate::study::{Contest, Stopped, try_each};

/// The name of the command, its CSV file and its chart.
pub const NAME: &str = "worth";

/// Improvement points for each level of the new level.
const SKILL_COST: u32 = 20;
const STYLE_COST: u32 = 40;
/// A move whose whole interval lies this near to no change is dead weight.
const NEGLIGIBLE: f64 = 0.005;

/// With one result more likely than this, the fight is foregone.
const FOREGONE: f64 = 0.95;

/// A stat's key, what people call it, and its value.
type Stat = (&'static str, &'static str, fn(&Sheet) -> i32);

const RED_STATS: &[Stat] = &[
    ("ref", "REF", |sheet| sheet.reflexes),
    ("dex", "DEX", |sheet| sheet.dex),
    ("body", "BODY", |sheet| sheet.body),
    ("will", "WILL", |sheet| sheet.will),
    ("move", "MOVE", |sheet| sheet.movement),
    ("luck", "LUCK", |sheet| sheet.luck),
];
const AIF_STATS: &[Stat] = &[
    ("hand_to_hand", "hand to hand", |sheet| sheet.hand_to_hand),
    ("strength", "strength", |sheet| sheet.strength),
    ("willpower", "willpower", |sheet| sheet.willpower),
    ("stamina", "stamina", |sheet| sheet.stamina),
    ("speed", "speed", |sheet| sheet.speed),
    ("weapon_skill", "weapon skill", |sheet| sheet.weapon_skill),
];

pub struct Worth {
    /// Its metrics are each side's win rate.
    bench: Bench,
    items: Vec<Item>,
    /// Changes that would make the scenario invalid, each with the reason.
    skipped: Vec<String>,
    /// With `--coach`.
    shift: Option<Shift>,
}

/// One change to one fighter.
#[derive(Clone)]
struct Item {
    fighter: usize,
    /// A path, or `without.<move>`.
    change: String,
    /// `+1 DEX` or `without Iron Grip`
    label: String,
    cost: Option<u32>,
    lost_move: Option<MoveId>,
    /// The fighter's sheet after it.
    sheet: Sheet,
}

/// An item, with what it did to its owner's side's win rate.
struct Priced<'a> {
    item: &'a Item,
    delta: Estimate,
    /// With an interval that allows for the number of items.
    strict: Estimate,
    frozen: Frozen,
    digest: u64,
    influence: Influence,
    tactics: Adaptation,
    /// In a foregone fight even a good move can hardly shift the win rate.
    is_foregone: bool,
}

impl Item {
    /// Only its own fighter changes, even if others are `like` it, and that fighter keeps the lists that it has there.
    fn applied_to(&self, scenario: &Scenario) -> Scenario {
        let mut scenario = scenario.clone();
        let old = std::mem::replace(&mut scenario.setup.sheets[self.fighter], self.sheet.clone());
        let new = &mut scenario.setup.sheets[self.fighter];
        (new.tactics, new.openings) = (old.tactics, old.openings);
        scenario
    }

    /// The same change to the fighter with this id, as that is in some situation. `None` if it changes nothing there.
    fn remade(&self, id: &str, scenario: &Scenario) -> Option<Result<Item, String>> {
        let fighter = scenario.fighter(id)?;
        match self.lost_move {
            Some(lost) => Some(Ok(loss(scenario, fighter, lost))),
            None => raises(scenario, fighter, |change| change == self.change).next(),
        }
    }

    /// Fails if it cannot be made in some situation. A level has a cost only if that is the same in all.
    fn over(mut self, range: &Situations) -> Result<Item, String> {
        let (id, mut costs) = (&range.written.fighters[self.fighter].id, BTreeSet::new());
        for stage in range.valid.iter().map(|&situation| range.stage(situation)) {
            for meeting in stage.meetings() {
                costs.extend(self.remade(id, &stage.duel(meeting)).transpose()?.map(|item| item.cost));
            }
        }
        self.cost = costs.pop_first().flatten().filter(|_| costs.is_empty());
        Ok(self)
    }

    fn variant(&self, written: &Variant) -> Variant {
        let Variant::Range(ranged) = written else {
            return Variant::Duel(self.applied_to(written.scenario()));
        };
        let (item, id) = (self.clone(), written.scenario().fighters[self.fighter].id.clone());
        Variant::Range(ranged.edited(move |duel| match item.remade(&id, &duel) {
            Some(Ok(item)) => item.applied_to(&duel),
            _ => duel,
        }))
    }
}

impl Priced<'_> {
    fn is_trap(&self) -> bool {
        self.item.lost_move.is_some() && self.strict.low > 0.0
    }

    fn is_dead_weight(&self) -> bool {
        let is_negligible = self.strict.low >= -NEGLIGIBLE && self.strict.high <= NEGLIGIBLE;
        self.item.lost_move.is_some() && is_negligible && !self.is_foregone
    }

    /// What each improvement point buys.
    fn per_point(&self) -> Option<Estimate> {
        let (Estimate { value, low, high }, cost) = (self.delta, f64::from(self.item.cost?));
        Some(Estimate { value: value / cost, low: low / cost, high: high / cost })
    }
}

impl Worth {
    /// With `shift`, the scenario's fighters have been coached.
    pub fn new(written: Variant, fighters: &[usize], shift: Option<Shift>) -> Worth {
        let (scenario, mut items, mut skipped) = (written.scenario().clone(), Vec::new(), Vec::new());
        for &fighter in fighters {
            for raise in raises(&scenario, fighter, |_| true) {
                let raise =
                    raise.and_then(|item| written.situations().into_iter().try_fold(item, Item::over));
                raise.map_or_else(|why| skipped.push(why), |item| items.push(item));
            }
            items.extend(
                scenario.setup.known_moves(fighter).into_iter().map(|id| loss(&scenario, fighter, id)),
            );
        }
        let metrics = [0, 1].map(|side| Metric::win_rate(&scenario, side)).into();
        Worth { bench: Bench::new(written, metrics), items, skipped, shift }
    }

    pub fn with(self, effort: Effort) -> Worth {
        Worth { bench: self.bench.with(effort), ..self }
    }

    pub fn play(&self, again: Vec<String>, monitor: &dyn Monitor) -> Result<Report, Stopped> {
        monitor.revise(0, self.bench.duels_for(self.items.len() + 1));
        let scope = || Scope::of(self.items.iter().map(|item| item.variant(&self.bench.written)).collect());
        let base = self.bench.play(scope, monitor)?;
        let mut priced = Vec::new();
        for own in self.items.chunk_by(|a, b| a.fighter == b.fighter) {
            let best = self.best_reply(own, &base, monitor)?;
            priced.extend(try_each(own.iter().collect(), monitor, |item| {
                self.price(item, &base, best.as_ref(), monitor)
            })?);
        }
        let variants =
            priced.iter().map(|each| (each.digest, || each.item.variant(&self.bench.written))).collect();
        let influences = base.influences(variants, monitor)?;
        priced.iter_mut().zip(influences).for_each(|(each, influence)| each.influence = influence);
        Ok(self.report(&base.values(), &priced, again))
    }

    /// With `--coach`, the scenario with these items' owner coached once more, and its duels. The best play without
    /// a move is set against this, or whatever the owner still had to gain would be put down to losing the move.
    fn best_reply(
        &self,
        own: &[Item],
        base: &Base,
        monitor: &dyn Monitor,
    ) -> Result<Option<(Scenario, Measured)>, Stopped> {
        let loss = own.iter().find(|item| item.lost_move.is_some() && self.shift.is_some());
        loss.map(|item| coached(self.bench.scenario().clone(), item.fighter, base, monitor)).transpose()
    }

    fn price<'a>(
        &self,
        item: &'a Item,
        base: &Base,
        best: Option<&(Scenario, Measured)>,
        monitor: &dyn Monitor,
    ) -> Result<Priced<'a>, Stopped> {
        let best = best.filter(|_| item.lost_move.is_some());
        let (scenario, before) =
            best.map_or((self.bench.scenario(), &base.measured), |best| (&best.0, &best.1));
        let variant = best
            .map_or_else(|| item.variant(&self.bench.written), |_| Variant::Duel(item.applied_to(scenario)));
        let mut measured = base.measure(&variant, monitor)?;
        let frozen = match best {
            Some(_) => Frozen::unchanged(&measured, before),
            None => base.frozen(&variant, &self.bench.metrics, &measured, monitor)?,
        };
        if best.is_some() && measured.digest != before.digest {
            measured = coached(item.applied_to(scenario), item.fighter, base, monitor)?.1;
        }
        let delta = measured.figures[item.sheet.side].minus(&before.figures[item.sheet.side]);
        let at = |confidence| delta.estimate_at(confidence).expect("a scenario has a duel at least");
        Ok(Priced {
            item,
            delta: at(Confidence::USUAL),
            strict: at(Confidence::corrected_for(self.items.len())),
            frozen,
            digest: measured.digest,
            influence: Influence::Felt,
            tactics: measured.tactics_beside(&base.measured),
            is_foregone: foregone(&base.values()).is_some(),
        })
    }
}

/// The result that nearly always comes, given each side's win rate: a side's win, or with `None` a draw.
fn foregone(win_rates: &[Option<Estimate>]) -> Option<Option<usize>> {
    let [first, second] = [0, 1].map(|side| win_rates[side].map_or(0.0, |rate| rate.value));
    let mut results = WINNERS.into_iter().zip([first, second, 1.0 - first - second]);
    results.find(|(_, share)| *share > FOREGONE).map(|(winner, _)| winner)
}

fn coached(
    scenario: Scenario,
    fighter: usize,
    base: &Base,
    monitor: &dyn Monitor,
) -> Result<(Scenario, Measured), Stopped> {
    let scenario = coach::fighters(Contest::new(scenario), &[fighter], &Uncounted(monitor)).after.scenario;
    monitor.revise(0, scenario.duels);
    let measured = base.measure(&Variant::Duel(scenario.clone()), monitor)?;
    Ok((scenario, measured))
}

/// +1 in each stat and skill whose path is wanted, or why that cannot be.
fn raises(
    scenario: &Scenario,
    fighter: usize,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Result<Item, String>> {
    let sheet = &scenario.setup.sheets[fighter];
    let stats = if scenario.setup.system == System::Aif { AIF_STATS } else { RED_STATS };
    let stats =
        stats.iter().map(|(key, name, value)| (key.to_string(), name.to_string(), value(sheet) + 1, None));
    let skills = scenario.skills.iter().zip(&sheet.skills).enumerate().map(|(index, (skill, level))| {
        let cost = if sheet.is_style(Skill(index)) { STYLE_COST } else { SKILL_COST };
        (format!("skills.{}", skill.id), skill.name.clone(), level + 1, Some(cost * (level + 1) as u32))
    });
    let path = move |key: &str| format!("fighters.{}.{key}", scenario.fighters[fighter].id);
    stats.chain(skills).filter(move |(key, ..)| is_wanted(&path(key))).map(move |(key, name, level, cost)| {
        let change = path(&key);
        let raise = Change::new(NAME, &change, &level.to_string());
        let raised = scenario
            .draft
            .with(scenario.levels_for_bases(fighter).iter().chain([&raise]))
            .and_then(|draft| draft.check());
        let raised = raised.map_err(|error| remarks::left_out(&format!("{change} = {level}"), &error))?;
        let sheet = raised.setup.sheets[fighter].clone();
        Ok(Item { fighter, change, label: format!("+1 {name}"), cost, lost_move: None, sheet })
    })
}

fn loss(scenario: &Scenario, fighter: usize, id: MoveId) -> Item {
    let (label, mut sheet) = (&scenario.moves[id], scenario.setup.sheets[fighter].clone());
    sheet.without.push(id);
    let (change, label) = (format!("without.{}", label.id), format!("without {}", label.name));
    Item { fighter, change, label, cost: None, lost_move: Some(id), sheet }
}
