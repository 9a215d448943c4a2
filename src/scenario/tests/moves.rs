use super::*;

/// `DUEL` with a move `x` of these keys.
fn with_move(keys: &str) -> String {
    format!("{DUEL}[moves.x]\nstyle = 'aikido'\n{}", keys.replace("; ", "\n"))
}

#[test]
fn each_printed_move_pasted_under_another_id_is_the_same_move_under_any_rules() {
    let printed = scenario(DUEL);
    assert_eq!(
        printed.setup.moves.iter().map(|special| special.order).collect::<Vec<_>>(),
        Vec::from_iter(1..=9)
    );
    let house_rules = [
        "rules.dv_special=11",
        "rules.dv_recovery=9",
        "rules.run_up=false",
        "rules.grapple_escape_needs=hits",
        "rules.strike_armor_percent=10",
    ];
    for (id, label) in printed.moves.iter().enumerate() {
        let pasted = printed.move_toml(id).replace(&format!("[moves.{}]", label.id), "[moves.copy]");
        for changes in [&[][..], &house_rules] {
            let moves = scenario_with(&format!("{DUEL}{pasted}"), changes).setup.moves;
            assert_eq!(moves[9], moves[id], "{}", label.id);
        }
    }
}

#[test]
fn a_moves_own_dv_overrides_the_rule_and_leaves_its_other_keys() {
    let changed = scenario_with(DUEL, &["rules.dv_special=17", "moves.iron_grip.dv=13"]);
    let id = Label::find(&changed.moves, "Iron Grip").unwrap();
    assert_eq!(
        changed.setup.moves[id],
        Move { check: MoveCheck::Dv(13.into()), ..scenario(DUEL).setup.moves[id].clone() }
    );
    assert_eq!(changed.setup.moves[id + 1].check, MoveCheck::Dv(17.into()));
    assert_eq!(changed.changed_moves(), [("moves.iron_grip.dv".into(), json!(13))]);
    assert_refused(DUEL, &["moves.flying_kick.dv=13"], "goes only with check = \"dv\"");
}

#[test]
fn every_key_of_a_homebrew_move_reaches_the_engine_and_prints_back() {
    let text = format!(
        "{DUEL}skills = {{ Boxing = 3 }}
[styles.boxing]
[moves.hook]
style = 'boxing'
when = 'missed'
if = 'armed'
against = 'melee'
modifier = -1
luck = 2
uses_per_turn = 1
uses_per_duel = 3
success = {{ damage = {{ dice = '3d6', bonus = 'rules.armor_break' }}, injury = 'Broken Jaw', restrain = 'grab' }}
failure.self = {{ lose_action = true, modifier = {{ amount = -2, turns = 2, on = 'defence' }} }}"
    );
    let homebrew = scenario(&text);
    let damage =
        Some(Damage { dice: Some(3.into()), bonus: 2.into(), armor_percent: 50.into(), location: None });
    let modifier = Some(Modifier { amount: (-2).into(), turns: 2, on: Applies::Defense });
    let expected = Move {
        enabled: true,
        style: Style::Of(Skill(11)),
        when: When::Missed,
        order: 10,
        condition: Condition::Is(Whose::Own, Flag::Armed),
        target: MoveTarget::Target,
        reach: true,
        charge: 0,
        check: MoveCheck::Opposed(Skill::MELEE),
        modifier: (-1).into(),
        also: Moments::default(),
        stat: Stat::Dex,
        against_stat: Stat::Dex,
        counts_as: None,
        luck: 2,
        uses_per_turn: Some(1),
        uses_per_duel: Some(3),
        success: Effects {
            target: Harm { damage, injury: Some(Injury::BrokenJaw), ..Harm::default() },
            restrain: Some(RestraintKind::Grab),
            ..Effects::default()
        },
        failure: Effects {
            own: Harm { lose_action: true, modifier, ..Harm::default() },
            ..Effects::default()
        },
        at_head: None,
    };
    assert_eq!(homebrew.setup.moves[9], expected);
    assert_eq!((homebrew.setup.knows(1, 9), &*homebrew.moves[9].name), (true, "Hook"));
    assert_eq!(
        scenario(&format!("{DUEL}[styles.boxing]\n{}", homebrew.move_toml(9))).setup.moves[9],
        expected
    );
}

#[test]
fn a_definition_that_makes_no_sense_is_refused_at_its_line() {
    for (keys, line, expected) in [
        ("success = {}", 17, "would do nothing"),
        ("check = 'opposed'; success.prone = true", 17, "`against` must name"),
        ("check = 'dv'; against = 'melee'; success.prone = true", 18, "goes only with check = \"opposed\""),
        ("check = 'none'; failure.prone = true", 18, "can never happen"),
        ("when = 'free'; success.keep_action = true", 18, "only with when = \"get_up\""),
        ("when = 'hit'; charge = 3; success.prone = true", 18, "an Action or attack"),
        ("at_head = true; success.damage = true", 17, "whose check is \"evasion\""),
        ("success = { throw = true, tighten = true }", 17, "nothing to tighten"),
        ("success.self.disarm = 'take'", 17, "its own weapon"),
        ("success.modifier.turns = 2", 17, "needs `amount`"),
        ("success.armor_loss = 'rules.grab_penalty'", 17, "`rules.grab_penalty` is -2"),
        ("dv = 'rules.run_up'; success.prone = true", 17, "not a rule that holds a whole number"),
        ("prone = true", 17, "`moves.x.success.prone`"),
        ("if = 'hp >'; success.prone = true", 17, "in `moves.x.if`"),
    ] {
        let error = error_of(&with_move(keys));
        assert_says(&error, expected);
        assert_says(&error, &format!("duel.toml:{line}:"));
    }
}

#[test]
fn a_misspelt_printed_move_is_not_taken_for_a_new_one() {
    assert_says(error_of(&format!("{DUEL}[moves.iron_grp]\ndv = 13")), "Did you mean `iron_grip`?");
}

#[test]
fn homebrew_cannot_take_an_id_that_means_something_else() {
    for id in ["strike", "throw", "hold", "with", "jab_at_head", "getup"] {
        assert_says(
            error_of(&with_move("success.prone = true").replace("moves.x", &format!("moves.{id}"))),
            "is taken",
        );
    }
    assert_says(error_of(&format!("{DUEL}[styles.evasion]")), "is taken");
}
