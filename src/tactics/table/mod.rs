//! Exact values in place of learned ones, for a one-on-one in which HP bears on nothing but going out.
//!
//! Such a duel can be a stand-off. There a choice matters by a fraction of a point, twenty times over, which rollouts
//! cannot see, and any habit invites a reply. So each list is fitted to the best play, where its enemy's best reply
//! would take it, and then mended against that reply.

mod fitter;
mod model;
mod sample;
mod values;

use super::plan::{Plan, following};
use super::race::Bouts;
use super::seats::is_mirror;
use crate::rules::Setup;
use fitter::Fitter;
use model::Model;

/// What a turn's delay leaves of a duel's worth. Patience pays best, so the next is tried only if more than so many
/// duels then run out of time.
const DISCOUNTS: [f32; 3] = [0.999, 0.997, 0.993];
const MOST_DRAWS: f32 = 0.005;

/// With fewer rounds than this the limit matters, and the tables do not know it.
const LEAST_ROUNDS: u16 = 20;

/// For each fighter its plans, the one that loses least to its best reply first. `None` if the duel is of another kind.
pub fn plans(setup: &Setup, seed: u64) -> Option<[Vec<Plan>; 2]> {
    if !setup.hp_only_ends_it() || setup.max_rounds < LEAST_ROUNDS {
        return None;
    }
    let (model, mut plans) = (Model::new(setup, &[0, 1].map(|who| fitter::menu(setup, who)))?, None);
    for discount in DISCOUNTS {
        let fitted = |who| Fitter::new(setup, &model, who, discount, seed).plans();
        let (first, second) =
            if is_mirror(setup) { (fitted(0), Vec::new()) } else { rayon::join(|| fitted(0), || fitted(1)) };
        let [first, second] = plans.insert([first.clone(), if second.is_empty() { first } else { second }]);
        if Bouts::new(following(setup, [(0, &first[0]), (1, &second[0])]), seed).draws(1000) <= MOST_DRAWS {
            break;
        }
    }
    plans
}
