//! The words, numbers and signs of a line.

use std::ops::Range;

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::LocatingSlice;
use winnow::token::{any, one_of, take_till, take_while};

use crate::rules::Comparison;
use crate::scenario::problem::Problem;
use crate::scenario::spelling::quoted;
use crate::scenario::tree::Node;

pub const KEYWORDS: [&str; 6] = ["if", "with", "at", "and", "or", "not"];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(f64),
    Quoted(&'a str),
    Comparison(Comparison),
    Sign(char),
}

type Input<'a> = LocatingSlice<&'a str>;

fn token<'a>(input: &mut Input<'a>) -> Result<Token<'a>, EmptyError> {
    let word =
        (one_of(char::is_alphabetic), take_while(0.., |c: char| c.is_alphanumeric() || "_.-".contains(c)));
    let number =
        (opt(one_of(['-', '−', '–'])), digit1, opt(('.', digit1))).take().verify_map(|text: &str| {
            text.replace(['−', '–'], "-").parse().ok().filter(|number: &f64| number.is_finite())
        });
    let comparison = alt((
        alt(("<=", "≤")).value(Comparison::AtMost),
        alt((">=", "≥")).value(Comparison::AtLeast),
        alt(("!=", "≠")).value(Comparison::Unequal),
        "==".value(Comparison::Equal),
        '<'.value(Comparison::Less),
        '>'.value(Comparison::More),
    ));
    alt((
        word.take().map(Token::Word),
        number.map(Token::Number),
        delimited(one_of(QUOTES), take_till(0.., QUOTES), one_of(QUOTES)).map(Token::Quoted),
        comparison.map(Token::Comparison),
        any.map(Token::Sign),
    ))
    .parse_next(input)
}

/// A line that is being read.
pub struct Tokens<'a> {
    node: &'a Node,
    path: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
}

/// Words that name one thing, and where they stand in the line.
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

impl<'a> Tokens<'a> {
    /// Reads the whole of a node's text with `read`.
    pub fn parse<T>(
        node: &'a Node,
        path: &'a str,
        read: impl FnOnce(&mut Tokens<'a>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let each = preceded(take_while(0.., char::is_whitespace), token.with_span());
        let tokens = repeat(0.., each).parse_next(&mut Input::new(node.text())).unwrap_or_default();
        let mut tokens = Tokens { node, path, tokens, next: 0 };
        let value = read(&mut tokens)?;
        if tokens.peek().is_none() { Ok(value) } else { Err(tokens.expected("the end of the line")) }
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.next).map(|(token, _)| *token)
    }

    pub fn advance(&mut self) {
        self.next += 1;
    }

    /// Where the next token stands, or else the last.
    pub fn span(&self) -> Range<usize> {
        self.tokens.get(self.next).or(self.tokens.last()).map_or(0..0, |(_, span)| span.clone())
    }

    fn take_if(&mut self, wanted: impl Fn(Token) -> bool) -> bool {
        let found = self.peek().is_some_and(wanted);
        self.next += usize::from(found);
        found
    }

    /// Puts another token in place of the next.
    pub fn replace(&mut self, token: Token<'a>) {
        self.tokens[self.next].0 = token;
    }

    pub fn is_word(&self, wanted: &str) -> bool {
        matches!(self.peek(), Some(Token::Word(word)) if word.eq_ignore_ascii_case(wanted))
    }

    pub fn take_word(&mut self, wanted: &str) -> bool {
        self.take_if(|token| matches!(token, Token::Word(word) if word.eq_ignore_ascii_case(wanted)))
    }

    pub fn take_sign(&mut self, sign: char) -> bool {
        self.take_if(|token| token == Token::Sign(sign))
    }

    /// The words up to the next keyword or sign, as in `Iron Grip`.
    pub fn name(&mut self, what: &str) -> Result<Name<'a>, Problem> {
        self.name_before("", what)
    }

    /// As `name`, where one more word ends it.
    pub fn name_before(&mut self, stop: &str, what: &str) -> Result<Name<'a>, Problem> {
        let is_plain = |token: Token| matches!(token, Token::Word(word) if !KEYWORDS.iter().chain([&stop]).any(|keyword| word.eq_ignore_ascii_case(keyword)));
        let first = self.next;
        while self.take_if(is_plain) {}
        if self.next == first {
            return Err(self.expected(what));
        }
        let span = self.tokens[first].1.start..self.tokens[self.next - 1].1.end;
        Ok(Name { text: &self.node.text()[span.clone()], span })
    }

    /// Gives back the `from` of `from 12` and a closing `then retreat`, which `name` took for part of this name. They
    /// are no keywords, since moves may have them in their names.
    pub fn before_movement(&mut self, name: Name<'a>) -> Name<'a> {
        let words =
            self.tokens[..self.next].iter().rev().take_while(|(_, span)| span.start >= name.span.start);
        let words: Vec<String> =
            words.map(|(_, span)| self.node.text()[span.clone()].to_lowercase()).collect();
        self.next -= match &words[..] {
            [last, _, ..] if last == "from" => 1,
            [last, then, _, ..] if then == "then" && last == "retreat" => 2,
            _ => 0,
        };
        let span = name.span.start..self.tokens[self.next - 1].1.end;
        Name { text: &self.node.text()[span.clone()], span }
    }

    pub fn fault(&self, span: Range<usize>, message: impl AsRef<str>) -> Problem {
        let origin = self.node.origin.within(self.node.text(), span);
        Problem::new(&origin, format!("in `{}`, {}", self.path, message.as_ref()))
    }

    pub fn expected(&self, what: &str) -> Problem {
        let found = self
            .peek()
            .map_or("the line ends".into(), |_| format!("found {}", quoted(&self.node.text()[self.span()])));
        let help = match self.peek() {
            Some(Token::Sign('=')) => "Compare with `==`, `<=` or `>=`.",
            Some(Token::Sign('&' | '|' | '!')) => "Conditions use the words `and`, `or` and `not`.",
            Some(Token::Sign('%')) => "For a share of HP, compare `hp_percent` with a plain number.",
            _ => "",
        };
        self.fault(self.span(), format!("expected {what}, but {found}")).help(help)
    }
}
