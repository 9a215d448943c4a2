//! How much the result hangs on which of the search's good lists the fighters happen to have.

use serde_json::{Value as Json, json};

use crate::report::words;
use crate::rules::Matchup;
use crate::scenario::Scenario;
use crate::sim::{self, Monitor, Tally};
use crate::stats::{Confidence, Estimate, Figure};
use crate::study::replay::wins;
use crate::study::{Stopped, try_each};
use crate::tactics::{self, Lineup, Plan, Pool};

/// For each side, the one that it plays among them.
const MOST_LINEUPS: usize = 4;
/// Each pair of lineups plays so many duels, or so many turns if that is less.
const DUELS: u64 = 10_000;
const TURNS: f64 = 1e6;
/// A lineup is reasonable if it comes this near to the best against some reasonable lineup of the other side.
const NEAR: f64 = 0.02;

/// The results over every pair of reasonable lineups.
pub struct Lists {
    /// By side: how many are reasonable.
    pub lineups: [usize; 2],
    /// For each pair, each side's win rate.
    rates: Vec<[f64; 2]>,
}

impl Lists {
    /// `tally` is of the scenario, which has its tactics. `None` if there is nothing to choose from.
    pub fn play(
        scenario: &Scenario,
        tally: &Tally,
        pool: &Pool,
        monitor: &dyn Monitor,
    ) -> Result<Option<Lists>, Stopped> {
        let all = [0, 1].map(|side| lineups(scenario, side, &pool[side]));
        if all.iter().all(|lineups| lineups.len() < 2) {
            return Ok(None);
        }
        let turns = tally.mean_rounds().value().unwrap_or(1.0) * scenario.fighters.len() as f64;
        let duels = DUELS.min((TURNS / turns).ceil() as u64);
        let pairs: Vec<[usize; 2]> =
            (0..all[0].len()).flat_map(|one| (0..all[1].len()).map(move |other| [one, other])).collect();
        monitor.revise(0, duels * pairs.len() as u64);
        let played: Vec<[Figure; 2]> = try_each(pairs.clone(), monitor, |picks| {
            let mut setup = scenario.setup.clone();
            for (side, pick) in picks.into_iter().enumerate() {
                for (who, plan) in tactics::side_of(&scenario.setup, side).zip(&all[side][pick]) {
                    setup.sheets[who].without.retain(|id| !scenario.fighters[who].declined.contains(id));
                    plan.give_to(&mut setup.sheets[who]);
                }
            }
            let tally = sim::run(&Matchup::new(setup), scenario.seed, 0..duels, monitor);
            Ok([0, 1].map(|side| tally.win_rate(Some(side))))
        })?;
        // The run knows its own rate far better. What luck could have made of a difference from it counts as none.
        let rate = |cell: &[Figure; 2], side: usize| {
            let change =
                cell[side].minus(&played[0][side]).estimate_at(Confidence::corrected_for(pairs.len()));
            let change =
                change.filter(|change| !change.contains(0.0)).map_or(0.0, |Estimate { value, .. }| value);
            (tally.win_rate(Some(side)).value().unwrap_or(0.0) + change).clamp(0.0, 1.0)
        };
        let rates: Vec<[f64; 2]> = played.iter().map(|cell| [rate(cell, 0), rate(cell, 1)]).collect();
        let at = |[one, other]: [usize; 2]| rates[one * all[1].len() + other];
        let kept = reasonable(all.each_ref().map(Vec::len), at);
        let is_kept = |picks: &[usize; 2]| (0..2).all(|side| kept[side].contains(&picks[side]));
        Ok(Some(Lists {
            rates: pairs.iter().copied().filter(is_kept).map(at).collect(),
            lineups: kept.each_ref().map(Vec::len),
        }))
    }

    /// A side's lowest and highest win rate.
    pub fn range(&self, side: usize) -> [f64; 2] {
        let rates = || self.rates.iter().map(|rates| rates[side]);
        [rates().fold(1.0, f64::min), rates().fold(0.0, f64::max)]
    }

