//! Points and lines, as plotters takes them.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::palette::{FAINT, TEXT};

pub type Point = (f64, f64);

/// plotters takes whole coordinates, so it gets this many to a pixel.
pub const FINE: f64 = 10.0;

pub fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub ink: RGBColor,
    pub width: f64,
    /// The lengths drawn and skipped in turn.
    pub dashes: Option<(f64, f64)>,
}

impl Pen {
    pub const AXIS: Self = Self::solid(FAINT, 1.0);
    pub const WHISKER: Self = Self::solid(TEXT, 1.2);
    pub const MARK: Self = Self { ink: FAINT, width: 1.2, dashes: Some((4.0, 4.0)) };

    pub const fn solid(ink: RGBColor, width: f64) -> Self {
        Self { ink, width, dashes: None }
    }

    pub fn style(self) -> ShapeStyle {
        self.ink.stroke_width((self.width * FINE) as u32)
    }

    pub fn along<P: Clone>(self, points: Vec<P>) -> DashedPathElement<std::vec::IntoIter<P>, i32> {
        let (dash, gap) = self.dashes.map_or((i32::MAX, 0), fine);
        DashedPathElement::new(points, dash, gap, self.style())
    }
}
