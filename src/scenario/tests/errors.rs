use super::*;

#[test]
fn an_error_shows_its_line_and_the_nearest_name() {
    let expected = "error: there is no key `fighters.mei.wil`
   ╭─[duel.toml:6:1]
 6 │ wil = 7
   · ───
   ╰────
  help: Did you mean `will`?
";
    assert_eq!(error_of(&DUEL.replace("will = 7", "wil = 7")).render(false), expected);
}

#[test]
fn several_faults_are_reported_at_once_but_not_hundreds() {
    let error = error_of(&DUEL.replace("dex = 8", "dex = 8.5").replace("heavy_melee", "heavy_mele"));
    assert_eq!(
        error.problems().iter().map(|problem| problem.origin.to_string()).collect::<Vec<_>>(),
        ["duel.toml:4", "duel.toml:14"]
    );
    assert_eq!(error_of(&(0..500).map(|n| format!("key{n} = 1\n")).collect::<String>()).problems().len(), 12);
}

#[test]
fn a_fault_that_copies_share_is_reported_once() {
    assert_eq!(error_of(&format!("{DUEL}count = 5\ntactics = ['strik']")).problems().len(), 1);
}

#[test]
fn values_of_the_wrong_type_or_range_say_what_is_allowed() {
    for (change, expected) in [
        ("fighters.mei.dex=-1", "a whole number from 0 to 1,000, not -1"),
        ("fighters.mei.dex=true", "not true"),
        ("fighters.mei.mass=nan", "a number from 0.1 to 10,000, not NaN"),
        ("rules.futile_ratio=inf", "not inf"),
        ("max_rounds=10001", "from 1 to 10,000"),
        ("seed=9007199254740992", "`seed` must be"),
        ("duels=0", "`duels` must be"),
        ("rules.opening_margin=0", "from 1 to 1,000"),
        ("rules.ablation=-1", "from 0 to"),
        ("rules.defeat=ded", "Did you mean `dead`?"),
        ("fighters.mei.armor=kevler", "Did you mean `kevlar`?"),
        ("fighters.mei.armor.penalty=2", "from -1,000 to 0"),
        ("fighters.mei.weapon.dice=101", "from 0 to 100"),
        ("fighters.mei.weapon.dice=0", "at least 1"),
        ("fighters.mei.side=draw", "reserved"),
        ("fighters.mei.without=[iron_grp]", "Did you mean `iron_grip`?"),
        ("rules.futile_ratio=3", "cannot be both futile and overpowering"),
        ("fighters.mei.force=\"1,500\"", "could mean 1500 or 1.5"),
        ("rules=3", "must be a table"),
    ] {
        assert_refused(DUEL, &[change], expected);
    }
}

#[test]
fn a_misplaced_key_is_shown_its_place() {
    assert_says(error_of(&format!("{DUEL}karate = 3")), "`fighters.guard.skills.karate`");
    assert_says(error_of(&format!("{DUEL}seed = 3")), "at the top of the file");
    assert_says(error_of(&format!("dv_special = 3\n{DUEL}")), "under `[rules]`");
}

#[test]
fn a_key_of_another_system_is_an_error() {
    assert_refused(DUEL, &["fighters.mei.stamina=3"], "`hybrid` system does not use `fighters.mei.stamina`");
    assert_refused(
        &DUEL.replace("hybrid", "red"),
        &["rules.lock_ties=victim"],
        "does not use `rules.lock_ties`",
    );
    for change in
        ["start.distance=3", "rules.lock_pain=skill", "moves.iron_grip.dv=3", "fighters.b.weapon.rof=1"]
    {
        assert_refused(AIF, &[change], "the `aif` system does not use");
    }
    assert_refused(AIF, &["fighters.a.weapon=heavy_melee"], "is a preset");
    assert_refused(AIF, &["fighters.a.strength=8"], "Give this fighter a `force`");
}

#[test]
fn what_is_required_must_be_there() {
    assert_says(error_of(""), "`system` is missing");
    assert_says(error_of("system = 'red'"), "there are no fighters");
    assert_says(
        error_of(&DUEL.replace("dex = 8\nbody = 6\n", "")),
        "duel.toml:3: `fighters.mei` needs `dex` and `body`",
    );
    assert_refused(DUEL, &["fighters.guard.side=mei"], "only one side");
    assert_says(error_of(&format!("{DUEL}[[expect]]\nmetric = 'rounds'")), "needs `min`, `max` or both");
    assert_says(
        error_of(&format!("{DUEL}[[expect]]\nmetric = 'rounds'\nmin = 2\nmax = 1")),
        "above its `max`",
    );
}

