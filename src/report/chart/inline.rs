//! Paints a chart into the page, where colours follow the reader's theme and tips show on hover.

use maud::{Markup, html};

use super::Chart;
use super::canvas::{Anchor, Canvas, Label, Medium, Point, SHADE, Shape};
pub use super::palette::style_sheet;
use crate::report::model::Name;

const SHRUNK: f64 = 0.85;

/// Both layouts of a chart; the style sheet shows the one that suits the screen.
pub fn figure(chart: &Chart, names: &[Name]) -> Markup {
    let narrow = chart.lay_out(Medium::Phone, names);
    html! {
        figure.chart {
            div.scroll {
                (svg(chart, &chart.lay_out(Medium::Page, names), "wide"))
                (svg(chart, &narrow, "narrow"))
            }
            @if narrow.width * SHRUNK > Medium::Phone.width() + 10.0 { p.note.narrow { "Swipe the chart to see the rest." } }
            figcaption aria-live="polite" {}
        }
    }
}

fn svg(chart: &Chart, canvas: &Canvas, class: &str) -> Markup {
    // A plot that outgrew its medium shrinks only so far, and then scrolls within its figure.
    let least =
        (canvas.width > canvas.medium.width()).then(|| format!("min-width:{:.0}px", canvas.width * SHRUNK));
    let (tips, drawn): (Vec<&Shape>, Vec<&Shape>) =
        canvas.shapes.iter().partition(|it| matches!(it, Shape::Tip(..)));
    html! {
        svg class=(class) viewBox={"0 0 " (n(canvas.width)) " " (n(canvas.y))} style=[least]
            role="img" aria-label=(canvas.clean(&chart.title)) {
            @for each in drawn.into_iter().chain(tips) { (shape(each)) }
        }
    }
}

fn shape(shape: &Shape) -> Markup {
    html! {
        @match shape {
            Shape::Block(rect, ink) => {
                rect x=(n(rect.left)) y=(n(rect.top)) width=(n(rect.width())) height=(n(rect.height()))
                    fill=(ink.css()) {}
            }
            Shape::Shade(points, ink) => { polygon points=(path(points)) fill=(ink.css()) opacity=(SHADE) {} }
            Shape::Line(points, pen) => {
                @let dashes = pen.dashes.iter().map(f64::to_string).reduce(|all, next| format!("{all} {next}"));
                polyline points=(path(points)) stroke=(pen.ink.css()) stroke-width=(pen.width)
                    stroke-dasharray=[dashes] {}
            }
            Shape::Dot((x, y), radius, ink) => { circle cx=(n(*x)) cy=(n(*y)) r=(radius) fill=(ink.css()) {} }
            Shape::Label(label) => { (text(label)) }
            Shape::Tip(rect, tip) => {
                rect.tip x=(n(rect.left)) y=(n(rect.top)) width=(n(rect.width())) height=(n(rect.height())) {
                    title { (tip) }
                }
            }
        }
    }
}

fn text(label: &Label) -> Markup {
    let (x, y) = label.at;
    let anchor = match label.anchor {
        Anchor::Start => None,
        Anchor::Middle => Some("middle"),
        Anchor::End | Anchor::Hanging => Some("end"),
    };
    let turn = (label.anchor == Anchor::Hanging).then(|| format!("rotate(-90 {} {})", n(x), n(y)));
    html! {
        text x=(n(x)) y=(n(y + label.font.drop())) font-size=(label.font.size) fill=(label.ink.css())
            font-weight=[label.font.bold.then_some(600)] text-anchor=[anchor] transform=[turn] { (label.text) }
    }
}

fn path(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{},{}", n(*x), n(*y))).collect::<Vec<_>>().join(" ")
}

/// A length, to no more digits than a screen can show.
fn n(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
