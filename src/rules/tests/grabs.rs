//! Grabs, and the other Actions that are not attacks.

use super::*;

fn grabbed(settings: &str) -> Bout {
    red(&format!("{}; {settings}", b_in("grab", "a")))
}

#[test]
fn a_grab_is_brawling_against_brawling() {
    let mut bout = red("a.skills.brawling = 5; b.skills.brawling = 4; b.skills.evasion = 9");
    assert_eq!(bout.acts(A, "grab", "5v5").bases(), [(13, 12)]);
    assert!(bout.is(A, "holding") && bout.is(B, "grabbed") && bout.is(B, "restrained"));
}

#[test]
fn the_grab_penalty_falls_on_both_fighters() {
    assert_eq!([A, B].map(|who| grabbed("").acts(who, "punch", "5v5").bases()), [[(8, 8)]; 2]);
    let mut bout = grabbed("rules.grab_penalty = -5; c.dex = 8");
    assert_eq!(bout.acts(C, "punch", "2v9").bases(), [(10, 5)]);
    assert_eq!(bout.acts(A, "release; punch", "5v5").bases(), [(10, 10)]);
}

#[test]
fn nobody_in_a_restraint_grabs_and_no_victim_is_grabbed() {
    let mut bout = grabbed("c.dex = 8");
    assert!([A, B, C].into_iter().all(|who| bout.cannot(who, "grab")));
}

#[test]
fn a_holder_may_be_grabbed_and_then_lets_go() {
    let mut bout = red("c.dex = 8; start.restraint = { kind = 'grab', holders = ['b'], victim = 'c' }");
    assert_eq!(bout.acts(A, "grab", "5v5").ended, [(RestraintEnd::Released, 0)]);
    assert!(bout.is(B, "grabbed") && !bout.is(B, "holding") && !bout.is(C, "grabbed"));
}

#[test]
fn the_victim_attacks_in_an_escape_from_a_grab() {
    let mut bout = grabbed("");
    assert_eq!(bout.acts(B, "escape", "5v5").log, "escape-");
    assert_eq!(bout.acts(B, "escape", "6v5").ended, [(RestraintEnd::Escaped, 2)]);
    assert!(!bout.is(A, "holding") && bout.cannot(B, "escape"));
}

#[test]
fn a_snatch_takes_the_weapon() {
    let mut bout = red("b.weapon = 'light_melee'");
    assert_eq!(bout.acts(A, "snatch", "5v5").log, "snatch-");
    bout.acts(A, "snatch", "6v5");
    assert!(!bout.is(B, "armed") && bout.cannot(B, "pick_up"));
    assert_eq!(bout.acts(A, "weapon", "6v5 3").log, "weapon+");
}

#[test]
fn a_snatch_needs_free_empty_hands_and_a_loose_weapon() {
    assert!(red("").cannot(A, "snatch"));
    assert!(red("b.weapon = { dice = 1, fixed = true }").cannot(A, "snatch"));
}

#[test]
fn the_third_choke_in_a_row_puts_the_victim_out() {
    for (settings, turns) in [("", 3), ("rules.choke_turns = 2", 2)] {
        let mut bout = grabbed(&format!("b.armor = 18; {settings}"));
        (1..turns).for_each(|_| _ = bout.acts(A, "choke", ""));
        assert_eq!(bout.acts(A, "choke", "").ended, [(RestraintEnd::Finished, turns - 1)]);
        assert_eq!((bout.hp(B), bout.outcome()), (40 - 6 * i32::from(turns), Some((Some(A), Ending::Choke))));
    }
}

#[test]
fn a_turn_without_choking_starts_the_count_again() {
    let mut bout = grabbed("");
    for line in ["choke", "choke", "wait", "choke if chokes == 0", "choke if chokes == 1"] {
        bout.acts(A, line, "");
    }
    assert_eq!((bout.hp(B), bout.outcome()), (16, None));
}

#[test]
fn a_choke_below_1_hp_puts_the_victim_out_even_where_others_fight_on() {
    let mut bout = grabbed("b.hp = 6; rules.defeat = 'dead'");
    bout.acts(A, "choke", "");
    assert_eq!(bout.outcome(), Some((Some(A), Ending::Choke)));
}

#[test]
fn a_throw_takes_body_off_hp_ends_the_restraint_and_floors_the_victim() {
    let mut bout = grabbed("b.armor = 18");
    assert_eq!(bout.acts(A, "throw", "").ended, [(RestraintEnd::Released, 0)]);
    assert_eq!((bout.hp(B), bout.is(B, "prone"), bout.is(B, "grabbed")), (34, true, false));
    assert!(["throw", "choke", "release"].iter().all(|line| bout.cannot(A, line)));
}

#[test]
fn a_throw_that_puts_the_victim_out_finishes_the_restraint() {
    let mut bout = grabbed("b.hp = 6");
    assert_eq!(bout.acts(A, "throw", "").ended, [(RestraintEnd::Finished, 0)]);
    assert_eq!(bout.outcome(), Some((Some(A), Ending::Knockout)));
}

#[test]
fn release_is_free_and_keeps_the_target() {
    let mut bout = red("c.dex = 8; start.restraint = { kind = 'grab', holders = ['b'], victim = 'c' }");
    assert_eq!(bout.acts(B, "punch if not holding; release", "6v5 1+1").log, "release+ punch+");
    assert_eq!([A, C].map(|who| bout.hp(who)), [40, 38]);
}

#[test]
fn a_holder_who_goes_out_lets_go() {
    assert_eq!(
        grabbed("a.hp = 2; c.dex = 8").acts(B, "punch", "6v5 1+1").ended,
        [(RestraintEnd::Released, 1)]
    );
}

#[test]
fn a_holder_who_is_knocked_prone_lets_go_even_if_prone_already() {
    let mut bout = grabbed("start.prone = ['a']; b.skills.judo = 2; b.tactics = ['counter_throw']");
    bout.acts(A, "punch", "5v5");
    assert_eq!(bout.turn(B, "9").ended, [(RestraintEnd::Released, 1)]);
}

#[test]
fn getting_up_takes_the_action_and_is_allowed_in_a_grab() {
    let mut bout = grabbed("start.prone = ['b']; b.skills.karate = 0");
    assert_eq!(bout.acts(B, "get_up; punch", "").log, "get_up+");
    assert!(!bout.is(B, "prone") && bout.cannot(B, "get_up"));
}

#[test]
fn picking_up_needs_empty_hands_and_no_restraint() {
    assert!(
        b_with("broken_arm", &format!("b.weapon = 'light_melee'; {}", b_in("grab", "a")))
            .cannot(B, "pick_up")
    );
    let mut bout = b_with("broken_arm", "a.weapon = 'heavy_melee'; b.weapon = 'light_melee'");
    bout.acts(B, "snatch", "6v5");
    assert!(bout.cannot(B, "pick_up"));
}

#[test]
fn a_newer_drop_replaces_an_older_one() {
    let mut bout = b_with("broken_arm", "a.weapon = 'heavy_melee'; b.weapon = 'light_melee'");
    bout.acts(B, "snatch", "6v5");
    bout.acts(A, "punch at weapon", "10+5v2 1+1");
    bout.acts(B, "pick_up", "");
    assert_eq!(bout.acts(B, "weapon", "6v5 1+1+1").log, "weapon+");
}
