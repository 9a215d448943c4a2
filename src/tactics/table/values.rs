//! What every state of a model is worth to one fighter, against an enemy who makes the best reply.

use std::ops::Range;

use super::model::{Model, Next, Outcomes, Stance, Turn};
use crate::tactics::fit::Rule;
use crate::tactics::menu::Rules;
use crate::tactics::trials::Ask;
use crate::tactics::value::WIN;

/// How often the enemy takes any line at all. One that never erred could often not be hit, and then nothing would
/// be better than anything else.
const BLUNDERS: f32 = 0.03;

/// Going over all the states stops when the start changes by less than this, or after so many times.
const SETTLED: f32 = 3e-4;
const SWEEPS: Range<usize> = 6..40;

/// A *cell* is a pair of HP: the target's place in its range times the size of the chooser's, plus the chooser's.
#[derive(Clone)]
pub struct Values<'a> {
    pub model: &'a Model,
    who: usize,
    /// Each turn takes a little off, as the round limit does in the end. So a fighter has to force a result.
    discount: f32,
    /// By stance, and then by the cell of the turn before.
    unhurt: Vec<Vec<f32>>,
    /// The same just after a blow, which may have ended it. As many cells again come first, for HP below the range.
    hurt: Vec<Vec<f32>>,
}

impl<'a> Values<'a> {
    pub fn new(model: &'a Model, who: usize, discount: f32) -> Self {
        let (stances, cells) = (model.stances.len(), model.stands[0].len() * model.stands[1].len());
        let mut values = Values {
            discount,
            model,
            who,
            unhurt: vec![vec![0.0; cells]; stances],
            hurt: vec![Vec::new(); stances],
        };
        for (stance, Stance { chooser, turns, .. }) in model.stances.iter().enumerate() {
            let winner_hps = model.stands[1 - chooser].len();
            values.hurt[stance] = (0..2 * cells)
                .map(|cell| values.ending(1 - chooser, (cell % winner_hps) as f32 / winner_hps as f32))
                .collect();
            values.store(
                stance,
                &vec![if turns.is_empty() { values.ending(*chooser, 0.5) } else { 0.5 }; cells],
            );
        }
        values
    }

    /// As a duel is scored, given the share of its HP that the winner has left.
    fn ending(&self, winner: usize, health: f32) -> f32 {
        if winner == self.who { WIN + (1.0 - WIN) * health } else { (1.0 - WIN) * (1.0 - health) }
    }

    fn store(&mut self, stance: usize, by_cell: &[f32]) {
        let stands = &self.model.stands[self.model.stances[stance].chooser];
        let width = by_cell.len() / stands.len();
        let (ended, hurt) = self.hurt[stance].split_at_mut(by_cell.len());
        let rows = self.unhurt[stance].chunks_exact_mut(width).zip(hurt.chunks_exact_mut(width));
        for (own, (unhurt, hurt)) in rows.enumerate() {
            for theirs in 0..width {
                unhurt[theirs] = self.discount * by_cell[theirs * stands.len() + own];
                hurt[theirs] = ended[theirs] + stands[own] * (unhurt[theirs] - ended[theirs]);
            }
        }
    }

    /// What follows an outcome of the chooser's turn, by cell.
    fn after(&self, chooser: usize, next: Next) -> &[f32] {
        let (width, height) = (self.model.stands[chooser].len(), self.model.stands[1 - chooser].len());
        match next {
            Next { stance, damage: 0 } => &self.unhurt[stance],
            Next { stance, damage } => &self.hurt[stance][height.saturating_sub(damage) * width..],
        }
    }

    /// Adds what these outcomes are worth in each cell. Four at a time, since writing the sums is what costs.
    fn add(&self, chooser: usize, outcomes: &Outcomes, sums: &mut [f32]) {
        let ((fours, rest), cells) = (outcomes.as_chunks::<4>(), sums.len());
        for four in fours {
            let terms = four.map(|(next, chance)| (chance, &self.after(chooser, next)[..cells]));
            for (cell, sum) in sums.iter_mut().enumerate() {
                *sum = terms.iter().fold(*sum, |sum, (chance, values)| sum + chance * values[cell]);
            }
        }
        for &(next, chance) in rest {
            sums.iter_mut().zip(self.after(chooser, next)).for_each(|(sum, value)| *sum += chance * value);
        }
    }

    pub fn of(&self, chooser: usize, outcomes: &Outcomes, cell: usize) -> f32 {
        outcomes.iter().map(|&(next, chance)| chance * self.after(chooser, next)[cell]).sum()
    }

    /// Works them out for the fighter's `rules`, or else for its best play without the `barred` columns. Gives what
    /// the start is worth. From the best play's settled values that only falls, so it stops below the `least` of use.
    pub fn solve(&mut self, rules: Option<&Rules>, barred: &[usize], least: f32) -> f32 {
        let (model, cells) = (self.model, self.unhurt[0].len());
        let choices = |stance: &Stance| {
            let rules = rules.filter(|_| stance.chooser == self.who && !stance.turns.is_empty())?;
            Some(model.choices(stance, cells, rules))
        };
        let choices: Vec<_> = model.stances.iter().map(choices).collect();
        let taken: Vec<Vec<bool>> = (model.stances.iter().zip(&choices))
            .map(|(stance, choices)| {
                let is_taken = |(place, turn): (usize, &Turn)| match choices {
                    Some(choices) => choices.iter().any(|choice| choice.turn == place),
                    None => stance.chooser != self.who || !barred.contains(&turn.column),
                };
                stance.turns.iter().enumerate().map(is_taken).collect()
            })
            .collect();
        let (mut before, mut scratch) = (f32::MAX, [(); 5].map(|()| vec![0.0; cells]));
        for sweep in 0..SWEEPS.end {
            // Later stances lie further from the start.
            for stance in
                (0..model.stances.len()).rev().filter(|&stance| !model.stances[stance].turns.is_empty())
            {
                self.update(stance, choices[stance].as_deref(), &taken[stance], &mut scratch);
            }
            let start = self.of(0, &model.start, cells - 1);
            let change = (start - std::mem::replace(&mut before, start)).abs();
            if start < least || change < SETTLED && sweep >= SWEEPS.start {
                break;
            }
        }
        before
    }

