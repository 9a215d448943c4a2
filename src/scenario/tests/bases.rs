//! Bases, combat numbers and the stock opponents.

use super::*;

fn mei(changes: &[&str]) -> Scenario {
    scenario_with(
        &DUEL.replace("skills = { aikido = 6, evasion = 6 }", "bases = { aikido = 14, evasion = 14 }"),
        changes,
    )
}

#[test]
fn a_base_is_its_stat_and_its_level() {
    assert_eq!(mei(&[]).setup, scenario(DUEL).setup);
    assert_eq!(scenario(DUEL).draft.get("fighters.mei.bases.evasion").unwrap(), 14);
    assert_refused(DUEL, &["fighters.mei.bases.judo=7"], "base of 7 for `judo`, which is below its DEX of 8");
    assert_says(error_of(&format!("{DUEL}skills.melee = 1\nbases.melee = 7")), "both a level and a base");
    assert_says(&draft(&format!("{DUEL}skills.melee = 11")).warnings()[0], "it may be a base");
}

#[test]
fn a_combat_number_is_the_base_of_every_attack_and_of_evasion() {
    let duel = scenario_with(DUEL, &["fighters.guard.combat_number=12", "fighters.guard.ref=3"]);
    let profile = Profile::new(&duel.setup, 1);
    assert_eq!(profile.defense, 12);
    for &attack in Attack::ALL.iter().filter(|&&attack| attack != Attack::Strike) {
        assert_eq!(profile.attack[attack as usize], 12, "{attack:?}");
    }
    let level = |skill: &str| duel.draft.get(&format!("fighters.guard.skills.{skill}")).unwrap();
    assert_eq!(["shoulder_arms", "archery", "karate"].map(level), [9, 9, 0]);
}

#[test]
fn the_later_of_a_level_and_a_base_holds() {
    let evasion = |duel: Scenario, fighter: usize| duel.setup.sheets[fighter].skill(Skill::EVASION);
    assert_eq!(evasion(mei(&["fighters.mei.skills.evasion=1"]), 0), 1);
    assert_eq!(evasion(mei(&["fighters.mei.skills.*=2"]), 0), 2);
    assert_eq!(evasion(scenario_with(DUEL, &["fighters.mei.bases.evasion=11"]), 0), 3);
    for (own, level) in [("bases.evasion = 9", 3), ("combat_number = 10", 4), ("", 6)] {
        assert_eq!(evasion(scenario(&format!("{DUEL}like = 'mei'\n{own}")), 1), level, "{own}");
    }
}

#[test]
fn a_base_stays_as_written_unless_it_is_turned_into_a_level() {
    let defense = |duel: &Scenario| Profile::new(&duel.setup, 0).defense;
    assert_eq!(defense(&mei(&["fighters.mei.dex=9"])), 14);
    let changes = [mei(&[]).levels_for_bases(0).unwrap(), Change::new("", "fighters.mei.dex", "9")];
    assert_eq!(defense(&checked(&mei(&[]).draft.with(&changes).unwrap())), 15);
}

#[test]
fn write_takes_out_the_base_of_a_level_that_it_sets() {
    let folder = folder(&[("duel.toml", format!("{DUEL}bases = {{ melee = 9, evasion = 9 }}\n"))]);
    let change = Change::new("--write", "fighters.guard.skills.melee", "1");
    let edited = Editor::open(&folder.path().join("duel.toml")).unwrap().edited(&[change]).unwrap();
    assert!(edited.ends_with(b"bases = { evasion = 9 }\nskills = { melee = 1 }\n"));
}

#[test]
fn every_stock_opponent_is_sound_and_in_the_manual() {
    let manual = include_str!("../../../docs/rosters.md");
    assert_eq!(stock::names().len(), 12);
    for name in stock::names() {
        let duel = scenario_with(DUEL, &[&format!("fighters.guard={{ like = '{name}' }}"), "system=red"]);
        assert!(duel.warnings().is_empty(), "{name}");
        let (sheet, profile) = (&duel.setup.sheets[1], Profile::new(&duel.setup, 1));
        assert_says(manual, &format!("| `{name}` | {} | {} |", profile.hp, sheet.armor.body));
    }
}

#[test]
fn a_stock_opponent_can_be_changed_like_any_other_model() {
    let duel =
        scenario_with(DUEL, &["fighters.guard={ like = 'Stock.Guard', dex = 9, count = 2, weapon = 'smg' }"]);
    let guard = &duel.setup.sheets[2];
    assert_eq!((guard.dex, guard.armor.body, guard.weapons.len()), (9, 7, 1));
    assert_refused(DUEL, &["fighters.guard.like=stock.gaurd"], "Did you mean `guard`?");
    assert_refused(DUEL, &["fighters.guard.like=thug"], "Did you mean `stock.thug`?");
    assert_refused(AIF, &["fighters.b.like=stock.thug"], "the `aif` system does not use");
}
