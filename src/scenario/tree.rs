//! A scenario's values, each with where it was written. Clones share everything that they do not change.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::origin::Origin;
use super::spelling::quoted;

/// In file order, by the one spelling of each key that lookups use.
pub type Table = IndexMap<Arc<str>, Node>;

#[derive(Clone, Debug, Default)]
pub enum Value {
    /// `"none"`: takes back a value that a copy or an include would otherwise inherit.
    #[default]
    Unset,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    List(Arc<[Node]>),
    Table(Arc<Table>),
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The key that holds it, as reports spell it. Empty in a list.
    pub key: Arc<str>,
    pub key_origin: Origin,
    pub origin: Origin,
    pub value: Value,
}

impl Value {
    pub fn text(text: &str) -> Self {
        Value::Text(text.into())
    }

    pub fn table(entries: impl IntoIterator<Item = Node>) -> Self {
        Value::Table(Arc::new(entries.into_iter().map(|node| (node.key.clone(), node)).collect()))
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Int(number) => Some(number as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Value::Unset => "none".into(),
            Value::Bool(value) => (*value).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => (**text).into(),
            Value::List(items) => items.iter().map(|item| item.value.to_json()).collect(),
            Value::Table(table) => table.values().map(|node| (&*node.key, node.value.to_json())).collect(),
        }
    }

    /// The value as a message mentions it.
    pub fn shown(&self) -> String {
        match self {
            Value::Unset => "nothing".into(),
            Value::Text(text) => quoted(text),
            Value::Float(number) => format!("{number:?}"),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
            plain => plain.to_json().to_string(),
        }
    }
}

impl Node {
    pub fn new(key: &str, origin: &Origin, value: Value) -> Self {
        Node { key: key.into(), key_origin: origin.clone(), origin: origin.clone(), value }
    }

    pub fn from_json(key: &str, origin: &Origin, json: &Json) -> Self {
        let value = match json {
            Json::Null => Value::Unset,
            Json::Bool(value) => Value::Bool(*value),
            Json::Number(number) => {
                number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or(f64::NAN)), Value::Int)
            }
            Json::String(text) => Value::text(text),
            Json::Array(items) => {
                Value::List(items.iter().map(|item| Node::from_json("", origin, item)).collect())
            }
            Json::Object(map) => {
                Value::table(map.iter().map(|(key, json)| Node::from_json(key, origin, json)))
            }
        };
        Node::new(key, origin, value)
    }

    /// The same key and place with another value.
    pub fn holding(&self, value: Value) -> Node {
        Node { value, ..self.clone() }
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    /// Its entries to change. Anything but a table becomes an empty one first.
    pub fn table_mut(&mut self) -> &mut Table {
        match self.value {
            Value::Table(ref mut table) => Arc::make_mut(table),
            _ => {
                self.value = Value::table([]);
                self.table_mut()
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.as_table()?.get(key)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Arc<str>, &Node)> + Clone {
        self.as_table().into_iter().flatten()
    }

    /// The entries of the table at `key`.
    pub fn entries_of(&self, key: &str) -> impl Iterator<Item = (&Arc<str>, &Node)> + Clone + use<'_> {
        self.get(key).into_iter().flat_map(Node::entries)
    }

    pub fn insert(&mut self, node: Node) {
        self.table_mut().insert(node.key.clone(), node);
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        self.get(key)?;
        self.table_mut().shift_remove(key)
    }

    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The first item of a list, to change.
    pub fn first_mut(&mut self) -> Option<&mut Node> {
        if let Value::List(items) = &mut self.value { Arc::make_mut(items).first_mut() } else { None }
    }

    /// Its text, or nothing if it is not text.
    pub fn text(&self) -> &str {
        if let Value::Text(text) = &self.value { text } else { "" }
    }
}
