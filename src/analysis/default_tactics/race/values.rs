//! What each turn of a race is worth, if both play their best from there on.

use std::array::from_fn;

use super::model::{ATTACKS, ByDice, DICE, Gamble, HITS, Race, Swing, Turn, WIDE};
use crate::rules::USUAL_DICE;

/// Each attack with each count of dice, and then these.
pub const WAIT: usize = ATTACKS.len() * DICE;
pub const ESCAPE: usize = WAIT + 1;
pub const CHOICES: usize = ESCAPE + 1;

pub const ILLEGAL: f32 = f32::NEG_INFINITY;

/// The dice that are left after an `escape`.
pub const KEPT_BY_ESCAPING: usize = DICE - USUAL_DICE as usize;

/// What it is worth, beside a win, to take all of the enemy's stamina. Without that, a fighter who is sure to lose
/// would have no reason to do anything.
const SPITE: f32 = 0.02;

/// Turns that lead to each other with no harm done are gone over until they change by less than this.
const SETTLED: f32 = 1e-3;
const MOST_SWEEPS: usize = 30;

/// How many steps of stamina each seat has lost.
pub type Lost = [usize; 2];

/// To the fighter whose turn it is, and to its enemy. A draw is worth nothing to either.
pub type Worth = [ByDice; 2];

const LOST: Worth = [[0.0; DICE + 1], [1.0; DICE + 1]];

/// By attack and kind of hit.
pub type ByHit<T> = [[T; HITS]; ATTACKS.len()];

pub struct Values<'a> {
    race: &'a Race<'a>,
    /// Every loss that blows can come to, the slightest first.
    pub losses: Vec<Lost>,
    /// By [`Values::place`]: what it is worth to hand over that turn, by the dice kept.
    worth: Vec<Worth>,
}

impl<'a> Values<'a> {
    pub fn of(race: &'a Race) -> Self {
        let [first, second] = [0, 1].map(|seat| possible_losses(race, seat));
        let losses: Vec<Lost> =
            first.iter().flat_map(|&one| second.iter().map(move |&other| [one, other])).collect();
        let room = race.stamina.iter().map(|each| each.stays_up.len()).product::<usize>() * race.turns.len();
        let mut values = Values { race, losses: losses.clone(), worth: vec![Worth::default(); room] };
        let mut here = vec![[[0.5; DICE + 1]; 2]; race.turns.len()];
        for lost in losses.into_iter().rev() {
            let landed: Vec<_> = race.turns.iter().map(|turn| values.landed(turn, lost)).collect();
            settle(race, &landed, &mut here);
            let start = values.place(lost, 0);
            values.worth[start..][..here.len()].copy_from_slice(&here);
        }
        values
    }

    pub fn room(&self) -> usize {
        self.worth.len()
    }

    pub fn place(&self, lost: Lost, turn: usize) -> usize {
        (lost[0] * self.race.stamina[1].stays_up.len() + lost[1]) * self.race.turns.len() + turn
    }

    /// By turn.
    pub fn at(&self, lost: Lost) -> &[Worth] {
        &self.worth[self.place(lost, 0)..][..self.race.turns.len()]
    }

    /// The chance that the enemy is still up after losing so many more steps and, if there is one, where its turn is.
    pub fn after_blow(&self, turn: &Turn, mut lost: Lost, steps: usize) -> (f32, Option<usize>) {
        let foe = 1 - turn.situation.who;
        lost[foe] += steps;
        match self.race.stamina[foe].stays_up.get(lost[foe]) {
            Some(&stays_up) => (stays_up, turn.then.map(|then| self.place(lost, then))),
            None => (0.0, None),
        }
    }

