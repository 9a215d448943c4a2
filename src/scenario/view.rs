//! Reading a table whose values are known to be well formed, with its defaults.

use std::sync::Arc;

use super::language::Glossary;
use super::origin::Origin;
use super::params::{self, Kind, Param, TOP};
use super::spelling::fold;
use super::tree::{Node, Value};
use crate::rules::{Named, System, When};

#[derive(Clone, Debug)]
pub struct View {
    pub node: Node,
    pub kind: Kind,
    pub system: System,
    /// The scenario's `[rules]`, for numbers that name one.
    rules: Value,
    /// Empty until the moves are compiled.
    pub glossary: Arc<Glossary>,
}

impl View {
    pub fn root(node: &Node, system: System) -> Self {
        let rules = node.get("rules").map(|rules| rules.value.clone()).unwrap_or_default();
        View { node: node.clone(), kind: Kind::Table(TOP), system, rules, glossary: Arc::default() }
    }

    /// Another table of the same scenario.
    pub fn at(&self, node: &Node, kind: Kind) -> View {
        View {
            node: kind.spelled_out(node),
            kind,
            system: self.system,
            rules: self.rules.clone(),
            glossary: self.glossary.clone(),
        }
    }

    pub fn param(&self, name: &str) -> &'static Param {
        let param = self.kind.params().iter().find(|param| param.name == name);
        param.expect("the code asks only for keys that are declared")
    }

    /// The key's node, if it has a value of its own.
    pub fn given(&self, name: &str) -> Option<&Node> {
        self.node.get(name).filter(|node| !matches!(node.value, Value::Unset))
    }

    /// Where to point for a key: at the user's value for it, or else at its table.
    pub fn origin(&self, name: &str) -> &Origin {
        let own = self.node.get(name).map(|node| &node.origin).filter(|origin| !origin.is_built_in());
        own.unwrap_or(&self.node.key_origin)
    }

    pub fn rule(&self, rule: &Param) -> Value {
        let given = if let Value::Table(rules) = &self.rules { rules.get(rule.name) } else { None };
        given.map_or_else(|| rule.default_in(self.system), |node| node.value.clone())
    }

    pub fn rule_named(&self, name: &str) -> Value {
        self.rule(params::find(params::RULES, name).expect("the code asks only for rules that are declared"))
    }

    pub fn value(&self, name: &str) -> Value {
        let param = self.param(name);
        let value = self.given(name).map_or_else(|| param.default_in(self.system), |node| node.value.clone());
        match (&value, param.kind) {
            (Value::Text(text), Kind::Int(..)) => match params::rule_named(text) {
                Some(Ok(rule)) => self.rule(rule),
                _ => value,
            },
            _ => value,
        }
    }

    /// The table at a key. One that is left out has only its defaults.
    pub fn table(&self, name: &str) -> View {
        let absent = || self.node.holding(self.value(name));
        self.at(&self.given(name).cloned().unwrap_or_else(absent), self.param(name).kind)
    }

    pub fn given_table(&self, name: &str) -> Option<View> {
        self.given(name).map(|_| self.table(name))
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.value(name).as_number()
    }

    pub fn optional_int(&self, name: &str) -> Option<i32> {
        self.number(name).map(|number| number as i32)
    }

    pub fn int(&self, name: &str) -> i32 {
        self.optional_int(name).unwrap_or(0)
    }

    pub fn float(&self, name: &str) -> f64 {
        self.number(name).unwrap_or(0.0)
    }

    pub fn is(&self, name: &str) -> bool {
        matches!(self.value(name), Value::Bool(true))
    }

    pub fn optional_choice<T: Named>(&self, name: &str) -> Option<T> {
        if let Value::Text(id) = self.value(name) { T::from_id(&id) } else { None }
    }

    pub fn choice<T: Named>(&self, name: &str) -> T {
        self.optional_choice(name).unwrap_or(T::ALL[0])
    }

    /// A text that was given and is not blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.given(name).map(Node::text).filter(|text| !text.trim().is_empty())
    }

    pub fn items(&self, name: &str) -> &[Node] {
        self.given(name).map_or(&[], Node::items)
    }
}

/// A move's `check`, as written or as its `against` or its `when` implies.
pub fn check_of(table: &View) -> &str {
    table.text("check").unwrap_or_else(|| match table.text("against").map(fold).as_deref() {
        None if table.text("when") == Some(When::Always.id()) => "none",
        None => "dv",
        Some("evasion") => "evasion",
        Some(_) => "opposed",
    })
}
