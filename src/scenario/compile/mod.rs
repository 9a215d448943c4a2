//! Checks that a draft's values make sense together, and turns them into what the engine plays.

mod effects;
mod fighters;
mod house_rules;
mod moves;
mod names;
mod sense;
mod start;
mod system;
mod weapons;

pub use fighters::name;
pub use system::unused;

use super::copies::{Whole, Written};
use super::language::Context;
use super::params::{EXPECT, FIGHTER, Fallback, Kind};
use super::problem::{Error, Problem};
use super::tree::{Node, Value};
use super::view::View;
use super::{Cast, Change, Draft, Expectation, Origin, Scenario, bases};
use crate::rules::{Named, Setup, Start, System};

impl Draft {
    /// Checks the scenario and compiles its one duel. Tactics and openings that were not written are left empty.
    pub fn check(&self) -> Result<Scenario, Error> {
        self.cast()?.scenario()
    }

    /// Its rules, styles and moves, checked with two stand-ins for its fighters, so that a file which has only
    /// homebrew can be read. With no `system` it is `hybrid`.
    pub fn rulebook(&self) -> Result<Scenario, Error> {
        let mut draft = self.clone();
        let system = self.system().unwrap_or(System::Hybrid);
        draft.root.insert(Node::new("system", &Origin::BuiltIn, Value::text(system.id())));
        let needed =
            FIGHTER.iter().filter(|param| param.default == Fallback::Required && param.is_used_by(system));
        let stats = Value::table(needed.map(|param| Node::new(param.name, &Origin::BuiltIn, Value::Int(1))));
        draft.mirror_match(&Node::new("", &Origin::BuiltIn, stats))
    }

    /// The same rules, with nobody but one fighter and its double.
    pub(super) fn mirror_match(&self, fighter: &Node) -> Result<Scenario, Error> {
        let mut fighter = fighter.clone();
        fighter.table_mut().retain(|key, _| !matches!(&**key, "like" | "count" | "side"));
        let mut draft = self.clone();
        draft.root.table_mut().retain(|key, _| !matches!(&**key, "start" | "versus" | "expect"));
        let pair = ["one", "other"].map(|id| Node { key: id.into(), ..fighter.clone() });
        draft.root.insert(Node::new("fighters", &Origin::BuiltIn, Value::table(pair)));
        draft.check()
    }

    /// Checks every fighter, however many sides there are.
    pub fn cast(&self) -> Result<Cast, Error> {
        cast(self)
    }
}

fn cast(draft: &Draft) -> Result<Cast, Error> {
    let mut errors = Error::default();
    let mut root = root(draft)?;
    let mut fighters = root.given("fighters").map(|all| Written(all).expand(&mut errors)).unwrap_or_default();
    system::audit_root(&root, &mut errors);
    moves::add_printed(&mut root);
    for fighter in &mut fighters {
        take_back_lists(&root, &mut fighter.node);
        let path = format!("fighters.{}", fighter.node.key);
        system::audit(&root, &fighter.node, Kind::Table(FIGHTER), &path, &mut errors);
    }
    errors.stop()?;
    for Whole { node, .. } in &mut fighters {
        errors.keep_all(bases::levels(node)).into_iter().for_each(|skills| node.insert(skills));
    }
    errors.stop()?;

    let rules = errors.keep(house_rules::compile(&root.table("rules")));
    let skills = moves::skills(&root, &mut errors);
    let (move_labels, moves) = moves::compile(&mut root, &skills, &mut errors);
    let expectations =
        root.items("expect").iter().filter_map(|node| errors.keep(expectation(&root, node))).collect();
    let context = Context { root: &root, moves: &moves, move_labels: &move_labels };
    let (sides, side_of) = fighters::sides(&fighters);
    let sheets = fighters.iter().zip(side_of);
    let sheets = sheets
        .map(|(whole, side)| fighters::sheet(&whole.node, side, context, &skills, &mut errors))
        .collect();
    errors.stop()?;

    let mut everyone = Scenario {
        title: root.text("title").unwrap_or(&draft.stem).into(),
        stem: draft.stem.to_string(),
        duels: root.float("duels") as u64,
        seed: root.float("seed") as u64,
        setup: Setup {
            system: root.system,
            max_rounds: root.int("max_rounds") as u16,
            rules: rules.expect("its error has stopped the check"),
            start: Start::default(),
            moves: moves.into(),
            sheets,
        },
        fighters: fighters.into_iter().map(|whole| fighters::fighter(whole.node, root.system)).collect(),
        sides,
        moves: move_labels.into(),
        skills: skills.into(),
        expectations,
        draft: draft.clone(),
        root,
        is_whole_cast: true,
    };
    names::tell_apart(&mut everyone.fighters, &mut everyone.sides);
    for expectation in everyone.expectations.iter() {
        errors.keep_all(draft.with(&expectation.when));
    }
    everyone.setup.start = start::compile(&everyone, &mut errors);
    fighters::check_rationed_moves(&everyone, &mut errors);
    moves::check_counts(&everyone, &mut errors);
    errors.stop()?;
    Ok(Cast::new(everyone)?)
}

/// `tactics = "default"` takes back an inherited list, unless a homebrew move has that id.
fn take_back_lists(root: &View, fighter: &mut Node) {
    const DEFAULT: &str = "default";
    let is_a_move = root.node.get("moves").is_some_and(|moves| moves.get(DEFAULT).is_some());
    let is_default =
        |list: &Node| matches!(list.items(), [only] if only.text().eq_ignore_ascii_case(DEFAULT));
    for key in ["tactics", "openings"] {
        if fighter.get(key).is_some_and(is_default) && !(is_a_move && key == "tactics") {
            fighter.remove(key);
        }
    }
}

fn root(draft: &Draft) -> Result<View, Problem> {
    let file = &draft.root;
    let system = draft.system().ok_or_else(|| {
        Problem::new(&file.origin, "`system` is missing")
            .help("Put system = \"hybrid\", \"red\" or \"aif\" at the top of the file. For a roster, give --system.")
    })?;
    if file.entries_of("fighters").next().is_none() {
        return Err(Problem::new(&file.origin, "there are no fighters")
            .help("Add a table such as `[fighters.mei]` for each of them."));
    }
    Ok(View::root(file, system))
}

fn expectation(root: &View, node: &Node) -> Result<Expectation, Problem> {
    let table = root.at(node, Kind::Table(EXPECT));
    match (table.number("min"), table.number("max")) {
        (None, None) => Err(Problem::new(&node.origin, "an `expect` table needs `min`, `max` or both")),
        (Some(min), Some(max)) if min > max => Err(Problem::new(
            table.origin("min"),
            format!("`expect.min` is {min}, which is above its `max` of {max}"),
        )),
        (min, max) => Ok(Expectation {
            metric: table.text("metric").unwrap_or_default().trim().into(),
            min,
            max,
            when: node.entries_of("when").map(|(_, change)| Change::written(change.clone())).collect(),
            origin: table.origin("metric").clone(),
        }),
    }
}