    /// What each hit is worth, by the dice that the attacker has kept.
    pub fn landed(&self, turn: &Turn, lost: Lost) -> ByHit<Worth> {
        let foe = 1 - turn.situation.who;
        let whole = self.race.stamina[foe].stays_up.len();
        let worth = |damage: &Vec<(usize, f32)>| {
            let (mut sum, mut won) = (Worth::default(), 0.0);
            for &(steps, chance) in damage {
                let (stays_up, next) = self.after_blow(turn, lost, steps);
                add_worth(&mut sum, next.map_or(&LOST, |next| &self.worth[next]), chance * stays_up);
                won += chance * (1.0 - stays_up + SPITE * steps.min(whole - lost[foe]) as f32 / whole as f32);
            }
            [sum[0].map(|own| own + won), sum[1]]
        };
        let each_hit = |swing: &Swing| swing.damage.each_ref().map(worth);
        turn.attacks.each_ref().map(|swing| swing.as_ref().map(each_hit).unwrap_or_default())
    }
}

fn possible_losses(race: &Race, seat: usize) -> Vec<usize> {
    let swings = race
        .turns
        .iter()
        .filter(|turn| turn.situation.who != seat)
        .flat_map(|turn| turn.attacks.iter().flatten());
    let mut blows: Vec<usize> =
        swings.flat_map(|swing| swing.damage.iter().flatten().map(|each| each.0)).collect();
    blows.sort_unstable();
    blows.dedup();
    let mut losses = vec![0];
    for lost in 1..race.stamina[seat].stays_up.len() {
        if losses.iter().any(|earlier| blows.contains(&(lost - earlier))) {
            losses.push(lost);
        }
    }
    losses
}

/// `here` starts as a guess.
fn settle(race: &Race, landed: &[ByHit<Worth>], here: &mut [Worth]) {
    for _ in 0..MOST_SWEEPS {
        let mut most: f32 = 0.0;
        for (index, turn) in race.turns.iter().enumerate().rev() {
            let [own, theirs] = best(turn, &choices(turn, &landed[index], here));
            let now = [theirs, own].map(|worth| worth.map(|worth| worth * race.goes_on));
            most = (0..=DICE).fold(most, |most, kept| most.max((now[1][kept] - here[index][1][kept]).abs()));
            here[index] = now;
        }
        if most < SETTLED {
            return;
        }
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

/// What each choice is worth, by the dice that the enemy has kept. `here` is every turn's worth at this stamina.
pub fn choices(turn: &Turn, landed: &ByHit<Worth>, here: &[Worth]) -> [Worth; CHOICES] {
    let (missed, mut landed) = (missed(turn, here), *landed);
    for &(_, gamble) in &turn.openings {
        landed[0][WIDE] = better(landed[0][WIDE], gambled(turn, gamble, here));
    }
    let keeping = |worth: Worth, kept: usize| worth.map(|worth| [worth[kept]; DICE + 1]);
    let mut choices = [[[ILLEGAL; DICE + 1]; 2]; CHOICES];
    for (attack, swing) in turn.attacks.iter().enumerate() {
        for (less_one, odds) in swing.iter().flat_map(|swing| swing.odds.iter().enumerate()) {
            let kept = DICE - 1 - less_one;
            let mut worth = keeping(missed, kept);
            for (whose, hit) in (0..2).flat_map(|whose| (0..HITS).map(move |hit| (whose, hit))) {
                add(&mut worth[whose], &odds[hit], landed[attack][hit][whose][kept] - missed[whose][kept]);
            }
            choices[attack * DICE + less_one] = worth;
        }
    }
    choices[WAIT] = keeping(missed, DICE);
    if let Some(escape) = turn.escape {
        choices[ESCAPE] = keeping(gambled(turn, escape, here), KEPT_BY_ESCAPING);
    }
    choices
}

fn best(turn: &Turn, choices: &[Worth; CHOICES]) -> Worth {
    let mut waiting = choices[WAIT];
    if !turn.may_sit_tight {
        waiting[0][DICE] = ILLEGAL;
    }
    choices[..WAIT].iter().copied().fold(better(choices[ESCAPE], waiting), better)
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

fn add_worth(sum: &mut Worth, more: &Worth, times: f32) {
    (0..2).for_each(|whose| add(&mut sum[whose], &more[whose], times));
}
