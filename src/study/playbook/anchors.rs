//! Where to search, and the searches.

use std::collections::BTreeSet;

use super::lineup::Lineup;
use super::page::{Found, Page};
use super::{Adapting, Effort};
use crate::rules::{Matchup, Tactic};
use crate::scenario::Scenario;
use crate::sim::{self, Monitor, Uncounted};
use crate::stats::Order;
use crate::study::contest::{has_open_lists, open_lists};
use crate::study::{Contest, Stopped, try_each};
use crate::tactics::{self, Depth, Plan, Pool, Reply};

/// With fewer, the luck of one search would decide too much. The first anchor is then searched again.
const LEAST_SEARCHES: usize = 3;
/// A candidate that only moves the result is searched while there are fewer searches than this,
const USUAL_SEARCHES: usize = 5;
/// and one with other lines on offer, than this.
const MOST_SEARCHES: usize = 12;

/// How far a candidate moves the win rate is told from so many duels, or so many turns at worst.
const TRIAL_DUELS: u64 = 1_024;
pub const MOST_TRIAL_TURNS: u64 = 1 << 21;
/// Less than this is unlikely to call for other lists.
const LEAST_SHIFT: f64 = 0.03;

/// Between the seeds of two searches, each of which uses several.
const SEED_STEP: u64 = 1 << 20;
/// With the large budget, the sides reply to each other so many times in all.
const REPLIES: usize = 3;

/// The duels of one pair, with their default tactics still to be chosen.
#[derive(Default)]
pub struct Anchors {
    /// All are searched. The first is of the base.
    pub sure: Vec<Scenario>,
    /// Searched only if they offer other lines, or move the result far.
    pub candidates: Vec<Scenario>,
}

/// For each pair, what was found at each of its anchors.
pub fn search(all: Vec<Anchors>, effort: Effort, monitor: &dyn Monitor) -> Result<Vec<Vec<Found>>, Stopped> {
    try_each(all, monitor, |Anchors { sure, candidates }| {
        let search_from = |first: usize, duels: Vec<Scenario>| {
            let numbered = (first..).zip(duels).collect();
            try_each(numbered, monitor, |(number, duel)| {
                let depth = if number == 0 { Depth::Full } else { Depth::Quick };
                Ok(search_at(duel, effort, number, depth, monitor))
            })
        };
        let mut chosen: Vec<Scenario> = Vec::new();
        for duel in sure {
            if !chosen.iter().any(|known| known.setup == duel.setup && open_lists(known) == open_lists(&duel))
            {
                chosen.push(duel);
            }
        }
        let candidates = take_novel(&mut chosen, candidates);
        let mut found = search_from(0, chosen)?;
        let mut more = most_changed(&found, candidates, effort, monitor)?;
        if effort.adapting != Adapting::Frozen {
            let lacking = LEAST_SEARCHES.saturating_sub(found.len() + more.len());
            more.extend(vec![found[0].duel.clone(); lacking]);
        }
        found.extend(search_from(found.len(), more)?);
        Ok(found)
    })
}

/// Search number 0, at full depth, is the one that `run` makes.
pub fn search_at(
    duel: Scenario,
    effort: Effort,
    number: usize,
    depth: Depth,
    monitor: &dyn Monitor,
) -> Found {
    let seed = effort.seed + number as u64 * SEED_STEP;
    let (contest, mut pool) = Contest::search_to(depth, duel.clone(), seed, monitor);
    for (side, lineups) in pool.iter_mut().enumerate() {
        lineups.truncate(1);
        if lineups.is_empty() {
            lineups.push(tactics::side_of(&duel.setup, side).map(|_| Plan::default()).collect());
        }
    }
    if effort.adapting == Adapting::Coached {
        add_replies(&contest, &duel, &mut pool, &Uncounted(monitor));
    }
    let lineups = [0, 1].map(|side| pool[side].iter().map(|plans| Lineup::new(&duel, side, plans)).collect());
    Found { duel, lineups }
}

