//! Reach, walking, running and mounts.

use super::*;

#[test]
fn reach_is_2_m_and_a_fighter_walks_just_far_enough() {
    let walked = |distance| red(&format!("start.distance = {distance}")).acts(A, "punch", "5v5").metres();
    assert_eq!([2, 3, 14].map(walked), [0, 1, 12]);
}

#[test]
fn an_action_that_needs_reach_is_illegal_beyond_a_walk() {
    for line in ["strike", "punch", "grab", "snatch", "bone_breaking_strike", "punch + punch"] {
        assert!(red("start.distance = 15; a.will = 8; b.weapon = 'light_melee'").cannot(A, line), "{line}");
    }
}

#[test]
fn with_no_line_a_fighter_runs_four_times_move_and_stops_at_reach() {
    let mut bout = red("start.distance = 40; a.tactics = ['choke']; b.tactics = ['choke']");
    assert_eq!([A, B, A].map(|who| bout.turn(who, "").metres()), [24, 14, 0]);
}

#[test]
fn an_explicit_wait_does_not_move() {
    assert_eq!(red("start.distance = 40").acts(A, "wait", "").metres(), 0);
}

#[test]
fn the_walk_comes_before_the_first_attack_of_a_pair() {
    let played = red("start.distance = 14; a.weapon = 'medium_pistol'").acts(A, "shoot + punch", "2, 5v5");
    assert_eq!(played.bases(), [(10, 13), (10, 10)]);
}

#[test]
fn the_prone_cannot_travel_but_may_attack_within_reach() {
    let mut bout = red("start.distance = 3; start.prone = ['a']");
    assert_eq!(bout.acts(A, "punch", "").metres(), 0);
    bout.acts(B, "punch", "5v5");
    assert_eq!(bout.acts(A, "grab", "6v5").log, "grab+");
    assert!(bout.is(A, "prone") && bout.is(A, "holding"));
}

#[test]
fn armor_and_injuries_lower_move_to_no_less_than_1() {
    let runs = |injuries, settings| {
        b_with(injuries, &format!("start.distance = 99; b.move = 9; {settings}"))
            .acts(B, "choke", "")
            .metres()
            / 4
    };
    assert_eq!(["collapsed_lung", "broken_leg", "dismembered_leg"].map(|injury| runs(injury, "")), [7, 5, 3]);
    assert_eq!(runs("collapsed_lung", "b.armor = 'flak'"), 3);
    assert_eq!(runs("broken_leg dismembered_leg", ""), 1);
}

#[test]
fn a_fighter_with_no_action_left_walks_twice_its_move() {
    assert_eq!(red("start.distance = 40; start.prone = ['a']").acts(A, "get_up; punch", "2").metres(), 12);
    assert_eq!(b_with("spinal_injury", "start.distance = 40").turn(B, "").metres(), 12);
}

#[test]
fn a_mount_has_its_own_move_with_no_penalties_and_is_not_on_foot() {
    let settings = "start.distance = 99; b.mount = 10; b.armor = 'flak'; rules.injury_damage = 5";
    let mut bout = b_with("broken_leg broken_ribs", settings);
    assert_eq!((bout.acts(B, "choke", "").metres(), bout.hp(B)), (40, 30));
}

#[test]
fn a_fall_unseats_a_rider_for_good() {
    let mut bout = red(&format!("b.mount = 10; {}", b_in("grab", "a")));
    assert!(bout.is(B, "mounted"));
    bout.acts(A, "throw", "");
    bout.acts(B, "get_up", "2");
    assert!(!bout.is(B, "mounted") && !bout.is(B, "prone"));
    assert!(!red("b.mount = 10; start.prone = ['b']").is(B, "mounted"));
}

#[test]
fn each_injury_that_hurts_to_move_costs_injury_damage_beyond_4_m() {
    let hp_after = |distance| {
        let settings = format!("start.distance = {distance}; rules.injury_damage = 3");
        let mut bout = b_with("broken_ribs foreign_object_body foreign_object_head", &settings);
        bout.acts(B, "punch", "5v5");
        bout.hp(B)
    };
    assert_eq!([6, 7].map(hp_after), [31, 22]);
}

#[test]
fn moving_on_an_injury_can_put_a_fighter_out_but_not_once_it_has_won() {
    let outcome = |faces| {
        let mut bout =
            b_with("broken_ribs", "start.distance = 9; rules.injury_damage = 5; b.hp = 10; a.hp = 2");
        bout.acts(B, "punch", faces);
        bout.outcome()
    };
    assert_eq!(["2v9", "9v2 1+1"].map(outcome), [A, B].map(|winner| Some((Some(winner), Ending::Knockout))));
}

#[test]
fn an_ear_injury_costs_the_next_turns_travel_after_more_than_4_m() {
    for injury in ["damaged_ear", "lost_ear"] {
        let mut bout = b_with(injury, "start.distance = 99");
        assert_eq!([(); 3].map(|()| bout.acts(B, "choke", "").metres()), [24, 0, 24]);
        let mut bout = b_with(injury, "start.distance = 99; b.move = 1");
        assert_eq!([(); 2].map(|()| bout.acts(B, "choke", "").metres()), [4, 4]);
    }
}
