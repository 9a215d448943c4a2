//! What things other than damage are worth to a fighter, in its enemy's HP.
//!
//! These are rough, and no figure is ever reported from them. They rank the lines that the pilot then tries.

use super::attacker::{Attacker, Scene};
use super::odds;
use super::restraints::{can_floor, side_force};
use crate::rules::{
    Aim, Applies, Attack, Disarm, Effects, Harm, Injury, Location, MoveCheck, MoveId, Named, Opening,
    Profile, RestraintKind, Setup, System, Targeting, When,
};

/// How much of a turn's result one point on a check adds.
const POINT: f64 = 0.13;

/// No fight is expected to last longer, in rounds.
pub const LONG_FIGHT: f64 = 12.0;

pub struct Outlook<'a> {
    pub setup: &'a Setup,
    pub who: usize,
    pub own: Attacker<'a>,
    pub theirs: Attacker<'a>,
    pub moves: Vec<MoveId>,
    /// Its plain attacks' damage in a turn.
    pub pace: f64,
    /// The rounds that the fight is expected to last.
    pub rounds: f64,
    /// Whether it is so far ahead that it should take no risks.
    pub is_favorite: bool,
    /// The fighters on its side, itself included.
    pub allies: usize,
    /// What it gains when its enemy loses a turn.
    pub tempo: f64,
    /// The share of the enemy's damage that comes from being armed.
    pub weapon_share: f64,
    /// What the enemy's weapon would add to its own pace.
    loot: f64,
    /// Its pace against an enemy who is held or locked.
    pub pinned_pace: f64,
    /// What its best opening is worth.
    pub best_opening: f64,
}

impl<'a> Outlook<'a> {
    /// Against the enemy that it goes for first.
    pub fn new(setup: &'a Setup, who: usize) -> Self {
        let enemies = setup.enemies(who);
        let by_hp = setup.sheets[who].target == Targeting::Weakest;
        let foe = enemies.clone().min_by_key(|&enemy| by_hp.then(|| Profile::new(setup, enemy).hp));
        let foe = foe.expect("a duel has two sides");
        let (own, theirs) = (Attacker::new(setup, who, foe), Attacker::new(setup, foe, who));
        let (scene, their_scene) = (Scene::with(own.sheet.weapon()), Scene::with(own.foe.weapon()));
        // Even one who cannot get through the armor has some use for a turn.
        let pace = own.pace(scene).max(own.to_win / 200.0);
        let their_pace = theirs.pace(their_scene).max(theirs.to_win / 200.0);
        let allies = setup.sheets.len() - enemies.clone().count();
        let mut outlook = Outlook {
            setup,
            who,
            moves: setup.known_moves(who),
            pace,
            rounds: (own.to_win / pace).min(theirs.to_win / their_pace).clamp(1.0, LONG_FIGHT),
            is_favorite: 1.4 * own.to_win / pace < theirs.to_win / their_pace,
            allies,
            tempo: pace * allies as f64 / enemies.count() as f64,
            weapon_share: (theirs.pace(their_scene) - theirs.pace(Scene::with(None))).max(0.0) / their_pace,
            loot: if scene.weapon.is_some() { 0.0 } else { (own.pace(their_scene) - pace).max(0.0) },
            pinned_pace: own.pace(Scene { pinned: true, ..scene }),
            best_opening: 0.0,
            own,
            theirs,
        };
        if setup.system != System::Red {
            let openings = Opening::ALL.iter().filter_map(|&opening| outlook.opening(opening));
            outlook.best_opening = openings.fold(0.0, f64::max);
        }
        outlook
    }

    /// The turns that are left to profit from something gained now.
    fn turns_left(&self) -> f64 {
        (self.rounds - 1.0).max(0.5)
    }

    /// What so many points on one kind of check come to over so many turns.
    fn edge(&self, points: i32, turns: f64) -> f64 {
        POINT * f64::from(points) * turns.min(self.turns_left()) * self.pace
    }

    pub fn disarming(&self, how: Disarm) -> f64 {
        if self.own.foe.weapon().is_none_or(|weapon| weapon.fixed && how != Disarm::Break) {
            return 0.0;
        }
        // The fight gets longer as the enemy gets weaker.
        let weakened = self.weapon_share / (1.0 - self.weapon_share).max(0.25);
        let for_good = (weakened * self.turns_left() * self.tempo).min(self.own.to_win);
        match how {
            Disarm::Take if self.own.sheet.weapon().is_none() => for_good + self.loot * self.turns_left(),
            Disarm::Break => for_good,
            _ => for_good.min(self.tempo),
        }
    }

