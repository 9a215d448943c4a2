//! The axes of a range of play, checked against a scenario, and what to call them.

use crate::report::words;
use crate::rules::System;
use crate::scenario::across::{self, Case, Cases};
use crate::scenario::{Change, Draft, Error, Problem, limits};
use crate::study::variants::Values;

const EVERY_FIGHTER: &str = "fighters.*.";
/// The CSV files have these beside the axes.
const TAKEN: [&str; 5] = ["all", "fighter", "score", "low", "high"];
/// A survey sets these itself.
const NOT_OF_THE_GAME: [&str; 7] = ["duels", "seed", "title", "format", "versus", "expect", "across"];

const RED: &str = r#"[across]
"fighters.*.body" = [4, 6, 8]
"fighters.*.armor" = ["none", "kevlar", "light_armorjack"]
"start.distance" = [0, 12]

[across.rank]
rookie = { "fighters.*.dex" = 6, "fighters.*.skills.*" = 3 }
veteran = { "fighters.*.dex" = 8, "fighters.*.skills.*" = 6 }"#;

const AIF: &str = r#"[across]
"fighters.*.strength" = [2, 4, 6]
"fighters.*.stamina" = [20, 35, 50]
"fighters.*.willpower" = [4, 8]
"fighters.*.speed" = [2, 4]"#;

#[derive(Clone, Debug)]
pub struct Axis {
    /// Its path in its one spelling, or its name.
    pub id: String,
    /// `BODY`
    pub label: String,
    /// Only those that weigh anything.
    pub cases: Vec<Case>,
    /// Whether its cases are rising numbers.
    pub is_scale: bool,
}

/// The range for a scenario that has none, as TOML.
pub fn stock(draft: &Draft) -> String {
    let starts_held = draft.get("start.restraint").is_ok_and(|restraint| !restraint.is_null());
    let text = if draft.system() == Some(System::Aif) { AIF } else { RED };
    text.lines().filter(|line| !(starts_held && line.contains("distance"))).collect::<Vec<_>>().join("\n")
}

/// A wrong path is refused here. A wrong value only spoils its own situations.
pub fn read(draft: &Draft) -> Result<Vec<Axis>, Error> {
    let mut axes: Vec<Axis> = Vec::new();
    for written in draft.axes()? {
        let axis = Axis::new(&written, draft)?;
        if axes.iter().any(|other| other.id.eq_ignore_ascii_case(&axis.id)) {
            return Err(Problem::new(&written.origin, format!("`{}` is an axis twice", axis.id)).into());
        }
        axes.push(axis);
    }
    let labels: Vec<String> = axes.iter().map(|axis| axis.label.clone()).collect();
    for axis in axes.iter_mut().filter(|axis| labels.iter().filter(|label| **label == axis.label).count() > 1)
    {
        axis.label = axis.id.clone();
    }
    Ok(axes)
}

impl Axis {
    fn new(written: &across::Axis, draft: &Draft) -> Result<Axis, Error> {
        let name = words::short(&written.key);
        let refuse = |why: &str, help: &str| {
            Error::from(Problem::new(&written.origin, format!("the axis `{name}` {why}")).help(help))
        };
        let too_many = || {
            refuse(
                &format!("has more than the limit of {} cases", limits::CASES),
                "Take steps, as in 0..200:10.",
            )
        };
        let path = || path_of(&Change::written_at(&written.origin, &written.key, ""), draft);
        let (id, mut cases) = match &written.cases {
            Cases::Named(_) if TAKEN.contains(&&*written.key.to_lowercase()) => {
                return Err(refuse("has a name that the CSV files need", "Call it something else."));
            }
            Cases::Named(cases) => (written.key.clone(), cases.clone()),
            Cases::Listed(cases) => (path()?, cases.clone()),
            Cases::Typed(text) => {
                let (path, help) =
                    (path()?, "Give a range such as 4..8 or 0..20:5, or a list such as none,kevlar.");
                let values =
                    Values::parse(text).map_err(|why| refuse(&format!("cannot be read: {why}"), help))?;
                (values.count() <= limits::CASES as f64).then_some(()).ok_or_else(too_many)?;
                let case = |name: String| {
                    let changes = vec![Change::written_at(&written.origin, &path, &name)];
                    Case { name, weight: 1.0, changes, sides: None }
                };
                (path.clone(), values.spelled_out().into_iter().map(case).collect())
            }
        };
        (cases.len() <= limits::CASES).then_some(()).ok_or_else(too_many)?;
        for (index, case) in cases.iter().enumerate() {
            case.changes.iter().try_for_each(|change| path_of(change, draft).map(drop))?;
            case.sides.iter().try_for_each(|halves| check_halves(halves, draft))?;
            if cases[..index].iter().any(|other| other.name == case.name) {
                let why = format!("has the case `{}` twice", words::short(&case.name));
                return Err(refuse(&why, "To make it count double, write { value = 6, weight = 2 }."));
            }
        }
        cases.retain(|case| case.weight > 0.0);
        if cases.is_empty() {
            return Err(refuse("has no case to play", "Give it a value, or a case whose weight is above 0."));
        }
        let numbers: Option<Vec<f64>> = cases.iter().map(|case| case.name.parse().ok()).collect();
        let label =
            if let Cases::Named(_) = written.cases { name.replace('_', " ") } else { label(&id, draft) };
        Ok(Axis { id, label, cases, is_scale: numbers.is_some_and(|numbers| numbers.is_sorted()) })
    }

