//! `randori check`

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::{Console, Error, ScenarioArgs, Status};
use crate::report::{Cell, Report, Table, words};
use crate::rules::{Attack, Named, Profile, Style, System, Weapon};
use crate::scenario::{Authorship, Scenario, toml_lines};
use crate::study::Contest;
use crate::study::expect::Tests;
use crate::study::metric::Format;
use crate::study::situations::Situations;
use crate::text;

const EXAMPLES: &str = "\
Examples:
  randori check scenarios/aikido-vs-karate.toml
  randori check --quiet scenarios/*.toml
  randori check roster.csv --system red --versus mei,guard";

/// Check scenarios without playing them, and show each fighter's derived values and tactics, and homebrew in plain words
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Scenario files, rosters or summary.json files, or - for standard input
    #[arg(value_name = "SCENARIO", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Print the scenario with every default spelled out; for several, a list of them
    #[arg(long, display_order = 850)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Status, Error> {
    let mut status = Status::Done;
    let mut resolved = Vec::new();
    for (index, path) in args.paths.iter().enumerate() {
        match checked(&args.scenario, path, console) {
            Err(error) => status = status.max(console.fail(&error)),
            Ok(scenario) if args.json => resolved.push(with_tactics(scenario).resolved()),
            Ok(_) if console.quiet => {}
            Ok(scenario) => {
                let scenario = with_tactics(scenario);
                console.print(if index > 0 { "\n" } else { "" })?;
                console.show(&report(&scenario, path))?;
                // Printed as they are, since a wrapped line could not be pasted.
                console.print(
                    (0..scenario.fighters.len()).map(|who| lines(&scenario, who)).collect::<String>(),
                )?;
            }
        }
    }
    if args.json && status == Status::Done {
        let json = if resolved.len() == 1 { resolved.remove(0) } else { Json::Array(resolved) };
        console.print(format!("{json:#}\n"))?;
    }
    Ok(status)
}

/// The file's duel, or everyone in it if it is a cast.
fn checked(args: &ScenarioArgs, path: &Path, console: &Console) -> Result<Scenario, Error> {
    let cast = args.draft(path)?.cast()?;
    let scenario =
        if cast.is_open() { cast.check_every_duel().map(|()| cast.everyone)? } else { cast.scenario()? };
    console.problems(&scenario.warnings());
    // A duel's file may be meant for a tournament of two, which has metrics of its own.
    let tests = |format| Tests::new(&scenario, format).map(drop);
    if scenario.sides.len() == 2 {
        tests(Format::Duel).or_else(|error| tests(Format::Tournament).or(Err(error)))
    } else {
        tests(Format::Tournament)
    }?;
    Situations::check(&scenario.draft)?;
    Ok(scenario)
}

/// Default tactics depend on the opponent, so a cast has none.
fn with_tactics(scenario: Scenario) -> Scenario {
    if scenario.sides.len() == 2 { Contest::new(scenario).scenario } else { scenario }
}

fn report(scenario: &Scenario, path: &Path) -> Report {
    let what = match &scenario.sides[..] {
        [first, second] => format!("{} against {}", words::short(&first.name), words::short(&second.name)),
        sides => format!("a cast of {} sides", sides.len()),
    };
    let (system, duels) = (scenario.setup.system.id(), words::counted(scenario.duels, "duel"));
    let file = if path == Path::new("-") { "The scenario".into() } else { path.display().to_string() };
    let mut report =
        Report::new(&scenario.title, format!("{file} is valid: {what}, by the {system} rules, {duels}."));
    report.terminal(derived_values(scenario));
    let rules = scenario.changed_rules().into_iter().map(|rule| (format!("rules.{}", rule.key), rule.value));
    let changes: Vec<String> =
        rules.chain(scenario.changed_moves()).map(|(path, value)| format!("{path} = {value}")).collect();
    if !changes.is_empty() {
        report.terminal(format!("House rules: {}.", changes.join(", ")));
    }
    let changed = scenario.changed_moves();
    for (id, label) in scenario.moves.iter().enumerate() {
        if label.is_homebrew || changed.iter().any(|(path, _)| path.split('.').nth(1) == Some(&label.id)) {
            report.terminal(format!("{}. {}", words::short(&label.name), scenario.move_in_words(id)));
        }
    }
    if let ([first, second, _, ..], true) =
        (&scenario.sides[..], (0..scenario.fighters.len()).any(|who| scenario.wants_tactics(who)))
    {
        report.terminal(format!(
            "Default tactics depend on the opponent. To see them, add --versus {},{}.",
            first.id, second.id
        ));
    }
    report
}

fn derived_values(scenario: &Scenario) -> Table {
    let rows: Vec<_> = (0..scenario.fighters.len()).map(|who| values(scenario, who)).collect();
    let is_used = |column: &usize| rows.iter().any(|row| row[*column].1.is_some());
    let columns: Vec<usize> = (0..rows[0].len()).filter(is_used).collect();
    let mut table = Table::new(columns.iter().map(|&column| rows[0][column].0));
    for row in &rows {
        table.row(columns.iter().map(|&column| row[column].1.clone().into()));
    }
    table
}

/// Each column's heading, and this fighter's cell if it has one. An attack is its base and its damage.
fn values(scenario: &Scenario, who: usize) -> Vec<(&'static str, Option<Cell>)> {
    let (setup, sheet, id) = (&scenario.setup, &scenario.setup.sheets[who], &scenario.fighters[who].id);
    let (profile, is_aif) = (Profile::new(setup, who), setup.system == System::Aif);
    let side = &scenario.sides[sheet.side].id;
    let attack = |attack: Attack, weapon: Option<&Weapon>| {
        let dice = profile.damage_dice(attack, weapon);
        let damage = match (weapon, is_aif) {
            (None, true) => profile.unarmed_by_skill.to_string(),
            (Some(weapon), true) if weapon.bonus + profile.force_bonus != 0 => {
                format!("{dice}d6{:+}", weapon.bonus + profile.force_bonus)
            }
            (Some(Weapon { gun: Some(gun), .. }), _) if attack == Attack::Autofire => {
                format!("{dice}d6 x{} at most", gun.autofire)
            }
            _ => format!("{dice}d6"),
        };
        format!("{} ({damage})", profile.attack_with_bonuses(sheet, attack, weapon))
    };
    let armed = |with: Attack| {
        let fit = sheet.weapons.iter().filter(|weapon| weapon.is_for(with));
        let each: Vec<String> = fit.map(|weapon| attack(with, Some(weapon))).collect();
        (!each.is_empty()).then(|| each.join(", ").into())
    };
    let red = |cell: Cell| (!is_aif).then_some(cell);
    vec![
        ("Fighter", Some(id.into())),
        ("Side", (side != id).then(|| side.into())),
        (if is_aif { "Stamina" } else { "HP" }, Some(Cell::integer(profile.hp))),
        ("Init", Some(Cell::integer(profile.initiative))),
        ("MOVE", red(Cell::integer(sheet.mount.unwrap_or(profile.movement)))),
        (if is_aif { "Parry" } else { "Evasion" }, Some(Cell::integer(profile.defense))),
        ("SP body/head", red(format!("{}/{}", sheet.armor.body, sheet.armor.head).into())),
        ("Strike", (is_aif || sheet.level(Style::Any) > 0).then(|| attack(Attack::Strike, None).into())),
        ("Punch", red(attack(Attack::Punch, None).into())),
        ("Weapon", armed(Attack::Weapon)),
        ("Shoot", armed(Attack::Shoot)),
        ("Autofire", armed(Attack::Autofire)),
        (
            "Force",
            (setup.system != System::Red)
                .then(|| Cell::number(format!("{} N", words::number(profile.force, 0)), profile.force)),
        ),
    ]
}

/// A fighter's tactics and openings as TOML.
fn lines(scenario: &Scenario, who: usize) -> String {
    let fighter = &scenario.fighters[who];
    let list = |key: &str, by: Authorship, lines: Vec<String>| match by {
        Authorship::Default if scenario.sides.len() > 2 => format!("# {key}: default\n"),
        _ => format!("# {key}: {}\n{key} = {}\n", by.id(), toml_lines(&lines)),
    };
    let mut block = format!("\n[fighters.{}]\n", fighter.id);
    let moves: Vec<&str> =
        scenario.setup.known_moves(who).into_iter().map(|id| scenario.moves[id].id.as_str()).collect();
    if !moves.is_empty() {
        block += &format!("# special moves: {}\n", moves.join(", "));
    }
    if let Some(without) = scenario.without_after_declining(who) {
        block += &format!("without = {}\n", toml_lines(&without));
    }
    block += &list("tactics", fighter.tactics, scenario.tactic_lines(who));
    if scenario.setup.system != System::Red {
        block += &list("openings", fighter.openings, scenario.opening_lines(who));
    }
    text::lines(&block) + "\n"
}
