//! Attacks, damage and armor.

use super::*;

/// What `a`'s line costs `b` in HP, and the SP that it leaves.
fn after(settings: &str, line: &str, faces: &str) -> (i32, [i32; 2]) {
    let mut bout = red(settings);
    bout.acts(A, line, faces);
    (40 - bout.hp(B), bout.sp(B))
}

#[test]
fn each_attack_rolls_its_own_stat_and_skill() {
    let skills =
        "a.skills.judo = 5; a.skills.brawling = 1; a.skills.melee = 3; a.ref = 7; b.skills.evasion = 6";
    let base =
        |weapon, line, faces| red(&format!("{skills}; a.weapon = '{weapon}'")).acts(A, line, faces).bases();
    assert_eq!(base("light_melee", "strike + punch", "2v9 2v9"), [(13, 14), (9, 14)]);
    assert_eq!(base("light_melee", "weapon", "2v9"), [(11, 14)]);
    assert_eq!(base("medium_pistol", "shoot", "2"), [(11, 13)]);
}

#[test]
fn each_attack_needs_its_means() {
    assert!(red("a.skills.karate = 0").cannot(A, "strike"));
    assert!(red("").cannot(A, "weapon") && red("a.weapon = 'medium_pistol'").cannot(A, "weapon"));
    assert!(red("").cannot(A, "shoot") && red("a.weapon = 'light_melee'").cannot(A, "shoot"));
}

#[test]
fn unarmed_damage_goes_by_body() {
    for (body, dice) in [(1, 1), (4, 1), (5, 2), (6, 2), (7, 3), (10, 3), (11, 4), (20, 4)] {
        let faces = format!("6v5 {}", "2 ".repeat(dice));
        assert_eq!(after(&format!("a.body = {body}"), "strike", &faces).0, 2 * dice as i32);
    }
}

#[test]
fn half_of_sp_11_is_6_against_strikes_and_melee_weapons() {
    let settings = "b.armor = 11; a.weapon = 'medium_melee'";
    assert_eq!(["strike", "weapon"].map(|line| after(settings, line, "6v5 5+5")), [(4, [10, 11]); 2]);
}

#[test]
fn all_armor_counts_against_punches_and_shots() {
    let settings = "b.armor = 7; a.weapon = 'medium_pistol'";
    assert_eq!([after(settings, "punch", "6v5 5+5"), after(settings, "shoot", "4 5+5")], [(3, [6, 7]); 2]);
}

#[test]
fn strike_armor_percent_is_rounded_up_and_leaves_weapons_alone() {
    let settings = "b.armor = 11; a.weapon = 'medium_melee'; rules.strike_armor_percent = 10";
    assert_eq!(["strike", "weapon"].map(|line| after(settings, line, "6v5 5+5").0), [8, 4]);
}

#[test]
fn armor_ablates_only_when_damage_gets_through_and_not_below_0() {
    assert_eq!(after("b.armor = 7", "punch", "6v5 3+4"), (0, [7, 7]));
    assert_eq!(after("b.armor = 7", "punch + punch", "6v5 4+4, 6v5 4+4"), (3, [5, 7]));
    assert_eq!(after("b.armor = 2; rules.ablation = 3", "punch", "6v5 4+4"), (6, [0, 2]));
}

#[test]
fn an_aimed_attack_takes_the_aim_penalty() {
    assert_eq!(red("").acts(A, "punch at leg", "9v2").bases(), [(2, 10)]);
    assert_eq!(red("rules.aim_penalty = -3").acts(A, "strike at head", "5v5").bases(), [(7, 10)]);
}

#[test]
fn what_gets_through_to_the_head_is_doubled() {
    assert_eq!(after("b.armor = { body = 9, head = 4 }", "punch at head", "10+5v2 3+4"), (6, [9, 3]));
}

#[test]
fn a_hit_at_the_leg_breaks_it_if_damage_gets_through() {
    for (damage, hp, broken) in [("3+4", 40, false), ("4+4", 34, true)] {
        let mut bout = red("b.armor = { body = 7 }");
        bout.acts(A, "punch at leg", &format!("10+5v2 {damage}"));
        assert_eq!((bout.hp(B), bout.is(B, "broken_leg")), (hp, broken));
    }
}

