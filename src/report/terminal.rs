//! A report as text for a terminal.

use unicode_width::UnicodeWidthStr;

use super::model::Place;
use super::{Block, Histogram, Report, Table, words};
use crate::text;

const BOLD: &str = "1";
const DIM: &str = "2";
const YELLOW: &str = "33";
const CYAN: &str = "36";
const PLAIN: &str = "";
const GAP: &str = "  ";

/// The title, the verdict and the terminal's blocks, wrapped at `width` columns, with a final newline.
pub fn render(report: &Report, width: usize, colour: bool) -> String {
    let mut screen = Screen { report, width: width.max(20), colour, out: String::new() };
    screen.wrapped("", &report.title, DIM);
    screen.wrapped("", &report.verdict, BOLD);
    let mut previous = None;
    for block in report.blocks_for(Place::Terminal).filter(|block| !matches!(block, Block::Chart(_))) {
        if !screen.out.is_empty() && needs_gap(previous, block) {
            screen.out.push('\n');
        }
        screen.block(block);
        previous = Some(block);
    }
    screen.out
}

/// Any text, such as a message that quotes a user's file, made safe to print. Line breaks stay.
pub fn harmless(message: &str) -> String {
    text::lines(message)
}

/// Lines are scarce, so sentences follow one another without a blank one.
fn needs_gap(previous: Option<&Block>, next: &Block) -> bool {
    let is_prose = |block: &Block| {
        matches!(block, Block::Paragraph(_) | Block::Bullets(_) | Block::Warning(_) | Block::Note(_))
    };
    match previous {
        Some(Block::Heading(_)) => false,
        Some(previous) => !(is_prose(previous) && is_prose(next)),
        None => !is_prose(next),
    }
}

struct Screen<'a> {
    report: &'a Report,
    width: usize,
    colour: bool,
    out: String,
}

impl Screen<'_> {
    fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(heading) => self.wrapped("", heading, BOLD),
            Block::Paragraph(paragraph) => self.wrapped("", paragraph, PLAIN),
            Block::Bullets(items) => items.iter().for_each(|item| self.wrapped("- ", item, PLAIN)),
            Block::Warning(warning) => self.wrapped("Warning: ", warning, YELLOW),
            Block::Note(note) => self.wrapped("", note, DIM),
            Block::Table(table) => self.table(table),
            Block::Histogram(histogram) => self.histogram(histogram),
            Block::Code { caption, text } => {
                self.wrapped("", caption, BOLD);
                // Not wrapped, so that it can be pasted.
                text.lines().for_each(|line| self.line(&text::line(line), PLAIN));
            }
            Block::Chart(_) => {}
        }
    }

    fn clean(&self, text: &str) -> String {
        let shorten =
            |text: String, name: &super::name::Name| text.replace(&name.text, &words::short(&name.text));
        text::line(&self.report.names.iter().fold(text.to_owned(), shorten))
    }

    fn styled(&self, text: &str, style: &str) -> String {
        if self.colour && style != PLAIN { format!("\x1b[{style}m{text}\x1b[0m") } else { text.into() }
    }

    fn line(&mut self, line: &str, style: &str) {
        self.out += &self.styled(line.trim_end(), style);
        self.out.push('\n');
    }

    fn wrapped(&mut self, lead: &str, text: &str, style: &str) {
        let room = (self.width - lead.len()) as f64;
        for (index, line) in text::wrap(&self.clean(text), room, text::columns).iter().enumerate() {
            self.line(&format!("{:1$}{line}", if index == 0 { lead } else { "" }, lead.len()), style);
        }
    }

    fn table(&mut self, table: &Table) {
        let header: Vec<String> = table.columns.iter().map(|column| self.clean(column)).collect();
        let rows: Vec<Vec<String>> =
            table.rows.iter().map(|row| row.iter().map(|cell| self.clean(&cell.text)).collect()).collect();
        let numeric: Vec<bool> = (0..header.len()).map(|column| table.is_numeric(column)).collect();
        let widths = column_widths(&header, &rows, &numeric, self.width);
        for (row, style) in std::iter::once((&header, DIM)).chain(rows.iter().map(|row| (row, PLAIN))) {
            let cells: Vec<Vec<String>> = row
                .iter()
                .zip(&widths)
                .map(|(cell, &width)| text::wrap(cell, width as f64, text::columns))
                .collect();
            for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let part = |column: usize| {
                    pad(cells[column].get(line).map_or("", String::as_str), widths[column], numeric[column])
                };
                self.line(&(0..cells.len()).map(part).collect::<Vec<_>>().join(GAP), style);
            }
        }
    }

    fn histogram(&mut self, histogram: &Histogram) {
        self.wrapped("", &histogram.caption, BOLD);
        let fit = |label: &str| text::elide(&self.clean(label), self.width as f64 / 3.0, text::columns);
        let bars: Vec<_> = histogram
            .bars()
            .map(|(label, share, length)| (fit(label), words::percent(share), length))
            .collect();
        let labels = bars.iter().map(|bar| bar.0.width()).max().unwrap_or(0);
        let shares = bars.iter().map(|bar| bar.1.width()).max().unwrap_or(0);
        let room = self.width.saturating_sub(labels + shares + 2 * GAP.len()).min(30);
        for (label, share, length) in bars {
            let bar = self.styled(&text::bar(length, room), CYAN);
            self.line(&[pad(&label, labels, false), pad(&share, shares, true), bar].join(GAP), PLAIN);
        }
    }
}

