//! Strikes, punches, melee weapons and shots.

use super::Duel;
use super::acts::Act;
use super::checks::Effort;
use super::harm::Hit;
use super::shots::Shot;
use crate::rules::matchup::{Blow, Upkeep};
use crate::rules::status::Status;
use crate::rules::{
    Aim, Attack, Chance, Disarm, Happening, Injury, Location, Observer, OwnRoll, Place, Quality, Technique,
    Tried, WeaponId, When,
};

/// An attack whose check has been rolled.
struct Swing {
    effort: Effort,
    attack: Attack,
    aim: Option<Aim>,
    counter: u16,
    shot: Shot,
    /// It is an act, which moves can answer and change.
    is_watched: bool,
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    #[inline(never)]
    pub(super) fn attack(&mut self, who: usize, target: usize, attack: Attack, blow: &Blow, place: Place) {
        if blow.is_watched {
            self.watched_attack(who, target, attack, blow, place);
        } else if blow.aim.is_some() {
            self.make_rare_attack(who, target, attack, blow, place);
        } else {
            self.make_attack(who, target, attack, &Blow { aim: None, is_watched: false, ..*blow }, place);
        }
    }

    /// One that is aimed or watched. Apart from these, the others have all that compiled out.
    #[inline(never)]
    fn make_rare_attack(&mut self, who: usize, target: usize, attack: Attack, blow: &Blow, place: Place) {
        self.make_attack(who, target, attack, blow, place);
    }

    #[inline(never)]
    fn watched_attack(&mut self, who: usize, target: usize, attack: Attack, blow: &Blow, place: Place) {
        let weapon = self.weapon_for(who, attack, blow, self.distance(who, target));
        if weapon.is_none() && !attack.is_unarmed() {
            return;
        }
        let act = self.attack_as_act(who, target, attack, weapon, place).aimed(blow.aim);
        self.as_act(
            |_| act,
            |duel| {
                if duel.attack_goes_ahead(who, target, blow, !attack.is_shot())
                    && duel[who].is(Status::can(attack))
                {
                    duel.make_rare_attack(who, target, attack, blow, place);
                }
            },
        );
    }

    pub(super) fn attack_as_act(
        &self,
        who: usize,
        target: usize,
        attack: Attack,
        weapon: Option<WeaponId>,
        place: Place,
    ) -> Act {
        let mut act = Act::new(who, target, place).attacking(attack);
        act.dice = self.kit(who).profile.damage_dice(attack, self.matchup.weapon_in(weapon)).into();
        act
    }

    /// Tries the moves that come before the attack that is going on, and says whether it is still made.
    pub(super) fn attack_goes_ahead(
        &mut self,
        who: usize,
        target: usize,
        blow: &Blow,
        is_melee: bool,
    ) -> bool {
        let is_slow =
            |duel: &Self| blow.in_pair && duel.scene.act.is_some_and(|act| duel.changed_rof(&act) == Some(1));
        if (blow.is_second && is_slow(self)) || !self.is_allowed(target, Happening::Attack) {
            return false;
        }
        let is_slow = is_slow(self);
        self.state.turn.pair_is_over |= is_slow;
        !(is_slow && blow.is_second) && (!is_melee || self.is_within_reach(who, target))
    }

    /// With no weapon that can make it, the attack is lost.
    #[inline(always)]
    fn make_attack(&mut self, who: usize, target: usize, attack: Attack, blow: &Blow, place: Place) {
        let weapon = self.weapon_for(who, attack, blow, self.distance(who, target));
        match weapon {
            Some(weapon) => self.draw(who, weapon),
            None if attack.is_unarmed() => {}
            None => return,
        }
        let Blow { mut aim, counter, is_watched, .. } = *blow;
        let total = self[who].derived.attack[attack as usize] + self.matchup.aim_penalty(aim);
        let mut effort = self.effort(who, target, Tried::Technique(Technique::Attack(attack), aim), total);
        if is_watched {
            let dice = self[who].derived.dice[attack as usize].into();
            self.scene.act.iter_mut().for_each(|act| act.dice = dice);
            aim = self.changed_aim(aim);
            effort = self.changed_effort(effort, blow.aim);
            effort = self.open_to_view(effort, place);
        }
        let shot = match weapon {
            Some(weapon) => self.armed_check(&mut effort, attack, weapon, place),
            None => self.melee_check(effort, place),
        };
        self.resolve(Swing { effort, attack, aim, counter, shot, is_watched }, place);
    }

    /// A poor weapon jams when the first d10 of its attack is a 1.
    #[inline(always)]
    fn armed_check(&mut self, effort: &mut Effort, attack: Attack, id: WeaponId, place: Place) -> Shot {
        let weapon = self.matchup.weapon(id);
        let is_poor = weapon.quality == Quality::Poor;
        if is_poor || attack == Attack::Autofire {
            let value = self.roll_own_die(effort, place);
            effort.own_roll = Some(OwnRoll { value, fails_on_one: is_poor && !self.rules.jam_fires });
        }
        let shot = match weapon.gun {
            Some(gun) => self.fire(*effort, attack, id, gun, place),
            None => self.melee_check(*effort, place),
        };
        if is_poor && effort.own_roll.is_some_and(OwnRoll::began_with_one) {
            self.jam(effort.who, id);
        }
        shot
    }

