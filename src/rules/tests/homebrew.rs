//! Each timing, check, cost and effect that a homebrew move can have.

use super::*;

/// Both fighters know the move `x`.
fn with(keys: &str, settings: &str) -> Bout {
    hybrid(&format!("moves.x = {{ style = 'karate', {keys} }}; {settings}"))
}

/// After `a` has used a move that cannot fail.
fn after(effects: &str, settings: &str) -> Bout {
    let mut bout = with(&format!("check = 'none', success = {{ {effects} }}"), settings);
    assert_eq!(bout.acts(A, "x", "").log, "x+");
    bout
}

const SURE: &str = "check = 'none', success.armor_loss = 1";

#[test]
fn a_homebrew_style_is_a_skill_that_strikes_and_recovers() {
    let settings = "styles.sambo = {}; a.skills.sambo = 6; start.prone = ['a']; moves.x.style = 'sambo'";
    let mut bout = red(&format!("{settings}; moves.x.success.prone = true"));
    assert_eq!(bout.acts(A, "get_up; strike", "2, 2v9").bases(), [(14, 13), (14, 10)]);
    assert!(bout.cannot(B, "x"));
    assert_eq!(bout.acts(A, "x", "2").bases(), [(14, 15)]);
}

#[test]
fn an_attack_move_pairs_and_its_condition_may_wait_for_the_first_blow() {
    let mut bout = with(&format!("when = 'attack', if = 'hit_with_punch', {SURE}"), "");
    assert_eq!(bout.acts(A, "punch + x", "6v5 1+1").log, "punch+ x+");
    assert_eq!(bout.acts(A, "punch + x", "5v5").log, "punch-");
    assert!(bout.cannot(A, "x + punch"));
}

#[test]
fn a_free_move_needs_an_attack_that_turn_and_reach_without_walking() {
    let free = |settings| with(&format!("when = 'free', {SURE}"), settings);
    assert_eq!(free("").acts(A, "punch + punch", "5v5 5v5").log, "punch- punch- x+");
    assert_eq!(free("").acts(A, "grab", "5v5").log, "grab-");
    assert_eq!(free("a.weapon = 'medium_pistol'; start.distance = 3").acts(A, "shoot", "2").log, "shoot-");
}

#[test]
fn moves_that_trigger_together_go_by_their_order() {
    let other = format!("moves.y = {{ style = 'any', when = 'free', order = 3, {SURE} }}");
    assert_eq!(with(&format!("when = 'free', {SURE}"), &other).acts(A, "punch", "5v5").log, "punch- y+ x+");
}

#[test]
fn a_move_on_getting_up_is_tried_once_a_turn() {
    let keys = "when = 'get_up', check = 'none', success = { keep_action = true, self.prone = true }";
    let mut bout = with(keys, "start.prone = ['a']; a.without = ['recovery']");
    assert_eq!(bout.acts(A, "get_up; punch", "").log, "get_up+ x+ get_up+");
}

#[test]
fn a_reaction_answers_a_hit_a_miss_or_a_restraint() {
    let logs = |when| {
        let actions = [("punch", "6v5 1+1"), ("punch", "5v5"), ("grab", "6v5"), ("grab", "5v5")];
        actions.map(|(line, faces)| with(&format!("when = '{when}', {SURE}"), "").acts(A, line, faces).log)
    };
    assert_eq!(logs("hit"), ["punch+ x+", "punch-", "grab+", "grab-"]);
    assert_eq!(logs("missed"), ["punch+", "punch- x+", "grab+", "grab-"]);
    assert_eq!(logs("grabbed"), ["punch+", "punch-", "grab+ x+", "grab-"]);
}

#[test]
fn reactions_cannot_loop() {
    let mut bout = with("when = 'hit', check = 'evasion', success.damage = true", "");
    assert_eq!(bout.acts(A, "punch", "6v5 1+1, 6v5 3+4").log, "punch+ x+");
    assert_eq!([A, B].map(|who| bout.hp(who)), [33, 38]);
    let mut bout =
        with("when = 'grabbed', check = 'none', success = { escape = true, restrain = 'grab' }", "");
    assert_eq!(bout.acts(A, "grab", "6v5").log, "grab+ x+");
    assert!(bout.is(A, "grabbed") && bout.is(B, "holding"));
}

