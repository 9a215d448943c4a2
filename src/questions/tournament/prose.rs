//! A tournament's findings in words.

use super::standings::{Standings, share_range};
use crate::report::words;
use crate::stats::{Confidence, Estimate};

/// Of each kind of finding, this many are spelled out.
const MOST_NAMED: usize = 3;
/// A share of the equilibrium that noise can move by less than this is settled.
const SETTLED: f64 = 0.05;

impl Standings<'_> {
    pub fn verdict(&self) -> String {
        let (best, worst) = (&self.rows[0], &self.rows[self.rows.len() - 1]);
        if let Some((build, _)) = self.builds.dominant() {
            let score = words::rate(self.row(self.builds.twins[build][0]).score);
            return format!(
                "{} dominates: it beats every other build, and scores {score}.",
                self.build(build)
            );
        }
        if self.builds.wins().is_empty() && self.spread.low == 0.0 {
            let most = words::number((self.spread.high * 1000.0).ceil() / 10.0, 1);
            return format!(
                "No build is shown to be better than another: their scores lie within {most} points."
            );
        }
        let lead = if self.builds.each_has_its_match() {
            "No build dominates"
        } else {
            "No build is shown to beat all others"
        };
        let [best, worst] =
            [best, worst].map(|row| format!("{} for {}", words::rate(row.score), self.name(row.side)));
        format!("{lead}. Scores run from {best} down to {worst}.")
    }

    /// Each holds under the corrected intervals.
    pub fn findings(&self) -> Vec<String> {
        let closest = self.builds.dominant().map(|(best, rival)| {
            let score = words::rate(self.builds.score(best, rival));
            format!(
                "{} dominates: even its narrowest win, over {}, is at {score}.",
                self.build(best),
                self.build(rival)
            )
        });
        closest.into_iter().chain(self.never_picked()).chain(self.cycles()).chain(self.lopsided()).collect()
    }

    fn build(&self, build: usize) -> &str {
        self.name(self.builds.twins[build][0])
    }

    /// The builds, best first.
    fn ranked(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.rows.iter().filter_map(|row| self.builds.twins.iter().position(|twins| twins[0] == row.side))
    }

    fn never_picked(&self) -> Vec<String> {
        let reason =
            |build: usize| match self.ranked().rev().find(|&better| self.builds.outclasses(better, build)) {
                _ if self.builds.loses_to_all(build) => Some("it loses to every other build".to_owned()),
                better => {
                    Some(format!("{} beats it, and does better against every opponent", self.build(better?)))
                }
            };
        let weak: Vec<_> =
            self.ranked().rev().filter_map(|build| Some((self.build(build), reason(build)?))).collect();
        let (named, rest) = weak.split_at(weak.len().min(MOST_NAMED));
        let mut lines: Vec<_> =
            named.iter().map(|(name, why)| format!("Nobody should pick {name}: {why}.")).collect();
        if !rest.is_empty() {
            let rest = some_of(rest.iter().map(|(name, _)| name.to_string()).collect());
            lines.push(format!("Also outclassed by another build: {rest}."));
        }
        lines
    }

    fn cycles(&self) -> Vec<String> {
        let cycles = self.builds.cycles();
        let line = |&[a, b, c]: &[usize; 3]| {
            let link = |(build, prey)| {
                format!("beats {} ({})", self.build(prey), words::rate(self.builds.score(build, prey)))
            };
            format!(
                "Rock-paper-scissors: {} {}.",
                self.build(a),
                [(a, b), (b, c), (c, a)].map(link).join(", which ")
            )
        };
        let more = cycles.len().saturating_sub(MOST_NAMED);
        let more = (more > 0)
            .then(|| format!("The cast has {} of three.", words::counted(more as u64, "more cycle")));
        cycles.iter().take(MOST_NAMED).map(line).chain(more).collect()
    }

    fn lopsided(&self) -> Option<String> {
        let wins = self.builds.wins();
        let pair = |&[winner, loser]: &[usize; 2]| {
            let score = words::rate(self.builds.score(winner, loser));
            format!("{} scores {score} against {}", self.build(winner), self.build(loser))
        };
        let pairs: Vec<String> = wins.iter().take(MOST_NAMED).map(pair).collect();
        (!pairs.is_empty() && self.builds.twins.len() > 2)
            .then(|| format!("Most lopsided: {}.", pairs.join("; ")))
    }

    pub fn twins(&self) -> Option<String> {
        let groups = self.builds.twins.iter().filter(|twins| twins.len() > 1);
        let groups: Vec<String> =
            groups.map(|twins| some_of(twins.iter().map(|&side| self.name(side).into()).collect())).collect();
        (!groups.is_empty()).then(|| {
            format!(
                "One build under several names, which split its picks: {}. Findings use the first name.",
                groups.join("; ")
            )
        })
    }

    /// The sides whose share of the equilibrium is in doubt.
    pub fn unsettled(&self) -> Vec<(usize, Estimate)> {
        let twins =
            |side| self.builds.twins.iter().find(|twins| twins.contains(&side)).map_or(1, Vec::len) as f64;
        let shares = self.rows.iter().filter_map(|row| Some((row.side, row.share?)));
        let may_drop_out = |share: &Estimate| share.low == 0.0 && share.high > 0.0;
        shares
            .filter(|(side, share)| may_drop_out(share) || (share.high - share.low) * twins(*side) > SETTLED)
            .collect()
    }

    pub fn doubt(&self) -> Option<String> {
        if self.rows[0].share.is_none() {
            return Some(
                "the solver found no equilibrium, so the picks are left empty. Try another --seed.".into(),
            );
        }
        let range = |(side, share): (usize, Estimate)| format!("{} {}", self.name(side), share_range(share));
        let ranges: Vec<String> = self.unsettled().into_iter().map(range).collect();
        (!ranges.is_empty()).then(|| {
            format!(
                "noise could change the equilibrium. Picks could be: {}. More --duels may settle it.",
                some_of(ranges)
            )
        })
    }

    /// States the standings' chart.
    pub fn leader(&self) -> String {
        let (best, confidence) = (
            self.rows[0].side,
            Confidence::corrected_for(crate::study::pairings::pair_count(self.rows.len())),
        );
        let lead = |side| self.scores.score(best).minus(&self.scores.score(side)).estimate_at(confidence);
        let (spread, name) = (words::points(self.spread).replace('+', ""), self.name(best));
        if self.rows[1..].iter().all(|row| lead(row.side).is_some_and(|lead| lead.low > 0.0)) {
            format!("{name} has the best score, {spread} points above the worst")
        } else {
            format!("The best score is {spread} points above the worst, and first place is too close to call")
        }
    }
}

fn some_of(mut items: Vec<String>) -> String {
    const MOST: usize = 6;
    if items.len() > MOST + 1 {
        let more = items.split_off(MOST).len();
        items.push(format!("{more} more"));
    }
    words::list(items)
}
