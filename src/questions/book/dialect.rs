//! The Markdown that a study is written in.

use pulldown_cmark::{CodeBlockKind, Options, Parser, Tag};

pub const LANGUAGE: &str = "randori";

pub fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH)
}

/// The options of a block, if it is one of ours.
pub fn options_of<'a>(tag: &'a Tag) -> Option<&'a str> {
    let Tag::CodeBlock(CodeBlockKind::Fenced(info)) = tag else { return None };
    let (language, options) = info.split_once(char::is_whitespace).unwrap_or((info, ""));
    language.eq_ignore_ascii_case(LANGUAGE).then_some(options)
}
