//! `cargo test --profile quick --lib large_casts_against -- --ignored --nocapture` measures what the short searches cost.

use super::*;
use crate::scenario::{Cast, Draft};
use crate::sim;
use crate::study::playbook::{Playbook, Searches};
use crate::study::samples::{Sample, Spread};

const DEPTHS: [Depth; 3] = [Depth::Quick, Depth::Rough, Depth::Glance];

/// Each sheet comes with the number that is its name.
fn cast(system: &str, sheets: impl IntoIterator<Item = (usize, String)>) -> Cast {
    let table = |(side, sheet)| format!("[fighters.f{side}]\nside = 's{side}'\n{sheet}\n");
    let fighters: String = sheets.into_iter().map(table).collect();
    Draft::from_text("test.toml", &format!("system = '{system}'\n{fighters}")).unwrap().cast().unwrap()
}

fn repertoire(cast: &Cast) -> Repertoire {
    let duel = |_, pair| Some(pairings::duel(cast, pair));
    Repertoire::new(cast.everyone.sides.len(), 1, duel, Effort::new(Adapting::Frozen, Searches::ONE), &())
        .unwrap()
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
    cast("red", (0..9).map(|side| (side, sheet(side).to_owned())))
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

/// For each side against each other, the list that it plays. The file has the sheets in this `order`.
fn lists(sheets: &[String], order: &[usize]) -> BTreeMap<Pair, Vec<String>> {
    let cast = cast("red", order.iter().map(|&side| (side, sheets[side].clone())));
    let repertoire = Repertoire { depth: Depth::Glance, ..repertoire(&cast) };
    let each = sim::in_turn(pairings::pairs(sheets.len()).collect(), |pair| {
        let scenario = repertoire.contest(pair, pairings::duel(&cast, pair), &()).scenario;
        [0, 1].map(|side| ([order[pair[side]], order[pair[1 - side]]], scenario.tactic_lines(side)))
    });
    each.into_iter().flatten().collect()
}

#[test]
fn twins_play_alike_and_the_order_of_the_file_changes_no_list() {
    let mut sheets: Vec<String> = (0..4).flat_map(|nth| Sample::new(1, 3 * nth).fighters).collect();
    sheets.push(sheets[2].clone());
    let as_written = lists(&sheets, &[0, 1, 2, 3, 4, 5, 6, 7, 8]);
    for other in (0..8).filter(|&other| other != 2) {
        assert_eq!(as_written[&[2, other]], as_written[&[8, other]], "against {other}");
    }
    assert_eq!(as_written[&[2, 8]], as_written[&[8, 2]]);
    assert_eq!(lists(&sheets, &[4, 8, 3, 7, 2, 6, 1, 5, 0]), as_written);
}

#[test]
fn a_changed_sheet_leaves_every_side_its_partners() {
    let builds = |fifth| {
        let cast = armor_and(fifth);
        Build::of_each(9, |pair| Some(pairings::duel(&cast, pair)))
    };
    assert!(builds(WRESTLER) == builds(&WRESTLER.replace("dex = 6", "dex = 7")));
}

#[test]
#[ignore = "takes minutes, and reports rather than asserts"]
fn large_casts_against_a_full_search_of_each_pair() {
    const SEED: u64 = 101;
    const SIDES: usize = 16;
    let mut by_cast = Vec::new();
    for (first, system) in (0..6).zip(["red", "hybrid", "aif"].into_iter().cycle()) {
        let sheets = (0..).flat_map(|nth| Sample::new(SEED + first, first + 3 * nth).fighters);
        let cast = cast(system, sheets.take(SIDES).enumerate());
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
