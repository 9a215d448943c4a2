//! Checks: base + d10, against a DV or another check.

use super::Duel;
use crate::rules::chance::Next;
use crate::rules::state::Fighter;
use crate::rules::{
    Against, Chance, Dice, Event, Injury, Maneuver, Observer, OwnRoll, Place, Roll, Rolled, Technique, Total,
    Tried, Why,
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
    /// Its d10, if that has been rolled already.
    pub own_roll: Option<OwnRoll>,
    /// The parts of `total` that special moves have added, to the aim penalty and otherwise.
    pub aim_shift: i32,
    pub by_moves: i32,
    /// Something reads its margin, so no value can stand for another.
    pub is_exact: bool,
}

impl Effort {
    #[inline(always)]
    pub fn new(who: usize, target: usize, tried: Tried, total: i32) -> Self {
        Effort {
            who,
            target,
            tried,
            total,
            luck: 0,
            own_roll: None,
            aim_shift: 0,
            by_moves: 0,
            is_exact: false,
        }
    }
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
        Effort { luck: luck.into(), ..Effort::new(who, target, tried, total + i32::from(luck)) }
    }

    /// Rolls its d10 apart from anyone else's, unless that is done.
    #[inline(always)]
    pub(super) fn roll_own_die(&mut self, effort: &mut Effort, place: Place) -> i32 {
        let roll = || OwnRoll {
            value: self.chance.d10(place, self.rules.exploding_d10, 0, &[]),
            fails_on_one: false,
        };
        effort.own_roll.get_or_insert_with(roll).value
    }

    /// Readies a check for moves that read its total or its margin.
    #[inline(always)]
    pub(super) fn open_to_view(&mut self, mut effort: Effort, place: Place) -> Effort {
        effort.is_exact |= self.watch.reads_margin;
        if effort.is_exact || self.watch.reads_total {
            self.roll_own_die(&mut effort, place);
        }
        effort
    }

    #[inline(always)]
    pub(super) fn beats_dv(&mut self, effort: Effort, dv: i32, place: Place) -> bool {
        let (roll, needs) = (self.rules.d10().into(), self.rules.total_to_make(dv));
        let total = match effort.own_roll {
            Some(d10) => effort.total + d10.value,
            None => self.chance.d10(place, self.rules.exploding_d10, effort.total, &[needs]),
        };
        let success = total >= needs && !effort.own_roll.is_some_and(OwnRoll::fails);
        let rolled = Rolled { roll, value: total - effort.total };
        self.tell(|duel| duel.check_event(effort, Against::Dv(dv), rolled, needs, success));
        success
    }

    /// The margin against the target's evasion. `cuts` are the margins that matter; the first is a hit.
    #[inline(always)]
    pub(super) fn margin_over_evasion(&mut self, effort: Effort, cuts: &[i32], place: Place) -> i32 {
        let (target, d10) = (effort.target, self.rules.d10());
        let lead = effort.total - self[target].derived.evasion;
        let can_dodge = !self[target].has(Injury::DismemberedLeg);
        let roll = Roll { own: d10, against: if can_dodge { d10 } else { Dice::NONE } };
        let rolled_margin = match effort.own_roll {
            None if can_dodge => self.chance.opposed_d10(place, self.rules.exploding_d10, lead, cuts),
            None => self.roll_unopposed(lead, cuts, place),
            Some(own) => self.roll_defense(effort, roll, lead + own.value, cuts, place),
        };
        let margin = if effort.own_roll.is_some_and(OwnRoll::fails) { 0 } else { rolled_margin };
        self.tell(|duel| {
            let evasion = Against::Evasion(duel[target].evasion_total(duel.kit(target), duel.matchup));
            duel.check_event(
                effort,
                evasion,
                Rolled { roll, value: rolled_margin - lead },
                cuts[0],
                margin >= cuts[0],
            )
        });
        margin
    }

    /// Kept apart, or every attack would get ready for both rolls.
    #[cold]
    #[inline(never)]
    fn roll_unopposed(&mut self, lead: i32, cuts: &[i32], place: Place) -> i32 {
        self.chance.d10(place, self.rules.exploding_d10, lead, cuts)
    }

    /// The defender's part of a roll whose own die is in `lead` already.
    #[inline(always)]
    fn roll_defense(&mut self, effort: Effort, roll: Roll, lead: i32, cuts: &[i32], place: Place) -> i32 {
        let cuts = if effort.is_exact { &[] } else { cuts };
        self.chance.roll(place.then(Next::Dodge), Roll { own: Dice::NONE, ..roll }, lead, cuts)
    }

    /// Against the target's `base` + defense modifier + d10. A tie goes to the defender, so it takes 1 to win.
    #[inline(always)]
    pub(super) fn opposed_margin(&mut self, effort: Effort, base: i32, place: Place) -> i32 {
        let target = effort.target;
        let (roll, lead) =
            (Roll::opposed(self.rules.d10()), effort.total - base - self[target].derived.defense_modifier);
        let margin = match effort.own_roll {
            None => self.chance.opposed_d10(place, self.rules.exploding_d10, lead, &[1]),
            Some(own) => self.roll_defense(effort, roll, lead + own.value, &[1], place),
        };
        let rolled = Rolled { roll, value: margin - lead };
        self.tell(|duel| {
            let defense = duel[target].defense(base, duel.kit(target), duel.matchup);
            duel.check_event(effort, Against::Opposed(defense), rolled, 1, margin >= 1)
        });
        margin
    }

    /// `base` with the general modifier, whose parts only a narrator needs.
    #[inline(always)]
    pub(super) fn general(&self, who: usize, base: i32) -> Total {
        if O::NARRATED {
            self[who].general(base, self.kit(who), self.matchup)
        } else {
            Total::of(base + self[who].derived.general_modifier)
        }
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
                fighter
                    .with_move_modifiers(self.general(who, base), special, kit, matchup)
                    .plus(Why::Aim, matchup.aim_penalty(aim))
            }
            Tried::Maneuver(Maneuver::Escape) => {
                fighter.getting_free(self.general(who, Fighter::brawling(kit)))
            }
            _ => self.general(who, Fighter::brawling(kit)),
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
        let Effort { who, target, tried, total, luck, own_roll, aim_shift, by_moves, .. } = effort;
        let own = self
            .total_for(who, tried)
            .plus(Why::Luck, luck)
            .plus(Why::Aim, aim_shift)
            .plus(Why::Move, by_moves);
        debug_assert_eq!(own.sum(), total, "a cached total is stale");
        Event::Check { who, target, tried, own, against, rolled, own_roll, needs, success }
    }
}
