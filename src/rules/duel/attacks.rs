//! Strikes, punches, melee weapons and pistols.

use super::Duel;
use super::checks::Effort;
use super::harm::Hit;
use crate::rules::status::Status;
use crate::rules::{Aim, Attack, Chance, Injury, Location, Observer, Place, Technique, Tried, When};

/// The DV of a shot. There is none beyond 200 m.
pub fn range_dv(distance: i32) -> Option<i32> {
    match distance {
        ..=6 => Some(13),
        7..=12 => Some(15),
        13..=25 => Some(20),
        26..=50 => Some(25),
        51..=200 => Some(30),
        _ => None,
    }
}

/// Whether a target with both legs dodges a shot, rather than leave it to the range. `evasion` is before the d10.
pub fn dodges_shot(reflexes: i32, evasion: i32, dv: i32) -> bool {
    reflexes >= 8 && evasion + 5 >= dv
}

/// An attack whose check has been rolled.
struct Swing {
    who: usize,
    target: usize,
    attack: Attack,
    aim: Option<Aim>,
    counter: u16,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    #[inline(always)]
    pub(super) fn attack(
        &mut self,
        who: usize,
        target: usize,
        attack: Attack,
        aim: Option<Aim>,
        counter: u16,
        place: Place,
    ) {
        let total = self[who].attack[attack as usize] + self.matchup.aim_penalty(aim);
        let effort = self.effort(who, target, Tried::Technique(Technique::Attack(attack), aim), total);
        let margin = if attack == Attack::Shoot {
            self.shot_margin(effort, place)
        } else {
            self.melee_margin(effort, place)
        };
        self.resolve(Swing { who, target, attack, aim, counter }, margin, place);
    }

    /// As `attack`, with shots, aiming and LUCK compiled out.
    #[inline(always)]
    pub(super) fn plain_attack(
        &mut self,
        who: usize,
        target: usize,
        attack: Attack,
        counter: u16,
        place: Place,
    ) {
        let (tried, total) =
            (Tried::Technique(Technique::Attack(attack), None), self[who].attack[attack as usize]);
        let margin = self.melee_margin(Effort { who, target, tried, total, luck: 0 }, place);
        self.resolve(Swing { who, target, attack, aim: None, counter }, margin, place);
    }

    #[inline(always)]
    fn melee_margin(&mut self, effort: Effort, place: Place) -> i32 {
        let Effort { who, target, .. } = effort;
        let opens = self.full_opening_margin(who);
        let cuts = [self[who].least_margin, opens, if N == 2 { opens } else { self.margin_to_hold(target) }];
        self.margin_over_evasion(effort, &cuts, place)
    }

    #[inline(always)]
    fn resolve(&mut self, Swing { who, target, attack, aim, counter }: Swing, margin: i32, place: Place) {
        let hits = margin >= self[who].least_margin;
        self.observer.count(counter, hits);
        self.note_attack(who, Some(attack), hits);
        // One comparison that is seldom true. A branch on `hits` alone could not be predicted.
        let is_wide = margin >= self.least_opening_margin(who, target).max(self[who].least_margin);
        let may_open = is_wide && aim.is_none() && attack.is_unarmed();
        if !(may_open && self.take_opening(who, target, margin, place)) {
            let hit = Hit {
                dice: self[who].dice[attack as usize],
                bonus: 0,
                armor_percent: self.matchup.armor_percent(attack),
                location: Location::aimed_at(aim),
            };
            let wound = self.roll_damage(target, hit, hits, place);
            match aim {
                Some(Aim::Leg) if wound.got_through => self.injure(target, Injury::BrokenLeg),
                Some(Aim::Weapon) if wound.got_through => self.drop_weapon(target),
                _ => {}
            }
            if aim.is_some() | wound.two_sixes | (self[target].hp < self[target].alarm) {
                self.finish_hit(target, wound, place);
            }
        }
        if self.kit(target).upkeep.heeds_attacks {
            self.heed_attack(who, target, attack != Attack::Shoot, hits, place);
        }
    }

    /// 1 or more is a hit.
    #[inline(always)]
    fn shot_margin(&mut self, effort: Effort, place: Place) -> i32 {
        let (target, reflexes) = (&self[effort.target], self.kit(effort.target).profile.reflexes);
        let dv =
            range_dv(self.distance(effort.who, effort.target)).expect("a shot is legal only within range");
        if !target.has(Injury::DismemberedLeg) && dodges_shot(reflexes, target.evasion, dv) {
            self.margin_over_evasion(effort, &[1], place)
        } else {
            self.beats_dv(effort, dv, place).into()
        }
    }

    /// Adds an attack, or with `None` a special move against evasion, to the facts about this turn.
    #[inline(always)]
    pub(super) fn note_attack(&mut self, who: usize, attack: Option<Attack>, hits: bool) {
        if self.kit(who).upkeep.notes_attacks {
            self[who].status |= attack.map_or(Status::empty(), Status::hit_with).when(hits);
            let turn = &mut self.state.turn;
            turn.attacks += 1;
            turn.hits += u8::from(hits);
            turn.melee_hits += u8::from(hits & (attack != Some(Attack::Shoot)));
        }
    }

    /// The target adds the attack to its record of dodges, and may react.
    pub(super) fn heed_attack(&mut self, who: usize, target: usize, melee: bool, hits: bool, place: Place) {
        if melee && self.kit(target).upkeep.counts_dodges {
            let defender = &mut self[target];
            defender.dodged = if hits { defender.dodged } else { defender.dodged.with(who) };
            defender.status |= Status::STRUCK.when(hits);
            defender.status = (defender.status - Status::DODGED_ALL)
                | Status::DODGED_ALL.when(!defender.is(Status::STRUCK));
        }
        if self.kit(target).upkeep.reacts {
            self.react(target, who, if hits { When::Hit } else { When::Missed }, place);
        }
    }
}
