//! A run's part of a shard.

use serde::{Deserialize, Serialize};

use super::Run;
use crate::analysis::shard::{Job, Part, Shards};
use crate::analysis::{Contest, tried};
use crate::report::File;
use crate::rules::{Counted, Matchup, Named};
use crate::scenario::{Authorship, Error, Scenario, limits};
use crate::sim::Tally;

#[derive(Serialize, Deserialize)]
struct Options {
    dvs: Vec<i32>,
    /// For each fighter. A later version might choose other default tactics.
    chosen: Vec<Chosen>,
    /// What each count of a lane counts.
    counters: Vec<String>,
}

/// Tactics and openings that the scenario does not spell out, each with where they came from.
#[derive(Serialize, Deserialize)]
struct Chosen {
    tactics: Option<(String, Vec<String>)>,
    openings: Option<(String, Vec<String>)>,
}

impl Run {
    /// The file for a tally of this part's share of the duels.
    pub fn shard(contest: &Contest, dvs: &[i32], part: Part, tally: &Tally) -> File {
        let scenario = &contest.scenario;
        let unwritten =
            |by: Authorship, lines| (by != Authorship::Written).then(|| (by.id().to_owned(), lines));
        let chosen = scenario.fighters.iter().enumerate().map(|(who, fighter)| Chosen {
            tactics: unwritten(fighter.tactics, scenario.tactic_lines(who)),
            openings: unwritten(fighter.openings, scenario.opening_lines(who)),
        });
        let options = Options { dvs: dvs.to_vec(), chosen: chosen.collect(), counters: counters(contest) };
        Job::new("run", scenario, serde_json::json!(options)).shard(part, tally.lanes())
    }

    /// The run that these shards were split from.
    pub fn merged(shards: &Shards) -> Result<Run, Error> {
        let options = Options::deserialize(&shards.job.options).map_err(|_| shards.damaged())?;
        let contest = (with_tactics(shards.draft()?.check()?, &options.chosen))
            .filter(|contest| counters(contest) == options.counters)
            .filter(|_| options.dvs.iter().all(|dv| dv.unsigned_abs() <= limits::STAT as u32))
            .ok_or_else(|| shards.damaged())?;
        let mut tally = Tally::new(&contest.matchup);
        shards.each(|part, lanes| {
            Tally::from_lanes(&contest.matchup, part.share(contest.scenario.duels), lanes)
                .map(|share| tally.merge(&share))
        })?;
        Ok(Run::new(contest, tally, &options.dvs))
    }
}

fn with_tactics(mut scenario: Scenario, chosen: &[Chosen]) -> Option<Contest> {
    for who in 0..scenario.fighters.len() {
        let Chosen { tactics, openings } = chosen.get(who)?;
        if let Some((by, lines)) = tactics {
            let lines = lines.iter().map(|line| scenario.parse_tactic(line).ok()).collect::<Option<_>>()?;
            scenario.set_tactics(who, lines, Authorship::from_id(by)?);
        }
        if let Some((by, lines)) = openings {
            let lines = lines.iter().map(|line| scenario.parse_opening(line).ok()).collect::<Option<_>>()?;
            scenario.set_openings(who, lines, Authorship::from_id(by)?);
        }
    }
    Some(Contest { matchup: Matchup::new(scenario.setup.clone()), scenario })
}

fn counters(Contest { scenario, matchup }: &Contest) -> Vec<String> {
    let name = |&(who, counted): &(usize, Counted)| match counted {
        Counted::Tried(tried) => format!("{who} {}", tried::id(scenario, tried)),
        Counted::Tactic(line) => format!("{who} tactic {line}"),
        Counted::Opening(line) => format!("{who} opening {line}"),
    };
    matchup.counted().iter().map(name).collect()
}
