//! The labelled numbers in a line: `REF 8 (6), DEX: 5`, or a line of labels whose numbers come below.

use super::labels;
use crate::scenario::read::typed::tokens::{self, Figure, Token};

pub enum Piece {
    Label(&'static str),
    /// None for a dash.
    Value(Option<Figure>),
    Other,
}

pub fn pieces(tokens: &[Token]) -> Vec<Piece> {
    let has_words = tokens.iter().any(|token| !token.word().is_empty());
    let mut pieces = Vec::new();
    let mut rest = tokens;
    while let [first, after @ ..] = rest {
        let (piece, length) = if let Some((key, length)) = labels::number(rest) {
            (Some(Piece::Label(key)), length)
        } else if let Some((figure, length)) = tokens::figure(rest) {
            (Some(Piece::Value(Some(figure))), length)
        } else if first.is_mark("-") {
            // Among words, a dash may only part a label from its number, or one pair from the next.
            let follows_a_label = matches!(pieces.last(), Some(Piece::Label(_)));
            let is_a_value =
                !has_words || follows_a_label && after.first().is_none_or(|next| next.number().is_none());
            (is_a_value.then_some(Piece::Value(None)), 1)
        } else if let Some(length) = tokens::starts_with(rest, "n / a") {
            (Some(Piece::Value(None)), length)
        } else if matches!(first.kind, tokens::Kind::Mark(_)) {
            (None, 1)
        } else {
            (Some(Piece::Other), 1)
        };
        pieces.extend(piece);
        rest = &rest[length..];
    }
    pieces
}

/// Each label that has its number right after it, or right before it as in `35 HP`.
pub fn pairs(pieces: &[Piece]) -> Vec<(&'static str, Figure)> {
    let mut pairs = Vec::new();
    let mut rest = pieces;
    while !rest.is_empty() {
        rest = match rest {
            [Piece::Label(key), Piece::Value(figure), after @ ..]
            | [Piece::Value(figure), Piece::Label(key @ ("hp" | "armor")), after @ ..] => {
                pairs.extend(figure.map(|figure| (*key, figure)));
                after
            }
            _ => &rest[1..],
        };
    }
    pairs
}
