//! What can be told about a condition before any duel: whether it can ever hold.
//!
//! The bounds here may be too wide, never too narrow, so "never" is always true.

use super::language::{condition_text, operand_text};
use crate::rules::{
    Comparison, Condition, DICE_PER_ROUND, Flag, MoveTarget, Named, Operand, Profile, Quantity, Setup,
    System, When, Whose,
};

/// The least and the most that a number can be.
type Span = (f64, f64);

/// What the facts of one fighter, or of any of several, can come to.
#[derive(Clone)]
pub struct Bounds {
    numbers: Vec<Span>,
    mounted: bool,
    /// The most attacks that it can make before its Action.
    early_attacks: i32,
}

impl Bounds {
    /// `most_rounds` is the greatest magazine of anyone.
    pub fn of(setup: &Setup, fighter: usize, most_rounds: u16) -> Bounds {
        let (sheet, profile) = (&setup.sheets[fighter], Profile::new(setup, fighter));
        let exactly = |number: i32| (number.into(), number.into());
        let up_to = |most: i32| (0.0, most.into());
        let attacking_moves = |when: When| {
            let attacks = |&id: &usize| {
                let special = &setup.moves[id];
                special.moments().has(when) && special.is_attack() && setup.knows(fighter, id)
            };
            (0..setup.moves.len()).filter(attacks).count() as i32
        };
        let attacks_freely = |&id: &usize| {
            let special = &setup.moves[id];
            let is_counted = |when: When| {
                when.is_chosen() || when.is_plain_reaction() || matches!(when, When::Free | When::GetUp)
            };
            let acts_again = special.when == When::Action && special.steps().any(|step| step.keep_action);
            let attacks = special.is_attack() && !special.moments().iter().all(is_counted);
            (attacks
                || acts_again
                || special.lines().next().is_some()
                || special.target == MoveTarget::EveryEnemy)
                && setup.knows(fighter, id)
        };
        let is_unbounded = (0..setup.moves.len()).any(|id| attacks_freely(&id));
        let early_attacks = if is_unbounded { u8::MAX.into() } else { attacking_moves(When::GetUp) };
        let attacks = early_attacks + 2 + attacking_moves(When::Free);
        let span = |quantity: &Quantity| match quantity {
            Quantity::Hp => (f64::MIN, profile.hp.into()),
            Quantity::HpPercent => (f64::MIN, 100.0),
            Quantity::ArmorBody => up_to(sheet.armor.body),
            Quantity::ArmorHead => up_to(sheet.armor.head),
            Quantity::Luck => up_to(sheet.luck),
            Quantity::Dex => exactly(profile.dex),
            Quantity::Ref => exactly(profile.reflexes),
            Quantity::Body => exactly(sheet.body),
            Quantity::Will => exactly(profile.willpower),
            Quantity::Force => (profile.force, profile.force),
            Quantity::DefenseDice => up_to(DICE_PER_ROUND.into()),
            Quantity::Round => (1.0, setup.max_rounds.into()),
            Quantity::Distance if setup.system == System::Aif => exactly(0),
            Quantity::Distance => up_to(setup.start.distance + 2 * setup.start.room),
            Quantity::Ammo => up_to(most_rounds.into()),
            Quantity::Move => {
                (profile.movement.min(1).into(), profile.movement.max(sheet.mount.unwrap_or(0)).into())
            }
            Quantity::Hands => up_to(2),
            Quantity::Attacks | Quantity::Hits | Quantity::MeleeHits => up_to(attacks),
            Quantity::TurnsRestrained | Quantity::Chokes | Quantity::Moved => (0.0, f64::MAX),
        };
        Bounds {
            numbers: Quantity::ALL.iter().map(span).collect(),
            mounted: sheet.mount.is_some(),
            early_attacks,
        }
    }

    pub fn or(self, other: Bounds) -> Bounds {
        let wider = |(one, other): (&Span, &Span)| (one.0.min(other.0), one.1.max(other.1));
        Bounds {
            numbers: self.numbers.iter().zip(&other.numbers).map(wider).collect(),
            mounted: self.mounted || other.mounted,
            early_attacks: self.early_attacks.max(other.early_attacks),
        }
    }
}

/// When a condition is read, and about whom.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub system: System,
    pub own: &'a Bounds,
    pub target: &'a Bounds,
    pub has_weapons: bool,
    /// Who may have attacked so far this turn.
    pub attacker: Option<Whose>,
}

