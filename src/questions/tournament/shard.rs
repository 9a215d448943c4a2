//! A tournament's part of a shard.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::habits::{Habit, Habits};
use super::{Options, Played, Tournament};
use crate::report::File;
use crate::scenario::Error;
use crate::study::pairings::{Pair, pairs};
use crate::study::shard::{Job, Part, Shards};
use crate::study::style_share::{self, StyleShares};

#[derive(Serialize, Deserialize)]
struct Stored {
    heats: Vec<crate::study::pairings::Stored>,
    habits: Vec<Habit>,
    #[serde(default)]
    restless: BTreeSet<Pair>,
    #[serde(default)]
    styles: Vec<style_share::Stored>,
}

impl Tournament {
    pub fn shard(&self, part: Part, played: &Played) -> File {
        let heats = self
            .heats
            .iter()
            .zip(&played.scores)
            .map(|(heat, scores)| scores.stored(&self.share(heat, part)));
        let stored = Stored {
            heats: heats.collect(),
            habits: played.habits.all().collect(),
            restless: played.restless.clone(),
            styles: played.styles.stored(),
        };
        Job::new("tournament", &self.cast().everyone, serde_json::json!(self.options)).shard(part, stored)
    }

    /// The tournament that these shards were split from, and what came of it.
    pub fn merged(shards: &Shards) -> Result<(Tournament, Played), Error> {
        let options = Options::deserialize(&shards.job.options).map_err(|_| shards.damaged())?;
        let whole = Tournament::new(shards.draft()?.cast()?, options)?;
        let scores = whole.heats.iter().map(|heat| whole.blank_scores(heat)).collect();
        let styles = StyleShares::new(whole.cast().everyone.fighters.len());
        let mut played = Played { styles, scores, habits: Habits::default(), restless: BTreeSet::new() };
        shards.each(|part, stored| whole.add(&mut played, part, stored))?;
        let is_known = |pair| played.habits.contest(whole.cast(), pair).is_some();
        if pairs(played.scores[0].sides()).all(is_known) {
            Ok((whole, played))
        } else {
            Err(shards.damaged())
        }
    }

    fn add(&self, played: &mut Played, part: Part, stored: Stored) -> Option<()> {
        let Stored { heats, habits, restless, styles } = stored;
        let everyone = &self.cast().everyone;
        let is_of_this_cast = |habit: &Habit| {
            habit.fighter < everyone.fighters.len()
                && habit.opponents.iter().all(|&side| side < everyone.sides.len())
        };
        (heats.len() == self.heats.len() && habits.iter().all(is_of_this_cast)).then_some(())?;
        for ((heat, scores), stored) in self.heats.iter().zip(&mut played.scores).zip(heats) {
            scores.merge_stored(&self.share(heat, part), stored)?;
        }
        restless.iter().flatten().all(|&side| side < everyone.sides.len()).then_some(())?;
        played.restless.extend(restless);
        habits.into_iter().for_each(|habit| played.habits.add(habit));
        played.styles.merge_stored(&styles)
    }
}
