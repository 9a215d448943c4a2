//! The nine special moves of the rulebook, written as homebrew ones are.

use std::sync::LazyLock;

use serde_json::Value as Json;

use super::origin::Origin;
use super::read::toml;
use super::tree::Node;

const TEXT: &str = include_str!("printed_moves.toml");

/// Their `[moves]` table. It has no places in a file, so errors point at what the user changed.
pub static TABLE: LazyLock<Node> = LazyLock::new(|| {
    let file = toml::parse("printed moves", TEXT.into()).expect("the printed moves are TOML");
    let moves = file.get("moves").map_or(Json::Null, |moves| moves.value.to_json());
    Node::from_json("moves", &Origin::BuiltIn, &moves)
});

/// A printed move's own part of the file.
pub fn text(id: &str) -> Option<&'static str> {
    let rest = &TEXT[TEXT.find(&format!("[moves.{id}]"))?..];
    Some(rest.find("\n[moves.").map_or(rest, |end| &rest[..end]))
}
