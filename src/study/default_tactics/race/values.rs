//! What each turn of a race is worth, if each plays its best or keeps to its lists from there on.

use super::choices::{ByHit, LOST, Outcomes, Worth, add_worth};
use super::habits::{Habit, Habits};
use super::model::{DICE, Race, Swing, Turn};
use crate::rules::USUAL_DICE;

/// What it is worth, beside a win, to take all of the enemy's stamina. Without that, a fighter who is sure to lose
/// would have no reason to do anything.
const SPITE: f32 = 0.02;

/// Turns that lead to each other with no harm done are gone over until they change by less than this. In a
/// stand-off the error is many times that.
const SETTLED: f32 = 2e-4;
const MOST_SWEEPS: usize = 60;

/// How many steps of stamina each seat has lost.
pub type Lost = [usize; 2];

pub struct Values<'a> {
    race: &'a Race<'a>,
    /// By seat. One who has none plays its best.
    habits: [Option<&'a Habits>; 2],
    /// Every loss that blows can come to, the slightest first.
    pub losses: Vec<Lost>,
    /// By [`Values::place`]: what it is worth to hand over that turn, by the dice kept.
    worth: Vec<Worth>,
}

impl<'a> Values<'a> {
    pub fn of(race: &'a Race, habits: [Option<&'a Habits>; 2]) -> Self {
        let [first, second] = [0, 1].map(|seat| possible_losses(race, seat));
        let losses: Vec<Lost> =
            first.iter().flat_map(|&one| second.iter().map(move |&other| [one, other])).collect();
        let room = race.stamina.iter().map(|each| each.stays_up.len()).product::<usize>() * race.turns.len();
        let mut values = Values { race, habits, losses: losses.clone(), worth: vec![Worth::default(); room] };
        let mut here = vec![[[0.5; DICE + 1]; 2]; race.turns.len()];
        for lost in losses.into_iter().rev() {
            let landed: Vec<_> = race.turns.iter().map(|turn| values.landed(turn, lost)).collect();
            let habits: Vec<_> = race.turns.iter().map(|turn| values.habit(turn, lost)).collect();
            settle(race, &landed, &habits, &mut here);
            let start = values.place(lost, 0);
            values.worth[start..][..here.len()].copy_from_slice(&here);
        }
        values
    }

    pub fn habit(&self, turn: &Turn, lost: Lost) -> Option<Habit> {
        Some(self.habits[turn.situation.who]?.at(turn, self.race.stamina_left(turn, lost)))
    }

    /// What the whole duel is worth to a seat.
    pub fn at_start(&self, seat: usize) -> f32 {
        let (race, here) = (self.race, self.at([0, 0]));
        let worth = |&turn: &usize| {
            here[turn][usize::from(race.turns[turn].situation.who == seat)][usize::from(USUAL_DICE)]
        };
        race.starts.iter().map(worth).sum::<f32>() / race.starts.len() as f32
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
fn settle(race: &Race, landed: &[ByHit<Worth>], habits: &[Option<Habit>], here: &mut [Worth]) {
    // Written tactics may outwait a list, so a reply may too.
    let may_idle = habits.iter().any(Option::is_some);
    for _ in 0..MOST_SWEEPS {
        let mut most: f32 = 0.0;
        for (index, turn) in race.turns.iter().enumerate().rev() {
            let outcomes = Outcomes::new(turn, &landed[index], here, habits[index]);
            let [own, theirs] = match habits[index] {
                Some(habit) => outcomes.by_habit(habit),
                None => outcomes.at_best(may_idle),
            };
            let now = [theirs, own].map(|worth| worth.map(|worth| worth * race.goes_on));
            let steps = now.as_flattened().iter().zip(here[index].as_flattened());
            most = steps.fold(most, |most, (now, was)| most.max((now - was).abs()));
            here[index] = now;
        }
        if most < SETTLED {
            return;
        }
    }
}
