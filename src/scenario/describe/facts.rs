//! Conditions and amounts in words.

use crate::rules::{
    Amount, Attack, AttackFact, Comparison, Condition, Detail, Flag, Injury, Memory, Named, Operand,
    Operator, Quantity, ResultFact, Role, Rounding, Sort, Sorts, Span, Tally, Trait, Whose,
};
use crate::scenario::spelling::title_case;

/// What the two fighters of a condition are called.
#[derive(Clone, Copy)]
pub struct Voice {
    pub own: &'static str,
    pub target: &'static str,
}

impl Voice {
    pub const USER: Voice = Voice { own: "it", target: "the target" };

    fn who(self, whose: Whose) -> &'static str {
        if whose == Whose::Own { self.own } else { self.target }
    }

    pub fn whose(self, whose: Whose) -> String {
        match self.who(whose) {
            "it" => "its".into(),
            other => format!("{other}'s"),
        }
    }

    pub fn condition(self, condition: &Condition) -> String {
        self.claim(condition, true)
    }

    fn claim(self, condition: &Condition, is_so: bool) -> String {
        let either = |yes: &str, no: &str| if is_so { yes } else { no }.to_owned();
        match condition {
            Condition::Fixed(value) if *value == is_so => "the rules allow it, which they do".into(),
            Condition::Fixed(_) => "the rules allow it, which they do not".into(),
            Condition::Not(inner) => self.claim(inner, !is_so),
            Condition::All(parts) | Condition::Any(parts) => {
                let part = |part: &Condition| match part {
                    Condition::All(_) | Condition::Any(_) => format!("({})", self.claim(part, is_so)),
                    Condition::Not(inner) if matches!(**inner, Condition::All(_) | Condition::Any(_)) => {
                        format!("({})", self.claim(part, is_so))
                    }
                    _ => self.claim(part, is_so),
                };
                let joint = if matches!(condition, Condition::All(_)) == is_so { " and " } else { " or " };
                parts.iter().map(part).collect::<Vec<_>>().join(joint)
            }
            Condition::Is(whose, which) => {
                let (verb, rest) = flag(*which);
                let not = if verb == "can" { "not" } else { " not" };
                format!("{} {verb}{} {rest}", self.who(*whose), either("", not))
            }
            Condition::Has(whose, which) => {
                format!("{} {} {}", self.who(*whose), either("has", "does not have"), injury(*which))
            }
            Condition::Compare(left, comparison, right) => {
                self.comparison(&Amount::Plain(*left), *comparison, &Amount::Plain(*right), is_so)
            }
            Condition::Weigh(left, comparison, right) => self.comparison(left, *comparison, right, is_so),
            Condition::So(Detail::AttackIs(which)) => {
                format!("the attack {} {}", either("is", "is not"), sorts(which))
            }
            Condition::So(Detail::Trait(whose, _)) => {
                format!("the turn {} {} own", either("is", "is not"), self.whose(*whose))
            }
            Condition::So(Detail::Under(whose, special)) => {
                format!("{} {} under {}", self.who(*whose), either("is", "is not"), title_case(&special.id))
            }
            Condition::So(Detail::Mark(whose, mark)) => {
                format!("{} {} the mark `{}`", self.who(*whose), either("bears", "does not bear"), mark.id)
            }
            Condition::So(Detail::Result(which)) => {
                let what = if *which == ResultFact::Hit { "hit" } else { "injured" };
                format!("the move {} {what}", either("has", "has not"))
            }
            Condition::So(count) => {
                self.comparison(&Amount::Detail(count.clone()), Comparison::More, &0.into(), is_so)
            }
        }
    }

    fn comparison(self, left: &Amount, comparison: Comparison, right: &Amount, is_so: bool) -> String {
        let comparison = if is_so { comparison } else { comparison.opposite() };
        let relation = match comparison {
            Comparison::Less => "less than",
            Comparison::AtMost => "at most",
            Comparison::Equal => "exactly",
            Comparison::Unequal => "other than",
            Comparison::AtLeast => "at least",
            Comparison::More => "more than",
        };
        let (Amount::Detail(Detail::Memory(whose, memory)), &Amount::Plain(Operand::Number(number))) =
            (left, right)
        else {
            return format!("{} is {relation} {}", self.amount(left), self.amount(right));
        };
        let (verb, one, several) = tally(memory.tally);
        let how_many = match comparison {
            Comparison::Equal | Comparison::AtMost if number == 0.0 => format!("no {several}"),
            Comparison::More | Comparison::Unequal if number == 0.0 => format!("any {several}"),
            _ => format!("{relation} {number} {}", if number == 1.0 { one } else { several }),
        };
        format!("{} has {verb} {how_many}{}", self.who(*whose), self.narrowing(*whose, memory))
    }

    /// ` (a strike) on the target this turn`
    fn narrowing(self, whose: Whose, memory: &Memory) -> String {
        let mut text = String::new();
        if !memory.sorts.is_anything() {
            text += &format!(" ({})", sorts(&memory.sorts));
        }
        if memory.with_target {
            let joint = if memory.tally.counts().1 == Role::Doer { "against" } else { "from" };
            text += &format!(" {joint} {}", self.target);
        }
        let its = self.whose(whose);
        text += &match memory.span {
            Span::ThisTurn => " this turn".into(),
            Span::SinceLastTurn => format!(" since {its} last turn ended"),
            Span::SinceLastTurnBegan => format!(" since {its} last turn began"),
            Span::LastTurn => format!(" during {its} last turn"),
            Span::ThisDuel => " in this duel".into(),
        };
        if let Some(condition) = &memory.only_if {
            let voice = Voice { own: self.who(whose), target: "the other fighter" };
            text += &format!(" (counted only where {})", voice.condition(condition));
        }
        text
    }

    /// `+2`, or `+(its BODY)`.
    pub fn signed(self, amount: &Amount) -> String {
        amount.fixed().map_or_else(|| format!("+({})", self.amount(amount)), |number| format!("{number:+}"))
    }

    /// To stand before a unit, or within a sum.
    pub fn term(self, amount: &Amount) -> String {
        match amount {
            Amount::Plain(Operand::Number(_)) => self.amount(amount),
            _ => format!("({})", self.amount(amount)),
        }
    }

    pub fn amount(self, amount: &Amount) -> String {
        let inner = |part: &Amount| match part {
            Amount::Plain(_) | Amount::Detail(_) => self.amount(part),
            _ => self.term(part),
        };
        match amount {
            Amount::Plain(Operand::Number(number)) => number.to_string(),
            Amount::Plain(Operand::Fact(_, Quantity::Round)) => "the round".into(),
            Amount::Plain(Operand::Fact(_, Quantity::Distance)) => "the distance in metres".into(),
            Amount::Plain(Operand::Fact(whose, which)) => {
                format!("{} {}", self.whose(*whose), quantity(*which))
            }
            Amount::Detail(detail) => self.detail(detail),
            Amount::Within(whole, ..) => self.amount(whole),
            Amount::Rounded(Rounding::Down, part) => format!("{} rounded down", inner(part)),
            Amount::Rounded(Rounding::Up, part) => format!("{} rounded up", inner(part)),
            Amount::Combined(left, Operator::Min, right) => {
                format!("the lesser of {} and {}", inner(left), inner(right))
            }
            Amount::Combined(left, Operator::Max, right) => {
                format!("the greater of {} and {}", inner(left), inner(right))
            }
            Amount::Combined(left, Operator::Minus, right) if **left == 0.into() => {
                format!("minus {}", inner(right))
            }
            Amount::Combined(left, operator, right) => {
                let sign = if *operator == Operator::Times { "x" } else { operator.id() };
                format!("{} {sign} {}", inner(left), inner(right))
            }
            Amount::Either(first, condition, second) => {
                format!("{} if {}, and otherwise {}", inner(first), self.condition(condition), inner(second))
            }
        }
    }

    fn detail(self, detail: &Detail) -> String {
        match detail {
            Detail::Trait(whose, which) => format!("{} {}", self.whose(*whose), trait_of(*which)),
            Detail::Skill(whose, skill) => {
                format!("{} level in {}", self.whose(*whose), title_case(&skill.id))
            }
            Detail::Mark(whose, mark) => format!("{} count of `{}`", self.whose(*whose), mark.id),
            Detail::Memory(whose, memory) => {
                let ((verb, _, several), who) = (tally(memory.tally), self.who(*whose));
                let count = if matches!(several, "damage" | "LUCK") { "the" } else { "the number of" };
                format!("{count} {several} that {who} has {verb}{}", self.narrowing(*whose, memory))
            }
            Detail::Attack(AttackFact::Dice) => "the attack's number of dice".into(),
            Detail::Attack(AttackFact::Luck) => "the LUCK spent on the attack".into(),
            Detail::Attack(AttackFact::Total) => "the attacker's total".into(),
            Detail::Attack(AttackFact::Margin) => "the attack's margin".into(),
            Detail::Attack(AttackFact::Rolled) => "the attack's damage before armor".into(),
            Detail::Attack(AttackFact::Damage) => "the attack's damage after armor".into(),
            Detail::Result(ResultFact::Margin) => "the margin of the move's check".into(),
            Detail::Result(ResultFact::Rolled) => "the move's damage before armor".into(),
            Detail::Result(ResultFact::Damage) => "the move's damage after armor".into(),
            Detail::Result(ResultFact::Roll) => "that roll".into(),
            Detail::Under(..)
            | Detail::AttackIs(_)
            | Detail::Result(ResultFact::Hit | ResultFact::Injured) => {
                format!("whether {}", self.condition(&Condition::So(detail.clone())))
            }
        }
    }
}

