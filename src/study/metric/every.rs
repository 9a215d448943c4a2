//! Every metric that some duels have, by name and in words, for a document to quote.

use super::{Format, Metric};
use crate::report::words;
use crate::rules::{Named, RestraintKind};
use crate::scenario::Scenario;
use crate::sim::Tally;
use crate::stats::Figure;
use crate::study::pairings::Scores;
use crate::study::tried;

/// Survival is given for this many turns.
const TURNS: usize = 20;

impl Metric {
    pub fn every_of_duels(scenario: &Scenario, tally: &Tally) -> Vec<(String, String)> {
        let mut names = vec!["rounds".to_owned(), "win_rate.draw".into()];
        names.extend(scenario.sides.iter().map(|side| format!("win_rate.{}", side.id)));
        for who in scenario.fighters.iter().map(|fighter| &fighter.id) {
            for what in tried::all(scenario).map(|each| tried::id(scenario, each)) {
                names.extend(["success", "uses"].map(|head| format!("{head}.{who}.{what}")));
            }
            for kind in RestraintKind::ALL.iter().map(|kind| kind.id()) {
                names.extend(
                    ["duration", "escape_rate", "finished"].map(|head| format!("{head}.{kind}.{who}")),
                );
                names.extend((0..=TURNS).map(|turn| format!("survival.{kind}.{who}.{turn}")));
            }
        }
        in_words(names, scenario, Format::Duel, |metric| metric.of_duels(scenario, tally))
    }

    /// But for a side's score against one opponent, which is a row of `matchups.csv`.
    pub fn every_of_scores(everyone: &Scenario, scores: &Scores) -> Vec<(String, String)> {
        let names = everyone.sides.iter().map(|side| format!("score.{}", side.id)).chain(["spread".into()]);
        in_words(names.collect(), everyone, Format::Tournament, |metric| metric.of_scores(everyone, scores))
    }
}

fn in_words(
    names: Vec<String>,
    scenario: &Scenario,
    format: Format,
    figure: impl Fn(&Metric) -> Figure,
) -> Vec<(String, String)> {
    let text = |metric: Metric| {
        let text =
            figure(&metric).estimate().map_or(words::percent(f64::NAN), |value| metric.value_text(value));
        (metric.id, text)
    };
    names.iter().filter_map(|name| Metric::read(name, scenario, format).ok()).map(text).collect()
}
