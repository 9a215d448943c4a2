use proptest::prelude::*;
use serde_json::Value as Json;

use super::*;

/// The fighters as `import` gives them, and the warnings.
fn import(text: &str) -> (Json, String) {
    let mut draft = Draft::from_text("blocks.md", text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let warnings = draft.warnings().iter().map(|warning| format!("{}\n", warning.message)).collect();
    draft.set("system", "red").unwrap();
    (draft.to_json()["fighters"].clone(), warnings)
}

/// One fighter in each layout. `NAME` stands for its name.
const LAYOUTS: [&str; 7] = [
    // Markdown, with a table of stats.
    "## NAME\n\nWorks the door. He will move 6 metres if pushed.\n\n\
     | INT | REF | DEX | TECH | COOL | WILL | MOVE | BODY | EMP | LUCK |\n|--|--|--|--|--|--|--|--|--|--|\n\
     | 4 | 7 (5) | 6 (4) | 3 | 5 | 5 | 6 (4) | 8 | 3 | — |\n\n| HP 45 · Seriously Wounded 23 · Death Save 8 |\n\n\
     **Armor:** Medium Armorjack (Head 12 SP, Body 12 SP)\n\n**Weapons:** Poor Quality Shotgun 5d6, Very Heavy Pistol 4d6\n\n\
     **Skill Bases:** Athletics 8 • Evasion 9 (7) • Language (Streetslang) 6 • Martial Arts (Judo) 10 (8) • Melee Weapon 11 (9) • Shoulder Arms 12 (10)\n\n\
     **Cyberware & Special Equipment:** Slug Ammo x12, Neural Link (Chipware Socket, Pain Editor), Radio\n\n---\n",
    // From a PDF: wrapped, with its columns run together and no empty line after it.
    "NAME\nINT REF DEX TECH COOL\n4 7 6 3 5\nWILL LUCK MOVE BODY EMP\n5 — 6 8 3\n\
     Hit Points 45 Seriously Wounded 23 Death Save 8\nWeapons Armor: Medium Armorjack®\n\
     Poor Quality Shotgun 5d6 Head 12 SP\nVery Heavy Pistol 4d6 Body 12 SP\n\
     ▶ Skill Bases Athletics 8, Evasion 9, Local Expert (Judo Clubs) 5, Martial Arts (Judo) 10, Melee\n\
     Weapon 11, Shoulder\nArms 12\n▶ Cyberware & Special Equipment Very Heavy Pistol Ammo x25, Radio, Pain\nEditor",
    // A word to a line.
    "NAME\nINT\nREF\nDEX\nBODY\nWILL\nMOVE\n4\n7\n6\n8\n5\n6\nHit Points\n45\nWeapons\nPQ Shotgun\n5d6\nVery\nHeavy Pistol\n4d6\n\
     Armor: M. Armorjack\nHead 12 SP\nBody 12 SP\nSkill Bases\nEvasion 9, Judo 10, Melee Weapon 11, Shoulder Arms 12\nCyberware\nPain Editor\n",
    // Bullets, in a quotation.
    "> ### NAME\n> *Bouncer, rank 2*\n>\n> **BODY** 8 **WILL** 5 **DEX** 6 **REF** 7 **MOVE** 6\n>\n> - **HP:** 45/45\n> - **Initiative:** 5\n\
     > - **Armour:** Medium Armorjack, SP 12/12\n> - **Weapons:**\n>   - Shotgun (poor, 5d6, ROF 1)\n>   - VH Pistol (4d6)\n\
     > - **Skills (levels):** Evasion +3, Martial Arts: Judo +4, Melee Weapon +5, Shoulder Arms +5\n> - **Cyberware:** Pain Editor\n",
    // A table for everything.
    "# NAME\n\n| Stat | Value |\n|---|---|\n| REF | 7 |\n| DEX | 6 |\n| BODY | 8 |\n| WILL | 5 |\n| MOVE | 6 |\n| HP | 45 |\n\n\
     ## Armor\n\n| Location | Armor | SP |\n|---|---|---|\n| Head | Medium Armorjack | 12 |\n| Body | Medium Armorjack | 12 |\n\n\
     ## Weapons\n\n| Name | Quality | Damage | ROF | Mag |\n|---|---|---|---|---|\n| Shotgun | Poor | 5d6 | 1 | 4 |\n\
     | Very Heavy Pistol | Standard | 4d6 | 1 | 8 |\n| Martial Arts | | 3d6 | 2 | - |\n\n\
     ## Skills\n\n| Skill | Stat | Level | Base |\n|---|---|---|---|\n| Evasion | DEX | 3 | 9 |\n| Martial Arts (Judo) (x2) | DEX | 4 | 10 |\n\
     | Melee Weapon | DEX | 5 | 11 |\n| Shoulder Arms | REF | 5 | 12 |\n\n## Cyberware\n\n- Pain Editor\n\n- Techhair\n",
    // From a spreadsheet.
    "Name\tNAME\nREF\tDEX\tBODY\tWILL\tMOVE\tHP\n7\t6\t8\t5\t6\t45\nArmor\tMedium Armorjack\n\
     Weapons\tPoor Shotgun; Very Heavy Pistol\nBases\tEvasion 9; Judo 10; Melee 11; Shoulder Arms 12\nGear\tPain Editor\n",
    // On one line.
    "NAME: REF 7, DEX 6, BODY 8, WILL 5, MOVE 6, HP 45. Armor: Medium Armorjack. Weapons: Poor Shotgun, Very Heavy Pistol. \
     Skill bases: Evasion 9, Judo 10, Melee 11, Shoulder Arms 12. Cyberware: Pain Editor.",
];

#[test]
fn every_layout_gives_the_same_fighter_and_no_warning() {
    let names = [("door_bruiser", "Door Bruiser"), ("chrome_junkie", "Chrome Junkie"), ("zhnets", "Жнец")];
    for layout in LAYOUTS {
        let text = names.map(|(_, name)| layout.replace("NAME", name)).join("\n");
        let (mut fighters, warnings) = import(&text);
        assert_eq!(
            (fighters.as_object().unwrap().len(), &*warnings),
            (names.len(), ""),
            "{layout}\n{fighters:#}"
        );
        for (id, name) in names {
            let expected = json!({
                "name": name, "ref": 7, "dex": 6, "body": 8, "will": 5, "move": 6, "hp": 45,
                "armor": "medium_armorjack",
                "skills": { "evasion": 3, "judo": 4, "melee": 5, "shoulder_arms": 5 },
                "weapons": [{ "preset": "shotgun", "quality": "poor" }, "very_heavy_pistol"],
                "ignores_wounds": true,
            });
            fighters[id]
                .as_object_mut()
                .expect(layout)
                .retain(|key, value| key != "initiative" || value != 0);
            assert_eq!(fighters[id], expected, "{layout}");
        }
    }
}

const STATS: &str = "Vex\nREF 8 DEX 7 BODY 6 WILL 6 MOVE 6\n";

#[test]
fn what_bears_on_a_fight_and_is_left_out_is_listed() {
    let (fighters, warnings) = import(&format!(
        "{STATS}Weapons: Frag Grenade (6d6), Death Ray\nSkill Bases: Evasion 9, Heavy Weapons 12, Language (Thai) 8\n\
         Cyberware: Techhair, Sandevistan, Cyberarm (Popup Heavy SMG, Grenade Launcher), Subdermal Armor, Kerenzikov"
    ));
    assert_eq!(
        warnings,
        "`vex` fights without `Heavy Weapons`, `Frag Grenade (6d6)`, `Death Ray`, `Sandevistan` and `Grenade Launcher`\n"
    );
    let vex = &fighters["vex"];
    assert_eq!(vex["weapon"], json!({ "preset": "heavy_smg", "fixed": true }));
    assert_eq!(
        [&vex["armor"], &vex["initiative"], &vex["cyberarm"]],
        [&json!("subdermal_armor"), &json!(2), &json!(true)]
    );
}

#[test]
fn no_number_is_guessed_in_silence() {
    let skilled = format!("{STATS}Skill Bases: Evasion 9\n");
    for (text, said) in [
        (format!("{skilled}Weapons: Boat Hook 3d6"), "a `heavy_melee` for `Boat Hook 3d6`"),
        (format!("{skilled}Armor: SP 15"), "no armor penalty"),
        (format!("{skilled}Armor: 7/11"), "the first SP for the head"),
        (format!("{skilled}Armor: Dragon Scale"), "without `Dragon Scale`"),
        (format!("{skilled}Initiative 11"), "an initiative bonus of 3"),
        (format!("{STATS}Skills: Evasion 9"), "its skills as bases"),
        (format!("{STATS}Bases: Martial Arts 12"), "`martial_arts` as a style with no special moves"),
        (format!("{STATS}Bases: Martial Arts (Muay Thai) 12"), "`muay_thai` as a style"),
        (STATS.into(), "every skill at level 0"),
        (skilled.replace("BODY 6", "BODY 6 (10)"), "`body` 10, the higher of 6 and 10"),
        (skilled.replace("REF 8", "").replace("MOVE 6", ""), "REF 6 and MOVE 6"),
        ("Lookout\nCombat Number 10 | HP 25 | MOVE 6".into(), "REF 6, DEX 6, BODY 3 and WILL 3"),
        (format!("{skilled}\n## Turret\nHP 25\nWeapons: SMG"), "`Turret` is passed over"),
    ] {
        assert_says(import(&text).1, said);
    }
    assert_eq!(
        import(&format!("{STATS}Skills: Evasion 3, Judo 8")).0["vex"]["skills"],
        json!({ "evasion": 3, "judo": 8 })
    );
}

#[test]
fn a_table_of_contents_is_no_second_cast() {
    let index = "# Docks\n\n| Name | HP | Evasion |\n|---|---|---|\n| [Al](#al) | 45 | 9 |\n| [Bo](#bo) | 45 | 9 |\n\n";
    let (fighters, warnings) =
        import(&format!("{index}{}", ["Al", "Bo"].map(|name| LAYOUTS[0].replace("NAME", name)).concat()));
    assert_eq!((fighters.as_object().unwrap().len(), &*warnings), (2, ""));
}

#[test]
fn numbers_that_do_not_fit_their_labels_are_refused_at_their_line() {
    let refusal = |text: &str| Draft::from_text("blocks.md", text).unwrap_err();
    assert_says(
        refusal("Vex\nREF DEX LUCK BODY WILL\n8 7 6 6\nHP 40"),
        "line 2: the numbers below these labels",
    );
    assert_says(refusal("Vex\nREF DEX BODY WILL\n8 7 6 6 5"), "line 2: the numbers below these labels");
    assert_says(refusal("Who\tDEX\tBODY\nAl\t8\t7\nBo\t6\t5"), "line 3: these numbers have no labels");
    assert_says(refusal(&format!("{STATS}REF 2 DEX 2")), "line 3: `ref` is given twice");
    assert_says(refusal(&format!("{STATS}Skill Bases: Evasion 3")), "line 3: `vex` has a base of 3");
    assert_says(refusal("system = 'red'\ndex = 6\nbody = 6\nwill ="), "not valid TOML");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    /// Whatever is read also survives being written as TOML.
    #[test]
    fn shuffled_stat_blocks_never_panic(cuts in prop::collection::vec((0..LAYOUTS.len(), 0..200_usize, 1..40_usize), 1..8)) {
        let words = |&(layout, skip, take): &(usize, usize, usize)| {
            let words: Vec<&str> = LAYOUTS[layout].split_inclusive([' ', '\n', '(']).collect();
            words.iter().skip(skip % words.len()).take(take).copied().collect::<String>()
        };
        if let Ok(read) = Draft::from_text("blocks.md", &(STATS.to_owned() + &cuts.iter().map(words).collect::<String>())) {
            prop_assert_eq!(&draft(&read.to_toml()).to_json()["fighters"], &read.to_json()["fighters"]);
        }
    }
}