/// Narrows the widest columns until the table fits. Words wrap; figures are never broken, even if it then does not.
fn column_widths(header: &[String], rows: &[Vec<String>], numeric: &[bool], room: usize) -> Vec<usize> {
    const NARROWEST_TEXT: usize = 12;
    let body = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let longest_word = |column: usize| header[column].split(' ').map(|word| word.width()).max().unwrap_or(0);
    let columns = 0..header.len();
    let least: Vec<usize> = (columns.clone())
        .map(|c| if numeric[c] { body(c).max(longest_word(c).min(NARROWEST_TEXT)) } else { NARROWEST_TEXT })
        .collect();
    let mut widths: Vec<usize> = columns.clone().map(|c| body(c).max(header[c].width()).min(room)).collect();
    let mut total = widths.iter().sum::<usize>() + GAP.len() * widths.len().saturating_sub(1);
    while total > room {
        // Wrapping a heading costs one line in all, and wrapping cells one for each row.
        let narrowable = columns.clone().filter(|&c| widths[c] > least[c]);
        let Some(widest) = narrowable.max_by_key(|&c| (widths[c] > body(c), widths[c])) else { break };
        widths[widest] -= 1;
        total -= 1;
    }
    widths
}

fn pad(text: &str, width: usize, to_the_right: bool) -> String {
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    if to_the_right { spaces + text } else { format!("{text}{spaces}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Cell;

    #[test]
    fn the_verdict_comes_first_and_columns_line_up_by_display_width() {
        let mut table = Table::new(["Side", "Wins"]);
        table.row(["田中".into(), Cell::percent(0.572)]).row(["Guard".into(), Cell::percent(0.05)]);
        let mut report = Report::new("Title", "Verdict");
        report.both(table).page("Page only").terminal(Histogram::new("Turns", [("1", 0.5), ("2+", 0.025)]));
        let expected = "Title\nVerdict\n\nSide    Wins\n田中   57.2%\nGuard   5.0%\n\nTurns\n\
                        1   50.0%  █████████\n2+   2.5%  ▌\n";
        assert_eq!(render(&report, 20, false), expected);
    }

    #[test]
    fn hostile_names_neither_steer_nor_overflow_the_terminal() {
        let name = format!("\u{1b}[2J\u{202e}{}", "x".repeat(300));
        let mut table = Table::new([name.as_str(), "Wins"]);
        table.row([(&name).into(), Cell::percent(0.5)]);
        let mut report = Report::new(&name, format!("{name} wins"));
        report.name(&name, "mei").both(table).both(Block::warning(&name));
        let text = render(&report, 40, false);
        assert!(!text.contains(['\u{1b}', '\u{202e}']));
        assert!(text.lines().all(|line| line.width() <= 40) && text.lines().count() < 14, "{text}");
        assert!(text.contains("50.0%"));
    }

    #[test]
    fn colour_is_only_used_when_asked_for() {
        assert_eq!(render(&Report::new("", "Even"), 80, true), "\x1b[1mEven\x1b[0m\n");
    }
}
