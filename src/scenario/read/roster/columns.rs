//! Which row of a roster has the headings, and which key each heading means.

use super::grid::Row;
use crate::scenario::limits;
use crate::scenario::params::{self, ARMOR, FIGHTER, ORDINARY_SKILLS, PRINTED_STYLES, WEAPON};
use crate::scenario::read::typed::armor::Location;
use crate::scenario::read::typed::{Initiative, Scale, skills};
use crate::scenario::spelling::{self, fold, slug};

/// The column that names the fighter, which is no key of its own.
pub const ID: &str = "id";
/// A list of cyberware and equipment, which may set several keys.
pub const GEAR: &str = "cyberware";

/// The slot of `Weapons`, which comes after every numbered one.
pub const LIST_OF_WEAPONS: usize = 10;

const SPARE_NAMES: [&str; 6] = ["character", "character_name", "npc", "npc_name", "fighter", "handle"];

const OTHER_NAMES: [(&[&str], &str); 8] = [
    (&SPARE_NAMES, "name"),
    (&[ID, "fighter_id"], ID),
    (&["sp", "armor_sp", "stopping_power"], "armor"),
    (&["cn", "c#", "com#", "combat_#", "combat#"], "combat_number"),
    (&["init"], "initiative"),
    (&["weapons", "weapon_s"], "weapon"),
    (&["skill_bases"], "bases"),
    (&[GEAR, "chrome", "cybernetics", "cyberware_&_special_equipment", "cyberware_&_equipment"], GEAR),
];

/// Each with its size in the key's own unit.
const MASSES: [(&str, f64); 5] = [
    ("kg|kgs|kilo|kilos|kilograms", 1.0),
    ("lb|lbs|pound|pounds", 0.453_592_37),
    ("st|stone", 6.350_293_18),
    ("g|grams", 0.001),
    ("t|tonnes", 1000.0),
];
const FORCES: [(&str, f64); 4] = [
    ("n|newton|newtons", 1.0),
    ("kn|kilonewtons", 1000.0),
    ("kgf|kp", 9.806_65),
    ("lbf", 4.448_221_615_260_5),
];

/// A known heading.
pub struct Column {
    pub index: usize,
    pub heading: Heading,
}

/// What a heading means.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// Within a fighter, such as `armor.head`.
    pub path: String,
    /// Tells apart columns with one path: `Weapon 1` and `Weapon 2`, or `Armor` and `SP`.
    pub slot: usize,
    pub qualifier: Qualifier,
}

/// What a heading has besides its key, mostly in brackets.
#[derive(Clone, Debug, PartialEq)]
pub enum Qualifier {
    None,
    Scale(Scale),
    /// Its size in the key's own unit.
    Unit(f64),
    /// The location that `7/11` starts with.
    First(Location),
    Initiative(Initiative),
    /// The column is read only if there is no other for its key.
    Spare,
    /// The column is read as it would be without this.
    Unknown(String),
    /// It would give wrong numbers if it were passed over.
    Misleading(String),
}

/// The place of the row that has most known headings, and how many it has.
pub fn find_headings(rows: &[Row]) -> Option<(usize, usize)> {
    let known = |row: &Row| {
        let cells = row.own_cells().take(limits::ROSTER_COLUMNS);
        let known = cells.filter_map(|cell| heading(cell.text(), &[])).count();
        if known >= 2 { known } else { 0 }
    };
    let each = rows.iter().take(limits::ROWS_TO_HEADINGS).map(known).enumerate();
    each.rev().max_by_key(|&(_, known)| known).filter(|&(_, known)| known > 0)
}

