//! Damage, wounds, falls, and going out.

use std::hint::select_unpredictable;

use super::Duel;
use crate::rules::chance::Next;
use crate::rules::status::Status;
use crate::rules::{
    Became, Chance, Defeat, Dice, Ending, Event, Happening, Hurt, Injury, Location, Observer, Outcome, Place,
    RestraintEnd, Rolled, Rules,
};

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub dice: u8,
    /// What autofire multiplies the dice by.
    pub times: i32,
    pub bonus: i32,
    pub armor_percent: i32,
    /// Added to the armor that counts.
    pub armor_shift: i32,
    pub location: Location,
}

/// What the first step of a hit leaves for the later ones.
#[derive(Clone, Copy)]
pub(super) struct Wound {
    pub location: Location,
    pub got_through: bool,
    /// And critical injuries are in play.
    pub two_sixes: bool,
    pub was_mortally_wounded: bool,
}

/// The share of `sp` that counts, rounded up.
#[inline(always)]
pub fn armor_that_counts(sp: i32, percent: i32) -> i32 {
    (((sp * percent + 99) as u32) / 100) as i32
}

/// Whether damage gets through, and how much. A branch on `lands` could not be predicted.
#[inline(always)]
pub fn through_armor(damage: i32, armor: i32, lands: bool) -> (bool, i32) {
    let got_through = lands & (damage - armor > 0);
    (got_through, select_unpredictable(got_through, damage - armor, 0))
}

