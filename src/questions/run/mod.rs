//! The main question: who wins, how, and how each move and hold fares.

mod balance;
mod baseline;
mod charts;
mod data;
mod fighters;
mod findings;
mod holds;
mod lists;
mod moves;
mod options;
mod precision;
mod request;
mod shard;
mod tables;
mod targets;

use super::coach::Shift;
use crate::report::{Block, Report, words};
use crate::scenario::Scenario;
use crate::sim::{Monitor, Tally};
use crate::stats::Estimate;
use crate::study::labels::{self, WINNERS};
use crate::study::style_share::StyleShares;
use crate::study::{Contest, Stopped, background, has_open_lists, summary};
use crate::tactics::{self, Pool};
use holds::Holds;
use lists::Lists;
use targets::Targets;

pub use balance::{Balance, Demands};
pub use baseline::Baseline;
pub use data::{index, index_rows};
pub use options::{Extent, Options};
pub use request::{Played, Request};

/// The CSV files and the charts of a report.
const DATA: &[&str] = &["win_rates", "endings", "rounds", "moves", "odds", "holds", "fighters"];
pub const CHARTS: &[&str] = &["win_rates", "moves", "odds", "holds", "rounds", "fighters"];

/// The DVs of the printed moves.
pub const USUAL_DVS: [i32; 2] = [13, 15];

/// How many warnings and limits of the model the terminal has room for.
const WARNINGS_ON_SCREEN: usize = 3;
const LIMITS_ON_SCREEN: usize = 2;

/// A contest, and what came of its duels.
pub struct Run {
    pub contest: Contest,
    /// Of one duel at least.
    pub tally: Tally,
    /// The DVs at which each DV move's odds are given, beside its own.
    pub dvs: Vec<i32>,
    /// With `--coach`.
    pub shift: Option<Shift>,
    pub balance: Option<Balance>,
    /// Whether its duels ran out before it had the precision that was asked for.
    pub is_imprecise: bool,
    /// `None` unless they were made.
    checks: Option<Checks>,
}

/// What the verdict hangs on beside luck, as far as it takes more duels to tell.
struct Checks {
    targets: Targets,
    /// `None` unless the search found other lists than those that were played.
    lists: Option<Lists>,
}

impl Run {
    /// The scenario is given the count of duels that were played, so that its report can be made again.
    pub fn new(mut contest: Contest, tally: Tally, dvs: &[i32]) -> Self {
        let duels = tally.duels().total();
        if duels != contest.scenario.duels {
            contest.scenario.set_duels(duels);
        }
        Run {
            contest,
            tally,
            dvs: dvs.to_vec(),
            shift: None,
            balance: None,
            is_imprecise: false,
            checks: None,
        }
    }

    /// Makes the checks that `--no-checks` turns off. They follow from the contest alone, so `merge` makes them too.
    /// `pool` is what the search for its default tactics found, if that is at hand.
    pub fn check(&mut self, pool: Option<Pool>, monitor: &dyn Monitor) -> Result<(), Stopped> {
        let scenario = self.scenario();
        let search = || Some(Contest::search(scenario.draft.check().ok()?, tactics::SEED, monitor).1);
        let pool = has_open_lists(scenario).then(|| pool.or_else(search)).flatten().unwrap_or_default();
        let lists = Lists::play(scenario, &self.tally, &pool, monitor)?;
        self.checks = Some(Checks { targets: Targets::play(scenario, monitor)?, lists });
        Ok(())
    }

    fn lists(&self) -> Option<&Lists> {
        self.checks.as_ref()?.lists.as_ref()
    }