#[test]
fn the_changes_of_an_expectation_are_checked_with_the_rest() {
    let text = format!("{DUEL}[[expect]]\nmetric = 'rounds'\nmin = 2\nwhen = {{ rules.dv_special = nan }}");
    assert_says(error_of(&text), "duel.toml:18: `rules.dv_special` must be");
}

#[test]
fn ids_are_plain_and_unique_whatever_their_case() {
    assert_says(error_of(&DUEL.replace("guard", "MEI")), "given twice");
    assert_says(error_of(&DUEL.replace("guard", "\"the guard\"")), "cannot be a fighter's id");
    assert_says(error_of(&DUEL.replace("guard", "Target")), "reserved");
}

#[test]
fn an_impossible_start_is_refused() {
    let hold = "start.restraint={kind='hold', holders=['mei'], victim='guard'}";
    assert!(scenario_with(DUEL, &[hold, "start.distance=2"]).setup.start.restraint.is_some());
    assert_refused(DUEL, &[hold, "start.distance=3"], "3 m apart");
    assert_refused(DUEL, &[hold, "fighters.mei.body=3"], "450 N of force is futile against 1,050 N");
    assert_refused(DUEL, &[hold, "start.restraint.victim=mei"], "the victim of another");
    assert_refused(DUEL, &[hold, "start.restraint.holders=[mei, mei]"], "twice");
    assert_refused(DUEL, &[hold, "start.restraint.holders=[]"], "no holder");
    assert_refused(DUEL, &[hold, "start.restraint.kind=grab", "fighters.mei.count=2"], "only one holder");
    assert_refused(&DUEL.replace("hybrid", "red"), &[hold], "has no `hold`");
    assert_refused(DUEL, &["start.first=mai"], "Did you mean `mei`?");
}

#[test]
fn a_later_format_is_refused_before_its_new_keys_are() {
    let error = error_of(&format!("format = 2\nnew_key = 1\n{DUEL}"));
    assert_eq!(error.problems().len(), 1);
    assert_says(error, "later than this randori reads");
    assert_says(error_of(r#"{"format": 2, "scenario": {}}"#), "later than this randori reads");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for text in ["\"\\u001b[2J\" = 1", "system = \"\\u009b\u{202e}\"", "a = \u{1b}[2J", "dx = 1 # \u{9b}2J"] {
        let shown = error_of(text).render(false);
        assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn a_huge_line_is_shown_only_around_its_fault() {
    let text = format!("title = [{}?{}]", "1, ".repeat(50_000), ", 1".repeat(50_000));
    assert!(error_of(&text).render(false).len() < 1_000);
}

#[test]
fn each_limit_on_size_is_named() {
    let lines = |count| format!("fighters.mei.tactics=[{}]", "wait,".repeat(count));
    assert_eq!(scenario_with(DUEL, &[&lines(64)]).setup.sheets[0].tactics.len(), 64);
    assert_refused(DUEL, &[&lines(65)], "limit of 64");
    assert_refused(DUEL, &[&format!("title={}", "x".repeat(1_001))], "limit of 1,000 characters");
    assert_refused(DUEL, &["fighters.mei.count=9", "fighters.guard.count=8"], "17 fighters");
    assert_says(error_of(&format!("a = [{}]", "{a.b.c.d=1},".repeat(60_000))), "limit of 250,000");
    assert_says(error_of(&format!("a = {}", "„".repeat(600_000))), "curly quotes");
    assert_says(error_of(&"#".repeat(limits::FILE_BYTES + 1)), "limit of 2 MiB");
    assert_says(error_of(&format!("a = {}", "[".repeat(100_000))), "not valid TOML");
    assert_says(error_of(&format!("{{\"scenario\": {}", "[".repeat(100_000))), "not valid JSON");
    let many =
        |count, each: fn(usize) -> String| format!("{DUEL}{}", (0..count).map(each).collect::<String>());
    assert_says(
        error_of(&many(200, |n| format!("[fighters.f{n}]\nlike = 'mei'\ncount = 15\n"))),
        "limit of 2,000",
    );
    assert_eq!(error_of(&many(20_000, |n| format!("[fighters.f{n}]\nlike = 'zz'\n"))).problems().len(), 12);
    let skilled = many(115, |n| format!("skills.s{n} = 1\n")) + "[fighters.copy]\nlike = 'guard'";
    assert_says(error_of(&skilled), "more skills than there can be");
    assert_says(error_of(&many(101, |n| format!("[styles.s{n}]\n"))), "limit of 100");
    let rationed = |n| format!("[moves.m{n}]\nstyle = 'any'\nuses_per_duel = 1\nsuccess.prone = true\n");
    assert_says(error_of(&many(192, rationed)), "limit of 200");
    assert_says(error_of(&many(9, rationed)), "the limit is 8");
}
