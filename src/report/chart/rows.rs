//! Plots with a level bar for each row. They grow downwards, so any number of rows stays legible.

use super::axes::{self, Swatch};
use super::canvas::{Anchor, Canvas, Medium, Pen};
use super::font::Font;
use super::palette::Ink;
use super::scale::{Scale, extent, mark_ends, reach, usable};
use super::{Axis, Bars, Mark, Stacks, Unit};
use crate::report::words;

pub fn bars(canvas: &mut Canvas, plot: &Bars) -> Option<()> {
    let unit = plot.axis.unit;
    let (low, high) = extent(plot.bars.iter().flat_map(|bar| reach(&bar.value)))?;
    let span = extent([low, high, 0.0].into_iter().chain(mark_ends(&plot.marks)))?;
    axes::legend(canvas, plot.legend.iter().map(|(label, colour)| (label, Swatch::Block(Ink::Of(*colour)))));
    let figure =
        |value: crate::stats::Estimate| if usable(value.value) { unit.figure(value) } else { "n/a".into() };
    let rows: Vec<Row> = plot
        .bars
        .iter()
        .map(|bar| Row { group: &bar.group, label: &bar.label, figure: figure(bar.value) })
        .collect();
    draw(canvas, &rows, span, &plot.axis, &plot.marks, |canvas, index, x, y, half| {
        let bar = &plot.bars[index];
        if usable(bar.value.value) {
            let (low, high) = x.interval(&bar.value);
            canvas.block((x.at(0.0), y - half), (x.at(bar.value.value), y + half), Ink::Of(bar.colour));
            canvas.whisker((low, y), (high, y), 4.0);
            let group = if bar.group.is_empty() { String::new() } else { format!("{}, ", bar.group) };
            let tip = format!("{group}{}: {}", bar.label, unit.exact(bar.value));
            canvas.tip((canvas.left(), y - half - 3.0), (canvas.right(), y + half + 3.0), [tip]);
        }
    });
    Some(())
}

pub fn stacks(canvas: &mut Canvas, plot: &Stacks) -> Option<()> {
    let shows = |share: &f64| usable(*share) && *share > 0.0;
    let totals = plot.rows.iter().map(|row| row.1.iter().take(plot.parts.len()).copied().filter(shows).sum());
    let (_, most) = extent(totals).filter(|(_, most)| *most > 0.0)?;
    axes::legend(canvas, plot.parts.iter().map(|(label, colour)| (label, Swatch::Block(Ink::Of(*colour)))));
    let rows: Vec<Row> =
        plot.rows.iter().map(|(label, _)| Row { group: "", label, figure: String::new() }).collect();
    draw(canvas, &rows, (0.0, most), &Axis::percent(&plot.x_label), &[], |canvas, index, x, y, half| {
        let (row, shares) = &plot.rows[index];
        let mut sum = 0.0;
        for ((part, colour), &share) in plot.parts.iter().zip(shares).filter(|(_, share)| shows(share)) {
            let (from, to) = ((x.at(sum), y - half), (x.at(sum + share), y + half));
            canvas.block(from, to, Ink::Of(*colour));
            if sum > 0.0 && to.0 - from.0 > 2.0 {
                canvas.line(from, (from.0, to.1), Pen::solid(Ink::Paper, 1.0));
            }
            let figure = words::percent_to(share, 0);
            if Font::SMALL.width(&figure) + 6.0 <= to.0 - from.0 {
                canvas.label(
                    ((from.0 + to.0) / 2.0, y),
                    figure,
                    Font::SMALL,
                    Anchor::Middle,
                    Ink::Over(*colour),
                );
            }
            canvas.tip(from, to, [format!("{row}, {part}: {}", words::percent_to(share, 3))]);
            sum += share;
        }
    });
    Some(())
}

struct Row<'a> {
    group: &'a str,
    label: &'a str,
    figure: String,
}