    /// As `attack`, with shots, aiming, LUCK, homebrew and the choice of weapon compiled out.
    #[inline(always)]
    pub(super) fn plain_attack(
        &mut self,
        who: usize,
        target: usize,
        attack: Attack,
        counter: u16,
        place: Place,
    ) {
        let tried = Tried::Technique(Technique::Attack(attack), None);
        let effort = Effort::new(who, target, tried, self[who].derived.attack[attack as usize]);
        let shot = self.melee_check(effort, place);
        self.resolve(Swing { effort, attack, aim: None, counter, shot, is_watched: false }, place);
    }

    #[inline(always)]
    fn melee_check(&mut self, effort: Effort, place: Place) -> Shot {
        let Effort { who, target, .. } = effort;
        let opens = self.full_opening_margin(who);
        let cuts =
            [self[who].derived.least_margin, opens, if N == 2 { opens } else { self.margin_to_hold(target) }];
        Shot { margin: self.margin_over_evasion(effort, &cuts, place), times: 1, dv: None }
    }

    #[inline(always)]
    fn resolve(&mut self, swing: Swing, place: Place) {
        let Swing { effort, attack, aim, counter, shot: Shot { mut margin, times, dv }, is_watched } = swing;
        let Effort { who, target, .. } = effort;
        let least_margin = self[who].derived.least_margin;
        let mut hits = margin >= least_margin;
        let mut hit = Hit {
            dice: self[who].derived.dice[attack as usize],
            times,
            bonus: 0,
            armor_percent: self.armor_percent[attack as usize],
            armor_shift: 0,
            location: Location::aimed_at(aim),
        };
        if is_watched {
            let over_dv = dv.zip(effort.own_roll).map(|(dv, d10)| effort.total + d10.value - dv);
            let Some(hits_after_all) = self.judge(effort, over_dv.unwrap_or(margin), hits, dv.is_none())
            else {
                self.observer.count(counter, false);
                return self.note_attack(who, Some(attack), false);
            };
            if hits_after_all != hits {
                // A hit that was not rolled gives no opening.
                (hits, margin) = (hits_after_all, i32::MIN);
            }
            if hits {
                hit = self.changed_hit(target, hit);
            }
            self.spend_changes();
        }
        self.observer.count(counter, hits);
        self.note_attack(who, Some(attack), hits);
        // Seldom true. A branch on `hits` could not be predicted, so that waits for `take_opening`.
        let is_wide = margin >= self.least_opening_margin(who, target);
        let may_open = aim.is_none() && attack.is_unarmed();
        if !(is_wide && may_open && self.take_opening(who, target, margin, hits, place)) {
            let hp =
                |duel: &Self| if is_watched { duel.hp_apart_from_reactions(target) } else { duel[target].hp };
            let before = hp(self);
            let wound = self.roll_damage(target, hit, hits, is_watched, place);
            match aim {
                Some(Aim::Leg) if wound.got_through => {
                    self.injure(target, Injury::BrokenLeg, self.rules.injury_damage)
                }
                Some(Aim::Weapon) if wound.got_through => self.disarm(who, target, Disarm::Drop),
                _ => {}
            }
            if aim.is_some() | wound.two_sixes | (self[target].hp < self[target].derived.alarm) {
                self.finish_hit(target, wound, place);
            }
            self.observer.dealt(who, before - hp(self));
        }
        if self.upkeep(target).heeds_attacks {
            self.heed_attack(who, target, !attack.is_shot(), hits, place);
        }
    }

    /// Adds an attack, or with `None` a special move against evasion, to the facts about its maker's own turn.
    #[inline(always)]
    pub(super) fn note_attack(&mut self, who: usize, attack: Option<Attack>, hits: bool) {
        let Upkeep { notes_attacks, counts_hits, .. } = *self.upkeep(who);
        if notes_attacks && who == self.acting() {
            self[who].status |= attack.map_or(Status::empty(), Status::hit_with).when(hits);
            let turn = &mut self.state.turn;
            turn.attacks += 1;
            if counts_hits {
                let in_melee = !attack.is_some_and(Attack::is_shot);
                turn.hits = turn.hits.saturating_add(hits.into());
                turn.melee_hits = turn.melee_hits.saturating_add((hits & in_melee).into());
            }
        }
    }

    /// The target adds the attack to its record of dodges, and may react.
    pub(super) fn heed_attack(&mut self, who: usize, target: usize, melee: bool, hits: bool, place: Place) {
        if melee && self.upkeep(target).counts_dodges {
            let defender = &mut self[target];
            defender.dodged = if hits { defender.dodged } else { defender.dodged.with(who) };
            defender.status |= Status::STRUCK.when(hits);
            defender.status = (defender.status - Status::DODGED_ALL)
                | Status::DODGED_ALL.when(!defender.is(Status::STRUCK));
        }
        if self.upkeep(target).reacts {
            self.react(target, who, if hits { When::Hit } else { When::Missed }, place);
        }
    }
}
