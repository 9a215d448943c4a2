//! How well a duel stands for one side: a logistic function of what the engine measures, learned from play.

use crate::rules::{Chance, Duel, GAUGES, Gauges, Observer};

/// What a win scores at the least. The rest tells a good win from a poor one, and a close loss from a rout, so that
/// fighters play sensibly even where the winner is not in doubt. A draw is no win, so nobody stalls for one.
pub const WIN: f32 = 0.9;

/// The steps into which a gauge's range is cut.
const STEPS: usize = 6;
const STATUS_BITS: usize = u128::BITS as usize;
/// The weights for one fighter: its turn, its status, and for each gauge a slope and the steps.
const PER_FIGHTER: usize = 1 + STATUS_BITS + GAUGES * (1 + STEPS);

/// Where the weights of the whole duel stand.
const BIAS: usize = 0;
const HEALTH: usize = 1;
const ENEMY_HEALTH: usize = 2;
const EDGE: usize = 3;
const TIME: usize = 4;
const BOTH_HEALTHS: usize = TIME + STEPS;
const BY_CIRCUMSTANCE: usize = BOTH_HEALTHS + STEPS * STEPS;
const FIGHTERS: usize = BY_CIRCUMSTANCE + 3 * CIRCUMSTANCES;

/// Circumstances share this many sets of weights, by their digest.
const CIRCUMSTANCES: usize = 251;

/// How much of what came later, as against the next estimate, a state is taught.
const HINDSIGHT: f32 = 0.6;
const LEARNING_RATE: f32 = 0.35;
/// Keeps a weight from leaping at the first few states that have it.
const CAUTION: f32 = 0.3;

/// The running means take in the weights after every so many duels.
const MEAN_EVERY: u32 = 16;

/// It has to have seen a circumstance so often to be trusted there.
const FAMILIAR: f32 = 200.0;

/// What a duel that is over was worth to a side, from 0 to 1.
pub fn score<const N: usize, C: Chance, O: Observer>(duel: &Duel<N, C, O>, side: usize) -> f32 {
    match duel.state.outcome.and_then(|outcome| outcome.winner) {
        Some(winner) if usize::from(winner) == side => {
            WIN + (1.0 - WIN) * (duel.health(side) + 1.0 - duel.time_spent()) / 2.0
        }
        _ => (1.0 - WIN) * (1.0 - duel.health(1 - side)),
    }
}

#[derive(Clone)]
pub struct Value {
    side: usize,
    fighters: Vec<Fighter>,
    /// These jitter as they learn, so states are judged by their running `means`.
    weights: Vec<f32>,
    means: Vec<f32>,
    /// Duels since the lists last changed.
    duels: u32,
    /// How often it has lately seen each circumstance.
    met: [f32; CIRCUMSTANCES],
    /// Each weight's squared gradients so far, which set its pace.
    squares: Vec<f32>,
    /// The features of the duel that is being watched, and where each of its states ends.
    seen: Vec<(u32, f32)>,
    ends: Vec<usize>,
}

/// Only what differs from the start is a feature, so most are absent.
#[derive(Clone)]
struct Fighter {
    first_weight: usize,
    start: Gauges,
    least: [i32; GAUGES],
    per_unit: [f32; GAUGES],
}

impl Value {
    /// From a duel at its start. Fighters with the same `kind` share their weights.
    pub fn new<const N: usize, C: Chance, O: Observer>(
        duel: &Duel<N, C, O>,
        side: usize,
        kinds: &[usize],
    ) -> Self {
        let fighter = |(who, kind): (usize, &usize)| {
            let ranges = duel.gauge_ranges(who);
            Fighter {
                first_weight: FIGHTERS + kind * PER_FIGHTER,
                start: duel.gauges(who),
                least: ranges.clone().map(|range| *range.start()),
                per_unit: ranges.map(|range| 1.0 / (range.end() - range.start() + 1) as f32),
            }
        };
        let mut weights = vec![0.0; FIGHTERS + kinds.len() * PER_FIGHTER];
        (weights[HEALTH], weights[ENEMY_HEALTH], weights[EDGE]) = (1.5, -1.5, 2.0);
        let (fighters, squares) =
            (kinds.iter().enumerate().map(fighter).collect(), vec![CAUTION; weights.len()]);
        Value {
            met: [0.0; CIRCUMSTANCES],
            side,
            fighters,
            means: weights.clone(),
            duels: 0,
            weights,
            squares,
            seen: Vec::new(),
            ends: Vec::new(),
        }
    }

