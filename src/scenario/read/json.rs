//! A scenario as JSON: on its own, or within a report's `summary.json`.

use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::bounded::check_value_count;
use super::too_large;
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;
use crate::scenario::tree::Node;
use crate::scenario::{conform, limits};

/// Its results may be far larger than its scenario, and are passed over.
#[derive(serde::Deserialize)]
struct Summary<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    #[serde(borrow)]
    scenario: Option<&'a RawValue>,
}

pub fn parse(name: &str, text: &str) -> Result<Node, Problem> {
    let origin = Origin::place(name);
    let broken = |error: serde_json::Error| {
        Problem::new(&origin, format!("this is not valid JSON: {error}")).help(if error.is_eof() {
            "The file seems to be cut short."
        } else {
            ""
        })
    };
    let node = |text: &str| {
        if text.len() > limits::TOTAL_BYTES {
            return Err(too_large(&origin, "the scenario in it", limits::TOTAL_BYTES));
        }
        // It may hold several files that were included.
        check_value_count(name, text, b":,[", 4 * limits::VALUES)?;
        serde_json::from_str::<Json>(text).map(|json| Node::from_json("", &origin, &json)).map_err(broken)
    };
    let summary: Summary = serde_json::from_str(text).map_err(broken)?;
    if let Some(format) = summary.format {
        conform::refuse_later_format(&node(format.get())?)?;
    }
    node(summary.scenario.map_or(text, RawValue::get))
}
