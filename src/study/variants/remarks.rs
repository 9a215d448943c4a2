//! What every report of the workbench says in the same way.

use serde_json::{Value as Json, json};

pub use super::grid::plain;
use super::{Adaptation, Bench, Dial, Grid, Influence, Stance, Tactics, Variant};
use crate::report::{Block, Data, Report, words};
use crate::rules::Named;
use crate::scenario::{Error, Heir, Scenario};
use crate::stats::{Estimate, Order};
use crate::study::metric::{Format, Metric};
use crate::study::{background, has_open_lists, summary};

/// How many variants a sentence names before it counts the rest.
const MOST_NAMED: usize = 6;

/// A side that could gain less than this by other lists counts as settled.
pub(super) const UNSETTLED: f32 = 0.005;

/// For under a chart's title.
pub fn subtitle(bench: &Bench) -> String {
    let (scenario, is_cast) = (bench.scenario(), bench.scenario().sides.len() > 2);
    let over = bench.written.situations().map(|range| format!(" in each of {}", range.extent()));
    let searches = match bench.tactics().len() {
        1 => String::new(),
        count => format!(" with each of {count} searches for tactics"),
    };
    format!(
        "{}. {} a {}{}{searches}, on the same dice, with 95% intervals.",
        scenario.title,
        words::counted(scenario.duels, "duel"),
        if is_cast { "pair" } else { "variant" },
        over.unwrap_or_default()
    )
}

/// `57.2% ± 0.1`, or why there is no such figure.
pub fn value(metric: &Metric, value: Option<Estimate>) -> String {
    value.map_or("undefined, as that never happened".into(), |value| metric.value_text(value))
}

/// `a; b; c`, or the first few and how many more.
pub fn some_of(labels: &[String]) -> String {
    match labels.len().checked_sub(MOST_NAMED) {
        Some(more @ 2..) => {
            format!("{}; and {} more", labels[..MOST_NAMED].join("; "), words::count(more as u64))
        }
        _ => labels.join("; "),
    }
}

