//! Colours that readers with any common colour blindness can tell apart.

use plotters::style::RGBColor;

use super::Colour;

/// 0xRRGGBB
pub type Rgb = u32;

pub const DARK: Rgb = 0x1b1f24;
const WHITE: Rgb = 0xffffff;
const NEUTRAL: Rgb = 0xb9bdc2;

/// Six of Okabe and Ito's, then each in turn the colour farthest from all before it, as seen with normal vision,
/// protanopia, deuteranopia or tritanopia, whichever brings them closest.
const FIGHTERS: [Rgb; 16] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x884422, 0xeecc88, 0x774466, 0x9988ff,
    0xaa9955, 0x6655cc, 0x992288, 0xaadd55, 0x88ddaa, 0xbb5555,
];
/// Paul Tol's muted scheme, so that a category does not look like one of the first fighters.
const CATEGORIES: [Rgb; 9] =
    [0x44aa99, 0xddcc77, 0x882255, 0x88ccee, 0x332288, 0xcc6677, 0x117733, 0xaa4499, 0x999933];

/// The inks that the page changes in dark mode: the CSS variable, the light colour and the dark one.
const THEME: [(&str, Rgb, Rgb); 4] = [
    ("paper", WHITE, 0x1d2128),
    ("text", DARK, 0xe8eaed),
    ("faint", 0x59616b, 0xa6adb7),
    ("grid", 0xe1e4e8, 0x363c46),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Paper,
    Text,
    Faint,
    Grid,
    Of(Colour),
    /// For text on a block of that colour.
    Over(Colour),
    /// The same in every theme.
    Fixed(Rgb),
}

impl Ink {
    /// The colour on white, and the page's variable for it if it changes with the theme.
    fn look_up(self) -> (Rgb, Option<String>) {
        let themed = |index: usize| (THEME[index].1, Some(THEME[index].0.to_owned()));
        let cycled = |colours: &[Rgb], prefix: char, index: usize| {
            (colours[index % colours.len()], Some(format!("{prefix}{}", index % colours.len())))
        };
        match self {
            Self::Paper => themed(0),
            Self::Text => themed(1),
            Self::Faint => themed(2),
            Self::Grid => themed(3),
            Self::Of(Colour::Fighter(index)) => cycled(&FIGHTERS, 'f', index),
            Self::Of(Colour::Category(index)) => cycled(&CATEGORIES, 'c', index),
            Self::Of(Colour::Neutral) => (NEUTRAL, Some("neutral".into())),
            Self::Over(Colour::Neutral) => themed(1),
            Self::Over(colour) => (legible_on(Self::Of(colour).look_up().0), None),
            Self::Fixed(rgb) => (rgb, None),
        }
    }

    pub fn on_paper(self) -> RGBColor {
        let [_, red, green, blue] = self.look_up().0.to_be_bytes();
        RGBColor(red, green, blue)
    }

    pub fn css(self) -> String {
        match self.look_up() {
            (_, Some(variable)) => format!("var(--{variable})"),
            (rgb, None) => format!("#{rgb:06x}"),
        }
    }
}

/// The page's colour variables. Print keeps the light ones.
pub fn style_sheet() -> String {
    let on_dark = |rgb: Rgb| if luminance(rgb) < 0.1 { mix(rgb, WHITE, 0.22) } else { rgb };
    let mut all: Vec<(String, Rgb, Rgb)> =
        THEME.iter().map(|&(name, light, dark)| (name.into(), light, dark)).collect();
    all.push(("neutral".into(), NEUTRAL, 0x626a75));
    for (prefix, colours) in [('f', &FIGHTERS[..]), ('c', &CATEGORIES[..])] {
        all.extend(
            colours.iter().enumerate().map(|(index, &rgb)| (format!("{prefix}{index}"), rgb, on_dark(rgb))),
        );
    }
    let light: String = all.iter().map(|(name, light, _)| format!("--{name}:#{light:06x};")).collect();
    let dark: String = all.iter().map(|(name, _, dark)| format!("--{name}:#{dark:06x};")).collect();
    format!(":root{{{light}}}\n@media screen and (prefers-color-scheme: dark){{:root{{{dark}}}}}\n")
}

/// From orange through near white to blue, as `share` goes from 0 to 1.
pub fn diverging(share: f64) -> Rgb {
    ramp(&[0xad5000, 0xf5b968, 0xf4f3f0, 0x8cc0e0, 0x1268a8], share)
}

pub fn sequential(share: f64) -> Rgb {
    ramp(&[0xf3f8d8, 0xa5dab8, 0x41aec0, 0x2468ab, 0x22327e], share)
}

pub fn legible_on(background: Rgb) -> Rgb {
    if luminance(background) > 0.26 { DARK } else { WHITE }
}

fn ramp(stops: &[Rgb], share: f64) -> Rgb {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let index = (place as usize).min(stops.len() - 2);
    mix(stops[index], stops[index + 1], place - index as f64)
}

fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    let (from, to) = (from.to_be_bytes().map(f64::from), to.to_be_bytes().map(f64::from));
    Rgb::from_be_bytes(std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * share).round() as u8))
}

fn linear(rgb: Rgb) -> [f64; 3] {
    let [_, channels @ ..] = rgb.to_be_bytes().map(|channel| f64::from(channel) / 255.0);
    channels.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

fn luminance(rgb: Rgb) -> f64 {
    let [red, green, blue] = linear(rgb);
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

    fn lab(rgb: Rgb, vision: Matrix) -> [f64; 3] {
        let apply = |matrix: Matrix, v: [f64; 3]| {
            matrix.map(|r| (r[0] * v[0] + r[1] * v[1] + r[2] * v[2]).clamp(0.0, 1.0))
        };
        let [x, y, z] = apply(TO_XYZ, apply(vision, linear(rgb))).map(f64::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    #[test]
    fn sixteen_fighters_and_the_draw_differ_with_every_colour_blindness() {
        let colours: Vec<Rgb> = FIGHTERS.into_iter().chain([NEUTRAL]).collect();
        for vision in VISIONS {
            for (index, &a) in colours.iter().enumerate() {
                for &b in &colours[..index] {
                    let squares =
                        lab(a, vision).into_iter().zip(lab(b, vision)).map(|(a, b)| (a - b).powi(2));
                    assert!(squares.sum::<f64>().sqrt() > 12.0, "{a:06x} and {b:06x} look alike");
                }
            }
        }
    }
}
