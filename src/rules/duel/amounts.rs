//! Working out amounts, and the facts that only homebrew brings.

use super::Duel;
use super::effects::Cause;
use super::facts::Viewpoint;
use crate::rules::notes::Burden;
use crate::rules::{Amount, AttackFact, Chance, Detail, Observer, ResultFact, Rounding, Trait};

impl<const N: usize, C: Chance, O: Observer> Duel<'_, N, C, O> {
    /// As the user of a move reads it.
    #[inline(always)]
    pub(super) fn amount_for(&self, amount: &Amount, cause: Cause) -> i32 {
        self.amount(amount, self.view(cause.who, cause.target))
    }

    #[inline(always)]
    pub(super) fn amount(&self, amount: &Amount, view: Viewpoint) -> i32 {
        amount.fixed().unwrap_or_else(|| self.value(amount, view) as i32)
    }

    pub(super) fn value(&self, amount: &Amount, view: Viewpoint) -> f64 {
        match amount {
            Amount::Plain(operand) => self.operand(*operand, view),
            Amount::Detail(detail) => self.detail(detail, view).into(),
            Amount::Combined(left, operator, right) => {
                operator.apply(self.value(left, view), self.value(right, view))
            }
            Amount::Rounded(rounding, inner) => rounding.apply(self.value(inner, view)),
            Amount::Either(first, condition, second) => {
                self.value(if self.holds_from(condition, view) { first } else { second }, view)
            }
            Amount::Within(inner, least, most) => {
                Rounding::Down.apply(self.value(inner, view)).clamp((*least).into(), (*most).into())
            }
        }
    }

    pub(super) fn detail(&self, detail: &Detail, view: Viewpoint) -> i32 {
        let (act, result) = (view.at_hand, &self.scene.result);
        match detail {
            Detail::Trait(whose, which) => self.trait_of(view.subject(*whose), *which),
            Detail::Skill(whose, skill) => self.kit(view.subject(*whose)).sheet.skills[skill.index],
            Detail::Mark(whose, mark) => match self.state.notes[view.subject(*whose)].mark(mark.index) {
                Some(borne) if self.is_in_force(borne) => borne.count.into(),
                _ => 0,
            },
            Detail::Under(whose, special) => (self.state.notes[view.subject(*whose)].borne())
                .filter(|borne| !matches!(borne.burden, Burden::Mark(_)))
                .any(|borne| usize::from(borne.source.from_move) == special.index && self.is_in_force(borne))
                .into(),
            Detail::Memory(whose, memory) => self.recall(view.who, view.target, *whose, memory),
            Detail::AttackIs(sorts) => act.is_any_of(sorts).into(),
            Detail::Attack(AttackFact::Dice) => act.dice,
            Detail::Attack(AttackFact::Luck) => act.luck,
            Detail::Attack(AttackFact::Total) => act.total,
            Detail::Attack(AttackFact::Margin) => act.margin,
            Detail::Attack(AttackFact::Rolled) => act.rolled,
            Detail::Attack(AttackFact::Damage) => act.damage,
            Detail::Result(ResultFact::Margin) => result.margin,
            Detail::Result(ResultFact::Hit) => result.hit.into(),
            Detail::Result(ResultFact::Rolled) => result.rolled,
            Detail::Result(ResultFact::Damage) => result.damage,
            Detail::Result(ResultFact::Injured) => result.injured.into(),
            Detail::Result(ResultFact::Roll) => result.roll,
        }
    }

    fn trait_of(&self, who: usize, which: Trait) -> i32 {
        let (fighter, kit) = (&self[who], self.kit(who));
        match which {
            Trait::MaxHp => kit.profile.hp,
            Trait::MaxLuck => kit.sheet.luck,
            Trait::BodyDice => kit.profile.unarmed_dice.into(),
            Trait::WeaponDice => {
                self.matchup.weapon_in(fighter.in_hand).map_or(0, |weapon| weapon.dice.into())
            }
            Trait::FreeHands => (fighter.spare_hands() - i32::from(fighter.in_hand.is_some())).max(0),
            Trait::OwnTurn => (who == self.acting()).into(),
        }
    }
}
