//! `from N`, `then retreat`, and going for the nearest enemy.

use super::bout::*;

fn gunman(distance: i32, settings: &str) -> Bout {
    red(&format!("a.weapon = 'heavy_pistol'; start.distance = {distance}; {settings}"))
}

#[test]
fn from_walks_toward_that_range_and_shoots_from_where_it_ends() {
    let shot = |distance, line| {
        let played = gunman(distance, "").acts(A, line, "2");
        (played.metres(), played.bases()[0].1)
    };
    assert_eq!(shot(10, "shoot from 6"), (4, 13));
    assert_eq!(shot(24, "shoot from 6"), (12, 15));
    assert_eq!(shot(4, "shoot from 6"), (0, 13));
    assert_eq!(shot(24, "shoot from 6 if distance == 24"), (12, 15));
    assert_eq!(shot(212, "shoot from 6"), (12, 30));
    assert!(gunman(213, "").cannot(A, "shoot from 6"));
    assert_eq!(gunman(10, "start.prone = ['a']").acts(A, "shoot from 6", "2").bases(), [(10, 15)]);
}

#[test]
fn a_retreat_takes_what_is_left_of_a_walk_and_stops_at_the_end_of_the_line() {
    let mut bout = gunman(10, "");
    bout.acts(A, "shoot from 6 then retreat", "2");
    assert_eq!(bout.position(A), 4 - 8);
    for position in [-16, -20, -20] {
        bout.acts(A, "wait then retreat", "");
        assert_eq!(bout.position(A), position);
    }
    let mut bout = gunman(10, "start.room = 5");
    bout.acts(B, "wait then retreat", "");
    assert_eq!(bout.position(B), 15);
}

#[test]
fn from_the_same_spot_each_retreats_toward_its_own_end() {
    for (who, position) in [(A, -12), (B, 12)] {
        let mut bout = red("");
        bout.acts(who, "wait then retreat", "");
        assert_eq!(bout.position(who), position);
    }
}

#[test]
fn nobody_retreats_who_is_holding_or_cannot_travel_or_has_charged() {
    let mut bout = red(&b_in("grab", "a"));
    assert_eq!([A, B].map(|who| bout.acts(who, "wait then retreat", "").metres()), [0, 0]);
    let mut bout = red("a.move = 8; a.skills.taekwondo = 2");
    assert_eq!(bout.acts(A, "flying_kick then retreat", "2v9").metres(), 0);
    let mut bout = red("c.hp = 1; c.side = 'b'; a.target = 'weakest'");
    assert_eq!(bout.acts(A, "punch then retreat", "9v2 1+1").metres(), 0);
}

#[test]
fn only_the_last_line_taken_counts() {
    let end = |lines| {
        let mut bout = red(&b_in("grab", "a"));
        bout.acts(A, lines, "");
        bout.position(A)
    };
    assert_eq!([end("release then retreat; wait"), end("release; wait then retreat")], [0, -12]);
}

#[test]
fn getting_up_to_retreat_does_not_first_walk_toward_the_target() {
    let mut bout = gunman(30, "start.prone = ['a']; a.without = ['recovery']");
    bout.acts(A, "get_up then retreat", "");
    assert_eq!(bout.position(A), -12);
}

#[test]
fn a_retreat_on_foot_hurts_broken_ribs_and_nobody_is_credited() {
    let mut bout = b_with("broken_ribs", "rules.injury_damage = 5");
    assert_eq!((bout.acts(B, "wait then retreat", "").dealt, bout.hp(B)), ([0; 4], 30));
    let mut bout = b_with("broken_ribs", "rules.injury_damage = 5; b.mount = 4");
    assert_eq!((bout.acts(B, "wait then retreat", "").metres(), bout.hp(B)), (8, 35));
}

#[test]
fn armor_can_bring_move_to_nothing_and_injuries_cannot() {
    let run = |bout: &mut Bout| bout.acts(B, "punch", "").metres();
    assert_eq!(run(&mut red("start.distance = 50; b.move = 3; b.armor = 'flak'")), 0);
    assert_eq!(run(&mut b_with("dismembered_leg", "start.distance = 50; b.move = 3")), 4);
}

#[test]
fn the_nearest_is_picked_by_lot_and_kept_until_another_is_closer() {
    let settings = "b.target = 'nearest'; c.hp = 40; d.hp = 40; start.distance = 10";
    for (face, picked) in [("1", A), ("2", C), ("3", D)] {
        let mut bout = red(settings);
        assert_eq!(bout.turn(B, face).target(), Some(picked));
        assert_eq!(bout.turn(B, "").target(), Some(picked));
    }
    let mut bout = red(&format!("{settings}; rules.nearest_ties = 'first'"));
    assert_eq!(bout.turn(B, "").target(), Some(A));
    bout.acts(D, "punch", "2v9");
    assert_eq!(bout.turn(B, "").target(), Some(D));
}

#[test]
fn a_target_that_a_restraint_forced_is_kept_in_any_system() {
    let mut bout = aif(&format!("b.target = 'nearest'; c.stamina = 30; {}", b_in("hold", "c")));
    assert_eq!(bout.turn(B, "").target(), Some(C));
    bout.acts(C, "release; wait", "");
    assert_eq!(bout.turn(B, "").target(), Some(C));
}
