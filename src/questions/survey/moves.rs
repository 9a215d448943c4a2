//! Plays each special move at each DV, and without it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::NAME;
use crate::rules::{MoveId, Technique, Tried};
use crate::scenario::{Change, Label, Scenario};
use crate::sim::{self, Monitor, Tally};
use crate::stats::{Counts, Figure};
use crate::study::playbook::{Picked, Playbook};
use crate::study::situations::{Meeting, Situations, Stage};
use crate::study::tried;

/// A move counts as chosen if some side tries it once in this many duels against some opponent.
pub const DUELS_TO_A_USE: u64 = 100;

/// One move at one DV.
pub struct Trial {
    pub label: Label,
    /// `None` if it rolls against none.
    pub dv: Option<i32>,
    /// Whether this is its DV in the scenario as written.
    pub is_own: bool,
}

/// A trial's counts in one situation, over every side that knows the move and all of their opponents.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Usage {
    pub duels: Counts,
    points: Counts,
    points_without: Counts,
    pub attempts: Counts,
    pub successes: Counts,
    is_chosen: bool,
}

/// For each move that anyone knows in any situation.
pub fn trials(situations: &Situations, dvs: &[i32]) -> Vec<Trial> {
    let (written, mut known) = (&situations.written, BTreeSet::new());
    for stage in situations.valid.iter().map(|&situation| situations.stage(situation)) {
        let uneven = stage.meetings().filter(|_| stage.is_uneven()).map(|meeting| stage.duel(meeting));
        for scenario in uneven.chain([stage.everyone().clone()]) {
            let ids = (0..scenario.fighters.len()).flat_map(|who| scenario.setup.known_moves(who));
            known.extend(ids.filter_map(|id| Label::find(&written.moves, &scenario.moves[id].id)));
        }
    }
    let of_move = |id: MoveId| {
        let own = dv_of(written, id);
        let others = dvs.iter().copied().filter(|_| own.is_some()).map(Some);
        let all: BTreeSet<Option<i32>> = others.chain([own]).collect();
        all.into_iter().map(move |dv| Trial { label: written.moves[id].clone(), dv, is_own: dv == own })
    };
    known.into_iter().flat_map(of_move).collect()
}

fn dv_of(scenario: &Scenario, id: MoveId) -> Option<i32> {
    tried::dv(scenario, Tried::Technique(Technique::Move(id), None))
}

/// Plays the trials of one situation.
pub struct Trier<'a> {
    trials: &'a [Trial],
    /// By trial: the stage with its DV, if that is not the situation's own.
    stages: Vec<Option<Stage>>,
    stage: &'a Stage,
    duels: Range<u64>,
    playbook: &'a Playbook,
    monitor: &'a dyn Monitor,
    pub usages: Vec<Option<Usage>>,
    pub played: u64,
}

