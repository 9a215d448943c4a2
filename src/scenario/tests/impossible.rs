//! Nothing that a warning calls impossible ever happens in a run.
//!
//! Each random scenario gets *probes*: a line of tactics, an opening, and a move for each `when`. A probe's
//! condition is every simple test that the warnings say it can never pass, joined by `or`. So a new fact is tried as
//! soon as it is declared.

use super::*;
use crate::scenario::random::{self, Variety};
use crate::scenario::tree::Node;
use crate::sim;

/// Attacks outside the Action, which the random scenarios seldom have.
const EXTRA_ATTACKS: &str = "
[moves.follow_up]
style = 'brawling'
when = 'free'
order = -1
check = 'evasion'
reach = true
modifier = 9
success.damage.dice = 1
[moves.rising_kick]
style = 'brawling'
when = 'get_up'
order = -1
check = 'evasion'
reach = true
modifier = 9
success.keep_action = true
";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Deed {
    Tactic { fighter: usize, line: usize },
    Opening { fighter: usize, line: usize },
    Move(MoveId),
}

impl Deed {
    fn condition(self, setup: &mut Setup) -> &mut Condition {
        match self {
            Deed::Tactic { fighter, line } => &mut setup.sheets[fighter].tactics[line].condition,
            Deed::Opening { fighter, line } => &mut setup.sheets[fighter].openings[line].condition,
            Deed::Move(id) => &mut std::sync::Arc::make_mut(&mut setup.moves)[id].condition,
        }
    }

    fn times(self, matchup: &Matchup, tally: &sim::Tally) -> u64 {
        let is_it = |&&(who, counted): &&(usize, Counted)| match (self, counted) {
            (Deed::Tactic { fighter, line }, Counted::Tactic(index))
            | (Deed::Opening { fighter, line }, Counted::Opening(index)) => (fighter, line) == (who, index),
            (Deed::Move(id), Counted::Tried(Tried::Technique(Technique::Move(used), _))) => id == used,
            _ => false,
        };
        matchup.counted().iter().filter(is_it).map(|&(who, counted)| tally.times(who, counted).total()).sum()
    }
}

/// What the warnings say can never be used.
fn impossible(scenario: &Scenario) -> Vec<Deed> {
    let warnings = scenario.warnings();
    let never = |at: &Origin| {
        warnings.iter().any(|each| each.origin.is_same_span(at) && each.message.contains("can never"))
    };
    let mut deeds = Vec::new();
    for (fighter, Fighter { node, .. }) in scenario.fighters.iter().enumerate() {
        let lines = |key| node.get(key).map_or(&[][..], Node::items).iter().enumerate();
        let warned = |key| lines(key).filter(|(_, node)| never(&node.origin)).map(|(line, _)| line);
        deeds.extend(warned("tactics").map(|line| Deed::Tactic { fighter, line }));
        deeds.extend(warned("openings").map(|line| Deed::Opening { fighter, line }));
    }
    let moves = scenario.root.node.entries_of("moves").enumerate();
    deeds.extend(moves.filter(|(_, (_, node))| never(&node.key_origin)).map(|(id, _)| Deed::Move(id)));
    deeds
}

fn with_probes(seed: u64) -> (Scenario, Vec<Deed>) {
    let mut text = random::scenario(seed, Variety::ALL)
        .replace("tactics = [", "tactics = ['wait if false', ")
        .replace("openings = [", "openings = ['joint_lock if false', ");
    if draft(&text).system() != Some(System::Aif) {
        text += if seed.is_multiple_of(2) { EXTRA_ATTACKS } else { "" };
        // The warnings know no more of the later moments than of these.
        let moments = When::ALL[..=When::AfterBeingHit as usize].iter().filter(|&&when| when != When::Always);
        for when in moments.map(|when| when.id()) {
            text += &format!(
                "[moves.probe_{when}]\nstyle = 'brawling'\nwhen = '{when}'\norder = 99\ncheck = 'none'\n\
                 if = 'false'\nsuccess.armor_loss = 1\n"
            );
        }
        text = text.replace("'wait if false', ", "'wait if false', 'probe_action', 'probe_attack + punch', ");
    }
    let scenario = scenario(&text);
    let is_probe = |deed: &Deed| match *deed {
        Deed::Tactic { line, .. } | Deed::Opening { line, .. } => line == 0,
        Deed::Move(id) => scenario.moves[id].id.starts_with("probe_"),
    };
    let probes = impossible(&scenario).into_iter().filter(is_probe).collect();
    (scenario, probes)
}

fn simple_tests(scenario: &Scenario) -> Vec<Condition> {
    let setup = &scenario.setup;
    let mut tests = Vec::new();
    for whose in [Whose::Own, Whose::Target] {
        tests.extend(Flag::ALL.iter().map(|&flag| Condition::Is(whose, flag)));
        for &quantity in Quantity::ALL {
            let test = |comparison, number: i32| {
                Condition::Compare(Operand::Fact(whose, quantity), comparison, Operand::Number(number.into()))
            };
            tests.extend([0, 1].map(|least| test(Comparison::Less, least)));
            tests.extend([0, 2, 3, setup.start.distance.max(6)].map(|most| test(Comparison::More, most)));
        }
    }
    // A system has only some of the facts.
    tests.retain(|test| {
        let line = Tactic { condition: test.clone(), ..Action::Other(Maneuver::Wait).into() };
        scenario.parse_tactic(&scenario.tactic_text(&line)).is_ok()
    });
    tests
}

#[test]
fn nothing_that_is_warned_of_as_impossible_ever_happens() {
    let (mut claims, mut lines) = (0, 0);
    for seed in 0..60 {
        let (mut scenario, probes) = with_probes(seed);
        let mut never_true = vec![Vec::new(); probes.len()];
        for test in simple_tests(&scenario) {
            probes.iter().for_each(|probe| *probe.condition(&mut scenario.setup) = test.clone());
            let warned = impossible(&scenario);
            let each = probes.iter().zip(&mut never_true).filter(|(probe, _)| warned.contains(probe));
            each.for_each(|(_, tests)| tests.push(test.clone()));
        }
        for (probe, tests) in probes.iter().zip(never_true) {
            claims += tests.len();
            *probe.condition(&mut scenario.setup) = Condition::Any(tests);
        }
        let matchup = Matchup::new(scenario.setup.clone());
        let tally = sim::play(&matchup, seed, 0..300);
        for deed in impossible(&scenario) {
            lines += usize::from(!probes.contains(&deed));
            let name = if let Deed::Move(id) = deed { scenario.moves[id].id.as_str() } else { "" };
            assert_eq!(
                deed.times(&matchup, &tally),
                0,
                "{deed:?} {name} of seed {seed}:\n{}",
                scenario.draft.to_toml()
            );
        }
    }
    assert!(claims > 10_000 && lines > 100, "only {claims} tests and {lines} lines were called impossible");
}
