//! The Kaplan-Meier curve.

use super::figure::Shape;
use super::{Counts, Figure, LANES};

/// The chance of coming through each step, were there no other way to leave. A step is how many met the event in it
/// and how many were at risk of that, which is never none.
pub fn survival(steps: &[(Counts, Counts)]) -> Vec<Figure> {
    let Some((_, everyone)) = steps.first() else { return Vec::new() };
    // With each lane left out, then with none.
    let mut so_far = [1.0; LANES + 1];
    let figure = |(events, at_risk): &(Counts, Counts)| {
        // As many as would have had to start for this many to be left, with no other way to leave (Peto).
        let observations = at_risk.without(None) / so_far[LANES];
        for (index, chance) in so_far.iter_mut().enumerate() {
            let lane = (index < LANES).then_some(index);
            *chance *= 1.0 - events.without(lane) / at_risk.without(lane).max(1.0);
        }
        Figure::new(everyone, Shape::Share, |lane| so_far[lane.unwrap_or(LANES)]).resting_on(observations)
    };
    steps.iter().map(figure).collect()
}
