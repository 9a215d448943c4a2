//! Tactics and openings for fighters who have none written.
//!
//! Each fighter gets a [`Menu`] of questions whose answers are ranked on paper. A [`Pilot`] then plays a few thousand
//! duels to see whether other answers are clearly better. Each tries from its own seat, and whoever has most to gain
//! changes first, so file order decides nothing and a mirror match stays one. Nobody reads another's written tactics: changing
//! one fighter's list changes nothing else.
//!
//! A one-on-one `aif` duel has no pilot: see [`race`].

mod actions;
mod aif;
mod attacker;
mod attacks;
mod changes;
mod guess;
mod holding;
mod menu;
mod odds;
mod openings;
mod outlook;
mod pilot;
mod race;
mod restraints;
mod seats;
mod settling;
mod table;
#[cfg(test)]
mod tests;
mod tidy;
mod trouble;

pub use menu::{Menu, Written};
use pilot::Pilot;
use seats::Seats;

use super::plan::Plan;
use crate::rules::{Opening, Setup, Sheet, System};

/// With more teams than this, each would get too few duels for anything to come out clearly better.
const MOST_TEAMS: usize = 8;

/// A pilot duel is a draw after this many rounds.
const MOST_ROUNDS: u16 = 60;

/// A plan for each fighter, around what is `written` for it.
pub fn choose(setup: &Setup, written: &[Written]) -> Vec<Plan> {
    let Seats { setup, places } = Seats::in_order(&bare(setup));
    let fighters = places.into_iter().zip(written);
    if setup.system == System::Aif && setup.sheets.len() == 2 {
        let usual = race::plans(&setup, race::ANY_OPENING);
        return fighters.map(|(who, written)| race_around(&setup, who, written, &usual[who])).collect();
    }
    let mut pilots: Vec<Pilot> =
        teams(&setup).into_iter().map(|team| Pilot::new(Menu::new(&setup, team[0]), team)).collect();
    if pilots.len() <= MOST_TEAMS {
        settling::settle(&setup, &mut pilots);
    }
    let usual = pilot::plans_of(&pilots);
    let pilot_of =
        |who| pilots.iter().find(|pilot| pilot.team.contains(&who)).expect("everyone is in a team");
    fighters.map(|(who, written)| around(&setup, pilot_of(who), written, &usual)).collect()
}

/// Tactics are fitted to written openings as though those had no conditions.
fn race_around(setup: &Setup, who: usize, written: &Written, usual: &Plan) -> Plan {
    match written {
        Written { tactics: None, openings: Some(lines) } if *lines != usual.openings => {
            let named: Vec<Opening> = lines.iter().map(|line| line.opening).collect();
            let [own, _] = race::plans(&Seats::led_by(setup, who).setup, &named);
            own
        }
        _ => usual.clone(),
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
        pilot.try_out(settling::DUELS / 4 / plans.len() as u64, setup, &plans);
        pilot.adopt();
        pilot.start_over(0.0);
    }
    pilot.plan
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
