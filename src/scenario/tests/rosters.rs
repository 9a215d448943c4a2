use std::io::{Cursor, Write};

use super::*;

const CSV: &str = "id,dex,body,will,aikido,evasion,armor,weapon
mei,8,6,7,6,6,,
guard,6,7,5,,,light_armorjack,heavy_melee
";

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Scenario, Error> {
    load(&[(name, bytes)])?.with([&Change::new("--system", "system", "hybrid")])?.check()
}

fn refusal(text: &str) -> Error {
    read("cast.csv", text).unwrap_err()
}

/// The first fighter as `import` gives it, and the warnings.
fn first_of(name: &str, bytes: impl AsRef<[u8]>) -> (serde_json::Value, String) {
    let draft = load(&[(name, bytes)]).unwrap_or_else(|error| panic!("{error}"));
    let first = draft.to_json()["fighters"].as_object().unwrap().values().next().unwrap().clone();
    (first, draft.warnings().iter().map(|warning| format!("{warning}\n")).collect())
}

/// With these columns besides its stats.
fn with_cells(headings: &str, cells: &str) -> (serde_json::Value, String) {
    first_of("cast.csv", format!("id,ref,dex,body,will,{headings}\na,7,6,5,4,{cells}\n"))
}

/// A workbook of sheets, each with its attributes and its XML.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    workbook_with(sheets, "")
}

