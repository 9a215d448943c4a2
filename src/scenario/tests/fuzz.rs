//! Whatever is typed, there is no panic, and whatever is accepted can be written out, read back and played.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::params::Kind;
use super::*;

const RICH: &str = r#"system = "hybrid"
max_rounds = 8
versus = ["mei", "guard"]
rules = { dv_special = 13, futile_ratio = 0.25 }
start = { first = "mei", restraint = { kind = "hold", holders = ["guard_1"], victim = "mei" } }
styles.boxing.name = "Boxing"

[moves.jab]
style = "boxing"
when = "attack"
if = "not (prone or hp < 3) and rules.defeat == 'down'"
check = "evasion"
success = { damage = { dice = 2 }, modifier = { amount = -1 } }

[fighters.mei]
dex = 8
body = 6
will = 8
skills = { boxing = 6, judo = 3 }
tactics = ["escape", "jab + strike with 1 luck if target.armed", "strike at head"]
openings = ["joint_lock if round > 1"]

[fighters.guard]
like = "mei"
count = 2
armor = "kevlar"
weapon = "heavy_melee"

[[expect]]
metric = "rounds"
max = 9
when = { "rules.dv_special" = 15 }
"#;

const ROSTER: &str = "Cast\nid,Name,dex,body,will,karate,armor,Head SP,weapon,tactics\n\
                      mei,\"Mei, M\",8,6,7,6,kevlar,2,,get_up; strike\nox,Ox,5,9,6,,11,,{ dice = 2 },\n";

const SCRAPS: [&str; 30] = [
    "\"", "'", "“", "”", "[", "]", "{", "}", "=", ",", ";", ".", "\n", "\r", "\\", "#", "-", "0", "9999",
    "1e999", "nan", " ", "\u{a0}", "é", "田", "\u{1b}", "\0", "none", "sep=", "\"\"\"",
];

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn is_harmless(problem: &Problem) -> bool {
    !problem.render(false).chars().any(|c| c.is_control() && c != '\n')
}

fn survives(loaded: Result<Draft, Error>) {
    match loaded.and_then(|draft| draft.check()) {
        Err(error) => {
            assert!(!error.problems().is_empty() && error.problems().iter().all(is_harmless), "{error:?}")
        }
        Ok(first) => {
            assert!(first.warnings().iter().all(is_harmless));
            let json = first.draft.to_json().to_string();
            assert_eq!(draft(&json).to_json().to_string(), json);
            assert_eq!(scenario(&json).resolved(), first.resolved());
            assert_eq!(scenario(&first.draft.to_toml()).setup, first.setup);
            let tally = crate::sim::play(&Matchup::new(first.setup), 1, 0..4);
            assert_eq!(tally.duels().total(), 4);
        }
    }
}

/// The text with a few stretches cut out and scraps put in.
fn damaged(text: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec((any::<Index>(), 0..6usize, select(&SCRAPS[..])), 1..4).prop_map(move |edits| {
        let mut letters: Vec<char> = text.chars().collect();
        for (at, cut, scrap) in edits {
            let at = at.index(letters.len());
            letters.splice(at..(at + cut).min(letters.len()), scrap.chars());
        }
        letters.into_iter().collect()
    })
}

/// Every path of `RICH`, each with values at and past the edges of what it takes.
fn assignments(kind: Kind, path: &str) -> Vec<String> {
    let within = |key: &str, kind| assignments(kind, format!("{path}.{key}").trim_start_matches('.'));
    let texts = |values: &[&str]| values.iter().map(|value| value.to_string()).collect::<Vec<_>>();
    let values = match kind {
        Kind::Int(_, _) if path == "max_rounds" => texts(&["1", "30"]),
        Kind::Int(least, most) => {
            vec![least.to_string(), most.to_string(), "2".into(), "rules.aim_penalty".into()]
        }
        Kind::Number(least, most) => vec![least.to_string(), most.to_string()],
        Kind::Bool => texts(&["true", "false"]),
        Kind::Choice(choices) => texts(&choices()[..2]),
        Kind::Armor | Kind::Weapon => texts(&kind.presets()[..2]),
        _ => texts(&["mei", "{}"]),
    };
    let (ids, each) = match kind {
        Kind::Map(_, &each) => (&["mei", "guard", "guard_2", "jab", "iron_grip", "boxing"][..], each),
        _ => (&[][..], kind),
    };
    let ids = ids.iter().filter(|id| draft(RICH).canonical("", &format!("{path}.{id}")).is_ok());
    (values.into_iter().chain(["none".into()]).map(|value| format!("{path}={value}")))
        .chain(kind.params().iter().flat_map(|param| within(param.name, param.kind)))
        .chain(ids.flat_map(|id| within(id, each)))
        .collect()
}

