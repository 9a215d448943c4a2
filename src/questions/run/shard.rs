//! A run's part of a shard.

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::{Balance, Demands, Run};
use crate::questions::coach::Shift;
use crate::report::File;
use crate::rules::Counted;
use crate::scenario::{Error, limits};
use crate::sim::{Lane, Monitor, Tally};
use crate::stats::LANES;
use crate::study::shard::{Job, Part, Shards};
use crate::study::{Chosen, Contest, tried};

#[derive(Serialize, Deserialize)]
struct Stored {
    dvs: Vec<i32>,
    #[serde(default)]
    no_checks: bool,
    /// For each fighter. A later version might choose other default tactics.
    chosen: Vec<Chosen>,
    /// What each count of a lane counts.
    counters: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shift: Option<Shift>,
    #[serde(default)]
    demands: Demands,
    /// As `chosen`, for each contest of the balance tests. Their lanes follow the run's own.
    #[serde(default)]
    variants: Vec<Vec<Chosen>>,
}

impl Run {
    /// The file for a tally of this part's share of the duels.
    pub fn shard(
        contest: &Contest,
        options: &Options,
        shift: Option<Shift>,
        balance: &Balance,
        part: Part,
        tally: &Tally,
    ) -> File {
        let stored = Stored {
            dvs: options.dvs.clone(),
            no_checks: options.no_checks,
            chosen: contest.chosen(),
            counters: counters(contest),
            shift,
            demands: balance.demands.clone(),
            variants: balance.variants.iter().map(|(contest, _)| contest.chosen()).collect(),
        };
        let tallies = [tally].into_iter().chain(balance.variants.iter().map(|(_, tally)| tally));
        let lanes: Vec<&Lane> = tallies.flat_map(Tally::lanes).collect();
        Job::new("run", &contest.scenario, serde_json::json!(stored)).shard(part, lanes)
    }

    /// The run that these shards were split from. `None` if the monitor stopped its checks.
    pub fn merged(shards: &Shards, monitor: &dyn Monitor) -> Result<Option<Run>, Error> {
        let options = Stored::deserialize(&shards.job.options).map_err(|_| shards.damaged())?;
        let contest = (Contest::with_chosen(shards.draft()?.check()?, &options.chosen))
            .filter(|contest| counters(contest) == options.counters)
            .filter(|_| options.dvs.iter().all(|dv| dv.unsigned_abs() <= limits::STAT as u32))
            .ok_or_else(|| shards.damaged())?;
        let mut balance = Balance::new(&contest.scenario, options.demands)?;
        let variant = |(index, scenario)| {
            Contest::with_chosen(scenario, options.variants.get(index).map(Vec::as_slice)?)
        };
        let variants: Option<Vec<Contest>> =
            balance.scenarios(options.variants.len()).into_iter().enumerate().map(variant).collect();
        let contests = [contest].into_iter().chain(variants.ok_or_else(|| shards.damaged())?);
        let unplayed = |contest: Contest| {
            let tally = Tally::new(&contest.matchup);
            (contest, tally)
        };
        let mut all: Vec<(Contest, Tally)> = contests.map(unplayed).collect();
        shards.each(|part, lanes: Vec<Lane>| {
            (lanes.len() == all.len() * LANES).then_some(())?;
            all.iter_mut().zip(lanes.chunks(LANES)).try_for_each(|((contest, tally), lanes)| {
                Tally::from_lanes(&contest.matchup, part.share(contest.scenario.duels), lanes.to_vec())
                    .map(|share| tally.merge(&share))
            })
        })?;
        let (contest, tally) = all.remove(0);
        balance.variants = all;
        let mut run =
            Run { shift: options.shift, balance: Some(balance), ..Run::new(contest, tally, &options.dvs) };
        Ok((options.no_checks || run.check(None, monitor).is_ok()).then_some(run))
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
