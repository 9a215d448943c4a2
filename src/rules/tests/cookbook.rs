//! Each recipe of `scenarios/cookbook/`: when it fires, and when it does not. Only `a` has it. With a base of 10, a 6
//! makes DV 15 and a 5 does not.

use super::*;
use crate::rules::Event;
use crate::scenario::cookbook::Recipe;

fn with(recipe: &str, settings: &str) -> Bout {
    let moves = Recipe::find(recipe).expect("a recipe").toml();
    let ids: Vec<&str> =
        moves.lines().filter_map(|line| line.strip_prefix("[moves.")?.strip_suffix(']')).collect();
    with_tables("red", &format!("b.without = {ids:?}; {settings}"), &moves)
}

const HIT: &str = "6v5 1+1";

fn first_base(played: &Played) -> i32 {
    played.bases()[0].0
}

#[test]
fn grudge_eases_the_aim_at_whoever_hurt_it_in_melee() {
    let mut bout = with("grudge", "b.weapon = 'medium_pistol'");
    assert_eq!(bout.acts(A, "strike at head", "2v9").bases(), [(2, 10)]);
    bout.acts(B, "punch", HIT);
    assert_eq!(bout.acts(A, "strike at head", "6, 2v9").bases(), [(10, 15), (5, 10)]);
    bout.acts(B, "punch", HIT);
    assert_eq!(bout.acts(A, "punch at head", "6, 2v9").bases()[1], (2, 10));
    bout.acts(B, "shoot", "9 1+1");
    assert_eq!(bout.acts(A, "strike at head", "2v9").log, "strike-");
}

#[test]
fn grudge_is_against_that_attacker_alone() {
    let mut bout = with("grudge", "c.side = 'b'; c.without = ['grudge']");
    bout.acts(C, "punch", HIT);
    let played = bout.acts(A, "strike at head", "6, 2v9");
    assert_eq!((played.target(), played.bases()), (Some(B), vec![(10, 15), (2, 10)]));
}

#[test]
fn eel_slip_escapes_and_keeps_the_action() {
    let mut bout = with("eel_slip", "");
    assert_eq!(bout.acts(A, "punch", "5v5").log, "punch-");
    bout.acts(B, "grab", "6v5");
    assert_eq!(bout.acts(A, "punch", "7, 5v5").log, "eel_slip- punch-");
    let played = bout.acts(A, "punch", "8, 5v5");
    assert_eq!(
        (played.log.as_str(), played.bases()[1], bout.is(A, "grabbed")),
        ("eel_slip+ punch-", (10, 10), false)
    );
}

#[test]
fn sinew_cut_tears_a_muscle_for_no_hp() {
    for (weapon, line, faces) in [
        ("heavy", "strike + strike", "6v5 1+1, 6v5 1+1, 6"),
        ("medium", "weapon + weapon", "6v5 1+1, 6v5 1+1, 6"),
    ] {
        let mut bout = with("sinew_cut", &format!("a.weapon = '{weapon}_melee'"));
        bout.acts(A, line, faces);
        assert_eq!((bout.is(B, "torn_muscle"), bout.hp(B)), (true, 36));
    }
    let mut bout = with("sinew_cut", "a.weapon = 'heavy_melee'");
    assert_eq!(bout.acts(A, "weapon + weapon", "6v5 1+1+1, 6v5 1+1+1").log, "weapon+ weapon+");
    assert_eq!(bout.acts(A, "strike + punch", "6v5 1+1, 6v5 1+1").log, "strike+ punch+");
}

#[test]
fn blade_thief_needs_every_weapon_blow_dodged() {
    let mut bout = with("blade_thief", "a.weapon = 'light_melee'; b.weapon = 'heavy_melee'");
    bout.acts(B, "weapon + weapon", "5v5, 6v5 1+1+1");
    assert_eq!(bout.turn(A, "").log, "wait+");
    bout.acts(B, "punch", "5v5");
    assert_eq!(bout.turn(A, "").log, "wait+");
    bout.acts(B, "weapon + punch", "5v5, 6v5 1+1");
    assert_eq!(bout.turn(A, "6").log, "blade_thief+ wait+");
    assert!(bout.cannot(B, "weapon") && bout.cannot(B, "pick_up"));
}

