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

/// A workbook of sheets, each with its attributes and its XML.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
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
            format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{listed}</sheets></workbook>"#),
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
    assert_eq!(Draft::from_text("stdin", CSV).unwrap().to_json()["fighters"]["mei"]["dex"], 8);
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
    assert_eq!((scenario.setup.sheets[0].dex, scenario.setup.sheets[0].skill(Skill(8))), (2, 6));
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
