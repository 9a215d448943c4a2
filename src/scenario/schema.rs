//! A JSON Schema of scenario files, so that editors complete and check them.

use serde_json::{Map, Value as Json, json};

use super::params::{self, Fallback, Keys, Kind, ORDINARY_SKILLS, PRINTED_STYLES, Param, ROOT, RULES};
use super::{limits, printed_moves};
use crate::rules::{Named, System};
use crate::text::words;

/// It knows each key by its one proper spelling, and requires none that an include or a `like` could supply.
pub fn schema() -> Json {
    let whole_rules = RULES.iter().filter(|rule| matches!(rule.kind, Kind::Int(..)));
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "randori scenario",
        "definitions": {
            "rule": { "enum": whole_rules.map(|rule| format!("rules.{}", rule.name)).collect::<Vec<_>>() },
            "effects": of_kind(Kind::Table(params::EFFECTS), true),
            "move": of_kind(Kind::Table(params::MOVE), true),
        },
    });
    extend(&mut schema, of_kind(ROOT, false));
    schema
}

fn extend(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn id_pattern() -> String {
    format!("^[A-Za-z][A-Za-z0-9_]{{0,{}}}$", limits::ID - 1)
}

/// Within a move, a whole number may name a rule.
fn of_kind(kind: Kind, in_move: bool) -> Json {
    match kind {
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Int(..) if in_move => {
            json!({ "anyOf": [of_kind(kind, false), { "$ref": "#/definitions/rule" }] })
        }
        Kind::Int(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Kind::Number(least, most) => json!({ "type": "number", "minimum": least, "maximum": most }),
        Kind::Choice(choices) => json!({ "enum": choices() }),
        Kind::Choices(choices) => {
            let one = of_kind(Kind::Choice(choices), in_move);
            json!({ "anyOf": [one, { "type": "array", "items": one, "minItems": 1 }] })
        }
        Kind::Text | Kind::Name(_) => json!({ "type": "string", "maxLength": limits::TEXT }),
        Kind::Id => json!({ "type": "string", "pattern": id_pattern() }),
        Kind::List(item, most) => {
            json!({ "type": "array", "items": of_kind(*item, in_move), "maxItems": most })
        }
        Kind::Table(params) => {
            let properties: Map<_, _> =
                params.iter().map(|param| (param.name.into(), of_param(param, in_move))).collect();
            json!({ "type": "object", "properties": properties, "additionalProperties": false })
        }
        Kind::Map(keys, each) => of_map(keys, *each),
        Kind::Armor | Kind::Weapon => {
            let mut forms =
                vec![json!({ "enum": kind.presets() }), of_kind(Kind::Table(kind.params()), false)];
            forms.extend(matches!(kind, Kind::Armor).then(|| of_kind(Kind::Int(0, limits::AMOUNT), false)));
            json!({ "anyOf": forms })
        }
        Kind::Changes => json!({ "type": "object", "minProperties": 1, "maxProperties": limits::CHANGES }),
        Kind::Axes => json!({ "type": "object", "maxProperties": limits::AXES }),
    }
}

fn of_map(keys: Keys, kind: Kind) -> Json {
    let each =
        if keys == Keys::Moves { json!({ "$ref": "#/definitions/move" }) } else { of_kind(kind, false) };
    let known: Vec<&str> = match keys {
        Keys::Moves => printed_moves::TABLE.entries().map(|(id, _)| &**id).collect(),
        Keys::Skills => [&ORDINARY_SKILLS[..], &PRINTED_STYLES].concat(),
        Keys::Fighters | Keys::Styles => Vec::new(),
    };
    json!({
        "type": "object",
        "properties": known.into_iter().map(|id| (id, each.clone())).collect::<Json>(),
        "propertyNames": { "pattern": id_pattern() },
        "additionalProperties": each,
    })
}

fn of_param(param: &Param, in_move: bool) -> Json {
    let mut schema = match param.name {
        "success" | "failure" | "then" if in_move => {
            json!({ "allOf": [{ "$ref": "#/definitions/effects" }] })
        }
        "mark" | "do" if in_move => {
            json!({ "anyOf": [of_kind(param.kind, true), of_kind(Kind::Text, true)] })
        }
        _ if param.is_amount => json!({ "anyOf": [of_kind(param.kind, true), of_kind(Kind::Text, true)] }),
        _ => of_kind(param.kind, in_move),
    };
    if param.may_be_unset() {
        let mut forms = vec![schema, json!({ "enum": ["none"] })];
        forms.extend(matches!(param.kind, Kind::Table(_)).then(|| json!({ "type": "boolean" })));
        schema = json!({ "anyOf": forms });
    }
    let mut description = param.help.to_owned();
    if param.systems != System::ALL {
        description += &format!(" Only in {}.", words::list(param.systems.iter().map(|system| system.id())));
    }
    schema["description"] = description.into();
    if param.exception.is_none()
        && !matches!(param.default, Fallback::Required | Fallback::Absent(_) | Fallback::Empty)
    {
        schema["default"] = param.default_in(System::Hybrid).to_json();
    }
    schema
}
