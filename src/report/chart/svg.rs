//! Paints a chart as an SVG file.

use plotters::prelude::{Color, DrawingBackend, FontStyle, FontTransform, IntoFont, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Anchor, Canvas, Point, SHADE, Shape};
use super::font::FAMILY;
use super::palette::Ink;

/// plotters takes whole coordinates, so we draw larger and let the view box shrink it.
const FINE: f64 = 10.0;
/// plotters divides a font's size by this.
const EM: f64 = 1.24;

pub fn paint(canvas: &Canvas) -> String {
    let (width, height) = (canvas.width.ceil(), canvas.y.ceil());
    let size = ((width * FINE) as u32, (height * FINE) as u32);
    let mut svg = String::new();
    draw(canvas, SVGBackend::with_string(&mut svg, size)).expect("writing to a string cannot fail");
    let attributes = |width: f64, height: f64| format!(r#"width="{width}" height="{height}""#);
    let root = attributes(width, height) + r#" stroke-linecap="round" stroke-linejoin="round""#;
    svg.replacen(&attributes(size.0.into(), size.1.into()), &root, 1)
}

fn draw(canvas: &Canvas, mut svg: SVGBackend) -> Result<(), Box<dyn std::error::Error>> {
    let fine = |(x, y): Point| ((x * FINE).round() as i32, (y * FINE).round() as i32);
    svg.draw_rect((0, 0), fine((canvas.width.ceil(), canvas.y.ceil())), &Ink::Paper.on_paper(), true)?;
    for shape in &canvas.shapes {
        match shape {
            Shape::Block(rect, ink) => {
                svg.draw_rect(
                    fine((rect.left, rect.top)),
                    fine((rect.right, rect.bottom)),
                    &ink.on_paper(),
                    true,
                )?;
            }
            Shape::Shade(points, ink) => {
                svg.fill_polygon(points.iter().copied().map(fine), &ink.on_paper().mix(SHADE))?;
            }
            Shape::Line(points, pen) => {
                let style = pen.ink.on_paper().stroke_width((pen.width * FINE) as u32);
                for stroke in pen.strokes(points) {
                    svg.draw_path(stroke.into_iter().map(fine), &style)?;
                }
            }
            Shape::Dot(at, radius, ink) => {
                svg.draw_circle(fine(*at), (radius * FINE) as u32, &ink.on_paper(), true)?
            }
            Shape::Label(label) => {
                let weight = if label.font.bold { FontStyle::Bold } else { FontStyle::Normal };
                let (anchor, turn) = match label.anchor {
                    Anchor::Start => (HPos::Left, FontTransform::None),
                    Anchor::Middle => (HPos::Center, FontTransform::None),
                    Anchor::End => (HPos::Right, FontTransform::None),
                    Anchor::Hanging => (HPos::Right, FontTransform::Rotate270),
                };
                let font = (FAMILY, label.font.size * FINE * EM, weight).into_font().transform(turn);
                let style = font.color(&label.ink.on_paper()).pos(Pos::new(anchor, VPos::Center));
                svg.draw_text(&label.text, &style, fine(label.at))?;
            }
            Shape::Tip(..) => {}
        }
    }
    Ok(svg.present()?)
}