#[test]
fn jawbreaker_always_lands_on_the_head() {
    let mut bout = with("jawbreaker", "a.body = 8");
    assert_eq!(bout.acts(A, "jawbreaker", "9v2 1+2+3").bases(), [(5, 10)]);
    assert_eq!((bout.hp(B), bout.is(B, "broken_jaw")), (40 - 12 - 5, true));
    assert!(with("jawbreaker", "a.body = 7").cannot(A, "jawbreaker"));
}

#[test]
fn third_fist_is_a_real_punch_after_two_that_hit() {
    let mut bout = with("third_fist", "a.skills.brawling = 4; b.armor = 4");
    let played = bout.acts(A, "punch + punch", "6v5 1+1, 6v5 1+1, 6, 6v5 3+4");
    assert_eq!((played.log.as_str(), played.bases()[3]), ("punch+ punch+ third_fist+ punch+", (12, 10)));
    assert_eq!(bout.hp(B), 37);
    assert_eq!(bout.acts(A, "punch + strike", "6v5 1+1, 6v5 1+1").log, "punch+ strike+");
}

#[test]
fn second_thought_follows_a_missed_strike() {
    let mut bout = with("second_thought", "");
    assert_eq!(
        bout.acts(A, "strike + strike", "5v5 5v5, 6, 5v5").log,
        "strike- strike- second_thought+ punch-"
    );
    assert_eq!(bout.acts(A, "strike + punch", "6v5 1+1, 5v5").log, "strike+ punch-");
}

#[test]
fn hilt_and_heel_follows_an_injury_or_luck_with_a_weapon() {
    let mut bout = with("hilt_and_heel", "a.weapon = 'medium_melee'; a.luck = 20; b.hp = 99");
    assert_eq!(bout.acts(A, "weapon", "6v5 6+6 3+4, 6, 5v5").log, "weapon+ hilt_and_heel+ strike-");
    assert_eq!(bout.acts(A, "weapon with 4 luck", "2v9, 6, 5v5").log, "weapon- hilt_and_heel+ strike-");
    assert_eq!(bout.acts(A, "weapon with 3 luck", "2v9").log, "weapon-");
    assert_eq!(bout.acts(A, "punch with 4 luck", "6v5 6+6 4+4").log, "punch+");
}

#[test]
fn ghost_step_runs_one_way_after_dodging_everything() {
    let gunman = "start.distance = 20; a.ref = 8; b.weapon = 'medium_pistol'; a.dodges_shots = true; a.skills.evasion = 8";
    let mut bout = with("ghost_step", gunman);
    assert_eq!(bout.turn(A, "").log, "wait+");
    bout.acts(B, "shoot", "5v5");
    let played = bout.acts(A, "punch", "6, 5v5");
    assert_eq!((played.log.as_str(), played.metres()), ("ghost_step+ punch-", 18));
    bout.acts(B, "punch + punch", "5v5, 9v2 1+1");
    assert_eq!(bout.turn(A, "").log, "wait+");
    bout.acts(B, "punch", "5v5");
    let played = bout.turn(A, "6");
    assert_eq!((played.log.as_str(), played.metres()), ("wait+ ghost_step_away+", 24));
    let mut slow = with("ghost_step", "a.move = 5");
    slow.acts(B, "punch", "5v5");
    assert_eq!(slow.turn(A, "").log, "wait+");
}

#[test]
fn lucky_knuckles_halve_armor_for_a_turn() {
    let mut bout = with("lucky_knuckles", "a.luck = 4; b.armor = 8; rules.ablation = 0");
    assert_eq!(bout.acts(A, "punch with 4 luck", "4, 6v5 4+5").bases(), [(10, 13), (14, 10)]);
    assert_eq!(bout.hp(B), 35);
    assert_eq!(bout.acts(A, "punch", "3, 6v5 4+5").log, "lucky_knuckles- punch+");
    assert_eq!(bout.hp(B), 34);
    assert_eq!(with("lucky_knuckles", "a.luck = 3").turn(A, "").log, "wait+");
}

#[test]
fn borrowed_weight_changes_the_hit_that_sets_it_off() {
    let mut bout = with("borrowed_weight", "b.body = 11; b.hp = 40");
    assert_eq!(
        bout.acts(A, "strike + punch", "6v5, 6, 1+1+1+1, 6v5 1+1+1+1").log,
        "borrowed_weight+ strike+ punch+"
    );
    assert_eq!(bout.acts(A, "punch + strike", "6v5 1+1, 5v5").log, "punch+ strike-");
    assert_eq!(
        bout.acts(A, "strike + strike", "6v5, 5, 1+1, 6v5 1+1").log,
        "borrowed_weight- strike+ strike+"
    );
    assert_eq!(bout.hp(B), 40 - 8 - 2 - 4);
}

