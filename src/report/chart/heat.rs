//! Heat maps.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::Font;
use super::frame::FOOT;
use super::palette::{self, DARK, DIVERGING, FAINT, GRID, SEQUENTIAL, TEXT};
use super::pen::Pen;
use super::ruler::{Ruler, extent, usable};
use super::sheet::{LINE, Medium, Sheet, Swatch};
use super::{Heat, Unit};
use crate::report::words;
use crate::stats::Estimate;

/// The map grows to keep cells large enough for a figure, until it is this wide or tall.
const LARGEST: f64 = 1500.0;
/// On a phone, a map with more columns gives up its figures, so that more of its pattern shows.
const MOST_PHONE_FIGURES: usize = 16;
/// Past this many cells, none is large enough to point at.
const MOST_TIPS: usize = 10_000;
const CROSSING: Pen = Pen::solid(DARK, 1.6);

pub fn map(sheet: &mut Sheet<impl DrawingBackend>, plot: &Heat) -> Option<()> {
    let (rows, columns, unit) = (plot.rows.len(), plot.columns.len(), plot.value.unit);
    let cell = |row: usize, column: usize| {
        (*plot.rows.get(row)?.1.get(column)?).filter(|cell| column < columns && usable(cell.value))
    };
    let cells: Vec<(usize, usize, Estimate)> = (0..rows)
        .flat_map(|row| (0..columns).filter_map(move |at| Some((row, at, cell(row, at)?))))
        .collect();
    let centre = plot.centre.filter(|centre| usable(*centre));
    let (low, high) = colour_range(extent(cells.iter().map(|cell| cell.2.value))?, centre, unit);
    let stops = if centre.is_some() { &DIVERGING } else { &SEQUENTIAL };

    sheet.paragraph(&plot.y_label, Font::SMALL, FAINT);
    let is_phone = sheet.medium == Medium::Phone;
    let labels =
        plot.rows.iter().map(|row| sheet.fit(&row.0, Font::SMALL, if is_phone { 110.0 } else { 260.0 }));
    let mut y = Ruler::bare(rows as f64 - 0.5, -0.5).labelled(labels);
    let (left, top) = (sheet.left + y.widest() + 8.0, sheet.y + 4.0);
    let smallest = |count: usize| {
        (LARGEST / count as f64).min(if is_phone && columns > MOST_PHONE_FIGURES { 14.0 } else { 25.0 })
    };
    let width = ((sheet.right - left) / columns as f64).clamp(smallest(columns), 170.0);
    let height = (420.0 / rows as f64).min(width).min(64.0).max(smallest(rows));
    let x = Ruler::slots(columns).onto(left, left + width * columns as f64);
    y.ticks = y.ticks.into_iter().step_by((LINE * 0.8 / height).ceil() as usize).collect();
    let y = y.onto(top + height * rows as f64, top);
    sheet.width = sheet.width.max(x.pixels.1 + sheet.medium.margin() - 0.01);
    let mut frame = sheet.frame_of_slots(&plot.columns, &x, &y);

    let gap = if width.min(height) >= 12.0 { 0.5 } else { 0.0 };
    let (dx, dy) = (0.5 - gap / width, 0.5 - gap / height);
    // Shows through where a cell has no value, which would otherwise look like an even one.
    frame.block([(-dx, -dy), (x.high - 0.5 + dx, y.low - 0.5 + dy)], GRID);
    let fits = |(show, font): &(Show, Font)| {
        let fits =
            |cell: &(usize, usize, Estimate)| font.width(&show(unit, cell.2)) + font.size / 4.0 <= width;
        font.size + 3.0 <= height && cells.iter().all(fits)
    };
    let figures = FIGURES.into_iter().find(fits);
    for &(row, column, value) in &cells {
        let (at, down, ink) =
            (column as f64, row as f64, palette::ramp(stops, (value.value - low) / (high - low)));
        frame.block([(at - dx, down - dy), (at + dx, down + dy)], ink);
        if let Some((show, font)) = figures {
            let style = font.style(palette::legible_on(ink));
            sheet.write(&[show(unit, value)], (x.at(at), y.at(down)), style, HPos::Center);
        }
        if cells.len() <= MOST_TIPS {
            let tip = format!("{}, {}: {}", plot.rows[row].0, plot.columns[column], unit.exact(value));
            sheet.tip([-0.5, 0.5].map(|half| (x.at(at + half), y.at(down + half))), [tip]);
        }
    }
    let mut crossed = false;
    for &(row, column, value) in cells.iter().filter(|_| plot.contour) {
        let is_over = |cell: Estimate| centre.map(|centre| cell.value >= centre);
        let corner = |row: usize, column: usize| (column as f64 - 0.5, row as f64 - 0.5);
        for (row_beside, column_beside) in [(row, column + 1), (row + 1, column)] {
            if cell(row_beside, column_beside).is_some_and(|beside| is_over(beside) != is_over(value)) {
                frame.line([corner(row_beside, column_beside), corner(row + 1, column + 1)], CROSSING);
                crossed = true;
            }
        }
    }
    sheet.caption(&plot.x_label, (left + x.pixels.1) / 2.0);

    sheet.y += 12.0;
    sheet.paragraph(&plot.value.label, Font::SMALL, FAINT);
    let label =
        |share: f64| (share, unit.plain(low + (high - low) * share, decimals(unit.shown(high - low))));
    let key = Ruler { ticks: [0.0, 0.5, 1.0].map(label).into(), ..Ruler::bare(-0.025, 1.025) };
    let start = sheet.left + key.widest() / 2.0;
    let key = key.onto(start, start + 273.0).thinned();
    let mut frame = sheet.frame(&key, &Ruler::bare(0.0, 1.0).onto(sheet.y + 10.0, sheet.y));
    for share in (0..=20).map(|step| f64::from(step) / 20.0) {
        frame.block([(share - 0.025, 0.0), (share + 0.025, 1.0)], palette::ramp(stops, share));
    }
    sheet.y += FOOT + 14.0;
    if let Some(centre) = centre.filter(|_| crossed) {
        let label = format!("where the estimates cross {}", unit.plain(centre, 2));
        sheet.legend([(&label, Swatch::Line(Pen { ink: TEXT, ..CROSSING }))]);
    }
    Some(())
}

