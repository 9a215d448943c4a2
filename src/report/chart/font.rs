//! The font that is built in, so that charts need none from the system. Its notice is in `LICENSE-DEJAVU`.

use super::pen::FINE;
use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, point};
use plotters::style::{FontStyle, IntoFont, RGBColor, TextStyle, register_font};

pub const FAMILY: &str = "sans-serif";
/// plotters divides a font's size by this.
pub const EM: f64 = 1.24;

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    // plotters measures legends, even for SVG.
    let registered = register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular()).ok();
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| registered.and(FontRef::try_from_slice(bytes).ok()).expect("the built-in font is valid"))
});

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    /// Pixels to the em.
    pub size: f64,
    pub bold: bool,
}

impl Font {
    pub const TITLE: Self = Self { size: 18.0, bold: true };
    pub const HEADING: Self = Self { size: 14.0, bold: true };
    pub const GROUP: Self = Self { size: 13.0, bold: true };
    pub const LABEL: Self = Self { size: 13.0, bold: false };
    pub const SMALL: Self = Self { size: 12.0, bold: false };
    pub const TINY: Self = Self { size: 10.0, bold: false };

    pub fn line_height(self) -> f64 {
        (self.size * 1.35).round()
    }

    pub fn style(self, ink: RGBColor) -> TextStyle<'static> {
        let weight = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        (FAMILY, self.size * FINE * EM, weight).into_font().color(&ink)
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    pub fn widest<'t>(self, texts: impl IntoIterator<Item = &'t String>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.bold)]
    }

    fn per_unit(self) -> f64 {
        self.size / f64::from(self.face().units_per_em().unwrap_or(2048.0))
    }

    fn advance(self, c: char) -> f64 {
        match self.face().glyph_id(c) {
            // A browser finds it in another font, where an emoji is the widest that it can be.
            GlyphId(0) => self.size * 1.25,
            glyph => f64::from(self.face().h_advance_unscaled(glyph)) * self.per_unit(),
        }
    }

    /// Gives the coverage of each pixel of the text, which begins at `start` along a baseline at zero.
    pub fn rasterise(self, text: &str, start: f64, mut pixel: impl FnMut(i32, i32, f64)) {
        let face = self.face();
        let scale = self.per_unit() as f32 * face.height_unscaled();
        let mut x = start;
        for c in text.chars() {
            let glyph = face.glyph_id(c).with_scale_and_position(scale, point(x as f32, 0.0));
            if let Some(outline) = face.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    pixel(corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover.into())
                });
            }
            x += self.advance(c);
        }
    }
}

/// Hebrew and Arabic have glyphs, but would come out backwards and unjoined.
pub fn can_draw(c: char) -> bool {
    let right_to_left =
        matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}');
    !right_to_left && FACES.iter().all(|face| face.glyph_id(c) != GlyphId(0))
}
