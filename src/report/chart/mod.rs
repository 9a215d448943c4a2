//! Charts: a description of what each shows, and one painter, which draws it with plotters on any backend.

mod describe;
mod font;
mod frame;
mod heat;
mod palette;
mod pen;
mod png;
mod rows;
mod ruler;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;
mod upright;

pub use describe::*;
use font::Font;
pub(super) use palette::style_sheet;
use palette::{FAINT, TEXT};
use plotters::prelude::DrawingBackend;
use sheet::{Medium, Sheet};

use super::File;
use super::name::Name;

impl Chart {
    /// The SVG and the PNG.
    pub(super) fn files(&self, names: &[Name]) -> [File; 2] {
        [
            File::new(format!("{}.svg", self.name), self.svg(Medium::Wide, names).file()),
            File::new(format!("{}.png", self.name), self.png(names)),
        ]
    }

    /// Gives each fighter the colour of the one at its place in `places`, if it has one.
    pub(super) fn recolour(&mut self, places: &[usize]) {
        for (_, plot) in &mut self.panels {
            let colours: Vec<&mut Colour> = match plot {
                Plot::Bars(bars) => bars
                    .bars
                    .iter_mut()
                    .map(|bar| &mut bar.colour)
                    .chain(bars.legend.iter_mut().map(|key| &mut key.1))
                    .collect(),
                Plot::Lines(lines) => lines.series.iter_mut().map(|series| &mut series.colour).collect(),
                Plot::Multiples(all) => all
                    .panels
                    .iter_mut()
                    .flat_map(|panel| &mut panel.1.series)
                    .map(|series| &mut series.colour)
                    .collect(),
                Plot::Columns(_) | Plot::Stacks(_) | Plot::Heat(_) => Vec::new(),
            };
            for colour in colours {
                if let Colour::Fighter(index) = colour {
                    *index = places.get(*index).copied().unwrap_or(*index);
                }
            }
        }
    }

    fn paint(&self, sheet: &mut Sheet<impl DrawingBackend>) {
        let title = if sheet.medium == Medium::Phone { Font::HEADING } else { Font::TITLE };
        sheet.paragraph(&self.title, title, TEXT);
        sheet.paragraph(&self.subtitle, Font::SMALL, FAINT);
        for (index, (heading, plot)) in self.panels.iter().enumerate() {
            sheet.y += 14.0;
            if sheet.is_full() {
                sheet.left_out(index, self.panels.len(), "panel");
                break;
            }
            sheet.paragraph(heading, Font::HEADING, TEXT);
            let drawn = match plot {
                Plot::Bars(bars) => rows::bars(sheet, bars),
                Plot::Stacks(stacks) => rows::stacks(sheet, stacks),
                Plot::Columns(columns) => upright::columns(sheet, columns),
                Plot::Lines(lines) => upright::multiples(sheet, &[("", lines)]),
                Plot::Multiples(Multiples { panels }) => {
                    let panels: Vec<_> = panels.iter().map(|(name, lines)| (name.as_str(), lines)).collect();
                    upright::multiples(sheet, &panels)
                }
                Plot::Heat(map) => heat::map(sheet, map),
            };
            if drawn.is_none() {
                sheet.paragraph("Nothing to show.", Font::LABEL, FAINT);
            }
        }
        sheet.y += sheet.medium.margin();
    }
}
