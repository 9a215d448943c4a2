//! The range of play: the situations that `[across]` describes, or a balanced sample of them.

mod axes;
mod remarks;
mod stage;

pub use axes::Axis;
pub use stage::{Meeting, Stage};

use super::metric::Format;
use crate::scenario::across::Case;
use crate::scenario::{Change, Draft, Error, Origin, Problem, Scenario, limits};
use crate::sim::at_once;
use crate::stats::{Design, Slice};

/// How many are played if nobody says.
pub const USUAL_MOST: usize = 200;
/// A scenario that does not say how many duels to play shares the usual number among its situations, down to this.
const FEWEST_DUELS: u64 = 10_000;
/// Each situation has dice of its own, so that their luck evens out. The first has the scenario's.
const SEED_STEP: u64 = 1_000_000;
const MOST_ANCHORS: usize = 4;

/// A situation is a place in the design's rows.
#[derive(Clone, Debug)]
pub struct Situations {
    /// As written, but with the axes and the duels that are played. Of a duel, only its two sides.
    pub written: Scenario,
    pub format: Format,
    pub axes: Vec<Axis>,
    pub design: Design,
    /// The most that were to be played.
    pub most: usize,
    /// Those that can be played, in order: one at least.
    pub valid: Vec<usize>,
    /// The others, each with the reason.
    left_out: Vec<(usize, String)>,
    /// The range as TOML, if the scenario had none of its own.
    stock: Option<String>,
}

impl Situations {
    pub fn new(draft: &Draft, format: Format, most: usize) -> Result<Situations, Error> {
        let plain = stage::checked(draft, format)?.everyone;
        let (mut draft, stock) = (draft.clone(), (!draft.has_axes()).then(|| axes::stock(draft)));
        if let Some(text) = &stock {
            draft.take_axes_of(&Draft::from_text("the stock range", text)?);
        }
        let axes = axes::read(&draft)?;
        let weights = |axis: &Axis| axis.cases.iter().map(|case| case.weight).collect();
        let design = Design::new(&axes.iter().map(weights).collect::<Vec<_>>(), most, plain.seed);
        if draft.to_json().get("duels").is_none() {
            draft.set("duels", &(plain.duels / design.rows.len() as u64).max(FEWEST_DUELS).to_string())?;
        }
        // Last among the keys, wherever they came from, so that merged shards write the same files.
        let (mut draft, with_axes) = (draft.without_axes(), draft);
        draft.take_axes_of(&with_axes);
        let written = stage::checked(&draft, format)?.everyone;
        let (valid, left_out) = (Vec::new(), Vec::new());
        let mut all = Situations { written, format, axes, design, most, valid, left_out, stock };

        let fault = |situation| {
            let changes = all.changes(situation);
            if let Some((undone, Some(undoer))) =
                changes.iter().zip(draft.undoers(&changes)).find(|(_, by)| by.is_some())
            {
                let problem =
                    Problem::new(undoer.origin(), format!("`{}` undoes `{}`", undoer.path(), undone.path()));
                return Some(
                    problem.help("Let one axis set each value, or put the narrower path last.").into(),
                );
            }
            all.stage_of(&draft, situation, &[])
                .and_then(|stage| check_sides(stage.everyone(), &all.written))
                .err()
        };
        let mut faults: Vec<Option<Error>> = at_once(0..all.design.rows.len(), fault);
        for (situation, fault) in faults.iter().enumerate() {
            match fault.as_ref().and_then(|error| error.problems().first()) {
                Some(Problem { message, help, .. }) => all
                    .left_out
                    .push((situation, format!("{message}. {}", help.as_deref().unwrap_or("")).trim().into())),
                None => all.valid.push(situation),
            }
        }
        match faults.swap_remove(0) {
            Some(error) if all.valid.is_empty() => Err(error),
            _ => Ok(all),
        }
    }

    /// Whether a scenario's own axes are sound, if it has any.
    pub fn check(draft: &Draft) -> Result<(), Error> {
        axes::read(draft).map(drop)
    }

