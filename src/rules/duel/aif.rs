//! Attacks in the `aif` system, with its pools of d6.

use super::Duel;
use crate::rules::chance::Next;
use crate::rules::matchup::{Blow, Means};
use crate::rules::status::Status;
use crate::rules::{
    Against, Attack, Chance, Dice, Ending, Event, Observer, Place, Roll, Rolled, Technique, Tried,
};

/// A fighter splits these between its turn and its defense.
pub const DICE_PER_ROUND: u8 = 4;

/// What a plain attack spends, and what a fighter defends with before its first turn.
pub const USUAL_DICE: u8 = 2;

/// With this stamina or less, a fighter is dead.
pub const DEAD_AT: i32 = -10;

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Brings the dice spent this turn up to the usual number, and says how many that took.
    pub(super) fn spend_usual_dice(&mut self) -> u8 {
        self.spend_dice(USUAL_DICE.saturating_sub(self.state.turn.dice))
    }

    fn spend_dice(&mut self, wanted: u8) -> u8 {
        let spent = wanted.min(DICE_PER_ROUND - self.state.turn.dice);
        self.state.turn.dice += spent;
        spent
    }

    pub(super) fn keep_dice_for_defense(&mut self, who: usize) {
        self[who].defense_dice = DICE_PER_ROUND - self.state.turn.dice;
    }

    #[inline(never)]
    pub(super) fn aif_attack(&mut self, who: usize, target: usize, blow: &Blow, dice: Option<u8>) {
        let Means::Attack(attack) = blow.means else { return };
        let dice = match dice {
            Some(wanted) => self.spend_dice(wanted),
            None => self.spend_usual_dice(),
        };
        let effort = self.effort(
            who,
            target,
            Tried::Technique(Technique::Attack(attack), None),
            self[who].derived.attack[attack as usize],
        );
        let roll = Roll { own: Dice::D6(dice), against: Dice::D6(self[target].defense_dice) };
        let lead = effort.total - self[target].derived.evasion;
        // A margin of 0 is a nick.
        let least = if self[who].is(Status::HELD) { self[who].derived.least_margin } else { 0 };
        let least_opening = self.least_opening_margin(who, target);
        let cuts = [least, 1, self.rules.opening_margin, self.margin_to_hold(target)];
        let margin = self.chance.roll(Place::FIRST, roll, lead, &cuts);
        let hits = margin >= least;
        self.tell(|duel| {
            let defense = Against::Evasion(duel[target].evasion_total(duel.kit(target), duel.matchup));
            duel.check_event(effort, defense, Rolled { roll, value: margin - lead }, least, hits)
        });
        self.observer.count(blow.counter, hits);
        self.note_attack(who, Some(attack), hits);
        let may_open = margin >= least_opening && attack == Attack::Strike;
        if hits && !(may_open && self.take_opening(who, target, margin, hits, Place::FIRST)) {
            self.aif_damage(who, target, attack, margin);
        }
        if self.upkeep(target).heeds_attacks {
            self.heed_attack(who, target, true, hits, Place::FIRST);
        }
    }

    fn aif_damage(&mut self, by: usize, who: usize, attack: Attack, margin: i32) {
        let profile = &self.kit(by).profile;
        let (dice, base) = match self.matchup.weapon_in(self[by].in_hand) {
            Some(weapon) if attack == Attack::Weapon => (weapon.dice, weapon.bonus + profile.force_bonus),
            _ => (0, profile.unarmed_by_skill),
        };
        let roll = Dice::D6(dice).into();
        let damage = if dice == 0 {
            base
        } else {
            self.chance.roll(Place::FIRST.then(Next::WeaponDice), roll, base, &[])
        };
        let vitals_die = (margin < self.rules.opening_margin)
            .then(|| self.chance.roll(Place::FIRST.then(Next::Vitals), Dice::Die(6).into(), 0, &[2, 6]));
        let (vitals, nick) = (vitals_die.is_none_or(|face| !(2..6).contains(&face)), margin == 0);
        let mut lost = damage.max(0);
        if vitals {
            lost *= 2;
        }
        if nick {
            lost /= 2;
        }
        self[who].hp -= lost;
        self.observer.dealt(by, lost);
        let (rolled, hp) = (Rolled { roll, value: damage - base }, self[who].hp);
        self.tell(|_| Event::Blow { who, base, rolled, vitals_die, vitals, nick, lost, hp });
        if lost >= 1 && hp <= DEAD_AT {
            self.go_out(who, Ending::Death);
        } else if lost >= 1 && hp <= 0 && !self.stays_conscious(who) {
            self.go_out(who, Ending::Knockout);
        }
        self.take_stock(who);
    }

    /// 2d6 under willpower + stamina.
    fn stays_conscious(&mut self, who: usize) -> bool {
        let (roll, limit) = (Dice::D6(2).into(), self.kit(who).profile.willpower + self[who].hp);
        let value = self.chance.roll(Place::FIRST.then(Next::Consciousness), roll, 0, &[limit]);
        self.tell(|_| Event::Consciousness {
            who,
            rolled: Rolled { roll, value },
            limit,
            passed: value < limit,
        });
        value < limit
    }
}
