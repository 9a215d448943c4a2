//! The Actions that are neither attacks nor special moves.

use super::Duel;
use super::acts::Act;
use crate::rules::state::Fighter;
use crate::rules::status::Status;
use crate::rules::{
    Became, Chance, Disarm, Ending, Event, Happening, Hurt, Maneuver, Observer, Place, RestraintEnd,
    RestraintKind, Sort, Tried, When,
};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// Says whether the Action is still to be taken, so that the tactics are read again.
    #[inline(never)]
    pub(super) fn maneuver(
        &mut self,
        who: usize,
        target: usize,
        maneuver: Maneuver,
        counter: u16,
        place: Place,
    ) -> bool {
        // A homebrew move may have left it holding, or held by, someone other than its target.
        let other = match maneuver {
            Maneuver::Choke | Maneuver::Throw => usize::from(self[who].victim),
            Maneuver::Escape if !self[who].holders.has(target) => {
                { self[who].holders }.next().unwrap_or(target)
            }
            _ => target,
        };
        let act = |_: &Self| Act::new(who, other, place).maneuvering(maneuver);
        self.as_act(act, |duel| {
            let success = match maneuver {
                Maneuver::Grab | Maneuver::Snatch => duel.outwrestles(who, target, maneuver, place),
                Maneuver::Escape => duel.breaks_free(who, target, place),
                _ => {
                    duel.tell(|_| Event::Did { who, target, tried: Tried::Maneuver(maneuver) });
                    true
                }
            };
            duel.observer.count(counter, success);
            if matches!(maneuver, Maneuver::Escape | Maneuver::PickUp) && duel.is_aif {
                duel.spend_usual_dice();
            }
            success && duel.bring_off(who, other, maneuver, place)
        })
    }

    /// Says whether the Action is left.
    fn bring_off(&mut self, who: usize, other: usize, maneuver: Maneuver, place: Place) -> bool {
        match maneuver {
            Maneuver::Grab => _ = self.seize(who, other, RestraintKind::Grab, place),
            Maneuver::Snatch => self.disarm(who, other, Disarm::Take),
            Maneuver::Escape => self.escape(who),
            Maneuver::Choke => self.choke(who, other),
            Maneuver::Throw => self.throw(who, other, self.kit(who).sheet.body),
            Maneuver::Release => self.let_go(who),
            Maneuver::GetUp => return self.get_up(who, other),
            Maneuver::PickUp => self.pick_up_weapon(who),
            Maneuver::Reload => self.reload(who),
            Maneuver::Wait => {}
        }
        maneuver == Maneuver::Release
    }

    /// DEX + Brawling on both sides.
    fn outwrestles(&mut self, who: usize, target: usize, maneuver: Maneuver, place: Place) -> bool {
        let tried = Tried::Maneuver(maneuver);
        let effort = self.effort(who, target, tried, self.total_for(who, tried).sum());
        let effort = self.changed_effort(effort, None);
        let effort = self.open_to_view(effort, place);
        let margin = self.opposed_margin(effort, Fighter::brawling(self.kit(target)), place);
        self.note_check(effort, margin);
        margin >= 1
    }

    fn breaks_free(&mut self, who: usize, target: usize, place: Place) -> bool {
        match self[who].restraint() {
            Some(RestraintKind::Hold) => self.breaks_hold(who, target, place),
            Some(RestraintKind::Lock) => self.withstands_pain(who, place),
            _ => {
                self.outwrestles(who, { self[who].holders }.next().unwrap_or(target), Maneuver::Escape, place)
            }
        }
    }

    fn choke(&mut self, who: usize, victim: usize) {
        if !self.befalls(victim, Happening::Choke) || !self.is_holding(who, victim) {
            return;
        }
        self.state.turn.choked |= who == self.acting();
        self[who].status |= Status::CHOKING;
        self[who].chokes += 1;
        self.deal(who, victim, self.kit(who).sheet.body, Hurt::Choke);
        let is_choked_out = self[victim].hp < 1 || i32::from(self[who].chokes) >= self.rules.choke_turns;
        if is_choked_out && !self.is_out(victim) {
            self.go_out(victim, Ending::Choke);
        }
        self.take_stock(victim);
    }

    /// Straight off the victim's HP. `take_stock` must follow.
    fn deal(&mut self, who: usize, victim: usize, hp: i32, cause: Hurt) {
        let hp = (hp + self.changed_bonus(victim)).max(0);
        let lost = self.hurt_by_act(victim, hp, cause);
        self.observer.dealt(who, lost);
    }

    pub(super) fn stop_choking(&mut self, who: usize) {
        self[who].status -= Status::CHOKING;
        self[who].chokes = 0;
    }

    /// Only a restraint that the thrower has on the victim ends by this.
    pub(super) fn throw(&mut self, who: usize, victim: usize, hp: i32) {
        self.add_sort(Sort::Throw);
        if !self.befalls(victim, Happening::Throw) {
            return;
        }
        self.deal(who, victim, hp, Hurt::Throw);
        self.take_stock(victim);
        if !self.is_out(victim) {
            if self.is_holding(who, victim) {
                self.end_restraint(victim, RestraintEnd::Released);
            }
            self.knock_prone(victim);
        }
    }

    /// With no Action to keep, no move is tried for it.
    pub(super) fn stand_for_free(&mut self, who: usize, counter: u16) {
        self.observer.count(counter, true);
        self[who].status -= Status::PRONE;
        self.tell(|_| Event::Became { who, now: Became::Upright });
        self.refresh(who);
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
