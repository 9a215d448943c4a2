//! The moments at which a special move can be tried.

use crate::rules::{Named, named};

named! {
    When {
        /// A whole Action, named in `tactics`.
        Action = "action",
        /// One attack, alone or in a pair, named in `tactics`.
        Attack = "attack",
        /// By itself, once, after an Action in which its user attacked.
        Free = "free",
        GetUp = "get_up",
        /// These three answer only the fighter whose turn it is, so none of them sets off another.
        Hit = "hit",
        Missed = "missed",
        Grabbed = "grabbed",
        TurnStart = "turn_start",
        BeforeAction = "before_action",
        AfterAction = "after_action",
        /// Only when another move names it in `do`.
        FollowUp = "follow_up",
        /// Never tried: its change and guard are simply there.
        Always = "always",

        // Four for each happening, in the order of `Happening::moment`.
        BeforeAttacking = "before_attacking",
        AfterAttacking = "after_attacking",
        BeforeBeingAttacked = "before_being_attacked",
        AfterBeingAttacked = "after_being_attacked",
        BeforeHitting = "before_hitting",
        AfterHitting = "after_hitting",
        BeforeBeingHit = "before_being_hit",
        AfterBeingHit = "after_being_hit",
        BeforeMissing = "before_missing",
        AfterMissing = "after_missing",
        BeforeBeingMissed = "before_being_missed",
        AfterBeingMissed = "after_being_missed",
        BeforeBeingDodged = "before_being_dodged",
        AfterBeingDodged = "after_being_dodged",
        BeforeDodging = "before_dodging",
        AfterDodging = "after_dodging",
        BeforeDamaging = "before_damaging",
        AfterDamaging = "after_damaging",
        BeforeBeingDamaged = "before_being_damaged",
        AfterBeingDamaged = "after_being_damaged",
        BeforeInjuring = "before_injuring",
        AfterInjuring = "after_injuring",
        BeforeBeingInjured = "before_being_injured",
        AfterBeingInjured = "after_being_injured",
        BeforeDisarming = "before_disarming",
        AfterDisarming = "after_disarming",
        BeforeBeingDisarmed = "before_being_disarmed",
        AfterBeingDisarmed = "after_being_disarmed",
        BeforeGrabbing = "before_grabbing",
        AfterGrabbing = "after_grabbing",
        BeforeBeingGrabbed = "before_being_grabbed",
        AfterBeingGrabbed = "after_being_grabbed",
        BeforeChoking = "before_choking",
        AfterChoking = "after_choking",
        BeforeBeingChoked = "before_being_choked",
        AfterBeingChoked = "after_being_choked",
        BeforeThrowing = "before_throwing",
        AfterThrowing = "after_throwing",
        BeforeBeingThrown = "before_being_thrown",
        AfterBeingThrown = "after_being_thrown",
        BeforeKnockingDown = "before_knocking_down",
        AfterKnockingDown = "after_knocking_down",
        BeforeBeingKnockedDown = "before_being_knocked_down",
        AfterBeingKnockedDown = "after_being_knocked_down",
        BeforeEscaping = "before_escaping",
        AfterEscaping = "after_escaping",
        BeforeLosingHold = "before_losing_hold",
        AfterLosingHold = "after_losing_hold",
        BeforeApproaching = "before_approaching",
        AfterApproaching = "after_approaching",
        BeforeBeingApproached = "before_being_approached",
        AfterBeingApproached = "after_being_approached",
        BeforeLeaving = "before_leaving",
        AfterLeaving = "after_leaving",
        BeforeBeingLeft = "before_being_left",
        AfterBeingLeft = "after_being_left",
    }
}

named! {
    /// What one fighter can do to another. Where one deed brings several, their `after` moments come in this order.
    Happening {
        Attack = "attack",
        Hit = "hit",
        Miss = "miss",
        /// A miss against evasion.
        Dodge = "dodge",
        Damage = "damage",
        Injury = "injury",
        Disarm = "disarm",
        /// Or a hold or lock.
        Grab = "grab",
        Choke = "choke",
        Throw = "throw",
        Knockdown = "knockdown",
        Escape = "escape",
        /// Coming within reach.
        Approach = "approach",
        /// Going out of reach.
        Leave = "leaving",
        // These are remembered, but have no moments.
        Luck = "luck",
        Use = "use",
        Success = "success",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Doer,
    Sufferer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Before,
    After,
}

/// One of the four moments of a happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occasion {
    pub happening: Happening,
    pub role: Role,
    pub timing: Timing,
}

const FIRST_OCCASION: usize = When::BeforeAttacking as usize;

impl Happening {
    pub fn moment(self, role: Role, timing: Timing) -> Option<When> {
        When::ALL.get(FIRST_OCCASION + 4 * self as usize + 2 * role as usize + timing as usize).copied()
    }

    /// Whether a plain attack can bring it without taking an opening.
    pub fn comes_of_attacks(self) -> bool {
        self <= Happening::Injury
    }
}

impl When {
    /// Whether a line of tactics names such a move.
    pub fn is_chosen(self) -> bool {
        matches!(self, When::Action | When::Attack)
    }

    /// `hit`, `missed` and `grabbed`.
    pub fn is_plain_reaction(self) -> bool {
        matches!(self, When::Hit | When::Missed | When::Grabbed)
    }

    /// Whether it comes before a happening, which a move can then cancel.
    pub fn is_before(self) -> bool {
        self.occasion().is_some_and(|occasion| occasion.timing == Timing::Before)
    }

    pub fn occasion(self) -> Option<Occasion> {
        let index = match self {
            When::Hit => When::AfterBeingHit,
            When::Missed => When::AfterBeingMissed,
            When::Grabbed => When::AfterBeingGrabbed,
            other => other,
        } as usize;
        let index = index.checked_sub(FIRST_OCCASION)?;
        Some(Occasion {
            happening: Happening::ALL[index / 4],
            role: if index % 4 < 2 { Role::Doer } else { Role::Sufferer },
            timing: if index % 2 == 0 { Timing::Before } else { Timing::After },
        })
    }
}

/// A set of moments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments(u128);

impl Moments {
    pub fn has(self, when: When) -> bool {
        self.0 >> when as u32 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn or(self, other: Moments) -> Moments {
        Moments(self.0 | other.0)
    }

    pub fn iter(mut self) -> impl Iterator<Item = When> + Clone {
        std::iter::from_fn(move || {
            let first = *When::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl FromIterator<When> for Moments {
    fn from_iter<I: IntoIterator<Item = When>>(each: I) -> Self {
        Moments(each.into_iter().fold(0, |set, when| set | 1 << when as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_moment_of_a_happening_is_named_for_its_timing_and_reads_back() {
        for &when in &When::ALL[FIRST_OCCASION..] {
            let Occasion { happening, role, timing } = when.occasion().unwrap();
            assert_eq!(happening.moment(role, timing), Some(when));
            assert_eq!(when.id().starts_with("before_"), timing == Timing::Before);
        }
        assert_eq!(Happening::Leave.moment(Role::Sufferer, Timing::After), Some(When::AfterBeingLeft));
        assert_eq!(Happening::Luck.moment(Role::Doer, Timing::Before), None);
    }
}
