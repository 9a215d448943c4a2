//! Better tactics and openings, found by search.
//!
//! The search has dice of its own, so what it finds depends on the setup alone, and every run's duels are a fair
//! test of it. For `--coach`, call [`first`].

#[cfg(test)]
mod audit;
mod report;
mod shift;
#[cfg(test)]
mod tests;
mod writing;

pub use report::{CHARTS, DATA};
pub use shift::{Shift, Uncounted};

use crate::rules::Setup;
use crate::sim::Monitor;
use crate::study::Contest;
use crate::tactics::{self, Plan, Reply};

/// The sides take no more turns than this between them.
const MOST_TURNS: usize = 10;

/// When they take turns, a side that gains less than this has not gained. Slighter replies could go on for ever.
const LEAST_REPLY: f32 = 0.005;

/// A contest before and after. If the monitor stopped it, it is unfinished and must be thrown away.
pub struct Coaching {
    pub before: Contest,
    /// Its scenario spells out the coached lists, so that a report of it can be run again.
    pub after: Contest,
    pupils: Vec<usize>,
    /// Each turn in which a side gained, if they took turns.
    turns: Vec<Turn>,
    pub ending: Ending,
    /// For a lone team that could not do better: its plan without the lines that make no difference.
    pruned: Option<Plan>,
}

struct Turn {
    side: usize,
    /// By the search's own last check.
    gain: f32,
    setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Only some fighters were coached, once.
    OneSide,
    /// Neither side gains any more.
    Settled,
    /// So many turns, the last ones, would come round again for ever.
    Cycle(usize),
    /// The sides were still gaining when their turns ran out.
    Unsettled,
}

/// For `--coach`: the contest with both sides coached, and how far that moved it. `None` if the monitor stopped it.
/// The monitor hears of none of these duels.
pub fn first(contest: Contest, monitor: &dyn Monitor) -> Option<(Contest, Shift)> {
    let coaching = all(contest, &Uncounted(monitor));
    let shift = coaching.shift(&Uncounted(monitor))?;
    Some((coaching.after, shift))
}

/// Coaches some fighters of one side, while the rest fight as they do.
pub fn fighters(before: Contest, pupils: &[usize], monitor: &dyn Monitor) -> Coaching {
    let mut setup = before.scenario.setup.clone();
    let teams = teams_among(&setup, pupils);
    let mut pruned = None;
    for team in &teams {
        let reply =
            Reply { setup: &setup, team, known: &[], expects_reply: false, least_gain: tactics::WORTHWHILE };
        match reply.improve(monitor) {
            Some((plan, _)) => team.iter().for_each(|&who| plan.give_to(&mut setup.sheets[who])),
            None if teams.len() == 1 && !before.scenario.wants_tactics(team[0]) => {
                pruned = Some(reply.pruned(monitor))
            }
            None => {}
        }
    }
    let after = writing::coached(&before, &setup, pupils);
    Coaching { before, after, pupils: pupils.to_vec(), turns: Vec::new(), ending: Ending::OneSide, pruned }
}

/// Coaches the sides in turn until neither gains. Where they never settle, it keeps the lists that left the next
/// side least to gain.
pub fn all(before: Contest, monitor: &dyn Monitor) -> Coaching {
    let (first, sides) = (&before.scenario.setup, &before.scenario.sides);
    let reply = |turns: &[Turn], side: usize| reply(first, turns, side, &sides[side].fighters, monitor);
    let (turns, ending) = take_turns(tactics::leading_side(first), reply);
    let setup = turn_to_keep(&turns, ending).map_or(first, |turn| &turn.setup);
    let pupils: Vec<usize> = (0..first.sheets.len()).collect();
    let after = writing::coached(&before, setup, &pupils);
    Coaching { before, after, pupils, turns, ending, pruned: None }
}

fn take_turns(leader: usize, reply: impl Fn(&[Turn], usize) -> Option<Turn>) -> (Vec<Turn>, Ending) {
    let mut turns: Vec<Turn> = Vec::new();
    for number in 0..MOST_TURNS {
        let turn = match reply(&turns, (leader + number) % 2) {
            Some(turn) => turn,
            None if number == 0 => continue,
            None => return (turns, Ending::Settled),
        };
        let since =
            turns.iter().rev().position(|earlier| earlier.side == turn.side && earlier.setup == turn.setup);
        turns.push(turn);
        if let Some(since) = since {
            return (turns, Ending::Cycle(since + 1));
        }
    }
    (turns, Ending::Unsettled)
}

fn turn_to_keep(turns: &[Turn], ending: Ending) -> Option<&Turn> {
    let among = match ending {
        Ending::Cycle(length) => &turns[turns.len() - 1 - length..],
        Ending::Unsettled => turns,
        Ending::OneSide | Ending::Settled => return turns.last(),
    };
    among.windows(2).min_by(|one, other| one[1].gain.total_cmp(&other[1].gain)).map(|pair| &pair[0])
}

/// `None` if the side cannot gain.
fn reply(
    first: &Setup,
    turns: &[Turn],
    side: usize,
    fighters: &[usize],
    monitor: &dyn Monitor,
) -> Option<Turn> {
    let mut turn = Turn { side, gain: 0.0, setup: turns.last().map_or(first, |turn| &turn.setup).clone() };
    for team in teams_among(first, fighters) {
        let earlier = turns.iter().filter(|turn| turn.side == side).map(|turn| &turn.setup);
        let mut known: Vec<Plan> =
            [first].into_iter().chain(earlier).map(|setup| Plan::of(&setup.sheets[team[0]])).collect();
        known.pop();
        let reply = Reply {
            setup: &turn.setup,
            team: &team,
            known: &known,
            expects_reply: true,
            least_gain: LEAST_REPLY,
        };
        if let Some((plan, gain)) = reply.improve(monitor) {
            team.iter().for_each(|&who| plan.give_to(&mut turn.setup.sheets[who]));
            turn.gain += gain;
        }
    }
    (turn.gain > 0.0).then_some(turn)
}

/// Fighters who are alike, lists and all, are coached as one.
fn teams_among(setup: &Setup, pupils: &[usize]) -> Vec<Vec<usize>> {
    let mut teams = tactics::teams(setup);
    teams.iter_mut().for_each(|team| team.retain(|who| pupils.contains(who)));
    teams.retain(|team| !team.is_empty());
    teams
}

impl Coaching {
    /// Whether a fighter's lists are other than they were.
    fn has_changed(&self, who: usize) -> bool {
        self.before.scenario.setup.sheets[who] != self.after.scenario.setup.sheets[who]
    }

    pub fn changed_anything(&self) -> bool {
        self.pupils.iter().any(|&who| self.has_changed(who))
    }
}
