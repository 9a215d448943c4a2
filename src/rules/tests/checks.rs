//! The d10, modifiers and LUCK.

use super::*;
use crate::rules::Event;

/// Recovery from a base of 7: the total, and whether it was made.
fn recovery(settings: &str, faces: &str) -> (i32, bool) {
    let played = red(&format!("start.prone = ['a']; a.dex = 5; {settings}")).acts(A, "get_up", faces);
    let total = |event| match event {
        Event::Check { own, rolled, success, .. } => Some((own.sum() + rolled.value, success)),
        _ => None,
    };
    played.find(total).expect("a check")
}

#[test]
fn a_10_adds_a_second_d10() {
    assert_eq!(recovery("", "10, 3").0, 20);
}

#[test]
fn a_1_subtracts_a_second_d10() {
    assert_eq!(recovery("", "1, 2").0, 6);
}

#[test]
fn the_second_die_never_explodes() {
    let totals = ["10 10", "10 1", "1 10", "1 1"].map(|faces| recovery("", faces).0);
    assert_eq!(totals, [27, 18, -2, 7]);
}

#[test]
fn without_exploding_d10_a_check_has_one_die() {
    assert_eq!(["10", "1"].map(|face| recovery("rules.exploding_d10 = false", face).0), [17, 8]);
}

#[test]
fn a_total_equal_to_the_dv_fails() {
    assert_eq!([recovery("", "6"), recovery("", "7")], [(13, false), (14, true)]);
}

#[test]
fn with_meet_dv_a_total_equal_to_the_dv_is_enough() {
    assert_eq!(["5", "6"].map(|face| recovery("rules.meet_dv = true", face)), [(12, false), (13, true)]);
}

#[test]
fn a_tie_goes_to_the_defender_even_with_meet_dv() {
    for settings in ["", "rules.meet_dv = true"] {
        assert_eq!(red(settings).acts(A, "punch + punch", "5v5, 6v5 1+1").log, "punch- punch+");
        assert_eq!(red(settings).acts(A, "grab", "5v5").log, "grab-");
    }
}

#[test]
fn the_defenders_d10_explodes_too() {
    assert_eq!(red("").acts(A, "punch + punch", "10+2 v 10+2, 1-2 v 1-3 1+1").log, "punch- punch+");
}

#[test]
fn armor_lowers_ref_and_dex_to_no_less_than_0() {
    let mut bout = red("a.armor = 'flak'; a.weapon = 'medium_pistol'; b.armor = 'flak'; b.dex = 3");
    assert_eq!(bout.acts(A, "punch + shoot", "2v9, 2").bases(), [(6, 2), (6, 13)]);
}

#[test]
fn the_general_modifier_adds_up_on_attack_and_defense() {
    let mut bout = b_with("brain_injury concussion", "b.modifier = 1");
    assert_eq!(bout.acts(B, "punch", "2v9").bases(), [(7, 10)]);
    assert_eq!(bout.acts(A, "punch", "2v9").bases(), [(10, 7)]);
    assert_eq!(bout.acts(A, "grab", "2v9").bases(), [(10, 7)]);
}

#[test]
fn without_penalties_on_defense_only_restraint_and_falls_count_there() {
    let settings = "rules.penalties_on_defense = false; b.modifier = -1; start.prone = ['b']";
    let mut bout = hybrid(&format!("{settings}; rules.prone_defense = -3; {}", b_in("grab", "a")));
    assert_eq!(bout.acts(A, "punch", "2v9").bases(), [(8, 7)]);
    assert_eq!(bout.acts(B, "punch", "2v9").bases(), [(7, 10)]);
}

#[test]
fn being_prone_costs_no_defense_in_red_and_10_elsewhere() {
    assert_eq!(red("start.prone = ['b']").acts(A, "punch", "2v9").bases(), [(10, 10)]);
    assert_eq!(hybrid("start.prone = ['b']").acts(A, "grab", "2v10+9").bases(), [(10, 0)]);
    assert_eq!(aif("start.prone = ['b']").acts(A, "strike", "1+1 v 6+6 2").bases(), [(4, -6)]);
}

#[test]
fn luck_goes_on_the_first_check_of_the_line_until_it_runs_out() {
    let mut bout = red("a.luck = 5");
    let mut bases = || bout.acts(A, "punch + punch with 3 luck", "2v9 2v9").bases();
    assert_eq!([bases(), bases(), bases()], [13, 12, 10].map(|first| [(first, 10), (10, 10)]));
}

#[test]
fn a_line_with_no_d10_check_spends_no_luck() {
    let mut bout = hybrid(&format!("b.luck = 3; {}", b_in("hold", "a")));
    assert_eq!(bout.acts(B, "escape with 3 luck", "6+6 v 1+1").bases(), [(6, 6)]);
    assert_eq!(bout.acts(B, "punch with 3 luck", "2v9").bases(), [(13, 10)]);
}

#[test]
fn luck_for_getting_up_goes_to_recovery_and_no_further() {
    let played = red("a.luck = 9; start.prone = ['a']").acts(A, "get_up with 2 luck; punch", "5, 2v9");
    assert_eq!(played.bases(), [(12, 13), (10, 10)]);
    let mut bout = red("a.luck = 9; start.prone = ['a']; a.skills.karate = 0");
    bout.acts(A, "get_up with 9 luck", "");
    assert_eq!(bout.acts(A, "punch with 9 luck", "2v10+9").bases(), [(19, 10)]);
}
