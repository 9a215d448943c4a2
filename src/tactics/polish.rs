//! The last look at the lists that were learned. Each side looks for a reply to the other's, and then mends its own.
//!
//! Lists that sparred only with each other have holes where neither went. A list that is mended against one reply
//! opens a hole for another, so it meets several in turn. And a new list always looks safe, so none is chosen until
//! the other side has had a go at it.

use super::edits;
use super::plan::{Lineup, Plan, place_of};
use super::pool::{Picks, Pool};
use super::race::Bouts;
use super::seats::{is_mirror, side_of, teams};
use super::standings::{Standings, meeting};
use super::track::{Rival, Track};
use crate::rules::{Counted, Setup};
use crate::sim::{Monitor, at_once};

/// The sides stop looking for replies once the best that they know gain so little in all.
const SETTLED: f32 = 0.015;

/// A lineup is mended against no more of the other side's than this.
const MOST_THREATS: usize = 3;

/// The turns for a stage of a race: what the teams share, and the most for one. One on one, longer races find no more.
const RACE_TURNS: u64 = 140_000;
const TEAM_RACE_TURNS: u64 = 30_000;

/// The turns for a pair of lineups in the standings.
const STANDINGS_TURNS: u64 = 60_000;

/// The share of a race's turns that tells whether a condition is needed.
const PRUNING_SHARE: f32 = 0.3;

/// The cost of each round of learning a reply, in duels. Many short rounds find more than a few long ones.
const REPLY_ROUNDS: [u32; 8] = [800; 8];

/// What was learned then gets up to so many small changes.
const MOST_EDITS: usize = 2;

/// A change must gain this much, and by so many standard errors.
const LEAST_GAIN: f32 = 0.005;
const SURELY: f32 = 2.0;

/// To see which lines are used, a lineup plays so many turns against each of the other side's.
const WATCHED_TURNS: u64 = 6_000;

/// How often at most the sides look for replies.
#[derive(Clone, Copy)]
pub enum Depth {
    /// For lists that will be played as they are. Most fights settle long before.
    Full = 12,
    /// For lists that will only be raced against others, in other fights.
    Quick = 2,
}

pub struct Polish<'a> {
    /// Their setup has the first side seated first.
    standings: Standings<'a>,
    seed: u64,
    monitor: &'a dyn Monitor,
}

/// A side's lineup, and those of the other side that it is to do better against.
#[derive(Clone)]
struct Task {
    own: usize,
    threats: Vec<usize>,
}

impl<'a> Polish<'a> {
    pub fn new(setup: &'a Setup, pool: Pool, seed: u64, monitor: &'a dyn Monitor) -> Self {
        Polish { standings: Standings::new(setup, pool, seed, STANDINGS_TURNS), seed, monitor }
    }

    /// The pool, with the chosen lineups first and then the safest of the others.
    pub fn run(mut self, depth: Depth) -> Pool {
        let (mut picks, mut tested) = ([0, 0], [Vec::new(), Vec::new()]);
        for pass in 1..=depth as usize {
            if self.monitor.should_stop() {
                return self.standings.pool;
            }
            let hopes = self.each_side(|standings, side| {
                standings.safest(side, &Vec::from_iter(0..standings.pool[side].len()))
            });
            let replies = self.each_side(|standings, side| {
                let other = hopes[1 - side];
                Task { own: standings.threats(1 - side, other)[0].0, threats: vec![other] }
            });
            self.improve(&replies);
            tested.iter_mut().zip(hopes).for_each(|(tested, hope)| _ = place_of(tested, hope));
            picks = self.each_side(|standings, side| standings.safest(side, &tested[side]));
            let holes = self.each_side(|standings, side| {
                standings.score(picks, side) - standings.threats(side, picks[side])[0].1
            });
            if holes[0] + holes[1] < SETTLED || pass == depth as usize {
                break;
            }
            let repairs = self.each_side(|standings, side| repair(standings, picks, side));
            self.improve(&repairs);
        }
        self.each_side(|standings, side| {
            let others = standings.ranking(side).into_iter().filter(|&other| other != picks[side]);
            let others = others.map(|other| standings.pool[side][other].clone());
            [without_idle_lines(standings, side, picks[side])].into_iter().chain(others).collect()
        })
    }

    /// In a mirror match the first side answers for both.
    fn each_side<T: Clone>(&mut self, mut answer: impl FnMut(&mut Standings, usize) -> T) -> [T; 2] {
        let first = answer(&mut self.standings, 0);
        [first.clone(), if is_mirror(self.standings.setup) { first } else { answer(&mut self.standings, 1) }]
    }

