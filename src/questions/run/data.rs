//! The CSV files.

use std::collections::{BTreeMap, BTreeSet};

use super::holds::Held;
use super::moves::Odds;
use super::{Run, WINNERS};
use crate::report::Data;
use crate::rules::{Ending, Named};
use crate::stats::Counts;
use crate::study::tried;

/// `index.csv` with no rows.
pub fn index() -> Data {
    Data::new("index", "scenario,side,rate,low,high,duels,mean_rounds,timeout_rate".split(','))
}

/// A run's part of `index.csv`.
pub fn index_rows(run: &Run) -> Data {
    let (scenario, mut data) = (run.scenario(), index());
    for (index, side) in scenario.sides.iter().enumerate() {
        let row = data.row().put(&scenario.stem).put(&side.id).put(run.win_rate(Some(index)));
        row.put(scenario.duels).put(run.mean_rounds().value).put(run.win_rate(None).value);
    }
    data
}

impl Run {
    pub(super) fn data(&self, odds: &[Odds], held: &[Held]) -> Vec<Data> {
        vec![
            self.win_rates(),
            self.endings(),
            self.rounds(),
            self.moves(),
            self.odds_data(odds),
            self.holds(held),
        ]
        .into_iter()
        .chain(self.fighters_data())
        .collect()
    }

    fn win_rates(&self) -> Data {
        let mut data = Data::new("win_rates", "side,wins,duels,rate,low,high".split(','));
        for winner in WINNERS {
            let row = data.row().put(self.winner_id(winner)).put(self.tally.wins(winner).total());
            row.put(self.scenario().duels).put(self.win_rate(winner));
        }
        data
    }

    fn endings(&self) -> Data {
        let mut data = Data::new("endings", "winner,ending,duels,rate,low,high".split(','));
        for (winner, ending, duels) in self.seen_endings() {
            let row = data.row().put(self.winner_id(winner)).put(ending.id());
            row.put(duels.total()).put(self.tally.rate_of(&duels).estimate());
        }
        data
    }

    /// The ways in which any duel ended, with how many did.
    pub(super) fn seen_endings(&self) -> Vec<(Option<usize>, Ending, Counts)> {
        let each = |winner| {
            Ending::ALL.iter().map(move |&ending| (winner, ending, self.tally.endings(winner, ending)))
        };
        WINNERS.into_iter().flat_map(each).filter(|(.., duels)| duels.total() > 0).collect()
    }

    fn rounds(&self) -> Data {
        let mut data = Data::new("rounds", "rounds,duels,rate,low,high".split(','));
        let seen: BTreeMap<i32, Counts> = self.tally.rounds().into_iter().collect();
        for round in 1..=seen.keys().copied().max().unwrap_or(0) {
            let duels = seen.get(&round).unwrap_or(&Counts::ZERO);
            data.row().put(round).put(duels.total()).put(self.tally.rate_of(duels).estimate());
        }
        data
    }

    fn moves(&self) -> Data {
        const COLUMNS: &str =
            "fighter,move,dv,attempts,successes,rate,low,high,per_duel,per_duel_low,per_duel_high";
        let (scenario, tally, mut data) =
            (self.scenario(), &self.tally, Data::new("moves", COLUMNS.split(',')));
        for (who, tried) in self.attempted() {
            let attempts = tally.attempts(who, tried);
            (data
                .row()
                .put(&scenario.fighters[who].id)
                .put(tried::id(scenario, tried))
                .put(tried::dv(scenario, tried)))
            .put(attempts.total())
            .put(tally.successes(who, tried).total())
            .put(tally.success_rate(who, tried).estimate())
            .put(tally.per_duel(&attempts).estimate());
        }
        data
    }

    fn odds_data(&self, all: &[Odds]) -> Data {
        const COLUMNS: &str = "fighter,move,base,dv,against,exact,exact_in_grab,in_fight,low,high,checks";
        let (scenario, mut data) = (self.scenario(), Data::new("odds", COLUMNS.split(',')));
        let id = |who: usize| scenario.fighters[who].id.as_str();
        for odds @ Odds { who, tried, against, free, in_grab, bases } in all {
            let tried = tried::id(scenario, *tried);
            if against.is_some() {
                let row =
                    data.row().put(id(*who)).put(tried).put(free.base).put(free.dv).put(against.map(id));
                row.put(free.chance).put(in_grab.map(|check| check.chance));
                continue;
            }
            for dv in self.dvs.iter().copied().chain(free.dv).collect::<BTreeSet<i32>>() {
                (data.row().put(id(*who)).put(&tried).put(free.base).put(dv).put(None::<&str>))
                    .put(self.to_make(free.base, dv))
                    .put(in_grab.map(|check| self.to_make(check.base, dv)))
                    .put(self.in_fight(odds, dv).estimate())
                    .put(bases.iter().map(|(_, times)| times.total()).sum::<u64>());
            }
        }
        data
    }

    fn holds(&self, all: &[Held]) -> Data {
        const COLUMNS: &str = "kind,victim,turns,escaped,released,finished,cut_off,at_risk,rate,low,high,\
                               still_held,still_held_low,still_held_high,survival,survival_low,survival_high";
        let mut data = Data::new("holds", COLUMNS.split(','));
        for Held { kind, victim, restraints, .. } in all {
            for (turns, (lasted, survival)) in restraints.lasted.iter().zip(restraints.survival()).enumerate()
            {
                let row = data.row().put(kind.id()).put(&self.scenario().fighters[*victim].id).put(turns);
                (lasted.ended.iter().fold(row, |row, ended| row.put(ended.total())))
                    .put(lasted.at_risk.total())
                    .put(restraints.share_of(&lasted.exactly()).estimate())
                    .put(restraints.still_held(turns).estimate())
                    .put(survival.estimate());
            }
        }
        data
    }
}
