//! A report's page in pieces, for quoting in a longer document.

use maud::html;
use serde::{Deserialize, Serialize};

use super::model::Place;
use super::{Block, Report, markdown, page};

/// One block of a page, in both formats.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Kind,
    /// The heading that it stands under. Empty before the first.
    pub section: String,
    pub html: String,
    /// For a chart, only the words that stand for its picture.
    pub markdown: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Verdict,
    Heading,
    Sentence,
    Warning,
    Table,
    Listing,
    /// By the name of its files.
    Chart(String),
}

impl Report {
    /// The verdict, and then all that the page has.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = vec![Piece {
            kind: Kind::Verdict,
            section: String::new(),
            html: html! { p.finding { (page::prose(&self.verdict)) } }.into_string(),
            markdown: format!("**{}**", markdown::escape(&self.verdict)),
        }];
        let mut section = "";
        for block in self.blocks_for(Place::Page) {
            if let Block::Heading(heading) = block {
                section = heading;
            }
            pieces.push(Piece { section: section.into(), ..self.piece(block) });
        }
        pieces
    }

    pub fn piece(&self, block: &Block) -> Piece {
        let (mut html, mut markdown) = (page::block(self, 0, block), markdown::block(block));
        let kind = match block {
            // It must not outrank the document's own headings.
            Block::Heading(heading) => {
                html = html! { h4 { (page::prose(heading)) } };
                markdown.insert_str(0, "##");
                Kind::Heading
            }
            Block::Chart(chart) => {
                markdown = markdown::escape(&chart.title);
                Kind::Chart(chart.name.clone())
            }
            Block::Paragraph(_) | Block::Bullets(_) | Block::Note(_) => Kind::Sentence,
            Block::Warning(_) => Kind::Warning,
            Block::Table(_) | Block::Histogram(_) => Kind::Table,
            Block::Code { .. } => Kind::Listing,
        };
        Piece { kind, section: String::new(), html: html.into_string(), markdown }
    }
}
