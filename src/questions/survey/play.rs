//! Playing the situations, and what is kept of each.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::holds::{self, Held};
use super::moves::{Trial, Trier, Usage, points};
use super::{NAME, Survey};
use crate::scenario::{Change, Scenario};
use crate::sim::{self, Monitor, Results};
use crate::stats::Counts;
use crate::study::playbook::{Effort, Playbook};
use crate::study::situations::Stage;
use crate::study::style_share::{self, StyleShares};
use crate::study::variants::{Ranged, Scope, Variant};
use crate::study::{Stopped, try_each};

/// A move is tried on this share of the duels, since its figures are only for the whole range,
const TRIAL_SHARE: u64 = 5;
/// but on this many over all situations, if there are so many.
const FEWEST_TRIAL_DUELS: u64 = 100_000;

/// What came of some situations, in order.
#[derive(Default, Serialize, Deserialize)]
pub struct Surveyed(pub(super) Vec<Played>);

/// One situation's counts. Shards store this, so a change to it is a change of their format.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Played {
    /// By side: two for a win and one for a draw.
    pub points: Vec<Counts>,
    /// The duels of each side, against all opponents.
    pub fought: Counts,
    /// By trial. `None` where nobody knows the move.
    pub moves: Vec<Option<Usage>>,
    pub holds: Vec<Held>,
    /// By fighter of the scenario as written.
    #[serde(default)]
    pub styles: Vec<style_share::Stored>,
}

impl Surveyed {
    /// Over all duels played, with no weights. `None` if the counts cannot be those of so many fighters.
    pub(super) fn styles(&self, fighters: usize) -> Option<StyleShares> {
        let mut all = StyleShares::new(fighters);
        self.0.iter().try_for_each(|played| all.merge_stored(&played.styles)).map(|()| all)
    }
}

impl Survey {
    /// `places` are among the valid situations.
    pub fn play(&self, places: Range<usize>, monitor: &dyn Monitor) -> Result<Surveyed, Stopped> {
        let guess = self.duels_in_a_situation();
        monitor.revise(0, guess.saturating_mul(places.len() as u64));
        let playbook = self.playbook(monitor)?;
        let played = try_each(self.situations.valid[places].into(), monitor, |situation| {
            let (played, duels) = self.play_stage(&self.situations.stage(situation), &playbook, monitor)?;
            monitor.revise(guess, duels);
            Ok(played)
        });
        played.map(Surveyed)
    }

    /// The lists for every situation and trial. So it is also searched with every move at its easiest, and with none.
    fn playbook(&self, monitor: &dyn Monitor) -> Result<Playbook, Stopped> {
        let written = Ranged::as_written(self.situations.clone()).expect("the situations were checked");
        let easiest = self.trials.chunk_by(|one, other| one.label == other.label).filter_map(|trials| {
            let Trial { label, dv, is_own } = &trials[0];
            Some(Change::new(NAME, &format!("moves.{}.dv", label.id), &dv.filter(|_| !is_own)?.to_string()))
        });
        let easiest: Vec<Change> = easiest.collect();
        let easiest = (!easiest.is_empty()).then(|| written.with(&easiest).ok()).flatten();
        let without_moves = written.edited(|mut duel: Scenario| {
            for who in 0..duel.fighters.len() {
                let known = duel.setup.known_moves(who);
                duel.setup.sheets[who].without.extend(known);
            }
            duel
        });
        let scope = Scope {
            ends: easiest.into_iter().map(Variant::Range).collect(),
            candidates: vec![Variant::Range(without_moves)],
            variants: 1,
        };
        scope.playbook(&Variant::Range(written), Effort::default(), monitor)
    }

    /// Roughly: it depends on which moves come into play.
    pub fn duels_in_a_situation(&self) -> u64 {
        let (duels, sides) = (self.scenario().duels, self.scenario().sides.len() as u64);
        let trials = self.trials.len() as u64 * (sides - 1);
        (sides * (sides - 1) / 2)
            .saturating_mul(duels)
            .saturating_add(trials.saturating_mul(self.trial_duels()))
    }

    pub(super) fn trial_duels(&self) -> u64 {
        let duels = self.scenario().duels;
        (duels / TRIAL_SHARE).max(FEWEST_TRIAL_DUELS.div_ceil(self.situations.valid.len() as u64)).min(duels)
    }

    /// With how many duels that took.
    fn play_stage(
        &self,
        stage: &Stage,
        playbook: &Playbook,
        monitor: &dyn Monitor,
    ) -> Result<(Played, u64), Stopped> {
        let (everyone, tried) = (stage.everyone(), self.trial_duels());
        let mut trier = Trier::new(&self.trials, stage, 0..tried, playbook, monitor);
        let (mut won, mut holds, mut duels) = (vec![Counts::ZERO; everyone.sides.len()], Vec::new(), 0);
        let mut styles = StyleShares::new(self.scenario().fighters.len());
        for meeting in stage.meetings() {
            if monitor.should_stop() {
                return Err(Stopped);
            }
            let duel = stage.duel(meeting);
            let picked = playbook.pick(meeting.pair, &duel, monitor);
            let contest = playbook.field(meeting.pair, picked.picks, duel.clone(), monitor).contest;
            let mut tally = sim::run(&contest.matchup, everyone.seed, 0..tried, monitor);
            trier.add(meeting, &duel, picked, &tally);
            tally.merge(&sim::run(&contest.matchup, everyone.seed, tried..everyone.duels, monitor));
            for (place, side) in meeting.pair.into_iter().enumerate() {
                won[side] = won[side] + points(&tally, place);
            }
            holds::add(&mut holds, &contest.scenario, &tally);
            let places: Option<Vec<usize>> =
                duel.fighters.iter().map(|each| self.scenario().fighter(&each.id)).collect();
            if let Some(places) = places {
                styles.add(
                    &contest.scenario.setup,
                    &Results::of(&contest.matchup, &tally),
                    places.into_iter(),
                );
            }
            duels += everyone.duels;
        }
        Ok((
            Played {
                points: won,
                fought: fought(stage),
                moves: trier.usages,
                holds,
                styles: styles.stored(),
            },
            duels + trier.played,
        ))
    }
}

pub(super) fn fought(stage: &Stage) -> Counts {
    sim::lanes_of(0..stage.everyone().duels) * ((stage.everyone().sides.len() - 1) * stage.ways()) as u64
}
