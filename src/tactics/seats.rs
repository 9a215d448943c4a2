//! Puts the sides in an order of their own, so that the order of the file decides nothing.

use crate::rules::{Setup, Sheet};
use crate::stats::Order;

pub struct Seats {
    pub setup: Setup,
    /// By each fighter's place in the file: its place in this setup.
    pub places: Vec<usize>,
}

impl Seats {
    /// With this side written first.
    pub fn led_by(setup: &Setup, first: usize) -> Self {
        let side = |who: usize| usize::from(setup.sheets[who].side != first);
        let mut order: Vec<usize> = (0..setup.sheets.len()).collect();
        order.order_by_key(|&who| side(who));
        let (mut seated, mut places) = (setup.clone(), order.clone());
        for (place, &who) in order.iter().enumerate() {
            seated.sheets[place] = Sheet { side: side(who), ..setup.sheets[who].clone() };
            places[who] = place;
        }
        let start = &mut seated.start;
        let in_restraint =
            start.restraint.iter_mut().flat_map(|each| each.holders.iter_mut().chain([&mut each.victim]));
        for who in start.first.iter_mut().chain(&mut start.prone).chain(in_restraint) {
            *who = places[*who];
        }
        start.prone.sort_unstable();
        Seats { setup: seated, places }
    }

    /// The same whichever side the file has first.
    pub fn in_order(setup: &Setup) -> Self {
        Seats::led_by(setup, leading_side(setup))
    }
}

/// The same fighters' side, whichever the file has first.
pub fn leading_side(setup: &Setup) -> usize {
    let [one, other] = [0, 1].map(|side| {
        let Setup { sheets, start, .. } = Seats::led_by(setup, side).setup;
        format!("{:?}", (sheets, start))
    });
    usize::from(other < one)
}

/// Whether nothing tells the two sides apart.
pub fn is_mirror(setup: &Setup) -> bool {
    Seats::led_by(setup, 0).setup == Seats::led_by(setup, 1).setup
}

/// In file order.
pub fn side_of(setup: &Setup, side: usize) -> impl Iterator<Item = usize> + Clone {
    (0..setup.sheets.len()).filter(move |&who| setup.sheets[who].side == side)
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

/// As [`teams`], but in a mirror match each also has its counterparts. The first side must be seated first.
pub fn teams_across(setup: &Setup) -> Vec<Vec<usize>> {
    let (mut teams, half) = (teams(setup), setup.sheets.len() / 2);
    if is_mirror(setup) {
        teams.retain(|team| team[0] < half);
        teams.iter_mut().for_each(|team| team.extend(team.clone().iter().map(|who| who + half)));
    }
    teams
}
