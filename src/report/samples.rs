//! Made-up reports with every kind of block and plot, for the tests of each format.

use super::chart::{Axis, Bars, Chart, Colour, Columns, Heat, Lines, Mark, Multiples, Stacks};
use super::{Block, Cell, Data, Histogram, Report, Table};
use crate::stats::Estimate;

pub fn about(value: f64, margin: f64) -> Estimate {
    Estimate { value, low: value - margin, high: value + margin }
}

pub fn ordinary() -> Report {
    report("Aikido against an armed guard", &["Mei Tanaka".into(), "Guard".into()])
}

/// Sixteen fighters, with names that try to be markup, formulas or escapes, or are just too long.
pub fn hostile() -> Report {
    let attempts = [
        "</script><b>",
        "=1+1",
        "a|b",
        "bell\u{7}\u{1b}[2J\0\u{202e}\u{ffff}\nend",
        "田中 メイ",
        "\"><img src=x.png>",
        "]]>&amp; ```",
    ];
    let mut names = vec!["W".repeat(300), "many words ".repeat(28)];
    names.extend(attempts.map(String::from));
    names.extend((names.len()..16).map(|n| format!("Ganger {n}")));
    report(&format!("</title></script><b>{}", "W".repeat(300)), &names)
}

fn report(title: &str, names: &[String]) -> Report {
    let mut report = Report::new(title, format!("{} wins 57.2% ± 0.1 of 1,000,000 duels.", names[0]));
    let mut table = Table::new(["Side", "Wins", "Duels", "Change (points)"]);
    let mut data = Data::new("win_rates", ["side", "rate", "low", "high"]);
    for (index, name) in names.iter().enumerate() {
        let rate = about(0.572 / (index + 1) as f64, 0.001);
        let change = (index != 2).then(|| Cell::points(about(0.03 * index as f64 - 0.11, 0.002)));
        table.row([name.into(), Cell::rate(rate), Cell::count((rate.value * 1e6) as u64), change.into()]);
        data.row().put(name).put(rate);
        report.name(name, format!("fighter_{index}"));
    }
    report.data.push(data);
    report.both(Block::bullets(
        names.iter().take(4).map(|name| format!("{name} does better without the hold.")),
    ));
    report.both(Block::warning(format!("line 3 of the tactics of {} never fired.", names[1])));
    report.both(Block::heading("Who wins")).both(table);
    for chart in charts(names) {
        report.page(chart);
    }
    report.both(Block::heading("Holds"));
    report.both(Histogram::new("Turns held", [("1", 0.4), ("2", 0.3), (&names[0], 0.2), ("4+", 0.0001)]));
    report.page(Block::heading(&names[1])).page(Block::code(&names[0], names.join(" strikes\n")));
    report.both(Block::note("The fight is in the open: there is no cover."));
    report
}

