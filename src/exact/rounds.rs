//! Which rounds the fighters' conditions can tell apart.

use crate::rules::{Condition, Operand, Quantity, Setup};

/// For each round from 0, the first of the unbroken run of rounds that play just as it does.
pub fn eras(setup: &Setup) -> Vec<u16> {
    let mut comparisons = Vec::new();
    let tactics = setup.sheets.iter().flat_map(|sheet| &sheet.tactics).map(|line| &line.condition);
    let openings = setup.sheets.iter().flat_map(|sheet| &sheet.openings).map(|line| &line.condition);
    for condition in tactics.chain(openings).chain(setup.moves.iter().map(|special| &special.condition)) {
        condition.each_leaf(&mut |leaf| match *leaf {
            Condition::Compare(left, how, right) if is_round(left) || is_round(right) => {
                comparisons.push((left, how, right));
            }
            _ => {}
        });
    }
    let is_new = |round: u16| {
        comparisons.iter().any(|&(left, how, right)| {
            let holds = |round| Some(how.holds(value(left, round)?, value(right, round)?));
            holds(round).is_none() || holds(round) != holds(round - 1)
        })
    };
    let mut eras = vec![0, 1];
    for round in 2..=setup.max_rounds {
        eras.push(if is_new(round) { round } else { eras[usize::from(round) - 1] });
    }
    eras
}

fn is_round(operand: Operand) -> bool {
    matches!(operand, Operand::Fact(_, Quantity::Round))
}

/// `None` for a fact that depends on more than the round.
fn value(operand: Operand, round: u16) -> Option<f64> {
    match operand {
        Operand::Number(number) => Some(number),
        Operand::Fact(..) => is_round(operand).then_some(round.into()),
    }
}
