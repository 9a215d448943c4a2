//! Races plans for one team, while everyone else keeps theirs.

use super::edits;
use super::lead::Lead;
use super::plan::{Plan, following};
use super::race::{self, Bouts};
use crate::rules::Setup;
use crate::sim::{Monitor, at_once};
use crate::stats::Order;

/// Less than this, in win rate, is not worth a line or a condition.
pub const WORTHWHILE: f32 = 0.002;

/// By this many standard errors a plan is surely better, or surely worse.
pub const SURELY: f32 = 3.0;

/// A stage of a race is spread over the threads in parts of about this many duels.
const LEAST_SPREAD: usize = 8000;

/// Every race has new dice, and once stopped it plays next to nothing.
pub struct Track<'a> {
    pub setup: Setup,
    /// The same with other lists for the enemy. A plan meets them all in turn.
    pub others: &'a [Setup],
    /// All of one side.
    pub team: &'a [usize],
    pub seed: u64,
    /// About how many turns each stage of a race takes, and the most that one plan plays.
    pub turns: u64,
    pub monitor: &'a dyn Monitor,
}

/// A plan in a race.
pub struct Rival {
    /// Its place among those that were entered.
    pub entry: usize,
    /// Over the champion.
    pub lead: Lead,
}

impl Track<'_> {
    pub fn side(&self) -> usize {
        self.setup.sheets[self.team[0]].side
    }

    pub fn bouts(&self, plan: &Plan) -> Bouts {
        let with_plan = |setup| following(setup, self.team.iter().map(|&who| (who, plan)));
        Bouts::in_turn([&self.setup].into_iter().chain(self.others).map(with_plan), self.seed)
    }

    /// Takes new dice. Gives the champion's duels, and how many like them one plan may play.
    pub fn begin(&mut self, champion: &Plan) -> (Bouts, usize) {
        self.seed += 1;
        let mut champion = self.bouts(champion);
        let duels = champion.duels_in(if self.monitor.should_stop() { 0 } else { self.turns });
        (champion, duels)
    }

    pub fn pair(&mut self, plan: &Plan, champion: &Plan) -> ([Bouts; 2], usize) {
        let (champion, duels) = self.begin(champion);
        ([self.bouts(plan), champion], duels)
    }

    /// Successive halving. Those that got furthest come first. Where duels are long, only the earliest are tried.
    pub fn race(&mut self, champion: &Plan, plans: &[Plan]) -> Vec<Rival> {
        let ((mut reigning, most), side) = (self.begin(champion), self.side());
        let is_new = |&(entry, plan): &(usize, &Plan)| {
            plan.fits() && plan != champion && !plans[..entry].contains(plan)
        };
        let entrants = plans.iter().enumerate().filter(is_new).take((most / 32).max(32));
        let mut running: Vec<_> = entrants
            .map(|(entry, plan)| (Rival { entry, lead: Lead::default() }, self.bouts(plan)))
            .collect();
        let (mut duels, mut beaten) = (most / running.len().max(8) + 1, Vec::new());
        while !running.is_empty() && !self.monitor.should_stop() {
            let against = reigning.first(duels);
            let play = |(rival, bouts): &mut (Rival, Bouts)| {
                rival.lead = race::lead(bouts.first(duels), against, side)
            };
            at_once(running.chunks_mut(LEAST_SPREAD.div_ceil(duels)), |some| some.iter_mut().for_each(play));
            self.monitor.played((duels * running.len()) as u64);
            // How surely a plan is better favours small changes, which are also the quickest to confirm.
            let promise = |rival: &Rival| rival.lead.sum / (rival.lead.error() + 0.003);
            running.greatest_first(|(rival, _)| promise(rival));
            running.dedup_by_key(|(rival, _)| rival.lead);
            running.retain(|(_, bouts)| bouts.played() != against);
            if duels >= most
                || running.first().is_some_and(|(rival, _)| rival.lead.bound(-5.0) > 0.0 && duels >= most / 4)
            {
                break;
            }
            let hopeful = running.iter().take_while(|(rival, _)| rival.lead.bound(1.5) > WORTHWHILE).count();
            let out = running.split_off(hopeful.min(running.len().div_ceil(2).max(2)));
            beaten.splice(0..0, out.into_iter().map(|(rival, _)| rival));
            duels = most.min(2 * duels);
        }
        // Of near equals, the simpler is the better.
        let merit =
            |rival: &Rival| rival.lead.bound(-1.0) - WORTHWHILE / 2.0 * plans[rival.entry].length() as f32;
        running.greatest_first(|(rival, _)| merit(rival));
        running.into_iter().map(|(rival, _)| rival).chain(beaten).collect()
    }

    /// The best of the plans that `gains` enough on the champion.
    pub fn best(&mut self, champion: &Plan, mut plans: Vec<Plan>, gains: fn(&Rival) -> bool) -> Option<Plan> {
        let winner = self.race(champion, &plans).into_iter().find(gains)?;
        Some(plans.swap_remove(winner.entry))
    }

    /// Gives the plan up to so many small changes, each the best that `gains` enough. It may borrow from the `ideas`.
    pub fn tweak(&mut self, mut plan: Plan, ideas: &[Plan], most: usize, gains: fn(&Rival) -> bool) -> Plan {
        for _ in 0..most {
            let near = edits::near(&self.setup, self.team[0], &plan, ideas);
            let Some(better) = self.best(&plan, near, gains) else { break };
            plan = better;
        }
        plan
    }

    /// Makes the plan `simpler` in every way that does not measurably make it worse.
    pub fn prune(&mut self, mut plan: Plan, simpler: fn(&Plan) -> Vec<Plan>) -> Plan {
        let (mut passed, mut is_settled) = (0, true);
        while !self.monitor.should_stop() {
            let Some(rival) = simpler(&plan).into_iter().nth(passed) else {
                // Taking one thing out may have left another idle.
                if std::mem::replace(&mut is_settled, true) {
                    break;
                }
                passed = 0;
                continue;
            };
            let lead = self.compare(&rival, &plan, 0.0);
            if lead.bound(SURELY) < 0.0 && lead.sum < -WORTHWHILE / 4.0 || lead.sum < -WORTHWHILE {
                passed += 1;
            } else {
                (plan, is_settled) = (rival, false);
            }
        }
        plan
    }

    /// It stops early if the plan is surely behind by more than `slack`, or if no duel has gone differently.
    pub fn compare(&mut self, plan: &Plan, champion: &Plan, slack: f32) -> Lead {
        let ([mut own, mut other], most) = self.pair(plan, champion);
        let mut duels = most.div_ceil(64);
        loop {
            at_once([&mut own, &mut other], |bouts| _ = bouts.first(duels));
            let (own, other) = (own.first(duels), other.first(duels));
            let lead = race::lead(own, other, self.side());
            if duels >= most || lead.bound(SURELY) < -slack || (duels >= most / 4 && own == other) {
                return lead;
            }
            duels *= 4;
        }
    }
}

impl Rival {
    /// By so many standard errors.
    pub fn is_better(&self, errors: f32) -> bool {
        self.lead.bound(-errors) > 0.0 && self.lead.sum >= WORTHWHILE
    }
}