fn workbook_with(sheets: &[(&str, &str)], settings: &str) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |line: &dyn Fn(usize) -> String| (0..sheets.len()).map(line).collect::<String>();
    let listed = each(&|n| format!(r#"<sheet {} sheetId="{n}" r:id="r{n}"/>"#, sheets[n].0));
    let links = each(&|n| {
        format!(r#"<Relationship Id="r{n}" Type="{TYPES}/worksheet" Target="worksheets/s{n}.xml"/>"#)
    });
    let main = format!(r#"<Relationship Id="r" Type="{TYPES}/officeDocument" Target="xl/workbook.xml"/>"#);
    let mut parts = vec![
        ("_rels/.rels".to_owned(), format!("<Relationships>{main}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{listed}</sheets>{settings}</workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ];
    parts.extend(sheets.iter().enumerate().map(|(n, sheet)| {
        (format!("xl/worksheets/s{n}.xml"), format!("<worksheet>{}</worksheet>", sheet.1))
    }));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A sheet's XML from CSV, in which a cell that starts with `<` is XML already.
fn sheet(csv: &str) -> String {
    let cell = |text: &str| match text {
        "" => "<c/>".to_owned(),
        _ if text.starts_with('<') => format!("<c>{text}</c>"),
        _ if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        _ => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let rows = csv.lines().map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()));
    format!("<sheetData>{}</sheetData>", rows.collect::<String>())
}

pub fn sample_workbook() -> Vec<u8> {
    workbook(&[("name='Cast'", &sheet(CSV))])
}

#[test]
fn a_roster_gives_the_same_duel_however_it_was_saved() {
    let reversed = |line: &str| line.split(',').rev().collect::<Vec<_>>().join(",") + "\n";
    for text in [
        CSV.to_owned(),
        CSV.replace(',', ";").replace(";8;", ";8,0;"),
        CSV.replace(',', "\t"),
        format!("sep=:\r\n{}", CSV.replace(',', ":").replace('\n', "\r\n")),
        format!("Our cast; second draft,,\n\n,,\n{}", CSV.replace('\n', "\n\n")),
        CSV.replace(',', " , ").replace("guard", " \"guard\""),
        CSV.lines().map(|line| format!(",{line},,\n")).collect(),
        CSV.lines().map(reversed).collect(),
        CSV.replace("id,dex", "ID,DEX")
            .replace("aikido", "Martial Arts (Aikido)")
            .replace("armor,", "Armour,"),
        CSV.replace("id,", "name,").replace("mei", "Méi").replace(",,\n", ",None,-\n"),
    ] {
        let roster = read("cast.csv", &text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!((&roster.setup, roster.warnings().len()), (&scenario(DUEL).setup, 0), "{text}");
        assert_eq!(roster.fighters[0].id, "mei");
    }
    for separator in [",", "\t", " | "] {
        let piped = Draft::from_text("stdin", &CSV.replace(',', separator)).unwrap().to_json();
        assert_eq!([&piped["fighters"]["mei"]["dex"], &piped["fighters"]["guard"]["dex"]], [8, 6]);
    }
}

#[test]
fn columns_reach_lists_and_the_parts_of_presets() {
    let text =
        "Head SP,id,dex,body,will,armor,tactics\n2,a,8,6,7,kevlar,get_up; punch if hp < 9\n,b,8,6,7,4,";
    let roster = read("cast.csv", text).unwrap();
    assert_eq!(roster.setup.sheets[0].armor, Armor { body: 7, head: 2, penalty: 0 });
    assert_eq!(roster.tactic_lines(0), ["get_up", "punch if hp < 9"]);
    assert!(roster.wants_tactics(1));
}

#[test]
fn an_error_names_the_row_and_column_as_a_spreadsheet_counts_them() {
    let text = format!("\"A title\non two lines\"\n\n{}", CSV.replace("guard,6,7", "\nguard,6,seven"));
    assert_says(refusal(&text), "cast.csv, row 6, column C (body): `fighters.guard.body` must be");
    assert_says(
        refusal(&format!("sep=,\n{}", CSV.replace("mei,8", "mei,"))),
        "row 2: `fighters.mei` needs `dex`",
    );
}

#[test]
fn what_could_be_misread_is_refused() {
    assert_says(refusal(&CSV.replace("guard", "Mei")), "is given twice");
    assert_says(refusal(&CSV.replace("evasion", "DEX")), "`dex` has two columns");
    assert_says(refusal(&CSV.replace("guard,6", "guard,6,0")), "may have slipped");
    assert_says(refusal(&CSV.replace("6,6,,", "6,6,,\"")), "row 2: a quote is never closed");
    assert_says(refusal(&CSV.replace("mei,", ",")), "no id and no name");
    assert_says(refusal(&CSV.replace("mei,8", "mei,#REF!")), "the error #REF!");
    assert_says(refusal("a,b\n1,2"), "no row has a roster's headings");
    let many: String = (0..limits::CAST).map(|n| format!("f{n},1,1,1\n")).collect();
    assert_says(refusal(&format!("{CSV}{many}")), "limit of 2,000");
}

#[test]
fn what_is_passed_over_is_named_in_a_warning() {
    let text = format!("{}Total,14,13,12\nExported on Monday\n", CSV.replace("evasion", "evasoin"));
    let warnings: Vec<String> =
        read("cast.csv", text).unwrap().warnings().iter().map(Problem::to_string).collect();
    assert_says(
        &warnings[0],
        "column F: the column `evasoin` is no key, and is passed over. Did you mean `evasion`?",
    );
    assert_says(&warnings[1], "row 4: this row is passed over");
    assert_says(&warnings[2], "row 5: this row is passed over");
}

#[test]
fn an_included_roster_may_have_a_column_for_a_homebrew_style() {
    let main = "system = 'red'\ninclude = ['cast.csv']\n[styles.boxing]\n[fighters.mei]\ndex = 2";
    let scenario =
        checked(&load(&[("main.toml", main), ("cast.csv", &CSV.replace("aikido", "Boxing"))]).unwrap());
    assert_eq!((scenario.setup.sheets[0].dex, scenario.setup.sheets[0].skill(Skill(11))), (2, 6));
}

#[test]
fn a_workbook_is_read_with_its_cached_formulas_and_without_its_notes_or_hidden_sheets() {
    let cast = sheet(&CSV.replace("mei,8", "mei,<f>4+4</f><v>8.0000000000001</v>"));
    let notes = r#"<sheetData><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let book = workbook(&[
        ("name='Notes'", notes),
        ("name='Old' state='hidden'", &sheet(CSV)),
        ("name='Cast'", &cast),
    ]);
    assert_eq!(read("cast.xlsx", book).unwrap().setup, scenario(DUEL).setup);
}

#[test]
fn a_cell_merged_downward_holds_for_each_of_its_rows() {
    let cast = sheet("id,side,dex,body,will\na,pair,1,1,1\nb,,1,1,1\nc,,1,1,1");
    let book =
        workbook(&[("name='Cast'", &format!(r#"{cast}<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#))]);
    assert_eq!(read("cast.xlsx", book).unwrap().sides[0].fighters, [0, 1]);
}

#[test]
fn a_workbook_that_cannot_be_trusted_is_refused() {
    let refused = |sheets: &[(&str, &str)]| read("cast.xlsx", workbook(sheets)).unwrap_err();
    let unsaved = sheet(&CSV.replace("7,6,6", "7,<f>1+1</f>,6"));
    assert_says(
        refused(&[("name='A'", &unsaved)]),
        "sheet A, row 2, column E (skills.aikido): this cell holds a formula",
    );
    assert_says(refused(&[("name='A'", &sheet(CSV)), ("name='B'", &sheet(CSV))]), "given twice");
    assert_says(refused(&[("name='A'", &" ".repeat(limits::UNPACKED_BYTES))]), "limit of 32 MiB");
    assert_says(read("cast.xlsx", &sample_workbook()[..200]).unwrap_err(), "cannot read it as a workbook");
}

#[test]
fn a_skills_base_comes_to_its_level() {
    for (heading, cell) in [
        ("Evasion (base)", "10"),
        ("Evasion Base", "10"),
        ("Base Evasion", "10"),
        ("bases.evasion", "10"),
        ("Evasion [DEX + level]", "10"),
        ("Evasion (total)", "10 (8)"),
        ("Evasion (level)", "4"),
        ("Evasion (DEX)", "4"),
        ("Evasion", "4 (10)"),
        ("Evasion,Evasion (base)", "4,10"),
        ("Skill bases", "\"Stealth 12, Evasion 10\""),
    ] {
        let (fighter, warnings) = with_cells(heading, cell);
        assert_eq!((&fighter["skills"], &*warnings), (&json!({ "evasion": 4 }), ""), "{heading}");
    }
    let (fighter, _) = with_cells("Shoulder Arms (base),Martial Arts (Judo) (base),Melee (base)", "12,9,0");
    assert_eq!(fighter["skills"], json!({ "shoulder_arms": 5, "judo": 3, "melee": 0 }));
    assert_says(
        refusal(&CSV.replace("aikido", "aikido (base)")),
        "base of 6 for `aikido`, which is below its DEX",
    );
}

#[test]
fn unmarked_skills_that_look_like_bases_get_a_warning_unless_the_command_says_what_they_are() {
    let folder = folder(&[("cast.csv", "id,dex,evasion,Judo (level)\na,6,11,2\nb,6,12,2")]);
    let read =
        |skills| Draft::load_with(&folder.path().join("cast.csv"), Hints { system: None, skills }).unwrap();
    assert_eq!(read(None).warnings().len(), 1);
    assert_says(&read(None).warnings()[0], "column C (skills.evasion): 11 is read as a level");
    for (scale, level) in [(Scale::Bases, 5), (Scale::Levels, 11)] {
        let draft = read(Some(scale));
        assert_eq!(draft.to_json()["fighters"]["a"]["skills"], json!({ "evasion": level, "judo": 2 }));
        assert!(draft.warnings().is_empty());
    }
    assert_says(with_cells("Evasion", "10 (8)").1, "a skill with no brackets is read as a level");
}

#[test]
fn what_a_heading_has_in_brackets_is_used_or_named() {
    assert_eq!(with_cells("Mass (lb),Force (kN)", "130,2").0["mass"], 58.967008);
    assert_eq!(with_cells("Mass (lb),Force (kN)", "130,2").0["force"], 2000.0);
    assert_eq!(with_cells("Mass (lb)", "80 kg").0["mass"], 80.0);
    assert_eq!(with_cells("SP (head),Armor (body)", "4,7").0["armor"], json!({ "body": 7, "head": 4 }));
    assert_eq!(with_cells("HP (max),LUCK (0-10)", "30,2").1, "");
    assert_says(with_cells("HP (current)", "30").1, "`current` in the heading");
    assert_says(with_cells("DEX (with armor)", "4").1, "passed over, since `dex` has another");
    for (heading, named) in
        [("Mass (slugs)", "`slugs`"), ("MOVE (ft)", "`ft`"), ("Judo (after armor)", "`after armor`")]
    {
        assert_says(refusal(&CSV.replace("evasion", heading)), named);
    }
}

#[test]
fn armor_is_read_as_it_is_typed() {
    let table = |body, head, penalty| json!({ "body": body, "head": head, "penalty": penalty });
    for (heading, cell, armor) in [
        ("Armor", "SP 11", json!(11)),
        ("Armor", "11 SP", json!(11)),
        ("SP", "11/11", json!(11)),
        ("Armor", "Light Armorjack (SP11)", json!("light_armorjack")),
        ("Armor,SP", "Flak,15", json!("flak")),
        ("SP,Armor", "14,Flak", table(14, 14, -4)),
        ("SP (body/head)", "11/7", table(11, 7, 0)),
        ("Armor", "H7 B11", table(11, 7, 0)),
        ("Armor", "Kevlar (head); Heavy Armorjack (body)", table(13, 7, -2)),
        ("Armor", "Kevlar; head 0", table(7, 0, 0)),
        ("Armor", "SP 12 (-2)", table(12, 12, -2)),
    ] {
        let (fighter, warnings) = with_cells(heading, cell);
        assert_eq!((&fighter["armor"], &*warnings), (&armor, ""), "{cell}");
    }
    assert_says(with_cells("Armor", "7/11").1, "the first SP for the head");
    assert_says(with_cells("Armor", "Heavy Kevlar").1, "`kevlar` for `Heavy Kevlar`");
    assert_says(refusal(&CSV.replace("light_armorjack", "kevlra")), "Did you mean `kevlar`?");
    assert_eq!(scenario_with(DUEL, &["fighters.guard.armor=SP 11"]).setup, scenario(DUEL).setup);
}

#[test]
fn a_stat_in_brackets_is_what_armor_leaves() {
    let dex_of = |armor: &str| {
        let roster =
            read("cast.csv", format!("id,dex,body,will,armor\na,6 (4),6,6,{armor}\nb,1,1,1,")).unwrap();
        (roster.setup.sheets[0].dex, Profile::new(&roster.setup, 0).dex, roster.warnings().len())
    };
    assert_eq!(
        ["", "12", "medium_armorjack", "flak"].map(dex_of),
        [(6, 4, 0), (6, 4, 0), (6, 4, 0), (6, 4, 1)]
    );
}

#[test]
fn weapons_and_cyberware_have_columns() {
    let (fighter, warnings) = with_cells(
        "Weapon 1,Weapon 1 quality,Weapon 2,Weapons,Cyberware,Initiative (total)",
        "Assault Rifle,Poor,EQ Heavy Pistol,Rippers; Grenade,Pain Editor; Rippers; Techhair,10",
    );
    let rifle = json!({ "preset": "assault_rifle", "quality": "poor" });
    let pistol = json!({ "preset": "heavy_pistol", "quality": "excellent" });
    assert_eq!(fighter["weapons"], json!([rifle, pistol, "rippers"]));
    assert_eq!((&fighter["ignores_wounds"], &fighter["initiative"]), (&json!(true), &json!(3)));
    assert!(
        warnings.ends_with("`a` fights without `Grenade`\n") && warnings.lines().count() == 1,
        "{warnings}"
    );
    assert_eq!(with_cells("Initiative", "2").0["initiative"], 2);
    assert_says(with_cells("Initiative", "9").1, "an initiative bonus of 2");
    assert_says(refusal(&CSV.replace("heavy_melee", "heavy_mele")), "Did you mean `heavy_melee`?");
}

#[test]
fn willpower_is_will_but_in_aif() {
    assert_eq!(first_of("cast.csv", "Name,Dexterity,Body,Willpower\nAnn,6,6,7").0["will"], 7);
    assert_eq!(first_of("cast.csv", "Name,Strength,Willpower\nAnn,3,7").0["willpower"], 7);
    let main = format!("include = ['more.csv']\n{DUEL}");
    let included = load(&[("main.toml", &*main), ("more.csv", "id,willpower,like\nann,3,mei")]).unwrap();
    assert_eq!(included.get("fighters.ann.will").unwrap(), 3);
}

#[test]
fn any_name_is_kept_and_gives_an_id() {
    let names = ["Жнец", "拳法家", "404", "9-Volt", "Target", "Ægir", "Боец A", "Маг A", "!!!"];
    let rows: String = names.iter().map(|name| format!("{name},,1,1,1\n")).collect();
    let text = format!("Character,like,dex,body,will\n{rows}Тень,Жнец,2,,\n");
    let cast = load(&[("cast.csv", text)]).unwrap().with([&Change::new("", "system", "red")]).unwrap();
    let all = cast.cast().unwrap().everyone;
    let ids: Vec<&str> = all.fighters.iter().map(|fighter| &*fighter.id).collect();
    assert_eq!(
        ids.join(" "),
        "zhnets quan_fa_jia fighter_404 fighter_9_volt fighter_target gir a a2 fighter ten"
    );
    assert!(all.fighters.iter().zip(names).all(|(fighter, name)| fighter.name == name));
    assert_eq!((all.setup.sheets[9].body, all.side("拳法家")), (1, Some(1)));
}

#[test]
fn a_ditto_mark_repeats_the_cell_above_or_is_refused_where_it_opens_a_quote() {
    let roster = read("cast.csv", CSV.replace("guard,6,7", "guard,\"\"\"\",〃")).unwrap();
    assert_eq!((roster.setup.sheets[1].dex, roster.setup.sheets[1].body), (8, 6));
    let top = "name,dex,body,will,notes\nMei,8,6,7,gang\n";
    for rows in ["Ox,5,9,6,\"\nZed,6,6,6,\"\n", "Ox,\",\",6,\n", "Ox,5,9,6,\"big\nZed,6,6,6,\"small\"\n"] {
        assert_says(refusal(&format!("{top}{rows}Al,5,5,5,")), "row 3, column");
    }
    assert!(read("cast.csv", format!("{top}Ox,5,9,6,\"big, slow,\nand 2 m tall\"\n")).is_ok());
}

#[test]
fn a_markdown_table_is_a_roster() {
    let table = "| **ID** | DEX | BODY | WILL | Aikido | Evasion | Armor | Weapon |\n|:--|--:|---|---|---|---|---|---|\n\
                 | [mei](#mei) | **8** | 6 | 7 | 6 | 6 | — | |\n| guard | 6 | 7 | 5 | | | `light_armorjack` | Heavy Melee |\n";
    let with_lookup =
        format!("# Our cast\n\nSome words.\n\n{table}\n## Armor\n\n| Name | SP |\n|-|-|\n| Flak | 15 |\n");
    for (name, text) in
        [("cast.md", &*with_lookup), ("cast.txt", table), ("cast.csv", &table.replace('\n', "\r\n"))]
    {
        assert_eq!(read(name, text).unwrap().setup, scenario(DUEL).setup, "{name}");
    }
    assert_says(read("cast.md", table.replace("| 7 | 5", "| 7 | 0 | 5")).unwrap_err(), "row 4, column I");
}

#[test]
fn a_cell_merged_across_holds_in_each_of_its_columns() {
    let cast = sheet("id,dex,body,will,Head SP,Body SP\nGangers,,,,,\na,1,1,1,11,\nb,1,1,1,4,7");
    let merged = r#"<mergeCells><mergeCell ref="A2:F2"/><mergeCell ref="E3:F3"/></mergeCells>"#;
    let roster = read("cast.xlsx", workbook(&[("name='Cast'", &format!("{cast}{merged}"))])).unwrap();
    assert_eq!(roster.setup.sheets[0].armor, Armor { body: 11, head: 11, penalty: 0 });
}

#[test]
fn a_formula_that_no_spreadsheet_has_worked_out_is_refused() {
    let cast = sheet(&CSV.replace("7,6,6", "7,<f>3-3</f><v>0</v>,6"));
    let book = |settings| workbook_with(&[("name='A'", &cast)], settings);
    assert!(read("cast.xlsx", book("")).is_ok());
    let unworked = book(r#"<calcPr fullCalcOnLoad="1"/>"#);
    assert_says(
        read("cast.xlsx", unworked).unwrap_err(),
        "row 2, column E (skills.aikido): this cell holds a formula",
    );
}

#[test]
fn a_lookup_sheet_and_hidden_rows_are_named() {
    let cast = sheet(CSV).replacen("</row><row>", "</row><row hidden='1'>", 1);
    let book = workbook(&[("name='Armor'", &sheet("Name,SP,Cost\nKevlar,7,100")), ("name='Cast'", &cast)]);
    let roster = read("cast.xlsx", book).unwrap();
    assert_eq!(roster.setup, scenario(DUEL).setup);
    assert_says(&roster.warnings()[0], "sheet Armor, row 1: this table is passed over");
    assert_says(&roster.warnings()[1], "sheet Cast: row 2 is hidden");
}