fn conditions() -> impl Strategy<Value = Condition> {
    let whose = || select(&[Whose::Own, Whose::Target][..]);
    let in_hybrid = || select(Quantity::ALL).prop_filter("aif only", |&each| each != Quantity::DefenseDice);
    let fact = || (whose(), in_hybrid()).prop_map(|(whose, quantity)| Operand::Fact(whose, quantity));
    let operand = prop_oneof![fact(), (-400..400).prop_map(|n| Operand::Number(f64::from(n) / 10.0))];
    let leaf = prop_oneof![
        (whose(), select(Flag::ALL)).prop_map(|(whose, flag)| Condition::Is(whose, flag)),
        (whose(), select(Injury::ALL)).prop_map(|(whose, injury)| Condition::Has(whose, injury)),
        (fact(), select(Comparison::ALL), operand)
            .prop_map(|(left, how, right)| Condition::Compare(left, how, right)),
    ];
    leaf.prop_recursive(4, 16, 3, |inner| {
        prop_oneof![
            inner.clone().prop_map(|inner| Condition::Not(inner.into())),
            prop::collection::vec(inner.clone(), 2..4).prop_map(Condition::All),
            prop::collection::vec(inner, 2..4).prop_map(Condition::Any),
        ]
    })
}

fn actions() -> impl Strategy<Value = Action> {
    let attack = || select(&Attack::ALL[..Attack::Autofire as usize]).prop_map(Technique::Attack);
    prop_oneof![
        Just(Action::Single(Technique::Attack(Attack::Autofire), None)),
        (attack(), prop::option::of(select(Aim::ALL))).prop_map(|(attack, aim)| Action::Single(attack, aim)),
        (attack(), prop_oneof![attack(), Just(Technique::Move(9))])
            .prop_map(|(first, second)| Action::Pair(first, second)),
        (4..10usize).prop_map(|id| Action::Single(Technique::Move(id), None)),
        select(Maneuver::ALL).prop_map(Action::Other),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_line_prints_as_text_that_reads_back_to_it(action in actions(), luck in 0..3, from in prop::option::of(2..30), retreats: bool, condition in conditions()) {
        let from = if action.only_shoots() { from } else { None };
        let (scenario, tactic) = (scenario(RICH), Tactic { action, luck, dice: None, from, retreats, condition });
        prop_assert_eq!(scenario.parse_tactic(&scenario.tactic_text(&tactic)).unwrap(), tactic);
    }

    #[test]
    fn any_line_is_read_or_refused(line in damaged("jab + strike with 2 luck if not (target.hp <= -1.5 or rules.defeat != 'dead')")) {
        survives(draft(RICH).with([&Change::from_json("--set", "fighters.mei.tactics", &json!([line]))]));
    }

    #[test]
    fn any_path_is_followed_or_refused(change in damaged("fighters.guard_2.weapon={ dice = 2, kind = 'pistol' }")) {
        survives(Change::parse("--set", &change).and_then(|change| {
            let _ = draft(RICH).get(change.path());
            draft(RICH).with([&change])
        }));
    }

    #[test]
    fn any_values_are_played_or_refused(changes in prop::collection::vec(select(assignments(params::ROOT, "")), 1..10)) {
        // Each change is kept only if the scenario stays valid, so that most cases are played.
        let mut kept = draft(RICH);
        for change in changes.iter().map(|change| Change::parse("--set", change).unwrap()) {
            match kept.with([&change]).and_then(|draft| draft.check()) {
                Ok(scenario) => {
                    let was_dropped = scenario.draft.warnings().len() > kept.warnings().len();
                    prop_assert!(was_dropped || scenario.draft.get(change.path()).is_ok(), "{change}");
                    kept = scenario.draft;
                }
                Err(error) => survives(Err(error)),
            }
        }
        survives(Ok(kept));
    }

    #[test]
    fn any_file_is_read_or_refused(text in damaged(RICH)) {
        survives(Draft::from_text("duel.toml", &text));
    }

    #[test]
    fn any_roster_is_read_or_refused(text in damaged(ROSTER)) {
        survives(Draft::from_text("cast.csv", &text).and_then(|cast| cast.with([&Change::new("--system", "system", "red")])));
    }

    #[test]
    fn any_bytes_are_read_or_refused(at in any::<Index>(), bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        let mut book = super::rosters::sample_workbook();
        let at = at.index(book.len());
        book.iter_mut().skip(at).zip(&bytes).for_each(|(old, new)| *old = *new);
        for (name, bytes) in [("cast.xlsx", &book), ("duel.toml", &bytes)] {
            survives(Draft::from_file(std::path::Path::new(name), bytes));
        }
    }
}
