//! A variant that is played in every situation of a range.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Bout, Measured, Stance, Variant};
use crate::scenario::{Change, Draft, Error, Scenario};
use crate::sim::{self, Monitor};
use crate::stats::Figure;
use crate::study::metric::{Format, Metric};
use crate::study::situations::{self, Meeting, Situations, Stage};
use crate::study::{Stopped, try_each};

type Edit = Arc<dyn Fn(Scenario) -> Scenario + Send + Sync>;

/// Every situation that is valid for the scenario as written is valid for it.
#[derive(Clone)]
pub struct Ranged {
    pub situations: Arc<Situations>,
    /// With its own changes and no situation's. Of a tournament, the whole cast.
    pub scenario: Scenario,
    /// What the situations change.
    base: Draft,
    /// Its own changes, which come after the situations'.
    later: Vec<Change>,
    /// For a change that no path can say.
    edit: Option<Edit>,
    /// Every duel of every situation.
    pub(super) bouts: Arc<[Bout]>,
}

impl fmt::Debug for Ranged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} over {}", self.later, self.situations.extent())
    }
}

impl Ranged {
    pub fn as_written(situations: Situations) -> Result<Ranged, Error> {
        let (situations, draft) = (Arc::new(situations.clone()), situations.written.draft);
        Ranged::new(situations, &draft, Vec::new())
    }

    fn new(situations: Arc<Situations>, base: &Draft, later: Vec<Change>) -> Result<Ranged, Error> {
        let scenario = Variant::new(&base.with(&later)?, situations.format)?.scenario().clone();
        let (base, mut bouts) = (base.without_tests(), Vec::new());
        for &situation in &situations.valid {
            let stage = situations.stage_of(&base, situation, &later)?;
            situations::check_sides(stage.everyone(), &scenario)?;
            bouts.extend(stage.meetings().map(|meeting| Bout { situation, meeting }));
        }
        Ok(Ranged { situations, scenario, base, later, edit: None, bouts: bouts.into() })
    }

    pub fn with(&self, changes: &[Change]) -> Result<Ranged, Error> {
        Ranged::new(self.situations.clone(), &self.base, [&self.later, changes].concat())
    }

    /// Another scenario in the same situations, with the same duels.
    pub fn for_other(&self, other: &Draft) -> Result<Ranged, Error> {
        let duels = Change::new("--duels", "duels", &self.scenario.duels.to_string());
        Ranged::new(self.situations.clone(), &other.with([&duels])?, Vec::new())
    }

    /// With each of its duels passed through `edit`.
    pub fn edited(&self, edit: impl Fn(Scenario) -> Scenario + Send + Sync + 'static) -> Ranged {
        Ranged { edit: Some(Arc::new(edit)), ..self.clone() }
    }

    fn stage(&self, situation: usize) -> Stage {
        self.situations.stage_of(&self.base, situation, &self.later).expect("every situation was checked")
    }

    fn duel_on(&self, stage: &Stage, meeting: Meeting) -> Scenario {
        self.edit.iter().fold(stage.duel(meeting), |duel, edit| edit(duel))
    }

    pub(super) fn duels(&self, situation: usize) -> impl Iterator<Item = (Bout, Scenario)> {
        let stage = self.stage(situation);
        stage.meetings().map(move |meeting| (Bout { situation, meeting }, self.duel_on(&stage, meeting)))
    }

    pub(super) fn duel(&self, Bout { situation, meeting }: Bout) -> Scenario {
        self.duel_on(&self.stage(situation), meeting)
    }

    pub(super) fn measure(
        &self,
        metrics: &[Metric],
        duels: Range<u64>,
        stance: Stance,
        monitor: &dyn Monitor,
    ) -> Result<Measured, Stopped> {
        let (Situations { valid, design, format, .. }, plain) =
            (&*self.situations, || metrics.iter().map(Metric::plain));
        let each = try_each(valid.clone(), monitor, |situation| {
            let (stage, mut measured) = (self.stage(situation), Measured::default());
            let mut scores = Metric::blank_scores(plain(), stage.everyone());
            for meeting in stage.meetings().take_while(|_| !monitor.should_stop()) {
                let ready = stance.field(Bout { situation, meeting }, self.duel_on(&stage, meeting), monitor);
                let contest = &ready.fielded.contest;
                let tally = sim::run(&contest.matchup, contest.scenario.seed, duels.clone(), monitor);
                measured.add(meeting.pair, &ready, &tally);
                match format {
                    Format::Duel => {
                        measured.figures.extend(plain().map(|it| it.of_duels(&contest.scenario, &tally)))
                    }
                    Format::Tournament => scores.add(meeting.pair, &tally),
                }
            }
            if *format == Format::Tournament {
                measured.figures.extend(plain().map(|metric| metric.of_scores(stage.everyone(), &scores)));
            }
            Ok(measured)
        })?;
        let over_range = |(index, metric): (usize, &Metric)| -> Figure {
            metric.over(design, |situation| {
                Some(each[valid.binary_search(&situation).ok()?].figures[index].clone())
            })
        };
        Ok(Measured {
            figures: metrics.iter().enumerate().map(over_range).collect(),
            ..Measured::joined(&each)
        })
    }
}
