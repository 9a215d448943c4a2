//! Plots whose values go up the page: columns and lines.

use std::collections::BTreeMap;

use super::axes::{self, Swatch};
use super::canvas::{Anchor, Canvas, Medium, Pen, Point, Rect, Shape};
use super::font::Font;
use super::palette::Ink;
use super::scale::{Scale, extent, mark_ends, reach, usable};
use super::{Axis, Columns, Lines, Series, Unit};
use crate::report::words;
use crate::stats::Estimate;

const DASHES: [&[f64]; 5] = [&[], &[7.0, 5.0], &[0.5, 4.5], &[9.0, 4.5, 0.5, 4.5], &[3.0, 8.0]];

pub fn columns(canvas: &mut Canvas, plot: &Columns) -> Option<()> {
    let (low, high) = extent(plot.columns.iter().flat_map(|column| reach(&column.1)))?;
    let (y, left) = upright_axis(canvas, &plot.y, (low.min(0.0), high.max(0.0)));
    let (y, area) = grid(canvas, y, left);
    let slot = area.width() / plot.columns.len() as f64;
    let half = if slot < 4.0 { slot / 2.0 } else { (slot * 0.42).min(45.0) };
    for (index, (label, value)) in
        plot.columns.iter().enumerate().filter(|(_, column)| usable(column.1.value))
    {
        let x = left + slot * (index as f64 + 0.5);
        canvas.block((x - half, y.at(0.0)), (x + half, y.at(value.value)), Ink::Of(plot.colour));
        let (low, high) = y.interval(value);
        // Whiskers with no length to speak of would only blacken a row of thin columns.
        if slot >= 4.0 || low - high >= 2.0 {
            canvas.whisker((x, low), (x, high), (half / 2.0).min(4.0));
        }
        let tip = format!("{} {label}: {}", plot.x_label, plot.y.unit.exact(*value));
        canvas.tip((x - slot / 2.0, area.top), (x + slot / 2.0, area.bottom), [tip]);
    }
    canvas.line((left, y.at(0.0)), (area.right, y.at(0.0)), Pen::AXIS);
    axes::slots(canvas, plot.columns.iter().map(|column| &column.0), left, slot);
    axes::title(canvas, &plot.x_label, (left + area.right) / 2.0);
    Some(())
}

pub fn lines(canvas: &mut Canvas, plot: &Lines) -> Option<()> {
    let points = || plot.series.iter().flat_map(|series| &series.points).filter(|point| is_drawn(point));
    let (first, last) = extent(points().map(|point| point.0))?;
    let (low, high) = extent(points().flat_map(|point| reach(&point.1)).chain(mark_ends(&plot.y_marks)))?;
    // Zero anchors the eye, unless it would flatten what there is to see.
    let from_zero = plot.y.unit == Unit::Points || low < high * 0.4;
    let span = if from_zero { (low.min(0.0), high.max(0.0)) } else { (low, high) };

    let pens = pens(&plot.series);
    let keys = plot.series.iter().zip(&pens).map(|(series, pen)| {
        (&series.label, if plot.categories.is_empty() { Swatch::Line(*pen) } else { Swatch::Block(pen.ink) })
    });
    let marks = axes::usable_marks(&plot.y_marks).map(|mark| {
        (&mark.label, if mark.from == mark.to { Swatch::Line(Pen::MARK) } else { Swatch::Shade })
    });
    axes::legend(canvas, keys.chain(marks));

    let (y, left) = upright_axis(canvas, &plot.y, span);
    let (right, slots) = (canvas.right() - 4.0, plot.categories.len() as f64);
    let x = if plot.categories.is_empty() {
        // The last step needs room of its own.
        let last = if plot.steps { last + 1.0 } else { last };
        let span = extent([first, last].into_iter().chain(mark_ends(&plot.x_marks)))?;
        let least_step = if points().all(|point| point.0.fract() == 0.0) { 1.0 } else { 0.0 };
        Scale::tight(span, Unit::Number, (right - left) / 36.0, least_step).onto(left + 10.0, right - 10.0)
    } else {
        Scale::tight((-0.5, slots - 0.5), Unit::Number, 1.0, 1.0).onto(left, right)
    };
    axes::mark_labels(canvas, &plot.x_marks, &x);
    let (y, area) = grid(canvas, y, left);
    canvas.line((left, area.bottom), (right, area.bottom), Pen::AXIS);
    for mark in axes::usable_marks(&plot.x_marks) {
        axes::mark(canvas, (x.at(mark.from), area.top), (x.at(mark.to), area.bottom));
    }
    for mark in axes::usable_marks(&plot.y_marks) {
        axes::mark(canvas, (left, y.at(mark.from)), (right, y.at(mark.to)));
    }

    for (index, (series, pen)) in plot.series.iter().zip(pens).enumerate() {
        if plot.categories.is_empty() {
            curve(canvas, series, pen, plot.steps, &x, &y);
        } else {
            let count = plot.series.len() as f64;
            let aside = (index as f64 - (count - 1.0) / 2.0) * (area.width() / slots * 0.7 / count).min(14.0);
            for (at, value) in series.points.iter().filter(|point| is_drawn(point)) {
                lone_point(canvas, x.at(*at) + aside, value, pen.ink, &y);
            }
        }
    }
    tips(canvas, plot, &x, area);
    if plot.categories.is_empty() {
        axes::along(canvas, x.ticks());
    } else {
        axes::slots(canvas, plot.categories.iter(), left, area.width() / slots);
    }
    axes::title(canvas, &plot.x_label, (left + right) / 2.0);
    Some(())
}