pub fn injury(injury: Injury) -> String {
    title_case(injury.id())
}

pub fn attack(attack: Attack) -> &'static str {
    sort(Sort::from_id(attack.id()).expect("each attack is a sort"))
}

pub fn sorts(Sorts { sorts, moves }: &Sorts) -> String {
    let each = sorts.iter().map(|&each| sort(each).into()).chain(moves.iter().map(|tag| title_case(&tag.id)));
    each.collect::<Vec<String>>().join(" or ")
}

fn sort(sort: Sort) -> &'static str {
    match sort {
        Sort::Strike => "a strike",
        Sort::Punch => "a punch",
        Sort::Weapon => "a melee weapon blow",
        Sort::Shoot => "a single shot",
        Sort::Autofire => "autofire",
        Sort::Unarmed => "a strike or a punch",
        Sort::Melee => "a melee attack",
        Sort::Shot => "a shot or autofire",
        Sort::Special => "a special move",
        Sort::Aimed => "an aimed attack",
        Sort::AtHead => "an attack aimed at the head",
        Sort::Grab => "a grab",
        Sort::Hold => "a hold",
        Sort::Lock => "a lock",
        Sort::Throw => "a throw",
        Sort::Choke => "a choke",
        Sort::Snatch => "a snatch",
        Sort::Escape => "an escape",
    }
}

