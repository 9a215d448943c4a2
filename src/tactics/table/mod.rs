//! Exact values in place of learned ones, for a one-on-one in which HP bears on nothing but going out.
//!
//! Such a duel can be a stand-off. There a choice matters by a fraction of a point, twenty times over, which rollouts
//! cannot see, and any habit invites a reply. So each list is fitted to the best play, where its enemy's best reply
//! would take it.

mod model;
mod values;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::menu::{Menu, Rules};
use super::plan::{Open, Plan, Team, following};
use super::race::Bouts;
use super::seats::is_mirror;
use super::trials::Trials;
use crate::rules::Setup;
use crate::stats::Order;
use model::{Model, Next, Outcomes, Stance};
use values::{Choice, Values};

/// What a turn's delay leaves of a duel's worth. Patience pays best, so the next is tried only if more than so many
/// duels then run out of time.
const DISCOUNTS: [f32; 3] = [0.999, 0.997, 0.993];
const MOST_DRAWS: f32 = 0.005;

/// How often a list is fitted, and to how many more choices each time.
const FITS: usize = 5;
const CHOICES: usize = 2500;

/// With fewer rounds than this the limit matters, and the tables do not know it.
const LEAST_ROUNDS: u16 = 20;

/// In the duels that are sampled, how often the fighter and its enemy try something else.
const OWN_WHIMS: f32 = 0.03;
const ENEMY_WHIMS: f32 = 0.15;

/// Of two lists that are nearly as good, each line or condition counts this much against the longer.
const LENGTH_COST: f32 = 0.0005;

/// For each fighter its plans, the one that loses least to its best reply first. `None` if the duel is of another kind.
pub fn plans(setup: &Setup, seed: u64) -> Option<[Vec<Plan>; 2]> {
    if !setup.hp_only_ends_it() || setup.max_rounds < LEAST_ROUNDS {
        return None;
    }
    let menu = |who| {
        Menu::new(setup, &Team { fighters: vec![who], plan: Plan::usual(setup, who), open: Open::BOTH })
    };
    let (model, mut plans) = (Model::new(setup, &[menu(0), menu(1)])?, None);
    for discount in DISCOUNTS {
        let fitted = |who| fitted(setup, &model, menu(who), discount, seed);
        let (first, second) =
            if is_mirror(setup) { (fitted(0), Vec::new()) } else { rayon::join(|| fitted(0), || fitted(1)) };
        let [first, second] = plans.insert([first.clone(), if second.is_empty() { first } else { second }]);
        if Bouts::new(following(setup, [(0, &first[0]), (1, &second[0])]), seed).draws(1000) <= MOST_DRAWS {
            break;
        }
    }
    plans
}

fn fitted(setup: &Setup, model: &Model, mut menu: Menu, discount: f32, seed: u64) -> Vec<Plan> {
    let (who, barred) = (menu.fighters[0], menu.stalling_columns());
    let mut best = Values::new(model, who, discount);
    best.solve(None, &barred);
    let mut dice = Dice(SplitMix64::seed_from_u64(seed));
    let mut sample = Sample::new(&menu, &best, &best, &mut dice);
    let mut found = Vec::new();
    for _ in 0..FITS {
        menu.learn(sample.tactics, sample.openings, &barred);
        let mut replied = best.clone();
        let worth = replied.solve(Some(&menu.rules()), &barred);
        sample = Sample::new(&menu, &best, &replied, &mut dice);
        let plan = menu.plan(setup, &sample.used_tactics, &sample.used_openings);
        found.push((worth - LENGTH_COST * plan.length() as f32, plan));
    }
    found.greatest_first(|&(score, _)| score);
    found.into_iter().map(|(_, plan)| plan).collect()
}

struct Dice(SplitMix64);

impl Dice {
    fn share(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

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

/// Choices from duels in the model, with what each line is worth there under the best play.
struct Sample {
    tactics: Trials,
    openings: Trials,
    used_tactics: Vec<bool>,
    used_openings: Vec<bool>,
}

impl Sample {
    /// The fighter follows its menu's lists, and its enemy the `replied` values.
    fn new(menu: &Menu, best: &Values, replied: &Values, dice: &mut Dice) -> Self {
        let (model, rules) = (best.model, menu.rules());
        let mut sample = Sample {
            tactics: menu.tactics.blank_trials(),
            openings: menu.openings.blank_trials(),
            used_tactics: vec![false; rules.tactics.len()],
            used_openings: vec![false; rules.openings.len()],
        };
        let (is_first, mut duels, mut turns) = (std::ptr::eq(best, replied), 0.0, 0);
        while turns < 2 * CHOICES {
            let (mut hps, mut next) =
                (model.stands.each_ref().map(|stands| stands.len() - 1), dice.draw(model.start.iter()));
            (duels, turns) = (duels + 1.0, turns + 1);
            for _ in 0..2 * super::MOST_ROUNDS {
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
                    (Worths::new(replied, stance, cell).best(-1.0), ENEMY_WHIMS)
                } else {
                    let worths = Worths::new(best, stance, cell);
                    let choice = if is_first { worths.best(1.0) } else { model.choice(stance, cell, &rules) };
                    sample.note(model, stance, cell, &rules, &worths, choice);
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
        rules: &Rules,
        worths: &Worths,
        choice: Choice,
    ) {
        let readings = || (0..stance.readings.len()).map(|fact| model.reading(stance, cell, fact));
        let columns = stance.turns.iter().map(|turn| turn.column);
        self.tactics.add(readings(), columns.clone().zip(worths.turns(1.0)));
        if let Some((rule, _)) = model.first_rule(stance, cell, &rules.tactics, columns) {
            self.used_tactics[rule] = true;
        }
        let columns = stance.turns[choice.turn].openings.iter().map(|(column, _)| *column);
        if columns.len() > 1 {
            self.openings.add(readings(), columns.clone().zip(worths.openings[choice.turn].iter().copied()));
            if let Some((rule, _)) = model.first_rule(stance, cell, &rules.openings, columns) {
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
