//! Which rounds the fighters' conditions can tell apart.

use crate::rules::{Condition, Operand, Part, Quantity, Setup};

/// For each round from 0, the first of the unbroken run of rounds that play just as it does.
pub fn eras(setup: &Setup) -> Vec<u16> {
    let (mut comparisons, mut mentions) = (Vec::new(), 0);
    let visit = &mut |part| match part {
        Part::Leaf(&Condition::Compare(left, how, right)) if is_round(left) || is_round(right) => {
            comparisons.push((left, how, right));
        }
        Part::Operand(operand) => mentions += usize::from(is_round(operand)),
        _ => {}
    };
    setup.sheets.iter().flat_map(|sheet| sheet.conditions()).for_each(|condition| condition.each_part(visit));
    for special in setup.moves.iter() {
        special.each_part(visit);
        special.changes().for_each(|change| change.each_part(visit));
    }
    // In an amount, any round may differ from the last.
    let is_in_amount = mentions > comparisons.len();
    let is_new = |round: u16| {
        comparisons.iter().any(|&(left, how, right)| {
            let holds = |round| Some(how.holds(value(left, round)?, value(right, round)?));
            holds(round).is_none() || holds(round) != holds(round - 1)
        })
    };
    let mut eras = vec![0, 1];
    for round in 2..=setup.max_rounds {
        eras.push(if is_in_amount || is_new(round) { round } else { eras[usize::from(round) - 1] });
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
