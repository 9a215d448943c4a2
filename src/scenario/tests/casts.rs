use super::*;

fn ids(scenario: &Scenario) -> Vec<&str> {
    scenario.fighters.iter().map(|fighter| &*fighter.id).collect()
}

const BOSS: &str =
    "\n[fighters.boss]\nlike = 'guard'\nbody = 9\narmor = { head = 0 }\nskills = { judo = 2 }\n";

#[test]
fn a_copy_changes_only_what_it_names_and_follows_its_model() {
    let text = format!("versus = ['mei', 'boss']\n{DUEL}name = 'Guard'\nskills = {{ melee = 5 }}{BOSS}");
    let scenario = scenario_with(&text, &["fighters.guard.dex=3", "fighters.boss.weapon.dice=1"]);
    let boss = &scenario.setup.sheets[1];
    assert_eq!((boss.dex, boss.body, boss.armor), (3, 9, Armor { body: 11, head: 0, penalty: 0 }));
    assert_eq!((&boss.skills[..], boss.weapons[0].dice), (&[0, 0, 5, 0, 0, 0, 0, 0, 0, 2, 0][..], 1));
    assert_eq!(scenario.sides[1].name, "boss");
}

#[test]
fn like_must_lead_to_a_fighter_and_not_round_a_circle() {
    assert_refused(DUEL, &["fighters.mei.like=gaurd"], "Did you mean `guard`?");
    assert_refused(DUEL, &["fighters.mei.like=guard", "fighters.guard.like=mei"], "mei -> guard -> mei");
    let chain: String = (0..40).map(|n| format!("[fighters.f{n}]\nlike = 'f{}'\n", n + 1)).collect();
    assert_says(error_of(&format!("{DUEL}{chain}[fighters.f40]")), "limit of 32");
}

#[test]
fn count_makes_numbered_allies_who_can_be_changed_one_by_one() {
    let scenario =
        scenario_with(&format!("{DUEL}name = 'Guard'\ncount = 3"), &["fighters.guard_2.armor.head=1"]);
    assert_eq!(ids(&scenario), ["mei", "guard_1", "guard_2", "guard_3"]);
    assert_eq!(
        scenario.sides[1],
        Side { id: "guard".into(), name: "Guard ×3".into(), fighters: vec![1, 2, 3] }
    );
    assert_eq!(scenario.fighters[2].name, "Guard 2");
    let armor = scenario.setup.sheets.iter().map(|sheet| (sheet.armor.body, sheet.armor.head));
    assert_eq!(armor.collect::<Vec<_>>(), [(0, 0), (11, 11), (11, 1), (11, 11)]);
}

#[test]
fn a_cast_needs_versus_to_be_one_duel() {
    let text = format!("{DUEL}{BOSS}");
    assert!(draft(&text).cast().unwrap().is_open());
    assert_refused(&text, &[], "--versus mei,guard");
    assert_refused(&text, &["versus=mei"], "exactly two");
    assert_refused(&text, &["versus=mei,MEI"], "twice");
    assert_refused(&text, &["versus=mei,boss", "fighters.boss.side=guard"], "on the side `guard`");
    let duel = scenario_with(&text, &["versus=boss,mei"]);
    assert_eq!(
        (ids(&duel), duel.setup.sheets[0].side, &duel.sides[1].fighters),
        (vec!["boss", "mei"], 0, &vec![1])
    );
}

#[test]
fn the_start_holds_in_the_duels_that_have_those_it_names() {
    let start = "[start]\ndistance = 1\nfirst = 'boss'\nprone = ['mei', 'boss']\n\
                 restraint = { kind = 'grab', holders = ['boss'], victim = 'mei' }";
    let cast = draft(&format!("{DUEL}{BOSS}{start}")).cast().unwrap();
    let restraint = Some(StartRestraint { kind: RestraintKind::Grab, holders: vec![0], victim: 1 });
    assert_eq!(
        cast.duel(2, 0).unwrap().setup.start,
        Start { distance: 1, room: 20, first: Some(0), prone: vec![1, 0], restraint }
    );
    assert_eq!(
        cast.duel(0, 1).unwrap().setup.start,
        Start { distance: 1, room: 20, prone: vec![0], ..Start::default() }
    );
}

