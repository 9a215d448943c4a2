//! The turns that a race can come to, and the odds of each choice in them. None of that depends on stamina.

use indexmap::IndexSet;

use crate::rules::{Attack, DEAD_AT, DICE_PER_ROUND, Opening, RestraintKind, Setup, Weapon};
use crate::study::default_tactics::attacker::Attacker;
use crate::study::default_tactics::odds;
use crate::study::default_tactics::restraints::{can_restrain, escape_chance};

pub const DICE: usize = DICE_PER_ROUND as usize;

/// A number for each count of dice that a fighter may have kept for its defense.
pub type ByDice = [f32; DICE + 1];

/// Stamina is counted in coarser steps if it would take more than this many.
const MOST_STEPS: i32 = 40;

/// A submission that takes longer than this is left out.
const LONGEST_SUBMISSION: i32 = 5;

/// The chance that time runs out in a turn, times the round limit. Far more makes fighters rash, and with none two
/// who are safe behind their dice would never attack.
const IMPATIENCE: f32 = 0.1;

pub const ATTACKS: [Attack; 2] = [Attack::Strike, Attack::Weapon];

/// A nick, a plain hit, and a hit by the margin of an opening.
pub const HITS: usize = 3;
pub const WIDE: usize = 2;

/// A fighter's seat is its place in the setup.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub who: usize,
    /// Whose weapon each has in hand.
    pub weapons: [Option<usize>; 2],
    pub restraint: Option<Restraint>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Restraint {
    pub kind: RestraintKind,
    pub victim: usize,
    /// Counted only toward a submission.
    turns: i32,
}

/// Other turns go by their places in [`Race::turns`].
pub struct Turn {
    pub situation: Situation,
    /// The enemy's turn, unless this one changes the situation. `None` if this one ends in submission.
    pub then: Option<usize>,
    /// By [`ATTACKS`], where legal.
    pub attacks: [Option<Swing>; 2],
    pub escape: Option<Gamble>,
    pub openings: Vec<(Opening, Gamble)>,
    /// Whether waiting gets it somewhere. Otherwise it never waits after its enemy has, so no two wait for ever.
    pub may_sit_tight: bool,
}

#[derive(Clone, Copy)]
pub struct Gamble {
    pub chance: f32,
    pub then: usize,
}

pub struct Swing {
    /// By the dice spent less 1, and the kind of hit.
    pub odds: [[ByDice; HITS]; DICE],
    /// By the kind of hit: the steps of stamina that it may take, with their chances.
    pub damage: [Vec<(usize, f32)>; HITS],
}

/// A fighter's stamina, as steps down from full.
pub struct Stamina {
    full: i32,
    step: i32,
    /// The chance of staying conscious at each step where there is one.
    pub stays_up: Vec<f32>,
}

impl Stamina {
    fn of(fighter: &Attacker) -> Self {
        let (full, willpower) = (fighter.profile.hp, fighter.profile.willpower);
        let stays_up = |left: i32| match left {
            1.. => 1.0,
            ..=DEAD_AT => 0.0,
            _ => 1.0 - odds::pools(2, 0).at_least(willpower + left) as f32,
        };
        let step = (full + MOST_STEPS - 1) / MOST_STEPS;
        let chances = (0..).map(|steps| stays_up(full - steps * step));
        Stamina { full, step, stays_up: chances.take_while(|&chance| chance > 1e-6).collect() }
    }

    fn left(&self, steps: usize) -> i32 {
        self.full - steps as i32 * self.step
    }
}

pub struct Race<'a> {
    pub fighters: [Attacker<'a>; 2],
    pub stamina: [Stamina; 2],
    pub turns: Vec<Turn>,
    /// The turns that it may start with.
    pub starts: Vec<usize>,
    /// The chance that time does not run out in a turn. It stands in for the round limit.
    pub goes_on: f32,
}

impl<'a> Race<'a> {
    /// `openings` are those that each seat may take.
    pub fn new(setup: &'a Setup, openings: [&[Opening]; 2]) -> Self {
        let fighters = [0, 1].map(|seat| Attacker::new(setup, seat, 1 - seat));
        let weapons = [0, 1].map(|seat| fighters[seat].sheet.weapon().map(|_| seat));
        let restraint = (setup.start.restraint.as_ref()).map(|start| Restraint {
            kind: start.kind,
            victim: start.victim,
            turns: 0,
        });
        let firsts = (0..2).filter(|&seat| setup.start.first.is_none_or(|first| first == seat));
        let mut known: IndexSet<_> = firsts.map(|who| Situation { who, weapons, restraint }).collect();
        let (stamina, starts) = (fighters.each_ref().map(Stamina::of), (0..known.len()).collect());
        let goes_on = 1.0 - IMPATIENCE / f32::from(setup.max_rounds);
        let mut race = Race { fighters, stamina, turns: Vec::new(), starts, goes_on };
        while let Some(&situation) = known.get_index(race.turns.len()) {
            let turn = race.turn(situation, openings[situation.who], &mut |next| known.insert_full(next).0);
            race.turns.push(turn);
        }
        race
    }

    /// Of the fighter whose turn it is, and of its enemy. `lost` is in steps, by seat.
    pub fn stamina_left(&self, turn: &Turn, lost: [usize; 2]) -> [i32; 2] {
        let who = turn.situation.who;
        [who, 1 - who].map(|seat| self.stamina[seat].left(lost[seat]))
    }

