//! A tournament's report.

use serde_json::{Value as Json, json};

use super::habits::Habit;
use super::standings::{self, Standings};
use super::{Played, Tournament};
use crate::report::{Block, Report, words};
use crate::rules::Named;
use crate::scenario::{Authorship, Scenario};
use crate::stats::Order;
use crate::study::expect::Judgement;
use crate::study::has_open_lists;
use crate::study::metric::Metric;
use crate::study::pairings::pair_count;
use crate::study::playbook::Repertoire;
use crate::study::{background, summary};

/// The CSV files and the charts of a report.
pub const DATA: &[&str] = &["matchups", "standings"];
pub const CHARTS: &[&str] = DATA;

/// Past this many pairs, only the heat map and the CSV file have them all.
const MOST_PAIRS_LISTED: usize = 66;

const SHORT_SEARCHES: &str = "In a cast this large, default tactics come from short searches, and no interval \
    allows for that. It can move a score by several points, and a pair by far more: check a pair that matters with \
    `randori run --versus`.";

impl Tournament {
    /// Of a tournament that was played to its end.
    pub fn report(&self, played: &Played, judgement: &Judgement) -> Report {
        let everyone = &self.cast().everyone;
        let standings = Standings::new(everyone, &played.scores[0]);
        let (findings, pairs) = (standings.findings(), pair_count(everyone.sides.len()));
        let mut report = background::new_report(everyone, standings.verdict());
        report.data = vec![standings::matchups(everyone, standings.scores), standings.data()];
        report.both(Block::bullets(&findings));
        for warning in
            [played.styles.warning(everyone), standings.doubt(), many_draws(&standings)].into_iter().flatten()
        {
            report.both(Block::warning(warning));
        }
        let (builds, counted_pairs) = (everyone.sides.len(), words::counted(pairs as u64, "pair"));
        report.both(Block::note(format!(
            "{builds} builds, {counted_pairs}, {} a pair; {}. The findings' intervals allow for the number of pairs.",
            standings.duels(),
            self.whose_tactics(played),
        )));
        if Repertoire::is_needed_for(builds) && has_open_lists(everyone) && !self.options.coach {
            report.both(Block::note(SHORT_SEARCHES));
        }
        standings.twins().map(|twins| report.both(Block::note(twins)));

        report.page(Block::heading("Matchups")).page(standings.heat_map());
        report
            .page(Block::heading("Standings"))
            .page(standings.chart())
            .both(standings.table(&played.styles));
        let in_style =
            played.styles.each().next().map(|_| " In style: the share of its Actions that were its style's.");
        report.both(Block::note(format!(
            "Score: duels won, a draw counting a half. Picked: how often a player who only wants to win would choose \
             the build (the equilibrium), and how far noise could move that.{}",
            in_style.unwrap_or_default()
        )));
        let coaching = self.add_coaching(&mut report, played);
        judgement.add_to(&mut report);
        if pairs <= MOST_PAIRS_LISTED {
            report.page(Block::heading("Every pair")).page(standings.pairs_table());
        }
        self.add_background(&mut report, played, &standings);
        let more = self.more_results(played, &standings, findings, report.warnings().collect());
        summary::attach(
            &mut report,
            everyone,
            more.into_iter().chain(coaching).chain(self.coached_fighters()),
        );
        report
    }

    pub fn metrics(&self, played: &Played) -> Vec<(String, String)> {
        Metric::every_of_scores(&self.cast().everyone, &played.scores[0])
    }

    /// The pairs that an interrupted tournament had begun, if any. Standings would compare unlike things.
    pub fn partial_report(&self, played: &Played) -> Option<Report> {
        let (everyone, scores) = (&self.cast().everyone, &played.scores[0]);
        let begun = crate::study::pairings::pairs(scores.sides())
            .filter(|&[first, second]| scores.record(first, second).total() > 0)
            .count();
        let pairs = words::counted(pair_count(scores.sides()) as u64, "pair");
        let verdict =
            format!("Interrupted, with duels for {begun} of {pairs}. matchups.csv says how many each has.");
        let mut report = background::new_report(everyone, verdict);
        report.data.push(standings::matchups(everyone, scores));
        summary::attach_results(&mut report);
        (begun > 0).then_some(report)
    }

    fn whose_tactics(&self, played: &Played) -> String {
        let mut kinds: Vec<Authorship> = played.habits.all().map(|habit| habit.chosen.authorship()).collect();
        kinds.order_by_key(|&kind| kind as u8);
        kinds.dedup();
        let chosen = if kinds == [Authorship::Written] { "" } else { ", chosen for each opponent" };
        format!("{} tactics{chosen}", words::list(kinds.iter().map(|kind| kind.id())))
    }

