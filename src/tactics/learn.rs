//! Rounds of learning: spar, try other lines, and fit the lists to what those were worth.

use super::class::Class;
use super::menu::Menu;
use super::plan::Plan;
use super::rollouts::{List, Records, Rollouts, with_each_on_top};
use super::sparring::{Corner, Gathered, Moment, Notes, Ring};
use super::strata::Strata;
use super::value::Value;
use crate::rules::{Duel, MAX_FIGHTERS, Matchup};
use crate::sim::{Sampler, at_once};

/// Of a round's turns, the share that goes on whole duels.
const SPARRING: f32 = 0.3;

/// No more than this share of a team's trials goes on its openings.
const MOST_FOR_OPENINGS: f32 = 0.3;

/// Duels start from no more than so many strays.
const MOST_STRAYS: usize = 1000;

/// As shares of a round: what each stage of a race costs, and the most that one pair of lists plays at the end.
const RACES: f32 = 0.6;
const SETTLING: f32 = 0.3;

/// What is carried from one round to the next, besides the menus.
struct Memory<const N: usize> {
    values: Option<[Value; 2]>,
    strays: Vec<Moment<N>>,
    /// By team and then list.
    records: Vec<[Records; 2]>,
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
            records: vec![Default::default(); self.menus.len()],
            turns_per_duel: super::usual_turns(self.setup, 0.0),
        };
        let mut learned = Vec::new();
        for (round, &duels) in rounds.iter().enumerate() {
            let turns = duels as f32 * memory.turns_per_duel;
            if round % 2 == 1 {
                self.race_ideas((RACES * turns) as u64);
            }
            learned.push(self.play_round(&mut memory, SPARRING * turns, (1.0 - SPARRING) * turns));
            if self.monitor.should_stop() {
                return learned;
            }
        }
        // The last lists need only be watched, to see which of their lines are used.
        let turns = rounds[rounds.len() - 1] as f32 * memory.turns_per_duel;
        self.settle((SETTLING * turns) as u64);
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
        let duel =
            |seed| Duel::<N, _, _>::new(&matchup, Sampler::new(seed, fighters.len()), Notes::new(&matchup));
        let untaught = || [0, 1].map(|side| Value::new(&duel(seed), side, &self.kinds()));
        let mut ring = Ring::new(duel(seed), &corners, memory.values.take().unwrap_or_else(untaught));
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

        let (values, learners) =
            (ring.values, fighters.clone().filter(|&who| self.menu_of(who).is_open()).count());
        let try_lines = |(team, records): (usize, &mut [Records; 2])| {
            let (menu, gathered) = (&self.menus[team], &gathered[team]);
            let turns = trying * menu.fighters.len() as f32 / learners as f32;
            let how_common = gathered.openings.weight() / gathered.actions.weight();
            let for_openings =
                if menu.tactics.is_open { (1.5 * how_common).min(MOST_FOR_OPENINGS) } else { 1.0 };
            let on_top = [List::Tactics, List::Openings].map(|list| with_each_on_top(&matchup, menu, list));
            let ring = &mut Ring::new(duel(seed + 1 + team as u64), &corners, values.clone());
            let strays = &mut Strata::default();
            let tactics =
                Rollouts { ring, list: List::Tactics, course: &menu.tactics, on_top: &on_top[0], strays }
                    .run(&gathered.actions, &mut records[0], ((1.0 - for_openings) * turns) as u32);
            let openings =
                Rollouts { ring, list: List::Openings, course: &menu.openings, on_top: &on_top[1], strays }
                    .run(&gathered.openings, &mut records[1], (for_openings * turns) as u32);
            // Every circumstance that came up a few times gets its turn, however rare it is.
            let draws = strays.draws(|stratum| stratum.weight.min(8.0)).take(MOST_STRAYS);
            ((tactics, openings), draws.map(|(_, &moment)| moment).collect::<Vec<_>>())
        };
        let (tried, strays): (Vec<_>, Vec<_>) =
            at_once(memory.records.iter_mut().enumerate(), try_lines).into_iter().unzip();
        let in_turn = (0..MOST_STRAYS).flat_map(|nth| strays.iter().filter_map(move |team| team.get(nth)));
        (memory.values, memory.strays) = (Some(values), in_turn.take(MOST_STRAYS).copied().collect());

        self.remember();
        let barred = self.barred();
        let fits = self.menus.iter_mut().zip(tried).zip(barred);
        at_once(fits, |((menu, (tactics, openings)), barred)| menu.learn(tactics, openings, &barred));
        plans
    }
}
