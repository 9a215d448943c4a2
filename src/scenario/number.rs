//! Numbers that were written as text.

use super::spelling::narrow;

/// Every number that the text could mean. `1,500` has two readings; `8,0` and `1,500,000` have one.
pub fn readings(text: &str) -> Vec<f64> {
    let text = narrow(text.trim()).replace(['−', '–', '‑'], "-");
    let mut found = Vec::new();
    for (point, thousands) in [('.', ','), (',', '.')] {
        found.extend(read(&text, point, thousands).filter(|number| !found.contains(number)));
    }
    found
}

fn read(text: &str, point: char, thousands: char) -> Option<f64> {
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let digits = whole.trim_start_matches(['+', '-']);
    let groups: Vec<&str> = digits.split([thousands, '_', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped {
        return None;
    }
    let sign = &whole[..whole.len() - digits.len()];
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{}{point}{fraction}", groups.concat())
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// As [`readings`], but a key's own unit may follow: `3d6` dice, `10M` duels, `80 kg`.
pub fn readings_for(key: &str, text: &str) -> Vec<f64> {
    let units: &[(&str, f64)] = match key {
        "dice" | "extra_dice" | "roll" => &[("d6", 1.0)],
        "duels" => &[("k", 1e3), ("m", 1e6), ("b", 1e9), ("g", 1e9)],
        "mass" => &[("kg", 1.0)],
        "force" => &[("n", 1.0)],
        "distance" | "push" | "advance" | "retreat" => &[("m", 1.0)],
        "armor_percent" | "strike_armor_percent" => &[("%", 1.0)],
        _ => &[],
    };
    let text = text.trim().to_lowercase();
    let unit = units.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
    let (text, size) = unit.unwrap_or((&text, 1.0));
    // Scaling through the decimal text keeps 4.1M whole, as multiplying would not.
    let scaled = |number: f64| format!("{number}e{}", size.log10().round()).parse().ok();
    readings(text).into_iter().filter_map(scaled).collect()
}
