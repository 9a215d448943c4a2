//! Grabs, holds and locks: how long they lasted, and how long they would hold if only an escape could end them.
//!
//! The two differ wherever the holder lets go, throws or wins, and only the second tells how hard a hold is to break.

use std::cmp::Reverse;

use crate::report::chart::{Axis, Chart, Colour, Lines, Stacks};
use crate::report::{Block, Cell, Histogram, Report, Table, words};
use crate::rules::{Named, RestraintEnd, RestraintKind};
use crate::scenario::Scenario;
use crate::sim::{Restraints, Tally};
use crate::stats::{Estimate, Figure, Order};
use crate::study::labels;

const ON_SCREEN: usize = 3;
const BINS: usize = 5;
/// More lines than this cannot be told apart.
const MOST_LINES: usize = 8;
const MOST_TURNS: usize = 60;
/// A long tail is cut where less than this is left.
const TAIL: f64 = 0.005;
/// The survival curve is cut where so few are left that its interval reaches further than this.
const VAGUE: f64 = 0.15;
/// The turns at which tables give both curves.
const MARKS: [usize; 5] = [1, 2, 3, 5, 10];
/// The terminal has room for the first turn and one more.
const LATER_TURN: usize = 3;

const LASTED: &str = "How long they lasted";
const WOULD_HOLD: &str = "How long they would hold";

/// The restraints of one kind on one victim.
pub struct Held {
    pub kind: RestraintKind,
    pub victim: usize,
    pub restraints: Restraints,
    /// `Holds on Mei`
    label: String,
}

pub struct Holds<'a> {
    tally: &'a Tally,
    /// Those that came about, by kind and then by victim.
    pub all: Vec<Held>,
}

impl Held {
    /// By turn, the share not yet escaped from, as far as that is known. The first turn always is.
    fn would_hold(&self) -> Vec<Estimate> {
        let curve = self.restraints.survival().into_iter().map_while(|share| share.estimate());
        let known = curve.enumerate().take_while(|(turns, share)| *turns <= 1 || share.margin() <= VAGUE);
        known.map(|(_, share)| share).take(MOST_TURNS + 1).collect()
    }

    /// `holds on Mei`
    fn in_a_sentence(&self) -> String {
        self.label[..1].to_lowercase() + &self.label[1..]
    }

    fn would_hold_in_words(&self) -> String {
        let curve = self.would_hold();
        let shares = match curve.len() {
            ..=1 => "not known, as none lasted a turn".into(),
            2 => format!("{} past turn 1", words::rate(curve[1])),
            known => {
                let later = LATER_TURN.min(known - 1);
                format!("{} past turn 1, {} past {later}", words::rate(curve[1]), words::rate(curve[later]))
            }
        };
        format!("{WOULD_HOLD}, if only escapes ended them: {shares}.")
    }

    /// Equal spans of turns, wide enough that the last, which is open, is not most of the picture.
    fn bins(&self) -> Vec<(String, f64)> {
        let restraints = &self.restraints;
        let shares: Vec<f64> = restraints
            .lasted
            .iter()
            .map(|lasted| restraints.share_of(&lasted.exactly()).value().unwrap_or(0.0))
            .collect();
        let (first, last) = (shares.iter().position(|&share| share > 0.0).unwrap_or(0), shares.len() - 1);
        let most_are_over =
            (first..last).find(|&turns| restraints.still_held(turns).value() < Some(0.25)).unwrap_or(last);
        let width = (most_are_over - first + 1).div_ceil(BINS);
        let bin = |(index, from): (usize, usize)| {
            let to = if index + 1 == BINS { last } else { last.min(from + width - 1) };
            let label = match to - from {
                0 => from.to_string(),
                span if span >= width => format!("{from}+"),
                _ => format!("{from}-{to}"),
            };
            (label, shares[from..=to].iter().sum())
        };
        (first..=last).step_by(width).take(BINS).enumerate().map(bin).collect()
    }
}

impl<'a> Holds<'a> {
    pub fn new(scenario: &Scenario, tally: &'a Tally) -> Self {
        let victims = 0..scenario.fighters.len();
        let each =
            RestraintKind::ALL.iter().flat_map(|&kind| victims.clone().map(move |victim| (kind, victim)));
        let held = |(kind, victim)| Held {
            kind,
            victim,
            restraints: tally.restraints(kind, victim),
            label: labels::restraints(scenario, kind, victim),
        };
        Holds { tally, all: each.map(held).filter(|held| !held.restraints.lasted.is_empty()).collect() }
    }

    fn commonest_first(&self) -> Vec<&Held> {
        let mut sorted: Vec<&Held> = self.all.iter().collect();
        sorted.order_by_key(|held| Reverse(held.restraints.all().total()));
        sorted
    }