#[test]
fn wheel_throw_takes_the_greater_body() {
    for (body, hp) in [(9, 40 - 4 - 9), (3, 40 - 4 - 6)] {
        let mut bout = with("wheel_throw", &format!("b.body = {body}; b.hp = 40"));
        bout.acts(A, "strike + strike", "6v5 1+1, 6v5 1+1, 6");
        assert_eq!((bout.hp(B), bout.is(B, "prone")), (hp, true));
    }
    assert_eq!(
        with("wheel_throw", "a.will = 5").acts(A, "strike + strike", "6v5 1+1, 6v5 1+1").log,
        "strike+ strike+"
    );
}

#[test]
fn bullet_cutter_stops_a_shot_or_makes_it_hit() {
    let armed = "a.will = 8; a.hp = 40; a.weapon = 'heavy_melee'; b.weapon = 'smg'; start.distance = 7";
    let mut bout = with("bullet_cutter", armed);
    let played = bout.acts(B, "shoot", "7, 8");
    assert_eq!(
        (played.log.as_str(), played.bases(), bout.hp(A)),
        ("bullet_cutter+ shoot-", vec![(10, 13), (10, 17)], 40)
    );
    // The shot falls short of its DV, but the move does not beat the shooter's total.
    assert_eq!(bout.acts(B, "shoot", "2, 2, 3+4").log, "bullet_cutter- shoot+");
    assert_eq!(bout.hp(A), 33);
    assert_eq!(bout.acts(B, "autofire", "2").log, "autofire-");
    assert_eq!(with("bullet_cutter", "a.will = 8; b.weapon = 'smg'").acts(B, "shoot", "2").log, "shoot-");
}

#[test]
fn still_water_aims_one_blow_of_the_next_turn() {
    let mut bout = with("still_water", "a.weapon = 'medium_melee'");
    bout.acts(A, "still_water", "6");
    assert_eq!(bout.acts(A, "weapon + weapon", "9v5 3+4").bases(), [(8, 10)]);
    assert_eq!(bout.hp(B), 26);
    assert_eq!(bout.acts(A, "weapon at head", "2v9").bases(), [(2, 10)]);
    bout.acts(A, "still_water", "6");
    bout.turn(A, "");
    assert_eq!(first_base(&bout.acts(A, "weapon", "2v9")), 10);
}

#[test]
fn heavy_hand_trades_the_second_attack_for_dice() {
    let mut bout = with("heavy_hand", "a.weapon = 'medium_melee'");
    assert_eq!(bout.acts(A, "weapon + weapon", "6, 6v5 1+1+1+1").log, "heavy_hand+ weapon+");
    assert_eq!(bout.acts(A, "weapon + weapon", "5, 6v5 1+1, 5v5").log, "heavy_hand- weapon+ weapon-");
    assert_eq!(bout.acts(A, "punch + weapon", "5v5 5v5").log, "punch- weapon-");
    assert_eq!(with("heavy_hand", "a.weapon = 'heavy_melee'").acts(A, "weapon", "5v5").log, "weapon-");
}

#[test]
fn turnabout_takes_a_weapon_and_uses_it() {
    for (weapon, faces, log) in [
        ("medium_melee", "6v5, 5v5 5v5", "turnabout+ weapon- weapon-"),
        ("very_heavy_pistol", "6v5, 2", "turnabout+ shoot-"),
        ("medium_melee", "5v5", "turnabout-"),
    ] {
        assert_eq!(with("turnabout", &format!("b.weapon = '{weapon}'")).acts(A, "turnabout", faces).log, log);
    }
    assert!(with("turnabout", "a.weapon = 'light_melee'; b.weapon = 'light_melee'").cannot(A, "turnabout"));
}

#[test]
fn blood_up_remembers_a_strike_since_its_last_turn_began() {
    let mut bout = with("blood_up", "");
    assert_eq!(bout.acts(A, "punch + strike", "5v5, 6v5 1+1").log, "punch- strike+");
    assert_eq!(bout.acts(A, "punch + punch", "6, 5v5 1+1+1, 2v9").bases(), [(10, 15), (11, 10), (11, 10)]);
    assert_eq!(bout.acts(A, "punch", "5v5").log, "punch-");
    let mut giant = with("blood_up", "a.body = 11");
    assert_eq!(
        giant.acts(A, "strike + punch", "6v5 1+1+1+1, 6, 5v5 1+1+1+1").log,
        "strike+ blood_up+ punch+"
    );
    assert_eq!(
        with("blood_up", "b.armor = 9").acts(A, "strike + punch", "6v5 1+1, 5v5").log,
        "strike+ punch-"
    );
}

