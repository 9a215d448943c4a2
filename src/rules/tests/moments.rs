//! The general parts of homebrew, in ways that the cookbook does not combine them.

use super::*;
use crate::rules::{Event, MAX_CHAIN_DEPTH, MAX_CHAIN_MOVES, Matchup, Named, When};

/// Only `a` knows the move `x`, which has no check unless its keys give one.
fn with(keys: &str, settings: &str) -> Bout {
    let check =
        if ["check", "dv", "against"].iter().any(|key| keys.contains(key)) { "" } else { "check = 'none'," };
    hybrid(&format!(
        "moves.x = {{ style = 'any', {check} {keys} }}; b.without = ['x']; a.openings = []; b.openings = []; {settings}"
    ))
}

fn triggers(played: &Played) -> Vec<&'static str> {
    let when = |event: &Event| if let Event::Triggered { when, .. } = event { Some(when.id()) } else { None };
    played.events.iter().filter_map(when).collect()
}

fn bases(played: &Played) -> Vec<i32> {
    played.bases().into_iter().map(|(own, _)| own).collect()
}

/// `a` has a harmless move at every moment of every happening.
fn at_every_moment(settings: &str) -> Bout {
    let is_general = |when: &&When| when.occasion().is_some() && !when.is_plain_reaction();
    let all: Vec<&str> = When::ALL.iter().filter(is_general).map(|when| when.id()).collect();
    with(&format!("when = {all:?}, success.self.luck = 0"), settings)
}

#[test]
fn each_happening_has_its_moments_on_both_sides() {
    let of = |who, line, faces| {
        let settings = "a.weapon = 'light_melee'; b.weapon = 'light_melee'; a.modifier = 8; b.modifier = 8";
        triggers(&at_every_moment(settings).acts(who, line, faces)).join(" ")
    };
    assert_eq!(
        of(A, "punch", "5v5"),
        "before_attacking before_missing before_being_dodged after_attacking after_missing after_being_dodged"
    );
    assert_eq!(
        of(B, "punch", "5v5"),
        "before_being_attacked before_being_missed before_dodging after_being_attacked after_being_missed after_dodging"
    );
    assert_eq!(
        of(A, "punch", "6v5 6+6 3+4"),
        "before_attacking before_hitting before_damaging before_injuring after_attacking after_hitting after_damaging after_injuring"
    );
    assert_eq!(
        of(B, "punch", "6v5 6+6 3+4"),
        "before_being_attacked before_being_hit before_being_damaged before_being_injured after_being_attacked after_being_hit after_being_damaged after_being_injured"
    );
    assert_eq!(of(A, "snatch", "6v5"), "before_disarming after_disarming");
    assert_eq!(of(B, "snatch", "6v5"), "before_being_disarmed after_being_disarmed");
    assert_eq!(of(A, "grab", "6v5"), "before_grabbing after_grabbing");
    assert_eq!(of(B, "grab", "5v5"), "");
}

#[test]
fn holding_and_moving_have_moments_too() {
    let held =
        |who, line, faces| triggers(&at_every_moment(&b_in("grab", "a")).acts(who, line, faces)).join(" ");
    assert_eq!(held(A, "choke", ""), "before_choking before_damaging after_damaging after_choking");
    assert_eq!(
        held(A, "throw", ""),
        "before_throwing before_damaging before_knocking_down after_damaging after_throwing after_knocking_down"
    );
    assert_eq!(held(B, "escape", "6v5"), "before_losing_hold after_losing_hold");
    let played = at_every_moment("start.distance = 9").acts(B, "grab then retreat", "5v5");
    assert_eq!(
        triggers(&played),
        ["before_being_approached", "after_being_approached", "before_being_left", "after_being_left"]
    );
}

