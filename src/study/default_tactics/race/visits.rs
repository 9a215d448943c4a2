//! How often each decision of a race comes up, and so what a wrong choice in it costs.

use std::array::from_fn;

use super::choices::{ByHit, CHOICES, ESCAPE, ILLEGAL, KEPT_BY_ESCAPING, Outcomes, WAIT, add, gambled};
use super::model::{ByDice, DICE, Gamble, HITS, Race, Situation, Turn, WIDE};
use super::values::{Lost, Values};
use crate::rules::{Opening, USUAL_DICE};

/// A choice that is this much worse than the best is made half as often. An enemy may stray, and the lines must
/// still have an answer.
const SLIP: f32 = 0.03;

/// What comes up less often than this in a duel is passed over.
const RARE: f32 = 5e-5;
const MOST_SWEEPS: usize = 60;

/// The chance that the enemy ends a stand-off in its turn.
const CUT_SHORT: f32 = 0.2;

#[derive(Clone)]
pub struct Decision {
    pub situation: Situation,
    /// The fighter's own stamina, and its enemy's.
    pub stamina: [i32; 2],
    /// What the enemy has kept.
    pub dice: usize,
    /// By choice: what making it here adds to the chance of winning a duel. The best adds 0.
    pub gains: [f32; CHOICES],
}

#[derive(Clone, Default)]
pub struct Decisions {
    pub actions: Vec<Decision>,
    /// Their choices go by the number of the [`Opening`].
    pub openings: Vec<Decision>,
}

impl Decisions {
    /// The new ones get this `share` of all the weight.
    pub fn add(&mut self, mut more: Decisions, share: f32) {
        self.scale(1.0 - share);
        more.scale(share);
        self.actions.append(&mut more.actions);
        self.openings.append(&mut more.openings);
    }

    fn scale(&mut self, by: f32) {
        let all = self.actions.iter_mut().chain(&mut self.openings);
        all.flat_map(|decision| &mut decision.gains).for_each(|gain| *gain *= by);
    }
}

/// By seat.
pub fn decisions(race: &Race, values: &Values) -> [Decisions; 2] {
    let mut decisions: [Decisions; 2] = Default::default();
    let whole = 1.0 / race.starts.len() as f32;
    let mut due = vec![ByDice::default(); values.room()];
    race.starts.iter().for_each(|&turn| due[turn][usize::from(USUAL_DICE)] = whole);
    for &lost in &values.losses {
        let first = values.place(lost, 0);
        let mut visits: Vec<Option<Visit>> = race.turns.iter().map(|_| None).collect();
        for (index, turn) in (0..MOST_SWEEPS).flat_map(|_| race.turns.iter().enumerate()) {
            if due[first + index].iter().sum::<f32>() > RARE {
                let times = std::mem::take(&mut due[first + index]);
                let visit = visits[index].get_or_insert_with(|| Visit::new(turn, lost, values));
                visit.play(times, &mut due[first..]);
            }
        }
        for visit in visits.into_iter().flatten() {
            visit.deal_damage(values, &mut due);
            visit.record(race, &mut decisions[visit.turn.situation.who]);
        }
    }
    decisions
}

/// One turn at one stamina.
struct Visit<'a> {
    turn: &'a Turn,
    lost: Lost,
    /// By the dice that the enemy has kept, and then by choice: what each loses, and how often it is made.
    actions: [[[f32; CHOICES]; 2]; DICE + 1],
    /// The same for openings, by the dice that the fighter has kept.
    openings: [[[f32; CHOICES]; 2]; DICE + 1],
    /// How often it has come up, how often it gave an opening, and how often each hit dealt damage.
    times: ByDice,
    opened: ByDice,
    landed: ByHit<ByDice>,
}

impl<'a> Visit<'a> {
    fn new(turn: &'a Turn, lost: Lost, values: &Values) -> Self {
        let (landed, here) = (values.landed(turn, lost), values.at(lost));
        let habit = values.habit(turn, lost);
        let outcomes = Outcomes::new(turn, &landed, here, habit);
        let actions = from_fn(|choice| outcomes.of(choice)[0]);
        let mut openings = [[ILLEGAL; DICE + 1]; CHOICES];
        openings[Opening::Damage as usize] = landed[0][WIDE][0];
        for &(opening, gamble) in &turn.openings {
            openings[opening as usize] = gambled(turn, gamble, here)[0];
        }
        let weighed = |choices: [ByDice; CHOICES]| from_fn(|dice| weigh(choices.map(|worth| worth[dice])));
        let (times, opened, landed) = Default::default();
        let mut visit = Visit {
            turn,
            lost,
            actions: weighed(actions),
            openings: weighed(openings),
            times,
            opened,
            landed,
        };
        if let Some(habit) = habit {
            let only = |made: usize| from_fn(|choice| f32::from(choice == made));
            for dice in 0..=DICE {
                visit.actions[dice][1] = only(habit.actions[dice]);
                visit.openings[dice][1] = only(habit.opening as usize);
            }
        }
        visit
    }

