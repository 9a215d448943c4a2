//! `[start]`.

use super::system::check_restraint;
use crate::rules::{Profile, REACH, RestraintKind, Start, StartRestraint};
use crate::scenario::Scenario;
use crate::scenario::problem::{Error, Problem};
use crate::scenario::spelling::{did_you_mean, quoted};
use crate::scenario::tree::Node;
use crate::scenario::view::View;
use crate::text::words;

pub fn compile(scenario: &Scenario, errors: &mut Error) -> Start {
    let table = scenario.root.table("start");
    let is_nobody =
        |node: &&Node| node.text().eq_ignore_ascii_case("none") && scenario.fighter("none").is_none();
    let first = table.given("first").filter(|node| !is_nobody(node));
    let mut prone = errors.keep_each(table.items("prone"), |node| fighters(scenario, node)).concat();
    prone.sort_unstable();
    prone.dedup();
    let distance = table.int("distance");
    Start {
        distance,
        room: table.int("room"),
        first: first.and_then(|node| errors.keep(fighter(scenario, node))),
        prone,
        restraint: table
            .given_table("restraint")
            .and_then(|table| errors.keep(restraint(scenario, &table, distance))),
    }
}

fn fighter(scenario: &Scenario, node: &Node) -> Result<usize, Problem> {
    scenario.fighter(node.text()).ok_or_else(|| {
        Problem::new(
            &node.origin,
            format!("`start` names {}, but there is no such fighter", quoted(node.text())),
        )
        .help(did_you_mean(node.text(), scenario.fighters.iter().map(|fighter| fighter.id.as_str())))
    })
}

/// In a list, a side's id stands for all who are on it.
fn fighters(scenario: &Scenario, node: &Node) -> Result<Vec<usize>, Problem> {
    let side = || scenario.side(node.text()).map(|side| scenario.sides[side].fighters.clone());
    fighter(scenario, node).map(|fighter| vec![fighter]).or_else(|problem| side().ok_or(problem))
}

fn restraint(scenario: &Scenario, table: &View, distance: i32) -> Result<StartRestraint, Problem> {
    check_restraint(table, "kind")?;
    let kind = table.choice("kind");
    let victim = fighter(scenario, table.given("victim").unwrap_or(&table.node))?;
    let holders = table.items("holders").iter().map(|node| fighters(scenario, node));
    let holders = holders.collect::<Result<Vec<_>, _>>()?.concat();
    let setup = &scenario.setup;
    let side = |fighter: usize| setup.sheets[fighter].side;
    let force = |fighter: usize| Profile::new(setup, fighter).force;
    let total: f64 = holders.iter().copied().map(force).sum();
    let fault =
        |why: &str| Problem::new(table.origin("holders"), format!("`start.restraint` is impossible: {why}"));
    if holders.is_empty() {
        Err(fault("it has no holder"))
    } else if holders.iter().any(|&holder| side(holder) == side(victim) || side(holder) != side(holders[0])) {
        Err(fault("the holders must all be of one side, and the victim of another"))
    } else if (1..holders.len()).any(|index| holders[..index].contains(&holders[index])) {
        Err(fault("it names a holder twice"))
    } else if kind == RestraintKind::Grab && holders.len() > 1 {
        Err(fault("a grab has only one holder"))
    } else if distance > REACH {
        Err(fault(&format!("the sides are {distance} m apart"))
            .help(format!("Set `start.distance` to {REACH} or less.")))
    } else if kind == RestraintKind::Hold && setup.rules.is_futile(total, force(victim)) {
        let [total, victim] = [total, force(victim)].map(|force| words::number(force, 1));
        Err(fault(&format!("a hold with {total} N of force is futile against {victim} N"))
            .help("Add a holder, make one stronger, or lower `rules.futile_ratio`."))
    } else {
        Ok(StartRestraint { kind, holders, victim })
    }
}
