//! The `aif` system.

use super::*;

fn lost(settings: &str, line: &str, faces: &str) -> i32 {
    let mut bout = aif(settings);
    bout.acts(A, line, faces);
    30 - bout.hp(B)
}

#[test]
fn force_goes_by_mass_and_strength() {
    let force = |strength| aif(&format!("a.mass = 80; a.strength = {strength}")).profile(A).force;
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(force), [200., 400., 600., 800., 1200., 1600., 2400., 4000.]);
}

#[test]
fn an_attack_adds_skill_and_to_hit_and_a_defense_skill_parry_and_speed() {
    let bases = |settings: &str, line| aif(settings).acts(A, line, "1+1 v 6+6").bases()[0];
    assert_eq!(bases("a.to_hit = 2; b.parry = 1; b.weapon_skill = 9", "strike"), (6, 5));
    let armed = "a.weapon = { dice = 1 }; a.weapon_skill = 1; b.weapon = { dice = 1 }";
    assert_eq!(bases(&format!("{armed}; b.weapon_skill = 9"), "weapon"), (1, 9));
    assert_eq!(bases(&format!("{armed}; b.weapon_skill = 2"), "weapon"), (1, 4));
    let bonus = |speed| bases(&format!("b.speed = {speed}"), "strike").1 - 4;
    assert_eq!([0, 1, 3, 4, 5, 6, 9].map(bonus), [-1, 0, 0, 1, 1, 2, 2]);
}

/// A script fails unless exactly its dice are rolled, so a miss shows how many each side has.
fn assert_misses(bout: &mut Bout, who: usize, line: &str, dice: usize, defense_dice: usize) {
    let played = bout.acts(who, line, &format!("{} v {}", "1 ".repeat(dice), "6 ".repeat(defense_dice)));
    assert!(played.log.ends_with("strike-"), "{}", played.log);
    let split = |event: crate::rules::Event| event.rolled().map(|rolled| rolled.value);
    assert_eq!(played.find(split), Some(dice as i32 - 6 * defense_dice as i32));
}

#[test]
fn a_condition_can_ask_how_many_dice_the_target_kept() {
    let bout = &mut aif("a.parry = 9; b.parry = 9");
    assert_misses(bout, A, "strike with 3 dice if target.defense_dice == 2", 3, 2);
    assert_misses(bout, B, "strike if target.defense_dice == 1 and defense_dice == 2", 2, 1);
}

#[test]
fn the_dice_not_spent_in_a_turn_defend_until_the_next() {
    let bout = &mut aif("a.parry = 9; b.parry = 9");
    assert_misses(bout, A, "strike with 3 dice", 3, 2);
    assert_misses(bout, B, "strike", 2, 1);
    assert_misses(bout, A, "strike with 4 dice", 4, 2);
    assert_misses(bout, B, "strike with 1 dice", 1, 0);
    assert_misses(bout, A, "strike", 2, 3);
    assert_misses(bout, A, "strike", 2, 4);
}

#[test]
fn defense_dice_are_rolled_afresh_against_each_attack() {
    let bout = &mut aif("c.speed = 2");
    assert_misses(bout, C, "strike", 2, 4);
    assert_misses(bout, A, "strike", 2, 4);
}

#[test]
fn getting_up_spends_one_die_and_leaves_the_action() {
    for (line, dice, left) in [("get_up; strike", 1, 2), ("get_up; strike with 4 dice", 3, 0)] {
        let bout = &mut aif("start.prone = ['a']; a.parry = 9");
        assert_misses(bout, A, line, dice, 2);
        assert_misses(bout, B, "strike", 2, left);
    }
}

#[test]
fn escaping_and_picking_up_spend_two_dice() {
    let bout = &mut aif(&b_in("hold", "a"));
    assert_eq!(bout.acts(B, "escape", "6+6 v 1+1").bases(), [(3, 3)]);
    assert_misses(bout, A, "strike", 2, 2);
    let bout = &mut aif("a.openings = ['disarm_drop']; b.weapon = { dice = 1 }");
    bout.acts(A, "strike", "6+6 v 1+1");
    bout.acts(B, "pick_up", "");
    assert_misses(bout, A, "strike", 2, 2);
}

