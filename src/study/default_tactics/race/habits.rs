//! A fighter's two lists, in the terms of a race.

use std::array::from_fn;

use super::choices::{ESCAPE, WAIT};
use super::line::Line;
use super::model::{ATTACKS, DICE, Turn};
use crate::rules::{Maneuver, Named, Opening, OpeningLine, Tactic};
use crate::study::default_tactics::aif::aif_line;
use crate::study::plan::Plan;

#[derive(Clone)]
pub struct Habits {
    pub actions: Vec<Line>,
    pub openings: Vec<Line>,
}

/// What the lists make of one turn at one stamina.
#[derive(Clone, Copy)]
pub struct Habit {
    /// By the dice that the enemy has kept.
    pub actions: [usize; DICE + 1],
    pub opening: Opening,
}

impl Habits {
    pub fn at(&self, turn: &Turn, [own, theirs]: [i32; 2]) -> Habit {
        let first = |lines: &[Line], dice: usize, is_legal: &dyn Fn(usize) -> bool| {
            let holds = |line: &&Line| line.holds(turn.situation, [dice as i32, own, theirs]);
            lines.iter().filter(holds).map(|line| line.choice).find(|&choice| is_legal(choice))
        };
        let is_legal = |choice| match choice {
            WAIT => true,
            ESCAPE => turn.escape.is_some(),
            _ => turn.attacks[choice / DICE].is_some(),
        };
        let is_open = |choice: usize| {
            choice == Opening::Damage as usize || turn.openings.iter().any(|each| each.0 as usize == choice)
        };
        Habit {
            actions: from_fn(|dice| first(&self.actions, dice, &is_legal).unwrap_or(WAIT)),
            opening: first(&self.openings, 0, &is_open)
                .map_or(Opening::Damage, |choice| Opening::ALL[choice]),
        }
    }

    pub fn plan(&self) -> Plan {
        let tactic = |line: &Line| match line.choice {
            WAIT => Tactic::from(Maneuver::Wait),
            ESCAPE => Maneuver::Escape.into(),
            choice => aif_line(ATTACKS[choice / DICE], (choice % DICE + 1) as u8),
        };
        let opening =
            |line: &Line| OpeningLine { opening: Opening::ALL[line.choice], condition: line.condition() };
        Plan {
            tactics: self.actions.iter().map(|line| tactic(line).only_if(line.condition())).collect(),
            openings: self.openings.iter().map(opening).collect(),
        }
    }
}
