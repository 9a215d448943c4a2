//! The sheet that a chart is painted on from top to bottom, and the words around its plots. Lengths are CSS pixels.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::font::{self, Font};
use super::palette::{FAINT, TEXT};
use super::pen::{Pen, Point, fine};
use crate::report::name::Name;
use crate::report::words;
use crate::text;

/// No panel or row begins below this.
pub const TALLEST: f64 = 4000.0;
/// The size that backends give for themselves. A chart is then cut to what was painted.
pub const ENDLESS: (u32, u32) = (1 << 20, 1 << 20);
pub const LINE: f64 = 16.0;
pub const SURE: &str = "drawing in memory with a built-in font cannot fail";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Wide,
    /// As wide, but with no font other than ours.
    Bitmap,
    /// The page on a narrow screen: painted afresh, since shrinking would make the text illegible.
    Phone,
}

impl Medium {
    pub fn width(self) -> f64 {
        if self == Self::Phone { 340.0 } else { 800.0 }
    }

    pub fn margin(self) -> f64 {
        if self == Self::Phone { 10.0 } else { 22.0 }
    }
}

/// Exact values, shown on the page while the pointer is between these corners.
pub struct Tip {
    pub corners: [Point; 2],
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Swatch {
    Block(RGBAColor),
    Line(Pen),
}

pub struct Sheet<'a, DB: DrawingBackend + 'a> {
    pub root: DrawingArea<DB, Shift>,
    pub medium: Medium,
    /// The edges of the column that is being painted.
    pub left: f64,
    pub right: f64,
    /// Where the next thing goes; in the end, the height.
    pub y: f64,
    /// More than the medium's if a plot needed it.
    pub width: f64,
    pub tips: Vec<Tip>,
    names: &'a [Name],
}

impl<'a, DB: DrawingBackend> Sheet<'a, DB> {
    pub fn new(backend: DB, medium: Medium, names: &'a [Name]) -> Self {
        let (root, width, margin) = (backend.into_drawing_area(), medium.width(), medium.margin());
        Self { root, medium, left: margin, right: width - margin, y: margin, width, tips: Vec::new(), names }
    }

    pub fn room(&self) -> f64 {
        self.right - self.left
    }

    /// Whether it is too late for another panel, which needs room for its first rows.
    pub fn is_full(&self) -> bool {
        self.y > TALLEST - 500.0
    }

    pub fn left_out(&mut self, shown: usize, all: usize, noun: &str) {
        if shown < all {
            let (more, all) = (words::count((all - shown) as u64), words::counted(all as u64, noun));
            self.y += 6.0;
            self.paragraph(&format!("Left out for room: the last {more} of {all}."), Font::SMALL, TEXT);
        }
    }

    /// The text as it can be drawn here. A browser has fonts for every script; a bitmap has only ours.
    pub fn clean(&self, raw: &str) -> String {
        let drawable = |c: char| self.medium != Medium::Bitmap || font::can_draw(c);
        let mut text = raw.to_owned();
        for name in self.names.iter().filter(|name| raw.contains(&name.text)) {
            let shown = if text::line(&name.text).chars().all(drawable) { &name.text } else { &name.id };
            text = text.replace(&name.text, &words::short(shown));
        }
        text::line(&text).chars().map(|c| if drawable(c) { c } else { '?' }).collect()
    }

    /// The text cleaned, and shortened to fit on one line.
    pub fn fit(&self, raw: &str, font: Font, room: f64) -> String {
        text::elide(&self.clean(raw), room, |text| font.width(text))
    }

    /// The text cleaned and wrapped, with the last of `most` lines shortened to fit.
    pub fn wrap(&self, raw: &str, font: Font, room: f64, most: usize) -> Vec<String> {
        let mut lines = text::wrap(&self.clean(raw), room, |text| font.width(text));
        if lines.len() > most {
            let rest = lines.split_off(most - 1).join(" ");
            lines.push(text::elide(&rest, room, |text| font.width(text)));
        }
        lines
    }

