//! The manual's tables of keys are made from the declarations. After changing one, run
//! `UPDATE_DOCS=1 cargo test manual`.

use super::params::*;
use super::*;
use crate::text::words;

fn path(page: &str) -> String {
    format!("{}/docs/{page}.md", env!("CARGO_MANIFEST_DIR"))
}

fn page(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap().replace("\r\n", "\n")
}

fn rows(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: String| format!("| {cells} |\n");
    let body: String = rows.map(|cells| line(cells.join(" | "))).collect();
    format!("{}|{}\n{body}", line(heading.join(" | ")), "---|".repeat(heading.len()))
}

fn keys(params: &[Param]) -> String {
    let has_systems = params.iter().any(|param| param.systems != System::ALL);
    let row = |param: &Param| {
        let name = format!("`{}`{}", param.name, if param.readings.is_empty() { "" } else { " †" });
        let systems = param.systems.iter().map(|system| system.id()).collect::<Vec<_>>().join(", ");
        let systems = if param.systems == System::ALL { "all".into() } else { systems };
        [name, default(param), values(param.kind) + if param.is_amount { " ƒ" } else { "" }]
            .into_iter()
            .chain(has_systems.then_some(systems))
            .chain([param.help.into()])
            .collect()
    };
    let heading: Vec<&str> = ["Key", "Default", "Values"]
        .into_iter()
        .chain(has_systems.then_some("Systems"))
        .chain(["Meaning"])
        .collect();
    rows(&heading, params.iter().map(row))
}

fn default(param: &Param) -> String {
    let usual = match param.default {
        Fallback::Required => "required".into(),
        Fallback::Absent(what) => what.into(),
        Fallback::Empty => "empty".into(),
        Fallback::Int(number) => words::number(number as f64, 0),
        Fallback::Number(number) => number.to_string(),
        Fallback::Bool(value) => format!("`{value}`"),
        Fallback::Text(text) => format!("`{text}`"),
    };
    param.exception.map_or(usual.clone(), |(system, number)| format!("{usual}; {number} in {}", system.id()))
}

fn values(kind: Kind) -> String {
    match kind {
        Kind::Int(..) => kind.range().unwrap(),
        Kind::Choice(choices) if choices().len() == Injury::ALL.len() => "an injury's id".into(),
        Kind::Choices(_) => "a moment, or a list of them".into(),
        Kind::Choice(choices) => {
            choices().iter().map(|choice| format!("`{choice}`")).collect::<Vec<_>>().join(", ")
        }
        _ => kind.described(),
    }
}

fn preset(weapon: &presets::WeaponPreset) -> Vec<String> {
    let also = [
        weapon.two_handed.then(|| "two-handed".into()),
        weapon.fixed.then(|| "fixed".into()),
        weapon.gun.and_then(|gun| (gun.autofire > 0).then(|| format!("autofire {}", gun.autofire))),
    ];
    let gun = weapon.gun.map(|gun| {
        [gun.magazine.map_or("none".into(), |rounds| rounds.to_string()), gun.skill.into(), gun.ranges.into()]
    });
    ([format!("`{}`", weapon.id), weapon.dice.to_string(), weapon.rof.to_string()].into_iter())
        .chain(gun.unwrap_or_default())
        .chain([also.into_iter().flatten().collect::<Vec<String>>().join(", ")])
        .collect()
}

fn table(name: &str) -> String {
    match name {
        "top" => keys(TOP),
        "fighter" => keys(FIGHTER),
        "armor" => keys(ARMOR),
        "weapon" => keys(WEAPON),
        "start" => keys(START),
        "restraint" => keys(RESTRAINT),
        "rules" => keys(RULES),
        "expect" => keys(EXPECT),
        "move" => keys(MOVE),
        "effects" => keys(EFFECTS),
        "damage" => keys(DAMAGE),
        "modifier" => keys(LINGERING),
        "tighten" => keys(GRIP),
        "mark" => keys(&MARK[..MARK.len() - LIFE.len()]),
        "change" => keys(&CHANGE[..CHANGE.len() - LIFE.len()]),
        "life" => keys(LIFE),
        "at_head" => keys(HEAD),
        "armor presets" => rows(
            &["Preset", "SP", "Penalty"],
            (presets::ARMORS.iter()).map(|armor| {
                vec![format!("`{}`", armor.id), armor.sp.to_string(), armor.penalty.to_string()]
            }),
        ),
        "weapon presets" => rows(
            &["Preset", "Dice", "ROF", "Magazine", "Skill", "Ranges", "Also"],
            presets::WEAPONS.iter().map(preset),
        ),
        _ => panic!("there is no table {name}"),
    }
}

