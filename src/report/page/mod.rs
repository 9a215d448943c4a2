//! `report.html`: one file that needs no network, and no script but for sorting.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::inline;
use super::model::Place;
use super::text::{line, lines};
use super::{Block, Histogram, Report, Table, words};

/// Even if some text did escape, it could load nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub fn render(report: &Report) -> String {
    let blocks = || report.blocks_for(Place::Page).enumerate();
    let headings: Vec<(usize, &String)> = blocks()
        .filter_map(
            |(index, block)| if let Block::Heading(text) = block { Some((index, text)) } else { None },
        )
        .collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                // Without an icon, a browser asks the server for one.
                link rel="icon" href="data:,";
                title { (line(&report.title)) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(inline::style_sheet())) }
            }
            body {
                header {
                    h1 { (line(&report.title)) }
                    p.verdict { (line(&report.verdict)) }
                    @if headings.len() > 2 {
                        nav aria-label="Sections" {
                            @for (index, text) in &headings { a href={"#s" (index)} { (words::short(text)) } }
                        }
                    }
                }
                main { @for (index, each) in blocks() { (block(report, index, each)) "\n" } }
                footer { "Made with randori " (env!("CARGO_PKG_VERSION")) "." }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
        "\n"
    };
    page.into_string()
}

fn block(report: &Report, index: usize, block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => { h2 id={"s" (index)} { (line(text)) } }
            Block::Paragraph(text) => { p { (line(text)) } }
            Block::Bullets(items) => { ul { @for item in items { li { (line(item)) } } } }
            Block::Warning(text) => { p.warning { strong { "Warning: " } (line(text)) } }
            Block::Note(text) => { p.note { (line(text)) } }
            Block::Table(rows) => { (table(rows)) }
            Block::Histogram(bins) => { (histogram(bins)) }
            Block::Code { caption, text } => {
                figure.code {
                    @if !caption.is_empty() { figcaption { (line(caption)) } }
                    pre { code { (lines(text)) } }
                }
            }
            Block::Chart(chart) => { (inline::figure(chart, &report.names)) }
        }
    }
}

fn table(table: &Table) -> Markup {
    let classes: Vec<_> =
        (0..table.columns.len()).map(|column| table.is_numeric(column).then_some("number")).collect();
    html! {
        div.scroll.table tabindex="0" {
            table {
                thead { tr {
                    @for (name, class) in table.columns.iter().zip(&classes) {
                        th scope="col" class=[class] { (line(name)) }
                    }
                } }
                tbody {
                    @for row in &table.rows {
                        tr { @for (cell, class) in row.iter().zip(&classes) {
                            td class=[class] data-sort=[cell.sort] { (line(&cell.text)) }
                        } }
                    }
                }
            }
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