/// `Head SP` is `armor.head`. `styles` are the homebrew ones.
pub fn heading(text: &str, styles: &[&str]) -> Option<Heading> {
    if text.len() > 4 * limits::ID {
        return None;
    }
    let text = spelling::narrow(text.trim_start_matches('#').trim());
    let (bare, note) = match text.rsplit_once(['(', '[']).filter(|_| text.ends_with([')', ']'])) {
        Some((bare, note)) => (bare.trim(), note.trim_end_matches([')', ']']).trim()),
        None => ("", ""),
    };
    let whole = |text: &str| {
        let (text, number) = without_weapon_number(text);
        path(&text, styles).map(|path| Heading {
            slot: slot_of(&path, &text, number),
            qualifier: spare(&text),
            path,
        })
    };
    let qualified = |bare: &str, note: &str| {
        whole(bare).map(|heading| Heading {
            qualifier: qualifier(&heading.path, note),
            slot: heading.slot.max(slot_of(&heading.path, note, 1)),
            ..heading
        })
    };
    // `Evasion base` and `Base evasion`, with no brackets.
    let marked = |(bare, note): (&str, &str)| {
        let is_a_mark = skills::scale(&note.to_lowercase()).is_some() || note.eq_ignore_ascii_case("bonus");
        let heading = qualified(bare, note).filter(|_| is_a_mark)?;
        matches!(heading.qualifier, Qualifier::Scale(_) | Qualifier::Initiative(_)).then_some(heading)
    };
    let apart = [' ', '_', '.'];
    (marked((bare, note)))
        .or_else(|| text.rsplit_once(apart).and_then(marked))
        .or_else(|| text.split_once(apart).and_then(|(note, bare)| marked((bare, note))))
        .or_else(|| whole(&text))
        .or_else(|| qualified(bare, note).filter(|heading| !is_about_something_else(heading)))
}

fn slot_of(path: &str, text: &str, number: usize) -> usize {
    let name = fold(text);
    match path {
        "armor"
            if name != "armor" && (name.split('_').any(|word| word == "sp") || name == "stopping_power") =>
        {
            2
        }
        "weapon" if name == "weapons" => LIST_OF_WEAPONS,
        _ => number,
    }
}

fn spare(text: &str) -> Qualifier {
    if SPARE_NAMES.contains(&&*fold(text)) { Qualifier::Spare } else { Qualifier::None }
}

/// As `Armor (cost)` is.
fn is_about_something_else(heading: &Heading) -> bool {
    matches!(&*heading.path, "armor" | "weapon") && matches!(heading.qualifier, Qualifier::Unknown(_))
}

/// `Weapon 2 quality` is `weapon quality`, of weapon 2.
fn without_weapon_number(text: &str) -> (String, usize) {
    let name = slug(&text.replace('.', " "));
    let numbered = name.strip_prefix("weapon").map(|rest| rest.trim_start_matches(['_', '#']));
    match numbered.map(str::as_bytes) {
        Some([digit @ b'1'..=b'9', rest @ ..]) if matches!(rest, [] | [b'_', ..]) => {
            (format!("weapon{}", String::from_utf8_lossy(rest)), usize::from(digit - b'0'))
        }
        _ => (text.into(), 1),
    }
}

fn path(heading: &str, styles: &[&str]) -> Option<String> {
    let name = fold(&heading.replace('.', " "));
    let skills = ORDINARY_SKILLS.iter().chain(&PRINTED_STYLES).chain(styles);
    let within =
        |table: &str, keys, name: Option<&str>| Some(format!("{table}.{}", params::find(keys, name?)?.name));
    let is_a_style = slug(heading).starts_with("martial_art") && heading.contains(['(', ':']);
    let named_skill = name.strip_prefix("skills_").or(is_a_style.then_some(&name));
    let other_name = OTHER_NAMES.iter().find(|(names, _)| names.contains(&name.as_str()));
    // A homebrew style keeps its column, whatever keys there come to be.
    (styles.contains(&name.as_str()) && params::find(FIGHTER, &name).is_none())
        .then(|| format!("skills.{name}"))
        .or_else(|| other_name.map(|&(_, path)| path.into()))
        .or_else(|| params::find(FIGHTER, &name).map(|param| param.name.to_owned()))
        .or_else(|| spelling::find(&name, skills, |skill| skill).map(|skill| format!("skills.{skill}")))
        .or_else(|| named_skill.map(|skill| format!("skills.{}", fold(skill))))
        .or_else(|| within("weapon", WEAPON, name.strip_prefix("weapon_")))
        .or_else(|| {
            let location = ["armor_sp_", "armor_", "sp_"].iter().find_map(|prefix| name.strip_prefix(prefix));
            let suffixes = ["_armor_sp", "_armor", "_sp"];
            within("armor", ARMOR, location.or(suffixes.iter().find_map(|suffix| name.strip_suffix(suffix))))
        })
}

