//! Armor as it is typed: `SP 11`, `11/11`, `Kevlar (Head 7 SP, Body 7 SP)`.

use super::tokens::{self, Token};
use crate::scenario::origin::Origin;
use crate::scenario::params::Kind;
use crate::scenario::tree::{Node, Value};

/// What people call the presets, besides their ids.
const OTHER_NAMES: [(&str, &str); 9] = [
    ("no armor|unarmored", "none"),
    ("leather", "leathers"),
    ("laj|l armorjack|lt armorjack|light armor jack", "light_armorjack"),
    ("maj|m armorjack|med armorjack|medium armor jack", "medium_armorjack"),
    ("haj|h armorjack|hvy armorjack|heavy armor jack", "heavy_armorjack"),
    ("metal gear", "metalgear"),
    ("skinweave", "skin_weave"),
    ("subdermal", "subdermal_armor"),
    ("bodyweight|body weight suit", "bodyweight_suit"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Head,
    Body,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Armor {
    pub head: i64,
    pub body: i64,
    /// None if nothing tells it.
    pub penalty: Option<i64>,
    pub preset: Option<&'static str>,
    /// What the text left open, and how it was settled.
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Copy)]
enum Piece {
    At(Location),
    Sp(i64),
    Named(Armor),
}

impl Armor {
    pub fn preset(id: &'static str) -> Armor {
        Armor { preset: Some(id), ..Armor::of(&Node::new("", &Origin::BuiltIn, Value::text(id))) }
    }

    /// From a checked value of `armor`.
    pub fn of(node: &Node) -> Armor {
        let table = Kind::Armor.spelled_out(node);
        let part = |key| table.get(key).and_then(|part| part.value.as_number()).map(|number| number as i64);
        Armor {
            head: part("head").unwrap_or(0),
            body: part("body").unwrap_or(0),
            penalty: part("penalty").filter(|_| !matches!(node.value, Value::Int(_))),
            ..Armor::default()
        }
    }

    /// Layers do not add up: the best SP counts, and the worst penalty.
    pub fn over(self, under: Armor) -> Armor {
        Armor {
            head: self.head.max(under.head),
            body: self.body.max(under.body),
            penalty: self.penalty.into_iter().chain(under.penalty).min(),
            preset: if under.body > self.body { under.preset } else { self.preset },
            doubt: self.doubt.or(under.doubt),
        }
    }

    /// The shortest value of `armor` that says it.
    pub fn value(self, at: &Origin) -> Value {
        let numbers = |armor: Armor| [armor.body, armor.head, armor.penalty.unwrap_or(0)];
        match self.preset {
            Some(id) if numbers(Armor::preset(id)) == numbers(self) => Value::text(id),
            _ if self.head == self.body && self.penalty.is_none() => Value::Int(self.body),
            _ => Value::table(
                (["body", "head", "penalty"].into_iter().zip(numbers(self)))
                    .map(|(key, number)| Node::new(key, at, Value::Int(number))),
            ),
        }
    }
}

/// The preset that the tokens start with, and how many it takes.
pub fn named(tokens: &[Token]) -> Option<(Armor, usize)> {
    let ids = Kind::Armor.presets().into_iter().map(|id| (id, id));
    tokens::longest(tokens, ids.chain(OTHER_NAMES)).map(|(id, length)| (Armor::preset(id), length))
}

/// Whether a text has an SP, or else no word that could make its armor other than the preset: `Heavy Kevlar` has.
pub fn says_all(text: &str) -> bool {
    const PLAIN: [&str; 9] = ["", "armor", "sp", "head", "helmet", "body", "torso", "and", "over"];
    let tokens = tokens::split(text);
    let mut rest = &tokens[..];
    while let [first, ..] = rest {
        match named(rest) {
            Some((_, length)) => rest = &rest[length..],
            None if PLAIN.contains(&first.word()) => rest = &rest[1..],
            None => return tokens.iter().any(|token| token.number().is_some()),
        }
    }
    true
}

/// An SP for both locations with nothing but `SP` beside it, as in `SP 11` or `11/11`.
pub fn plain_sp(text: &str) -> Option<i64> {
    let is_plain = |token: &Token| {
        token.number().is_some_and(|sp| sp >= 0) || token.word() == "sp" || token.is_mark("/:")
    };
    let armor = read(text, None).filter(|armor| armor.head == armor.body)?;
    tokens::split(text).iter().all(is_plain).then_some(armor.body)
}

/// `first` is the location that `7/11` starts with, if a heading has said so.
pub fn read(text: &str, first: Option<Location>) -> Option<Armor> {
    let tokens = tokens::split(text);
    let (pieces, penalty) = pieces(&tokens)?;
    let names =
        pieces.iter().filter_map(|piece| if let Piece::Named(armor) = piece { Some(*armor) } else { None });
    let worn = names.clone().reduce(Armor::over);
    let mut armor =
        Armor { penalty: penalty.or(worn.and_then(|worn| worn.penalty)), ..worn.unwrap_or_default() };
    if pieces.iter().any(|piece| matches!(piece, Piece::At(_))) {
        return by_location(&pieces, armor);
    }
    let has_slash = tokens.iter().any(|token| token.is_mark("/"));
    let names: Vec<i64> = names.map(|armor| armor.body).collect();
    let numbers = numbers(&pieces);
    let (one, other) = match (&numbers[..], &names[..]) {
        (&[one, other], _) | ([], &[one, other]) if has_slash => (one, other),
        ([], _) => return worn.map(|_| armor),
        (&[sp], [] | [_]) => (sp, sp),
        (&[one, other], _) if one == other => (one, other),
        (_, [_, _, ..]) if numbers.iter().all(|sp| names.contains(sp)) => return Some(armor),
        _ => return None,
    };
    (armor.head, armor.body) = if first == Some(Location::Body) { (other, one) } else { (one, other) };
    if first.is_none() && one != other {
        armor.doubt = Some("the first SP for the head and the second for the body");
    }
    Some(armor)
}

/// With the penalty, if it is given. Dice or a number with decimals make it no armor.
fn pieces(tokens: &[Token]) -> Option<(Vec<Piece>, Option<i64>)> {
    let (mut pieces, mut penalty) = (Vec::new(), None);
    let word = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or("", Token::word);
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let (before, after) = (word(at.checked_sub(1)), word(Some(at + 1)));
        let name = named(&tokens[at..]);
        at += name.map_or(1, |(_, length)| length);
        match (name, token.word(), token.number()) {
            (Some((armor, _)), ..) => pieces.push(Piece::Named(armor)),
            (_, "head" | "helmet" | "h", _) => pieces.push(Piece::At(Location::Head)),
            (_, "body" | "torso" | "b", _) => pieces.push(Piece::At(Location::Body)),
            (.., Some(_)) if before == "x" || before == "hp" || matches!(after, "hp" | "eb") => {}
            (.., Some(number)) if number < 0 || before == "penalty" => penalty = Some(-number.abs()),
            (.., Some(number)) => pieces.push(Piece::Sp(number)),
            (_, word, _) if token.dice().is_some() || word.starts_with(|c: char| c.is_ascii_digit()) => {
                return None;
            }
            _ => {}
        }
    }
    // A bare negative number is a mistake, not a penalty.
    (!pieces.is_empty()).then_some((pieces, penalty))
}

