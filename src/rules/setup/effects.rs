//! What a special move does.

use super::{
    Aim, Amount, Condition, Injury, Location, Moments, Part, RestraintKind, Sorts, Tactic, Tag, Whose,
};
use crate::rules::named;

/// One step of a move, applied in the order of these fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// Unless this holds, the step is skipped. The next is still tried.
    pub only_if: Option<Condition>,
    /// So many d6 are rolled, for later amounts and conditions to read.
    pub roll: u8,
    /// What becomes of the thing that the move comes before.
    pub verdict: Option<Verdict>,
    /// Added to the damage that the move comes before.
    pub adjust_damage: Option<Amount>,
    /// Its user is free of the whole restraint that it is in.
    pub escape: bool,
    /// Its user lets go.
    pub release: bool,
    /// Metres that its user goes toward the target.
    pub advance: Option<Amount>,
    pub target: Harm,
    /// The target is thrown as by `throw`.
    pub throw: bool,
    /// In place of the thrower's BODY.
    pub throw_damage: Option<Amount>,
    /// Starts or joins a restraint, where `grab`, `hold` or `joint_lock` could.
    pub restrain: Option<RestraintKind>,
    /// Tightens the restraint that its user has on the target.
    pub tighten: Option<Grip>,
    /// Metres that the target is pushed away, or below 0 pulled in.
    pub push: Option<Amount>,
    /// Its user goes along with the push.
    pub follow: bool,
    /// What befalls its user.
    pub own: Harm,
    /// Its user takes the first of these lines that it can, for free.
    pub lines: Vec<Tactic>,
    /// Metres that its user goes away from the target.
    pub retreat: Option<Amount>,
    /// Getting up, or the move itself, costs no Action.
    pub keep_action: bool,
    pub then: Option<Box<Effects>>,
}

named! {
    Verdict { Cancelled = "cancelled", Hit = "hit", Miss = "miss" }
}

/// What befalls one fighter, for good or ill.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Harm {
    pub damage: Option<Damage>,
    /// With no regard for armor.
    pub lose_hp: Option<Amount>,
    pub injury: Option<Injury>,
    pub roll_injury: Option<Location>,
    /// In place of the rule's, for those two.
    pub injury_damage: Option<Amount>,
    pub prone: bool,
    pub disarm: Option<Disarm>,
    /// Off both head and body SP.
    pub armor_loss: Amount,
    /// No Action on its next turn.
    pub lose_action: bool,
    pub modifier: Option<Modifier>,
    pub heal: Option<Amount>,
    /// Gained, or below 0 lost.
    pub luck: Option<Amount>,
    /// A mark that it no longer bears.
    pub clear: Option<Tag>,
    pub mark: Option<Mark>,
    /// To the attacks that it makes.
    pub change: Option<Box<AttackChange>>,
    /// To the attacks that are made on it.
    pub guard: Option<Box<AttackChange>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    /// `None` is the user's dice by BODY. 0 leaves the bonus alone.
    pub dice: Option<Amount>,
    pub bonus: Amount,
    /// The share of armor that counts, rounded up.
    pub armor_percent: Amount,
    /// `None` is where the move is aimed.
    pub location: Option<Location>,
}

named! {
    Disarm {
        /// The weapon falls unless the taker is unarmed, with a usable hand.
        Take = "take",
        Drop = "drop",
        Break = "break",
        /// As `Take`, but a taker who is armed needs only a free hand, and carries the weapon.
        Seize = "seize",
    }
}

/// What tightening does to the victim until the restraint ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Grip {
    /// On its tries to get free.
    pub penalty: Amount,
    pub stops_shooting: bool,
}

/// A modifier that lasts until the end of the fighter's `turns`th turn after this one.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    pub amount: Amount,
    pub turns: u8,
    pub on: Applies,
}

/// A [`Modifier`] as it came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lingering {
    pub amount: i32,
    pub turns: u8,
    pub on: Applies,
}

named! {
    /// `Checks` joins the general modifier.
    Applies { Checks = "checks", Attacks = "attacks", Defense = "defense" }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub name: Tag,
    /// Below 0 it takes some away, and leaves the end of the rest as it was.
    pub add: Amount,
    /// This adds none beyond so many.
    pub max: Amount,
    pub life: Life,
}

