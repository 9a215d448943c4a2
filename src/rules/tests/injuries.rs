//! Critical injuries.

use super::*;
use crate::rules::Event;

const BODY: &str = "dismembered_arm dismembered_hand collapsed_lung broken_ribs broken_arm foreign_object_body \
    broken_leg torn_muscle spinal_injury crushed_fingers dismembered_leg";
const HEAD: &str = "lost_eye brain_injury damaged_eye concussion broken_jaw foreign_object_head whiplash \
    cracked_skull damaged_ear crushed_windpipe lost_ear";

#[test]
fn two_sixes_roll_an_injury_on_the_table_of_the_location() {
    for (line, table) in [("punch", BODY), ("punch at head", HEAD)] {
        for (total, injury) in (2..).zip(table.split(' ')) {
            let mut bout = red("");
            bout.acts(A, line, &format!("10+5v2 6+6, {}+{}", total / 2, total - total / 2));
            assert!(bout.is(B, injury), "{injury}");
        }
    }
}

#[test]
fn an_injury_needs_two_sixes_and_critical_injuries() {
    let hp = |settings, faces| {
        let mut bout = red(&format!("a.body = 7; {settings}"));
        bout.acts(A, "punch", faces);
        bout.hp(B)
    };
    assert_eq!(hp("", "6v5 6+5+5"), 24);
    assert_eq!(hp("", "6v5 6+1+6, 4+5"), 22);
    assert_eq!(hp("", "6v5 6+6+6, 4+5"), 17);
    assert_eq!(hp("rules.injury_damage = 1", "6v5 6+6+6, 4+5"), 21);
    assert_eq!(hp("rules.critical_injuries = false", "6v5 6+6+6"), 22);
}

#[test]
fn an_injurys_5_damage_ignores_armor_and_is_not_doubled_on_the_head() {
    for line in ["punch", "punch at head"] {
        let mut bout = red("b.armor = 30");
        bout.acts(A, line, "10+5v2 6+6, 3+4");
        assert_eq!((bout.hp(B), bout.sp(B)), (35, [30, 30]));
    }
}

#[test]
fn a_rolled_injury_is_rolled_again_until_it_is_new() {
    let mut bout = b_with("torn_muscle broken_leg", "");
    bout.acts(A, "punch", "6v5 6+6, 4+5, 4+4, 3+4");
    assert!(bout.is(B, "foreign_object_body"));
}

#[test]
fn with_all_eleven_injuries_only_the_damage_remains() {
    let mut bout = b_with(BODY, "rules.injury_damage = 2; b.hp = 100");
    bout.acts(A, "punch", "5 6+6");
    assert_eq!(bout.hp(B), 100 - 11 * 2 - 12 - 2);
}

#[test]
fn a_moves_injury_that_the_target_has_does_nothing() {
    assert_eq!(b_with("broken_ribs broken_ribs", "rules.injury_damage = 5").hp(B), 35);
}

#[test]
fn a_moves_own_injury_applies_without_critical_injuries() {
    let mut bout = red("rules.critical_injuries = false; a.will = 8");
    bout.acts(A, "bone_breaking_strike", "6v5 6+6");
    assert_eq!((bout.hp(B), bout.is(B, "broken_ribs")), (23, true));
}

#[test]
fn a_hit_is_played_to_its_end_before_the_target_goes_out() {
    let mut bout = red("b.hp = 3; a.will = 8");
    bout.acts(A, "bone_breaking_strike", "6v5 6+6, 2+3, 4+5");
    assert_eq!((bout.hp(B), bout.is(B, "torn_muscle")), (-19, true));
}

#[test]
fn the_dagger_injuries_raise_the_death_save_penalty() {
    let daggers = "dismembered_arm dismembered_hand collapsed_lung spinal_injury dismembered_leg lost_eye \
        brain_injury whiplash cracked_skull crushed_windpipe lost_ear";
    for injury in BODY.split(' ').chain(HEAD.split(' ')) {
        let played = b_with(injury, "rules.defeat = 'dead'; rules.injury_damage = 40").turn(B, "2");
        let penalty = played
            .find(|event| if let Event::DeathSave { penalty, .. } = event { Some(penalty) } else { None });
        assert_eq!(penalty, Some(daggers.split(' ').any(|dagger| dagger == injury).into()), "{injury}");
    }
}

#[test]
fn injuries_lower_only_the_attacks_that_they_name() {
    let bases = |injury| {
        let base = |weapon, line, faces| {
            b_with(injury, &format!("b.will = 8; b.weapon = '{weapon}'")).acts(B, line, faces).bases()[0].0
        };
        let melee = ["strike", "punch", "bone_breaking_strike", "weapon", "grab"];
        (melee.map(|line| base("light_melee", line, "2v9")), base("medium_pistol", "shoot", "2"))
    };
    assert_eq!(bases("torn_muscle"), ([8, 8, 8, 8, 10], 10));
    assert_eq!(bases("crushed_fingers"), ([10, 10, 10, 6, 10], 6));
    assert_eq!(bases("lost_eye"), ([10; 5], 6));
    assert_eq!(bases("damaged_eye"), ([10; 5], 8));
    assert_eq!(bases("broken_jaw"), ([10; 5], 10));
}

#[test]
fn a_cracked_skull_triples_head_damage() {
    let mut bout = b_with("cracked_skull", "b.armor = 2");
    bout.acts(A, "punch at head", "10+5v2 3+4");
    bout.acts(A, "punch", "6v5 3+4");
    assert_eq!(bout.hp(B), 40 - 15 - 5);
}

#[test]
fn a_spinal_injury_costs_one_action() {
    let mut bout = b_with("spinal_injury", "b.tactics = ['punch']");
    assert_eq!([bout.turn(B, "").log, bout.turn(B, "5v5").log], ["", "punch-"]);
}

#[test]
fn a_dismembered_leg_makes_evasion_0_with_no_roll_and_dodges_no_shot() {
    let mut bout = b_with("dismembered_leg", "b.ref = 8; a.weapon = 'medium_pistol'");
    let played = bout.acts(A, "punch + shoot", "1-10 1+1, 2");
    assert_eq!((played.bases(), played.log.as_str()), (vec![(10, 0), (10, 13)], "punch+ shoot-"));
    assert_eq!(bout.acts(A, "grab", "5v5").bases(), [(10, 10)]);
}

#[test]
fn losing_a_hand_drops_a_weapon_that_is_not_fixed() {
    for injury in ["dismembered_arm", "dismembered_hand", "broken_arm"] {
        let mut bout = b_with(injury, "b.weapon = 'light_melee'");
        assert!(!bout.is(B, "armed") && !bout.cannot(B, "pick_up") && bout.is(B, "armed"));
        assert!(b_with(injury, "b.weapon = { dice = 1, fixed = true }").is(B, "armed"));
    }
}

#[test]
fn with_no_hands_a_fighter_lets_go_and_can_only_strike() {
    let holding = "start.restraint = { kind = 'grab', holders = ['b'], victim = 'a' }";
    assert!(b_with("broken_arm", holding).is(B, "holding"));
    let mut bout =
        b_with("broken_arm dismembered_hand", &format!("{holding}; b.weapon = {{ dice = 1, fixed = true }}"));
    assert!(!bout.is(B, "holding") && !bout.is(A, "grabbed"));
    assert!(["punch", "weapon", "grab"].iter().all(|line| bout.cannot(B, line)));
    assert_eq!(bout.acts(B, "strike", "5v5").log, "strike-");
    assert!(b_with("broken_arm dismembered_hand", "b.weapon = 'light_melee'").cannot(B, "pick_up"));
}
