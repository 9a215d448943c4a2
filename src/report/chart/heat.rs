//! Heat maps.

use super::axes::{self, Swatch};
use super::canvas::{Anchor, Canvas, Medium, Pen};
use super::font::Font;
use super::palette::{self, Ink, Rgb};
use super::scale::{extent, usable};
use super::{Heat, Unit};
use crate::report::words;
use crate::stats::Estimate;

/// The map widens to keep cells large enough for a figure, until it is this wide or tall.
const LARGEST: f64 = 1500.0;
const SMALLEST_CELL: f64 = 25.0;
/// On a phone, a map with more columns gives up its figures, so that more of its pattern shows.
const MOST_PHONE_FIGURES: usize = 16;
const PLAIN_CELL: f64 = 14.0;
const WIDEST_CELL: f64 = 170.0;
/// Past this many cells, none is large enough to point at.
const MOST_TIPS: usize = 10_000;
const CROSSING: Pen = Pen::solid(Ink::Fixed(palette::DARK), 1.6);

pub fn map(canvas: &mut Canvas, plot: &Heat) -> Option<()> {
    let (rows, columns, unit) = (plot.rows.len(), plot.columns.len(), plot.value.unit);
    let cell = |row: usize, column: usize| {
        let cell = (*plot.rows.get(row)?.1.get(column)?)?;
        (column < columns && usable(cell.value)).then_some(cell)
    };
    let cells: Vec<(usize, usize, Estimate)> = (0..rows)
        .flat_map(|row| (0..columns).filter_map(move |at| Some((row, at, cell(row, at)?))))
        .collect();
    let ramp = Ramp::new(extent(cells.iter().map(|cell| cell.2.value))?, plot.centre, unit);

    canvas.paragraph(&plot.y_label, Font::SMALL, Ink::Faint);
    let label_room = if canvas.medium == Medium::Phone { 96.0 } else { 180.0 };
    let labels: Vec<String> =
        plot.rows.iter().map(|row| canvas.fit(&row.0, Font::SMALL, label_room)).collect();
    let (left, top) = (canvas.left() + Font::SMALL.widest(&labels) + 8.0, canvas.y + 4.0);
    let is_plain = canvas.medium == Medium::Phone && columns > MOST_PHONE_FIGURES;
    let smallest =
        |count: usize| if is_plain { PLAIN_CELL } else { SMALLEST_CELL }.min(LARGEST / count as f64);
    let width = ((canvas.right() - left) / columns as f64).clamp(smallest(columns), WIDEST_CELL);
    let height = (420.0 / rows as f64).min(width).min(64.0).max(smallest(rows));
    let corner = |row: usize, column: usize| (left + width * column as f64, top + height * row as f64);
    let (right, bottom) = corner(rows, columns);
    canvas.width = canvas.width.max((right + canvas.left() - 0.01).ceil());

    for (row, label) in labels.into_iter().enumerate().step_by(axes::stride(height)) {
        canvas.label(
            (left - 8.0, corner(row, 0).1 + height / 2.0),
            label,
            Font::SMALL,
            Anchor::End,
            Ink::Text,
        );
    }
    let gap = if width.min(height) >= 12.0 { 0.5 } else { 0.0 };
    // Shows through where a cell has no value, which would otherwise look like an even one.
    canvas.block((left + gap, top + gap), (right - gap, bottom - gap), Ink::Grid);
    let style = Figures::fitting(&cells, unit, width, height);
    for &(row, column, value) in &cells {
        let ((x0, y0), (x1, y1), colour) =
            (corner(row, column), corner(row + 1, column + 1), ramp.colour(value.value));
        canvas.block((x0 + gap, y0 + gap), (x1 - gap, y1 - gap), Ink::Fixed(colour));
        if let Some((figures, font)) = style {
            let (middle, ink) = (((x0 + x1) / 2.0, (y0 + y1) / 2.0), Ink::Fixed(palette::legible_on(colour)));
            canvas.label(middle, figures.show(value, unit), font, Anchor::Middle, ink);
        }
        if cells.len() <= MOST_TIPS {
            let place = format!("{}, {}", plot.rows[row].0, plot.columns[column]);
            canvas.tip((x0, y0), (x1, y1), [format!("{place}: {}", unit.exact(value))]);
        }
    }
    let mut crossed = false;
    for &(row, column, value) in cells.iter().filter(|_| plot.contour) {
        let is_over = |cell: Estimate| ramp.centre.map(|centre| cell.value >= centre);
        for (row_beside, column_beside) in [(row, column + 1), (row + 1, column)] {
            if cell(row_beside, column_beside).is_some_and(|beside| is_over(beside) != is_over(value)) {
                canvas.line(corner(row_beside, column_beside), corner(row + 1, column + 1), CROSSING);
                crossed = true;
            }
        }
    }

    canvas.y = bottom;
    axes::slots(canvas, plot.columns.iter(), left, width);
    axes::title(canvas, &plot.x_label, (left + right) / 2.0);
    canvas.y += 12.0;
    canvas.paragraph(&plot.value.label, Font::SMALL, Ink::Faint);
    ramp.key(canvas, unit);
    if let Some(centre) = ramp.centre.filter(|_| crossed) {
        let label = format!("where the estimates cross {}", unit.plain(centre, 2));
        axes::legend(canvas, [(&label, Swatch::Line(Pen { ink: Ink::Text, ..CROSSING }))]);
    }
    Some(())
}