/// The verb, after which a `not` may go, and the rest.
fn flag(flag: Flag) -> (&'static str, String) {
    let (verb, rest) = match flag {
        Flag::Holding => ("is", "holding someone"),
        Flag::IronGripped => ("is", "in a tightened grip"),
        Flag::Disarmable => ("is", "armed with a weapon that can be taken"),
        Flag::CanTravel => ("can", "travel"),
        Flag::DodgedAll => ("has", "dodged every melee attack, one at least, since its last turn"),
        Flag::HitWithStrike => ("has", "hit with a strike this turn"),
        Flag::HitWithPunch => ("has", "hit with a punch this turn"),
        Flag::HitWithWeapon => ("has", "hit with a melee weapon this turn"),
        Flag::HitWithShot => ("has", "hit with a shot this turn"),
        state => ("is", state.id()),
    };
    (verb, rest.replace('_', " "))
}

fn quantity(quantity: Quantity) -> String {
    use Quantity::*;
    match quantity {
        Hp | Dex | Ref | Body | Will | Move => return quantity.id().to_uppercase(),
        HpPercent => "HP in percent",
        ArmorBody => "SP on the body",
        ArmorHead => "SP on the head",
        Luck => "LUCK left",
        TurnsRestrained => "number of turns in this restraint",
        Chokes => "number of chokes in a row",
        Hands => "number of usable hands",
        Attacks => "number of attacks this turn",
        Hits => "number of hits this turn",
        MeleeHits => "number of melee hits this turn",
        Moved => "travel this turn in metres",
        other => other.id(),
    }
    .replace('_', " ")
}

fn trait_of(which: Trait) -> &'static str {
    match which {
        Trait::MaxHp => "full HP",
        Trait::MaxLuck => "LUCK stat",
        Trait::BodyDice => "number of dice by BODY",
        Trait::WeaponDice => "weapon's number of dice",
        Trait::FreeHands => "number of free hands",
        Trait::OwnTurn => "turn",
    }
}

/// What a fighter has done, to one, and to several.
fn tally(tally: Tally) -> (&'static str, &'static str, &'static str) {
    use Tally::*;
    let verb = match tally {
        Hits => "landed",
        Dodges => "dodged",
        Damage | Injuries => "dealt",
        LuckSpent => "spent",
        Uses => "tried",
        Successes => "brought off",
        AttacksTaken | MissesTaken => "faced",
        _ if tally.counts().1 == Role::Sufferer => "taken",
        _ => "made",
    };
    let (one, several) = match tally {
        Attacks | AttacksTaken | Dodges => ("attack", "attacks"),
        Hits | HitsTaken => ("hit", "hits"),
        Misses | MissesTaken => ("miss", "misses"),
        Damage | DamageTaken => ("damage", "damage"),
        Injuries | InjuriesTaken => ("injury", "injuries"),
        Grabs | GrabsTaken => ("grab", "grabs"),
        Throws | ThrowsTaken => ("throw", "throws"),
        Chokes | ChokesTaken => ("choke", "chokes"),
        Disarms | DisarmsTaken => ("disarm", "disarms"),
        Knockdowns | KnockdownsTaken => ("knockdown", "knockdowns"),
        Escapes => ("escape", "escapes"),
        LuckSpent => ("LUCK", "LUCK"),
        Uses | Successes => ("move", "moves"),
    };
    (verb, one, several)
}
