//! All that one `tournament` command plays, whole or a part at a time.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::habits::Habits;
use crate::questions::coach::{self, Ending, Uncounted};
use crate::scenario::{Cast, Error, Expectation};
use crate::sim::{Monitor, Results};
use crate::study::Contest;
use crate::study::expect::{Judgement, Tests};
use crate::study::metric::{Format, Metric};
use crate::study::pairings::{Pair, Scores, check, contest, pair_count, pairs, play_pairs};
use crate::study::shard::Part;
use crate::study::style_share::StyleShares;

/// The flags that the scenario does not hold. Shards store them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Options {
    /// Whether an undecided test counts as unmet.
    pub strict: bool,
    /// Whether each pair is coached first.
    #[serde(default)]
    pub coach: bool,
}

pub struct Tournament {
    pub options: Options,
    /// The cast as written, then as each `when` of its tests changes it. With `coach`, last comes the cast uncoached.
    pub(super) heats: Vec<Heat>,
    tests: Tests,
}

/// One round of all against all.
pub(super) struct Heat {
    pub cast: Cast,
    is_coached: bool,
}

/// What came of a tournament, or of a part of it.
pub struct Played {
    /// By heat.
    pub(super) scores: Vec<Scores>,
    /// In the first heat.
    pub(super) habits: Habits,
    /// Its pairs whose coaching never settled.
    pub(super) restless: BTreeSet<Pair>,
    /// In the first heat.
    pub(super) styles: StyleShares,
}

impl Tournament {
    /// Fails if any of it cannot be played or judged.
    pub fn new(mut cast: Cast, options: Options) -> Result<Self, Error> {
        if !cast.is_open() {
            // This file describes a duel too, and the tests of that are for `run`.
            let everyone = &cast.everyone;
            let is_for_run = |test: &Expectation| {
                Metric::parse(&test.metric, &test.origin, everyone, Format::Duel).is_ok()
            };
            cast.everyone.expectations =
                everyone.expectations.iter().filter(|test| !is_for_run(test)).cloned().collect();
        }
        let (tests, seed) = (Tests::new(&cast.everyone, Format::Tournament)?, cast.everyone.seed);
        let mut heats = vec![Heat { cast, is_coached: options.coach }];
        for draft in tests.drafts() {
            let mut cast = draft.cast()?;
            cast.everyone.seed = seed;
            heats.push(Heat { cast, is_coached: options.coach });
        }
        if options.coach {
            heats.push(Heat { cast: heats[0].cast.clone(), is_coached: false });
        }
        heats.iter().try_for_each(|heat| check(&heat.cast))?;
        Ok(Tournament { options, heats, tests })
    }

    pub fn cast(&self) -> &Cast {
        &self.heats[0].cast
    }

    /// How many duels a part has in all.
    pub fn duels(&self, part: Part) -> u64 {
        let shares = self.heats.iter().flat_map(|heat| self.share(heat, part));
        shares.fold(0, |sum, (_, duels)| sum.saturating_add(duels.end - duels.start))
    }

    /// A part takes a stretch of all pairs' duels laid end to end. So few pairs' tactics are chosen twice, and a few
    /// pairs still fill many machines.
    pub(super) fn share(&self, heat: &Heat, part: Part) -> Vec<(Pair, Range<u64>)> {
        let (sides, each) = (heat.cast.everyone.sides.len(), self.cast().everyone.duels);
        let stretch = part.share(pair_count(sides) as u64 * each);
        let within = |edge: u64, start: u64| edge.saturating_sub(start).min(each);
        (pairs(sides).zip(0..))
            .map(|(pair, place)| {
                (pair, within(stretch.start, place * each)..within(stretch.end, place * each))
            })
            .filter(|(_, duels)| !duels.is_empty())
            .collect()
    }

    /// Of no duels, and ready for what the tests will ask.
    pub(super) fn blank_scores(&self, heat: &Heat) -> Scores {
        Metric::blank_scores(self.tests.metrics(), &heat.cast.everyone)
    }

    /// If the monitor stops it, some duels are missing.
    pub fn play(&self, part: Part, monitor: &dyn Monitor) -> Played {
        let noted = Mutex::new((Habits::default(), BTreeSet::new()));
        let styles = Mutex::new(StyleShares::new(self.cast().everyone.fighters.len()));
        let play = |(index, heat): (usize, &Heat)| {
            let note_styles = |pair: Pair, contest: &Contest, results: &Results| {
                if index == 0 {
                    let places =
                        pair.iter().flat_map(|&side| &heat.cast.everyone.sides[side].fighters).copied();
                    styles.lock().expect("noting does not panic").add(
                        &contest.scenario.setup,
                        results,
                        places,
                    );
                }
            };
            let prepare = |pair| {
                let (mut contest, mut is_settled) = (contest(&heat.cast, pair), true);
                if heat.is_coached {
                    let coaching = coach::all(contest, &Uncounted(monitor));
                    (contest, is_settled) = (coaching.after, coaching.ending == Ending::Settled);
                }
                if index == 0 {
                    let (habits, restless) = &mut *noted.lock().expect("noting does not panic");
                    habits.note(&heat.cast, pair, &contest);
                    restless.extend((!is_settled).then_some(pair));
                }
                contest
            };
            play_pairs(
                &heat.cast,
                self.share(heat, part),
                self.blank_scores(heat),
                monitor,
                prepare,
                note_styles,
            )
        };
        let scores = self.heats.iter().enumerate().map(play).collect();
        let (habits, restless) = noted.into_inner().expect("noting does not panic");
        Played { scores, habits, restless, styles: styles.into_inner().expect("noting does not panic") }
    }

    pub fn judge(&self, played: &Played) -> Judgement {
        let read = |metric: &Metric, heat: usize| {
            metric.of_scores(&self.heats[heat].cast.everyone, &played.scores[heat])
        };
        let mut heat = 0;
        let Ok(judgement) = self.tests.judge::<std::convert::Infallible>(
            |metric| read(metric, 0),
            |_, metrics| {
                heat += 1;
                Ok(metrics.iter().map(|metric| read(metric, heat)).collect())
            },
        );
        judgement
    }
}
