use std::sync::LazyLock;

use crate::rules::{Counted, Setup};
use crate::sim;
use crate::study::Contest;
use crate::study::samples::{Sample, contest, of_kind, scenario};

fn lists(contest: &Contest, who: usize) -> Vec<String> {
    [contest.scenario.tactic_lines(who), contest.scenario.opening_lines(who)].concat()
}

/// Each with its defaults, which take a while to find.
fn samples() -> impl Iterator<Item = (Sample, &'static Contest)> {
    static FOUND: LazyLock<Vec<Contest>> =
        LazyLock::new(|| (0..9).map(|number| contest(&Sample::new(7, number).text())).collect());
    (0..).map(|number| Sample::new(7, number)).zip(FOUND.iter())
}

/// Whether a line that starts so is taken in some duels.
fn uses(contest: &Contest, who: usize, start: &str) -> bool {
    let tally = sim::play(&contest.matchup, 1, 0..500);
    let mut lines = contest.scenario.tactic_lines(who).into_iter().enumerate();
    lines.any(|(at, line)| line.starts_with(start) && tally.times(who, Counted::Tactic(at)).total() > 0)
}

const SPARRING_PARTNER: &str =
    "[fighters.b]\ndex = 6\nbody = 7\nwill = 7\nskills = { brawling = 6, evasion = 6 }\n";

fn against_partner(head: &str, fighter: &str) -> Contest {
    contest(&format!("{head}\n[fighters.a]\n{fighter}\n{SPARRING_PARTNER}"))
}

#[test]
fn identical_fighters_get_identical_lists() {
    for (Sample { head, fighters: [first, _] }, _) in samples() {
        let mirror = contest(&Sample { head, fighters: [first.clone(), first] }.text());
        assert_eq!(lists(&mirror, 0), lists(&mirror, 1));
    }
}

#[test]
fn the_choice_depends_on_neither_file_order_nor_seed_nor_duels() {
    for (sample, given) in samples() {
        let Sample { head, fighters: [first, second] } = sample;
        let other = contest(
            &Sample { head: format!("seed = 9\nduels = 5\n{head}"), fighters: [second, first] }.text(),
        );
        assert_eq!([lists(given, 0), lists(given, 1)], [lists(&other, 1), lists(&other, 0)]);
    }
}

#[test]
fn pasted_defaults_play_the_same_and_draw_no_warning() {
    for (mut sample, given) in samples() {
        sample.fighters[0] += &format!("tactics = {:?}\n", given.scenario.tactic_lines(0));
        let pasted = scenario(&sample.text());
        assert!(pasted.warnings().is_empty(), "{}", sample.text());
        assert_eq!(Contest::new(pasted).scenario.setup, given.scenario.setup, "{}", sample.text());
    }
}

#[test]
fn one_fighters_written_tactics_do_not_change_anothers_defaults() {
    for (mut sample, given) in samples() {
        sample.fighters[0] += "tactics = ['wait']\n";
        assert_eq!(lists(&contest(&sample.text()), 1), lists(given, 1));
    }
}

#[test]
fn a_fighter_who_starts_prone_and_far_off_gets_up_and_closes_in() {
    let head = "system = 'red'\nstart = { distance = 100, prone = ['a', 'b'] }";
    let contest = against_partner(head, "dex = 6\nbody = 7\nwill = 7");
    assert_eq!(sim::play(&contest.matchup, 1, 0..500).wins(None).total(), 0);
}

#[test]
fn a_wrestler_chokes_one_whose_armor_it_cannot_get_through() {
    let text = "system = 'red'\n[fighters.a]\ndex = 8\nbody = 4\nwill = 7\nskills = { brawling = 8 }\n\
        [fighters.b]\ndex = 6\nbody = 4\nwill = 7\narmor = 30";
    assert!(sim::play(&contest(text).matchup, 1, 0..500).wins(Some(0)).total() > 450);
}

