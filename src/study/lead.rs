//! How far one way of playing is ahead of another, over duels that both played with the same dice.

use crate::sim::{Duels, SET};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lead {
    pub sets: u64,
    /// Duels that it won and the other did not.
    pub better: u64,
    pub worse: u64,
}

impl Lead {
    pub fn add_set(&mut self, won: Duels, other_won: Duels) {
        self.sets += 1;
        self.better += u64::from((won & !other_won).count_ones());
        self.worse += u64::from((other_won & !won).count_ones());
    }

    fn duels(self) -> f64 {
        (self.sets * SET).max(1) as f64
    }

    /// In win rate.
    pub fn gain(self) -> f64 {
        (self.better as f64 - self.worse as f64) / self.duels()
    }

    /// The standard error of the gain if there is truly none. It is never 0, since a difference may be yet to come.
    pub fn error(self) -> f64 {
        ((self.better + self.worse + 1) as f64).sqrt() / self.duels()
    }

    /// The gain, moved by so many standard errors.
    pub fn bound(self, errors: f64) -> f64 {
        self.gain() + errors * self.error()
    }
}
