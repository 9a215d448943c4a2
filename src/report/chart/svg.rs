//! A chart on plotters' SVG backend: as a file, and as a figure of the page, where tips show on hover.

use maud::{Markup, PreEscaped, html};
use plotters::prelude::SVGBackend;

use super::Chart;
use super::font::FAMILY;
use super::pen::fine;
use super::sheet::{ENDLESS, Medium, Sheet, Tip};
use crate::report::name::Name;
use crate::text;

/// Viewers without DejaVu Sans fall back on narrower fonts, so what was measured to fit still fits.
const FONTS: &str = "DejaVu Sans, Helvetica, Arial, sans-serif";
/// A plot that outgrew its medium shrinks only this far, and then scrolls within its figure.
const SHRUNK: f64 = 0.85;

pub struct Svg {
    pub width: f64,
    pub height: f64,
    pub shapes: String,
    tips: Vec<Tip>,
}

impl Chart {
    pub(super) fn svg(&self, medium: Medium, names: &[Name]) -> Svg {
        let mut document = String::new();
        let (width, height, tips) = {
            let mut sheet = Sheet::new(SVGBackend::with_string(&mut document, ENDLESS), medium, names);
            self.paint(&mut sheet);
            (sheet.width.ceil(), sheet.y.ceil(), sheet.tips)
        };
        // The root was written before the size was known, and ours says once what plotters says on every shape.
        let shapes = document.split_once('\n').map_or("", |(_, rest)| rest.trim_end_matches("</svg>\n"));
        let shapes =
            shapes.replace(&format!(r#" font-family="{FAMILY}""#), "").replace(r#" opacity="1""#, "");
        Svg { width, height, shapes, tips }
    }

    /// The chart for a wide screen and for a phone; the style sheet shows the one that suits.
    pub(in crate::report) fn figure(&self, names: &[Name]) -> Markup {
        let [wide, narrow] = [Medium::Wide, Medium::Phone].map(|medium| (medium, self.svg(medium, names)));
        html! {
            figure.chart {
                div.scroll {
                    @for (class, (medium, svg)) in [("wide", &wide), ("narrow", &narrow)] {
                        @let least = (svg.width > medium.width()).then(|| format!("min-width:{:.0}px", svg.width * SHRUNK));
                        svg class=(class) viewBox=(svg.view_box()) style=[least] role="img" aria-label=(text::line(&self.title)) {
                            (PreEscaped(&svg.shapes))
                            @for tip in &svg.tips {
                                @let [(x0, y0), (x1, y1)] = tip.corners.map(fine);
                                rect.tip x=(x0.min(x1)) y=(y0.min(y1)) width=(x0.abs_diff(x1)) height=(y0.abs_diff(y1)) {
                                    title { (tip.text) }
                                }
                            }
                        }
                    }
                }
                @if narrow.1.width * SHRUNK > Medium::Phone.width() + 10.0 { p.note.narrow { "Swipe the chart to see the rest." } }
                figcaption aria-live="polite" {}
            }
        }
    }
}

impl Svg {
    pub fn file(&self) -> String {
        let document = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(self.width) height=(self.height) viewBox=(self.view_box())
                font-family=(FONTS) stroke-linecap="round" stroke-linejoin="round" {
                rect width="100%" height="100%" fill="white" {} "\n" (PreEscaped(&self.shapes))
            }
            "\n"
        };
        document.into_string()
    }

    fn view_box(&self) -> String {
        let (width, height) = fine((self.width, self.height));
        format!("0 0 {width} {height}")
    }
}