#[test]
fn a_hit_at_the_weapon_drops_it_if_damage_gets_through() {
    for (damage, armed) in [("3+4", true), ("4+4", false)] {
        let mut bout = red("b.armor = 7; b.weapon = 'light_melee'");
        bout.acts(A, "punch at weapon", &format!("10+5v2 {damage}"));
        assert_eq!((bout.is(B, "armed"), bout.cannot(B, "pick_up")), (armed, armed));
    }
    assert!(red("").cannot(A, "punch at weapon"));
    assert!(red("b.weapon = { dice = 1, fixed = true }").cannot(A, "punch at weapon"));
}

#[test]
fn a_pair_needs_both_attacks_legal_and_rof_2() {
    assert!(red("").cannot(A, "punch + weapon"));
    assert!(red("a.weapon = 'very_heavy_melee'").cannot(A, "strike + weapon"));
    assert!(red("a.weapon = 'very_heavy_pistol'").cannot(A, "shoot + shoot"));
    assert_eq!(red("a.weapon = 'very_heavy_pistol'").acts(A, "shoot", "2").log, "shoot-");
}

#[test]
fn the_second_attack_is_lost_when_the_target_is_out() {
    assert_eq!(red("a.hp = 2; c.hp = 9").acts(B, "punch + punch", "6v5 1+1").log, "punch+");
}

#[test]
fn the_dv_of_a_shot_goes_by_range() {
    let shooter = |distance| red(&format!("a.weapon = 'medium_pistol'; start.distance = {distance}"));
    for (distance, dv) in
        [(0, 13), (6, 13), (7, 15), (12, 15), (13, 20), (25, 20), (26, 25), (50, 25), (51, 30), (200, 30)]
    {
        let played = shooter(distance).acts(A, "shoot", "2");
        assert_eq!((played.bases(), played.metres()), (vec![(10, dv)], 0));
    }
    assert!(shooter(201).cannot(A, "shoot"));
}

#[test]
fn ref_8_dodges_a_shot_when_its_evasion_and_5_reach_the_dv() {
    let against = |settings, faces| {
        red(&format!("a.weapon = 'medium_pistol'; start.distance = 12; {settings}"))
            .acts(A, "shoot", faces)
            .bases()[0]
            .1
    };
    assert_eq!(against("b.ref = 8", "5v5"), 10);
    assert_eq!(against("b.ref = 7", "2"), 15);
    assert_eq!(against("b.ref = 8; b.modifier = -1", "2"), 15);
    assert_eq!(against("b.ref = 9; b.dex = 12; b.armor = 'heavy_armorjack'", "2"), 15);
}

#[test]
fn weapon_presets_have_their_dice() {
    let presets = [("light_melee", 1), ("medium_melee", 2), ("heavy_melee", 3), ("very_heavy_melee", 4)];
    let pistols = [("medium_pistol", 2), ("heavy_pistol", 3), ("very_heavy_pistol", 4)];
    for (line, check, presets) in [("weapon", "6v5", &presets[..]), ("shoot", "9", &pistols)] {
        for &(preset, dice) in presets {
            let faces = format!("{check} {}", "1 ".repeat(dice));
            assert_eq!(after(&format!("a.weapon = '{preset}'"), line, &faces).0, dice as i32);
        }
    }
}

#[test]
fn armor_presets_cover_head_and_body() {
    #[rustfmt::skip]
    let presets = [
        ("none", 0, 0), ("leathers", 4, 0), ("kevlar", 7, 0), ("light_armorjack", 11, 0), ("medium_armorjack", 12, -2),
        ("heavy_armorjack", 13, -2), ("flak", 15, -4), ("metalgear", 18, -4),
    ];
    for (preset, sp, penalty) in presets {
        let bout = red(&format!("a.armor = '{preset}'"));
        assert_eq!((bout.sp(A), bout.profile(A).dex), ([sp; 2], 8 + penalty));
    }
}

#[test]
fn a_two_handed_weapon_needs_both_hands_free_below_body_8() {
    let sword = "a.weapon = 'very_heavy_melee'; b.weapon = { dice = 4, two_handed = true, fixed = true }";
    let grabbed = |body| red(&format!("{sword}; a.body = {body}; b.body = {body}; {}", b_in("grab", "a")));
    assert!(grabbed(7).cannot(A, "weapon") && grabbed(7).cannot(B, "weapon"));
    assert_eq!([A, B].map(|who| grabbed(8).acts(who, "weapon", "2v9").log), ["weapon-"; 2]);
    assert!(b_with("broken_arm", sword).cannot(B, "weapon"));
    assert_eq!(b_with("broken_arm", &format!("{sword}; b.body = 8")).acts(B, "weapon", "2v9").log, "weapon-");
}
