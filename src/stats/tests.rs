use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::*;

fn spread(total: u64) -> Counts {
    Counts::from_fn(|lane| total / 64 + u64::from((lane as u64) < total % 64))
}

fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not {expected}");
}

struct Coin(Xoshiro256PlusPlus);

impl Coin {
    fn shows(&mut self, chance: f64) -> bool {
        (self.0.next_u64() as f64) < chance * u64::MAX as f64
    }

    /// The sums of `K` counts over `units` observations.
    fn sample<const K: usize>(
        &mut self,
        units: usize,
        mut observe: impl FnMut(&mut Self) -> [u64; K],
    ) -> [Counts; K] {
        let mut lanes = [[0; LANES]; K];
        for unit in 0..units {
            lanes.iter_mut().zip(observe(self)).for_each(|(counts, count)| counts[unit % LANES] += count);
        }
        lanes.map(|counts| Counts::from_fn(|lane| counts[lane]))
    }
}

/// The share of 2,000 samples whose interval holds the truth.
fn coverage(truth: f64, mut figure: impl FnMut(&mut Coin) -> Figure) -> f64 {
    let mut coin = Coin(Xoshiro256PlusPlus::seed_from_u64(7));
    (0..2000).filter(|_| figure(&mut coin).estimate().is_none_or(|estimate| estimate.contains(truth))).count()
        as f64
        / 2000.0
}

#[test]
fn quantiles_match_the_tables() {
    assert_near(Confidence::USUAL.z(), 1.959964, 1e-6);
    assert_near(Confidence::USUAL.t(63), 1.998341, 1e-5);
    assert_near(Confidence::USUAL.t(1), 12.7062, 1e-3);
    assert_near(Confidence::corrected_for(50).z(), 3.290527, 1e-6);
}

#[test]
fn a_rate_takes_wilsons_interval() {
    let estimate = Figure::rate(&spread(81), &spread(263)).estimate().unwrap();
    assert_near(estimate.low, 0.2553, 5e-5);
    assert_near(estimate.high, 0.3662, 5e-5);
    let never = Figure::rate(&Counts::ZERO, &spread(20)).estimate().unwrap();
    assert_eq!(never.low, 0.0);
    assert_near(never.high, 0.1611, 5e-5);
}

#[test]
fn one_case_is_no_surer_than_its_exact_chance_when_many_intervals_must_hold() {
    let sure = |seen| {
        Figure::rate(&spread(seen), &spread(1000)).estimate_at(Confidence::corrected_for(100)).unwrap()
    };
    // At this rate, one case or more in 1,000 comes once in 4,000 tries.
    assert_near(sure(1).low, 0.025 / 100.0 / 1000.0, 1e-10);
    assert_near(1.0 - sure(999).high, 0.025 / 100.0 / 1000.0, 1e-10);
    assert!(sure(1).low < sure(2).low && sure(2).low < sure(3).low && sure(3).low < sure(4).low);
}

#[test]
fn variants_that_never_differed_differ_by_zero_give_or_take_three_point_seven_in_n() {
    let figure = Figure::rate(&spread(400), &spread(1000));
    let difference = figure.minus(&figure).estimate().unwrap();
    assert_eq!(difference.value, 0.0);
    assert_near(difference.high, 3.7e-3, 2e-5);
    assert_eq!(difference.low, -difference.high);
}

#[test]
fn nothing_measured_gives_no_estimate_and_one_observation_no_bound() {
    assert_eq!(Figure::share(&Counts::ZERO, &Counts::ZERO).estimate(), None);
    let one = Figure::mean(&(spread(1) * 5), &spread(1)).estimate().unwrap();
    assert_eq!((one.low, one.value, one.high), (0.0, 5.0, f64::INFINITY));
}

#[test]
fn a_clustered_share_is_covered_95_times_in_100() {
    // Ten attempts a duel, all of which succeed or fail together: Wilson's interval alone would cover 46%.
    let covered = coverage(0.3, |coin| {
        let [part, whole] = coin.sample(640, |coin| [10 * u64::from(coin.shows(0.3)), 10]);
        Figure::share(&part, &whole)
    });
    assert_near(covered, 0.95, 0.015);
}

#[test]
fn a_paired_difference_is_covered_95_times_in_100() {
    let covered = coverage(0.1, |coin| {
        let [before, after, duels] = coin.sample(2000, |coin| {
            let won = coin.shows(0.5);
            [won.into(), (won || coin.shows(0.2)).into(), 1]
        });
        Figure::rate(&after, &duels).minus(&Figure::rate(&before, &duels))
    });
    assert_near(covered, 0.95, 0.015);
}

#[test]
fn rare_events_and_small_samples_are_covered_at_least_94_times_in_100() {
    for (units, chance) in [(1000, 0.001), (1000, 0.005), (1000, 0.02), (10, 0.4), (100, 0.5)] {
        let sample = |coin: &mut Coin| coin.sample(units, |coin| [coin.shows(chance).into(), 1]);
        let mean = coverage(chance, |coin| {
            let [total, all] = sample(coin);
            Figure::mean(&total, &all)
        });
        let difference = coverage(chance, |coin| {
            let [total, all] = sample(coin);
            Figure::rate(&total, &all).minus(&Figure::rate(&Counts::ZERO, &all))
        });
        assert!(mean >= 0.94 && difference >= 0.94, "{units} at {chance}: {mean}, {difference}");
    }
}

#[test]
fn survival_sees_through_other_ways_to_leave() {
    // Each step a quarter meet the event, and then three in ten of the rest leave some other way.
    let covered = coverage(0.75 * 0.75 * 0.75, |coin| {
        let counts = coin.sample(1500, |coin| {
            let (mut steps, mut present) = ([0; 6], true);
            for step in steps.chunks_mut(2) {
                let event = present && coin.shows(0.25);
                step.copy_from_slice(&[event.into(), present.into()]);
                present &= !event && !coin.shows(0.3);
            }
            steps
        });
        let steps: Vec<_> = counts.chunks(2).map(|step| (step[0], step[1])).collect();
        survival(&steps).pop().unwrap()
    });
    assert_near(covered, 0.95, 0.015);
}