/// The values that the colours run between.
fn colour_range((low, high): (f64, f64), centre: Option<f64>, unit: Unit) -> (f64, f64) {
    // Stretching the colours over a tiny range would paint noise as a pattern.
    let least = if unit == Unit::Number { (high.abs() * 0.05).max(1e-3) } else { 0.05 };
    match centre {
        Some(centre) => {
            let reach = (high - centre).max(centre - low).max(least);
            (centre - reach, centre + reach)
        }
        None if unit == Unit::Percent && low + least > 1.0 => (high - least, high),
        None => (low, high.max(low + least)),
    }
}

type Show = fn(Unit, Estimate) -> String;

/// How a cell's value can be written, from the fullest form to the barest. All cells take the first that fits.
const FIGURES: [(Show, Font); 4] = [
    (Unit::figure, Font::LABEL),
    (rounded, Font::LABEL),
    (rounded, Font::TINY),
    (|unit, cell| rounded(unit, cell).replace('%', ""), Font::TINY),
];

fn rounded(unit: Unit, cell: Estimate) -> String {
    match (unit, cell.value) {
        (Unit::Percent, share) if share > 0.0 && share < 0.01 => "<1%".into(),
        (Unit::Percent, share) if share > 0.99 && share < 1.0 => ">99%".into(),
        (Unit::Percent, share) => words::percent_to(share, 0),
        (_, value) => unit.plain(value, decimals(unit.shown(value))),
    }
}

/// As many as give two or three digits.
fn decimals(value: f64) -> usize {
    (1.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize
}