fn numbers(pieces: &[Piece]) -> Vec<i64> {
    pieces.iter().filter_map(|piece| if let Piece::Sp(sp) = piece { Some(*sp) } else { None }).collect()
}

/// Each location has what follows it, or what comes before it if the text ends with a location.
fn by_location(pieces: &[Piece], worn: Armor) -> Option<Armor> {
    let is_location = |piece: &Piece| matches!(piece, Piece::At(_));
    let runs: Vec<&[Piece]> = pieces.chunk_by(|one, next| is_location(one) == is_location(next)).collect();
    let is_trailing = pieces.last().is_some_and(is_location);
    let (mut head, mut body) = (None, None);
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| is_location(&run[0])) {
        let about = runs.get(if is_trailing { index.checked_sub(1)? } else { index + 1 })?;
        let numbers = numbers(about);
        let name = about
            .iter()
            .find_map(|piece| if let Piece::Named(armor) = piece { Some(armor.body) } else { None });
        for (place, location) in run.iter().enumerate() {
            let sp = numbers.get(place).or(numbers.first()).copied().or(name);
            let slot = if matches!(location, Piece::At(Location::Head)) { &mut head } else { &mut body };
            *slot = sp.max(*slot);
        }
    }
    // In `Kevlar, head 0` the name holds for the other location.
    let overall = match runs[0] {
        [Piece::Named(_), ..] | [Piece::Sp(_)] if !is_trailing => {
            numbers(runs[0]).first().copied().or(Some(worn.body))
        }
        _ => None,
    };
    let doubt = match (head.or(overall), body.or(overall)) {
        (None, _) => Some("no armor on the head"),
        (_, None) => Some("no armor on the body"),
        _ => None,
    };
    Some(Armor { head: head.or(overall).unwrap_or(0), body: body.or(overall).unwrap_or(0), doubt, ..worn })
}
