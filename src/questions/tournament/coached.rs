//! How far `--coach` moved the standings.

use serde_json::{Value as Json, json};

use super::{Played, Tournament};
use crate::report::{Block, Cell, Report, Table, words};
use crate::scenario::Authorship;
use crate::stats::{Confidence, Estimate, Order};
use crate::study::summary;

/// A side's score with its usual tactics, and what coaching everyone did to that.
struct Moved {
    side: usize,
    before: Estimate,
    after: Estimate,
    by: Estimate,
}

impl Tournament {
    /// The greatest first. None without `--coach`.
    fn moved(&self, played: &Played) -> Vec<Moved> {
        let Some(usual) = played.scores.last().filter(|_| self.options.coach) else { return Vec::new() };
        let moved = |side| {
            let (before, after) = (usual.score(side), played.scores[0].score(side));
            let by = after.minus(&before).estimate_at(Confidence::corrected_for(usual.sides()))?;
            Some(Moved { side, before: before.estimate()?, after: after.estimate()?, by })
        };
        let mut moved: Vec<Moved> = (0..usual.sides()).filter_map(moved).collect();
        moved.greatest_first(|moved| moved.by.value.abs());
        moved
    }

    /// With `--coach`, what `summary.json` says of whose tactics were played. The cast itself has only the written ones.
    pub(super) fn coached_fighters(&self) -> Option<(&'static str, Json)> {
        let mut everyone = self.options.coach.then(|| self.cast().everyone.clone())?;
        for fighter in &mut everyone.fighters {
            (fighter.tactics, fighter.openings) = (Authorship::Coached, Authorship::Coached);
        }
        Some(("fighters", summary::fighters(&everyone)))
    }

    /// Gives the same figures for `summary.json`.
    pub(super) fn add_coaching(&self, report: &mut Report, played: &Played) -> Option<(&'static str, Json)> {
        let (moved, sides) = (self.moved(played), &self.cast().everyone.sides);
        let most = moved.first()?;
        report.page(Block::heading("What coaching changed")).both(match most.by.contains(0.0) {
            true => "Coaching moved no score by more than chance could.".into(),
            false => format!(
                "Coaching moved the score of {} most: by {} points, from {} to {}.",
                sides[most.side].name,
                words::points(most.by),
                words::percent(most.before.value),
                words::percent(most.after.value),
            ),
        });
        if !played.restless.is_empty() {
            report.both(Block::warning(format!(
                "in {} the sides' best replies never settled, so the result depends on who adapts last. \
                 `randori coach --all --versus` shows the turns.",
                words::counted(played.restless.len() as u64, "pair")
            )));
        }
        let mut table = Table::new(["Build", "Score before", "Score coached", "Change in points"]);
        let mut scores = Vec::new();
        for Moved { side, before, after, by } in moved {
            table.row([(&sides[side].name).into(), Cell::rate(before), Cell::rate(after), Cell::points(by)]);
            scores.push(json!({
                "fighter": sides[side].id, "before": before.value, "after": after.value,
                "gain": by.value, "low": by.low, "high": by.high,
            }));
        }
        report.page(table);
        let unsettled: Json =
            played.restless.iter().map(|pair| json!(pair.map(|side| &sides[side].id))).collect();
        Some(("coaching", json!({ "scores": scores, "unsettled": unsettled })))
    }
}
