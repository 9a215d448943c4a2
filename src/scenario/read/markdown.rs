//! Markdown, or text that is only a little like it, line by line with its markup taken off.
//!
//! Lines and cells are split here, since a Markdown parser drops the cells of a row that has too many, and sees no
//! table where the line of dashes is missing.

use pulldown_cmark::{Event, Parser};

/// A line that is only bold text, which serves as a heading below every other.
const BOLD_LEVEL: usize = 7;

pub struct Line {
    /// From 1.
    pub number: usize,
    /// A line that is no row of a table has one.
    pub cells: Vec<String>,
    pub shape: Shape,
    /// Whether an empty line or a rule comes before it.
    pub starts_paragraph: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Text,
    Bullet,
    /// With its level, from 1.
    Heading(usize),
    Row,
    /// The row above a table's line of dashes.
    Headings,
}

impl Line {
    pub fn is_row(&self) -> bool {
        matches!(self.shape, Shape::Row | Shape::Headings)
    }
}

/// Whether it has a table's line of dashes.
pub fn has_table(text: &str) -> bool {
    text.split(['\r', '\n']).any(|line| line.contains('|') && is_rule(unquoted(line)))
}

/// Every line that has something to read.
pub fn lines(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut starts_paragraph = true;
    for (index, raw) in text.replace("\r\n", "\n").split(['\r', '\n']).enumerate() {
        let bare = unquoted(raw);
        let above = lines.last_mut().filter(|line| line.number == index);
        if is_rule(bare) && bare.contains(['|', '+']) {
            above.into_iter().filter(|line| line.is_row()).for_each(|line| line.shape = Shape::Headings);
        } else if bare.is_empty() || is_rule(bare) || bare.starts_with("```") || bare.starts_with(['{', '}'])
        {
            if let Some(line) = above.filter(|line| line.shape == Shape::Text && bare.starts_with("==")) {
                line.shape = Shape::Heading(1);
            }
            starts_paragraph = true;
        } else {
            let (shape, cells) = split(bare, raw);
            let cells = cells.iter().map(|cell| plain(cell)).collect();
            lines.push(Line { number: index + 1, cells, shape, starts_paragraph });
            starts_paragraph = false;
        }
    }
    lines
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end()
}

fn is_rule(line: &str) -> bool {
    const STROKES: [char; 6] = ['-', '_', '=', '*', '─', '═'];
    let is_a_part = |c: char| STROKES.contains(&c) || "|+: \t".contains(c);
    // A row may have a lone dash for every value.
    let is_drawn = line.contains("--") || line.contains(":-") || line.contains("-:") || line.contains("-|-");
    line.chars().all(is_a_part) && (is_drawn || !line.contains('|') && line.matches(STROKES).count() >= 3)
}

fn split(line: &str, raw: &str) -> (Shape, Vec<String>) {
    let after_hashes = line.trim_start_matches('#');
    let bullet =
        line.strip_prefix(['-', '*', '+']).filter(|rest| rest.starts_with(' ') && !line.contains('\t'));
    let bullet = bullet.or(line.strip_prefix(['•', '▶', '►', '▸', '■', '◆', '●', '\u{f0b7}']));
    let bold = line.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    if after_hashes.len() < line.len() && after_hashes.starts_with(' ') && !line.contains(" | ") {
        (Shape::Heading(line.len() - after_hashes.len()), vec![after_hashes.trim_end_matches('#').into()])
    } else if let Some(item) = bullet.filter(|_| !line.contains('|')) {
        (Shape::Bullet, vec![item.into()])
    } else if line.contains('|') {
        let inner = line.replace("\\|", "\0");
        let inner = inner.strip_prefix('|').unwrap_or(&inner);
        let cells = inner.strip_suffix('|').unwrap_or(inner).split('|');
        (Shape::Row, cells.map(|cell| cell.replace('\0', "|")).collect())
    } else if line.contains('\t') {
        (Shape::Row, raw.trim_end().split('\t').map(String::from).collect())
    } else if let Some(title) = bold.filter(|title| !title.contains("**")) {
        (Shape::Heading(BOLD_LEVEL), vec![title.into()])
    } else {
        (Shape::Text, vec![line.into()])
    }
}

/// The text that a reader sees. `<br>` is a line break.
fn plain(cell: &str) -> String {
    let cell = cell.trim();
    if !cell.contains(['*', '_', '[', '`', '<', '&', '\\']) {
        return cell.into();
    }
    let mut text = String::new();
    // What comes first keeps the cell from being taken for a list or a heading.
    for event in Parser::new(&format!("x {cell}")) {
        match event {
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => text.push('\n'),
            _ => {}
        }
    }
    text.get(1..).unwrap_or_default().trim().into()
}
