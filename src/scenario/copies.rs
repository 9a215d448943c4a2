//! Fighters made from others, by `like` and `count`.

use std::sync::Arc;

use super::params::{FIGHTER, Keys, Kind, ORDINARY_SKILLS, PRINTED_STYLES};
use super::problem::{Error, Problem};
use super::spelling::{did_you_mean, quoted};
use super::tree::{Node, Table, Value};
use super::{limits, stock};
use crate::text::words;

const MOST_SKILLS: usize = ORDINARY_SKILLS.len() + PRINTED_STYLES.len() + limits::STYLES;
const KIND: Kind = Kind::Table(FIGHTER);

/// The scenario's `[fighters]` table as written.
#[derive(Clone, Copy)]
pub struct Written<'a>(pub &'a Node);

/// One fighter with all that it inherits.
pub struct Whole {
    pub node: Node,
    /// The name of the fighter whose `count` made it.
    pub one_of: Option<Arc<str>>,
}

impl<'a> Written<'a> {
    pub fn ids(self) -> impl Iterator<Item = String> {
        self.0.entries().flat_map(|(_, node)| {
            let copies = (1..=count(node)).filter(move |_| count(node) > 1);
            [node.key.to_string()].into_iter().chain(copies.map(move |number| copy_id(node, number)))
        })
    }

    /// The counted fighter that an id such as `guard_2` is a copy of, and which copy.
    pub fn original_of(self, id: &str) -> Option<(&'a Node, i64)> {
        let (stem, number) = id.rsplit_once('_')?;
        let (original, copy) = (self.0.get(stem)?, number.parse::<i64>().ok()?);
        let is_copy =
            count(original) > 1 && (1..=count(original)).contains(&copy) && copy.to_string() == number;
        is_copy.then_some((original, copy))
    }

    /// Every fighter, in file order.
    pub fn expand(self, errors: &mut Error) -> Vec<Whole> {
        let mut fighters = Vec::new();
        for (id, node) in self.0.entries().filter(|(id, _)| self.original_of(id).is_none()) {
            if errors.is_full() {
                break;
            }
            let Some(whole) = errors.keep(self.inherited(node)) else { continue };
            if count(node) == 1 {
                fighters.push(Whole { node: whole, one_of: None });
            } else {
                fighters.extend(
                    (1..=count(node)).filter_map(|number| errors.keep(self.copy(id, &whole, number))),
                );
            }
            if fighters.len() > limits::CAST {
                let message = format!(
                    "there are more than the limit of {} fighters",
                    words::count(limits::CAST as u64)
                );
                errors.add(Problem::new(&node.key_origin, message));
                break;
            }
        }
        fighters
    }

    /// The fighter, copy or counted fighter with this id, with all that it inherits.
    pub fn whole(self, filed: &str) -> Option<Node> {
        let Some((original, number)) = self.original_of(filed) else {
            return self.inherited(self.0.get(filed)?).ok();
        };
        let (stem, _) = filed.rsplit_once('_')?;
        self.copy(stem, &self.inherited(original).ok()?, number).ok().map(|copy| copy.node)
    }

    /// A fighter's table laid over those that it is `like`.
    pub fn inherited(self, node: &Node) -> Result<Node, Problem> {
        let (mut chain, mut stock) = (vec![node], None);
        while let Some(like) = chain[chain.len() - 1].get("like") {
            stock = stock::find(like).transpose()?;
            if stock.is_some() {
                break;
            }
            let model = self.model(like)?;
            let is_circle = chain.iter().any(|known| known.key == model.key);
            chain.push(model);
            if is_circle {
                let ids: Vec<&str> = chain.iter().map(|node| &*node.key).collect();
                return Err(Problem::new(
                    &like.origin,
                    format!("`like` goes in a circle: {}", ids.join(" -> ")),
                ));
            }
            if chain.len() > limits::LIKE_DEPTH + 1 {
                let message = format!("`like` goes deeper than the limit of {} fighters", limits::LIKE_DEPTH);
                return Err(Problem::new(&like.origin, message));
            }
        }
        let mut whole = stock.unwrap_or_else(|| chain.pop().unwrap_or(node).clone());
        for over in chain.into_iter().rev() {
            // Each copy would repeat them, long before they are found to be unknown.
            if let Some((_, extra)) =
                ["skills", "bases"].iter().find_map(|key| whole.entries_of(key).nth(MOST_SKILLS))
            {
                return Err(Problem::new(
                    &extra.key_origin,
                    "this fighter has more skills than there can be",
                ));
            }
            whole.remove("name");
            whole.remove("count");
            whole.merge(over, KIND);
        }
        Ok(Node { key: node.key.clone(), ..whole })
    }

    fn model(self, like: &Node) -> Result<&'a Node, Problem> {
        let id = Keys::Fighters.filed(like.text());
        if let Some((original, _)) = self.original_of(&id) {
            let message = format!("{} is only one of the copies of `{}`", quoted(like.text()), original.key);
            return Err(
                Problem::new(&like.origin, message).help(format!("Write like = \"{}\".", original.key))
            );
        }
        self.0.get(&id).ok_or_else(|| {
            let known = self.0.as_table().into_iter().flat_map(Table::values).map(|node| &*node.key);
            let in_stock = stock::names().into_iter().find(|name| name.ends_with(&format!(".{id}")));
            let help = in_stock
                .map_or_else(|| did_you_mean(like.text(), known), |name| format!("Did you mean `{name}`?"));
            Problem::new(&like.origin, format!("there is no fighter {} to be like", quoted(like.text())))
                .help(help)
        })
    }

    /// One of a counted fighter's copies, with the changes of any table that has its id.
    fn copy(self, filed: &str, original: &Node, number: i64) -> Result<Whole, Problem> {
        let mut node = Node { key: copy_id(original, number).into(), ..original.clone() };
        let at = &original.key_origin;
        node.remove("count");
        if let Some(name) = original.get("name") {
            node.insert(name.holding(Value::text(&format!("{} {number}", name.text()))));
        }
        if original.get("side").is_none() {
            node.insert(Node::new("side", at, Value::Text(original.key.clone())));
        }
        if let Some(changes) = self.0.get(&format!("{filed}_{number}")) {
            if let Some(key) = changes.get("like").or(changes.get("count")) {
                let message =
                    format!("`{}` is a copy of `{}`, so it has no `{}`", node.key, original.key, key.key);
                return Err(Problem::new(&key.key_origin, message).help("Give this fighter another id."));
            }
            node.merge(changes, KIND);
        }
        let name = original.get("name").map_or(original.key.clone(), |name| name.text().into());
        Ok(Whole { node, one_of: Some(name) })
    }
}

fn count(node: &Node) -> i64 {
    if let Some(&Node { value: Value::Int(count), .. }) = node.get("count") { count } else { 1 }
}

pub fn copy_id(original: &Node, number: i64) -> String {
    format!("{}_{number}", original.key)
}
