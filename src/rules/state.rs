//! What changes during a duel.

use super::carried::{Carried, WeaponId};
use super::group::Group;
use super::matchup::{Blow, Kit, Matchup};
use super::notes::Notes;
use super::status::Status;
use super::total::Total;
use super::{
    Applies, Attack, Defeat, Injury, MAX_RATIONED_MOVES, MAX_WEAPONS, Named, Outcome, RestraintKind, System,
    Weapon,
};

/// How many lingering modifiers a fighter can be under. One more replaces the one that is nearest its end.
pub const MAX_LINGERING: usize = 4;

/// A duel between any two attacks. `N` is its room for fighters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<const N: usize> {
    pub fighters: [Fighter; N],
    /// Blank, unless the matchup has homebrew that keeps them.
    pub notes: [Notes<N>; N],
    pub order: [u8; N],
    /// Whose turn it is, as a place in `order`.
    pub up: u8,
    pub round: u16,
    /// Those still in the fight.
    pub standing: Group,
    pub turn: Turn,
    pub outcome: Option<Outcome>,
}

/// What has happened in the turn so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    pub who: u8,
    pub target: u8,
    pub attacks: i32,
    pub hits: u8,
    pub melee_hits: u8,
    /// `aif`: dice spent.
    pub dice: u8,
    pub choked: bool,
    pub got_up: bool,
    /// It has taken an Action that may leave it another.
    pub kept_action: bool,
    /// A change has left the first attack of a pair with ROF 1.
    pub pair_is_over: bool,
    /// How often anyone has come within reach or left it, where that is a moment.
    pub crossings: u16,
    /// The last line taken ends in `then retreat`.
    pub retreats: bool,
    /// LUCK that the line offers to its first check.
    pub luck: i16,
    pub moved: i16,
    pub moved_on_foot: i16,
    /// The second attack of a pair, still to come.
    pub second: Option<Blow>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub status: Status,
    pub hp: i32,
    /// By [`Location`](super::Location).
    pub sp: [i32; 2],
    pub position: i32,
    pub luck: i16,
    pub death_save_penalty: i16,
    /// The one in hand included.
    pub carried: Carried,
    pub in_hand: Option<WeaponId>,
    pub on_floor: Option<WeaponId>,
    /// For each weapon that it brought, whoever has that now.
    pub rounds_spent: [u16; MAX_WEAPONS],
    pub jammed: [bool; MAX_WEAPONS],
    /// Kept only if it goes for the nearest enemy.
    pub last_target: Option<u8>,
    /// Those whose melee attacks missed it since its last turn ended. Kept only if something asks.
    pub dodged: Group,
    /// `aif`: the dice left for its defense.
    pub defense_dice: u8,

    /// Those who hold it, or hang on to it.
    pub holders: Group,
    pub turns_restrained: u16,
    pub grip_penalty: i16,
    /// Whom it holds or hangs on to, and how many of those who do so came before it.
    pub victim: u8,
    pub rank: u8,
    pub chokes: u16,

    pub lingering: [Lingers; MAX_LINGERING],
    pub uses_this_turn: [u8; MAX_RATIONED_MOVES],
    pub uses_this_duel: [u8; MAX_RATIONED_MOVES],

    // These follow from the above, and `refresh` keeps them so.
    /// By [`Applies`].
    pub lingering_sums: [i16; Applies::ALL.len()],
    pub derived: Derived,
}

/// The figures that a fighter's rolls need, as it stands now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Derived {
    /// Each unaimed attack's modified base and damage dice, with the weapon in hand.
    pub attack: [i32; Attack::COUNT],
    pub dice: [u8; Attack::COUNT],
    pub evasion: i32,
    pub general_modifier: i32,
    pub defense_modifier: i32,
    /// The least margin with which it hits.
    pub least_margin: i32,
    /// Its current MOVE.
    pub movement: i32,
    /// With less HP than this, it needs a new look.
    pub alarm: i32,
    /// The carried weapons that it has the hands for.
    pub wieldable: Carried,
}

/// A lingering modifier. With no turns left it is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lingers {
    pub amount: i16,
    pub turns: u8,
    pub on: Option<Applies>,
    pub from_move: u8,
}

impl Fighter {
    pub fn is(&self, any: Status) -> bool {
        self.status.intersects(any)
    }

    pub fn has(&self, injury: Injury) -> bool {
        self.is(injury.into())
    }

    pub fn restraint(&self) -> Option<RestraintKind> {
        RestraintKind::ALL.iter().copied().find(|&kind| self.is(kind.into()))
    }

    pub fn hands(&self) -> i32 {
        (2 - Injury::COST_A_HAND.into_iter().filter(|&injury| self.has(injury)).count() as i32).max(0)
    }

    /// Usable hands that are not holding anyone.
    pub fn spare_hands(&self) -> i32 {
        self.hands() - i32::from(self.is(Status::HOLDING))
    }

