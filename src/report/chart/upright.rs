//! Plots whose values go up the page: columns, and lines alone or as small multiples.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use plotters::element::ErrorBarOrientV;
use plotters::prelude::*;

use super::font::Font;
use super::frame::{FOOT, Frame, SHADE, usable_marks};
use super::palette::{FAINT, TEXT};
use super::pen::{FINE, Pen, Point};
use super::ruler::{Ruler, ends, extent, mark_ends, reach, usable};
use super::sheet::{Medium, Sheet, Swatch};
use super::{Columns, Lines, Series, Unit};
use crate::report::words;
use crate::stats::{Estimate, Order};

/// More than this cannot be told apart.
const MOST_LINES: usize = 16;
const DASHES: [Option<(f64, f64)>; 5] =
    [None, Some((7.0, 5.0)), Some((0.5, 4.5)), Some((14.0, 5.0)), Some((3.0, 8.0))];

pub fn columns(sheet: &mut Sheet<impl DrawingBackend>, plot: &Columns) -> Option<()> {
    let (low, high) = extent(plot.columns.iter().flat_map(|column| reach(&column.1)))?;
    sheet.paragraph(&plot.y.label, Font::SMALL, FAINT);
    let y = Ruler::round((low.min(0.0), high.max(0.0)), plot.y.unit, 7);
    let x = across(sheet, Ruler::slots(plot.columns.len()), &y);
    let y = upright(sheet, y);
    let labels: Vec<String> = plot.columns.iter().map(|column| column.0.clone()).collect();
    let mut frame = sheet.frame_of_slots(&labels, &x, &y);
    let slot = x.at(1.0) - x.at(0.0);
    let half = if slot < 4.0 { 0.5 } else { (45.0 / slot).min(0.42) };
    for (at, (label, value)) in (0..).map(f64::from).zip(&plot.columns).filter(|(_, it)| usable(it.1.value)) {
        frame.block([(at - half, 0.0), (at + half, value.value)], plot.colour.ink());
        let [low, high] = ends(value);
        frame.whisker((at, low), (at, high), ((half / 2.0).min(4.0 / slot), 0.0));
        let tip = format!("{} {label}: {}", plot.x_label, plot.y.unit.exact(*value));
        sheet.tip([(x.at(at - 0.5), y.pixels.0), (x.at(at + 0.5), y.pixels.1)], [tip]);
    }
    frame.line([(x.low, 0.0), (x.high, 0.0)], Pen::AXIS);
    sheet.caption(&plot.x_label, (x.pixels.0 + x.pixels.1) / 2.0);
    Some(())
}

/// Each panel is a heading and its lines.
pub fn multiples(sheet: &mut Sheet<impl DrawingBackend>, panels: &[(&str, &Lines)]) -> Option<()> {
    let plots = || panels.iter().map(|panel| panel.1);
    let mut pens = Pens::new();
    for series in plots().flat_map(|plot| &plot.series) {
        let ink = series.colour.ink();
        let alike = pens.values().take(MOST_LINES).filter(|pen| pen.ink == ink).count();
        pens.entry((&series.label, ink)).or_insert(Pen {
            ink,
            width: 2.2,
            dashes: DASHES[alike % DASHES.len()],
        });
    }
    let all = pens.len();
    pens.truncate(MOST_LINES);
    let values = plots().flat_map(|plot| points(plot, &pens)).flat_map(|(_, (_, value))| reach(value));
    let (low, high) = extent(values)?;
    let (low, high) =
        extent([low, high].into_iter().chain(plots().flat_map(|plot| mark_ends(&plot.y_marks))))?;
    let first = panels[0].1;
    // Zero anchors the eye, unless it would flatten what there is to see.
    let from_zero = first.y.unit == Unit::Points || low < high * 0.4;
    let y =
        Ruler::round(if from_zero { (low.min(0.0), high.max(0.0)) } else { (low, high) }, first.y.unit, 7);

    let has_lines = plots().any(|plot| plot.joined || plot.categories.is_empty());
    let keys = pens.iter().map(|(&(label, _), pen)| {
        (label, if has_lines { Swatch::Line(*pen) } else { Swatch::Block(pen.ink.into()) })
    });
    let marks = usable_marks(&first.y_marks).map(|mark| {
        (
            &mark.label,
            if mark.from == mark.to { Swatch::Line(Pen::MARK) } else { Swatch::Block(FAINT.mix(SHADE)) },
        )
    });
    sheet.legend(keys.chain(marks));
    sheet.paragraph(&first.y.label, Font::SMALL, FAINT);

    const GUTTER: f64 = 24.0;
    let is_crowded = plots().any(|plot| plot.categories.len() * pens.len().max(4) > 48);
    let side_by_side = if sheet.medium == Medium::Phone || is_crowded { 1 } else { panels.len().min(2) };
    let (left, right, pitch) = (sheet.left, sheet.right, (sheet.room() + GUTTER) / side_by_side as f64);
    let mut shown = 0;
    for row in panels.chunks(side_by_side) {
        let (top, mut bottom) = (sheet.y + if panels.len() > 1 { 8.0 } else { 0.0 }, sheet.y);
        for (index, (heading, plot)) in row.iter().enumerate() {
            (sheet.left, sheet.y) = (left + pitch * index as f64, top);
            sheet.right = sheet.left + pitch - GUTTER;
            sheet.paragraph(heading, Font::GROUP, TEXT);
            panel(sheet, plot, &y, &pens);
            bottom = bottom.max(sheet.y);
        }
        (sheet.left, sheet.right, sheet.y, shown) = (left, right, bottom, shown + row.len());
        if sheet.is_full() {
            break;
        }
    }
    sheet.left_out(pens.len(), all, "line");
    sheet.left_out(shown, panels.len(), "panel");
    Some(())
}

