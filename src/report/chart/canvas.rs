//! The shapes of a chart, added from top to bottom. Lengths are CSS pixels.

use super::font::{self, Font};
use super::palette::Ink;
use crate::report::model::Name;
use crate::report::words;
use crate::text;

pub type Point = (f64, f64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    File,
    Page,
    /// The page on a narrow screen: laid out afresh, since shrinking would make the text illegible.
    Phone,
}

#[derive(Debug, Clone, Copy)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn between((x0, y0): Point, (x1, y1): Point) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// Turned to read upwards, ending at its point.
    Hanging,
}

#[derive(Debug, Clone)]
pub struct Label {
    /// The anchor's place on the middle of the line.
    pub at: Point,
    pub text: String,
    pub font: Font,
    pub anchor: Anchor,
    pub ink: Ink,
}

impl Label {
    pub fn bounds(&self) -> Rect {
        let ((x, y), width, half) = (self.at, self.font.width(&self.text), self.font.size / 2.0);
        let from = |left: f64| Rect::between((left, y - half), (left + width, y + half));
        match self.anchor {
            Anchor::Start => from(x),
            Anchor::Middle => from(x - width / 2.0),
            Anchor::End => from(x - width),
            Anchor::Hanging => Rect::between((x - half, y), (x + half, y + width)),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub ink: Ink,
    pub width: f64,
    /// Lengths drawn and skipped in turn. Empty for a solid line.
    pub dashes: &'static [f64],
}

impl Pen {
    pub const GRID: Self = Self::solid(Ink::Grid, 1.0);
    pub const AXIS: Self = Self::solid(Ink::Faint, 1.0);
    pub const WHISKER: Self = Self::solid(Ink::Text, 1.2);
    pub const MARK: Self = Self { ink: Ink::Faint, width: 1.2, dashes: &[4.0, 4.0] };

    pub const fn solid(ink: Ink, width: f64) -> Self {
        Self { ink, width, dashes: &[] }
    }

    /// The stretches of a line that are drawn, for painters that know no dashes.
    pub fn strokes(self, points: &[Point]) -> Vec<Vec<Point>> {
        let (Some(&first), Some(&start)) = (self.dashes.first(), points.first()) else {
            return vec![points.to_vec()];
        };
        let (mut pieces, mut piece, mut at, mut left) = (Vec::new(), vec![start], start, first);
        for &to in &points[1..] {
            loop {
                let length = (to.0 - at.0).hypot(to.1 - at.1);
                if length <= left || length.is_nan() {
                    left -= length;
                    break;
                }
                at = (at.0 + (to.0 - at.0) * left / length, at.1 + (to.1 - at.1) * left / length);
                piece.push(at);
                pieces.push(std::mem::replace(&mut piece, vec![at]));
                left = self.dashes[pieces.len() % self.dashes.len()];
            }
            at = to;
            piece.push(to);
        }
        pieces.push(piece);
        pieces.into_iter().step_by(2).collect()
    }
}

/// How opaque an interval's band or a target's is.
pub const SHADE: f64 = 0.2;

#[derive(Debug, Clone)]
pub enum Shape {
    Block(Rect, Ink),
    /// A see-through polygon.
    Shade(Vec<Point>, Ink),
    Line(Vec<Point>, Pen),
    /// A centre and a radius.
    Dot(Point, f64, Ink),
    Label(Label),
    /// Exact values, shown on the page while the pointer is over this area.
    Tip(Rect, String),
}

pub struct Canvas<'a> {
    pub medium: Medium,
    /// More than the medium's usual width if a plot needed it.
    pub width: f64,
    /// Where the next thing goes; in the end, the height.
    pub y: f64,
    pub shapes: Vec<Shape>,
    names: &'a [Name],
}

impl Medium {
    pub fn width(self) -> f64 {
        if self == Self::Phone { 340.0 } else { 800.0 }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(medium: Medium, names: &'a [Name]) -> Self {
        let mut canvas = Self { medium, width: medium.width(), y: 0.0, shapes: Vec::new(), names };
        canvas.y = canvas.left();
        canvas
    }

    pub fn left(&self) -> f64 {
        if self.medium == Medium::Phone { 10.0 } else { 22.0 }
    }

    pub fn right(&self) -> f64 {
        self.medium.width() - self.left()
    }

    pub fn room(&self) -> f64 {
        self.right() - self.left()
    }

    /// The text as it can be drawn here. A browser has fonts for every script; the files have only ours.
    pub fn clean(&self, raw: &str) -> String {
        let drawable = |c: char| self.medium != Medium::File || font::can_draw(c);
        let mut text = raw.to_owned();
        for name in self.names {
            if text.contains(&name.text) {
                let shown = if text::line(&name.text).chars().all(drawable) { &name.text } else { &name.id };
                text = text.replace(&name.text, &words::short(shown));
            }
        }
        text::line(&text).chars().map(|c| if drawable(c) { c } else { '?' }).collect()
    }

    /// The text cleaned, and cut to fit on one line.
    pub fn fit(&self, raw: &str, font: Font, room: f64) -> String {
        text::elide(&self.clean(raw), room, |text| font.width(text))
    }

    /// The text cleaned and wrapped, with the last of `most` lines cut to fit.
    pub fn wrap(&self, raw: &str, font: Font, room: f64, most: usize) -> Vec<String> {
        let mut lines = text::wrap(&self.clean(raw), room, |text| font.width(text));
        if lines.len() > most {
            let rest = lines.split_off(most - 1).join(" ");
            lines.push(text::elide(&rest, room, |text| font.width(text)));
        }
        lines
    }

    /// Writes across the whole width, and moves down past it.
    pub fn paragraph(&mut self, raw: &str, font: Font, ink: Ink) {
        let lines = self.wrap(raw, font, self.room(), 6);
        let gap = if lines.is_empty() { 0.0 } else { 4.0 };
        for line in lines {
            self.label((self.left(), self.y + font.line_height() / 2.0), line, font, Anchor::Start, ink);
            self.y += font.line_height();
        }
        self.y += gap;
    }

    /// The text must be clean already.
    pub fn label(&mut self, at: Point, text: String, font: Font, anchor: Anchor, ink: Ink) {
        if !text.is_empty() {
            self.shapes.push(Shape::Label(Label { at, text, font, anchor, ink }));
        }
    }

    /// The x nearest to this one at which centred text of this width stays on the canvas.
    pub fn within(&self, x: f64, width: f64) -> f64 {
        x.min(self.width - 2.0 - width / 2.0).max(2.0 + width / 2.0)
    }

    pub fn block(&mut self, from: Point, to: Point, ink: Ink) {
        self.shapes.push(Shape::Block(Rect::between(from, to), ink));
    }

    pub fn shade(&mut self, (x0, y0): Point, (x1, y1): Point) {
        self.shapes.push(Shape::Shade(vec![(x0, y0), (x1, y0), (x1, y1), (x0, y1)], Ink::Faint));
    }

    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.shapes.push(Shape::Line(vec![from, to], pen));
    }

    /// An interval, level or upright, with a cap at each end. One of no length is an exact value, and has none.
    pub fn whisker(&mut self, from: Point, to: Point, cap: f64) {
        if from == to {
            return;
        }
        let (dx, dy) = if from.1 == to.1 { (0.0, cap) } else { (cap, 0.0) };
        self.line(from, to, Pen::WHISKER);
        for (x, y) in [from, to] {
            self.line((x - dx, y - dy), (x + dx, y + dy), Pen::WHISKER);
        }
    }

    pub fn tip(&mut self, from: Point, to: Point, lines: impl IntoIterator<Item = String>) {
        if self.medium != Medium::File {
            let text = lines.into_iter().map(|line| self.clean(&line)).collect::<Vec<_>>().join("\n");
            self.shapes.push(Shape::Tip(Rect::between(from, to), text));
        }
    }
}
