//! Lists for a one-on-one `aif` duel, worked out on paper.
//!
//! How to split one's dice hangs on both fighters' stamina and on what the enemy has kept back, and any simple habit
//! can be preyed on. So the duel is taken as a race to wear the other down, small enough to solve for both at once.
//! A few lines are then fitted to that play, and mended where a reply shows them up. The race leaves out falls,
//! dropped weapons and the round limit, and no figure is ever reported from it.

mod choices;
mod fitting;
mod grid;
mod habits;
mod line;
mod model;
mod replies;
mod values;
mod visits;

use super::menu::{Menu, Topic};
use super::seats::is_mirror;
use crate::rules::{Named, Opening, Setup, Tactic};
use crate::study::plan::Plan;
use model::Race;
use replies::Replies;

pub const ANY_OPENING: &[Opening] = Opening::ALL;

/// A plan for each of the two. `openings` are those that the first may take.
pub fn plans(setup: &Setup, openings: &[Opening]) -> [Plan; 2] {
    let race = Race::new(setup, [openings, ANY_OPENING]);
    let is_mirror = is_mirror(setup) && openings == ANY_OPENING;
    Replies::new(setup, &race, is_mirror, [0, 1].map(|who| left_out(setup, who))).steadiest()
}

/// The lines for what the race leaves out.
fn left_out(setup: &Setup, who: usize) -> Vec<Tactic> {
    let questions = Menu::new(setup, who).questions.into_iter();
    let routine = questions.filter(|question| matches!(question.topic, Topic::Prone | Topic::WeaponDropped));
    routine.flat_map(|mut question| question.answers.swap_remove(0).tactics).collect()
}