#[test]
fn the_cap_on_fighters_applies_to_each_duel() {
    let cast = |boss| {
        changed(&format!("{DUEL}count = 8{BOSS}"), &["fighters.mei.count=8", boss]).unwrap().cast().unwrap()
    };
    assert!(cast("fighters.boss.count=8").check_every_duel().is_ok());
    assert_says(
        cast("fighters.boss.count=9").check_every_duel().unwrap_err(),
        "`boss` against `mei` is 17 fighters",
    );
}

#[test]
fn includes_are_relative_and_later_files_win_key_by_key() {
    let files = [
        (
            "top/main.toml",
            "include = ['../casts/cast.toml', 'house.toml']\n[fighters.GUARD]\narmor = { head = 2 }",
        ),
        ("top/house.toml", "include = ['..\\casts\\base.toml']\n[rules]\nablation = 3"),
        (
            "casts/cast.toml",
            "title = 'Cast'\ninclude = 'base.toml'\nseed = 9\n[rules]\nablation = 2\nmeet_dv = true",
        ),
        ("casts/base.toml", &format!("seed = 4\n{DUEL}")),
    ];
    let draft = load(&files).unwrap();
    let main = checked(&draft);
    assert_eq!(
        (&*main.title, main.seed, main.setup.rules.ablation, main.setup.rules.meet_dv),
        ("main", 9, 3, true)
    );
    assert_eq!(main.setup.sheets[1].armor, Armor { body: 11, head: 2, penalty: 0 });
    assert_eq!(scenario(&draft.to_json().to_string()).setup, main.setup);
}

#[test]
fn a_fault_in_an_included_file_points_there() {
    assert_says(
        load(&[("a.toml", "include = ['b.toml']"), ("b.toml", "\nsed = 1")]).unwrap_err(),
        "b.toml:2",
    );
    assert_says(load(&[("a.toml", "\ninclude = ['b.toml']")]).unwrap_err(), "a.toml:2: cannot read");
    assert_says(load(&[("a.toml", "include = ['.']")]).unwrap_err(), "not an ordinary file");
}

#[test]
fn a_circle_of_includes_shows_its_chain() {
    let folder = folder(&[("a.toml", "include = ['b.toml']"), ("b.toml", "include = ['a.toml']")]);
    let error = Draft::load(&folder.path().join("a.toml")).unwrap_err().to_string();
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    assert_says(error.replace(&prefix, ""), "a.toml -> b.toml -> a.toml");
}

#[test]
fn includes_have_limits_on_depth_count_and_size() {
    let load_numbered = |count: usize, text: &dyn Fn(usize) -> String| {
        let files: Vec<_> = (0..count).map(|n| (format!("{n}.toml"), text(n))).collect();
        load(&files.iter().map(|(name, text)| (&**name, text)).collect::<Vec<_>>())
    };
    let chain =
        |last: usize| move |n| if n < last { format!("include = ['{}.toml']", n + 1) } else { String::new() };
    assert!(load_numbered(17, &chain(16)).is_ok());
    assert_says(load_numbered(18, &chain(17)).unwrap_err(), "limit of 16");
    let all = |files: std::ops::Range<usize>| {
        format!("include = {:?}", files.map(|n| format!("{n}.toml")).collect::<Vec<_>>())
    };
    let wide = |n| if n < 2 { all(n * 200 + 1..n * 200 + 200) } else { String::new() };
    assert_says(load_numbered(400, &wide).unwrap_err(), "limit of 256");
    let heavy = |n| if n == 0 { all(1..6) } else { "#".repeat(limits::FILE_BYTES) };
    assert_says(load_numbered(6, &heavy).unwrap_err(), "limit of 8 MiB");
}
