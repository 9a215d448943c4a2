//! Reading the general parts of a move, refusing what cannot be meant, and saying the rest back.

use super::*;
use crate::scenario::cookbook::RECIPES;

/// `DUEL` with a move `x` of these keys, which only Mei knows.
fn with_move(keys: &str) -> String {
    format!("{DUEL}[moves.x]\nstyle = 'aikido'\n{}\n", keys.replace("; ", "\n"))
}

#[test]
fn amounts_and_counts_print_as_text_that_reads_back() {
    let scenario = scenario(&with_move("success.mark = 'Dazed'"));
    for (written, plain) in [
        ("body -2*(will+1) > hp/2", "body - 2 * (will + 1) > hp / 2"),
        ("(body) - (2 - will) >= MAX(1, 2, dex)", "body - (2 - will) >= max(2, dex)"),
        ("(4 if prone or held else 2) < ceil(hp / 3)", "(4 if prone or held else 2) < ceil(hp / 3)"),
        ("-body < 1 + rules.dv_special", "0 - body < 16"),
        ("hp < 3 * (1 + 2)", "hp < 9"),
        ("target.marks.dazed and not under.x", "target.marks.dazed and not under.x"),
        ("misses > 1 and hits > 1", "misses(this turn) > 1 and hits > 1"),
        (
            "Damage Taken(since its last turn, from target, melee or X if attack.dice > 2)",
            "damage_taken(melee or x, by target, since last turn, if attack.dice > 2)",
        ),
    ] {
        let line = scenario.parse_tactic(&format!("wait if {written}")).unwrap();
        assert_eq!(scenario.tactic_text(&line), format!("wait if {plain}"));
        assert_eq!(scenario.parse_tactic(&scenario.tactic_text(&line)).unwrap(), line);
    }
}

#[test]
fn a_list_in_one_text_is_not_cut_within_parentheses() {
    let scenario = scenario_with(DUEL, &["fighters.mei.tactics=grab if hits(strike, last turn) > 1, wait"]);
    assert_eq!(scenario.tactic_lines(0), ["grab if hits(strike, last turn) > 1", "wait"]);
}

#[test]
fn what_cannot_be_said_is_refused_with_the_nearest_example() {
    for (keys, why, example) in [
        ("success.knockback = 3", "there is no key `moves.x.success.knockback`", "battering_palm"),
        ("success.extra_attack = true", "there is no key", "third_fist"),
        ("success.reduce_damage = 2", "there is no key", "roll_with_it"),
        ("success.to_hit = 1", "a key of a `change`", "blood_up"),
        ("when = 'on_parry'; success.prone = true", "cannot be `on_parry`", "bullet_cutter"),
        ("if = 'stacks > 2'; success.prone = true", "there is no fact `stacks`", "momentum"),
        ("if = 'target.marks.fooled'; success.prone = true", "no move gives the mark `fooled`", "feint"),
        ("against = 'concentration'; success.prone = true", "no style or skill", "feint"),
        ("when = 'hit'; success.cancel = true", "a moment that comes before", "bullet_cutter"),
        (
            "when = 'before_being_attacked'; dv = 'attack.total'; success.cancel = true",
            "not known yet",
            "bullet_cutter",
        ),
    ] {
        let error = error_of(&with_move(keys));
        assert_says(&error, why);
        assert_says(&error, &format!("`randori moves {example}`"));
    }
}

