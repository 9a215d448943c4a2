//! `--against`: some stock opponents, one of whom takes the place of the second side.

use serde_json::Value as Json;

use super::copies::Written;
use super::origin::Origin;
use super::problem::{Error, Problem};
use super::spelling::{slug, title_case};
use super::stock::{PREFIX, find, means_all, names};
use super::tree::{Node, Value};
use super::{Change, Draft};

#[derive(Clone, Debug)]
pub struct Opposition(Vec<String>);

impl Opposition {
    /// The id of the fighter that it adds.
    pub const ID: &str = "opponent";
    pub const FLAG: &str = "--against";

    /// From a list such as `guard,stock.elite`, or `stock` for all.
    pub fn parse(list: &str) -> Result<Opposition, Error> {
        let mut chosen = Vec::new();
        for name in list.split(',').map(slug) {
            let name = format!("{PREFIX}{}", name.strip_prefix(PREFIX).unwrap_or(&name));
            if means_all(&name) || name == "stock.stock" {
                chosen.extend(names());
            } else {
                find(&Node::new("", &Origin::place(Self::FLAG), Value::text(&name))).transpose()?;
                chosen.push(name);
            }
        }
        Ok(Opposition(chosen))
    }

    pub fn is_several(&self) -> bool {
        self.0.len() > 1
    }

    /// `PATH=VALUES`, for a sweep or an axis.
    pub fn as_dial(&self) -> String {
        format!("fighters.{}.like={}", Self::ID, self.0.join(","))
    }

    /// What sets the first of them against a side, which is the draft's first unless it is given.
    pub fn changes(&self, draft: &Draft, side: Option<&str>) -> Result<Vec<Change>, Error> {
        let (root, at) = (&draft.root, Origin::place(Self::FLAG));
        let fighters = root.get("fighters").cloned().unwrap_or_default();
        let first_fighter = fighters.entries().find_map(|(id, _)| Written(&fighters).whole(id));
        let first_side =
            first_fighter.as_ref().map(|first| first.get("side").map_or(&*first.key, Node::text));
        let picked = root.get("versus").and_then(|versus| versus.items().first()).map(Node::text);
        let Some(side) = side.or(picked).or(first_side) else {
            return Err(Problem::new(&at, "there is no fighter to set against the stock").into());
        };
        // A report's summary.json has the one that was added before.
        let is_ours = |known: &Node| known.get("like").is_some_and(|like| find(like).is_some());
        if fighters.get(Self::ID).is_some_and(|known| !is_ours(known)) {
            let message = format!("this adds a fighter `{}`, and the file has one already", Self::ID);
            return Err(Problem::new(&at, message).help("Give that one another id.").into());
        }
        let change = |path: &str, value: Json| Change::from_json(Self::FLAG, path, &value);
        let key = |key: &str, text: &str| change(&format!("fighters.{}.{key}", Self::ID), text.into());
        let name = title_case(if self.is_several() { Self::ID } else { &self.0[0][PREFIX.len()..] });
        Ok(vec![key("like", &self.0[0]), key("name", &name), change("versus", vec![side, Self::ID].into())])
    }
}
