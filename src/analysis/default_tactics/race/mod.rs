//! Lists for a one-on-one `aif` duel, worked out on paper.
//!
//! How to split one's dice hangs on both fighters' stamina and on what the enemy has kept back, and any simple habit
//! can be preyed on. So the duel is taken as a race to wear the other down, small enough to solve for both at once.
//! A few lines are then fitted to that play. The race leaves out falls, dropped weapons and the round limit, and no
//! figure is ever reported from it.

mod fitting;
mod grid;
mod line;
mod model;
mod values;
mod visits;

use super::menu::{Menu, Topic};
use crate::analysis::plan::Plan;
use crate::rules::{Named, Opening, Setup, Sheet};
use model::Race;

/// A plan for each of the two. `openings` are those that each may take.
pub fn plans(setup: &Setup, openings: [&[Opening]; 2]) -> [Plan; 2] {
    // Rounding must not let the order of the file tell.
    let [first, second] = [0, 1].map(|who| {
        let start = &setup.start;
        let role = (start.first == Some(who), start.restraint.as_ref().map(|each| each.victim == who));
        format!("{:?}", (Sheet { side: 0, ..setup.sheets[who].clone() }, role, openings[who]))
    });
    let seats = if first <= second { [0, 1] } else { [1, 0] };
    let race = Race::new(setup, seats, seats.map(|who| openings[who]));
    let values = values::Values::of(&race);
    let decisions = visits::decisions(&race, &values);
    let plans = [0, 1].map(|seat| fitting::plan(&race, seat, &decisions[seat]));
    [0, 1].map(|who| {
        let seat = if first == second { 0 } else { seats[who] };
        let mut plan = plans[seat].clone();
        plan.tactics.splice(0..0, left_out(setup, who).tactics);
        plan
    })
}

pub const ANY_OPENING: &[Opening] = Opening::ALL;

/// The lines for what the race leaves out.
fn left_out(setup: &Setup, who: usize) -> Plan {
    let questions = Menu::new(setup, who).questions.into_iter();
    let routine = questions.filter(|question| matches!(question.topic, Topic::Prone | Topic::WeaponDropped));
    routine.flat_map(|mut question| question.answers.swap_remove(0).tactics).collect::<Vec<_>>().into()
}