    /// `BODY 4`, `armor kevlar`
    pub fn case_label(&self, case: usize) -> String {
        format!("{} {}", self.label, words::short(&self.cases[case].name))
    }
}

fn path_of(change: &Change, draft: &Draft) -> Result<String, Error> {
    let path = draft.path_of(change)?;
    if NOT_OF_THE_GAME.contains(&path.as_str()) {
        let problem =
            Problem::new(change.origin(), format!("`{path}` is no part of the game, so no axis can set it"));
        return Err(problem.help("Set it once, for all situations.").into());
    }
    Ok(path)
}

/// Were a path set for one side only, a fighter of the other that is `like` it would have the value too.
fn check_halves(halves: &[Vec<Change>; 2], draft: &Draft) -> Result<(), Error> {
    for (own, other) in [(&halves[0], &halves[1]), (&halves[1], &halves[0])] {
        for change in own {
            let path = path_of(change, draft)?;
            let why = if !path.starts_with(EVERY_FIGHTER) {
                format!("a case for one side cannot set `{path}`")
            } else if !other.iter().any(|each| draft.path_of(each).is_ok_and(|each| each == path)) {
                format!("`{path}` is set for one side and not for the other")
            } else {
                continue;
            };
            let help =
                "The two cases that `sides` names must set the same paths, each beginning with `fighters.*`.";
            return Err(Problem::new(change.origin(), why).help(help).into());
        }
    }
    Ok(())
}

/// A change to every fighter, for just one.
pub fn for_fighter(change: &Change, id: &str) -> Change {
    change.at(&change.path().replacen('*', id, 1))
}

fn label(path: &str, draft: &Draft) -> String {
    let keys: Vec<&str> = path.split('.').collect();
    let trait_of = |keys: &[&str]| match keys {
        [stat @ ("ref" | "dex" | "body" | "will" | "move" | "luck" | "hp")] => stat.to_uppercase(),
        ["skills", "own_style"] => "style level".into(),
        ["skills", "*"] => "skill level".into(),
        ["skills", skill] => skill.replace('_', " "),
        keys => keys.join(" ").replace('_', " "),
    };
    let name = |table: &str, id: &str| {
        let name = draft.get(&format!("{table}.{id}.name")).ok();
        words::short(name.as_ref().and_then(|name| name.as_str()).unwrap_or(id))
    };
    match &keys[..] {
        ["fighters", id, "like"] => id.replace('_', " "),
        ["fighters", "*", rest @ ..] if !rest.is_empty() => trait_of(rest),
        ["fighters", id, rest @ ..] if !rest.is_empty() => {
            format!("{}'s {}", name("fighters", id), trait_of(rest))
        }
        ["fighters", id] => id.replace('_', " "),
        ["moves", "*", "dv"] => "DV".into(),
        ["moves", id, "dv"] => format!("{}'s DV", name("moves", id)),
        ["start", "distance"] => "distance".into(),
        ["rules", key] => (*key).into(),
        _ => path.into(),
    }
}
