//! Who holds whom: starting, joining, leaving and ending grabs, holds and locks.

use super::Duel;
use crate::rules::chance::Next;
use crate::rules::matchup::restraining;
use crate::rules::status::Status;
use crate::rules::{
    Chance, EndedRestraint, Ending, Event, Happening, Observer, Place, RestraintEnd, RestraintKind, When,
};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    pub(super) fn is_holding(&self, who: usize, victim: usize) -> bool {
        self[who].is(Status::HOLDING) && usize::from(self[who].victim) == victim
    }

    pub(super) fn can_seize(&self, who: usize, victim: usize, kind: RestraintKind) -> bool {
        let (own, theirs) = restraining(kind);
        own.fits(self[who].status)
            && theirs.fits(self[victim].status)
            && !(kind == RestraintKind::Hold && self.whole_side_is_futile(victim))
    }

    /// Starts or joins a restraint. Says whether that left the victim in it, before any reaction.
    pub(super) fn seize(&mut self, who: usize, victim: usize, kind: RestraintKind, place: Place) -> bool {
        if self.watch.acts {
            self.add_sort(kind.into());
            if !self.is_allowed(victim, Happening::Grab) || !self.can_seize(who, victim, kind) {
                return false;
            }
            self.note(victim, Happening::Grab, 1);
        }
        // One who hangs on cannot also hold someone else.
        self.let_go(who);
        if kind != RestraintKind::Hold {
            self.shake_off_hangers(victim);
        }
        self.take_hold_of(who, victim);
        if kind == RestraintKind::Hold && self.is_futile(victim) {
            self[who].status |= Status::HANGING_ON;
            self[victim].status |= Status::HUNG_ON_TO;
            self.tell(|_| Event::HangsOn { who, victim });
            return false;
        }
        self.restrain(who, victim, kind);
        let place = place.then(Next::Restraint);
        if kind == RestraintKind::Lock && self.withstands_pain(victim, place) {
            self.end_restraint(victim, RestraintEnd::Escaped);
            return false;
        }
        if self.upkeep(victim).reacts {
            self.react(victim, who, When::Grabbed, place);
        }
        true
    }

    pub(super) fn take_hold_of(&mut self, who: usize, victim: usize) {
        self[who].victim = victim as u8;
        self[who].rank = self[victim].holders.count() as u8;
        self[victim].holders = self[victim].holders.with(who);
    }

    /// All who have taken hold of the victim become its holders.
    pub(super) fn restrain(&mut self, by: usize, victim: usize, kind: RestraintKind) {
        for holder in self[victim].holders {
            self[holder].status -= Status::HANGING_ON;
            self[holder].status |= Status::HOLDING | Status::GRABBING.when(kind == RestraintKind::Grab);
            self.refresh(holder);
        }
        self[victim].status = (self[victim].status - Status::HUNG_ON_TO) | kind.into();
        self.weigh_hold(victim);
        self.tell(|duel| Event::Restrained {
            victim,
            by,
            kind,
            overpowering: duel[victim].is(Status::OVERPOWERED),
        });
        self.let_go(victim);
        self.refresh(victim);
    }

    /// Of whomever it holds or hangs on to, if anyone.
    #[inline(always)]
    pub(super) fn let_go(&mut self, who: usize) {
        if self[who].is(Status::HOLDING | Status::HANGING_ON) {
            self.let_victim_go(who);
        }
    }

    fn let_victim_go(&mut self, who: usize) {
        let (victim, rank) = (usize::from(self[who].victim), self[who].rank);
        self.tell(|_| Event::LetGo { who, victim });
        self.free_hands(who);
        self[victim].holders = self[victim].holders.without(who);
        for other in self[victim].holders {
            self[other].rank -= u8::from(self[other].rank > rank);
        }
        if self[victim].holders.is_empty() || (self[victim].is(Status::HELD) && self.is_futile(victim)) {
            self[victim].status -= Status::HUNG_ON_TO;
            self.end_restraint(victim, RestraintEnd::Released);
        } else {
            self.weigh_hold(victim);
        }
    }

    pub(super) fn shake_off_hangers(&mut self, victim: usize) {
        if self[victim].is(Status::HUNG_ON_TO) {
            self[victim].holders.for_each(|hanger| self.let_go(hanger));
        }
    }

    /// Of any restraint that it is in, unless a holder's move stops that.
    pub(super) fn escape(&mut self, who: usize) {
        let holder = { self[who].holders }.find(|&holder| self.act_on(holder).is_some());
        if self[who].is(Status::RESTRAINED)
            && holder.is_none_or(|holder| self.befalls(holder, Happening::Escape))
        {
            self.end_restraint(who, RestraintEnd::Escaped);
        }
    }

    /// Whoever has been parted from its victim lets go.
    pub(super) fn let_go_if_parted(&mut self) {
        for who in self.state.standing {
            if self[who].is(Status::HOLDING | Status::HANGING_ON)
                && !self.is_within_reach(who, self[who].victim.into())
            {
                self.let_go(who);
            }
        }
    }

    /// The whole restraint that the victim is in, if any.
    pub(super) fn end_restraint(&mut self, victim: usize, end: RestraintEnd) {
        let Some(kind) = self[victim].restraint() else { return };
        let ended = EndedRestraint { kind, victim, turns: self[victim].turns_restrained, end };
        self.observer.restraint_ended(ended);
        self.tell(|_| Event::RestraintEnded(ended));
        std::mem::take(&mut self[victim].holders).for_each(|holder| self.free_hands(holder));
        let fighter = &mut self[victim];
        fighter.status -=
            Status::from(kind) | Status::OVERPOWERED | Status::TIGHTENED | Status::KEPT_FROM_SHOOTING;
        (fighter.turns_restrained, fighter.grip_penalty) = (0, 0);
        self.refresh(victim);
    }

    fn free_hands(&mut self, who: usize) {
        self.stop_choking(who);
        let fighter = &mut self[who];
        fighter.status -= Status::HOLDING | Status::GRABBING | Status::HANGING_ON;
        (fighter.victim, fighter.rank) = (0, 0);
        self.refresh(who);
    }

    /// A later tightening replaces an earlier one.
    pub(super) fn tighten(&mut self, victim: usize, penalty: i32, stops_shooting: bool) {
        self[victim].status |= Status::TIGHTENED;
        self[victim].status.set(Status::KEPT_FROM_SHOOTING, stops_shooting);
        self[victim].grip_penalty = penalty as i16;
        self.tell(|_| Event::Tightened { victim, penalty });
        self.refresh(victim);
    }

    pub(super) fn submit_if_held_long_enough(&mut self, who: usize) {
        let turns = self.rules.submission_turns;
        if turns > 0 && self[who].is(Status::HELD_OR_LOCKED) && i32::from(self[who].turns_restrained) >= turns
        {
            self.go_out(who, Ending::Submission);
        }
    }
}
