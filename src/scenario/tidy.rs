//! Writing values as the TOML that a tidy person would.

use super::params::{Kind, ROOT};
use super::tree::{Node, Value};

/// A longer list gets a line for each item.
const WIDTH: usize = 100;

/// A value on one line, with nothing in it that steers a terminal.
pub fn inline(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Unset => string("none"),
        Value::Text(text) => string(text),
        Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => format!("{number:.0}"),
        Value::List(items) => format!("[{}]", joined(items.iter().map(|item| inline(&item.value)).collect())),
        Value::Table(table) if table.is_empty() => "{}".into(),
        Value::Table(table) => {
            let entry = |node: &Node| format!("{} = {}", key(&node.key), inline(&node.value));
            format!("{{ {} }}", joined(table.values().map(entry).collect()))
        }
        plain => plain.shown(),
    }
}

fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        c if crate::text::line(c.encode_utf8(&mut [0; 4])).starts_with(c) => c.into(),
        c => format!("\\u{:04X}", u32::from(c)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

pub fn key(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { key.into() } else { string(key) }
}

/// As [`inline`], but a long list is spread over lines.
pub fn spread(value: &Value) -> String {
    match (value, inline(value)) {
        (Value::List(items), line) if line.len() > WIDTH - 12 => {
            one_a_line(items.iter().map(|item| inline(&item.value)))
        }
        (_, line) => line,
    }
}

/// Tactics or openings as a TOML list, a line each.
pub fn toml_lines(lines: &[String]) -> String {
    if lines.is_empty() { "[]".into() } else { one_a_line(lines.iter().map(|line| string(line))) }
}

fn one_a_line(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}]", items.map(|item| format!("  {item},\n")).collect::<String>())
}

/// A table's keys in the order of the reference.
fn in_order(table: &Node, kind: Kind) -> impl Iterator<Item = (&Node, Kind)> {
    kind.params().iter().filter_map(|param| Some((table.get(param.name)?, param.kind)))
}

fn line(node: &Node) -> String {
    format!("{} = {}\n", key(&node.key), spread(&node.value))
}

/// A header and a line for each key.
pub fn section(header: &str, table: &Node, kind: Kind) -> String {
    format!("{header}\n{}", in_order(table, kind).map(|(node, _)| line(node)).collect::<String>())
}

/// A whole scenario.
pub fn file(root: &Node) -> String {
    let mut top = String::new();
    let mut sections = Vec::new();
    for (node, kind) in in_order(root, ROOT) {
        let name = &node.key;
        match kind {
            Kind::Table(_) => sections.push(section(&format!("[{name}]"), node, kind)),
            Kind::Map(_, &each) => sections.extend(
                node.entries().map(|(_, entry)| section(&format!("[{name}.{}]", entry.key), entry, each)),
            ),
            Kind::List(&each @ Kind::Table(_), _) => {
                sections.extend(node.items().iter().map(|item| section(&format!("[[{name}]]"), item, each)))
            }
            Kind::Axes if node.as_table().is_some() => sections.push(format!(
                "[{name}]\n{}",
                node.entries().map(|(_, axis)| line(axis)).collect::<String>()
            )),
            _ => top += &line(node),
        }
    }
    [top].into_iter().chain(sections).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
