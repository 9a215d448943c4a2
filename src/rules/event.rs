//! What the rules tell whoever is watching.

use super::{
    Aim, Burden, DamageRoll, Injury, Lingering, Location, Maneuver, MoveId, Opening, RestraintKind, Roll,
    Source, Technique, Total, Verdict, WeaponId, When, named,
};

/// Watches duels. Each `counter` indexes `Matchup::counted`.
pub trait Observer {
    /// Whether to build the events for `tell`, which cost more than the rules themselves.
    const NARRATED: bool = false;

    fn tell(&mut self, _event: Event) {}

    /// Something was tried, or a line was taken, which always succeeds.
    fn count(&mut self, _counter: u16, _success: bool) {}

    /// As so many calls of `count`.
    fn count_many(&mut self, counter: u16, tries: u32, successes: u32) {
        (0..tries).for_each(|nth| self.count(counter, nth < successes));
    }

    /// A special move rolled a d10 against its DV with this modified base.
    fn checked(&mut self, _counter: u16, _base: i32) {}

    fn restraint_ended(&mut self, _restraint: EndedRestraint) {}

    /// An enemy lost this much HP to something that the fighter did.
    fn dealt(&mut self, _who: usize, _hp: i32) {}
}

impl Observer for () {}

/// Hands each event to a closure.
pub struct Narrator<F>(pub F);

impl<F: FnMut(Event)> Observer for Narrator<F> {
    const NARRATED: bool = true;

    fn tell(&mut self, event: Event) {
        self.0(event);
    }
}

/// Something that a fighter can try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tried {
    Technique(Technique, Option<Aim>),
    Maneuver(Maneuver),
    Opening(Opening),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// A side, or none for a draw.
    pub winner: Option<u8>,
    pub ending: Ending,
}

named! {
    Ending { Knockout = "knockout", Death = "death", Choke = "choke", Submission = "submission", Timeout = "timeout" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EndedRestraint {
    pub kind: RestraintKind,
    pub victim: usize,
    pub turns: u16,
    pub end: RestraintEnd,
}

named! {
    RestraintEnd { Escaped = "escaped", Released = "released", Finished = "finished", CutOff = "cut_off" }
}

/// A roll, and what it came to: the own dice less the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rolled {
    pub roll: Roll,
    pub value: i32,
}

/// The d10 of an attack that asks more of it than the margin: whether it jams, or how far it is over a DV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnRoll {
    pub value: i32,
    /// The attack fails if the first die is a 1, whatever its margin.
    pub fails_on_one: bool,
}

impl OwnRoll {
    /// A 1 that explodes comes to less than 1, and any other first die to more.
    pub fn began_with_one(self) -> bool {
        self.value <= 1
    }