    #[inline(always)]
    fn features<const N: usize, C: Chance, O: Observer>(
        &self,
        duel: &Duel<N, C, O>,
        circumstances: u64,
        mut visit: impl FnMut(usize, f32),
    ) {
        let step = |share: f32| ((share * STEPS as f32) as usize).min(STEPS - 1);
        let (own, theirs) = (duel.health(self.side), duel.health(1 - self.side));
        visit(BIAS, 1.0);
        visit(HEALTH, own - 0.5);
        visit(ENEMY_HEALTH, theirs - 0.5);
        visit(EDGE, (own - theirs) / (own + theirs + 0.2));
        visit(TIME + step(duel.time_spent() * duel.time_spent()), 0.5);
        visit(BOTH_HEALTHS + step(own) * STEPS + step(theirs), 0.5);
        let here = BY_CIRCUMSTANCE + 3 * slot(circumstances);
        visit(here, 1.0);
        visit(here + 1, 2.0 * own - 1.0);
        visit(here + 2, 2.0 * theirs - 1.0);
        if N > 2 {
            visit(self.fighters[duel.chooser()].first_weight, 0.5);
        }
        for (who, fighter) in self.fighters.iter().enumerate() {
            let now = duel.gauges(who);
            let mut changed = now.status ^ fighter.start.status;
            while changed != 0 {
                visit(fighter.first_weight + 1 + changed.trailing_zeros() as usize, 1.0);
                changed &= changed - 1;
            }
            for gauge in 0..GAUGES {
                let (level, start) = (now.levels[gauge], fighter.start.levels[gauge]);
                if level != start {
                    let slope = fighter.first_weight + 1 + STATUS_BITS + gauge * (1 + STEPS);
                    let per_unit = fighter.per_unit[gauge];
                    visit(slope, (2.0 * (level - start) as f32 * per_unit).clamp(-2.0, 2.0));
                    visit(slope + 1 + step(((level - fighter.least[gauge]) as f32 + 0.5) * per_unit), 0.5);
                }
            }
        }
    }

    pub fn knows(&self, circumstances: u64) -> bool {
        self.met[slot(circumstances)] >= FAMILIAR
    }

    /// The score that the side can expect, when it is about to choose.
    pub fn of<const N: usize, C: Chance, O: Observer>(
        &self,
        duel: &Duel<N, C, O>,
        circumstances: u64,
    ) -> f32 {
        let mut sum = 0.0;
        self.features(duel, circumstances, |at, amount| sum += self.means[at] * amount);
        logistic(sum)
    }

    /// Notes a state, to learn from once the duel is over.
    pub fn watch<const N: usize, C: Chance, O: Observer>(
        &mut self,
        duel: &Duel<N, C, O>,
        circumstances: u64,
    ) {
        self.met[slot(circumstances)] += 1.0;
        let mut seen = std::mem::take(&mut self.seen);
        self.features(duel, circumstances, |at, amount| seen.push((at as u32, amount)));
        self.ends.push(seen.len());
        self.seen = seen;
    }

    /// Temporal differences: from the last state back, each is moved toward what followed it.
    pub fn learn(&mut self, score: f32) {
        let mut followed = score;
        while let Some(end) = self.ends.pop() {
            let features = &self.seen[self.ends.last().copied().unwrap_or(0)..end];
            let expected =
                logistic(features.iter().map(|&(at, amount)| self.weights[at as usize] * amount).sum());
            for &(at, amount) in features {
                let (at, gradient) = (at as usize, (followed - expected) * amount);
                self.squares[at] += gradient * gradient;
                self.weights[at] += LEARNING_RATE * gradient / self.squares[at].sqrt();
            }
            followed = HINDSIGHT * followed + (1.0 - HINDSIGHT) * expected;
        }
        self.seen.clear();
        self.duels += 1;
        if self.duels.is_multiple_of(MEAN_EVERY) {
            // Later weights count for more.
            let share = 2.0 / (self.duels / MEAN_EVERY + 1) as f32;
            self.means
                .iter_mut()
                .zip(&self.weights)
                .for_each(|(mean, weight)| *mean += share * (weight - *mean));
        }
    }

    /// The lists have changed, so what was learned may have to move again.
    pub fn loosen(&mut self) {
        self.duels = 0;
        self.met.iter_mut().for_each(|met| *met /= 4.0);
        self.squares.iter_mut().for_each(|squares| *squares = CAUTION + *squares / 4.0);
    }
}

/// libm gives every machine the same last digit, and so the same lists.
fn logistic(sum: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-sum))
}

fn slot(circumstances: u64) -> usize {
    (circumstances % CIRCUMSTANCES as u64) as usize
}
