//! `summary.json`: a report's figures, with the scenario that they came from.

use serde_json::{Map, Value as Json, json};

use crate::report::{File, Report};
use crate::rules::Named;
use crate::scenario::{Scenario, limits};

pub const FILE: &str = "summary.json";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Adds the file to a report whose `data` is complete. Its `results` are the verdict, each CSV file's rows, and
/// `more`. Default tactics must have been chosen, or `resolved` will lack them.
pub fn attach(
    report: &mut Report,
    scenario: &Scenario,
    more: impl IntoIterator<Item = (&'static str, Json)>,
) {
    let mut results = results(report);
    let mut who_fought = fighters(scenario);
    // A run's `fighters.csv` has the same name, and a row for each of them too.
    let rows = results.get("fighters").and_then(Json::as_array).into_iter().flatten();
    for (fighter, row) in who_fought.as_array_mut().into_iter().flatten().zip(rows) {
        row.as_object().into_iter().flatten().for_each(|(column, value)| fighter[column] = value.clone());
    }
    results.insert("fighters".into(), who_fought);
    results.extend(more.into_iter().map(|(key, value)| (key.into(), value)));
    let summary = json!({
        "format": limits::FORMAT,
        "version": VERSION,
        "scenario": scenario.draft.to_json(),
        "resolved": scenario.resolved(),
        "results": results,
    });
    report.extras.push(File::json(FILE, &summary));
}

/// As [`attach`], for a report that is not about one scenario.
pub fn attach_results(report: &mut Report) {
    let summary = json!({ "format": limits::FORMAT, "version": VERSION, "results": results(report) });
    report.extras.push(File::json(FILE, &summary));
}

fn results(report: &Report) -> Map<String, Json> {
    let mut results = report.data_json();
    results.shift_insert(0, "verdict".into(), report.verdict.as_str().into());
    results
}

/// Who fought, and whether its tactics and openings were written, default or coached.
pub fn fighters(scenario: &Scenario) -> Json {
    let each = scenario.fighters.iter().zip(&scenario.setup.sheets);
    each.map(|(fighter, sheet)| {
        json!({
            "fighter": fighter.id,
            "side": scenario.sides[sheet.side].id,
            "tactics": fighter.tactics.id(),
            "openings": fighter.openings.id(),
        })
    })
    .collect()
}
