//! Choices from duels in the model, with what each line is worth there.

use super::model::{Model, Next, Outcomes, Stance};
use super::values::{Choice, Values};
use crate::tactics::MOST_ROUNDS;
use crate::tactics::dice::Dice;
use crate::tactics::menu::{Menu, Rules};
use crate::tactics::trials::Trials;

/// About how many of the fighter's choices a sample has.
const CHOICES: usize = 2500;

/// How often the fighter and its enemy try something else.
const OWN_WHIMS: f32 = 0.03;
const ENEMY_WHIMS: f32 = 0.15;

impl Dice {
    fn whim(&mut self, how_often: f32, usual: usize, among: usize) -> usize {
        if self.share() < how_often { (self.share() * among as f32) as usize } else { usual }
    }

    fn draw<'o>(&mut self, outcomes: impl Iterator<Item = &'o (Next, f32)>) -> Option<Next> {
        let mut left = self.share();
        let is_drawn = |(_, chance): &&(Next, f32)| {
            left -= chance;
            left < 0.0
        };
        { outcomes }.find(is_drawn).map(|(next, _)| *next)
    }
}

/// Who plays how in the duels that are sampled.
pub struct Play<'a> {
    /// The fighter's lists. With none, it takes what is worth most.
    pub rules: Option<&'a Rules>,
    /// What the fighter's lines are worth.
    pub worths: &'a Values<'a>,
    /// The enemy takes what is worth least by these.
    pub enemy: &'a Values<'a>,
}

pub struct Sample {
    pub tactics: Trials,
    pub openings: Trials,
    pub used_tactics: Vec<bool>,
    pub used_openings: Vec<bool>,
}

impl Sample {
    pub fn new(menu: &Menu, play: &Play, dice: &mut Dice) -> Self {
        let model = play.worths.model;
        let mut sample = Sample {
            tactics: menu.tactics.blank_trials(),
            openings: menu.openings.blank_trials(),
            used_tactics: vec![false; play.rules.map_or(0, |rules| rules.tactics.len())],
            used_openings: vec![false; play.rules.map_or(0, |rules| rules.openings.len())],
        };
        let (mut duels, mut turns) = (0.0, 0);
        while turns < 2 * CHOICES {
            let (mut hps, mut next) =
                (model.stands.each_ref().map(|stands| stands.len() - 1), dice.draw(model.start.iter()));
            (duels, turns) = (duels + 1.0, turns + 1);
            for _ in 0..2 * MOST_ROUNDS {
                let Some(Next { stance, damage }) =
                    next.filter(|next| !model.stances[next.stance].turns.is_empty())
                else {
                    break;
                };
                let stance = &model.stances[stance];
                let chooser = stance.chooser;
                let Some(hp) = hps[chooser]
                    .checked_sub(damage)
                    .filter(|&hp| damage == 0 || dice.share() < model.stands[chooser][hp])
                else {
                    break;
                };
                hps[chooser] = hp;
                let cell = hps[1 - chooser] * model.stands[chooser].len() + hp;
                let (usual, whims) = if chooser != menu.fighters[0] {
                    (Worths::new(play.enemy, stance, cell).best(-1.0), ENEMY_WHIMS)
                } else {
                    let worths = Worths::new(play.worths, stance, cell);
                    let choice = play
                        .rules
                        .map_or_else(|| worths.best(1.0), |rules| model.choice(stance, cell, rules));
                    sample.note(model, stance, cell, play.rules, &worths, choice);
                    (choice, OWN_WHIMS)
                };
                let turn = &stance.turns[dice.whim(whims, usual.turn, stance.turns.len())];
                let opened = turn
                    .openings
                    .get(dice.whim(whims, usual.opening, turn.openings.len()))
                    .or(turn.openings.first());
                next =
                    dice.draw(turn.plain.iter().chain(opened.into_iter().flat_map(|(_, outcomes)| outcomes)));
                turns += 1;
            }
        }
        for trials in [&mut sample.tactics, &mut sample.openings] {
            trials.weigh(&vec![1.0 / duels; trials.choices()]);
        }
        sample
    }

    fn note(
        &mut self,
        model: &Model,
        stance: &Stance,
        cell: usize,
        rules: Option<&Rules>,
        worths: &Worths,
        choice: Choice,
    ) {
        let readings = || (0..stance.readings.len()).map(|fact| model.reading(stance, cell, fact));
        let columns = stance.turns.iter().map(|turn| turn.column);
        self.tactics.add(readings(), columns.clone().zip(worths.turns(1.0)));
        if let Some((rule, _)) = rules.and_then(|it| model.first_rule(stance, cell, &it.tactics, columns)) {
            self.used_tactics[rule] = true;
        }
        let columns = stance.turns[choice.turn].openings.iter().map(|(column, _)| *column);
        if columns.len() > 1 {
            self.openings.add(readings(), columns.clone().zip(worths.openings[choice.turn].iter().copied()));
            if let Some((rule, _)) =
                rules.and_then(|it| model.first_rule(stance, cell, &it.openings, columns))
            {
                self.used_openings[rule] = true;
            }
        }
    }
}

/// What the parts of each turn are worth in one state. A `sign` of 1 takes the highest, and of -1 the lowest.
struct Worths {
    plain: Vec<f32>,
    openings: Vec<Vec<f32>>,
}

impl Worths {
    fn new(values: &Values, stance: &Stance, cell: usize) -> Self {
        let of = |outcomes: &Outcomes| values.of(stance.chooser, outcomes, cell);
        Worths {
            plain: stance.turns.iter().map(|turn| of(&turn.plain)).collect(),
            openings: stance
                .turns
                .iter()
                .map(|turn| turn.openings.iter().map(|(_, outcomes)| of(outcomes)).collect())
                .collect(),
        }
    }

    fn turns(&self, sign: f32) -> impl Iterator<Item = f32> {
        let opened = self.openings.iter().map(move |worths| furthest(sign, worths.iter().copied()).1);
        self.plain.iter().zip(opened).map(|(plain, opened)| plain + opened)
    }

    fn best(&self, sign: f32) -> Choice {
        let (turn, _) = furthest(sign, self.turns(sign));
        Choice { turn, opening: furthest(sign, self.openings[turn].iter().copied()).0 }
    }
}

fn furthest(sign: f32, worths: impl Iterator<Item = f32>) -> (usize, f32) {
    worths
        .enumerate()
        .min_by(|(_, one), (_, other)| (sign * other).total_cmp(&(sign * one)))
        .unwrap_or_default()
}
