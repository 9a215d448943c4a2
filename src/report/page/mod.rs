//! `report.html`: one file that needs no network, and no script but for sorting and reloading.

mod table;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::model::Place;
use super::{Block, Histogram, Report, words};
use crate::text::{columns, line, lines};

/// Even if some text did escape, it could load nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A verdict with more characters is set smaller.
const LONG_VERDICT: usize = 100;

pub fn render(report: &Report) -> String {
    let blocks = || report.blocks_for(Place::Page).enumerate();
    let headings: Vec<(usize, &String)> = blocks()
        .filter_map(
            |(index, block)| if let Block::Heading(text) = block { Some((index, text)) } else { None },
        )
        .collect();
    let body = html! {
        header {
            h1 { (line(&report.title)) }
            p.verdict.lengthy[report.verdict.chars().count() > LONG_VERDICT] { (prose(&report.verdict)) }
            @if headings.len() > 2 {
                nav aria-label="Sections" {
                    @for (index, text) in &headings { a href={"#s" (index)} { (words::short(text)) } }
                }
            }
        }
        main { @for (index, each) in blocks() { (block(report, index, each)) "\n" } }
    };
    document(&report.title, "", body)
}

/// A whole page around this body, with any styles of its own.
pub fn document(title: &str, styles: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                // Without an icon, a browser asks the server for one.
                link rel="icon" href="data:,";
                title { (line(title)) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(super::chart::style_sheet())) (PreEscaped(styles)) }
            }
            body {
                (body)
                footer { "Made with randori " (env!("CARGO_PKG_VERSION")) "." }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
        "\n"
    };
    page.into_string()
}

pub(super) fn block(report: &Report, index: usize, block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => { h2 id={"s" (index)} { (line(text)) } }
            Block::Paragraph(text) => { p { (prose(text)) } }
            Block::Bullets(items) => { ul { @for item in items { li { (prose(item)) } } } }
            Block::Warning(text) => { p.warning { strong { "Warning: " } (prose(text)) } }
            Block::Note(text) => { p.note { (line(text)) } }
            Block::Table(rows) => { (table::render(rows)) }
            Block::Histogram(bins) => { (histogram(bins)) }
            Block::Code { caption, text } => { (code(caption, text)) }
            Block::Chart(chart) => { (chart.figure(&report.names)) }
        }
    }
}

/// Keeps each figure on one line with its interval.
pub(super) fn prose(text: &str) -> Markup {
    let text = line(text);
    let words: Vec<&str> = text.split(' ').collect();
    let is_figure = |word: &str| word.len() <= 24 && word.contains(|c: char| c.is_ascii_digit());
    let runs = words.chunk_by(|&one, &next| one == "±" && is_figure(next) || next == "±" && is_figure(one));
    html! {
        @for (index, run) in runs.enumerate() {
            @if index > 0 { " " }
            @if run.len() == 3 { span.figure { (run.join(" ")) } } @else { (run.join(" ")) }
        }
    }
}

/// A line that wraps goes on under its own start, so that indenting still shows what belongs to what.
fn code(caption: &str, text: &str) -> Markup {
    const DEEPEST: usize = 12;
    const SHORT: f64 = 72.0;
    let text = lines(text);
    let is_short = text.lines().count() > 1 && text.lines().all(|line| columns(line) <= SHORT);
    html! {
        figure.code.short[is_short] {
            @if !caption.is_empty() { figcaption { (line(caption)) } }
            pre { code {
                @for line in text.split_inclusive('\n') {
                    @let indent = (line.len() - line.trim_start_matches(' ').len()).min(DEEPEST);
                    span style=[(indent > 0).then(|| format!("--indent:{indent}ch"))] { (line) }
                }
            } }
        }
    }
}

fn histogram(histogram: &Histogram) -> Markup {
    html! {
        figure.histogram {
            figcaption { (line(&histogram.caption)) }
            div {
                @for (label, share, length) in histogram.bars() {
                    span { (line(label)) }
                    span.number title=(words::percent_to(share, 3)) { (words::percent(share)) }
                    span.bar style=(format!("width:{:.1}%", length * 100.0)) {}
                }
            }
        }
    }
}
