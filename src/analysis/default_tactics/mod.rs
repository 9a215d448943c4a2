//! Tactics and openings for fighters who have none written.
//!
//! Each fighter gets a [`Menu`] of questions whose answers are ranked on paper. A [`Pilot`] then plays a few thousand
//! duels to see whether another answer is clearly better. Each tries from its own seat, and whoever has most to gain
//! changes first, so file order decides nothing and a mirror match stays one. Nobody reads another's written tactics: changing
//! one fighter's list changes nothing else.
//!
//! A one-on-one `aif` duel has no pilot: see [`race`].

mod actions;
mod aif;
mod attacker;
mod attacks;
mod guess;
mod holding;
mod menu;
mod odds;
mod openings;
mod outlook;
mod pilot;
mod race;
mod restraints;
#[cfg(test)]
mod tests;
mod tidy;
mod trouble;

pub use menu::{Menu, Written};
use pilot::Pilot;

use super::plan::Plan;
use crate::rules::{Opening, Setup, Sheet, System};

/// All pilots together take the time of so many duels, and each has a go of so many before the next.
const DUELS: u64 = 15_000;
const GO: u64 = 320;

/// With more teams than this, each would get too few duels for anything to come out clearly better.
const MOST_TEAMS: usize = 8;

/// A pilot duel is a draw after this many rounds.
const MOST_ROUNDS: u16 = 60;

/// A plan for each fighter, around what is `written` for it.
pub fn choose(setup: &Setup, written: &[Written]) -> Vec<Plan> {
    let bare = bare(setup);
    if setup.system == System::Aif && setup.sheets.len() == 2 {
        return by_race(&bare, written);
    }
    let mut pilots: Vec<Pilot> =
        teams(&bare).into_iter().map(|team| Pilot::new(Menu::new(&bare, team[0]), team)).collect();
    if pilots.len() <= MOST_TEAMS {
        settle(&bare, &mut pilots);
    }
    let mut plans = plans_of(&pilots);
    let usual = plans.clone();
    for (who, written) in written.iter().enumerate() {
        let pilot = pilots.iter().find(|pilot| pilot.team.contains(&who)).expect("everyone is in a team");
        plans[who] = around(&bare, pilot, written, &usual);
    }
    plans
}

/// Tactics are fitted to written openings as though those had no conditions.
fn by_race(setup: &Setup, written: &[Written]) -> Vec<Plan> {
    let usual = race::plans(setup, [race::ANY_OPENING; 2]);
    let plan = |(who, usual): (usize, Plan)| match &written[who] {
        Written { tactics: None, openings: Some(lines) } if *lines != usual.openings => {
            let named: Vec<Opening> = lines.iter().map(|line| line.opening).collect();
            let openings = [0, 1].map(|each| if each == who { &named[..] } else { race::ANY_OPENING });
            race::plans(setup, openings)[who].clone()
        }
        _ => usual,
    };
    usual.into_iter().enumerate().map(plan).collect()
}

/// Changes plans until nobody has a clearly better one, or time is up. Where replies go round in a circle, it stops
/// at the plans that left least to gain.
fn settle(setup: &Setup, pilots: &mut [Pilot]) {
    let picks_of = |pilots: &[Pilot]| pilots.iter().map(|pilot| pilot.picks.clone()).collect::<Vec<_>>();
    let mut left_behind = Vec::new();
    let mut spent = 0;
    while spent < DUELS {
        let plans = plans_of(pilots);
        let played: u64 =
            pilots.iter_mut().map(|pilot| pilot.try_out(GO, |team| seated(setup, &plans, team))).sum();
        spent += played;
        let Some(most) = pilots.iter().filter_map(Pilot::offer).reduce(f64::max) else {
            if played == 0 { return } else { continue }
        };
        left_behind.push((picks_of(pilots), most));
        let side = |pilot: &Pilot| setup.sheets[pilot.team[0]].side;
        let changes =
            [0, 1].map(|each| pilots.iter().any(|pilot| side(pilot) == each && pilot.offer() == Some(most)));
        pilots.iter_mut().filter(|pilot| changes[side(pilot)]).for_each(Pilot::adopt);

        let now = picks_of(pilots);
        let circle = left_behind.iter().skip_while(|(picks, _)| *picks != now);
        let steadiest = circle.min_by(|one, other| one.1.total_cmp(&other.1));
        for (index, pilot) in pilots.iter_mut().enumerate() {
            steadiest.iter().for_each(|(picks, _)| pilot.picks.clone_from(&picks[index]));
            pilot.start_over(most);
        }
        if left_behind.iter().filter(|(picks, _)| *picks == now).count() > 1 {
            return;
        }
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
    if (written.tactics.is_none() || written.openings.is_none()) && plans.len() <= MOST_TEAMS {
        let mut plans = plans.to_vec();
        pilot.team.iter().for_each(|&who| plans[who] = pilot.plan.clone());
        pilot.try_out(DUELS / 4 / plans.len() as u64, |team| seated(setup, &plans, team));
        pilot.adopt();
        pilot.start_over(0.0);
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
