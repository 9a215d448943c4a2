//! A plot's frame: plotters' axes and grid, and the marks and labels that every kind of plot shares.

use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Mark;
use super::font::Font;
use super::palette::{FAINT, GRID, TEXT};
use super::pen::{FINE, Pen, Point, fine};
use super::ruler::{GAP, Ruler, usable};
use super::sheet::{LINE, SURE, Sheet};

/// How opaque an interval's band or a target's is.
pub const SHADE: f64 = 0.2;
/// The room that a frame takes below itself for a line of labels.
pub const FOOT: f64 = 22.0;

/// Its methods take values, not pixels.
pub struct Frame<'a, DB: DrawingBackend + 'a>(ChartContext<'a, DB, Cartesian2d<Ruler, Ruler>>);

impl<'a, DB: DrawingBackend> Sheet<'a, DB> {
    /// Draws the grid and the labels of two rulers that have been given their places.
    pub fn frame(&self, x: &Ruler, y: &Ruler) -> Frame<'a, DB> {
        let ((left, right), (bottom, top)) = (x.pixels, y.pixels);
        let (beside, below) = fine((left, FOOT));
        // plotters leaves an area's last row and column unused.
        let size = fine((right + 1.0 / FINE, bottom - top + FOOT + 1.0 / FINE));
        let mut chart = ChartBuilder::on(&self.root.clone().shrink(fine((0.0, top)), size))
            .y_label_area_size(beside)
            .x_label_area_size(below)
            .build_cartesian_2d(x.clone(), y.clone())
            .expect(SURE);
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(Pen::solid(GRID, 1.0).style()).axis_style(TRANSPARENT);
        mesh.label_style(Font::SMALL.style(FAINT)).set_all_tick_mark_size((3.5 * FINE) as i32);
        if !x.has_grid {
            mesh.disable_x_mesh();
        }
        if !y.has_grid {
            mesh.disable_y_mesh().y_label_style(Font::SMALL.style(TEXT));
        }
        mesh.draw().expect(SURE);
        Frame(chart)
    }

    /// Names upright marks above the plot, on as many lines as keep them apart.
    pub fn name_marks(&mut self, marks: &[Mark], x: &Ruler) {
        let mut on_line: Vec<(f64, f64)> = Vec::new();
        for mark in usable_marks(marks).filter(|mark| !mark.label.is_empty()) {
            let label = self.fit(&mark.label, Font::SMALL, self.room() / 2.0);
            let width = Font::SMALL.width(&label);
            let centre = self.within(x.at((mark.from + mark.to) / 2.0), width);
            let collides = |&(at, other): &(f64, f64)| (at - centre).abs() < (other + width + GAP) / 2.0;
            if on_line.is_empty() || on_line.iter().any(collides) {
                on_line.clear();
                self.y += LINE;
            }
            on_line.push((centre, width));
            self.write(&[label], (centre, self.y - 10.0), Font::SMALL.style(TEXT), HPos::Center);
        }
    }

    /// Draws a frame whose x is an index into `labels`, and moves down past them. Numbers can be thinned out;
    /// words wrap, or else turn on end.
    pub fn frame_of_slots(&mut self, labels: &[String], x: &Ruler, y: &Ruler) -> Frame<'a, DB> {
        const FONT: Font = Font::SMALL;
        let labels: Vec<String> = labels.iter().map(|label| self.fit(label, FONT, 260.0)).collect();
        let slot = x.at(1.0) - x.at(0.0);
        let is_number = |label: &String| label.len() <= 8 && label.parse::<f64>().is_ok();
        let fits = |word: &str| FONT.width(word) + GAP <= slot;
        self.y = y.pixels.0 + FOOT;
        // The last may gather a tail, as "30+" does.
        let is_scale = labels.len() > 2 && labels[..labels.len() - 1].iter().all(is_number);
        if is_scale && labels.iter().all(|label| label.len() <= 8) {
            return self.frame(&x.clone().labelled(labels).thinned(), y);
        }
        let is_level =
            slot >= 110.0 || labels.iter().all(|label| label.split_inclusive([' ', '_']).all(fits));
        let stride = if is_level { 1 } else { (LINE * 0.8 / slot).ceil() as usize };
        let mut depth: f64 = 0.0;
        for (index, label) in labels.into_iter().enumerate().step_by(stride) {
            let (at, top) = (x.at(index as f64), y.pixels.0);
            if is_level {
                let lines = self.wrap(&label, FONT, slot - GAP, 4);
                self.write(&lines, (at, top + 12.0), FONT.style(FAINT), HPos::Center);
                depth = depth.max(LINE * (lines.len() as f64 - 1.0));
            } else {
                depth = depth.max(FONT.width(&label) - 10.0);
                let turned = FONT.style(FAINT).transform(FontTransform::Rotate270);
                self.write(&[label], (at, top + 6.0), turned, HPos::Right);
            }
        }
        self.y += depth;
        self.frame(x, y)
    }
}

impl<DB: DrawingBackend> Frame<'_, DB> {
    pub fn series<E: Drawable<DB>>(&mut self, elements: impl IntoIterator<Item = E>)
    where
        for<'b> &'b E: PointCollection<'b, Point>,
    {
        self.0.draw_series::<_, E, E, _>(elements).expect(SURE);
    }

    pub fn block(&mut self, corners: [Point; 2], ink: impl Color) {
        self.series::<Rectangle<Point>>([Rectangle::new(corners, ink.filled())]);
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.series::<DashedPathElement<_, _>>([pen.along(points.into())]);
    }

    /// A dashed line if the corners are in line, or else a band.
    pub fn mark(&mut self, from: Point, to: Point) {
        if from.0 == to.0 || from.1 == to.1 {
            self.line([from, to], Pen::MARK);
        } else {
            self.block([from, to], FAINT.mix(SHADE));
        }
    }

    /// An interval whose caps reach this far aside. One of no length is an exact value, and is not drawn.
    /// plotters' error bar has a dot, which does not suit the end of a bar.
    pub fn whisker(&mut self, from: Point, to: Point, aside: Point) {
        let cap = |(x, y): Point| [(x, y), (x - aside.0, y - aside.1), (x + aside.0, y + aside.1), (x, y)];
        if from != to {
            self.line([cap(from), cap(to)].concat(), Pen::WHISKER);
        }
    }
}

pub fn usable_marks(marks: &[Mark]) -> impl Iterator<Item = &Mark> {
    marks.iter().filter(|mark| usable(mark.from) && usable(mark.to))
}