    fn add_background(&self, report: &mut Report, played: &Played, standings: &Standings) {
        let everyone = standings.everyone;
        background::fighters(report, everyone);
        for who in 0..everyone.fighters.len() {
            played
                .habits
                .of(who)
                .first()
                .and_then(|habit| commonest(everyone, habit))
                .map(|block| report.page(block));
        }
        background::rules(report, everyone);
        let [best, second] = [0, 1].map(|place| standings.rows[place].side);
        let contest = played.habits.contest(self.cast(), [best.min(second), best.max(second)]);
        contest.iter().for_each(|contest| background::typical_duel(report, contest));
        report
            .page(Block::heading("What the model leaves out"))
            .page(Block::bullets(background::limits(everyone)));
        let tactics = self.options.effort().flags();
        let flags =
            self.options.coach.then_some("--coach").into_iter().chain(tactics.iter().map(String::as_str));
        background::command(report, &["tournament"].into_iter().chain(flags).collect::<Vec<_>>());
    }

    fn more_results(
        &self,
        played: &Played,
        standings: &Standings,
        findings: Vec<String>,
        warnings: Vec<&str>,
    ) -> Vec<(&'static str, Json)> {
        let (everyone, builds, spread) = (standings.everyone, &standings.builds, standings.spread);
        let side = |side: usize| everyone.sides[side].id.as_str();
        let build = |build: usize| side(builds.twins[build][0]);
        let is_outclassed = |&weak: &usize| {
            builds.loses_to_all(weak) || builds.all().any(|better| builds.outclasses(better, weak))
        };
        let habit = |Habit { fighter, chosen, opponents }: Habit| {
            let opponents: Json = opponents.into_iter().map(side).collect();
            let [tactics, openings] =
                [chosen.tactics, chosen.openings].map(|list| list.map(|(_, lines)| lines));
            json!({ "fighter": everyone.fighters[fighter].id, "opponents": opponents, "tactics": tactics, "openings": openings })
        };
        let unsettled = |(each, share): (usize, crate::stats::Estimate)| json!({ "fighter": side(each), "low": share.low, "high": share.high });
        vec![
            ("duels", everyone.duels.into()),
            ("spread", json!({ "value": spread.value, "low": spread.low, "high": spread.high })),
            ("findings", findings.into()),
            ("warnings", warnings.into()),
            played.styles.json(everyone),
            ("dominant", builds.dominant().map(|(best, _)| build(best)).into()),
            ("outclassed", builds.all().filter(is_outclassed).map(build).collect()),
            (
                "cycles",
                builds.cycles().into_iter().take(MOST_CYCLES).map(|cycle| json!(cycle.map(build))).collect(),
            ),
            ("unsettled_shares", standings.unsettled().into_iter().map(unsettled).collect()),
            ("chosen", played.habits.all().filter(|habit| !habit.chosen.is_nothing()).map(habit).collect()),
        ]
    }
}

/// Their number grows with the cube of the cast's size.
const MOST_CYCLES: usize = 1000;

/// What was most often chosen for a fighter, unless all of it was written.
fn commonest(everyone: &Scenario, Habit { fighter, chosen, opponents }: &Habit) -> Option<Block> {
    let against = match opponents.len() {
        count if count == everyone.sides.len() - 1 => String::new(),
        1 | 2 => {
            format!(" against {}", words::list(opponents.iter().map(|&side| &everyone.sides[side].name)))
        }
        count => format!(" against {count} of {} opponents", everyone.sides.len() - 1),
    };
    let lists = [("tactics", &chosen.tactics), ("openings", &chosen.openings)].into_iter();
    let text: String = lists
        .filter_map(|(key, list)| list.as_ref().map(|(by, lines)| background::list(key, by, lines)))
        .collect();
    (!text.is_empty()).then(|| {
        Block::code(format!("How {} fights{against}", everyone.fighters[*fighter].name), text.trim_end())
    })
}

/// A stalemate scores a half, and so passes for balance.
fn many_draws(standings: &Standings) -> Option<String> {
    const MANY: f64 = 0.1;
    let draws = |[first, second]: crate::study::pairings::Pair| {
        let record = standings.scores.record(first, second);
        ([first, second], record.draws as f64 / record.total() as f64)
    };
    let drawn: Vec<_> = crate::study::pairings::pairs(standings.rows.len())
        .map(draws)
        .filter(|(_, share)| *share > MANY)
        .collect();
    let &([first, second], share) = drawn.iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
    let others = match drawn.len() - 1 {
        0 => String::new(),
        more => format!(", as did over a tenth in {}", words::counted(more as u64, "other pair")),
    };
    Some(format!(
        "{} of the duels of {} and {} ran out of rounds{others}. Draws make a pair look even; check their tactics and max_rounds.",
        words::percent_to(share, 0),
        standings.name(first),
        standings.name(second),
    ))
}
