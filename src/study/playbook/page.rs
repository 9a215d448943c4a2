//! The lineups of two sides that meet, and racing them.

use super::lineup::{self, Lineup};
use super::{Fielded, Lists};
use crate::rules::Setup;
use crate::scenario::{Authorship, Scenario};
use crate::sim::Monitor;
use crate::study::Contest;
use crate::study::contest::has_open_lists;
use crate::tactics::{self, Against, Matrix, Picks, Plan, Pool, Seats};

/// The dice of the races are none that a search used.
const RACE_DICE: u64 = 1 << 40;

/// What a search found.
pub struct Found {
    pub duel: Scenario,
    pub lineups: [Vec<Lineup>; 2],
}

/// The lineups that a duel plays.
#[derive(Clone, Copy, Default)]
pub struct Picked {
    pub picks: Picks,
    /// The win rate that a side would surely gain by another. Where lists beat each other in a circle, every pick
    /// passes some up.
    pub passed_up: f32,
}

#[derive(Clone)]
pub struct Page {
    /// By side. The first of each is what a search of the first anchor gave.
    lineups: [Vec<Lineup>; 2],
    /// The side that is seated first in every race. Dice go by seat, and the order of the file must not decide a pick.
    leader: usize,
    /// The picks at the first anchor.
    pub start: Picked,
    first_anchor: Option<Setup>,
    is_pruned_of_first: bool,
}

impl Page {
    pub fn of(lineups: [Vec<Lineup>; 2], leader: usize) -> Page {
        Page { lineups, leader, start: Picked::default(), first_anchor: None, is_pruned_of_first: false }
    }

    pub fn new(found: &[Found]) -> Page {
        let first = &found[0].duel.setup;
        let empty = Page::of(Default::default(), tactics::leading_side(first));
        let mut page = Page { first_anchor: Some(first.clone()), ..empty };
        for Found { duel, lineups } in found {
            for (side, lineups) in page.sides(duel).into_iter().zip(lineups) {
                lineup::add_new(&mut page.lineups[side], lineups.iter().cloned());
            }
        }
        // Then a mirror match stays one.
        if tactics::is_mirror(first) && page.plans(0, 0, &found[0].duel) == page.plans(1, 0, &found[0].duel) {
            let [mut all, others] = page.lineups.clone();
            lineup::add_new(&mut all, others);
            page.lineups = [all.clone(), all];
        }
        page
    }

    pub fn is_first_anchor(&self, duel: &Scenario) -> bool {
        self.first_anchor.as_ref() == Some(&duel.setup)
    }

    pub fn has_improved(&self) -> bool {
        self.start.picks != [0, 0] || self.is_pruned_of_first
    }

    /// Drops every lineup but these and the start's.
    pub fn keep(&mut self, picked: &[Picked]) {
        self.is_pruned_of_first = self.has_improved();
        let all = self.lineups.clone();
        for side in 0..2 {
            let kept = [&self.start].into_iter().chain(picked).map(|it| all[side][it.picks[side]].clone());
            self.lineups[side].clear();
            lineup::add_new(&mut self.lineups[side], kept);
        }
        self.start.picks = [0, 0];
    }

    /// For each side of a duel, its side here. Another file may have them the other way round.
    fn sides(&self, duel: &Scenario) -> [usize; 2] {
        let is_on = |side: usize, here: usize| {
            let id = &duel.fighters[duel.sides[side].fighters[0]].id;
            self.lineups[here].first().is_some_and(|lineup| lineup.has(id))
        };
        let is_turned = (is_on(0, 1) || is_on(1, 0)) && !is_on(0, 0) && !is_on(1, 1);
        if is_turned { [1, 0] } else { [0, 1] }
    }

    /// The duel's setup, with the leader first.
    pub fn seated(&self, duel: &Scenario) -> Setup {
        Seats::led_by(&duel.setup, self.sides(duel)[self.leader]).setup
    }

    fn plans(&self, side: usize, pick: usize, duel: &Scenario) -> Option<Vec<Plan>> {
        self.lineups[self.sides(duel)[side]].get(pick)?.plans(duel, side)
    }

    /// The picks for this duel: `from`, unless others are surely better in a race of so many duels.
    pub fn race(
        &self,
        from: Picks,
        duel: &Scenario,
        duels: usize,
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Picked {
        let kept = Picked { picks: from, passed_up: 0.0 };
        if !has_open_lists(duel) {
            return kept;
        }
        let (seats, mut pool, mut places) =
            ([self.leader, 1 - self.leader], Pool::default(), [vec![], vec![]]);
        for (seat, here) in seats.into_iter().enumerate() {
            let side = self.sides(duel)[here];
            for place in [from[here]].into_iter().chain(0..self.lineups[here].len()) {
                if let Some(plans) = self.plans(side, place, duel).filter(|plans| !pool[seat].contains(plans))
                {
                    pool[seat].push(plans);
                    places[seat].push(place);
                }
            }
        }
        if pool.iter().any(Vec::is_empty) {
            return kept;
        }
        let setup = tactics::bare(&self.seated(duel));
        let mut matrix = Matrix::careful(&setup, &pool, seed + RACE_DICE, duels, monitor);
        let safe = matrix.settle([0, 0], Against::Pick);
        let won = matrix.at_rest(safe).unwrap_or(safe);
        Picked { picks: seats.map(|seat| places[seat][won[seat]]), passed_up: matrix.passed_up(won) }
    }

    /// `None` if a side has no lineup with the lists that the duel wants.
    pub fn field(&self, picks: Picks, duel: Scenario) -> Option<Fielded> {
        if !has_open_lists(&duel) {
            return Some(Fielded { contest: Contest::as_it_stands(duel), lists: Vec::new() });
        }
        let fighters = duel.fighters.len();
        let (mut plans, mut lists) = (vec![Plan::default(); fighters], vec![Lists::default(); fighters]);
        for (side, here) in self.sides(&duel).into_iter().enumerate() {
            let mut lineups = self.lineups[here].get(picks[here]).into_iter().chain(&self.lineups[here]);
            let (lineup, own) = lineups.find_map(|lineup| Some((lineup, lineup.plans(&duel, side)?)))?;
            for ((who, text), plan) in lineup.lists(&duel, side).zip(own) {
                (plans[who], lists[who]) = (plan, text.clone());
            }
        }
        Some(Fielded { contest: Contest::following(duel, &plans, Authorship::Default), lists })
    }
}
