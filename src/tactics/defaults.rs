//! Lists for fighters who have none written.
//!
//! Everyone learns at once, as if nobody had any. So each prepares for a competent opponent, and changing one
//! fighter's written list changes nobody else's.

use super::class::Class;
use super::depth::Depth;
use super::plan::{Open, Plan, Team, following, place_of};
use super::polish::Polish;
use super::pool::Pool;
use super::race::{self, Bouts};
use super::seats::{Seats, side_of, teams, teams_across};
use super::table;
use crate::rules::Setup;
use crate::sim::Monitor;

/// The cost of each round of learning, in duels, where one list is fitted to another that is written.
const ROUNDS_AROUND: [u32; 4] = [2500, 3000, 4000, 5000];

/// The lists of so many of the last rounds start the pool.
const KEPT_ROUNDS: usize = 4;

/// The most turns that are played with a move, and without it.
const RACE_TURNS: u64 = 30_000;

/// A move is declined only where that gains by so many standard errors.
const SURELY: f32 = 3.0;

pub struct Defaults {
    /// By fighter.
    pub plans: Vec<Plan>,
    /// The other lineups that the search thought well of, after those of `plans`.
    pub pool: Pool,
}

/// `open` says which lists each fighter lacks. If the monitor stops it, the lists are legal but poor.
pub fn defaults(given: &Setup, open: &[Open], seed: u64, depth: Depth, monitor: &dyn Monitor) -> Defaults {
    let Seats { setup, places } = Seats::in_order(&super::bare(given));
    let search = Search { setup: &setup, seed, depth, monitor };
    let found = search.for_everyone();
    let usual = &found[0];
    let mut plans: Vec<Plan> = places.iter().map(|&place| usual[place].clone()).collect();
    for team in teams(given) {
        for wanted in
            [Open::NEITHER, Open { tactics: true, openings: false }, Open { tactics: false, openings: true }]
        {
            let team: Vec<usize> = team.iter().copied().filter(|&who| open[who] == wanted).collect();
            let Some(&first) = team.first() else { continue };
            let seated = team.iter().map(|&who| places[who]).collect();
            let plan = search.around(&Plan::of(&given.sheets[first]), seated, wanted, usual);
            team.iter().for_each(|&who| plans[who] = plan.clone());
        }
    }
    let pool = [0, 1].map(|side| {
        let mut lineups = Vec::new();
        for other in &found {
            let plan = |who: usize| {
                if open[who].tactics && (open[who].openings || given.openings().is_empty()) {
                    &other[places[who]]
                } else {
                    &plans[who]
                }
            };
            place_of(&mut lineups, side_of(given, side).map(plan).cloned().collect());
        }
        lineups
    });
    Defaults { plans, pool }
}

struct Search<'a> {
    setup: &'a Setup,
    seed: u64,
    depth: Depth,
    monitor: &'a dyn Monitor,
}

