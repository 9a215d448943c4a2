//! Paints a chart as a PNG file, a strip at a time, so that a tall chart takes no more memory than a short one.

use std::error::Error;
use std::io::Write;

use plotters::prelude::{BitMapBackend, Color, DrawingBackend, RGBColor};

use super::canvas::{Anchor, Canvas, Label, Point, SHADE, Shape};
use super::font::Font;
use super::scale::extent;

/// Pixels to a CSS pixel: sharp in print and on a dense screen.
const DENSITY: f64 = 2.0;
const STRIP_ROWS: usize = 256;

type Outcome = Result<(), Box<dyn Error>>;

pub fn paint(canvas: &Canvas) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(canvas, &mut bytes).expect("an image with a size can always be written to memory");
    bytes
}

fn encode(canvas: &Canvas, bytes: &mut Vec<u8>) -> Outcome {
    let [width, height] = [canvas.width, canvas.y].map(|length| (length.ceil() * DENSITY) as usize);
    let mut encoder = png::Encoder::new(bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    // So that a word processor places it at the size that it was laid out for.
    let per_metre = (96.0 * DENSITY / 0.0254) as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;

    let reaches: Vec<(f64, f64)> = canvas.shapes.iter().map(reach).collect();
    let mut buffer = vec![0; width * STRIP_ROWS * 3];
    for top in (0..height).step_by(STRIP_ROWS) {
        let rows = STRIP_ROWS.min(height - top);
        let pixels = &mut buffer[..width * rows * 3];
        pixels.fill(u8::MAX);
        let mut strip = Strip {
            bitmap: BitMapBackend::with_buffer(pixels, (width as u32, rows as u32)),
            top: top as f64,
        };
        for (shape, (from, to)) in canvas.shapes.iter().zip(&reaches) {
            if to * DENSITY >= top as f64 && from * DENSITY <= (top + rows) as f64 {
                strip.draw(shape)?;
            }
        }
        drop(strip);
        stream.write_all(pixels)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// A shape lies between these heights.
fn reach(shape: &Shape) -> (f64, f64) {
    const SPARE: f64 = 8.0;
    let (top, bottom) = match shape {
        Shape::Block(rect, _) | Shape::Tip(rect, _) => (rect.top, rect.bottom),
        Shape::Shade(points, _) | Shape::Line(points, _) => {
            extent(points.iter().map(|at| at.1)).unwrap_or_default()
        }
        Shape::Dot((_, y), ..) => (*y, *y),
        Shape::Label(label) => (label.bounds().top, label.bounds().bottom),
    };
    (top - SPARE, bottom + SPARE)
}

struct Strip<'a> {
    bitmap: BitMapBackend<'a>,
    top: f64,
}

impl Strip<'_> {
    fn place(&self, (x, y): Point) -> Point {
        (x * DENSITY, y * DENSITY - self.top)
    }

    fn pixel(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.place(point);
        ((x + 0.5).floor() as i32, (y + 0.5).floor() as i32)
    }

    fn draw(&mut self, shape: &Shape) -> Outcome {
        match shape {
            Shape::Block(rect, ink) => {
                let (from, to) = (self.pixel((rect.left, rect.top)), self.pixel((rect.right, rect.bottom)));
                if to.0 > from.0 && to.1 > from.1.max(0) {
                    self.bitmap.draw_rect(from, to, &ink.on_paper(), true)?;
                }
            }
            Shape::Shade(points, ink) => {
                let corners: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
                self.bitmap.fill_polygon(corners, &ink.on_paper().mix(SHADE))?;
            }
            Shape::Line(points, pen) => {
                for stroke in pen.strokes(points) {
                    for pair in stroke.windows(2) {
                        self.segment(pair[0], pair[1], pen.width / 2.0, pen.ink.on_paper());
                    }
                }
            }
            Shape::Dot(at, radius, ink) => self.segment(*at, *at, *radius, ink.on_paper()),
            Shape::Label(label) => self.label(label),
            Shape::Tip(..) => {}
        }
        Ok(())
    }

    /// Colours what lies within `radius` of a segment, with smooth edges, which plotters' thick lines lack.
    fn segment(&mut self, from: Point, to: Point, radius: f64, colour: RGBColor) {
        let ((x0, y0), (x1, y1), radius) = (self.place(from), self.place(to), radius * DENSITY);
        let (dx, dy, reach) = (x1 - x0, y1 - y0, radius + 1.0);
        let rows = self.bitmap.get_size().1 as i32;
        for row in ((y0.min(y1) - reach) as i32).max(0)..rows.min((y0.max(y1) + reach) as i32 + 1) {
            let y = f64::from(row) + 0.5;
            let x_at = |y: f64, level: f64| {
                x0 + dx * if dy == 0.0 { level } else { ((y - y0) / dy).clamp(0.0, 1.0) }
            };
            let (a, b) = (x_at(y - reach, 0.0), x_at(y + reach, 1.0));
            for column in (a.min(b) - reach) as i32..=(a.max(b) + reach) as i32 {
                let (px, py) = (f64::from(column) + 0.5 - x0, y - y0);
                let along = ((px * dx + py * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
                let distance = ((px - along * dx).powi(2) + (py - along * dy).powi(2)).sqrt();
                self.blend((column, row), colour, radius + 0.5 - distance);
            }
        }
    }

    fn label(&mut self, label: &Label) {
        let (bounds, colour) = (label.bounds(), label.ink.on_paper());
        let font = Font { size: label.font.size * DENSITY, ..label.font };
        if label.anchor == Anchor::Hanging {
            let (x, y) = self.pixel((label.at.0 + label.font.drop(), bounds.bottom));
            font.rasterise(&label.text, 0.0, |along, down, cover| {
                self.blend((x + down, y - along), colour, cover)
            });
        } else {
            let (_, y) = self.pixel((0.0, label.at.1 + label.font.drop()));
            let start = bounds.left * DENSITY;
            font.rasterise(&label.text, start, |x, down, cover| self.blend((x, y + down), colour, cover));
        }
    }

    fn blend(&mut self, at: (i32, i32), colour: RGBColor, cover: f64) {
        if cover > 0.01 {
            // The bitmap ignores pixels beyond its edges, and has no other way to fail.
            let _ = self.bitmap.draw_pixel(at, colour.mix(cover.min(1.0)).to_backend_color());
        }
    }
}