#[test]
fn unarmed_damage_is_skill_and_1_for_each_full_1000_newtons() {
    let by_force = |force| lost(&format!("a.force = {force}"), "strike", "3+4 v 3+3, 2");
    assert_eq!([999, 1000, 2999].map(by_force), [4, 5, 6]);
}

#[test]
fn weapon_damage_is_its_dice_its_bonus_and_force_and_never_below_0() {
    let armed =
        |bonus| format!("a.weapon = {{ dice = 2, bonus = {bonus} }}; a.weapon_skill = 4; a.force = 1000");
    assert_eq!([3, -20].map(|bonus| lost(&armed(bonus), "weapon", "3+4 v 3+3, 2+5, 3")), [11, 0]);
}

#[test]
fn the_vitals_double_damage_on_a_1_or_6_or_a_wide_margin() {
    assert_eq!([1, 2, 5, 6].map(|die| lost("", "strike", &format!("3+4 v 3+3, {die}"))), [8, 4, 4, 8]);
    assert_eq!([lost("", "strike", "6+6 v 1+1"), lost("", "strike", "6+6 v 1+2, 3")], [8, 4]);
    assert_eq!(lost("rules.opening_margin = 2", "strike", "4+4 v 3+3"), 8);
}

#[test]
fn a_margin_of_0_is_a_nick_for_half_damage_after_doubling() {
    let settings =
        "a.hand_to_hand = 5; b.hand_to_hand = 5; a.openings = ['make_prone']; rules.opening_margin = 1";
    assert_eq!([2, 6].map(|die| lost(settings, "strike", &format!("3+3 v 3+3, {die}"))), [2, 5]);
    assert_eq!(aif("").acts(A, "strike", "3+3 v 3+3, 2").log, "strike+");
}

#[test]
fn a_held_attacker_gets_no_nick_but_a_locked_one_does() {
    let log = |kind, faces| aif(&b_in(kind, "a")).acts(B, "strike", faces).log;
    assert_eq!([log("hold", "2+2 v 1+1+1+1"), log("hold", "4+5 v 1+1+1+1, 2")], ["strike-", "strike+"]);
    assert_eq!(log("lock", "4+5 v 1+1+1+1, 2"), "strike+");
}

#[test]
fn pain_and_breaking_go_by_unarmed_damage() {
    assert_eq!(
        aif(&format!("a.force = 1000; {}", b_in("lock", "a"))).acts(B, "escape", "1+1 v 1+1").bases(),
        [(4, 5)]
    );
    let log = |force| {
        let settings = format!("a.force = {force}; a.openings = ['disarm_break']; b.weapon = {{ dice = 1 }}");
        aif(&settings).acts(A, "strike", "6+6 v 1+1").log
    };
    assert_eq!([999, 1000].map(log), ["strike+ disarm_break-", "strike+ disarm_break+"]);
}

#[test]
fn at_0_stamina_or_less_2d6_must_be_under_willpower_and_stamina() {
    let ending = |stamina, roll| {
        let mut bout = aif(&format!("b.stamina = {stamina}; b.willpower = 8"));
        bout.acts(A, "strike", &format!("3+4 v 3+3, 2, {roll}"));
        bout.outcome().map(|(_, ending)| ending)
    };
    assert_eq!([ending(5, ""), ending(4, "3+4"), ending(2, "2+3")], [None; 3]);
    assert_eq!([ending(4, "4+4"), ending(2, "3+3")], [Some(Ending::Knockout); 2]);
}

#[test]
fn at_minus_10_stamina_a_fighter_is_dead() {
    let mut bout = aif("b.stamina = 2; a.hand_to_hand = 6");
    bout.acts(A, "strike", "6+6 v 1+1");
    assert_eq!(bout.outcome(), Some((Some(A), Ending::Death)));
}

#[test]
fn a_hit_for_no_damage_forces_no_roll_to_stay_conscious() {
    let mut bout = aif("b.stamina = 1; a.hand_to_hand = 1; a.to_hit = 3");
    bout.acts(A, "strike", "3+4 v 3+3, 2, 1+1");
    assert_eq!(bout.acts(A, "strike", "2+2 v 1+1+1+1, 2").log, "strike+");
    assert_eq!((bout.hp(B), bout.outcome()), (0, None));
}
