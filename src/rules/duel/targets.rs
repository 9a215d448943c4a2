//! Whom a fighter goes for, fixed at the start of its turn.

use super::Duel;
use crate::rules::group::Group;
use crate::rules::status::Status;
use crate::rules::{Chance, Dice, NearestTies, Observer, Place, Targeting};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    #[inline(always)]
    pub(super) fn choose_target(&mut self, who: usize, place: Place) -> usize {
        if N == 2 {
            return who ^ 1;
        }
        let (fighter, kit) = (&self[who], self.kit(who));
        let mut enemies = kit.enemies.among(self.state.standing);
        let target = if fighter.is(Status::HOLDING) {
            Some(usize::from(fighter.victim))
        } else if fighter.is(Status::RESTRAINED) {
            fighter.holders.min_by_key(|&holder| self[holder].rank)
        } else {
            match kit.sheet.target {
                Targeting::First => enemies.next(),
                Targeting::Weakest => enemies.min_by_key(|&enemy| self[enemy].hp),
                Targeting::Nearest => self.nearest(who, enemies, place),
            }
        };
        let target = target.expect("a duel goes on only while both sides stand");
        if kit.sheet.target == Targeting::Nearest {
            self[who].last_target = Some(target as u8);
        }
        target
    }

    /// Among several equally close, it keeps the target of its last turn.
    fn nearest(&mut self, who: usize, enemies: Group, place: Place) -> Option<usize> {
        let least = enemies.map(|enemy| self.distance(who, enemy)).min()?;
        let mut closest: Group = enemies.filter(|&enemy| self.distance(who, enemy) == least).collect();
        match (self[who].last_target.map(usize::from), self.rules.nearest_ties) {
            (Some(last), _) if closest.has(last) => Some(last),
            (_, NearestTies::First) => closest.next(),
            (_, NearestTies::Lot) => {
                let lot = self.chance.roll(place, Dice::Die(closest.count() as u8).into(), -1, &[]);
                closest.nth(lot as usize)
            }
        }
    }
}
