//! Skills given as bases (stat + level), as stat blocks print them, or by one combat number.

use std::sync::Arc;

use super::origin::Origin;
use super::params::{self, FIGHTER, Fallback, ORDINARY_SKILLS};
use super::problem::{Error, Problem};
use super::step::Step;
use super::tree::{Node, Value};

/// The highest level that the game has.
pub const TOP_LEVEL: i64 = 10;

/// The key of the stat that a skill adds to.
pub fn stat_of(skill: &str) -> &'static str {
    if matches!(skill, "handgun" | "shoulder_arms" | "archery" | "autofire") { "ref" } else { "dex" }
}

/// Of `skills` and `bases`, the other one. A skill that is set in one leaves the other.
pub fn rival_of(key: &str) -> Option<&'static str> {
    match key {
        "skills" => Some("bases"),
        "bases" => Some("skills"),
        _ => None,
    }
}

/// The skills that a value for `skills` or `bases` sets, if `rest` is what follows that in its path.
pub fn named_by(rest: &[Step], value: &Node) -> Vec<Arc<str>> {
    match rest.first() {
        Some(skill) => vec![skill.filed.clone()],
        None => value.entries().map(|(skill, _)| skill.clone()).collect(),
    }
}

/// Makes room in a fighter for these skills to be set in `key`.
pub fn make_way<'a>(fighter: &mut Node, key: &str, skills: impl Iterator<Item = &'a str>) {
    let Some(rival) = rival_of(key).filter(|rival| fighter.get(rival).is_some()) else { return };
    skills.for_each(|skill| drop(fighter.table_mut()[rival].remove(skill)));
}

/// Makes room in a fighter for one that is laid over it. A new combat number replaces its ordinary skills.
pub fn make_way_for(fighter: &mut Node, over: &Node) {
    let is_new = number(over, "combat_number").is_some() && number(fighter, "combat_number").is_none();
    for key in ["skills", "bases"] {
        make_way(fighter, key, over.entries_of(key).map(|(skill, _)| &**skill));
        make_way(fighter, key, ORDINARY_SKILLS.into_iter().filter(|_| is_new));
    }
}

fn number(table: &Node, key: &str) -> Option<i64> {
    table.get(key)?.value.as_number().map(|number| number as i64)
}

/// As given, or by default.
pub fn stat(fighter: &Node, key: &str) -> Option<i64> {
    let usual = params::find(FIGHTER, key).map(|param| param.default);
    number(fighter, key).or(if let Some(Fallback::Int(number)) = usual { Some(number) } else { None })
}

/// A fighter's `skills` with the levels that its bases and combat number come to. It has all that it inherits.
pub fn levels(fighter: &Node) -> Result<Node, Error> {
    let mut skills =
        fighter.get("skills").cloned().unwrap_or(Node::new("skills", &fighter.origin, Value::table([])));
    let mut errors = Error::default();
    for (id, base) in fighter.entries_of("bases") {
        if let Some(level) = skills.get(id) {
            let message = format!("`{}` has both a level and a base for `{}`", fighter.key, base.key);
            let help = format!("The level is at {}. Keep one.", level.origin);
            errors.add(Problem::new(&base.origin, message).help(help));
        } else if let Some(level) = errors.keep(level(fighter, id, base)) {
            skills.table_mut().insert(id.clone(), level);
        }
    }
    if let Some(base) = fighter.get("combat_number").filter(|base| base.value.as_number().is_some()) {
        let open: Vec<&str> = ORDINARY_SKILLS.into_iter().filter(|id| skills.get(id).is_none()).collect();
        let each = open.into_iter().map(|id| level(fighter, id, &Node { key: id.into(), ..base.clone() }));
        let levels = errors.keep(each.collect::<Result<Vec<_>, _>>());
        levels.into_iter().flatten().for_each(|level| skills.insert(level));
    }
    errors.stop().map(|()| skills)
}

/// The level that a base comes to.
pub fn level(fighter: &Node, skill: &str, base: &Node) -> Result<Node, Problem> {
    let (key, number) = (stat_of(skill), base.value.as_number().unwrap_or(0.0) as i64);
    let stat = stat(fighter, key).unwrap_or(0);
    if number >= stat {
        return Ok(base.holding(Value::Int(number - stat)));
    }
    let (id, key) = (&fighter.key, key.to_uppercase());
    Err(Problem::new(
        &base.origin,
        format!("`{id}` has a base of {number} for `{skill}`, which is below its {key} of {stat}"),
    )
    .help(format!("A base is {key} + level, before any armor penalty. A level goes in `skills`.")))
}

/// A warning, if a level is so high that it is more likely a base.
pub fn doubt(level: i64, at: &Origin) -> Option<Problem> {
    let message =
        format!("{level} is read as a level, but levels end at {TOP_LEVEL}: it may be a base (stat + level)");
    (level > TOP_LEVEL).then(|| Problem::warning(at, message))
}

/// One warning does for a whole file.
pub fn doubt_in_file(root: &Node) -> Option<Problem> {
    let mut skills = root.entries_of("fighters").flat_map(|(_, fighter)| fighter.entries_of("skills"));
    let warning = skills.find_map(|(_, skill)| doubt(skill.value.as_number()? as i64, &skill.origin))?;
    Some(warning.help("Stat blocks mostly print bases. Give those as `bases = { … }`, in place of `skills`."))
}
