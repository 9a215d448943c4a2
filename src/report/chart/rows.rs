//! Plots with a level bar for each row. They grow downwards.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::Font;
use super::frame::{FOOT, Frame, usable_marks};
use super::palette::{self, PAPER, TEXT};
use super::pen::{FINE, Pen, Point};
use super::ruler::{Ruler, ends, extent, mark_ends, reach, usable};
use super::sheet::{LINE, Medium, Sheet, Swatch, TALLEST};
use super::{Axis, Bars, Mark, Stacks};
use crate::report::words;

/// More rows than this never fit.
const MOST_ROWS: usize = 200;

pub fn bars<DB: DrawingBackend>(sheet: &mut Sheet<DB>, plot: &Bars) -> Option<()> {
    let unit = plot.axis.unit;
    let values = plot.bars.iter().flat_map(|bar| reach(&bar.value).chain(bar.strip.iter().copied()));
    let (low, high) = extent(values)?;
    let span = extent([low, high, 0.0].into_iter().chain(mark_ends(&plot.marks)))?;
    sheet.legend(plot.legend.iter().map(|(label, colour)| (label, Swatch::Block(colour.ink().into()))));
    let rows = plot.bars.iter().map(|bar| {
        let figure = if usable(bar.value.value) { unit.figure(bar.value) } else { words::percent(f64::NAN) };
        Row { group: &bar.group, label: &bar.label, figure }
    });
    draw(sheet, rows.collect(), span, &plot.axis, &plot.marks, |sheet, frame, Track { row, y, half, .. }| {
        let bar = &plot.bars[row];
        let (value, [low, high], ink) = (bar.value.value, ends(&bar.value), bar.colour.ink());
        if !usable(value) {
            return;
        }
        if bar.strip.is_empty() {
            frame.block([(0.0, y - half), (value, y + half)], ink);
        } else {
            // Steps of the golden ratio scatter the dots evenly, so that equal values do not hide one another.
            let aside = |index: u32| ((f64::from(index) * 0.618 + 0.5).fract() * 2.0 - 1.0) * (half - 2.0);
            let dots = (0..).zip(&bar.strip).filter(|(_, value)| usable(**value));
            let dot =
                |(index, &value)| Circle::new((value, y + aside(index)), 3.0 * FINE, ink.mix(0.6).filled());
            frame.series::<Circle<Point, f64>>(dots.map(dot));
            frame.line([(value, y - half), (value, y + half)], Pen::solid(TEXT, 2.4));
        }
        frame.whisker((low, y), (high, y), (0.0, 4.0));
        let group = if bar.group.is_empty() { String::new() } else { format!("{}, ", bar.group) };
        let tip = format!("{group}{}: {}", bar.label, unit.exact(bar.value));
        sheet.tip([(sheet.left, y - half - 3.0), (sheet.right, y + half + 3.0)], [tip]);
    });
    Some(())
}

pub fn stacks<DB: DrawingBackend>(sheet: &mut Sheet<DB>, plot: &Stacks) -> Option<()> {
    let shows = |share: &f64| usable(*share) && *share > 0.0;
    let totals = plot.rows.iter().map(|row| row.1.iter().take(plot.parts.len()).copied().filter(shows).sum());
    let (_, most) = extent(totals).filter(|(_, most)| *most > 0.0)?;
    sheet.legend(plot.parts.iter().map(|(label, colour)| (label, Swatch::Block(colour.ink().into()))));
    let rows = plot.rows.iter().map(|(label, _)| Row { group: "", label, figure: String::new() }).collect();
    draw(
        sheet,
        rows,
        (0.0, most),
        &Axis::percent(&plot.x_label),
        &[],
        |sheet, frame, Track { row, x, y, half }| {
            let (label, shares) = &plot.rows[row];
            let mut sum = 0.0;
            for ((part, colour), &share) in plot.parts.iter().zip(shares).filter(|(_, share)| shows(share)) {
                let (from, to, figure) = (x.at(sum), x.at(sum + share), words::percent_to(share, 0));
                frame.block([(sum, y - half), (sum + share, y + half)], colour.ink());
                if sum > 0.0 && to - from > 2.0 {
                    frame.line([(sum, y - half), (sum, y + half)], Pen::solid(PAPER, 1.0));
                }
                if Font::SMALL.width(&figure) + 6.0 <= to - from {
                    let style = Font::SMALL.style(palette::legible_on(colour.ink()));
                    sheet.write(&[figure], ((from + to) / 2.0, y), style, HPos::Center);
                }
                let tip = format!("{label}, {part}: {}", words::percent_to(share, 3));
                sheet.tip([(from, y - half), (to, y + half)], [tip]);
                sum += share;
            }
        },
    );
    Some(())
}

