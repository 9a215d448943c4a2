//! Joint locks and the pain test.

use super::*;

fn locked(holders: &str, settings: &str) -> Bout {
    hybrid(&format!("{}; {settings}", b_in("lock", holders)))
}

#[test]
fn the_pain_test_is_will_and_2d6_against_unarmed_damage_and_2d6() {
    let mut bout = locked("a", "b.modifier = 5; a.modifier = 5");
    assert_eq!(bout.acts(B, "escape", "3+3 v 3+3+6+6").bases(), [(6, 0)]);
    assert_eq!(bout.acts(B, "escape", "3+4 v 3+3+3+3").ended, [(RestraintEnd::Escaped, 2)]);
    assert_eq!(bout.hp(B), 40);
}

#[test]
fn a_tied_pain_test_goes_by_lock_ties() {
    let tie = |settings| locked("a", settings).acts(B, "escape", "3+3 v 3+3+3+3").log;
    assert_eq!(["", "rules.lock_ties = 'victim'"].map(tie), ["escape-", "escape+"]);
}

#[test]
fn the_damage_of_all_holders_adds_up_and_no_lock_overpowers() {
    let played = locked("a c", "c.body = 20").acts(B, "escape", "1+1 v 1+1, 1+1, 1+1+1+1");
    assert_eq!(played.log, "escape-");
}

#[test]
fn with_lock_pain_by_skill_a_holder_adds_its_best_level_and_its_force() {
    let settings = "rules.lock_pain = 'skill'; a.skills.judo = 5; c.skills.brawling = 3; c.force = 2999";
    assert_eq!(locked("a c", settings).acts(B, "escape", "1+1 v 1+1").bases(), [(6, 5 + 3 + 2)]);
}

#[test]
fn a_new_lock_is_tested_at_once_and_one_shaken_off_lasted_0_turns() {
    let mut bout = hybrid("a.openings = ['joint_lock']");
    let played = bout.acts(A, "punch + punch", "10+2v2 6+6 v 1+1+1+1, 10+2v2 1+1 v 6+6+6+6");
    assert_eq!(played.log, "punch+ joint_lock- punch+ joint_lock+");
    assert_eq!((played.ended, bout.is(B, "locked")), (vec![(RestraintEnd::Escaped, 0)], true));
}

#[test]
fn joining_a_lock_needs_the_full_margin_and_risks_the_whole_lock() {
    let mut bout = locked("a", "c.openings = ['joint_lock']");
    let played = bout.acts(C, "punch + punch", "5v6 1+1, 5v5 6+6 v 1+1+1+1+1+1");
    assert_eq!(
        (played.log.as_str(), played.ended),
        ("punch+ punch+ joint_lock-", vec![(RestraintEnd::Escaped, 1)])
    );
    assert!(!bout.is(A, "holding"));
}

#[test]
fn a_lock_shaken_off_at_once_has_still_made_its_victim_let_go() {
    let holding = "start.restraint = { kind = 'hold', holders = ['b'], victim = 'c' }";
    let mut bout = hybrid(&format!("{holding}; c.dex = 8; a.openings = ['joint_lock']"));
    bout.acts(A, "punch", "10+2v2 6+6 v 1+1+1+1");
    assert!(!bout.is(B, "locked") && !bout.is(C, "held"));
}

#[test]
fn the_locked_attack_at_a_penalty_and_need_no_extra_margin() {
    let played = locked("a", "").acts(B, "punch", "8v2 1+1");
    assert_eq!((played.bases(), played.log.as_str()), (vec![(5, 10)], "punch+"));
    assert_eq!(locked("a", "rules.locked_attack = -1").acts(B, "punch", "5v5").bases(), [(9, 10)]);
}