#[test]
fn whatever_a_move_comes_before_it_can_cancel() {
    let after = |when: &str, settings: &str, line, faces| {
        let mut bout = with(&format!("when = '{when}', success.cancel = true"), settings);
        let log = bout.acts(B, line, faces).log;
        (log, bout.hp(A), bout.is(A, "prone"), bout.is(B, "grabbed"))
    };
    let held = "start.restraint = { kind = 'grab', holders = ['b'], victim = 'a' }";
    assert_eq!(after("before_being_attacked", "", "punch", ""), ("x+".into(), 40, false, false));
    assert_eq!(after("before_being_hit", "", "punch", "6v5"), ("x+ punch-".into(), 40, false, false));
    assert_eq!(
        after("before_being_damaged", "", "punch", "6v5 6+6 3+4"),
        ("punch+ x+".into(), 35, false, false)
    );
    assert_eq!(
        after("before_being_injured", "", "punch", "6v5 6+6 3+4"),
        ("punch+ x+".into(), 28, false, false)
    );
    assert_eq!(after("before_being_choked", held, "choke", ""), ("choke+ x+".into(), 40, false, false));
    assert_eq!(after("before_being_knocked_down", held, "throw", ""), ("throw+ x+".into(), 34, false, false));
    assert_eq!(
        after("before_losing_hold", &b_in("grab", "a"), "escape", "6v5"),
        ("escape+ x+".into(), 40, false, true)
    );
    assert_eq!(
        after("before_being_approached", "start.distance = 5", "punch", ""),
        ("x+".into(), 40, false, false)
    );
}

#[test]
fn a_near_miss_can_be_turned_into_a_hit() {
    let mut bout = with("when = 'before_missing', if = 'attack.margin >= -1', success.turn_into = 'hit'", "");
    assert_eq!(bout.acts(A, "punch + punch", "4v5 3+4, 3v5").log, "x+ punch+ punch-");
    assert_eq!(bout.hp(B), 33);
}

#[test]
fn a_grab_can_be_met_against_its_total() {
    let mut bout = with("when = 'before_being_grabbed', dv = 'attack.total', success.cancel = true", "");
    assert_eq!(bout.acts(B, "grab", "7v2, 8").bases(), [(10, 10), (10, 17)]);
    assert!(!bout.is(A, "grabbed"));
}

#[test]
fn an_attack_is_lost_when_a_move_before_it_takes_the_weapon_the_reach_or_the_attacker() {
    for (effect, settings) in
        [("disarm = 'drop'", ""), ("retreat = 3", ""), ("push = 3", ""), ("lose_hp = 1", "b.hp = 1")]
    {
        let keys = format!("when = 'before_being_attacked', success.{effect}");
        assert_eq!(
            with(&keys, &format!("b.weapon = 'light_melee'; {settings}")).acts(B, "weapon + weapon", "").log,
            "x+"
        );
    }
}

#[test]
fn each_span_of_memory_has_its_own_start_and_end() {
    // `a` punches once in each of two turns, and twice as a reaction between them.
    let counts = |span: &str| {
        let riposte = "moves.y = { style = 'any', when = 'after_dodging', check = 'none', success.do = 'punch' }; b.without = ['x', 'y']";
        let keys = format!(
            "when = ['before_action', 'after_action'], dv = 'attacks(punch, {span})', success.self.luck = 0"
        );
        let mut bout = with(&keys, riposte);
        bout.acts(A, "punch", "5, 5v5, 5");
        bout.acts(B, "punch + punch", "5v5 5v5, 5v5 5v5");
        let dvs = bout.acts(A, "punch", "5, 5v5, 5").bases();
        [dvs[0].1, dvs[2].1]
    };
    let spans = ["this turn", "since last turn", "since last turn began", "last turn", "this duel"];
    assert_eq!(spans.map(counts), [[0, 1], [2, 3], [3, 4], [1, 1], [3, 4]]);
}

