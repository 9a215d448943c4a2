//! What is sure about a cast, under intervals that hold for all of its pairs at once.

use super::equilibrium;
use crate::scenario::Scenario;
use crate::stats::{Confidence, Estimate, Order};
use crate::study::pairings::{Brought, Scores, pair_count};

/// The cast's different builds and how they fare against each other. A build is a place in `twins`.
pub struct Builds {
    /// The sides that have each build. The first stands for them all.
    pub twins: Vec<Vec<usize>>,
    /// By build and opponent, with corrected intervals.
    scores: Vec<Vec<Estimate>>,
}

impl Builds {
    /// Every pair must have played.
    pub fn new(everyone: &Scenario, scores: &Scores) -> Self {
        let (twins, confidence) = (twins(everyone), Confidence::corrected_for(pair_count(scores.sides())));
        let score = |side: usize, opponent: usize| {
            let played = (side != opponent).then(|| scores.record(side, opponent).score_at(confidence));
            played.flatten().unwrap_or(Estimate::exact(0.5))
        };
        let row = |own: &Vec<usize>| twins.iter().map(|other| score(own[0], other[0])).collect();
        Builds { scores: twins.iter().map(row).collect(), twins }
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.twins.len()
    }

    fn others(&self, build: usize) -> impl Iterator<Item = usize> + use<> {
        self.all().filter(move |&other| other != build)
    }

    pub fn score(&self, build: usize, opponent: usize) -> Estimate {
        self.scores[build][opponent]
    }

    fn beats(&self, build: usize, opponent: usize) -> bool {
        self.score(build, opponent).low > 0.5
    }

    /// The build that beats every other, and the opponent that comes closest.
    pub fn dominant(&self) -> Option<(usize, usize)> {
        let best = self.all().find(|&build| self.others(build).all(|other| self.beats(build, other)))?;
        let by_score = |&one: &usize, &other: &usize| {
            self.score(best, one).value.total_cmp(&self.score(best, other).value)
        };
        Some((best, self.others(best).min_by(by_score)?))
    }

    pub fn each_has_its_match(&self) -> bool {
        self.all().all(|build| self.others(build).any(|other| self.beats(other, build)))
    }

    pub fn loses_to_all(&self, build: usize) -> bool {
        self.twins.len() > 1 && self.others(build).all(|other| self.beats(other, build))
    }

    /// Whether `better` beats `build`, and also does better against every other opponent.
    pub fn outclasses(&self, better: usize, build: usize) -> bool {
        self.all().all(|opponent| self.score(better, opponent).low > self.score(build, opponent).high)
    }

    /// Each beats the next, and the last beats the first. The cycle with the firmest weakest link comes first.
    pub fn cycles(&self) -> Vec<[usize; 3]> {
        let mut cycles = Vec::new();
        for [first, second] in self.wins().into_iter().filter(|[first, second]| first < second) {
            let closes = |&third: &usize| self.beats(second, third) && self.beats(third, first);
            cycles.extend((first + 1..self.twins.len()).filter(closes).map(|third| [first, second, third]));
        }
        let weakest = |&[a, b, c]: &[usize; 3]| {
            self.score(a, b).low.min(self.score(b, c).low).min(self.score(c, a).low)
        };
        cycles.greatest_first(weakest);
        cycles
    }

    /// Each winner and loser, the most lopsided first.
    pub fn wins(&self) -> Vec<[usize; 2]> {
        let mut wins: Vec<[usize; 2]> =
            (self.all().flat_map(|build| self.others(build).map(move |other| [build, other])))
                .filter(|&[build, other]| self.beats(build, other))
                .collect();
        wins.greatest_first(|&[winner, loser]| self.score(winner, loser).value);
        wins
    }

    /// Each side's share of the equilibrium. Twins split their build's share equally.
    pub fn equilibrium(&self) -> Option<Vec<Estimate>> {
        let shares = equilibrium::shares(self.twins.len(), |first, second| self.score(first, second))?;
        let mut by_side = vec![Estimate::exact(0.0); self.twins.iter().map(Vec::len).sum()];
        for (sides, Estimate { value, low, high }) in self.twins.iter().zip(shares) {
            let count = sides.len() as f64;
            let part = Estimate { value: value / count, low: low / count, high: high / count };
            sides.iter().for_each(|&side| by_side[side] = part);
        }
        Some(by_side)
    }
}

/// Sides with the same sheets, whom `[start]` does not name. Only noise would tell them apart.
fn twins(everyone: &Scenario) -> Vec<Vec<usize>> {
    let start = &everyone.setup.start;
    let restrained =
        start.restraint.iter().flat_map(|restraint| restraint.holders.iter().chain([&restraint.victim]));
    let named: Vec<&usize> = start.first.iter().chain(&start.prone).chain(restrained).collect();
    let member = |who: &usize| {
        (Brought::by(everyone, *who), named.contains(&who).then_some(&everyone.fighters[*who].id))
    };
    let members: Vec<Vec<_>> =
        everyone.sides.iter().map(|side| side.fighters.iter().map(member).collect()).collect();
    let mut twins: Vec<Vec<usize>> = Vec::new();
    for side in 0..members.len() {
        match twins.iter_mut().find(|twins| members[twins[0]] == members[side]) {
            Some(twins) => twins.push(side),
            None => twins.push(vec![side]),
        }
    }
    twins
}
