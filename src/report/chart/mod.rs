//! Charts: what each shows, laid out once as shapes, then painted as SVG, as PNG or into the page.

mod describe;

pub use describe::*;
