//! The nine printed moves.

use super::*;

#[test]
fn a_move_rolls_dex_its_style_and_its_modifiers_against_its_dv() {
    let bases = |settings| {
        let settings = format!("a.skills.aikido = 1; a.skills.judo = 7; {}; {settings}", b_in("grab", "a"));
        red(&settings).acts(A, "iron_grip", "2").bases()
    };
    assert_eq!(bases(""), [(7, 15)]);
    assert_eq!(bases("rules.dv_special = 17; moves.iron_grip.modifier = 3"), [(10, 17)]);
    assert_eq!(bases("rules.dv_special = 17; moves.iron_grip.dv = 11"), [(7, 11)]);
}

#[test]
fn a_move_needs_its_style_and_can_be_given_up() {
    for settings in ["a.skills.karate = 0", "a.without = ['recovery']", "moves.recovery.enabled = false"] {
        assert_eq!(red(&format!("start.prone = ['a']; {settings}")).acts(A, "get_up", "").log, "get_up+");
    }
    assert!(red(&b_in("grab", "a")).cannot(A, "iron_grip"));
}

#[test]
fn recovery_uses_the_best_style_and_keeps_the_action() {
    let get_up = |settings, faces| {
        red(&format!("start.prone = ['a']; a.skills.judo = 3; {settings}")).acts(A, "get_up; punch", faces)
    };
    assert_eq!(get_up("", "3, 5v5").log, "get_up+ recovery+ punch-");
    assert_eq!(get_up("", "2").log, "get_up+ recovery-");
    assert_eq!(get_up("rules.dv_recovery = 20; start.distance = 50", "2").bases(), [(11, 20)]);
}

fn judoka_in(kind: &str, settings: &str) -> Bout {
    hybrid(&format!("b.skills.judo = 2; b.weapon = 'medium_pistol'; {}; {settings}", b_in(kind, "a")))
}

#[test]
fn grapple_escape_follows_two_attacks_shots_included_and_breaks_an_arm() {
    let mut bout = judoka_in("grab", "");
    assert_eq!(bout.acts(B, "punch", "5v5").log, "punch-");
    assert_eq!(bout.acts(B, "punch + shoot", "5v5 2, 7").log, "punch- shoot- grapple_escape-");
    assert_eq!(bout.acts(B, "shoot + shoot", "2 2, 8").ended, [(RestraintEnd::Escaped, 3)]);
    assert_eq!((bout.hp(A), bout.is(A, "broken_arm")), (35, true));
    assert_eq!(bout.acts(B, "shoot + shoot", "2 2").log, "shoot- shoot-");
}

#[test]
fn grapple_escape_can_be_made_to_need_two_melee_hits() {
    let mut bout = judoka_in("grab", "rules.grapple_escape_needs = 'hits'");
    assert_eq!(bout.acts(B, "punch + punch", "6v5 1+1, 5v5").log, "punch+ punch-");
    assert_eq!(bout.acts(B, "punch + shoot", "6v5 1+1, 9 1+1").log, "punch+ shoot+");
    assert_eq!(bout.acts(B, "punch + strike", "6v5 1+1, 6v5 1+1, 2").log, "punch+ strike+ grapple_escape-");
}

#[test]
fn grapple_escape_works_in_an_overpowering_hold_only_by_house_rule() {
    assert_eq!(judoka_in("hold", "a.body = 13").acts(B, "punch + punch", "5v5 5v5").log, "punch- punch-");
    let mut bout = judoka_in("hold", "a.body = 13; rules.grapple_escape_overpowering = true");
    assert_eq!(bout.acts(B, "punch + punch", "5v5 5v5 6").log, "punch- punch- grapple_escape+");
}

#[test]
fn grapple_escape_frees_from_every_holder_and_takes_no_attack_penalty() {
    let mut bout = judoka_in("lock", &format!("c.dex = 8; {}", b_in("lock", "c a")));
    assert_eq!(bout.acts(B, "punch + punch", "5v5 5v5 6").bases(), [(5, 10), (5, 10), (10, 15)]);
    assert!(!bout.is(A, "holding") && !bout.is(C, "holding") && bout.is(C, "broken_arm"));
}

#[test]
fn no_free_move_is_tried_on_a_target_that_is_out() {
    let mut bout = judoka_in("lock", &format!("a.hp = 2; c.dex = 8; {}", b_in("lock", "a c")));
    assert_eq!(bout.acts(B, "punch + punch", "5v5, 9v2 1+1").log, "punch- punch+");
}