#[test]
fn parts_that_do_not_fit_together_are_refused() {
    for (keys, why) in [
        ("when = ['action', 'hit']; success.prone = true", "each stand alone"),
        ("when = []; success.prone = true", "`moves.x.when` cannot be a list"),
        ("when = 'always'; success.prone = true", "can hold only `self.change`"),
        ("when = 'before_being_hit'; success.adjust_damage = -2", "before_being_damaged"),
        ("when = 'before_grabbing'; success.turn_into = 'miss'", "before a hit, a miss or a dodge"),
        ("if = 'attack.melee'; success.prone = true", "no attack at hand"),
        ("if = 'result.hit'; success.prone = true", "no result yet"),
        ("success.push = 'body-2'", "a space on each side"),
        ("success.push = 'prone'", "a number is needed"),
        ("success.damage.dice = '2d6+3'", "rolls no dice"),
        ("success.heal = '1 - 3'", "comes to -2"),
        ("success.do = 'strike with 2 luck'", "only an Action and its condition"),
        ("success.do = 'recovery'", "follow_up"),
        ("success.self.change = { to = 'punch' }", "changes nothing"),
        ("success.mark = { name = 'hot', turns = 2 }", "goes only with lasts"),
        ("success.mark = { name = 'hot', ends_on = 'free' }", "before or after something"),
        ("if = 'hits(if misses > 1) > 1'; success.prone = true", "within another"),
    ] {
        assert_says(error_of(&with_move(keys)), why);
    }
}

#[test]
fn a_fighter_has_room_for_so_many_counts() {
    let asking = |counts: usize| {
        let each: Vec<String> = (0..counts).map(|nth| format!("hits(if hp > {nth})")).collect();
        with_move(&format!("if = '{}'; success.prone = true", each.join(" or ")))
    };
    scenario(&asking(MAX_COUNTS));
    assert_says(error_of(&asking(MAX_COUNTS + 1)), "more different counts than the limit of 24");
}

#[test]
fn a_loop_is_named_unless_something_ends_it() {
    let loops = |text: &str| {
        let warnings = scenario(text).warnings().into_iter().map(|warning| warning.message);
        warnings
            .filter_map(|message| Some(message.split_once("in a loop: ")?.1.to_owned()))
            .collect::<Vec<_>>()
    };
    let again = "when = 'after_hitting'; success.do = 'punch'";
    assert_eq!(loops(&with_move(again)), ["`x` -> `x`"]);
    assert!(loops(&with_move(&format!("{again}; uses_per_turn = 2"))).is_empty());
    assert!(loops(&with_move(&format!("{again}; if = 'attack.strike'"))).is_empty());
    let riposte = with_move("when = 'after_dodging'; success.do = 'strike'");
    assert!(loops(&riposte).is_empty());
    let thorns =
        "[moves.y]\nstyle = 'melee'\nwhen = 'after_being_hit'\ncheck = 'evasion'\nsuccess.damage = true";
    let both = riposte.replace("weapon = ", "skills.melee = 1\nweapon = ") + thorns;
    assert_eq!(loops(&both), ["`x` -> `y` -> `x`"]);
}

#[test]
fn each_recipe_pastes_into_a_scenario_and_prints_back_as_the_same_moves() {
    for recipe in RECIPES {
        let pasted = scenario(&format!("{DUEL}{}", recipe.toml()));
        assert_eq!(pasted.moves[9].id, recipe.id);
        let printed: String = (9..pasted.moves.len()).map(|id| pasted.move_toml(id)).collect();
        let again = scenario(&format!("{DUEL}[styles.concentration]\n{printed}"));
        assert_eq!(again.setup.moves, pasted.setup.moves, "{}", recipe.id);
    }
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/cookbook")).unwrap();
    assert_eq!(folder.count(), RECIPES.len() + 1, "all but the sparring partners are recipes");
}

#[test]
fn a_move_is_said_back_as_the_engine_has_it() {
    let words = |keys| scenario(&with_move(keys)).move_in_words(9);
    assert_eq!(
        words(
            "when = 'after_dodging'; if = 'not (prone or hits_taken(melee, since last turn))'; uses_per_turn = 1; \
            success = { do = 'strike', then = { if = 'result.hit', push = 'body / 2' } }"
        ),
        "After it dodges, with the other fighter as its target within reach, if it is not prone and it has taken no hits \
        (a melee attack) since its last turn ended. The move can be tried once from one of its turns to the next. It rolls \
        DEX + Aikido + d10 against DV 15. On a success: it takes `strike` for free, if it can. Then if the move has hit: \
        it pushes the target (its BODY / 2) m."
    );
    // Leaving out `self` is the easiest slip to make.
    assert_says(
        words("success.change.to_hit = 2"),
        "an attack that the target makes has +2 on its check, for this turn",
    );
}
