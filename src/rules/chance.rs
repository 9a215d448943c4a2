//! What the rules ask of luck.

use super::{DamageRoll, Dice, Roll};

/// A source of outcomes: sampled, scripted, or every one in turn.
pub trait Chance {
    /// Round 0 is the roll for initiative.
    fn begin_round(&mut self, _round: u16) {}

    fn begin_turn(&mut self, _fighter: usize) {}

    /// `lead` plus the roll. The rules will only ask whether that is at least each of `cuts`, so any answer on the
    /// same side of every cut will do. With no cuts, the exact value matters.
    fn roll(&mut self, place: Place, roll: Roll, lead: i32, cuts: &[i32]) -> i32;

    /// `roll` for the d10 of a check. These two are the commonest rolls, and a sampler that is told which it is need
    /// not work that out each time.
    #[inline(always)]
    fn d10(&mut self, place: Place, exploding: bool, lead: i32, cuts: &[i32]) -> i32 {
        self.roll(place, Dice::D10 { exploding }.into(), lead, cuts)
    }

    /// `roll` for one d10 less another.
    #[inline(always)]
    fn opposed_d10(&mut self, place: Place, exploding: bool, lead: i32, cuts: &[i32]) -> i32 {
        self.roll(place, Roll::opposed(Dice::D10 { exploding }), lead, cuts)
    }

    /// The damage dice of the attack at `place`. Unless it `lands` the answer is ignored; asking anyway spares the
    /// processor a branch that it could not predict.
    fn damage(&mut self, place: Place, dice: u8, lands: bool) -> DamageRoll;
}

/// Where in a turn a roll is made. A place is used for one roll and one damage roll at most, and is the same
/// whatever else the turn held, so that two variants of a scenario see the same dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place(pub u64);

impl Place {
    /// The Action's check, or its first attack.
    pub const FIRST: Place = Place(1);
    pub const SECOND: Place = Place(2);
    pub const DEATH_SAVE: Place = Place(3);
    pub const GETTING_UP: Place = Place(4);
    pub const FREE_MOVES: Place = Place(5);
    pub const TARGET: Place = Place(6);
    /// The moves of a turn's start, and of before and after its Action.
    pub const TURN_MOVES: Place = Place(7);
    /// An Action that may leave its user another.
    pub const SPARE_ACTION: Place = Place(8);
    pub const CROSSINGS: Place = Place(9);

    /// The place of something that follows from what happened here.
    pub(super) fn then(self, next: Next) -> Place {
        self.nth(next as u32)
    }

    /// The place of one of several moves that are tried here.
    pub(super) fn nth(self, slot: u32) -> Place {
        // A hash, since a reaction to a free move lies too deep to spell out in one word.
        Place(self.0.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(slot.into()))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Next {
    Critical,
    MortalWound,
    Opening,
    Restraint,
    Reactions,
    OwnHarm,
    WeaponDice,
    Vitals,
    Consciousness,
    Dodge,
    Before,
    After,
    Step,
    Line,
    Roll,
    RolledInjury,
    OtherTarget,
}
