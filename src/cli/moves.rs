//! `randori moves`

use std::path::Path;

use super::{CastArgs, Console, Error, Status};
use crate::report::{Block, Report, Table, words};
use crate::rules::{Move, MoveCheck, Named, Style};
use crate::scenario::cookbook::{self, RECIPES, Recipe};
use crate::scenario::{Change, Draft, Label, Scenario, did_you_mean};

const EXAMPLES: &str = "\
Examples:
  randori moves
  randori moves iron_grip >> my-scenario.toml
  randori moves --cookbook
  randori moves momentum >> my-scenario.toml
  randori moves my-scenario.toml
  randori moves my-scenario.toml haymaker";

/// List the special moves, or print one as TOML to start a homebrew move from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A move's or a recipe's id, a scenario file whose homebrew and house rules count too, or both
    #[arg(value_name = "ID|SCENARIO", num_args = 0..=2)]
    wanted: Vec<String>,
    /// Change a value first, such as rules.dv_special=13; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Print the moves as JSON, with every default spelled out
    #[arg(long)]
    json: bool,
    /// List the worked examples of homebrew instead
    #[arg(long, conflicts_with_all = ["wanted", "set", "json"])]
    cookbook: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    if args.cookbook {
        return console.show(&cookbook()).map(|()| Status::Done);
    }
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
    if let Some(recipe) = ids.first().and_then(|id| Recipe::find(id))
        && Label::find(&scenario.moves, recipe.id).is_none()
    {
        if args.json {
            return Err(Error::input("a recipe is printed only as TOML. Leave out --json."));
        }
        return console.print(recipe.toml()).map(|()| Status::Done);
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
        let help = cookbook::with_example(
            &did_you_mean(id, scenario.moves.iter().map(|label| label.id.as_str())),
            id,
        );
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
    for (id, (label, special)) in scenario.moves.iter().zip(&*scenario.setup.moves).enumerate() {
        let style = if let Style::Of(skill) = special.style { &scenario.skills[skill.0].id } else { "any" };
        let moments: Vec<&str> = special.moments().iter().map(Named::id).collect();
        let when = if special.enabled { moments.join(", ") } else { "disabled".into() };
        table.row(
            [
                label.id.clone(),
                style.into(),
                when,
                against(scenario, special),
                scenario.effect_keys(id).join(", "),
            ]
            .map(Into::into),
        );
    }
    let mut report = Report::new("Special moves", verdict);
    report.terminal(table);
    for (id, label) in scenario.moves.iter().enumerate() {
        report.terminal(format!("{}. {}", words::short(&label.name), scenario.move_in_words(id)));
    }
    report.terminal(Block::note(
        "Add a move's id to see it as TOML, to paste and change. --cookbook lists more examples.",
    ));
    report
}

fn against(scenario: &Scenario, special: &Move) -> String {
    match &special.check {
        MoveCheck::None => "nothing".into(),
        MoveCheck::Dv(dv) => dv.fixed().map_or("a DV by formula".into(), |dv| format!("DV {dv}")),
        MoveCheck::Evasion => "evasion".into(),
        MoveCheck::Opposed(skill) => scenario.skills[skill.0].id.clone(),
    }
}

fn cookbook() -> Report {
    let mut table = Table::new(["Recipe", "What it does"]);
    for recipe in RECIPES {
        table.row([recipe.id.into(), recipe.summary().into()]);
    }
    let mut report = Report::new("Cookbook", format!("{} recipes for homebrew moves.", RECIPES.len()));
    report
        .terminal(table)
        .terminal(Block::note("`randori moves <recipe>` prints one as TOML to paste and change."));
    report
}
