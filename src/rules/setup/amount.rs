//! Numbers that are worked out during a duel, and the facts that only homebrew brings.

use std::sync::Arc;

use super::{Condition, Happening, Operand, RestraintKind, Role, Whose};
use crate::rules::named;

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Plain(Operand),
    Detail(Detail),
    Combined(Box<Amount>, Operator, Box<Amount>),
    Rounded(Rounding, Box<Amount>),
    /// The first if the condition holds, and otherwise the second.
    Either(Box<Amount>, Box<Condition>, Box<Amount>),
    /// Rounded down, and kept to the range of the key that holds it.
    Within(Box<Amount>, i32, i32),
}

named! {
    Operator { Plus = "+", Minus = "-", Times = "*", Over = "/", Min = "min", Max = "max" }
}

named! {
    Rounding { Down = "floor", Up = "ceil" }
}

impl Operator {
    /// Dividing by 0 gives 0.
    pub fn apply(self, left: f64, right: f64) -> f64 {
        let value = match self {
            Operator::Plus => left + right,
            Operator::Minus => left - right,
            Operator::Times => left * right,
            Operator::Over if right == 0.0 => 0.0,
            Operator::Over => left / right,
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
        };
        value.clamp(f64::MIN, f64::MAX)
    }
}

impl Rounding {
    pub fn apply(self, value: f64) -> f64 {
        // A third, times three, is a whole.
        const SLACK: f64 = 1e-9;
        if self == Rounding::Down { (value + SLACK).floor() } else { (value - SLACK).ceil() + 0.0 }
    }
}

impl From<i32> for Amount {
    fn from(number: i32) -> Self {
        Amount::Plain(Operand::Number(number.into()))
    }
}

impl Default for Amount {
    fn default() -> Self {
        0.into()
    }
}

/// What a condition or an amount is made of, for those who search through one.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// One that has no conditions within it.
    Leaf(&'a Condition),
    Operand(Operand),
    Detail(&'a Detail),
}

impl Amount {
    /// Its value, if that is the same in every duel.
    pub fn fixed(&self) -> Option<i32> {
        if let Amount::Plain(Operand::Number(number)) = *self { Some(number as i32) } else { None }
    }

    pub fn is_zero(&self) -> bool {
        self.fixed() == Some(0)
    }

    pub fn each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        match self {
            Amount::Plain(operand) => visit(Part::Operand(*operand)),
            Amount::Detail(detail) => detail.each_part(visit),
            Amount::Combined(left, _, right) => [left, right].iter().for_each(|side| side.each_part(visit)),
            Amount::Rounded(_, inner) | Amount::Within(inner, ..) => inner.each_part(visit),
            Amount::Either(first, condition, second) => {
                condition.each_part(visit);
                [first, second].iter().for_each(|side| side.each_part(visit));
            }
        }
    }
}

impl Condition {
    /// Each leaf, and then whatever is within that leaf.
    pub fn each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        match self {
            Condition::Not(inner) => return inner.each_part(visit),
            Condition::All(parts) | Condition::Any(parts) => {
                return parts.iter().for_each(|part| part.each_part(visit));
            }
            leaf => visit(Part::Leaf(leaf)),
        }
        match self {
            Condition::Compare(left, _, right) => {
                [left, right].into_iter().for_each(|operand| visit(Part::Operand(*operand)))
            }
            Condition::Weigh(left, _, right) => [left, right].iter().for_each(|side| side.each_part(visit)),
            Condition::So(detail) => detail.each_part(visit),
            _ => {}
        }
    }
}

/// A move, mark or skill by its index. The id is there to print it by: a duel never reads that.
#[derive(Clone, Debug)]
pub struct Tag {
    pub index: usize,
    pub id: Arc<str>,
}

impl PartialEq for Tag {
    fn eq(&self, other: &Tag) -> bool {
        self.index == other.index
    }
}

/// A fact that is not one of a fighter's flags, injuries or quantities. As a number, true is 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Trait(Whose, Trait),
    Skill(Whose, Tag),
    /// How many of a mark it bears.
    Mark(Whose, Tag),
    /// It bears a change or a guard from this move.
    Under(Whose, Tag),
    Memory(Whose, Box<Memory>),
    /// The attack at hand is of one of these sorts.
    AttackIs(Sorts),
    Attack(AttackFact),
    Result(ResultFact),
}

impl Detail {
    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(Part::Detail(self));
        if let Detail::Memory(_, memory) = self {
            memory.only_if.iter().for_each(|condition| condition.each_part(visit));
        }
    }

    /// Whether it is only ever true or false.
    pub fn is_truth(&self) -> bool {
        matches!(
            self,
            Detail::Trait(_, Trait::OwnTurn)
                | Detail::Under(..)
                | Detail::AttackIs(_)
                | Detail::Result(ResultFact::Hit | ResultFact::Injured)
        )
    }
}

named! {
    Trait {
        MaxHp = "max_hp",
        MaxLuck = "max_luck",
        BodyDice = "body_dice",
        /// Of the weapon in hand, or 0.
        WeaponDice = "weapon_dice",
        FreeHands = "free_hands",
        OwnTurn = "own_turn",
    }
}

