//! The tactics that were chosen for each fighter, which may differ from one opponent to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::scenario::Cast;
use crate::stats::Order;
use crate::study::pairings::Pair;
use crate::study::{Chosen, Contest};

/// By fighter: each choice, and the sides that it was made against.
#[derive(Clone, Debug, Default)]
pub struct Habits(BTreeMap<usize, BTreeMap<Chosen, BTreeSet<usize>>>);

#[derive(Serialize, Deserialize)]
pub struct Habit {
    pub fighter: usize,
    pub chosen: Chosen,
    pub opponents: BTreeSet<usize>,
}

/// The fighters of a pair's duel in its order, each with the side that it faces.
fn seats(cast: &Cast, [first, second]: Pair) -> impl Iterator<Item = (usize, usize)> {
    let facing = |side: usize, other| cast.everyone.sides[side].fighters.iter().map(move |&who| (who, other));
    facing(first, second).chain(facing(second, first))
}

impl Habits {
    pub fn note(&mut self, cast: &Cast, pair: Pair, contest: &Contest) {
        for ((fighter, opponent), chosen) in seats(cast, pair).zip(contest.chosen()) {
            self.add(Habit { fighter, chosen, opponents: [opponent].into() });
        }
    }

    pub fn add(&mut self, Habit { fighter, chosen, opponents }: Habit) {
        self.0.entry(fighter).or_default().entry(chosen).or_default().extend(opponents);
    }

    /// A fighter's habits, the commonest first.
    pub fn of(&self, fighter: usize) -> Vec<Habit> {
        let habit = |(chosen, opponents): (&Chosen, &BTreeSet<usize>)| Habit {
            fighter,
            chosen: chosen.clone(),
            opponents: opponents.clone(),
        };
        let mut habits: Vec<Habit> = self.0.get(&fighter).into_iter().flatten().map(habit).collect();
        habits.order_by_key(|habit| std::cmp::Reverse(habit.opponents.len()));
        habits
    }

    pub fn all(&self) -> impl Iterator<Item = Habit> {
        self.0.keys().flat_map(|&fighter| self.of(fighter))
    }

    /// A pair's duel as it was played.
    pub fn contest(&self, cast: &Cast, pair: Pair) -> Option<Contest> {
        let chosen = |(fighter, opponent)| {
            Some(self.0.get(&fighter)?.iter().find(|(_, opponents)| opponents.contains(&opponent))?.0.clone())
        };
        let chosen: Vec<Chosen> = seats(cast, pair).map(chosen).collect::<Option<_>>()?;
        Contest::with_chosen(cast.duel(pair[0], pair[1]).ok()?, &chosen)
    }
}