    /// A weapon needs a spare hand. A two-handed one needs both, and no part in any restraint, but for a melee
    /// weapon at BODY 8.
    #[inline(always)]
    pub fn has_hands_for(&self, weapon: &Weapon, kit: &Kit) -> bool {
        let is_strong_enough = weapon.gun.is_none() && kit.sheet.body >= 8;
        if weapon.two_handed && !is_strong_enough {
            self.hands() == 2 && !self.is(Status::ENTANGLED)
        } else {
            self.spare_hands() > 0
        }
    }

    fn movement(&self, kit: &Kit) -> i32 {
        if let Some(mount) = kit.sheet.mount.filter(|_| self.is(Status::MOUNTED)) {
            return mount;
        }
        if kit.profile.movement == 0 {
            return 0;
        }
        let penalty = 2 * i32::from(self.has(Injury::CollapsedLung))
            + 4 * i32::from(self.has(Injury::BrokenLeg))
            + 6 * i32::from(self.has(Injury::DismemberedLeg))
            + 6 * i32::from(self.is(Status::MORTALLY_WOUNDED));
        (kit.profile.movement - penalty).max(1)
    }

    /// Works out again all that follows from its state. Whatever this reads must be part of a `Footing`.
    pub fn refresh(&mut self, kit: &Kit, matchup: &Matchup) {
        let (setup, weapon) = (matchup.setup(), matchup.weapon_in(self.in_hand));
        let fights_on = setup.system != System::Aif && setup.rules.defeat == Defeat::Dead;
        self.status -= Status::DERIVED;
        self.add_up_lingering();
        self.status |= self.condition(matchup)
            | Status::WOUNDED.when(self.hp < kit.profile.half_hp)
            | Status::MORTALLY_WOUNDED.when(self.hp < 1 && fights_on);
        let wieldable = self.carried.filter(|&id| self.has_hands_for(matchup.weapon(id), kit)).collect();
        self.status |= self.means_of_attack(wieldable, kit, matchup);
        let general = self.general(0, kit, matchup).sum();
        let total = |attack: Attack| {
            let base = Total::of(kit.profile.attack_base(&kit.sheet, attack, weapon) + general);
            self.with_attack_modifiers(base, attack, kit, matchup).sum()
        };
        let if_armed = |attack| if weapon.is_some() { total(attack) } else { 0 };
        self.derived = Derived {
            attack: [
                total(Attack::Strike),
                total(Attack::Punch),
                if_armed(Attack::Weapon),
                if_armed(Attack::Shoot),
                if_armed(Attack::Autofire),
            ],
            dice: std::array::from_fn(|attack| kit.profile.damage_dice(Attack::ALL[attack], weapon)),
            evasion: self.evasion_total(kit, matchup).sum(),
            general_modifier: general,
            defense_modifier: self.defense(0, kit, matchup).sum(),
            least_margin: if self.is(Status::HELD) { setup.rules.held_attack_margin } else { 1 },
            movement: self.movement(kit),
            alarm: match self.hp {
                ..1 => i32::MAX,
                _ if self.is(Status::WOUNDED) => 1,
                _ => kit.profile.half_hp.max(1),
            },
            wieldable,
        };
    }

    fn add_up_lingering(&mut self) {
        if self.is(Status::LINGERING) {
            self.lingering_sums = Default::default();
            for Lingers { amount, on, .. } in self.lingering {
                on.into_iter().for_each(|on| self.lingering_sums[on as usize] += amount);
            }
            self.status.set(Status::LINGERING, self.lingering.iter().any(|modifier| modifier.turns > 0));
        }
    }

    fn condition(&self, matchup: &Matchup) -> Status {
        let (setup, weapon) = (matchup.setup(), matchup.weapon_in(self.in_hand));
        let restrained = self.is(Status::GRABBED | Status::HELD_OR_LOCKED);
        let in_hold_or_lock = self.is(Status::HOLDING) && !self.is(Status::GRABBING);
        Status::RESTRAINED.when(restrained)
            | Status::CAN_TRAVEL.when(!restrained && !self.is(Status::PRONE | Status::OFF_BALANCE))
            | Status::HAS_HAND.when(self.hands() > 0)
            | Status::ARMED.when(weapon.is_some())
            | Status::DISARMABLE.when(weapon.is_some_and(|weapon| !weapon.fixed))
            | Status::FREE_HAND.when(self.spare_hands() > i32::from(weapon.is_some()))
            | Status::WEAPON_ON_FLOOR.when(self.on_floor.is_some())
            | Status::ONLY_HOLDS.when(in_hold_or_lock && !setup.rules.holder_attacks)
    }

    fn means_of_attack(&self, wieldable: Carried, kit: &Kit, matchup: &Matchup) -> Status {
        let mut means =
            Status::CAN_STRIKE.when(kit.can_strike) | Status::CAN_PUNCH.when(self.is(Status::HAS_HAND));
        for weapon in wieldable.map(|id| matchup.weapon(id)) {
            if !self.is(Status::HELD_OR_LOCKED) {
                means |= Status::CAN_WIELD.when(weapon.gun.is_none())
                    | Status::CAN_SHOOT.when(weapon.gun.is_some() && !self.is(Status::KEPT_FROM_SHOOTING))
                    | Status::QUICK_WEAPON.when(weapon.is_quick());
            }
        }
        means.when(!self.is(Status::ONLY_HOLDS))
    }
}