#[test]
fn clinch_cut_follows_a_grab_of_this_turn() {
    let mut bout = with("clinch_cut", "a.weapon = 'light_melee'");
    assert_eq!(bout.acts(A, "grab", "5v5").log, "grab-");
    assert_eq!(bout.acts(A, "grab", "6v5, 8, 6v5 3").log, "grab+ clinch_cut+ weapon+");
    assert_eq!(bout.turn(A, "").log, "wait+");
}

#[test]
fn gut_wrench_rolls_an_injury() {
    let mut bout = with("gut_wrench", "");
    assert_eq!(bout.acts(A, "gut_wrench", "5v5").log, "gut_wrench-");
    bout.acts(A, "gut_wrench", "6v5 1+2, 4+5");
    assert_eq!((bout.hp(B), bout.is(B, "torn_muscle")), (40 - 3 - 5, true));
}

#[test]
fn payback_strikes_back_and_refunds_luck_for_an_injury() {
    for (answer, luck_left) in [("6v5 6+6 3+4", 2), ("6v5 6+5", 0)] {
        let mut bout = with("payback", "a.luck = 3");
        bout.acts(A, "punch with 3 luck", "2v9");
        bout.acts(B, "punch", HIT);
        assert_eq!(bout.turn(A, "").log, "wait+");
        bout.acts(B, "punch", "6v5 6+6 3+4");
        assert_eq!(bout.turn(A, &format!("6, {answer}")).log, "payback+ strike+ wait+");
        assert_eq!(first_base(&bout.acts(A, "punch with 9 luck", "2v9")), 10 + luck_left);
    }
}

#[test]
fn bull_wall_stops_a_grab_or_a_throw_and_drives_the_attacker_back() {
    let mut bout = with("bull_wall", "a.body = 7; a.hp = 40");
    let played = bout.acts(B, "grab", "6v5, 6");
    assert!(played.events.contains(&Event::Pushed { who: B, by: A, metres: 6, distance: 0 }));
    assert!(!bout.is(A, "grabbed"));
    bout.acts(B, "grab", "6v5, 5");
    assert_eq!(bout.acts(B, "throw", "8").log, "throw+ bull_wall+");
    assert_eq!((bout.hp(A), bout.is(A, "prone"), bout.is(A, "grabbed")), (40, false, true));
    assert_eq!(with("bull_wall", "").acts(B, "grab", "6v5").log, "grab+");
}

#[test]
fn iron_wrist_answers_every_kind_of_disarm() {
    let mut bout = with("iron_wrist", "a.weapon = 'light_melee'; b.modifier = 8; b.skills.aikido = 2");
    bout.acts(B, "snatch", "6v5, 6");
    bout.acts(B, "punch at weapon", "6v5 1+1, 6");
    assert_eq!(
        bout.acts(B, "punch + strike", "6v5 1+1, 6v5 1+1, 5, 6").log,
        "punch+ strike+ disarming_combo+ iron_wrist+"
    );
    assert!(bout.is(A, "armed"));
    assert_eq!(bout.acts(B, "punch", HIT).log, "punch+");
    bout.acts(B, "snatch", "6v5, 5");
    assert!(!bout.is(A, "armed"));
}

#[test]
fn roll_with_it_softens_melee_damage_after_armor() {
    let lost = |line, faces| {
        let mut bout = with("roll_with_it", "a.armor = 2; b.weapon = 'medium_pistol'");
        bout.acts(B, line, faces);
        (40 - bout.hp(A), bout.sp(A)[0])
    };
    assert_eq!(lost("punch", "6v5 4+5, 6"), (5, 1));
    assert_eq!(lost("strike", "6v5 4+5, 6"), (4, 1));
    assert_eq!(lost("strike", "6v5 2+2, 6"), (0, 2));
    assert_eq!(lost("punch", "6v5 4+5, 5"), (7, 1));
    assert_eq!(lost("punch", "6v5 1+1"), (0, 2));
    assert_eq!(lost("shoot", "9 4+5"), (7, 1));
}

