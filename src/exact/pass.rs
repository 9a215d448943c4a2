//! Carries the mass of all duels from their start to their ends, round by round.

use super::graph::{Flow, Graph, PATIENCE, Step};
use super::mass::{Mass, Total};
use super::solution::Solution;

const ROUND: [Step; 4] = [Step::OpenTurn, Step::CloseTurn, Step::OpenTurn, Step::CloseTurn];

/// A pass that is stopped drops all that it still holds, so its bounds are as true as any.
pub fn carry(graph: &mut Graph, cut_off: Mass) -> Solution {
    let (setup, mut flow) = (graph.matchup.setup(), Flow::default());
    let mut solution = Solution::new(setup);
    graph.roll_initiative(&mut flow);
    for round in 1..=setup.max_rounds {
        let limit = (round == setup.max_rounds).then_some(Step::TimeOut);
        for step in ROUND.into_iter().chain(limit) {
            take_step(graph, step, round, cut_off, &mut flow);
        }
        let live: Total = members(&flow.reached).map(|state| graph.mass(state).into()).sum();
        let records =
            flow.recorded.drain(..).enumerate().map(|(number, total)| (graph.record(number), total));
        solution.add_round(records, live);
        if members(&flow.reached).next().is_none() {
            break;
        }
    }
    solution.states = graph.states();
    solution
}

/// Half-played turns lead only to new ones, and new ones only to those, so no state both gives and takes in a step.
fn take_step(graph: &mut Graph, step: Step, round: u16, mut cut_off: Mass, flow: &mut Flow) {
    let mut known = graph.states();
    for (count, state) in members(&std::mem::take(&mut flow.reached)).enumerate() {
        if count.is_multiple_of(PATIENCE) {
            graph.monitor.played((graph.states() - std::mem::replace(&mut known, graph.states())) as u64);
            cut_off = if graph.monitor.should_stop() { Mass::ONE } else { cut_off };
        }
        graph.carry(state, step, round, cut_off, flow);
    }
    graph.monitor.played((graph.states() - known) as u64);
}

fn members(bits: &[u64]) -> impl Iterator<Item = u32> {
    (0..).step_by(64).zip(bits).flat_map(|(first, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros())
    })
}