/// Only damage that gets through wears armor down.
#[inline(always)]
pub fn worn(sp: i32, ablation: i32, got_through: bool) -> i32 {
    select_unpredictable(got_through, (sp - ablation).max(0), sp)
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Damage against armor. A miss comes through here too, and changes nothing.
    #[inline(always)]
    pub(super) fn roll_damage(
        &mut self,
        who: usize,
        hit: Hit,
        lands: bool,
        is_watched: bool,
        place: Place,
    ) -> Wound {
        let Hit { dice, times, bonus, armor_percent, armor_shift, location } = hit;
        let roll = self.chance.damage(place, dice, lands);
        let (fighter, Rules { ablation, critical_injuries, .. }) = (&self[who], self.rules);
        let sp = fighter.sp[location as usize];
        let mut armor = armor_that_counts(sp, armor_percent);
        if is_watched {
            armor = (armor + armor_shift).max(0);
        }
        let (mut got_through, beyond_armor) = through_armor(roll.total * times + bonus, armor, lands);
        let multiplier = match location {
            Location::Body => 1,
            Location::Head if fighter.has(Injury::CrackedSkull) => 3,
            Location::Head => 2,
        };
        let unadjusted = beyond_armor * multiplier;
        let mut lost = unadjusted;
        if is_watched && lands {
            lost = self.damage_that_lands(who, roll.total * times + bonus, lost);
            got_through = lost > 0;
        }
        let fighter = &mut self[who];
        let sp_left = worn(fighter.sp[location as usize], ablation, got_through);
        fighter.hp -= lost;
        fighter.sp[location as usize] = sp_left;
        let (hp, was_mortally_wounded) = (fighter.hp, fighter.is(Status::MORTALLY_WOUNDED));
        if O::NARRATED && lands {
            self.tell(|_| Event::Damage {
                who,
                location,
                dice,
                roll,
                times,
                bonus,
                sp,
                armor,
                multiplier,
                adjusted: lost - unadjusted,
                lost,
                hp,
                sp_left,
            });
        }
        Wound {
            location,
            got_through,
            two_sixes: lands & roll.two_sixes & critical_injuries,
            was_mortally_wounded,
        }
    }

    /// The rolled injuries of a hit. Only then is it checked whether the fighter is out.
    #[inline(never)]
    pub(super) fn finish_hit(&mut self, who: usize, wound: Wound, place: Place) {
        if wound.two_sixes {
            self.roll_injury(who, wound.location, self.rules.injury_damage, place.then(Next::Critical));
        }
        if wound.was_mortally_wounded && wound.got_through {
            self.raise_death_save_penalty(who);
            if self.rules.critical_injuries {
                self.roll_injury(
                    who,
                    wound.location,
                    self.rules.injury_damage,
                    place.then(Next::MortalWound),
                );
            }
        }
        self.take_stock(who);
    }

    /// Straight off HP. `take_stock` must follow.
    pub(super) fn hurt(&mut self, who: usize, lost: i32, cause: Hurt) {
        self[who].hp -= lost;
        self.tell(|duel| Event::Hurt { who, cause, lost, hp: duel[who].hp });
    }

    /// As `hurt`, by the act that is going on. Gives the HP that it does lose.
    pub(super) fn hurt_by_act(&mut self, who: usize, mut lost: i32, cause: Hurt) -> i32 {
        if self.watch.acts {
            lost = self.damage_that_lands(who, lost, lost);
        }
        self.hurt(who, lost, cause);
        lost
    }

    /// After HP was lost: the fighter may be wounded now, or out.
    #[inline(always)]
    pub(super) fn take_stock(&mut self, who: usize) {
        if self[who].hp >= self[who].derived.alarm || self.is_out(who) {
            return;
        }
        if self[who].hp < 1 && !self.is_aif && self.rules.defeat == Defeat::Down {
            self.go_out(who, Ending::Knockout);
        } else {
            self.refresh(who);
        }
    }

    /// After any change to a fighter but the loss of HP.
    #[inline(never)]
    pub(super) fn refresh(&mut self, who: usize) {
        let (kit, before) = (self.kit(who), self[who].status);
        let fighter = &mut self.state.fighters[who % N];
        if !self.footings.recall(who, fighter, kit) {
            self.footings.work_out(who, fighter, self.matchup);
        }
        let gained = self[who].status - before;
        if gained.contains(Status::MORTALLY_WOUNDED) {
            self.tell(|_| Event::Became { who, now: Became::MortallyWounded });
        } else if gained.contains(Status::WOUNDED) && self[who].hp >= 1 && !self.is_aif {
            self.tell(|_| Event::Became { who, now: Became::Wounded });
        }
    }

    /// A plain d10 that is not a 10 and, with the penalty, is under BODY.
    pub(super) fn death_save(&mut self, who: usize) -> bool {
        let (penalty, body) = (i32::from(self[who].death_save_penalty), self.kit(who).sheet.body);
        let (roll, fails_from) = (Dice::Die(10).into(), (body - penalty).min(10));
        let value = self.chance.roll(Place::DEATH_SAVE, roll, 0, &[fails_from]);
        let passed = value < fails_from;
        self.tell(|_| Event::DeathSave { who, rolled: Rolled { roll, value }, penalty, body, passed });
        if passed {
            self.raise_death_save_penalty(who);
        } else {
            self.go_out(who, Ending::Death);
        }
        passed
    }

    pub(super) fn raise_death_save_penalty(&mut self, who: usize) {
        // Where nobody makes death saves, counting would only tell equal states apart.
        if self.rules.defeat == Defeat::Dead {
            self[who].death_save_penalty = self[who].death_save_penalty.saturating_add(1);
        }
    }

    pub(super) fn knock_prone(&mut self, who: usize) {
        if !self.befalls(who, Happening::Knockdown) {
            return;
        }
        let before = self[who].status;
        self[who].status = (before | Status::PRONE) - Status::MOUNTED;
        let now = if before.contains(Status::MOUNTED) { Became::Unseated } else { Became::Prone };
        self.tell(|_| Event::Became { who, now });
        self.let_go(who);
        self.refresh(who);
    }

    pub(super) fn go_out(&mut self, who: usize, ending: Ending) {
        self[who].status |= Status::OUT;
        self.state.standing = self.state.standing.without(who);
        self.tell(|_| Event::Out { who, ending });
        if self[who].is(Status::ENTANGLED | Status::HANGING_ON | Status::HUNG_ON_TO) {
            self.end_restraint(who, RestraintEnd::Finished);
            self.shake_off_hangers(who);
            self.let_go(who);
        }
        let kit = self.kit(who);
        if self.state.standing.among(kit.enemies) == self.state.standing && !self.is_over() {
            self.finish(Outcome { winner: Some(1 - kit.sheet.side as u8), ending });
        }
    }
}