#[test]
fn a_count_can_be_the_targets_and_a_line_can_ask_for_it() {
    let mut bout = red("a.tactics = ['grab if target.damage(last turn) > 6', 'wait']");
    bout.acts(B, "punch + punch", "6v5 1+2, 6v5 1+2");
    assert_eq!(bout.turn(A, "").log, "wait+");
    bout.acts(B, "punch + punch", "6v5 1+2, 6v5 2+2");
    assert_eq!(bout.turn(A, "5v5").log, "grab-");
}

#[test]
fn a_change_lasts_as_its_life_says() {
    // The bases of a reaction before its next turn, and of a punch in each of three turns.
    let life = |lasts: &str| {
        let riposte = "moves.y = { style = 'any', when = 'after_dodging', check = 'none', success.do = 'punch' }; b.without = ['x', 'y']";
        let mut bout = with(&format!("success.self.change = {{ to_hit = 1, {lasts} }}"), riposte);
        bout.acts(A, "x", "");
        let reaction = bases(&bout.acts(B, "punch", "5v5 2v9"))[1];
        let [first, second, third] = [(); 3].map(|()| bases(&bout.acts(A, "punch", "2v9"))[0]);
        [reaction, first, second, third].map(|base| base - 10)
    };
    assert_eq!(life("lasts = 'this_turn'"), [0, 0, 0, 0]);
    assert_eq!(life("lasts = 'until_next_turn'"), [1, 0, 0, 0]);
    assert_eq!(life("lasts = 'through_next_turn'"), [1, 1, 0, 0]);
    assert_eq!(life("lasts = 'next_turn', turns = 2"), [0, 1, 1, 0]);
    assert_eq!(life("lasts = 'through_next_turn', turns_of = 'target'"), [1, 0, 0, 0]);
    assert_eq!(life("lasts = 'duel'"), [1, 1, 1, 1]);
    assert_eq!(life("times = 3"), [1, 1, 1, 0]);
    assert_eq!(life("ends_on = 'turn_start'"), [1, 0, 0, 0]);
}

#[test]
fn a_change_can_be_laid_on_the_target_and_a_guard_meets_attacks() {
    let mut bout = with(
        "success.change = { to = 'punch or grab', to_hit = '-body / 2', lasts = 'next_turn' }",
        "b.body = 5",
    );
    bout.acts(A, "x", "");
    assert_eq!(bases(&bout.acts(B, "strike + punch", "2v9 2v9")), [10, 7]);
    bout.acts(A, "x", "");
    assert_eq!(bases(&bout.acts(B, "grab", "2v9")), [7]);
    let mut bout = hybrid(
        "moves.x = { style = 'any', when = 'always', if = 'not wounded', success.self.guard = { armor = 3 } }; b.hp = 8; b.armor = 2",
    );
    bout.acts(A, "punch + punch", "6v5 5+5, 6v5 1+2");
    assert_eq!(bout.hp(B), 8 - (10 - 5) - (3 - 1));
}

#[test]
fn a_change_can_quicken_a_slow_weapon() {
    let keys = "success.self.change = { to = 'weapon', rof = 2, lasts = 'next_turn' }";
    let mut bout = with(keys, "a.weapon = 'very_heavy_melee'");
    assert!(bout.cannot(A, "weapon + weapon"));
    bout.acts(A, "x", "");
    assert_eq!(bout.acts(A, "weapon + weapon", "5v5 5v5").log, "weapon- weapon-");
}

#[test]
fn a_counter_is_gained_spent_and_read_as_an_amount() {
    let tick = "moves.y = { style = 'any', when = 'turn_start', check = 'none', if = 'target.marks.bleeding', \
        success = { lose_hp = 'target.marks.bleeding', mark = { name = 'bleeding', add = -1 } } }; b.without = ['x', 'y']";
    let mut bout = with(
        "when = 'after_damaging', if = 'attack.punch', success.mark = { name = 'bleeding', add = 2, max = 3 }",
        tick,
    );
    bout.acts(A, "punch + punch", "6v5 1+1, 6v5 1+1");
    assert_eq!([(); 4].map(|()| (bout.turn(A, ""), bout.hp(B)).1), [33, 31, 30, 30]);
}

