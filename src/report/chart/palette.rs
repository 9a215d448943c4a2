//! Colours that readers with any common colour blindness can tell apart.

use plotters::style::RGBColor;

use super::Colour;

pub const PAPER: RGBColor = rgb(0xffffff);
pub const TEXT: RGBColor = rgb(0x1b1f24);
pub const FAINT: RGBColor = rgb(0x59616b);
pub const GRID: RGBColor = rgb(0xe1e4e8);
const NEUTRAL: RGBColor = rgb(0xb9bdc2);
/// For drawing on colour. They differ a little from the text and the paper, which the page's dark theme changes.
pub const DARK: RGBColor = rgb(0x1b1f25);
const LIGHT: RGBColor = rgb(0xfefefe);

/// Six of Okabe and Ito's, then each in turn the colour farthest from all before it, as seen with normal vision,
/// protanopia, deuteranopia or tritanopia, whichever brings them closest.
const FIGHTERS: [u32; 16] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x884422, 0xeecc88, 0x774466, 0x9988ff,
    0xaa9955, 0x6655cc, 0x992288, 0xaadd55, 0x88ddaa, 0xbb5555,
];
/// Paul Tol's muted scheme, so that a category does not look like one of the first fighters.
const CATEGORIES: [u32; 9] =
    [0x44aa99, 0xddcc77, 0x882255, 0x88ccee, 0x332288, 0xcc6677, 0x117733, 0xaa4499, 0x999933];

/// From orange through near white to blue.
pub const DIVERGING: [u32; 5] = [0xad5000, 0xf5b968, 0xf4f3f0, 0x8cc0e0, 0x1268a8];
pub const SEQUENTIAL: [u32; 5] = [0xf3f8d8, 0xa5dab8, 0x41aec0, 0x2468ab, 0x22327e];

const fn rgb(hex: u32) -> RGBColor {
    let [_, red, green, blue] = hex.to_be_bytes();
    RGBColor(red, green, blue)
}

impl Colour {
    pub(super) fn ink(self) -> RGBColor {
        match self {
            Self::Fighter(index) => rgb(FIGHTERS[index % FIGHTERS.len()]),
            Self::Category(index) => rgb(CATEGORIES[index % CATEGORIES.len()]),
            Self::Neutral => NEUTRAL,
        }
    }
}

/// The page's colour variables, and what its dark theme does to them and to charts. Print keeps the light ones.
pub fn style_sheet() -> String {
    let css = |RGBColor(red, green, blue)| format!("#{red:02X}{green:02X}{blue:02X}");
    let theme = [
        ("paper", PAPER, 0x1d2128),
        ("text", TEXT, 0xe8eaed),
        ("faint", FAINT, 0xa6adb7),
        ("grid", GRID, 0x363c46),
    ];
    let too_dark = FIGHTERS.into_iter().chain(CATEGORIES).map(rgb).filter(|&colour| luminance(colour) < 0.1);
    let swaps = theme.map(|(_, light, dark)| (light, rgb(dark))).into_iter();
    let swaps = swaps.chain(too_dark.map(|colour| (colour, mix(colour, PAPER, 0.22))));
    let swaps: String = (swaps.map(|(light, dark)| (css(light), css(dark))))
        .map(|(light, dark)| format!("[fill='{light}']{{fill:{dark}}}[stroke='{light}']{{stroke:{dark}}}"))
        .collect();
    let light = theme.map(|(name, light, _)| format!("--{name}:{};", css(light))).concat();
    let dark = theme.map(|(name, _, dark)| format!("--{name}:{};", css(rgb(dark)))).concat();
    let first = css(Colour::Fighter(0).ink());
    format!(
        ":root{{{light}--f0:{first}}}\n@media screen and (prefers-color-scheme: dark){{:root{{{dark}}}{swaps}}}\n"
    )
}

pub fn legible_on(background: RGBColor) -> RGBColor {
    if luminance(background) > 0.26 { DARK } else { LIGHT }
}

/// The colour this share of the way along the stops.
pub fn ramp(stops: &[u32], share: f64) -> RGBColor {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let index = (place as usize).min(stops.len() - 2);
    mix(rgb(stops[index]), rgb(stops[index + 1]), place - index as f64)
}

fn mix(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let channel = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
    RGBColor(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}

fn linear(RGBColor(red, green, blue): RGBColor) -> [f64; 3] {
    let channels = [red, green, blue].map(|channel| f64::from(channel) / 255.0);
    channels.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

fn luminance(colour: RGBColor) -> f64 {
    let [red, green, blue] = linear(colour);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// Normal vision, then Machado's matrices for protanopia, deuteranopia and tritanopia.
    const VISIONS: [Matrix; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    const TO_XYZ: Matrix = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];

    fn lab(colour: RGBColor, vision: Matrix) -> [f64; 3] {
        let apply = |matrix: Matrix, v: [f64; 3]| {
            matrix.map(|r| (r[0] * v[0] + r[1] * v[1] + r[2] * v[2]).clamp(0.0, 1.0))
        };
        let [x, y, z] = apply(TO_XYZ, apply(vision, linear(colour))).map(f64::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    #[test]
    fn sixteen_fighters_and_the_draw_differ_with_every_colour_blindness() {
        let colours: Vec<RGBColor> = FIGHTERS.into_iter().map(rgb).chain([NEUTRAL]).collect();
        for vision in VISIONS {
            for (index, &a) in colours.iter().enumerate() {
                for &b in &colours[..index] {
                    let squares =
                        lab(a, vision).into_iter().zip(lab(b, vision)).map(|(a, b)| (a - b).powi(2));
                    assert!(squares.sum::<f64>().sqrt() > 12.0, "{a:?} and {b:?} look alike");
                }
            }
        }
    }
}
