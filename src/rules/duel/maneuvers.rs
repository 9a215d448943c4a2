//! The Actions that are neither attacks nor special moves.

use super::Duel;
use crate::rules::state::Fighter;
use crate::rules::status::Status;
use crate::rules::{
    Chance, Ending, Event, Hurt, Maneuver, Observer, Place, RestraintEnd, RestraintKind, Tried, When,
};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Says whether the Action is still to be taken, so that the tactics are read again.
    #[inline(never)]
    pub(super) fn maneuver(&mut self, who: usize, target: usize, maneuver: Maneuver, counter: u16) -> bool {
        let success = match maneuver {
            Maneuver::Grab | Maneuver::Snatch => self.outwrestles(who, target, maneuver),
            Maneuver::Escape => self.breaks_free(who, target),
            _ => {
                self.tell(|_| Event::Did { who, target, tried: Tried::Maneuver(maneuver) });
                true
            }
        };
        self.observer.count(counter, success);
        if matches!(maneuver, Maneuver::Escape | Maneuver::PickUp) && self.is_aif {
            self.spend_usual_dice();
        }
        // A homebrew move on getting up may have left it holding someone other than its target.
        let victim = usize::from(self[who].victim);
        match maneuver {
            _ if !success => {}
            Maneuver::Grab => _ = self.seize(who, target, RestraintKind::Grab, Place::FIRST),
            Maneuver::Snatch => self.take_weapon(who, target),
            Maneuver::Escape => self.end_restraint(who, RestraintEnd::Escaped),
            Maneuver::Choke => self.choke(who, victim),
            Maneuver::Throw => self.throw(who, victim),
            Maneuver::Release => self.let_go(who),
            Maneuver::GetUp => return self.get_up(who, target),
            Maneuver::PickUp => self.pick_up_weapon(who),
            Maneuver::Reload => self.reload(who),
            Maneuver::Wait => {}
        }
        maneuver == Maneuver::Release
    }

    /// DEX + Brawling on both sides.
    fn outwrestles(&mut self, who: usize, target: usize, maneuver: Maneuver) -> bool {
        let tried = Tried::Maneuver(maneuver);
        let effort = self.effort(who, target, tried, self.total_for(who, tried).sum());
        self.wins_opposed(effort, Fighter::brawling(self.kit(target)), Place::FIRST)
    }

    fn breaks_free(&mut self, who: usize, target: usize) -> bool {
        match self[who].restraint() {
            Some(RestraintKind::Hold) => self.breaks_hold(who, target),
            Some(RestraintKind::Lock) => self.withstands_pain(who, Place::FIRST),
            _ => self.outwrestles(who, { self[who].holders }.next().unwrap_or(target), Maneuver::Escape),
        }
    }

    fn choke(&mut self, who: usize, victim: usize) {
        self.state.turn.choked = true;
        self[who].status |= Status::CHOKING;
        self[who].chokes += 1;
        self.deal_body(who, victim, Hurt::Choke);
        if self[victim].hp < 1 || i32::from(self[who].chokes) >= self.rules.choke_turns {
            self.go_out(victim, Ending::Choke);
        }
        self.take_stock(victim);
    }

    /// BODY straight off the victim's HP. `take_stock` must follow.
    fn deal_body(&mut self, who: usize, victim: usize, cause: Hurt) {
        let body = self.kit(who).sheet.body;
        self.hurt(victim, body, cause);
        self.observer.dealt(who, body);
    }

    pub(super) fn stop_choking(&mut self, who: usize) {
        self[who].status -= Status::CHOKING;
        self[who].chokes = 0;
    }

    /// Only a restraint that the thrower has on the victim ends by this.
    pub(super) fn throw(&mut self, who: usize, victim: usize) {
        self.deal_body(who, victim, Hurt::Throw);
        self.take_stock(victim);
        if !self.is_out(victim) {
            if self.is_holding(who, victim) {
                self.end_restraint(victim, RestraintEnd::Released);
            }
            self.knock_prone(victim);
        }
    }

    /// Says whether the Action is left.
    fn get_up(&mut self, who: usize, target: usize) -> bool {
        self[who].status -= Status::PRONE;
        self.refresh(who);
        if self.is_aif {
            self.state.turn.dice += 1;
            return true;
        }
        // Once a turn, or a move that knocks its user down again would never end.
        let first_time = !std::mem::replace(&mut self.state.turn.got_up, true);
        let keeps_action = first_time && self.try_moves(who, target, When::GetUp, Place::GETTING_UP);
        if !keeps_action && !self.state.turn.retreats {
            self.walk_without_action(who);
        }
        keeps_action
    }
}