#[test]
fn later_steps_read_what_the_move_has_done() {
    let keys = "check = 'evasion', success = { damage = { bonus = 'result.margin' }, roll = 1, \
        then = { if = 'result.roll >= 5', prone = true, then.self.heal = 'ceil(result.damage / 2)' } }";
    for (face, is_floored) in [(4, false), (5, true)] {
        let mut bout = with(keys, "");
        bout.acts(B, "punch", "6v5 5+5");
        bout.acts(A, "x", &format!("8v5, {face}, 1+1"));
        assert_eq!((bout.hp(B), bout.hp(A), bout.is(B, "prone")), (35, 33, is_floored));
    }
}

#[test]
fn a_move_that_keeps_the_action_does_so_once_a_turn() {
    let mut bout = with("success = { keep_action = true, armor_loss = 1 }", "");
    assert_eq!(bout.acts(A, "x if target.armor_body == 0; punch", "").log, "x+ x+");
}

#[test]
fn a_move_can_be_used_on_every_enemy_in_reach() {
    let mut bout = with(
        "target = 'every_enemy', luck = 1, check = 'evasion', success.prone = true",
        "a.luck = 1; c.side = 'b'; d.side = 'b'",
    );
    assert_eq!(bout.acts(A, "x", "6v5 5v5 6v5").log, "x+ x- x+");
    assert_eq!([B, C, D].map(|who| bout.is(who, "prone")), [true, false, true]);
}

#[test]
fn a_push_stops_at_the_end_of_the_line_and_parts_a_holder_from_its_victim() {
    let mut bout = with("success.push = 30", &format!("start.room = 5; {}", b_in("grab", "a")));
    assert!(bout.acts(A, "x", "").events.contains(&Event::Pushed { who: B, by: A, metres: 5, distance: 5 }));
    assert!(!bout.is(B, "grabbed"));
    let played = with("reach = false, success.push = -30", "start.distance = 9").acts(A, "x", "");
    assert!(played.events.contains(&Event::Pushed { who: B, by: A, metres: -7, distance: 2 }));
}

#[test]
fn moves_that_set_each_other_off_stop_at_the_limits() {
    let mut bout = with("when = 'after_dodging', success.do = 'punch'", "b.without = []");
    let played = bout.acts(A, "punch", &"5v5 ".repeat(1 + usize::from(MAX_CHAIN_DEPTH)));
    assert!(played.events.contains(&Event::ChainCut { who: B, id: 9 }));
    let mut bout = with("when = 'after_dodging', success.do = 'punch + punch'", "b.without = []");
    let played = bout.acts(A, "punch", &"5v5 ".repeat(3 + 2 * usize::from(MAX_CHAIN_MOVES)));
    assert_eq!(triggers(&played).len(), 1 + usize::from(MAX_CHAIN_MOVES));
    let played = with("success = { do = 'x' }", "").acts(A, "x", "");
    assert_eq!(played.log.split(' ').count(), usize::from(MAX_CHAIN_DEPTH));
}

#[test]
fn a_matchup_watches_only_what_its_moves_use() {
    let watch = |keys: &str| {
        let text = format!(
            "moves.x = {{ style = 'karate', {keys} }}; moves.y = {{ style = 'judo', when = 'after_hitting', success.mark = 'unknown' }}"
        );
        let watch = Matchup::new(scenario("red", &text).setup).watch();
        [watch.turns, watch.notes, watch.acts, watch.attacks]
    };
    assert_eq!(watch("when = 'missed', success.do = 'punch'"), [false; 4]);
    assert_eq!(watch("when = 'before_action', success.escape = true"), [true, false, false, false]);
    assert_eq!(watch("when = 'before_being_grabbed', success.cancel = true"), [false, false, true, false]);
    assert_eq!(watch("when = 'before_being_hit', success.cancel = true"), [false, false, true, true]);
}
