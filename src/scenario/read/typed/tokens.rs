//! Words, numbers and dice in a line of free text.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// In lower case.
    Word(String),
    Number(i64),
    /// So many d6.
    Dice(i64),
    /// Every dash is `-`.
    Mark(char),
}

impl Token {
    pub fn word(&self) -> &str {
        if let Kind::Word(word) = &self.kind { word } else { "" }
    }

    pub fn number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn dice(&self) -> Option<i64> {
        if let Kind::Dice(dice) = self.kind { Some(dice) } else { None }
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }
}

const DASHES: &str = "-‐‑–—−";

/// `SP11` is a word and a number. A number with decimals is a word, so that no part of it is taken for a stat.
pub fn split(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let after = &rest[first.len_utf8()..];
        let is_a_sign = DASHES.contains(first)
            && after.starts_with(|c: char| c.is_ascii_digit())
            && !text[..start].ends_with(char::is_alphanumeric);
        let (kind, length) = if first.is_ascii_digit() {
            let (kind, length) = numeric(rest, 1);
            (Some(kind), length)
        } else if is_a_sign {
            let (kind, length) = numeric(after, -1);
            (Some(kind), first.len_utf8() + length)
        } else if first.is_alphabetic() {
            let length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
            (Some(Kind::Word(rest[..length].to_lowercase().replace("armour", "armor"))), length)
        } else if first.is_whitespace() || "®™'’_\u{200b}\u{feff}".contains(first) {
            (None, first.len_utf8())
        } else {
            (Some(Kind::Mark(if DASHES.contains(first) { '-' } else { first })), first.len_utf8())
        };
        tokens.extend(kind.map(|kind| Token { kind, span: start..start + length }));
        start += length;
    }
    tokens
}

fn numeric(text: &str, sign: i64) -> (Kind, usize) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let length = digits(text);
    let (number, rest) = (text[..length].parse::<i32>().map(i64::from), &text[length..]);
    let more = rest.strip_prefix(['d', 'D', '.']).map_or(0, digits);
    match (number, more) {
        (Ok(number), 0) => (Kind::Number(sign * number), length),
        (Ok(number), 1) if rest[..2].eq_ignore_ascii_case("d6") => (Kind::Dice(number), length + 2),
        (Err(_), 0) => (Kind::Word(text[..length].into()), length),
        _ => (Kind::Word(text[..length + 1 + more].into()), length + 1 + more),
    }
}

/// How many tokens a phrase takes, if they start with it. A word may be in the plural, and `-` or `.` may part two.
pub fn starts_with(tokens: &[Token], phrase: &str) -> Option<usize> {
    let mut at = 0;
    for word in phrase.split([' ', '_']) {
        at += usize::from(at > 0 && tokens.get(at)?.is_mark("-."));
        let token = tokens.get(at)?;
        let is_it = token.word().strip_prefix(word).is_some_and(|rest| matches!(rest, "" | "s"));
        (is_it || word.len() == 1 && token.is_mark(word)).then_some(())?;
        at += 1;
    }
    Some(at)
}

/// The longest of some phrases that the tokens start with: its meaning, and how many tokens it takes. A meaning's
/// phrases are parted by `|`.
pub fn longest<'a, T>(tokens: &[Token], all: impl IntoIterator<Item = (&'a str, T)>) -> Option<(T, usize)> {
    tokens.first().filter(|first| !first.word().is_empty())?;
    let each = all.into_iter().filter_map(|(phrases, meaning)| {
        Some((meaning, phrases.split('|').filter_map(|phrase| starts_with(tokens, phrase)).max()?))
    });
    each.max_by_key(|&(_, length)| length)
}

/// Whether any of these phrases, which are parted by `|`, is among the tokens.
pub fn mention(tokens: &[Token], phrases: &str) -> bool {
    (0..tokens.len()).any(|at| longest(&tokens[at..], [(phrases, ())]).is_some())
}

/// The number that follows one of these phrases, as in `ROF: 2`.
pub fn number_after(tokens: &[Token], phrases: &str) -> Option<i64> {
    (0..tokens.len()).find_map(|at| {
        let ((), length) = longest(&tokens[at..], [(phrases, ())])?;
        tokens[at + length..].iter().take(3).find(|token| !token.is_mark(":=(+"))?.number()
    })
}

/// A number, and the one in brackets or after a slash that may follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub first: i64,
    pub second: Option<i64>,
}

/// The figure that the tokens start with, and how many it takes.
pub fn figure(tokens: &[Token]) -> Option<(Figure, usize)> {
    let first = tokens.first()?.number()?;
    let (second, length) = match &tokens[1..] {
        [open, number, close, ..] if open.is_mark("([") && close.is_mark(")]") => (number.number(), 4),
        [slash, number, ..] if slash.is_mark("/") => (number.number(), 3),
        _ => (None, 1),
    };
    Some((Figure { first, second }, if second.is_some() { length } else { 1 }))
}

/// The parts of a list, split at line breaks and at the marks that are not within brackets.
pub fn items(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let parts = text.split(|c: char| {
        depth = match c {
            '(' | '[' => depth + 1,
            ')' | ']' => depth.saturating_sub(1),
            '\n' => 0,
            _ => depth,
        };
        depth == 0 && ",;|•·\n".contains(c)
    });
    parts.map(|part| part.trim().trim_end_matches('.')).filter(|part| !part.is_empty()).collect()
}
