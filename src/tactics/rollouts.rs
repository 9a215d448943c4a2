//! Tries each legal line at a sampled choice, on shared dice, and lets the value judge it one round later.

use rustc_hash::FxHashMap;

use super::lead::Lead;
use super::menu::{Course, Menu};
use super::plan::Line;
use super::sparring::{Moment, Ring};
use super::strata::Strata;
use super::trials::Trials;
use super::value;
use crate::rules::{Lists, Matchup};

/// A line is tried less and less once it looks worse by this many standard errors, down to this share of choices.
const DOUBT: f32 = 1.0;
const LEAST_SHARE: f32 = 0.04;

/// A round counts the trials of the one before it for this much.
const FADING: f32 = 0.7;

/// Dice are drawn up to so many times to make an opening come up again.
const MOST_DRAWS: usize = 60;

/// Where the value has seen too little to judge by, a line is played on for up to so many rounds more.
const MOST_ROUNDS: u16 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum List {
    Tactics,
    Openings,
}

/// By fighter of the team: its lists with each column of one of them on top, and then with no line in that one.
pub fn with_each_on_top(matchup: &Matchup, menu: &Menu, list: List) -> Vec<Vec<Lists>> {
    let (tactics, openings) = (menu.tactics.places(), menu.openings.places());
    let lists = |who| match list {
        _ if !menu.fighters.contains(&who) => Vec::new(),
        List::Tactics => {
            let on_top = menu.tactics.orders().map(|order| matchup.lists(who, order, openings.clone()));
            on_top.chain([matchup.lists(who, [], openings.clone())]).collect()
        }
        List::Openings => {
            menu.openings.orders().map(|order| matchup.lists(who, tactics.clone(), order)).collect()
        }
    };
    (0..matchup.fighters()).map(lists).collect()
}

/// By which columns are legal, and then by column. They outlast a round, so that what is plainly bad is not tried
/// afresh in each.
#[derive(Clone, Default)]
pub struct Records(FxHashMap<Vec<bool>, Vec<Record>>);

impl Records {
    fn fade(&mut self) {
        for record in self.0.values_mut().flatten() {
            (record.lead, record.tries) = (record.lead.faded(FADING), record.tries * FADING);
        }
    }

    fn among(&mut self, legal: &[bool], columns: usize) -> &mut [Record] {
        let records = self.0.entry(legal.to_vec()).or_default();
        records.resize(columns, Record::default());
        records
    }
}

/// How one line has done beside some others.
#[derive(Clone, Copy, Default)]
struct Record {
    lead: Lead,
    tries: f32,
    /// Shares of a try that have built up.
    owed: f32,
}

impl Record {
    /// Its gain at one choice. Where the trial is skipped that is its mean, and the trials that are made count for the
    /// skipped ones too, so that the sum has no bias.
    fn estimate(&mut self, is_needed: bool, trial: &mut impl FnMut() -> Option<f32>) -> f32 {
        let (mean, share) = (self.lead.sum / self.tries.max(1.0), if is_needed { 1.0 } else { self.share() });
        self.owed += share;
        if self.owed < 1.0 {
            return mean;
        }
        self.owed -= 1.0;
        let Some(gain) = trial() else { return f32::NAN };
        self.tries += 1.0;
        self.lead += Lead::of(gain);
        mean + (gain - mean) / share
    }

    /// Of the choices, how many to try it at. A line that never makes a difference looks slightly worse.
    fn share(&self) -> f32 {
        let behind = (0.003 * self.tries - self.lead.sum).max(0.0) / self.lead.doubting(0.05).error();
        if behind > DOUBT { (DOUBT * DOUBT / (behind * behind)).powi(2).max(LEAST_SHARE) } else { 1.0 }
    }
}

pub struct Rollouts<'r, 'a, L, const N: usize> {
    pub ring: &'r mut Ring<'a, N>,
    pub list: List,
    pub course: &'a Course<L>,
    /// By fighter, from [`with_each_on_top`].
    pub on_top: &'a [Vec<Lists>],
    /// Where the tried lines led, for later duels to start from.
    pub strays: &'r mut Strata<Moment<N>>,
}

impl<L: Line, const N: usize> Rollouts<'_, '_, L, N> {
    /// A rare stratum gets more than its share of the trials, and they are then weighed to match.
    pub fn run(mut self, moments: &Strata<Moment<N>>, records: &mut Records, turns: u32) -> Trials {
        let (mut trials, until) = (self.course.blank_trials(), self.ring.turns() + turns);
        records.fade();
        let (mut drawn, mut counts) = (Vec::new(), vec![0.0; moments.len()]);
        for (stratum, moment) in moments.draws(|stratum| libm::powf(stratum.weight, 0.75)) {
            if self.ring.turns() >= until {
                break;
            }
            if self.try_lines(moment, records, &mut trials) {
                drawn.push(stratum);
                counts[stratum] += 1.0;
            }
        }
        trials.weigh(
            &drawn
                .iter()
                .map(|&stratum| moments.stratum(stratum).weight / counts[stratum])
                .collect::<Vec<_>>(),
        );
        trials
    }

