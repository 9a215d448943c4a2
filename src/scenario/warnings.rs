//! Lines and moves that can never be used.

use super::Scenario;
use super::problem::Problem;
use crate::rules::{Action, Technique};

pub fn all(scenario: &Scenario) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (index, fighter) in scenario.fighters.iter().enumerate() {
        let written = fighter.node.get("tactics").map_or(&[][..], |lines| lines.items());
        for (tactic, node) in scenario.setup.sheets[index].tactics.iter().zip(written) {
            if let Action::Single(Technique::Move(id), _) = tactic.action
                && !scenario.setup.knows(index, id)
            {
                let message = format!("`{}` does not have `{}`", fighter.id, scenario.moves[id].id);
                warnings.push(Problem::warning(&node.origin, message));
            }
        }
    }
    warnings
}