#[test]
fn python_chokes_once_a_turn_and_counts_toward_the_limit() {
    let mut bout = with("python", "");
    assert_eq!(bout.turn(A, "").log, "wait+");
    assert_eq!(bout.acts(A, "grab", "6v5, 8").log, "grab+ python+ choke+");
    assert_eq!(bout.acts(A, "choke", "").log, "choke+");
    bout.acts(A, "punch", "5v5, 8");
    assert_eq!((bout.outcome(), bout.hp(B)), (Some((Some(A), Ending::Choke)), 40 - 18));
}

#[test]
fn tables_turned_makes_the_victim_the_holder() {
    let mut bout = with("tables_turned", "");
    assert_eq!(bout.turn(A, "").log, "wait+");
    bout.acts(B, "grab", "6v5");
    assert_eq!(bout.acts(A, "choke; wait", "7").log, "tables_turned- wait+");
    assert_eq!(bout.acts(A, "choke; wait", "8").log, "tables_turned+ choke+");
    assert!(bout.is(B, "grabbed") && !bout.is(A, "grabbed"));
}

#[test]
fn strike_and_load_reloads_after_a_strike_that_hits() {
    let mut bout = with("strike_and_load", "a.weapon = { preset = 'medium_pistol', magazine = 1 }");
    assert_eq!(bout.acts(A, "strike", HIT).log, "strike+");
    assert_eq!(bout.acts(A, "shoot + strike", "2, 5v5").log, "shoot- strike-");
    assert_eq!(bout.acts(A, "strike", "6v5 1+1, 6").log, "strike+ strike_and_load+ reload+");
    assert_eq!(bout.acts(A, "shoot", "2").log, "shoot-");
}

#[test]
fn battering_palm_pushes_further_for_more_damage() {
    let pushed = |faces| {
        let played = with("battering_palm", "b.armor = 2").acts(A, "battering_palm", faces);
        played.find(|event| if let Event::Pushed { distance, .. } = event { Some(distance) } else { None })
    };
    assert_eq!(["6v5 5+6", "6v5 3+4", "6v5 1+1", "5v5"].map(pushed), [Some(2 + 4), Some(2), Some(2), None]);
}

#[test]
fn slip_and_sweep_answers_one_dodge_a_turn() {
    let mut bout = with("slip_and_sweep", "");
    assert_eq!(bout.acts(B, "punch", HIT).log, "punch+");
    assert_eq!(
        bout.acts(B, "punch + punch", "5v5, 6, 5v5, 5v5").log,
        "punch- slip_and_sweep+ strike- punch-"
    );
    assert_eq!(bout.acts(B, "punch", "5v5, 6, 6v5 1+1, 6").log, "punch- slip_and_sweep+ strike+ sweep+");
    assert!(bout.is(B, "prone"));
}

#[test]
fn a_feint_marks_its_target_for_one_blow_until_its_next_turn_ends() {
    let mut bout = with("feint", "b.skills.concentration = 9; b.hp = 99");
    assert!(bout.cannot(A, "true_blow"));
    assert_eq!(bout.acts(A, "feint + true_blow", "5v5").bases(), [(10, 15)]);
    assert_eq!(bout.acts(A, "feint + true_blow", "9v2, 6v5 1+1+1+1").log, "feint+ true_blow+");
    assert!(bout.cannot(A, "true_blow"));
    bout.acts(A, "punch + feint", "5v5 9v2");
    assert_eq!(bout.acts(A, "true_blow", "5v5").log, "true_blow-");
    assert!(bout.cannot(A, "true_blow"));
    // Concentration is no style.
    assert_eq!(first_base(&bout.acts(B, "strike", "2v9")), 10);
}

#[test]
fn momentum_stacks_to_three_and_is_lost_to_a_hit() {
    let mut bout = with("momentum", "");
    let mut pair = |line| bout.acts(A, line, "6v5 1+1, 6v5 1+1").bases();
    assert_eq!(pair("punch + strike"), [(10, 10), (10, 10)]);
    assert_eq!(pair("strike + strike"), [(11, 10), (12, 10)]);
    assert_eq!(pair("strike + punch"), [(13, 10), (13, 10)]);
    bout.acts(B, "punch", "5v5");
    assert_eq!(first_base(&bout.acts(A, "punch", "2v9")), 13);
    bout.acts(B, "punch", HIT);
    assert_eq!(first_base(&bout.acts(A, "punch", "2v9")), 10);
}
