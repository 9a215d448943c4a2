//! Each side's good lists, and choosing among them as in a matrix game.

use std::collections::BTreeMap;

use super::lead::Lead;
use super::plan::{Lineup, following, place_of};
use super::race::{self, Bouts, LEAST_DUELS};
use super::seats::{is_mirror, side_of};
use crate::rules::Setup;
use crate::sim::Monitor;
use crate::stats::Order;

/// A lineup is given up only for one that gains this much, and by so many standard errors.
const LEAST_GAIN: f32 = 0.004;
const SURELY: f32 = 2.0;

/// A gain that is reported is the best of several, so it is lessened by more.
const SURELY_SAID: f32 = 2.5;

/// A race goes on while so many standard errors of good luck would make it a gain.
const HOPE: f32 = 1.25;

/// The same where a lineup that is dropped by bad luck would show as a change in a result.
const CAREFUL_HOPE: f32 = 2.25;

/// A careful race counts its duels, unless they are longer than this.
const LONGEST_DUEL: u64 = 40;

/// The sides change their lineups no more often than this.
const MOST_CHANGES: usize = 3;

/// So many pairs of lineups are looked at for one that both sides would keep.
const MOST_VISITS: usize = 12;

/// Only so many of the lineups that gain are put to the other side's replies.
const MOST_CHALLENGERS: usize = 2;

/// The sides do not both change if that makes this many more of so many duels draws.
const MOST_NEW_DRAWS: f32 = 0.05;
const DRAWN_DUELS: usize = 128;

/// For each side, the lineups that are worth trying.
pub type Pool = [Vec<Lineup>; 2];

/// For each side, a place in its pool.
pub type Picks = [usize; 2];

/// The setup with each side following the lineup that it has picked.
pub fn seated(setup: &Setup, pool: &Pool, picks: Picks) -> Setup {
    following(setup, (0..2).flat_map(|side| side_of(setup, side).zip(&pool[side][picks[side]])))
}

/// What a new lineup must do better against than the old.
#[derive(Clone, Copy, PartialEq)]
pub enum Against {
    /// What the other side has picked. Then every change shows in the result.
    Pick,
    /// The other side's best reply to the old one.
    BestReply,
}

/// How far one lineup's duels are ahead of another's, for a side.
type Measure = fn(&[[f32; 2]], &[[f32; 2]], usize) -> Lead;

pub struct Matrix<'a> {
    setup: &'a Setup,
    pool: &'a Pool,
    seed: u64,
    /// No pair of lineups plays for much more than so many turns.
    turns: u64,
    /// Nor for more duels than this.
    duels: usize,
    hope: f32,
    lead: Measure,
    monitor: &'a dyn Monitor,
    cells: BTreeMap<Picks, Bouts>,
}

impl<'a> Matrix<'a> {
    /// `setup` has no lists of its own.
    pub fn new(setup: &'a Setup, pool: &'a Pool, seed: u64, turns: u64, monitor: &'a dyn Monitor) -> Self {
        Matrix {
            setup,
            pool,
            seed,
            turns,
            duels: usize::MAX,
            hope: HOPE,
            lead: race::lead,
            monitor,
            cells: BTreeMap::new(),
        }
    }

    /// For picks whose win rates are compared with each other. Only wins count, or a side that mostly loses would give
    /// some up for closer losses. No pair of lineups plays more than so many duels.
    pub fn careful(
        setup: &'a Setup,
        pool: &'a Pool,
        seed: u64,
        duels: usize,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let matrix = Matrix::new(setup, pool, seed, duels as u64 * LONGEST_DUEL, monitor);
        Matrix { duels, hope: CAREFUL_HOPE, lead: race::lead_in_wins, ..matrix }
    }

    fn cell(&mut self, picks: Picks) -> &mut Bouts {
        self.cells.entry(picks).or_insert_with(|| Bouts::new(seated(self.setup, self.pool, picks), self.seed))
    }

    fn most_duels(&mut self, old: Picks, new: Picks) -> usize {
        let turns = if self.monitor.should_stop() { 0 } else { self.turns };
        self.cell(old).duels_in(turns).min(self.cell(new).duels_in(turns)).min(self.duels)
    }

    /// The first so many duels of each.
    fn first_of(&mut self, both: [Picks; 2], duels: usize) -> [&[[f32; 2]]; 2] {
        for picks in both {
            self.cell(picks).first(duels);
        }
        both.map(|picks| &self.cells[&picks].played()[..duels])
    }

    /// How much better a side does with the `new` picks. It plays until it is plain whether that is a gain.
    fn gain(&mut self, old: Picks, new: Picks, side: usize) -> Lead {
        let (most, measure) = (self.most_duels(old, new), self.lead);
        let mut duels = most.div_ceil(64).max(LEAST_DUELS);
        loop {
            let [own, other] = self.first_of([new, old], duels);
            let lead = measure(own, other, side);
            let is_idle = duels >= most / 16 && own == other;
            if duels >= most
                || is_idle
                || lead.bound(self.hope) < LEAST_GAIN
                || lead.bound(-2.0 * SURELY) > 0.0
            {
                return lead;
            }
            duels = most.min(2 * duels);
        }
    }

    /// The side's other lineups that surely gain, the best first.
    fn better(&mut self, picks: Picks, side: usize) -> Vec<usize> {
        let rivals = (0..self.pool[side].len()).filter(|&rival| rival != picks[side]);
        let mut gains: Vec<_> =
            rivals.map(|rival| (rival, self.gain(picks, with(picks, side, rival), side))).collect();
        gains.retain(|(_, lead)| lead.sum > LEAST_GAIN && lead.bound(-SURELY) > 0.0);
        gains.greatest_first(|(_, lead)| lead.sum);
        gains.into_iter().map(|(rival, _)| rival).collect()
    }

