use super::*;

#[test]
fn the_defaults_are_those_of_the_rules() {
    let Scenario { title, duels, seed, setup, .. } = scenario(DUEL);
    assert_eq!((&*title, duels, seed, setup.max_rounds), ("duel", 1_000_000, 1, 50));
    let rules = Rules {
        exploding_d10: true,
        meet_dv: false,
        grab_penalty: -2,
        penalties_on_defense: true,
        restrained_defense: -10,
        prone_defense: -10,
        strike_armor_percent: 50,
        aim_penalty: -8,
        ablation: 1,
        critical_injuries: true,
        injury_damage: 5,
        wounded_penalty: -2,
        mortal_penalty: -4,
        defeat: Defeat::Down,
        choke_turns: 3,
        force_per_body: 150.0,
        opening_margin: 10,
        join_margin: 1,
        overpower_ratio: 2.0,
        futile_ratio: 0.5,
        group_strength: GroupStrength::Sum,
        lock_ties: LockTies::Holder,
        lock_pain: LockPain::Damage,
        held_attack_margin: 5,
        locked_attack: -5,
        holder_attacks: true,
        submission_turns: 0,
        swapped_weapon: SwappedWeapon::Carried,
        autofire_margin: AutofireMargin::Evasion,
        jam_fires: true,
        unjam_reloads: true,
        nearest_ties: NearestTies::Lot,
    };
    assert_eq!(setup.rules, rules);
    assert_eq!(scenario(&DUEL.replace("hybrid", "red")).setup.rules, Rules { prone_defense: 0, ..rules });
    let (guard, aif) = (&setup.sheets[1], &scenario(AIF).setup.sheets[1]);
    assert_eq!((guard.reflexes, guard.movement, guard.speed, guard.weapons[0].durability), (6, 6, 0, 10));
    assert_eq!((aif.reflexes, aif.movement, aif.speed, aif.weapons[0].durability), (0, 0, 2, 5));
}

#[test]
fn every_rule_changes_what_is_played() {
    let text = DUEL.replace("heavy_melee", "heavy_pistol");
    let plain = scenario(&text).setup;
    for rule in params::RULES {
        let path = format!("rules.{}", rule.name);
        let other = match (draft(DUEL).get(&path).unwrap(), rule.kind) {
            (_, params::Kind::Choice(choices)) => choices()[1].to_owned(),
            (value, params::Kind::Bool) => (value == false).to_string(),
            (value, _) => (value.as_f64().unwrap() + 1.0).to_string(),
        };
        let changed = scenario_with(&text, &[&format!("{path}={other}")]);
        assert_ne!(changed.setup, plain, "{path}");
        assert_eq!(changed.changed_rules().iter().map(|change| change.key).collect::<Vec<_>>(), [rule.name]);
    }
}

#[test]
fn each_reading_of_a_ruling_can_be_set_and_the_default_is_one_of_them() {
    for text in [DUEL, &DUEL.replace("hybrid", "red"), AIF] {
        for ruling in scenario(text).rulings() {
            let keys = if ruling.path.starts_with("start.") { params::START } else { params::RULES };
            let key = ruling.path.split_once('.').unwrap().1;
            assert!(params::find(keys, key).unwrap().readings.contains(&&*ruling.current));
            for other in ruling.alternatives {
                let changed = scenario_with(text, &[&format!("{}={other}", ruling.path)]).rulings();
                assert_eq!(changed.iter().find(|each| each.key == ruling.key).unwrap().current, other);
            }
        }
    }
}

#[test]
fn a_path_reaches_into_a_preset_and_leaves_the_rest_of_it() {
    let changes =
        ["fighters.guard.armor=flak", "fighters.guard.armor.head=3", "fighters.guard.weapon.dice=5"];
    let guard = &scenario_with(&DUEL.replace("heavy_melee", "very_heavy_pistol"), &changes).setup.sheets[1];
    assert_eq!(guard.armor, Armor { body: 15, head: 3, penalty: -4 });
    let weapon = guard.weapons[0];
    assert_eq!((weapon.dice, weapon.gun.is_some(), weapon.rof), (5, true, 1));
}

#[test]
fn get_gives_the_value_that_holds_whether_written_or_not() {
    let draft =
        changed(DUEL, &["rules.dv_special=17", "fighters.guard.count=2", "fighters.guard_1.ref=9"]).unwrap();
    for (path, value) in [
        ("rules.lock_ties", json!("holder")),
        ("moves.iron_grip.dv", json!(17)),
        ("moves.flying_kick.dv", json!(null)),
        ("moves.Iron Grip.success.tighten.penalty", json!(-2)),
        ("fighters.MEI.hp", json!(45)),
        ("fighters.mei.force", json!(900.0)),
        ("fighters.mei.skills.judo", json!(0)),
        ("fighters.mei.armor", json!("none")),
        ("fighters.mei.weapon.dice", json!(null)),
        ("fighters.mei.tactics", json!(null)),
        ("fighters.mei.count", json!(1)),
        ("fighters.guard.count", json!(2)),
        ("fighters.guard.ref", json!(6)),
        ("fighters.guard.name", json!("guard")),
        ("fighters.guard_1.ref", json!(9)),
        ("fighters.guard_2.armor", json!("light_armorjack")),
        ("fighters.guard_2.armor.head", json!(11)),
        ("start.distance", json!(0)),
    ] {
        assert_eq!(draft.get(path).unwrap(), value, "{path}");
    }
    assert_says(draft.get("fighters.mei.stamina").unwrap_err(), "does not use");
}

