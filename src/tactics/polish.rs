//! The last look at the lists that were learned. Each side looks for a reply to the other's, and then mends its own.
//!
//! Lists that sparred only with each other have holes where neither went. A list that is mended against one reply
//! opens a hole for another, so it meets several in turn, among them those that undid its earlier mendings. And a new
//! list always looks safe, so none is chosen until the other side has had a go at it.

use super::better::{self, Budget};
use super::depth::Depth;
use super::plan::{Lineup, Plan, place_of};
use super::pool::{Picks, Pool};
use super::race::Bouts;
use super::seats::{is_mirror, side_of, teams};
use super::standings::{Standings, meeting};
use super::track::Track;
use crate::rules::{Counted, Setup};
use crate::sim::{Monitor, at_once};

/// The sides stop looking for replies once the best that they know gain so little in all.
const SETTLED: f32 = 0.015;

/// A lineup is mended against so many of the other side's that it fears, and the best replies to so many earlier mendings.
const MOST_THREATS: usize = 3;
const MOST_REMEMBERED: usize = 5;

/// A pick that fails its last test gives way to another, which is tested too, up to so many in all.
const LAST_TESTS: usize = 3;

/// The turns for a stage of a usual race: what the teams share, and the most for one.
const RACE_TURNS: u64 = 140_000;
const TEAM_RACE_TURNS: u64 = 30_000;

/// The turns for a pair of lineups in the standings.
const STANDINGS_TURNS: u64 = 60_000;

/// To see which lines are used, a lineup plays so many turns against each of the other side's.
const WATCHED_TURNS: u64 = 6_000;

pub struct Polish<'a> {
    /// Their setup has the first side seated first.
    standings: Standings<'a>,
    /// By side, the lineups that a reply was sought to.
    tested: [Vec<usize>; 2],
    /// By side, in order.
    mendings: [Vec<Mending>; 2],
    seed: u64,
    monitor: &'a dyn Monitor,
}

struct Mending {
    lineup: usize,
    /// Of those that the other side had by then.
    best_reply: usize,
}

/// A side's lineup, and those of the other side that it is to do better against.
#[derive(Clone)]
struct Task {
    own: usize,
    /// A second lineup to learn from, in place of a sketch.
    also: Option<usize>,
    threats: Vec<usize>,
}

impl<'a> Polish<'a> {
    pub fn new(setup: &'a Setup, pool: Pool, seed: u64, monitor: &'a dyn Monitor) -> Self {
        let standings = Standings::new(setup, pool, seed, STANDINGS_TURNS);
        Polish { standings, tested: Default::default(), mendings: Default::default(), seed, monitor }
    }

    /// The pool, with the chosen lineups first and then the safest of the others.
    pub fn run(mut self, depth: Depth) -> Pool {
        let passes = depth.passes();
        let takes_care = depth == Depth::Full && self.standings.setup.is_duel_at_range();
        let mut picks = [0, 0];
        for pass in 1..=passes {
            if self.monitor.should_stop() {
                return self.standings.pool;
            }
            // The first holes are plain on any budget.
            let budget = if takes_care && pass > 1 { Budget::AT_RANGE } else { Budget::USUAL };
            let hopes = self.each_side(|Polish { standings, .. }, side| {
                standings.safest(side, &Vec::from_iter(0..standings.pool[side].len()))
            });
            picks = self.test(hopes, budget);
            let is_last = pass == passes;
            if takes_care && (is_last || self.is_settled(picks)) {
                picks = self.last_test(picks);
            }
            if is_last || self.is_settled(picks) {
                break;
            }
            self.mend(picks, budget);
        }
        self.each_side(|Polish { standings, .. }, side| {
            let others = standings.ranking(side).into_iter().filter(|&other| other != picks[side]);
            let others = others.map(|other| standings.pool[side][other].clone());
            [without_idle_lines(standings, side, picks[side])].into_iter().chain(others).collect()
        })
    }

    /// In a mirror match the first side answers for both.
    fn each_side<T: Clone>(&mut self, mut answer: impl FnMut(&mut Self, usize) -> T) -> [T; 2] {
        let first = answer(self, 0);
        [first.clone(), if is_mirror(self.standings.setup) { first } else { answer(self, 1) }]
    }

    /// Each side looks for a reply to the other's hope. Gives the safest of all the lineups that have been tested.
    fn test(&mut self, hopes: Picks, budget: Budget) -> Picks {
        let replies = self.each_side(|Polish { standings, .. }, side| {
            let other = hopes[1 - side];
            Task { own: standings.threats(1 - side, other)[0].0, also: None, threats: vec![other] }
        });
        self.improve(&replies, budget.broad());
        self.each_side(|Polish { standings, tested, .. }, side| {
            place_of(&mut tested[side], hopes[side]);
            standings.safest(side, &tested[side])
        })
    }

    /// The safest of many lineups is often the one whose hole was missed.
    fn last_test(&mut self, mut picks: Picks) -> Picks {
        for _ in 0..LAST_TESTS {
            let safest = self.test(picks, Budget::LAST_TEST);
            if std::mem::replace(&mut picks, safest) == safest {
                break;
            }
        }
        picks
    }

