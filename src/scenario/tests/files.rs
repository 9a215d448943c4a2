use super::*;

fn named() -> String {
    format!("{DUEL}name = \"José’s “friend”\"\nmodifier = -1\n")
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_scenario() {
    let text = named();
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(" = ", "\t=\t").trim_end().into(),
    ] {
        assert_eq!(load(&[("duel.toml", bytes)]).unwrap().to_json(), draft(&text).to_json());
    }
}

#[test]
fn a_broken_encoding_is_named_and_never_guessed_at() {
    let unmarked = utf16(&named(), u16::to_le_bytes);
    assert_says(load(&[("duel.toml", unmarked)]).unwrap_err(), "no byte-order mark. Open it in an editor");
    let mixed = ["\u{feff}".as_bytes(), named().as_bytes(), b"# caf\xe9"].concat();
    assert_says(load(&[("duel.toml", mixed)]).unwrap_err(), "line 17 is not in that encoding");
    assert_says(load(&[("duel.toml", b"\x89PNG\0\x01\x02\x03\x04\x05")]).unwrap_err(), "not a text file");
}

#[test]
fn a_short_file_in_an_older_encoding_keeps_its_names_and_says_how_it_was_read() {
    let western = "José Hélène Anaïs Loïc Benoît Ñu Ø Æ Ýr Mèi Lì Søren Müller Guðrún Conceição D’Arcy";
    let western = western.split(' ').map(|name| (encoding_rs::WINDOWS_1252, [name, "Ox"]));
    for (encoding, [one, other]) in western.chain([(encoding_rs::WINDOWS_1251, ["Иван", "Пётр"])]) {
        let text = format!("id,name,dex\na,{one},8\nb,{other},5\n");
        let draft = load(&[("cast.csv", encoding.encode(&text).0)]).unwrap();
        assert_eq!(draft.to_json()["fighters"]["a"]["name"], one);
        assert_says(&draft.warnings()[0], encoding.name());
    }
}

#[test]
fn a_word_processors_marks_are_undone_but_not_within_text() {
    let typed = named().replace("\"hybrid\"", "“hybrid”").replace("\"heavy_melee\"", "‘heavy_melee’");
    let typed = typed.replace(" = ", "\u{a0}=\u{a0}").replace("-1", "–1");
    assert_eq!(draft(&typed).to_json(), draft(&named()).to_json());
    assert_says(error_of("title = “open"), "curly quotes");
}

#[test]
fn names_and_numbers_may_be_spelled_as_people_do() {
    let spelled = r#"System = "Hybrid"
[Fighters.mei]
DEX = "8"
Body = 6.0
WILL = " 7,0 "
Skills = { "Martial Arts (Aikido)" = "６", Evasion = 6 }
[Fighters.guard]
Dexterity = 6
body = 7
will = 5
armour = "Light Armorjack"
weapon = "Heavy Melee Weapon"
"#;
    assert_eq!(draft(spelled).to_json().to_string(), draft(DUEL).to_json().to_string());
    assert_says(error_of(&format!("{DUEL}Armour = 4")), "`fighters.guard.armor` is given twice");
}

#[test]
fn a_summary_is_a_scenario_named_for_its_folder() {
    let original = changed(DUEL, &["seed=9007199254740991", "rules.futile_ratio=0.1"]).unwrap();
    let summary = json!({ "format": 1, "scenario": original.to_json(), "results": { "system": 3 } });
    let again = load(&[("old-run/summary.json", summary.to_string())]).unwrap();
    assert_eq!((again.stem(), again.to_json().to_string()), ("old-run", original.to_json().to_string()));
    assert_eq!(checked(&again).resolved(), checked(&original).resolved());
    assert_says(error_of(&summary.to_string()[..50]), "cut short");
}