    /// What a shard keeps. A stock range is left out of it, to be found and printed again.
    pub fn stored(&self) -> Scenario {
        let mut scenario = self.written.clone();
        if self.stock.is_some() {
            scenario.draft = scenario.draft.without_axes();
        }
        scenario
    }

    /// Whether a case sets this path, or a part of it, or something that it is a part of.
    pub fn touches(&self, path: &str) -> bool {
        let (draft, other) = (&self.written.draft, Change::new("", path, ""));
        let cases = || self.axes.iter().flat_map(|axis| &axis.cases);
        let halves = cases().filter_map(|case| case.sides.as_ref()).flatten().flatten();
        let mut own = cases().flat_map(|case| &case.changes).chain(halves);
        own.any(|own| draft.covers(own, &other) || draft.covers(&other, own))
    }

    /// A valid situation of the scenario as written.
    pub fn stage(&self, situation: usize) -> Stage {
        self.stage_of(&self.written.draft, situation, &[]).expect("the situation was checked")
    }

    /// A situation of any scenario, with an experiment's changes.
    pub fn stage_of(&self, draft: &Draft, situation: usize, later: &[Change]) -> Result<Stage, Error> {
        let half = |side: usize| {
            self.cases(situation)
                .filter_map(|case| case.sides.as_ref())
                .flat_map(|both| both[side].clone())
                .collect()
        };
        Stage::new(
            draft.without_axes().with(&self.changes(situation))?,
            [half(0), half(1)],
            later,
            self.format,
        )
    }

    /// What a situation changes for both sides alike, and then its seed.
    pub fn changes(&self, situation: usize) -> Vec<Change> {
        let seed = (self.written.seed + situation as u64 * SEED_STEP) % (limits::SEED as u64 + 1);
        let changes = self.cases(situation).flat_map(|case| case.changes.iter().cloned());
        changes.chain([Change::new("--seed", "seed", &seed.to_string())]).collect()
    }

    pub fn cases(&self, situation: usize) -> impl Iterator<Item = &Case> {
        self.axes.iter().zip(&self.design.rows[situation]).map(|(axis, &case)| &axis.cases[case])
    }

    /// Each case of an axis.
    pub fn slices(&self, axis: usize) -> impl Iterator<Item = Slice> + use<> {
        (0..self.axes[axis].cases.len()).map(move |case| Slice { axis, case })
    }

    /// A few situations that between them have as many different cases as can be, the one nearest the middle first.
    pub fn anchors(&self) -> Vec<usize> {
        let rows = &self.design.rows;
        let from_middle = |situation: usize| -> usize {
            self.axes
                .iter()
                .zip(&rows[situation])
                .map(|(axis, case)| case.abs_diff(axis.cases.len() / 2))
                .sum()
        };
        let mut anchors: Vec<usize> =
            self.valid.iter().copied().min_by_key(|&each| from_middle(each)).into_iter().collect();
        while anchors.len() < MOST_ANCHORS {
            let novelty = |situation: usize| -> usize {
                let gap = |axis: usize, anchor: usize| rows[situation][axis].abs_diff(rows[anchor][axis]);
                (0..self.axes.len())
                    .filter_map(|axis| anchors.iter().map(|&anchor| gap(axis, anchor)).min())
                    .sum()
            };
            match self.valid.iter().copied().max_by_key(|&each| novelty(each)) {
                Some(next) if novelty(next) > 0 => anchors.push(next),
                _ => break,
            }
        }
        anchors
    }
}

/// Scores are averaged side by side.
pub fn check_sides(changed: &Scenario, written: &Scenario) -> Result<(), Error> {
    let ids = |scenario: &Scenario| scenario.sides.iter().map(|side| side.id.clone()).collect::<Vec<_>>();
    if ids(changed) == ids(written) {
        return Ok(());
    }
    let problem = Problem::new(&Origin::BuiltIn, "a situation has other sides than the scenario as written");
    Err(problem.help("An axis may change the fighters of a side, but not which sides there are.").into())
}
