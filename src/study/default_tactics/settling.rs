//! Lets the pilots answer each other's plans until nobody has much to gain.

use super::menu::Picks;
use super::pilot::{self, Pilot};
use super::seats::is_mirror;
use super::table::{Pair, Table};
use crate::rules::Setup;

/// All pilots together take the time of so many duels, and each has a go of so many before the next.
pub const DUELS: u64 = 15_000;
const GO: u64 = 320;

/// One on one, pilots who end on gains as large as this get that time again, and have it so many times at most.
const CONTESTED: f64 = 0.04;
const MOST_BOUTS: usize = 4;

/// In between, so many of the last plans of each meet each other, in so many sets of duels.
const REMEMBERED: usize = 8;
const SETS: u64 = 16;

/// Everyone's picks, and what someone gained by leaving them.
type Step = (Vec<Picks>, f64);

pub fn settle(setup: &Setup, pilots: &mut [Pilot]) {
    let mut table = Table::new(setup, is_mirror(setup), SETS);
    let mut known: [Vec<Picks>; 2] = Default::default();
    let mut chosen: Option<Pair> = None;
    for _ in 0..MOST_BOUTS {
        let Some(steps) = take_turns(setup, pilots) else { return };
        if setup.sheets.len() > 2 || steps.iter().rev().take(3).all(|step| step.1 < CONTESTED) {
            return;
        }
        let mut enter = |picks: &[Picks], is_answered| {
            [0, 1].map(|side| {
                let place = table.add(side, pilots[side].menu.plan(&picks[side]), is_answered);
                known[side].extend((place == known[side].len()).then(|| picks[side].clone()));
                place
            })
        };
        let recent = &steps[steps.len().saturating_sub(REMEMBERED)..];
        let last = recent.iter().map(|step| enter(&step.0, true)).last().expect("someone has gained");
        enter(&picks_of(pilots), false);
        let pair = table.steadiest(chosen.unwrap_or(last), 0.0);
        for (side, pilot) in pilots.iter_mut().enumerate() {
            pilot.picks.clone_from(&known[side][pair[side]]);
            pilot.start_over(1.0);
        }
        if chosen.replace(pair) == Some(pair) {
            return;
        }
    }
}

fn picks_of(pilots: &[Pilot]) -> Vec<Picks> {
    pilots.iter().map(|pilot| pilot.picks.clone()).collect()
}

/// Changes plans until nobody has a clearly better one. If time runs out first, or the replies go round in a circle,
/// it gives the steps so far. A circle ends at the plans that left least to gain.
fn take_turns(setup: &Setup, pilots: &mut [Pilot]) -> Option<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    let mut spent = 0;
    while spent < DUELS {
        let plans = pilot::plans_of(pilots);
        let played: u64 = pilots.iter_mut().map(|pilot| pilot.try_out(GO, setup, &plans)).sum();
        spent += played;
        let Some(most) = pilots.iter().filter_map(Pilot::offer).reduce(f64::max) else {
            if played == 0 { return None } else { continue }
        };
        steps.push((picks_of(pilots), most));
        let side = |pilot: &Pilot| setup.sheets[pilot.team[0]].side;
        let changes =
            [0, 1].map(|each| pilots.iter().any(|pilot| side(pilot) == each && pilot.offer() == Some(most)));
        pilots.iter_mut().filter(|pilot| changes[side(pilot)]).for_each(Pilot::adopt);

        let now = picks_of(pilots);
        let circle = steps.iter().skip_while(|(picks, _)| *picks != now);
        let steadiest = circle.min_by(|one, other| one.1.total_cmp(&other.1));
        for (index, pilot) in pilots.iter_mut().enumerate() {
            steadiest.iter().for_each(|(picks, _)| pilot.picks.clone_from(&picks[index]));
            pilot.start_over(most);
        }
        if steps.iter().filter(|(picks, _)| *picks == now).count() > 1 {
            break;
        }
    }
    Some(steps)
}
