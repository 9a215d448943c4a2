//! What a reader needs in order to trust a report: who fought, under which rules, a duel, and what was left out.

use serde_json::Value as Json;

use super::replay::Replay;
use super::{Contest, summary};
use crate::report::{Block, Cell, Report, Table, words};
use crate::rules::{Defeat, Named, Profile, Sheet, System};
use crate::scenario::Scenario;
use crate::sim;

/// What follows this heading on a page is background, which a book leaves out.
pub const FIRST_HEADING: &str = "The fighters";
/// A typical duel is picked from this many.
const CANDIDATES: u64 = 31;
/// A page shows about this many turns of it.
const MOST_TURNS: usize = 60;

/// Closes a page with all of the sections below. `again` is as for [`command`].
pub fn add_all(report: &mut Report, contest: &Contest, again: &[&str]) {
    fighters(report, &contest.scenario);
    rules(report, &contest.scenario);
    typical_duel(report, contest);
    report.page(Block::heading("What the model leaves out")).page(Block::bullets(limits(&contest.scenario)));
    command(report, again);
}

/// A report with the scenario's title, which knows its fighters' and sides' names.
pub fn new_report(scenario: &Scenario, verdict: impl Into<String>) -> Report {
    let mut report = Report::new(&scenario.title, verdict);
    report.places = scenario.fighters.iter().map(|fighter| fighter.place_in_cast).collect();
    let fighters = scenario.fighters.iter().map(|fighter| (&fighter.name, &fighter.id));
    for (name, id) in fighters.chain(scenario.sides.iter().map(|side| (&side.name, &side.id))) {
        report.name(name, id);
    }
    report
}

/// A table of the fighters, and each one's tactics if it has any yet.
pub fn fighters(report: &mut Report, scenario: &Scenario) {
    let stats: &[&str] = match scenario.setup.system {
        System::Aif => &["Stamina", "Hand to hand", "Strength", "Willpower", "Speed"],
        System::Red | System::Hybrid => &["HP", "REF", "DEX", "BODY", "WILL", "Skills"],
    };
    let headings = &["Fighter", "Side"][..if scenario.sides.len() < scenario.fighters.len() { 2 } else { 1 }];
    let mut table = Table::new(headings.iter().chain(stats).chain(&["Gear"]).copied());
    for (who, (fighter, sheet)) in scenario.fighters.iter().zip(&scenario.setup.sheets).enumerate() {
        let names = [Cell::from(&fighter.name), Cell::from(&scenario.sides[sheet.side].id)];
        table.row(
            names
                .into_iter()
                .take(headings.len())
                .chain(stat_cells(scenario, who))
                .chain([gear(scenario, who).into()]),
        );
    }
    report.page(Block::heading(FIRST_HEADING)).page(table);
    for (who, fighter) in scenario.fighters.iter().enumerate() {
        let text = list("tactics", fighter.tactics.id(), &scenario.tactic_lines(who))
            + &list("openings", fighter.openings.id(), &scenario.opening_lines(who));
        if !text.is_empty() {
            report.page(Block::code(format!("How {} fights", fighter.name), text.trim_end()));
        }
    }
}

/// Tactics or openings as a scenario would have them, and whose they are.
pub fn list(key: &str, by: &str, lines: &[String]) -> String {
    let lines: String = lines.iter().map(|line| format!("  {},\n", Json::from(line.as_str()))).collect();
    if lines.is_empty() { lines } else { format!("{key} = [  # {by}\n{lines}]\n") }
}

fn stat_cells(scenario: &Scenario, who: usize) -> Vec<Cell> {
    let (sheet, hp) = (&scenario.setup.sheets[who], Profile::new(&scenario.setup, who).hp);
    if scenario.setup.system == System::Aif {
        return [hp, sheet.hand_to_hand, sheet.strength, sheet.willpower, sheet.speed]
            .map(Cell::integer)
            .into();
    }
    let skills = scenario.skills.iter().zip(&sheet.skills).filter(|(_, level)| **level != 0);
    let skills: Vec<String> = skills.map(|(skill, level)| format!("{} {level}", skill.name)).collect();
    let stats = [hp, sheet.reflexes, sheet.dex, sheet.body, sheet.will].map(Cell::integer);
    stats.into_iter().chain([skills.join(", ").into()]).collect()
}