/// Lays out the labels, grid and axis, and has `bar` draw each row given its index, middle and half height.
fn draw(
    canvas: &mut Canvas,
    rows: &[Row],
    span: (f64, f64),
    axis: &Axis,
    marks: &[Mark],
    bar: impl Fn(&mut Canvas, usize, &Scale, f64, f64),
) {
    const FONT: Font = Font::LABEL;
    // A phone has no room beside a bar, so the words go above it.
    let above = canvas.medium == Medium::Phone;
    let figures: Vec<String> = rows.iter().map(|row| canvas.fit(&row.figure, Font::SMALL, 190.0)).collect();
    let label_room = |figure| if above { canvas.room() - Font::SMALL.width(figure) - 10.0 } else { 250.0 };
    let labels: Vec<Vec<String>> = rows
        .iter()
        .zip(&figures)
        .map(|(row, figure)| canvas.wrap(row.label, FONT, label_room(figure), 2))
        .collect();
    let (left, right) = if above {
        (canvas.left(), canvas.right())
    } else {
        let left = canvas.left() + FONT.widest(labels.iter().flatten()) + 12.0;
        (left, canvas.right() - Font::SMALL.widest(&figures) - 14.0)
    };
    let steps = ((right - left) / if axis.unit == Unit::Number { 70.0 } else { 55.0 }).min(8.0);
    let x = Scale::round(span, axis.unit, steps).onto(left, right);
    axes::mark_labels(canvas, marks, &x);

    let half: f64 = if rows.len() <= 6 && !above { 13.0 } else { 8.0 };
    let mut middles = Vec::new();
    // The stretches from top to bottom that hold bars and no words.
    let mut tracks: Vec<(f64, f64)> = Vec::new();
    for (index, ((row, lines), figure)) in rows.iter().zip(labels).zip(figures).enumerate() {
        if !row.group.is_empty() && (index == 0 || rows[index - 1].group != row.group) {
            let heading = canvas.fit(row.group, Font::GROUP, canvas.room());
            canvas.y += if index == 0 { 0.0 } else { 8.0 };
            canvas.label((canvas.left(), canvas.y + 9.0), heading, Font::GROUP, Anchor::Start, Ink::Text);
            canvas.y += 20.0;
        }
        let words = 16.0 * lines.len().max(1) as f64;
        let top = if above { canvas.y + words + 2.0 } else { canvas.y };
        let height = if above { half * 2.0 + 4.0 } else { (half * 3.0).max(words + 4.0) };
        let middle = top + height / 2.0;
        let first = if above { canvas.y + 9.0 } else { middle - words / 2.0 + 8.0 };
        let (at, anchor) = if above { (left, Anchor::Start) } else { (left - 12.0, Anchor::End) };
        for (index, line) in lines.into_iter().enumerate() {
            canvas.label((at, first + 16.0 * index as f64), line, FONT, anchor, Ink::Text);
        }
        let figure_at = (canvas.right(), if above { first } else { middle });
        canvas.label(figure_at, figure, Font::SMALL, Anchor::End, Ink::Text);
        middles.push(middle);
        match tracks.last_mut() {
            Some(track) if track.1 == top => track.1 = top + height,
            _ => tracks.push((top, top + height)),
        }
        canvas.y = top + height + if above { 3.0 } else { 0.0 };
    }

    let ticks = x.ticks();
    for &(top, bottom) in &tracks {
        ticks.iter().for_each(|&(at, _)| canvas.line((at, top), (at, bottom), Pen::GRID));
    }
    middles.into_iter().enumerate().for_each(|(index, middle)| bar(canvas, index, &x, middle, half));
    for &(top, bottom) in &tracks {
        canvas.line((x.at(0.0), top), (x.at(0.0), bottom), Pen::AXIS);
        for mark in axes::usable_marks(marks) {
            axes::mark(canvas, (x.at(mark.from), top), (x.at(mark.to), bottom));
        }
    }
    axes::along(canvas, ticks);
    axes::title(canvas, &axis.label, (left + right) / 2.0);
}