    /// Says whether there was a choice to try them at.
    fn try_lines(&mut self, moment: &Moment<N>, records: &mut Records, trials: &mut Trials) -> bool {
        let no_line = trials.gains.len();
        let Some((dice, [taken, next])) = self.choice(moment, no_line) else { return false };
        let usual = self.judge(moment);
        self.ring.resume(moment, dice);
        let (who, duel, course) = (self.ring.duel.chooser(), &self.ring.duel, self.course);
        trials
            .readings
            .iter_mut()
            .zip(&course.facts)
            .for_each(|(readings, fact)| readings.push(duel.read(fact)));
        // Whether an opening is legal shows only when it is tried.
        let is_open =
            |column| self.list == List::Openings || duel.could_take(&self.on_top[who][column], column);
        let open: Vec<bool> = (0..no_line).map(is_open).collect();
        let records = records.among(&open[..course.first_columns], no_line);
        let has_nothing_to_spend = duel.has_nothing_to_spend();
        let twin = |column: usize| {
            if has_nothing_to_spend && column < no_line { course.plainer[column] } else { column }
        };

        let idle = if open[0] || taken == no_line { None } else { self.roll_out(moment, dice, no_line) };
        trials.idle.push(idle.map_or(0.0, |score| score - usual));
        let mut gains = vec![0.0; no_line];
        for column in (0..no_line).filter(|&column| twin(column) == column && column != twin(taken)) {
            // The line that would be next must be known well, or a rare line could be dropped for want of trials.
            let is_needed = self.list == List::Openings || column == twin(next);
            let mut trial = || Some(self.roll_out(moment, dice, column)? - usual);
            gains[column] =
                if open[column] { records[column].estimate(is_needed, &mut trial) } else { f32::NAN };
        }
        trials.gains.iter_mut().enumerate().for_each(|(column, all)| all.push(gains[twin(column)]));
        true
    }

    /// Plays the turn by the lists. Gives its dice, the column that was taken, and the one that would be next.
    fn choice(&mut self, moment: &Moment<N>, no_line: usize) -> Option<(u64, [usize; 2])> {
        let (ring, course) = (&mut *self.ring, self.course);
        for _ in 0..MOST_DRAWS {
            let dice = ring.new_dice();
            ring.resume(moment, dice);
            let who = ring.duel.chooser();
            if self.list == List::Openings {
                ring.step();
                let Some(place) = ring.opening_taken(who, course.places()) else { continue };
                return Some((dice, [course.column_at(place), 0]));
            }
            let columns = {
                let mut columns = ring.duel.lines_that_apply().map(|place| course.column_at(place));
                [(); 2].map(|()| columns.next().unwrap_or(no_line))
            };
            ring.step();
            return Some((dice, columns));
        }
        None
    }

    /// `None` for an opening that was not legal.
    fn roll_out(&mut self, moment: &Moment<N>, dice: u64, column: usize) -> Option<f32> {
        let ring = &mut *self.ring;
        ring.resume(moment, dice);
        let who = ring.duel.chooser();
        ring.duel.follow(who, &self.on_top[who][column]);
        ring.step();
        ring.duel.follow(who, &ring.corners[who].lists[0]);
        if self.list == List::Openings {
            ring.opening_taken(who, column..=column)?;
        }
        if !ring.is_over() {
            let mut strayed = moment.strayed;
            strayed[ring.corners[who].side] = true;
            let by_first_side = strayed[0];
            self.strays.add((ring.duel.circumstances(), by_first_side), 1.0, || Moment {
                state: ring.duel.state,
                strayed,
                lists: moment.lists,
            });
        }
        Some(self.judge(moment))
    }

    /// Plays on to the side's first choice that is a whole round after the moment, and that its value can judge.
    fn judge(&mut self, moment: &Moment<N>) -> f32 {
        let ring = &mut *self.ring;
        let side = ring.corners[usize::from(moment.state.turn.who)].side;
        let due = moment.state.clock(ring.corners.len()) + ring.corners.len() as u32;
        while !ring.is_over() {
            if ring.duel.clock() >= due && ring.corners[ring.duel.chooser()].side == side {
                let (value, circumstances) = (&ring.values[side], ring.duel.circumstances());
                if value.knows(circumstances) || ring.duel.state.round > moment.state.round + MOST_ROUNDS {
                    return value.of(&ring.duel, circumstances);
                }
            }
            ring.step();
        }
        value::score(&ring.duel, side)
    }
}
