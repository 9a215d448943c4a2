//! Checks: base + d10, against a DV or another check.

use super::Duel;
use crate::rules::state::Fighter;
use crate::rules::{
    Against, Chance, Dice, Event, Injury, Maneuver, Observer, Place, Roll, Rolled, Technique, Total, Tried,
    Why,
};

/// A check about to be rolled.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub who: usize,
    pub target: usize,
    pub tried: Tried,
    /// The modified base, LUCK included.
    pub total: i32,
    pub luck: i32,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Adds to `total` the LUCK that the line offers, if this is its first check.
    #[inline(always)]
    pub(super) fn effort(&mut self, who: usize, target: usize, tried: Tried, total: i32) -> Effort {
        let mut luck = 0;
        if self.state.turn.luck != 0 && who == self.acting() {
            luck = std::mem::take(&mut self.state.turn.luck).min(self[who].luck);
            self[who].luck -= luck;
        }
        Effort { who, target, tried, total: total + i32::from(luck), luck: luck.into() }
    }

    #[inline(always)]
    pub(super) fn beats_dv(&mut self, effort: Effort, dv: i32, place: Place) -> bool {
        let (roll, needs) = (self.rules.d10().into(), self.rules.total_to_make(dv));
        let total = self.chance.roll(place, roll, effort.total, &[needs]);
        let rolled = Rolled { roll, value: total - effort.total };
        self.tell(|duel| duel.check_event(effort, Against::Dv(dv), rolled, needs, total >= needs));
        total >= needs
    }

    /// The margin against the target's evasion. `cuts` are the margins that matter; the first is a hit.
    #[inline(always)]
    pub(super) fn margin_over_evasion(&mut self, effort: Effort, cuts: &[i32], place: Place) -> i32 {
        let (target, d10) = (effort.target, self.rules.d10());
        let lead = effort.total - self[target].evasion;
        let (roll, margin);
        // Two calls, so that each knows its roll at compile time.
        if self[target].has(Injury::DismemberedLeg) {
            roll = Roll { own: d10, against: Dice::NONE };
            margin = self.chance.roll(place, roll, lead, cuts);
        } else {
            roll = Roll::opposed(d10);
            margin = self.chance.roll(place, roll, lead, cuts);
        }
        self.tell(|duel| {
            let evasion = Against::Evasion(duel[target].evasion_total(duel.kit(target), duel.matchup));
            duel.check_event(
                effort,
                evasion,
                Rolled { roll, value: margin - lead },
                cuts[0],
                margin >= cuts[0],
            )
        });
        margin
    }

    /// Against the target's `base` + defense modifier + d10. A tie goes to the defender.
    #[inline(always)]
    pub(super) fn wins_opposed(&mut self, effort: Effort, base: i32, place: Place) -> bool {
        let defense = self[effort.target].defense(base, self.kit(effort.target), self.matchup);
        let (roll, lead) = (Roll::opposed(self.rules.d10()), effort.total - defense.sum());
        let margin = self.chance.roll(place, roll, lead, &[1]);
        let rolled = Rolled { roll, value: margin - lead };
        self.tell(|duel| duel.check_event(effort, Against::Opposed(defense), rolled, 1, margin >= 1));
        margin >= 1
    }

    /// A check's modified base, but for LUCK.
    #[inline(always)]
    pub(super) fn total_for(&self, who: usize, tried: Tried) -> Total {
        let (fighter, kit, matchup) = (&self[who], self.kit(who), self.matchup);
        match tried {
            Tried::Technique(Technique::Attack(attack), aim) => {
                fighter.attack_total(attack, kit, matchup).plus(Why::Aim, matchup.aim_penalty(aim))
            }
            Tried::Technique(Technique::Move(id), aim) => {
                let special = &matchup.setup().moves[id];
                let base = kit.profile.move_base(&kit.sheet, special);
                fighter.move_total(special, base, kit, matchup).plus(Why::Aim, matchup.aim_penalty(aim))
            }
            Tried::Maneuver(Maneuver::Escape) => {
                fighter.getting_free(fighter.general(Fighter::brawling(kit), kit, matchup))
            }
            _ => fighter.general(Fighter::brawling(kit), kit, matchup),
        }
    }

    pub(super) fn check_event(
        &self,
        effort: Effort,
        against: Against,
        rolled: Rolled,
        needs: i32,
        success: bool,
    ) -> Event {
        let Effort { who, target, tried, total, luck } = effort;
        let own = self.total_for(who, tried).plus(Why::Luck, luck);
        debug_assert_eq!(own.sum(), total, "a cached total is stale");
        Event::Check { who, target, tried, own, against, rolled, needs, success }
    }
}
