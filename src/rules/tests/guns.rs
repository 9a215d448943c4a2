//! Range tables, autofire, ammunition, jams and reloading.

use super::bout::*;
use crate::rules::*;

/// `a` has a base of 10 with every gun.
fn gunman(weapons: &str, settings: &str) -> Bout {
    let skills = "a.skills.shoulder_arms = 4; a.skills.archery = 4; a.skills.autofire = 4";
    red(&format!("{skills}; a.weapons = [{weapons}]; b.hp = 500; {settings}"))
}

fn lost(bout: &Bout) -> i32 {
    500 - bout.hp(B)
}

fn rounds_left(played: &Played) -> Option<u16> {
    played.find(|event| if let Event::Fired { rounds_left, .. } = event { Some(rounds_left) } else { None })
}

#[test]
fn each_gun_has_its_dv_at_both_ends_of_every_band() {
    let bands =
        [(0, 6), (7, 12), (13, 25), (26, 50), (51, 100), (101, 200), (201, 400), (401, 800), (801, 900)];
    let tables: [(&str, &str, &[i32]); 8] = [
        ("heavy_pistol", "shoot", &[13, 15, 20, 25, 30, 30]),
        ("smg", "shoot", &[15, 13, 15, 20, 25, 25, 30]),
        ("shotgun", "shoot", &[13, 15, 20, 25, 30, 35]),
        ("assault_rifle", "shoot", &[17, 16, 15, 13, 15, 20, 25, 30]),
        ("sniper_rifle", "shoot", &[30, 25, 25, 20, 15, 16, 17, 20]),
        ("bow", "shoot", &[15, 13, 15, 17, 20, 22]),
        ("heavy_smg", "autofire", &[20, 17, 20, 25, 30]),
        ("assault_rifle", "autofire", &[22, 20, 17, 20, 25]),
    ];
    for (gun, line, dvs) in tables {
        for (band, (near, far)) in bands.into_iter().enumerate().take(dvs.len() + 1) {
            for distance in [near, far] {
                let mut bout = gunman(&format!("'{gun}'"), &format!("start.distance = {distance}"));
                match dvs.get(band) {
                    Some(&dv) => {
                        assert_eq!(bout.acts(A, line, "2").bases(), [(10, dv)], "{gun} at {distance}")
                    }
                    None => assert!(bout.cannot(A, line), "{gun} at {distance}"),
                }
            }
        }
    }
}

#[test]
fn a_shot_rolls_the_skill_of_its_gun_and_autofire_its_own() {
    let skills =
        "a.skills.handgun = 1; a.skills.shoulder_arms = 2; a.skills.archery = 3; a.skills.autofire = 5";
    let base = |gun: &str, line| gunman(gun, skills).acts(A, line, "2").bases()[0].0;
    assert_eq!(["'smg'", "'shotgun'", "'bow'"].map(|gun| base(gun, "shoot")), [7, 8, 9]);
    assert_eq!(base("'smg'", "autofire"), 11);
    assert_eq!(base("{ preset = 'smg', quality = 'excellent' }", "autofire"), 12);
}

#[test]
fn autofire_multiplies_two_dice_by_its_margin_and_armor_comes_off_once() {
    let burst = |gun, settings: &str, faces| {
        let mut bout = gunman(gun, &format!("a.modifier = 6; start.distance = 12; b.armor = 4; {settings}"));
        bout.acts(A, "autofire", faces);
        (lost(&bout), bout.sp(B)[0])
    };
    assert_eq!(burst("'heavy_smg'", "", "2 3+4"), (7 - 4, 3));
    assert_eq!(burst("'heavy_smg'", "", "3 3+4"), (14 - 4, 3));
    assert_eq!(burst("'heavy_smg'", "", "9 3+4"), (21 - 4, 3));
    assert_eq!(burst("'assault_rifle'", "", "9 3+4"), (28 - 4, 3));
    assert_eq!(burst("'assault_rifle'", "", "4"), (0, 4));
    assert_eq!(burst("'assault_rifle'", "rules.meet_dv = true", "4 3+4"), (7 - 4, 3));
    assert_eq!(burst("'heavy_smg'", "", "2 6+6 4+4"), (12 - 4 + 5, 3));
}

