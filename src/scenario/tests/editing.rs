use super::*;

fn edited_bytes(files: &[(&str, impl AsRef<[u8]>)], changes: &[&str]) -> Result<Vec<u8>, Error> {
    let changes: Vec<Change> =
        changes.iter().map(|change| Change::parse("--write", change).unwrap()).collect();
    let folder = folder(files);
    Editor::open(&folder.path().join(files[0].0))?.edited(&changes)
}

fn edited(text: &str, changes: &[&str]) -> String {
    let bytes = edited_bytes(&[("duel.toml", text), ("base.toml", DUEL)], changes);
    String::from_utf8(bytes.unwrap_or_else(|error| panic!("{error}"))).unwrap()
}

#[test]
fn a_value_changes_in_place_with_its_spelling_and_comments() {
    let text = format!("# Notes\n{}", DUEL.replace("dex = 8", "  # quick\n  DEX   = 8   # at most 10"));
    let expected = text.replace("= 8 ", "= 9 ").replace("aikido = 6", "aikido = 2");
    assert_eq!(edited(&text, &["fighters.mei.dex=9", "fighters.mei.skills.aikido=2"]), expected);
}

#[test]
fn a_new_value_goes_where_a_person_would_put_it() {
    let changes = [
        "seed=2",
        "rules.dv_special=13",
        "moves.iron_grip.dv=9",
        "fighters.mei.skills.judo=1",
        "fighters.guard.skills.melee=4",
    ];
    let expected = DUEL
        .replace("hybrid\"\n", "hybrid\"\nseed = 2\n")
        .replace("evasion = 6 }", "evasion = 6, judo = 1 }")
        + "skills = { melee = 4 }\n\n[rules]\ndv_special = 13\n\n[moves.iron_grip]\ndv = 9\n";
    assert_eq!(edited(DUEL, &changes), expected);
}

#[test]
fn a_preset_is_spelled_out_when_a_part_of_it_changes() {
    let text = DUEL.replace("\"light_armorjack\"", "\"Light Armorjack\" # issued");
    let expected = text.replace("\"Light Armorjack\"", "{ body = 11, head = 3, penalty = 0 }");
    assert_eq!(edited(&text, &["fighters.guard.armor.head=3"]), expected);
}

#[test]
fn a_table_under_its_own_heading_can_give_way_to_a_preset() {
    let text = format!("{DUEL}\n[fighters.mei.armor]\nbody = 3\n");
    assert_eq!(
        edited(&text, &["fighters.mei.armor=kevlar"]),
        DUEL.replace("6 }\n", "6 }\narmor = \"kevlar\"\n")
    );
}

#[test]
fn what_is_included_or_copied_is_overridden_in_this_file() {
    let text = "include = [\"base.toml\"]\n\n[fighters.guard]\ncount = 2\n";
    let expected = format!("{text}\n[fighters.guard_2]\narmor = {{ head = 3 }}\n");
    assert_eq!(edited(text, &["fighters.guard_2.armor.head=3"]), expected);
}

#[test]
fn tactics_that_stay_keep_their_comments() {
    let old = "tactics = [  # by hand\n    # first things first\n    \"get_up\",\n    \"grab\", # doubtful\n    \"punch\" # last\n]\n";
    let new = "tactics = [  # by hand\n    \"punch\", # last\n    \"choke\",\n    # first things first\n    \"get_up\",\n    # \"grab\", # doubtful\n]\n";
    assert_eq!(
        edited(&format!("{DUEL}{old}"), &["fighters.guard.tactics=[punch, choke, get_up]"]),
        format!("{DUEL}{new}")
    );
}

#[test]
fn the_comments_of_what_goes_stay_in_the_file() {
    let old = "tactics=[\n  # my notes\n  'punch', # why\n  'grab',\n]\n";
    let new = "tactics=[\n  # my notes\n  # 'punch', # why\n  \"choke\",\n]\n";
    assert_eq!(edited(&format!("{DUEL}{old}"), &["fighters.guard.tactics=[choke]"]), format!("{DUEL}{new}"));

    let text = format!("{DUEL}\n# borrowed\n[fighters.mei.armor] # worn\nbody = 3 # torn\n");
    assert_eq!(
        edited(&text, &["fighters.mei.armor=kevlar"]),
        DUEL.replace("6 }\n", "6 }\n# borrowed\n# worn\n# torn\narmor = \"kevlar\"\n")
    );
}

#[test]
fn dotted_keys_keep_their_order() {
    let text = "system='red'\nfighters.a.dex=2\nfighters.b.dex=6\n# about a\nfighters.a.body=6\nseed=3\n\
                fighters.b.body=6 # b\nfighters.a.will=6\n\nfighters.b.will=6\n# the end\n";
    assert_eq!(edited(text, &["fighters.a.dex=5"]), text.replace("dex=2", "dex=5"));
    assert_eq!(
        edited(text, &["fighters.a.luck=1", "rules.dv_special=9"]),
        text.replace("a.will=6\n", "a.will=6\nfighters.a.luck = 1\n")
            .replace("# the end", "\n[rules]\ndv_special = 9\n# the end")
    );
}

#[test]
fn a_copy_outside_the_duel_is_kept_as_it_was() {
    let text = format!(
        "versus = ['mei', 'guard']\n{DUEL}tactics = ['punch']\n[fighters.twin]\nlike = 'mei'\n\
         [fighters.relief]\nlike = 'guard'\ncount = 2\n"
    );
    let changes =
        ["mei.tactics=[grab]", "guard.tactics=[weapon]", "guard.armor=flak", "mei.dex=3", "mei.hp=9"];
    let changes = changes.map(|change| Change::parse("--write", &format!("fighters.{change}")).unwrap());
    let before = draft(&text).cast().unwrap().everyone;
    let changes = draft(&text).each_alone(&changes).unwrap();
    let folder = folder(&[("duel.toml", &text)]);
    let bytes = Editor::open(&folder.path().join("duel.toml")).unwrap().edited(&changes).unwrap();
    let after = load(&[("duel.toml", bytes)]).unwrap().cast().unwrap().everyone;
    assert_eq!((after.setup.sheets[0].dex, after.setup.sheets[1].armor.body), (3, 15));
    assert_eq!(after.setup.sheets[2..], before.setup.sheets[2..]);
    assert!(after.wants_tactics(2) && !after.wants_tactics(0));
}

#[test]
fn the_encoding_and_line_endings_are_kept() {
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        |text| format!("\u{feff}{}", text.trim_end()).into_bytes(),
        |text| text.replace('\n', "\r").into_bytes(),
    ];
    let text = format!("# José\n{DUEL}");
    for save in savers {
        assert_eq!(
            edited_bytes(&[("duel.toml", save(&text))], &["fighters.guard.luck=2"]).unwrap(),
            save(&format!("{text}luck = 2\n"))
        );
    }
    assert_says(
        edited_bytes(&[("duel.toml", savers[1](&text))], &["title=田中"]).unwrap_err(),
        "Save the file as UTF-8",
    );
}

#[test]
fn what_cannot_be_edited_faithfully_is_refused() {
    assert_says(
        edited_bytes(&[("cast.csv", "id,dex\na,1")], &[]).unwrap_err(),
        "only a scenario in a TOML file",
    );
    assert_says(
        edited_bytes(&[("summary.json", draft(DUEL).to_json().to_string())], &[]).unwrap_err(),
        "TOML file",
    );
    let files = [("duel.toml", "include = ['base.toml']"), ("base.toml", DUEL)];
    assert_says(edited_bytes(&files, &["fighters.mei.skills={ judo = 1 }"]).unwrap_err(), "Edit it by hand");
}
