use super::*;

fn warnings(text: &str, changes: &[&str]) -> String {
    scenario_with(text, changes).warnings().iter().map(|warning| format!("{}\n", warning.message)).collect()
}

#[test]
fn a_line_that_can_never_be_used_says_why() {
    for (line, change, expected) in [
        ("flying_kick", "seed=1", "lacks `taekwondo` at level 1"),
        (
            "bone_breaking_strike",
            "fighters.mei.skills.karate=1",
            "`will >= 8` is never true, since `will` is 7",
        ),
        ("flying_kick", "fighters.mei.skills.taekwondo=1", "`move` is from 1 to 6"),
        ("iron_grip", "moves.iron_grip.enabled=false", "not `enabled`"),
        ("iron_grip", "fighters.mei.without=iron_grip", "its `without`"),
        ("punch + strike", "fighters.mei.skills.aikido=0", "needs a style"),
        ("shoot", "seed=1", "no gun"),
        ("autofire", "fighters.mei.weapon=heavy_pistol", "no gun with autofire"),
        ("shoot + shoot", "fighters.mei.weapons=[smg, shotgun]", "ROF 2"),
        ("shoot + weapon", "fighters.mei.weapon=heavy_pistol", "never carries two"),
        ("reload", "fighters.mei.weapon=bow", "ever jams or runs dry"),
        ("grab if ammo > 8", "fighters.mei.weapon=heavy_pistol", "from 0 to 8"),
        ("weapon + weapon", "fighters.guard.weapon.rof=1", "ROF 2"),
        ("snatch", "fighters.guard.weapon.fixed=true", "can be taken"),
        ("grab if round > 50", "seed=1", "from 1 to 50"),
        ("grab if hp < 5 and hp > 9", "seed=1", "never both true"),
        ("grab if not (target.body == 7)", "seed=1", "is always true"),
        ("grab if held", "system=red", "no holds"),
        ("grab if hit_with_punch", "seed=1", "has not attacked"),
        ("grab with 2 luck", "seed=1", "no `luck` to spend"),
        ("wait, grab", "seed=1", "always comes first"),
    ] {
        assert_says(warnings(DUEL, &[&format!("fighters.mei.tactics=[{line}]"), change]), expected);
    }
    assert_says(warnings(DUEL, &["fighters.mei.openings=[hold]", "fighters.mei.body=3"]), "futile");
    assert_says(
        warnings(DUEL, &["fighters.mei.openings=[make_prone]", "fighters.guard.mass=91"]),
        "too little force",
    );
}

#[test]
fn a_line_that_could_be_used_gets_no_warning() {
    let tactics = "fighters.mei.tactics=[weapon + weapon, pick_up, bone_breaking_strike, grab if hp < 9 and hp > 5, \
                   grab if round == 50, grab if target.will < will, wait if prone, iron_grip]";
    let others = ["fighters.mei.will=8", "fighters.mei.skills.karate=1", "fighters.guard.mass=90"];
    assert_eq!(
        warnings(
            DUEL,
            &[&[tactics, "fighters.mei.openings=[hold if hits == 1, make_prone]"][..], &others].concat()
        ),
        ""
    );
}

#[test]
fn a_free_attack_counts_toward_the_hits_of_a_turn() {
    let text =
        format!("{DUEL}[moves.x]\nstyle = 'aikido'\nwhen = 'free'\nif = 'hits >= 3'\nsuccess.prone = true");
    assert_says(warnings(&text, &[]), "`hits` is from 0 to 2");
    let extra = "moves.y={ style = 'aikido', when = 'free', against = 'evasion', success.damage.dice = 1 }";
    assert_eq!(warnings(&text, &[extra]), "");
}

#[test]
fn copies_share_one_warning() {
    assert_eq!(warnings(&format!("{DUEL}count = 4\ntactics = ['shoot']"), &[]).lines().count(), 1);
}

#[test]
fn a_homebrew_move_that_can_never_trigger_says_why() {
    let text = format!("{DUEL}[moves.x]\nstyle = 'aikido'\nsuccess.prone = true");
    assert_eq!(warnings(&text, &[]), "");
    assert_eq!(warnings(&text, &["moves.x.when=hit", "moves.x.if=target.hit_with_weapon"]), "");
    assert_says(warnings(&text, &["moves.x.when=hit", "moves.x.if=hit_with_weapon"]), "has not attacked");
    assert_says(warnings(&text, &["moves.x.style=judo"]), "nobody has `judo`");
    assert_says(warnings(&text, &["moves.x.luck=1"]), "costs 1 LUCK, and it has 0");
    assert_says(warnings(&text, &["moves.x.if=prone and not prone"]), "never both true");
    assert_says(warnings(&text, &["fighters.mei.tactics=[strike]"]), "names it in their `tactics`");
}
