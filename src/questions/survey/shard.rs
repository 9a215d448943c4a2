//! A survey over many machines: each shard plays some of the situations.

use std::ops::Range;

use serde::Deserialize;

use super::holds::Held;
use super::moves::Usage;
use super::play::{self, Played};
use super::{NAME, Options, Survey, Surveyed};
use crate::report::File;
use crate::scenario::{Error, limits};
use crate::study::shard::{Job, Part, Shards};

impl Survey {
    /// Places among the valid situations.
    pub fn share(&self, part: Part) -> Range<usize> {
        let share = part.share(self.situations.valid.len() as u64);
        share.start as usize..share.end as usize
    }

    pub fn shard(&self, part: Part, surveyed: &Surveyed) -> File {
        Job::new(NAME, &self.situations.stored(), serde_json::json!(self.options)).shard(part, surveyed)
    }

    pub fn merged(shards: &Shards) -> Result<(Survey, Surveyed), Error> {
        let options = Options::deserialize(&shards.job.options).ok();
        let options = options.filter(|options| (1..=limits::SITUATIONS).contains(&options.situations));
        let survey = Survey::new(&shards.draft()?, options.ok_or_else(|| shards.damaged())?)?;
        let mut all = Surveyed::default();
        shards.each(|part, Surveyed(played)| {
            let situations = &survey.situations.valid[survey.share(part)];
            let fits = played.len() == situations.len()
                && played.iter().zip(situations).all(|(each, &situation)| survey.fits(each, situation));
            fits.then(|| all.0.extend(played))
        })?;
        all.styles(survey.scenario().fighters.len()).ok_or_else(|| shards.damaged())?;
        Ok((survey, all))
    }

    /// Whether these could be a situation's counts.
    fn fits(&self, Played { points, fought, moves, holds, .. }: &Played, situation: usize) -> bool {
        let sides = self.scenario().sides.len();
        *fought == play::fought(&self.situations.stage(situation))
            && (points.len(), moves.len()) == (sides, self.trials.len())
            && points.iter().all(|points| points.total() <= 2 * fought.total())
            && points.iter().map(|points| points.total()).sum::<u64>() == fought.total() * sides as u64
            && moves.iter().flatten().all(Usage::is_sound)
            && holds.iter().all(Held::is_sound)
    }
}
