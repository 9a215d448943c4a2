//! The best plan that can be found for one team, while everyone else keeps theirs.

use super::class::Class;
use super::edits;
use super::plan::{Open, Plan, Team};
use super::race;
use super::seats::Seats;
use super::track::{Rival, SURELY, Track};
use crate::rules::Setup;
use crate::sim::{Monitor, at_once};

/// The cost of each round of learning, in duels: for a first look from several starts, and then to refine the best.
const FIRST_ROUNDS: [u32; 6] = [5_000, 5_000, 10_000, 10_000, 20_000, 30_000];
const LATER_ROUNDS: [u32; 4] = [20_000, 40_000, 80_000, 120_000];

/// It starts from the given plan, the usual one, and so many sketches.
const SKETCHES: usize = 3;

/// The turns for each stage of a race.
const RACE_TURNS: u64 = 600_000;

/// A plan is tweaked no more often than this.
const MOST_TWEAKS: usize = 6;

/// While searching, a duel is a draw after this many rounds. The last check plays them out.
const MOST_ROUNDS: u16 = 200;

pub struct Reply<'a> {
    pub setup: &'a Setup,
    /// They share a plan.
    pub team: &'a [usize],
    /// Plans to try too, and to go back to unless something beats them.
    pub known: &'a [Plan],
    /// Whether the enemy will reply in its turn. Then a line that answers what it might do is kept.
    pub expects_reply: bool,
    /// A smaller gain is none.
    pub least_gain: f32,
}

impl Reply<'_> {
    /// A plan that surely wins more, on duels that played no part in finding it, with its gain on those.
    pub fn improve(&self, monitor: &dyn Monitor) -> Option<(Plan, f32)> {
        let ((setup, team), who) = (self.seated(), self.team[0]);
        let mut track = track(setup, &team, monitor);
        let given = Plan::of(&self.setup.sheets[who]);
        let mut starts = vec![given.clone(), Plan::usual(self.setup, who)];
        starts.extend(track.best_sketches(&given, SKETCHES));
        let mut ideas = track.learn(starts, &FIRST_ROUNDS);
        ideas.extend_from_slice(self.known);
        let mut best = track.best(&given, ideas.clone(), gains).unwrap_or(given.clone());
        let refined = track.learn(vec![best.clone(); 2], &LATER_ROUNDS);
        best = track.best(&best, refined.clone(), gains).unwrap_or(best);
        ideas = refined.into_iter().rev().chain(ideas.into_iter().rev()).collect();
        best = track.tweak(best, &ideas, MOST_TWEAKS, gains);
        if best == given {
            return None;
        }
        best = track.prune(best, edits::simpler);
        if self.expects_reply {
            best = track.with_idle_lines(best, &given);
            let as_good = |known: &&Plan| track.compare(known, &best, self.least_gain).sum > -self.least_gain;
            // Then going round in a circle can be seen for what it is.
            best = self.known.iter().find(as_good).cloned().unwrap_or(best);
        }

        track.setup.max_rounds = self.setup.max_rounds;
        let ([mut new, mut old], duels) = track.pair(&best, &given);
        let lead = race::lead_in_wins(new.first(duels), old.first(duels), track.side());
        let is_gain = lead.bound(-SURELY) > 0.0 && lead.sum >= self.least_gain;
        (is_gain && !monitor.should_stop()).then_some((best, lead.sum))
    }

    /// The plan as it is, without the lines that make no difference.
    pub fn pruned(&self, monitor: &dyn Monitor) -> Plan {
        let ((setup, team), plan) = (self.seated(), Plan::of(&self.setup.sheets[self.team[0]]));
        track(setup, &team, monitor).prune(plan, edits::without_a_line)
    }

    /// The setup and the team, with its side first. Dice go by seat, and the order of the file must not decide a list.
    fn seated(&self) -> (Setup, Vec<usize>) {
        let Seats { setup, places } = Seats::led_by(self.setup, self.setup.sheets[self.team[0]].side);
        (setup, self.team.iter().map(|&who| places[who]).collect())
    }
}

fn track<'a>(setup: Setup, team: &'a [usize], monitor: &'a dyn Monitor) -> Track<'a> {
    let setup = Setup { max_rounds: setup.max_rounds.min(MOST_ROUNDS), ..setup };
    Track { setup, others: &[], turns: RACE_TURNS, team, seed: super::SEED, monitor }
}

fn gains(rival: &Rival) -> bool {
    rival.is_better(SURELY)
}

impl Track<'_> {
    /// The plans after every round, from each start.
    pub fn learn(&mut self, starts: Vec<Plan>, rounds: &[u32]) -> Vec<Plan> {
        let fixed = |who: usize| Team {
            fighters: vec![who],
            plan: Plan::of(&self.setup.sheets[who]),
            open: Open::NEITHER,
        };
        let others: Vec<Team> =
            (0..self.setup.sheets.len()).filter(|who| !self.team.contains(who)).map(fixed).collect();
        let (setup, first_seed) = (&super::bare(&self.setup), self.seed + 1);
        self.seed += starts.len() as u64;
        let learn = |(start, plan): (usize, Plan)| {
            let teams =
                &[&[Team { fighters: self.team.to_vec(), plan, open: Open::BOTH }], &others[..]].concat();
            let class = Class::new(setup, teams, first_seed + start as u64, self.monitor);
            class.meeting(self.others).learn(rounds).into_iter().map(|mut plans| plans.swap_remove(0))
        };
        at_once(starts.into_iter().enumerate(), learn).into_iter().flatten().collect()
    }

    /// Puts back the lines of `given` that make no difference now. Without them it would invite a cheap reply.
    fn with_idle_lines(&mut self, mut plan: Plan, given: &Plan) -> Plan {
        for line in given.tactics.iter().rev() {
            let at_each_end =
                [0, plan.tactics.len()].map(|at| edits::edited(&plan, |list| list.insert(at, line.clone())));
            let is_idle = |longer: &Plan| {
                let ([mut own, mut other], most) = self.pair(longer, &plan);
                longer.fits() && own.first(most / 8) == other.first(most / 8)
            };
            let is_new = !line.acts_as_any(&plan.tactics);
            if let Some(longer) = at_each_end.into_iter().filter(|_| is_new).find(is_idle) {
                plan = longer;
            }
        }
        plan
    }
}
