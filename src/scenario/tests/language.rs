use super::*;

fn condition(text: &str) -> Condition {
    scenario(DUEL).parse_tactic(&format!("wait if {text}")).unwrap().condition
}

#[test]
fn not_binds_before_and_and_and_before_or() {
    let is = |flag| Condition::Is(Whose::Own, flag);
    let all = Condition::All(vec![Condition::Not(is(Flag::Held).into()), is(Flag::Armed)]);
    assert_eq!(condition("prone or not held and self.armed"), Condition::Any(vec![is(Flag::Prone), all]));
    assert_eq!(
        condition("-1.5<target.hp"),
        Condition::Compare(
            Operand::Number(-1.5),
            Comparison::Less,
            Operand::Fact(Whose::Target, Quantity::Hp)
        )
    );
}

#[test]
fn rules_are_folded_away() {
    assert_eq!(condition("rules.run_up or prone"), Condition::Fixed(true));
    assert_eq!(condition("rules.defeat != 'dead' and not rules.meet_dv and prone"), condition("prone"));
    assert_eq!(condition("rules.dv_special < 15 or chokes < rules.choke_turns"), condition("chokes < 3"));
}

#[test]
fn a_written_line_that_names_a_rule_is_shown_as_written() {
    let scenario = scenario_with(
        DUEL,
        &["fighters.mei.tactics=['Choke  IF chokes<2', 'wait if chokes < rules.choke_turns']"],
    );
    assert_eq!(scenario.tactic_lines(0), ["choke if chokes < 2", "wait if chokes < rules.choke_turns"]);
}

#[test]
fn lines_are_read_as_the_rulebook_spells_them_and_print_plainly() {
    let scenario = scenario(DUEL);
    for (written, plain) in [
        ("Bone Breaking Strike at Head with 3 LUCK", "bone_breaking_strike at head with 3 luck"),
        ("Punch+Strike if Target.Broken Ribs", "punch + strike if target.broken_ribs"),
        ("Get\u{a0}Up if hp ≥ −3", "get_up if hp >= -3"),
        ("pick-up if not (prone or (held))", "pick_up if not (prone or held)"),
    ] {
        assert_eq!(scenario.tactic_text(&scenario.parse_tactic(written).unwrap()), plain);
    }
    assert_eq!(
        scenario.opening_text(&scenario.parse_opening("Joint Lock if round>2").unwrap()),
        "joint_lock if round > 2"
    );
}

#[test]
fn a_bad_line_says_what_is_wrong_with_it() {
    let deep = format!("wait if {}prone", "not ".repeat(limits::NESTING + 1));
    for (text, line, expected) in [
        (DUEL, "", "expected an Action"),
        (DUEL, "strike if", "expected a fact or a number, but the line ends"),
        (DUEL, "strike if hp", "expected a comparison"),
        (DUEL, "strike if hp = 3", "Compare with `==`"),
        (DUEL, "strike if prone && held", "`and`, `or` and `not`"),
        (DUEL, "strike if (prone", "`)`"),
        (DUEL, "strike if prone > 1", "only numbers"),
        (DUEL, "strike if enemy.prone", "`target.hp`"),
        (DUEL, "strike if rules.defeat == 'gone'", "is never `gone`"),
        (DUEL, "strike at head + strike", "two attacks, or one"),
        (DUEL, "strike + strike + strike", "two attacks, or one"),
        (DUEL, "strike + grab", "cannot be one of a pair"),
        (DUEL, "flying_kick + strike", "cannot be one of a pair"),
        (DUEL, "flying_kick at head", "cannot be aimed"),
        (DUEL, "bone_breaking_strike at leg", "only at the head"),
        (DUEL, "recovery", "tried by itself"),
        (DUEL, "joint_lock", "belongs in `openings`"),
        (DUEL, "strike with 2 dice", "only with an attack in the `aif` system"),
        (DUEL, "strike with 1.5 luck", "whole number"),
        (DUEL, &deep, "limit of 32"),
        (AIF, "strike with 5 dice", "from 1 to 4"),
        (AIF, "escape with 2 dice", "only with an attack"),
        (AIF, "strike with 1 luck", "no LUCK"),
        (AIF, "strike + strike", "one attack a turn"),
        (AIF, "punch", "no Action or move `punch`"),
        (AIF, "strike if target.broken_arm", "no fact `broken_arm`"),
        (AIF, "strike if distance > 2", "no fact `distance`"),
    ] {
        assert_says(scenario(text).parse_tactic(line).unwrap_err(), expected);
    }
}

#[test]
fn an_error_points_at_the_word_within_the_line() {
    assert_says(
        error_of(&format!("{DUEL}tactics = [\"punch if hpp < 3\"]")).render(false),
        "duel.toml:15:22",
    );
}
