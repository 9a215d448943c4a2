//! A chart on plotters' bitmap backend, a strip at a time, so that a tall chart takes no more memory than a short one.

use std::io::Write;

use plotters::prelude::{BitMapBackend, DrawingBackend, FontStyle};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingErrorKind};

use super::Chart;
use super::font::{EM, Font};
use super::pen::{FINE, Point};
use super::sheet::{ENDLESS, Medium, SURE, Sheet};
use crate::report::name::Name;

/// Pixels to a CSS pixel: sharp in print and on a dense screen.
const DENSITY: f64 = 2.0;
const SCALE: f64 = DENSITY / FINE;
const STRIP_ROWS: u32 = 512;

impl Chart {
    pub(super) fn png(&self, names: &[Name]) -> Vec<u8> {
        let measured = self.svg(Medium::Bitmap, names);
        let [width, height] = [measured.width, measured.height].map(|length| (length * DENSITY) as u32);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        // So that a word processor places it at the size that it was painted for.
        let per_metre = (96.0 * DENSITY / 0.0254) as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: png::Unit::Meter,
        }));
        let mut writer = encoder.write_header().expect(SURE);
        let mut stream = writer.stream_writer_with_size(1 << 16).expect(SURE);
        for top in (0..height).step_by(STRIP_ROWS as usize) {
            let rows = STRIP_ROWS.min(height - top);
            let mut pixels = vec![u8::MAX; (width * rows * 3) as usize];
            let bitmap = BitMapBackend::with_buffer(&mut pixels, (width, rows));
            self.paint(&mut Sheet::new(
                Strip { bitmap, top: top.into(), rows: rows.into() },
                Medium::Bitmap,
                names,
            ));
            stream.write_all(&pixels).expect(SURE);
        }
        stream.finish().and_then(|()| writer.finish()).expect(SURE);
        bytes
    }
}

/// The bitmap backend, but for its thick lines, which are jagged, and its letters, which are spaced unevenly.
struct Strip<'a> {
    bitmap: BitMapBackend<'a>,
    top: f64,
    rows: f64,
}

type Fault = <BitMapBackend<'static> as DrawingBackend>::ErrorType;
type Drawn = Result<(), DrawingErrorKind<Fault>>;

impl Strip<'_> {
    fn place(&self, (x, y): BackendCoord) -> Point {
        (f64::from(x) * SCALE, f64::from(y) * SCALE - self.top)
    }

    fn pixel(&self, point: BackendCoord) -> BackendCoord {
        let (x, y) = self.place(point);
        ((x + 0.5).floor() as i32, (y + 0.5).floor() as i32)
    }

    /// Colours what lies within `radius` of a segment.
    fn segment(&mut self, from: BackendCoord, to: BackendCoord, radius: f64, colour: BackendColor) -> Drawn {
        let ((x0, y0), (x1, y1), radius) = (self.place(from), self.place(to), radius * SCALE);
        let (dx, dy, reach) = (x1 - x0, y1 - y0, radius + 1.0);
        for row in (y0.min(y1) - reach).max(0.0) as i32..(y0.max(y1) + reach + 1.0).min(self.rows) as i32 {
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
        Ok(())
    }

    fn blend(&mut self, at: BackendCoord, colour: BackendColor, cover: f64) {
        if cover * colour.alpha > 0.01 {
            self.bitmap.draw_pixel(at, colour.mix(cover.min(1.0))).expect(SURE);
        }
    }
}

impl DrawingBackend for Strip<'_> {
    type ErrorType = Fault;

    fn get_size(&self) -> (u32, u32) {
        ENDLESS
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.bitmap.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.bitmap.present()
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.bitmap.draw_pixel(self.pixel(point), colour)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let (from, to) = (self.pixel(from), self.pixel(to));
        if to.0 > from.0 && to.1 > from.1.max(0) {
            self.bitmap.draw_rect(from, to, style, fill)
        } else {
            Ok(())
        }
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        let corners: Vec<_> = corners.into_iter().map(|corner| self.pixel(corner)).collect();
        self.bitmap.fill_polygon(corners, style)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.segment(from, to, f64::from(style.stroke_width()) / 2.0, style.color())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        Vec::from_iter(path).windows(2).try_for_each(|pair| self.draw_line(pair[0], pair[1], style))
    }

    /// Charts have only filled circles.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        _: bool,
    ) -> Drawn {
        self.segment(centre, centre, radius.into(), style.color())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let font = Font { size: style.size() / EM * SCALE, bold: matches!(style.style(), FontStyle::Bold) };
        let ((x, y), turn) = (self.pixel(at), style.transform());
        let start = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -font.width(text) / 2.0,
            HPos::Right => -font.width(text),
        };
        // As the SVG backend places the baseline.
        let drop = (font.size * if matches!(style.anchor().v_pos, VPos::Top) { 0.76 } else { 0.3 }) as i32;
        let reach = 2.0 * font.size + f64::from(turn.transform(start as i32, 0).1.abs());
        if (-reach..self.rows + reach).contains(&f64::from(y)) {
            font.rasterise(text, start, |along, down, cover| {
                let (dx, dy) = turn.transform(along, down + drop);
                self.blend((x + dx, y + dy), style.color(), cover);
            });
        }
        Ok(())
    }
}