fn gear(scenario: &Scenario, who: usize) -> String {
    let sheet = &scenario.setup.sheets[who];
    let armor = match (sheet.armor.body, sheet.armor.head) {
        (0, 0) => None,
        (body, head) if body == head => Some(format!("SP {body}")),
        (body, head) => Some(format!("SP {body} (head {head})")),
    };
    let rest = [
        armor,
        sheet.mount.map(|_| "mounted".to_owned()),
        (sheet.initiative != 0).then(|| format!("initiative {:+}", sheet.initiative)),
        (sheet.attack_bonus != 0).then(|| format!("attacks {:+}", sheet.attack_bonus)),
        sheet.ignores_wounds.then(|| "ignores wounds".into()),
        sheet.dodges_shots.then(|| "dodges shots".into()),
        sheet.cyberarm.then(|| "cyberarm".into()),
    ];
    super::gear::weapon_names(scenario, who).chain(rest.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}

/// The system, the start, and every rule or move that differs from the defaults.
pub fn rules(report: &mut Report, scenario: &Scenario) {
    let mut table = Table::new(["Path", "Here", "Default", "What it is"]);
    let plain = |value: &Json| Cell::from(value.as_str().map_or_else(|| value.to_string(), String::from));
    let (rules, moves) = (scenario.changed_rules(), scenario.changed_moves());
    for rule in &rules {
        table.row([
            format!("rules.{}", rule.key).into(),
            plain(&rule.value),
            plain(&rule.default),
            rule.help.into(),
        ]);
    }
    for (path, value) in &moves {
        table.row([path.into(), plain(value)]);
    }
    let (system, limit) =
        (scenario.setup.system.id(), words::counted(scenario.setup.max_rounds.into(), "round"));
    let changes =
        if rules.len() + moves.len() == 0 { "every rule at its default" } else { "the changes below" };
    report.page(Block::heading("The rules"));
    report.page(format!(
        "The {system} system, with {changes}. A duel is a draw after {limit}.{}",
        start(scenario)
    ));
    report.page(table);
    for (id, label) in scenario.moves.iter().enumerate().filter(|(_, label)| label.is_homebrew) {
        report.page(Block::code(format!("Homebrew: {}", label.name), scenario.move_toml(id).trim_end()));
    }
}

/// A sentence, with a space before it, for each thing that `[start]` sets.
fn start(scenario: &Scenario) -> String {
    let (start, name) = (&scenario.setup.start, |&who: &usize| scenario.fighters[who].name.as_str());
    let sentences = [
        (start.distance > 0).then(|| format!(" The sides start {} m apart.", start.distance)),
        start.first.as_ref().map(|who| format!(" {} goes first.", name(who))),
        (!start.prone.is_empty())
            .then(|| format!(" Prone at the start: {}.", words::list(start.prone.iter().map(name)))),
        start.restraint.as_ref().map(|restraint| {
            let holders = words::list(restraint.holders.iter().map(name));
            format!(" {} starts in a {} by {holders}.", name(&restraint.victim), restraint.kind.id())
        }),
    ];
    sentences.into_iter().flatten().collect()
}

/// Of the first few duels, one of middling length among those with the commonest result.
pub fn typical_duel(report: &mut Report, contest: &Contest) {
    let Contest { scenario, matchup } = contest;
    let mut by_result: [Vec<(i32, u64)>; 3] = Default::default();
    for number in 0..scenario.duels.min(CANDIDATES) {
        let tally = sim::play(matchup, scenario.seed, number..number + 1);
        let result = (0..2).find(|&side| tally.wins(Some(side)).total() == 1).unwrap_or(2);
        by_result[result].extend(tally.rounds().first().map(|&(rounds, _)| (rounds, number)));
    }
    let mut commonest = by_result.into_iter().max_by_key(Vec::len).unwrap_or_default();
    commonest.sort_unstable();
    let Some(&(rounds, number)) = commonest.get(commonest.len() / 2) else { return };
    let mut replay = Replay::opening(contest, number, MOST_TURNS.div_ceil(matchup.fighters()) as u16);
    if replay.outcome.is_none() {
        replay.lines.push(format!("It goes on until round {rounds}."));
    }
    report.page(Block::heading("A typical duel"));
    report.page(Block::code(format!("Duel {number} of this run"), replay.lines.join("\n")));
}

/// What the model leaves out that bears on this scenario, the weightiest first.
pub fn limits(scenario: &Scenario) -> Vec<String> {
    let setup = &scenario.setup;
    let any = |so: fn(&Sheet) -> bool| setup.sheets.iter().any(so);
    let limits = [
        (
            setup.has_guns(),
            "The fight is in the open: there is no cover, and there are no shields or explosives.",
        ),
        (setup.sheets.len() > 2, "Fighters have no flanking, and pick their targets by a fixed rule."),
        (any(|sheet| sheet.mount.is_some()), "A mount only adds speed: nobody rides past."),
        (
            any(|sheet| sheet.luck > 0 && sheet.tactics.iter().all(|line| line.luck == 0)),
            "LUCK is spent only by moves that cost it and by tactics that say `with N luck`.",
        ),
        (
            setup.system == System::Hybrid
                && (any(|sheet| !sheet.openings.is_empty()) || setup.start.restraint.is_some()),
            "Holds come from another game, and how they fit this one is our reading.",
        ),
        (
            setup.system != System::Aif && setup.rules.defeat == Defeat::Down,
            "A fighter is out below 1 HP; with rules.defeat=dead it fights on through death saves.",
        ),
        (true, "Fighters follow a fixed list of tactics: nobody bluffs, flees or surrenders by choice."),
    ];
    limits.into_iter().filter(|(bears, _)| *bears).map(|(_, limit)| limit.into()).collect()
}

/// How to make the report again. `again` is the command and then its own flags: `["sweep", "--vary", "..."]`.
/// The scenario is the report's `summary.json`, in which `--set`, `--duels` and `--seed` are already applied.
pub fn command(report: &mut Report, again: &[&str]) {
    let mut words: Vec<String> = again.iter().map(|word| quoted(word)).collect();
    words.insert(words.len().min(1), summary::FILE.into());
    let caption = format!("In this report's folder, with randori {}", summary::VERSION);
    report.page(Block::heading("Make it again"));
    report.page(Block::code(caption, format!("randori {} --out .", words.join(" "))));
}

/// As a shell takes it.
pub fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.,:/+".contains(c));
    if is_plain && !word.is_empty() { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