    fn update(
        &mut self,
        place: usize,
        choices: Option<&[Choice]>,
        taken: &[bool],
        scratch: &mut [Vec<f32>; 5],
    ) {
        let Stance { chooser, turns, .. } = &self.model.stances[place];
        let is_own = *chooser == self.who;
        let [best, all, worth, opened, opening] = scratch;
        let keep = |kept: &mut [f32], new: &[f32], is_chosen: &dyn Fn(Choice) -> bool| {
            let pairs = kept.iter_mut().zip(new);
            match choices {
                Some(choices) => pairs
                    .zip(choices)
                    .filter(|&(_, &choice)| is_chosen(choice))
                    .for_each(|((kept, new), _)| *kept = *new),
                None if is_own => {
                    pairs.for_each(|(kept, &new)| *kept = if new > *kept { new } else { *kept })
                }
                None => pairs.for_each(|(kept, &new)| *kept = if new < *kept { new } else { *kept }),
            }
        };
        best.fill(if is_own { 0.0 } else { 1.0 });
        all.fill(0.0);
        for (nth, turn) in turns.iter().enumerate().filter(|&(nth, _)| taken[nth]) {
            worth.fill(0.0);
            for (which, (_, outcomes)) in turn.openings.iter().enumerate() {
                opening.fill(0.0);
                self.add(*chooser, outcomes, opening);
                if which == 0 {
                    opened.copy_from_slice(opening)
                } else {
                    keep(opened, opening, &|choice| choice.opening == which)
                }
            }
            if !turn.openings.is_empty() {
                worth.copy_from_slice(opened);
            }
            self.add(*chooser, &turn.plain, worth);
            keep(best, worth, &|choice| choice.turn == nth);
            all.iter_mut().zip(&*worth).for_each(|(all, worth)| *all += worth);
        }
        if !is_own {
            best.iter_mut()
                .zip(&*all)
                .for_each(|(best, all)| *best += BLUNDERS * (all / turns.len() as f32 - *best));
        }
        self.store(place, best);
    }
}

/// Places among a stance's turns, and among that turn's openings.
#[derive(Clone, Copy)]
pub struct Choice {
    pub turn: usize,
    pub opening: usize,
}

impl Model {
    pub fn reading(&self, stance: &Stance, cell: usize, fact: usize) -> i32 {
        let (width, [base, per_own, per_theirs]) = (self.stands[stance.chooser].len(), stance.readings[fact]);
        let (own, theirs) = ((cell % width) as i32, (cell / width) as i32);
        base + per_own * (self.least_hp[stance.chooser] + own)
            + per_theirs * (self.least_hp[1 - stance.chooser] + theirs)
    }

    fn holds(&self, stance: &Stance, cell: usize, ask: &Ask) -> bool {
        ask.holds(self.reading(stance, cell, ask.fact))
    }

    /// The choice in every cell. What does not hang on HP is asked only once.
    fn choices(&self, stance: &Stance, cells: usize, rules: &Rules) -> Vec<Choice> {
        let hangs_on_hp = |ask: &Ask| stance.readings[ask.fact][1..] != [0, 0];
        let could_apply =
            |rule: &&Rule| rule.asks.iter().all(|ask| hangs_on_hp(ask) || self.holds(stance, 0, ask));
        let is_legal = |rule: &&Rule| stance.turns.iter().any(|turn| turn.column == rule.column);
        let left = |rule: &Rule| Rule {
            column: rule.column,
            asks: rule.asks.iter().copied().filter(hangs_on_hp).collect(),
        };
        let rules = Rules {
            tactics: rules.tactics.iter().filter(is_legal).filter(could_apply).map(left).collect(),
            openings: rules.openings.iter().filter(could_apply).map(left).collect(),
        };
        (0..cells).map(|cell| self.choice(stance, cell, &rules)).collect()
    }

    /// The first rule that applies, and the place of its column among those that are `legal`.
    pub fn first_rule(
        &self,
        stance: &Stance,
        cell: usize,
        rules: &[Rule],
        legal: impl Iterator<Item = usize> + Clone,
    ) -> Option<(usize, usize)> {
        rules.iter().enumerate().find_map(|(nth, rule)| {
            let place = legal.clone().position(|column| column == rule.column)?;
            rule.asks.iter().all(|ask| self.holds(stance, cell, ask)).then_some((nth, place))
        })
    }

    pub fn choice(&self, stance: &Stance, cell: usize, rules: &Rules) -> Choice {
        let place = |found: Option<(usize, usize)>| found.map_or(0, |(_, place)| place);
        let turn =
            place(self.first_rule(stance, cell, &rules.tactics, stance.turns.iter().map(|turn| turn.column)));
        let openings = stance.turns[turn].openings.iter().map(|(column, _)| *column);
        Choice { turn, opening: place(self.first_rule(stance, cell, &rules.openings, openings)) }
    }
}
