//! All that one `tournament` command plays, whole or a part at a time.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::habits::Habits;
use crate::questions::coach::{self, Ending, Uncounted};
use crate::scenario::{Cast, Error, Expectation};
use crate::sim::{Monitor, Results};
use crate::stats::Figure;
use crate::study::expect::{Judgement, Moved, Tests};
use crate::study::metric::{Format, Metric};
use crate::study::pairings::{Pair, Scores, check, duel, pair_count, pairs, play_pairs};
use crate::study::playbook::{Adapting, Effort, Repertoire, Searches};
use crate::study::shard::Part;
use crate::study::style_share::StyleShares;
use crate::study::variants::{Scope, Stance, Tactics, Variant};
use crate::study::{Contest, Stopped, has_open_lists};

/// The flags that the scenario does not hold. Shards store them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Options {
    /// Whether an undecided test counts as unmet.
    pub strict: bool,
    /// Whether each pair is coached first.
    #[serde(default)]
    pub coach: bool,
    /// For the tests that have a `when`. In shards that have none, each heat chose its own default tactics.
    #[serde(default)]
    pub tactics: Option<Adapting>,
    #[serde(default, skip_serializing_if = "Searches::is_one")]
    pub searches: Searches,
}

impl Options {
    pub fn effort(self) -> Effort {
        Effort::new(self.tactics.unwrap_or_default(), self.searches)
    }
}

pub struct Tournament {
    pub options: Options,
    /// The cast as written, then as each `when` of its tests changes it. Last comes the cast uncoached, with
    /// `coach`; or else with the lists that those changes begin from, if any are default. Then all but the
    /// first come again for each further search.
    pub(super) heats: Vec<Heat>,
    tests: Tests,
}

/// One round of all against all.
pub(super) struct Heat {
    pub cast: Cast,
    lists: Lists,
}

/// Where a heat's tactics come from.
#[derive(Clone, Copy, PartialEq)]
enum Lists {
    Usual,
    Coached,
    /// The playbook of the tests that one search made: for the cast as written, and for one of its variants.
    Base {
        search: usize,
    },
    Adapted {
        search: usize,
    },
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
        let has_defaults = |cast: &Cast| has_open_lists(&cast.everyone);
        let is_pooled =
            !options.coach && options.tactics.is_some() && tests.variants() > 0 && has_defaults(&cast);
        let lists = if options.coach { Lists::Coached } else { Lists::Usual };
        let mut heats = vec![Heat { cast, lists }];
        for search in 0..if is_pooled { options.searches.count() } else { 1 } {
            for draft in tests.drafts() {
                let mut cast = draft.cast()?;
                cast.everyone.seed = seed;
                heats.push(Heat { cast, lists: if is_pooled { Lists::Adapted { search } } else { lists } });
            }
            if options.coach || is_pooled {
                let lists = if is_pooled { Lists::Base { search } } else { Lists::Usual };
                heats.push(Heat { cast: heats[0].cast.clone(), lists });
            }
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

    /// The lists that the tests' variants share, if they do, by search.
    fn tactics_of_tests(&self, monitor: &dyn Monitor) -> Result<Option<Vec<Tactics>>, Stopped> {
        let variant = |heat: &Heat| Variant::Tournament(heat.cast.clone());
        let adapted = self.heats.iter().filter(|heat| heat.lists == Lists::Adapted { search: 0 });
        let (adapted, effort): (Vec<Variant>, _) = (adapted.map(variant).collect(), self.options.effort());
        (!adapted.is_empty())
            .then(|| Tactics::search(&variant(&self.heats[0]), Scope::of(adapted), effort, monitor))
            .transpose()
    }

    /// If the monitor stops it, some duels are missing.
    pub fn play(&self, part: Part, monitor: &dyn Monitor) -> Played {
        let noted = Mutex::new((Habits::default(), BTreeSet::new()));
        let styles = Mutex::new(StyleShares::new(self.cast().everyone.fighters.len()));
        let tactics = self.tactics_of_tests(monitor).ok().flatten();
        let play = |(index, heat): (usize, &Heat)| {
            let shared = matches!(heat.lists, Lists::Usual | Lists::Coached)
                .then(|| heat.repertoire(monitor))
                .flatten();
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
                let (duel, mut is_settled) = (duel(&heat.cast, pair), true);
                let mut contest = match (heat.lists, &tactics, &shared) {
                    (Lists::Base { search }, Some(tactics), _) => {
                        Stance::Frozen(&tactics[search..]).contest_of(pair, duel, monitor)
                    }
                    (Lists::Adapted { search }, Some(tactics), _) => {
                        Stance::Adapted(&tactics[search..]).contest_of(pair, duel, monitor)
                    }
                    (.., Some(shared)) => shared.contest(pair, duel, monitor),
                    _ => Contest::watched(duel, monitor),
                };
                if heat.lists == Lists::Coached {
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
        let over_searches = |metric: &Metric, first: usize| {
            let heats = (first..self.heats.len()).step_by(self.tests.variants() + 1);
            Figure::over_repeats(heats.map(|heat| read(metric, heat)).collect())
        };
        let base = self.heats.iter().position(|heat| heat.lists == Lists::Base { search: 0 });
        let is_frozen = !self.options.coach
            && (!has_open_lists(&self.cast().everyone) || self.options.tactics == Some(Adapting::Frozen));
        let moved = |metric: &Metric, heat: usize| {
            let base = base.map_or_else(|| read(metric, 0), |base| over_searches(metric, base));
            let delta = over_searches(metric, heat).minus(&base);
            Moved { frozen: is_frozen.then(|| delta.clone()), delta }
        };
        let mut heat = 0;
        let Ok(judgement) = self.tests.judge::<std::convert::Infallible>(
            |metric| read(metric, 0),
            |_, metrics| {
                heat += 1;
                Ok(metrics.iter().map(|metric| moved(metric, heat)).collect())
            },
        );
        judgement
    }
}

impl Heat {
    /// What the pairs of a large cast pick their default tactics from.
    fn repertoire(&self, monitor: &dyn Monitor) -> Option<Repertoire> {
        let (sides, effort) = (self.cast.everyone.sides.len(), Effort::new(Adapting::Frozen, Searches::ONE));
        let duel = |_, pair| Some(duel(&self.cast, pair));
        Repertoire::is_needed_for(sides).then(|| Repertoire::new(sides, 1, duel, effort, monitor).ok())?
    }
}
