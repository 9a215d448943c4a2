//! Spare weapons, and the hands that they need.

use super::bout::*;

#[test]
fn an_attack_draws_the_first_weapon_that_can_make_it() {
    let mut bout =
        red("a.weapons = ['very_heavy_melee', 'very_heavy_pistol', 'light_melee', 'medium_pistol']");
    assert_eq!(bout.in_hand(A), Some((A, 0)));
    for (line, faces, slot) in [
        ("shoot", "2", 1),
        ("weapon + weapon", "2v9 2v9", 2),
        ("weapon + shoot", "2v9 2", 3),
        ("weapon", "2v9", 0),
    ] {
        bout.acts(A, line, faces);
        assert_eq!(bout.in_hand(A), Some((A, slot)), "{line}");
    }
}

#[test]
fn a_gun_that_does_not_carry_so_far_is_passed_over() {
    let mut bout = red("a.weapons = ['heavy_pistol', 'smg']; start.distance = 300");
    assert_eq!((bout.acts(A, "shoot", "2").bases(), bout.in_hand(A)), (vec![(10, 30)], Some((A, 1))));
}

#[test]
fn a_weapon_that_is_taken_leaves_the_hand_empty_and_the_others_carried() {
    let mut bout = red("b.weapons = ['heavy_melee', 'light_melee']");
    bout.acts(A, "snatch", "9v2");
    assert_eq!((bout.in_hand(A), bout.in_hand(B)), (Some((B, 0)), None));
    bout.acts(B, "weapon", "9v2 3");
    assert_eq!((bout.in_hand(B), bout.hp(A)), (Some((B, 1)), 37));
}

#[test]
fn its_own_weapons_come_before_those_that_it_took() {
    let mut bout = red("a.weapon = 'heavy_melee'; b.weapons = ['medium_pistol', 'light_melee']");
    bout.acts(A, "snatch", "9v2");
    bout.acts(B, "snatch", "9v2");
    assert_eq!(bout.in_hand(B), Some((A, 0)));
    bout.acts(B, "weapon", "2v9");
    assert_eq!(bout.in_hand(B), Some((B, 1)));
}

#[test]
fn a_weapon_keeps_its_rounds_and_its_jam_wherever_it_goes() {
    let mut bout = red("b.weapon = { preset = 'heavy_pistol', quality = 'poor' }");
    bout.acts(B, "shoot + shoot", "2, 1-1");
    bout.acts(A, "snatch", "9v2");
    assert_eq!(bout.acts(A, "shoot; punch if ammo == 6 and target.ammo == 0", "2v9").log, "punch-");
    assert_eq!(bout.acts(A, "shoot", "").log, "reload+");
    assert_eq!(bout.acts(A, "shoot if ammo == 8", "2").log, "shoot-");
}

#[test]
fn where_swapped_weapons_are_dropped_only_a_fixed_one_is_kept() {
    let comes_back = |first: &str, ruling: &str| {
        let mut bout = red(&format!("a.weapons = ['{first}', 'bow']; rules.swapped_weapon = '{ruling}'"));
        bout.acts(A, "shoot", "2");
        bout.acts(A, "weapon; punch", "2v9").log == "weapon-"
    };
    assert!(comes_back("light_melee", "carried") && comes_back("rippers", "dropped"));
    assert!(!comes_back("light_melee", "dropped"));
}

#[test]
fn a_two_handed_gun_needs_both_hands_whatever_the_body() {
    let rifle = "b.body = 10; b.weapons = ['rippers', 'shotgun']";
    assert!(red(&format!("{rifle}; {}", b_in("grab", "a"))).cannot(B, "shoot"));
    assert!(b_with("broken_arm", rifle).cannot(B, "shoot"));
    assert_eq!(red(rifle).acts(B, "shoot", "2").log, "shoot-");
}

#[test]
fn holding_takes_a_hand_that_a_weapon_and_a_reload_need() {
    let mut bout =
        b_with("broken_arm", "b.weapons = ['light_melee', 'medium_pistol']; a.weapon = 'light_melee'");
    bout.acts(B, "shoot", "2");
    assert!(bout.acts(B, "grab; snatch; wait", "").log == "wait+");
    bout.acts(A, "punch at weapon", "10+9v2 1+1");
    assert_eq!(bout.acts(B, "grab", "9v2").log, "grab+");
    assert!(bout.cannot(B, "shoot; weapon; snatch; pick_up"));

    let mut bout = b_with("broken_arm", "b.weapons = ['light_melee', 'medium_pistol']");
    bout.acts(B, "grab", "9v2");
    assert!(bout.cannot(B, "shoot"));
}

#[test]
fn a_snatch_needs_only_a_free_hand_and_one_who_is_armed_lets_the_weapon_fall() {
    let both_armed = "a.weapon = 'rippers'; b.weapon = 'light_melee'";
    let mut bout = red(both_armed);
    assert_eq!(bout.acts(A, "snatch", "9v2").log, "snatch+");
    assert_eq!((bout.in_hand(A), bout.in_hand(B)), (Some((A, 0)), None));
    assert_eq!(bout.acts(B, "pick_up", "").log, "pick_up+");

    let grabbed = |settings: &str| red(&format!("{settings}; {}", b_in("grab", "a")));
    assert!(grabbed(both_armed).cannot(A, "snatch"));
    assert_eq!(grabbed("b.weapon = 'light_melee'").acts(A, "snatch", "9v2").log, "snatch+");
    let mut bout = grabbed("a.weapon = 'light_melee'; a.skills.aikido = 8");
    bout.acts(A, "iron_grip", "9");
    assert_eq!(bout.acts(B, "snatch", "2v9").bases(), [(8, 8)]);
    assert!(hybrid(&format!("a.weapon = 'light_melee'; {}", b_in("hold", "a"))).cannot(B, "snatch"));
}