const TWO_HITS: &str = "6v5 1+1, 6v5 1+1";

#[test]
fn disarming_combo_follows_hits_with_a_punch_and_a_strike() {
    let mut bout = red("a.skills.aikido = 2; b.weapon = 'light_melee'");
    assert_eq!(bout.acts(A, "strike + strike", TWO_HITS).log, "strike+ strike+");
    assert_eq!(bout.acts(A, "punch + strike", "6v5 1+1, 5v5").log, "punch+ strike-");
    assert_eq!(bout.acts(A, "punch + strike", "5v5, 6v5 1+1").log, "punch- strike+");
    assert_eq!(
        bout.acts(A, "strike + punch", &format!("{TWO_HITS}, 6")).log,
        "strike+ punch+ disarming_combo+"
    );
    assert!(bout.is(A, "armed") && !bout.is(B, "armed"));
}

#[test]
fn disarming_combo_drops_the_weapon_if_its_user_is_armed_and_leaves_a_fixed_one() {
    let mut bout = red("a.skills.aikido = 2; a.weapon = 'light_melee'; b.weapon = 'light_melee'");
    bout.acts(A, "punch + strike", &format!("{TWO_HITS}, 6"));
    assert!(!bout.is(B, "armed") && !bout.cannot(B, "pick_up"));
    let mut bout = red("a.skills.aikido = 2; b.weapon = { dice = 1, fixed = true }");
    assert_eq!(bout.acts(A, "punch + strike", TWO_HITS).log, "punch+ strike+");
}

#[test]
fn armor_breaking_combo_follows_hits_with_a_weapon_and_a_strike() {
    let sp_after = |settings, check| {
        let mut bout = red(&format!("a.weapon = 'medium_melee'; {settings}"));
        bout.acts(A, "weapon + strike", &format!("{TWO_HITS}, {check}"));
        bout.sp(B)
    };
    assert_eq!(sp_after("b.armor = { body = 9, head = 1 }", "6"), [7, 0]);
    assert_eq!(sp_after("b.armor = 9", "5"), [9, 9]);
    assert_eq!(sp_after("b.armor = { head = 9 }; rules.armor_break = 5", "6"), [0, 4]);
    assert_eq!(sp_after("b.armor = { body = 2 }", ""), [0, 0]);
}

#[test]
fn iron_grip_stops_shooting_and_hinders_escape_until_the_restraint_ends() {
    let mut bout = judoka_in("grab", "a.skills.aikido = 2");
    assert_eq!(
        [bout.acts(A, "iron_grip", "7").log, bout.acts(A, "iron_grip", "8").log],
        ["iron_grip-", "iron_grip+"]
    );
    assert!(bout.cannot(B, "shoot") && bout.cannot(A, "iron_grip"));
    assert_eq!(bout.acts(B, "punch + punch", "5v5 5v5 2").bases(), [(8, 8), (8, 8), (6, 15)]);
    assert_eq!(bout.acts(B, "escape", "9v2").bases(), [(6, 8)]);
    assert!(bout.cannot(A, "iron_grip"));
    bout.acts(A, "grab", "6v5");
    assert_eq!(bout.acts(B, "shoot", "2").log, "shoot-");
    assert_eq!(bout.acts(B, "escape", "2v9").bases(), [(8, 8)]);
}

#[test]
fn iron_grip_counts_once_in_a_hold_and_in_a_pain_test() {
    for (kind, faces, against) in [("hold", "1+1 v 6+6", 6), ("lock", "1+1 v 6+6+1+1", 0)] {
        let mut bout = judoka_in(kind, "a.skills.aikido = 2; rules.iron_grip_penalty = -4");
        bout.acts(A, "iron_grip", "6");
        assert_eq!(bout.acts(B, "escape", faces).bases(), [(2, against)]);
    }
}

fn thrower(settings: &str) -> Bout {
    red(&format!("b.skills.judo = 2; b.tactics = ['counter_throw']; a.weapon = 'medium_pistol'; {settings}"))
}

#[test]
fn counter_throw_needs_every_melee_attack_since_its_last_turn_to_have_missed() {
    let mut bout = thrower("");
    for (line, faces) in [("wait", ""), ("shoot", "2"), ("grab", "5v5"), ("punch + punch", "6v5 1+1, 5v5")] {
        bout.acts(A, line, faces);
        assert_eq!(bout.turn(B, "").log, "", "{line}");
    }
    bout.acts(A, "punch + shoot", "5v5, 9 1+1");
    assert_eq!(bout.turn(B, "6").log, "counter_throw+");
    assert_eq!((bout.hp(A), bout.is(A, "prone"), bout.turn(B, "").log.as_str()), (34, true, ""));
}