#[test]
fn a_target_dodges_autofire_by_its_dv_and_the_margin_is_over_the_evasion() {
    let dodger = |evasion: i32, more: &str| {
        gunman(
            "'smg'",
            &format!("a.modifier = 2; start.distance = 12; b.ref = 8; b.skills.evasion = {evasion}; {more}"),
        )
    };
    assert_eq!(dodger(3, "").acts(A, "autofire", "2").bases(), [(12, 17)]);
    assert_eq!(dodger(3, "").acts(A, "shoot", "2v9").bases(), [(12, 11)]);
    let after = |more, faces| {
        let mut bout = dodger(4, more);
        bout.acts(A, "autofire", faces);
        lost(&bout)
    };
    assert_eq!([after("", "8v6 3+4"), after("", "5v2 3+4"), after("", "8v8")], [14, 21, 0]);
    let over_dv = "rules.autofire_margin = 'dv'";
    assert_eq!([after(over_dv, "8v6 3+4"), after(over_dv, "5v2 3+4")], [21, 7]);
}

#[test]
fn autofire_is_one_shot_for_injuries_and_for_iron_grip() {
    let armed = "b.weapon = 'smg'; b.skills.autofire = 4";
    assert_eq!(
        b_with("lost_eye crushed_fingers torn_muscle", armed).acts(B, "autofire", "2").bases(),
        [(2, 20)]
    );
    let mut bout = red(&format!("{armed}; a.skills.aikido = 8; {}", b_in("grab", "a")));
    bout.acts(A, "iron_grip", "9");
    assert!(bout.cannot(B, "autofire"));
}

#[test]
fn a_shot_spends_a_round_and_autofire_ten_hit_or_miss() {
    let mut bout = gunman("{ preset = 'smg', magazine = 21 }", "");
    assert_eq!(rounds_left(&bout.acts(A, "autofire if ammo == 21", "2")), Some(11));
    assert_eq!(rounds_left(&bout.acts(A, "shoot", "9 1+1")), Some(10));
    assert_eq!(rounds_left(&bout.acts(A, "shoot", "2")), Some(9));
    assert_eq!(bout.acts(A, "autofire; shoot", "2").log, "shoot-");
}

#[test]
fn one_round_begins_a_pair_and_the_second_shot_is_lost_or_made_with_another_gun() {
    let last_round = "{ preset = 'heavy_pistol', magazine = 1 }";
    assert_eq!(gunman(last_round, "").acts(A, "shoot + shoot", "2").log, "shoot-");
    let mut bout = gunman(&format!("{last_round}, 'shotgun', 'medium_pistol'"), "");
    assert_eq!(bout.acts(A, "shoot + shoot", "2, 9 1+2").log, "shoot- shoot+");
    assert_eq!((bout.in_hand(A), lost(&bout)), (Some((A, 2)), 3));
}

#[test]
fn with_no_magazine_or_no_ammunition_a_gun_is_always_full() {
    for (gun, settings) in [
        ("{ preset = 'smg', magazine = 1 }", "rules.ammunition = false"),
        ("{ preset = 'smg', magazine = 'none' }", ""),
    ] {
        let mut bout = gunman(gun, settings);
        (0..5).for_each(|_| assert_eq!(bout.acts(A, "reload; autofire if ammo == 0", "2").log, "autofire-"));
    }
}

