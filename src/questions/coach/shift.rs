//! How far coaching moved the verdict.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{Coaching, Ending};
use crate::report::{Block, Report, words};
pub use crate::sim::Uncounted;
use crate::sim::{self, Monitor, Tally};
use crate::stats::Estimate;
use crate::study::Contest;

/// For `--coach`, no more duels than this go into measuring it.
const MOST_DUELS: u64 = 1_000_000;

/// One side's win rate, on the same duels before and after.
#[derive(Clone, Copy)]
pub struct Gain {
    pub before: Estimate,
    pub after: Estimate,
    pub gain: Estimate,
}

/// What another command's report says of the coaching that came first. Shards store it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    finding: String,
    warning: Option<String>,
    figures: Json,
}

impl Shift {
    pub fn add_to(&self, report: &mut Report) {
        report.both(self.finding.as_str());
        self.warning.iter().for_each(|warning| _ = report.both(Block::warning(warning)));
    }

    /// For `summary.json`.
    pub fn figures(&self) -> (&'static str, Json) {
        ("coaching", self.figures.clone())
    }
}

impl Coaching {
    /// For each side, on the first so many duels of the scenario. `None` if the monitor stopped it.
    pub(super) fn gains(&self, duels: u64, monitor: &dyn Monitor) -> Option<[Gain; 2]> {
        let play = |contest: &Contest| sim::run(&contest.matchup, contest.scenario.seed, 0..duels, monitor);
        let before = play(&self.before);
        let after: Option<Tally> = self.changed_anything().then(|| play(&self.after));
        let gain = |side| {
            let before = before.win_rate(Some(side));
            let after = after.as_ref().map(|after| after.win_rate(Some(side)));
            // The same lists on the same dice differ by exactly nothing.
            let gain =
                after.as_ref().map_or(Some(Estimate::exact(0.0)), |after| after.minus(&before).estimate())?;
            Some(Gain { before: before.estimate()?, after: after.unwrap_or(before).estimate()?, gain })
        };
        Some([gain(0)?, gain(1)?]).filter(|_| !monitor.should_stop())
    }

    /// `None` if the monitor stopped it.
    pub fn shift(&self, monitor: &dyn Monitor) -> Option<Shift> {
        let scenario = &self.before.scenario;
        let duels = scenario.duels.min(MOST_DUELS);
        let [first, _] = self.gains(duels, monitor)?;
        let Gain { before, after, gain } = first;
        let figures = json!({
            "side": scenario.sides[0].id,
            "before": before.value,
            "after": after.value,
            "gain": gain.value,
            "low": gain.low,
            "high": gain.high,
            "duels": duels,
            "ending": self.ending.id(),
        });
        Some(Shift { finding: self.movement(first), warning: self.doubt(), figures })
    }

    /// What coaching both sides did to the first one's win rate.
    pub(super) fn movement(&self, Gain { before, after, gain }: Gain) -> String {
        if !self.changed_anything() {
            return "The coach found no better tactics for either side, so the verdict did not move.".into();
        }
        format!(
            "Coaching both sides moved the win rate of {} by {} points, from {} to {}.",
            self.before.scenario.sides[0].name,
            words::points(gain),
            words::percent(before.value),
            words::percent(after.value),
        )
    }

    pub(super) fn doubt(&self) -> Option<String> {
        let trouble = match self.ending {
            Ending::OneSide | Ending::Settled => return None,
            Ending::Cycle(length) => format!("the sides' best replies go round in a cycle of {length} turns"),
            Ending::Unsettled => {
                format!("the sides were still gaining on each other after {} turns", self.turns.len())
            }
        };
        Some(format!(
            "{trouble}, so the result depends on who adapts last. These are the lists that left least to gain."
        ))
    }
}

impl Ending {
    pub fn id(self) -> &'static str {
        match self {
            Ending::OneSide => "one_side",
            Ending::Settled => "settled",
            Ending::Cycle(_) => "cycle",
            Ending::Unsettled => "unsettled",
        }
    }
}