impl Moment<'_> {
    /// Why the condition can never hold, if that is plain.
    pub fn why_never(self, condition: &Condition) -> Option<String> {
        self.why_not(condition, true)
    }

    fn why_not(self, condition: &Condition, wanted: bool) -> Option<String> {
        let never = |why: &str| {
            let truth = if wanted { "never" } else { "always" };
            format!("`{}` is {truth} true, since {why}", condition_text(condition))
        };
        match (condition, wanted) {
            (Condition::Fixed(value), _) => {
                (*value != wanted).then(|| "its condition is false under these rules".into())
            }
            (Condition::Not(inner), _) => self.why_not(inner, !wanted),
            (Condition::Is(whose, flag), true) => self.why_false(*whose, *flag).map(never),
            (Condition::Is(..) | Condition::Has(..) | Condition::Weigh(..) | Condition::So(_), _) => None,
            (&Condition::Compare(left, comparison, right), _) => {
                let comparison = if wanted { comparison } else { comparison.opposite() };
                let facts = [left, right].into_iter().filter(|operand| matches!(operand, Operand::Fact(..)));
                let bounds = facts.map(|fact| self.bounds_text(fact));
                (!can_hold(self.span(left), comparison, self.span(right)))
                    .then(|| never(&bounds.collect::<Vec<_>>().join(" and ")))
            }
            (Condition::All(parts), true) => {
                parts.iter().find_map(|part| self.why_not(part, true)).or_else(|| contradiction(parts))
            }
            (Condition::Any(parts), false) => parts.iter().find_map(|part| self.why_not(part, false)),
            (Condition::All(parts) | Condition::Any(parts), _) => {
                let reasons: Option<Vec<String>> =
                    parts.iter().map(|part| self.why_not(part, wanted)).collect();
                reasons.map(|reasons| reasons.join(", and "))
            }
        }
    }

    fn bounds(&self, whose: Whose) -> &Bounds {
        if whose == Whose::Own { self.own } else { self.target }
    }

    /// A move that counts as a strike, or takes a line, may come before the Action.
    fn may_attack_early(&self, whose: Whose) -> bool {
        let bounds = self.bounds(whose);
        whose == Whose::Own && self.attacker.is_none() && bounds.early_attacks > 0
    }

    fn why_false(self, whose: Whose, flag: Flag) -> Option<&'static str> {
        use Flag::*;
        match flag {
            Held | Locked | Overpowered if self.system == System::Red => Some("`red` has no holds or locks"),
            Mounted if !self.bounds(whose).mounted => Some("there is no `mount`"),
            Armed | Disarmable if !self.has_weapons => Some("nobody has a weapon"),
            HitWithStrike | HitWithPunch | HitWithWeapon | HitWithShot
                if self.attacker != Some(whose) && !self.may_attack_early(whose) =>
            {
                Some("at that moment that fighter has not attacked in this turn")
            }
            _ => None,
        }
    }

    fn span(self, operand: Operand) -> Span {
        match operand {
            Operand::Number(number) => (number, number),
            Operand::Fact(whose, Quantity::Attacks | Quantity::Hits | Quantity::MeleeHits)
                if self.attacker != Some(whose) =>
            {
                let is_own_turn = whose == Whose::Own && self.attacker.is_none();
                (0.0, if is_own_turn { self.own.early_attacks.into() } else { 0.0 })
            }
            Operand::Fact(whose, quantity) => self.bounds(whose).numbers[quantity as usize],
        }
    }

    fn bounds_text(self, fact: Operand) -> String {
        let bounds = match self.span(fact) {
            (least, most) if least == most => format!("{most}"),
            (f64::MIN, most) => format!("at most {most}"),
            (least, f64::MAX) => format!("at least {least}"),
            (least, most) => format!("from {least} to {most}"),
        };
        format!("`{}` is {bounds}", operand_text(fact))
    }
}

fn can_hold(left: Span, comparison: Comparison, right: Span) -> bool {
    match comparison {
        Comparison::Equal => left.0 <= right.1 && right.0 <= left.1,
        _ => comparison.holds(left.0, right.1) || comparison.holds(left.1, right.0),
    }
}

/// Two parts that cannot hold together.
fn contradiction(parts: &[Condition]) -> Option<String> {
    let clash = |one: &Condition, other: &Condition| match (one, other) {
        (Condition::Not(inner), plain) | (plain, Condition::Not(inner)) => **inner == *plain,
        (
            &Condition::Compare(fact, first, Operand::Number(a)),
            &Condition::Compare(same, second, Operand::Number(b)),
        ) => {
            let telling = [a.min(b) - 1.0, a, a.midpoint(b), b, a.max(b) + 1.0];
            fact == same && !telling.iter().any(|&value| first.holds(value, a) && second.holds(value, b))
        }
        _ => false,
    };
    parts.iter().enumerate().find_map(|(index, one)| {
        let other = parts[index + 1..].iter().find(|other| clash(one, other))?;
        Some(format!("`{}` and `{}` are never both true", condition_text(one), condition_text(other)))
    })
}