#[test]
fn a_fighter_whose_pistol_cannot_hurt_runs_in() {
    let text = "system = 'red'\nstart.distance = 40\nrules.critical_injuries = false\n\
        [fighters.a]\ndex = 8\nbody = 11\nwill = 7\narmor = 13\nweapon = 'medium_pistol'\nskills = { karate = 8 }\n\
        [fighters.b]\ndex = 4\nbody = 4\nwill = 4\narmor = 13\nweapon = 'medium_pistol'\ntactics = ['shoot']";
    assert!(sim::play(&contest(text).matchup, 1, 0..500).wins(Some(0)).total() > 450);
}

#[test]
fn in_aif_the_defaults_beat_every_fixed_split_of_the_dice() {
    let fighter = "hand_to_hand = 4\nstrength = 3\nwillpower = 4\nstamina = 18\n";
    for dice in 1..=4 {
        let habit = format!("tactics = ['get_up', 'escape', 'strike with {dice} dice']");
        let contest =
            contest(&format!("system = 'aif'\n[fighters.a]\n{fighter}[fighters.b]\n{fighter}{habit}"));
        let tally = sim::play(&contest.matchup, 1, 0..10_000);
        let [won, lost] = [0, 1].map(|side| tally.wins(Some(side)).total());
        assert!(won > lost, "against {dice} dice: {won} to {lost}");
    }
}

/// Each is a sample, a side, and lists that prey on a fault which defaults are prone to.
#[rustfmt::skip]
const RIVALS: [(&str, (u64, u64), usize, &str); 8] = [
    ("hiding behind one's dice until time is nearly up", (1, 98), 0, "openings = []\ntactics = [
        'strike with 4 dice if round > 37 and target.hp > 11', 'strike with 4 dice if round == 1',
        'wait if round <= 2', 'strike with 4 dice if target.hp <= 9 and wounded', 'strike with 1 dice']"),
    ("letting a rash favourite spend its dice first", (1, 65), 1,
        "openings = ['joint_lock if target.hp > 9']\ntactics = ['wait if hp > 7', 'strike with 4 dice']"),
    ("escaping from one who fights on below 1 HP", (1, 39), 0,
        "tactics = ['escape with 8 luck if target.chokes >= 2', 'shoot + shoot']"),
    ("saving LUCK for the last choke", (3, 99), 0, "tactics = ['strike + strike with 5 luck if target.hp <= 12',
        'escape with 5 luck if target.chokes >= 2 and luck >= 1', 'strike + strike']"),
    ("attacking where a grab only looks good", (4, 66), 0, "tactics = ['weapon with 2 luck', 'pick_up']"),
    ("giving up several gambits at once", (4, 70), 1,
        "openings = ['hold', 'make_prone']\ntactics = ['strike + strike with 5 luck']"),
    ("taking a pistol before starting to choke", (5, 57), 0,
        "tactics = ['choke', 'snatch with 5 luck', 'grab with 4 luck']"),
    ("closing in with a kick", (4, 4), 1,
        "openings = ['hold', 'make_prone']\ntactics = ['strike + strike', 'flying_kick with 3 luck']"),
];

/// How many more of 10,000 duels a side wins with what is `written` than with its default lists. 0 if it wins fewer.
fn gain_on_the_defaults(mut sample: Sample, side: usize, written: &str) -> u64 {
    let wins =
        |sample: &Sample| sim::play(&contest(&sample.text()).matchup, 1, 0..10_000).wins(Some(side)).total();
    let usual = wins(&sample);
    sample.fighters[side] += &format!("{written}\n");
    wins(&sample).saturating_sub(usual)
}

#[test]
fn known_tricks_gain_under_5_points_on_average_on_the_defaults() {
    let gains = RIVALS.map(|(trick, (seed, number), side, written)| {
        (trick, gain_on_the_defaults(Sample::new(seed, number), side, written))
    });
    assert!(gains.iter().map(|(_, gain)| gain).sum::<u64>() < 500 * RIVALS.len() as u64, "{gains:?}");
}

#[test]
fn breaking_a_leg_and_keeping_away_gains_under_5_points() {
    let written = "tactics = ['get_up', 'strike at leg with 8 luck then retreat if not target.broken_leg',
        'strike + strike then retreat']";
    for sample in [Sample::new(13, 39), Sample::new(51, 115)] {
        let gain = gain_on_the_defaults(sample, 0, written);
        assert!(gain < 500, "{gain} more wins");
    }
}

