//! The choices in one turn of a race, and what each is worth.

use std::array::from_fn;

use super::habits::Habit;
use super::model::{ATTACKS, ByDice, DICE, Gamble, HITS, Turn, WIDE};
use crate::rules::USUAL_DICE;

/// Each attack with each count of dice, and then these.
pub const WAIT: usize = ATTACKS.len() * DICE;
pub const ESCAPE: usize = WAIT + 1;
pub const CHOICES: usize = ESCAPE + 1;

pub const ILLEGAL: f32 = f32::NEG_INFINITY;

/// The dice that are left after an `escape`.
pub const KEPT_BY_ESCAPING: usize = DICE - USUAL_DICE as usize;

/// To the fighter whose turn it is, and to its enemy. A draw is worth nothing to either.
pub type Worth = [ByDice; 2];

pub const LOST: Worth = [[0.0; DICE + 1], [1.0; DICE + 1]];

/// By attack and kind of hit.
pub type ByHit<T> = [[T; HITS]; ATTACKS.len()];

/// What a turn may lead to, by the dice kept.
pub struct Outcomes<'a> {
    turn: &'a Turn,
    missed: Worth,
    escaping: Option<Worth>,
    landed: &'a ByHit<Worth>,
    /// A strike by the margin of an opening.
    opened: Worth,
}

impl<'a> Outcomes<'a> {
    /// `here` is every turn's worth at this stamina. With no `habit` it takes the best opening.
    #[inline(always)]
    pub fn new(turn: &'a Turn, landed: &'a ByHit<Worth>, here: &[Worth], habit: Option<Habit>) -> Self {
        let (mut offered, damage) = (turn.openings.iter(), landed[0][WIDE]);
        let worth = |gamble| gambled(turn, gamble, here);
        let opened = match habit {
            Some(habit) => offered.find(|each| each.0 == habit.opening).map_or(damage, |each| worth(each.1)),
            None => offered.fold(damage, |best, each| better(best, worth(each.1))),
        };
        Outcomes { turn, missed: missed(turn, here), escaping: turn.escape.map(worth), landed, opened }
    }

    /// By the dice that the enemy has kept.
    #[inline(always)]
    pub fn of(&self, choice: usize) -> Worth {
        let keeping = |worth: &Worth, kept: usize| from_fn(|whose| [worth[whose][kept]; DICE + 1]);
        let (attack, less_one) = (choice / DICE, choice % DICE);
        match (choice, self.turn.attacks.get(attack), &self.escaping) {
            (WAIT, ..) => keeping(&self.missed, DICE),
            (ESCAPE, _, Some(escaping)) => keeping(escaping, KEPT_BY_ESCAPING),
            (_, Some(Some(swing)), _) => {
                let kept = DICE - 1 - less_one;
                let mut worth: Worth = keeping(&self.missed, kept);
                for (hit, odds) in swing.odds[less_one].iter().enumerate() {
                    let landed =
                        if (attack, hit) == (0, WIDE) { &self.opened } else { &self.landed[attack][hit] };
                    for whose in 0..2 {
                        add(&mut worth[whose], odds, landed[whose][kept] - self.missed[whose][kept]);
                    }
                }
                worth
            }
            _ => [[ILLEGAL; DICE + 1]; 2],
        }
    }

    #[inline(always)]
    pub fn by_habit(&self, habit: Habit) -> Worth {
        let mut worth = self.of(habit.actions[0]);
        for dice in (1..=DICE).filter(|&dice| habit.actions[dice] != habit.actions[0]) {
            let other = self.of(habit.actions[dice]);
            (0..2).for_each(|whose| worth[whose][dice] = other[whose][dice]);
        }
        worth
    }

    /// Only one who `may_idle` waits after its enemy has.
    #[inline(always)]
    pub fn at_best(&self, may_idle: bool) -> Worth {
        let mut best = self.of(WAIT);
        if !self.turn.may_sit_tight && !may_idle {
            best[0][DICE] = ILLEGAL;
        }
        if self.escaping.is_some() {
            best = better(self.of(ESCAPE), best);
        }
        for attack in (0..ATTACKS.len()).filter(|&attack| self.turn.attacks[attack].is_some()) {
            for less_one in 0..DICE {
                best = better(best, self.of(attack * DICE + less_one));
            }
        }
        best
    }
}

/// What a turn that changes nothing is worth, by the dice kept.
fn missed(turn: &Turn, here: &[Worth]) -> Worth {
    turn.then.map_or(LOST, |then| here[then])
}

/// By the dice kept.
pub fn gambled(turn: &Turn, Gamble { chance, then }: Gamble, here: &[Worth]) -> Worth {
    let mut sum = Worth::default();
    add_worth(&mut sum, &here[then], chance);
    add_worth(&mut sum, &missed(turn, here), 1.0 - chance);
    sum
}

/// For the fighter whose turn it is.
fn better(one: Worth, other: Worth) -> Worth {
    from_fn(|whose| {
        from_fn(|dice| if one[0][dice] > other[0][dice] { one[whose][dice] } else { other[whose][dice] })
    })
}

pub fn add(sum: &mut ByDice, more: &ByDice, times: f32) {
    (0..=DICE).for_each(|dice| sum[dice] += more[dice] * times);
}

pub fn add_worth(sum: &mut Worth, more: &Worth, times: f32) {
    (0..2).for_each(|whose| add(&mut sum[whose], &more[whose], times));
}