    /// The chance that getting up costs the enemy its Action.
    fn stays_down(&self) -> f64 {
        let foe = &self.theirs;
        let recovers = self.setup.moves.iter().enumerate().filter_map(|(id, special)| {
            let knows =
                special.enabled && foe.sheet.level(special.style) >= 1 && !foe.sheet.without.contains(&id);
            (knows && special.when == When::GetUp && special.success.keep_action).then(|| {
                match special.check {
                    MoveCheck::Dv(dv) => foe.makes(foe.profile.move_base(foe.sheet, special), dv),
                    _ => 1.0,
                }
            })
        });
        1.0 - recovers.fold(0.0, f64::max)
    }

    pub fn flooring(&self) -> f64 {
        let helpers = (self.allies - 1) as f64 * (self.pinned_pace - self.pace).max(0.0) / 2.0;
        match self.setup.system {
            _ if self.setup.rules.prone_defense >= 0 => 0.0,
            System::Aif => 0.4 * self.tempo + helpers,
            _ => {
                (self.stays_down() * self.tempo).min(self.edge(-self.setup.rules.prone_defense, 1.0))
                    + helpers
            }
        }
    }

    pub fn injuring(&self, injury: Injury) -> f64 {
        let lasting = match injury {
            Injury::SpinalInjury => self.tempo,
            Injury::BrainInjury | Injury::Concussion => self.edge(4, LONG_FIGHT),
            Injury::TornMuscle => self.edge(2, LONG_FIGHT),
            Injury::DismemberedLeg => (self.pinned_pace - self.pace).max(0.0) * self.turns_left(),
            Injury::CrushedFingers => self.weapon_share * self.edge(4, LONG_FIGHT),
            _ if Injury::COST_A_HAND.contains(&injury) => self.disarming(Disarm::Drop),
            _ => 0.0,
        };
        f64::from(self.setup.rules.injury_damage) + lasting
    }

    fn harming(&self, harm: &Harm, aim: Option<Aim>) -> f64 {
        let lingering = harm.modifier.map_or(0.0, |modifier| {
            let checks = if modifier.on == Applies::Checks { 2 } else { 1 };
            self.edge(-modifier.amount * checks, modifier.turns.into())
        });
        harm.damage.map_or(0.0, |damage| self.own.harm(damage, Location::aimed_at(aim)))
            + harm.injury.map_or(0.0, |injury| self.injuring(injury))
            + if harm.prone { self.flooring() } else { 0.0 }
            + harm.disarm.map_or(0.0, |how| self.disarming(how))
            + 0.4 * f64::from(harm.armor_loss.min(self.own.foe.armor.body)) * self.turns_left()
            + if harm.lose_action { self.tempo } else { 0.0 }
            + lingering
    }

    /// What befalls the user counts against it, as much as it would count for it on the enemy.
    pub fn effects(&self, effects: &Effects, aim: Option<Aim>) -> f64 {
        self.harming(&effects.target, aim) - self.harming(&effects.own, None)
            + if effects.throw { f64::from(self.own.sheet.body) + self.flooring() } else { 0.0 }
            + effects.restrain.map_or(0.0, |kind| self.restraining(kind))
    }

    /// `None` if it can never take this opening against this enemy.
    pub fn opening(&self, opening: Opening) -> Option<f64> {
        let (own, rules) = (&self.own, &self.setup.rules);
        let loose = own.foe.weapon().filter(|weapon| !weapon.fixed);
        match opening {
            Opening::Damage => None,
            Opening::DisarmTake => {
                loose.filter(|_| own.sheet.weapon().is_none()).map(|_| self.disarming(Disarm::Take))
            }
            Opening::DisarmDrop => loose.map(|_| self.disarming(Disarm::Drop)),
            Opening::DisarmBreak => {
                let (dice, unarmed) = own.profile.unarmed_damage(own.is_aif());
                let breaks = odds::pools(dice, 0).at_least(own.foe.weapon()?.durability - unarmed);
                (breaks > 0.0).then(|| breaks * self.disarming(Disarm::Break))
            }
            Opening::MakeProne => can_floor(own).then(|| self.flooring()),
            Opening::Hold => (!rules.is_futile(side_force(own), own.foe_profile.force))
                .then(|| self.restraining(RestraintKind::Hold)),
            Opening::JointLock => Some(self.restraining(RestraintKind::Lock)),
        }
    }

    /// The damage that an opening replaces.
    pub fn given_up(&self, attack: Attack) -> f64 {
        if self.own.is_aif() {
            self.own.aif_harm(attack, None).1
        } else {
            self.own.harm(self.own.damage_of(attack, None), Location::Body)
        }
    }
}