    /// The picks after the other side has made its best reply to this one. A reply that breaks a stalemate helps
    /// both, and a side must not count on it.
    fn answered(&mut self, picks: Picks, side: usize) -> Picks {
        let mut replies = self.better(picks, 1 - side).into_iter().map(|reply| with(picks, 1 - side, reply));
        replies.find(|&after| self.lead_so_far(picks, after, side).sum < 0.0).unwrap_or(picks)
    }

    /// How much better a side does with the `new` picks, in the duels that both have played.
    fn lead_so_far(&self, old: Picks, new: Picks, side: usize) -> Lead {
        (self.lead)(self.cells[&new].played(), self.cells[&old].played(), side)
    }

    /// A lineup that gains, and loses no more than the old one does to the other side's best reply.
    fn improved(&mut self, picks: Picks, side: usize, against: Against) -> Option<usize> {
        let test = if against == Against::Pick { picks } else { self.answered(picks, side) };
        self.better(test, side).into_iter().take(MOST_CHALLENGERS).find(|&rival| {
            let [old, new] = [picks, with(picks, side, rival)].map(|picks| self.answered(picks, side));
            self.gain(old, new, side).sum > 0.0
        })
    }

    /// The most that a side would surely gain by another lineup, if the other kept its own.
    pub fn passed_up(&mut self, picks: Picks) -> f32 {
        let (mut most, measure) = (0.0, self.lead);
        for side in 0..2 {
            let Some(&rival) = self.better(picks, side).first() else { continue };
            let new = with(picks, side, rival);
            let duels = self.most_duels(picks, new);
            let [own, old] = self.first_of([new, picks], duels);
            most = measure(own, old, side).bound(-SURELY_SAID).max(most);
        }
        most
    }

    fn draws(&mut self, picks: Picks) -> f32 {
        self.cell(picks).draws(DRAWN_DUELS)
    }

    fn is_mirror(&self, picks: Picks) -> bool {
        is_mirror(self.setup) && self.pool[0] == self.pool[1] && picks[0] == picks[1]
    }

    /// Both sides change at once, so that neither is favoured, and a mirror match stays one.
    pub fn settle(&mut self, mut picks: Picks, against: Against) -> Picks {
        let is_mirror = self.is_mirror(picks);
        for _ in 0..MOST_CHANGES {
            let first = self.improved(picks, 0, against);
            let second = if is_mirror { first } else { self.improved(picks, 1, against) };
            if (first, second) == (None, None) {
                break;
            }
            let new = [first.unwrap_or(picks[0]), second.unwrap_or(picks[1])];
            // Each may gain by waiting for the other, but not if both do.
            if first.is_some() && second.is_some() && self.draws(new) > self.draws(picks) + MOST_NEW_DRAWS {
                break;
            }
            picks = new;
        }
        picks
    }

    /// The nearest picks that neither side surely gains by leaving, of those that best replies lead to. The way there
    /// may pass through some that [`Self::settle`] finds too risky. A mirror match is left as it is.
    pub fn at_rest(&mut self, from: Picks) -> Option<Picks> {
        let mut reached = Vec::from_iter((!self.is_mirror(from)).then_some(from));
        for visit in 0..MOST_VISITS {
            let picks = *reached.get(visit)?;
            let replies =
                [0, 1].map(|side| self.better(picks, side).first().map(|&it| with(picks, side, it)));
            if replies == [None; 2] {
                return Some(picks);
            }
            replies.into_iter().flatten().for_each(|next| _ = place_of(&mut reached, next));
        }
        None
    }
}

fn with(mut picks: Picks, side: usize, pick: usize) -> Picks {
    picks[side] = pick;
    picks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;
    use crate::study::samples::scenario;
    use crate::tactics::{Plan, bare};

    /// One punch at most, which hits with a chance of 0.45 and then wins. The first side may wait or punch.
    fn one_punch() -> (Setup, Pool) {
        let Scenario { setup, .. } = scenario(
            "system = 'red'\nmax_rounds = 1\nrules.exploding_d10 = false\n[fighters]\n\
            a = { dex = 6, body = 6, will = 6, hp = 1, skills = { brawling = 2, evasion = 2 }, tactics = ['punch'] }\n\
            b = { like = 'a', will = 5, tactics = ['wait'] }",
        );
        let [punch, wait] = [0, 1].map(|who| vec![Plan::of(&setup.sheets[who])]);
        (bare(&setup), [vec![wait.clone(), punch], vec![wait]])
    }

    #[test]
    fn what_a_side_passes_up_is_a_little_less_than_it_would_gain() {
        let (setup, pool) = one_punch();
        let mut matrix = Matrix::careful(&setup, &pool, 1, 10_000, &());
        let passed_up = matrix.passed_up([0, 0]);
        assert!((0.42..0.45).contains(&passed_up), "{passed_up}");
        assert_eq!(matrix.at_rest([0, 0]), Some([1, 0]));
        assert_eq!(matrix.passed_up([1, 0]), 0.0);
    }

    #[test]
    fn a_careful_race_changes_no_list_for_a_closer_loss() {
        let (mut setup, pool) = one_punch();
        // Now a hit hurts, but cannot win.
        setup.sheets[1].hp = Some(20);
        let settled = |mut matrix: Matrix| matrix.settle([0, 0], Against::Pick);
        assert_eq!(settled(Matrix::new(&setup, &pool, 1, 100_000, &())), [1, 0]);
        assert_eq!(settled(Matrix::careful(&setup, &pool, 1, 10_000, &())), [0, 0]);
    }
}