/// Says where default tactics changed, and where they did not settle. Each variant comes with its label.
pub fn tactics<'a>(
    report: &mut Report,
    bench: &Bench,
    variants: impl IntoIterator<Item = (String, &'a Adaptation)>,
) -> [(&'static str, Json); 2] {
    let variants: Vec<_> = variants.into_iter().collect();
    let as_written = bench.tactics().iter().map(Tactics::passed_up).fold(0.0, f32::max);
    [new_tactics(report, bench.scenario(), &variants), unsettled(report, as_written, &variants)]
}

/// `as_written` is what a side passes up in the base, which every change is measured from.
fn unsettled(
    report: &mut Report,
    as_written: f32,
    variants: &[(String, &Adaptation)],
) -> (&'static str, Json) {
    let each = variants.iter().map(|(label, tactics)| (Some(label), tactics.passed_up));
    let mut all: Vec<_> = [(None, as_written)].into_iter().chain(each).collect();
    all.retain(|&(_, gain)| gain >= UNSETTLED);
    all.greatest_first(|&(_, gain)| gain);
    let at_least = |gain: f32| (1000.0 * f64::from(gain)).floor() / 1000.0;
    let places: Vec<String> =
        all.iter().map(|(label, _)| label.map_or("the scenario as written", |label| label).into()).collect();
    if let Some(&(_, most)) = all.first() {
        report.both(Block::warning(format!(
            "the default tactics did not settle with {}. {} a side could gain at least {:.1} points by other lists, \
             and the intervals do not cover that. To settle it, write one side's `tactics`.",
            some_of(&places),
            if places.len() > 1 { "In the first," } else { "There" },
            100.0 * at_least(most)
        )));
    }
    let rows = all.iter().map(|&(label, gain)| json!({ "variant": label, "least_gain": at_least(gain) }));
    ("tactics_unsettled", rows.collect())
}

fn new_tactics(
    report: &mut Report,
    scenario: &Scenario,
    variants: &[(String, &Adaptation)],
) -> (&'static str, Json) {
    let each = variants.iter().map(|(label, tactics)| (label, &tactics.changed));
    let changed: Vec<_> = each.filter(|(_, ids)| !ids.is_empty()).collect();
    let sentences = scenario.fighters.iter().filter_map(|fighter| {
        let labels: Vec<String> = changed
            .iter()
            .filter(|(_, ids)| ids.contains(&fighter.id))
            .map(|&(label, _)| label.clone())
            .collect();
        (!labels.is_empty())
            .then(|| format!("{}'s default tactics changed with {}.", fighter.name, some_of(&labels)))
    });
    for (index, sentence) in sentences.enumerate() {
        let add = if index < MOST_NAMED { Report::both } else { Report::page };
        add(report, Block::note(sentence));
    }
    (
        "tactics_changed",
        changed.iter().map(|(label, ids)| json!({ "variant": label, "fighters": ids })).collect(),
    )
}

/// Warns of those who changed because they are `like` another. `way_out` says how to change one alone.
pub fn heirs(report: &mut Report, heirs: &[Heir], way_out: &str) -> (&'static str, Json) {
    if !heirs.is_empty() {
        let each: Vec<String> =
            heirs.iter().map(|heir| format!("`{}`, who is like `{}`", heir.id, heir.model)).collect();
        report.both(Block::warning(format!("the change also reaches {}. {way_out}", some_of(&each))));
    }
    ("also_changed", heirs.iter().map(|heir| heir.id.as_str()).collect())
}

/// For [`heirs`], where a path names the fighter.
pub const USE_ALONE: &str = "To change only the fighter that a path names, add --alone.";

/// A sentence for the changes that never came into play, and one for those that did but changed nothing.
pub fn without_influence(changes: impl Iterator<Item = (String, Influence)> + Clone) -> Vec<String> {
    let sentence = |(kind, lead): (Influence, &str)| {
        let labels: Vec<String> = changes.clone().filter(|each| each.1 == kind).map(|each| each.0).collect();
        (!labels.is_empty()).then(|| format!("{lead}: {}.", labels.join(", ")))
    };
    [
        (Influence::Idle, "Never came into play"),
        (Influence::Harmless, "Came into play, but changed no result"),
    ]
    .into_iter()
    .filter_map(sentence)
    .collect()
}

/// For a change that a command thought of by itself, and that makes the scenario invalid.
pub fn left_out(change: &str, error: &Error) -> String {
    format!("{change} is left out: {}.", error.problems().first().map_or("", |problem| &problem.message))
}

/// A sentence for each dial that changed nothing.
pub fn idle_dials(grid: &Grid, influences: &[Influence]) -> Vec<String> {
    let sentence = |(index, (dial, influence)): (usize, (&Dial, &Influence))| {
        let others =
            grid.at(0).enumerate().filter(|(other, (dial, _))| *other != index && dial.values.len() > 1);
        let others = words::list(others.map(|(_, (dial, value))| format!("{} = {value}", dial.path)));
        Some(match influence {
            Influence::Felt => return None,
            Influence::Harmless => {
                format!("{} came into play, but these values changed no result.", dial.path)
            }
            Influence::Idle if others.is_empty() => {
                format!(
                    "{} never came into play: it was never consulted, or never decided a thing. Every duel went the same, roll for roll.",
                    dial.path
                )
            }
            Influence::Idle => format!(
                "{} never came into play: it changed no count anywhere, and no roll where the duels were compared ({others}).",
                dial.path
            ),
        })
    };
    grid.dials.iter().zip(influences).enumerate().filter_map(sentence).collect()
}

pub fn dials_json(grid: &Grid, influences: &[Influence]) -> (&'static str, Json) {
    let each = grid.dials.iter().zip(influences);
    ("varied", each.map(|(dial, influence)| json!({ "path": dial.path, "written": dial.written, "influence": influence.id() })).collect())
}

/// Each metric of the scenario as written.
pub fn written_json(bench: &Bench, values: &[Option<Estimate>]) -> (&'static str, Json) {
    let mut data = Data::new("", "metric,value,low,high".split(','));
    for (metric, value) in bench.metrics.iter().zip(values) {
        data.row().put(&metric.id).put(*value);
    }
    ("as_written", data.json())
}

/// The flags that narrow an interval, given whether it is over several searches.
pub fn what_narrows(has_searches: bool) -> &'static str {
    if has_searches { "--duels or --searches" } else { "--duels" }
}

