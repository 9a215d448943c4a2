//! How far one way of playing is ahead of another, over trials that both played with the same dice.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lead {
    pub sum: f32,
    squares: f32,
}

impl Lead {
    pub fn of(difference: f32) -> Self {
        Lead { sum: difference, squares: difference * difference }
    }

    /// The standard error of the sum, if there is truly no difference.
    pub fn error(self) -> f32 {
        self.squares.max(0.0).sqrt()
    }

    /// The sum, moved by so many standard errors.
    pub fn bound(self, errors: f32) -> f32 {
        self.sum + errors * self.error()
    }

    /// As a mean of so many trials.
    pub fn per(self, trials: f32) -> Self {
        Lead { sum: self.sum / trials, squares: self.squares / (trials * trials) }
    }

    /// As if from this share of the trials.
    pub fn faded(self, share: f32) -> Self {
        Lead { sum: self.sum * share, squares: self.squares * share }
    }

    /// Allows for one more trial, which differs by this much in a direction that is not known.
    pub fn doubting(self, difference: f32) -> Self {
        Lead { squares: self.squares + difference * difference, ..self }
    }

    pub fn without(self, part: Lead) -> Self {
        Lead { sum: self.sum - part.sum, squares: self.squares - part.squares }
    }
}

impl std::ops::AddAssign for Lead {
    fn add_assign(&mut self, other: Lead) {
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

impl FromIterator<f32> for Lead {
    fn from_iter<I: IntoIterator<Item = f32>>(differences: I) -> Self {
        let mut lead = Lead::default();
        differences.into_iter().for_each(|difference| lead += Lead::of(difference));
        lead
    }
}
