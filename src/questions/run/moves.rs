//! What each fighter tried, and the exact odds of what it could try.

use super::Run;
use crate::questions::odds::{self, Check};
use crate::rules::{Attack, Maneuver, System, Technique, Tried};
use crate::stats::{Counts, Figure};
use crate::study::tried;

/// A check that a fighter can make, unhurt.
pub struct Odds {
    pub who: usize,
    pub tried: Tried,
    /// None for a special move with a DV, which is the same against anyone.
    pub against: Option<usize>,
    pub free: Check,
    pub in_grab: Option<Check>,
    /// For a special move with a DV, the modified bases of the checks that were made in the duels.
    pub bases: Vec<(i32, Counts)>,
}

impl Run {
    /// Each fighter with each thing that it tried at least once, in the order of `moves.csv`.
    pub(super) fn attempted(&self) -> Vec<(usize, Tried)> {
        (0..self.scenario().fighters.len())
            .flat_map(|who| {
                let possible: Vec<Tried> = self.tally.tries(who).collect();
                tried::all(self.scenario())
                    .filter(move |tried| possible.contains(tried))
                    .map(move |tried| (who, tried))
            })
            .filter(|&(who, tried)| self.tally.attempts(who, tried).total() > 0)
            .collect()
    }

    pub(super) fn odds(&self) -> Vec<Odds> {
        let setup = &self.scenario().setup;
        let mut all = Vec::new();
        for who in 0..setup.sheets.len() {
            for tried in tried::all(self.scenario()).filter(|&tried| self.has_odds(who, tried)) {
                let has_dv = tried::dv(self.scenario(), tried).is_some();
                for enemy in setup.enemies(who).take(if has_dv { 1 } else { usize::MAX }) {
                    let Some(free) = odds::rehearse(setup, who, enemy, tried, false) else { continue };
                    let has_grabs = setup.system != System::Aif;
                    let in_grab = has_grabs.then(|| odds::rehearse(setup, who, enemy, tried, true)).flatten();
                    let bases = self.tally.bases(who, tried);
                    all.push(Odds { who, tried, against: (!has_dv).then_some(enemy), free, in_grab, bases });
                }
            }
        }
        all
    }

    /// Whether it is worth a rehearsal, which tells if the fighter has the means. Aimed attacks are many, so only
    /// those in its tactics are.
    fn has_odds(&self, who: usize, tried: Tried) -> bool {
        let setup = &self.scenario().setup;
        match tried {
            _ if setup.system == System::Aif => {
                matches!(tried, Tried::Technique(Technique::Attack(Attack::Strike | Attack::Weapon), None))
            }
            Tried::Technique(_, Some(_)) => self.tally.tries(who).any(|own| own == tried),
            Tried::Technique(Technique::Move(id), None) => match tried::dv(self.scenario(), tried) {
                Some(_) => setup.knows(who, id),
                None => self.contest.matchup.could_use(who, id),
            },
            Tried::Technique(Technique::Attack(_), None)
            | Tried::Maneuver(Maneuver::Grab | Maneuver::Snatch) => true,
            Tried::Maneuver(_) | Tried::Opening(_) => false,
        }
    }

    pub(super) fn to_make(&self, base: i32, dv: i32) -> f64 {
        odds::to_make(&self.scenario().setup.rules, base, dv)
    }

    /// How often the checks that were made in the duels would make this DV.
    pub(super) fn in_fight(&self, odds: &Odds, dv: i32) -> Figure {
        let seen: Vec<(f64, Counts)> =
            odds.bases.iter().map(|&(base, times)| (self.to_make(base, dv), times)).collect();
        Figure::mean_of_shares(&seen)
    }
}
