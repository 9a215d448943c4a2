//! One duel, blow by blow, with every roll in its parts.

mod homebrew;
mod lines;
mod sums;

use super::Contest;
use crate::report::words;
use crate::rules::{Event, Matchup, Named, Outcome, Setup};
use crate::scenario::Scenario;
use crate::sim::{self, Told};

pub struct Replay {
    pub lines: Vec<String>,
    pub rounds: u16,
    /// None if it was cut short.
    pub outcome: Option<Outcome>,
}

impl Replay {
    /// The duel that a run of the contest counts under this number.
    pub fn new(contest: &Contest, number: u64) -> Self {
        Replay::of(&contest.scenario, &sim::replay(&contest.matchup, contest.scenario.seed, number))
    }

    /// No more than its first rounds.
    pub fn opening(contest: &Contest, number: u64, rounds: u16) -> Self {
        let Contest { scenario, matchup } = contest;
        // The dice of a round do not depend on the round limit, and a long duel's events take much room.
        let max_rounds = scenario.setup.max_rounds.min(rounds + 1);
        let told = sim::replay(
            &Matchup::new(Setup { max_rounds, ..matchup.setup().clone() }),
            scenario.seed,
            number,
        );
        let end = told.iter().position(|told| told.event == Event::Round(rounds + 1));
        Replay::of(scenario, &told[..end.unwrap_or(told.len())])
    }

    fn of(scenario: &Scenario, events: &[Told]) -> Self {
        let mut replay = Replay { lines: Vec::new(), rounds: 0, outcome: None };
        let mut teller = lines::Teller { scenario, acting: None };
        let (mut previous, mut has_begun) = (None, false);
        // For each move that has been triggered and is not yet resolved, whether what comes of it is set in.
        let mut within: Vec<bool> = Vec::new();
        for told in events {
            let indent = match told.event {
                Event::Ended(outcome) => {
                    replay.outcome = Some(outcome);
                    continue;
                }
                Event::Initiative { .. } => {
                    if !std::mem::replace(&mut has_begun, true) {
                        replay.lines.push("Initiative".into());
                    }
                    "  "
                }
                Event::Round(round) => {
                    replay.rounds = round;
                    ""
                }
                Event::Turn { who, .. } => {
                    teller.acting = Some(who);
                    "  "
                }
                _ if has_begun => "    ",
                _ => "",
            };
            let indent =
                indent.to_owned() + &"  ".repeat(within.iter().filter(|&&is_set_in| is_set_in).count());
            match told.event {
                Event::Triggered { id, .. } => within.push(teller.announces(id)),
                Event::Resolved => _ = within.pop(),
                _ => {}
            }
            match (teller.line(told), previous.replace(told.event), told.event, replay.lines.last_mut()) {
                (Some(line), Some(Event::Turn { .. }), Event::Chose { .. }, Some(turn)) => {
                    *turn += &format!(": {line}")
                }
                (Some(line), ..) => replay.lines.push(format!("{indent}{line}")),
                (None, ..) => {}
            }
        }
        replay.lines.extend(replay.outcome.map(|outcome| ending(scenario, outcome, replay.rounds)));
        replay
    }
}

fn ending(scenario: &Scenario, Outcome { winner, ending }: Outcome, round: u16) -> String {
    match winner {
        Some(side) => format!("{} by {} in round {round}.", wins(scenario, side.into()), ending.id()),
        None => format!("A draw: the limit of {} is reached.", words::counted(round.into(), "round")),
    }
}

/// `Mei wins`, `guards win`
pub fn wins(scenario: &Scenario, side: usize) -> String {
    let side = &scenario.sides[side];
    format!("{} {}", side.name, if side.fighters.len() == 1 { "wins" } else { "win" })
}
