//! Reading a metric's name, and refusing one that a scenario cannot have.

use std::collections::BTreeSet;

use super::{Format, Kind, Lasting, Metric, Try};
use crate::report::chart::Colour;
use crate::report::words;
use crate::rules::{Named, RestraintEnd, RestraintKind, System};
use crate::scenario::{Label, Origin, Problem, Scenario, did_you_mean, limits, nearest};
use crate::study::tried;

const OF_DUELS: &[&str] = &[
    "win_rate.<side>",
    "rounds",
    "out_rate.<fighter>",
    "hp_left.<fighter>",
    "damage.<fighter>",
    "success.<fighter>.<move>",
    "uses.<fighter>.<move>",
    "duration.<kind>.<victim>",
    "escape_rate.<kind>.<victim>",
    "finished.<kind>.<victim>",
    "survival.<kind>.<victim>.<turn>",
];
const OF_TOURNAMENTS: &[&str] = &["score.<fighter>", "score.<fighter>.<opponent>+<opponent>", "spread"];

/// Why a name is refused, and what to do.
pub(super) struct Fault(String, String);

impl Metric {
    /// For a tournament, `scenario` is the whole cast. `at` is where the name was written.
    pub fn parse(name: &str, at: &Origin, scenario: &Scenario, format: Format) -> Result<Metric, Problem> {
        Metric::read(name, scenario, format).map_err(|Fault(why, help)| Problem::new(at, why).help(help))
    }

    /// What is measured if nothing is asked for: the first side's win rate, or a tournament's spread.
    pub fn usual(scenario: &Scenario, format: Format) -> Metric {
        match format {
            Format::Duel => Metric::win_rate(scenario, 0),
            Format::Tournament => {
                let label = "the spread from best score to worst".into();
                Metric { id: "spread".into(), label, colour: Colour::Category(0), kind: Kind::Spread }
            }
        }
    }

    pub fn win_rate(scenario: &Scenario, side: usize) -> Metric {
        of_side(scenario, side, "win_rate", |id| Kind::WinRate(Some(id)))
    }

    /// A share's bound of 45 was meant as 0.45, and would be met or missed for ever.
    pub fn check_bound(&self, bound: f64, at: &Origin) -> Result<(), Problem> {
        if self.is_share() && bound.abs() > 1.0 {
            return Err(Problem::new(at, format!("`{}` runs from 0 to 1, so it cannot be {bound}", self.id))
                .help(format!("For {bound}%, write {}.", words::number(bound / 100.0, 9))));
        }
        Ok(())
    }

    pub(super) fn read(name: &str, scenario: &Scenario, format: Format) -> Result<Metric, Fault> {
        let name = name.to_lowercase();
        let parts: Vec<&str> = name.split('.').map(str::trim).collect();
        let plain = |label: &str, kind| {
            Ok(Metric { id: parts.join("."), label: label.into(), colour: Colour::Category(0), kind })
        };
        match (format, &parts[..]) {
            (Format::Duel, ["win_rate", "draw"]) => plain("the share of draws", Kind::WinRate(None)),
            (Format::Duel, ["win_rate", id]) => Ok(Metric::win_rate(scenario, side(scenario, id)?)),
            (Format::Duel, ["rounds"]) => plain("the mean number of rounds", Kind::Rounds),
            (Format::Duel, [head @ "out_rate", who]) => {
                of_fighter(scenario, head, who, "chance of going out", Kind::OutRate)
            }
            (Format::Duel, [head @ "hp_left", who]) => {
                of_fighter(scenario, head, who, "mean HP left", Kind::HpLeft)
            }
            (Format::Duel, [head @ "damage", who]) => {
                of_fighter(scenario, head, who, "damage per duel", Kind::Damage)
            }
            (Format::Duel, [head @ ("success" | "uses"), who, what]) => of_try(scenario, head, who, what),
            (Format::Duel, [head @ ("duration" | "escape_rate" | "finished"), kind, victim]) => {
                of_restraint(scenario, head, kind, victim, None)
            }
            (Format::Duel, ["survival", kind, victim, turn]) => {
                of_restraint(scenario, "survival", kind, victim, Some(turn))
            }
            (Format::Tournament, ["score", id]) => {
                Ok(of_side(scenario, entrant(scenario, id)?, "score", Kind::Score))
            }
            (Format::Tournament, ["score", id, opponents]) => score_against(scenario, id, opponents),
            (Format::Tournament, ["spread"]) => Ok(Metric::usual(scenario, format)),
            _ => Err(unknown(&name, parts[0], format)),
        }
    }
}