impl Search<'_> {
    /// Plans by fighter: the chosen ones, and then the others of the pool.
    fn for_everyone(&self) -> Vec<Vec<Plan>> {
        let setup = self.setup;
        if let Some([first, second]) = table::plans(setup, self.seed) {
            return first.into_iter().zip(second).map(|(first, second)| vec![first, second]).collect();
        }
        let novice =
            |fighters: Vec<usize>| Team { plan: Plan::usual(setup, fighters[0]), fighters, open: Open::BOTH };
        let mut teams: Vec<Team> = teams_across(setup).into_iter().map(novice).collect();
        self.decline_moves(&mut teams);
        let mut learned = Class::new(setup, &teams, self.seed, self.monitor).learn(self.depth.rounds());
        let last = learned.pop().expect("there is always a round");
        teams.iter_mut().zip(last).for_each(|(team, plan)| team.plan = plan);
        self.decline_moves(&mut teams);
        if self.depth.passes() == 0 {
            return vec![by_fighter(&teams, teams.iter().map(|team| &team.plan))];
        }
        learned.push(teams.iter().map(|team| team.plan.clone()).collect());
        let mut pool = Pool::default();
        for plans in learned.iter().rev().take(KEPT_ROUNDS).map(|plans| by_fighter(&teams, plans)) {
            for (side, lineups) in pool.iter_mut().enumerate() {
                place_of(lineups, side_of(setup, side).map(|who| plans[who].clone()).collect());
            }
        }
        let [first, second] = Polish::new(setup, pool, self.seed + 3, self.monitor).run(self.depth);
        let pair = |nth: usize| [&first[nth % first.len()][..], &second[nth % second.len()]].concat();
        (0..first.len().max(second.len())).map(pair).collect()
    }

    fn bouts(&self, teams: &[Team], change: Option<(usize, &Plan)>) -> Bouts {
        let mut plans = by_fighter(teams, teams.iter().map(|team| &team.plan));
        if let Some((team, plan)) = change {
            let side_of = |who: usize| self.setup.sheets[who].side;
            let fighters = &teams[team].fighters;
            fighters
                .iter()
                .filter(|&&who| side_of(who) == side_of(fighters[0]))
                .for_each(|&who| plans[who] = plan.clone());
        }
        Bouts::new(following(self.setup, plans.iter().enumerate()), self.seed + 2)
    }

    /// Gives up each move that comes by itself and surely hurts, and takes back each that no longer does.
    fn decline_moves(&self, teams: &mut [Team]) {
        for team in 0..teams.len() {
            let who = teams[team].fighters[0];
            for id in self.setup.declinable(who) {
                let (mut with, mut without) = (teams[team].plan.clone(), teams[team].plan.clone());
                with.declined.retain(|&other| other != id);
                place_of(&mut without.declined, id);
                let [mut knowing, mut declining] =
                    [&with, &without].map(|plan| self.bouts(teams, Some((team, plan))));
                let duels = knowing.duels_in(RACE_TURNS);
                let mut lead = |duels| {
                    race::lead(declining.first(duels), knowing.first(duels), self.setup.sheets[who].side)
                };
                let hurts = lead(duels / 16 + 1).sum > 0.0
                    && lead(duels / 4 + 1).sum > 0.0
                    && lead(duels).bound(-SURELY) > 0.0;
                teams[team].plan = if hurts { without } else { with };
            }
        }
    }

    /// Where one of a team's lists is written, the other is fitted to it.
    fn around(&self, written: &Plan, fighters: Vec<usize>, open: Open, usual: &[Plan]) -> Plan {
        let own = &usual[fighters[0]];
        let plan = Plan {
            tactics: if open.tactics { &own.tactics } else { &written.tactics }.clone(),
            openings: if open.openings { &own.openings } else { &written.openings }.clone(),
            declined: if open.tactics { own.declined.clone() } else { Vec::new() },
        };
        let has_openings = !self.setup.openings().is_empty();
        if !(open.tactics || open.openings && has_openings)
            || (&plan.tactics, &plan.openings) == (&own.tactics, &own.openings)
        {
            return plan;
        }
        let others = (0..usual.len()).filter(|who| !fighters.contains(who));
        let mut teams: Vec<Team> = others
            .map(|who| Team { fighters: vec![who], plan: usual[who].clone(), open: Open::NEITHER })
            .collect();
        teams.push(Team { fighters, plan: plan.clone(), open });
        let mut learned = Class::new(self.setup, &teams, self.seed, self.monitor).learn(&ROUNDS_AROUND);
        learned.pop().and_then(|mut plans| plans.pop()).unwrap_or(plan)
    }
}

fn by_fighter<'a>(teams: &[Team], plans: impl IntoIterator<Item = &'a Plan>) -> Vec<Plan> {
    let mut all = vec![Plan::default(); teams.iter().map(|team| team.fighters.len()).sum()];
    for (team, plan) in teams.iter().zip(plans) {
        team.fighters.iter().for_each(|&who| all[who] = plan.clone());
    }
    all
}
