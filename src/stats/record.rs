//! Wins, losses and draws, and the score that they make.

use super::figure::wilson;
use super::{Confidence, Estimate};

/// Of independent trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Record {
    pub fn total(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// As the other party has it.
    pub fn reversed(self) -> Self {
        Record { wins: self.losses, losses: self.wins, ..self }
    }

    /// The share of wins, a draw counting as half of one. Its interval combines Wilson's for the wins and for the
    /// losses (Newcombe's method), so without draws it is Wilson's own.
    pub fn score_at(self, confidence: Confidence) -> Option<Estimate> {
        let trials = Some(self.total() as f64).filter(|&trials| trials > 0.0)?;
        let (won, lost) = (self.wins as f64 / trials, self.losses as f64 / trials);
        let opposition = match self.draws {
            0 => 1.0,
            _ => (won * lost / ((1.0 - won) * (1.0 - lost))).sqrt(),
        };
        let arm =
            |one: f64, other: f64| (one * one + other * other + 2.0 * opposition * one * other).sqrt() / 2.0;
        let [(won_low, won_high), (lost_low, lost_high)] =
            [won, lost].map(|rate| wilson(rate, trials, confidence.z()));
        let value = (self.wins as f64 + self.draws as f64 / 2.0) / trials;
        Some(Estimate {
            value,
            low: (value - arm(won - won_low, lost_high - lost)).max(0.0),
            high: (value + arm(won_high - won, lost - lost_low)).min(1.0),
        })
    }
}

impl std::ops::AddAssign for Record {
    fn add_assign(&mut self, other: Record) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(wins: u64, losses: u64, draws: u64) -> Estimate {
        Record { wins, losses, draws }.score_at(Confidence::USUAL).unwrap()
    }

    #[test]
    fn without_draws_a_score_has_wilson_s_interval() {
        for wins in [0, 1, 81, 263] {
            let (low, high) = wilson(wins as f64 / 263.0, 263.0, Confidence::USUAL.z());
            let score = score(wins, 263 - wins, 0);
            assert!((score.low - low).abs() < 1e-12 && (score.high - high).abs() < 1e-12, "{score:?}");
        }
    }

    #[test]
    fn a_score_s_interval_covers_the_truth_about_95_times_in_100() {
        const TRIALS: u64 = 120;
        let factorial = |n: u64| (1..=n).map(|each| each as f64).product::<f64>();
        for (win, loss) in [(0.3f64, 0.3f64), (0.6, 0.1), (0.05, 0.1), (0.9, 0.02)] {
            let mut covered = 0.0;
            for (wins, losses) in
                (0..=TRIALS).flat_map(|wins| (0..=TRIALS - wins).map(move |losses| (wins, losses)))
            {
                let draws = TRIALS - wins - losses;
                let term = |chance: f64, times: u64| chance.powi(times as i32) / factorial(times);
                if score(wins, losses, draws).contains(0.5 + (win - loss) / 2.0) {
                    covered += factorial(TRIALS)
                        * term(win, wins)
                        * term(loss, losses)
                        * term(1.0 - win - loss, draws);
                }
            }
            assert!((0.94..0.975).contains(&covered), "{covered} for {win}, {loss}");
        }
    }
}