fn unknown(name: &str, head: &str, format: Format) -> Fault {
    let head_of = |form: &&'static str| form.split('.').next().unwrap_or_default();
    let (own, others, elsewhere) = match format {
        Format::Duel => (
            OF_DUELS,
            OF_TOURNAMENTS,
            "It belongs to a cast: use `randori tournament`, or --tournament with sweep and tune.",
        ),
        Format::Tournament => (OF_TOURNAMENTS, OF_DUELS, "It belongs to a duel between two sides."),
    };
    let (name, choices) = (words::short(name), format!("Choose from: {}.", own.join(", ")));
    if others.iter().map(head_of).any(|other| other == head) {
        return Fault(
            format!("the metric `{name}` cannot be measured here"),
            format!("{elsewhere} {choices}"),
        );
    }
    let guess = nearest(head, own.iter().map(head_of))
        .and_then(|guess| own.iter().find(|form| head_of(form) == guess))
        .map_or(String::new(), |form| format!("Did you mean `{form}`? "));
    Fault(format!("there is no metric `{name}`"), guess + &choices)
}

fn none_such<'a>(noun: &str, id: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
    Fault(format!("the metric names no {noun}: there is no `{}`", words::short(id)), did_you_mean(id, known))
}

fn side(scenario: &Scenario, id: &str) -> Result<usize, Fault> {
    scenario.side(id).ok_or_else(|| none_such("side", id, scenario.sides.iter().map(|side| &*side.id)))
}

/// In a tournament, a fighter stands for its side.
fn entrant(scenario: &Scenario, id: &str) -> Result<usize, Fault> {
    let own = scenario.fighter(id).map(|fighter| scenario.setup.sheets[fighter].side);
    side(scenario, id).or_else(|fault| own.ok_or(fault))
}

fn fighter(scenario: &Scenario, id: &str) -> Result<usize, Fault> {
    scenario
        .fighter(id)
        .ok_or_else(|| none_such("fighter", id, scenario.fighters.iter().map(|each| &*each.id)))
}

fn of_side(scenario: &Scenario, side: usize, head: &str, kind: impl Fn(String) -> Kind) -> Metric {
    let side = &scenario.sides[side];
    Metric {
        id: format!("{head}.{}", side.id),
        label: format!("{}'s {}", side.name, head.replace('_', " ")),
        colour: Colour::Fighter(side.fighters[0]),
        kind: kind(side.id.clone()),
    }
}

fn of_fighter(
    scenario: &Scenario,
    head: &str,
    who: &str,
    what: &str,
    kind: fn(String) -> Kind,
) -> Result<Metric, Fault> {
    let index = fighter(scenario, who)?;
    let fighter = &scenario.fighters[index];
    Ok(Metric {
        id: format!("{head}.{}", fighter.id),
        label: format!("{}'s {what}", fighter.name),
        colour: Colour::Fighter(index),
        kind: kind(fighter.id.clone()),
    })
}