    pub fn report(&self) -> Report {
        let (odds, holds) = (self.odds(), Holds::new(self.scenario(), &self.tally));
        let styles = StyleShares::of_duels(&self.contest.matchup, &self.tally);
        let no_targets = Targets::default();
        let targets = self.checks.as_ref().map_or(&no_targets, |checks| &checks.targets);
        let mut report = background::new_report(self.scenario(), self.verdict());
        report.data = self.data(&odds, &holds.all);
        report.both(self.length_and_tactics());
        styles.sentence(self.scenario()).map(|sentence| report.both(sentence));
        self.shift.iter().for_each(|shift| shift.add_to(&mut report));
        let doubts =
            [targets.warning(self.scenario(), self.win_rate(Some(0))), styles.warning(self.scenario())];
        let warnings: Vec<String> = doubts.into_iter().flatten().chain(self.warnings()).collect();
        add_warnings(&mut report, &warnings);

        report.page(Block::heading("Who wins")).page(self.win_rates_chart()).both(self.wins_table());
        self.add_fighters(&mut report);
        targets.add_to(&mut report, self.scenario());
        report.page(Block::heading("Moves")).page(self.moves_chart());
        self.add_moves_table(&mut report, &odds);
        report
            .page(Block::heading("Exact odds"))
            .page(self.odds_chart(&odds))
            .page(self.opposed_table(&odds));
        report
            .page(Block::heading("Grabs, holds and locks"))
            .page(holds.chart(|title| self.chart("holds", title)));
        holds.add_tables(&mut report);
        report.page(Block::heading("How long duels last")).page(self.rounds_chart());

        self.judgement().add_to(&mut report);

        let limits = background::limits(self.scenario());
        report.terminal(Block::note(limits[..limits.len().min(LIMITS_ON_SCREEN)].join(" ")));
        background::add_all(
            &mut report,
            &self.contest,
            &self.again().iter().map(String::as_str).collect::<Vec<_>>(),
        );

        let Estimate { value, low, high } = self.mean_rounds();
        let more = [
            ("duels", self.scenario().duels.into()),
            ("mean_rounds", serde_json::json!({ "value": value, "low": low, "high": high })),
            ("warnings", warnings.into()),
            styles.json(self.scenario()),
            targets.json(self.scenario()),
            ("tactics_range", self.lists().map(|lists| lists.json(self.scenario())).into()),
        ];
        summary::attach(
            &mut report,
            self.scenario(),
            more.into_iter().chain(self.shift.iter().map(Shift::figures)),
        );
        report
    }

    /// Of a run that was interrupted.
    pub fn partial_report(&self) -> Report {
        let (mut report, duels) = (self.report(), words::counted(self.scenario().duels, "duel"));
        report.title += " (interrupted)";
        report.both(Block::warning(format!("interrupted after {duels}. These figures are of those alone.")));
        report
    }

    /// The command and the flags that the scenario does not hold.
    fn again(&self) -> Vec<String> {
        let mut again = vec!["run".to_owned()];
        if self.dvs != USUAL_DVS {
            again.push(format!("--dv={}", self.dvs.iter().map(i32::to_string).collect::<Vec<_>>().join(",")));
        }
        again.extend(self.balance.iter().flat_map(|balance| balance.demands.effort().flags()));
        if self.checks.is_none() {
            again.push("--no-checks".into());
        }
        again
    }

    fn scenario(&self) -> &Scenario {
        &self.contest.scenario
    }

    fn name(&self, fighter: usize) -> &str {
        &self.scenario().fighters[fighter].name
    }

    fn winner_id(&self, winner: Option<usize>) -> &str {
        labels::winner_id(self.scenario(), winner)
    }

    fn winner_name(&self, winner: Option<usize>) -> &str {
        labels::winner_name(self.scenario(), winner)
    }

    fn win_rate(&self, winner: Option<usize>) -> Estimate {
        self.tally.win_rate(winner).estimate().expect("a run has a duel at least")
    }

    fn mean_rounds(&self) -> Estimate {
        self.tally.mean_rounds().estimate().expect("a run has a duel at least")
    }
}

fn add_warnings(report: &mut Report, warnings: &[String]) {
    for (index, warning) in warnings.iter().enumerate() {
        let add = if index < WARNINGS_ON_SCREEN { Report::both } else { Report::page };
        add(report, Block::warning(warning));
    }
    if let more @ 1.. = warnings.len().saturating_sub(WARNINGS_ON_SCREEN) {
        report.terminal(Block::warning(format!("{more} more of these in {}.", summary::FILE)));
    }
}