    /// All of them on the page. The terminal has the commonest, and both lengths of the first.
    pub fn add_tables(&self, report: &mut Report) {
        let commonest = self.commonest_first();
        let Some(first) = commonest.first() else { return };
        report.page(self.table(&commonest, RestraintEnd::ALL)).page(curves_table(&commonest));
        report.page(Block::note(format!(
            "{LASTED}: the share that went on past that turn, whatever ended the rest. {WOULD_HOLD}: the same if \
             only an escape could end them, and nobody let go, threw or won. It is empty where too few lasted to tell."
        )));
        let shown = &commonest[..commonest.len().min(ON_SCREEN)];
        report.terminal(self.table(shown, &[RestraintEnd::Escaped, RestraintEnd::Finished]));
        let caption = format!("How long {} lasted, in turns", first.in_a_sentence());
        report.terminal(Histogram::new(caption, first.bins())).terminal(first.would_hold_in_words());
    }

    fn table(&self, all: &[&Held], ends: &[RestraintEnd]) -> Table {
        let columns = ["Restraint", "Per duel", "Mean turns lasted"].into_iter();
        let mut table = Table::new(columns.chain(ends.iter().map(|&end| end_label(end))));
        for Held { restraints, label, .. } in all {
            let means = [self.tally.per_duel(&restraints.all()), restraints.mean_turns()];
            let means = means.map(|mean| mean.estimate().map(Cell::mean).into());
            let ends = ends.iter().map(|&end| rate(restraints.share_that_ended(end)));
            table.row([label.into()].into_iter().chain(means).chain(ends));
        }
        table
    }

    /// Its title, and its panels if there is anything to draw.
    pub fn chart(&self, titled: impl Fn(String) -> Chart) -> Chart {
        let commonest = self.commonest_first();
        let Some((first, turns)) =
            commonest.first().and_then(|held| Some((held, held.restraints.mean_turns().estimate()?)))
        else {
            return titled("Nobody was grabbed, held or locked".into());
        };
        // The wide band of a rarity would hide the other lines.
        let is_common = |held: &&Held| held.restraints.all().total() >= first.restraints.all().total() / 100;
        let shown: Vec<&Held> = commonest.iter().copied().filter(is_common).take(MOST_LINES).collect();
        let length = |Held { restraints, .. }: &&Held| {
            (0..MOST_TURNS)
                .find(|&turns| restraints.still_held(turns).value() < Some(TAIL))
                .unwrap_or(MOST_TURNS)
        };
        let last = shown.iter().map(length).max().unwrap_or(0);
        let steps = |label| Lines { steps: true, ..Lines::new("The victim's turns", Axis::percent(label)) };
        let (mut lasted, mut would_hold) =
            (steps("Share that lasted longer"), steps("Share not yet escaped from"));
        for held in shown {
            let points = (0..=last)
                .filter_map(|turns| Some((turns as f64, held.restraints.still_held(turns).estimate()?)));
            lasted.line(&held.label, Colour::Fighter(held.victim), points);
            let points = (0..=last).map(|turns| turns as f64).zip(held.would_hold());
            would_hold.line(&held.label, Colour::Fighter(held.victim), points);
        }
        let mut ended =
            Stacks::new("Share of restraints", RestraintEnd::ALL.iter().map(|&end| end_label(end)));
        for held in &commonest {
            let share = |&end: &RestraintEnd| held.restraints.share_that_ended(end).value().unwrap_or(0.0);
            ended.row(&held.label, RestraintEnd::ALL.iter().map(share));
        }
        titled(format!("{} lasted {} turns on average", first.label, words::mean(turns)))
            .panel(LASTED, lasted)
            .panel(format!("{WOULD_HOLD}, if only escapes ended them"), would_hold)
            .panel("How they ended", ended)
    }
}

fn curves_table(all: &[&Held]) -> Table {
    let longest = all.iter().map(|held| held.restraints.lasted.len()).max().unwrap_or(0);
    let marks: Vec<usize> = MARKS.into_iter().filter(|&turns| turns == 1 || turns < longest).collect();
    let columns = ["Restraint", "Length"].map(String::from).into_iter();
    let mut table = Table::new(columns.chain(marks.iter().map(|turns| format!("Past turn {turns}"))));
    for held in all {
        let lasted = marks.iter().map(|&turns| rate(held.restraints.still_held(turns)));
        table.row([Cell::from(&held.label), LASTED.into()].into_iter().chain(lasted));
        let curve = held.would_hold();
        let would_hold = marks.iter().map(|&turns| curve.get(turns).copied().map(Cell::rate).into());
        table.row([Cell::from(&held.label), WOULD_HOLD.into()].into_iter().chain(would_hold));
    }
    table
}

fn end_label(end: RestraintEnd) -> &'static str {
    match end {
        RestraintEnd::Escaped => "Escaped",
        RestraintEnd::Released => "Released",
        RestraintEnd::Finished => "Victim out",
        RestraintEnd::CutOff => "Round limit",
    }
}

fn rate(figure: Figure) -> Cell {
    figure.estimate().map(Cell::rate).into()
}
