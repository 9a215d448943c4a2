//! Mends the faults of fitted lists.
//!
//! A few lines cannot hold all of the best play, and in a long stand-off an enemy can make much of what they miss. So
//! the best reply to each list is worked out, and tried in real duels. Where one gains, both lists are fitted again
//! with that in mind.

use super::fitting;
use super::habits::Habits;
use super::model::Race;
use super::values::Values;
use super::visits::{self, Decisions};
use crate::rules::{Comparison, DICE_PER_ROUND, Quantity, Setup, Tactic, Whose};
use crate::study::default_tactics::aif::aif_line;
use crate::study::default_tactics::table::{Pair, Table};
use crate::study::plan::{Plan, compare};

/// Lists that leave less than this to gain, in win rate, are good enough. With each new fit so much more will do, and
/// as much again for so many states of the race, so that time goes only to faults that are worth it.
const ENOUGH: f64 = 0.04;
const PER_FIT: f64 = 0.005;
const LARGE_RACE: f64 = 15_000.0;

/// It answers so many pairs of lists at most.
const MOST_TRIES: usize = 12;

/// The sets of duels that each pair plays, and how much steadier another pair must look to be tried.
const SETS: u64 = 64;
const MARGIN: f64 = 0.01;

/// How much a new lesson counts, beside all that went before.
const LESSON: f32 = 0.3;

pub struct Replies<'a> {
    race: &'a Race<'a>,
    is_mirror: bool,
    per_fit: f64,
    /// By seat: the lines for what the race leaves out.
    routine: [Vec<Tactic>; 2],
    /// By seat: what its next list is fitted to.
    lessons: [Decisions; 2],
    table: Table<'a>,
    /// By seat and place in the table.
    entries: [Vec<Entry>; 2],
}

struct Entry {
    habits: Habits,
    /// The enemy's best play against it, once that is known.
    reply: Option<Decisions>,
    /// What that play wins at most: 1, until it has been worked out.
    at_most: f64,
    /// Whether the table has a list for that play.
    is_answered: bool,
}

impl<'a> Replies<'a> {
    pub fn new(setup: &'a Setup, race: &'a Race, is_mirror: bool, routine: [Vec<Tactic>; 2]) -> Self {
        let values = Values::of(race, [None; 2]);
        let per_fit = PER_FIT * (1.0 + (values.losses.len() * race.turns.len()) as f64 / LARGE_RACE);
        let lessons = visits::decisions(race, &values);
        let table = Table::new(setup, is_mirror, SETS);
        Replies { race, is_mirror, per_fit, routine, lessons, table, entries: Default::default() }
    }

    /// Of the pairs of lists that it has answered, the one that leaves least to gain.
    pub fn steadiest(mut self) -> [Plan; 2] {
        self.fit();
        let (mut pair, mut tried, mut enough) = ([0, 0], Vec::new(), ENOUGH);
        loop {
            (0..2).for_each(|seat| self.answer(pair, seat));
            tried.push(pair);
            let regrets = tried.iter().map(|&pair| (self.table.regret(pair), pair));
            let (least, best) = regrets.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
            if least < enough || tried.len() == MOST_TRIES {
                return self.table.plans(best);
            }
            pair = self.table.steadiest(best, MARGIN);
            if pair == best {
                self.learn_from(best);
                (pair, enough) = (self.table.steadiest(best, MARGIN), enough + self.per_fit);
            }
        }
    }

    /// In a mirror match the first seat stands for both.
    fn standing_for(&self, seat: usize) -> usize {
        if self.is_mirror { 0 } else { seat }
    }

    /// Gives its place in the table. `first` is a line to go above the fitted ones.
    fn enter(&mut self, seat: usize, habits: &Habits, first: Option<Tactic>, may_be_chosen: bool) -> usize {
        let mut place = 0;
        for seat in (0..2).filter(|&each| each == seat || self.is_mirror) {
            let mut plan = habits.plan();
            plan.tactics.splice(0..0, self.routine[seat].iter().cloned().chain(first.clone()));
            place = self.table.add(seat, plan, may_be_chosen);
            if place == self.entries[seat].len() {
                self.entries[seat].push(Entry {
                    habits: habits.clone(),
                    reply: None,
                    at_most: 1.0,
                    is_answered: false,
                });
            }
        }
        place
    }

    fn fit(&mut self) {
        for seat in 0..=self.standing_for(1) {
            self.enter(seat, &fitting::habits(self.race, seat, &self.lessons[seat], false), None, true);
        }
    }

    /// The best play of a seat against the enemy's list at this place, if that wins more than `least`.
    fn reply(&mut self, seat: usize, place: usize, least: f64) -> Option<&Decisions> {
        let entry = &mut self.entries[1 - seat][place];
        if entry.reply.is_none() && least < entry.at_most {
            let values = Values::of(self.race, [0, 1].map(|each| (each != seat).then_some(&entry.habits)));
            let wins = f64::from(values.at_start(seat));
            entry.at_most = entry.at_most.min(wins);
            if wins > least {
                entry.reply = visits::decisions(self.race, &values).into_iter().nth(seat);
            }
        }
        entry.reply.as_ref()
    }

    /// Enters the seat's best reply to its enemy's list. That suits one enemy alone, and so is never chosen.
    fn answer(&mut self, mut pair: Pair, seat: usize) {
        let (race, place) = (self.race, pair[1 - seat]);
        if self.entries[1 - seat][place].is_answered || self.standing_for(seat) != seat {
            return;
        }
        let least = self.table.rates(pair)[seat] + ENOUGH;
        let Some(reply) = self.reply(seat, place, least) else { return };
        let habits = fitting::habits(race, seat, reply, true);
        self.entries[1 - seat][place].is_answered = true;
        pair[seat] = self.enter(seat, &habits, None, false);

        // The race has no round limit. A reply that runs into it does better to attack as that nears.
        if self.table.rates(pair).iter().sum::<f64>() < 1.0 - MARGIN {
            let own = &race.fighters[seat];
            let late = i32::from(own.setup.max_rounds) * 4 / 5;
            let all_out = aif_line(own.heaviest_blow().0, DICE_PER_ROUND);
            let hurry = all_out.only_if(compare(Whose::Own, Quantity::Round, Comparison::More, late));
            self.enter(seat, &habits, Some(hurry), false);
        }
    }

    /// The seat with more to gain learns how, and its enemy how to meet that.
    fn learn_from(&mut self, pair: Pair) {
        let replies = [0, 1].map(|seat| self.table.best_reply(pair, seat));
        let seat = self.standing_for(usize::from(replies[1].0 > replies[0].0));
        for (seat, place) in [(seat, pair[1 - seat]), (1 - seat, replies[seat].1)] {
            let lesson = self.reply(seat, place, f64::MIN).cloned().unwrap_or_default();
            self.lessons[self.standing_for(seat)].add(lesson, LESSON);
        }
        self.fit();
    }
}
