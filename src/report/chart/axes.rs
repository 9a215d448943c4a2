//! What surrounds a plot: legends, and the labels along and above it.

use super::Mark;
use super::canvas::{Anchor, Canvas, Pen, Point};
use super::font::Font;
use super::palette::Ink;
use super::scale::{Scale, usable};

const FONT: Font = Font::SMALL;
const LINE: f64 = 16.0;
/// The least space between labels side by side.
const GAP: f64 = 8.0;

#[derive(Clone, Copy)]
pub enum Swatch {
    Block(Ink),
    Line(Pen),
    Shade,
}

/// Entries flow from left to right, and on to further lines. Those with no label are left out.
pub fn legend<'t>(canvas: &mut Canvas, entries: impl IntoIterator<Item = (&'t String, Swatch)>) {
    let mut x = canvas.left();
    for (label, swatch) in entries.into_iter().filter(|entry| !entry.0.is_empty()) {
        let lead = if matches!(swatch, Swatch::Line(_)) { 26.0 } else { 12.0 };
        let label = canvas.fit(label, FONT, canvas.room() - lead - 6.0);
        let width = lead + 6.0 + FONT.width(&label);
        if x + width > canvas.right() && x > canvas.left() {
            x = canvas.left();
            canvas.y += LINE + 3.0;
        }
        let y = canvas.y + LINE / 2.0;
        match swatch {
            Swatch::Block(ink) => canvas.block((x, y - 6.0), (x + lead, y + 6.0), ink),
            Swatch::Line(pen) => canvas.line((x, y), (x + lead, y), pen),
            Swatch::Shade => canvas.shade((x, y - 6.0), (x + lead, y + 6.0)),
        }
        canvas.label((x + lead + 6.0, y), label, FONT, Anchor::Start, Ink::Text);
        x += width + 18.0;
    }
    if x > canvas.left() {
        canvas.y += LINE + 10.0;
    }
}

pub fn usable_marks(marks: &[Mark]) -> impl Iterator<Item = &Mark> {
    marks.iter().filter(|mark| usable(mark.from) && usable(mark.to))
}

/// Draws a mark from corner to corner: a line if they are in line, or else a band.
pub fn mark(canvas: &mut Canvas, from: Point, to: Point) {
    if from.0 == to.0 || from.1 == to.1 { canvas.line(from, to, Pen::MARK) } else { canvas.shade(from, to) }
}

/// Names upright marks above the plot, on as many lines as keep them apart.
pub fn mark_labels(canvas: &mut Canvas, marks: &[Mark], x: &Scale) {
    let mut lanes: Vec<Vec<(f64, String)>> = Vec::new();
    for mark in usable_marks(marks).filter(|mark| !mark.label.is_empty()) {
        let label = canvas.fit(&mark.label, FONT, canvas.room() / 2.0);
        let centre = canvas.within(x.at((mark.from + mark.to) / 2.0), FONT.width(&label));
        let is_clear = |(at, other): &(f64, String)| {
            (at - centre).abs() >= (FONT.width(other) + FONT.width(&label)) / 2.0 + GAP / 2.0
        };
        match lanes.iter_mut().find(|lane| lane.iter().all(is_clear)) {
            Some(lane) => lane.push((centre, label)),
            None => lanes.push(vec![(centre, label)]),
        }
    }
    for lane in lanes.into_iter().rev() {
        for (centre, label) in lane {
            canvas.label((centre, canvas.y + LINE / 2.0 - 2.0), label, FONT, Anchor::Middle, Ink::Text);
        }
        canvas.y += LINE;
    }
}

/// Writes labels in a line at these places, from left to right: every one, or every second, and so on, as fits.
pub fn along(canvas: &mut Canvas, labels: Vec<(f64, String)>) {
    let spans: Vec<(f64, f64)> = labels
        .iter()
        .map(|(x, label)| (canvas.within(*x, FONT.width(label)), FONT.width(label) / 2.0))
        .collect();
    // 5, 10, 15 reads better than 1, 6, 11.
    let is_multiple = |label: &str, of: usize| label.parse::<usize>().is_ok_and(|n| n.is_multiple_of(of));
    let start =
        |stride| labels.iter().take(stride).position(|label| is_multiple(&label.1, stride)).unwrap_or(0);
    let fits = |&stride: &usize| {
        let kept = || spans.iter().skip(start(stride)).step_by(stride);
        kept().zip(kept().skip(1)).all(|(a, b)| a.0 + a.1 + GAP <= b.0 - b.1)
    };
    let strides = (0..9).flat_map(|power| [1, 2, 5].map(|n| n * 10usize.pow(power)));
    let stride = strides.into_iter().find(fits).unwrap_or(usize::MAX);
    let start = start(stride);
    for ((_, label), (x, _)) in labels.into_iter().zip(&spans).skip(start).step_by(stride) {
        canvas.label((*x, canvas.y + 12.0), label, FONT, Anchor::Middle, Ink::Faint);
    }
    canvas.y += 22.0;
}

/// Names slots of equal width from beneath. Numbers can be thinned out; words wrap, or else turn on end.
pub fn slots<'t>(canvas: &mut Canvas, labels: impl Iterator<Item = &'t String>, left: f64, slot: f64) {
    let labels: Vec<(f64, String)> = labels
        .enumerate()
        .map(|(i, label)| (left + slot * (i as f64 + 0.5), canvas.fit(label, FONT, 240.0)))
        .collect();
    let is_number = |label: &str| label.len() <= 8 && label.trim_end_matches('+').parse::<f64>().is_ok();
    let fits = |text: &str| FONT.width(text) + GAP <= slot;
    // The last may gather a tail, as "30 or more" does.
    let are_numbers = labels.len() > 2 && labels[..labels.len() - 1].iter().all(|label| is_number(&label.1));
    if are_numbers || labels.iter().all(|label| fits(&label.1)) {
        along(canvas, labels);
    } else if slot >= 110.0 || labels.iter().all(|label| label.1.split(' ').all(fits)) {
        let mut most = 0;
        for (x, label) in labels {
            for (index, line) in canvas.wrap(&label, FONT, slot - GAP, 3).into_iter().enumerate() {
                canvas.label(
                    (x, canvas.y + 12.0 + LINE * index as f64),
                    line,
                    FONT,
                    Anchor::Middle,
                    Ink::Faint,
                );
                most = most.max(index);
            }
        }
        canvas.y += 22.0 + LINE * most as f64;
    } else {
        let mut longest: f64 = 0.0;
        for (x, label) in labels.into_iter().step_by(stride(slot)) {
            let label = canvas.fit(&label, FONT, 150.0);
            longest = longest.max(FONT.width(&label));
            canvas.label((x, canvas.y + 6.0), label, FONT, Anchor::Hanging, Ink::Faint);
        }
        canvas.y += longest + 12.0;
    }
}

/// Of lines of text this far apart, one in how many can be written?
pub fn stride(pitch: f64) -> usize {
    ((FONT.size + 1.0) / pitch).ceil().max(1.0) as usize
}

/// Names the level axis, centred under the plot.
pub fn title(canvas: &mut Canvas, label: &str, centre: f64) {
    for line in canvas.wrap(label, FONT, canvas.room(), 3) {
        let x = canvas.within(centre, FONT.width(&line) + 2.0 * GAP);
        canvas.label((x, canvas.y + LINE / 2.0 + 2.0), line, FONT, Anchor::Middle, Ink::Faint);
        canvas.y += LINE;
    }
}
