//! What reports of a duel call its winners, its restraints and its tactics.

use crate::report::chart::Colour;
use crate::report::words;
use crate::rules::{Named, RestraintKind};
use crate::scenario::{Authorship, Scenario};

/// Each side, then the draw.
pub const WINNERS: [Option<usize>; 3] = [Some(0), Some(1), None];

pub fn winner_id(scenario: &Scenario, winner: Option<usize>) -> &str {
    winner.map_or("draw", |side| &scenario.sides[side].id)
}

pub fn winner_name(scenario: &Scenario, winner: Option<usize>) -> &str {
    winner.map_or("Draw", |side| &scenario.sides[side].name)
}

pub fn winner_colour(scenario: &Scenario, winner: Option<usize>) -> Colour {
    winner.map_or(Colour::Neutral, |side| Colour::Fighter(scenario.sides[side].fighters[0]))
}

/// `Holds on Mei`
pub fn restraints(scenario: &Scenario, kind: RestraintKind, victim: usize) -> String {
    let kind = match kind {
        RestraintKind::Grab => "Grabs",
        RestraintKind::Hold => "Holds",
        RestraintKind::Lock => "Locks",
    };
    format!("{kind} on {}", scenario.fighters[victim].name)
}

/// `Tactics: written for Mei; default for Guard.`
pub fn tactics(scenario: &Scenario) -> String {
    let fighters = &scenario.fighters;
    let by = |author: &Authorship| {
        let names: Vec<&str> = fighters
            .iter()
            .filter(|fighter| fighter.tactics == *author)
            .map(|fighter| fighter.name.as_str())
            .collect();
        match names.len() {
            0 => None,
            all if all == fighters.len() => Some(author.id().to_owned()),
            1..=3 => Some(format!("{} for {}", author.id(), words::list(names))),
            many => Some(format!("{} for {many} fighters", author.id())),
        }
    };
    let tactics: Vec<String> = Authorship::ALL.iter().filter_map(by).collect();
    format!("Tactics: {}.", tactics.join("; "))
}
