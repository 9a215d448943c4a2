//! `check`, `moves`, `import` and `schema`.

use crate::support::{DUEL, Scratch};

const ROSTER: &str = "Name;DEX;BODY;WILL;Karate;Armour;Notes\nMei Tanaka;8;6;7;6;Kevlar;quick\nOx;5;10;6;;11;\nPip;7;4;5;2;;\n";

/// `DUEL` with no tactics written for the guard, who is last in it.
fn unwritten() -> String {
    DUEL.replace("tactics = [\"punch + punch\"]\n", "")
}

#[test]
fn check_shows_derived_values_and_house_rules_and_writes_nothing() {
    let scratch = Scratch::with("duel.toml", DUEL);
    let ran =
        scratch.run("check duel.toml --set fighters.mei.armor=flak --set rules.dv_special=13").succeeds();
    ran.says("mei 45 2 2 10 15/15 10 (2d6) 4 (2d6)").says("rules.dv_special = 13").says("# tactics: written");
    assert!(!scratch.path("reports").exists());
}

#[test]
fn the_default_tactics_that_check_shows_play_the_same_when_pasted() {
    let scratch = Scratch::with("default.toml", &unwritten());
    let shown = scratch.run("check default.toml").succeeds().says("# tactics: default").stdout;
    scratch.write("pasted.toml", unwritten() + shown.split_once("[fighters.guard]").unwrap().1);
    for stem in ["default", "pasted"] {
        scratch.run(&format!("run {stem}.toml --no-charts")).succeeds();
    }
    assert_eq!(scratch.read("reports/pasted/win_rates.csv"), scratch.read("reports/default/win_rates.csv"));
}

#[test]
fn check_goes_through_every_file_and_exits_2_if_any_is_bad() {
    let scratch = Scratch::with("good.toml", DUEL);
    scratch.write("bad.toml", DUEL.replace("will = 7", "wil = 7"));
    scratch.write("expect.toml", format!("{DUEL}[[expect]]\nmetric = 'win_rate.mie'\nmax = 3"));
    let ran = scratch.run("check bad.toml good.toml expect.toml").exits(2);
    ran.complains("bad.toml:8:1").complains("Did you mean `mei`?").says("good.toml is valid");
}

#[test]
fn a_warning_does_not_fail_a_check() {
    let ran = Scratch::with("duel.toml", DUEL)
        .run("check duel.toml -q --set fighters.guard.tactics=shoot")
        .succeeds();
    assert_eq!(ran.complains("can never use `shoot`").stdout, "");
}

#[test]
fn check_accepts_a_cast_and_spells_out_one_duel_of_it_as_json() {
    let scratch = Scratch::with("cast.csv", ROSTER);
    scratch.run("check cast.csv").exits(2).complains("--system");
    scratch.run("check cast.csv --system red").succeeds().says("a cast of 3 sides").complains("`Notes`");
    let json = scratch.run("check cast.csv --system red --versus ox,pip --json").succeeds().stdout;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["fighters"]["ox"]["hp"], 50);
    assert!(json["fighters"]["ox"]["tactics"].is_array() && json["fighters"]["mei_tanaka"].is_null());
}

#[test]
fn moves_lists_the_printed_moves_and_a_files_homebrew() {
    let scratch = Scratch::with(
        "brew.toml",
        "[styles.sumo]\n[moves.shove]\nstyle = 'sumo'\nsuccess = { prone = true }",
    );
    scratch.run("moves").succeeds().says("iron_grip aikido action DV 15 tighten");
    scratch.run("moves brew.toml --set rules.dv_special=9").succeeds().says("shove sumo action DV 9 prone");
    let toml = scratch.run("moves shove brew.toml").succeeds().stdout;
    assert_eq!(toml, "[moves.shove]\nstyle = \"sumo\"\nsuccess = { prone = true }\n");
    scratch.run("moves iron_grp").exits(2).complains("Did you mean `iron_grip`?");
}

#[test]
fn import_writes_tidy_toml_that_is_the_same_cast_and_overwrites_nothing() {
    let scratch = Scratch::with("cast.csv", ROSTER);
    scratch.run("import cast.csv --system red --out cast.toml").succeeds();
    let start = "system = \"red\"\n\n[fighters.mei_tanaka]\nname = \"Mei Tanaka\"\ndex = 8\nbody = 6\nwill = 7\n\
                 skills = { karate = 6 }\narmor = \"kevlar\"\n\n[fighters.ox]\n";
    assert!(scratch.read("cast.toml").starts_with(start), "{}", scratch.read("cast.toml"));
    let resolved = |file: &str| scratch.run(&format!("check {file} --system red --json")).succeeds().stdout;
    assert_eq!(resolved("cast.toml"), resolved("cast.csv"));
    scratch.run("import cast.csv --out cast.toml").exits(3).complains("already exists");
    assert!(scratch.read("cast.toml").starts_with(start));
}

#[test]
fn the_schema_has_each_keys_range_default_and_help() {
    let schema: serde_json::Value =
        serde_json::from_str(&Scratch::new().run("schema").succeeds().stdout).unwrap();
    let rules = &schema["properties"]["rules"];
    assert_eq!(rules["additionalProperties"], false);
    let dv = &rules["properties"]["dv_special"];
    assert_eq!((&dv["default"], &dv["maximum"]), (&15.into(), &1000.into()));
    assert!(dv["description"].as_str().unwrap().contains("DV"));
}

#[test]
fn each_printed_move_pasted_under_another_id_plays_exactly_as_the_original() {
    for (case, moves) in [
        ("red-03-aikido", &["disarming_combo", "iron_grip"][..]),
        ("red-04-karate", &["armor_breaking_combo", "bone_breaking_strike"]),
        ("red-05-judo", &["grapple_escape", "counter_throw"]),
        ("red-06-taekwondo", &["pressure_point_strike", "flying_kick", "recovery"]),
    ] {
        let scratch = Scratch::with_copy_of(&format!("tests/acceptance/{case}.toml"));
        let moves_of = |flags: &str| {
            scratch.run(&format!("run {flags} --duels 2k --no-charts --out out")).succeeds();
            let mut rows: Vec<String> = scratch.read("out/moves.csv").lines().map(Into::into).collect();
            rows.sort();
            rows
        };
        let printed = moves_of("duel.toml");
        for id in moves {
            let copy = format!("{id}_2");
            let text = scratch.read("duel.toml") + &scratch.run(&format!("moves {id}")).succeeds().stdout;
            let renamed =
                |text: String, before| text.replace(&format!("{before}{id}"), &format!("{before}{copy}"));
            scratch.write("pasted.toml", ["\"", "[moves."].into_iter().fold(text, renamed));
            let pasted = moves_of(&format!("pasted.toml --set moves.{id}.enabled=false")).join("\n");
            assert!(pasted.contains(&copy), "{id} was never used");
            assert_eq!(pasted.replace(&copy, id), printed.join("\n"));
        }
    }
}