/// A line has one pen in every panel. It is known by its label and its colour.
type Pens<'a> = IndexMap<(&'a String, RGBColor), Pen>;

fn drawn<'a>(plot: &'a Lines, pens: &'a Pens) -> impl Iterator<Item = (&'a Series, Pen)> {
    plot.series.iter().filter_map(|series| Some((series, *pens.get(&(&series.label, series.colour.ink()))?)))
}

fn points<'a>(plot: &'a Lines, pens: &'a Pens) -> impl Iterator<Item = (&'a Series, &'a (f64, Estimate))> {
    drawn(plot, pens)
        .flat_map(|(series, _)| series.points.iter().filter(|it| is_usable(it)).map(move |it| (series, it)))
}

fn is_usable((x, y): &(f64, Estimate)) -> bool {
    usable(*x) && usable(y.value)
}

/// Lays the level axis between the labels of the upright one and the edge, with room for its own last label.
fn across(sheet: &Sheet<impl DrawingBackend>, x: Ruler, y: &Ruler) -> Ruler {
    let spare = (x.widest() / 2.0 - sheet.medium.margin()).max(0.0) + 6.0;
    x.onto(sheet.left + y.widest() + 8.0, sheet.right - spare)
}

fn upright(sheet: &Sheet<impl DrawingBackend>, y: Ruler) -> Ruler {
    y.onto(sheet.y + 8.0 + if sheet.room() < 400.0 { 200.0 } else { 280.0 }, sheet.y + 8.0)
}