named! {
    /// Each is 0 until the attack has come so far.
    AttackFact {
        Dice = "dice",
        Luck = "luck",
        /// The attacker's check, with its die.
        Total = "total",
        Margin = "margin",
        /// Its damage before armor.
        Rolled = "rolled",
        /// The HP that it costs.
        Damage = "damage",
    }
}

named! {
    /// What a move has done so far.
    ResultFact {
        Margin = "margin",
        Hit = "hit",
        Rolled = "rolled",
        Damage = "damage",
        Injured = "injured",
        Roll = "roll",
    }
}

named! {
    /// What an attack, or anything else that one fighter does to another, can be. It may be several.
    Sort {
        Strike = "strike",
        Punch = "punch",
        Weapon = "weapon",
        Shoot = "shoot",
        Autofire = "autofire",
        Unarmed = "unarmed",
        Melee = "melee",
        Shot = "shot",
        Special = "special",
        Aimed = "aimed",
        AtHead = "at_head",
        Grab = "grab",
        Hold = "hold",
        Lock = "lock",
        Throw = "throw",
        Choke = "choke",
        Snatch = "snatch",
        Escape = "escape",
    }
}

impl From<RestraintKind> for Sort {
    fn from(kind: RestraintKind) -> Self {
        match kind {
            RestraintKind::Grab => Sort::Grab,
            RestraintKind::Hold => Sort::Hold,
            RestraintKind::Lock => Sort::Lock,
        }
    }
}

/// Any of some sorts and special moves. With none at all, anything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sorts {
    pub sorts: Vec<Sort>,
    pub moves: Vec<Tag>,
}

impl Sorts {
    pub fn is_anything(&self) -> bool {
        self.sorts.is_empty() && self.moves.is_empty()
    }
}

/// A count of what has happened: `hits_taken(melee, by target, since last turn)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    pub tally: Tally,
    pub sorts: Sorts,
    pub span: Span,
    /// Only what passed between the fighter and its target.
    pub with_target: bool,
    /// Read at the time, as the fighter who is remembered would read it.
    pub only_if: Option<Condition>,
}

named! {
    Span {
        /// Whoever's turn it is.
        ThisTurn = "this turn",
        SinceLastTurnBegan = "since last turn began",
        SinceLastTurn = "since last turn",
        LastTurn = "last turn",
        ThisDuel = "this duel",
    }
}

named! {
    Tally {
        Attacks = "attacks",
        AttacksTaken = "attacks_taken",
        Hits = "hits",
        HitsTaken = "hits_taken",
        Misses = "misses",
        MissesTaken = "misses_taken",
        Dodges = "dodges",
        Damage = "damage",
        DamageTaken = "damage_taken",
        Injuries = "injuries",
        InjuriesTaken = "injuries_taken",
        Grabs = "grabs",
        GrabsTaken = "grabs_taken",
        Throws = "throws",
        ThrowsTaken = "throws_taken",
        Chokes = "chokes",
        ChokesTaken = "chokes_taken",
        Disarms = "disarms",
        DisarmsTaken = "disarms_taken",
        Knockdowns = "knockdowns",
        KnockdownsTaken = "knockdowns_taken",
        Escapes = "escapes",
        LuckSpent = "luck_spent",
        Uses = "uses",
        Successes = "successes",
    }
}

impl Tally {
    /// What it counts, and the fighter's part in that.
    pub fn counts(self) -> (Happening, Role) {
        use Role::{Doer, Sufferer};
        match self {
            Tally::Attacks => (Happening::Attack, Doer),
            Tally::AttacksTaken => (Happening::Attack, Sufferer),
            Tally::Hits => (Happening::Hit, Doer),
            Tally::HitsTaken => (Happening::Hit, Sufferer),
            Tally::Misses => (Happening::Miss, Doer),
            Tally::MissesTaken => (Happening::Miss, Sufferer),
            Tally::Dodges => (Happening::Dodge, Sufferer),
            Tally::Damage => (Happening::Damage, Doer),
            Tally::DamageTaken => (Happening::Damage, Sufferer),
            Tally::Injuries => (Happening::Injury, Doer),
            Tally::InjuriesTaken => (Happening::Injury, Sufferer),
            Tally::Grabs => (Happening::Grab, Doer),
            Tally::GrabsTaken => (Happening::Grab, Sufferer),
            Tally::Throws => (Happening::Throw, Doer),
            Tally::ThrowsTaken => (Happening::Throw, Sufferer),
            Tally::Chokes => (Happening::Choke, Doer),
            Tally::ChokesTaken => (Happening::Choke, Sufferer),
            Tally::Disarms => (Happening::Disarm, Doer),
            Tally::DisarmsTaken => (Happening::Disarm, Sufferer),
            Tally::Knockdowns => (Happening::Knockdown, Doer),
            Tally::KnockdownsTaken => (Happening::Knockdown, Sufferer),
            Tally::Escapes => (Happening::Escape, Doer),
            Tally::LuckSpent => (Happening::Luck, Doer),
            Tally::Uses => (Happening::Use, Doer),
            Tally::Successes => (Happening::Success, Doer),
        }
    }
}