struct Row<'a> {
    group: &'a str,
    label: &'a str,
    figure: String,
}

/// Where a row's bar goes: its middle and half its height, in pixels, which are also the frame's y.
struct Track<'a> {
    row: usize,
    x: &'a Ruler,
    y: f64,
    half: f64,
}

/// Writes the words of each row and gives it a frame, in which `bar` draws.
fn draw<'a, DB: DrawingBackend>(
    sheet: &mut Sheet<'a, DB>,
    rows: Vec<Row>,
    span: (f64, f64),
    axis: &Axis,
    marks: &[Mark],
    bar: impl Fn(&mut Sheet<'a, DB>, &mut Frame<'a, DB>, Track),
) {
    const FONT: Font = Font::LABEL;
    // A phone has no room beside a bar, so the words go above it.
    let above = sheet.medium == Medium::Phone;
    let words = |row: &Row| {
        let figure = sheet.fit(&row.figure, Font::SMALL, 190.0);
        let room = if above { sheet.room() - Font::SMALL.width(&figure) - 10.0 } else { 250.0 };
        (sheet.wrap(row.label, FONT, room, 3), figure)
    };
    let (labels, figures): (Vec<_>, Vec<_>) = rows.iter().take(MOST_ROWS).map(words).unzip();
    let beside = |words: f64| if above { 0.0 } else { words + 12.0 };
    let left = sheet.left + beside(FONT.widest(labels.iter().flatten()));
    let right = sheet.right - beside(Font::SMALL.widest(&figures));
    let x = Ruler::round(span, axis.unit, ((right - left) / 55.0).min(8.0) as usize + 1);
    let overhang = x.widest() / 2.0 + 2.0;
    let x = x.onto(left.max(overhang), right.min(sheet.medium.width() - overhang)).thinned();
    sheet.name_marks(marks, &x);

    let half: f64 = if rows.len() <= 6 && !above { 13.0 } else { 8.0 };
    // The rows share one axis, under the last.
    let grid = Ruler { ticks: x.ticks.iter().map(|(at, _)| (*at, String::new())).collect(), ..x.clone() };
    let mut shown = 0;
    for (row, (lines, figure)) in rows.iter().zip(labels.into_iter().zip(figures)) {
        if !row.group.is_empty() && (shown == 0 || rows[shown - 1].group != row.group) {
            sheet.y += if shown == 0 { 0.0 } else { 8.0 };
            sheet.paragraph(row.group, Font::GROUP, TEXT);
        }
        let words = LINE * lines.len().max(1) as f64;
        let top = if above { sheet.y + words + 4.0 } else { sheet.y };
        let bottom = top + if above { half * 2.0 + 4.0 } else { (half * 3.0).max(words + 4.0) };
        let y = (top + bottom) / 2.0;
        let first = if above { sheet.y + 11.0 } else { y - (words - LINE) / 2.0 };
        let (at, side) = if above { (left, HPos::Left) } else { (left - 12.0, HPos::Right) };
        sheet.write(&lines, (at, first), FONT.style(TEXT), side);
        sheet.write(
            &[figure],
            (sheet.right, if above { first } else { y }),
            Font::SMALL.style(TEXT),
            HPos::Right,
        );

        let is_last = shown + 1 == rows.len().min(MOST_ROWS) || bottom > TALLEST;
        let mut frame =
            sheet.frame(if is_last { &x } else { &grid }, &Ruler::bare(bottom, top).onto(bottom, top));
        bar(sheet, &mut frame, Track { row: shown, x: &x, y, half });
        frame.line([(0.0, top), (0.0, bottom)], Pen::AXIS);
        usable_marks(marks).for_each(|mark| frame.mark((mark.from, top), (mark.to, bottom)));
        (sheet.y, shown) = (bottom, shown + 1);
        if is_last {
            break;
        }
    }
    sheet.y += FOOT;
    sheet.caption(&axis.label, (left + right) / 2.0);
    sheet.left_out(shown, rows.len(), "row");
}