    pub fn is_always_ahead(&self, side: usize) -> bool {
        self.rates.iter().all(|rates| rates[side] > rates[1 - side])
    }

    /// A win rate as coarsely as the range calls for. `None` if the range is too narrow to matter.
    pub fn rounded(&self, side: usize, rate: f64) -> Option<String> {
        let widest =
            [0, 1].map(|side| self.range(side)).map(|[low, high]| high - low).into_iter().fold(0.0, f64::max);
        let [low, high] = self.range(side);
        let coarse = (rate * 20.0).round() / 20.0;
        let is_coarse = widest >= 0.1 && (low..=high).contains(&coarse) && (0.05..=0.95).contains(&coarse);
        (widest >= 0.005)
            .then(|| format!("about {}", words::percent_to(if is_coarse { coarse } else { rate }, 0)))
    }

    /// `luck` is the side's win rate in the run.
    pub fn sentence(&self, scenario: &Scenario, side: usize, luck: Estimate) -> String {
        let [low, high] = self.range(side);
        let [low, high] = [low, high].map(|rate| words::percent_to(rate, usize::from(high - low < 0.02)));
        if low == high {
            return "No other reasonable lists that the search found surely change the result.".into();
        }
        format!(
            "With these lists {} {}; with other reasonable ones, {low} to {high}.",
            wins(scenario, side),
            words::rate(luck)
        )
    }

    pub fn json(&self, scenario: &Scenario) -> Json {
        let side = |side: usize| {
            let [low, high] = self.range(side);
            json!({ "side": scenario.sides[side].id, "low": low, "high": high, "lists": self.lineups[side] })
        };
        (0..2).map(side).collect()
    }
}

/// The one that the side plays, and then others.
fn lineups(scenario: &Scenario, side: usize, found: &[Lineup]) -> Vec<Lineup> {
    let own = |who: usize| Plan {
        declined: scenario.fighters[who].declined.clone(),
        ..Plan::of(&scenario.setup.sheets[who])
    };
    let played: Lineup = tactics::side_of(&scenario.setup, side).map(own).collect();
    let others: Vec<Lineup> = found.iter().filter(|other| **other != played).cloned().collect();
    [played].into_iter().chain(others).take(MOST_LINEUPS).collect()
}

/// Drops unreasonable lineups until none is left. The first of each side always stays.
fn reasonable(counts: [usize; 2], rates: impl Fn([usize; 2]) -> [f64; 2]) -> [Vec<usize>; 2] {
    let mut kept = counts.map(|count| (0..count).collect::<Vec<_>>());
    loop {
        let next = [0, 1].map(|side| {
            let rate =
                |own: usize, other: usize| rates(if side == 0 { [own, other] } else { [other, own] })[side];
            let is_near_best = |own: usize, other: usize| {
                kept[side].iter().all(|&rival| rate(rival, other) <= rate(own, other) + NEAR)
            };
            let is_reasonable =
                |&own: &usize| own == 0 || kept[1 - side].iter().any(|&other| is_near_best(own, other));
            kept[side].iter().copied().filter(is_reasonable).collect::<Vec<_>>()
        });
        if next == kept {
            return kept;
        }
        kept = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_only_answers_a_poor_one_is_not_reasonable() {
        let first_wins = [[0.50, 0.51, 0.70], [0.49, 0.55, 0.70], [0.30, 0.30, 0.90]];
        let rates = |[one, other]: [usize; 2]| [first_wins[one][other], 1.0 - first_wins[one][other]];
        assert_eq!(reasonable([3, 3], rates), [[0, 1], [0, 1]]);
    }

    #[test]
    fn a_side_is_ahead_only_if_it_is_with_every_list() {
        let lists = Lists { lineups: [2, 1], rates: vec![[0.57, 0.43], [0.46, 0.54]] };
        assert!(!lists.is_always_ahead(0) && !lists.is_always_ahead(1));
        assert_eq!(lists.rounded(0, 0.57).as_deref(), Some("about 55%"));
        assert_eq!(Lists { lineups: [1, 1], rates: vec![[0.57, 0.43]] }.rounded(0, 0.57), None);
    }
}
