//! How a duel starts: positions, restraints and initiative.

use super::Duel;
use crate::rules::carried::{Carried, WeaponId};
use crate::rules::matchup::Matchup;
use crate::rules::state::{Fighter, State, Turn};
use crate::rules::status::Status;
use crate::rules::{Chance, Dice, Event, Notes, Observer, Place, Rolled};

/// The fighters as their sheets have them.
pub(super) fn state<const N: usize>(matchup: &Matchup) -> State<N> {
    let setup = matchup.setup();
    let mut fighters = [Fighter::default(); N];
    for (who, (fighter, sheet)) in fighters.iter_mut().zip(&setup.sheets).enumerate() {
        let prone = setup.start.prone.contains(&who);
        *fighter = Fighter {
            status: Status::PRONE.when(prone) | Status::MOUNTED.when(sheet.mount.is_some() && !prone),
            hp: matchup.profile(who).hp,
            sp: [sheet.armor.body, sheet.armor.head],
            position: if sheet.side == 0 { 0 } else { setup.start.distance },
            luck: sheet.luck as i16,
            carried: Carried::brought_by(who, sheet.weapons.len()),
            in_hand: (!sheet.weapons.is_empty()).then(|| WeaponId::new(who, 0)),
            defense_dice: super::aif::USUAL_DICE,
            ..Fighter::default()
        };
        fighter.refresh(matchup.kit(who), matchup);
    }
    let standing = (0..matchup.fighters()).collect();
    State {
        fighters,
        notes: [Notes::BLANK; N],
        order: [0; N],
        up: 0,
        round: 0,
        standing,
        turn: Turn::default(),
        outcome: None,
    }
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    pub(super) fn take_positions(&mut self) {
        if let Some(restraint) = &self.matchup.setup().start.restraint {
            restraint.holders.iter().for_each(|&holder| self.take_hold_of(holder, restraint.victim));
            self.restrain(restraint.holders[0], restraint.victim, restraint.kind);
        }
    }

    /// Settles the order of play and begins the first turn.
    #[inline(always)]
    pub fn roll_initiative(&mut self) {
        let dice = if self.is_aif { Dice::D6(2) } else { self.rules.d10() };
        let mut totals = [0; N];
        self.chance.begin_round(0);
        for who in 0..self.fighters() {
            self.chance.begin_turn(who);
            let base = self.kit(who).profile.initiative;
            let total = self.chance.roll(Place::FIRST, dice.into(), base, &[]);
            self.tell(|_| Event::Initiative {
                who,
                base,
                rolled: Rolled { roll: dice.into(), value: total - base },
            });
            totals[who] = if self.matchup.setup().start.first == Some(who) { i32::MAX } else { total };
            self.join_order(who, &totals);
        }
        self.begin_round();
        self.begin_turn(self.state.order[0].into());
    }

    /// Puts a fighter among those before it in the file. A random place among its equals makes every order of
    /// them equally likely.
    #[inline(always)]
    fn join_order(&mut self, who: usize, totals: &[i32; N]) {
        let ahead = totals[..who].iter().filter(|&&total| total > totals[who]).count();
        let tied = totals[..who].iter().filter(|&&total| total == totals[who]).count();
        let among_tied = self.chance.roll(Place::SECOND, Dice::Die(tied as u8 + 1).into(), -1, &[]);
        let place = ahead + among_tied as usize;
        let before = self.state.order;
        for at in 0..=who {
            let moved_down = if at == place { who as u8 } else { before[at.saturating_sub(1)] };
            self.state.order[at] = if at < place { before[at] } else { moved_down };
        }
    }
}
