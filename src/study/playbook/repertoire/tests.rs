//! `cargo test --profile quick --lib large_casts_against -- --ignored --nocapture` measures what the short searches cost.

use super::*;
use crate::scenario::{Cast, Draft};
use crate::sim;
use crate::study::playbook::Playbook;
use crate::study::samples::{Sample, Spread};

const DEPTHS: [Depth; 3] = [Depth::Quick, Depth::Rough, Depth::Glance];

fn cast(system: &str, sheets: impl IntoIterator<Item = String>) -> Cast {
    let table = |(side, sheet)| format!("[fighters.f{side}]\nside = 's{side}'\n{sheet}\n");
    let fighters: String = sheets.into_iter().enumerate().map(table).collect();
    Draft::from_text("test.toml", &format!("system = '{system}'\n{fighters}")).unwrap().cast().unwrap()
}

fn repertoire(cast: &Cast) -> Repertoire {
    let duel = |_, pair| Some(pairings::duel(cast, pair));
    Repertoire::new(cast.everyone.sides.len(), 1, duel, Effort::new(Adapting::Frozen, 1), &()).unwrap()
}

fn at_each_depth(cast: &Cast) -> [Repertoire; 3] {
    let Repertoire { builds, by_side, effort, .. } = repertoire(cast);
    DEPTHS.map(|depth| Repertoire {
        builds: builds.clone(),
        by_side: by_side.clone(),
        by_pair: BTreeMap::new(),
        depth,
        effort,
    })
}

/// The first side's, in points. A draw counts a half.
fn score(contest: &Contest) -> f64 {
    let tally = sim::play(&contest.matchup, 1, 0..10_000);
    50.0 + (tally.wins(Some(0)).total() as f64 - tally.wins(Some(1)).total() as f64) / 200.0
}

const ARMORED: &str = "dex = 2\nbody = 10\nwill = 10\narmor = 'metalgear'";
const WRESTLER: &str = "dex = 6\nbody = 4\nwill = 2\nskills = { brawling = 9 }\ntactics = ['punch + punch']";

/// The first side can only choke those in armor. It must strike a wrestler, whom it cannot grab.
fn armor_and(fifth: &str) -> Cast {
    let sheet = |side| match side {
        0 => "dex = 6\nbody = 4\nwill = 6\nskills = { brawling = 3, karate = 10, evasion = 10 }",
        4 => fifth,
        _ => ARMORED,
    };
    cast("red", (0..9).map(|side| sheet(side).to_owned()))
}

#[test]
fn a_pair_finds_the_list_that_no_other_enemy_called_for() {
    let (cast, pair) = (armor_and(ARMORED), [0, 4]);
    let (repertoire, duel) = (repertoire(&cast), pairings::duel(&armor_and(WRESTLER), pair));
    let in_full = score(&Contest::new(duel.clone()));
    let shared = repertoire.page(pair);
    let picks = shared.race([0, 0], &duel, 1_000, 1, &()).picks;
    let without_own = score(&shared.field(picks, duel.clone()).unwrap().contest);
    assert!(without_own < in_full - 20.0, "the shared lists now do: {without_own} and {in_full}");
    for repertoire in at_each_depth(&cast) {
        let with_own = score(&repertoire.contest(pair, duel.clone(), &()));
        assert!((with_own - in_full).abs() < 3.0, "{:?}: {with_own} and {in_full}", repertoire.depth);
    }
}

#[test]
fn an_experiment_starts_from_the_lists_of_a_tournament() {
    let cast = armor_and(WRESTLER);
    let (repertoire, duel) = (repertoire(&cast), |pair| pairings::duel(&cast, pair));
    let pairs = [[0, 1], [0, 4], [4, 8]];
    let in_tournament = pairs.map(|pair| repertoire.contest(pair, duel(pair), &()).chosen());
    let playbook = Playbook::of(repertoire, |pair| Some(duel(pair)), &()).unwrap();
    let picks = |pair| playbook.pick(pair, &duel(pair), &()).picks;
    assert_eq!(
        pairs.map(|pair| playbook.field(pair, picks(pair), duel(pair), &()).contest.chosen()),
        in_tournament
    );
}

/// For each side against each other, the lists that it plays.
fn lists(sheets: &[String]) -> BTreeMap<Pair, Vec<String>> {
    let cast = cast("red", sheets.iter().cloned());
    let repertoire = Repertoire { depth: Depth::Glance, ..repertoire(&cast) };
    let each = sim::in_turn(pairings::pairs(sheets.len()).collect(), |pair| {
        let scenario = repertoire.contest(pair, pairings::duel(&cast, pair), &()).scenario;
        [0, 1].map(|side| ([pair[side], pair[1 - side]], scenario.tactic_lines(side)))
    });
    each.into_iter().flatten().collect()
}

#[test]
fn neither_a_name_nor_a_place_in_the_file_changes_a_list() {
    const SIDES: usize = 9;
    let mut sheets: Vec<String> =
        (0..).flat_map(|nth| Sample::new(1, 3 * nth).fighters).take(SIDES).collect();
    sheets[SIDES - 1] = sheets[2].clone();
    let as_written = lists(&sheets);
    for other in (0..SIDES - 1).filter(|&other| other != 2) {
        assert_eq!(as_written[&[2, other]], as_written[&[SIDES - 1, other]], "twins, against {other}");
    }
    assert_eq!(as_written[&[2, SIDES - 1]], as_written[&[SIDES - 1, 2]], "twins, against each other");

    let old_place = |side: usize| 4 * side % SIDES;
    let shuffled: Vec<String> = (0..SIDES).map(|side| sheets[old_place(side)].clone()).collect();
    for (pair, list) in lists(&shuffled) {
        assert_eq!(list, as_written[&pair.map(old_place)], "{pair:?}");
    }
}

#[test]
#[ignore = "takes minutes, and reports rather than asserts"]
fn large_casts_against_a_full_search_of_each_pair() {
    const SEED: u64 = 101;
    const SIDES: usize = 16;
    let mut by_cast = Vec::new();
    for (first, system) in (0..6).zip(["red", "hybrid", "aif"].into_iter().cycle()) {
        let sheets = (0..).flat_map(|nth| Sample::new(SEED + first, first + 3 * nth).fighters);
        let cast = cast(system, sheets.take(SIDES));
        let repertoires = at_each_depth(&cast);
        by_cast.push(sim::in_turn(pairings::pairs(SIDES).collect(), |pair| {
            let duel = pairings::duel(&cast, pair);
            let in_full = score(&Contest::new(duel.clone()));
            (pair, repertoires.each_ref().map(|it| score(&it.contest(pair, duel.clone(), &())) - in_full))
        }));
    }
    for (nth, depth) in DEPTHS.into_iter().enumerate() {
        let (mut in_pairs, mut in_scores) = (Vec::new(), Vec::new());
        for pairs in &by_cast {
            let mut by_side = [0.0; SIDES];
            for &([one, other], gaps) in pairs {
                in_pairs.push(gaps[nth].abs());
                (by_side[one], by_side[other]) = (by_side[one] + gaps[nth], by_side[other] - gaps[nth]);
            }
            in_scores.extend(by_side.map(|sum| sum.abs() / (SIDES - 1) as f64));
        }
        println!("{depth:?}. Pairs: {}. Sides' scores: {}.", Spread::of(in_pairs), Spread::of(in_scores));
    }
}
