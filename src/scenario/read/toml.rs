//! TOML into values that remember their place.

use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, TableLike};

use crate::scenario::limits;
use crate::scenario::origin::{Origin, Source};
use crate::scenario::problem::Problem;
use crate::scenario::tree::{Node, Value};

pub fn parse(name: &str, text: String) -> Result<Node, Problem> {
    super::bounded::check_value_count(name, &text, b"=,.[", limits::VALUES)?;
    let source = Source::new(name, text);
    parse_source(&source).or_else(|problem| match straighten(&source.text) {
        straight if straight != source.text => parse_source(&Source::new(name, straight)),
        _ => Err(problem),
    })
}

fn parse_source(source: &Arc<Source>) -> Result<Node, Problem> {
    let whole = Origin::place(&source.name);
    let locate = |span: Option<Range<usize>>| span.map(|span| Origin::Span(source.clone(), span));
    match Document::parse(source.text.as_str()) {
        Ok(document) => Ok(Node::new("", &whole, table(document.as_table(), &whole, &locate))),
        Err(error) => {
            let message = format!("this is not valid TOML: {}", error.message().trim());
            let help = advice(source, error.span().map_or(0, |span| span.start), error.message());
            Err(Problem::new(&locate(error.span()).unwrap_or(whole), message).help(help))
        }
    }
}

/// Whether text that is not TOML has a line that only a scenario would have.
pub fn was_meant(text: &str) -> bool {
    text.lines().map(|line| line.trim().to_lowercase()).any(|line| {
        let key = line.split_once('=').map_or("", |(key, _)| key.trim());
        let starts_a_table = ["[fighters", "[rules", "[moves."].iter().any(|start| line.starts_with(start));
        starts_a_table || matches!(key, "system" | "include" | "title") || key.starts_with("fighters.")
    })
}

fn advice(source: &Source, at: usize, message: &str) -> &'static str {
    let line = &source.text[source.line_at(at).1];
    if line.contains(['“', '”', '„', '‘', '’']) {
        "This line has curly quotes, as a word processor makes them. Type straight ones: \"."
    } else if line.starts_with("```") {
        "This line is Markdown that came along with a paste. Delete it, and the one that closes it."
    } else if message.contains("duplicate") {
        "A key or table may be given only once."
    } else if line.split(['=', '"', '\'']).next().is_some_and(|key| key.trim().contains(' ')) {
        "A key with spaces needs quotes around it, or `_` for each space."
    } else {
        "A line is `key = value` or a `[table]` heading. Text goes in \"quotes\", and decimals take a point."
    }
}

/// One value on its own, as a flag or a roster's cell holds it.
pub fn value(text: &str, origin: &Origin) -> Option<Value> {
    super::bounded::check_value_count("", text, b"=,.[", limits::TEXT).ok()?;
    let parsed = straighten(text).parse::<toml_edit::Value>().ok().filter(|value| !value.is_datetime())?;
    // TOML would take the rest for a comment.
    parsed
        .decor()
        .suffix()
        .and_then(|rest| rest.as_str())
        .is_none_or(|rest| rest.trim().is_empty())
        .then_some(())?;
    Some(plain(&parsed, origin, &|_| None))
}

type Locate<'a> = dyn Fn(Option<Range<usize>>) -> Option<Origin> + 'a;

fn table(table: &dyn TableLike, outer: &Origin, locate: &Locate) -> Value {
    Value::table(table.iter().map(|(key, item)| {
        let key_origin = locate(table.key(key).and_then(|key| key.span())).unwrap_or(outer.clone());
        let origin = locate(item.as_value().and_then(|value| value.span())).unwrap_or(key_origin.clone());
        let value = match item {
            Item::None => Value::Unset,
            Item::Value(value) => plain(value, &origin, locate),
            Item::Table(inner) => self::table(inner, &origin, locate),
            Item::ArrayOfTables(tables) => {
                let each = tables.iter().map(|inner| {
                    let origin = locate(inner.span()).unwrap_or(origin.clone());
                    Node::new("", &origin, self::table(inner, &origin, locate))
                });
                Value::List(each.collect())
            }
        };
        Node { key: key.into(), key_origin, origin, value }
    }))
}

fn plain(value: &toml_edit::Value, origin: &Origin, locate: &Locate) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => Value::text(text.value()),
        Toml::Integer(number) => Value::Int(*number.value()),
        Toml::Float(number) => Value::Float(*number.value()),
        Toml::Boolean(value) => Value::Bool(*value.value()),
        Toml::Datetime(date) => Value::text(&date.value().to_string()),
        Toml::InlineTable(inner) => table(inner, origin, locate),
        Toml::Array(items) => {
            let each = items.iter().map(|item| {
                let origin = locate(item.span()).unwrap_or(origin.clone());
                Node::new("", &origin, plain(item, &origin, locate))
            });
            Value::List(each.collect())
        }
    }
}

/// Undoes a word processor's work wherever TOML could not have meant it: outside strings and comments.
pub fn straighten(text: &str) -> String {
    let text = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
    let mut straight = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let kept = match c {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => string_length(rest),
            _ => 0,
        };
        if kept > 0 {
            straight += &rest[..kept];
            rest = &rest[kept..];
        } else if let Some((quote, content, tail)) = curly_string(c, after) {
            straight.extend([quote, content, quote]);
            rest = tail;
        } else if "“”„‘’".contains(c) {
            // It is never closed, so the text is not TOML whatever follows.
            return straight + rest;
        } else {
            match c {
                '\u{200b}' | '\u{feff}' => {}
                '−' | '–' | '‑' => straight.push('-'),
                c if c.is_whitespace() && !c.is_ascii() => straight.push(' '),
                c => straight.push(c),
            }
            rest = after;
        }
    }
    straight
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let quote = ["\"\"\"", "'''"].into_iter().find(|quote| text.starts_with(quote)).unwrap_or(&text[..1]);
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while at < bytes.len() {
        match bytes[at] {
            b'\\' if quote.starts_with('"') => at += 2,
            b'\n' if quote.len() == 1 => return at,
            _ if bytes[at..].starts_with(quote.as_bytes()) => return at + quote.len(),
            _ => at += 1,
        }
    }
    text.len()
}

/// If `open` starts a string in curly quotes: the straight quote for it, its content and what follows.
fn curly_string(open: char, after: &str) -> Option<(&'static str, &str, &str)> {
    let (quote, closers): (_, &[char]) = match open {
        '“' | '”' | '„' => ("\"", &['”', '“', '"']),
        '‘' | '’' => ("'", &['’', '\'']),
        _ => return None,
    };
    // A closing quote is followed by what may follow a value or a key, which an apostrophe seldom is.
    let ends_here = |rest: &str| {
        let next = rest.trim_start_matches([' ', '\t', '\u{a0}']).chars().next();
        next.is_none_or(|c| ",]}#=.\r\n".contains(c))
    };
    let mut line = after.char_indices().take_while(|&(_, c)| c != '\n');
    let (at, close) = line.find(|&(at, c)| closers.contains(&c) && ends_here(&after[at + c.len_utf8()..]))?;
    Some((quote, &after[..at], &after[at + close.len_utf8()..]))
}
