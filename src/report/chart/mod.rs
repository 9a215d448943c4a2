//! Charts: what each shows, laid out once as shapes, then painted as SVG, as PNG or into the page.

mod axes;
mod canvas;
mod describe;
mod font;
mod heat;
pub(super) mod inline;
mod palette;
mod png;
mod rows;
mod scale;
mod svg;
#[cfg(test)]
mod tests;
mod upright;

use canvas::{Canvas, Medium};
pub use describe::*;
use font::Font;
use palette::Ink;

use super::File;
use super::model::Name;

impl Chart {
    /// The SVG and the PNG.
    pub(super) fn files(&self, names: &[Name]) -> [File; 2] {
        let canvas = self.lay_out(Medium::File, names);
        [
            File::new(format!("{}.svg", self.name), svg::paint(&canvas)),
            File::new(format!("{}.png", self.name), png::paint(&canvas)),
        ]
    }

    fn lay_out<'a>(&self, medium: Medium, names: &'a [Name]) -> Canvas<'a> {
        let mut canvas = Canvas::new(medium, names);
        let title = if medium == Medium::Phone { Font::HEADING } else { Font::TITLE };
        canvas.paragraph(&self.title, title, Ink::Text);
        canvas.paragraph(&self.subtitle, Font::SMALL, Ink::Faint);
        for (heading, plot) in &self.panels {
            canvas.y += 14.0;
            canvas.paragraph(heading, Font::HEADING, Ink::Text);
            let drawn = match plot {
                Plot::Bars(bars) => rows::bars(&mut canvas, bars),
                Plot::Stacks(stacks) => rows::stacks(&mut canvas, stacks),
                Plot::Columns(columns) => upright::columns(&mut canvas, columns),
                Plot::Lines(lines) => upright::lines(&mut canvas, lines),
                Plot::Heat(map) => heat::map(&mut canvas, map),
            };
            if drawn.is_none() {
                canvas.paragraph("Nothing to show.", Font::LABEL, Ink::Faint);
            }
        }
        canvas.y += canvas.left();
        canvas
    }
}