    pub fn fails(self) -> bool {
        self.fails_on_one && self.began_with_one()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Against {
    Dv(i32),
    /// In `aif`, the defender's total.
    Evasion(Total),
    Opposed(Total),
}

/// One thing that happened. `who` and the like index `Setup::sheets`; `hp` is what is left afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Initiative {
        who: usize,
        base: i32,
        rolled: Rolled,
    },
    Round(u16),
    Turn {
        who: usize,
        target: usize,
    },
    /// `line` indexes its tactics.
    Chose {
        who: usize,
        line: usize,
    },
    /// No line of its tactics applied.
    NoLine {
        who: usize,
    },
    NoAction {
        who: usize,
    },
    Moved {
        who: usize,
        /// Whom it goes toward, or away from.
        other: usize,
        metres: i32,
        gait: Gait,
        distance: i32,
    },
    /// An opening, or something else that has no check of its own.
    Did {
        who: usize,
        target: usize,
        tried: Tried,
    },
    /// An attack, grab, move or escape from a hold. It needs a margin of `needs`; against a DV, a total of `needs`.
    Check {
        who: usize,
        target: usize,
        tried: Tried,
        own: Total,
        against: Against,
        rolled: Rolled,
        own_roll: Option<OwnRoll>,
        needs: i32,
        success: bool,
    },
    /// The victim's total and dice are the own ones.
    PainTest {
        victim: usize,
        own: Total,
        pain: i32,
        rolled: Rolled,
        shaken_off: bool,
    },
    /// `unarmed` plus the roll, against the weapon's durability.
    Break {
        who: usize,
        unarmed: i32,
        rolled: Rolled,
        durability: i32,
        broken: bool,
    },
    DeathSave {
        who: usize,
        rolled: Rolled,
        penalty: i32,
        body: i32,
        passed: bool,
    },
    /// `armor` is the part of `sp` that counts; `lost` is what got through, times `multiplier`.
    Damage {
        who: usize,
        location: Location,
        dice: u8,
        roll: DamageRoll,
        /// What autofire multiplies the dice by.
        times: i32,
        bonus: i32,
        sp: i32,
        armor: i32,
        multiplier: i32,
        /// What moves added to that.
        adjusted: i32,
        lost: i32,
        hp: i32,
        sp_left: i32,
    },
    /// `aif`: `base` plus the weapon's dice. `vitals_die` is rolled unless the margin alone doubles the damage.
    Blow {
        who: usize,
        base: i32,
        rolled: Rolled,
        vitals_die: Option<i32>,
        vitals: bool,
        nick: bool,
        lost: i32,
        hp: i32,
    },
    /// `aif`: the roll must be under `limit`.
    Consciousness {
        who: usize,
        rolled: Rolled,
        limit: i32,
        passed: bool,
    },
    /// HP lost with no regard for armor.
    Hurt {
        who: usize,
        cause: Hurt,
        lost: i32,
        hp: i32,
    },
    InjuryRoll {
        who: usize,
        location: Location,
        rolled: Rolled,
    },
    /// With none, every injury of the table was there already.
    Injured {
        who: usize,
        injury: Option<Injury>,
        lost: i32,
        hp: i32,
    },
    Became {
        who: usize,
        now: Became,
    },
    ArmorLost {
        who: usize,
        body: i32,
        head: i32,
    },
    /// A carried weapon comes to hand.
    Drew {
        who: usize,
        weapon: WeaponId,
    },
    /// Only where rounds are counted.
    Fired {
        who: usize,
        rounds_left: u16,
    },
    /// `rounds` are those that it was filled to, if it was.
    Reloaded {
        who: usize,
        weapon: WeaponId,
        was_jammed: bool,
        rounds: Option<u16>,
    },
    WeaponTaken {
        who: usize,
        by: usize,
    },
    Restrained {
        victim: usize,
        by: usize,
        kind: RestraintKind,
        overpowering: bool,
    },
    HangsOn {
        who: usize,
        victim: usize,
    },
    LetGo {
        who: usize,
        victim: usize,
    },
    Tightened {
        victim: usize,
        penalty: i32,
    },
    RestraintEnded(EndedRestraint),
    Lingers {
        who: usize,
        modifier: Lingering,
    },
    /// A move is tried by itself. All up to the matching `Resolved` comes of it.
    Triggered {
        who: usize,
        id: MoveId,
        when: When,
    },
    Resolved,
    /// The move would have been tried, but for the limit on moves that set each other off.
    ChainCut {
        who: usize,
        id: MoveId,
    },
    /// What a move makes of something that `by` was doing.
    Overruled {
        by: usize,
        verdict: Verdict,
    },
    MoveRoll {
        who: usize,
        rolled: Rolled,
    },
    Marked {
        who: usize,
        source: Source,
        count: i32,
    },
    /// A change or a guard.
    Bears {
        who: usize,
        source: Source,
        burden: Burden,
    },
    Sheds {
        who: usize,
        source: Source,
        burden: Burden,
    },
    /// A change or guard that it bears has a part in what comes next.
    Applies {
        who: usize,
        from_move: MoveId,
    },
    /// Below 0 it is pulled.
    Pushed {
        who: usize,
        by: usize,
        metres: i32,
        distance: i32,
    },
    Healed {
        who: usize,
        gained: i32,
        hp: i32,
    },
    LuckChanged {
        who: usize,
        before: i32,
        luck: i32,
    },
    Out {
        who: usize,
        ending: Ending,
    },
    Ended(Outcome),
}

named! {
    Gait { Walks = "walks", Runs = "runs", Retreats = "retreats", Goes = "goes" }
}

named! {
    Hurt { Choke = "choke", Throw = "throw", Moving = "moving", Move = "the move" }
}

named! {
    Became {
        Wounded = "wounded",
        MortallyWounded = "mortally_wounded",
        Prone = "prone",
        Upright = "upright",
        Unseated = "unseated",
        OffBalance = "off_balance",
        /// It loses its next Action.
        Stunned = "stunned",
        WeaponDropped = "weapon_dropped",
        WeaponBroken = "weapon_broken",
        WeaponJammed = "weapon_jammed",
    }
}

impl Event {
    pub fn rolled(&self) -> Option<Rolled> {
        match *self {
            Event::Initiative { rolled, .. }
            | Event::Check { rolled, .. }
            | Event::PainTest { rolled, .. }
            | Event::Break { rolled, .. }
            | Event::DeathSave { rolled, .. }
            | Event::Blow { rolled, .. }
            | Event::Consciousness { rolled, .. }
            | Event::MoveRoll { rolled, .. }
            | Event::InjuryRoll { rolled, .. } => Some(rolled),
            _ => None,
        }
    }
}
