//! A run's part of a shard.

use serde::{Deserialize, Serialize};

use super::Run;
use crate::analysis::coach::Shift;
use crate::analysis::shard::{Job, Part, Shards};
use crate::analysis::{Chosen, Contest, tried};
use crate::report::File;
use crate::rules::Counted;
use crate::scenario::{Error, limits};
use crate::sim::Tally;

#[derive(Serialize, Deserialize)]
struct Options {
    dvs: Vec<i32>,
    /// For each fighter. A later version might choose other default tactics.
    chosen: Vec<Chosen>,
    /// What each count of a lane counts.
    counters: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shift: Option<Shift>,
}

impl Run {
    /// The file for a tally of this part's share of the duels.
    pub fn shard(contest: &Contest, dvs: &[i32], shift: Option<Shift>, part: Part, tally: &Tally) -> File {
        let scenario = &contest.scenario;
        let options =
            Options { dvs: dvs.to_vec(), chosen: contest.chosen(), counters: counters(contest), shift };
        Job::new("run", scenario, serde_json::json!(options)).shard(part, tally.lanes())
    }

    /// The run that these shards were split from.
    pub fn merged(shards: &Shards) -> Result<Run, Error> {
        let options = Options::deserialize(&shards.job.options).map_err(|_| shards.damaged())?;
        let contest = (Contest::with_chosen(shards.draft()?.check()?, &options.chosen))
            .filter(|contest| counters(contest) == options.counters)
            .filter(|_| options.dvs.iter().all(|dv| dv.unsigned_abs() <= limits::STAT as u32))
            .ok_or_else(|| shards.damaged())?;
        let mut tally = Tally::new(&contest.matchup);
        shards.each(|part, lanes| {
            Tally::from_lanes(&contest.matchup, part.share(contest.scenario.duels), lanes)
                .map(|share| tally.merge(&share))
        })?;
        Ok(Run { shift: options.shift, ..Run::new(contest, tally, &options.dvs) })
    }
}

fn counters(Contest { scenario, matchup }: &Contest) -> Vec<String> {
    let name = |&(who, counted): &(usize, Counted)| match counted {
        Counted::Tried(tried) => format!("{who} {}", tried::id(scenario, tried)),
        Counted::Tactic(line) => format!("{who} tactic {line}"),
        Counted::Opening(line) => format!("{who} opening {line}"),
    };
    matchup.counted().iter().map(name).collect()
}