fn panel<DB: DrawingBackend>(sheet: &mut Sheet<DB>, plot: &Lines, y: &Ruler, pens: &Pens) {
    let places = || points(plot, pens).map(|(_, point)| point.0);
    // The last step needs room of its own.
    let with_steps = places().chain(places().map(|at| if plot.steps { at + 1.0 } else { at }));
    let x = if plot.categories.is_empty() {
        let (first, last) = extent(with_steps.chain(mark_ends(&plot.x_marks))).unwrap_or_default();
        let mut x = Ruler::round((first, last), Unit::Number, (sheet.room() / 36.0) as usize);
        if first < last {
            (x.low, x.high) = (first - (last - first) * 0.02, last + (last - first) * 0.02);
        }
        let is_whole = places().all(|at| at.fract() == 0.0);
        x.ticks.retain(|(at, label)| (x.low..=x.high).contains(at) && !(is_whole && label.contains('.')));
        Ruler { has_grid: false, ..across(sheet, x, y).thinned() }
    } else {
        across(sheet, Ruler::slots(plot.categories.len()), y)
    };
    sheet.name_marks(&plot.x_marks, &x);
    let y = upright(sheet, y.clone());
    sheet.y = y.pixels.0 + FOOT;
    let mut frame = if plot.categories.is_empty() {
        sheet.frame(&x, &y)
    } else {
        sheet.frame_of_slots(&plot.categories, &x, &y)
    };
    sheet.caption(&plot.x_label, (x.pixels.0 + x.pixels.1) / 2.0);
    frame.line([(x.low, y.low), (x.high, y.low)], Pen::AXIS);
    usable_marks(&plot.x_marks).for_each(|mark| frame.mark((mark.from, y.low), (mark.to, y.high)));
    usable_marks(&plot.y_marks).for_each(|mark| frame.mark((x.low, mark.from), (x.high, mark.to)));

    let count = drawn(plot, pens).count() as f64;
    for (index, (series, pen)) in (0..).map(f64::from).zip(drawn(plot, pens)) {
        let mut points: Vec<_> = series.points.iter().copied().filter(|point| usable(point.0)).collect();
        points.least_first(|point| point.0);
        // A line breaks where a value is undefined.
        for run in points.split_mut(|point| !is_usable(point)).filter(|run| !run.is_empty()) {
            if plot.categories.is_empty() && run.len() > 1 {
                curve(&mut frame, run, pen, plot.steps, &x);
                continue;
            }
            if !plot.categories.is_empty() {
                let apart = (0.7 / count).min(10.0 / (x.at(1.0) - x.at(0.0)));
                run.iter_mut().for_each(|point| point.0 += (index - (count - 1.0) / 2.0) * apart);
            }
            if plot.joined {
                frame.line(run.iter().map(|(at, value)| (*at, value.value)).collect::<Vec<_>>(), pen);
            }
            let style = Pen { width: 1.5, ..pen }.style().filled();
            frame.series::<ErrorBar<f64, f64, ErrorBarOrientV<_, _>>>(run.iter().map(|(at, value)| {
                let [low, high] = ends(value);
                ErrorBar::new_vertical(*at, low, value.value, high, style, (7.0 * FINE) as u32)
            }));
            // A larger dot than the bar's own hides the caps of an interval that is too short to read.
            let dots = run.iter().map(|(at, value)| Circle::new((*at, value.value), 4.5 * FINE, style));
            frame.series::<Circle<Point, f64>>(dots);
        }
    }
    tips(sheet, plot, pens, &x, &y);
}

/// A line in the band of its interval.
fn curve(frame: &mut Frame<impl DrawingBackend>, run: &[(f64, Estimate)], pen: Pen, steps: bool, x: &Ruler) {
    let trace = |height: fn(&Estimate) -> f64| -> Vec<Point> {
        let untils = run.iter().skip(1).map(|point| point.0).chain(run.last().map(|point| point.0 + 1.0));
        let corners =
            run.iter().zip(untils).map(|((at, value), until)| [(*at, height(value)), (until, height(value))]);
        corners.flat_map(|both| both.into_iter().take(if steps { 2 } else { 1 })).collect()
    };
    if run.iter().any(|(_, value)| value.low < value.high) {
        let band =
            trace(|value| ends(value)[0]).into_iter().chain(trace(|value| ends(value)[1]).into_iter().rev());
        frame.series::<Polygon<Point>>([Polygon::new(band.collect::<Vec<_>>(), pen.ink.mix(SHADE))]);
    }
    let path = trace(|value| value.value);
    if !steps && path.windows(2).all(|pair| x.at(pair[1].0) - x.at(pair[0].0) >= 16.0) {
        frame.series::<Circle<Point, f64>>(
            path.iter().map(|&at| Circle::new(at, 3.0 * FINE, pen.ink.filled())),
        );
    }
    frame.line(path, pen);
}

/// One tip for each x, with every line's value there: lines often lie on top of one another.
fn tips(sheet: &mut Sheet<impl DrawingBackend>, plot: &Lines, pens: &Pens, x: &Ruler, y: &Ruler) {
    let mut by_pixel: BTreeMap<i64, (f64, Vec<String>)> = BTreeMap::new();
    for (series, &(at, value)) in points(plot, pens) {
        let (first, lines) = by_pixel.entry(x.at(at) as i64).or_insert_with(|| {
            let place = plot.categories.get(at as usize).cloned().unwrap_or_else(|| words::number(at, 6));
            (at, vec![if plot.x_label.is_empty() { place } else { format!("{}: {place}", plot.x_label) }])
        });
        let name = if series.label.is_empty() { &plot.y.label } else { &series.label };
        lines.extend((*first == at).then(|| format!("{name}: {}", plot.y.unit.exact(value))));
    }
    let (mut columns, mut from) = (by_pixel.into_values().peekable(), x.pixels.0);
    while let Some((at, lines)) = columns.next() {
        let to = columns.peek().map_or(x.pixels.1, |(next, _)| x.at((at + next) / 2.0));
        sheet.tip([(from, y.pixels.0), (to, y.pixels.1)], lines);
        from = to;
    }
}
