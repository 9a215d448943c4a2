//! A solution in words and tables.

use serde_json::json;

use super::charts;
use super::wording::{ahead, label, number, outward, percent, points};
use crate::exact::{Limits, Solution, Stop};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::Named;
use crate::scenario::Scenario;
use crate::stats::{Confidence, Estimate, Record};
use crate::study::labels::{self, WINNERS, winner_id, winner_name};
use crate::study::replay::wins;
use crate::study::{background, summary};

pub const DATA: &[&str] = &["exact", "exact_endings", "exact_rounds", "exact_holds"];
pub const CHARTS: &[&str] = &["exact", "exact_rounds", "exact_holds"];

pub fn report(scenario: &Scenario, solution: &Solution, stop: Stop, limits: Limits) -> Report {
    let mut report = background::new_report(scenario, verdict(scenario, solution));
    report.data = data(scenario, solution);
    let (rounds, tactics) = (solution.mean_rounds(), labels::tactics(scenario));
    report.both(format!("A duel lasts {} rounds on average. {tactics}", number(rounds)));
    let warnings = warnings(scenario, solution, stop, limits);
    warnings.iter().for_each(|warning| _ = report.both(Block::warning(warning)));
    report
        .page(Block::heading("Who wins"))
        .page(charts::wins(scenario, solution))
        .both(wins_table(scenario, solution));
    report.page(Block::heading("How long duels last")).page(charts::rounds(scenario, solution));
    if let Some(chart) = charts::holds(scenario, solution) {
        report
            .page(Block::heading("Grabs, holds and locks"))
            .page(chart)
            .both(holds_table(scenario, solution));
    }
    report.both(Block::note(format!(
        "No dice were rolled: probability was carried through {}. The truth is always within these bounds.",
        words::counted(solution.states as u64, "state")
    )));
    background::fighters(&mut report, scenario);
    background::rules(&mut report, scenario);
    report
        .page(Block::heading("What the model leaves out"))
        .page(Block::bullets(background::limits(scenario)));
    let flags =
        [format!("--tolerance={:e}", limits.tolerance), format!("--max-memory={}MB", megabytes(limits))];
    background::command(&mut report, &["solve", &flags[0], &flags[1]]);

    let more = [
        ("mean_rounds", json!({ "low": rounds.low, "high": rounds.high })),
        ("within_tolerance", (stop == Stop::Tolerance).into()),
        ("states", solution.states.into()),
        ("warnings", warnings.into()),
    ];
    summary::attach(&mut report, scenario, more);
    report
}

fn megabytes(limits: Limits) -> f64 {
    limits.bytes as f64 / 1e6
}

/// Each side's chance and the length of a duel, by their metrics' names.
pub fn metrics(scenario: &Scenario, solution: &Solution) -> Vec<(String, String)> {
    let wins =
        WINNERS.map(|side| (format!("win_rate.{}", winner_id(scenario, side)), percent(solution.wins(side))));
    wins.into_iter().chain([("rounds".into(), number(solution.mean_rounds()))]).collect()
}

pub fn verdict(scenario: &Scenario, solution: &Solution) -> String {
    let ahead = ahead(solution);
    let [first, second] = [ahead, 1 - ahead].map(|side| percent(solution.wins(Some(side))));
    let draws = if solution.wins(None).low > 0.5 { "Most duels are draws. " } else { "" };
    format!(
        "{draws}{} {first} of duels, against {second} for {}.",
        wins(scenario, ahead),
        scenario.sides[1 - ahead].name
    )
}

fn warnings(scenario: &Scenario, solution: &Solution, stop: Stop, limits: Limits) -> Vec<String> {
    let width = solution.width();
    let apart = format!("the bounds are {} points apart, which is outside the tolerance", points(width));
    let short = match stop {
        Stop::Memory => {
            let injuries = if scenario.setup.rules.critical_injuries && !scenario.moves.is_empty() {
                " So does --set rules.critical_injuries=false, by far, if you can do without them."
            } else {
                ""
            };
            let memory = words::number(megabytes(limits), 0);
            Some(format!(
                "{apart}: this duel has more states than fit in {memory} MB. A higher --max-memory narrows them.{injuries}"
            ))
        }
        Stop::Branches => Some(format!(
            "{apart}: one attack can set off more rolls than can be walked through. Giving the moves `uses_per_turn` helps most, and a higher --max-memory lets it search for longer."
        )),
        Stop::Rounding => Some(format!("{apart}: rounding over so many rolls allows no better.")),
        Stop::Tolerance | Stop::Interrupted => None,
    };
    let sampled = sampled_width(solution, scenario.duels);
    let sampling = (width > sampled).then(|| {
        let duels = words::counted(scenario.duels, "duel");
        format!(
            "sampling is tighter here: `randori run` with {duels} gives a 95% interval about {} points wide.",
            points(sampled)
        )
    });
    short.into_iter().chain(sampling).collect()
}

fn sampled_width(solution: &Solution, duels: u64) -> f64 {
    let wins = (solution.wins(Some(ahead(solution))).value * duels as f64) as u64;
    let interval = Record { wins, losses: duels - wins, draws: 0 }.score_at(Confidence::USUAL);
    interval.map_or(1.0, |interval| interval.high - interval.low)
}

fn wins_table(scenario: &Scenario, solution: &Solution) -> Table {
    let mut table = Table::new(["Side", "At least", "At most"]);
    for winner in WINNERS {
        let wins = solution.wins(winner);
        let [low, high] = outward(wins, 100.0).map(|bound| Cell::number(bound + "%", wins.value));
        table.row([winner_name(scenario, winner).into(), low, high]);
    }
    table
}

fn holds_table(scenario: &Scenario, solution: &Solution) -> Table {
    let mut table = Table::new(["Restraint", "Per duel", "Mean turns"]);
    for restraints in solution.restraints() {
        let figures = [restraints.per_duel(), restraints.mean_turns()]
            .map(|bounds| Cell::number(number(bounds), bounds.value));
        table.row([label(scenario, &restraints).into()].into_iter().chain(figures));
    }
    table
}

fn data(scenario: &Scenario, solution: &Solution) -> Vec<Data> {
    let id = |winner| winner_id(scenario, winner);
    let mut sides = Data::new("exact", "side,low,high".split(','));
    for winner in WINNERS {
        let Estimate { low, high, .. } = solution.wins(winner);
        sides.row().put(id(winner)).put(low).put(high);
    }
    let mut endings = Data::new("exact_endings", "winner,ending,low,high".split(','));
    for winner in WINNERS {
        for (_, ending, Estimate { low, high, .. }) in solution.endings().filter(|(side, ..)| *side == winner)
        {
            endings.row().put(id(winner)).put(ending.id()).put(low).put(high);
        }
    }
    let mut rounds = Data::new("exact_rounds", "rounds,low,high".split(','));
    for round in 1..=solution.last_round() {
        let Estimate { low, high, .. } = solution.ends_in(round, round);
        rounds.row().put(round).put(low).put(high);
    }
    let mut holds =
        Data::new("exact_holds", "kind,victim,turns,low,high,still_held_low,still_held_high".split(','));
    for restraints in solution.restraints() {
        for turns in 0..=restraints.longest() {
            let (exactly, longer) = (restraints.exactly(turns), restraints.still_held(turns));
            let row = holds
                .row()
                .put(restraints.kind.id())
                .put(&scenario.fighters[restraints.victim].id)
                .put(turns);
            row.put(exactly.low).put(exactly.high).put(longer.low).put(longer.high);
        }
    }
    vec![sides, endings, rounds, holds]
}
