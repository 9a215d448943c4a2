//! The opponents that any scenario can name, as in `like = "stock.guard"`.

use std::sync::LazyLock;

use super::conform;
use super::problem::Problem;
use super::read::toml;
use super::spelling::{did_you_mean, quoted, slug};
use super::tree::Node;

/// No id has a dot, so this hides no fighter of a file.
pub(super) const PREFIX: &str = "stock.";

static TABLE: LazyLock<Node> = LazyLock::new(|| {
    let file = toml::parse("", include_str!("stock.toml").into()).expect("the stock is TOML");
    conform::file(&file).expect("the stock is well formed").remove("fighters").unwrap_or_default()
});

/// Each as `like` takes it, in the order of the manual.
pub fn names() -> Vec<String> {
    TABLE.entries().map(|(id, _)| format!("{PREFIX}{id}")).collect()
}

/// Whether a value of `--vary` stands for them all.
pub fn means_all(value: &str) -> bool {
    matches!(slug(value).strip_prefix(PREFIX), Some("*" | "all"))
}

/// The stock opponent that a `like` names, or none if it is about a fighter of the file.
pub(super) fn find(like: &Node) -> Option<Result<Node, Problem>> {
    let name = slug(like.text());
    let id = name.strip_prefix(PREFIX)?;
    // Any fault in it, such as its system's having no `ref`, lies with the name.
    let fighter = TABLE.get(id).map(|fighter| Node::from_json(id, &like.origin, &fighter.value.to_json()));
    Some(fighter.ok_or_else(|| {
        let help = if means_all(&name) {
            "That stands for all of them only in `--vary` and `[across]`.".into()
        } else {
            did_you_mean(id, TABLE.entries().map(|(id, _)| &**id))
        };
        Problem::new(&like.origin, format!("there is no stock opponent {}", quoted(like.text()))).help(help)
    }))
}
