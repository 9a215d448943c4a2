//! What a pass carried to an end, and the bounds that follow from what it did not.

use std::collections::BTreeMap;

use super::graph::Record;
use super::mass::{Mass, Total, bounds};
use crate::rules::{EndedRestraint, Ending, Outcome, RestraintKind, Setup};
use crate::stats::Estimate;

/// Every [`Estimate`] here has bounds that always hold, and their middle as its value.
pub struct Solution {
    pub states: usize,
    endings: BTreeMap<(Option<usize>, Ending), Total>,
    /// From round 1, up to the last that any mass reached.
    rounds: Vec<Round>,
    /// By kind and victim, how many to expect of each duration.
    restraints: BTreeMap<(RestraintKind, usize), Vec<Total>>,
    /// Neither ended nor dropped so far.
    live: Total,
    max_rounds: usize,
    /// By victim.
    restraints_a_round: [usize; 2],
}

#[derive(Clone, Copy)]
struct Round {
    ended: Total,
    dropped: Total,
}

/// The restraints of one kind on one victim.
pub struct Restraints<'a> {
    pub kind: RestraintKind,
    pub victim: usize,
    lasted: &'a [Total],
    seen: f64,
    /// The most restraints, and turns in them, that the dropped duels could add.
    unseen: f64,
    unseen_turns: f64,
    max_rounds: f64,
}

impl Solution {
    pub(super) fn new(setup: &Setup) -> Self {
        let (states, endings, rounds, restraints) = Default::default();
        let restraints_a_round = [0, 1].map(|victim| most_restraints_a_round(setup, victim));
        let (live, max_rounds) = (Mass::ONE.into(), setup.max_rounds.into());
        Solution { states, endings, rounds, restraints, live, max_rounds, restraints_a_round }
    }

    /// `live` is the mass that goes on to the next round.
    pub(super) fn add_round(&mut self, records: impl Iterator<Item = (Record, Total)>, live: Total) {
        let mut ended = Total::default();
        for (record, total) in records.filter(|&(_, total)| total != Total::default()) {
            match record {
                Record::Outcome(Outcome { winner, ending }) => {
                    *self.endings.entry((winner.map(usize::from), ending)).or_default() += total;
                    ended += total;
                }
                Record::Restraint(EndedRestraint { kind, victim, turns, .. }) => {
                    let (lasted, turns) =
                        (self.restraints.entry((kind, victim)).or_default(), usize::from(turns));
                    lasted.resize(lasted.len().max(turns + 1), Total::default());
                    lasted[turns] += total;
                }
            }
        }
        self.rounds.push(Round { ended, dropped: self.live - ended - live });
        self.live = live;
    }

    fn dropped(&self) -> Total {
        self.rounds.iter().map(|round| round.dropped).sum()
    }

    /// A sum over the rounds of a mass and what it counts for in that round.
    fn weighted(&self, mass: fn(&Round) -> Total, weight: impl Fn(usize) -> usize) -> f64 {
        (1..)
            .zip(&self.rounds)
            .map(|(number, round)| mass(round).times(weight(number)))
            .sum::<Total>()
            .to_f64()
    }

    /// The widest of the bounds on a side's chance.
    pub fn width(&self) -> f64 {
        let all = [Some(0), Some(1), None].map(|winner| self.wins(winner));
        all.iter().map(|wins| wins.high - wins.low).fold(0.0, f64::max)
    }

    /// `None` is a draw.
    pub fn wins(&self, winner: Option<usize>) -> Estimate {
        let own = self.endings.iter().filter(|((side, _), _)| *side == winner);
        chance(own.map(|(_, &total)| total).sum(), self.dropped())
    }

    /// Those that are known to be possible.
    pub fn endings(&self) -> impl Iterator<Item = (Option<usize>, Ending, Estimate)> {
        self.endings.iter().map(|(&(winner, ending), &total)| (winner, ending, chance(total, self.dropped())))
    }

    /// The last round that any duel was followed into.
    pub fn last_round(&self) -> usize {
        self.rounds.len()
    }

    /// The chance that a duel ends in one of these rounds. What was dropped later had outlasted them.
    pub fn ends_in(&self, first: usize, last: usize) -> Estimate {
        let so_far = &self.rounds[..last.min(self.rounds.len())];
        let ended = so_far.iter().skip(first - 1).map(|round| round.ended).sum();
        chance(ended, so_far.iter().map(|round| round.dropped).sum())
    }

    pub fn mean_rounds(&self) -> Estimate {
        let ended = self.weighted(|round| round.ended, |number| number);
        let least = self.weighted(|round| round.dropped, |number| number);
        let most = self.dropped().times(self.max_rounds).to_f64();
        bounds(ended + least, ended + most, self.max_rounds as f64)
    }

    /// Those that are known to be possible.
    pub fn restraints(&self) -> impl Iterator<Item = Restraints<'_>> {
        self.restraints.iter().map(|(&(kind, victim), lasted)| {
            // One may have been on when its duel was dropped.
            let still_to_come = |round| 1 + self.restraints_a_round[victim] * (self.max_rounds - round + 1);
            Restraints {
                kind,
                victim,
                lasted,
                seen: lasted.iter().copied().sum::<Total>().to_f64(),
                unseen: self.weighted(|round| round.dropped, still_to_come),
                unseen_turns: self.dropped().times(self.max_rounds).to_f64(),
                max_rounds: self.max_rounds as f64,
            }
        })
    }
}

fn chance(seen: Total, unseen: Total) -> Estimate {
    bounds(seen.to_f64(), seen.to_f64() + unseen.to_f64(), 1.0)
}

/// A restraint begins by a blow of the holder's Action, by a move that comes of itself, or by a reaction. Each blow or
/// move of the victim's can set off reactions twice: by attacking, and by restraining.
fn most_restraints_a_round(setup: &Setup, victim: usize) -> usize {
    let restrains =
        |&id: &usize| setup.moves[id].success.restrain.or(setup.moves[id].failure.restrain).is_some();
    let moves = setup.known_moves(victim ^ 1).into_iter().filter(restrains).count();
    2 + moves + moves * 2 * (2 + setup.known_moves(victim).len())
}

impl Restraints<'_> {
    /// How many to expect of a duel.
    pub fn per_duel(&self) -> Estimate {
        bounds(self.seen, self.seen + self.unseen, f64::INFINITY)
    }

    /// The longest that is known to be possible.
    pub fn longest(&self) -> usize {
        self.lasted.len() - 1
    }

    pub fn exactly(&self, turns: usize) -> Estimate {
        self.share(self.lasted.get(turns).copied().unwrap_or_default())
    }

    /// The share that last longer than this.
    pub fn still_held(&self, turns: usize) -> Estimate {
        self.share(self.lasted.iter().skip(turns + 1).copied().sum())
    }

    pub fn mean_turns(&self) -> Estimate {
        let turns =
            self.lasted.iter().enumerate().map(|(turns, total)| total.times(turns)).sum::<Total>().to_f64();
        bounds(turns / (self.seen + self.unseen), (turns + self.unseen_turns) / self.seen, self.max_rounds)
    }

    fn share(&self, some: Total) -> Estimate {
        let all = self.seen + self.unseen;
        bounds(some.to_f64() / all, (some.to_f64() + self.unseen) / all, 1.0)
    }
}
