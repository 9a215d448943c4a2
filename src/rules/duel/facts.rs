//! The facts that conditions ask about.

use super::Duel;
use super::acts::Act;
use crate::rules::matchup::{Rest, Test};
use crate::rules::{Chance, Condition, Location, Observer, Operand, Quantity, Whose};

/// Who reads a condition or an amount, and about what.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint<'v> {
    pub who: usize,
    pub target: usize,
    pub at_hand: &'v Act,
}

impl Viewpoint<'_> {
    pub fn subject(self, whose: Whose) -> usize {
        if whose == Whose::Own { self.who } else { self.target }
    }
}

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    #[inline(always)]
    pub(super) fn passes(&self, test: &Test, who: usize, target: usize) -> bool {
        test.fits(self[who].status, self[target].status) && self.passes_rest(test, who, target)
    }

    #[inline(always)]
    pub(super) fn passes_rest(&self, test: &Test, who: usize, target: usize) -> bool {
        test.rest.as_ref().is_none_or(|rest| self.meets(rest, who, target))
    }

    #[inline(never)]
    fn meets(&self, rest: &Rest, who: usize, target: usize) -> bool {
        let view = self.view(who, target);
        rest.bounds.iter().all(|bound| bound.admits(self.count_of(bound.whose, bound.quantity, view)))
            && rest.others.iter().all(|condition| self.holds_in_general(condition, view))
    }

    #[inline(always)]
    pub(super) fn view(&self, who: usize, target: usize) -> Viewpoint<'_> {
        Viewpoint { who, target, at_hand: &self.scene.at_hand }
    }

    #[inline(always)]
    pub(super) fn holds(&self, condition: &Condition, who: usize, target: usize) -> bool {
        self.holds_from(condition, self.view(who, target))
    }

    /// Most parts hold a fact against a number, and are spared the general case.
    #[inline(always)]
    pub(super) fn holds_from(&self, condition: &Condition, view: Viewpoint) -> bool {
        match *condition {
            Condition::Compare(fact, comparison, Operand::Number(number)) => {
                comparison.holds(self.operand(fact, view), number)
            }
            _ => self.holds_in_general(condition, view),
        }
    }

    #[inline(never)]
    fn holds_in_general(&self, condition: &Condition, view: Viewpoint) -> bool {
        match condition {
            Condition::Fixed(value) => *value,
            Condition::Is(whose, flag) => self[view.subject(*whose)].is((*flag).into()),
            Condition::Has(whose, injury) => self[view.subject(*whose)].has(*injury),
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.operand(*left, view), self.operand(*right, view))
            }
            Condition::Weigh(left, comparison, right) => {
                comparison.holds(self.value(left, view), self.value(right, view))
            }
            Condition::So(detail) => self.detail(detail, view) > 0,
            Condition::Not(inner) => !self.holds_from(inner, view),
            Condition::All(parts) => parts.iter().all(|part| self.holds_from(part, view)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds_from(part, view)),
        }
    }

    #[inline(always)]
    pub(super) fn operand(&self, operand: Operand, view: Viewpoint) -> f64 {
        match operand {
            Operand::Number(number) => number,
            Operand::Fact(whose, Quantity::Force) => self.force(view.subject(whose)),
            Operand::Fact(whose, quantity) => self.count_of(whose, quantity, view).into(),
        }
    }

    #[inline(always)]
    pub(super) fn count_of(
        &self,
        whose: Whose,
        quantity: Quantity,
        Viewpoint { who, target, .. }: Viewpoint,
    ) -> i32 {
        let (subject, other) = if whose == Whose::Own { (who, target) } else { (target, who) };
        self.count(quantity, subject, other)
    }

    /// Force is rounded down. The others are whole numbers.
    #[inline(never)]
    fn count(&self, quantity: Quantity, who: usize, other: usize) -> i32 {
        let (fighter, profile, turn) = (&self[who], &self.kit(who).profile, &self.state.turn);
        let this_turn = |count: i32| if who == self.acting() { count } else { 0 };
        match quantity {
            Quantity::Hp => fighter.hp,
            Quantity::HpPercent => (i64::from(fighter.hp) * 100).div_euclid(profile.hp.into()) as i32,
            Quantity::Distance => self.distance(who, other),
            Quantity::ArmorBody => fighter.sp[Location::Body as usize],
            Quantity::ArmorHead => fighter.sp[Location::Head as usize],
            Quantity::Luck => fighter.luck.into(),
            Quantity::TurnsRestrained => fighter.turns_restrained.into(),
            Quantity::Chokes => fighter.chokes.into(),
            Quantity::DefenseDice => fighter.defense_dice.into(),
            Quantity::Round => self.state.round.into(),
            Quantity::Move => fighter.derived.movement,
            Quantity::Ammo => fighter.in_hand.and_then(|weapon| self.rounds_in(weapon)).unwrap_or(0).into(),
            Quantity::Hands => fighter.hands(),
            Quantity::Attacks => this_turn(turn.attacks),
            Quantity::Hits => this_turn(turn.hits.into()),
            Quantity::MeleeHits => this_turn(turn.melee_hits.into()),
            Quantity::Moved => this_turn(turn.moved.into()),
            _ => profile.fixed(quantity).unwrap_or(0.0) as i32,
        }
    }
}