#[test]
fn counter_throw_picks_its_target_or_else_the_first_who_missed() {
    let thrown = |attackers: &[usize]| {
        let mut bout = thrower("c.dex = 8; d.hp = 30; b.target = 'weakest'");
        attackers.iter().for_each(|&who| _ = bout.acts(who, "punch", "5v5"));
        bout.turn(B, "6");
        [A, C, D].into_iter().find(|&who| bout.is(who, "prone"))
    };
    assert_eq!([thrown(&[C, D, A]), thrown(&[C, A]), thrown(&[C])], [Some(D), Some(A), Some(C)]);
}

#[test]
fn in_a_restraint_counter_throw_can_pick_only_the_target() {
    let mut bout = thrower(&format!("c.dex = 8; {}", b_in("grab", "a")));
    bout.acts(C, "punch", "2v9");
    assert_eq!(bout.turn(B, "").log, "");
}

#[test]
fn counter_throw_leaves_another_fighters_restraint_on_the_thrown() {
    let mut bout =
        red("c.side = 'b'; b.skills.judo = 2; b.tactics = ['counter_throw']; start.first = 'c'; a.ref = 1");
    assert_eq!(bout.order(), [C, B, A]);
    bout.acts(A, "punch", "5v5");
    bout.acts(C, "grab", "6v5");
    assert_eq!(bout.turn(B, "6").ended, []);
    assert!(bout.is(A, "prone") && bout.is(A, "grabbed"));
}

#[test]
fn the_two_injuring_strikes_need_will_8_and_change_their_injury_at_the_head() {
    let strikes = [
        ("bone_breaking_strike", "broken_ribs", "cracked_skull"),
        ("pressure_point_strike", "spinal_injury", "brain_injury"),
    ];
    for (strike, on_body, on_head) in strikes {
        assert!(red("a.skills.taekwondo = 2; a.will = 7").cannot(A, strike));
        let able = || red("a.skills.taekwondo = 2; a.skills.judo = 9; a.will = 8; b.armor = 7");
        let mut bout = able();
        assert_eq!(bout.acts(A, strike, "5v5").bases(), [(10, 10)]);
        bout.acts(A, strike, "6v5 1+1");
        assert_eq!((bout.hp(B), bout.is(B, on_body)), (35, true));
        let mut bout = able();
        assert_eq!(bout.acts(A, &format!("{strike} at head"), "10+5v2 3+4").bases(), [(2, 10)]);
        assert_eq!((bout.hp(B), bout.is(B, on_head), bout.is(B, on_body)), (29, true, false));
    }
}

const KICKER: &str = "b.skills.taekwondo = 2; b.move = 8";

#[test]
fn flying_kick_deals_a_strikes_damage_and_floors_even_a_rider() {
    let mut bout = red(&format!("{KICKER}; start.distance = 22; a.mount = 9; a.armor = 7"));
    assert_eq!(bout.acts(B, "flying_kick", "6v5 3+4").metres(), 20);
    assert_eq!((bout.hp(A), bout.is(A, "prone"), bout.is(A, "mounted")), (37, true, false));
}

#[test]
fn flying_kick_needs_move_8_free_legs_and_a_target_in_range() {
    let holding = "start.restraint = { kind = 'grab', holders = ['b'], victim = 'a' }";
    let hindrances =
        ["b.move = 7", "b.armor = 'flak'", "b.mount = 9", "start.prone = ['b']", "start.distance = 23"];
    for settings in hindrances.into_iter().chain([holding, &b_in("grab", "a")]) {
        assert!(red(&format!("{KICKER}; {settings}")).cannot(B, "flying_kick"), "{settings}");
    }
}

#[test]
fn without_a_run_up_flying_kick_needs_6_m() {
    let at = |distance| red(&format!("{KICKER}; rules.run_up = false; start.distance = {distance}"));
    assert!(at(5).cannot(B, "flying_kick"));
    assert_eq!(at(6).acts(B, "flying_kick", "5v5").metres(), 4);
}

#[test]
fn flying_kick_counts_as_more_than_4_m_on_foot_even_from_within_reach() {
    let mut bout = b_with("broken_ribs", &format!("{KICKER}; rules.injury_damage = 5"));
    assert_eq!((bout.acts(B, "flying_kick", "5v5").metres(), bout.hp(B)), (0, 30));
}