/// The size of a unit of `mass` or `force`.
pub fn unit(path: &str, name: &str) -> Option<f64> {
    let units: &[(&str, f64)] = match path {
        "mass" => &MASSES,
        "force" => &FORCES,
        _ => &[],
    };
    let name = name.trim().trim_end_matches('.').to_lowercase();
    let name = name.strip_prefix("in ").unwrap_or(&name);
    units.iter().find(|(names, _)| names.split('|').any(|each| each == name)).map(|&(_, size)| size)
}

fn qualifier(path: &str, note: &str) -> Qualifier {
    let lower = note.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let has = |some: &[&str]| words.iter().any(|word| some.contains(word));
    let only = |some: &[&str]| words.iter().all(|word| some.contains(word));
    let is_skill = path == "skills" || path.starts_with("skills.");
    let scale = if has(&["stat", "dex", "ref"]) && lower.contains('+') {
        Some(Scale::Bases)
    } else {
        words.iter().find_map(|word| skills::scale(word))
    };
    let is_changed = has(&["after", "with", "modified", "adjusted", "effective", "armored", "penalized"]);
    if let Some(size) = unit(path, note) {
        return Qualifier::Unit(size);
    }
    if let Some(scale) = scale.filter(|_| is_skill && !is_changed) {
        return Qualifier::Scale(scale);
    }
    match (path, &words[..]) {
        (ID | GEAR | "name" | "like" | "side" | "tactics" | "openings" | "without" | "target", _) => {
            Qualifier::None
        }
        _ if is_changed && !has(&["cyberware", "chrome"]) => Qualifier::Misleading(note.into()),
        ("mass" | "force", [_]) => Qualifier::Misleading(note.into()),
        ("initiative", _) if has(&["bonus", "modifier", "mod"]) => Qualifier::Initiative(Initiative::Bonus),
        ("initiative", _) if has(&["total", "base"]) => Qualifier::Initiative(Initiative::Total),
        ("armor", [.., "head" | "h", "body" | "b"] | ["head" | "h", "body" | "b", ..]) => {
            Qualifier::First(Location::Head)
        }
        ("armor", [.., "body" | "b", "head" | "h"] | ["body" | "b", "head" | "h", ..]) => {
            Qualifier::First(Location::Body)
        }
        ("move" | "mount", _) if has(&["m", "metres", "meters", "ft", "feet", "yd", "yds", "yards"]) => {
            Qualifier::Misleading(note.into())
        }
        _ if lower.contains('%') => Qualifier::Misleading(note.into()),
        // A range such as `(1-10)` has no words.
        _ if only(&["max", "full", "base", "stat", "to", "optional", "sp", "d", "x"]) => Qualifier::None,
        _ if is_skill && only(&["dex", "ref"]) || path == self::path(note, &[]).unwrap_or_default() => {
            Qualifier::None
        }
        _ => Qualifier::Unknown(note.into()),
    }
}

/// Every heading in its proper spelling.
pub fn known(styles: &[&str]) -> Vec<String> {
    let plain = [ID, GEAR].into_iter().chain(FIGHTER.iter().map(|param| param.name));
    let skills = ORDINARY_SKILLS.into_iter().chain(PRINTED_STYLES).chain(styles.iter().copied());
    let within = [("armor", ARMOR), ("weapon", WEAPON)]
        .into_iter()
        .flat_map(|(table, keys)| keys.iter().map(move |key| format!("{table}.{}", key.name)));
    plain.chain(skills).map(String::from).chain(within).collect()
}