#[test]
fn a_wrong_path_is_refused_with_the_nearest_right_one() {
    for (change, expected) in [
        (
            "rules.dv_specail=1",
            "--set rules.dv_specail=1: there is no key `rules.dv_specail`. Did you mean `dv_special`?",
        ),
        ("fighters.mie.dex=1", "Did you mean `mei`?"),
        ("fighters.guard_2.dex=1", "there is no fighter `guard_2`"),
        ("fighters.mei.skills.karat=1", "Did you mean `karate`?"),
        ("moves.iron_grp.dv=1", "Did you mean `iron_grip`?"),
        ("fighters.mei.dex.more=1", "no keys of its own"),
        ("include=other.toml", "only in a file"),
        ("=1", "there is no key"),
    ] {
        assert_says(changed(DUEL, &[change]).unwrap_err(), expected);
    }
    assert_eq!(
        draft(DUEL).canonical("--vary", "Fighters.MEI.Armour.head").unwrap(),
        "fighters.mei.armor.head"
    );
}

#[test]
fn a_flags_value_is_toml_or_else_plain_text() {
    let changes = [
        "title=1.50 # a, b",
        "duels=4.1M",
        "fighters.mei.name=12",
        "fighters.guard.weapon=none",
        "start.prone=mei,guard",
    ];
    let scenario = scenario_with(DUEL, &changes);
    assert_eq!(
        (&*scenario.title, scenario.duels, &*scenario.sides[0].name),
        ("1.50 # a, b", 4_100_000, "12")
    );
    assert_eq!(
        (scenario.setup.sheets[1].weapons.first().copied(), scenario.setup.start.prone),
        (None, vec![0, 1])
    );
}

#[test]
fn changing_a_clone_leaves_the_original_alone() {
    let original = draft(DUEL);
    original.clone().set("fighters.mei.skills.aikido", "1").unwrap();
    assert_eq!(original.to_json(), draft(DUEL).to_json());
}

#[test]
fn turning_hybrid_into_red_drops_what_only_hybrid_uses_in_either_order() {
    let text = format!(
        "{DUEL}openings = []\n[start]\nrestraint = {{ kind = 'lock', holders = ['mei'], victim = 'guard' }}\n\
         [moves.arm_bar]\nstyle = 'aikido'\nsuccess = {{ restrain = 'lock' }}"
    );
    for changes in [["system=red", "rules.submission_turns=3"], ["rules.submission_turns=3", "system=red"]] {
        let red = scenario_with(&text, &changes);
        assert_eq!((red.setup.rules.submission_turns, &red.setup.start.restraint), (0, &None));
        assert_eq!(red.warnings().iter().filter(|warning| warning.message.contains("is dropped")).count(), 4);
        assert_eq!(scenario(&red.draft.to_json().to_string()).setup, red.setup);
    }
}

#[test]
fn unwritten_tactics_are_wanted_and_empty_ones_are_not() {
    let mut scenario = scenario_with(DUEL, &["fighters.mei.tactics=[]"]);
    assert_eq!(
        [scenario.wants_tactics(0), scenario.wants_openings(0), scenario.wants_tactics(1)],
        [false, true, true]
    );
    scenario.set_tactics(1, vec![Action::Other(Maneuver::Grab).into()], Authorship::Coached);
    assert_eq!(
        (scenario.wants_tactics(1), &scenario.resolved()["fighters"]["guard"]["tactics"]),
        (false, &json!(["grab"]))
    );
}

#[test]
fn an_expectation_keeps_its_changes_however_their_paths_are_quoted() {
    let when = "when = { 'rules.dv_special' = 13, fighters.guard.armor = 'kevlar' }";
    let scenario = scenario(&format!("{DUEL}[[expect]]\nmetric = 'rounds'\nmax = 4\n{when}"));
    let expectation = &scenario.expectations[0];
    assert_eq!((&*expectation.metric, expectation.min, expectation.max), ("rounds", None, Some(4.0)));
    assert_eq!(expectation.origin.to_string(), "duel.toml:16");
    let changes: Vec<String> = expectation.when.iter().map(Change::to_string).collect();
    assert_eq!(changes, ["rules.dv_special=13", "fighters.guard.armor=kevlar"]);
    assert_eq!(checked(&scenario.draft.with(&expectation.when).unwrap()).setup.sheets[1].armor.body, 7);
}

