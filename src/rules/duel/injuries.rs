//! Critical injuries, as they are gained. What they do afterwards is with the modifiers and movement.

use super::Duel;
use crate::rules::status::Status;
use crate::rules::{Chance, Dice, Event, Happening, Injury, Location, Observer, Place, Rolled};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// 2d6 on the location's table, rolled again until it is one that the fighter lacks.
    pub(super) fn roll_injury(&mut self, who: usize, location: Location, damage: i32, place: Place) {
        let table = location.injury_table();
        let except = (2..)
            .zip(table)
            .fold(0u16, |had, (total, &injury)| had | u16::from(self[who].has(injury)) << total);
        if except.count_ones() as usize == table.len() {
            return self.take_injury_damage(who, None, damage);
        }
        let roll = Dice::Injury { except }.into();
        let value = self.chance.roll(place, roll, 0, &[]);
        self.tell(|_| Event::InjuryRoll { who, location, rolled: Rolled { roll, value } });
        self.injure(who, table[value as usize - 2], damage);
    }

    /// An injury that the fighter already has does nothing. `take_stock` must follow.
    pub(super) fn injure(&mut self, who: usize, injury: Injury, damage: i32) {
        if self[who].has(injury) || !self.befalls(who, Happening::Injury) {
            return;
        }
        self[who].status |= Status::from(injury) | Status::LOSES_ACTION.when(injury == Injury::SpinalInjury);
        self.take_injury_damage(who, Some(injury), damage);
        if injury.raises_death_save_penalty() {
            self.raise_death_save_penalty(who);
        }
        if Injury::COST_A_HAND.contains(&injury) {
            self.drop_weapon(who);
            if self[who].hands() == 0 {
                self.let_go(who);
            }
        }
        self.refresh(who);
    }

    fn take_injury_damage(&mut self, who: usize, injury: Option<Injury>, lost: i32) {
        self[who].hp -= lost;
        self.tell(|duel| Event::Injured { who, injury, lost, hp: duel[who].hp });
    }
}
