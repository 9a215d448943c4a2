//! Tests of loading, changing and checking, through the module's own front door.

mod bases;
mod casts;
mod editing;
mod errors;
mod files;
mod fuzz;
mod homebrew;
mod impossible;
mod language;
mod manual;
mod moves;
mod paths;
mod rosters;
mod stat_blocks;
mod warnings;
mod weapons;

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::rules::*;

const DUEL: &str = r#"system = "hybrid"

[fighters.mei]
dex = 8
body = 6
will = 7
skills = { aikido = 6, evasion = 6 }

[fighters.guard]
dex = 6
body = 7
will = 5
armor = "light_armorjack"
weapon = "heavy_melee"
"#;

fn draft(text: &str) -> Draft {
    Draft::from_text("duel.toml", text).unwrap_or_else(|error| panic!("{}", error.render(false)))
}

fn error_of(text: &str) -> Error {
    Draft::from_text("duel.toml", text).and_then(|draft| draft.check()).expect_err("it should be refused")
}

const AIF: &str = r#"system = "aif"

[fighters.a]
hand_to_hand = 7
strength = 3
willpower = 7
stamina = 40

[fighters.b]
like = "a"
weapon = { dice = 1, bonus = 4 }
"#;

fn scenario(text: &str) -> Scenario {
    checked(&draft(text))
}

fn checked(draft: &Draft) -> Scenario {
    draft.check().unwrap_or_else(|error| panic!("{}", error.render(false)))
}

/// With each `path=value` set in turn.
fn changed(text: &str, changes: &[&str]) -> Result<Draft, Error> {
    let changes: Vec<Change> = changes.iter().map(|change| Change::parse("--set", change).unwrap()).collect();
    draft(text).with(&changes)
}

fn scenario_with(text: &str, changes: &[&str]) -> Scenario {
    checked(&changed(text, changes).unwrap_or_else(|error| panic!("{error}")))
}

#[track_caller]
fn assert_says(said: impl ToString, expected: &str) {
    let said = said.to_string();
    assert!(said.contains(expected), "no {expected:?} in:\n{said}");
}

#[track_caller]
fn assert_refused(text: &str, changes: &[&str], expected: &str) {
    let result = changed(text, changes).and_then(|draft| draft.check());
    assert_says(result.err().unwrap_or_else(|| panic!("{changes:?} should be refused")), expected);
}

/// A scratch folder with these files.
fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Saves the files, and loads the first.
fn load(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Draft, Error> {
    Draft::load(&folder(files).path().join(files[0].0))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