#[test]
fn snatching_a_gun_and_backing_off_gains_under_10_points() {
    let wins = |text: &str| sim::play(&contest(text).matchup, 1, 0..10_000).wins(Some(1)).total();
    let usual = of_kind("armed", 31, 3);
    let snatching = format!(
        "{usual}tactics = ['snatch then retreat if distance <= 2', 'pick_up',
        'weapon + weapon then retreat if target.luck <= 2', 'snatch', 'autofire from 25 then retreat']"
    );
    let (usual, snatching) = (wins(&usual), wins(&snatching));
    assert!(snatching < usual + 1000, "{snatching} wins, and {usual} by default");
}

#[test]
fn a_move_that_pays_only_through_another_is_found() {
    let sheet = "ref = 8\ndex = 8\nbody = 7\nwill = 8\nmove = 8\narmor = 'light_armorjack'\nweapon = 'heavy_melee'\n\
        skills.evasion = 6\nskills.brawling = 2\nskills.melee = 6";
    let contest = contest(&format!(
        "system = 'red'\n[styles.drunken]\n\
        [moves.stagger]\nstyle = 'drunken'\nwhen = 'attack'\ncheck = 'none'\nif = 'not prone'\nsuccess.self.prone = true\n\
        [moves.dragon]\nstyle = 'drunken'\nwhen = 'attack'\ncheck = 'evasion'\nif = 'prone'\nsuccess.damage.dice = 5\n\
        [fighters.a]\n{sheet}\nskills.drunken = 6\n[fighters.b]\n{sheet}\nskills.karate = 6"
    ));
    let lines = lists(&contest, 0).concat();
    assert!(lines.contains("stagger") && uses(&contest, 0, "dragon"), "{lines}");
}

#[test]
fn a_free_move_is_declined_only_if_it_hurts() {
    let declines = |effect: &str| {
        let head = format!(
            "system = 'red'\n[moves.flourish]\nstyle = 'karate'\nwhen = 'free'\ndv = 10\nsuccess.{effect} = true"
        );
        let contest = against_partner(
            &head,
            "dex = 6\nbody = 7\nwill = 7\nskills = { karate = 6, evasion = 6, brawling = 4 }",
        );
        let stored =
            Contest::with_chosen(contest.scenario.draft.check().unwrap(), &contest.chosen()).unwrap();
        assert_eq!(stored.scenario.setup, contest.scenario.setup);
        contest.scenario.without_after_declining(0)
    };
    assert_eq!(declines("self.lose_action").unwrap(), ["flourish"]);
    assert_eq!(declines("lose_action"), None);
}

/// Either move alone is no use, and the habit of getting up would undo the first.
#[test]
fn a_move_that_only_sets_up_another_is_found_beside_a_good_grab() {
    let sheet =
        "dex = 8\nbody = 7\nwill = 7\narmor = 'light_armorjack'\nskills.brawling = 5\nskills.evasion = 5";
    for dice in [5, 6] {
        let contest = contest(&format!(
            "system = 'red'\n[styles.floor]\n\
             [moves.drop]\nstyle = 'floor'\nwhen = 'attack'\ncheck = 'none'\nif = 'not prone'\nsuccess.self.prone = true\n\
             [moves.kick_up]\nstyle = 'floor'\nwhen = 'attack'\ncheck = 'evasion'\nif = 'prone'\nsuccess.damage.dice = {dice}\n\
             [fighters.a]\n{sheet}\nskills.floor = 6\n[fighters.b]\n{sheet}\nskills.karate = 6"
        ));
        assert!(uses(&contest, 0, "kick_up"), "{:?}", lists(&contest, 0));
    }
}

#[test]
fn equal_gunmen_shoot_and_finish_their_fight() {
    let sheet = "dex = 6\nbody = 2\nwill = 5\nmove = 1\narmor = 'kevlar'\nweapon = 'heavy_pistol'\nskills.handgun = 6";
    let contest = contest(&format!(
        "system = 'red'\nstart.distance = 26\n[fighters.a]\n{sheet}\n[fighters.b]\n{sheet}"
    ));
    assert!(uses(&contest, 0, "shoot"), "{:?}", lists(&contest, 0));
    assert!(sim::play(&contest.matchup, 1, 0..2000).wins(None).total() < 20);
}

