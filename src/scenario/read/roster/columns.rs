//! Which row of a roster has the headings, and which key each heading means.

use super::grid::Row;
use crate::scenario::limits;
use crate::scenario::params::{self, ARMOR, FIGHTER, ORDINARY_SKILLS, PRINTED_STYLES, WEAPON};
use crate::scenario::spelling::{self, fold, slug};

/// The column that names the fighter, which is no key of its own.
pub const ID: &str = "id";

/// The place of the row that has most known headings, and how many it has.
pub fn find_headings(rows: &[Row]) -> Option<(usize, usize)> {
    let known = |row: &Row| {
        let cells = row.cells.iter().take(limits::ROSTER_COLUMNS);
        let paths: Vec<String> = cells.filter_map(|cell| path(cell.text(), &[])).collect();
        if paths.len() >= 2 { paths.len() } else { 0 }
    };
    let each = rows.iter().take(limits::ROWS_TO_HEADINGS).map(known).enumerate();
    each.rev().max_by_key(|&(_, known)| known).filter(|&(_, known)| known > 0)
}

/// The path within a fighter that a heading means: `Head SP` is `armor.head`. `styles` are the homebrew ones.
pub fn path(heading: &str, styles: &[&str]) -> Option<String> {
    if heading.len() > 4 * limits::ID {
        return None;
    }
    // A unit or a note may follow, as in `Mass (kg)`.
    let bare = heading.split_once(['(', '[']).map(|(bare, _)| bare).filter(|_| heading.ends_with([')', ']']));
    let part = |text: &str| exact_path(text.trim_start_matches('#'), styles);
    part(heading).or_else(|| {
        bare.and_then(part)
            .filter(|path| path != "armor" && path != "weapon" || heading.to_lowercase().contains("sp"))
    })
}

fn exact_path(heading: &str, styles: &[&str]) -> Option<String> {
    let name = fold(&heading.replace('.', " "));
    let skills = ORDINARY_SKILLS.iter().chain(&PRINTED_STYLES).chain(styles);
    let within =
        |table: &str, keys, name: Option<&str>| Some(format!("{table}.{}", params::find(keys, name?)?.name));
    let is_a_style = slug(heading).starts_with("martial_art") && heading.contains(['(', ':']);
    let named_skill = name.strip_prefix("skills_").or(is_a_style.then_some(&name));
    match name.as_str() {
        ID | "fighter_id" => Some(ID.into()),
        "sp" | "armor_sp" => Some("armor".into()),
        _ => (params::find(FIGHTER, &name).map(|param| param.name.to_owned()))
            .or_else(|| spelling::find(&name, skills, |skill| skill).map(|skill| format!("skills.{skill}")))
            .or_else(|| named_skill.map(|skill| format!("skills.{}", fold(skill))))
            .or_else(|| within("weapon", WEAPON, name.strip_prefix("weapon_")))
            .or_else(|| {
                let location = ["armor_", "sp_"].iter().find_map(|prefix| name.strip_prefix(prefix));
                within(
                    "armor",
                    ARMOR,
                    location.or(["_armor", "_sp"].iter().find_map(|suffix| name.strip_suffix(suffix))),
                )
            }),
    }
}

/// Every heading in its proper spelling.
pub fn known(styles: &[&str]) -> Vec<String> {
    let plain = [ID].into_iter().chain(FIGHTER.iter().map(|param| param.name));
    let skills = ORDINARY_SKILLS.into_iter().chain(PRINTED_STYLES).chain(styles.iter().copied());
    let within = [("armor", ARMOR), ("weapon", WEAPON)]
        .into_iter()
        .flat_map(|(table, keys)| keys.iter().map(move |key| format!("{table}.{}", key.name)));
    plain.chain(skills).map(String::from).chain(within).collect()
}
