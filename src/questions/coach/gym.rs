//! Plays rival plans for one team on shared dice, and drops the worst as it goes.

use rayon::prelude::*;

use crate::rules::{Matchup, Setup};
use crate::sim::{self, Duels, Monitor, SET};
use crate::study::lead::Lead;
use crate::study::plan::Plan;

/// No scenario can have this seed, so every run's duels are fresh to the lists that were found on it.
const SEED: u64 = 1 << 61;

/// Less than this, in win rate, is not worth a line or a condition.
pub const WORTHWHILE: f64 = 0.002;

/// The turns that each stage of a race may take.
const STAGE_TURNS: u64 = 2_000_000;

/// Each rival plays at least this many sets, where duels are of a usual length, and a finalist at most this many.
const FIRST_SETS: u64 = 4;
const LAST_SETS: u64 = 1024;

pub struct Gym<'a> {
    setup: Setup,
    team: &'a [usize],
    monitor: &'a dyn Monitor,
    /// The first set of duels that has not been used.
    next_set: u64,
    /// All turns played so far.
    pub turns: u64,
}

/// A plan in a race.
pub struct Rival {
    pub plan: Plan,
    /// Over the plan that is to be beaten.
    pub lead: Lead,
    matchup: Option<Matchup>,
}

/// The plan that is to be beaten, and what it won of each set from the first that is unused.
pub struct Champion {
    matchup: Matchup,
    first_set: u64,
    won: Vec<Duels>,
    turns: u64,
}

impl Champion {
    /// How many sets of duels like its own take so many turns.
    fn sets_in(&self, turns: u64) -> u64 {
        (turns * self.won.len() as u64 / self.turns.max(1)).max(1)
    }
}

impl<'a> Gym<'a> {
    pub fn new(setup: Setup, team: &'a [usize], monitor: &'a dyn Monitor) -> Self {
        Gym { setup, team, monitor, next_set: 0, turns: 0 }
    }

    pub fn set_round_limit(&mut self, rounds: u16) {
        self.setup.max_rounds = rounds;
    }

    pub fn is_stopped(&self) -> bool {
        self.monitor.should_stop()
    }

    fn matchup(&self, plan: &Plan) -> Matchup {
        let mut setup = self.setup.clone();
        self.team.iter().for_each(|&who| plan.give_to(&mut setup.sheets[who]));
        Matchup::new(setup)
    }

    /// What is won of each of these sets, and the turns that it took. Once stopped, nothing is played.
    fn play(&self, matchup: &Matchup, sets: std::ops::Range<u64>) -> (Vec<Duels>, u64) {
        let play = |set: usize| {
            let which = if self.is_stopped() { 0 } else { Duels::MAX };
            let bouts = sim::bouts(matchup, self.team, SEED, set as u64, which);
            (bouts.won, bouts.turns)
        };
        let sets = (sets.start as usize..sets.end as usize).into_par_iter().with_min_len(16);
        let (won, turns): (Vec<Duels>, Vec<u64>) = sets.map(play).unzip();
        self.monitor.played(won.len() as u64 * SET);
        (won, turns.iter().sum())
    }

    /// Starts a comparison on duels that have not been played yet.
    pub fn champion(&mut self, plan: &Plan) -> Champion {
        let mut champion =
            Champion { matchup: self.matchup(plan), first_set: self.next_set, won: Vec::new(), turns: 0 };
        self.extend(&mut champion, &mut [], 1);
        champion
    }

    /// Brings everyone up to so many sets.
    fn extend(&mut self, champion: &mut Champion, rivals: &mut [Rival], sets: u64) {
        let (first, played) = (champion.first_set, champion.won.len() as u64);
        let (won, turns) = self.play(&champion.matchup, first + played..first + sets.max(played));
        champion.won.extend(won);
        champion.turns += turns;
        let catch_up = |rival: &mut Rival| {
            let matchup = rival.matchup.get_or_insert_with(|| self.matchup(&rival.plan));
            let (won, turns) = self.play(matchup, first + rival.lead.sets..first + sets);
            for (won, &champion_won) in won.into_iter().zip(&champion.won[rival.lead.sets as usize..]) {
                rival.lead.add_set(won, champion_won);
            }
            turns
        };
        self.turns += turns + rivals.par_iter_mut().map(catch_up).sum::<u64>();
        self.next_set = self.next_set.max(first + sets);
    }

    /// Successive halving. Of plans that play alike the earliest is kept, and where duels are long only the
    /// earliest are tried. Those that got furthest come back, the best first.
    pub fn race(&mut self, champion: &Plan, plans: Vec<Plan>) -> Vec<Rival> {
        let mut champion = self.champion(champion);
        let room = champion.sets_in(STAGE_TURNS);
        let mut sets = FIRST_SETS.min(room.div_ceil(64));
        let entrants = plans.into_iter().take((room / sets).max(16) as usize);
        let mut rivals: Vec<_> =
            entrants.map(|plan| Rival { plan, lead: Lead::default(), matchup: None }).collect();
        let mut beaten = Vec::new();
        while !rivals.is_empty() && !self.is_stopped() {
            self.extend(&mut champion, &mut rivals, sets);
            rivals.retain(|rival| {
                rival.lead.bound(2.0) > WORTHWHILE && (rival.lead.better > 0 || sets <= FIRST_SETS)
            });
            // How surely a plan is better favours small changes, which are also the quickest to confirm.
            let promise = |rival: &Rival| rival.lead.gain() / (rival.lead.error() + 0.003);
            rivals.sort_by(|first, second| promise(second).total_cmp(&promise(first)));
            if sets > 4 * FIRST_SETS {
                rivals.dedup_by_key(|rival| rival.lead);
            }
            let is_plain = sets >= 64 && rivals.first().is_some_and(|rival| rival.lead.bound(-6.0) > 0.0);
            if is_plain || sets >= LAST_SETS.min(room) {
                break;
            }
            beaten.splice(0..0, rivals.split_off(rivals.len().min(rivals.len().div_ceil(2).max(3))));
            sets *= 2;
        }
        // Of near equals, the simpler is the better.
        let merit = |rival: &Rival| rival.lead.bound(-1.0) - WORTHWHILE / 2.0 * rival.plan.length() as f64;
        rivals.sort_by(|first, second| merit(second).total_cmp(&merit(first)));
        rivals.into_iter().chain(beaten).take(12).collect()
    }

    /// Plays one rival for up to twice as long as a finalist, and stops as soon as the lead `is_decided`.
    pub fn compare(
        &mut self,
        champion: &mut Champion,
        plan: &Plan,
        is_decided: impl Fn(Lead) -> bool,
    ) -> Lead {
        let mut rival = [Rival { plan: plan.clone(), lead: Lead::default(), matchup: None }];
        let most = champion.sets_in(STAGE_TURNS).min(2 * LAST_SETS);
        let mut sets = most.min(32);
        loop {
            self.extend(champion, &mut rival, sets);
            if sets == most || is_decided(rival[0].lead) || self.is_stopped() {
                return rival[0].lead;
            }
            sets = most.min(4 * sets);
        }
    }
}
