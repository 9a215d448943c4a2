//! Looks for a better plan for one team, while everyone else keeps theirs.

use super::edits::{self, Editor};
use super::gym::{Gym, WORTHWHILE};
use super::vocabulary::Vocabulary;
use crate::rules::{Maneuver, Setup};
use crate::scenario::limits;
use crate::sim::Monitor;
use crate::study::default_tactics::Menu;
use crate::study::lead::Lead;
use crate::study::plan::Plan;

/// The search ends after this many turns, whatever it may yet find.
const MOST_TURNS: u64 = 90_000_000;

/// It also ends when so many wide searches in a row find nothing.
const PATIENCE: usize = 2;

/// The plans in a wide search, of which so many are whole other strategies.
const WIDE: usize = 1200;
const STRATEGIES: usize = 80;

/// While searching, a duel is a draw after this many rounds. The last check plays them out.
const MOST_ROUNDS: u16 = 200;

/// By this many standard errors a plan is surely better, or surely worse.
const SURELY: f64 = 3.0;

pub struct Lesson<'a> {
    pub setup: &'a Setup,
    /// They share a plan.
    pub team: &'a [usize],
    /// Plans to try first, and to go back to unless something beats them.
    pub known: &'a [Plan],
    /// Whether the enemy will be coached in its turn. Then a line that answers what it might do is kept.
    pub expects_reply: bool,
    /// A smaller gain is none.
    pub least_gain: f64,
}

impl Lesson<'_> {
    /// A plan that is surely better on duels that played no part in finding it, with its lead on those.
    pub fn improve(&self, monitor: &dyn Monitor) -> Option<(Plan, Lead)> {
        let (who, setup) = (self.team[0], self.setup);
        let given = Plan::of(&setup.sheets[who]);
        let menu = Menu::new(setup, who);
        let mut editor = Editor::new(Vocabulary::new(setup, who, &menu), menu);
        let mut gym = Gym::new(setup.quick_to_copy(), self.team, monitor);
        gym.set_round_limit(setup.max_rounds.min(MOST_ROUNDS));
        let found = self.climb(&mut gym, &mut editor, given.clone())?;
        let found = self.prune(&mut gym, found, |plan| {
            [edits::without_a_line(plan), edits::with_a_plainer_line(plan)].concat()
        });
        let found = self.rather_known(&mut gym, found);

        gym.set_round_limit(setup.max_rounds);
        let mut champion = gym.champion(&given);
        let lead = gym.compare(&mut champion, &found, |_| false);
        (lead.bound(-SURELY) > 0.0 && lead.gain() >= self.least_gain).then_some((found, lead))
    }

    /// The plan as it is, without the lines that make no difference.
    pub fn pruned(&self, monitor: &dyn Monitor) -> Plan {
        let mut gym = Gym::new(self.setup.quick_to_copy(), self.team, monitor);
        self.prune(&mut gym, Plan::of(&self.setup.sheets[self.team[0]]), edits::without_a_line)
    }

    /// Wide searches for new lines, each followed by narrow ones that tune what it found. `None` if none found any.
    fn climb(&self, gym: &mut Gym, editor: &mut Editor, given: Plan) -> Option<Plan> {
        let (mut best, mut ideas) = (given.clone(), Vec::new());
        let (mut misses, mut is_wide) = (0, true);
        while misses < PATIENCE && gym.turns < MOST_TURNS && !gym.is_stopped() {
            let mut plans = Vec::new();
            if is_wide {
                plans.extend_from_slice(self.known);
                plans.extend(editor.strategies(STRATEGIES));
            }
            plans.extend(editor.tweaks(&best, &ideas));
            if is_wide {
                plans.extend(editor.new_lines(&best));
                plans.extend((plans.len().min(WIDE / 2)..WIDE).map(|_| editor.any_change(&best)));
            }
            let rivals = gym.race(&best, distinct(plans, &best));
            let winner = rivals
                .iter()
                .find(|rival| rival.lead.bound(-SURELY) > 0.0 && rival.lead.gain() >= WORTHWHILE);
            match winner {
                Some(winner) => (best, misses, is_wide) = (winner.plan.clone(), 0, false),
                None => (misses, is_wide) = (misses + usize::from(is_wide), true),
            }
            ideas = rivals.into_iter().map(|rival| rival.plan).collect();
        }
        (best != given).then_some(best)
    }

    /// Makes the plan `simpler` in every way that does not surely make it worse.
    fn prune(&self, gym: &mut Gym, mut plan: Plan, simpler: fn(&Plan) -> Vec<Plan>) -> Plan {
        let is_worse = |lead: Lead| lead.bound(SURELY) < 0.0;
        let mut passed = 0;
        let mut champion = gym.champion(&plan);
        let mut is_settled = true;
        while !gym.is_stopped() {
            let Some(rival) = simpler(&plan).into_iter().nth(passed) else {
                // Taking one thing out may have left another idle.
                if std::mem::replace(&mut is_settled, true) {
                    break;
                }
                passed = 0;
                continue;
            };
            let lead = gym.compare(&mut champion, &rival, |lead| is_worse(lead) || is_same(lead));
            if is_worse(lead)
                || lead.gain() < -WORTHWHILE
                || (is_same(lead) && self.loses_a_guard(&plan, &rival))
            {
                passed += 1;
            } else {
                (plan, is_settled) = (rival, false);
                if !is_same(lead) {
                    champion = gym.champion(&plan);
                }
            }
        }
        plan
    }

    /// Without its way out of a restraint or back to its feet, a fighter would invite a cheap reply.
    fn loses_a_guard(&self, plan: &Plan, simpler: &Plan) -> bool {
        let guards = |maneuver| plan.has(maneuver) && !simpler.has(maneuver);
        self.expects_reply && (guards(Maneuver::Escape) || guards(Maneuver::GetUp))
    }

    /// A known plan that is as good, so that going round in a circle can be seen for what it is.
    fn rather_known(&self, gym: &mut Gym, found: Plan) -> Plan {
        let mut champion = gym.champion(&found);
        let is_worse = |lead: Lead| lead.bound(SURELY) < -self.least_gain;
        let as_good = |known: &&Plan| gym.compare(&mut champion, known, is_worse).gain() > -self.least_gain;
        self.known.iter().filter(|_| self.expects_reply).find(as_good).cloned().unwrap_or(found)
    }
}

/// No duel in some thousands has gone differently.
fn is_same(lead: Lead) -> bool {
    lead.sets >= 512 && lead.better + lead.worse == 0
}

/// Each once, without the `champion`, and without any that a scenario could not hold.
fn distinct(plans: Vec<Plan>, champion: &Plan) -> Vec<Plan> {
    let mut kept: Vec<Plan> = Vec::new();
    for plan in plans {
        let fits = plan.tactics.len().max(plan.openings.len()) <= limits::LINES;
        if fits && plan != *champion && !kept.contains(&plan) {
            kept.push(plan);
        }
    }
    kept
}
