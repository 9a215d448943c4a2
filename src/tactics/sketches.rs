//! Plain lists that are put together at random, and raced, to find where learning should start.
//!
//! Learning changes one line at a time, so it stays near its start. Breaking a leg and then keeping away, or holding
//! on without choking, can be twenty points better and still lose at every step of the way there.

use super::dice::Dice;
use super::plan::{Plan, place_of};
use super::race::{Bouts, LEAST_DUELS};
use super::track::Track;
use crate::rules::{Combo, Opening, Setup, Tactic};
use crate::stats::Order;

/// There is a sketch for every so many duels of a race's stage, within these bounds.
const DUELS_PER_SKETCH: usize = 4;
const LEAST_SKETCHES: usize = 32;
const MOST_SKETCHES: usize = 1_500;

/// What one fighter's sketches are made of.
struct Parts<'a> {
    setup: &'a Setup,
    who: usize,
    known: &'a Plan,
    routine: Vec<Tactic>,
    crippling: Vec<Tactic>,
    combos: Vec<Combo>,
    main: Vec<Tactic>,
    /// What to do otherwise: as the known plan does, what is usual, or nothing special.
    rests: [Vec<Tactic>; 3],
    openings: Vec<Opening>,
}

struct Entrant {
    plan: Plan,
    bouts: Bouts,
    score: f32,
}

impl Track<'_> {
    /// So many sketches that did best, the best first. Some take lines from the `known` plan.
    pub fn best_sketches(&mut self, known: &Plan, count: usize) -> Vec<Plan> {
        if count == 0 {
            return Vec::new();
        }
        let ((_, most), side) = (self.begin(known), self.side());
        let (parts, dice) = (Parts::new(&self.setup, self.team[0], known), &mut Dice::new(self.seed));
        let mut plans = Vec::new();
        for _ in 0..(most / DUELS_PER_SKETCH).clamp(LEAST_SKETCHES, MOST_SKETCHES) {
            place_of(&mut plans, parts.sketch(dice));
        }
        plans.retain(Plan::fits);
        let mut duels = LEAST_DUELS.max(most / plans.len().max(1));
        let mut running: Vec<_> =
            plans.into_iter().map(|plan| Entrant { bouts: self.bouts(&plan), plan, score: 0.0 }).collect();
        while running.len() > count && !self.monitor.should_stop() {
            for Entrant { bouts, score, .. } in &mut running {
                *score = bouts.first(duels).iter().map(|scores| scores[side]).sum();
            }
            self.monitor.played((duels * running.len()) as u64);
            running.greatest_first(|entrant| entrant.score);
            // Many differ only in lines that they never take.
            running.dedup_by_key(|entrant| entrant.score);
            running.truncate(count.max(running.len() / 2));
            duels += duels / 2;
        }
        running.into_iter().take(count).map(|entrant| entrant.plan).collect()
    }
}

impl<'a> Parts<'a> {
    fn new(setup: &'a Setup, who: usize, known: &'a Plan) -> Self {
        let routine = setup.routine(who);
        let beyond_routine = |lines: &[Tactic]| {
            let others = lines.iter().filter(|line| !line.acts_as_any(&routine));
            others.map(Tactic::spending_nothing).collect()
        };
        Parts {
            rests: [beyond_routine(&known.tactics), beyond_routine(&setup.usual_lines(who)), Vec::new()],
            crippling: setup.crippling_lines(who),
            combos: setup.combos(who),
            main: setup.main_lines(who),
            openings: setup.openings(),
            setup,
            who,
            known,
            routine,
        }
    }

    fn sketch(&self, dice: &mut Dice) -> Plan {
        let routine = self.routine.iter().filter(|line| line.is_never_a_mistake() || dice.chance(3, 4));
        let mut tactics: Vec<Tactic> = routine.cloned().collect();
        for line in self.attacks(dice) {
            place_of(&mut tactics, line);
        }
        if dice.chance(1, 2) {
            if let Some(hit_and_run) = self.setup.hit_and_run() {
                tactics = tactics.iter().map(hit_and_run).collect();
            }
            tactics.extend(self.setup.keeping_away().filter(|_| dice.chance(1, 2)));
        }
        let mut openings = Vec::new();
        for _ in 0..dice.below(3) {
            dice.pick(&self.openings).map(|&opening| place_of(&mut openings, opening.into()));
        }
        Plan { tactics, openings, declined: self.known.declined.clone() }
    }

    /// The most particular come first, and have first call on what can be spent.
    fn attacks(&self, dice: &mut Dice) -> Vec<Tactic> {
        let mut lines = Vec::new();
        lines.extend(dice.pick(&self.crippling).filter(|_| dice.chance(1, 3)).cloned());
        if let Some(Combo { lead, payoff }) = dice.pick(&self.combos).filter(|_| dice.chance(1, 3)) {
            lines.extend([payoff.clone(), lead.clone()]);
        }
        for _ in 0..[0, 0, 1, 2][dice.below(4)] {
            lines.extend(dice.pick(&self.main).cloned());
        }
        lines.extend_from_slice(&self.rests[dice.below(self.rests.len())]);
        lines.push(self.setup.last_resort(self.who));
        let spenders = [0, 1, 1, lines.len(), lines.len()][dice.below(5)];
        for line in &mut lines[..spenders] {
            *line = self.setup.spending_all(self.who, line).unwrap_or(line.clone());
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;
    use crate::study::samples::{KINDS, of_kind, scenario};
    use crate::tactics::value::WIN;

    #[test]
    fn every_sketch_can_be_written_down_and_read_back() {
        for (kind, number) in KINDS.into_iter().flat_map(|kind| (0..6).map(move |number| (kind, number))) {
            let fight = scenario(&of_kind(kind, 1, number));
            let (known, dice) = (Plan::usual(&fight.setup, 0), &mut Dice::new(number));
            let parts = Parts::new(&fight.setup, 0, &known);
            for line in (0..50).flat_map(|_| parts.sketch(dice).tactics) {
                let text = fight.tactic_text(&line);
                assert_eq!(fight.parse_tactic(&text).ok(), Some(line), "{kind} {number}: {text}");
            }
        }
    }

    #[test]
    fn the_best_sketch_against_armor_that_no_punch_can_pierce_chokes() {
        let Scenario { setup, .. } = scenario(
            "system = 'red'\nmax_rounds = 12\nrules.critical_injuries = false\n[fighters]\n\
            a = { dex = 6, body = 4, will = 6, skills = { brawling = 6 } }\n\
            b = { dex = 4, body = 6, will = 6, armor = 'metalgear', tactics = ['wait'] }",
        );
        let known = Plan::usual(&setup, 0);
        let mut track = Track { setup, others: &[], team: &[0], seed: 1, turns: 30_000, monitor: &() };
        let best = track.best_sketches(&known, 1);
        let wins = |plan| track.bouts(plan).first(200).iter().filter(|scores| scores[0] >= WIN).count();
        assert_eq!(wins(&known), 0);
        assert!(wins(&best[0]) > 190, "{best:?}");
    }
}