    /// Passes on to the turns at this same stamina all that does no damage.
    fn play(&mut self, times: ByDice, due: &mut [ByDice]) {
        let mut missed = ByDice::default();
        let mut gamble = |Gamble { chance, then }, kept: usize, times: f32| {
            due[then][kept] += chance * times;
            (1.0 - chance) * times
        };
        let made =
            |choice: usize| -> ByDice { from_fn(|theirs| times[theirs] * self.actions[theirs][1][choice]) };
        for (attack, swing) in self.turn.attacks.iter().enumerate() {
            for (less_one, odds) in swing.iter().flat_map(|swing| swing.odds.iter().enumerate()) {
                let (made, kept) = (made(attack * DICE + less_one), DICE - 1 - less_one);
                let mut hits: [f32; HITS] =
                    odds.map(|odds| (0..=DICE).map(|theirs| made[theirs] * odds[theirs]).sum());
                missed[kept] += made.iter().sum::<f32>() - hits.iter().sum::<f32>();
                if attack == 0 {
                    let shares = self.openings[kept][1];
                    for &(opening, each) in &self.turn.openings {
                        missed[kept] += gamble(each, kept, hits[WIDE] * shares[opening as usize]);
                    }
                    self.opened[kept] += hits[WIDE];
                    hits[WIDE] *= shares[Opening::Damage as usize];
                }
                (0..HITS).for_each(|hit| self.landed[attack][hit][kept] += hits[hit]);
            }
        }
        missed[DICE] += made(WAIT).iter().sum::<f32>();
        if let Some(escape) = self.turn.escape {
            missed[KEPT_BY_ESCAPING] += gamble(escape, KEPT_BY_ESCAPING, made(ESCAPE).iter().sum());
        }
        self.turn.then.into_iter().for_each(|then| add(&mut due[then], &missed, 1.0));
        add(&mut self.times, &times, 1.0);
    }

    fn deal_damage(&self, values: &Values, due: &mut [ByDice]) {
        for (swing, landed) in self.turn.attacks.iter().zip(self.landed) {
            for (damage, times) in swing.iter().flat_map(|swing| swing.damage.iter().zip(landed)) {
                for &(steps, chance) in damage {
                    if let (stays_up, Some(next)) = values.after_blow(self.turn, self.lost, steps) {
                        add(&mut due[next], &times, chance * stays_up);
                    }
                }
            }
        }
    }

    /// What each choice loses if it is made until a blow lands. Putting off a good attack costs next to nothing once,
    /// but a line puts it off for ever.
    fn as_habits(&self, theirs: usize) -> [f32; CHOICES] {
        let lands = |choice: usize| match self.turn.attacks.get(choice / DICE) {
            Some(Some(swing)) => swing.odds[choice % DICE].iter().map(|hit| hit[theirs]).sum(),
            _ => f32::from(choice == ESCAPE),
        };
        from_fn(|choice| self.actions[theirs][0][choice] / (1.0 - (1.0 - lands(choice)) * (1.0 - CUT_SHORT)))
    }

    fn record(&self, race: &Race, decisions: &mut Decisions) {
        let (situation, stamina) = (self.turn.situation, race.stamina_left(self.turn, self.lost));
        let decision = |dice: usize, times: f32, losses: [f32; CHOICES]| {
            (times > RARE).then(|| Decision {
                situation,
                stamina,
                dice,
                gains: losses.map(|loss| -loss * times),
            })
        };
        decisions
            .actions
            .extend((0..=DICE).filter_map(|dice| decision(dice, self.times[dice], self.as_habits(dice))));
        let kept = (0..=DICE).filter(|_| !self.turn.openings.is_empty());
        decisions
            .openings
            .extend(kept.filter_map(|kept| decision(0, self.opened[kept], self.openings[kept][0])));
    }
}

/// What each choice loses against the best, and the share of times that it is made.
fn weigh(worth: [f32; CHOICES]) -> [[f32; CHOICES]; 2] {
    let best = worth.into_iter().fold(ILLEGAL, f32::max);
    let losses = worth.map(|worth| best - worth);
    let weights = losses.map(|loss| SLIP * SLIP / (SLIP * SLIP + loss * loss));
    let sum: f32 = weights.iter().sum();
    [losses, weights.map(|weight| weight / sum)]
}
