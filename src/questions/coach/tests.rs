use super::*;
use crate::sim;
use crate::study::samples::contest;

/// Two with no LUCK, gear, styles or injuries. `a` is a poor wrestler, so all that it can usefully do is punch.
fn boxers(tactics: &str) -> Contest {
    contest(&format!(
        "system = 'red'\nrules.critical_injuries = false\n\
        [fighters.a]\ndex = 6\nbody = 7\nwill = 5\nhp = 15\nskills.evasion = 8\ntactics = {tactics}\n\
        [fighters.b]\ndex = 6\nbody = 7\nwill = 5\nhp = 15\nskills.brawling = 8\ntactics = ['escape', 'punch + punch']"
    ))
}

fn gain(coaching: &Coaching) -> crate::stats::Estimate {
    coaching.gains(20_000, &()).unwrap()[0].gain
}

#[test]
fn given_wait_it_finds_its_way_to_attacking() {
    let coaching = fighters(boxers("['wait']"), &[0], &());
    assert_eq!(coaching.after.scenario.tactic_lines(0), ["punch + punch"]);
    assert!(gain(&coaching).low > 0.4);
}

#[test]
fn it_drops_a_line_that_hurts_and_those_that_do_nothing() {
    let coaching = fighters(boxers("['get_up', 'grab if round == 1', 'punch + punch', 'punch']"), &[0], &());
    assert_eq!(coaching.after.scenario.tactic_lines(0), ["punch + punch"]);
    assert!(gain(&coaching).low > 0.1);
}

#[test]
fn given_the_best_list_of_an_exhaustive_search_it_claims_no_gain() {
    let lines = [
        "punch",
        "punch + punch",
        "punch at head",
        "punch at leg",
        "grab",
        "choke",
        "throw",
        "release",
        "wait",
    ];
    let lists = lines
        .iter()
        .flat_map(|first| lines.iter().flat_map(move |second| lines.map(|third| [*first, *second, third])));
    let mut setup = boxers("[]").scenario.setup;
    let scenario = boxers("[]").scenario;
    let wins = |list: &[&str; 3]| {
        setup.sheets[0].tactics = list.iter().map(|line| scenario.parse_tactic(line).unwrap()).collect();
        sim::play(&crate::rules::Matchup::new(setup.clone()), 1, 0..1000).wins(Some(0)).total()
    };
    let best = lists.max_by_key(wins).unwrap();
    let coaching = fighters(boxers(&format!("{best:?}")), &[0], &());
    assert!(!coaching.changed_anything(), "{:?}", coaching.after.scenario.tactic_lines(0));
    assert_eq!(coaching.pruned.unwrap().tactics.len(), 1);
}

#[test]
fn it_finds_a_grab_and_the_choke_that_makes_it_pay() {
    let text = "system = 'red'\n[fighters.a]\ndex = 8\nbody = 4\nwill = 7\nskills.brawling = 6\ntactics = ['punch']\n\
        [fighters.b]\ndex = 6\nbody = 11\nwill = 7\narmor = 30\ntactics = ['escape', 'punch + punch']";
    let lines = fighters(contest(text), &[0], &()).after.scenario.tactic_lines(0).join("\n");
    assert!(lines.contains("grab") && lines.contains("choke"), "{lines}");
}

#[test]
fn it_spends_luck_that_was_lying_idle() {
    let mut scenario = boxers("['punch + punch']").scenario;
    scenario.setup.sheets[0].luck = 6;
    let coaching = fighters(Contest::new(scenario), &[0], &());
    assert!(coaching.after.scenario.setup.sheets[0].tactics.iter().any(|line| line.luck > 0));
    assert!(gain(&coaching).low > 0.03);
}

#[test]
fn sides_coached_in_turn_settle_where_neither_gains() {
    let coaching = all(boxers("['wait']"), &());
    assert_eq!(coaching.ending, Ending::Settled);
    assert!(coaching.changed_anything());
    assert!(!all(coaching.after, &()).changed_anything());
}

#[test]
fn the_sides_take_the_same_turns_whichever_is_written_first() {
    let sheet = "dex = 6\nbody = 7\nwill = 5\nhp = 10\ntactics = ['punch']";
    let fighters = [format!("[fighters.a]\n{sheet}\nluck = 2\n"), format!("[fighters.b]\n{sheet}\n")];
    let turns = |seats: [usize; 2]| -> Vec<_> {
        let text = format!("system = 'red'\n{}{}", fighters[seats[0]], fighters[seats[1]]);
        let told = |turn: Turn| (seats[turn.side], turn.gain, Plan::of(&turn.setup.sheets[turn.side]));
        all(contest(&text), &()).turns.into_iter().map(told).collect()
    };
    let as_written = turns([0, 1]);
    assert!(as_written.len() >= 2, "both can gain");
    assert_eq!(turns([1, 0]), as_written);
}

/// Replies in which each side's choice stands as its LUCK, and gains more the higher it is.
fn scripted(choose: fn(usize, [i32; 2]) -> i32) -> (Vec<Turn>, Ending) {
    let first = boxers("[]").scenario.setup;
    take_turns(0, |turns, side| {
        let mut setup = turns.last().map_or(&first, |turn| &turn.setup).clone();
        let choice = choose(side, [setup.sheets[0].luck, setup.sheets[1].luck]);
        setup.sheets[side].luck = choice;
        Some(Turn { side, gain: 0.1 + (choice + side as i32) as f32 / 100.0, setup })
    })
}

#[test]
fn rock_paper_scissors_is_a_cycle_and_keeps_the_lists_that_leave_least_to_gain() {
    let (turns, ending) = scripted(|side, choices| (choices[1 - side] + 1) % 3);
    assert_eq!(ending, Ending::Cycle(6));
    let kept = &turn_to_keep(&turns, ending).unwrap().setup;
    assert_eq!([kept.sheets[0].luck, kept.sheets[1].luck], [1, 2]);
}

#[test]
fn replies_that_never_repeat_are_unsettled() {
    let (turns, ending) = scripted(|side, choices| choices[1 - side] + 1);
    assert_eq!((turns.len(), ending), (MOST_TURNS, Ending::Unsettled));
}

#[test]
fn a_stopped_search_gives_nothing() {
    struct Stopped;
    impl Monitor for Stopped {
        fn should_stop(&self) -> bool {
            true
        }
    }
    assert!(first(boxers("['wait']"), &Stopped).is_none());
}
