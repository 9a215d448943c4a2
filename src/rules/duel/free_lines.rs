//! The attacks and Actions that a move takes for free. They are played by the same rules as any other.

use super::Duel;
use crate::rules::matchup::{Blow, Deed, Line, Means};
use crate::rules::{Chance, Maneuver, Observer, Place};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// The first that can be taken. Where its user `will_walk` first, only status can tell.
    pub(super) fn free_line<'l>(
        &self,
        who: usize,
        target: usize,
        lines: &'l [Line],
        will_walk: bool,
    ) -> Option<&'l Line> {
        let is_near = self.is_within_reach(who, target);
        lines.iter().find(|line| {
            line.test.fits(self[who].status, self[target].status)
                && (will_walk || ((is_near || line.reach.is_none()) && self.allows(line, who, target)))
        })
    }

    pub(super) fn take_free_line(&mut self, who: usize, target: usize, lines: &[Line], place: Place) {
        self.remember();
        let Some(line) = self.free_line(who, target, lines, false).filter(|_| self.both_stand(who, target))
        else {
            return;
        };
        match &line.deed {
            &Deed::Maneuver(Maneuver::GetUp, counter) => self.stand_for_free(who, counter),
            &Deed::Maneuver(maneuver, counter) => _ = self.maneuver(who, target, maneuver, counter, place),
            Deed::Blows(first, second) => {
                // This may be in the middle of another pair.
                let outer = std::mem::take(&mut self.state.turn.pair_is_over);
                self.free_blow(who, target, first, place);
                if let Some(second) = second
                    && self.both_stand(who, target)
                    && self.is_still_legal(who, target, second)
                {
                    self.free_blow(who, target, second, place.nth(u32::MAX));
                }
                self.state.turn.pair_is_over = outer;
            }
        }
    }

    fn free_blow(&mut self, who: usize, target: usize, blow: &Blow, place: Place) {
        if let Means::Move(index) = blow.means
            && !self.may_chain(who, &self.kit(who).moves[usize::from(index)])
        {
            return;
        }
        self.blow(who, target, blow, place);
    }
}