    fn turn(&self, now: Situation, openings: &[Opening], place: &mut impl FnMut(Situation) -> usize) -> Turn {
        let (own, rules) = (&self.fighters[now.who], self.fighters[now.who].rules);
        let caught = now.restraint.filter(|restraint| restraint.victim == now.who);
        let holds = now.restraint.is_some() && caught.is_none();
        let submission =
            Some(rules.submission_turns).filter(|turns| (1..=LONGEST_SUBMISSION).contains(turns));
        let longer =
            caught.zip(submission).map(|(caught, _)| Restraint { turns: caught.turns + 1, ..caught });
        let next = Situation { who: 1 - now.who, restraint: longer.or(now.restraint), ..now };
        let submits = longer.is_some_and(|longer| Some(longer.turns) == submission);

        let may_attack = !holds || rules.holder_attacks;
        let is_legal =
            |attack| attack == Attack::Strike || (caught.is_none() && now.weapons[now.who].is_some());
        let mut gamble = |(chance, then): (f64, Situation)| {
            (chance > 0.0).then(|| Gamble { chance: chance as f32, then: place(then) })
        };
        let escape = caught.map(|caught| escape_chance(own, caught.kind, 0));
        let openings = openings.iter().filter(|_| caught.is_none() && may_attack);
        Turn {
            situation: now,
            attacks: ATTACKS.map(|attack| (may_attack && is_legal(attack)).then(|| self.swing(now, attack))),
            escape: escape.and_then(|chance| gamble((chance, Situation { restraint: None, ..next }))),
            openings: openings.filter_map(|&each| Some((each, gamble(self.opening(each, next)?)?))).collect(),
            may_sit_tight: holds && (submission.is_some() || !may_attack),
            then: (!submits).then(|| place(next)),
        }
    }

    /// The chance that it works, and what would become of the enemy's `next` turn.
    fn opening(&self, opening: Opening, next: Situation) -> Option<(f64, Situation)> {
        let (who, victim) = (1 - next.who, next.who);
        let (own, weapon) = (&self.fighters[who], self.weapon(next, victim));
        let restrain = |kind, chance| {
            let is_of_use = own.rules.holder_attacks || own.rules.submission_turns > 0;
            let restraint = Some(Restraint { kind, victim, turns: 0 });
            (next.restraint.is_none() && is_of_use && can_restrain(own, kind))
                .then_some((chance, Situation { restraint, ..next }))
        };
        let mut weapons = next.weapons;
        let taken = weapons[victim].take();
        match opening {
            Opening::Hold => restrain(RestraintKind::Hold, 1.0),
            Opening::JointLock => restrain(
                RestraintKind::Lock,
                1.0 - escape_chance(&self.fighters[victim], RestraintKind::Lock, 0),
            ),
            Opening::DisarmTake if !weapon?.fixed && weapons[who].is_none() => {
                weapons[who] = taken;
                Some((1.0, Situation { weapons, ..next }))
            }
            Opening::DisarmBreak if own.profile.unarmed_by_skill >= weapon?.durability => {
                Some((1.0, Situation { weapons, ..next }))
            }
            _ => None,
        }
    }

    fn weapon(&self, situation: Situation, seat: usize) -> Option<Weapon> {
        self.fighters[situation.weapons[seat]?].sheet.weapon()
    }

    fn swing(&self, now: Situation, attack: Attack) -> Swing {
        let (own, foe) = (&self.fighters[now.who], 1 - now.who);
        let (rules, is_in) =
            (own.rules, |seat| now.restraint.filter(|each| each.victim == seat).map(|each| each.kind));
        let skill = own.foe.hand_to_hand.max(now.weapons[foe].map_or(0, |_| own.foe.weapon_skill));
        let defense = own.foe_profile.defense + skill + is_in(foe).map_or(0, |_| rules.restrained_defense);
        let (penalty, least) = match is_in(now.who) {
            Some(RestraintKind::Lock) => (rules.locked_attack, 0),
            Some(_) => (0, rules.held_attack_margin),
            None => (0, 0),
        };
        let lead = own.profile.attack[attack as usize] + penalty - defense;
        let margins = [least, least.max(1), least.max(rules.opening_margin), i32::MAX / 2];
        let chance = |spent: usize, hit: usize, kept: usize| {
            let pools = odds::pools(spent as u8, kept as u8);
            (pools.at_least(margins[hit] - lead) - pools.at_least(margins[hit + 1] - lead)) as f32
        };
        let (dice, base) = match self.weapon(now, now.who).filter(|_| attack == Attack::Weapon) {
            Some(weapon) => (weapon.dice, weapon.bonus + own.profile.force_bonus),
            None => own.profile.unarmed_damage(true),
        };
        use std::array::from_fn;
        Swing {
            odds: from_fn(|less_one| from_fn(|hit| from_fn(|kept| chance(less_one + 1, hit, kept)))),
            damage: from_fn(|hit| damage(dice, base, hit, &self.stamina[foe])),
        }
    }
}

/// Every hit is taken to cost a step at least, so that the race always moves on.
fn damage(dice: u8, base: i32, hit: usize, stamina: &Stamina) -> Vec<(usize, f32)> {
    let vitals = if hit == WIDE { 1.0 } else { 1.0 / 3.0 };
    let mut chances = vec![0.0; stamina.stays_up.len() + 1];
    for (roll, chance) in odds::damage_rolls(dice) {
        for (times, share) in [(1, 1.0 - vitals), (2, vitals)] {
            let lost = (roll.total + base).max(0) * times / if hit == 0 { 2 } else { 1 };
            let steps = ((lost + stamina.step / 2) / stamina.step) as usize;
            chances[steps.clamp(1, stamina.stays_up.len())] += (chance * share) as f32;
        }
    }
    chances.into_iter().enumerate().filter(|each| each.1 > 0.0).collect()
}
