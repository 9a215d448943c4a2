//! The Actions open to a fighter, and what each is worth.

use super::attacker::{Scene, pairs};
use super::guess::Moment;
use super::outlook::Outlook;
use crate::rules::{
    Action, Aim, Attack, Disarm, Location, Maneuver, Move, MoveCheck, MoveId, Named, Opening, RestraintKind,
    System, Technique, When,
};

/// Of a fighter's special moves that are one attack, only so many are tried in pairs.
const MOST_PAIRED: usize = 3;

/// Spending more LUCK than this on one check is seldom of use.
const MOST_LUCK: i32 = 20;

impl Outlook<'_> {
    /// The special moves that it could ever use at this time, in their order.
    pub fn usable(&self, when: When) -> impl Iterator<Item = (MoveId, &Move)> {
        self.moves.iter().map(|&id| (id, &self.setup.moves[id])).filter(move |(_, special)| {
            special.when == when
                && special.luck <= self.own.sheet.luck
                && self.own.foresees(&special.condition) != Some(false)
        })
    }

    /// The openings that it could take, the best first, each with what it gains over a strike's damage.
    pub fn openings(&self) -> Vec<(Opening, f64)> {
        let unarmed = self.own.attacks(None).next().filter(|_| self.setup.system != System::Red);
        let Some(damage) = unarmed.map(|attack| self.given_up(attack)) else { return Vec::new() };
        best_first(
            Opening::ALL.iter().filter_map(|&opening| Some((opening, self.opening(opening)? - damage))),
        )
    }

    /// Its Actions of plain attacks, unaimed or at the head.
    pub fn plain_actions(&self, scene: Scene) -> Vec<Action> {
        let attacks = || self.own.attacks(scene.weapon);
        let quick = || attacks().filter(|&attack| pairs(attack, scene.weapon)).map(Technique::Attack);
        let twice = quick().map(|attack| Action::Pair(attack, attack));
        let mixed = quick().flat_map(|first| {
            quick().filter(move |&second| second != first).map(move |second| Action::Pair(first, second))
        });
        let slow = attacks().filter(|&attack| !pairs(attack, scene.weapon)).map(|attack| (attack, None));
        let singles = slow.chain(attacks().map(|attack| (attack, Some(Aim::Head))));
        twice
            .chain(mixed)
            .chain(singles.map(|(attack, aim)| Action::Single(Technique::Attack(attack), aim)))
            .collect()
    }

    /// The ways to use a special move as an Action, or in one.
    pub fn actions_with(&self, id: MoveId, scene: Scene) -> Vec<Action> {
        let (special, it) = (&self.setup.moves[id], Technique::Move(id));
        let mut actions = Vec::new();
        if special.when == When::Attack {
            let plain = self.own.attacks(scene.weapon).filter(|&attack| pairs(attack, scene.weapon));
            let others = self.usable(When::Attack).filter(|other| other.0 != id).take(MOST_PAIRED);
            for other in plain.map(Technique::Attack).chain(others.map(|other| Technique::Move(other.0))) {
                actions.extend([Action::Pair(it, other), Action::Pair(other, it)]);
            }
            let once = special.uses_per_turn == Some(1) || special.uses_per_duel == Some(1);
            actions.extend((!once).then_some(Action::Pair(it, it)));
        } else {
            actions.push(Action::Single(it, None));
        }
        actions.extend(special.at_head.map(|_| Action::Single(it, Some(Aim::Head))));
        actions
    }

    /// With LUCK on its first check.
    pub fn worth(&self, action: Action, luck: i32, scene: Scene) -> f64 {
        match action {
            Action::Other(Maneuver::Grab) => {
                self.own.outwrestles(luck) * self.restraining(RestraintKind::Grab)
            }
            Action::Other(Maneuver::Snatch) => self.own.outwrestles(luck) * self.disarming(Disarm::Take),
            Action::Other(_) => 0.0,
            Action::Single(only, aim) => {
                let blow = self.blow(only, aim, luck, &[], scene);
                blow.worth + self.follow_ups(&[blow], scene)
            }
            Action::Pair(first, second) => {
                let first = self.blow(first, None, luck, &[], scene);
                let after = |hit| self.blow(second, None, 0, &[(first.attack, hit)], scene);
                let (after_hit, after_miss) = (after(true), after(false));
                first.worth
                    + first.chance * after_hit.worth
                    + (1.0 - first.chance) * after_miss.worth
                    + self.follow_ups(&[first, after_hit], scene)
            }
        }
    }

    fn blow(
        &self,
        technique: Technique,
        aim: Option<Aim>,
        luck: i32,
        earlier: &[(Option<Attack>, bool)],
        scene: Scene,
    ) -> Blow {
        match technique {
            Technique::Attack(attack) => {
                let hits = |margin| self.own.hits(attack, aim, luck, margin, scene);
                let damage = self.own.damage_of(attack, scene.weapon);
                let harm = self.own.harm(damage, Location::aimed_at(aim));
                let opens = attack.is_unarmed() && aim.is_none() && !scene.pinned;
                let extra = match aim {
                    Some(Aim::Weapon) => hits(1) * self.own.pierces(damage) * self.disarming(Disarm::Drop),
                    _ if opens => hits(self.setup.rules.opening_margin) * (self.best_opening - harm).max(0.0),
                    _ => 0.0,
                };
                Blow { attack: Some(attack), chance: hits(1), worth: hits(1) * harm + extra }
            }
            Technique::Move(id) => {
                let special = &self.setup.moves[id];
                let needs_lead_in = !earlier.is_empty()
                    && !self.own.expects(&special.condition, Moment { blows: earlier, flags: &[] });
                let (chance, worth) =
                    if needs_lead_in { (0.0, 0.0) } else { self.attempt(special, aim, luck, scene) };
                Blow { attack: None, chance, worth }
            }
        }
    }

    /// A move's chance of success, and what a try is worth.
    pub fn attempt(&self, special: &Move, aim: Option<Aim>, luck: i32, scene: Scene) -> (f64, f64) {
        let own = &self.own;
        let base =
            own.profile.move_base(own.sheet, special) + luck + aim.map_or(0, |_| own.rules.aim_penalty);
        let chance = match special.check {
            MoveCheck::None => 1.0,
            MoveCheck::Dv(dv) => own.makes(base, dv),
            MoveCheck::Evasion => own.lands(base, 1, scene),
            MoveCheck::Opposed(skill) => own.outdoes(base, skill, scene),
        };
        let mut success = special.success;
        if let Some(at_head) = special.at_head.filter(|_| aim.is_some()) {
            success.target.injury = at_head.injury;
        }
        (chance, chance * self.effects(&success, aim) + (1.0 - chance) * self.effects(&special.failure, None))
    }

    /// The free moves that these blows may earn.
    fn follow_ups(&self, blows: &[Blow], scene: Scene) -> f64 {
        let mut worth = 0.0;
        for (_, special) in self.usable(When::Free) {
            for hits in 0..1 << blows.len() {
                let (mut outcome, mut chance) = ([(None, false); 2], 1.0);
                for (index, blow) in blows.iter().enumerate() {
                    outcome[index] = (blow.attack, hits >> index & 1 == 1);
                    chance *= if outcome[index].1 { blow.chance } else { 1.0 - blow.chance };
                }
                if self.own.expects(&special.condition, Moment { blows: &outcome[..blows.len()], flags: &[] })
                {
                    worth += chance * self.attempt(special, None, 0, scene).1;
                }
            }
        }
        worth
    }

    /// Whether an Action could meet the condition of a free move.
    pub fn may_earn(&self, special: &Move, action: Action) -> bool {
        let attack = |technique| if let Technique::Attack(attack) = technique { Some(attack) } else { None };
        let hits: Vec<_> = action.techniques().map(|technique| (attack(technique), true)).collect();
        !hits.is_empty() && self.own.expects(&special.condition, Moment { blows: &hits, flags: &[] })
    }

    pub fn ranked(
        &self,
        actions: impl IntoIterator<Item = Action>,
        luck: i32,
        scene: Scene,
    ) -> Vec<(Action, f64)> {
        best_first(actions.into_iter().map(|action| (action, self.worth(action, luck, scene))))
    }

    /// All the LUCK that it could usefully put on one check.
    pub fn all_luck(&self) -> i32 {
        self.own.sheet.luck.min(MOST_LUCK)
    }

    /// The LUCK to spend on each use of an Action that gains most, over a `usual` turn, in so many turns. The gain
    /// comes with it.
    pub fn best_luck(&self, action: Action, usual: f64, turns: f64, scene: Scene) -> (i32, f64) {
        let pool = self.own.sheet.luck;
        let shares = (1..=4).map(|uses| ((pool + uses - 1) / uses).min(MOST_LUCK));
        let gain = |luck: i32| {
            let uses = (f64::from(pool) / f64::from(luck.max(1))).clamp(1.0, turns.max(1.0));
            uses * (self.worth(action, luck, scene) - usual)
        };
        best_first(shares.take(pool.clamp(1, 4) as usize).map(|luck| (luck, gain(luck))))[0]
    }
}

#[derive(Clone, Copy)]
struct Blow {
    attack: Option<Attack>,
    chance: f64,
    worth: f64,
}

/// Equals keep their order.
pub fn best_first<T>(rated: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut rated: Vec<_> = rated.collect();
    rated.sort_by(|first, second| second.1.total_cmp(&first.1));
    rated
}
