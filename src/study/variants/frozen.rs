//! How much of a change is the rule's own doing, and how much comes of other tactics.

use super::Measured;
use crate::report::{Block, Report, words};
use crate::scenario::Scenario;
use crate::stats::{Estimate, Figure, Order};
use crate::study::metric::Metric;

/// The columns that end each CSV file of changes.
pub const COLUMNS: &str = "delta_frozen,delta_frozen_low,delta_frozen_high";

/// Fewer tries than this in a duel are as good as none.
const RARE: f64 = 0.03;
const SENTENCES_ON_SCREEN: usize = 3;
const SENTENCES_ON_PAGE: usize = 20;

/// A variant's changes if everyone keeps the base's lists.
#[derive(Clone, Debug, Default)]
pub struct Frozen {
    /// By metric.
    pub deltas: Vec<Option<Estimate>>,
    /// By metric: the rest of each change. Empty if the lists are the base's anyway.
    pub rest: Vec<Option<Estimate>>,
    /// `Mei now uses grab`
    pub why: String,
}

pub fn changes(measured: &Measured, base: &Measured) -> Vec<Figure> {
    measured.figures.iter().zip(&base.figures).map(|(own, base)| own.minus(base)).collect()
}

impl Frozen {
    /// Of a variant that plays the base's lists.
    pub fn unchanged(measured: &Measured, base: &Measured) -> Frozen {
        Frozen { deltas: changes(measured, base).iter().map(Figure::estimate).collect(), ..Frozen::default() }
    }

    /// Each of `adapted` and `frozen` is a variant's duels, and the same duels of the base.
    pub fn new(scenario: &Scenario, adapted: [&Measured; 2], frozen: [&Measured; 2]) -> Frozen {
        let (whole, own) = (changes(adapted[0], adapted[1]), changes(frozen[0], frozen[1]));
        Frozen {
            deltas: own.iter().map(Figure::estimate).collect(),
            rest: whole.iter().zip(&own).map(|(whole, own)| whole.minus(own).estimate()).collect(),
            why: why(scenario, adapted[0], frozen[0]),
        }
    }

    pub fn delta(&self, metric: usize) -> Option<Estimate> {
        self.deltas.get(metric).copied().flatten()
    }

    /// If other tactics surely make up some of the change: how much, and a sentence that says so.
    pub fn told(
        &self,
        label: &str,
        (index, metric): (usize, &Metric),
        delta: Option<Estimate>,
    ) -> Option<Told> {
        let rest = self.rest.get(index).copied().flatten().filter(|rest| !rest.contains(0.0))?;
        let (delta, part) = (metric.delta_text(delta?), metric.delta_text(rest));
        let sentence =
            format!("{label}: {} moves by {delta}, of which {part} because {}.", metric.label, self.why);
        Some(Told { size: rest.value.abs(), sentence })
    }
}

pub struct Told {
    size: f64,
    sentence: String,
}

/// The largest first.
pub fn tell(report: &mut Report, all: impl IntoIterator<Item = Told>) {
    let mut all: Vec<Told> = all.into_iter().collect();
    all.greatest_first(|each| each.size);
    let first = |most: usize| Block::bullets(all.iter().take(most).map(|told| told.sentence.clone()));
    if !all.is_empty() {
        report.terminal(first(SENTENCES_ON_SCREEN)).page(first(SENTENCES_ON_PAGE));
    }
}

/// For those whose lists changed, the most striking change in what they try.
fn why(scenario: &Scenario, adapted: &Measured, frozen: &Measured) -> String {
    let phrase = |id: &String| {
        let name = &scenario.fighters[scenario.fighter(id)?].name;
        let keys = adapted.uses.keys().chain(frozen.uses.keys()).filter(|(who, _)| who == id);
        let both =
            keys.map(|key| (&key.1, [adapted, frozen].map(|it| it.uses.get(key).copied().unwrap_or(0.0))));
        let strength = |&(_, [new, old]): &(&String, [f64; 2])| (new - old).powi(2) / (new + old + RARE);
        let most = both.max_by(|one, other| strength(one).total_cmp(&strength(other)));
        Some(match most.filter(|(_, [new, old])| (new - old).abs() > 2.0 * RARE) {
            None => format!("{name} has other tactics"),
            Some((what, [_, old])) if old < RARE => format!("{name} now uses {what}"),
            Some((what, [new, _])) if new < RARE => format!("{name} no longer uses {what}"),
            Some((what, [new, old])) => {
                format!("{name} uses {what} {}", if new > old { "more" } else { "less" })
            }
        })
    };
    match adapted.tactics_beside(frozen).changed.iter().filter_map(phrase).collect::<Vec<_>>() {
        phrases if (1..=3).contains(&phrases.len()) => words::list(phrases),
        _ => "the default tactics change".into(),
    }
}