/// A change to later attacks. Its conditions and amounts are read at each attack, by whoever bears it.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackChange {
    /// The move that gives it.
    pub of: Tag,
    /// With none, every attack.
    pub to: Sorts,
    pub only_if: Condition,
    /// Only between the move's user and its target.
    pub only_target: bool,
    pub to_hit: Amount,
    /// For an attack that is not aimed already.
    pub aim: Option<Aim>,
    pub aim_penalty: Option<Amount>,
    pub dice: Option<Amount>,
    pub extra_dice: Amount,
    pub bonus: Amount,
    pub armor_percent: Option<Amount>,
    /// Added to the armor that counts.
    pub armor: Amount,
    pub rof: Option<u8>,
    /// The attacks that use it up.
    pub times: Option<u8>,
    pub life: Life,
}

/// When a mark or a change ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Life {
    pub lasts: Lasts,
    /// Which of the next turns `lasts` means.
    pub turns: u8,
    /// Whose turns those are: the user's, or its target's.
    pub turns_of: Whose,
    /// It also ends at any of these moments of whoever bears it.
    pub ends_on: Moments,
}

named! {
    Lasts {
        /// Whoever's turn it is.
        ThisTurn = "this_turn",
        UntilNextTurn = "until_next_turn",
        ThroughNextTurn = "through_next_turn",
        /// It counts only during that turn.
        NextTurn = "next_turn",
        Duel = "duel",
    }
}

impl Effects {
    /// This step and those that follow it.
    pub fn steps(&self) -> impl Iterator<Item = &Effects> + Clone {
        std::iter::successors(Some(self), |step| step.then.as_deref())
    }

    /// Whether this step does nothing but take a line.
    pub fn only_acts(&self) -> bool {
        let bare = Effects { lines: self.lines.clone(), then: self.then.clone(), ..Effects::default() };
        !self.lines.is_empty() && *self == bare
    }

    /// Whether this step lays a hand on the target.
    pub fn touches(&self) -> bool {
        let Harm { damage, injury, roll_injury, prone, disarm, armor_loss, .. } = &self.target;
        let hurts = damage.is_some() || injury.is_some() || roll_injury.is_some() || !armor_loss.is_zero();
        let handles = self.throw || self.restrain.is_some() || self.push.is_some() || disarm.is_some();
        hurts || handles || *prone
    }

    /// All that this step's conditions and amounts are made of, but for those of its changes.
    pub fn each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        let conditions = self.only_if.iter().chain(self.lines.iter().map(|line| &line.condition));
        conditions.for_each(|condition| condition.each_part(visit));
        let own = [&self.adjust_damage, &self.advance, &self.throw_damage, &self.push, &self.retreat];
        (own.into_iter().flatten())
            .chain(self.tighten.iter().map(|grip| &grip.penalty))
            .chain(self.target.amounts())
            .chain(self.own.amounts())
            .for_each(|amount| amount.each_part(visit));
    }

    pub fn harms(&self) -> [&Harm; 2] {
        [&self.target, &self.own]
    }
}

impl Harm {
    fn amounts(&self) -> impl Iterator<Item = &Amount> {
        let damage = self.damage.iter();
        ([&self.lose_hp, &self.injury_damage, &self.heal, &self.luck].into_iter().flatten())
            .chain(damage.flat_map(|hit| hit.dice.iter().chain([&hit.bonus, &hit.armor_percent])))
            .chain([&self.armor_loss])
            .chain(self.modifier.iter().map(|modifier| &modifier.amount))
            .chain(self.mark.iter().flat_map(|mark| [&mark.add, &mark.max]))
    }

    /// Its change and its guard.
    pub fn changes(&self) -> impl Iterator<Item = &AttackChange> + Clone {
        self.change.as_deref().into_iter().chain(self.guard.as_deref())
    }

    /// Of its mark, its change and its guard.
    pub fn lives(&self) -> impl Iterator<Item = Life> {
        self.mark.iter().map(|mark| mark.life).chain(self.changes().map(|change| change.life))
    }
}

impl AttackChange {
    /// Whether it has a part in the check of an attack that is aimed, or of one that is not.
    pub fn changes_check(&self, is_aimed: bool) -> bool {
        !self.to_hit.is_zero() || (is_aimed && (self.aim.is_some() || self.aim_penalty.is_some()))
    }

    pub fn changes_damage(&self) -> bool {
        let is_added = [&self.extra_dice, &self.bonus, &self.armor].iter().any(|amount| !amount.is_zero());
        is_added || self.armor_percent.is_some() || self.dice.is_some()
    }

    pub fn changes_nothing(&self) -> bool {
        !self.changes_check(true) && !self.changes_damage() && self.rof.is_none()
    }

    pub fn each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.only_if.each_part(visit);
        ([&self.aim_penalty, &self.dice, &self.armor_percent].into_iter().flatten())
            .chain([&self.to_hit, &self.extra_dice, &self.bonus, &self.armor])
            .for_each(|amount| amount.each_part(visit));
    }
}
