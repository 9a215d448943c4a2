//! Remembers what `Fighter::refresh` came to. Fighters pass through the same few states duel after duel, and working
//! each out afresh would be a quarter of a fight with grabs.

use super::carried::{Carried, WeaponId};
use super::matchup::{Kit, Matchup};
use super::state::{Derived, Fighter};
use super::status::Status;

const SLOT_BITS: u32 = 7;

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
pub struct Footings([Remembered; 1 << SLOT_BITS]);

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
    fn slot(self) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let key =
            self.status.bits() ^ (u64::from(self.rest) ^ self.carried.bits() << 32).wrapping_mul(GOLDEN);
        (key.wrapping_mul(GOLDEN) >> (u64::BITS - SLOT_BITS)) as usize
    }
}

impl Footings {
    pub fn new() -> Self {
        Footings([Remembered::default(); _])
    }

    /// Does what `Fighter::refresh` does.
    #[inline(never)]
    pub fn refresh(&mut self, who: usize, fighter: &mut Fighter, kit: &Kit, matchup: &Matchup) {
        if fighter.is(Status::LINGERING) {
            return fighter.refresh(kit, matchup);
        }
        let footing = Footing::of(who, fighter, kit);
        let slot = &mut self.0[footing.slot()];
        if slot.footing == footing {
            fighter.status = (fighter.status - Status::DERIVED) | slot.status;
            fighter.derived = slot.derived;
        } else {
            fighter.refresh(kit, matchup);
            *slot =
                Remembered { footing, status: fighter.status & Status::DERIVED, derived: fighter.derived };
        }
    }
}