#[test]
fn a_fighter_who_is_out_does_not_react() {
    assert_eq!(with(&format!("when = 'hit', {SURE}"), "b.hp = 2").acts(A, "punch", "6v5 1+1").log, "punch+");
}

#[test]
fn the_second_attack_is_lost_when_a_reaction_has_made_it_illegal() {
    let mut bout =
        with("when = 'missed', check = 'none', success.disarm = 'drop'", "a.weapon = 'light_melee'");
    assert_eq!(bout.acts(A, "weapon + weapon", "5v5").log, "weapon- x+");
}

#[test]
fn a_check_is_against_a_dv_evasion_or_a_skill() {
    let bases = |check, faces| {
        let settings = "b.skills.evasion = 4; b.skills.melee = 7; b.modifier = -1";
        with(&format!("{check}, modifier = 1, success.prone = true"), settings).acts(A, "x", faces).bases()
    };
    assert_eq!(bases("dv = 19", "2"), [(11, 19)]);
    assert_eq!(bases("check = 'evasion'", "2v9"), [(11, 11)]);
    assert_eq!(bases("against = 'melee'", "2v9"), [(11, 14)]);
}

#[test]
fn a_failed_check_has_the_effects_of_failure() {
    for (face, fallen) in [("5", [true, false]), ("6", [false, true])] {
        let mut bout = with("success.prone = true, failure.self.prone = true", "");
        bout.acts(A, "x", face);
        assert_eq!([A, B].map(|who| bout.is(who, "prone")), fallen);
    }
}

#[test]
fn a_move_that_costs_luck_stops_when_too_little_is_left() {
    let mut bout = with("luck = 2, success.prone = true", "a.luck = 5");
    assert_eq!(bout.acts(A, "x", "2").bases(), [(10, 15)]);
    assert_eq!(bout.acts(A, "x with 3 luck", "2").bases(), [(11, 15)]);
    assert!(bout.cannot(A, "x"));
}

#[test]
fn uses_are_rationed_by_the_turn_and_by_the_duel() {
    let mut bout = with(&format!("when = 'missed', uses_per_turn = 1, uses_per_duel = 2, {SURE}"), "");
    let logs = [(); 3].map(|()| bout.acts(A, "punch + punch", "5v5 5v5").log);
    assert_eq!(logs, ["punch- x+ punch-", "punch- x+ punch-", "punch- punch-"]);
}

#[test]
fn a_charge_lengthens_the_walk_and_a_move_without_reach_needs_none() {
    let at = |keys, distance| with(&format!("{keys}, {SURE}"), &format!("start.distance = {distance}"));
    assert_eq!(at("charge = 10", 24).acts(A, "x", "").metres(), 22);
    assert!(at("charge = 10", 25).cannot(A, "x"));
    let played = at("reach = false", 90).acts(A, "x", "");
    assert_eq!((played.metres(), played.log.as_str()), (0, "x+"));
}

#[test]
fn conditions_know_about_this_turn() {
    let facts = "moved == 5 and attacks == 2 and hits == 1 and melee_hits == 0 and hit_with_shot and target.attacks == 0";
    let mut bout = with(
        &format!("when = 'free', if = '{facts}', {SURE}"),
        "start.distance = 7; a.weapon = 'medium_pistol'",
    );
    assert_eq!(bout.acts(A, "shoot + punch", "9 1+1, 5v5").log, "shoot+ punch- x+");
    assert_eq!(bout.acts(A, "shoot + punch", "9 1+1, 5v5").log, "shoot+ punch-");
}

#[test]
fn damage_has_its_own_dice_bonus_and_share_of_armor() {
    let mut bout =
        with("check = 'none', success.damage = { dice = 3, bonus = 4, armor_percent = 25 }", "b.armor = 9");
    bout.acts(A, "x", "6+6+1, 4+5");
    assert_eq!((bout.hp(B), bout.sp(B), bout.is(B, "torn_muscle")), (40 - 14 - 5, [8, 9], true));
}