#[test]
fn a_poor_weapon_jams_on_a_first_one_and_that_attack_is_still_played() {
    for (weapon, line, faces) in
        [("medium_pistol", "shoot", "1-2 3+4"), ("medium_melee", "weapon", "1-2v5 3+4")]
    {
        let mut bout = gunman(&format!("{{ preset = '{weapon}', quality = 'poor' }}"), "a.modifier = 9");
        assert_eq!(bout.acts(A, &format!("{line} + {line}"), faces).log, format!("{line}+"));
        assert_eq!(bout.acts(A, line, "").log, "reload+");
        assert_eq!(lost(&bout), 7);
    }
    let jams = |settings, faces| {
        let played = gunman("{ preset = 'bow', quality = 'poor' }", settings).acts(A, "shoot", faces);
        played.events.contains(&Event::Became { who: A, now: Became::WeaponJammed })
    };
    assert!(jams("rules.exploding_d10 = false; rules.ammunition = false", "1"));
    assert!(
        !jams("a.modifier = -9", "10+1") && !jams("", "2") && !jams("b.ref = 8; a.modifier = -20", "2v1-1")
    );
}

#[test]
fn without_jam_fires_the_attack_that_jams_is_lost() {
    for (dodges, faces) in [("", "1-2"), ("b.ref = 8", "1-2v2")] {
        let settings = format!("a.modifier = 9; rules.jam_fires = false; {dodges}");
        assert_eq!(
            gunman("{ preset = 'smg', quality = 'poor' }", &settings).acts(A, "shoot", faces).log,
            "shoot-"
        );
    }
}

#[test]
fn reload_takes_the_first_jammed_or_empty_weapon_before_one_that_is_only_not_full() {
    let mut bout = gunman("'very_heavy_pistol', { preset = 'medium_pistol', magazine = 1 }", "");
    assert!(bout.cannot(A, "reload"));
    bout.acts(A, "shoot + shoot", "2");
    bout.acts(A, "shoot", "2");
    for slot in [1, 0] {
        assert_eq!((&*bout.acts(A, "reload", "").log, bout.in_hand(A)), ("reload+", Some((A, slot))));
    }
    assert_eq!(bout.acts(A, "reload; shoot if ammo == 8", "2").log, "shoot-");
}

#[test]
fn clearing_a_jam_fills_the_gun_unless_the_ruling_says_otherwise() {
    for (settings, rounds) in [("", 8), ("rules.unjam_reloads = false", 7)] {
        let mut bout = gunman("{ preset = 'heavy_pistol', quality = 'poor' }", settings);
        bout.acts(A, "shoot", "1-1");
        bout.acts(A, "reload", "");
        assert_eq!(rounds_left(&bout.acts(A, "shoot", "2")), Some(rounds - 1));
    }
}

#[test]
fn a_fighter_with_no_line_reloads_before_it_runs() {
    let mut bout = gunman("'heavy_pistol'", "start.distance = 100");
    bout.acts(A, "shoot", "2");
    let (first, second) = (bout.acts(A, "punch", ""), bout.acts(A, "punch", ""));
    assert_eq!([(&*first.log, first.metres()), (&*second.log, second.metres())], [("reload+", 0), ("", 24)]);
}

#[test]
fn reloading_is_legal_when_grabbed_but_not_when_held_or_with_no_action() {
    let fired = |bout: &mut Bout| _ = bout.acts(B, "shoot", "2");
    let mut bout = red(&format!("b.weapon = 'heavy_pistol'; a.skills.aikido = 8; {}", b_in("grab", "a")));
    fired(&mut bout);
    bout.acts(A, "iron_grip", "9");
    assert_eq!(bout.acts(B, "reload", "").log, "reload+");

    let mut bout = hybrid("b.weapon = 'heavy_pistol'; a.openings = ['hold']; a.modifier = 9");
    fired(&mut bout);
    bout.acts(A, "punch", "9v2");
    assert!(bout.is(B, "held"));
    assert_eq!(bout.acts(B, "reload", "").log, "");

    let mut bout = red("b.weapon = 'heavy_pistol'; a.will = 8; a.skills.taekwondo = 2");
    fired(&mut bout);
    bout.acts(A, "pressure_point_strike", "9v2 1+1");
    assert_eq!(bout.acts(B, "reload", "").log, "");
}
