//! The last look at the lists that were learned, by whole duels alone.
//!
//! A learned value is a little wrong in the same way each time, so no number of trials tells its errors from gains.
//! Here each side's lists meet the best reply that is known to them, and both try small changes. What gains joins the
//! pool, and each side keeps what loses least.

use rayon::prelude::*;

use super::edits;
use super::plan::{Lineup, Plan, following, place_of};
use super::pool::{Against, Matrix, Picks, Pool};
use super::race::Bouts;
use super::seats::{is_mirror, side_of, teams};
use super::track::{Rival, Track};
use crate::rules::{Counted, Setup};
use crate::sim::Monitor;

/// The sides try changes no more often than this.
const MOST_PASSES: usize = 4;

/// The turns for a stage of a race, which the teams share, and for a pair of lineups in the pool.
const RACE_TURNS: u64 = 140_000;
const MATRIX_TURNS: u64 = 120_000;

/// The share of a race's turns that tells whether a condition is needed.
const PRUNING_SHARE: f32 = 0.3;

/// The cost of each round of learning a reply, in duels.
const REPLY_ROUNDS: [u32; 3] = [1500; 3];

/// A change must gain this much, and by so many standard errors.
const LEAST_GAIN: f32 = 0.005;
const SURELY: f32 = 2.0;

/// To see which lines are used, a lineup plays so many turns against each of the other side's.
const WATCHED_TURNS: u64 = 6_000;

pub struct Polish<'a> {
    /// Without anyone's lists, and with the first side seated first.
    pub setup: &'a Setup,
    /// It starts from the first of each side's lineups.
    pub pool: Pool,
    pub seed: u64,
    pub monitor: &'a dyn Monitor,
}

impl Polish<'_> {
    /// The pool, with the chosen lineups first.
    pub fn run(mut self) -> Pool {
        let mut picks = self.with_changes([0, 0], |track, plan| plainer(track, plan.clone()));
        let mut tests = vec![picks];
        let mut seen = Vec::new();
        for _ in 0..MOST_PASSES {
            tests.retain(|test| !seen.contains(test));
            let sizes = self.pool.each_ref().map(Vec::len);
            for &test in &tests {
                self.with_changes(test, better);
                seen.push(test);
            }
            if sizes == self.pool.each_ref().map(Vec::len) {
                break;
            }
            self.seed += 1 << 16;
            let mut matrix = Matrix::new(self.setup, &self.pool, self.seed, MATRIX_TURNS, self.monitor);
            picks = matrix.settle(picks, Against::BestReply);
            tests = (0..if is_mirror(self.setup) { 1 } else { 2 })
                .map(|side| matrix.answered(picks, side))
                .collect();
            tests.dedup();
        }
        for (lineups, pick) in self.pool.iter_mut().zip(picks) {
            lineups[..=pick].rotate_right(1);
        }
        let chosen = [0, 1].map(|side| self.without_idle_lines(side));
        self.pool[1][0] = chosen[usize::from(!is_mirror(self.setup))].clone();
        self.pool[0][0] = chosen[0].clone();
        self.pool
    }

    fn meeting(&self, picks: Picks) -> Setup {
        let plans = (0..2).flat_map(|side| side_of(self.setup, side).zip(&self.pool[side][picks[side]]));
        following(self.setup, plans)
    }

    /// Lets every team change its plan, as if no other did. Gives the places in the pool of the lineups that result.
    fn with_changes(&mut self, picks: Picks, change: impl Fn(&mut Track, &Plan) -> Plan + Sync) -> Picks {
        self.seed += 1 << 16;
        let (setup, mut teams) = (self.meeting(picks), teams(self.setup));
        let is_one_side = is_mirror(self.setup) && picks[0] == picks[1];
        teams.retain(|team| !is_one_side || setup.sheets[team[0]].side == 0);
        let turns = RACE_TURNS / teams.len().max(2) as u64;
        let mut plans: Vec<Plan> = (0..2).flat_map(|side| self.pool[side][picks[side]].clone()).collect();
        let changed = teams.par_iter().map(|team| {
            let mut track =
                Track { setup: setup.clone(), team, seed: self.seed, turns, monitor: self.monitor };
            change(&mut track, &plans[team[0]])
        });
        for (team, plan) in teams.iter().zip(changed.collect::<Vec<_>>()) {
            team.iter().for_each(|&who| plans[who] = plan.clone());
        }
        [0, 1].map(|side| {
            let of = |side| side_of(self.setup, side).map(|who| plans[who].clone()).collect();
            let own = if is_one_side { 0 } else { side };
            // The pools of a mirror match stay alike.
            if is_mirror(self.setup) && !is_one_side {
                for each in 0..2 {
                    place_of(&mut self.pool[side], of(each));
                }
            }
            place_of(&mut self.pool[side], of(own))
        })
    }

    /// A side's first lineup, without the lines that it takes against none of the other side's.
    fn without_idle_lines(&self, side: usize) -> Lineup {
        let against =
            (0..self.pool[1 - side].len()).map(|other| if side == 0 { [0, other] } else { [other, 0] });
        let taken: Vec<_> = against
            .flat_map(|picks| Bouts::new(self.meeting(picks), self.seed).lines_taken(WATCHED_TURNS))
            .collect();
        let teams = teams(self.setup);
        let trimmed = |(who, plan): (usize, &Plan)| {
            let team = teams.iter().find(|team| team.contains(&who)).expect("everyone is in a team");
            let was_taken = |line| team.iter().any(|&mate| taken.contains(&(mate, line)));
            let mut plan = plan.clone();
            plan.drop_idle_tactics(self.setup, who, |place| was_taken(Counted::Tactic(place)));
            plan.drop_idle_openings(|place| was_taken(Counted::Opening(place)));
            plan
        };
        side_of(self.setup, side).zip(&self.pool[side][0]).map(trimmed).collect()
    }
}

fn plainer(track: &mut Track, plan: Plan) -> Plan {
    let turns = track.turns;
    track.turns = (turns as f32 * PRUNING_SHARE) as u64;
    let plan = track.prune(plan, edits::plainer);
    track.turns = turns;
    plan
}

/// The best of the small changes and of the replies that are learned afresh, if it surely gains.
fn better(track: &mut Track, given: &Plan) -> Plan {
    let who = track.team[0];
    let usual = Plan { declined: given.declined.clone(), ..Plan::usual(&track.setup, who) };
    let mut rivals = track.learn(vec![usual, given.clone()], &REPLY_ROUNDS);
    rivals.reverse();
    for edit in [edits::sweeping, edits::with_a_line, edits::tweaks] {
        rivals.extend(edit(&track.setup, who, given));
    }
    let gains = |rival: &Rival| rival.is_better(SURELY) && rival.lead.sum > LEAST_GAIN;
    match track.race(given, &rivals).into_iter().find(gains) {
        Some(winner) => plainer(track, rivals.swap_remove(winner.entry)),
        None => given.clone(),
    }
}
