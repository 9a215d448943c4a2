//! `weapons`, presets that are changed, and the words that came with guns.

use super::*;

const GUNS: &str = "weapons = ['smg', { preset = 'heavy_pistol', quality = 'poor' }]\n";

fn gunman() -> String {
    DUEL.replace("weapon = \"heavy_melee\"\n", GUNS)
}

/// The last fighter's weapons, each as its dice and magazine.
fn carried(text: &str, changes: &[&str]) -> Vec<(u8, Option<u16>)> {
    let sheets = scenario_with(text, changes).setup.sheets;
    sheets[1].weapons.iter().map(|weapon| (weapon.dice, weapon.magazine())).collect()
}

#[test]
fn a_table_starts_from_its_preset() {
    let weapons = &scenario(&gunman()).setup.sheets[1].weapons;
    let gun = Gun { magazine: Some(8), skill: Skill::HANDGUN, ranges: Ranges::Pistol, autofire: 0 };
    assert_eq!((weapons[1].dice, weapons[1].quality, weapons[1].gun), (3, Quality::Poor, Some(gun)));
    let changes = ["fighters.guard.weapon.quality=poor", "fighters.guard.weapon.preset=shotgun"];
    assert_eq!(carried(DUEL, &changes), [(5, Some(4))]);
}

#[test]
fn weapon_and_weapons_replace_each_other_and_a_key_of_weapon_changes_the_first() {
    let copy =
        |keys: &str| format!("versus = ['mei', 'boss']\n{}[fighters.boss]\nlike = 'guard'\n{keys}", gunman());
    assert_eq!(carried(&gunman(), &["fighters.guard.weapon=bow"]), [(4, None)]);
    assert_eq!(carried(&copy("weapon = 'bow'"), &[]), [(4, None)]);
    assert_eq!(carried(&copy("weapon = { preset = 'bow' }"), &[]), [(4, None), (3, Some(8))]);
    assert_eq!(carried(&copy("weapon = 'none'"), &[]), []);
    assert_eq!(carried(DUEL, &["fighters.guard.weapons=Sniper Rifle; rippers"]), [(5, Some(4)), (2, None)]);
    let short = [(2, Some(5)), (3, Some(8))];
    assert_eq!(carried(&gunman(), &["fighters.guard.weapon.magazine=5"]), short);
    assert_eq!(carried(&copy(""), &["fighters.boss.weapon.magazine=5"]), short);
}

#[test]
fn weapons_that_make_no_sense_are_refused() {
    assert_says(error_of(&format!("{DUEL}{GUNS}")), "both `weapon` and `weapons`");
    for (change, expected) in [
        ("weapons=[bow, bow, bow, bow, bow]", "limit of 4"),
        ("weapons=[shotgnu]", "shotgun"),
        ("weapons=[{ kind = 'gun' }]", "needs `dice`"),
        ("weapon={ dice = 3, magazine = 6 }", "only for a gun"),
        ("weapon={ preset = 'shotgun', autofire = 2 }", "`smg` or `rifle`"),
        ("weapon={ preset = 'smg', ranges = 'bow' }", "`smg` or `rifle`"),
        ("tactics=[autofire at head]", "cannot be aimed"),
        ("tactics=[autofire + shoot]", "whole Action"),
        ("tactics=[shoot + punch from 6]", "all shots"),
        ("tactics=[reload from 6]", "all shots"),
        ("tactics=[shoot from 1]", "from 2 to"),
        ("tactics=[shoot from]", "a number of metres"),
        ("tactics=[shoot from 6 with 2 luck]", "in that order"),
    ] {
        assert_refused(DUEL, &[&format!("fighters.guard.{change}")], expected);
    }
    for change in ["tactics=[strike then retreat]", "tactics=[reload]", "weapons=[]", "weapon.preset=bow"] {
        assert_refused(AIF, &[&format!("fighters.a.{change}")], "`aif` system");
    }
}

#[test]
fn a_pistol_preset_may_still_be_turned_into_a_melee_weapon() {
    let changes = ["fighters.guard.weapon=heavy_pistol", "fighters.guard.weapon.kind=melee"];
    assert_eq!(carried(DUEL, &changes), [(3, None)]);
}

#[test]
fn homebrew_keeps_the_names_that_guns_brought_later() {
    let ids = ["reload", "autofire", "from", "strike_from_behind", "hit_then_retreat"];
    let moves = ids.map(|id| format!("[moves.{id}]\nstyle = 'archery'\nsuccess.prone = true\n")).concat();
    let scenario =
        scenario_with(&format!("{DUEL}[styles.archery]\n{moves}"), &["fighters.guard.skills.archery=4"]);
    assert_eq!(scenario.setup.sheets[1].level(Style::Any), 4);
    for id in ids {
        let line = scenario.parse_tactic(&id.replace('_', " ")).unwrap();
        let named = Label::find(&scenario.moves, id).unwrap();
        assert_eq!(line, Action::Single(Technique::Move(named), None).into(), "{id}");
        assert!(scenario.setup.knows(1, named));
    }
}
