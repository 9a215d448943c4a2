//! A setup compiled for playing: derived values worked out, and tactics turned into mask tests.

mod kit;
mod legality;
mod test;
mod upkeep;
mod watch;

pub use kit::Lists;
pub(super) use kit::{Blow, Deed, Kit, Known, Line, Means, Upkeep};
pub(super) use legality::{maneuver as needs_of_maneuver, restraining};
pub(super) use test::{Rest, Test};
pub(super) use watch::{Recall, Watch};

use super::carried::Carried;
use super::{Attack, MoveId, Named, Profile, Setup, System, Tried, Weapon, WeaponId};

#[derive(Clone, Debug)]
pub struct Matchup {
    setup: Setup,
    kits: Vec<Kit>,
    counted: Vec<(usize, Counted)>,
    armor_percent: [i32; Attack::COUNT],
    /// By number. No id names the places that lie between one fighter's and the next's.
    weapons: Vec<Weapon>,
    weapons_for: [Carried; Attack::COUNT],
    watch: Watch,
}

/// What one of a fighter's counters counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Tried(Tried),
    /// A line of its tactics.
    Tactic(usize),
    /// A line of its openings. `damage` counts only where the margin would have allowed another.
    Opening(usize),
}

impl Matchup {
    pub fn new(setup: Setup) -> Self {
        let (mut counted, watch) = (Vec::new(), Watch::new(&setup));
        let mut kits: Vec<Kit> =
            (0..setup.sheets.len()).map(|who| Kit::new(&setup, who, watch, &mut counted)).collect();
        for who in 0..kits.len() {
            (kits[who].upkeep, kits[who].free_moves) = Upkeep::new(&setup, &kits, who);
        }
        let armor_percent = std::array::from_fn(|attack| setup.rules.armor_percent(Attack::ALL[attack]));
        let weapons_for = std::array::from_fn(|attack| weapons_for(&setup, Attack::ALL[attack]));
        let mut weapons = Vec::new();
        for (id, &weapon) in numbered_weapons(&setup) {
            weapons.resize(usize::from(id.number()) + 1, weapon);
        }
        Matchup { setup, kits, counted, armor_percent, weapons, weapons_for, watch }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn fighters(&self) -> usize {
        self.kits.len()
    }

    pub fn profile(&self, fighter: usize) -> &Profile {
        &self.kits[fighter].profile
    }

    /// Whether a fighter knows a move, and has the stats that its condition asks for.
    pub fn could_use(&self, fighter: usize, id: MoveId) -> bool {
        self.setup.knows(fighter, id)
            && Test::new(&self.setup.moves[id].condition, self.profile(fighter)).is_some()
    }

    /// Whose each counter is, and what it counts. A line that can never be taken has one too.
    pub fn counted(&self) -> &[(usize, Counted)] {
        &self.counted
    }

    /// The share of armor that counts against an attack.
    pub fn armor_percent(&self, attack: Attack) -> i32 {
        self.armor_percent[attack as usize]
    }

    /// Some of the lines on a fighter's sheet, by their places there, in any order.
    pub fn lists(
        &self,
        fighter: usize,
        tactics: impl IntoIterator<Item = usize>,
        openings: impl IntoIterator<Item = usize>,
    ) -> Lists {
        fn picked<L: Clone>(
            lines: &[L],
            index: fn(&L) -> usize,
            places: impl IntoIterator<Item = usize>,
        ) -> Vec<L> {
            let found = places.into_iter().filter_map(|place| lines.binary_search_by_key(&place, index).ok());
            found.map(|at| lines[at].clone()).collect()
        }
        let all = &self.kits[fighter].lists;
        Lists {
            lines: picked(&all.lines, |line| line.index, tactics),
            openings: picked(&all.openings, |line| line.index, openings),
        }
    }

    /// Whether its duels write anything in `State::notes`.
    pub fn keeps_notes(&self) -> bool {
        self.watch.notes
    }

    /// Whether a plain blow is all there is to some of its turns.
    pub(super) fn may_have_routines(&self) -> bool {
        let is_watched =
            self.watch.turns || self.watch.acts || self.kits.iter().any(|kit| kit.upkeep.follows_up());
        self.setup.system != System::Aif && !is_watched
    }

    pub(super) fn watch(&self) -> Watch {
        self.watch
    }

    pub(super) fn kit(&self, fighter: usize) -> &Kit {
        &self.kits[fighter]
    }

    /// All those of the right kind, whoever has them.
    #[inline(always)]
    pub(super) fn weapons_for(&self, attack: Attack) -> Carried {
        self.weapons_for[attack as usize]
    }

    #[inline(always)]
    pub(super) fn weapon(&self, id: WeaponId) -> &Weapon {
        &self.weapons[usize::from(id.number())]
    }

    #[inline(always)]
    pub(super) fn weapon_in(&self, hand: Option<WeaponId>) -> Option<&Weapon> {
        hand.map(|id| self.weapon(id))
    }
}

fn numbered_weapons(setup: &Setup) -> impl Iterator<Item = (WeaponId, &Weapon)> {
    setup.sheets.iter().enumerate().flat_map(|(owner, sheet)| {
        sheet.weapons.iter().enumerate().map(move |(slot, weapon)| (WeaponId::new(owner, slot), weapon))
    })
}

fn weapons_for(setup: &Setup, attack: Attack) -> Carried {
    numbered_weapons(setup).filter(|(_, weapon)| weapon.is_for(attack)).map(|(id, _)| id).collect()
}
