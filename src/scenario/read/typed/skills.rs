//! A list of skills as it is typed: `Brawling 12 (10), Language (Streetslang) 6, Martial Arts (Judo) 14`.

use super::Scale;
use super::tokens::{self, Figure, Token};
use crate::scenario::bases::TOP_LEVEL;
use crate::scenario::params::{ORDINARY_SKILLS, PRINTED_STYLES};
use crate::scenario::spelling;

const OTHER_NAMES: [(&str, &str); 4] = [
    ("melee weapon", "melee"),
    ("brawl", "brawling"),
    ("tae kwon do", "taekwondo"),
    ("auto fire", "autofire"),
];

/// The style of a martial artist whose style is not named.
pub const NAMELESS_STYLE: &str = "martial_arts";

pub struct Skill {
    pub id: String,
    pub figure: Figure,
    /// If it has its own mark, as in `Evasion base 12`.
    pub scale: Option<Scale>,
}

#[derive(Default)]
pub struct List {
    /// Those that count in a fight.
    pub skills: Vec<Skill>,
    /// Those that would count, but that the rules here lack or that have no number.
    pub left_out: Vec<String>,
    /// Whether any skill at all is above the highest level.
    pub has_high_number: bool,
}

/// The skill or printed style that the tokens start with, and how many it takes.
pub fn named(tokens: &[Token]) -> Option<(&'static str, usize)> {
    let ids = ORDINARY_SKILLS.into_iter().chain(PRINTED_STYLES).map(|id| (id, id));
    tokens::longest(tokens, ids.chain(OTHER_NAMES).chain([("martial art", NAMELESS_STYLE)]))
}

pub fn scale(word: &str) -> Option<Scale> {
    match word {
        "base" | "bases" | "total" | "totals" => Some(Scale::Bases),
        "level" | "levels" | "lvl" | "lv" | "rank" | "ranks" => Some(Scale::Levels),
        _ => None,
    }
}

/// Line breaks may fall anywhere, and nothing need come between one skill and the next.
pub fn read(text: &str) -> List {
    let tokens = tokens::split(text);
    let is_high = |token: &Token| token.number().is_some_and(|number| number > TOP_LEVEL);
    let mut list = List { has_high_number: tokens.iter().any(is_high), ..List::default() };
    let mut at = 0;
    while at < tokens.len() {
        let rest = &tokens[at..];
        if let Some(length) = tokens::starts_with(rest, "heavy weapon") {
            list.left_out.push(text[rest[0].span.start..rest[length - 1].span.end].into());
        }
        let Some((id, length)) = named(rest) else {
            // `Local Expert (Judo Clubs) 4` is no style.
            at += if at > 0 && !tokens[at - 1].word().is_empty() { bracketed(rest).unwrap_or(1) } else { 1 };
            continue;
        };
        let (ids, more) = if id == NAMELESS_STYLE { styles(&rest[length..]) } else { (vec![id.into()], 0) };
        match number(&rest[length + more..]) {
            Some((figure, scale, taken)) => {
                let after = &rest[length + more + taken..];
                let is_nameless = more == 0 && id == NAMELESS_STYLE && bracketed(after).is_some();
                let (ids, last) = if is_nameless { styles(after) } else { (ids, 0) };
                list.skills.extend(ids.into_iter().map(|id| Skill { id, figure, scale }));
                at += length + more + taken + last;
            }
            None => {
                list.left_out
                    .push(format!("{} (no number)", &text[rest[0].span.start..rest[length - 1].span.end]));
                at += length;
            }
        }
    }
    list
}

/// How many tokens a short note in brackets takes, if they start with one.
fn bracketed(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|open| open.is_mark("(["))?;
    tokens.iter().take(12).position(|close| close.is_mark(")]")).map(|close| close + 1)
}

/// The styles that follow `Martial Arts`, and how many tokens they take.
fn styles(tokens: &[Token]) -> (Vec<String>, usize) {
    let is_of_a_name =
        |token: &&Token| token.is_mark(":-") || !token.word().is_empty() && !is_a_column(token);
    let length = bracketed(tokens).unwrap_or_else(|| tokens.iter().take(5).take_while(is_of_a_name).count());
    let names = tokens[..length].split(|token| token.is_mark(",/&") || token.word() == "and");
    let id = |name: &[Token]| {
        let words: Vec<&str> = name.iter().filter(|token| !is_a_column(token)).map(Token::word).collect();
        let name = words.join(" ");
        (!name.trim().is_empty()).then(|| spelling::fold(&spelling::id_from_name(&name)))
    };
    let ids: Vec<String> = names.filter_map(id).collect();
    if ids.is_empty() { (vec![NAMELESS_STYLE.into()], 0) } else { (ids, length) }
}

/// What a table of skills has besides their names.
fn is_a_column(token: &Token) -> bool {
    scale(token.word()).is_some()
        || matches!(token.word(), "stat" | "dex" | "ref" | "x" | "value" | "skill" | "mod")
}

/// The number of the skill whose name came just before, its mark, and how many tokens that takes.
fn number(tokens: &[Token]) -> Option<(Figure, Option<Scale>, usize)> {
    let (mut found, mut mark, mut at) = (None, None, 0);
    let mut is_another_column = false;
    while let Some(token) = tokens.get(at).filter(|_| at < 24) {
        if let Some((figure, length)) = tokens::figure(&tokens[at..]) {
            at += length;
            // A base says more than a level does, and either says more than a bare number.
            let is_better = found.is_none_or(|(_, known, _)| mark.is_some() && known != Some(Scale::Bases));
            if is_better && !is_another_column {
                found = Some((figure, mark, at));
            }
            (mark, is_another_column) = (None, false);
        } else if let Some(length) = bracketed(&tokens[at..]).filter(|_| found.is_none()) {
            mark = tokens[at..at + length].iter().find_map(|token| scale(token.word()));
            at += length;
        } else if is_a_column(token) {
            mark = scale(token.word());
            is_another_column = mark.is_none() && token.word() != "value";
            at += 1;
        } else if token.is_mark(":=+-.|") {
            at += 1;
        } else {
            break;
        }
    }
    found
}