const SCHOOL: &str = r#"system = "red"
fighters.mei = { dex = 8, body = 6, will = 7, skills = { aikido = 6, judo = 2, evasion = 5 } }
fighters.ken = { like = "mei", body = 9, skills = { aikido = 0, karate = 4 } }
fighters.thug = { dex = 5, body = 7, will = 5, count = 2, skills = { brawling = 3 } }
fighters.thug_2 = { body = 10, skills = { taekwondo = 1 } }
fighters.clerk = { dex = 4, body = 4, will = 4 }
"#;

#[test]
fn a_star_sets_every_fighter_and_every_copy() {
    let draft = changed(SCHOOL, &["fighters.*.body=5"]).unwrap();
    assert!(draft.cast().unwrap().everyone.setup.sheets.iter().all(|sheet| sheet.body == 5));
    assert_eq!(draft.get("fighters.*.body").unwrap(), 5);
    assert_says(draft.get("fighters.*.dex").unwrap_err(), "no one value");
    assert_eq!(draft.canonical("", "Fighters.*.Skills.Own Style").unwrap(), "fighters.*.skills.own_style");
    assert_refused(SCHOOL, &["rules.*=1"], "`*` stands only for");
    assert_refused(SCHOOL, &["fighters.clerk.skills.*=many"], "must be a whole number");
}

#[test]
fn a_fighter_s_own_style_is_its_best_or_else_brawling() {
    let with = |change: &str| changed(SCHOOL, &[change]).unwrap().cast().unwrap().everyone;
    let raised = |all: Scenario| -> Vec<String> {
        let of = |sheet: &Sheet| {
            let skills = all.skills.iter().zip(&sheet.skills).filter(|(_, level)| **level == 9);
            skills.map(|(skill, _)| skill.id.as_str()).collect::<Vec<_>>().join(" ")
        };
        all.setup.sheets.iter().map(of).collect()
    };
    // The second thug has the first one's brawling, as it has everything else of its table.
    assert_eq!(
        raised(with("fighters.*.skills.own_style=9")),
        ["aikido", "karate", "brawling", "brawling taekwondo", ""]
    );
    assert_eq!(raised(with("fighters.ken.skills.*=9")), ["", "evasion karate judo", "", "", ""]);
    let homebrew = format!("{DUEL}[styles.own_style]");
    let draft = changed(&homebrew, &["fighters.mei.skills.own_style=2"]).unwrap();
    assert_eq!(
        [
            draft.get("fighters.mei.skills.own_style").unwrap(),
            draft.get("fighters.mei.skills.aikido").unwrap()
        ],
        [2, 6]
    );
}

#[test]
fn a_star_gives_a_dv_only_to_the_moves_that_roll_against_one() {
    let (before, after) = (scenario(DUEL).setup.moves, scenario_with(DUEL, &["moves.*.dv=9"]).setup.moves);
    for (before, after) in before.iter().zip(&*after) {
        let wanted =
            if let MoveCheck::Dv(_) = before.check { MoveCheck::Dv(9.into()) } else { before.check.clone() };
        assert_eq!(after.check, wanted);
    }
}

#[test]
fn axes_are_read_with_quotes_or_without_and_survive_json_and_toml() {
    let text = format!(
        "{DUEL}[across]\n'fighters.*.body' = [4, {{ value = 6, weight = 2 }}]\nstart.distance = '0..12:6'\n\
         fighters.mei.armor = ['none', {{ body = 7 }}]\n\
         [across.rules]\nraw = {{}}\neasy = {{ rules.dv_special = 13, weight = 3 }}\n"
    );
    let outline = |draft: &Draft| -> Vec<String> {
        let shown = |case: &across::Case| format!("{} x{} {}", case.name, case.weight, case.changes.len());
        let axis = |axis: across::Axis| match axis.cases {
            across::Cases::Typed(text) => format!("{}: {text}", axis.key),
            across::Cases::Listed(cases) | across::Cases::Named(cases) => {
                format!("{}: {}", axis.key, cases.iter().map(shown).collect::<Vec<_>>().join(", "))
            }
        };
        draft.axes().unwrap().into_iter().map(axis).collect()
    };
    let wanted = [
        "fighters.*.body: 4 x1 1, 6 x2 1",
        "start.distance: 0..12:6",
        "fighters.mei.armor: none x1 1, { body = 7 } x1 1",
        "rules: raw x1 0, easy x3 1",
    ];
    for text in [draft(&text).to_json().to_string(), draft(&text).to_toml(), text] {
        assert_eq!(outline(&draft(&text)), wanted);
        assert_eq!(scenario(&text).setup, scenario(DUEL).setup);
    }
    assert_says(error_of(&format!("{DUEL}[across.rank]\ndex = [1, 2]")), "must be a table of paths");
}