/// The values that the colours run between.
struct Ramp {
    low: f64,
    high: f64,
    centre: Option<f64>,
}

impl Ramp {
    fn new((low, high): (f64, f64), centre: Option<f64>, unit: Unit) -> Self {
        // Stretching the colours over a tiny range would paint noise as a pattern.
        let least = if unit == Unit::Number { (high.abs() * 0.05).max(1e-3) } else { 0.05 };
        match centre.filter(|centre| usable(*centre)) {
            Some(centre) => {
                let reach = (high - centre).max(centre - low).max(least);
                Self { low: centre - reach, high: centre + reach, centre: Some(centre) }
            }
            None if unit == Unit::Percent && low + least > 1.0 => {
                Self { low: high - least, high, centre: None }
            }
            None => Self { low, high: high.max(low + least), centre: None },
        }
    }

    fn colour(&self, value: f64) -> Rgb {
        let share = (value - self.low) / (self.high - self.low);
        if self.centre.is_some() { palette::diverging(share) } else { palette::sequential(share) }
    }

    fn key(&self, canvas: &mut Canvas, unit: Unit) {
        const STEPS: u8 = 21;
        const STEP: f64 = 14.0;
        let (left, top, width) = (canvas.left() + 12.0, canvas.y, STEP * f64::from(STEPS));
        let value = |share: f64| self.low + (self.high - self.low) * share;
        for step in (0..STEPS).map(f64::from) {
            let colour = self.colour(value(step / f64::from(STEPS - 1)));
            canvas.block(
                (left + STEP * step, top),
                (left + STEP * (step + 1.0), top + 10.0),
                Ink::Fixed(colour),
            );
        }
        if self.centre.is_some() {
            canvas.line((left + width / 2.0, top), (left + width / 2.0, top + 10.0), CROSSING);
        }
        canvas.y += 10.0;
        let decimals = decimals(unit.shown(self.high - self.low));
        axes::along(
            canvas,
            [0.0, 0.5, 1.0].map(|at| (left + width * at, unit.plain(value(at), decimals))).into(),
        );
        canvas.y += 4.0;
    }
}

/// As many as give two or three digits.
fn decimals(value: f64) -> usize {
    (1.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize
}

/// How much is written in each cell.
#[derive(Clone, Copy)]
enum Figures {
    WithInterval,
    Rounded,
    /// Without the percent sign.
    Bare,
}

impl Figures {
    /// The fullest form that fits every cell.
    fn fitting(
        cells: &[(usize, usize, Estimate)],
        unit: Unit,
        width: f64,
        height: f64,
    ) -> Option<(Self, Font)> {
        let forms = [
            (Self::WithInterval, Font::LABEL),
            (Self::Rounded, Font::LABEL),
            (Self::Rounded, Font::TINY),
            (Self::Bare, Font::TINY),
        ];
        forms.into_iter().find(|(form, font)| {
            let fits = |cell: &(usize, usize, Estimate)| {
                font.width(&form.show(cell.2, unit)) + font.size / 4.0 <= width
            };
            font.size + 3.0 <= height && cells.iter().all(fits)
        })
    }

    fn show(self, cell: Estimate, unit: Unit) -> String {
        match (self, unit, cell.value) {
            (Self::WithInterval, ..) => unit.figure(cell),
            (Self::Bare, ..) => Self::Rounded.show(cell, unit).replace('%', ""),
            (_, Unit::Percent, share) if share > 0.0 && share < 0.01 => "<1%".into(),
            (_, Unit::Percent, share) if share > 0.99 && share < 1.0 => ">99%".into(),
            (_, Unit::Percent, share) => words::percent_to(share, 0),
            (_, _, value) => unit.plain(value, decimals(unit.shown(value))),
        }
    }
}
