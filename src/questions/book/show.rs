//! A block's `show` option: which pieces of its report stand in the book.

use indexmap::IndexSet;

use super::slug;
use crate::report::excerpt::{Kind, Piece};
use crate::report::words;
use crate::scenario::{Origin, Problem};
use crate::study::background;

const USUAL: &str = "verdict,sentences,charts,tables,command";

pub struct Show(Vec<Part>);

#[derive(PartialEq)]
enum Part {
    Verdict,
    Sentences,
    Charts,
    Tables,
    Listings,
    Command,
    Nothing,
    Chart(String),
    /// From 1.
    Table(usize),
    Section(String),
}

impl Show {
    pub fn parse(option: Option<&String>, origin: &Origin) -> Result<Show, Problem> {
        let part = |word: &str| {
            Some(match word.split_once(':') {
                Some(("chart", name)) => Part::Chart(name.into()),
                Some(("table", number)) => Part::Table(number.parse().ok()?),
                Some(("section", heading)) => Part::Section(heading.into()),
                Some(_) => return None,
                None => match word.trim_end_matches('s') {
                    "verdict" => Part::Verdict,
                    "sentence" => Part::Sentences,
                    "chart" => Part::Charts,
                    "table" => Part::Tables,
                    "listing" => Part::Listings,
                    "command" => Part::Command,
                    "none" => Part::Nothing,
                    _ => return None,
                },
            })
        };
        let refuse = |word: &str| {
            Problem::new(origin, format!("a block cannot show `{}`", words::short(word))).help(
                "Choose from: verdict, sentences, charts, tables, listings, command, none, chart:NAME, table:NUMBER, \
                 section:HEADING.",
            )
        };
        let words = option.map_or(USUAL, String::as_str).split(',');
        words.map(|word| part(word).ok_or_else(|| refuse(word))).collect::<Result<_, _>>().map(Show)
    }

    pub fn has_command(&self) -> bool {
        self.0.contains(&Part::Command)
    }

    /// In the report's order. Its background is shown only by section, and headings only between sections.
    pub fn pick<'a>(&self, pieces: &'a [Piece], origin: &Origin) -> Result<Vec<&'a Piece>, Problem> {
        let findings = pieces.iter().take_while(|piece| piece.section != background::FIRST_HEADING).count();
        let tables: Vec<usize> = (0..findings).filter(|&at| pieces[at].kind == Kind::Table).collect();
        let picks = |part: &Part, at: usize| match (part, &pieces[at].kind) {
            (_, Kind::Heading) => false,
            (Part::Section(heading), _) => slug(&pieces[at].section) == *heading,
            (Part::Chart(wanted), Kind::Chart(name)) => wanted == name,
            (Part::Table(number), _) => {
                number.checked_sub(1).and_then(|index| tables.get(index)) == Some(&at)
            }
            // A warning qualifies the verdict.
            (Part::Verdict, Kind::Verdict | Kind::Warning)
            | (Part::Sentences, Kind::Sentence | Kind::Warning)
            | (Part::Charts, Kind::Chart(_))
            | (Part::Tables, Kind::Table)
            | (Part::Listings, Kind::Listing) => at < findings,
            _ => false,
        };
        for part in self.0.iter().filter(|part| !(0..pieces.len()).any(|at| picks(part, at))) {
            let (wanted, known): (String, IndexSet<String>) = match part {
                Part::Chart(name) => {
                    let name_of = |piece: &Piece| {
                        if let Kind::Chart(name) = &piece.kind { Some(name.clone()) } else { None }
                    };
                    (format!("chart:{name}"), pieces.iter().filter_map(name_of).collect())
                }
                Part::Table(number) => {
                    (format!("table:{number}"), (1..=tables.len()).map(|n| n.to_string()).collect())
                }
                Part::Section(heading) => {
                    let headings = pieces.iter().filter(|piece| piece.kind == Kind::Heading);
                    (format!("section:{heading}"), headings.map(|piece| slug(&piece.section)).collect())
                }
                _ => continue,
            };
            let known = if known.is_empty() { "none".into() } else { words::list(known) };
            let problem = Problem::new(origin, format!("the report has no `{}`", words::short(&wanted)));
            return Err(problem.help(format!("Of that kind it has {known}.")));
        }
        let is_picked = |at: &usize| self.0.iter().any(|part| picks(part, *at));
        let mut sections: IndexSet<&String> =
            (0..pieces.len()).filter(is_picked).map(|at| &pieces[at].section).collect();
        sections.retain(|section| !section.is_empty());
        let is_heading = |piece: &Piece| {
            piece.kind == Kind::Heading && sections.len() > 1 && sections.contains(&piece.section)
        };
        Ok(pieces
            .iter()
            .enumerate()
            .filter(|(at, piece)| is_picked(at) || is_heading(piece))
            .map(|(_, piece)| piece)
            .collect())
    }
}