    fn is_settled(&mut self, picks: Picks) -> bool {
        let holes = self.each_side(|Polish { standings, .. }, side| {
            standings.score(picks, side) - standings.threats(side, picks[side])[0].1
        });
        holes[0] + holes[1] < SETTLED
    }

    /// A mending that has a new hole is not picked. Unless the next one knows of that hole, it makes the same again.
    fn next_mending(&mut self, picks: Picks, side: usize) -> Task {
        let (mut threats, earlier) = (feared(&mut self.standings, picks, side), &self.mendings[side]);
        threats.extend(earlier.iter().rev().take(MOST_REMEMBERED).map(|it| it.best_reply));
        Task { own: picks[side], also: earlier.last().map(|it| it.lineup), threats }
    }

    fn mend(&mut self, picks: Picks, budget: Budget) {
        let tasks = self.each_side(|polish, side| polish.next_mending(picks, side));
        let mended = self.improve(&tasks, budget);
        self.each_side(|Polish { standings, mendings, .. }, side| {
            let lineup = mended[side];
            mendings[side].push(Mending { lineup, best_reply: standings.threats(side, lineup)[0].0 });
        });
    }

    /// Each side does its task. Gives the places in the pool of the lineups that result.
    fn improve(&mut self, tasks: &[Task; 2], budget: Budget) -> Picks {
        self.seed += 1 << 16;
        let tasks = &tasks[..if is_mirror(self.standings.setup) { 1 } else { 2 }];
        let lineups = at_once(tasks.iter().enumerate(), |(side, task)| self.improved(side, task, budget));
        [0, 1].map(|side| place_of(&mut self.standings.pool[side], lineups[side % lineups.len()].clone()))
    }

    /// Every team of the side changes its plan, as if no other did.
    fn improved(&self, side: usize, Task { own, also, threats }: &Task, budget: Budget) -> Lineup {
        let (setup, pool) = (self.standings.setup, &self.standings.pool);
        let against = |&other: &usize| self.standings.setup_of(meeting(side, *own, other));
        let (setups, mut teams): (Vec<Setup>, _) = (threats.iter().map(against).collect(), teams(setup));
        let turns = budget.races * TEAM_RACE_TURNS.min(RACE_TURNS / teams.len() as u64);
        teams.retain(|team| setup.sheets[team[0]].side == side);
        let (mut lineup, first) = (pool[side][*own].clone(), teams[0][0]);
        let plans = at_once(&teams, |team| {
            let (setup, others) = (setups[0].clone(), &setups[1..]);
            let given = &lineup[team[0] - first];
            let other = also.map(|also| &pool[side][also][team[0] - first]).filter(|&other| other != given);
            let mut track = Track { setup, others, team, seed: self.seed, turns, monitor: self.monitor };
            better::than(given, other, &mut track, budget)
        });
        for (team, plan) in teams.iter().zip(plans) {
            team.iter().for_each(|&who| lineup[who - first] = plan.clone());
        }
        lineup
    }
}

/// A pick's best reply, the other side's pick, and what else it does worse against than that.
fn feared(standings: &mut Standings, picks: Picks, side: usize) -> Vec<usize> {
    let (own, other) = (picks[side], picks[1 - side]);
    let all = standings.threats(side, own).into_iter().map(|(threat, _)| threat);
    let mut threats: Vec<usize> = all.take_while(|&threat| threat != other).take(MOST_THREATS - 1).collect();
    threats.push(other);
    if threats.len() == MOST_THREATS {
        // The best reply counts twice.
        threats.push(threats[0]);
    }
    threats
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;
    use crate::study::samples::scenario;
    use crate::tactics::bare;

    #[test]
    fn a_mending_starts_from_the_last_and_meets_the_reply_to_it() {
        let Scenario { setup, .. } = scenario(
            "system = 'red'\nmax_rounds = 10\n[fighters]\n\
            a = { dex = 6, body = 7, will = 6, hp = 12, tactics = ['wait'] }\n\
            b = { like = 'a', will = 5, tactics = ['punch + punch'] }",
        );
        let [wait, punch] = [0, 1].map(|who| vec![Plan::of(&setup.sheets[who])]);
        let (setup, pool) = (bare(&setup), [vec![wait.clone()], vec![wait, punch]]);
        let mut polish = Polish::new(&setup, pool, 1, &());
        let first = polish.next_mending([0, 0], 0);
        assert_eq!(first.also, None);

        polish.mend([0, 0], Budget::USUAL);
        let second = polish.next_mending([0, 0], 0);
        assert_eq!(second.also, Some(1), "a list that fights is new to the pool");
        let best_reply = polish.standings.threats(0, 1)[0].0;
        assert_ne!(best_reply, 0, "waiting is no reply to it");
        assert_eq!(second.threats, [feared(&mut polish.standings, [0, 0], 0), vec![best_reply]].concat());
    }
}
