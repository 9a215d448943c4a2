//! What a line can ask about.

use crate::rules::{
    Amount, AttackChange, Comparison, Condition, Detail, Flag, Injury, Operand, Quantity, Setup, System,
    When, Whose,
};

/// Of marks and changes, only so many are asked about.
const MOST_BURDENS: usize = 12;

/// Something that a line can ask about.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// It reads as 1 or 0.
    Whether(Condition),
    Number(Whose, Quantity),
    /// How many of a mark a fighter bears.
    Count(Detail),
}

impl Fact {
    /// The condition that it reads above `cut`, or that it does not.
    pub fn asked(&self, cut: i32, above: bool) -> Condition {
        match self {
            Fact::Whether(condition) if above => condition.clone(),
            Fact::Whether(Condition::Not(condition)) => (**condition).clone(),
            Fact::Whether(condition) => Condition::Not(Box::new(condition.clone())),
            Fact::Count(detail) if cut == 0 => Fact::Whether(Condition::So(detail.clone())).asked(cut, above),
            Fact::Count(detail) => {
                let comparison = if above { Comparison::More } else { Comparison::AtMost };
                Condition::Weigh(Amount::Detail(detail.clone()).into(), comparison, Amount::from(cut).into())
            }
            &Fact::Number(whose, quantity) => {
                let comparison = if above { Comparison::More } else { Comparison::AtMost };
                Condition::Compare(Operand::Fact(whose, quantity), comparison, Operand::Number(cut.into()))
            }
        }
    }
}

impl Condition {
    /// Raises each number that a fighter's HP is held against.
    pub fn raise_hp(&mut self, by: &impl Fn(Whose) -> i32) {
        match self {
            Condition::Compare(Operand::Fact(whose, Quantity::Hp), _, Operand::Number(number)) => {
                *number += f64::from(by(*whose))
            }
            Condition::Not(inner) => inner.raise_hp(by),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter_mut().for_each(|part| part.raise_hp(by))
            }
            _ => {}
        }
    }
}

impl Setup {
    /// What can change in a duel, and is worth asking about. Of two that say the same, the earlier is used.
    pub fn facts(&self, who: usize) -> Vec<Fact> {
        let (mut flags, mut numbers) =
            (vec![Flag::Restrained, Flag::Holding, Flag::Prone, Flag::Armed], vec![Quantity::Hp]);
        if self.system != System::Red {
            flags.extend([Flag::Held, Flag::Locked, Flag::Overpowered]);
        }
        if self.system == System::Aif {
            numbers.extend([Quantity::DefenseDice, Quantity::TurnsRestrained]);
        } else {
            numbers.extend([Quantity::Luck, Quantity::Chokes, Quantity::ArmorBody, Quantity::Ammo]);
        }
        let mut facts = Vec::new();
        for whose in [Whose::Own, Whose::Target] {
            facts.extend(flags.iter().map(|&flag| Fact::Whether(Condition::Is(whose, flag))));
        }
        for whose in [Whose::Own, Whose::Target] {
            // What it kept back last turn is spent by now.
            let is_of_use =
                |&&quantity: &&Quantity| whose == Whose::Target || quantity != Quantity::DefenseDice;
            facts.extend(numbers.iter().filter(is_of_use).map(|&quantity| Fact::Number(whose, quantity)));
        }
        // Anyone can aim at a leg, and once is enough.
        let broken_leg = Fact::Whether(Condition::Has(Whose::Target, Injury::BrokenLeg));
        facts.extend((self.system != System::Aif).then_some(broken_leg));
        for special in self.known_moves(who).into_iter().map(|id| &self.moves[id]) {
            let injuries =
                [special.success.target.injury, special.at_head.and_then(|at_head| at_head.injury)];
            facts.extend(
                injuries
                    .into_iter()
                    .flatten()
                    .map(|injury| Fact::Whether(Condition::Has(Whose::Target, injury))),
            );
        }
        facts.extend(self.burdens(who).into_iter().take(MOST_BURDENS));
        facts.extend((self.system != System::Aif).then_some(Fact::Number(Whose::Own, Quantity::Distance)));
        facts.push(Fact::Number(Whose::Own, Quantity::Round));
        facts
    }

    /// The marks and changes that it or its target can come to bear: first by its own moves, then by its enemies'.
    fn burdens(&self, who: usize) -> Vec<Fact> {
        let mut facts = Vec::new();
        for user in [who].into_iter().chain(self.enemies(who)) {
            let bearers = if user == who { [Whose::Target, Whose::Own] } else { [Whose::Own, Whose::Target] };
            for special in self.known_moves(user).into_iter().map(|id| &self.moves[id]) {
                let lasts = special.when != When::Always;
                for (harm, whose) in special.harms().zip(bearers.into_iter().cycle()).filter(|_| lasts) {
                    let marks =
                        harm.mark.iter().map(|mark| Fact::Count(Detail::Mark(whose, mark.name.clone())));
                    let under = |change: &AttackChange| {
                        Fact::Whether(Condition::So(Detail::Under(whose, change.of.clone())))
                    };
                    for fact in marks.chain(harm.changes().map(under)) {
                        if !facts.contains(&fact) {
                            facts.push(fact);
                        }
                    }
                }
            }
        }
        facts
    }
}
