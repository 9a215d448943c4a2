//! `report.md`, for a code host to render beside the chart files.

use super::model::Place;
use super::{Block, Histogram, Report, Table, words};
use crate::text;

pub fn render(report: &Report) -> String {
    let mut parts = vec![format!("# {}", escape(&report.title))];
    if !report.verdict.is_empty() {
        parts.push(format!("**{}**", escape(&report.verdict)));
    }
    parts.extend(report.blocks_for(Place::Page).map(block));
    parts.join("\n\n") + "\n"
}

pub(super) fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("## {}", escape(text)),
        Block::Paragraph(text) => escape(text),
        Block::Bullets(items) => {
            items.iter().map(|item| format!("- {}", escape(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Warning(text) => format!("> **Warning:** {}", escape(text)),
        Block::Note(text) => format!("*{}*", escape(text)),
        Block::Table(rows) => table(rows),
        Block::Histogram(bins) => table(&histogram(bins)),
        Block::Code { caption, text } if caption.is_empty() => fenced(text),
        Block::Code { caption, text } => format!("**{}**\n\n{}", escape(caption), fenced(text)),
        Block::Chart(chart) => format!("![{}]({}.svg)", escape(&chart.title), chart.name),
    }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = |column| if table.is_numeric(column) { "--:" } else { "---" }.to_owned();
    let mut lines = vec![
        line(table.columns.iter().map(|name| inline(name)).collect()),
        line((0..table.columns.len()).map(rule).collect()),
    ];
    lines.extend(table.rows.iter().map(|row| line(row.iter().map(|cell| inline(&cell.text)).collect())));
    lines.join("\n")
}

fn histogram(histogram: &Histogram) -> Table {
    let mut table = Table::new([histogram.caption.as_str(), "Share", ""]);
    for (label, share, length) in histogram.bars() {
        table.row([
            label.into(),
            super::Cell::number(words::percent(share), share),
            text::bar(length, 20).into(),
        ]);
    }
    table
}

/// The fence is longer than any run of backticks within, so the text cannot close it.
fn fenced(code: &str) -> String {
    let code = text::lines(code);
    let fence = "`".repeat(code.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}text\n{code}\n{fence}")
}

/// Text that may begin a line, where a dash or a number would start a list.
pub(super) fn escape(raw: &str) -> String {
    let mut text = inline(raw);
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let rest = &text[digits..];
    let numbered =
        digits > 0 && rest.starts_with(['.', ')']) && rest[1..].chars().next().is_none_or(|c| c == ' ');
    if numbered || text.starts_with(['-', '+', '=']) {
        text.insert(digits, '\\');
    }
    text
}

/// Escapes what could be markup, and no more, so that the source stays readable.
pub fn inline(raw: &str) -> String {
    let text = text::line(raw);
    let text = text.trim();
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '#' | '$' | '@' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            // Code hosts make links of bare addresses.
            ':' => after.starts_with("//"),
            '.' => before.ends_with("www"),
            _ => false,
        };
        match c {
            // Entities, since not every renderer honours a backslash before these.
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            _ if is_markup => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Cell;
    use crate::report::chart::Chart;

    #[test]
    fn the_verdict_comes_first_and_charts_link_to_their_files() {
        let mut table = Table::new(["Side", "Wins"]);
        table.row(["a|b".into(), Cell::percent(0.5)]);
        let mut report = Report::new("Title", "Even");
        report.page(Chart::new("odds", "Odds]")).both(table).terminal("Terminal only");
        let expected = "# Title\n\n**Even**\n\n![Odds\\]](odds.svg)\n\n| Side | Wins |\n| --- | --: |\n| a\\|b | 50.0% |\n";
        assert_eq!(render(&report), expected);
    }

    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(escape("</script><b>"), "&lt;/script&gt;&lt;b&gt;");
        assert_eq!(escape("![x](http://a)\n# _b_"), r"!\[x\](http\://a) \# \_b\_");
        assert_eq!(escape("    1. one"), r"1\. one");
        assert_eq!(escape("---"), r"\---");
        assert_eq!(escape("57.2% for iron_grip"), "57.2% for iron_grip");
    }

    #[test]
    fn code_cannot_close_its_own_fence() {
        assert_eq!(fenced("```\n<b>"), "````text\n```\n<b>\n````");
    }
}