/// Lets the sides improve their lineups in turn on the large budget. A fighter with a written list keeps both of its own.
fn add_replies(contest: &Contest, duel: &Scenario, pool: &mut Pool, monitor: &dyn Monitor) {
    let mut setup = contest.scenario.setup.clone();
    let is_open =
        |who: usize| duel.wants_tactics(who) && (duel.wants_openings(who) || setup.openings().is_empty());
    let mut teams = tactics::teams(&setup);
    teams.iter_mut().for_each(|team| team.retain(|&who| is_open(who)));
    teams.retain(|team| !team.is_empty());
    for (turn, side) in (0..2).cycle().skip(tactics::leading_side(&setup)).take(REPLIES).enumerate() {
        let mut lineup = pool[side].last().cloned().unwrap_or_default();
        for team in teams.iter().filter(|team| duel.setup.sheets[team[0]].side == side) {
            let reply = Reply {
                setup: &setup,
                team,
                known: &[],
                expects_reply: true,
                least_gain: tactics::WORTHWHILE,
            };
            let Some((plan, _)) = reply.improve(monitor) else { continue };
            for (own, who) in lineup.iter_mut().zip(tactics::side_of(&duel.setup, side)) {
                if team.contains(&who) {
                    plan.give_to(&mut setup.sheets[who]);
                    *own = Plan { declined: [&own.declined[..], &plan.declined].concat(), ..plan.clone() };
                }
            }
        }
        if pool[side].last() != Some(&lineup) {
            pool[side].push(lineup);
        } else if turn > 0 {
            break;
        }
    }
}

/// All that could go into the default lists of a duel, whatever LUCK is spent on it.
fn offers(duel: &Scenario) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for (who, fighter) in duel.fighters.iter().enumerate() {
        let mut own: Vec<String> =
            duel.wants_openings(who).then(|| "openings".to_owned()).into_iter().collect();
        if duel.wants_tactics(who) {
            let lines = duel.setup.lines(who).into_iter();
            own.extend(lines.map(|line| duel.tactic_text(&Tactic { luck: line.luck.min(1), ..line })));
            own.extend(duel.setup.declinable(who).into_iter().map(|id| duel.moves[id].id.clone()));
        }
        all.extend(own.into_iter().map(|offer| format!("{} {offer}", fighter.id)));
    }
    all
}

/// Moves to `chosen` each candidate that offers a line which none of them does. Gives back the others.
fn take_novel(chosen: &mut Vec<Scenario>, candidates: Vec<Scenario>) -> Vec<Scenario> {
    let mut seen: BTreeSet<String> = chosen.iter().flat_map(offers).collect();
    let mut others = Vec::new();
    for duel in candidates.into_iter().filter(has_open_lists) {
        let own = offers(&duel);
        if chosen.len() < MOST_SEARCHES && !own.is_subset(&seen) {
            seen.extend(own);
            chosen.push(duel);
        } else {
            others.push(duel);
        }
    }
    others
}

/// The candidates that have lost a line which the base's lists use, and those whose results differ most from its.
fn most_changed(
    found: &[Found],
    mut candidates: Vec<Scenario>,
    effort: Effort,
    monitor: &dyn Monitor,
) -> Result<Vec<Scenario>, Stopped> {
    let (page, mut menus) = (Page::new(found), found.iter().map(|it| offers(&it.duel)).collect::<Vec<_>>());
    let base_menu = menus[0].clone();
    let has_lost = |menu: &BTreeSet<String>| !base_menu.is_subset(menu);
    candidates.retain(|duel| found.len() < USUAL_SEARCHES || has_lost(&offers(duel)));
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let win_rates = |duel: &Scenario| {
        let turns = u64::from(duel.setup.max_rounds) * duel.fighters.len() as u64;
        let duels = TRIAL_DUELS.min(MOST_TRIAL_TURNS / turns).max(1);
        let fielded = page.field(page.start.picks, duel.clone())?.contest.scenario;
        let tally = sim::play(&Matchup::new(page.seated(&fielded)), effort.seed, 0..duels);
        Some([0, 1].map(|side| tally.wins(Some(side)).total() as f64 / duels as f64))
    };
    let base = win_rates(&found[0].duel).unwrap_or_default();
    let mut shifted = try_each(candidates, monitor, |duel| {
        let shift =
            win_rates(&duel).map_or(1.0, |own| (own[0] - base[0]).abs().max((own[1] - base[1]).abs()));
        Ok((shift, duel))
    })?;
    shifted.greatest_first(|&(shift, _)| shift);
    let (mut lost, mut moved) = (Vec::new(), Vec::new());
    for (shift, duel) in shifted {
        let menu = offers(&duel);
        if shift > 0.0 && has_lost(&menu) && !menus.contains(&menu) {
            menus.push(menu);
            lost.push(duel);
        } else if shift >= LEAST_SHIFT {
            moved.push(duel);
        }
    }
    lost.truncate(MOST_SEARCHES.saturating_sub(found.len()));
    moved.truncate(USUAL_SEARCHES.saturating_sub(found.len() + lost.len()));
    lost.extend(moved);
    Ok(lost)
}
