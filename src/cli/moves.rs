//! `randori moves`

use std::path::Path;

use super::{CastArgs, Console, Error, Status};
use crate::report::{Block, Report, Table, words};
use crate::rules::{Effects, Harm, Move, MoveCheck, Named, Style};
use crate::scenario::{Change, Draft, Label, Scenario, did_you_mean};

const EXAMPLES: &str = "\
Examples:
  randori moves
  randori moves iron_grip >> my-scenario.toml
  randori moves my-scenario.toml
  randori moves my-scenario.toml haymaker";

/// List the special moves, or print one as TOML to start a homebrew move from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A move's id, a scenario file whose homebrew and house rules count too, or both
    #[arg(value_name = "ID|SCENARIO", num_args = 0..=2)]
    wanted: Vec<String>,
    /// Change a value first, such as rules.dv_special=13; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Print the moves as JSON, with every default spelled out
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let is_file = |word: &&String| *word == "-" || word.contains(['.', '/', '\\']);
    let (files, ids): (Vec<&String>, Vec<&String>) = args.wanted.iter().partition(is_file);
    if files.len() > 1 || ids.len() > 1 {
        return Err(Error::input("give one move's id, one scenario file, or one of each."));
    }
    let draft = match files.first() {
        Some(file) => CastArgs { set: args.set, ..CastArgs::default() }.draft(Path::new(file))?,
        None => {
            let changes = args.set.iter().map(|assignment| Change::parse("--set", assignment));
            Draft::from_text("moves", "")?.with(&changes.collect::<Result<Vec<_>, _>>()?)?
        }
    };
    let scenario = draft.rulebook()?;
    if scenario.moves.is_empty() {
        return Err(Error::input(
            "the aif system has no special moves. Leave the file out to see those of red and hybrid.",
        ));
    }
    match (ids.first().map(|id| find(&scenario, id)).transpose()?, args.json) {
        (Some(id), false) => console.print(scenario.move_toml(id)),
        (Some(id), true) => {
            console.print(format!("{:#}\n", scenario.resolved()["moves"][&scenario.moves[id].id]))
        }
        (None, true) => console.print(format!("{:#}\n", scenario.resolved()["moves"])),
        (None, false) => console.show(&list(&scenario)),
    }
    .map(|()| Status::Done)
}

fn find(scenario: &Scenario, id: &str) -> Result<usize, Error> {
    Label::find(&scenario.moves, id).ok_or_else(|| {
        let help = did_you_mean(id, scenario.moves.iter().map(|label| label.id.as_str()));
        Error::input(format!("there is no move `{}`. {help}", words::short(id)))
    })
}

fn list(scenario: &Scenario) -> Report {
    let homebrew = scenario.moves.iter().filter(|label| label.is_homebrew).count();
    let printed = scenario.moves.len() - homebrew;
    let verdict = match homebrew {
        0 => format!("The {printed} printed moves."),
        _ => {
            format!("The {printed} printed moves, then {}.", words::counted(homebrew as u64, "homebrew move"))
        }
    };
    let mut table = Table::new(["Move", "Style", "When", "Against", "On success"]);
    for (label, special) in scenario.moves.iter().zip(&scenario.setup.moves) {
        let style = if let Style::Of(skill) = special.style { &scenario.skills[skill.0].id } else { "any" };
        let when = if special.enabled { special.when.id() } else { "disabled" };
        table.row(
            [
                label.id.clone(),
                style.into(),
                when.into(),
                against(scenario, special),
                effects(&special.success),
            ]
            .map(Into::into),
        );
    }
    let mut report = Report::new("Special moves", verdict);
    report
        .terminal(table)
        .terminal(Block::note("Add a move's id to see all of it, as TOML to paste and change."));
    report
}

fn against(scenario: &Scenario, special: &Move) -> String {
    match special.check {
        MoveCheck::None => "nothing".into(),
        MoveCheck::Dv(dv) => format!("DV {dv}"),
        MoveCheck::Evasion => "evasion".into(),
        MoveCheck::Opposed(skill) => scenario.skills[skill.0].id.clone(),
    }
}

/// The effects by their keys.
fn effects(effects: &Effects) -> String {
    let Harm { damage, injury, prone, disarm, armor_loss, lose_action, modifier } = effects.target;
    let each = [
        effects.escape.then_some("escape"),
        effects.release.then_some("release"),
        damage.map(|_| "damage"),
        injury.map(Named::id),
        prone.then_some("prone"),
        disarm.map(|_| "disarm"),
        (armor_loss > 0).then_some("armor_loss"),
        lose_action.then_some("lose_action"),
        modifier.map(|_| "modifier"),
        effects.throw.then_some("throw"),
        effects.restrain.map(Named::id),
        effects.tighten.map(|_| "tighten"),
        (effects.own != Harm::default()).then_some("self"),
        effects.keep_action.then_some("keep_action"),
    ];
    each.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
