//! Making users' text harmless, and fitting it to a width.

pub mod words;

use unicode_width::UnicodeWidthStr;

/// The text on one line, with nothing in it that steers a terminal, reorders its neighbours or breaks XML.
pub fn line(text: &str) -> String {
    text.chars()
        .filter_map(|c| match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
            c if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => Some(char::REPLACEMENT_CHARACTER),
            c => Some(c),
        })
        .collect()
}

/// As [`line`], but keeping line breaks.
pub fn lines(text: &str) -> String {
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// How many columns of a terminal the text takes.
pub fn columns(text: &str) -> f64 {
    text.width() as f64
}

/// The length in bytes of the longest start of `text` that fits.
fn fitting(text: &str, room: f64, measure: &impl Fn(&str) -> f64) -> usize {
    // No line holds more than this, and the cap keeps wrapping a huge word linear.
    const MOST_CHARACTERS: usize = 1000;
    let ends: Vec<usize> =
        text.char_indices().take(MOST_CHARACTERS).map(|(at, c)| at + c.len_utf8()).collect();
    let fit = ends.partition_point(|&end| measure(&text[..end]) <= room);
    fit.checked_sub(1).map_or(0, |last| ends[last])
}

/// The text, with its middle given up for `…` if it does not fit: names and paths often differ only at the end.
pub fn elide(text: &str, room: f64, measure: impl Fn(&str) -> f64) -> String {
    if measure(text) <= room {
        return text.into();
    }
    let room = room - measure("…");
    let backwards: String = text.chars().rev().collect();
    let tail = &text[text.len() - fitting(&backwards, room * 0.35, &measure)..];
    let head = &text[..fitting(text, room - measure(tail), &measure)];
    format!("{}…{}", head.trim_end(), tail.trim_start())
}

/// Breaks text into lines that fit: between words where it can, else between the parts of a path, and never
/// within `57.2% ± 0.1`.
pub fn wrap(text: &str, room: f64, measure: impl Fn(&str) -> f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim_end();
    while !rest.is_empty() {
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let fit = fitting(rest, room, &measure).max(first);
        let may_break = |&at: &usize| {
            rest.as_bytes()[at] == b' '
                && !rest[at + 1..].starts_with('±')
                && !rest[..at].ends_with('±')
                && !rest[..at].trim_start().is_empty()
        };
        let ends_part = |&at: &usize| {
            let (before, after) = (&rest.as_bytes()[..at], &rest.as_bytes()[at..]);
            matches!(before, [.., b'.' | b'_' | b'/']) && after[0].is_ascii_alphabetic()
        };
        let breaks = || (1..=fit).rev();
        let end = if fit == rest.len() {
            None
        } else {
            breaks().find(may_break).or_else(|| breaks().find(ends_part))
        };
        let end = end.unwrap_or(fit);
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}

/// A bar of block characters, `length` (0 to 1) of `room` columns long. Anything above nothing shows.
pub fn bar(length: f64, room: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((length * room as f64 * 8.0).round() as usize).max(usize::from(length > 0.0));
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_reordering_marks_are_neutralised() {
        assert_eq!(line("a\u{1b}[2J\u{9b}\u{202e}b\nc\0"), "a\u{fffd}[2J\u{fffd}b c\u{fffd}");
    }

    #[test]
    fn eliding_keeps_both_ends() {
        assert_eq!(elide("the_long_guard_12", 10.0, columns), "the_lo…_12");
        assert_eq!(elide("田中田中田中", 7.0, columns), "田中…中");
        assert_eq!(elide("short", 5.0, columns), "short");
    }

    #[test]
    fn wrapping_keeps_a_figure_with_its_interval_and_splits_only_overlong_words() {
        assert_eq!(wrap("Mei wins 57.2% ± 0.1", 17.0, columns), ["Mei wins", "57.2% ± 0.1"]);
        assert_eq!(wrap("abcdefg h", 3.0, columns), ["abc", "def", "g h"]);
        assert_eq!(wrap("moves.check_hook.dv", 18.0, columns), ["moves.check_hook.", "dv"]);
        assert_eq!(wrap("田中", 0.0, columns), ["田", "中"]);
    }
}
