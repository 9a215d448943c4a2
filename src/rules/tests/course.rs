//! Initiative, targets, turns and endings.

use super::*;

fn order(system: &str, settings: &str, faces: &str) -> Vec<usize> {
    Bout::with_initiative(scenario(system, &format!("start.first = 'none'; {settings}")), faces).order()
}

#[test]
fn initiative_is_ref_and_an_exploding_d10_with_no_modifier() {
    assert_eq!(order("red", "a.ref = 8; b.modifier = 9", "4, 5"), [A, B]);
    assert_eq!(order("red", "a.ref = 9", "9, 10+3"), [B, A]);
    assert_eq!(order("red", "a.ref = 8; a.armor = 'flak'", "5, 4"), [B, A]);
}

#[test]
fn aif_initiative_is_speed_and_2d6() {
    assert_eq!(order("aif", "b.speed = 4", "3+4, 3+3"), [B, A]);
    assert_eq!(order("aif", "b.speed = 4", "4+5, 3+3"), [A, B]);
}

#[test]
fn every_order_of_a_tie_is_equally_likely() {
    let draws = (1..=2).flat_map(|second| (1..=3).map(move |third| format!("5, 5 {second}, 5 {third}")));
    let orders: std::collections::BTreeSet<_> =
        draws.map(|faces| order("red", "c.ref = 6", &faces)).collect();
    assert_eq!(orders.len(), 6);
}

#[test]
fn the_first_fighter_goes_ahead_of_the_order() {
    assert_eq!(order("red", "start.first = 'c'; c.ref = 1", "5, 9, 2"), [C, B, A]);
}

#[test]
fn the_round_limit_makes_a_draw_and_cuts_restraints_off() {
    let mut bout = red(&format!("max_rounds = 2; {}", b_in("grab", "a")));
    bout.turn(B, "");
    assert_eq!(bout.outcome(), None);
    assert_eq!(bout.turn(B, "").ended, [(RestraintEnd::CutOff, 2)]);
    assert_eq!(bout.outcome(), Some((None, Ending::Timeout)));
}

#[test]
fn a_duel_ends_when_a_whole_side_is_out_by_how_the_last_went() {
    let mut bout = red("a.hp = 7; c.hp = 6");
    bout.acts(B, "punch", "6v5 3+4");
    bout.turn(C, "");
    assert_eq!((bout.outcome(), bout.up()), (None, B));
    bout.acts(B, "grab", "6v5");
    bout.acts(B, "choke", "");
    assert_eq!(bout.outcome(), Some((Some(B), Ending::Choke)));
}

#[test]
fn the_target_is_the_first_enemy_or_the_weakest_with_file_order_for_ties() {
    assert_eq!(red("c.hp = 9").turn(B, "").target(), Some(A));
    assert_eq!(red("b.target = 'weakest'; c.hp = 9; d.hp = 9").turn(B, "").target(), Some(C));
}

#[test]
fn a_holder_targets_its_victim_and_a_victim_its_earliest_remaining_holder() {
    let mut bout = red("c.hp = 9; start.restraint = { kind = 'grab', holders = ['b'], victim = 'c' }");
    assert_eq!(bout.turn(B, "").target(), Some(C));
    let mut bout = hybrid(&format!("c.hp = 9; d.hp = 9; {}", b_in("lock", "d c a")));
    assert_eq!(bout.turn(B, "").target(), Some(D));
    bout.acts(D, "release", "");
    assert_eq!(bout.turn(B, "").target(), Some(C));
}

#[test]
fn the_action_is_the_first_line_that_is_legal_and_whose_condition_holds() {
    let mut bout = red("");
    let lines = "choke; punch if round > 1; strike; grab";
    assert_eq!(bout.acts(A, lines, "5v5").log, "strike-");
    assert_eq!(bout.acts(A, lines, "5v5").log, "punch-");
}

#[test]
fn conditions_read_the_facts_as_they_stand() {
    let mut bout = red("a.luck = 3; a.hp = 30; b.armor = 'medium_armorjack'; start.distance = 1");
    bout.acts(B, "punch", "9v2 5+6");
    let truths = [
        "hp == 19 and hp_percent == 63 and not wounded and self.luck == 3",
        "target.dex == 6 and target.armor_body == 12 and target.armor_head >= 12 and armor_body < 1",
        "body == will and distance == 1 and target.hp > hp and round != 1",
        "hp == 19 or prone and armed",
        "not (not prone and armed) and not prone",
    ];
    for truth in truths {
        assert!(!bout.cannot(A, &format!("wait if {truth}")), "{truth}");
        assert!(bout.cannot(A, &format!("wait if not ({truth})")), "{truth}");
    }
}