pub fn charts(names: &[String]) -> Vec<Chart> {
    let chart = |name: &str, finding: &str| {
        Chart::new(name, format!("{} {finding}", names[0])).subtitle("1,000,000 duels, with 95% intervals")
    };
    let mut wins = Bars::new(Axis::percent("Share of duels won"));
    wins.marks.push(Mark::at(0.5, "even"));
    let mut worth = Bars::new(Axis::points("Change in win rate, in percentage points"));
    let mut odds = Lines::new("Difficulty value (DV)", Axis::percent("Chance of success"));
    odds.x_marks.extend([Mark::at(13.0, "DV 13"), Mark::at(15.0, "DV 15")]);
    let mut held = Lines::new("Turns", Axis::percent("Still held"));
    held.steps = true;
    let mut ended = Stacks::new("Share of holds", ["escaped", "released", "finished", "cut off"]);
    for (index, name) in names.iter().enumerate() {
        let (colour, n) = (Colour::Fighter(index), index as f64);
        wins.bar(name, colour, about(0.572 / (n + 1.0), 0.01));
        for (step, change) in ["+1 DEX", "+1 aikido", "without bone_breaking_strike"].into_iter().enumerate()
        {
            worth.bar_in(name, change, colour, about(0.08 - 0.06 * step as f64 - 0.004 * n, 0.004));
        }
        for (shift, what) in [(0.0, "Iron Grip"), (3.0, "Recovery")] {
            let chance = |dv: f64| about(1.0 / (1.0 + ((dv - 16.0 - n - shift) / 2.0).exp()), 0.0);
            odds.line(format!("{name}: {what}"), colour, (9..=24).map(f64::from).map(|dv| (dv, chance(dv))));
        }
        let still = |turn: f64| (-turn / (2.0 + n)).exp() * 0.9;
        held.line(
            name,
            colour,
            (0..12).map(f64::from).map(|turn| (turn, about(still(turn), still(turn) * 0.1))),
        );
        ended.row(name, [0.6 - 0.02 * n, 0.01, 0.3 + 0.02 * n, 0.09]);
    }
    wins.bar("Draw", Colour::Neutral, Estimate { value: 0.0, low: 0.0, high: 3.8e-6 });
    let share = |round: f64| round * (-round / 4.0).exp() / 16.0;
    let rounds =
        (1..=40).map(|round| (round.to_string(), about(share(round.into()), share(round.into()) * 0.04)));
    let mut armor = Lines::new("fighters.guard.armor", Axis::percent("Win rate"));
    armor.categories = names.to_vec();
    armor.y_marks.extend([Mark::band(0.45, 0.55, "target"), Mark::at(0.5, "even")]);
    armor.line(
        "",
        Colour::Fighter(0),
        (0..names.len()).map(|i| (i as f64, about(0.6 - 0.02 * i as f64, 0.01))),
    );
    let (mut strips, mut panels) = (Bars::new(Axis::percent("Score")), Vec::new());
    strips.marks.push(Mark::at(0.5, "even"));
    let score = |fighter: usize, case: usize| 0.5 + ((fighter * 7 + case * (fighter + 2)) as f64).sin() * 0.3;
    for (index, name) in names.iter().enumerate() {
        strips.strip(name, Colour::Fighter(index), about(0.5, 0.02), (0..40).map(|case| score(index, case)));
    }
    for (axis, cases) in [
        ("BODY", ["4", "6", "8"]),
        ("Armor", ["none", "kevlar", "light_armorjack"]),
        ("Distance", ["0", "6", "12"]),
    ] {
        let mut lines = Lines::new("", Axis::percent("Score"));
        (lines.categories, lines.joined) = (cases.map(String::from).into(), axis != "Armor");
        lines.y_marks.push(Mark::at(0.5, "even"));
        for (index, name) in names.iter().enumerate() {
            lines.line(
                name,
                Colour::Fighter(index),
                (0..3).map(|case| (case as f64, about(score(index, case), 0.04))),
            );
        }
        panels.push((axis.into(), lines));
    }
    vec![
        chart("win_rates", "wins 57.2% of duels").plot(wins),
        chart("worth", "gains most from a point of DEX, and does better without one of the moves")
            .plot(worth),
        chart("odds", "makes DV 13 four times in five").plot(odds),
        chart("holds", "is held for two turns")
            .panel("How long holds last", held)
            .panel("How they ended", ended),
        chart("rounds", "ends it by round 7").plot(Columns::new(
            "Round",
            Axis::percent("Share of duels"),
            rounds,
        )),
        chart("sweep", "is even against kevlar").plot(armor),
        chart("matchups", "beats everyone").plot(heat(names)),
        chart("survey", "is fair above BODY 6").plot(strips).plot(Multiples { panels }),
    ]
}

pub fn heat(names: &[String]) -> Heat {
    let mut heat = Heat::new("Opponent", "Fighter", Axis::percent("Score"), names);
    heat.centre = Some(0.5);
    for (row, name) in names.iter().enumerate() {
        let score =
            |column: usize| 0.5 + (column as f64 - row as f64 * 0.8 - 0.5) / names.len() as f64 * 0.45;
        heat.row(name, (0..names.len()).map(|column| (column != row).then(|| about(score(column), 0.003))));
    }
    heat
}
