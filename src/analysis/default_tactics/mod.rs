//! Tactics and openings for fighters who have none written.
//!
//! Each fighter gets a [`Menu`] of questions whose answers are ranked on paper. A [`Pilot`] then plays a few thousand
//! duels to see whether another answer is clearly better. All fighters revise at the same time, each from its own
//! seat, so file order decides nothing and a mirror match stays one. Nobody reads another's written tactics: changing
//! one fighter's list changes nothing else.

mod actions;
mod aif;
mod attacker;
mod attacks;
mod grappling;
mod guess;
mod menu;
mod odds;
mod outlook;
mod pilot;
#[cfg(test)]
mod tests;
mod tidy;

pub use menu::{Menu, Written};
use pilot::Pilot;

use super::plan::Plan;
use crate::rules::{Setup, Sheet};

/// The duels that each revision may take the time of, shared among all fighters.
const REVISIONS: [u64; 4] = [4500, 3500, 3000, 2500];

/// However long the duels, a revision stops at this many turns for each of its duels.
const TURNS_PER_DUEL: u64 = 40;

/// With fewer duels than this to a fighter's revision, nothing could come out clearly better.
const FEWEST_DUELS: u64 = 250;

/// A pilot duel is a draw after this many rounds.
const MOST_ROUNDS: u16 = 60;

/// A plan for each fighter, around what is `written` for it.
pub fn choose(setup: &Setup, written: &[Written]) -> Vec<Plan> {
    let bare = bare(setup);
    let mut pilots: Vec<Pilot> =
        teams(&bare).into_iter().map(|team| Pilot::new(Menu::new(&bare, team[0]), team)).collect();
    for duels in REVISIONS {
        revise(&bare, &mut pilots, duels);
    }
    let mut plans = plans_of(&pilots);
    let usual = plans.clone();
    for (who, written) in written.iter().enumerate() {
        let pilot = pilots.iter().find(|pilot| pilot.team.contains(&who)).expect("everyone is in a team");
        plans[who] = around(&bare, pilot, written, &usual);
    }
    plans
}

fn revise(setup: &Setup, pilots: &mut [Pilot], duels: u64) {
    let (plans, share) = (plans_of(pilots), duels / pilots.len() as u64);
    if share < FEWEST_DUELS {
        return;
    }
    let mut has_changed = false;
    for pilot in pilots.iter_mut() {
        let team = pilot.team.clone();
        pilot.try_out(share, share * TURNS_PER_DUEL, || seated(setup, &plans, &team));
        has_changed |= pilot.adopt();
    }
    if has_changed {
        pilots.iter_mut().for_each(Pilot::start_over);
    }
}

/// Where one of a fighter's two lists is written, the other is fitted to it.
fn around(setup: &Setup, pilot: &Pilot, written: &Written, plans: &[Plan]) -> Plan {
    let as_usual = written.tactics.as_ref().is_none_or(|tactics| *tactics == pilot.plan.tactics)
        && written.openings.as_ref().is_none_or(|openings| *openings == pilot.plan.openings);
    if as_usual {
        return pilot.plan.clone();
    }
    let mut pilot = pilot.around(setup, written.clone());
    let share = REVISIONS[0] / plans.len() as u64;
    if (written.tactics.is_none() || written.openings.is_none()) && share >= FEWEST_DUELS {
        let (mut plans, team) = (plans.to_vec(), pilot.team.clone());
        team.iter().for_each(|&who| plans[who] = pilot.plan.clone());
        pilot.try_out(share, share * TURNS_PER_DUEL, || seated(setup, &plans, &team));
        pilot.adopt();
        pilot.start_over();
    }
    pilot.plan
}

fn plans_of(pilots: &[Pilot]) -> Vec<Plan> {
    let mut plans = vec![Plan::default(); pilots.iter().map(|pilot| pilot.team.len()).sum()];
    for pilot in pilots {
        pilot.team.iter().for_each(|&who| plans[who] = pilot.plan.clone());
    }
    plans
}

/// The setup without anyone's lists, and quick to copy.
fn bare(setup: &Setup) -> Setup {
    let mut bare = Setup { max_rounds: setup.max_rounds.min(MOST_ROUNDS), ..setup.quick_to_copy() };
    bare.sheets.iter_mut().for_each(|sheet| Plan::default().give_to(sheet));
    bare
}

/// The fighters, grouped where they have the same side, sheet and start.
pub fn teams(setup: &Setup) -> Vec<Vec<usize>> {
    let (start, restraint) = (&setup.start, setup.start.restraint.as_ref());
    let role = |who: usize| -> (&Sheet, _) {
        let in_restraint =
            restraint.map(|restraint| (restraint.victim == who, restraint.holders.contains(&who)));
        (&setup.sheets[who], (start.prone.contains(&who), in_restraint))
    };
    let mut teams: Vec<Vec<usize>> = Vec::new();
    for who in 0..setup.sheets.len() {
        match teams.iter_mut().find(|team| role(team[0]) == role(who)) {
            Some(team) => team.push(who),
            None => teams.push(vec![who]),
        }
    }
    teams
}

/// The setup with these plans and the team's side written first, and the team's places in it.
fn seated(setup: &Setup, plans: &[Plan], team: &[usize]) -> (Setup, Vec<usize>) {
    let side = |who: usize| usize::from(setup.sheets[who].side != setup.sheets[team[0]].side);
    let mut order: Vec<usize> = (0..setup.sheets.len()).collect();
    order.sort_by_key(|&who| side(who));
    let mut seated = setup.clone();
    for (sheet, &who) in seated.sheets.iter_mut().zip(&order) {
        *sheet = Sheet { side: side(who), ..setup.sheets[who].clone() };
        plans[who].give_to(sheet);
    }
    let mut team = team.to_vec();
    let start = &mut seated.start;
    let in_restraint =
        start.restraint.iter_mut().flat_map(|each| each.holders.iter_mut().chain([&mut each.victim]));
    for who in team.iter_mut().chain(&mut start.first).chain(&mut start.prone).chain(in_restraint) {
        *who = order.iter().position(|other| other == who).expect("everyone has a seat");
    }
    (seated, team)
}
