//! What a wide margin can do in place of damage.

use super::*;

/// A margin of 10.
const WIDE: &str = "10+2 v 2";

fn with(openings: &str, settings: &str) -> Bout {
    hybrid(&format!("a.openings = [{openings}]; {settings}"))
}

/// Whether a wide punch takes the opening. Fails if it does so and deals damage too.
fn passes_over(opening: &str, settings: &str) -> bool {
    with(&format!("'{opening}'"), settings).acts(A, "strike", &format!("{WIDE} 1+1")).log == "strike+"
}

#[test]
fn an_opening_needs_the_margin_and_replaces_the_damage() {
    let mut bout = with("'make_prone'", "");
    assert_eq!(bout.acts(A, "punch + strike", "10+1v2 1+1, 10+2v2").log, "punch+ strike+ make_prone+");
    assert_eq!((bout.hp(B), bout.is(B, "prone")), (38, true));
    let mut bout = with("'make_prone'", "rules.opening_margin = 3");
    assert_eq!(bout.acts(A, "punch + punch", "7v5 1+1, 8v5").log, "punch+ punch+ make_prone+");
}

#[test]
fn the_opening_is_the_first_line_that_is_available_and_whose_condition_holds() {
    let mut bout =
        with("'disarm_drop', 'hold if round > 5', 'damage if round == 1', 'make_prone', 'hold'", "");
    assert_eq!(bout.acts(A, "punch", &format!("{WIDE} 1+1")).log, "punch+");
    assert_eq!(bout.acts(A, "punch + punch", &format!("{WIDE}, 5v5")).log, "punch+ make_prone+ punch+ hold+");
}

#[test]
fn only_an_unaimed_strike_or_punch_gives_an_opening() {
    let settings = "a.dex = 30; a.will = 8; a.weapon = 'medium_melee'";
    for (line, log) in [
        ("weapon", "weapon+"),
        ("punch at head", "punch+"),
        ("bone_breaking_strike", "bone_breaking_strike+"),
    ] {
        assert_eq!(with("'make_prone'", settings).acts(A, line, "5v5 1+1").log, log);
    }
}

#[test]
fn the_held_and_the_locked_get_no_openings_but_the_grabbed_do() {
    let log = |kind, faces| {
        hybrid(&format!("b.dex = 30; b.openings = ['make_prone']; {}", b_in(kind, "a")))
            .acts(B, "punch", faces)
            .log
    };
    assert_eq!([log("hold", "5v5 1+1"), log("lock", "5v5 1+1")], ["punch+"; 2]);
    assert_eq!(log("grab", "5v5"), "punch+ make_prone+");
}

#[test]
fn an_opening_counts_as_a_hit() {
    let mut bout = with("'make_prone'", "a.skills.aikido = 2; b.weapon = 'light_melee'");
    let played = bout.acts(A, "punch + strike", &format!("{WIDE}, 5v5 1+1, 2"));
    assert_eq!(played.log, "punch+ make_prone+ strike+ disarming_combo-");
}

#[test]
fn disarm_take_needs_empty_hands_and_a_loose_weapon() {
    let mut bout = with("'disarm_take'", "b.weapon = 'light_melee'");
    bout.acts(A, "punch", WIDE);
    assert!(bout.is(A, "armed") && !bout.is(B, "armed"));
    assert!(passes_over("disarm_take", "a.weapon = 'light_melee'; b.weapon = 'light_melee'"));
    assert!(passes_over("disarm_take", "b.weapon = { dice = 1, fixed = true }"));
}

#[test]
fn disarm_drop_puts_a_loose_weapon_on_the_floor() {
    let mut bout = with("'disarm_drop'", "b.weapon = 'light_melee'");
    bout.acts(A, "punch", WIDE);
    assert!(!bout.is(A, "armed") && !bout.cannot(B, "pick_up"));
    assert!(passes_over("disarm_drop", "b.weapon = { dice = 1, fixed = true }"));
}

#[test]
fn disarm_break_needs_unarmed_damage_of_the_durability() {
    let mut bout = with("'disarm_break'", "b.weapon = { dice = 1, fixed = true }");
    let played = bout.acts(A, "punch + punch", &format!("{WIDE} 4+5, {WIDE} 5+5"));
    assert_eq!(played.log, "punch+ disarm_break- punch+ disarm_break+");
    assert!(bout.hp(B) == 40 && !bout.is(B, "armed") && bout.cannot(B, "pick_up"));
    assert!(passes_over("disarm_break", ""));
}

#[test]
fn make_prone_needs_the_force_to_move_and_to_lift_the_target() {
    assert!(passes_over("make_prone", "b.mass = 90.5"));
    assert!(passes_over("make_prone", "b.force = 1801"));
    assert!(passes_over("make_prone", "rules.force_per_body = 120"));
    assert!(passes_over("make_prone", "start.prone = ['b']"));
    assert_eq!(
        with("'make_prone'", "b.mass = 90; b.force = 1800").acts(A, "punch", WIDE).log,
        "punch+ make_prone+"
    );
}

#[test]
fn a_hold_or_lock_needs_a_free_attacker_and_no_other_kind_of_restraint() {
    for (opening, other) in
        [("hold", "lock"), ("hold", "grab"), ("joint_lock", "hold"), ("joint_lock", "grab")]
    {
        assert!(passes_over(opening, &format!("c.dex = 8; {}", b_in(other, "c"))), "{opening} on a {other}");
    }
    assert!(passes_over("hold", &b_in("hold", "a")) && passes_over("joint_lock", &b_in("lock", "a")));
}