impl<'a> Trier<'a> {
    pub fn new(
        trials: &'a [Trial],
        stage: &'a Stage,
        duels: Range<u64>,
        playbook: &'a Playbook,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let with_dv = |Trial { label, dv, .. }: &Trial| {
            let here = dv_of(stage.everyone(), Label::find(&stage.everyone().moves, &label.id)?)?;
            let dv = dv.filter(|&dv| dv != here)?;
            stage.with(Change::new(NAME, &format!("moves.{}.dv", label.id), &dv.to_string())).ok()
        };
        let (stages, usages) = (trials.iter().map(with_dv).collect(), vec![None; trials.len()]);
        Trier { trials, stages, stage, duels, playbook, monitor, usages, played: 0 }
    }

    /// Adds a meeting, given how its first duels went as the situation has it. No tactics have been chosen for the
    /// `scenario`, since those may decline a move.
    pub fn add(&mut self, meeting: Meeting, scenario: &Scenario, picked: Picked, as_it_is: &Tally) {
        // The points of a side without a move, by the move, the side, and the DV if the other side has it too.
        let mut without: BTreeMap<(MoveId, usize, Option<i32>), Counts> = BTreeMap::new();
        for (index, trial) in self.trials.iter().enumerate() {
            let Some(id) = Label::find(&scenario.moves, &trial.label.id) else { continue };
            let knows = |side: &usize| {
                scenario.sides[*side].fighters.iter().any(|&who| scenario.setup.knows(who, id))
            };
            let owners: Vec<usize> = (0..2).filter(knows).collect();
            let is_shunned =
                owners.iter().all(|&side| tries(scenario, as_it_is, side, id, Tally::attempts).total() == 0);
            // A move that nobody tries is not tried when it is harder, either.
            let is_moot = owners.is_empty() || is_shunned && trial.dv > dv_of(scenario, id);
            let changed = self.stages[index].as_ref().filter(|_| !is_moot).map(|stage| stage.duel(meeting));
            let played = changed.clone().map(|changed| self.play(meeting, (scenario, picked), changed));
            let (tally, picked) =
                played.as_ref().map_or((as_it_is, picked), |(tally, picked)| (tally, *picked));
            for &side in &owners {
                let (attempts, own_points) =
                    (tries(scenario, tally, side, id, Tally::attempts), points(tally, side));
                let lose_it = || {
                    let mut lacking = changed.clone().unwrap_or_else(|| self.stage.duel(meeting));
                    scenario.sides[side]
                        .fighters
                        .iter()
                        .for_each(|&who| lacking.setup.sheets[who].without.push(id));
                    points(
                        &self.play(meeting, (changed.as_ref().unwrap_or(scenario), picked), lacking).0,
                        side,
                    )
                };
                let points_without = match attempts.total() {
                    0 => own_points,
                    _ => *without
                        .entry((id, side, trial.dv.filter(|_| owners.len() > 1)))
                        .or_insert_with(lose_it),
                };
                let usage = Usage {
                    duels: tally.duels(),
                    points: own_points,
                    points_without,
                    attempts,
                    successes: tries(scenario, tally, side, id, Tally::successes),
                    is_chosen: attempts.total() * DUELS_TO_A_USE >= tally.duels().total(),
                };
                self.usages[index] =
                    Some(self.usages[index].take().map_or(usage.clone(), |so_far| so_far.and(&usage)));
            }
        }
    }

    /// A variant of the duel `base`, which has the picks `from`. It gives its own picks too.
    fn play(
        &mut self,
        Meeting { pair, .. }: Meeting,
        (base, from): (&Scenario, Picked),
        duel: Scenario,
    ) -> (Tally, Picked) {
        self.played += self.duels.end - self.duels.start;
        let picked = self.playbook.adapt(pair, (|| base.clone(), from), &duel, self.monitor);
        let contest = self.playbook.field(pair, picked.picks, duel, self.monitor).contest;
        (sim::run(&contest.matchup, contest.scenario.seed, self.duels.clone(), self.monitor), picked)
    }
}

/// A side's attempts or successes with a move, wherever it was aimed.
fn tries(
    scenario: &Scenario,
    tally: &Tally,
    side: usize,
    id: MoveId,
    count: fn(&Tally, usize, Tried) -> Counts,
) -> Counts {
    let is_it =
        move |tried: &Tried| matches!(tried, Tried::Technique(Technique::Move(each), _) if *each == id);
    let of = |&who: &usize| tally.tries(who).filter(is_it).map(move |tried| count(tally, who, tried));
    scenario.sides[side].fighters.iter().flat_map(of).sum()
}

impl Usage {
    fn and(self, other: &Usage) -> Usage {
        Usage {
            duels: self.duels + other.duels,
            points: self.points + other.points,
            points_without: self.points_without + other.points_without,
            attempts: self.attempts + other.attempts,
            successes: self.successes + other.successes,
            is_chosen: self.is_chosen || other.is_chosen,
        }
    }

    pub fn is_sound(&self) -> bool {
        let most = 2 * self.duels.total();
        self.points.total().max(self.points_without.total()) <= most
            && self.successes.total() <= self.attempts.total()
    }

    pub fn worth(&self) -> Figure {
        let [with, without] =
            [&self.points, &self.points_without].map(|points| Figure::mean(points, &self.duels));
        Figure::derive(&[&with, &without], (-1.0, 1.0), |points| (points[0] - points[1]) / 2.0)
    }

    /// 1 or 0, with no luck in it.
    pub fn chosen(&self) -> Figure {
        Figure::rate(&(self.duels * u64::from(self.is_chosen)), &self.duels)
    }
}

/// Two for a win and one for a draw.
pub fn points(tally: &Tally, side: usize) -> Counts {
    tally.wins(Some(side)) * 2 + tally.wins(None)
}