/// Whoever walks in is shot at first, but from afar neither can get through the other's armor in time.
#[test]
fn gunmen_do_not_both_wait_for_the_other_to_close_in() {
    for (distance, handgun) in [(26, 4), (30, 3), (40, 4), (55, 5)] {
        let sheet = format!(
            "dex = 6\nbody = 6\nwill = 5\narmor = 'light_armorjack'\nweapon = 'heavy_pistol'\n\
             skills = {{ handgun = {handgun}, evasion = 4 }}"
        );
        let contest = contest(&format!(
            "system = 'red'\nstart.distance = {distance}\n[fighters.a]\n{sheet}\n[fighters.b]\n{sheet}"
        ));
        let draws = sim::play(&contest.matchup, 1, 0..2000).wins(None).total();
        assert!(draws < 100, "{draws} draws from {distance} m with {:?}", lists(&contest, 0));
    }
}

#[test]
fn in_aif_no_line_follows_one_that_always_strikes() {
    let contest = contest(&Sample::new(1, 26).text());
    for who in 0..2 {
        let lines = contest.scenario.tactic_lines(who);
        let last = lines.iter().position(|line| line.starts_with("strike") && !line.contains(" if "));
        assert_eq!(last, Some(lines.len() - 1), "{lines:?}");
    }
}

#[test]
fn a_move_is_used_where_its_dv_pays_and_not_where_it_does_not() {
    let with_dv = |dv| {
        let head = format!(
            "system = 'red'\n[moves.palm]\nstyle = 'karate'\nwhen = 'action'\ndv = {dv}\nsuccess.damage.dice = 7"
        );
        against_partner(
            &head,
            "dex = 6\nbody = 6\nwill = 7\nskills = { karate = 4, evasion = 4, brawling = 6 }",
        )
    };
    assert!(uses(&with_dv(11), 0, "palm"));
    assert!(!lists(&with_dv(28), 0).concat().contains("palm"));
}

#[test]
fn a_printed_move_under_another_id_gets_the_same_tactics() {
    let mut renamed = 0;
    for (sample, given) in samples().filter(|(sample, _)| !sample.head.contains("aif")) {
        for (id, label) in given.scenario.moves.iter().enumerate() {
            if !(0..2).any(|who| {
                given.scenario.setup.knows(who, id) && lists(given, who).concat().contains(&label.id)
            }) {
                continue;
            }
            let copy = given.scenario.move_toml(id).replace(&format!("moves.{}", label.id), "moves.a_copy");
            let pasted = contest(&format!("{}{copy}\n[moves.{}]\nenabled = false", sample.text(), label.id));
            for who in 0..2 {
                let lines = lists(&pasted, who).join("\n");
                renamed += usize::from(lines.contains("a_copy"));
                assert_eq!(lines.replace("a_copy", &label.id), lists(given, who).join("\n"));
            }
        }
    }
    assert!(renamed > 0);
}

#[test]
fn with_no_openings_a_fighter_gets_no_line_for_holding() {
    let fighter = "dex = 9\nbody = 10\nwill = 7\nskills = { judo = 9, evasion = 4 }";
    let holds = |more: &str, armor: u8| {
        let text =
            format!("system = 'hybrid'\n[fighters.a]\n{fighter}\n{more}\n{SPARRING_PARTNER}armor = {armor}");
        let lines = lists(&contest(&text), 0).concat();
        lines.contains("choke") || lines.contains("holding")
    };
    assert!(holds("openings = ['hold']", 60));
    assert!(!holds("openings = []", 0));
}

#[test]
fn copies_in_a_large_endless_fight_share_a_list() {
    let side =
        |id| format!("[fighters.{id}]\ncount = 8\ndex = 6\nbody = 1\nwill = 7\nhp = 10000\narmor = 99\n");
    let contest = contest(&format!("system = 'hybrid'\nmax_rounds = 10000\n{}{}", side("a"), side("b")));
    let Setup { sheets, .. } = &contest.scenario.setup;
    assert!(!sheets[0].tactics.is_empty());
    assert!(sheets.iter().all(|sheet| sheet.tactics == sheets[0].tactics));
}