/// For a report of one search, where anyone has default tactics.
pub const SEARCH_CAVEAT: &str = "The intervals cover luck alone. Another search for default tactics can move a figure by a point or more.";

/// Says what the intervals know of the search for default tactics, and why `run` may give other figures.
fn searches(report: &mut Report, bench: &Bench) {
    let (written, mut note) = (&bench.written, |text: String| _ = report.both(Block::note(text)));
    let [tactics] = bench.tactics() else {
        return note(format!(
            "Each figure is the mean of {} searches for default tactics, and its interval covers how they differ. \
             A remark on lists is true of one search at least, and lists that are shown are from the first.",
            bench.tactics().len()
        ));
    };
    if has_open_lists(written.scenario()) {
        note(format!("{SEARCH_CAVEAT} With --searches 5 they cover that too."));
    } else if !bench.effort.searches.is_one() {
        note("--searches is ignored: nobody has default tactics.".into());
    }
    if tactics.has_improved() && written.situations().is_none() {
        let command = if written.format() == Format::Duel { "run" } else { "tournament" };
        note(format!(
            "This experiment found better default tactics for the scenario as written than `randori {command}` \
             does, so its figures differ. --tactics frozen keeps those of `{command}`."
        ));
    }
}

/// Closes a report with its background and its `summary.json`. `again` is the command and its own flags.
pub fn close(
    report: &mut Report,
    bench: &Bench,
    mut again: Vec<String>,
    mut more: Vec<(&'static str, Json)>,
) {
    let (written, stance) = (&bench.written, Stance::Frozen(bench.tactics()));
    again.extend(bench.effort.flags());
    more.extend([("tactics_mode", json!(bench.effort.adapting)), ("searches", json!(bench.tactics().len()))]);
    searches(report, bench);
    again.extend((written.format() == Format::Tournament).then(|| "--tournament".into()));
    if let Some(range) = written.situations() {
        again.extend(["--survey".into()].into_iter().chain(range.flags()));
        report.verdict += &format!(" That is over {}.", range.extent());
        report.both(Block::note("Over a range, a figure is the weighted mean of its situations, unless it is a lowest or a highest."));
        range.add_caveats(report);
        more.push(range.add_range(report));
    }
    let again: Vec<&str> = again.iter().map(String::as_str).collect();
    match written {
        Variant::Duel(_) => {
            let contest = stance.contest(written, &());
            background::add_all(report, &contest, &again);
            summary::attach(report, &contest.scenario, more);
        }
        Variant::Tournament(cast) => {
            background::fighters(report, &cast.everyone);
            background::rules(report, &cast.everyone);
            background::typical_duel(report, &stance.contest(written, &()));
            background::command(report, &again);
            summary::attach(report, &cast.everyone, more);
        }
        Variant::Range(ranged) => {
            background::fighters(report, &ranged.scenario);
            background::rules(report, &ranged.scenario);
            background::command(report, &again);
            summary::attach(report, &ranged.scenario, more);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(as_written: f32, gains: [f32; 2]) -> (Vec<String>, Json) {
        let mut report = Report::new("", "");
        let [low, high] = gains.map(|passed_up| Adaptation { changed: Vec::new(), passed_up });
        let (_, json) =
            unsettled(&mut report, as_written, &[("dex = 5".into(), &low), ("dex = 9".into(), &high)]);
        (report.warnings().map(String::from).collect(), json)
    }

    #[test]
    fn unsettled_tactics_are_named_from_the_worst_down_and_never_overstated() {
        let (warnings, json) = said(0.0125, [0.004, 0.0659]);
        let start = "the default tactics did not settle with dex = 9; the scenario as written. In the first, a side \
            could gain at least 6.5 points";
        assert!(matches!(&warnings[..], [only] if only.starts_with(start)), "{warnings:?}");
        assert_eq!(
            json,
            json!([{ "variant": "dex = 9", "least_gain": 0.065 }, { "variant": null, "least_gain": 0.012 }])
        );
        assert_eq!(said(0.0, [0.004, 0.0]), (Vec::new(), json!([])));
    }
}
