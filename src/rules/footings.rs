//! Remembers what `Fighter::refresh` came to. Fighters pass through the same few states duel after duel, and working
//! each out afresh would be a quarter of a fight with grabs.

use super::carried::{Carried, WeaponId};
use super::matchup::{Kit, Matchup};
use super::state::{Derived, Fighter};
use super::status::Status;

/// It starts small, since most duels of a search are played only a few dozen times.
const FIRST_SLOTS: usize = 64;
const MOST_SLOTS: usize = 4096;

/// These change from turn to turn, and nothing follows from them.
const FLEETING: Status = Status::HITS.union(Status::DODGED_ALL).union(Status::STRUCK).union(Status::CHOKING);

/// All that `refresh` reads of a fighter who is under no lingering modifier.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Footing {
    status: Status,
    carried: Carried,
    /// Who it is, its wounds, and its weapons in hand and on the floor. Never 0, so an empty slot matches nobody.
    rest: u32,
}

#[derive(Clone, Copy, Default)]
struct Remembered {
    footing: Footing,
    status: Status,
    derived: Derived,
}

/// For the fighters of one matchup. A footing displaces whichever had its slot.
pub struct Footings {
    /// A power of two of them.
    slots: Vec<Remembered>,
    /// Since it last grew.
    misses: usize,
}

impl Footing {
    #[inline(always)]
    fn of(who: usize, fighter: &Fighter, kit: &Kit) -> Self {
        let wounds = u8::from(fighter.hp < kit.profile.half_hp) + u8::from(fighter.hp < 1);
        let in_hand = fighter.in_hand.map_or(u8::MAX, WeaponId::number);
        Footing {
            status: fighter.status - Status::DERIVED - FLEETING,
            carried: fighter.carried,
            rest: u32::from_le_bytes([who as u8 + 1, wounds, in_hand, fighter.on_floor.is_some().into()]),
        }
    }

    /// Fibonacci hashing.
    #[inline(always)]
    fn slot(self, slots: usize) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let key =
            self.status.bits() ^ (u64::from(self.rest) ^ self.carried.bits() << 32).wrapping_mul(GOLDEN);
        (key.wrapping_mul(GOLDEN) >> (u64::BITS - MOST_SLOTS.ilog2())) as usize & (slots - 1)
    }
}

impl Footings {
    pub fn new() -> Self {
        Footings::with_slots(FIRST_SLOTS)
    }

    fn with_slots(slots: usize) -> Self {
        Footings { slots: vec![Remembered::default(); slots], misses: 0 }
    }

    /// Does what `Fighter::refresh` does, if it remembers that. Says whether it did.
    #[inline(always)]
    pub fn recall(&self, who: usize, fighter: &mut Fighter, kit: &Kit) -> bool {
        let footing = Footing::of(who, fighter, kit);
        let slot = &self.slots[footing.slot(self.slots.len())];
        let is_known = slot.footing == footing;
        if is_known {
            fighter.status = (fighter.status - Status::DERIVED) | slot.status;
            fighter.derived = slot.derived;
        }
        is_known
    }

    /// Refreshes the fighter, and remembers the result.
    #[inline(never)]
    pub fn work_out(&mut self, who: usize, fighter: &mut Fighter, matchup: &Matchup) {
        let kit = matchup.kit(who);
        let footing = Footing::of(who, fighter, kit);
        fighter.refresh(kit, matchup);
        if footing.status.contains(Status::LINGERING) {
            return;
        }
        self.misses += 1;
        if self.misses > 2 * self.slots.len() && self.slots.len() < MOST_SLOTS {
            *self = Footings::with_slots(4 * self.slots.len());
        }
        let slot = footing.slot(self.slots.len());
        self.slots[slot] =
            Remembered { footing, status: fighter.status & Status::DERIVED, derived: fighter.derived };
    }
}
