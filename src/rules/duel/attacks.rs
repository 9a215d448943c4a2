//! Strikes, punches, melee weapons and shots.

use super::Duel;
use super::checks::Effort;
use super::harm::Hit;
use super::shots::Shot;
use crate::rules::matchup::Blow;
use crate::rules::status::Status;
use crate::rules::{
    Aim, Attack, Chance, Injury, Location, Observer, OwnRoll, Place, Quality, Technique, Tried, WeaponId,
    When,
};

/// An attack whose check has been rolled.
struct Swing {
    who: usize,
    target: usize,
    attack: Attack,
    aim: Option<Aim>,
    counter: u16,
    margin: i32,
    /// What its damage dice are multiplied by.
    times: i32,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// With no weapon that can make it, the attack is lost.
    #[inline(always)]
    pub(super) fn attack(&mut self, who: usize, target: usize, attack: Attack, blow: &Blow, place: Place) {
        let weapon = self.weapon_for(who, attack, blow, self.distance(who, target));
        match weapon {
            Some(weapon) => self.draw(who, weapon),
            None if attack.is_unarmed() => {}
            None => return,
        }
        let Blow { aim, counter, .. } = *blow;
        let total = self[who].attack[attack as usize] + self.matchup.aim_penalty(aim);
        let effort = self.effort(who, target, Tried::Technique(Technique::Attack(attack), aim), total);
        let Shot { margin, times } = match weapon {
            Some(weapon) => self.armed_check(effort, attack, weapon, place),
            None => Shot { margin: self.melee_margin(effort, place), times: 1 },
        };
        self.resolve(Swing { who, target, attack, aim, counter, margin, times }, place);
    }

    /// A poor weapon jams when the first d10 of its attack is a 1.
    #[inline(always)]
    fn armed_check(&mut self, mut effort: Effort, attack: Attack, id: WeaponId, place: Place) -> Shot {
        let weapon = self.matchup.weapon(id);
        let is_poor = weapon.quality == Quality::Poor;
        if is_poor || attack == Attack::Autofire {
            let value = self.chance.roll(place, self.rules.d10().into(), 0, &[]);
            effort.own_roll = Some(OwnRoll { value, fails_on_one: is_poor && !self.rules.jam_fires });
        }
        let shot = match weapon.gun {
            Some(gun) => self.fire(effort, attack, id, gun, place),
            None => Shot { margin: self.melee_margin(effort, place), times: 1 },
        };
        if is_poor && effort.own_roll.is_some_and(OwnRoll::began_with_one) {
            self.jam(effort.who, id);
        }
        shot
    }

    /// As `attack`, with shots, aiming, LUCK and the choice of weapon compiled out.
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
        let margin = self.melee_margin(Effort { who, target, tried, total, luck: 0, own_roll: None }, place);
        self.resolve(Swing { who, target, attack, aim: None, counter, margin, times: 1 }, place);
    }

    #[inline(always)]
    fn melee_margin(&mut self, effort: Effort, place: Place) -> i32 {
        let Effort { who, target, .. } = effort;
        let opens = self.full_opening_margin(who);
        let cuts = [self[who].least_margin, opens, if N == 2 { opens } else { self.margin_to_hold(target) }];
        self.margin_over_evasion(effort, &cuts, place)
    }

    #[inline(always)]
    fn resolve(&mut self, swing: Swing, place: Place) {
        let Swing { who, target, attack, aim, counter, margin, times } = swing;
        let hits = margin >= self[who].least_margin;
        self.observer.count(counter, hits);
        self.note_attack(who, Some(attack), hits);
        // One comparison that is seldom true. A branch on `hits` alone could not be predicted.
        let is_wide = margin >= self.least_opening_margin(who, target).max(self[who].least_margin);
        let may_open = is_wide && aim.is_none() && attack.is_unarmed();
        if !(may_open && self.take_opening(who, target, margin, place)) {
            let hit = Hit {
                dice: self[who].dice[attack as usize],
                times,
                bonus: 0,
                armor_percent: self.matchup.armor_percent(attack),
                location: Location::aimed_at(aim),
            };
            let hp = self[target].hp;
            let wound = self.roll_damage(target, hit, hits, place);
            match aim {
                Some(Aim::Leg) if wound.got_through => self.injure(target, Injury::BrokenLeg),
                Some(Aim::Weapon) if wound.got_through => self.drop_weapon(target),
                _ => {}
            }
            if aim.is_some() | wound.two_sixes | (self[target].hp < self[target].alarm) {
                self.finish_hit(target, wound, place);
            }
            self.observer.dealt(who, hp - self[target].hp);
        }
        if self.kit(target).upkeep.heeds_attacks {
            self.heed_attack(who, target, !attack.is_shot(), hits, place);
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
            turn.melee_hits += u8::from(hits & !attack.is_some_and(Attack::is_shot));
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
