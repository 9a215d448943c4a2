//! Holds, and what holds and locks have in common.

use super::*;

const WIDE: &str = "10+2 v 2";

fn held(holders: &str, settings: &str) -> Bout {
    hybrid(&format!("{}; {settings}", b_in("hold", holders)))
}

/// Any two of `a`, `c` and `d` have just enough force for a hold on `b`.
fn weaklings(settings: &str) -> Bout {
    let each = ["a", "c", "d"].map(|id| format!("{id}.force = 225; {id}.openings = ['hold'];")).concat();
    hybrid(&format!("{each} {settings}"))
}

#[test]
fn a_hold_above_the_overpower_ratio_allows_no_escape() {
    let overpowers = |settings| held("a", settings).is(B, "overpowered");
    assert!(
        !overpowers("a.body = 12") && !overpowers("a.force = 1800.0000005") && overpowers("a.force = 1800.1")
    );
    assert!(overpowers("a.body = 7; rules.overpower_ratio = 1.1"));
    assert!(held("a", "a.body = 13").cannot(B, "escape"));
}

#[test]
fn the_holders_forces_add_up_and_are_weighed_again_when_one_lets_go() {
    let mut bout = held("a c", "c.body = 7");
    assert!(bout.is(B, "overpowered"));
    assert_eq!(bout.acts(A, "release", "").ended, []);
    assert!(bout.is(B, "held") && !bout.is(B, "overpowered"));
}

#[test]
fn an_escape_from_a_hold_is_2d6_and_strength_with_no_modifier() {
    let mut bout = held("a", "a.body = 8; b.modifier = 5");
    assert_eq!(bout.acts(B, "escape", "4+4 v 3+3").bases(), [(6, 8)]);
    assert_eq!(bout.acts(B, "escape", "4+5 v 3+3").ended, [(RestraintEnd::Escaped, 2)]);
}

#[test]
fn a_tied_escape_goes_to_the_greater_force_and_then_to_the_holders() {
    let tie = |force| held("a", &format!("b.force = {force}")).acts(B, "escape", "3+3 v 3+3").log;
    assert_eq!([899, 900, 901].map(tie), ["escape-", "escape-", "escape+"]);
}

#[test]
fn the_holders_strengths_add_up_unless_only_the_strongest_counts() {
    let against =
        |settings| held("a c", &format!("c.body = 5; {settings}")).acts(B, "escape", "1+1v6+6").bases()[0].1;
    assert_eq!(["", "rules.group_strength = 'strongest'"].map(against), [11, 6]);
}

#[test]
fn hold_is_not_available_when_the_whole_side_would_be_futile() {
    let log = |settings, damage| {
        hybrid(&format!("a.openings = ['hold']; {settings}"))
            .acts(A, "punch", &format!("{WIDE} {damage}"))
            .log
    };
    assert_eq!([log("a.force = 449", "1+1"), log("a.force = 450", "")], ["punch+", "punch+ hold+"]);
    assert_eq!(log("rules.futile_ratio = 1.1", "1+1"), "punch+");
    let mut bout = hybrid("a.hp = 2; c.force = 449; c.openings = ['hold']");
    bout.acts(B, "punch", "6v5 1+1");
    assert_eq!(bout.acts(C, "punch", &format!("{WIDE} 1+1")).log, "punch+");
}

#[test]
fn a_futile_attacker_hangs_on_until_allies_make_it_a_hold() {
    let mut bout = weaklings("");
    assert_eq!(bout.acts(D, "punch + punch", &format!("{WIDE}, {WIDE} 1+1")).log, "punch+ hold- punch+");
    assert!(!bout.is(B, "restrained") && !bout.is(D, "holding"));
    assert_eq!(bout.acts(A, "punch", "6v5").log, "punch+ hold+");
    assert!(bout.is(B, "held") && bout.is(A, "holding") && bout.is(D, "holding"));
    assert_eq!(bout.turn(B, "").target(), Some(D));
}

#[test]
fn those_who_hang_on_drop_off_at_the_victims_turn() {
    let mut bout = weaklings("");
    bout.acts(A, "punch", WIDE);
    assert_eq!(bout.turn(B, "").ended, []);
    assert_eq!(bout.acts(C, "punch + punch", &format!("6v5 1+1, {WIDE}")).log, "punch+ punch+ hold-");
}

#[test]
fn those_who_hang_on_drop_off_when_the_victim_is_grabbed() {
    let mut bout = weaklings("");
    bout.acts(C, "punch", WIDE);
    bout.acts(D, "grab", "6v5");
    assert!(bout.is(D, "holding") && !bout.is(C, "holding") && bout.is(B, "grabbed"));
}

