use std::ops::Range;

use crate::scenario::Cast;
use crate::scenario::Draft;
use crate::sim;
use crate::study::Contest;
use crate::study::pairings::{Scores, duel, pairs, play_pairs};

/// Strikers who differ only in DEX.
fn strikers(dexes: &[u32], seed: u64) -> Cast {
    let fighter = |(index, dex)| {
        format!(
            "fighters.f{index} = {{ dex = {dex}, body = 7, will = 4, skills = {{ karate = 5, evasion = 4 }}, \
             tactics = ['strike + strike'] }}\n"
        )
    };
    let fighters: String = dexes.iter().enumerate().map(fighter).collect();
    Draft::from_text("cast", &format!("system = 'red'\nseed = {seed}\n{fighters}")).unwrap().cast().unwrap()
}

fn play(cast: &Cast, duels: Range<u64>) -> Scores {
    let sides = cast.everyone.sides.len();
    let all = pairs(sides).map(|pair| (pair, duels.clone())).collect();
    play_pairs(
        cast,
        all,
        Scores::new(sides, pairs(sides)),
        &(),
        |pair| Contest::new(duel(cast, pair)),
        |_, _, _| {},
    )
}

#[test]
fn a_pair_plays_the_duels_of_its_own_run_and_a_score_is_the_mean_over_opponents() {
    let cast = strikers(&[5, 6, 8], 3);
    let scores = play(&cast, 0..3000);
    let alone = sim::play(&Contest::new(duel(&cast, [0, 2])).matchup, 3, 0..3000);
    assert_eq!(scores.record(2, 0).wins, alone.wins(Some(1)).total());
    assert_eq!(scores.record(0, 2).wins, alone.wins(Some(0)).total());

    let against =
        |opponent| scores.record(1, opponent).score_at(crate::stats::Confidence::USUAL).unwrap().value;
    let score = |side| scores.score(side).value().unwrap();
    assert!((score(1) - (against(0) + against(2)) / 2.0).abs() < 1e-12);
    let only = |opponents: &[usize]| scores.against(1, opponents).unwrap();
    assert!([0, 2].iter().all(|&other| (only(&[other]).value().unwrap() - against(other)).abs() < 1e-12));
    assert_eq!(only(&[0, 2]).estimate(), scores.score(1).estimate());
    assert_eq!(scores.spread().value().unwrap(), score(2) - score(0));
}

#[test]
fn parts_add_up_to_the_whole() {
    let cast = strikers(&[5, 6, 8], 1);
    let mut parts = play(&cast, 0..333);
    parts.merge(&play(&cast, 333..1000));
    assert_eq!(parts, play(&cast, 0..1000));
}

#[test]
fn in_an_even_cast_intervals_cover_a_score_of_a_half_and_a_spread_of_nothing() {
    let played: Vec<Scores> = (0..200).map(|seed| play(&strikers(&[6; 4], seed), 0..256)).collect();
    let misses = |figure: &dyn Fn(&Scores) -> crate::stats::Figure, truth| {
        played.iter().filter(|scores| !figure(scores).estimate().unwrap().contains(truth)).count()
    };
    assert!(misses(&Scores::spread, 0.0) <= 10);
    assert!((2..=17).contains(&misses(&|scores| scores.score(0), 0.5)));
    assert!((2..=17).contains(&misses(&|scores| scores.against(2, &[0, 1]).unwrap(), 0.5)));
}

#[test]
fn a_small_run_without_a_tally_has_the_counts_of_one_with_it_in_every_lane() {
    let matchup = Contest::new(duel(&strikers(&[5, 6], 3), [0, 1])).matchup;
    for duels in [0..1, 70..100, 5..1000] {
        let tally = sim::play(&matchup, 3, duels.clone());
        assert_eq!(sim::Results::play(&matchup, 3, duels, &()), sim::Results::of(&matchup, &tally));
    }
}
