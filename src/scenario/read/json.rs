//! A scenario as JSON: on its own, or within a report's `summary.json`.

use std::collections::HashMap;

use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::too_large;
use crate::scenario::origin::Origin;
use crate::scenario::problem::Problem;
use crate::scenario::tree::Node;
use crate::scenario::{conform, limits};

pub fn parse(name: &str, text: &str) -> Result<Node, Problem> {
    let origin = Origin::place(name);
    let broken = |error: serde_json::Error| {
        Problem::new(&origin, format!("this is not valid JSON: {error}")).help(if error.is_eof() {
            "The file seems to be cut short."
        } else {
            ""
        })
    };
    let node = |text: &str| match text.len() {
        ..=limits::TOTAL_BYTES => {
            serde_json::from_str::<Json>(text).map(|json| Node::from_json("", &origin, &json)).map_err(broken)
        }
        _ => Err(too_large(&origin, "the scenario in it", limits::TOTAL_BYTES)),
    };
    // The results may be far larger than the scenario, so they are passed over.
    let fields: HashMap<String, &RawValue> = serde_json::from_str(text).map_err(broken)?;
    if let Some(format) = fields.get("format") {
        conform::refuse_later_format(&node(format.get())?)?;
    }
    node(fields.get("scenario").map_or(text, |scenario| scenario.get()))
}