#[test]
fn full_hp_is_ten_and_five_times_the_average_of_body_and_will_rounded_up() {
    let bout = red("a.body = 7; b.body = 3; b.will = 3; c.hp = 12");
    assert_eq!([A, B, C].map(|who| bout.hp(who)), [45, 25, 12]);
}

#[test]
fn the_wound_penalty_starts_below_half_hp_rounded_up() {
    for (settings, wounded) in [("", 8), ("rules.wounded_penalty = -5", 5)] {
        let mut bout = red(&format!("b.hp = 15; a.body = 4; {settings}"));
        let bases = bout.acts(A, "punch + punch", "6v5 6, 6v5 1").bases();
        assert_eq!((bases, bout.hp(B), bout.is(B, "wounded")), (vec![(10, 10); 2], 8, false));
        assert_eq!(bout.acts(A, "punch + punch", "6v5 1, 2v9").bases(), [(10, 10), (10, wounded)]);
        assert_eq!(bout.acts(B, "punch", "2v9").bases(), [(wounded, 10)]);
    }
}

#[test]
fn a_fighter_below_1_hp_is_knocked_out() {
    let mut bout = red("b.hp = 8");
    bout.acts(A, "punch", "6v5 3+4");
    assert_eq!(bout.outcome(), None);
    let mut bout = red("b.hp = 7");
    bout.acts(A, "punch", "6v5 3+4");
    assert_eq!(bout.outcome(), Some((Some(A), Ending::Knockout)));
}

fn mortally_wounded(settings: &str) -> Bout {
    let mut bout = red(&format!("rules.defeat = 'dead'; b.hp = 7; {settings}"));
    bout.acts(A, "punch", "6v5 3+4");
    bout
}

fn dies(bout: &mut Bout, face: &str) -> bool {
    bout.turn(B, face);
    bout.outcome() == Some((Some(A), Ending::Death))
}

#[test]
fn the_mortally_wounded_fight_on_at_the_mortal_penalty_alone() {
    assert_eq!(mortally_wounded("").acts(B, "punch", "2, 2v9").bases(), [(6, 10)]);
    assert_eq!(mortally_wounded("rules.mortal_penalty = -1").acts(B, "punch", "2, 2v9").bases(), [(9, 10)]);
}

#[test]
fn a_mortal_wound_lowers_move_by_6() {
    let mut bout =
        red("rules.defeat = 'dead'; b.hp = 7; b.move = 8; a.weapon = 'medium_pistol'; start.distance = 25");
    bout.acts(A, "shoot", "10+2 3+4");
    assert_eq!(bout.acts(B, "punch", "2").metres(), 8);
}

#[test]
fn a_death_save_is_a_plain_d10_under_body() {
    assert!(dies(&mut mortally_wounded(""), "6"));
    assert!(!dies(&mut mortally_wounded(""), "5"));
    assert!(!dies(&mut mortally_wounded("b.modifier = -9"), "1"));
}

#[test]
fn a_10_always_fails_a_death_save() {
    assert!(dies(&mut mortally_wounded("b.body = 14"), "10"));
    assert!(!dies(&mut mortally_wounded("b.body = 14"), "9"));
}

#[test]
fn each_death_save_passed_makes_the_next_harder() {
    let bout = &mut mortally_wounded("");
    assert_eq!([dies(bout, "5"), dies(bout, "4"), dies(bout, "4")], [false, false, true]);
}

#[test]
fn damage_to_the_mortally_wounded_raises_the_penalty_and_rolls_an_injury() {
    let bout = &mut mortally_wounded("");
    bout.turn(B, "2");
    bout.acts(A, "punch", "6v5 6+6, 3+4, 4+5");
    assert!(bout.is(B, "foreign_object_body") && bout.is(B, "torn_muscle"));
    assert_eq!(bout.hp(B), -22);
    assert!(dies(bout, "4"));

    let bout = &mut mortally_wounded("rules.critical_injuries = false");
    bout.turn(B, "2");
    bout.acts(A, "punch", "6v5 1+1");
    assert!(dies(bout, "4"));
}

#[test]
fn a_hit_that_armor_stops_does_nothing_to_the_mortally_wounded() {
    let mut bout = red("rules.defeat = 'dead'; b.hp = 1; b.armor = 4");
    bout.acts(A, "punch + punch", "6v5 3+4, 6v5 1+1");
    assert!(!dies(&mut bout, "5"));
}
