//! What differs between two scenarios, path by path.

use indexmap::IndexSet;
use serde_json::Value as Json;

use crate::scenario::Scenario;
use crate::study::variants::remarks::plain;

/// These say nothing of the duels.
const UNPLAYED: [&str; 3] = ["title", "expect", "format"];

pub struct Difference {
    pub path: String,
    /// In A and in B, unless that has no such thing.
    pub values: [Option<String>; 2],
}

/// Among the values that hold, whether or not a file spells them out.
pub fn differences(a: &Scenario, b: &Scenario) -> Vec<Difference> {
    let mut found = Vec::new();
    add("", [Some(&a.resolved()), Some(&b.resolved())], &mut found);
    found.retain(|difference| !UNPLAYED.contains(&difference.path.as_str()));
    found
}

fn add(path: &str, both: [Option<&Json>; 2], found: &mut Vec<Difference>) {
    if let [Some(Json::Object(a)), Some(Json::Object(b))] = both {
        for key in a.keys().chain(b.keys()).collect::<IndexSet<_>>() {
            add(format!("{path}.{key}").trim_start_matches('.'), [a.get(key), b.get(key)], found);
        }
    } else if both[0] != both[1] {
        found.push(Difference {
            path: path.into(),
            values: both.map(|value| value.map(|value| shown(path, value))),
        });
    }
}

fn shown(path: &str, value: &Json) -> String {
    match value {
        Json::Null if path.ends_with(".tactics") || path.ends_with(".openings") => "default".into(),
        // A whole fighter or move would fill the screen.
        Json::Object(table) if table.contains_key("name") => plain(&table["name"]),
        _ => plain(value),
    }
}
