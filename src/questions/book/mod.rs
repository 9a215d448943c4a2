//! A study in Markdown, whose blocks hold commands, made into a book: one page, and a Markdown copy.

mod dialect;
mod figure;
mod page;
mod show;
mod study;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::report::excerpt::{Kind, Piece};
use crate::report::{Block, File, Report, markdown};
use crate::scenario::{Error, Problem};
use crate::stats::Order;
pub use study::{Command, Study};

pub const PAGE: &str = "book.html";
pub const COPY: &str = "book.md";

/// All that a book can take from one command's report.
#[derive(Serialize, Deserialize)]
pub struct Played {
    pub verdict: String,
    pub pieces: Vec<Piece>,
    /// Each metric's name, and its figure in words.
    metrics: BTreeMap<String, String>,
    /// The rows of each CSV file.
    files: Map<String, Json>,
    /// Whether a balance test failed or a target was missed.
    pub is_unmet: bool,
    /// A line for each balance test that did not pass.
    pub complaints: Vec<String>,
}

impl Played {
    pub fn new(
        report: &Report,
        metrics: Vec<(String, String)>,
        is_unmet: bool,
        complaints: Vec<String>,
    ) -> Self {
        let (verdict, metrics) = (report.verdict.clone(), metrics.into_iter().collect());
        Played { verdict, pieces: report.pieces(), metrics, files: report.data_json(), is_unmet, complaints }
    }
}

impl Study {
    /// The page, the copy and its pictures. `played` is as `self.commands`, and `picture` gives a file of the
    /// report of the command at that place.
    pub fn book(
        &self,
        played: &[Played],
        picture: impl Fn(usize, &str) -> std::io::Result<Vec<u8>>,
    ) -> Result<Vec<File>, Error> {
        let (mut files, mut problems) = (self.pictures.clone(), Vec::new());
        let mut edits: Vec<(Range<usize>, String)> = self.picture_links.clone();
        for figure in &self.figures {
            match figure.text(&played[figure.command]) {
                Ok(text) => edits.push((figure.range.clone(), markdown::inline(&text))),
                Err(problem) => problems.push(problem),
            }
        }
        // The page is made from the study with its figures filled in, and its blocks still in place.
        let filled = spliced(&self.text, edits.clone());

        let mut quoted = Vec::new();
        for fence in &self.fences {
            let (command, played) = (&self.commands[fence.command], &played[fence.command]);
            let chosen = fence.show.pick(&played.pieces, &fence.origin).unwrap_or_else(|problem| {
                problems.push(problem);
                Vec::new()
            });
            // A failed test is never hidden.
            let failures = played.complaints.iter().filter(|_| played.is_unmet && fence.has_command);
            let source = fence.show.has_command().then(|| Block::code("", command.typed()));
            let own: Vec<Piece> = failures
                .map(Block::warning)
                .chain(source)
                .map(|block| Report::default().piece(&block))
                .collect();
            let (mut html, mut parts) = (String::new(), Vec::new());
            for piece in chosen.into_iter().chain(&own) {
                html += &piece.html;
                let Kind::Chart(chart) = &piece.kind else {
                    parts.push(piece.markdown.clone());
                    continue;
                };
                let name = format!("{}-{chart}.png", command.name);
                parts.push(format!("![{}]({name})", piece.markdown));
                match picture(fence.command, &format!("{chart}.png")) {
                    Ok(bytes) => files.push(File::new(name, bytes)),
                    Err(cause) => {
                        problems.push(Problem::new(&fence.origin, format!("cannot read its chart: {cause}")))
                    }
                }
            }
            // Empty lines keep it apart from the text around it.
            let lines = format!("\n{}\n", parts.join("\n\n"));
            edits.push((fence.range.clone(), lines.replace('\n', &format!("\n{}", fence.indent))));
            quoted.push(html);
        }
        Error::unless_empty(problems)?;
        files.order_by(|a, b| a.name.cmp(&b.name));
        files.dedup();
        files.push(File::new(PAGE, page::render(&filled, &self.stem, quoted, &self.pictures)));
        files.push(File::new(COPY, spliced(&self.text, edits)));
        Ok(files)
    }
}

/// The text with each range replaced. An edit within an earlier one is lost with the text that it was in.
fn spliced(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.order_by_key(|(range, _)| range.start);
    let (mut out, mut done) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= done {
            out.extend([&text[done..range.start], &new]);
            done = range.end;
        }
    }
    out + &text[done..]
}

/// A heading as code hosts spell it in a link.
fn slug(heading: &str) -> String {
    let words = heading.trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
}