    /// Writes clean lines downwards. `y` is the middle of the first.
    pub fn write(&self, lines: &[String], (x, y): Point, style: TextStyle, side: HPos) {
        let style = style.pos(Pos::new(side, VPos::Center));
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            self.root.draw_text(line, &style, fine((x, y + LINE * index as f64))).expect(SURE);
        }
    }

    /// Writes across the column, and moves down past it.
    pub fn paragraph(&mut self, raw: &str, font: Font, ink: RGBColor) {
        for line in self.wrap(raw, font, self.room(), 6) {
            self.write(&[line], (self.left, self.y + font.line_height() / 2.0), font.style(ink), HPos::Left);
            self.y += font.line_height();
        }
        self.y += if raw.is_empty() { 0.0 } else { 4.0 };
    }

    /// The x nearest to this one at which centred text of this width stays in the column.
    pub fn within(&self, x: f64, width: f64) -> f64 {
        x.min(self.right.max(self.width - self.medium.margin()) - width / 2.0).max(self.left + width / 2.0)
    }

    /// Names the level axis, centred under its plot.
    pub fn caption(&mut self, label: &str, centre: f64) {
        let lines = self.wrap(label, Font::SMALL, self.room(), 3);
        let x = self.within(centre, Font::SMALL.widest(&lines));
        self.write(&lines, (x, self.y + 10.0), Font::SMALL.style(FAINT), HPos::Center);
        self.y += LINE * lines.len() as f64;
    }

    /// In as many columns as fit, since plotters' legend has one. Entries with no label are left out.
    pub fn legend<'t>(&mut self, entries: impl IntoIterator<Item = (&'t String, Swatch)>) {
        const SWATCH: f64 = 24.0;
        const GAP: f64 = 20.0;
        let entries: Vec<(String, Swatch)> = (entries.into_iter().filter(|(label, _)| !label.is_empty()))
            .map(|(label, swatch)| (self.fit(label, Font::SMALL, self.room() - SWATCH - 6.0), swatch))
            .collect();
        let width = |column: &[(String, Swatch)]| {
            SWATCH + 6.0 + Font::SMALL.widest(column.iter().map(|it| &it.0)) + GAP
        };
        let fits = |&rows: &usize| entries.chunks(rows).map(width).sum::<f64>() <= self.room() + GAP + 0.01;
        let Some(rows) = (1..=entries.len()).find(fits) else { return };
        let mut x = self.left;
        for column in entries.chunks(rows) {
            let mut key = ChartBuilder::on(&self.root).build_cartesian_2d(0..1, 0..1).expect(SURE);
            for &(ref label, swatch) in column {
                let (long, half) = fine((SWATCH, 6.0));
                key.draw_series(None::<Pixel<(i32, i32)>>).expect(SURE).label(label).legend(move |(x, y)| {
                    match swatch {
                        Swatch::Block(ink) => {
                            Rectangle::new([(x, y - half), (x + long, y + half)], ink.filled()).into_dyn()
                        }
                        Swatch::Line(pen) => pen.along(vec![(x, y), (x + long, y)]).into_dyn(),
                    }
                });
            }
            let (corner, lead) = (fine((x, self.y + 3.0)), fine((SWATCH + 6.0, 0.0)).0);
            (key.configure_series_labels().position(SeriesLabelPosition::Coordinate(corner.0, corner.1)))
                .margin(0)
                .legend_area_size(lead)
                .label_font(Font::SMALL.style(TEXT))
                .draw()
                .expect(SURE);
            x += width(column);
        }
        self.y += rows as f64 * Font::SMALL.size * font::EM * 1.25 + 8.0;
    }

    /// `text` may have several lines.
    pub fn tip(&mut self, corners: [Point; 2], text: impl IntoIterator<Item = String>) {
        if self.medium != Medium::Bitmap {
            let text = text.into_iter().map(|line| self.clean(&line)).collect::<Vec<_>>().join("\n");
            self.tips.push(Tip { corners, text });
        }
    }
}