fn is_drawn((x, y): &(f64, Estimate)) -> bool {
    usable(*x) && usable(y.value)
}

fn pens(all: &[Series]) -> Vec<Pen> {
    let pen = |(index, series): (usize, &Series)| {
        let alike = all[..index].iter().filter(|earlier| earlier.colour == series.colour).count();
        Pen { ink: Ink::Of(series.colour), width: 2.2, dashes: DASHES[alike % DASHES.len()] }
    };
    all.iter().enumerate().map(pen).collect()
}

/// Names the axis above it, where it reads level. Gives its scale, and the left edge of the plot.
fn upright_axis(canvas: &mut Canvas, axis: &Axis, span: (f64, f64)) -> (Scale, f64) {
    canvas.paragraph(&axis.label, Font::SMALL, Ink::Faint);
    canvas.y += 6.0;
    let scale = Scale::round(span, axis.unit, 6.0);
    let labels = Font::SMALL.widest(scale.ticks().iter().map(|tick| &tick.1));
    (scale, canvas.left() + labels + 8.0)
}

/// Takes the plot's room on the canvas, and rules it.
fn grid(canvas: &mut Canvas, y: Scale, left: f64) -> (Scale, Rect) {
    let height = if canvas.medium == Medium::Phone { 200.0 } else { 280.0 };
    let area = Rect::between((left, canvas.y + 2.0), (canvas.right() - 4.0, canvas.y + 2.0 + height));
    let y = y.onto(area.bottom, area.top);
    for (at, label) in y.ticks() {
        canvas.line((left, at), (area.right, at), Pen::GRID);
        canvas.label((left - 8.0, at), label, Font::SMALL, Anchor::End, Ink::Faint);
    }
    canvas.y = area.bottom + 1.0;
    (y, area)
}

/// A line in its band. It breaks where a value is undefined.
fn curve(canvas: &mut Canvas, series: &Series, pen: Pen, steps: bool, x: &Scale, y: &Scale) {
    let mut points: Vec<_> = series.points.iter().copied().filter(|point| usable(point.0)).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    for run in points.split(|point| !is_drawn(point)).filter(|run| !run.is_empty()) {
        if let [(at, value)] = run {
            lone_point(canvas, x.at(*at), value, pen.ink, y);
            continue;
        }
        let trace = |height: &dyn Fn(&Estimate) -> f64| {
            let mut path: Vec<Point> = Vec::new();
            for (at, value) in run {
                if let Some(&(_, before)) = path.last().filter(|_| steps) {
                    path.push((x.at(*at), before));
                }
                path.push((x.at(*at), height(value)));
            }
            if let Some((at, value)) = run.last().filter(|_| steps) {
                path.push((x.at(at + 1.0), height(value)));
            }
            path
        };
        if run.iter().any(|(_, value)| value.low < value.high) {
            let mut band = trace(&|value| y.interval(value).0);
            band.extend(trace(&|value| y.interval(value).1).into_iter().rev());
            canvas.shapes.push(Shape::Shade(band, pen.ink));
        }
        let path = trace(&|value| y.at(value.value));
        if !steps && path.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 16.0) {
            canvas.shapes.extend(path.iter().map(|&point| Shape::Dot(point, 3.0, pen.ink)));
        }
        canvas.shapes.push(Shape::Line(path, pen));
    }
}

fn lone_point(canvas: &mut Canvas, x: f64, value: &Estimate, ink: Ink, y: &Scale) {
    let (low, high) = y.interval(value);
    canvas.whisker((x, low), (x, high), 4.0);
    canvas.shapes.push(Shape::Dot((x, y.at(value.value)), 5.0, ink));
}

/// One tip for each x, with every line's value there: lines often lie on top of one another.
fn tips(canvas: &mut Canvas, plot: &Lines, x: &Scale, area: Rect) {
    let mut by_pixel: BTreeMap<i64, (f64, Vec<String>)> = BTreeMap::new();
    for series in &plot.series {
        let name = if series.label.is_empty() { &plot.y.label } else { &series.label };
        for (at, value) in series.points.iter().filter(|point| is_drawn(point)) {
            let (first, lines) = by_pixel.entry(x.at(*at) as i64).or_insert_with(|| {
                let place =
                    plot.categories.get(*at as usize).cloned().unwrap_or_else(|| words::number(*at, 6));
                (*at, vec![format!("{}: {place}", plot.x_label)])
            });
            if first == at {
                lines.push(format!("{name}: {}", plot.y.unit.exact(*value)));
            }
        }
    }
    let places: Vec<f64> = by_pixel.values().map(|(at, _)| x.at(*at)).collect();
    let mut from = area.left;
    for (index, (_, lines)) in by_pixel.into_values().enumerate() {
        let to = places.get(index + 1).map_or(area.right, |next| (places[index] + next) / 2.0);
        canvas.tip((from, area.top), (to, area.bottom), lines);
        from = to;
    }
}