#[test]
fn one_who_hangs_on_drops_off_when_it_starts_another_restraint() {
    let mut bout = weaklings("c.openings = ['hold', 'joint_lock']");
    let played = bout.acts(C, "punch + punch", &format!("{WIDE}, {WIDE} 6+6 v 1+1+1+1"));
    assert_eq!(played.log, "punch+ hold- punch+ joint_lock-");
    assert_eq!(bout.acts(D, "punch", WIDE).log, "punch+ hold-");
}

#[test]
fn joining_a_hold_needs_only_the_join_margin() {
    let log = |settings, faces| {
        held("c", &format!("c.dex = 8; a.openings = ['hold']; {settings}")).acts(A, "punch", faces).log
    };
    assert_eq!(log("", "2 v 10+1"), "punch+ hold+");
    assert_eq!(log("rules.join_margin = 4", "2v9 1+1"), "punch+");
    assert_eq!(log("rules.join_margin = 4", "3v9"), "punch+ hold+");
    assert_eq!(log("rules.join_margin = 12", "6v5 1+1"), "punch+");
}

#[test]
fn a_hold_ends_when_those_left_are_futile() {
    let mut bout = weaklings(&b_in("hold", "a c d"));
    assert_eq!(bout.acts(A, "release", "").ended, []);
    assert_eq!(bout.acts(C, "release", "").ended, [(RestraintEnd::Released, 1)]);
    assert!(!bout.is(D, "holding"));
}

#[test]
fn the_held_and_the_locked_may_only_escape_wait_or_attack_unarmed_and_unaimed() {
    for kind in ["hold", "lock"] {
        for weapon in ["light_melee", "medium_pistol"] {
            let settings =
                format!("b.weapon = '{weapon}'; b.will = 8; start.prone = ['b']; {}", b_in(kind, "a"));
            let mut bout = hybrid(&settings);
            for line in ["weapon", "shoot", "punch at head", "get_up", "grab", "bone_breaking_strike"] {
                assert!(bout.cannot(B, line), "{line} in a {kind}");
            }
            assert_eq!(bout.acts(B, "strike + punch", "5v5 5v5").log, "strike- punch-");
        }
    }
}

#[test]
fn the_held_hit_only_with_the_held_attack_margin() {
    assert_eq!(held("a", "").acts(B, "punch + punch", "9v5, 9v4 1+1").log, "punch- punch+");
    assert_eq!(
        held("a", "rules.held_attack_margin = 2").acts(B, "punch + punch", "6v5, 7v5 1+1").log,
        "punch- punch+"
    );
}

#[test]
fn a_hold_or_lock_costs_restrained_defense_and_no_grab_penalty() {
    for kind in ["hold", "lock"] {
        assert_eq!(hybrid(&b_in(kind, "a")).acts(A, "punch", "2 v 10+9").bases(), [(10, 0)]);
    }
    assert_eq!(held("a", "rules.restrained_defense = -3").acts(A, "punch", "2v9").bases(), [(10, 7)]);
}

#[test]
fn a_hold_counts_as_a_grab_for_choke_and_throw() {
    let mut bout = held("a c", "c.body = 5");
    bout.acts(A, "choke", "");
    assert_eq!(bout.acts(C, "throw", "").ended, [(RestraintEnd::Released, 1)]);
    assert_eq!((bout.hp(B), bout.is(B, "prone"), bout.is(A, "holding")), (29, true, false));
}

#[test]
fn without_holder_attacks_a_holder_may_only_tighten_release_get_up_or_wait() {
    let settings = "rules.holder_attacks = false; a.skills.aikido = 2; a.will = 8; start.prone = ['a']";
    for kind in ["hold", "lock"] {
        let mut bout = hybrid(&format!("{settings}; a.weapon = 'light_melee'; {}", b_in(kind, "a")));
        for line in ["punch", "strike", "weapon", "choke", "throw", "bone_breaking_strike"] {
            assert!(bout.cannot(A, line), "{line} with a {kind}");
        }
        assert_eq!(bout.acts(A, "get_up; iron_grip", "9, 9").log, "get_up+ recovery+ iron_grip+");
        assert_eq!(bout.acts(A, "punch; release", "5v5").log, "release+ punch-");
    }
    assert!(!hybrid(&format!("{settings}; {}", b_in("grab", "a"))).cannot(A, "choke"));
}

#[test]
fn a_fighter_submits_at_the_end_of_its_last_allowed_turn_in_a_hold_or_lock() {
    let outcome = |kind, line, faces| {
        let mut bout = hybrid(&format!("rules.submission_turns = 2; {}", b_in(kind, "a")));
        bout.turn(B, "");
        (bout.acts(B, line, faces).ended, bout.outcome())
    };
    for kind in ["hold", "lock"] {
        let submitted = (vec![(RestraintEnd::Finished, 2)], Some((Some(A), Ending::Submission)));
        assert_eq!(outcome(kind, "wait if turns_restrained == 2", ""), submitted);
    }
    assert_eq!(outcome("hold", "escape", "6+6 v 1+1").1, None);
    assert_eq!(outcome("grab", "wait", "").1, None);
}
