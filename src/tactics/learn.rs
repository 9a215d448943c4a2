//! Rounds of learning: spar, try other lines, and fit the lists to what those were worth.

use super::class::Class;
use super::menu::Menu;
use super::plan::Plan;
use super::rollouts::{List, Rollouts, with_each_on_top};
use super::sparring::{Corner, Gathered, Moment, Notes, Ring};
use super::strata::Strata;
use super::value::Value;
use crate::rules::{Duel, MAX_FIGHTERS, Matchup};
use crate::sim::Sampler;

/// Of a round's turns, the share that goes on whole duels.
const SPARRING: f32 = 0.3;

/// No more than this share of a team's trials goes on its openings.
const MOST_FOR_OPENINGS: f32 = 0.3;

/// Duels start from no more than so many strays.
const MOST_STRAYS: usize = 1000;

/// Each stage of a race of gambits costs this share of a round.
const GAMBITS: f32 = 0.3;

/// What is carried from one round to the next, besides the menus.
struct Memory<const N: usize> {
    values: Option<[Value; 2]>,
    strays: Vec<Moment<N>>,
    turns_per_duel: f32,
}

impl Class<'_> {
    /// Each team's plan after each round, given the cost of each round in duels.
    pub fn learn(mut self, rounds: &[u32]) -> Vec<Vec<Plan>> {
        if self.setup.sheets.len() == 2 {
            self.with_room::<2>(rounds)
        } else {
            self.with_room::<MAX_FIGHTERS>(rounds)
        }
    }

    fn with_room<const N: usize>(&mut self, rounds: &[u32]) -> Vec<Vec<Plan>> {
        let mut memory = Memory::<N> {
            values: None,
            strays: Vec::new(),
            turns_per_duel: super::usual_turns(self.setup, 0.0),
        };
        let mut learned = Vec::new();
        for (round, &duels) in rounds.iter().enumerate() {
            let turns = duels as f32 * memory.turns_per_duel;
            if round % 2 == 1 {
                self.try_gambits((GAMBITS * turns) as u64);
            }
            learned.push(self.play_round(&mut memory, SPARRING * turns, (1.0 - SPARRING) * turns));
            if self.monitor.should_stop() {
                return learned;
            }
        }
        // The last lists need only be watched, to see which of their lines are used.
        let turns = rounds[rounds.len() - 1] as f32 * memory.turns_per_duel;
        self.settle((GAMBITS * turns) as u64);
        learned.push(self.play_round(&mut memory, SPARRING * turns / 4.0, 0.0));
        learned.split_off(1)
    }

    /// Spars and tries lines for so many turns each. Gives the plans that it sparred with, less their idle lines.
    fn play_round<const N: usize>(
        &mut self,
        memory: &mut Memory<N>,
        sparring: f32,
        trying: f32,
    ) -> Vec<Plan> {
        let (fighters, seed) = (0..self.setup.sheets.len(), self.new_seed());
        self.menus.iter_mut().for_each(|menu| menu.vary(self.setup));
        let mut offered = self.setup.clone();
        let places: Vec<_> =
            fighters.clone().map(|who| self.menu_of(who).give_to(&mut offered.sheets[who])).collect();
        let matchup = Matchup::new(offered);
        let corner = |(who, places)| Corner::new(&matchup, who, self.team_of[who], self.menu_of(who), places);
        let corners: Vec<Corner> = places.into_iter().enumerate().map(corner).collect();
        let on_top = |list| -> Vec<_> {
            fighters.clone().map(|who| with_each_on_top(&matchup, who, self.menu_of(who), list)).collect()
        };
        let (tactics_on_top, openings_on_top) = (on_top(List::Tactics), on_top(List::Openings));

        let duel = Duel::<N, _, _>::new(&matchup, Sampler::new(seed, fighters.len()), Notes::new(&matchup));
        let values =
            memory.values.get_or_insert_with(|| [0, 1].map(|side| Value::new(&duel, side, &self.kinds())));
        let mut ring = Ring::new(duel, &corners, values);
        let mut gathered: Vec<_> = self.menus.iter().map(Gathered::new).collect();
        memory.turns_per_duel =
            super::usual_turns(self.setup, ring.spar(&memory.strays, sparring as u32 + 1, &mut gathered));
        let plan = |(menu, seen): (&Menu, &Gathered<N>)| {
            menu.plan(self.setup, &seen.used_tactics, &seen.used_openings)
        };
        let plans = self.menus.iter().zip(&gathered).map(plan).collect();
        if trying == 0.0 {
            return plans;
        }

        let learners = fighters.filter(|&who| self.menu_of(who).is_open()).count();
        let (mut reached, mut tried) = (Strata::default(), Vec::new());
        for (menu, gathered) in self.menus.iter().zip(&gathered) {
            let turns = trying * menu.fighters.len() as f32 / learners as f32;
            let how_common = gathered.openings.weight() / gathered.actions.weight();
            let for_openings =
                if menu.tactics.is_open { (1.5 * how_common).min(MOST_FOR_OPENINGS) } else { 1.0 };
            let (ring, strays) = (&mut ring, &mut reached);
            let tactics = Rollouts {
                ring,
                list: List::Tactics,
                course: &menu.tactics,
                on_top: &tactics_on_top,
                strays,
            }
            .run(&gathered.actions, ((1.0 - for_openings) * turns) as u32);
            let openings = Rollouts {
                ring,
                list: List::Openings,
                course: &menu.openings,
                on_top: &openings_on_top,
                strays,
            }
            .run(&gathered.openings, (for_openings * turns) as u32);
            tried.push((tactics, openings));
        }
        self.remember();
        for (menu, (tactics, openings)) in self.menus.iter_mut().zip(tried) {
            menu.tactics.learn(tactics);
            menu.openings.learn(openings);
        }
        // Every circumstance that came up a few times gets its turn, however rare it is.
        let draws = reached.draws(|stratum| stratum.weight.min(8.0));
        memory.strays = draws.take(MOST_STRAYS).map(|(_, &moment)| moment).collect();
        plans
    }
}