    /// Each side does its task, and the lineups that result join the pool.
    fn improve(&mut self, tasks: &[Task; 2]) {
        self.seed += 1 << 16;
        let tasks = &tasks[..if is_mirror(self.standings.setup) { 1 } else { 2 }];
        let lineups = at_once(tasks.iter().enumerate(), |(side, task)| self.improved(side, task));
        for (pool, lineup) in self.standings.pool.iter_mut().zip(lineups.iter().cycle()) {
            place_of(pool, lineup.clone());
        }
    }

    /// Every team of the side changes its plan, as if no other did.
    fn improved(&self, side: usize, Task { own, threats }: &Task) -> Lineup {
        let against = |&other: &usize| self.standings.setup_of(meeting(side, *own, other));
        let (setups, mut teams): (Vec<Setup>, _) =
            (threats.iter().map(against).collect(), teams(self.standings.setup));
        let turns = TEAM_RACE_TURNS.min(RACE_TURNS / teams.len() as u64);
        teams.retain(|team| self.standings.setup.sheets[team[0]].side == side);
        let (mut lineup, first) = (self.standings.pool[side][*own].clone(), teams[0][0]);
        let plans = at_once(&teams, |team| {
            let (setup, others) = (setups[0].clone(), &setups[1..]);
            let mut track = Track { setup, others, team, seed: self.seed, turns, monitor: self.monitor };
            better(&mut track, &lineup[team[0] - first])
        });
        for (team, plan) in teams.iter().zip(plans) {
            team.iter().for_each(|&who| lineup[who - first] = plan.clone());
        }
        lineup
    }
}

/// A pick meets its best reply, the other side's pick, and what else it does worse against than that.
fn repair(standings: &mut Standings, picks: Picks, side: usize) -> Task {
    let (own, other) = (picks[side], picks[1 - side]);
    let all = standings.threats(side, own).into_iter().map(|(threat, _)| threat);
    let mut threats: Vec<usize> = all.take_while(|&threat| threat != other).take(MOST_THREATS - 1).collect();
    threats.push(other);
    if threats.len() == MOST_THREATS {
        // The best reply keeps half of the duels.
        threats.push(threats[0]);
    }
    Task { own, threats }
}

/// The best of the replies that are learned, with the small changes that surely gain.
fn better(track: &mut Track, given: &Plan) -> Plan {
    let who = track.team[0];
    let usual = Plan { declined: given.declined.clone(), ..Plan::usual(&track.setup, who) };
    let mut learned = track.learn(vec![usual, given.clone()], &REPLY_ROUNDS);
    learned.reverse();
    let ideas = [learned[0].clone(), learned[learned.len() / 2].clone(), given.clone()];
    let mut best = with_share(track, 0.5, |track| track.best(given, learned, gains)).unwrap_or(given.clone());
    for _ in 0..MOST_EDITS {
        let near = edits::near(&track.setup, who, &best, &ideas);
        let Some(edited) = track.best(&best, near, gains) else { break };
        best = edited;
    }
    if best == *given {
        best
    } else {
        with_share(track, PRUNING_SHARE, |track| track.prune(best, edits::plainer))
    }
}

fn gains(rival: &Rival) -> bool {
    rival.is_better(SURELY) && rival.lead.sum > LEAST_GAIN
}

/// On a share of the track's usual turns.
fn with_share<T>(track: &mut Track, share: f32, race: impl FnOnce(&mut Track) -> T) -> T {
    let turns = track.turns;
    track.turns = (turns as f32 * share) as u64;
    let result = race(track);
    track.turns = turns;
    result
}

/// A lineup, without the lines that it takes against none of the other side's.
fn without_idle_lines(standings: &Standings, side: usize, own: usize) -> Lineup {
    let (setup, pool) = (standings.setup, &standings.pool);
    let against = (0..pool[1 - side].len()).map(|other| standings.setup_of(meeting(side, own, other)));
    let taken: Vec<_> =
        against.flat_map(|setup| Bouts::new(setup, standings.seed).lines_taken(WATCHED_TURNS)).collect();
    let teams = teams(setup);
    let trimmed = |(who, plan): (usize, &Plan)| {
        let team = teams.iter().find(|team| team.contains(&who)).expect("everyone is in a team");
        let was_taken = |line| team.iter().any(|&mate| taken.contains(&(mate, line)));
        let mut plan = plan.clone();
        plan.drop_idle_tactics(setup, who, |place| was_taken(Counted::Tactic(place)));
        plan.drop_idle_openings(|place| was_taken(Counted::Opening(place)));
        plan
    };
    side_of(setup, side).zip(&pool[side][own]).map(trimmed).collect()
}
