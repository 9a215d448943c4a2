//! Tables of the chance to escape a hold or lock, and of how long it lasts, by the two sides' stats.

use super::rehearsal::{first_check, pair};
use crate::report::chart::{Axis, Chart, Heat};
use crate::report::{Block, Cell, Data, Report, Table, words};
use crate::rules::{Action, LockPain, Maneuver, Named, Profile, RestraintKind, Setup, Skill, StartRestraint};
use crate::stats::Estimate;

pub struct Escapes<'a> {
    /// Gives the rules, and two fighters to stand in.
    pub setup: &'a Setup,
    /// Each kind, with the stats to try on both of its ends.
    pub kinds: Vec<(RestraintKind, &'a [i32])>,
}

#[derive(Clone, Copy)]
pub(super) struct Escape {
    /// Of each try.
    pub chance: f64,
    /// None if it never ends.
    pub mean_turns: Option<f64>,
    /// Why there is no roll.
    settled: Option<&'static str>,
}

impl Escape {
    pub fn chance_cell(&self) -> Cell {
        self.settled.map_or_else(|| Cell::percent(self.chance), |why| Cell::number(why, self.chance))
    }

    pub fn turns_cell(&self) -> Cell {
        match self.mean_turns {
            Some(turns) => Cell::number(format!("{turns:.1}"), turns),
            None => Cell::number("endless", f64::MAX),
        }
    }
}

impl Escapes<'_> {
    pub fn verdict(&self) -> String {
        let each = self.kinds.iter().map(|&(kind, stats)| {
            let stat = stats[stats.len() / 2];
            let (holder, victim) = self.stats_of(kind);
            let chance = words::percent(self.escape(kind, stat, stat).chance);
            format!("{victim} {stat} escapes a {} by {holder} {stat} on {chance} of its tries.", kind.id())
        });
        each.collect::<Vec<_>>().join(" ")
    }

    /// Adds two tables for each kind, `escapes.csv` and its chart.
    pub fn add_to(&self, report: &mut Report) {
        let mut data = Data::new("escapes", "kind,holder,victim,escape,mean_turns".split(','));
        let mut chart = Chart::new("escapes", self.verdict().trim_end_matches('.')).subtitle("Exact odds");
        for &(kind, stats) in &self.kinds {
            let row = |&holder: &i32| stats.iter().map(|&victim| self.escape(kind, holder, victim)).collect();
            let grid: Vec<Vec<Escape>> = stats.iter().map(row).collect();
            for (&holder, row) in stats.iter().zip(&grid) {
                for (&victim, escape) in stats.iter().zip(row) {
                    data.row()
                        .put(kind.id())
                        .put(holder)
                        .put(victim)
                        .put(escape.chance)
                        .put(escape.mean_turns);
                }
            }
            self.add_tables(report, kind, stats, &grid);
            chart = chart.panel(format!("Escaping a {}", kind.id()), self.heat(kind, stats, &grid));
        }
        report.data.push(data);
        report.page(chart);
    }

    fn add_tables(&self, report: &mut Report, kind: RestraintKind, stats: &[i32], grid: &[Vec<Escape>]) {
        let (holder, victim) = self.stats_of(kind);
        let table = |cell: fn(&Escape) -> Cell| {
            let mut table = Table::new(["Holder".into()].into_iter().chain(stats.iter().map(i32::to_string)));
            for (&stat, row) in stats.iter().zip(grid) {
                table.row([Cell::integer(stat)].into_iter().chain(row.iter().map(cell)));
            }
            table
        };
        let (kind, axes) = (kind.id(), format!("the holder's {holder} down, the victim's {victim} across"));
        report.both(Block::heading(format!("Chance to escape a {kind}: {axes}")));
        report.both(table(Escape::chance_cell));
        report.both(Block::heading(format!("Mean turns in a {kind}, for a victim who tries every turn")));
        report.both(table(Escape::turns_cell));
    }

    fn heat(&self, kind: RestraintKind, stats: &[i32], grid: &[Vec<Escape>]) -> Heat {
        let (holder, victim) = self.stats_of(kind);
        let (across, down) = (format!("The victim's {victim}"), format!("The holder's {holder}"));
        let mut heat =
            Heat::new(across, down, Axis::percent("Chance to escape"), stats.iter().map(i32::to_string));
        for (stat, row) in stats.iter().zip(grid) {
            heat.row(stat.to_string(), row.iter().map(|escape| Some(Estimate::exact(escape.chance))));
        }
        heat
    }

    /// The stat that counts for the holder, and for the victim.
    pub(super) fn stats_of(&self, kind: RestraintKind) -> (&'static str, &'static str) {
        match (kind, self.setup.rules.lock_pain) {
            (RestraintKind::Lock, LockPain::Skill) => ("skill", "WILL"),
            (RestraintKind::Lock, LockPain::Damage) => ("BODY", "WILL"),
            _ => ("BODY", "BODY"),
        }
    }

    pub(super) fn escape(&self, kind: RestraintKind, holder: i32, victim: i32) -> Escape {
        let (rules, mut stage) = (&self.setup.rules, pair(self.setup, 0, 1));
        (stage.sheets[0].body, stage.sheets[0].will) = (victim, victim);
        match self.stats_of(kind) {
            ("skill", _) => {
                (stage.sheets[1].skills[Skill::BRAWLING.0], stage.sheets[1].force) = (holder, Some(1.0))
            }
            _ => stage.sheets[1].body = holder,
        }
        let force = |who| Profile::new(&stage, who).force;
        if kind == RestraintKind::Hold && rules.is_futile(force(1), force(0)) {
            return Escape { chance: 1.0, mean_turns: Some(0.0), settled: Some("futile") };
        }
        stage.start.restraint = Some(StartRestraint { kind, holders: vec![1], victim: 0 });
        let check = first_check(stage, Action::Other(Maneuver::Escape));
        let chance = check.map_or(0.0, |check| check.chance);
        let turns = match rules.submission_turns {
            0 => (chance > 0.0).then(|| 1.0 / chance),
            most => Some((0..most).fold(0.0, |later, _| 1.0 + (1.0 - chance) * later)),
        };
        // A lock is tested once before its first turn.
        let takes = if kind == RestraintKind::Lock { 1.0 - chance } else { 1.0 };
        Escape {
            chance,
            mean_turns: turns.map(|turns| turns * takes),
            settled: check.is_none().then_some("never"),
        }
    }
}