#[test]
fn the_manuals_tables_match_the_declarations() {
    const OPEN: &str = "<!-- keys: ";
    for name in ["scenarios", "homebrew"] {
        let old = page(name);
        let (start, parts) = old.split_once(OPEN).unwrap();
        let fresh = parts.split(OPEN).map(|part| {
            let name = &part[..part.find(" -->").unwrap()];
            format!("{OPEN}{name} -->\n{}{}", table(name), &part[part.find("<!-- end -->").unwrap()..])
        });
        let new = start.to_owned() + &fresh.collect::<String>();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path(name), &new).unwrap();
        }
        assert!(page(name) == new, "docs/{name}.md is out of date: run `UPDATE_DOCS=1 cargo test manual`");
    }
}

#[test]
fn the_manual_names_every_word_of_the_language() {
    fn ids<T: Named>() -> impl Iterator<Item = &'static str> {
        T::ALL.iter().map(|value| value.id())
    }
    let manual = page("scenarios");
    for id in ids::<Flag>().chain(ids::<Quantity>()).chain(ids::<Maneuver>()).chain(ids::<Opening>()) {
        assert!(manual.contains(&format!("`{id}`")), "{id}");
    }
}

#[test]
fn the_homebrew_page_names_every_moment_and_fact_of_its_own() {
    fn ids<T: Named>() -> impl Iterator<Item = &'static str> {
        T::ALL.iter().map(|value| value.id())
    }
    let manual = page("homebrew");
    let moments = ids::<When>().map(|id| {
        if id.ends_with("_action") {
            id
        } else {
            id.trim_start_matches("before_").trim_start_matches("after_")
        }
    });
    let tallies = ids::<Tally>().map(|id| id.trim_end_matches("_taken"));
    let facts = ids::<Trait>().chain(ids::<AttackFact>()).chain(ids::<ResultFact>());
    for id in moments.chain(tallies).chain(facts).chain(ids::<Sort>()).chain(ids::<Span>()) {
        assert!(manual.contains(&format!("{id}`")), "{id}");
    }
}

#[test]
fn the_manual_states_each_limit() {
    use limits::*;
    let sizes = [
        ("A scenario or CSV file", FILE_BYTES),
        ("A workbook as saved", TOTAL_BYTES),
        ("A workbook, unpacked", UNPACKED_BYTES),
        ("A `summary.json`", SUMMARY_BYTES),
        ("All that one file includes", TOTAL_BYTES),
    ];
    let counts = [
        ("Keys and values in a TOML", VALUES),
        ("Keys and values in the scenario of", 4 * VALUES),
        ("Sheets", SHEETS),
        ("Included files", INCLUDES),
        ("Includes within", INCLUDE_DEPTH),
        ("A chain", LIKE_DEPTH),
        ("Fighters in a cast", CAST),
        ("Fighters in a duel", MAX_FIGHTERS),
        ("Columns", ROSTER_COLUMNS),
        ("Rows down", ROWS_TO_HEADINGS),
        ("Homebrew styles", STYLES),
        ("Special moves", MAX_MOVES),
        ("Moves with limited uses", MAX_RATIONED_MOVES),
        ("Names of marks", MAX_MARKS),
        ("Marks and changes", MAX_BORNE),
        ("Different counts", MAX_COUNTS),
        ("More counts", MAX_COUNTS_BY_ENEMY),
        ("Moves within moves", MAX_CHAIN_DEPTH.into()),
        ("Moves that one move", MAX_CHAIN_MOVES.into()),
        ("Lines", LINES),
        ("Characters in a title", TEXT),
        ("Characters in an id", ID),
        ("Parentheses", NESTING),
        ("`[[expect]]`", EXPECTATIONS),
        ("Paths in one", CHANGES),
    ];
    let ranges = [
        ("Duels", DUELS),
        ("Seed", SEED),
        ("Rounds", ROUNDS),
        ("Damage dice", DICE),
        ("Stats", STAT),
        ("HP", AMOUNT),
        ("Turns", TURNS),
    ];
    let stated = (sizes.map(|(row, bytes)| (row, format!("{} MiB", bytes / MIB))).into_iter())
        .chain(counts.map(|(row, count)| (row, words::count(count as u64))))
        .chain(ranges.map(|(row, most)| (row, words::count(most as u64))));
    let manual = page("limits");
    for (row, limit) in stated {
        let is_stated =
            |line: &str| line.starts_with(&format!("| {row}")) && line.contains(&format!("| {limit} |"));
        assert!(manual.lines().any(is_stated), "{row}: {limit}");
    }
}
