//! What is asked of a run, and playing it.

use std::ops::Range;

use super::options::{Extent, Options};
use super::{Balance, DATA, Demands, Run, precision};
use crate::questions::coach;
use crate::report::File;
use crate::scenario::{Error, Scenario};
use crate::sim::{self, Monitor};
use crate::study::Contest;
use crate::study::expect::Judgement;
use crate::study::expect::RangeTests;
use crate::study::shard::Part;
use crate::tactics;

pub struct Request {
    pub scenario: Scenario,
    pub options: Options,
    /// With `--survey`, the scenario's balance tests.
    pub range_tests: Option<RangeTests>,
    balance: Balance,
}

pub enum Played {
    Whole(Run),
    /// It was interrupted.
    Partial(Run),
    Shard(Part, File),
    /// It was interrupted, with nothing worth keeping.
    Nothing,
}

impl Request {
    /// Fails if the scenario's balance tests are unsound.
    pub fn new(scenario: Scenario, options: Options, demands: Demands) -> Result<Request, Error> {
        Ok(Request { balance: Balance::new(&scenario, demands)?, scenario, options, range_tests: None })
    }

    /// The CSV files of its report.
    pub fn data(&self) -> Vec<&'static str> {
        DATA.iter()
            .copied()
            .chain((self.balance.has_tests() || self.range_tests.is_some()).then_some(Judgement::DATA))
            .collect()
    }

    pub fn part(&self) -> Option<Part> {
        if let Extent::Shard(part) = self.options.extent { Some(part) } else { None }
    }

    /// How many duels are sure to be played. To a precision, that is only known as they are.
    pub fn planned(&self) -> u64 {
        let duels = self.duels();
        if let Extent::Precise { .. } = self.options.extent { 0 } else { duels.end - duels.start }
    }

    fn duels(&self) -> Range<u64> {
        match self.options.extent {
            Extent::Whole => 0..self.scenario.duels,
            Extent::Shard(part) => part.share(self.scenario.duels),
            Extent::Precise { most_duels, .. } => 0..most_duels,
        }
    }

    pub fn play(self, monitor: &dyn Monitor) -> Result<Played, Error> {
        let (duels, part) = (self.duels(), self.part());
        let Request { scenario, options, mut balance, mut range_tests } = self;
        range_tests.iter_mut().for_each(|tests| tests.effort = balance.demands.effort());
        let Ok(over_range) = range_tests.map(|tests| tests.judge(monitor)).transpose() else {
            return Ok(Played::Nothing);
        };
        balance.over_range = over_range;
        let ((mut contest, pool), mut shift) = (Contest::search(scenario, tactics::SEED, monitor), None);
        if options.coach {
            let Some((coached, moved)) = coach::first(contest, monitor) else { return Ok(Played::Nothing) };
            (contest, shift) = (coached, Some(moved));
            // The variants of the tests fight with the coached lists too.
            balance = Balance::new(&contest.scenario, balance.demands)?;
        }

        let tally = match options.extent {
            Extent::Precise { margin, .. } => precision::play(&contest, margin, duels.end, monitor),
            _ => sim::run(&contest.matchup, contest.scenario.seed, duels.clone(), monitor),
        };
        let played = duels.start..duels.start + tally.duels().total();
        let is_imprecise = matches!(options.extent, Extent::Precise { margin, .. } if !precision::is_reached(&tally, margin));
        let balance = if monitor.should_stop() {
            None
        } else {
            balance.play((&contest, &tally), played.clone(), monitor).ok()
        };

        Ok(match (part, balance) {
            (Some(part), Some(balance)) => {
                Played::Shard(part, Run::shard(&contest, &options, shift, &balance, part, &tally))
            }
            (None, Some(balance)) => {
                let run = Run::new(contest, tally, &options.dvs);
                let mut run = Run { shift, balance: Some(balance), is_imprecise, ..run };
                if options.no_checks || run.check(Some(pool), monitor).is_ok() {
                    Played::Whole(run)
                } else {
                    Played::Partial(run)
                }
            }
            (None, None) if !played.is_empty() => {
                Played::Partial(Run { shift, ..Run::new(contest, tally, &options.dvs) })
            }
            (_, None) => Played::Nothing,
        })
    }
}