#[test]
fn a_move_can_injure_floor_strip_armor_and_cost_an_action() {
    let mut bout =
        after("injury = 'whiplash', prone = true, armor_loss = 3, lose_action = true", "b.armor = 7");
    assert_eq!(
        (bout.hp(B), bout.sp(B), bout.is(B, "whiplash"), bout.is(B, "prone")),
        (35, [4, 4], true, true)
    );
    assert_eq!([bout.turn(B, "").log, bout.turn(B, "").log], ["", "wait+"]);
}

#[test]
fn a_move_can_take_drop_or_break_a_weapon() {
    for (how, taken, on_floor) in [("take", true, false), ("drop", false, true), ("break", false, false)] {
        let mut bout = after(&format!("disarm = '{how}'"), "b.weapon = 'light_melee'");
        assert_eq!(
            (bout.is(B, "armed"), bout.is(A, "armed"), !bout.cannot(B, "pick_up")),
            (false, taken, on_floor)
        );
    }
}

#[test]
fn a_move_can_start_a_restraint_only_where_one_could_start() {
    assert!(after("restrain = 'grab'", "").is(B, "grabbed") && after("restrain = 'hold'", "").is(B, "held"));
    let mut bout = with("check = 'none', success.restrain = 'lock'", "");
    bout.acts(A, "x", "1+1 v 6+6+6+6");
    assert!(bout.is(B, "locked") && bout.cannot(A, "x"));
    assert!(with("check = 'none', success.restrain = 'hold'", "a.force = 100").cannot(A, "x"));
}

#[test]
fn a_move_can_release_throw_or_tighten() {
    let grab = &b_in("grab", "a");
    assert!(!after("release = true", grab).is(B, "grabbed"));
    let thrown = after("throw = true", grab);
    assert_eq!((thrown.hp(B), thrown.is(B, "prone"), thrown.is(B, "grabbed")), (34, true, false));
    assert_eq!(after("tighten.penalty = -5", grab).acts(B, "escape", "5v5").bases(), [(3, 8)]);
    assert!(!after("tighten.penalty = -5", "").is(B, "iron_gripped"));
}

#[test]
fn a_move_that_escapes_is_legal_in_a_hold_and_feels_a_tight_grip() {
    let mut bout = with("success.escape = true", &format!("a.skills.aikido = 2; {}", b_in("hold", "a")));
    bout.acts(A, "iron_grip", "9");
    let played = bout.acts(B, "x", "8");
    assert_eq!((played.bases(), played.ended), (vec![(8, 15)], vec![(RestraintEnd::Escaped, 1)]));
}

#[test]
fn a_lingering_modifier_applies_to_what_it_names() {
    for (on, attack, grab, defense) in [("checks", 7, 7, 7), ("attacks", 7, 10, 10), ("defense", 10, 10, 7)] {
        let mut bout = after(&format!("modifier = {{ amount = -3, turns = 3, on = '{on}' }}"), "");
        assert_eq!(["punch", "grab"].map(|line| bout.acts(B, line, "2v9").bases()[0].0), [attack, grab]);
        assert_eq!(bout.acts(A, "punch", "2v9").bases()[0].1, defense);
    }
}

#[test]
fn a_lingering_modifier_lasts_its_turns_after_this_one_and_does_not_stack() {
    let bases = |bout: &mut Bout, who| [(); 3].map(|()| bout.acts(who, "punch", "2v9").bases()[0].0);
    assert_eq!(bases(&mut after("self.modifier = { amount = 3, turns = 2 }", ""), A), [13, 13, 10]);
    let mut bout = after("modifier = { amount = -3, turns = 2 }", "");
    bout.acts(A, "x", "");
    assert_eq!(bases(&mut bout, B), [7, 7, 10]);
}

#[test]
fn a_move_can_put_its_own_user_out_unless_it_has_won() {
    let effects = "damage = { dice = 0, bonus = 9 }, self.damage = { dice = 0, bonus = 40 }";
    assert_eq!(after(effects, "").outcome(), Some((Some(B), Ending::Knockout)));
    assert_eq!(after(effects, "b.hp = 9").outcome(), Some((Some(A), Ending::Knockout)));
}
