//! The conditions of tactics, openings and special moves.

use super::{Amount, Detail, Injury};
use crate::rules::named;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// Also what a test of a `[rules]` key becomes.
    Fixed(bool),
    Is(Whose, Flag),
    Has(Whose, Injury),
    Compare(Operand, Comparison, Operand),
    /// A comparison with more to it than two plain operands.
    Weigh(Box<Amount>, Comparison, Box<Amount>),
    /// The detail is true, or 1 or more.
    So(Detail),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub const ALWAYS: Condition = Condition::Fixed(true);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whose {
    Own,
    Target,
}

named! {
    /// The facts that are true or false, besides injuries.
    Flag {
        Prone = "prone",
        Grabbed = "grabbed",
        Held = "held",
        Locked = "locked",
        Restrained = "restrained",
        Overpowered = "overpowered",
        Holding = "holding",
        /// Its restraint has been tightened, by Iron Grip or any move like it.
        IronGripped = "iron_gripped",
        Armed = "armed",
        Mounted = "mounted",
        Wounded = "wounded",
        /// It holds a weapon that is not `fixed`.
        Disarmable = "disarmable",
        CanTravel = "can_travel",
        /// Since its last turn ended it has been attacked in melee, and every such attack missed.
        DodgedAll = "dodged_all",
        HitWithStrike = "hit_with_strike",
        HitWithPunch = "hit_with_punch",
        HitWithWeapon = "hit_with_weapon",
        HitWithShot = "hit_with_shot",
    }
}

named! {
    /// The facts that are numbers. Those about this turn are 0 for anyone whose turn it is not.
    Quantity {
        Hp = "hp",
        HpPercent = "hp_percent",
        ArmorBody = "armor_body",
        ArmorHead = "armor_head",
        Luck = "luck",
        TurnsRestrained = "turns_restrained",
        Chokes = "chokes",
        Dex = "dex",
        Body = "body",
        Will = "will",
        Force = "force",
        Round = "round",
        Distance = "distance",
        Ref = "ref",
        Move = "move",
        /// Usable hands.
        Hands = "hands",
        /// Attacks made this turn, shots included.
        Attacks = "attacks",
        Hits = "hits",
        MeleeHits = "melee_hits",
        /// Metres travelled this turn.
        Moved = "moved",
        /// `aif`: the dice that it kept back on its last turn.
        DefenseDice = "defense_dice",
        /// The rounds in the weapon in hand, or 0 if they are not counted.
        Ammo = "ammo",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Number(f64),
    Fact(Whose, Quantity),
}

named! {
    Comparison { Less = "<", AtMost = "<=", Equal = "==", Unequal = "!=", AtLeast = ">=", More = ">" }
}

impl Comparison {
    pub fn opposite(self) -> Comparison {
        use Comparison::*;
        match self {
            Less => AtLeast,
            AtMost => More,
            Equal => Unequal,
            Unequal => Equal,
            AtLeast => Less,
            More => AtMost,
        }
    }

    /// It looks the answer up, since a branch on the kind of comparison could not be predicted.
    #[inline(always)]
    pub fn holds(self, left: f64, right: f64) -> bool {
        let if_less_equal_more = match self {
            Comparison::Less => [true, false, false],
            Comparison::AtMost => [true, true, false],
            Comparison::Equal => [false, true, false],
            Comparison::Unequal => [true, false, true],
            Comparison::AtLeast => [false, true, true],
            Comparison::More => [false, false, true],
        };
        if_less_equal_more[usize::from(left >= right) + usize::from(left > right)]
    }
}
