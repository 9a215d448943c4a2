//! Choosing the Action: the first line that is legal and whose condition holds.

use super::Duel;
use crate::rules::matchup::{Blow, Deed, Line, Means};
use crate::rules::status::Status;
use crate::rules::{Attack, Chance, Event, Maneuver, Observer, Place};

impl<'a, const N: usize, C: Chance, O: Observer> Duel<'a, N, C, O> {
    /// Gives back the second attack of a pair, which is still to be made.
    #[inline(always)]
    pub(super) fn take_action(&mut self, who: usize, target: usize) -> Option<&'a Blow> {
        loop {
            let within_reach = self.is_within_reach(who, target);
            let Some(line) = self.first_line(who, target, within_reach) else {
                self.act_without_line(who, target);
                return None;
            };
            self.observer.count(line.counter, true);
            self.tell(|_| Event::Chose { who, line: line.index });
            self.state.turn.luck = line.luck;
            self.state.turn.retreats = line.retreats;
            if !within_reach && !self.approach(who, target, line) {
                return None;
            }
            match &line.deed {
                Deed::Blows(first, second) => {
                    match first.plain {
                        Some(attack) => self.plain_attack(who, target, attack, first.counter, Place::FIRST),
                        None if self.is_aif => self.aif_attack(who, target, first, line.dice),
                        None => {
                            if self.blow(who, target, first, Place::FIRST) && self.both_stand(who, target) {
                                continue;
                            }
                        }
                    }
                    return second.as_ref();
                }
                &Deed::Maneuver(maneuver, counter) => {
                    let action_is_left = self.maneuver(who, target, maneuver, counter, Place::FIRST);
                    if !(action_is_left && self.both_stand(who, target)) {
                        return None;
                    }
                }
            }
        }
    }

    /// It reloads if it can, and only otherwise runs or waits.
    #[inline(never)]
    fn act_without_line(&mut self, who: usize, target: usize) {
        self.tell(|_| Event::NoLine { who });
        match self.kit(who).reload_counter {
            Some(counter) if self.weapon_to_reload(who).is_some() => {
                self.maneuver(who, target, Maneuver::Reload, counter, Place::FIRST);
            }
            _ => self.run(who, target),
        }
    }

    /// Says whether the line can still be taken, after any moves that answer its coming.
    #[inline(never)]
    fn approach(&mut self, who: usize, target: usize, line: &Line) -> bool {
        if line.reach.is_some() {
            self.walk_to(who, target);
        } else if let Some(from) = line.from {
            self.walk_to_range(who, target, from);
        }
        !self.watch.crossings
            || (self.both_stand(who, target)
                && line.test.fits(self[who].status, self[target].status)
                && (line.reach.is_none() || self.is_within_reach(who, target)))
    }

    #[inline(always)]
    fn first_line(&self, who: usize, target: usize, within_reach: bool) -> Option<&'a Line> {
        let (own, theirs) = (self[who].status, self[target].status);
        self.lists[who % N].lines.iter().find(|line| {
            line.test.fits(own, theirs) && ((line.is_plain & within_reach) || self.allows(line, who, target))
        })
    }

    /// The part of a line's legality and condition that status does not show.
    #[inline(always)]
    pub(super) fn allows(&self, line: &Line, who: usize, target: usize) -> bool {
        self.passes_rest(&line.test, who, target)
            && line.reach.is_none_or(|charge| self.can_reach(who, target, charge))
            && ((line.has_plain_deed && self.is_within_reach(who, target))
                || self.allows_deed(line, who, target))
    }

    #[inline(never)]
    fn allows_deed(&self, line: &Line, who: usize, target: usize) -> bool {
        match &line.deed {
            Deed::Blows(first, second) => {
                let is_same_attack =
                    |second: &Blow| matches!(second.means, Means::Attack(_)) && second.means == first.means;
                self.allows_blow(line, first, who, target)
                    && second.as_ref().is_none_or(|second| {
                        is_same_attack(second) || self.allows_blow(line, second, who, target)
                    })
            }
            Deed::Maneuver(Maneuver::Reload, _) => self.weapon_to_reload(who).is_some(),
            Deed::Maneuver(..) => true,
        }
    }

    #[inline(always)]
    fn allows_blow(&self, line: &Line, blow: &Blow, who: usize, target: usize) -> bool {
        match blow.means {
            Means::Attack(attack) if attack.is_unarmed() => true,
            Means::Attack(attack) => {
                let walked = line.from.map_or(0, |from| self.metres_to_range(who, target, from));
                self.weapon_for(who, attack, blow, self.distance(who, target) - walked).is_some()
            }
            Means::Move(index) => {
                let known = &self.kit(who).moves[usize::from(index)];
                let test = if blow.is_second { &known.test_ahead } else { &known.test };
                self.pick_target(who, target, known, test, blow.call()).is_some()
            }
        }
    }

    /// It is lost if it is no longer legal, or the target is out.
    #[inline(always)]
    pub(super) fn second_blow(&mut self, who: usize, target: usize, blow: &Blow) {
        match blow.plain {
            _ if !self.both_stand(who, target) => {}
            Some(attack) if self.can_still(who, target, attack) => {
                self.plain_attack(who, target, attack, blow.counter, Place::SECOND)
            }
            None if self.is_still_legal(who, target, blow) => _ = self.blow(who, target, blow, Place::SECOND),
            _ => {}
        }
    }

    #[inline(never)]
    pub(super) fn is_still_legal(&self, who: usize, target: usize, blow: &Blow) -> bool {
        match blow.means {
            _ if self.state.turn.pair_is_over => false,
            Means::Attack(attack) => {
                self[who].is(Status::can(attack)) && (attack.is_shot() || self.is_within_reach(who, target))
            }
            Means::Move(index) => {
                let known = &self.kit(who).moves[usize::from(index)];
                self.pick_target(who, target, known, &known.test, blow.call()).is_some()
            }
        }
    }

    /// In a group, a pair's first blow may have been a move that took the fighter off to someone else.
    #[inline(always)]
    fn can_still(&self, who: usize, target: usize, attack: Attack) -> bool {
        self[who].is(Status::can(attack)) && (N == 2 || self.is_within_reach(who, target))
    }

    /// Says whether the Action is still to be taken.
    #[inline(always)]
    pub(super) fn blow(&mut self, who: usize, target: usize, blow: &Blow, place: Place) -> bool {
        match blow.means {
            Means::Attack(attack) => {
                self.attack(who, target, attack, blow, place);
                false
            }
            Means::Move(index) => {
                self.act_with_move(who, target, &self.kit(who).moves[usize::from(index)], blow, place)
            }
        }
    }
}