fn score_against(scenario: &Scenario, id: &str, opponents: &str) -> Result<Metric, Fault> {
    let own = entrant(scenario, id)?;
    let opponents = opponents.split('+').map(|id| entrant(scenario, id.trim()));
    let opponents = opponents.collect::<Result<BTreeSet<usize>, _>>()?;
    if opponents.contains(&own) {
        let why = format!("the metric sets `{}` against itself", scenario.sides[own].id);
        return Err(Fault(why, "Name only its opponents after the second dot.".into()));
    }
    let sides = || opponents.iter().map(|&side| &scenario.sides[side]);
    let ids: Vec<String> = sides().map(|side| side.id.clone()).collect();
    let score = of_side(scenario, own, "score", |id| Kind::ScoreAgainst(id, ids.clone()));
    Ok(Metric {
        id: format!("{}.{}", score.id, ids.join("+")),
        label: format!("{} against {}", score.label, words::list(sides().map(|side| side.name.clone()))),
        ..score
    })
}

fn of_try(scenario: &Scenario, head: &str, who: &str, what: &str) -> Result<Metric, Fault> {
    let (index, special) = (fighter(scenario, who)?, Label::find(&scenario.moves, what));
    let Some(found) = tried::from_id(scenario, special.map_or(what, |id| &scenario.moves[id].id)) else {
        let all: Vec<String> = tried::all(scenario).map(|each| tried::id(scenario, each)).collect();
        return Err(none_such("move", what, all.iter().map(String::as_str)));
    };
    let fighter = &scenario.fighters[index];
    let (name, id, shown) = (&fighter.name, tried::id(scenario, found), tried::name(scenario, found));
    let each = Try { fighter: fighter.id.clone(), what: id.clone() };
    let (label, kind) = match head {
        "success" => (format!("{name}'s success with {shown}"), Kind::Success(each)),
        _ => (format!("{name}'s uses of {shown} per duel"), Kind::Uses(each)),
    };
    Ok(Metric { id: format!("{head}.{}.{id}", fighter.id), label, colour: Colour::Fighter(index), kind })
}

fn of_restraint(
    scenario: &Scenario,
    head: &str,
    kind: &str,
    victim: &str,
    turn: Option<&str>,
) -> Result<Metric, Fault> {
    let kinds = match scenario.setup.system {
        System::Red => &RestraintKind::ALL[..1],
        System::Hybrid => RestraintKind::ALL,
        System::Aif => &RestraintKind::ALL[1..],
    };
    let Some(&kind) = kinds.iter().find(|each| each.id() == kind) else {
        let noun = format!("restraint of the `{}` system", scenario.setup.system.id());
        return Err(none_such(&noun, kind, kinds.iter().map(|kind| kind.id())));
    };
    let index = fighter(scenario, victim)?;
    let victim = &scenario.fighters[index];
    let (mut id, them) =
        (format!("{head}.{}.{}", kind.id(), victim.id), format!("{}s on {}", kind.id(), victim.name));
    let (lasting, label) = match (head, turn) {
        (_, Some(turn)) => {
            let turn =
                turn.parse().ok().filter(|&turn| turn <= limits::ROUNDS as usize).ok_or_else(|| {
                    let help = format!("Write a whole number from 0 to {}, as in `{id}.3`.", limits::ROUNDS);
                    Fault(format!("`{}` is no number of turns", words::short(turn)), help)
                })?;
            id = format!("{id}.{turn}");
            let turns = words::counted(turn as u64, "turn");
            (Lasting::Survival(turn), format!("the share of {them} not escaped within {turns}"))
        }
        ("duration", _) => (Lasting::Duration, format!("the mean length in turns of {them}")),
        ("escape_rate", _) => (Lasting::Ended(RestraintEnd::Escaped), format!("the share of {them} escaped")),
        _ => (
            Lasting::Ended(RestraintEnd::Finished),
            format!("the share of {them} that ended with the victim out"),
        ),
    };
    Ok(Metric {
        id,
        label,
        colour: Colour::Fighter(index),
        kind: Kind::Restraint(kind, victim.id.clone(), lasting),
    })
}
